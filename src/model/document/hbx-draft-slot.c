#include "hbx-draft-slot.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-platform.h"
#include "hbx-temporary.h"

#define SUFFIX ".draft"
#define LOCK_SUFFIX ".lock"

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "hitbox", "recovery", NULL);
}

/* Claims the slot that the file @name belongs to. The lock is on a file of its own, since each
 * write replaces the draft. Where nothing can be locked, every claim succeeds. */
static HbxDraftSlot *
claim (const char *folder, const char *name)
{
  g_autofree char *id = g_strndup (name, g_strrstr (name, SUFFIX) - name);
  g_autofree char *path = g_strconcat (folder, G_DIR_SEPARATOR_S, id, SUFFIX, NULL);
  g_autofree char *lock_path = g_strconcat (path, LOCK_SUFFIX, NULL);
  HbxDraftSlot slot = { .lock = hbx_platform_lock_path (lock_path) };

  if (slot.lock < 0 && errno == EAGAIN)
    return NULL;
  slot.path = g_steal_pointer (&path);
  return g_memdup2 (&slot, sizeof slot);
}

HbxDraftSlot *
hbx_draft_slot_new (void)
{
  g_autofree char *folder = dup_folder ();
  HbxDraftSlot *self = NULL;

  g_mkdir_with_parents (folder, 0700);
  while (self == NULL) {
    g_autofree char *id = g_uuid_string_random ();
    g_autofree char *name = g_strconcat (id, SUFFIX, NULL);

    self = claim (folder, name);
  }
  return self;
}

void
hbx_draft_slot_free (HbxDraftSlot *self)
{
  g_autofree char *lock_path = g_strconcat (self->path, LOCK_SUFFIX, NULL);

  if (self->lock >= 0) {
    g_unlink (lock_path);
    g_close (self->lock, NULL);
  }
  g_free (self->path);
  g_free (self);
}

GPtrArray *
hbx_draft_slot_claim_orphans (void)
{
  GPtrArray *slots = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_draft_slot_free);
  g_autofree char *folder = dup_folder ();
  g_autoptr (GArray) entries = hbx_platform_list_folder (folder);

  hbx_temporary_sweep (folder);
  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const char *name = g_array_index (entries, HbxFolderEntry, i).name;
    gboolean is_draft = g_str_has_suffix (name, SUFFIX);
    g_autoptr (HbxDraftSlot) slot =
        is_draft || g_str_has_suffix (name, SUFFIX LOCK_SUFFIX) ? claim (folder, name) : NULL;

    /* A stale lock's file goes when its slot is freed. */
    if (slot != NULL && is_draft)
      g_ptr_array_add (slots, g_steal_pointer (&slot));
  }
  return slots;
}
