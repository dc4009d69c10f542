sources = files(
  'hbx-edit.c',
  'hbx-field-model.c',
  'hbx-json-import.c',
  'hbx-json-listing.c',
  'hbx-select.c',
)
