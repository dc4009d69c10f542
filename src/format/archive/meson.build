sources = files(
  'hbx-archive.c',
)
