format_sources += files(
  'hbx-bptd.c',
  'hbx-field.c',
  'hbx-field-table.c',
  'hbx-forms.c',
  'hbx-part-names.c',
  'hbx-plugin.c',
  'hbx-plugin-header.c',
  'hbx-plugin-ids.c',
  'hbx-plugin-layout.c',
  'hbx-record.c',
  'hbx-strings.c',
)
