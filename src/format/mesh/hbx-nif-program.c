#include "hbx-nif-program.h"

#include <string.h>

/* A layout that holds itself is unrolled this deep. Below that it asks for more than a file has. */
#define MAX_DEPTH 16
#define TOO_DEEP G_MAXINT32

typedef struct {
  const char *at;
  guint32 version;
  guint32 bs_version;
  GArray *steps;
  guint32 lead; /* fixed bytes that no step has taken yet */
  int depth;
} Compiler;

static void compile_item (Compiler *self, HbxNifField field);

static gboolean
accept (Compiler *self, const char *text)
{
  if (!g_str_has_prefix (self->at, text))
    return FALSE;
  self->at += strlen (text);
  return TRUE;
}

static void
require (Compiler *self, gboolean met)
{
  if (!met)
    g_error ("bad NIF layout at “%s”", self->at);
}

/* Also a version, whose four parts are its bytes. */
static guint32
parse_number (Compiler *self)
{
  guint32 number = 0;

  do {
    char *end;

    require (self, g_ascii_isdigit (*self->at));
    number = number << 8 | (guint32) g_ascii_strtoull (self->at, &end, 10);
    self->at = end;
  } while (accept (self, "."));
  return number;
}

static gboolean
at_variable (Compiler *self, char then)
{
  return g_ascii_islower (self->at[0]) && self->at[1] == then;
}

static guint8
parse_variable (Compiler *self)
{
  require (self, g_ascii_islower (*self->at));
  return *self->at++ - 'a';
}

static guint8
parse_factor (Compiler *self)
{
  if (!at_variable (self, '*'))
    return HBX_NIF_ONE;
  self->at += 2;
  return self->at[-2] - 'a';
}

static char *
parse_word (Compiler *self)
{
  const char *start = self->at;

  while (g_ascii_isalnum (*self->at) || *self->at == '_')
    self->at++;
  return g_strndup (start, self->at - start);
}

static guint
emit (Compiler *self, HbxNifStep step, HbxNifField field)
{
  step.lead = self->lead;
  step.field = field;
  self->lead = 0;
  g_array_append_val (self->steps, step);
  return self->steps->len - 1;
}

static void
flush (Compiler *self, HbxNifField field)
{
  if (self->lead > 0 || field != HBX_N_NIF_FIELDS)
    emit (self, (HbxNifStep){ .kind = HBX_STEP_SKIP }, field);
}

static void
close_body (Compiler *self, guint head)
{
  flush (self, HBX_N_NIF_FIELDS);
  g_array_index (self->steps, HbxNifStep, head).length = self->steps->len - head - 1;
}

static void
compile_items (Compiler *self, char end)
{
  while (*self->at != end)
    if (!accept (self, " "))
      compile_item (self, HBX_N_NIF_FIELDS);
}

static void
compile_type (Compiler *self, const HbxNifType *type)
{
  const char *resume = self->at;

  if (type->parent != NULL)
    compile_type (self, type->parent);
  self->at = type->layout;
  if (++self->depth > MAX_DEPTH)
    self->lead = TOO_DEEP;
  else
    compile_items (self, '\0');
  self->depth--;
  self->at = resume;
}

static void
parse_comparison (Compiler *self, HbxNifStep *test)
{
  static const struct {
    const char *text;
    guint8 outcomes;
  } operators[] = {
    { "==", HBX_OUTCOME_EQUAL },
    { "!=", HBX_OUTCOME_LESS | HBX_OUTCOME_GREATER },
    { "<=", HBX_OUTCOME_LESS | HBX_OUTCOME_EQUAL },
    { ">=", HBX_OUTCOME_GREATER | HBX_OUTCOME_EQUAL },
    { "<", HBX_OUTCOME_LESS },
    { ">", HBX_OUTCOME_GREATER },
  };

  test->size = accept (self, "&") ? parse_number (self) : G_MAXUINT32;
  test->outcomes = HBX_OUTCOME_GREATER;
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++) {
    if (accept (self, operators[i].text)) {
      test->outcomes = operators[i].outcomes;
      test->value = parse_number (self);
      return;
    }
  }
}

