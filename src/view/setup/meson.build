sources = files(
  'hbx-layers-view.c',
  'hbx-plugins-view.c',
  'hbx-setup-page.c',
)
