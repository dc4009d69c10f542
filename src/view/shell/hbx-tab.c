#include "hbx-tab.h"

#include <glib/gi18n.h>

#include "hbx-autosave.h"
#include "hbx-file-bar.h"
#include "hbx-mesh-page.h"
#include "hbx-object.h"
#include "hbx-plugin-page.h"
#include "hbx-setup-page.h"
#include "hbx-template.h"
#include "hbx-widget.h"

/* A save that ends before the first poll never shows its progress. */
#define PROGRESS_POLL_MS 250

struct _HbxTab {
  GtkBox parent_instance;

  GtkWidget *loading;
  GtkRevealer *saving;
  GtkLabel *saving_label;
  GtkProgressBar *progress;
  HbxFileBar *file_bar;
  GtkLabel *warning;
  GtkLabel *other_game;

  HbxPage *page;
  HbxDocument *document;
  HbxAutosave *autosave;
  char *title;
  char *path;
  char *archive;
  char *member;
  char *destination;
  GCancellable *cancellable;
  guint progress_source;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxTab, hbx_tab, GTK_TYPE_BOX)

static guint changed_signal;

HbxTab *
hbx_tab_new (const char *title, const char *path)
{
  HbxTab *self = g_object_new (HBX_TYPE_TAB, NULL);

  self->title = g_strdup (title);
  self->path = g_strdup (path);
  return self;
}

static gboolean
poll_progress_cb (gpointer user_data)
{
  HbxTab *self = user_data;

  gtk_progress_bar_set_fraction (self->progress, hbx_document_get_save_progress (self->document));
  gtk_label_set_text (self->saving_label, hbx_document_get_save_waiting (self->document)
                                              ? _ ("Waiting for another Hitbox…")
                                              : _ ("Saving…"));
  gtk_revealer_set_reveal_child (self->saving, TRUE);
  return G_SOURCE_CONTINUE;
}

static HbxGame
get_format (HbxDocument *document)
{
  return HBX_IS_PLUGIN_DOCUMENT (document)
             ? hbx_plugin_document_get_text_context (HBX_PLUGIN_DOCUMENT (document)).format
             : hbx_document_get_detected_game (document);
}

/* Games of one family number everything alike, so only another family needs a word. */
static void
show_other_game (HbxTab *self)
{
  HbxGame game = hbx_document_get_game (self->document), format = get_format (self->document);
  g_autofree char *text = g_strdup_printf (_ ("This file is for %s, but the names of %s are shown. "
                                              "Edits keep to the file’s own format."),
                                           hbx_game_get_title (format), hbx_game_get_title (game));

  gtk_label_set_text (self->other_game, text);
  gtk_widget_set_visible (GTK_WIDGET (self->other_game),
                          hbx_game_get_family (game) != hbx_game_get_family (format));
}

static void
document_changed_cb (HbxTab *self)
{
  if (!hbx_tab_get_saving (self)) {
    g_clear_handle_id (&self->progress_source, g_source_remove);
    gtk_revealer_set_reveal_child (self->saving, FALSE);
  } else if (self->progress_source == 0) {
    self->progress_source = g_timeout_add (PROGRESS_POLL_MS, poll_progress_cb, self);
  }
  show_other_game (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
show_autosave_error (gpointer user_data, const GError *error)
{
  HbxTab *self = user_data;
  g_autofree char *text =
      error == NULL
          ? NULL
          : g_strdup_printf (_ ("The latest edits would be lost in a crash: %s"), error->message);

  hbx_label_set_or_hide (self->warning, text);
}

static void
reload_cb (HbxTab *self)
{
  g_signal_emit_by_name (self, "reload-request");
}

static void
carry_cb (HbxTab *self)
{
  g_signal_emit_by_name (self, "carry-request");
}

static void
drop_page (HbxTab *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  /* Or the focus would fall to the header bar. */
  if (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self)))
    gtk_widget_grab_focus (gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_NOTEBOOK));
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_pointer (&self->autosave, hbx_autosave_end);
  show_autosave_error (self, NULL);
  gtk_box_remove (GTK_BOX (self), GTK_WIDGET (g_steal_pointer (&self->page)));
}

