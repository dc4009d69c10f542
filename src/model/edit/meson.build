sources = files(
  'hbx-edit.c',
  'hbx-field-model.c',
)
if json_dep.found()
  sources += files('hbx-json-import.c', 'hbx-json-listing.c')
endif
