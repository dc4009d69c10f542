# `meson test --benchmark`. Each prints ratios measured in one run, and fails if it misses a target.
bench_options = {'env': test_env, 'timeout': 900, 'verbose': true}

benchmark('geometry', executable('bench-geometry', 'bench-geometry.c', dependencies: support_dep),
          kwargs: bench_options)
benchmark('viewport', with_display,
          args: executable('bench-viewport', 'bench-viewport.c', include_directories: '../view',
                           link_with: view_support, dependencies: [support_dep, view_dep]),
          kwargs: bench_options + {'env': view_gl_env})
