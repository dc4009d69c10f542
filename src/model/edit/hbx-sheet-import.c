/* Each row is matched with its part by record and part type, and what differs becomes one HbxEdit
 * for that part. */
#include "hbx-sheet-import.h"

#include "hbx-bptd-field.h"
#include "hbx-edit.h"
#include "hbx-error.h"
#include "hbx-json-listing.h"
#include "hbx-part-fields.h"
#include "hbx-sheet-cell.h"

#define NO_COLUMN G_MAXUINT
#define NO_TYPE G_MAXUINT16
#define SEVERAL (-1)

/* Of parts of one type in one record, each of which is tried against each row of that type. */
#define MAX_TWINS 64

/* What the first of a record's rows has for a field of the record. */
typedef struct {
  guint row;
  char *text;
} Shared;

static void
shared_free (gpointer shared)
{
  g_free (((Shared *) shared)->text);
  g_free (shared);
}

typedef struct {
  const HbxCsv *table;
  const HbxContents *contents;
  GPtrArray *fields; /* HbxField by column; NULL for one that holds no field */
  guint *columns;    /* by the index of a field */
  guint path_column, masters_column;
  HbxDecimalMarks marks;

  /* Each gives one more than a record's index, or SEVERAL. */
  GHashTable *by_id, *by_number, *by_name;
  GHashTable *parts;  /* a GArray of indices, by a record's index and a type */
  GHashTable *rows;   /* the number of the row that has taken each part, by record and index */
  GHashTable *shared; /* Shared, by record and field */

  /* The row in hand. */
  guint row;
  GPtrArray *cells;
  guint width;
} Import;

static gpointer
make_key (guint record, guint detail)
{
  return g_memdup2 (&(gint64){ (gint64) record * (NO_TYPE + 2) + detail }, sizeof (gint64));
}

static gpointer
look_up (GHashTable *table, guint record, guint detail)
{
  g_autofree gpointer key = make_key (record, detail);

  return g_hash_table_lookup (table, key);
}

static guint
get_column (const Import *self, const char *key)
{
  return self->columns[hbx_bptd_field_get_index (hbx_bptd_find_field (key))];
}

static guint
get_type_column (const Import *self)
{
  return MIN (get_column (self, "part_type"), get_column (self, "part_type_name"));
}

/* "" for a column that the sheet or the row lacks. */
static const char *
get_cell (const Import *self, guint column)
{
  return column < self->cells->len ? self->cells->pdata[column] : "";
}

static gboolean
blame (const Import *self, guint row, guint column, GError **error)
{
  const HbxField *field = column < self->fields->len ? self->fields->pdata[column] : NULL;
  g_autofree char *cell = hbx_csv_name_cell (row, column);

  if (field != NULL)
    g_prefix_error (error, _ ("cell %s (%s): "), cell, field->key);
  else
    g_prefix_error (error, _ ("cell %s: "), cell);
  return FALSE;
}

/* Refuses a cell of the row in hand. */
#define REFUSE(self, column, error, ...)                                                           \
  (hbx_fail (error, HBX_ERROR_VALUE, __VA_ARGS__) || blame (self, (self)->row, column, error))

/* Headings */

/* A misspelt heading must not pass for a column of notes, or its edits would be dropped. */
static gboolean
refuse_heading (const Import *self, guint column, GError **error)
{
  const char *heading = get_cell (self, column), *nearest;
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (const HbxField *const *field = hbx_bptd_fields (); *field != NULL; field++)
    if (hbx_sheet_find_field ((*field)->key) != NULL)
      g_ptr_array_add (keys, (gpointer) (*field)->key);
  nearest = hbx_text_nearest (heading, (const char *const *) keys->pdata, keys->len, TRUE);
  if (nearest != NULL)
    return REFUSE (self, column, error, _ ("“%s” is not a known name; did you mean “%s”?"), heading,
                   nearest);
  return REFUSE (self, column, error,
                 _ ("“%s” is no field; for a column of your own, start its heading with #"),
                 heading);
}

