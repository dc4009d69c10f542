cli_sources = files(
  'hbx-cli-batch.c',
  'hbx-cli-options.c',
  'hbx-cli-output.c',
  'hbx-cli-scan.c',
  'hbx-cli-table.c',
  'hbx-command-apply.c',
  'hbx-command-check.c',
  'hbx-command-decode.c',
  'hbx-command-edit.c',
  'hbx-command-encode.c',
  'hbx-command-generate.c',
  'hbx-command-list.c',
  'hbx-command-override.c',
  'hbx-command-samples.c',
  'hbx-command-shapes.c',
  'hbx-command-undo.c',
  'hbx-command-zones.c',
  'main.c',
)

cli = executable('hitbox-cli', cli_sources, windows_resources['hitbox-cli'],
                 dependencies: model_dep, install: true)
