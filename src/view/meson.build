view_sources = files(
  'hbx-application.c',
  'hbx-close-flow.c',
  'hbx-dialogs.c',
  'hbx-draft-keeper.c',
  'hbx-file-bar.c',
  'hbx-game-button.c',
  'hbx-help.c',
  'hbx-json-flow.c',
  'hbx-launch-row.c',
  'hbx-layout.c',
  'hbx-names.c',
  'hbx-open-flow.c',
  'hbx-page.c',
  'hbx-recent-list.c',
  'hbx-recent.c',
  'hbx-recover-flow.c',
  'hbx-reload-flow.c',
  'hbx-restore-flow.c',
  'hbx-save-flow.c',
  'hbx-start-page.c',
  'hbx-style.c',
  'hbx-tab-label.c',
  'hbx-tab.c',
  'hbx-window-actions.c',
  'hbx-window.c',
)
if is_windows
  view_sources += files('hbx-desktop-win32.c')
else
  view_sources += files('hbx-desktop-posix.c')
endif
subdir('widgets')
subdir('check')
subdir('data')
subdir('scene')
subdir('mesh')
subdir('plugin')
subdir('folder')

view_include = include_directories('.', 'widgets', 'check', 'data', 'scene', 'mesh', 'plugin', 'folder')
view_dep = declare_dependency(
  # Whole, so that the resources' constructors are linked in.
  link_whole: static_library('hbx-view', view_sources, ui_resources, icon_resources,
    include_directories: view_include,
    dependencies: [model_dep, gtk_dep, epoxy_dep],
  ),
  include_directories: view_include,
  dependencies: [model_dep, gtk_dep],
)

editor = executable('hitbox', 'main.c', windows_resources['hitbox'],
                    dependencies: view_dep, win_subsystem: 'windows', install: true)
