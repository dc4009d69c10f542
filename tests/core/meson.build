foreach name : [
  'archive',
  'draft-slot',
  'history',
  'parse',
  'platform',
  'scan',
  'search',
  'setup-files',
  'steam',
]
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
       suite: 'core', kwargs: test_options)
endforeach