void
hbx_tab_set_page (HbxTab *self, HbxPage *page)
{
  if (self->page != NULL)
    drop_page (self);
  self->page = page;
  g_set_object (&self->document, hbx_page_get_document (page));
  if (self->document != NULL) {
    HBX_CONNECT (self->document, "notify", document_changed_cb, self);
    HBX_CONNECT (self->document, "changed", document_changed_cb, self);
    self->autosave = hbx_autosave_new (self->document, self->archive, show_autosave_error, self);
    show_other_game (self);
  }
  hbx_file_bar_set_document (self->file_bar, self->document);
  gtk_widget_set_vexpand (GTK_WIDGET (page), TRUE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (page));
  gtk_widget_set_visible (self->loading, FALSE);
  g_signal_emit (self, changed_signal, 0);
}

void
hbx_tab_set_document (HbxTab *self, HbxDocument *document)
{
  GType type =
      hbx_document_get_kind (document) == HBX_FILE_MESH ? HBX_TYPE_MESH_PAGE : HBX_TYPE_PLUGIN_PAGE;

  hbx_tab_set_page (self, g_object_new (type, "document", document, NULL));
}

void
hbx_tab_set_recovered (HbxTab *self, HbxDocument *document, HbxDraftSlot *slot)
{
  hbx_tab_set_document (self, document);
  hbx_autosave_adopt (self->autosave, slot);
}

static void
cancel_work (HbxTab *self)
{
  g_cancellable_cancel (self->cancellable);
}

void
hbx_tab_close (HbxTab *self)
{
  cancel_work (self);
  g_clear_pointer (&self->autosave, hbx_autosave_end);
}

void
hbx_tab_check_file (HbxTab *self)
{
  hbx_file_bar_check (self->file_bar);
  if (self->page != NULL)
    hbx_page_check_files (self->page);
}

gboolean
hbx_tab_is_stranded (HbxTab *self)
{
  return hbx_file_bar_is_stranded (self->file_bar);
}

void
hbx_tab_set_member (HbxTab *self, const char *archive, const char *member)
{
  g_return_if_fail (self->archive == NULL);

  g_clear_pointer (&self->path, g_free);
  self->archive = g_strdup (archive);
  self->member = g_strdup (member);
  g_signal_emit (self, changed_signal, 0);
}

const char *
hbx_tab_get_archive (HbxTab *self)
{
  return hbx_tab_get_path (self) == NULL ? self->archive : NULL;
}

const char *
hbx_tab_get_member (HbxTab *self)
{
  return hbx_tab_get_path (self) == NULL ? self->member : NULL;
}

void
hbx_tab_set_destination (HbxTab *self, const char *folder)
{
  g_free (self->destination);
  self->destination = g_strdup (folder);
}

const char *
hbx_tab_get_destination (HbxTab *self)
{
  return self->destination;
}

HbxOpenSetup *
hbx_tab_get_setup (HbxTab *self)
{
  return HBX_IS_SETUP_PAGE (self->page) ? hbx_setup_page_get_setup (HBX_SETUP_PAGE (self->page))
                                        : NULL;
}

HbxSetup *
hbx_tab_get_reading (HbxTab *self)
{
  HbxOpenSetup *open = hbx_tab_get_setup (self);

  return open != NULL ? hbx_open_setup_get_setup (open) : NULL;
}

HbxPage *
hbx_tab_get_page (HbxTab *self)
{
  return self->page;
}

HbxDocument *
hbx_tab_get_document (HbxTab *self)
{
  return self->document;
}

const char *
hbx_tab_get_title (HbxTab *self)
{
  return self->document != NULL ? hbx_document_get_title (self->document) : self->title;
}

const char *
hbx_tab_get_path (HbxTab *self)
{
  return self->document != NULL ? hbx_document_get_path (self->document) : self->path;
}

const char *
hbx_tab_get_origin (HbxTab *self)
{
  return hbx_tab_get_path (self) != NULL ? hbx_tab_get_path (self) : self->archive;
}

gboolean
hbx_tab_get_modified (HbxTab *self)
{
  return self->document != NULL && hbx_document_get_modified (self->document);
}