static gboolean
read_headings (Import *self, GError **error)
{
  const HbxField *actor_value = hbx_schema_get (self->contents->context.format)->actor_value;

  self->row = hbx_csv_get_row (self->table, 0, self->cells);
  for (guint i = 0; i < self->cells->len; i++) {
    const char *heading = self->cells->pdata[i];
    const HbxField *field = *heading != '#' ? hbx_sheet_find_field (heading) : NULL;
    guint *column;

    /* Two fields have this label, and the plugin's game has one of them. */
    if (strchr (heading, '_') == NULL && hbx_text_same_name (heading, actor_value->label))
      field = actor_value;
    g_ptr_array_add (self->fields, (gpointer) field);
    if (*heading == '#' || *heading == '\0')
      continue;
    if (field != NULL)
      column = &self->columns[hbx_bptd_field_get_index (field)];
    else if (hbx_text_same_name (heading, HBX_SHEET_PATH))
      column = &self->path_column;
    else if (hbx_text_same_name (heading, HBX_SHEET_MASTERS))
      column = &self->masters_column;
    else
      return refuse_heading (self, i, error);
    if (*column != NO_COLUMN)
      return REFUSE (self, i, error, _ ("an earlier column has the same heading"));
    *column = i;
  }
  if (get_column (self, "form_id") == NO_COLUMN && get_column (self, "editor_id") == NO_COLUMN)
    return hbx_fail (
        error, HBX_ERROR_VALUE,
        _ ("row %u: the column form_id or editor_id is needed, to tell each row’s record"),
        self->row);
  return get_column (self, "part_type") != NO_COLUMN ||
         get_column (self, "part_type_name") != NO_COLUMN ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("row %u: the column part_type is needed, to tell each row’s part"),
                   self->row);
}

/* Where the sheet's numbers do not tell, its separator does: with a semicolon, commas are free. */
static void
find_marks (Import *self)
{
  for (guint i = 1; i < self->table->rows->len; i++) {
    hbx_csv_get_row (self->table, i, self->cells);
    for (guint j = 0; j < MIN (self->cells->len, self->fields->len); j++) {
      const HbxField *field = self->fields->pdata[j];

      if (field != NULL && hbx_field_is_quantity (field))
        self->marks |= hbx_sheet_cell_get_mark (self->cells->pdata[j]);
    }
  }
  if (self->table->separator == ';')
    self->marks |= HBX_DECIMAL_COMMA;
  else if (self->marks == 0)
    self->marks = HBX_DECIMAL_POINT;
}

/* Records */

/* Takes @key. */
static void
add_alias (GHashTable *table, gpointer key, guint record)
{
  int known = GPOINTER_TO_INT (g_hash_table_lookup (table, key));

  g_hash_table_insert (
      table, key,
      GINT_TO_POINTER (known == 0 || known == (int) record + 1 ? (int) record + 1 : SEVERAL));
}

static HbxItem
get_item (const Import *self, guint record, int part)
{
  return (HbxItem){ self->contents->context,
                    .record = self->contents->plugin->records->pdata[record], record, part };
}

static void
index_record (Import *self, guint index)
{
  const HbxField *type = hbx_bptd_find_field ("part_type");
  HbxItem item = get_item (self, index, HBX_NO_PART);
  g_autofree char *name = hbx_sheet_cell_format (&item, hbx_bptd_find_field ("editor_id"));
  double numbers[2];

  add_alias (self->by_id, GUINT_TO_POINTER (item.record->header.form_id), index);
  add_alias (self->by_name, hbx_data_name_fold (g_strstrip (name)), index);
  for (guint i = hbx_sheet_list_id_numbers (item.record->header.form_id, numbers); i-- > 0;)
    add_alias (self->by_number, g_memdup2 (&numbers[i], sizeof (double)), index);
  for (item.part = 0; item.part < item.record->n_parts; item.part++) {
    double number;
    guint value = hbx_item_get_number (&item, type, &number) ? (guint) number : NO_TYPE;

    if (look_up (self->parts, index, value) == NULL)
      g_hash_table_insert (self->parts, make_key (index, value),
                           g_array_new (FALSE, FALSE, sizeof (int)));
    g_array_append_val (look_up (self->parts, index, value), item.part);
  }
}

