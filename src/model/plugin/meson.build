sources = files(
  'hbx-part-batch.c',
  'hbx-part-clip.c',
  'hbx-part.c',
  'hbx-plugin-document.c',
  'hbx-plugin-item.c',
  'hbx-plugin-masters.c',
  'hbx-plugin-record.c',
  'hbx-plugin-request.c',
  'hbx-plugin-rules.c',
  'hbx-plugin-time.c',
)
if json_dep.found()
  sources += files('hbx-plugin-apply.c')
endif
