/* Each parser, driven as deeply as the product drives it: for the fuzzers, the replay of their
 * findings, and the sweeps. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name; /* of its fuzzer, and of its folders of seeds and findings */
  /* FALSE with @error for a refusal. Aborts when a promise is broken. */
  gboolean (*drive) (GBytes *bytes, gboolean deep, GError **error);
} HbxParser;

#define HBX_N_PARSERS 8

extern const HbxParser hbx_parsers[HBX_N_PARSERS];

/* Whether a copy of @data, with nothing readable past its end, was accepted. A refusal must be an
 * error of ours, in UTF-8. Unless @deep, what was read may go unused, which is far quicker. */
gboolean hbx_parser_run (const HbxParser *self, const void *data, gsize size, gboolean deep);
