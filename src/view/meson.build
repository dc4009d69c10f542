view_sources = files(
  'hbx-page.c',
)
subdir('widgets')
subdir('mesh')
subdir('plugin')

view_include = include_directories('.', 'widgets', 'mesh', 'plugin')
view_dep = declare_dependency(
  # Whole, so that the resources' constructors are linked in.
  link_whole: static_library('hbx-view', view_sources, ui_resources,
    include_directories: view_include,
    dependencies: [model_dep, gtk_dep],
  ),
  include_directories: view_include,
  dependencies: [model_dep, gtk_dep],
)
