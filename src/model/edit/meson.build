sources = files(
  'hbx-finding.c',
  'hbx-request.c',
  'hbx-rule.c',
)
if json_dep.found()
  sources += files('hbx-apply.c', 'hbx-difference.c', 'hbx-json-compare.c', 'hbx-json-listing.c')
endif