gboolean
hbx_tab_get_saving (HbxTab *self)
{
  return self->document != NULL && hbx_document_get_saving (self->document);
}

static const char *
get_shown_title (HbxTab *self)
{
  return hbx_tab_get_setup (self) != NULL ? hbx_tab_get_reading (self)->title
                                          : hbx_tab_get_title (self);
}

char *
hbx_tab_dup_marked_title (HbxTab *self)
{
  return g_strconcat (hbx_tab_get_modified (self) ? "• " : "", get_shown_title (self), NULL);
}

GCancellable *
hbx_tab_begin_work (HbxTab *self)
{
  g_clear_object (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  return self->cancellable;
}

static void
hbx_tab_dispose (GObject *object)
{
  HbxTab *self = HBX_TAB (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->autosave, hbx_autosave_end);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_TAB);
  G_OBJECT_CLASS (hbx_tab_parent_class)->dispose (object);
}

static void
hbx_tab_finalize (GObject *object)
{
  HbxTab *self = HBX_TAB (object);

  g_clear_object (&self->document);
  g_clear_object (&self->cancellable);
  g_free (self->title);
  g_free (self->path);
  g_free (self->archive);
  g_free (self->member);
  g_free (self->destination);
  G_OBJECT_CLASS (hbx_tab_parent_class)->finalize (object);
}

static void
hbx_tab_class_init (HbxTabClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_tab_dispose;
  G_OBJECT_CLASS (klass)->finalize = hbx_tab_finalize;
  changed_signal = HBX_SIGNAL (klass, "changed");
  HBX_SIGNAL (klass, "close-request");
  HBX_SIGNAL (klass, "reload-request");
  HBX_SIGNAL (klass, "carry-request");
  HBX_TEMPLATE (klass, "hbx-tab.ui", HBX_TYPE_FILE_BAR);
  HBX_TEMPLATE_CHILDREN (klass, HbxTab, loading, saving, saving_label, progress, file_bar, warning,
                         other_game);
  HBX_TEMPLATE_CALLBACKS (klass, reload_cb, carry_cb, cancel_work);
}

/* A title up to this long is never shortened; the row of tabs scrolls instead. */
#define MAX_TITLE_CHARS 32

struct _HbxTabLabel {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkWidget *close;
  HbxTab *tab;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxTabLabel, hbx_tab_label, GTK_TYPE_BOX)

static void
update_label (HbxTabLabel *self)
{
  const char *origin = hbx_tab_get_origin (self->tab);
  g_autofree char *path =
      origin != NULL ? g_build_filename (origin, hbx_tab_get_member (self->tab), NULL) : NULL;
  g_autofree char *title = hbx_tab_dup_marked_title (self->tab);
  g_autofree char *tooltip = path != NULL ? g_filename_display_name (path) : NULL;
  g_autofree char *close = g_strdup_printf (_ ("Close %s"), get_shown_title (self->tab));
  GtkWidget *handle = gtk_widget_get_parent (GTK_WIDGET (self));
  gboolean shorten = g_utf8_strlen (title, -1) > MAX_TITLE_CHARS;

  gtk_label_set_text (self->title, title);
  gtk_label_set_ellipsize (self->title, shorten ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_width_chars (self->title, shorten ? MAX_TITLE_CHARS : -1);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), tooltip);
  hbx_widget_set_accessible_name (self->close, close);
  /* The notebook calls each of its handles "Tab". */
  if (handle != NULL)
    hbx_widget_set_accessible_name (handle, title);
}

static void
close_cb (HbxTabLabel *self)
{
  g_signal_emit_by_name (self->tab, "close-request");
}

GtkWidget *
hbx_tab_label_new (HbxTab *tab)
{
  HbxTabLabel *self = g_object_new (HBX_TYPE_TAB_LABEL, NULL);

  self->tab = tab;
  HBX_CONNECT (tab, "changed", update_label, self);
  update_label (self);
  return GTK_WIDGET (self);
}

static void
hbx_tab_label_class_init (HbxTabLabelClass *klass)
{
  HBX_TEMPLATE (klass, "hbx-tab-label.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxTabLabel, title, close);
  HBX_TEMPLATE_CALLBACKS (klass, close_cb, update_label);
}
