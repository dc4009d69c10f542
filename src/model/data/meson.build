model_sources += files(
  'hbx-data.c',
  'hbx-data-folders.c',
  'hbx-data-path.c',
  'hbx-folder-survey.c',
  'hbx-knowledge.c',
  'hbx-masters.c',
  'hbx-opened.c',
  'hbx-skeleton.c',
  'hbx-steam.c',
)
