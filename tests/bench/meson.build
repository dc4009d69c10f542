# `meson test --benchmark`. Each prints ratios measured in one run, and fails if it misses a target.
bench_env = test_env + {'G_DEBUG': '', 'G_SLICE': '', 'MALLOC_PERTURB_': '0'}
bench_options = {'env': bench_env, 'timeout': 900, 'verbose': true}

measure = executable('measure', 'measure.c')
batch_floor = executable('batch-floor', 'batch-floor.c', dependencies: glib_dep)

benchmark('geometry', executable('bench-geometry', 'bench-geometry.c', dependencies: support_dep),
          kwargs: bench_options)
benchmark('viewport', with_display,
          args: executable('bench-viewport', 'bench-viewport.c', include_directories: '../view',
                           link_with: view_support, dependencies: [support_dep, view_dep]),
          kwargs: bench_options + {'env': view_gl_env})

foreach name : [
  'apply',
  'growth',
  'master',
  'meshes',
]
  benchmark(name, python, args: files('bench_@0@.py'.format(name)), depends: [cli, measure, batch_floor], kwargs: bench_options)
endforeach

benchmark('start', with_display,
          args: [python.full_path(), files('bench_start.py'),
                 executable('start-editor', 'start-editor.c', dependencies: view_dep),
                 executable('start-empty', 'start-empty.c', dependencies: [gtk_dep, epoxy_dep])],
          depends: [cli, measure, schemas], kwargs: bench_options + {'env': bench_env + {'GDK_DEBUG': ''}})

benchmark('folder', with_display,
          args: executable('bench-folder', 'bench-folder.c', 'stalls.c', include_directories: '../view',
                           link_with: view_support, dependencies: [support_dep, view_dep]),
          kwargs: bench_options + {'env': bench_env + {'GTK_A11Y': 'test'}})

benchmark('setup', with_display,
          args: [python.full_path(), files('bench_setup.py'),
                 executable('setup-window', 'setup-window.c', 'stalls.c', include_directories: '../view',
                            link_with: view_support, dependencies: [support_dep, view_dep])],
          depends: [cli, measure, schemas], kwargs: bench_options + {'env': bench_env + {'GTK_A11Y': 'test'}})
