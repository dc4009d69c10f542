#include "hbx-actors.h"

#include "hbx-error.h"
#include "hbx-group.h"
#include "hbx-ownership.h"
#include "hbx-reader.h"

#define CREATURE_TYPES "CREALVLCRACE"
#define RACE_TYPES "RACEARMOARMA"
#define MAX_TEXT 512
#define MAX_MESHES 256

/* Within a creature's ACBS, and within a list's LVLO. */
#define TEMPLATE_FLAGS_OFFSET 22
#define TEMPLATE_MODEL 0x40
#define ENTRY_OFFSET 4

/* Reading */

typedef struct {
  GArray *actors;
  HbxTextContext context;
  gboolean localized;
  GError *damage; /* of the first record that was passed over */
} Reading;

/* What is known of one record so far. */
typedef struct {
  const Reading *reading;
  HbxActor *actor;
  guint32 template, template_flags;
  gboolean in_body; /* A Fallout race lists its heads and its bodies alike. */
} Parser;

static char *
read_text (const Parser *self, const HbxReader *data)
{
  return data->size > 0 && data->data[0] != '\0'
             ? hbx_text_decode (data->data, MIN (data->size, MAX_TEXT),
                                self->reading->context.encoding)
             : NULL;
}

/* Of a repeated subrecord, the first counts. */
static void
set_text (const Parser *self, char **text, const HbxReader *data)
{
  if (*text == NULL)
    *text = read_text (self, data);
}

/* Takes @model, which may be NULL. */
static void
add_mesh (HbxActor *actor, char *model)
{
  if (model != NULL && actor->meshes->len < MAX_MESHES && hbx_text_matches ("*.nif", model))
    g_ptr_array_add (actor->meshes, model);
  else
    g_free (model);
}

static void
add_link (HbxActor *actor, HbxReader *data)
{
  guint32 form_id = hbx_reader_u32 (data);

  if (form_id != 0)
    g_array_append_val (actor->links, form_id);
}

static void
read_creature (Parser *self, const char *signature, HbxReader *data)
{
  if (hbx_signature_is (signature, "PNAM")) {
    self->actor->body_part_data = hbx_reader_u32 (data);
  } else if (hbx_signature_is (signature, "MODL")) {
    set_text (self, &self->actor->skeletons[0], data);
  } else if (hbx_signature_is (signature, "TPLT")) {
    self->template = hbx_reader_u32 (data);
  } else if (hbx_signature_is (signature, "ACBS")) {
    hbx_reader_take (data, TEMPLATE_FLAGS_OFFSET);
    self->template_flags = hbx_reader_u16 (data);
  } else if (hbx_signature_is (signature, "NIFZ")) {
    while (hbx_reader_left (data) > 0) {
      const guint8 *name = data->data + data->position;
      gsize length = strnlen ((const char *) name, hbx_reader_left (data));

      add_mesh (self->actor, read_text (self, &(HbxReader){ name, length }));
      hbx_reader_take (data, length + 1);
    }
  }
}

/* The bodies follow NAM1, and the female ones FNAM after that. */
static void
read_implied_race (Parser *self, const char *signature, HbxReader *data)
{
  if (hbx_signature_find (signature, "NAM1FNAM") >= 0)
    self->in_body = hbx_signature_is (signature, "NAM1");
  else if (self->in_body && hbx_signature_is (signature, "MODL"))
    add_mesh (self->actor, read_text (self, data));
}

static void
read_race (Parser *self, const char *signature, HbxReader *data)
{
  HbxActor *actor = self->actor;

  if (hbx_signature_is (signature, "GNAM"))
    actor->body_part_data = hbx_reader_u32 (data);
  else if (hbx_signature_is (signature, "ANAM"))
    set_text (self, &actor->skeletons[actor->skeletons[0] != NULL], data);
  else if (hbx_signature_is (signature, "WNAM"))
    actor->skin = hbx_reader_u32 (data);
  else if (hbx_signature_is (signature, "RNAM"))
    actor->armour_race = hbx_reader_u32 (data);
}

static void
read_list (Parser *self, const char *signature, HbxReader *data)
{
  if (hbx_signature_is (signature, "LVLO") && hbx_reader_take (data, ENTRY_OFFSET) != NULL)
    add_link (self->actor, data);
}

/* In both an armour and an addon, MODL is a form ID. */
static void
read_armour (Parser *self, const char *signature, HbxReader *data)
{
  gboolean is_addon = g_str_equal (self->actor->form.type, "ARMA");

  if (hbx_signature_is (signature, "MODL") || (is_addon && hbx_signature_is (signature, "RNAM")))
    add_link (self->actor, data);
  else if (is_addon && hbx_signature_is (signature, "MOD2"))
    add_mesh (self->actor, read_text (self, data));
}

