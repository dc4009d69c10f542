model_sources += files(
  'hbx-part-batch.c',
  'hbx-part-clip.c',
  'hbx-part.c',
  'hbx-plugin-document.c',
  'hbx-plugin-item.c',
  'hbx-plugin-json.c',
  'hbx-plugin-masters.c',
  'hbx-plugin-record.c',
  'hbx-plugin-request.c',
  'hbx-plugin-sample.c',
)
if json_dep.found()
  model_sources += files('hbx-plugin-apply.c')
endif
