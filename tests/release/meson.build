test('release', with_display, args: [python.full_path(), files('test_d392838.py')],
     depends: [cli, editor, schemas], suite: 'window', kwargs: test_options)
