model_sources += files(
  'hbx-block-rules.c',
  'hbx-finding.c',
  'hbx-mesh-fixes.c',
  'hbx-mesh-rules.c',
  'hbx-motion-rules.c',
  'hbx-plugin-rules.c',
  'hbx-rule.c',
)