static void
read_subrecord (Parser *self, const char *signature, HbxReader *data)
{
  HbxActor *actor = self->actor;
  const char *type = actor->form.type;

  if (hbx_signature_is (signature, "EDID"))
    set_text (self, &actor->form.editor_id, data);
  else if (hbx_signature_is (signature, "FULL") && self->reading->localized)
    actor->name_id = hbx_reader_u32 (data);
  else if (hbx_signature_is (signature, "FULL"))
    set_text (self, &actor->name, data);
  else if (g_str_equal (type, "CREA"))
    read_creature (self, signature, data);
  else if (g_str_equal (type, "RACE"))
    (actor->implied ? read_implied_race : read_race) (self, signature, data);
  else if (g_str_equal (type, "LVLC"))
    read_list (self, signature, data);
  else
    read_armour (self, signature, data);
}

/* A creature's meshes lie beside its skeleton. */
static void
place_meshes (HbxActor *actor)
{
  g_autofree char *folder = g_strdup (actor->skeletons[0] != NULL ? actor->skeletons[0] : "");
  gsize length = strlen (folder);

  while (length > 0 && strchr ("\\/", folder[length - 1]) == NULL)
    folder[--length] = '\0';
  for (guint i = 0; i < actor->meshes->len; i++) {
    g_autofree char *name = actor->meshes->pdata[i];

    actor->meshes->pdata[i] = g_strconcat (folder, name, NULL);
  }
}

static GArray *
decode_record (const HbxRecordHeader *header, GBytes *item, guint64 offset, GError **error)
{
  g_autofree char *place = g_strdup_printf (_ ("record %08X"), header->form_id);
  g_autoptr (GBytes) plain = hbx_record_dup_data (header, item, place, offset, error);

  return plain != NULL ? hbx_subrecords_decode (plain, place, offset, error) : NULL;
}

static const char *
get_types (HbxGame game)
{
  return hbx_games[game].races_have_parts ? RACE_TYPES : CREATURE_TYPES;
}

static gboolean
add_actor_cb (const HbxRecordHeader *header, GBytes *item, guint64 offset, gpointer user_data,
              GError **error)
{
  Reading *reading = user_data;
  HbxActor actor = { { "", header->form_id, (header->flags & HBX_RECORD_DELETED) != 0 } };
  Parser parser = { reading, &actor };
  g_autoptr (GArray) subrecords = NULL;

  if (hbx_signature_find (header->signature, get_types (reading->context.format)) < 0)
    return TRUE;
  subrecords =
      actor.form.deleted
          ? hbx_subrecords_new ()
          : decode_record (header, item, offset, reading->damage == NULL ? &reading->damage : NULL);
  if (subrecords == NULL)
    return TRUE;
  memcpy (actor.form.type, header->signature, HBX_SIGNATURE_SIZE);
  actor.implied =
      g_str_equal (actor.form.type, "RACE") && !hbx_games[reading->context.format].races_have_parts;
  actor.body_part_data = actor.implied ? HBX_DEFAULT_BODY_PART_DATA : 0;
  actor.meshes = g_ptr_array_new_with_free_func (g_free);
  actor.links = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < subrecords->len; i++) {
    const HbxSubrecord *each = &g_array_index (subrecords, HbxSubrecord, i);
    HbxReader data =
        hbx_reader_init (g_bytes_get_data (each->data, NULL), g_bytes_get_size (each->data), 0);

    read_subrecord (&parser, each->signature, &data);
  }
  if (g_str_equal (actor.form.type, "CREA"))
    place_meshes (&actor);
  actor.model_template = parser.template_flags & TEMPLATE_MODEL ? parser.template : 0;
  g_array_append_val (reading->actors, actor);
  return TRUE;
}

static void
clear_actor (gpointer data)
{
  HbxActor *self = data;

  g_free (self->form.editor_id);
  g_free (self->name);
  g_free (self->skeletons[0]);
  g_free (self->skeletons[1]);
  g_ptr_array_unref (self->meshes);
  g_array_unref (self->links);
}

GArray *
hbx_actors_new (void)
{
  return hbx_array_new (sizeof (HbxActor), clear_actor);
}

gboolean
hbx_actor_has_body (const HbxActor *self)
{
  return hbx_signature_find (self->form.type, "CREARACE") >= 0;
}

