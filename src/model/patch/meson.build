sources = files(
  'hbx-alignment.c',
  'hbx-carry.c',
  'hbx-comparison.c',
  'hbx-listed-record.c',
  'hbx-merge.c',
  'hbx-override.c',
  'hbx-pairing.c',
  'hbx-part-clip.c',
  'hbx-record-copy.c',
  'hbx-three-way.c',
  'hbx-translate.c',
)