static gboolean
has_name (const Import *self, guint record, const char *name)
{
  HbxItem item = get_item (self, record, HBX_NO_PART);
  g_autofree char *own = hbx_sheet_cell_format (&item, hbx_bptd_find_field ("editor_id"));

  return hbx_data_name_equal (g_strstrip (own), name);
}

/* A form ID that became a number has lost its meaning, so the editor ID counts for more. */
static gboolean
find_record (const Import *self, guint *record, GError **error)
{
  guint id_column = get_column (self, "form_id"), name_column = get_column (self, "editor_id");
  const char *id = get_cell (self, id_column) + (*get_cell (self, id_column) == '\'');
  g_autofree char *name = g_strstrip (hbx_csv_unguard (get_cell (self, name_column)));
  g_autofree char *folded = hbx_data_name_fold (name);
  int named = *name != '\0' ? GPOINTER_TO_INT (g_hash_table_lookup (self->by_name, folded)) : 0;
  gboolean rounded = FALSE;
  double number = 0;
  gboolean is_number = *id != '0' && hbx_sheet_cell_get_id_number (id, &number, &rounded);
  guint32 form_id = 0;
  int found = 0;

  if (is_number && !rounded)
    found = GPOINTER_TO_INT (g_hash_table_lookup (self->by_number, &number));
  else if (!is_number && *id != '\0' && !hbx_parse_form_id (id, &form_id, error))
    return blame (self, self->row, id_column, error);
  else if (!is_number && *id != '\0')
    found = GPOINTER_TO_INT (g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (form_id)));
  if (named > 0 && (found == SEVERAL || rounded || *id == '\0'))
    found = named;
  *record = found - 1;
  if (found > 0)
    return *name == '\0' || has_name (self, *record, name) ||
           REFUSE (self, name_column, error,
                   _ ("the record %s is not called “%s”, and a sheet cannot rename it; was one "
                      "column sorted alone?"),
                   id, name);
  if (*id == '\0' && *name == '\0')
    return REFUSE (self, MIN (id_column, name_column), error, _ ("the row names no record"));
  if (*id == '\0')
    return REFUSE (self, name_column, error,
                   named == 0 ? _ ("the plugin has no record “%s”")
                              : _ ("several records are called “%s”; add the column form_id"),
                   name);
  return REFUSE (self, id_column, error,
                 found == SEVERAL || rounded
                     ? _ ("%s does not tell which record is meant; write it with 0x before it, or "
                          "add the column editor_id")
                     : _ ("the plugin has no record %s; if its masters have changed, export the "
                          "sheet again"),
                 id);
}

/* Parts */

/* The type's name only spells it out, so a row in which they differ was meant to change it. */
static gboolean
read_type (const Import *self, guint *type, GError **error)
{
  const HbxField *field = hbx_bptd_find_field ("part_type");
  const guint columns[] = { get_column (self, "part_type"), get_column (self, "part_type_name") };

  *type = NO_TYPE;
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++) {
    const char *cell = get_cell (self, columns[i]);
    double number;

    if (*cell == '\0')
      continue;
    if (!(hbx_parse_real (cell, &number, NULL) && number >= 0 && number <= (double) field->max &&
          number == (guint) number) &&
        !hbx_field_parse_number (field, cell, self->contents->context.game, &number, error))
      return blame (self, self->row, columns[i], error);
    if (*type != NO_TYPE && *type != (guint) number)
      return REFUSE (self, columns[i], error,
                     _ ("“%s” is not the part type %u; that tells which part a row is, so a sheet "
                        "cannot change it"),
                     cell, *type);
    *type = (guint) number;
  }
  return TRUE;
}

static gboolean
is_key (const HbxField *field)
{
  return g_strv_contains (
      (const char *[]){ "form_id", "editor_id", "part_type", "part_type_name", NULL }, field->key);
}

