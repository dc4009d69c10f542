#include "hbx-setup-samples.h"

#include "hbx-bytes.h"
#include "hbx-forms.h"
#include "hbx-layers.h"
#include "hbx-mesh-samples.h"
#include "hbx-plugin-layout.h"
#include "hbx-plugin-sample.h"
#include "hbx-reindex.h"

#define SKELETON "meshes/Hitbox/sample-skeleton.nif"
#define PLAYER 0x1C
#define PEOPLE 0x1D
#define DUMMY 0x800
#define FIRST_LAYER 0x800
#define ADDED_LAYER 55

/* The parts of the sample person, by index. */
enum {
  HEAD,
  TORSO,
  LEFT_ARM,
  RIGHT_ARM,
};

/* Takes @bytes. */
static void
add_file (GHashTable *files, const char *path, GBytes *bytes)
{
  g_hash_table_insert (files, (gpointer) path, bytes);
}

static void
add_text (GHashTable *files, const char *path, const char *text)
{
  add_file (files, path, g_bytes_new_static (text, strlen (text)));
}

static GHashTable *
new_instance (const char *ini, const char *mods, const char *plugins)
{
  GHashTable *files =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_bytes_unref);

  add_text (files, "ModOrganizer.ini", ini);
  add_text (files, "profiles/Default/modlist.txt", mods);
  add_text (files, "profiles/Default/plugins.txt", plugins);
  return files;
}

/* Takes @records, which end with NULL. */
static GByteArray *
build_plugin (HbxGame game, gboolean is_main, HbxBptd *const *records)
{
  g_autoptr (HbxPlugin) plugin = hbx_plugin_new (game);
  g_autoptr (GPtrArray) list = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_bptd_unref);

  if (is_main) {
    HbxPluginHeader *header = hbx_plugin_header_new_without_master (plugin, 0);

    hbx_plugin_header_swap (header, plugin);
    hbx_plugin_header_free (header);
  }
  for (; *records != NULL; records++)
    g_ptr_array_add (list, *records);
  return g_bytes_unref_to_array (hbx_plugin_encode (plugin, list, NULL, NULL));
}

static void
add_plugin (GHashTable *files, const char *path, HbxBptd *const *records)
{
  add_file (files, path,
            g_byte_array_free_to_bytes (
                build_plugin (HBX_GAME_FALLOUTNV, g_str_has_suffix (path, ".esm"), records)));
}

static HbxBptd *
change (HbxBptd *record, int part, const char *settings)
{
  hbx_sample_set_fields (record, part, settings);
  return record;
}

static HbxBptd *
build_people (void)
{
  return change (hbx_sample_build_record (HBX_SAMPLE_PERSON, PEOPLE), HBX_NO_PART,
                 "editor_id=DefaultBodyPartData");
}

static HbxBptd *
build_dummy (void)
{
  return hbx_sample_build_record (HBX_SAMPLE_DUMMY, DUMMY);
}

GHashTable *
hbx_sample_build_fallout_setup (void)
{
  GHashTable *files =
      new_instance ("[General]\ngameName=New Vegas\ngamePath=@ByteArray(.\\\\Game)\n",
                    "+Better Ragdolls\n+More Gore\n+Tough Limbs\n+Deadly Headshots\n",
                    "FalloutNV.esm\nHeadshots.esp\nLimbs.esp\nGore.esp\n");

  add_file (files, "profiles/Default/loadorder.txt",
            g_bytes_ref (g_hash_table_lookup (files, "profiles/Default/plugins.txt")));
  add_plugin (files, "Game/Data/FalloutNV.esm",
              (HbxBptd *[]){ change (hbx_sample_build_record (HBX_SAMPLE_PERSON, PLAYER),
                                     HBX_NO_PART, "editor_id=PlayerBodyPartData"),
                             build_people (), build_dummy (), NULL });
  add_plugin (files, "mods/Deadly Headshots/Headshots.esp",
              (HbxBptd *[]){ change (build_people (), HEAD, "damage_multiplier=3;to_hit_chance=20"),
                             change (build_dummy (), HEAD, "damage_multiplier=2.5"), NULL });
  add_plugin (files, "mods/Tough Limbs/Limbs.esp",
              (HbxBptd *[]){ change (change (build_people (), LEFT_ARM, "health_percent=50"),
                                     RIGHT_ARM, "health_percent=50"),
                             build_dummy (), NULL });
  add_plugin (
      files, "mods/More Gore/Gore.esp",
      (HbxBptd *[]){ change (build_people (), HEAD, "explode_chance=80;damage_multiplier=2.5"),
                     NULL });
  add_file (files, "Game/Data/" SKELETON, hbx_sample_build_skeleton ());
  add_file (files, "mods/Better Ragdolls/" SKELETON, hbx_sample_build_skeleton ());
  return files;
}

