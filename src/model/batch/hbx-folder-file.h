/* What a scan keeps of one mesh: a row for each body. It never changes, so threads may share it. */
#pragma once

#include "hbx-finding.h"
#include "hbx-inputs.h"
#include "hbx-layer-table.h"
#include "hbx-mesh.h"

/* What a row can be marked with: an HbxRule that fired, or one of these. */
enum {
  HBX_MARK_UNREADABLE = HBX_N_RULES,
  HBX_MARK_NO_COLLISION,
  HBX_MARK_PROBLEM, /* any error or warning, also that the file is unreadable */
  HBX_N_MARKS,
};

typedef struct _HbxFolderFile HbxFolderFile;

typedef struct {
  HbxFolderFile *file;
  guint32 block; /* HBX_NO_BLOCK in the one row of a file that has no body or is unreadable */
  HbxFilter filter;
  char *node;        /* or NULL */
  const char *shape; /* translated; "" with no body */
  float mass;
  int motion;     /* -1 unless it is a rigid body */
  char *material; /* in words, or NULL with no body */
  guint layer_key;
  guint64 marks;
  guint64 fixable;      /* the marks of the rules that a fix would mend */
  HbxSeverity severity; /* the worst; HBX_SEVERITY_UNCHECKED with no finding */
  char *messages;       /* one to a line, or NULL */
  char *words;          /* folded, to search and sort by: the node, then the other columns */
} HbxBodyRow;

struct _HbxFolderFile {
  HbxInput input;
  char *name;   /* UTF-8, from the folder or archive */
  char *words;  /* that and any provider, folded */
  guint hash;   /* of the path */
  HbxGame game; /* HBX_GAME_DETECT when unreadable */
  HbxGame format;
  HbxLayerTable *layers;        /* of the setup that it is in, or NULL */
  const GPtrArray *layer_names; /* their names, or NULL */
  HbxBodyRow *rows;
  guint n_rows; /* at least 1 */
};

/* Never fails: an error becomes the file's row. @layers is as for hbx_mesh_check(). */
HbxFolderFile *hbx_folder_file_read (const HbxInput *input, HbxGame game, HbxLayerTable *layers);
HbxFolderFile *hbx_folder_file_ref (HbxFolderFile *self);
void hbx_folder_file_unref (HbxFolderFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxFolderFile, hbx_folder_file_unref)

/* An empty array that owns a reference to each HbxFolderFile in it. */
GPtrArray *hbx_folder_files_new (void);
GPtrArray *hbx_folder_files_copy (GPtrArray *files);

/* Its bit in a row's marks. The rules for plugins have none. */
static inline guint64
hbx_mark_get_bit (int mark)
{
  return mark >= HBX_FIRST_MESH_RULE ? (guint64) 1 << (mark - HBX_FIRST_MESH_RULE) : 0;
}

static inline gboolean
hbx_body_row_has (const HbxBodyRow *self, int mark)
{
  return (self->marks & hbx_mark_get_bit (mark)) != 0;
}

static inline gboolean
hbx_body_row_is_body (const HbxBodyRow *self)
{
  return self->block != HBX_NO_BLOCK;
}

/* Rows are equal when they stand for the same body of the same path, from whichever scan. */
guint hbx_body_row_hash (gconstpointer row);
gboolean hbx_body_row_equal (gconstpointer a, gconstpointer b);

/* A few translated words. */
const char *hbx_mark_get_name (int mark);

/* Games that give a layer the same name share a key: layer * HBX_N_GAMES + the first of them. */
guint hbx_layer_key (const GPtrArray *names, HbxGame game, int layer);

/* Reads the file's mesh again, in the background. */
void hbx_folder_file_read_mesh_async (HbxFolderFile *self, GCancellable *cancellable,
                                      GAsyncReadyCallback callback, gpointer user_data);
HbxMesh *hbx_folder_file_read_mesh_finish (GAsyncResult *result, GError **error);
