ui_resources = []
foreach area : ['shell', 'widgets', 'check', 'data', 'scene', 'mesh', 'plugin', 'folder']
  ui_resources += gnome.compile_resources(
    area + '-resources', area / 'resources.xml',
    source_dir: area,
    c_name: 'hbx_' + area,
  )
endforeach
