# `meson compile -C _build hitbox-pot` writes the template; po/list-potfiles renews POTFILES.
i18n.gettext('hitbox', preset: 'glib')
