model_sources += files(
  'hbx-document-save.c',
  'hbx-fingerprint.c',
  'hbx-keeper.c',
  'hbx-pieces.c',
  'hbx-restore.c',
  'hbx-safe-write.c',
  'hbx-shelf.c',
  'hbx-temporary.c',
)
