view_sources += files(
  'hbx-choice-list.c',
  'hbx-choice-view.c',
  'hbx-choice.c',
  'hbx-chooser.c',
  'hbx-completion.c',
  'hbx-label.c',
  'hbx-rows.c',
  'hbx-swatch.c',
  'hbx-value-entry.c',
)
