sources = files(
  'hbx-installation.c',
  'hbx-open-setup.c',
  'hbx-open.c',
  'hbx-recovery.c',
  'hbx-samples.c',
  'hbx-workspace.c',
)
