test('translation-catalogues', python, args: files('test_catalogues.py'), suite: 'translation',
     kwargs: test_options)
test('translation-cli', python, args: files('test_german_cli.py'), depends: [cli, catalogues],
     suite: 'translation', kwargs: test_options)
test('translation-window', with_display, args: [python.full_path(), files('test_german_window.py')],
     depends: [cli, editor, schemas, catalogues], suite: 'translation', kwargs: test_options)
