sources = files(
  'hbx-data-cache.c',
  'hbx-data-lookup.c',
  'hbx-data-tree.c',
  'hbx-game-data.c',
  'hbx-layer-table.c',
  'hbx-load-order.c',
  'hbx-plugin-context.c',
  'hbx-plugin-file.c',
  'hbx-plugin-time.c',
  'hbx-skeleton.c',
  'hbx-steam.c',
  'hbx-users.c',
)
