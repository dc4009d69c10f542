# The Windows build has no SVG loader, so the icon is drawn here at each size.
rsvg_convert = find_program('rsvg-convert')
pictures = []
foreach size : ['16', '24', '32', '48', '64', '128', '256']
  pictures += custom_target(
    input: '..' / app_id + '.svg',
    output: size + '.png',
    command: [rsvg_convert, '-w', size, '-h', size, '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach
icon = custom_target(
  input: pictures,
  output: 'hitbox.ico',
  command: [find_program('icotool'), '-c', '-o', '@OUTPUT@', '@INPUT@'],
)

foreach name, description : {'hitbox': 'Hitbox', 'hitbox-cli': 'Hitbox command line'}
  script = configure_file(
    input: 'program.rc.in',
    output: name + '.rc',
    configuration: {
      'NAME': name,
      'DESCRIPTION': description,
      'VERSION': meson.project_version(),
      'NUMBERS': meson.project_version().replace('.', ','),
    },
  )
  windows_resources += {name: import('windows').compile_resources(
    script, depends: icon, depend_files: 'program.manifest', include_directories: include_directories('.'),
  )}
endforeach
