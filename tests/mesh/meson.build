foreach name : ['filter-selection']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
       suite: 'mesh', kwargs: test_options)
endforeach
