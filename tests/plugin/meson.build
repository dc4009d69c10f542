foreach name : ['plugin-document']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
       suite: 'plugin', kwargs: test_options)
endforeach
