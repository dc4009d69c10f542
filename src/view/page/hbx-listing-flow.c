#include "hbx-listing-flow.h"

#include "hbx-dialogs.h"
#include "hbx-error.h"
#include "hbx-import.h"
#include "hbx-preview.h"
#include "hbx-sheet.h"
#include "hbx-text-file.h"

#define MAX_PREVIEW_LINES 500

typedef struct {
  GtkWidget *widget;
  HbxDocument *document;
  char *sheet; /* to export */
  char *path;
  HbxImport *import;
} Flow;

static Flow *
flow_new (GtkWidget *widget, HbxDocument *document)
{
  return g_memdup2 (&(Flow){ g_object_ref (widget), g_object_ref (document) }, sizeof (Flow));
}

static void
flow_free (Flow *self)
{
  g_object_unref (self->widget);
  g_object_unref (self->document);
  g_clear_pointer (&self->import, hbx_import_free);
  g_free (self->sheet);
  g_free (self->path);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Flow, flow_free)

static gboolean
is_open (const Flow *self)
{
  return gtk_widget_get_root (self->widget) != NULL;
}

/* Export */

static void
written_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Flow) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!hbx_text_file_write_finish (result, &error) && is_open (self))
    hbx_dialog_show_error (self->widget,
                           self->sheet != NULL ? _ ("The sheet was not exported")
                                               : _ ("The JSON was not exported"),
                           error->message);
  g_application_release (g_application_get_default ());
}

static void
target_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (Flow) self = user_data;
  char *text;

  if (path == NULL || !is_open (self))
    return;
  text = self->sheet != NULL ? g_strdup (self->sheet) : hbx_document_dup_listing (self->document);
  g_application_hold (g_application_get_default ());
  hbx_text_file_write_async (path, text, written_cb, g_steal_pointer (&self));
}

void
hbx_listing_flow_export (GtkWidget *widget, HbxDocument *document, const char *beside,
                         const GArray *items)
{
  g_autofree char *name =
      g_strconcat (hbx_document_get_title (document), items != NULL ? ".csv" : ".json", NULL);
  Flow *self = flow_new (widget, document);

  if (items != NULL) {
    g_auto (HbxContents) contents = { 0 };
    GString *sheet;
    guint games;

    hbx_document_get_contents (document, &contents);
    games = 1U << contents.context.format;
    sheet = hbx_sheet_new (games, FALSE);
    hbx_sheet_append (sheet, games, contents.plugin, items, NULL);
    self->sheet = g_string_free (sheet, FALSE);
  }
  hbx_dialog_choose_target (widget, HBX_FILE_NONE, beside, name, target_chosen_cb, self);
}

/* Import */

static void
refuse (const Flow *self, GError **error)
{
  hbx_fail_in_file (error, self->path);
  hbx_dialog_show_error (self->widget, _ ("Nothing was imported"), (*error)->message);
}

static void
tell_of_no_change (const Flow *self)
{
  hbx_dialog_tell (self->widget, _ ("Nothing to import"),
                   self->import->sheet != NULL
                       ? _ ("Every value in the sheet is the same as in this file.")
                       : _ ("Every value in the JSON is the same as in this file."),
                   NULL, NULL, NULL);
}

static void
changed_cb (HbxDocument *document, gboolean *changed)
{
  *changed = TRUE;
}

static void
apply (const Flow *self)
{
  g_autoptr (GError) error = NULL;
  gboolean changed = FALSE;

  g_signal_connect (self->document, "changed", G_CALLBACK (changed_cb), &changed);
  if (!hbx_import_apply (self->import, self->document, &error))
    refuse (self, &error);
  else if (!changed)
    tell_of_no_change (self);
  g_signal_handlers_disconnect_by_func (self->document, changed_cb, &changed);
}

static void
answered_cb (int answer, gpointer user_data)
{
  g_autoptr (Flow) self = user_data;

  if (answer != HBX_DIALOG_CANCELLED && is_open (self))
    apply (self);
}

/* Each part is named once, above its values. */
static char *
describe_lines (const GArray *lines)
{
  GString *text = g_string_new (NULL);
  guint rest = lines->len - MIN (lines->len, MAX_PREVIEW_LINES);

  for (guint i = 0; i < lines->len - rest; i++) {
    const HbxPreviewLine *line = &g_array_index (lines, HbxPreviewLine, i);
    g_autofree char *subject = hbx_text_flatten (line->subject);
    g_autofree char *change =
        g_strdup_printf ("%s: %s → %s", line->field, line->before, line->after);
    g_autofree char *flat = hbx_text_flatten (change);

    if (i == 0 || !g_str_equal (line->subject, line[-1].subject))
      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", subject);
    g_string_append_printf (text, "\n    %s", flat);
  }
  if (rest > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("… and %u more value", "… and %u more values", rest), rest);
  return g_string_free (text, FALSE);
}

/* Takes @self. */
static void
ask (Flow *self, const GArray *lines)
{
  g_autofree char *text = describe_lines (lines);
  g_autofree char *heading =
      g_strdup_printf (ngettext ("Change %u Value?", "Change %u Values?", lines->len), lines->len);
  const HbxDialogButton buttons[] = { { _ ("_Import"), HBX_BUTTON_SUGGESTED }, { NULL } };

  hbx_dialog_show_list (self->widget, heading, text, buttons, answered_cb, self);
}

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Flow) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) lines = NULL;

  self->import = hbx_import_read_finish (result, &error);
  if (!is_open (self))
    return;
  if (self->import != NULL && self->import->sheet != NULL)
    lines = hbx_import_preview (self->import, self->document, &error);
  if (self->import == NULL || error != NULL)
    refuse (self, &error);
  else if (lines == NULL)
    apply (self);
  else if (lines->len == 0)
    tell_of_no_change (self);
  else
    ask (g_steal_pointer (&self), lines);
}

static void
source_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (Flow) self = user_data;
  const char *listed = hbx_document_get_listed_path (self->document);

  if (path == NULL || !is_open (self))
    return;
  self->path = g_strdup (path);
  hbx_import_read_async (path, listed, read_cb, g_steal_pointer (&self));
}

void
hbx_listing_flow_import (GtkWidget *widget, HbxDocument *document, const char *beside,
                         gboolean is_sheet)
{
  hbx_dialog_choose_source (widget, is_sheet ? _ ("Import CSV") : _ ("Import JSON"),
                            is_sheet ? _ ("Sheets (.csv)") : _ ("JSON (.json)"),
                            is_sheet ? "csv" : "json", beside, source_chosen_cb,
                            flow_new (widget, document));
}
