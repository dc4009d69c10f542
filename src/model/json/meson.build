model_sources += files(
  'hbx-export.c',
  'hbx-json-writer.c',
)
if json_dep.found()
  model_sources += files(
    'hbx-apply.c',
    'hbx-difference.c',
    'hbx-json-compare.c',
    'hbx-json-listing.c',
    'hbx-json-reader.c',
  )
endif