/* Whether the row has @item's value of the field @key, or with NULL of every field. */
static gboolean
is_unedited (const Import *self, const HbxItem *item, const char *key)
{
  for (guint i = 0; i < self->fields->len; i++) {
    const HbxField *field = self->fields->pdata[i];
    g_autofree char *text = NULL;

    if (field != NULL && (key != NULL ? g_str_equal (field->key, key) : !is_key (field)) &&
        (!hbx_sheet_cell_read (get_cell (self, i), item, field, self->marks, &text, NULL) ||
         text != NULL))
      return FALSE;
  }
  return TRUE;
}

/* Parts of one type are told apart by their nodes and names, which must not point to different
 * ones. Among those that tie, a row must be as one of them is. */
static gboolean
choose_twin (const Import *self, const GArray *twins, HbxItem *item)
{
  enum {
    NAME = 1,
    NODE = 2
  };
  gboolean has_node = get_column (self, "node") != NO_COLUMN;
  gboolean has_name = get_column (self, "name") != NO_COLUMN;
  int count[NAME + NODE + 1] = { 0 }, last[NAME + NODE + 1] = { 0 }, best = 0, alike = -1;

  for (guint i = 0; i < twins->len && twins->len <= MAX_TWINS; i++) {
    int score;

    item->part = g_array_index (twins, int, i);
    score = (has_node && is_unedited (self, item, "node") ? NODE : 0) +
            (has_name && is_unedited (self, item, "name") ? NAME : 0);
    count[score]++;
    last[score] = item->part;
    best = MAX (best, score);
    if (alike < 0 && look_up (self->rows, item->index, item->part) == NULL &&
        is_unedited (self, item, NULL))
      alike = item->part;
  }
  item->part = alike >= 0 ? alike : last[best];
  return best > 0 && !(best == NODE && count[NAME] > 0) && (alike >= 0 || count[best] == 1);
}

static gboolean
find_part (const Import *self, HbxItem *item, GError **error)
{
  guint column = get_type_column (self);
  guint record = 0, type, earlier;
  const GArray *twins;

  if (!find_record (self, &record, error) || !read_type (self, &type, error))
    return FALSE;
  twins = look_up (self->parts, record, type);
  if (twins == NULL)
    return REFUSE (self, column, error,
                   _ ("the record has no part of the type “%s”, and a sheet cannot add one or "
                      "change its type"),
                   get_cell (self, column));
  *item = get_item (self, record, g_array_index (twins, int, 0));
  if (twins->len > 1 && !choose_twin (self, twins, item))
    return REFUSE (self, column, error,
                   _ ("the record has %u parts of this type, and the columns node and name do not "
                      "tell which is meant"),
                   twins->len);
  earlier = GPOINTER_TO_UINT (look_up (self->rows, record, item->part));
  g_hash_table_insert (self->rows, make_key (record, item->part), GUINT_TO_POINTER (self->row));
  return earlier == 0 || REFUSE (self, column, error, _ ("row %u is for the same part"), earlier);
}

/* Values */

/* A record's field is in each of its rows. If one alone could change it, the others would change
 * it back when the sheet is imported again. @text is NULL for the present value. */
static gboolean
check_shared (Import *self, const HbxItem *item, guint column, const char *text, GError **error)
{
  guint field = hbx_bptd_field_get_index (self->fields->pdata[column]);
  const Shared *earlier = look_up (self->shared, item->index, field);

  if (earlier == NULL)
    g_hash_table_insert (self->shared, make_key (item->index, field),
                         g_memdup2 (&(Shared){ self->row, g_strdup (text) }, sizeof (Shared)));
  return earlier == NULL || g_strcmp0 (earlier->text, text) == 0 ||
         REFUSE (self, column, error,
                 _ ("row %u gives this record another value; give all of its rows the same"),
                 earlier->row);
}

/* Beside its number, a name may be left as it was. Any other must be the number's, since the sheet
 * may be older than the plugin, and then the name would undo an edit of the number. */
