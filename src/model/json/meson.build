model_sources += files(
  'hbx-apply.c',
  'hbx-difference.c',
  'hbx-export.c',
  'hbx-json-compare.c',
  'hbx-json-listing.c',
  'hbx-json-reader.c',
  'hbx-json-writer.c',
)
