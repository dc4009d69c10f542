view_sources += files(
  'hbx-problem.c',
  'hbx-problems-pane.c',
)
