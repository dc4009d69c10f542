/* The files that are built into the program, each made by Hitbox's own writers. */
#pragma once

#include "hbx-document.h"

typedef enum {
  HBX_SAMPLE_SCENE,    /* an Oblivion scene on several layers */
  HBX_SAMPLE_SKELETON, /* a Fallout ragdoll */
  HBX_SAMPLE_PLUGIN,   /* a New Vegas plugin whose record matches that skeleton */
  HBX_N_SAMPLES,
} HbxSample;

const char *hbx_sample_get_file_name (HbxSample sample);
/* Translated. */
const char *hbx_sample_get_description (HbxSample sample);
GBytes *hbx_sample_build (HbxSample sample);
/* A document with no file. */
HbxDocument *hbx_sample_open (HbxSample sample);

/* The sample setups, which have to be on the disk. */

typedef enum {
  HBX_SAMPLE_SETUP_FALLOUT,
  HBX_SAMPLE_SETUP_SKYRIM,
  HBX_N_SAMPLE_SETUPS,
} HbxSampleSetup;

const char *hbx_sample_setup_get_name (HbxSampleSetup sample);
/* Translated. */
const char *hbx_sample_setup_get_description (HbxSampleSetup sample);
/* Writes those of its files that are missing into a folder of its name below @folder, or with NULL
 * in the user's data folder. Returns that folder. */
char *hbx_sample_setup_write (HbxSampleSetup sample, const char *folder,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;
