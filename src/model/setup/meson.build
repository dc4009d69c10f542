sources = files(
  'hbx-archive-list.c',
  'hbx-installs.c',
  'hbx-instance.c',
  'hbx-list-file.c',
  'hbx-list-rules.c',
  'hbx-places.c',
  'hbx-plugin-list.c',
  'hbx-setup-report.c',
  'hbx-setup-terms.c',
  'hbx-setup.c',
)
