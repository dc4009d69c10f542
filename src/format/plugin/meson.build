format_sources += files(
  'hbx-bptd.c',
  'hbx-field-table.c',
  'hbx-field.c',
  'hbx-forms.c',
  'hbx-part-names.c',
  'hbx-plugin-header.c',
  'hbx-plugin-ids.c',
  'hbx-plugin-layout.c',
  'hbx-plugin.c',
  'hbx-record.c',
  'hbx-reindex.c',
  'hbx-strings.c',
)
