# The template and POTFILES are written by po/update.
catalogues = i18n.gettext('hitbox', preset: 'glib')[0]
