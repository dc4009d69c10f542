test('saving-restore', executable('test-restore', 'test-restore.c', dependencies: support_dep),
     suite: 'saving', kwargs: test_options)
if not with_scripts
  subdir_done()
endif

fault_library = shared_module('hbx-fault', 'fault.c', dependencies: cc.find_library('dl', required: false),
                              override_options: ['b_sanitize=none', 'b_coverage=false'])

foreach name : [
  'faults',
  'undo',
  'versions',
]
  test('saving-' + name, python, args: files('test_@0@.py'.format(name)),
       depends: [cli, fault_library], suite: 'saving', kwargs: test_options)
endforeach

test('saving-window', with_display, args: [python.full_path(), files('test_window.py')],
     depends: [cli, editor, schemas, fault_library], suite: 'window', kwargs: test_options)
