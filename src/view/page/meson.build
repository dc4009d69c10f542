sources = files(
  'hbx-page.c',
  'hbx-problem-row.c',
  'hbx-problem.c',
  'hbx-problems-pane.c',
)
