sources = files(
  'hbx-anatomy.c',
  'hbx-assign.c',
  'hbx-dismember-rules.c',
  'hbx-generate.c',
  'hbx-plugin-document.c',
  'hbx-plugin-edit.c',
  'hbx-plugin-item.c',
  'hbx-plugin-masters.c',
  'hbx-plugin-record.c',
  'hbx-plugin-rules.c',
  'hbx-shown-skeleton.c',
  'hbx-zones.c',
)