static gboolean
check_name (const Import *self, const HbxItem *item, guint column, const char *name, GError **error)
{
  const HbxField *field = hbx_bptd_find_field (((HbxField *) self->fields->pdata[column])->spells);
  guint other = get_column (self, field->key);
  g_autofree char *text = NULL;
  double named, number = 0;

  if (!hbx_field_parse_number (field, name, item->context.game, &named, error))
    return blame (self, self->row, column, error);
  hbx_item_get_number (item, field, &number);
  if (other == NO_COLUMN ||
      !hbx_sheet_cell_read (get_cell (self, other), item, field, self->marks, &text, NULL) ||
      (text != NULL && !hbx_field_parse_number (field, text, item->context.game, &number, NULL)))
    return TRUE;
  return named == number ||
         REFUSE (self, column, error,
                 _ ("“%s” is not the name of %s; make them agree, or empty the name"), name,
                 get_cell (self, other));
}

static gboolean
check_masters (const Import *self, guint column, GError **error)
{
  g_autofree char *masters = hbx_csv_unguard (get_cell (self, self->masters_column));

  return hbx_sheet_masters_fit (masters, self->contents->plugin) ||
         REFUSE (self, column, error,
                 _ ("the row’s form IDs are numbered for other masters (%s); export the sheet "
                    "again, or remove the columns that hold references"),
                 masters);
}

static gboolean
read_values (Import *self, const HbxItem *item, HbxEdit *edit, GError **error)
{
  for (guint i = 0; i < self->fields->len; i++) {
    const HbxField *field = self->fields->pdata[i];
    g_autofree char *text = NULL;

    if (field == NULL || is_key (field) || (field->spells != NULL && *get_cell (self, i) == '\0'))
      continue;
    if (!hbx_sheet_cell_read (get_cell (self, i), item, field, self->marks, &text, error))
      return blame (self, self->row, i, error);
    if (text != NULL && i >= self->width)
      return REFUSE (self, i, error, _ ("the row ends before this column"));
    if ((text != NULL && field->target != NULL && !check_masters (self, i, error)) ||
        (field->owner == HBX_OWNER_RECORD && !check_shared (self, item, i, text, error)) ||
        (text != NULL && field->spells != NULL && !check_name (self, item, i, text, error)))
      return FALSE;
    if (text != NULL)
      hbx_edit_add (edit, field->key, HBX_OP_SET, text);
  }
  return TRUE;
}

/* Rows */

/* A value under no heading is most often the half of a number that a decimal comma has split. */
static gboolean
check_cells (const Import *self, const GPtrArray *headings, GError **error)
{
  for (guint i = 0; i < self->cells->len; i++)
    if (*get_cell (self, i) != '\0' && (i >= headings->len || *(char *) headings->pdata[i] == '\0'))
      return REFUSE (self, i, error,
                     _ ("“%s” is under no heading; a separator in one of the row’s cells may have "
                        "split it, and a column of your own needs a heading that starts with #"),
                     get_cell (self, i));
  return TRUE;
}

/* Sorting may have moved the headings down, so a row above them that names a part is no title. */
static gboolean
is_title (const Import *self)
{
  guint record;

  return self->row < g_array_index (self->table->rows, HbxCsvRow, 0).number &&
         !g_str_has_prefix (get_cell (self, get_column (self, "form_id")), "0x") &&
         (*get_cell (self, get_type_column (self)) == '\0' || !find_record (self, &record, NULL));
}

/* Pasting two sheets together repeats the headings. */
static gboolean
is_passed_over (const Import *self, const GPtrArray *headings)
{
  gboolean repeats = self->cells->len == headings->len, has_value = FALSE;

  for (guint i = 0; i < self->cells->len; i++) {
    repeats = repeats && hbx_text_same_name (get_cell (self, i), headings->pdata[i]);
    has_value |= *get_cell (self, i) != '\0' &&
                 (i >= headings->len || *(const char *) headings->pdata[i] != '#');
  }
  return repeats || !has_value || is_title (self) ||
         (self->cells->len == 1 && *get_cell (self, 0) == '#');
}

/* Of the plugins that the sheet lists, the one that is meant by @path. It is NULL if the sheet
 * names none. */
