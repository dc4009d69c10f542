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
