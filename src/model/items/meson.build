sources = files(
  'hbx-alterations-mesh.c',
  'hbx-contents.c',
  'hbx-export.c',
  'hbx-mesh-json.c',
  'hbx-plugin-json.c',
  'hbx-preview.c',
)
