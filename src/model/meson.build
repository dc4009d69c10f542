model_sources = files(
  'hbx-contents.c',
  'hbx-document.c',
  'hbx-inputs.c',
  'hbx-open.c',
  'hbx-request.c',
  'hbx-samples.c',
  'hbx-scan.c',
)

model_folders = [
  'batch',
  'check',
  'data',
  'folder',
  'json',
  'mesh',
  'patch',
  'plugin',
  'recovery',
  'save',
]
foreach folder : model_folders
  subdir(folder)
endforeach

model_include = include_directories('.', model_folders)
model_dep = declare_dependency(
  link_with: static_library('hbx-model', model_sources,
    include_directories: model_include,
    dependencies: [format_dep, gio_dep, json_dep],
  ),
  include_directories: model_include,
  dependencies: [format_dep, gio_dep],
)
