sources = files(
  'hbx-edit.c',
  'hbx-field-model.c',
  'hbx-import.c',
  'hbx-json-import.c',
  'hbx-json-listing.c',
  'hbx-select.c',
  'hbx-sheet-cell.c',
  'hbx-sheet-import.c',
  'hbx-sheet.c',
)
