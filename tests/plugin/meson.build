plugin_bytes = static_library('plugin-bytes', 'plugin-bytes.c', dependencies: support_dep)
foreach name : [
  'assign',
  'bpnd',
  'bptd',
  'carry',
  'import',
  'merge',
  'part-batch',
  'part-clip',
  'plugin',
  'plugin-document',
  'plugin-edit',
  'winners',
]
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep,
                        link_with: plugin_bytes),
       suite: 'plugin', kwargs: test_options)
endforeach

# The same tests with another layout, but for those that spell out the bytes of the real one.
third_schema = static_library('third-schema', 'third-schema.c', dependencies: support_dep)
foreach name : ['bptd', 'import', 'merge', 'part-batch', 'part-clip', 'plugin', 'plugin-document', 'plugin-edit']
  test(name + '-third-schema',
       executable('test-@0@-third-schema'.format(name), 'test-@0@.c'.format(name),
                  dependencies: support_dep, link_with: plugin_bytes, link_whole: third_schema),
       suite: 'plugin', kwargs: test_options)
endforeach
