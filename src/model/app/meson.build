sources = files(
  'hbx-installation.c',
  'hbx-open-setup.c',
  'hbx-open.c',
  'hbx-recovery.c',
  'hbx-samples.c',
  'hbx-workspace.c',
)

# In a header, so that another prefix recompiles one file.
install_folders = configuration_data()
install_folders.set_quoted('HBX_BIN_DIR', get_option('prefix') / get_option('bindir'))
install_folders.set_quoted('HBX_DATA_DIR', get_option('prefix') / get_option('datadir') / 'hitbox')
install_folders.set_quoted('HBX_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'hbx-install-folders.h', configuration: install_folders)
