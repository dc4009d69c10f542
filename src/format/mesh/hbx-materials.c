#include "hbx-materials.h"

#include "hbx-parse.h"
#include "hbx-text.h"

#define N_OBLIVION_STAIRS 15
#define FALLOUT_PLATFORM 0x20
#define FALLOUT_STAIRS 0x40

typedef struct {
  guint32 number;
  const char *name;
  const char *kin; /* a plainer material that is near it, or NULL */
} Material;

/* Oblivion and Fallout agree on these. */
static const Material common[] = {
  { 0, "Stone" },       { 1, "Cloth" },  { 2, "Dirt" },         { 3, "Glass" },
  { 4, "Grass" },       { 5, "Metal" },  { 6, "Organic" },      { 7, "Skin" },
  { 8, "Water" },       { 9, "Wood" },   { 10, "Heavy Stone" }, { 11, "Heavy Metal" },
  { 12, "Heavy Wood" }, { 13, "Chain" },
};

static const Material oblivion[] = {
  { 14, "Snow" },
  { 30, "Elevator" },
  { 31, "Rubber" },
};

static const Material fallout[] = {
  { 14, "Bottle Cap", "Metal" },
  { 15, "Elevator" },
  { 16, "Hollow Metal", "Metal" },
  { 17, "Sheet Metal", "Metal" },
  { 18, "Sand", "Dirt" },
  { 19, "Broken Concrete", "Stone" },
  { 20, "Vehicle Body", "Heavy Metal" },
  { 21, "Vehicle Part Solid", "Heavy Metal" },
  { 22, "Vehicle Part Hollow", "Metal" },
  { 23, "Barrel", "Metal" },
  { 24, "Bottle", "Glass" },
  { 25, "Soda Can", "Metal" },
  { 26, "Pistol", "Metal" },
  { 27, "Rifle", "Metal" },
  { 28, "Shopping Cart", "Metal" },
  { 29, "Lunchbox", "Metal" },
  { 30, "Baby Rattle" },
  { 31, "Rubber Ball", "Rubber" },
};

/* The first whose kin is a material that Skyrim lacks stands in for that. */
static const Material skyrim[] = {
  { 500811281U, "Wood" },
  { 365420259U, "Light Wood", "Wood" },
  { 3070783559U, "Heavy Wood" },
  { 1461712277U, "Wood Stairs", "Wood" },
  { 1803571212U, "Wood As Stairs", "Wood" },
  { 3741512247U, "Stone" },
  { 1570821952U, "Heavy Stone" },
  { 131151687U, "Broken Stone", "Stone" },
  { 899511101U, "Stone Stairs", "Stone" },
  { 1886078335U, "Stone As Stairs", "Stone" },
  { 2892392795U, "Broken Stone Stairs", "Broken Stone" },
  { 1550912982U, "Boulder Small", "Stone" },
  { 4283869410U, "Boulder Medium", "Stone" },
  { 1885326971U, "Boulder Large", "Heavy Stone" },
  { 1288358971U, "Solid Metal", "Metal" },
  { 346811165U, "Metal Light", "Metal" },
  { 2229413539U, "Heavy Metal" },
  { 3074114406U, "Chain" },
  { 438912228U, "Chain Metal", "Chain" },
  { 3106094762U, "Dirt" },
  { 1486385281U, "Mud", "Dirt" },
  { 428587608U, "Gravel", "Dirt" },
  { 2168343821U, "Sand", "Dirt" },
  { 1848600814U, "Grass" },
  { 398949039U, "Snow" },
  { 1560365355U, "Snow Stairs", "Snow" },
  { 873356572U, "Ice", "Glass" },
  { 1024582599U, "Water" },
  { 3764646153U, "Water Puddle", "Water" },
  { 3739830338U, "Glass" },
  { 880200008U, "Glass Stairs", "Glass" },
  { 493553910U, "Bottle", "Glass" },
  { 2025794648U, "Bottle Small", "Glass" },
  { 781661019U, "Ceramic Medium", "Glass" },
  { 3839073443U, "Cloth" },
  { 1286705471U, "Carpet", "Cloth" },
  { 1264672850U, "Book", "Cloth" },
  { 790784366U, "Basket", "Wood" },
  { 732141076U, "Barrel", "Wood" },
  { 322207473U, "Carriage Wheel", "Wood" },
  { 2742858142U, "Pots Pans", "Metal" },
  { 3589100606U, "Coin", "Metal" },
  { 2974920155U, "Organic" },
  { 3049421844U, "Bone", "Organic" },
  { 3934839107U, "Web", "Organic" },
  { 591247106U, "Skin" },
  { 2632367422U, "Skin Small", "Skin" },
  { 2965929619U, "Skin Large", "Skin" },
  { 3855001958U, "Skin Metal Small", "Metal" },
  { 3387452107U, "Skin Metal Large", "Heavy Metal" },
  { 2518321175U, "Dragon", "Skin" },
  { 3424720541U, "Armor Light", "Cloth" },
  { 3708432437U, "Armor Heavy", "Metal" },
  { 3448167928U, "Shield Light", "Wood" },
  { 3702389584U, "Shield Heavy", "Metal" },
  { 1060167844U, "Blade 1Hand", "Metal" },
  { 2617944780U, "Blade 1Hand Small", "Metal" },
  { 2022742644U, "Blade 2Hand", "Metal" },
  { 1305674443U, "Axe 1Hand", "Metal" },
  { 3969592277U, "Blunt 2Hand", "Heavy Metal" },
  { 1607128641U, "Bows Staves", "Wood" },
  { 3725505938U, "Arrow", "Wood" },
  { 3895166727U, "Ward" },
  { 0U, "None" },
};

