/* The low sixteen bits of a filter, highest first, with each field labelled. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-filter.h"

#define HBX_TYPE_BIT_DIAGRAM (hbx_bit_diagram_get_type ())
G_DECLARE_FINAL_TYPE (HbxBitDiagram, hbx_bit_diagram, HBX, BIT_DIAGRAM, GtkGrid)

/* The bits in @mixed are shown as neither 0 nor 1. */
void hbx_bit_diagram_set_filter (HbxBitDiagram *self, HbxFilter filter, guint32 mixed);
/* Without its labels it is one line, and a tooltip names each field. */
void hbx_bit_diagram_set_labelled (HbxBitDiagram *self, gboolean labelled);
