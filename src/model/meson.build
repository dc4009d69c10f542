# Each folder is given the headers of those before it alone, so a wrong include fails the build.
model_folders = ['files', 'load-order', 'items', 'document', 'edit', 'mesh',
                 'plugin', 'patch', 'setup', 'app', 'batch']
model_include = []
model_parts = []
foreach folder : model_folders
  subdir(folder)
  model_include += include_directories(folder)
  model_parts += static_library('hbx-model-' + folder, sources,
    include_directories: model_include,
    implicit_include_directories: false,
    dependencies: [format_dep, gio_dep, csv_dep],
  )
endforeach

model_dep = declare_dependency(
  link_with: model_parts,
  include_directories: model_include,
  dependencies: [format_dep, gio_dep, csv_dep],
)