static gboolean
finish (Reading *reading, gboolean read, GError **error)
{
  if (reading->damage == NULL)
    return read;
  g_propagate_error (read ? error : NULL, reading->damage);
  return FALSE;
}

gboolean
hbx_actors_read (GArray *actors, const HbxSource *source, HbxTextContext context,
                 gboolean localized, GError **error)
{
  Reading reading = { actors, context, localized };

  return finish (
      &reading, hbx_groups_read (source, get_types (context.format), add_actor_cb, &reading, error),
      error);
}

gboolean
hbx_actors_read_group (GArray *actors, GBytes *group, HbxTextContext context, gboolean localized,
                       GError **error)
{
  Reading reading = { actors, context, localized };

  return finish (&reading, hbx_group_read_bytes (group, add_actor_cb, &reading, error), error);
}

/* Assigning */

/* The subrecord that names Body Part Data, and those that the games' editors write after it. A race
 * has MNAM and MODL on both sides of it, so those tell nothing. */
static const struct {
  const char *type, *reference, *later;
} references[] = {
  { "CREA", "PNAM", "TNAMBNAMWNAMNAM4NAM5CSCRCSDTCNAMLNAM" },
  { "RACE", "GNAM", "NAM2NAM3NAM4NAM5NAM7ONAMLNAMNAMEMTYPVNAMQNAMUNESPHTNPHWT" },
};

const char *
hbx_actor_get_type_name (HbxGame game)
{
  return references[hbx_games[game].races_have_parts].type;
}

typedef struct {
  GByteArray *out;
  guint32 actor, body_part_data;
} Assignment;

static void
set_reference (GArray *subrecords, const char *type, guint32 form_id)
{
  gsize row = !hbx_signature_is (type, references[0].type);
  guint place = subrecords->len;
  guint8 data[sizeof form_id];
  gboolean found = FALSE;
  HbxSubrecord added;

  hbx_store_u32 (data, form_id);
  for (guint i = subrecords->len; i-- > 0;) {
    HbxSubrecord *each = &g_array_index (subrecords, HbxSubrecord, i);

    if (hbx_signature_find (each->signature, references[row].later) >= 0)
      place = i;
    if (hbx_signature_is (each->signature, references[row].reference)) {
      g_bytes_unref (each->data);
      each->data = g_bytes_new (data, sizeof data);
      found = TRUE;
    }
  }
  if (found)
    return;
  added = (HbxSubrecord){ .data = g_bytes_new (data, sizeof data) };
  memcpy (added.signature, references[row].reference, HBX_SIGNATURE_SIZE);
  g_array_insert_val (subrecords, place, added);
}

static gboolean
assign_cb (const HbxRecordHeader *header, GBytes *item, guint64 offset, gpointer user_data,
           GError **error)
{
  const Assignment *self = user_data;
  g_autoptr (GArray) subrecords = NULL;
  g_autoptr (GBytes) old = NULL;
  g_autoptr (GBytes) plain = NULL;
  g_autoptr (GBytes) stored = NULL;

  /* The group's label is the type of its records. */
  if (header->form_id != self->actor || (header->flags & HBX_RECORD_DELETED) ||
      memcmp (header->signature, self->out->data + HBX_GROUP_LABEL, HBX_SIGNATURE_SIZE) != 0) {
    hbx_append_bytes (self->out, item);
    return TRUE;
  }
  subrecords = decode_record (header, item, offset, error);
  if (subrecords == NULL)
    return FALSE;
  old = hbx_subrecords_encode (subrecords);
  set_reference (subrecords, header->signature, self->body_part_data);
  plain = hbx_subrecords_encode (subrecords);
  if (g_bytes_equal (old, plain)) {
    hbx_append_bytes (self->out, item);
    return TRUE;
  }
  stored = header->flags & HBX_RECORD_COMPRESSED ? hbx_record_deflate (plain) : g_bytes_ref (plain);
  hbx_record_append (self->out, header, stored);
  return TRUE;
}

GBytes *
hbx_actors_assign (GBytes *group, guint32 actor, guint32 body_part_data, GError **error)
{
  g_autoptr (GByteArray) out =
      g_byte_array_append (g_byte_array_new (), g_bytes_get_data (group, NULL), HBX_HEADER_SIZE);

  if (!hbx_group_read_bytes (group, assign_cb, &(Assignment){ out, actor, body_part_data }, error))
    return NULL;
  hbx_store_u32 (out->data + HBX_SIGNATURE_SIZE, out->len);
  return g_byte_array_free_to_bytes (g_steal_pointer (&out));
}
