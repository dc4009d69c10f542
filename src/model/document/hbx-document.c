#include "hbx-document-private.h"

#include <glib/gi18n.h>

#include "hbx-listing.h"
#include "hbx-object.h"
#include "hbx-preview.h"

typedef struct {
  guint first_change;
  guint64 state;
} Step;

typedef struct {
  HbxOrigin origin;
  char *title;
  HbxGame game;
  HbxGame detected_game;
  HbxTextChoice choice;
  gboolean saving;

  GPtrArray *changes; /* HbxChange: of every step, oldest first */
  GArray *steps;      /* Step */
  guint position;     /* how many steps are in effect */
  GPtrArray *pending; /* HbxChange: of the open step */
  GArray *marks;      /* guint: the length of pending when each nested step began */
  guint64 last_state;
  guint64 saved_state;

  gboolean modified; /* as last announced */
} HbxDocumentPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HbxDocument, hbx_document, G_TYPE_OBJECT)

enum {
  PROP_PATH = 1,
  PROP_TITLE,
  PROP_GAME,
  PROP_MODIFIED,
  PROP_SAVING,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];
static guint changed_signal, history_moved_signal;

#define PRIVATE(self) ((HbxDocumentPrivate *) hbx_document_get_instance_private (self))

static void
set_flag (HbxDocument *self, gboolean *flag, gboolean value, guint prop)
{
  if (*flag == value)
    return;
  *flag = value;
  g_object_notify_by_pspec (G_OBJECT (self), props[prop]);
}

static void
update_modified (HbxDocument *self)
{
  HbxDocumentPrivate *priv = PRIVATE (self);

  set_flag (self, &priv->modified, hbx_document_get_state (self) != priv->saved_state,
            PROP_MODIFIED);
}

static void
announce_change (HbxDocument *self)
{
  update_modified (self);
  g_signal_emit (self, changed_signal, 0);
}

static guint
get_first_change (HbxDocumentPrivate *priv, guint step)
{
  return step < priv->steps->len ? g_array_index (priv->steps, Step, step).first_change
                                 : priv->changes->len;
}

static void
swap (HbxDocument *self, HbxChange *change)
{
  change->swap (change, self);
}

void
hbx_document_begin_step (HbxDocument *self)
{
  HbxDocumentPrivate *priv = PRIVATE (self);

  g_array_append_val (priv->marks, priv->pending->len);
}

static void
record_pending (HbxDocumentPrivate *priv)
{
  Step step = { get_first_change (priv, priv->position), ++priv->last_state };
  gsize count;
  g_autofree gpointer *pending = g_ptr_array_steal (priv->pending, &count);

  g_ptr_array_set_size (priv->changes, (int) step.first_change);
  for (gsize i = 0; i < count; i++)
    g_ptr_array_add (priv->changes, pending[i]);
  g_array_set_size (priv->steps, priv->position++);
  g_array_append_val (priv->steps, step);
}

gboolean
hbx_document_finish_step (HbxDocument *self, gboolean keep)
{
  HbxDocumentPrivate *priv = PRIVATE (self);
  guint mark;

  g_return_val_if_fail (priv->marks->len > 0, keep);

  mark = g_array_index (priv->marks, guint, priv->marks->len - 1);
  while (!keep && priv->pending->len > mark) {
    swap (self, priv->pending->pdata[priv->pending->len - 1]);
    g_ptr_array_set_size (priv->pending, (int) priv->pending->len - 1);
  }
  g_array_set_size (priv->marks, priv->marks->len - 1);
  if (priv->marks->len == 0 && priv->pending->len > 0) {
    record_pending (priv);
    announce_change (self);
  }
  return keep;
}

void
hbx_document_end_step (HbxDocument *self)
{
  hbx_document_finish_step (self, TRUE);
}

void
hbx_document_apply (HbxDocument *self, HbxChange *change)
{
  hbx_document_begin_step (self);
  g_ptr_array_add (PRIVATE (self)->pending, change);
  swap (self, change);
  hbx_document_end_step (self);
}

const HbxChange *
hbx_document_get_change (HbxDocument *self, guint index)
{
  HbxDocumentPrivate *priv = PRIVATE (self);

  return index < get_first_change (priv, priv->position) ? priv->changes->pdata[index] : NULL;
}

