view_sources += files(
  'hbx-archive-page.c',
  'hbx-data-settings.c',
  'hbx-folder-row.c',
  'hbx-folders-window.c',
)
