model_sources = files(
  'hbx-contents.c',
  'hbx-destinations.c',
  'hbx-document.c',
  'hbx-inputs.c',
  'hbx-installation.c',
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

# In a header, so that another prefix recompiles one file.
install_folders = configuration_data()
install_folders.set_quoted('HBX_BIN_DIR', get_option('prefix') / get_option('bindir'))
install_folders.set_quoted('HBX_DATA_DIR', get_option('prefix') / get_option('datadir') / 'hitbox')
install_folders.set_quoted('HBX_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'hbx-install-folders.h', configuration: install_folders)

model_dep = declare_dependency(
  link_with: static_library('hbx-model', model_sources,
    include_directories: model_include,
    dependencies: [format_dep, gio_dep, json_dep],
  ),
  include_directories: model_include,
  dependencies: [format_dep, gio_dep],
)
