sources = files(
  'hbx-batch-operation.c',
  'hbx-batch-plan.c',
  'hbx-batch-write.c',
  'hbx-batch.c',
  'hbx-folder-file.c',
  'hbx-folder-listing.c',
  'hbx-folder-scan.c',
  'hbx-folder.c',
  'hbx-journal.c',
)
