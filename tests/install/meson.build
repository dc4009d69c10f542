test('install-data', python, args: files('test_data.py'), depends: [cli, editor, desktop_files],
     suite: 'install', kwargs: test_options)
test('install-places', with_display, args: [python.full_path(), files('test_places.py')],
     depends: [cli, editor, schemas], suite: 'install', kwargs: test_options)
