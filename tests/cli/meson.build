test('cli-plugins', python, args: files('test_plugins.py'), suite: 'cli', kwargs: test_options)
