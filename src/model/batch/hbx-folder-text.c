#include "hbx-folder-text.h"

#include "hbx-csv.h"
#include "hbx-error.h"
#include "hbx-filter-text.h"
#include "hbx-parse.h"
#include "hbx-physics.h"
#include "hbx-safe-write.h"
#include "hbx-task.h"

const char *
hbx_column_get_title (HbxColumn column)
{
  static const char *const titles[HBX_N_COLUMNS] = {
    N_ ("File"),     N_ ("Node"),        N_ ("Shape"),    N_ ("Layer"), N_ ("Part"),
    N_ ("Value"),    N_ ("Game"),        N_ ("Problems"), N_ ("Mass"),  N_ ("Motion"),
    N_ ("Material"), N_ ("Provided By"), N_ ("Hides"),
  };

  return _ (titles[column]);
}

/* In words, or for programs by the rules' names. */
static char *
describe_problems (const HbxBodyRow *row, gboolean by_name)
{
  GString *text = g_string_new (NULL);

  for (int mark = 0; mark <= HBX_MARK_UNREADABLE; mark++)
    if (hbx_body_row_has (row, mark))
      g_string_append_printf (text, "%s%s",
                              text->len == 0 ? ""
                              : by_name      ? ", "
                                             : "; ",
                              by_name && mark < HBX_N_RULES ? hbx_rule_get_name (mark)
                                                            : hbx_mark_get_name (mark));
  return g_string_free (text, FALSE);
}

static char *
describe_physics (const HbxBodyRow *row, HbxColumn column)
{
  const char *name = hbx_motion_get_name (row->file->format, row->motion);

  if (row->motion < 0)
    return g_strdup ("");
  if (column == HBX_COLUMN_MASS)
    return hbx_describe_mass (row->mass);
  return name != NULL ? g_strdup (name) : g_strdup_printf ("%d", row->motion);
}

char *
hbx_body_row_describe (const HbxBodyRow *row, HbxColumn column)
{
  HbxGame game = row->file->game;

  if (column == HBX_COLUMN_FILE)
    return g_strdup (row->file->name);
  if (column == HBX_COLUMN_PROVIDER)
    return hbx_input_describe_provider (&row->file->input);
  if (column == HBX_COLUMN_HIDES)
    return hbx_input_describe_hidden (&row->file->input);
  if (column == HBX_COLUMN_PROBLEMS)
    return describe_problems (row, FALSE);
  if (column == HBX_COLUMN_GAME)
    return g_strdup (game != HBX_GAME_DETECT ? hbx_game_get_title (game) : "");
  if (column == HBX_COLUMN_NODE && hbx_body_row_has (row, HBX_MARK_NO_COLLISION))
    return g_strdup (_ ("(no collision)"));
  if (!hbx_body_row_is_body (row))
    return g_strdup ("");
  switch (column) {
  case HBX_COLUMN_NODE:
    return hbx_describe_body (&(HbxBody){ .block = row->block, .node = row->node });
  case HBX_COLUMN_SHAPE:
    return g_strdup (row->shape);
  case HBX_COLUMN_LAYER:
    return hbx_describe_layer (row->file->layer_names, row->filter, game);
  case HBX_COLUMN_PART:
    return hbx_describe_part (row->filter, game);
  case HBX_COLUMN_MASS:
  case HBX_COLUMN_MOTION:
    return describe_physics (row, column);
  case HBX_COLUMN_MATERIAL:
    return g_strdup (row->material);
  default:
    return hbx_describe_bits (row->filter);
  }
}

