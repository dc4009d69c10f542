model_sources += files(
  'hbx-finding.c',
  'hbx-plugin-rules.c',
)
