if is_windows
  # Nothing is run while the zip is built; build-aux/windows/test makes these.
  seeds = []
  seeds_path = meson.project_source_root() / '_build/tests/fuzz/seeds'
else
  seeds = custom_target(
    output: 'seeds',
    command: [python, '-B', files('seeds.py'),
              executable('write-seeds', 'write-seeds.c', dependencies: model_dep), '@OUTPUT@'],
    env: {'PYTHONPATH': meson.current_source_dir() / '../support', 'G_SLICE': 'always-malloc'},
    depend_files: files('../support/bsa.py', '../support/esp.py', '../support/fo4.py',
                        '../support/nif.py'),
    build_by_default: true,
  )
  seeds_path = seeds.full_path()
endif

parsers_dep = declare_dependency(
  link_with: static_library('hbx-parsers', 'hbx-parsers.c', dependencies: model_dep),
  dependencies: model_dep,
)

# Compiled in every build, so that the linter sees it.
entry = static_library('fuzzer-entry', 'fuzzer.c', dependencies: glib_dep)

if get_option('fuzz')
  executable('fuzzer', link_whole: entry, dependencies: parsers_dep, link_args: '-fsanitize=fuzzer')
else
  test('damage', executable('test-damage', 'test-damage.c', dependencies: [parsers_dep, support_dep]),
       args: [seeds_path, meson.current_source_dir() / 'findings'], depends: seeds,
       suite: 'fuzz', kwargs: test_options)
endif
