model_sources += files(
  'hbx-csv.c',
  'hbx-folder-file.c',
  'hbx-folder-listing.c',
  'hbx-folder-scan.c',
  'hbx-folder.c',
)
