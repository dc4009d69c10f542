view_sources += files(
  'hbx-value-entry.c',
)
