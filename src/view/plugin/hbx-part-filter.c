#include "hbx-part-filter.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-choice.h"
#include "hbx-part-fields.h"
#include "hbx-part-names.h"
#include "hbx-plugin-item.h"
#include "hbx-search.h"

/* A run of types is its first, and above this shift its last. */
#define LAST_SHIFT 8

struct _HbxPartFilter {
  GtkFilter parent_instance;

  int type;
  HbxSearch *search;
};

G_DEFINE_FINAL_TYPE (HbxPartFilter, hbx_part_filter, GTK_TYPE_FILTER)

static const char *const searched_keys[] = {
  "name", "part_type", "node", "actor_value", "editor_id", "form_id",
};

static void
take_choice (GListStore *choices, HbxChoice *choice)
{
  g_list_store_append (choices, choice);
  g_object_unref (choice);
}

static void
add_run (GListStore *choices, HbxGame game, int first, const char *name)
{
  g_autofree char *stem = g_strndup (name, strlen (name) - strlen (" 1"));
  g_autofree char *label = g_strdup_printf (_ ("Any %s slot"), stem);
  const char *next;
  int last = first;

  while ((next = hbx_part_type_get_name (game, last + 1)) != NULL && g_str_has_prefix (next, stem))
    last++;
  take_choice (choices, hbx_choice_new (last << LAST_SHIFT | first, label, NULL, NULL));
}

GListModel *
hbx_part_filter_list_types (HbxGame game)
{
  GListStore *choices = g_list_store_new (HBX_TYPE_CHOICE);

  take_choice (choices, hbx_choice_new (HBX_ANY_PART_TYPE, _ ("All types"), NULL, NULL));
  for (int type = 0; type <= G_MAXUINT8; type++) {
    const char *name = hbx_part_type_get_name (game, type);

    if (name == NULL)
      continue;
    if (g_str_has_suffix (name, " 1"))
      add_run (choices, game, type, name);
    take_choice (choices, hbx_choice_new_named (hbx_part_type_get_name, game, type, NULL));
  }
  return G_LIST_MODEL (choices);
}

static gboolean
has_type (HbxPluginItem *part, int wanted)
{
  const HbxField *field = hbx_bptd_find_field ("part_type");
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (part);
  int index = hbx_plugin_item_get_part (part);
  int first = wanted & G_MAXUINT8, type;

  if (bptd == NULL || !hbx_field_is_present (field, bptd, index))
    return FALSE;
  type = (int) hbx_field_get_number (field, bptd, index);
  return type >= first && type <= MAX (first, wanted >> LAST_SHIFT);
}

static gboolean
hbx_part_filter_match (GtkFilter *filter, gpointer part)
{
  HbxPartFilter *self = HBX_PART_FILTER (filter);

  if (self->search != NULL && !hbx_search_is_empty (self->search)) {
    g_autoptr (GString) text = g_string_new (NULL);

    for (gsize i = 0; i < G_N_ELEMENTS (searched_keys); i++)
      hbx_search_take_text (text,
                            hbx_plugin_item_format (part, hbx_bptd_find_field (searched_keys[i])));
    if (!hbx_search_matches (self->search, text->str, NULL))
      return FALSE;
  }
  return self->type == HBX_ANY_PART_TYPE || has_type (part, self->type);
}

void
hbx_part_filter_set (HbxPartFilter *self, int type, const char *search)
{
  self->type = type;
  g_clear_pointer (&self->search, hbx_search_free);
  self->search = hbx_search_new (search);
  gtk_filter_changed (GTK_FILTER (self), GTK_FILTER_CHANGE_DIFFERENT);
}

static void
hbx_part_filter_finalize (GObject *object)
{
  g_clear_pointer (&HBX_PART_FILTER (object)->search, hbx_search_free);
  G_OBJECT_CLASS (hbx_part_filter_parent_class)->finalize (object);
}

static void
hbx_part_filter_class_init (HbxPartFilterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_part_filter_finalize;
  GTK_FILTER_CLASS (klass)->match = hbx_part_filter_match;
}

static void
hbx_part_filter_init (HbxPartFilter *self)
{
  self->type = HBX_ANY_PART_TYPE;
}
