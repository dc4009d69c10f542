/* Strict JSON from anywhere, as one flat array of values. */
#pragma once

#include <glib.h>

#define HBX_JSON_MAX_DEPTH 16
#define HBX_JSON_MAX_VALUES 2000000

typedef enum {
  HBX_JSON_NULL,
  HBX_JSON_BOOLEAN,
  HBX_JSON_NUMBER,
  HBX_JSON_TEXT,
  HBX_JSON_ARRAY,
  HBX_JSON_OBJECT,
} HbxJsonType;

/* What an array or an object holds follows it. */
typedef struct {
  guint type : 4;  /* HbxJsonType */
  guint size : 28; /* how many values it is, with all that it holds */
  guint line;
  const char *key; /* in an object */
  union {
    double number; /* also of a boolean */
    const char *text;
  };
} HbxJsonValue;

#define HBX_JSON_FOREACH(each, holder)                                                             \
  for (const HbxJsonValue *(each) = (holder) + 1; (each) < (holder) + (holder)->size;              \
       (each) += (each)->size)

typedef struct {
  HbxJsonValue *root; /* an array of the values that follow one another in the text */
  char *text;
} HbxJson;

/* Takes @bytes: UTF-8, or UTF-16 after a byte order mark. An error names the line. A key may be
 * there twice: see hbx_json_sort_members(). */
gboolean hbx_json_parse (HbxJson *self, GBytes *bytes, GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_json_clear (HbxJson *self);

guint hbx_json_count (const HbxJsonValue *holder);
/* The first with @key, or NULL. */
const HbxJsonValue *hbx_json_find_member (const HbxJsonValue *object, const char *key);
/* Puts each member of @object at its key's index in @members, which start as NULL. @stranger is the
 * first whose key is not among the @count @keys, or NULL. A repeated key is refused. */
gboolean hbx_json_sort_members (const HbxJsonValue *object, const char *const *keys, guint count,
                                const HbxJsonValue **members, const HbxJsonValue **stranger,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;
