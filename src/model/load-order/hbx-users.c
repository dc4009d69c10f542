#include "hbx-users.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "hbx-ownership.h"

/* Of links that are followed. Each record's users may be reached through every list there is. */
#define MAX_STEPS 2000000

/* The winning version of a record. */
typedef struct {
  HbxUser user;
  GPtrArray *heirs;   /* Node: those that have it as their template, or as an entry; or NULL */
  const GArray *seen; /* the users among which it was last looked at */
} Node;

typedef struct {
  HbxUsers *users;
  GHashTable *winners; /* Node, by key */
  GPtrArray *nodes;    /* the same, in the order in which they first load */
  guint steps;
} Reading;

static void
node_free (gpointer node)
{
  g_clear_pointer (&((Node *) node)->heirs, g_ptr_array_unref);
  g_free (node);
}

/* Takes @text. */
static const char *
keep_name (HbxUsers *self, char *text)
{
  const char *kept = text != NULL ? g_string_chunk_insert (self->names, text) : NULL;

  g_free (text);
  return kept;
}

static void
add_file (Reading *self, const HbxPluginFile *file, HbxDataLookup *lookup)
{
  const GError *error = NULL;
  const GArray *actors = hbx_plugin_file_get_actors (file, &error);
  const HbxStrings *strings = file->context.strings;
  g_autoptr (HbxStrings) loaded = NULL;

  self->users->damaged |= error != NULL && file->error == NULL;
  if (error != NULL && self->users->gap == NULL)
    self->users->gap = g_strdup_printf ("%s: %s", file->title, error->message);
  if (strings == NULL && file->localized && actors->len > 0 && file->name != NULL)
    loaded = hbx_data_lookup_load_strings (lookup, file->name, file->context);
  if (loaded != NULL)
    strings = loaded;
  for (guint i = 0; i < actors->len; i++) {
    const HbxActor *actor = &g_array_index (actors, HbxActor, i);
    HbxFormKey key = hbx_plugin_file_resolve (file, actor->form.form_id);
    Node *node = g_hash_table_lookup (self->winners, &key);

    if (node == NULL) {
      node = g_new0 (Node, 1);
      g_ptr_array_add (self->nodes, node);
      g_hash_table_insert (self->winners, g_memdup2 (&key, sizeof key), node);
    }
    node->user = (HbxUser){ file, actor, actor, actor->name, actor->meshes };
    if (strings != NULL && actor->name_id != 0 && hbx_actor_has_body (actor))
      node->user.name = keep_name (
          self->users, hbx_strings_dup_text (strings, actor->name_id, file->context.encoding));
  }
}

/* The live record that @form_id of @from leads to, or NULL. Nothing is found past the limit. */
static Node *
follow (Reading *self, const Node *from, guint32 form_id)
{
  HbxFormKey key = hbx_plugin_file_resolve (from->user.file, form_id);
  Node *node =
      form_id != 0 && self->steps++ < MAX_STEPS ? g_hash_table_lookup (self->winners, &key) : NULL;

  return node != NULL && !node->user.actor->form.deleted ? node : NULL;
}

static gboolean
has_type (const Node *node, const char *type)
{
  return node != NULL && g_str_equal (node->user.actor->form.type, type);
}

static gboolean
fits (Reading *self, const Node *addon, const Node *race)
{
  const GArray *races = addon->user.actor->links;

  for (guint i = 0; i < races->len && self->steps++ < MAX_STEPS; i++) {
    HbxFormKey key = hbx_plugin_file_resolve (addon->user.file, g_array_index (races, guint32, i));

    if (hbx_form_key_equal (key, hbx_user_get_key (&race->user)) ||
        hbx_form_key_equal (
            key, hbx_plugin_file_resolve (race->user.file, race->user.actor->armour_race)))
      return TRUE;
  }
  return FALSE;
}

/* Where races have skins, the body is every addon of the skin that fits the race or its armour
 * race. */
static void
dress (Reading *self, Node *race)
{
  const Node *skin = follow (self, race, race->user.actor->skin);
  GPtrArray *meshes;

  if (!has_type (skin, "ARMO"))
    return;
  race->user.meshes = meshes = g_ptr_array_new ();
  g_ptr_array_add (self->users->owned, meshes);
  for (guint i = 0; i < skin->user.actor->links->len && self->steps < MAX_STEPS; i++) {
    const Node *addon = follow (self, skin, g_array_index (skin->user.actor->links, guint32, i));

    if (has_type (addon, "ARMA") && addon->user.actor->meshes->len > 0 && fits (self, addon, race))
      g_ptr_array_add (meshes, addon->user.actor->meshes->pdata[0]);
  }
}

static void
add_heir (Reading *self, Node *heir, guint32 form_id)
{
  Node *node = follow (self, heir, form_id);

  if (node != NULL && node->heirs == NULL)
    node->heirs = g_ptr_array_new ();
  if (node != NULL)
    g_ptr_array_add (node->heirs, heir);
}

