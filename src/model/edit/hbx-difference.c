#include "hbx-difference.h"

#include <glib/gi18n.h>

#include "hbx-error.h"

void
hbx_difference_clear (HbxDifference *self)
{
  g_free (self->path);
  g_free (self->key);
  g_free (self->text);
  g_free (self->present);
}

gboolean
hbx_difference_check_type (const HbxDifference *self, HbxListedType type, gboolean named,
                           GError **error)
{
  if (self->type == type ||
      (named && self->type == HBX_LISTED_TEXT && g_ascii_isalpha (*self->text)))
    return TRUE;
  if (type == HBX_LISTED_BOOLEAN)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("true or false is needed here"));
  if (type == HBX_LISTED_NUMBER)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("a number is needed here, without quotation marks"));
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("text in quotation marks is needed here"));
}

gboolean
hbx_difference_keeps_float (const HbxDifference *self)
{
  return self->type == HBX_LISTED_NULL ||
         (self->type == HBX_LISTED_NUMBER && self->present != NULL &&
          (float) g_ascii_strtod (self->text, NULL) ==
              (float) g_ascii_strtod (self->present, NULL));
}

gboolean
hbx_difference_refuse (const HbxDifference *self, GError **error)
{
  return hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("the file has “%s” here, not “%s”, and an import cannot change that"),
                   self->present != NULL ? self->present : "null",
                   self->text != NULL ? self->text : "null");
}

gboolean
hbx_difference_blame (const HbxDifference *self, GError **error)
{
  g_prefix_error (error, "%s: ", self->path);
  return FALSE;
}
