/* Accessible names for the parts that GTK makes itself and leaves unnamed: rows, the list inside a
 * table, and dividers. */
#pragma once

#include <gtk/gtk.h>

/* Call once. From then on each is named soon after it comes into sight. */
void hbx_accessible_names_install (void);
