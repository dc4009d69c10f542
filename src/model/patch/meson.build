model_sources += files(
  'hbx-add-master.c',
  'hbx-import.c',
  'hbx-listed-record.c',
  'hbx-load-order.c',
  'hbx-provenance.c',
  'hbx-translate.c',
)