void
hbx_document_undo (HbxDocument *self)
{
  HbxDocumentPrivate *priv = PRIVATE (self);
  guint end = get_first_change (priv, priv->position);

  g_return_if_fail (hbx_document_get_can_undo (self) && priv->marks->len == 0);

  for (guint first = get_first_change (priv, --priv->position); end > first; end--)
    swap (self, priv->changes->pdata[end - 1]);
  g_signal_emit (self, history_moved_signal, 0);
  announce_change (self);
}

void
hbx_document_redo (HbxDocument *self)
{
  HbxDocumentPrivate *priv = PRIVATE (self);
  guint first = get_first_change (priv, priv->position);

  g_return_if_fail (hbx_document_get_can_redo (self) && priv->marks->len == 0);

  for (guint end = get_first_change (priv, ++priv->position); first < end; first++)
    swap (self, priv->changes->pdata[first]);
  g_signal_emit (self, history_moved_signal, 0);
  announce_change (self);
}

guint64
hbx_document_get_state (HbxDocument *self)
{
  HbxDocumentPrivate *priv = PRIVATE (self);

  return priv->position > 0 ? g_array_index (priv->steps, Step, priv->position - 1).state : 0;
}

void
hbx_document_set_saved_state (HbxDocument *self, guint64 state)
{
  PRIVATE (self)->saved_state = state;
  update_modified (self);
}

gboolean
hbx_document_get_modified (HbxDocument *self)
{
  return PRIVATE (self)->modified;
}

gboolean
hbx_document_get_can_undo (HbxDocument *self)
{
  return PRIVATE (self)->position > 0;
}

gboolean
hbx_document_get_can_redo (HbxDocument *self)
{
  return PRIVATE (self)->position < PRIVATE (self)->steps->len;
}

gboolean
hbx_document_get_saving (HbxDocument *self)
{
  return PRIVATE (self)->saving;
}

void
hbx_document_set_saving (HbxDocument *self, gboolean saving)
{
  set_flag (self, &PRIVATE (self)->saving, saving, PROP_SAVING);
}

HbxOrigin *
hbx_document_get_origin (HbxDocument *self)
{
  return &PRIVATE (self)->origin;
}

static gboolean
set_text (HbxDocument *self, char **text, const char *value, guint prop)
{
  if (g_strcmp0 (*text, value) == 0)
    return FALSE;
  g_free (*text);
  *text = g_strdup (value);
  g_object_notify_by_pspec (G_OBJECT (self), props[prop]);
  return TRUE;
}

const char *
hbx_document_get_path (HbxDocument *self)
{
  return PRIVATE (self)->origin.path;
}

const char *
hbx_document_get_member (HbxDocument *self)
{
  return PRIVATE (self)->origin.path == NULL ? PRIVATE (self)->origin.member : NULL;
}

void
hbx_document_set_path (HbxDocument *self, const char *path)
{
  g_autofree char *title = g_filename_display_basename (path);

  if (set_text (self, &PRIVATE (self)->origin.path, path, PROP_PATH))
    hbx_document_set_title (self, title);
}

const char *
hbx_document_get_title (HbxDocument *self)
{
  return PRIVATE (self)->title;
}

void
hbx_document_set_title (HbxDocument *self, const char *title)
{
  g_autofree char *flat = hbx_text_flatten (title);

  set_text (self, &PRIVATE (self)->title, flat, PROP_TITLE);
}

HbxFileKind
hbx_document_get_kind (HbxDocument *self)
{
  return HBX_DOCUMENT_GET_CLASS (self)->kind;
}

void
hbx_document_init_game (HbxDocument *self, HbxGame detected, HbxGame game)
{
  PRIVATE (self)->detected_game = detected;
  PRIVATE (self)->game = game != HBX_GAME_DETECT ? game : detected;
}

HbxGame
hbx_document_get_game (HbxDocument *self)
{
  return PRIVATE (self)->game;
}

HbxGame
hbx_document_get_detected_game (HbxDocument *self)
{
  return PRIVATE (self)->detected_game;
}

HbxGame
hbx_document_get_chosen_game (HbxDocument *self)
{
  HbxDocumentPrivate *priv = PRIVATE (self);

  return priv->game != priv->detected_game ? priv->game : HBX_GAME_DETECT;
}

