sources = files(
  'hbx-batch.c',
  'hbx-body-batch.c',
  'hbx-folder-file.c',
  'hbx-folder-listing.c',
  'hbx-folder-scan.c',
  'hbx-folder-text.c',
  'hbx-folder.c',
  'hbx-pending-edit.c',
  'hbx-undo.c',
)
