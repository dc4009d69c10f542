sources = files(
  'hbx-accessible-names.c',
  'hbx-choice-list.c',
  'hbx-choice-view.c',
  'hbx-choice.c',
  'hbx-chooser.c',
  'hbx-column-scrollbar.c',
  'hbx-columns.c',
  'hbx-completion.c',
  'hbx-dialogs.c',
  'hbx-gl-context.c',
  'hbx-pane.c',
  'hbx-rows.c',
  'hbx-settings.c',
  'hbx-swatch.c',
  'hbx-value-entry.c',
  'hbx-widget.c',
)
sources += files(is_windows ? 'hbx-desktop-win32.c' : 'hbx-desktop-posix.c')
