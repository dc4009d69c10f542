sources = files(
  'hbx-listing-flow.c',
  'hbx-page.c',
  'hbx-problems-pane.c',
)
