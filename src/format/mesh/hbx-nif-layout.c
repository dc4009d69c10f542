#include "hbx-nif-layout.h"

#include "hbx-nif-program.h"

struct _HbxNifLayouts {
  guint32 version;
  guint32 bs_version;
  GArray **programs; /* by type, each compiled on first use */
  HbxNifLayouts *next;
};

HbxNifLayouts *
hbx_nif_layouts_get (guint32 version, guint32 bs_version)
{
  static GMutex mutex;
  static HbxNifLayouts *layouts;
  HbxNifLayouts *self;

  g_mutex_lock (&mutex);
  for (self = layouts; self != NULL; self = self->next)
    if (self->version == version && self->bs_version == bs_version)
      break;
  if (self == NULL) {
    self = g_new (HbxNifLayouts, 1);
    *self =
        (HbxNifLayouts){ version, bs_version, g_new0 (GArray *, hbx_nif_type_count ()), layouts };
    layouts = self;
  }
  g_mutex_unlock (&mutex);
  return self;
}

static inline guint32
read_number (HbxReader *reader, guint size)
{
  return size == 4   ? hbx_reader_u32 (reader)
         : size == 2 ? hbx_reader_u16 (reader)
                     : hbx_reader_u8 (reader);
}

static inline guint32
read_sum (HbxReader *reader, guint32 count, guint size)
{
  guint64 sum = 0;

  if (hbx_reader_require (reader, (guint64) count * size))
    for (guint32 i = 0; i < count; i++)
      sum += read_number (reader, size);
  return MIN (sum, G_MAXUINT32);
}

static void run (const HbxNifStep *step, const HbxNifStep *end, HbxReader *given,
                 guint32 *variables, HbxNifFields *fields);

static HbxReader
repeat (const HbxNifStep *loop, HbxReader reader, guint32 *variables, HbxNifFields *fields)
{
  gsize before = G_MAXSIZE;

  for (guint32 left = variables[loop->a]; left > 0 && reader.position != before; left--) {
    before = reader.position;
    run (loop + 1, loop + 1 + loop->length, &reader, variables, fields);
  }
  return reader;
}

/* It works on a copy of the reader, which the compiler can keep in registers. */
static void
run (const HbxNifStep *step, const HbxNifStep *end, HbxReader *given, guint32 *variables,
     HbxNifFields *fields)
{
  HbxReader reader = *given;

  for (; step < end && hbx_reader_take (&reader, step->lead) != NULL; step++) {
    HbxNifSpan span = { reader.data + reader.position, 1, 0 };
    guint field = step->field;

    switch ((HbxNifStepKind) step->kind) {
    case HBX_STEP_SKIP:
      break;
    case HBX_STEP_READ:
      variables[step->a] = read_number (&reader, step->size);
      break;
    case HBX_STEP_SUM:
      span = (HbxNifSpan){ span.at, variables[step->b], step->size };
      variables[step->a] = read_sum (&reader, span.count, step->size);
      break;
    case HBX_STEP_SET:
      variables[step->a] = step->value;
      break;
    case HBX_STEP_MASK:
      variables[step->a] = variables[step->b] & step->value;
      break;
    case HBX_STEP_DIVIDE:
      variables[step->a] = variables[step->b] / step->value;
      break;
    case HBX_STEP_ARRAY:
      span.count = variables[step->a];
      span.stride = MIN ((guint64) variables[step->b] * step->size, G_MAXUINT32);
      hbx_reader_take (&reader, (guint64) span.count * span.stride);
      break;
    case HBX_STEP_LOOP:
      span.count = variables[step->a];
      reader = repeat (step, reader, variables, fields);
      step += step->length;
      break;
    case HBX_STEP_IF:
      if (!hbx_nif_compare (variables[step->a] & step->size, step->outcomes, step->value))
        step += step->length;
      break;
    }
    if (field != HBX_N_NIF_FIELDS)
      fields->of[field] = span;
  }
  *given = reader;
}

void
hbx_nif_layouts_walk (HbxNifLayouts *self, const HbxNifType *type, HbxReader *reader,
                      HbxNifFields *fields)
{
  GArray **program = &self->programs[type->index];
  guint32 variables[HBX_NIF_N_VARIABLES];
  const HbxNifStep *steps;

  if (g_once_init_enter (program))
    g_once_init_leave (program, hbx_nif_compile (type, self->version, self->bs_version));
  if ((*program)->len == 0)
    return;
  /* An initializer would be slower: see src/format/meson.build. */
  memset (variables, 0, sizeof variables);
  variables[HBX_NIF_ONE] = 1;
  steps = &g_array_index (*program, HbxNifStep, 0);
  run (steps, steps + (*program)->len, reader, variables, fields);
}