static const char *const trait_words[] = { " Stairs", " Platform" };

/* Adds the first @count materials again, each with @word after its name. */
static void
add_variants (GArray *table, guint count, guint32 addend, const char *word)
{
  for (guint i = 0; i < count; i++) {
    Material material = g_array_index (table, Material, i);
    g_autofree char *name = g_strconcat (material.name, word, NULL);

    material = (Material){ material.number + addend, g_intern_string (name), material.name };
    g_array_append_val (table, material);
  }
}

static GArray *
build_table (HbxFamily family)
{
  GArray *table = g_array_new (FALSE, FALSE, sizeof (Material));

  /* Fallout 4 hashes its names as Skyrim does. Those that it added are not known. */
  if (family == HBX_FAMILY_SKYRIM || family == HBX_FAMILY_FALLOUT4)
    return g_array_append_vals (table, skyrim, G_N_ELEMENTS (skyrim));
  g_array_append_vals (table, common, G_N_ELEMENTS (common));
  if (family == HBX_FAMILY_OBLIVION) {
    g_array_append_vals (table, oblivion, G_N_ELEMENTS (oblivion));
    add_variants (table, N_OBLIVION_STAIRS, N_OBLIVION_STAIRS, trait_words[HBX_MATERIAL_STAIRS]);
  } else {
    g_array_append_vals (table, fallout, G_N_ELEMENTS (fallout));
    add_variants (table, table->len, FALLOUT_STAIRS, trait_words[HBX_MATERIAL_STAIRS]);
    add_variants (table, table->len, FALLOUT_PLATFORM, trait_words[HBX_MATERIAL_PLATFORM]);
  }
  return table;
}

/* NULL past the last. */
static const Material *
get_row (HbxGame game, guint index)
{
  static GArray *tables[HBX_N_FAMILIES];
  GArray **table = &tables[hbx_game_get_family (game)];

  if (g_once_init_enter (table))
    g_once_init_leave (table, build_table (hbx_game_get_family (game)));
  return index < (*table)->len ? &g_array_index (*table, Material, index) : NULL;
}

static const Material *
find_number (HbxGame game, guint32 number)
{
  const Material *row;

  for (guint i = 0; (row = get_row (game, i)) != NULL && row->number != number; i++)
    continue;
  return row;
}

/* -1 for a name that @game lacks, and for NULL. */
static gint64
find_name (HbxGame game, const char *name)
{
  const Material *row;

  for (guint i = 0; name != NULL && (row = get_row (game, i)) != NULL; i++)
    if (hbx_text_same_name (row->name, name))
      return row->number;
  return -1;
}

const char *
hbx_material_get_name (HbxGame game, int material)
{
  const Material *row = find_number (game, material);

  return row != NULL ? row->name : NULL;
}

gint64
hbx_material_get_listed (HbxGame game, guint index)
{
  const Material *row = get_row (game, index);

  return row != NULL ? (gint64) row->number : -1;
}