static gboolean
choose_path (Import *self, const GPtrArray *headings, const char *path, const char **chosen,
             GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_autoptr (GPtrArray) plain = g_ptr_array_new_with_free_func (g_free);
  int index;

  for (guint i = 1; self->path_column != NO_COLUMN && i < self->table->rows->len; i++) {
    self->row = hbx_csv_get_row (self->table, i, self->cells);
    if (is_passed_over (self, headings))
      continue;
    if (*get_cell (self, self->path_column) == '\0')
      return REFUSE (self, self->path_column, error, _ ("the row names no plugin"));
    if (g_hash_table_add (seen, self->cells->pdata[self->path_column])) {
      g_ptr_array_add (paths, self->cells->pdata[self->path_column]);
      g_ptr_array_add (plain, hbx_csv_unguard (get_cell (self, self->path_column)));
    }
  }
  if (paths->len == 0)
    return TRUE;
  index = hbx_listed_paths_choose (plain, path, error);
  *chosen = index >= 0 ? paths->pdata[index] : NULL;
  return index >= 0;
}

/* The column that set @field: its own, or else the one that spells it out. */
static guint
find_column (const Import *self, const HbxField *field)
{
  guint column = get_column (self, field->key);

  for (guint i = 0; column == NO_COLUMN && i < self->fields->len; i++)
    if (self->fields->pdata[i] != NULL &&
        g_strcmp0 (((const HbxField *) self->fields->pdata[i])->spells, field->key) == 0)
      column = i;
  return column;
}

static gboolean
import_rows (Import *self, HbxDocument *document, GError **error)
{
  g_autoptr (GPtrArray) edits = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_edit_unref);
  g_autoptr (GPtrArray) headings = g_ptr_array_new ();
  g_autoptr (GArray) items = hbx_items_new ();
  HbxEditRun run = { items, HBX_BLAME_NOTHING };
  const char *path = NULL;

  hbx_csv_get_row (self->table, 0, headings);
  if (!choose_path (self, headings, hbx_document_get_listed_path (document), &path, error))
    return FALSE;
  for (guint i = 1; i < self->table->rows->len; i++) {
    g_autoptr (HbxEdit) edit = hbx_edit_new ();
    HbxItem item;

    self->row = hbx_csv_get_row (self->table, i, self->cells);
    self->width = g_array_index (self->table->rows, HbxCsvRow, i).width;
    if (is_passed_over (self, headings) ||
        (path != NULL && !g_str_equal (path, get_cell (self, self->path_column))))
      continue;
    if (!check_cells (self, headings, error) || !find_part (self, &item, error) ||
        !read_values (self, &item, edit, error))
      return FALSE;
    if (edit->operations->len > 0) {
      g_array_append_val (items, item);
      g_ptr_array_add (edits, g_steal_pointer (&edit));
    }
  }
  if (hbx_edit_apply_each (edits, document, &run, error))
    return TRUE;
  return blame (self,
                GPOINTER_TO_UINT (look_up (self->rows, run.refused->index, run.refused->part)),
                find_column (self, run.field), error);
}

static guint *
columns_new (void)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));

  for (const HbxField *const *field = hbx_bptd_fields (); *field != NULL; field++)
    g_array_append_vals (columns, &(guint){ NO_COLUMN }, 1);
  return (guint *) (gpointer) g_array_free (columns, FALSE);
}

static GHashTable *
pair_table_new (GDestroyNotify value_free)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, value_free);
}

gboolean
hbx_sheet_import (const HbxCsv *table, HbxDocument *document, GError **error)
{
  g_auto (HbxContents) contents = { 0 };
  g_autofree guint *columns = columns_new ();
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) by_number =
      g_hash_table_new_full (g_double_hash, g_double_equal, g_free, NULL);
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) parts = pair_table_new ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) rows = pair_table_new (NULL);
  g_autoptr (GHashTable) shared = pair_table_new (shared_free);
  Import self = { table,     &contents, fields, columns, NO_COLUMN, NO_COLUMN, 0,    by_id,
                  by_number, by_name,   parts,  rows,    shared,    0,         cells };

  if (hbx_document_get_kind (document) != HBX_FILE_PLUGIN)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a sheet holds body parts, and this is a mesh"));
  hbx_document_get_contents (document, &contents);
  if (!read_headings (&self, error))
    return FALSE;
  find_marks (&self);
  for (guint i = 0; i < contents.plugin->records->len; i++)
    index_record (&self, i);
  return import_rows (&self, document, error);
}
