write_layers = executable('write-layers', 'write-layers.c', dependencies: format_dep)
test('manual', python, args: files('test_manual.py'), depends: [cli, manual, write_layers], suite: 'docs',
     kwargs: test_options)
