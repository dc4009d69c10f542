/* What the C tests share. */
#pragma once

#include <gio/gio.h>

#include "hbx-document.h"
#include "hbx-field.h"

/* g_test_init(), with a private home folder for the program. */
void hbx_test_init (int *argc, char ***argv);

/* A path under the corpus. When there is no corpus it returns NULL and the case is skipped, or
 * fails if HBX_REQUIRE_CORPUS is set. */
char *hbx_test_corpus_path (const char *relative);
/* Every file below a folder of the corpus, sorted; empty as above. */
GPtrArray *hbx_test_corpus_files (const char *relative);

/* A path in this case's own empty folder, which is removed afterwards. */
char *hbx_test_scratch_path (const char *name);
/* Writes @bytes there and returns the path. */
char *hbx_test_write (const char *name, GBytes *bytes);
GBytes *hbx_test_read (const char *path);

void hbx_test_assert_same_bytes (GBytes *actual, GBytes *expected);
void hbx_test_assert_file_holds (const char *path, GBytes *expected);
/* Asserts that there is an error and that its message holds @part. */
void hbx_test_assert_message (const GError *error, const char *part);

/* For g_signal_connect_swapped(), with a guint to count emissions in. */
void hbx_test_count_cb (guint *count);

/* Applies the terms of --where and --set, each between ';'. Returns the number of matches, or -1.
 */
int hbx_test_edit (gpointer document, const char *where, const char *set, GError **error);

/* The stored fields of a part or of a record, and their number. */
const HbxField *const *hbx_test_list_fields (HbxFieldOwner owner, gsize *count);

/* Opens the file at @path as the programs open an input. */
HbxDocument *hbx_test_open (const char *path, HbxGame game, GCancellable *cancellable,
                            GError **error);

/* This is 84, unless the test is linked with the third schema. */
guint hbx_test_get_bpnd_size (void);
