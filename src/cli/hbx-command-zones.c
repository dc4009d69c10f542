#include <glib/gi18n.h>

#include "hbx-cli-table.h"
#include "hbx-cli.h"
#include "hbx-json-writer.h"
#include "hbx-listing.h"
#include "hbx-part-fields.h"
#include "hbx-version-text.h"
#include "hbx-zones.h"

/* One record, with what the game's files tell about it. */
typedef struct {
  HbxVersion version;
  HbxPluginContext *context;
  const HbxUser *users;
  guint n_users;
  const GArray *skeletons; /* HbxSkeletonUse */
} Zones;

static void
append_user_json (GString *out, const HbxUser *user)
{
  g_autofree char *id = hbx_form_key_format (hbx_user_get_key (user));

  hbx_json_begin_object (out, NULL);
  hbx_json_add_string (out, "id", id);
  hbx_json_add_string (out, "type", user->actor->form.type);
  hbx_json_add_string (out, "editor_id", user->actor->form.editor_id);
  hbx_json_add_string (out, "name", user->name);
  hbx_json_add_string (out, "skeleton", user->model->skeletons[0]);
  hbx_json_add_string (out, "female_skeleton", user->model->skeletons[1]);
  hbx_json_add_boolean (out, "through_template", user->model != user->actor);
  hbx_json_add_boolean (out, "inferred", user->model->implied);
  hbx_json_begin_array (out, "meshes");
  for (guint i = 0; i < user->meshes->len; i++)
    hbx_json_add_string (out, NULL, user->meshes->pdata[i]);
  hbx_json_end_array (out);
  hbx_json_end_object (out);
}

