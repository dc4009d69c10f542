sources = files('hbx-platform.c')
if is_windows
  sources += files('hbx-platform-win32.c', 'hbx-process-win32.c', 'hbx-win32.c')
else
  sources += files('hbx-platform-posix.c', 'hbx-process-posix.c')
endif
