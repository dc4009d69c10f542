ui_resources = []
foreach area : [
  'fields',
  'folder',
  'mesh',
  'page',
  'plugin',
  'scene',
  'setup',
  'shell',
  'widgets',
]
  ui_resources += gnome.compile_resources(
    area + '-resources', area / 'resources.xml',
    source_dir: area,
    c_name: 'hbx_' + area,
  )
endforeach
