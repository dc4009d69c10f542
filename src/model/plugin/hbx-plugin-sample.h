/* The sample plugin. */
#pragma once

#include <glib.h>

/* A New Vegas plugin with two records, whose parts name the bones of the sample skeleton. */
GBytes *hbx_sample_build_plugin (void);
