model_sources += files(
  'hbx-part.c',
  'hbx-plugin-document.c',
  'hbx-plugin-item.c',
  'hbx-plugin-record.c',
)
