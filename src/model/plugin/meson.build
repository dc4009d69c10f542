sources = files(
  'hbx-plugin-document.c',
  'hbx-plugin-edit.c',
  'hbx-plugin-item.c',
  'hbx-plugin-record.c',
  'hbx-plugin-rules.c',
)
