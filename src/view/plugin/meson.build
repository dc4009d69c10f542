view_sources += files(
  'hbx-field-label.c',
  'hbx-field-row.c',
  'hbx-field-view.c',
  'hbx-part-form.c',
  'hbx-part-table.c',
  'hbx-plugin-page.c',
  'hbx-record-list.c',
  'hbx-selection.c',
)
