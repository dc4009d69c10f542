sources = files(
  'hbx-mesh-samples.c',
  'hbx-plugin-sample.c',
)
