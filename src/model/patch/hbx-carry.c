#include "hbx-carry.h"

#include <glib/gi18n.h>

#include "hbx-blend.h"
#include "hbx-plugin-private.h"
#include "hbx-record-copy.h"
#include "hbx-translate.h"

/* One record that differs from the saved plugin's. Either version may be all NULL. */
typedef struct {
  HbxVersion mine, base;
} Edited;

static HbxVersion
find_version (HbxPluginFile *file, HbxVersion like)
{
  int index = hbx_plugin_file_find_record (file, hbx_version_get_key (like));

  return index >= 0 ? hbx_plugin_file_get_version (file, index) : (HbxVersion){ 0 };
}

static GArray *
list_edited (HbxPluginFile *now, HbxPluginFile *saved)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (Edited));

  for (guint i = 0; i < now->records->len; i++) {
    Edited edited = { hbx_plugin_file_get_version (now, i) };

    edited.base = find_version (saved, edited.mine);
    /* Of two records with one form ID, the later counts. */
    if (find_version (now, edited.mine).bptd == edited.mine.bptd &&
        (edited.base.bptd == NULL || !hbx_bptd_equal (edited.mine.bptd, edited.base.bptd)))
      g_array_append_val (list, edited);
  }
  for (guint i = 0; i < saved->records->len; i++) {
    Edited deleted = { .base = hbx_plugin_file_get_version (saved, i) };

    if (find_version (now, deleted.base).bptd == NULL)
      g_array_append_val (list, deleted);
  }
  return list;
}

static void
add_note (GPtrArray *notes, HbxVersion version, const char *text)
{
  g_autofree char *name = hbx_version_dup_name (version, HBX_NO_PART);

  g_ptr_array_add (notes, g_strdup_printf ("%s: %s", name, text));
}

static gboolean
is_new (Edited edited)
{
  return edited.base.bptd == NULL &&
         hbx_form_id_get_index (edited.mine.bptd->header.form_id) >= edited.mine.file->masters->len;
}

static gboolean
add_as_new (HbxPluginDocument *target, HbxVersion mine, GError **error)
{
  g_autoptr (HbxBptd) copy = hbx_bptd_duplicate (mine.bptd, 0);

  if (!hbx_translate_bptd (target, mine.file, copy, error) ||
      !hbx_plugin_document_allocate_form_id (target, &copy->header.form_id, error))
    return FALSE;
  hbx_plugin_document_append_record (target, g_steal_pointer (&copy));
  return TRUE;
}

static void
note_assignments (HbxPluginDocument *from, GPtrArray *notes)
{
  if (hbx_plugin_document_has_new_users (from))
    g_ptr_array_add (notes, g_strdup (_ ("Creatures and races: the records that you assigned to "
                                         "them are not carried over; assign them again")));
}

HbxPluginDocument *
hbx_carry_to_patch (HbxPluginDocument *from, GPtrArray *notes, GError **error)
{
  g_autoptr (HbxPluginFile) now = hbx_plugin_document_dup_file (from);
  g_autoptr (HbxPluginFile) saved = hbx_plugin_document_dup_saved_file (from);
  g_autoptr (GArray) list = list_edited (now, saved);
  g_autoptr (GArray) overrides = g_array_new (FALSE, FALSE, sizeof (HbxVersion));
  g_autoptr (HbxPluginDocument) patch = hbx_copy_new_patch (now->context);
  gboolean done = TRUE;

  note_assignments (from, notes);
  hbx_plugin_document_set_mixes_games (patch, TRUE);
  hbx_document_begin_step (HBX_DOCUMENT (patch));
  for (guint i = 0; done && i < list->len; i++) {
    Edited edited = g_array_index (list, Edited, i);

    if (edited.mine.bptd == NULL)
      add_note (notes, edited.base, _ ("you deleted it, which a patch cannot do"));
    else if (is_new (edited))
      done = add_as_new (patch, edited.mine, error);
    else
      g_array_append_val (overrides, edited.mine);
  }
  done = done && hbx_copy_override (patch, (HbxVersion *) overrides->data, overrides->len, error);
  hbx_plugin_document_set_mixes_games (patch, FALSE);
  return hbx_document_finish_step (HBX_DOCUMENT (patch), done) ? g_steal_pointer (&patch) : NULL;
}

