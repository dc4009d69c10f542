foreach name : [
  'applying_presets',
  'batch',
  'browsing_archives',
  'checking',
  'closing',
  'comparing',
  'data_folders',
  'editing',
  'fallout4',
  'folders',
  'given_text',
  'grid',
  'hit_zones',
  'jobs',
  'json_files',
  'names',
  'opening',
  'patching',
  'recovery',
  'saving',
  'searching',
  'setup_tab',
  'shell',
  'skeleton',
  'tuning',
  'viewing',
  'watching',
]
  test('window-' + name, with_display, args: [python.full_path(), files('test_@0@.py'.format(name))],
       depends: [cli, editor, manual, schemas], suite: 'window', kwargs: test_options)
endforeach

test('potfiles', python, args: files('test_potfiles.py'), suite: 'window', kwargs: test_options)
