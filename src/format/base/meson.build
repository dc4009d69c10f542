sources = files(
  'hbx-error.c',
  'hbx-field.c',
  'hbx-file-kind.c',
  'hbx-game.c',
  'hbx-inflate.c',
  'hbx-language.c',
  'hbx-parse.c',
  'hbx-reader.c',
  'hbx-source.c',
  'hbx-text.c',
)
