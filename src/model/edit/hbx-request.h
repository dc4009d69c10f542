/* An edit as the command line words it: --where conditions and --set values, still as text, since
 * a name such as "Stairs" means a different number in each file's game. */
#pragma once

#include <glib.h>

typedef struct {
  char *key;         /* lower case, without spaces around it */
  char *value;       /* as typed */
  gboolean multiply; /* FIELD*=FACTOR: @value is the factor. Never in a condition. */
} HbxTerm;

typedef struct {
  GArray *where; /* HbxTerm; all must hold */
  GArray *set;   /* HbxTerm; applied in order */
} HbxRequest;

/* From lists of "FIELD=VALUE", either of which may be NULL. @set also takes "FIELD*=FACTOR". */
HbxRequest *hbx_request_new (const char *const *where, const char *const *set,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_request_free (HbxRequest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxRequest, hbx_request_free)
