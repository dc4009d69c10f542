sources = files(
  'hbx-archive.c',
  'hbx-ba2.c',
  'hbx-bsa.c',
  'hbx-directory.c',
)
