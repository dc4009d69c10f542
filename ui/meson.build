ui_resources = []
foreach area : [
  'check',
  'data',
  'folder',
  'mesh',
  'plugin',
  'scene',
  'shell',
  'widgets',
]
  ui_resources += gnome.compile_resources(
    area + '-resources', area / 'resources.xml',
    source_dir: area,
    c_name: 'hbx_' + area,
  )
endforeach
