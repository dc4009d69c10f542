#include "hbx-paste-form.h"

#include <glib/gi18n.h>

#include "hbx-filter-text.h"
#include "hbx-json-writer.h"
#include "hbx-listing.h"
#include "hbx-object.h"
#include "hbx-widget.h"

typedef struct {
  HbxBodySettings settings;
  char *origin;
} HbxBodyClip;

static HbxBodyClip *
hbx_body_clip_copy (const HbxBodyClip *self)
{
  return g_memdup2 (&(HbxBodyClip){ self->settings, g_strdup (self->origin) }, sizeof *self);
}

static void
hbx_body_clip_free (HbxBodyClip *self)
{
  g_free (self->origin);
  g_free (self);
}

GType hbx_body_clip_get_type (void);
G_DEFINE_BOXED_TYPE (HbxBodyClip, hbx_body_clip, hbx_body_clip_copy, hbx_body_clip_free)

void
hbx_body_clipboard_copy (GtkWidget *widget, const HbxMesh *mesh, const HbxBody *body,
                         const char *file)
{
  HbxItem item = hbx_item_for_site (mesh, body->filter, mesh->nif->game);
  g_autofree char *name = hbx_describe_body (body);
  g_autofree char *origin = g_strdup_printf (_ ("The settings of %s in %s:"), name, file);
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (GdkContentProvider) content = NULL;
  HbxBodyClip clip = { .origin = origin };

  hbx_body_settings_read (&clip.settings, mesh, body);
  hbx_json_begin_object (json, NULL);
  hbx_listing_append_item (json, &item);
  hbx_json_end_object (json);
  content = gdk_content_provider_new_union (
      (GdkContentProvider *[]){ gdk_content_provider_new_typed (hbx_body_clip_get_type (), &clip),
                                gdk_content_provider_new_typed (G_TYPE_STRING, json->str) },
      2);
  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), content);
}

struct _HbxPasteForm {
  GtkBox parent_instance;

  HbxBodyClip *clip; /* or NULL */
  GtkLabel *origin;
  GtkCheckButton *ticks[HBX_N_GROUPS];
};

G_DEFINE_FINAL_TYPE (HbxPasteForm, hbx_paste_form, GTK_TYPE_BOX)

static guint changed_signal;

HbxEdit *
hbx_paste_form_dup_edit (HbxPasteForm *self)
{
  guint groups = 0;
  HbxEdit *edit;

  for (HbxSettingsGroup group = 0; group < HBX_N_GROUPS; group++)
    groups |= (guint) gtk_check_button_get_active (self->ticks[group]) << group;
  if (self->clip == NULL || (groups & self->clip->settings.groups) == 0)
    return NULL;
  edit = hbx_edit_new ();
  hbx_edit_add_paste (edit, &self->clip->settings, groups);
  return edit;
}

static void
emit_changed (HbxPasteForm *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
read_clipboard (HbxPasteForm *self)
{
  GdkContentProvider *content =
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (self)));
  g_auto (GValue) value = G_VALUE_INIT;

  g_clear_pointer (&self->clip, hbx_body_clip_free);
  g_value_init (&value, hbx_body_clip_get_type ());
  if (content != NULL && gdk_content_provider_get_value (content, &value, NULL))
    self->clip = g_value_dup_boxed (&value);
  hbx_label_set_line (self->origin,
                      self->clip != NULL
                          ? self->clip->origin
                          : _ ("First choose Copy Settings in the menu of a body’s row."));
  for (HbxSettingsGroup group = 0; group < HBX_N_GROUPS; group++)
    gtk_widget_set_visible (GTK_WIDGET (self->ticks[group]),
                            self->clip != NULL && (self->clip->settings.groups >> group & 1) != 0);
  emit_changed (self);
}

static void
hbx_paste_form_dispose (GObject *object)
{
  g_signal_handlers_disconnect_by_data (gtk_widget_get_clipboard (GTK_WIDGET (object)), object);
  g_clear_pointer (&HBX_PASTE_FORM (object)->clip, hbx_body_clip_free);
  G_OBJECT_CLASS (hbx_paste_form_parent_class)->dispose (object);
}

static void
hbx_paste_form_class_init (HbxPasteFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_paste_form_dispose;
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
hbx_paste_form_init (HbxPasteForm *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  self->origin =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "max-width-chars", 1, "margin-bottom", 4, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->origin));
  for (HbxSettingsGroup group = 0; group < HBX_N_GROUPS; group++) {
    self->ticks[group] =
        g_object_new (GTK_TYPE_CHECK_BUTTON, "label", hbx_settings_group_get_title (group),
                      "active", HBX_USUAL_GROUPS >> group & 1, NULL);
    HBX_CONNECT (self->ticks[group], "toggled", emit_changed, self);
    gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->ticks[group]));
  }
  HBX_CONNECT (gtk_widget_get_clipboard (GTK_WIDGET (self)), "changed", read_clipboard, self);
  read_clipboard (self);
}
