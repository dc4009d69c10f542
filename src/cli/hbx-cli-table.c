#include "hbx-cli-table.h"

#include <stdio.h>

#include "hbx-cli.h"
#include "hbx-layers.h"

#define GAP 2
#define SWATCH_WIDTH 3
/* A longer cell pushes its own row along, and does not pad every other. */
#define MAX_WIDTH 80

typedef struct {
  GString *text;
  guint width;
} Cell;

struct _HbxTable {
  GArray *cells;
  guint *widths;
  guint n_columns;
};

static void
clear_cell (gpointer data)
{
  g_string_free (((Cell *) data)->text, TRUE);
}

HbxTable *
hbx_table_new (guint n_columns)
{
  HbxTable *self = g_new (HbxTable, 1);

  *self =
      (HbxTable){ g_array_new (FALSE, FALSE, sizeof (Cell)), g_new0 (guint, n_columns), n_columns };
  g_array_set_clear_func (self->cells, clear_cell);
  return self;
}

void
hbx_table_free (HbxTable *self)
{
  g_array_unref (self->cells);
  g_free (self->widths);
  g_free (self);
}

static void
add_cell (HbxTable *self, const char *swatch, const char *text)
{
  Cell cell = { g_string_new (NULL), swatch != NULL ? SWATCH_WIDTH : 0 };
  guint *width = &self->widths[self->cells->len % self->n_columns];

  hbx_cli_append_plain (cell.text, text);
  for (const char *at = cell.text->str; *at != '\0'; at = g_utf8_next_char (at))
    cell.width += g_unichar_iszerowidth (g_utf8_get_char (at)) ? 0
                  : g_unichar_iswide (g_utf8_get_char (at))    ? 2
                                                               : 1;
  if (swatch != NULL)
    g_string_prepend (cell.text, swatch);
  cell.width = MIN (cell.width, MAX_WIDTH);
  *width = MAX (*width, cell.width);
  g_array_append_val (self->cells, cell);
}

void
hbx_table_take (HbxTable *self, char *text)
{
  add_cell (self, NULL, text != NULL ? text : "");
  g_free (text);
}

void
hbx_table_add (HbxTable *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  hbx_table_take (self, g_strdup_vprintf (format, args));
  va_end (args);
}

static gboolean
use_colour (void)
{
  static gsize choice;

  if (g_once_init_enter (&choice)) {
    const char *refusal = g_getenv ("NO_COLOR");
    gboolean wanted = refusal == NULL || *refusal == '\0';

    g_once_init_leave (&choice, 1 + (wanted && g_log_writer_supports_color (fileno (stdout))));
  }
  return choice == 2;
}

void
hbx_table_add_layer (HbxTable *self, const GPtrArray *names, HbxGame game, int layer)
{
  const HbxColour *colour = hbx_layer_get_colour (game, layer);
  g_autofree char *text = hbx_layer_format (names, game, layer);
  g_autofree char *swatch = NULL;

  if (use_colour ())
    swatch = colour == NULL ? g_strdup ("// ")
                            : g_strdup_printf ("\033[48;2;%u;%u;%um  \033[0m ", colour->rgb >> 16,
                                               colour->rgb >> 8 & 0xFF, colour->rgb & 0xFF);
  add_cell (self, swatch, text);
}

void
hbx_table_append_to (const HbxTable *self, GString *out, const char *indent)
{
  guint owed = 0; /* spaces, written only if more text follows */

  for (guint i = 0; i < self->cells->len; i++) {
    const Cell *cell = &g_array_index (self->cells, Cell, i);
    guint column = i % self->n_columns;

    if (column == 0) {
      g_string_append (out, indent);
      owed = 0;
    }
    if (cell->text->len > 0) {
      g_string_append_printf (out, "%*s%s", (int) owed, "", cell->text->str);
      owed = 0;
    }
    owed += self->widths[column] - cell->width + GAP;
    if (column == self->n_columns - 1)
      g_string_append_c (out, '\n');
  }
}
