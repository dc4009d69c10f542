plugin_bytes = static_library('plugin-bytes', 'plugin-bytes.c', dependencies: support_dep)
foreach name : [
  'bpnd',
  'bptd',
  'import',
  'merge',
  'part-batch',
  'part-clip',
  'plugin',
  'plugin-document',
  'plugin-edit',
]
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep,
                        link_with: plugin_bytes),
       suite: 'plugin', kwargs: test_options)
endforeach
