datadir = get_option('datadir')

icon_resources = gnome.compile_resources('icon-resources', 'resources.xml', c_name: 'hbx_icons')

# The editor reads this copy, in the build folder or installed. The shared one is not compiled under
# DESTDIR, is not found outside XDG_DATA_DIRS, and may be another version's.
schemas = custom_target(
  input: app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', '@CURRENT_SOURCE_DIR@'],
  install: true,
  install_dir: datadir / 'hitbox',
)

# Help opens this copy. It is not under share/doc, which a system may leave out.
manual = custom_target(
  input: '../build-aux/make_manual.py',
  output: 'manual',
  depfile: 'manual.d',
  command: [python, '-B', '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  install: true,
  install_dir: datadir / 'hitbox',
)

windows_resources = {'hitbox': [], 'hitbox-cli': []}
if is_windows
  subdir('windows')
  subdir_done()
endif

install_data(app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')

# The whole path, since the prefix may be outside PATH, quoted by the Desktop Entry rules.
launcher = (get_option('prefix') / get_option('bindir') / 'hitbox').replace('%', '%%')
quote = ''
foreach reserved : [' ', '\'', '>', '<', '~', '|', '&', ';', '*', '?', '#', '(', ')', '"', '`', '$']
  if launcher.contains(reserved)
    quote = '"'
  endif
  if reserved in ['"', '`', '$']
    launcher = launcher.replace(reserved, '\\\\' + reserved)
  endif
endforeach
desktop_template = configure_file(
  input: app_id + '.desktop.in',
  output: '@PLAINNAME@',
  configuration: {'EDITOR': quote + launcher + quote},
)

desktop_files = []
foreach file : [
  [desktop_template, '.desktop', 'desktop', 'applications'],
  [app_id + '.metainfo.xml.in', '.metainfo.xml', 'xml', 'metainfo'],
  [app_id + '.mime.xml.in', '.xml', 'xml', 'mime/packages'],
]
  desktop_files += i18n.merge_file(
    input: file[0],
    output: app_id + file[1],
    type: file[2],
    po_dir: '../po',
    install: true,
    install_dir: datadir / file[3],
  )
endforeach

install_man('hitbox.1', 'hitbox-cli.1')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
