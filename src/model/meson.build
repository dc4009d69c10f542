model_sources = files(
  'hbx-apply.c',
  'hbx-contents.c',
  'hbx-difference.c',
  'hbx-document-save.c',
  'hbx-document.c',
  'hbx-draft-file.c',
  'hbx-draft-slot.c',
  'hbx-draft.c',
  'hbx-export.c',
  'hbx-file-watch.c',
  'hbx-fingerprint.c',
  'hbx-inputs.c',
  'hbx-json-listing.c',
  'hbx-json-reader.c',
  'hbx-json-writer.c',
  'hbx-keeper.c',
  'hbx-open.c',
  'hbx-pieces.c',
  'hbx-request.c',
  'hbx-restore.c',
  'hbx-safe-write.c',
  'hbx-samples.c',
  'hbx-scan.c',
  'hbx-shelf.c',
  'hbx-temporary.c',
)
subdir('batch')
subdir('check')
subdir('data')
subdir('folder')
subdir('mesh')
subdir('patch')
subdir('plugin')

model_include = include_directories('.', 'batch', 'check', 'data', 'folder', 'mesh', 'patch', 'plugin')
model_dep = declare_dependency(
  link_with: static_library('hbx-model', model_sources,
    include_directories: model_include,
    dependencies: [format_dep, gio_dep, json_dep],
  ),
  include_directories: model_include,
  dependencies: [format_dep, gio_dep],
)
