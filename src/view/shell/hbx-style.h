/* Light or dark, as the setting "style" says. */
#pragma once

#include <gtk/gtk.h>

/* Applies the setting from now on, and adds the action "app.style" that changes it. */
void hbx_style_install (GApplication *application, GSettings *settings);
