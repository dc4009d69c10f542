sources = files(
  'hbx-contents.c',
  'hbx-finding.c',
  'hbx-item.c',
  'hbx-listing.c',
  'hbx-preview.c',
  'hbx-search.c',
)
