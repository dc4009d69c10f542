format_sources += files(
  'hbx-filter.c',
  'hbx-layers.c',
)