void
hbx_document_set_game (HbxDocument *self, HbxGame game)
{
  g_return_if_fail (game >= 0 && game < HBX_N_GAMES);

  if (PRIVATE (self)->game == game)
    return;
  PRIVATE (self)->game = game;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_GAME]);
  g_signal_emit (self, changed_signal, 0);
}

HbxTextChoice
hbx_document_get_text_choice (HbxDocument *self)
{
  return PRIVATE (self)->choice;
}

void
hbx_document_set_text_choice (HbxDocument *self, HbxTextChoice choice)
{
  PRIVATE (self)->choice = choice;
  g_signal_emit (self, changed_signal, 0);
}

void
hbx_document_get_contents (HbxDocument *self, HbxContents *contents)
{
  HBX_DOCUMENT_GET_CLASS (self)->get_contents (self, FALSE, contents);
}

GArray *
hbx_document_list_changes (HbxDocument *self)
{
  g_auto (HbxContents) before = { 0 };
  g_auto (HbxContents) after = { 0 };

  HBX_DOCUMENT_GET_CLASS (self)->get_contents (self, TRUE, &before);
  hbx_document_get_contents (self, &after);
  return hbx_preview_list (&before, &after);
}

const char *
hbx_document_get_listed_path (HbxDocument *self)
{
  const HbxOrigin *origin = hbx_document_get_origin (self);

  return origin->path != NULL     ? origin->path
         : origin->member != NULL ? origin->member
                                  : hbx_document_get_title (self);
}

char *
hbx_document_dup_listing (HbxDocument *self)
{
  g_auto (HbxContents) contents = { 0 };
  GString *out = g_string_new (NULL);

  hbx_document_get_contents (self, &contents);
  hbx_listing_append (out, hbx_document_get_listed_path (self), &contents, NULL);
  return g_string_free (out, FALSE);
}

static void
hbx_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HbxDocumentPrivate *priv = PRIVATE (HBX_DOCUMENT (object));

  switch (id) {
  case PROP_PATH:
    g_value_set_string (value, priv->origin.path);
    break;
  case PROP_TITLE:
    g_value_set_string (value, priv->title);
    break;
  case PROP_GAME:
    g_value_set_enum (value, priv->game);
    break;
  case PROP_MODIFIED:
    g_value_set_boolean (value, priv->modified);
    break;
  case PROP_SAVING:
    g_value_set_boolean (value, priv->saving);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
hbx_document_finalize (GObject *object)
{
  HbxDocumentPrivate *priv = PRIVATE (HBX_DOCUMENT (object));

  g_free (priv->origin.path);
  g_free (priv->origin.member);
  g_free (priv->origin.save_warning);
  g_clear_pointer (&priv->origin.held, hbx_source_unref);
  g_clear_pointer (&priv->origin.recipe, g_array_unref);
  g_free (priv->title);
  g_ptr_array_unref (priv->changes);
  g_ptr_array_unref (priv->pending);
  g_array_unref (priv->steps);
  g_array_unref (priv->marks);
  G_OBJECT_CLASS (hbx_document_parent_class)->finalize (object);
}

static void
hbx_document_class_init (HbxDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = hbx_document_get_property;

  object_class->finalize = hbx_document_finalize;

  props[PROP_PATH] = g_param_spec_string ("path", NULL, NULL, NULL, readable);
  props[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, readable);
  props[PROP_GAME] = g_param_spec_enum ("game", NULL, NULL, HBX_TYPE_GAME, 0, readable);
  props[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, readable);
  props[PROP_SAVING] = g_param_spec_boolean ("saving", NULL, NULL, FALSE, readable);
  g_object_class_install_properties (object_class, N_PROPS, props);

  history_moved_signal = HBX_SIGNAL (klass, "history-moved");
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
free_change (gpointer data)
{
  ((HbxChange *) data)->free (data);
}

static void
hbx_document_init (HbxDocument *self)
{
  HbxDocumentPrivate *priv = PRIVATE (self);

  priv->title = g_strdup (_ ("Untitled"));
  priv->choice = HBX_NO_TEXT_CHOICE;
  priv->changes = g_ptr_array_new_with_free_func (free_change);
  priv->pending = g_ptr_array_new_with_free_func (free_change);
  priv->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  priv->marks = g_array_new (FALSE, FALSE, sizeof (guint));
}
