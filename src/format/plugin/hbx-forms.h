/* The records that a game's Body Part Data can point to, such as DEBR, EXPL and IPDS. Collision
 * layers, COLL, are read along with them. */
#pragma once

#include "hbx-record.h"
#include "hbx-source.h"
#include "hbx-text-context.h"

typedef enum {
  HBX_COLL_TRIGGER = 1 << 0,
  HBX_COLL_SENSOR = 1 << 1,
  HBX_COLL_NAVMESH_OBSTACLE = 1 << 2,
} HbxCollFlags;

/* What a COLL record holds. */
typedef struct {
  guint32 index;
  gint32 rgb; /* 0xRRGGBB, or -1 */
  HbxCollFlags flags;
  guint n_partners;
  guint32 partners[]; /* the form IDs of the layers that it collides with */
} HbxColl;

typedef struct {
  char type[HBX_SIGNATURE_SIZE + 1];
  guint32 form_id; /* as its own file numbers it */
  gboolean deleted;
  char *editor_id; /* UTF-8; "" when it has none */
  HbxColl *coll;   /* NULL unless it is a COLL record whose index can be read */
} HbxForm;

/* An array of HbxForm in file order, from those groups of the plugin @source and no others. */
GArray *hbx_forms_read (const HbxSource *source, HbxTextContext context,
                        GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A form ID is a master's index, then an object ID. */
#define HBX_OBJECT_ID_BITS 24
#define HBX_OBJECT_ID_MASK 0xFFFFFF

/* Below this, object IDs are the engine's own, and may have no record in any file. But see
 * hbx_plugin_has_low_ids(). */
#define HBX_FIRST_OBJECT_ID 0x800
#define HBX_LAST_LIGHT_OBJECT_ID 0xFFF

/* The part of a form ID that is the same in every file. */
static inline guint32
hbx_form_id_get_object (guint32 form_id)
{
  return form_id & HBX_OBJECT_ID_MASK;
}

/* Its owner's place among the masters. From their number on, that is the file itself. */
static inline guint
hbx_form_id_get_index (guint32 form_id)
{
  return form_id >> HBX_OBJECT_ID_BITS;
}

static inline guint32
hbx_form_id_join (guint index, guint32 object)
{
  return (guint32) index << HBX_OBJECT_ID_BITS | object;
}

/* Whether @form_id gives an object ID of the engine's range to another file than the first. */
static inline gboolean
hbx_form_id_is_low (guint32 form_id)
{
  return form_id >= HBX_FIRST_OBJECT_ID && hbx_form_id_get_object (form_id) < HBX_FIRST_OBJECT_ID;
}
