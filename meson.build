project('hitbox', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
python = find_program('/usr/bin/python3', 'python3')
cc = meson.get_compiler('c')
app_id = 'dev.hitbox.Hitbox'
is_windows = host_machine.system() == 'windows'

glib_dep = dependency('glib-2.0', version: '>= 2.74')
gio_dep = dependency('gio-2.0', version: '>= 2.74')
zlib_dep = dependency('zlib')
lz4_dep = dependency('liblz4')
csv_dep = cc.find_library('csv', has_headers: 'csv.h')
math_dep = cc.find_library('m', required: false)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Hitbox"',
  '-DGETTEXT_PACKAGE="hitbox"',
  '-DHBX_APP_ID="@0@"'.format(app_id),
  '-DHBX_VERSION="@0@"'.format(meson.project_version()),
  # The pins keep newer API out, and keep newer deprecations from warning.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link,float-cast-overflow', '-fno-sanitize-recover=all', language: 'c')
endif

# Each layer sees only those before it; cli and view are siblings.
subdir('src/format')
subdir('src/model')
if get_option('fuzz')
  subdir('tests/fuzz')
  subdir_done()
endif
gtk_dep = dependency('gtk4', version: '>= 4.8')
epoxy_dep = dependency('epoxy')
subdir('data')
subdir('src/cli')
subdir('ui')
subdir('src/view')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
