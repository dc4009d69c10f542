foreach name : [
  'apply',
  'archives',
  'checks',
  'destinations',
  'input',
  'languages',
  'limits',
  'masters',
  'mesh_checks',
  'meshes',
  'multiply',
  'override',
  'parts',
  'plugins',
  'presets',
  'scans',
  'selection',
  'shapes',
  'terminal',
]
  test('cli-' + name, python, args: files('test_@0@.py'.format(name)), depends: cli, suite: 'cli',
       kwargs: test_options)
endforeach
