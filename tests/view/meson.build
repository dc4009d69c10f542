view_tests = [
  'calculator',
  'chooser',
  'comparer',
  'folder-page',
  'mesh-agreement',
  'mesh-page',
  'mesh-routes',
  'part-grid',
  'part-routes',
  'plugin-advice',
  'plugin-agreement',
  'plugin-page',
  'viewport',
]

view_env = test_env + {'GTK_A11Y': 'test'}
view_gl_env = view_env + {'GDK_DEBUG': ''}
view_support = static_library('hbx-view-test', 'hbx-routes.c', 'hbx-twins.c', 'hbx-view-test.c',
                              dependencies: [support_dep, view_dep])
foreach name : view_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name),
                       link_with: view_support, dependencies: [support_dep, view_dep])
  test(name, with_display, args: program, depends: cli, suite: 'view',
       kwargs: test_options + {'env': name == 'viewport' ? view_gl_env : view_env})
endforeach

# The application is never shut down, and GTK's chooser of programs leaks.
monkey = executable('test-monkey', 'test-monkey.c', 'hbx-monkey.c', link_with: view_support,
                    dependencies: [support_dep, view_dep])
foreach kind : ['mesh', 'fallout4', 'plugin', 'folder', 'setup', 'calculator']
  test('monkey-' + kind, with_display, args: [monkey, seeds.full_path(), '-p', '/monkey/' + kind],
       depends: seeds, suite: 'view',
       kwargs: test_options + {'env': view_gl_env + {'LSAN_OPTIONS': 'detect_leaks=0'}})
endforeach
