# Each folder is given the headers of those before it alone, so a wrong include fails the build.
view_folders = ['widgets', 'fields', 'page', 'scene', 'mesh', 'plugin', 'folder', 'setup',
                'shell']
view_include = []
view_parts = []
foreach folder : view_folders
  subdir(folder)
  view_include += include_directories(folder)
  view_parts += static_library('hbx-view-' + folder, sources,
    include_directories: view_include,
    implicit_include_directories: false,
    dependencies: [model_dep, gtk_dep, epoxy_dep],
  )
endforeach

view_dep = declare_dependency(
  link_with: view_parts,
  # Whole, so that the resources' constructors are linked in.
  link_whole: static_library('hbx-resources', ui_resources, icon_resources, dependencies: gio_dep),
  include_directories: view_include,
  dependencies: [model_dep, gtk_dep],
)

editor = executable('hitbox', 'main.c', windows_resources['hitbox'],
                    dependencies: view_dep, win_subsystem: 'windows', install: true)
