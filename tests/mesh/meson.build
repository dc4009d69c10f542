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
test('packfile-scene',
     executable('test-packfile-scene', 'test-packfile-scene.c', dependencies: support_dep),
     args: seeds_path / 'packfile', depends: seeds, suite: 'mesh', kwargs: test_options)
if with_scripts
  test('layouts', python, args: files('test_layouts.py'), depends: cli, suite: 'mesh',
       kwargs: test_options)
endif
