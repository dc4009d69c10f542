#include "hbx-missing-notice.h"

#include <glib/gi18n.h>

#include "hbx-template.h"
#include "hbx-widget.h"

#define MAX_NAMED 3

struct _HbxMissingNotice {
  GtkBox parent_instance;

  GtkLabel *label;
  GtkWidget *folders;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxMissingNotice, hbx_missing_notice, GTK_TYPE_BOX)

/* A game setup has no data folders to add. */
static gboolean
is_in_setup (HbxPluginDocument *document)
{
  return hbx_plugin_document_get_tree (document) != NULL;
}

static void
say (HbxMissingNotice *self, HbxPluginDocument *document, const char *text, const char *tooltip)
{
  hbx_label_set_line (self->label, text);
  gtk_widget_set_visible (self->folders, !is_in_setup (document));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->label), tooltip);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
}

void
hbx_missing_notice_show_masters (HbxMissingNotice *self, HbxPluginDocument *document)
{
  const HbxLoadOrder *masters =
      hbx_plugin_context_get_masters (hbx_plugin_document_get_context (document));
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) reasons = g_string_new (NULL);
  g_autofree char *text = NULL;
  gboolean unreadable = FALSE;
  guint count = 0;

  for (guint i = 0; masters != NULL && i < hbx_load_order_count_masters (masters); i++) {
    const HbxPluginFile *master = masters->files->pdata[i];

    if (master->error == NULL)
      continue;
    if (count <= MAX_NAMED)
      g_string_append_printf (names, "%s%s", count > 0 ? ", " : "",
                              count < MAX_NAMED ? master->name : "…");
    g_string_append_printf (reasons, "%s%s: %s", count > 0 ? "\n" : "", master->name,
                            master->error->message);
    unreadable |= master->path != NULL;
    count++;
  }
  if (count > 0)
    text = g_strdup_printf (unreadable ? ngettext ("%u master could not be read: %s.",
                                                   "%u masters could not be read: %s.", count)
                                       : ngettext ("%u master was not found: %s.",
                                                   "%u masters were not found: %s.", count),
                            count, names->str);
  say (self, document, text, reasons->str);
}

void
hbx_missing_notice_show_skeleton (HbxMissingNotice *self, HbxPluginDocument *document,
                                  const HbxSkeleton *skeleton)
{
  g_autofree char *text = NULL;

  if (skeleton == NULL || skeleton->error == NULL)
    text = NULL;
  else if (skeleton->path == NULL && is_in_setup (document))
    text = g_strdup (_ ("The skeleton is not in this setup, so bones are not drawn or checked. "
                        "Their names can still be typed."));
  else if (skeleton->path == NULL)
    text = g_strdup (_ ("The skeleton is in none of the data folders, so bones are not drawn or "
                        "checked. Their names can still be typed."));
  else
    text = g_strdup_printf (_ ("The skeleton could not be read: %s. Bones’ names can still be "
                               "typed."),
                            skeleton->error->message);
  say (self, document, text, NULL);
}

static void
hbx_missing_notice_class_init (HbxMissingNoticeClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "missingnotice");
  HBX_TEMPLATE (klass, "hbx-missing-notice.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxMissingNotice, label, folders);
}
