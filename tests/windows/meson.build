hold = executable('hold', 'hold-win32.c', dependencies: format_dep)

foreach name : [
  'same_bytes',
  'windows_cli',
  'zip',
]
  test(name, python, args: files('test_@0@.py'.format(name)), depends: hold, suite: 'windows',
       kwargs: test_options)
endforeach

# Alone, since all of Wine's programs share the display of the first.
test('windows_editor', python, args: files('test_windows_editor.py'), depends: hold, suite: 'windows',
     is_parallel: false, kwargs: test_options)
