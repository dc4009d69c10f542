#include "hbx-request.h"

#include <glib/gi18n.h>
#include <string.h>

#include "hbx-error.h"

static void
clear_term (gpointer data)
{
  HbxTerm *term = data;

  g_free (term->key);
  g_free (term->value);
}

static GArray *
new_terms (void)
{
  GArray *terms = g_array_new (FALSE, FALSE, sizeof (HbxTerm));

  g_array_set_clear_func (terms, clear_term);
  return terms;
}

static gboolean
add_terms (GArray *terms, const char *const *texts, gboolean may_multiply, GError **error)
{
  for (; texts != NULL && *texts != NULL; texts++) {
    const char *equals = strchr (*texts, '=');
    HbxTerm term;

    if (!g_utf8_validate (*texts, -1, NULL))
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("the text is not valid UTF-8"));
    if (equals == NULL)
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not of the form FIELD=VALUE"), *texts);
    term.multiply = equals > *texts && equals[-1] == '*';
    if (term.multiply && !may_multiply)
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("“%s” is no condition: *= multiplies, and belongs in --set"), *texts);
    term.key = g_ascii_strdown (*texts, equals - *texts - term.multiply);
    g_strdelimit (g_strstrip (term.key), " -", '_');
    term.value = g_strdup (equals + 1);
    g_array_append_val (terms, term);
  }
  return TRUE;
}

HbxRequest *
hbx_request_new (const char *const *where, const char *const *set, GError **error)
{
  g_autoptr (HbxRequest) self = g_new0 (HbxRequest, 1);

  self->where = new_terms ();
  self->set = new_terms ();
  if (!add_terms (self->where, where, FALSE, error) || !add_terms (self->set, set, TRUE, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
hbx_request_free (HbxRequest *self)
{
  g_array_unref (self->where);
  g_array_unref (self->set);
  g_free (self);
}
