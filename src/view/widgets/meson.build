view_sources += files(
  'hbx-choice-view.c',
  'hbx-choice.c',
  'hbx-chooser.c',
  'hbx-swatch.c',
  'hbx-value-entry.c',
)
