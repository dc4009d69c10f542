sources = files(
  'hbx-host.c',
  'hbx-page.c',
  'hbx-problem-row.c',
  'hbx-problem.c',
  'hbx-problems-pane.c',
)