/* One test, then whatever it guards: more tests, or the item. */
static void
compile_condition (Compiler *self)
{
  HbxNifStep test = { .kind = HBX_STEP_IF };
  gboolean on_version = accept (self, "V");
  gboolean fixed = on_version || accept (self, "B");
  guint head = self->steps->len;
  guint32 lead = self->lead;

  if (!fixed)
    test.a = parse_variable (self);
  parse_comparison (self, &test);
  if (!fixed)
    emit (self, test, HBX_N_NIF_FIELDS);

  if (accept (self, ",")) {
    compile_condition (self);
  } else {
    require (self, accept (self, ")"));
    compile_item (self, HBX_N_NIF_FIELDS);
  }

  if (!fixed) {
    close_body (self, head);
  } else if (!hbx_nif_compare (on_version ? self->version : self->bs_version, test.outcomes,
                               test.value)) {
    g_array_set_size (self->steps, head);
    self->lead = lead;
  }
}

static void
compile_assignment (Compiler *self, HbxNifField field)
{
  HbxNifStep step = { .a = parse_variable (self) };

  accept (self, "=");
  step.b = parse_factor (self);
  if (g_ascii_isdigit (*self->at)) {
    step.kind = HBX_STEP_SET;
    step.value = parse_number (self);
  } else if (at_variable (self, '&') || at_variable (self, '/')) {
    step.b = parse_variable (self);
    step.kind = *self->at++ == '&' ? HBX_STEP_MASK : HBX_STEP_DIVIDE;
    step.value = parse_number (self);
  } else {
    require (self, accept (self, "u"));
    step.kind = step.b == HBX_NIF_ONE ? HBX_STEP_READ : HBX_STEP_SUM;
    step.size = parse_number (self) / 8;
  }
  emit (self, step, field);
}

static void
compile_array (Compiler *self, HbxNifField field)
{
  HbxNifStep step = { .kind = HBX_STEP_LOOP, .a = parse_factor (self) };
  guint head;

  step.b = parse_factor (self);
  head = emit (self, step, field);
  compile_item (self, HBX_N_NIF_FIELDS);

  if (self->steps->len == head + 1) {
    g_array_index (self->steps, HbxNifStep, head).kind = HBX_STEP_ARRAY;
    g_array_index (self->steps, HbxNifStep, head).size = self->lead;
    self->lead = 0;
  } else {
    require (self, step.b == HBX_NIF_ONE);
    close_body (self, head);
  }
}

static void
compile_word (Compiler *self)
{
  g_autofree char *word = parse_word (self);

  if (!accept (self, ":")) {
    require (self, hbx_nif_type_find (word) != NULL);
    compile_type (self, hbx_nif_type_find (word));
    return;
  }
  require (self, hbx_nif_field_find (word) != HBX_N_NIF_FIELDS);
  compile_item (self, hbx_nif_field_find (word));
}

static void
compile_item (Compiler *self, HbxNifField field)
{
  if (at_variable (self, '=')) {
    compile_assignment (self, field);
    return;
  }
  if (at_variable (self, '*')) {
    compile_array (self, field);
    return;
  }

  if (field != HBX_N_NIF_FIELDS)
    flush (self, field);
  if (g_ascii_isdigit (*self->at)) {
    self->lead += parse_number (self);
  } else if (accept (self, "(")) {
    compile_condition (self);
  } else if (accept (self, "{")) {
    compile_items (self, '}');
    self->at++;
  } else {
    compile_word (self);
  }
}

GArray *
hbx_nif_compile (const HbxNifType *type, guint32 version, guint32 bs_version)
{
  Compiler self = { "", version, bs_version, g_array_new (FALSE, FALSE, sizeof (HbxNifStep)) };

  compile_type (&self, type);
  flush (&self, HBX_N_NIF_FIELDS);
  return self.steps;
}
