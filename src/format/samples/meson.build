sources = files(
  'hbx-mesh-samples.c',
  'hbx-plugin-sample.c',
  'hbx-setup-samples.c',
)
