/* The libFuzzer target for the parser that HBX_FUZZ_PARSER names. */
#include <stdint.h>

#include "hbx-parsers.h"

/* NOLINTNEXTLINE(readability-identifier-naming) */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const HbxParser *parser;

  if (parser == NULL) {
    g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    for (gsize i = 0; i < HBX_N_PARSERS; i++)
      if (g_strcmp0 (hbx_parsers[i].name, g_getenv ("HBX_FUZZ_PARSER")) == 0)
        parser = &hbx_parsers[i];
    if (parser == NULL)
      g_error ("HBX_FUZZ_PARSER must name a parser; build-aux/fuzz sets it");
  }
  hbx_parser_run (parser, data, size, TRUE);
  return 0;
}