char *
hbx_folder_listing_describe (const HbxFolderListing *listing)
{
  guint files = listing->files->len, bodies = listing->n_all_bodies;
  GString *text = g_string_new (NULL);

  if (listing->n_files == files)
    g_string_append_printf (text, ngettext ("%u mesh", "%u meshes", files), files);
  else
    g_string_append_printf (text, ngettext ("%u of %u mesh", "%u of %u meshes", files),
                            listing->n_files, files);
  g_string_append (text, " · ");
  if (listing->n_bodies == bodies)
    g_string_append_printf (text, ngettext ("%u body", "%u bodies", bodies), bodies);
  else
    g_string_append_printf (text, ngettext ("%u of %u body", "%u of %u bodies", bodies),
                            listing->n_bodies, bodies);
  if (listing->n_unreadable > 0) {
    g_string_append (text, " · ");
    g_string_append_printf (text,
                            ngettext ("%u unreadable", "%u unreadable", listing->n_unreadable),
                            listing->n_unreadable);
  }
  return g_string_free (text, FALSE);
}

/* With no @row, the heading. Programs read the file, so it keeps its names and has exact masses. */
static char *
dup_cell (const HbxBodyRow *row, HbxColumn column)
{
  char mass[G_ASCII_DTOSTR_BUF_SIZE];

  if (row == NULL)
    return g_strdup (column == HBX_COLUMN_BITS ? _ ("Bits") : hbx_column_get_title (column));
  if (column == HBX_COLUMN_MASS && hbx_body_row_is_body (row) && row->motion >= 0)
    return g_strdup (hbx_format_float (mass, row->mass));
  return column == HBX_COLUMN_PROBLEMS ? describe_problems (row, TRUE)
                                       : hbx_body_row_describe (row, column);
}

static void
add_columns (GPtrArray *fields, const HbxBodyRow *row, HbxColumn first, HbxColumn last)
{
  for (HbxColumn column = first; column <= last; column++)
    g_ptr_array_add (fields, dup_cell (row, column));
}

/* With no @row, the heading. Programs rely on the order, so new columns go last. */
static void
add_record (GString *out, const HbxBodyRow *row, HbxColumn last)
{
  g_autoptr (GPtrArray) fields = g_ptr_array_new_null_terminated (HBX_N_COLUMNS + 2, g_free, TRUE);

  add_columns (fields, row, HBX_COLUMN_FILE, HBX_COLUMN_PROBLEMS);
  if (row == NULL) {
    g_ptr_array_add (fields, g_strdup (_ ("Block")));
    g_ptr_array_add (fields, g_strdup (_ ("Details")));
  } else {
    g_ptr_array_add (fields, hbx_body_row_is_body (row) ? g_strdup_printf ("%u", row->block)
                                                        : g_strdup (""));
    g_ptr_array_add (fields, g_strdup (row->messages != NULL ? row->messages : ""));
  }
  add_columns (fields, row, HBX_COLUMN_MASS, last);
  hbx_csv_add_record (out, (const char *const *) fields->pdata);
}

typedef struct {
  HbxFolderListing *listing;
  char *path;
} Export;

static void
export_free (gpointer data)
{
  hbx_folder_listing_unref (((Export *) data)->listing);
  g_free (((Export *) data)->path);
  g_free (data);
}

static void
export_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Export *export = data;
  g_autoptr (GString) out = hbx_csv_new ();
  HbxColumn last = HBX_COLUMN_MATERIAL;
  GError *error = NULL;

  for (guint i = 0; i < export->listing->files->len; i++)
    if (((const HbxFolderFile *) export->listing->files->pdata[i])->input.provider != NULL)
      last = HBX_COLUMN_HIDES;
  add_record (out, NULL, last);
  for (guint i = 0; i < export->listing->rows->len; i++)
    add_record (out, export->listing->rows->pdata[i], last);
  if (!hbx_safe_write_export (export->path, out->str, out->len, &error))
    hbx_fail_in_file (&error, export->path);
  hbx_task_end (task, error);
}

void
hbx_folder_listing_export_async (HbxFolderListing *listing, const char *path,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  Export export = { hbx_folder_listing_ref (listing), g_strdup (path) };

  hbx_task_run (NULL, NULL, export_in_thread, g_memdup2 (&export, sizeof export), export_free,
                callback, user_data);
}

gboolean
hbx_folder_listing_export_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
