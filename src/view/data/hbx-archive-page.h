/* The meshes in an archive, as a searchable list.
 * The signal "activated" (const char *member) asks for one to be opened. */
#pragma once

#include "hbx-page.h"

#define HBX_TYPE_ARCHIVE_PAGE (hbx_archive_page_get_type ())
G_DECLARE_FINAL_TYPE (HbxArchivePage, hbx_archive_page, HBX, ARCHIVE_PAGE, HbxPage)

HbxPage *hbx_archive_page_new (const char *const *meshes);
