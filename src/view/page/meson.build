sources = files(
  'hbx-page.c',
  'hbx-problems-pane.c',
)
