foreach name : [
  'apply',
  'archives',
  'checks',
  'input',
  'limits',
  'mesh_checks',
  'meshes',
  'multiply',
  'override',
  'plugins',
  'presets',
  'shapes',
  'terminal',
]
  test('cli-' + name, python, args: files('test_@0@.py'.format(name)), depends: cli, suite: 'cli',
       kwargs: test_options)
endforeach
