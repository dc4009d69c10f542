view_sources += files(
  'hbx-problem-row.c',
  'hbx-problem.c',
  'hbx-problems-pane.c',
)