static void
append_skeleton_json (GString *out, const Zones *self, const char *model,
                      const HbxSkeleton *skeleton)
{
  g_autofree int *zones = hbx_zones_map (skeleton, self->version.bptd, self->version.file->context);

  hbx_json_begin_object (out, NULL);
  hbx_json_add_string (out, "model", model);
  hbx_json_begin_array (out, "bodies");
  for (guint i = 0; i < skeleton->mesh->n_bodies; i++) {
    const HbxBody *body = &skeleton->mesh->bodies[i];
    int part = hbx_zones_get_body_part (zones, skeleton, body);

    hbx_json_begin_object (out, NULL);
    hbx_json_add_integer (out, "body", body->block);
    hbx_json_add_string (out, "node", body->node);
    if (part != HBX_NO_PART)
      hbx_json_add_integer (out, "part", part);
    else
      hbx_json_add_string (out, "part", NULL);
    hbx_json_add_boolean (out, "bumper", hbx_zones_is_bumper (skeleton->mesh, body));
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
  hbx_json_end_object (out);
}

static void
append_partitions_json (GString *out, const char *model, const HbxPartitions *partitions)
{
  hbx_json_begin_object (out, NULL);
  hbx_json_add_string (out, "model", model);
  hbx_json_begin_array (out, "partitions");
  HBX_PARTITIONS_FOREACH (each, partitions) {
    hbx_json_begin_object (out, NULL);
    hbx_json_add_string (out, "shape", each->shape);
    hbx_json_add_integer (out, "body_part", each->number);
    hbx_json_add_boolean (out, "visible", (each->flags & HBX_PARTITION_VISIBLE) != 0);
    hbx_json_add_integer (out, "triangles", each->n_triangles);
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
  hbx_json_end_object (out);
}

static void
append_meshes_json (GString *out, const Zones *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  hbx_json_begin_array (out, "meshes");
  for (guint i = 0; i < self->n_users && self->users[i].model == self->users[i].actor; i++) {
    for (guint j = 0; j < self->users[i].meshes->len; j++) {
      const char *model = self->users[i].meshes->pdata[j];
      const HbxSkin *skin = hbx_plugin_context_get_skin (self->context, model);

      if (skin->partitions != NULL && g_hash_table_add (seen, skin->partitions))
        append_partitions_json (out, model, skin->partitions);
    }
  }
  hbx_json_end_array (out);
}

static void
append_json (GString *out, const Zones *self)
{
  static const char *const keys[] = { "form_id", "editor_id" };
  HbxItem item = { self->version.file->context, .record = self->version.bptd, .part = HBX_NO_PART };
  g_autofree char *id = hbx_form_key_format (hbx_version_get_key (self->version));

  hbx_json_begin_object (out, NULL);
  hbx_json_add_string (out, "id", id);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++) {
    g_autofree char *text = hbx_item_format (&item, hbx_bptd_find_field (keys[i]));

    hbx_json_add_string (out, keys[i], text);
  }
  hbx_json_begin_array (out, "used_by");
  for (guint i = 0; i < self->n_users; i++)
    append_user_json (out, &self->users[i]);
  hbx_json_end_array (out);
  for (int found = TRUE; found >= FALSE; found--) {
    hbx_json_begin_array (out, found ? "skeletons" : "missing_skeletons");
    for (guint i = 0; i < self->skeletons->len; i++) {
      const char *model = g_array_index (self->skeletons, HbxSkeletonUse, i).model;
      const HbxSkeleton *skeleton = hbx_plugin_context_get_skeleton (self->context, model);

      if (found && skeleton->mesh != NULL)
        append_skeleton_json (out, self, model, skeleton);
      else if (!found && skeleton->mesh == NULL)
        hbx_json_add_string (out, NULL, model);
    }
    hbx_json_end_array (out);
  }
  append_meshes_json (out, self);
  hbx_json_end_object (out);
}

/* Takes @text. */
static void
append_line (GString *out, const char *indent, char *text)
{
  hbx_cli_append_plain (g_string_append (out, indent), text);
  g_string_append_c (out, '\n');
  g_free (text);
}

static void
append_bodies (GString *out, const Zones *self, const HbxSkeleton *skeleton)
{
  const char *const titles[] = { _ ("Block"), _ ("Node"), _ ("Part"), _ ("Damage") };
  g_autofree int *zones = hbx_zones_map (skeleton, self->version.bptd, self->version.file->context);
  g_autoptr (HbxTable) table = hbx_table_new (G_N_ELEMENTS (titles));

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    hbx_table_add (table, "%s", titles[i]);
  for (guint i = 0; i < skeleton->mesh->n_bodies; i++) {
    const HbxBody *body = &skeleton->mesh->bodies[i];
    HbxItem item = { self->version.file->context, .record = self->version.bptd,
                     .part = hbx_zones_get_body_part (zones, skeleton, body) };
    gboolean has_part = item.part != HBX_NO_PART;

    hbx_table_add (table, "%u", body->block);
    hbx_table_take (table, g_strdup (body->node));
    hbx_table_take (table, has_part ? hbx_version_dup_name (self->version, item.part)
                                    : g_strdup (hbx_zones_is_bumper (skeleton->mesh, body)
                                                    ? _ ("Bumper or controller")
                                                    : _ ("No part")));
    hbx_table_take (table, has_part
                               ? hbx_item_format (&item, hbx_bptd_find_field ("damage_multiplier"))
                               : NULL);
  }
  hbx_table_append_to (table, out, "      ");
}

static void
append_text (GString *out, const Zones *self)
{
  g_autofree char *name = hbx_version_dup_name (self->version, HBX_NO_PART);
  g_autofree char *id = hbx_form_key_format (hbx_version_get_key (self->version));

  append_line (out, "  ", g_strdup_printf ("%s  %s", name, id));
  if (self->n_users == 0)
    append_line (out, "    ", g_strdup (_ ("No creature or race that was read uses this record")));
  for (guint i = 0; i < self->n_users; i++) {
    const HbxUser *user = &self->users[i];
    g_autofree char *description = hbx_user_describe (user);

    append_line (out, "    ",
                 g_strdup_printf (user->model != user->actor ? _ ("Used by %s, through a template")
                                  : user->model->implied     ? _ ("Probably used by %s")
                                                             : _ ("Used by %s"),
                                  description));
  }
  for (guint i = 0; i < self->skeletons->len; i++) {
    const char *model = g_array_index (self->skeletons, HbxSkeletonUse, i).model;
    const HbxSkeleton *skeleton = hbx_plugin_context_get_skeleton (self->context, model);

    append_line (out, "    ",
                 skeleton->mesh != NULL
                     ? g_strdup_printf (_ ("%s, by bone ancestry:"), model)
                     : g_strdup_printf ("%s: %s", model, skeleton->error->message));
    if (skeleton->mesh != NULL)
      append_bodies (out, self, skeleton);
  }
}

static void
append_record (GString *out, const HbxArguments *arguments, HbxVersion version,
               HbxPluginContext *context)
{
  const HbxUsers *users = hbx_plugin_context_get_users (context);
  g_autoptr (GArray) skeletons = hbx_zones_list_skeletons (version, users);
  Zones self = { version, context, .skeletons = skeletons };

  self.users = hbx_users_find (users, hbx_version_get_key (version), &self.n_users);
  if (!hbx_bptd_is_deleted (version.bptd))
    (arguments->json ? append_json : append_text) (out, &self);
}

static void
begin (GString *out, const HbxArguments *arguments, const char *path, const HbxUsers *users)
{
  const char *gap = users != NULL ? users->gap : NULL;

  if (arguments->json) {
    hbx_listing_begin_line (out, path);
    hbx_json_add_string (out, "users_incomplete", gap);
    hbx_json_begin_array (out, "records");
    return;
  }
  append_line (out, "", g_strdup (path));
  if (users == NULL)
    append_line (out, "  ", g_strdup (_ ("No Body Part Data")));
  else if (gap != NULL)
    append_line (out, "  ",
                 g_strdup_printf (_ ("Some creatures or races may be missing. %s"), gap));
}

static void
end (GString *out, const HbxArguments *arguments)
{
  if (arguments->json) {
    hbx_json_end_array (out);
    hbx_listing_end (out);
  }
}

static HbxExit
describe_cb (const HbxArguments *arguments, const HbxInput *input, HbxContents *contents,
             const GArray *items, GString *out)
{
  g_autoptr (HbxPluginContext) context = hbx_contents_dup_context (contents);
  guint count = contents->plugin->records->len;

  begin (out, arguments, input->path, count > 0 ? hbx_plugin_context_get_users (context) : NULL);
  for (guint i = 0; i < count; i++)
    append_record (out, arguments, hbx_plugin_file_get_version (contents->plugin, i), context);
  end (out, arguments);
  return HBX_EXIT_DONE;
}

/* In a setup every plugin sees the same files, so the context of any will do for all. */
static HbxExit
list_winners (const HbxArguments *arguments)
{
  const HbxSetup *setup = arguments->setup;
  g_autoptr (HbxUsers) users = hbx_setup_read_users (setup);
  g_autoptr (HbxPluginContext) context = NULL;
  g_autoptr (GString) out = g_string_new (NULL);

  begin (out, arguments, setup->options.folder, users);
  for (guint i = 0; i < setup->records->len; i++) {
    HbxVersion winner = hbx_listed_record_get_winner (setup->records->pdata[i]);

    if (context == NULL)
      context = hbx_plugin_context_new_waiting (winner.file, NULL, setup->cache, users);
    append_record (out, arguments, winner, context);
  }
  end (out, arguments);
  hbx_cli_write (out->str);
  return HBX_EXIT_DONE;
}

static HbxExit
run (const HbxArguments *arguments)
{
  return hbx_cli_wants_winners (arguments) ? list_winners (arguments)
                                           : hbx_cli_scan_plugins (arguments, describe_cb);
}

const HbxCommand hbx_command_zones = {
  .name = "zones",
  .usage = "PLUGIN…",
  .summary = N_ ("Show who uses each record, and which part each body of their skeletons is"),
  .examples = "zones sample-parts.esp\n"
              "zones --setup sample-setup --json",
  .options = HBX_OPTION_GAME | HBX_OPTION_JSON | HBX_OPTION_DATA | HBX_OPTION_SETUP,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