/* NifSkope's SKY_HAV_MAT_STAIRS_STONE is Stone Stairs, and its MATERIAL_BOOK is Book. */
static char *
dup_plain_name (const char *text)
{
  static const char *const skipped[] = { "ob", "fo", "sky", "hav", "mat", "material", NULL };
  g_autofree char *lower = g_ascii_strdown (text, -1);
  g_auto (GStrv) words = g_strsplit_set (lower, " _-", -1);
  GString *name = g_string_new (NULL);

  for (GStrv word = words; *word != NULL; word++)
    if (!g_strv_contains (skipped, *word) && !g_str_equal (*word, "stairs") &&
        !g_str_equal (*word, "platform"))
      g_string_append (name, *word);
  if (g_strv_contains ((const char *const *) words, "stairs"))
    g_string_append (name, trait_words[HBX_MATERIAL_STAIRS]);
  if (g_strv_contains ((const char *const *) words, "platform"))
    g_string_append (name, trait_words[HBX_MATERIAL_PLATFORM]);
  return g_string_free (name, FALSE);
}

gboolean
hbx_material_parse (const char *text, HbxGame game, gint64 *material, GError **error)
{
  g_autofree char *word = g_strstrip (g_strdup (text));
  g_autofree char *name = dup_plain_name (word);
  g_autoptr (GPtrArray) names = NULL;

  if (g_ascii_isdigit (*word) || *word == '-')
    return hbx_parse_integer (word, 0, G_MAXUINT32, material, error);
  if (find_name (game, name) >= 0) {
    *material = find_name (game, name);
    return TRUE;
  }
  names = g_ptr_array_new ();
  for (guint i = 0; get_row (game, i) != NULL; i++)
    g_ptr_array_add (names, (gpointer) get_row (game, i)->name);
  return hbx_parse_fail_unknown (error, word, (const char *const *) names->pdata, names->len);
}

static gboolean
has_bits (HbxGame game, guint32 material)
{
  return hbx_game_get_family (game) == HBX_FAMILY_FALLOUT && find_number (game, material) != NULL;
}

guint32
hbx_material_replace (HbxGame game, guint32 old, guint32 material)
{
  return material | (has_bits (game, old) ? old & (FALLOUT_PLATFORM | FALLOUT_STAIRS) : 0);
}

gboolean
hbx_material_has (HbxGame game, guint32 material, HbxMaterialTrait trait)
{
  const Material *row = find_number (game, material);

  return row != NULL && strstr (row->name, trait_words[trait]) != NULL;
}

gint64
hbx_material_vary (HbxGame game, guint32 material, HbxMaterialTrait trait, gboolean on)
{
  const Material *row = find_number (game, material);
  g_autofree char *name = NULL;

  if (hbx_material_has (game, material, trait) == on)
    return material;
  if (has_bits (game, material))
    return material ^ (trait == HBX_MATERIAL_STAIRS ? FALLOUT_STAIRS : FALLOUT_PLATFORM);
  if (row == NULL)
    return -1;
  name = on ? g_strconcat (row->name, trait_words[trait], NULL) : g_strdup (row->kin);
  return find_name (game, name);
}

static gint64
find_nearest (HbxGame game, const Material *material)
{
  const char *plain = material->kin != NULL ? material->kin : material->name;
  gint64 number = find_name (game, material->name);
  const Material *row;

  if (number < 0)
    number = find_name (game, plain);
  for (guint i = 0; number < 0 && (row = get_row (game, i)) != NULL; i++)
    if (g_strcmp0 (row->kin, plain) == 0)
      number = row->number;
  return number;
}

gint64
hbx_material_find_counterpart (HbxGame from, guint32 material, HbxGame to)
{
  const Material *row = find_number (from, material);
  gboolean stairs = hbx_material_has (from, material, HBX_MATERIAL_STAIRS);
  gint64 number, steps;

  if (hbx_game_get_family (from) == hbx_game_get_family (to))
    return material;
  while (row != NULL && (hbx_material_has (from, row->number, HBX_MATERIAL_STAIRS) ||
                         hbx_material_has (from, row->number, HBX_MATERIAL_PLATFORM)))
    row = find_number (from, find_name (from, row->kin));
  number = row != NULL ? find_nearest (to, row) : -1;
  steps = number >= 0 ? hbx_material_vary (to, number, HBX_MATERIAL_STAIRS, stairs) : -1;
  return steps >= 0 ? steps : number;
}
