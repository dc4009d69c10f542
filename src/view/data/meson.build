view_sources += files(
  'hbx-data-settings.c',
  'hbx-folder-row.c',
  'hbx-folders-window.c',
)
