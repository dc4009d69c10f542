sources = files(
  'hbx-backup-store.c',
  'hbx-csv.c',
  'hbx-data-path.c',
  'hbx-destinations.c',
  'hbx-extents.c',
  'hbx-fingerprint.c',
  'hbx-inputs.c',
  'hbx-json-writer.c',
  'hbx-object.c',
  'hbx-safe-write.c',
  'hbx-scan.c',
  'hbx-task.c',
  'hbx-temporary.c',
)
if json_dep.found()
  sources += files('hbx-json-reader.c')
endif
