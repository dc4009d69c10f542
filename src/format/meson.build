# Each folder is given the headers of those before it alone, so a wrong include fails the build.
format_folders = ['platform', 'base', 'archive', 'mesh', 'geometry', 'plugin', 'samples']
format_include = []
format_parts = []
# GCC's own memset is slow to start, and every block that is read clears its fields.
format_args = cc.get_supported_arguments('-fno-builtin-memset')
foreach folder : format_folders
  subdir(folder)
  format_include += include_directories(folder)
  format_parts += static_library('hbx-format-' + folder, sources,
    c_args: format_args,
    include_directories: format_include,
    implicit_include_directories: false,
    dependencies: [glib_dep, lz4_dep, zlib_dep, math_dep],
  )
endforeach

format_dep = declare_dependency(
  link_with: format_parts,
  include_directories: format_include,
  dependencies: [glib_dep, lz4_dep, zlib_dep, math_dep],
)
