model_sources += files(
  'hbx-finding.c',
  'hbx-mesh-fixes.c',
  'hbx-mesh-rules.c',
  'hbx-plugin-rules.c',
  'hbx-rule.c',
)
