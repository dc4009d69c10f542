with_display = find_program('support/with-display')

test_env = {
  'G_DEBUG': 'fatal-warnings,gc-friendly',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
  'HBX_BUILD': meson.project_build_root(),
  'HBX_CORPUS': meson.project_source_root() / get_option('corpus'),
  'LANGUAGE': 'C',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}
# Every test speaks TAP, so that each case is counted.
test_options = {'env': test_env, 'protocol': 'tap', 'timeout': 600}

support_dep = declare_dependency(
  link_with: static_library('hbx-test', 'support/hbx-odd-plugin.c', 'support/hbx-test.c', 'support/hbx-test-meshes.c',
                            dependencies: model_dep),
  include_directories: 'support',
  dependencies: model_dep,
)

# The scripts drive the programs on Linux. Other builds get the tests in C.
with_scripts = not is_windows

subdir('core')
subdir('fuzz')
subdir('mesh')
subdir('plugin')
subdir('batch')
subdir('saving')
if is_windows
  subdir('windows')
endif
if not with_scripts
  subdir_done()
endif
subdir('cli')
subdir('docs')
subdir('view')
subdir('window')
subdir('release')
subdir('translation')
subdir('install')
subdir('bench')
