format_sources = files(
  'hbx-archive.c',
  'hbx-error.c',
  'hbx-file-kind.c',
  'hbx-game.c',
  'hbx-inflate.c',
  'hbx-language.c',
  'hbx-parse.c',
  'hbx-reader.c',
  'hbx-source.c',
  'hbx-text.c',
)
subdir('geometry')
subdir('mesh')
subdir('platform')
subdir('plugin')

format_include = include_directories('.', 'geometry', 'mesh', 'platform', 'plugin')
format_dep = declare_dependency(
  link_with: static_library('hbx-format', format_sources,
    include_directories: format_include,
    dependencies: [glib_dep, lz4_dep, zlib_dep, math_dep],
  ),
  include_directories: format_include,
  dependencies: [glib_dep, lz4_dep, zlib_dep, math_dep],
)
