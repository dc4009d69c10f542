# `meson test --benchmark`. Each prints ratios measured in one run, and fails if it misses a target.
bench_options = {'env': test_env, 'timeout': 900, 'verbose': true}

benchmark('geometry', executable('bench-geometry', 'bench-geometry.c', dependencies: support_dep),
          kwargs: bench_options)
