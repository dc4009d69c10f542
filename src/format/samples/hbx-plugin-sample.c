#include "hbx-plugin-sample.h"

#include "hbx-bptd-field.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-layout.h"

#define GAME HBX_GAME_FALLOUTNV
#define FIRST_FORM_ID 0x01000800
#define SKELETON "model=" HBX_SAMPLE_SKELETON_MODEL ";"

#define PART(name, type, condition, node, target)                                                  \
  "name=" name ";part_type=" type ";actor_value=" condition " Condition;node=Bip01 " node          \
  ";vats_target=Bip01 " target ";ik_start_node=Bip01 " node ";gore_bone=Bip01 " node ";"
#define GORY                                                                                       \
  "severable=true;sever_debris_count=1;sever_decal_count=2;"                                       \
  "explodable=true;explode_chance=30;explode_debris_count=3;explode_decal_count=2;"
#define HEAD PART ("Head", "Head 1", "Perception", "Neck", "Head")
#define TORSO PART ("Torso", "Torso", "Endurance", "Pelvis", "Spine1")
#define LIMB GORY "ik_data=true;ik_biped=true;health_percent=25;"
#define ARM LIMB "damage_multiplier=0.8;to_hit_chance=35"
#define LEG LIMB "damage_multiplier=0.75;to_hit_chance=45;gore_rotate_y=180"

/* Each list is a record's own fields and then those of each part, as KEY=VALUE between ';'. */

static const char *const person[] = {
  SKELETON "editor_id=SampleBodyPartData",
  HEAD GORY "damage_multiplier=2;health_percent=20;to_hit_chance=30;ik_data=true;ik_is_head=true;"
            "ik_head_tracking=true;tracking_max_angle=60;gore_translate_x=2.5;gore_rotate_y=90",
  TORSO "health_percent=60;to_hit_chance=70",
  PART ("Left Arm", "Left Arm 1", "Left Attack", "L UpperArm", "L Forearm") ARM,
  PART ("Right Arm", "Right Arm 1", "Right Attack", "R UpperArm", "R Forearm") ARM,
  PART ("Left Leg", "Left Leg 1", "Left Mobility", "L Thigh", "L Calf") LEG,
  PART ("Right Leg", "Right Leg 1", "Right Mobility", "R Thigh", "R Calf") LEG,
  PART ("Heart", "Brain", "Brain", "Spine2", "Spine2") "damage_multiplier=3;health_percent=10;"
                                                       "to_hit_chance=10",
  NULL,
};

static const char *const dummy[] = {
  SKELETON "editor_id=SampleTrainingDummy",
  HEAD "damage_multiplier=1.5;health_percent=40;to_hit_chance=50",
  TORSO "damage_multiplier=0.5;health_percent=100;to_hit_chance=95",
  NULL,
};

void
hbx_sample_set_fields (HbxBptd *record, int part, const char *settings)
{
  g_auto (GStrv) terms = g_strsplit (settings, ";", -1);

  for (gsize i = 0; terms[i] != NULL; i++) {
    g_auto (GStrv) term = g_strsplit (terms[i], "=", 2);
    g_autoptr (GError) error = NULL;

    if (!hbx_field_parse (hbx_bptd_find_field (term[0]), record, part, term[1],
                          hbx_text_context_for_game (GAME), &error))
      g_critical ("%s: %s", terms[i], error->message);
  }
}

HbxBptd *
hbx_sample_build_record (HbxSampleRecord which, guint32 form_id)
{
  const char *const *settings = which == HBX_SAMPLE_PERSON ? person : dummy;
  HbxBptd *record = hbx_bptd_new (GAME, FALSE, form_id);

  hbx_sample_set_fields (record, HBX_NO_PART, settings[0]);
  for (int part = 0; settings[part + 1] != NULL; part++) {
    hbx_bptd_add_part (record, part);
    hbx_sample_set_fields (record, part, settings[part + 1]);
  }
  return record;
}

GBytes *
hbx_sample_build_plugin (void)
{
  g_autoptr (HbxPlugin) plugin = hbx_plugin_new (GAME);
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_bptd_unref);

  g_ptr_array_add (records, hbx_sample_build_record (HBX_SAMPLE_PERSON, FIRST_FORM_ID));
  g_ptr_array_add (records, hbx_sample_build_record (HBX_SAMPLE_DUMMY, FIRST_FORM_ID + 1));
  return hbx_plugin_encode (plugin, records, NULL, NULL);
}
