view_sources += files(
  'hbx-batch-panel.c',
)
