foreach name : [
  'filter',
  'filter-selection',
  'folder',
  'hull',
  'mesh-document',
  'mesh-rules',
  'mesh-tools',
  'nif',
  'physics',
  'scene',
  'shapes',
]
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
       suite: 'mesh', kwargs: test_options)
endforeach
if with_scripts
  test('layouts', python, args: files('test_layouts.py'), depends: cli, suite: 'mesh',
       kwargs: test_options)
endif
