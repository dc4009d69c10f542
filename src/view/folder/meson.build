sources = files(
  'hbx-batch-dialog.c',
  'hbx-batch-form.c',
  'hbx-batch-panel.c',
  'hbx-batch-status.c',
  'hbx-folder-columns.c',
  'hbx-folder-filters.c',
  'hbx-folder-list.c',
  'hbx-folder-offer.c',
  'hbx-folder-page.c',
  'hbx-folder-preview.c',
)
