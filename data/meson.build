icon_resources = gnome.compile_resources('icon-resources', 'resources.xml', c_name: 'hbx_icons')

# Compiled here too, so that the editor runs from the build folder.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: files(app_id + '.gschema.xml'))
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')
gnome.post_install(glib_compile_schemas: true)
