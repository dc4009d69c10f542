model_sources += files(
  'hbx-add-master.c',
  'hbx-alignment.c',
  'hbx-comparison.c',
  'hbx-import.c',
  'hbx-listed-record.c',
  'hbx-load-order.c',
  'hbx-merge.c',
  'hbx-pairing.c',
  'hbx-provenance.c',
  'hbx-slots.c',
  'hbx-three-way.c',
  'hbx-translate.c',
)
