sources = files(
  'hbx-autosave.c',
  'hbx-document-save.c',
  'hbx-document.c',
  'hbx-draft.c',
  'hbx-file-watch.c',
  'hbx-restore.c',
)