static void
link_node (Reading *self, Node *node)
{
  const HbxActor *actor = node->user.actor;
  HbxFormKey key = hbx_plugin_file_resolve (node->user.file, actor->body_part_data);

  if (actor->form.deleted)
    return;
  add_heir (self, node, actor->model_template);
  for (guint i = 0; has_type (node, "LVLC") && i < actor->links->len; i++)
    add_heir (self, node, g_array_index (actor->links, guint32, i));
  if (!hbx_actor_has_body (actor))
    return;
  dress (self, node);
  g_array_append_val (self->users->all, node->user);

  /* What a creature with a template names itself is a leftover. */
  if (actor->body_part_data == 0 || actor->model_template != 0)
    return;
  if (!g_hash_table_contains (self->users->by_record, &key))
    g_hash_table_insert (self->users->by_record, g_memdup2 (&key, sizeof key),
                         g_array_new (FALSE, FALSE, sizeof (HbxUser)));
  g_array_append_val (g_hash_table_lookup (self->users->by_record, &key), node->user);
}

/* Adds to @users the creatures that inherit from the one at @index. Each is met once, so a loop of
 * templates ends. */
static void
add_heirs (Reading *self, GArray *users, guint index)
{
  HbxUser origin = g_array_index (users, HbxUser, index);
  HbxFormKey key = hbx_user_get_key (&origin);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  g_ptr_array_add (queue, g_hash_table_lookup (self->winners, &key));
  for (guint next = 0; next < queue->len; next++) {
    const GPtrArray *heirs = ((Node *) queue->pdata[next])->heirs;

    for (guint i = 0; heirs != NULL && i < heirs->len && self->steps++ < MAX_STEPS; i++) {
      Node *heir = heirs->pdata[i];
      HbxUser user = { heir->user.file, heir->user.actor, origin.actor, heir->user.name,
                       origin.meshes };

      if (heir->seen == users)
        continue;
      heir->seen = users;
      g_ptr_array_add (queue, heir);
      g_array_append_vals (users, &user, hbx_actor_has_body (user.actor));
    }
  }
}

HbxUsers *
hbx_users_read (const GPtrArray *files, HbxDataLookup *lookup)
{
  HbxUsers *users = g_atomic_rc_box_new (HbxUsers);
  g_autoptr (GHashTable) winners = hbx_form_key_table_new (NULL);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (node_free);
  Reading self = { users, winners, nodes };
  GHashTableIter iter;
  gpointer list;

  *users = (HbxUsers){ g_array_new (FALSE, FALSE, sizeof (HbxUser)),
                       NULL,
                       FALSE,
                       g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_plugin_file_unref),
                       g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
                       g_string_chunk_new (BUFSIZ),
                       hbx_form_key_table_new ((GDestroyNotify) g_array_unref) };
  for (guint i = 0; i < files->len; i++) {
    g_ptr_array_add (users->files, hbx_plugin_file_ref (files->pdata[i]));
    add_file (&self, files->pdata[i], lookup);
  }
  for (guint i = 0; i < nodes->len; i++)
    link_node (&self, nodes->pdata[i]);
  g_hash_table_iter_init (&iter, users->by_record);
  while (g_hash_table_iter_next (&iter, NULL, &list))
    for (guint i = 0, count = ((GArray *) list)->len; i < count; i++)
      add_heirs (&self, list, i);
  users->damaged |= self.steps >= MAX_STEPS;
  if (self.steps >= MAX_STEPS && users->gap == NULL)
    users->gap =
        g_strdup_printf (_ ("the templates have more links than the limit of %u"), MAX_STEPS);
  return users;
}

static void
clear_users (gpointer data)
{
  HbxUsers *self = data;

  g_array_unref (self->all);
  g_free (self->gap);
  g_hash_table_unref (self->by_record);
  g_string_chunk_free (self->names);
  g_ptr_array_unref (self->owned);
  g_ptr_array_unref (self->files);
}

HBX_DEFINE_SHARED (HbxUsers, hbx_users, clear_users)

const HbxUser *
hbx_users_find (const HbxUsers *self, HbxFormKey key, guint *count)
{
  const GArray *users = self != NULL ? g_hash_table_lookup (self->by_record, &key) : NULL;

  *count = users != NULL ? users->len : 0;
  return users != NULL ? &g_array_index (users, HbxUser, 0) : NULL;
}

HbxFormKey
hbx_user_get_key (const HbxUser *self)
{
  return hbx_plugin_file_resolve (self->file, self->actor->form.form_id);
}

char *
hbx_user_dup_id (const HbxUser *self)
{
  return self->actor->form.editor_id != NULL ? g_strdup (self->actor->form.editor_id)
                                             : hbx_form_key_format (hbx_user_get_key (self));
}

char *
hbx_user_describe (const HbxUser *self)
{
  g_autofree char *id = hbx_user_dup_id (self);

  return self->name != NULL ? g_strdup_printf ("%s (%s)", self->name, id) : g_steal_pointer (&id);
}
