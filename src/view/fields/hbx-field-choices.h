/* What a dropdown offers for a field that is a flag or one of a list. */
#pragma once

#include "hbx-chooser.h"
#include "hbx-field.h"
#include "hbx-layer-table.h"

/* The value of the choice that leaves a field as it is. No body's field can hold it. */
#define HBX_CHOICE_UNCHANGED (-1)

/* Fills @chooser with @field's values as @naming calls them: see hbx_item_get_naming(). With
 * @blank, it is for an edit that is yet to be made, and has a choice of that name for no value.
 * Unless @layers is NULL, those of them that the game lacks are added. */
void hbx_field_choices_fill (HbxChooser *chooser, const HbxField *field, HbxGame naming,
                             const char *blank, const HbxLayerTable *layers);
/* A picked @value as it would be typed. A material goes by its name, which keeps Fallout's bits. */
char *hbx_field_choices_spell (const HbxField *field, HbxGame naming, gint64 value);