static HbxBptd *
dup_translated (HbxPluginDocument *target, HbxVersion version, GError **error)
{
  g_autoptr (HbxBptd) copy = hbx_bptd_copy (version.bptd);

  return hbx_translate_bptd (target, version.file, copy, error) ? g_steal_pointer (&copy) : NULL;
}

static void
note_clashes (GPtrArray *notes, const GPtrArray *clashes)
{
  for (guint i = 0; i < clashes->len; i++) {
    const HbxClash *clash = clashes->pdata[i];

    g_ptr_array_add (notes, g_strdup_printf (_ ("%s: your %s replaces the other program’s %s"),
                                             clash->subject, hbx_clash_get_option (clash, 0)->value,
                                             hbx_clash_get_option (clash, 1)->value));
  }
}

static gboolean
merge_into (HbxPluginDocument *target, HbxPluginRecord *record, Edited edited, GPtrArray *notes,
            GError **error)
{
  gboolean reachable =
      hbx_translate_add_masters (target, edited.base.file, edited.base.bptd, error);
  g_autoptr (HbxBptd) mine = reachable ? dup_translated (target, edited.mine, error) : NULL;
  g_autoptr (HbxBptd) base = mine != NULL ? dup_translated (target, edited.base, error) : NULL;
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (target);
  g_autoptr (GPtrArray) clashes = hbx_clashes_new ();
  const HbxVersion theirs = { own, hbx_plugin_record_get_bptd (record) };
  const HbxVersion versions[] = { { own, base }, { own, mine }, theirs };
  g_autofree char *old_name = hbx_version_dup_name (edited.base, HBX_NO_PART);
  g_autofree char *new_name = hbx_version_dup_name (theirs, HBX_NO_PART);
  HbxBptd *merged;

  if (base == NULL)
    return FALSE;
  merged = hbx_blend (NULL, versions, (const char *[]){ "", "", "" }, G_N_ELEMENTS (versions),
                      clashes, &(guint){ 0 });
  merged->group = theirs.bptd->group;
  note_clashes (notes, clashes);
  if (!g_str_equal (old_name, new_name))
    g_ptr_array_add (notes, g_strdup_printf (_ ("%s: the record with its form ID is now called %s; "
                                                "check that it is the same one"),
                                             old_name, new_name));
  hbx_plugin_record_replace (record, merged);
  return TRUE;
}

static gboolean
carry_record (HbxPluginDocument *target, Edited edited, GPtrArray *notes, GError **error)
{
  HbxVersion known = edited.mine.bptd != NULL ? edited.mine : edited.base;
  HbxPluginRecord *record = hbx_plugin_document_find_record (target, hbx_version_get_key (known));

  if (edited.mine.bptd == NULL) {
    if (record != NULL && !hbx_bptd_equal (hbx_plugin_record_get_bptd (record), known.bptd))
      add_note (notes, known, _ ("you deleted it, although the other program changed it"));
    if (record != NULL)
      hbx_plugin_document_delete_record (target, record);
    return TRUE;
  }
  if (record != NULL && edited.base.bptd != NULL)
    return merge_into (target, record, edited, notes, error);
  if (edited.base.bptd != NULL)
    add_note (notes, known, _ ("the other program removed it, and your version is added again"));
  else if (record != NULL && !is_new (edited))
    add_note (notes, known, _ ("your override replaces one that the other program added"));
  /* The form ID of a record that is gone may be another's by now. */
  return is_new ((Edited){ known }) ? add_as_new (target, known, error)
                                    : hbx_copy_override (target, &known, 1, error);
}

gboolean
hbx_carry_to_file (HbxPluginDocument *from, HbxPluginDocument *target, GPtrArray *notes,
                   GError **error)
{
  g_autoptr (HbxPluginFile) now = hbx_plugin_document_dup_file (from);
  g_autoptr (HbxPluginFile) saved = hbx_plugin_document_dup_saved_file (from);
  g_autoptr (GArray) list = list_edited (now, saved);
  gboolean done = hbx_translate_check_game (target, now, error);

  note_assignments (from, notes);
  hbx_document_begin_step (HBX_DOCUMENT (target));
  for (guint i = 0; done && i < list->len; i++)
    done = carry_record (target, g_array_index (list, Edited, i), notes, error);
  return hbx_document_finish_step (HBX_DOCUMENT (target), done);
}
