/* Accessible names for the parts that GTK makes itself and leaves unnamed: rows, the list inside a
 * table, and dividers. */
#pragma once

/* Call once. From then on each is named soon after it comes into sight. */
void hbx_names_install (void);
