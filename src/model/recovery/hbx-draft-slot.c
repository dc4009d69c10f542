#include "hbx-draft-slot.h"

#include <glib/gstdio.h>

#define SUFFIX ".draft"

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "hitbox", "recovery", NULL);
}

/* The lock is a socket's abstract name, which the system frees however the process ends. Nothing
 * listens on it. Where there are no such names, every claim succeeds. */
static HbxDraftSlot *
claim (const char *name)
{
  g_autoptr (HbxDraftSlot) self = g_new0 (HbxDraftSlot, 1);
  g_autofree char *folder = dup_folder ();
  g_autofree char *key = g_strdup_printf ("hitbox-%.*s", (int) strcspn (name, "."), name);
  g_autoptr (GSocketAddress) address =
      g_unix_socket_address_new_with_type (key, -1, G_UNIX_SOCKET_ADDRESS_ABSTRACT);
  g_autoptr (GError) error = NULL;

  self->path = g_build_filename (folder, name, NULL);
  self->lock = g_socket_new (G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, 0, NULL);
  if (self->lock != NULL && !g_socket_bind (self->lock, address, FALSE, &error) &&
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    return NULL;
  return g_steal_pointer (&self);
}

HbxDraftSlot *
hbx_draft_slot_new (void)
{
  HbxDraftSlot *self = NULL;

  while (self == NULL) {
    g_autofree char *id = g_uuid_string_random ();
    g_autofree char *name = g_strconcat (id, SUFFIX, NULL);

    self = claim (name);
  }
  return self;
}

void
hbx_draft_slot_free (HbxDraftSlot *self)
{
  g_free (self->path);
  g_clear_object (&self->lock);
  g_free (self);
}

GPtrArray *
hbx_draft_slot_claim_orphans (void)
{
  GPtrArray *slots = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_draft_slot_free);
  g_autofree char *folder = dup_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  if (listing == NULL)
    return slots;
  while ((name = g_dir_read_name (listing)) != NULL) {
    g_autoptr (HbxDraftSlot) litter =
        g_pattern_match_simple ("*" SUFFIX ".??????", name) ? claim (name) : NULL;

    if (litter != NULL)
      g_unlink (litter->path);
  }
  g_dir_rewind (listing);
  while ((name = g_dir_read_name (listing)) != NULL) {
    HbxDraftSlot *slot = g_str_has_suffix (name, SUFFIX) ? claim (name) : NULL;

    if (slot != NULL)
      g_ptr_array_add (slots, slot);
  }
  return slots;
}