typedef struct {
  const char *name; /* NULL ends a list */
  guint32 index;
  guint8 colour[4];
  guint32 flags;
  guint32 partners[5]; /* layers, up to the first 0 */
} Layer;

static void
add_number (GArray *subrecords, const char *signature, guint32 number)
{
  guint8 data[sizeof number];

  hbx_store_u32 (data, number);
  hbx_subrecords_add (subrecords, signature, data, sizeof data);
}

static guint32
get_form_id (guint32 layer)
{
  return hbx_form_id_join (layer == ADDED_LAYER ? 1 : 0, FIRST_LAYER + layer);
}

static void
append_layer (GByteArray *out, const Layer *layer)
{
  HbxRecordHeader header =
      hbx_record_header_new ("COLL", HBX_GAME_SKYRIMSE, get_form_id (layer->index));
  g_autoptr (GArray) subrecords = hbx_subrecords_new ();
  g_autoptr (GBytes) data = NULL;
  guint8 partners[sizeof layer->partners];
  guint32 count = 0;

  for (; layer->partners[count] != 0; count++)
    hbx_store_u32 (partners + count * sizeof count, get_form_id (layer->partners[count]));
  hbx_subrecords_add (subrecords, "EDID", layer->name, strlen (layer->name) + 1);
  add_number (subrecords, "BNAM", layer->index);
  hbx_subrecords_add (subrecords, "FNAM", layer->colour, sizeof layer->colour);
  add_number (subrecords, "GNAM", layer->flags);
  add_number (subrecords, "INTV", count);
  hbx_subrecords_add (subrecords, "CNAM", partners, count * sizeof count);
  data = hbx_subrecords_encode (subrecords);
  hbx_record_append (out, &header, data);
}

static void
add_layers (GHashTable *files, const char *path, const Layer *layers)
{
  GByteArray *out =
      build_plugin (HBX_GAME_SKYRIMSE, g_str_has_suffix (path, ".esm"), (HbxBptd *[]){ NULL });
  guint start = out->len;

  g_byte_array_append (out, (const guint8[HBX_HEADER_SIZE]){ "GRUP\0\0\0\0COLL" }, HBX_HEADER_SIZE);
  for (; layers->name != NULL; layers++)
    append_layer (out, layers);
  hbx_store_u32 (out->data + start + HBX_SIGNATURE_SIZE, out->len - start);
  add_file (files, path, g_byte_array_free_to_bytes (out));
}

GHashTable *
hbx_sample_build_skyrim_setup (void)
{
  static const Layer own[] = {
    { "SampleStatic",
      HBX_LAYER_STATIC,
      { 200, 60, 60 },
      0,
      { HBX_LAYER_CLUTTER, HBX_LAYER_BIPED } },
    { "SampleClutter",
      HBX_LAYER_CLUTTER,
      { 90, 160, 220 },
      0,
      { HBX_LAYER_STATIC, HBX_LAYER_CLUTTER, HBX_LAYER_BIPED } },
    { "SampleBiped",
      HBX_LAYER_BIPED,
      { 80, 180, 90 },
      0,
      { HBX_LAYER_STATIC, HBX_LAYER_CLUTTER, HBX_LAYER_TRIGGER } },
    { "SampleTrigger", HBX_LAYER_TRIGGER, { 230, 170, 40 }, HBX_COLL_TRIGGER, { HBX_LAYER_BIPED } },
    { NULL },
  };
  static const Layer added[] = {
    { "SampleClutter",
      HBX_LAYER_CLUTTER,
      { 90, 160, 220 },
      0,
      { HBX_LAYER_STATIC, HBX_LAYER_CLUTTER, HBX_LAYER_BIPED, ADDED_LAYER } },
    { "SampleForceField",
      ADDED_LAYER,
      { 170, 80, 210 },
      0,
      { HBX_LAYER_CLUTTER, HBX_LAYER_BIPED } },
    { NULL },
  };
  GHashTable *files =
      new_instance ("[General]\ngameName=Skyrim Special Edition\ngamePath=@ByteArray(.\\\\Game)\n",
                    "+Force Fields\n", "*Fields.esp\n");

  add_layers (files, "Game/Data/Skyrim.esm", own);
  add_layers (files, "mods/Force Fields/Fields.esp", added);
  add_file (files, "Game/Data/meshes/Hitbox/wall.nif", hbx_sample_build_box (HBX_LAYER_STATIC));
  add_file (files, "mods/Force Fields/meshes/Hitbox/field.nif", hbx_sample_build_box (ADDED_LAYER));
  return files;
}
