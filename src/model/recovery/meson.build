model_sources += files(
  'hbx-draft-file.c',
  'hbx-draft-slot.c',
  'hbx-draft.c',
  'hbx-file-watch.c',
)
