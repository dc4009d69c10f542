sources = files(
  'hbx-data-cache.c',
  'hbx-data-lookup.c',
  'hbx-game-data.c',
  'hbx-load-order.c',
  'hbx-plugin-context.c',
  'hbx-plugin-file.c',
  'hbx-plugin-time.c',
  'hbx-skeleton.c',
  'hbx-steam.c',
)
