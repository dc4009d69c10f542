/* Collision objects, bodies, shapes and constraints. "children" are the shapes or data below. */
#include "hbx-nif-types.h"

const HbxNifTypeRow hbx_nif_havok_types[] = {
  { "Volume", NULL, "t=u32 (t==0)16 (t==1)60 (t==2)32 (t==5)28 (t==4){n=u32 n*Volume}" },
  { "NiCollisionObject", "", "target:4" },
  { "NiCollisionData", "NiCollisionObject", "4 (V>=10.1.0.0)4 h=u8 (h==1)Volume" },
  { "bhkNiCollisionObject", "NiCollisionObject", "flags:2 body:4", HBX_BLOCK_COLLISION_OBJECT },
  { "bhkCollisionObject", "bhkNiCollisionObject" },
  { "bhkPCollisionObject", "bhkNiCollisionObject" },
  { "bhkSPCollisionObject", "bhkNiCollisionObject" },
  { "bhkBlendCollisionObject", "bhkNiCollisionObject", "8 (B<9)8" },
  /* The value says which of the system's bodies is meant. */
  { "bhkNPCollisionObject", "NiCollisionObject", "flags:2 body:4 value:4",
    HBX_BLOCK_SYSTEM_OBJECT },
  { "bhkPhysicsSystem", "", "n=u32 data:n*1", HBX_BLOCK_SYSTEM },
  { "bhkRagdollSystem", "", "n=u32 data:n*1", HBX_BLOCK_SYSTEM },

  { "bhkWorldObject", "", "children:4 (V<=10.0.1.2)4 filter:4 20" },
  { "bhkAabbPhantom", "bhkWorldObject", "8 points:32", HBX_BLOCK_AABB_PHANTOM },
  { "bhkSimpleShapePhantom", "bhkWorldObject", "72", HBX_BLOCK_SHAPE_PHANTOM },
  { "bhkRigidBody", "bhkWorldObject",
    "response:1 3 (V>=10.1.0.0){4 copy:4 4 (B>34)4 response_copy:1 3} (B<=34)4 translation:16 "
    "rotation:16 32 inertia:48 center:16 mass:4 linear_damping:4 angular_damping:4 "
    "(B>34){time_factor:4 gravity_factor:4} friction:4 (B>34)rolling_friction:4 restitution:4 "
    "(V>=10.1.0.0){max_linear_velocity:4 max_angular_velocity:4 penetration_depth:4} "
    "motion:1 deactivator:1 solver:1 quality:1 12 (B>34)4 Refs 2 (B<76)2",
    HBX_BLOCK_RIGID_BODY },
  { "bhkRigidBodyT", "bhkRigidBody", "", HBX_BLOCK_RIGID_BODY_T },

  { "Material", NULL, "(V<=10.0.1.2)4 material:4" },
  { "bhkBoxShape", "", "Material margin:4 8 extents:16", HBX_BLOCK_BOX },
  { "bhkSphereShape", "", "Material radius:4", HBX_BLOCK_SPHERE },
  { "bhkMultiSphereShape", "", "Material 12 n=u32 points:n*16", HBX_BLOCK_MULTI_SPHERE },
  { "bhkCapsuleShape", "", "Material radius:4 8 points:32", HBX_BLOCK_CAPSULE },
  { "bhkCylinderShape", "", "Material 12 points:32 radius:4 12", HBX_BLOCK_CYLINDER },
  { "bhkConvexVerticesShape", "", "Material margin:4 24 n=u32 vertices:n*16 n=u32 n*16",
    HBX_BLOCK_HULL },
  { "bhkPlaneShape", "", "Material 60", HBX_BLOCK_PLANE },
  { "bhkConvexTransformShape", "", "children:4 Material 12 matrix:64", HBX_BLOCK_TRANSFORM },
  { "bhkTransformShape", "", "children:4 Material 12 matrix:64", HBX_BLOCK_TRANSFORM },
  { "bhkConvexSweepShape", "", "children:4 Material 16", HBX_BLOCK_SWEEP },
  { "bhkMoppBvTreeShape", "", "children:4 16 n=u32 (V>=10.1.0.0)16 (B>34)1 n*1", HBX_BLOCK_MOPP },
  { "bhkListShape", "", "n=u32 children:n*4 Material 24 n=u32 filters:n*4", HBX_BLOCK_LIST },
  { "bhkConvexListShape", "", "n=u32 children:n*4 Material 29", HBX_BLOCK_CONVEX_LIST },
  { "bhkMeshShape", "", "20 scale:16 n=u32 n*12 12 (V<=10.0.1.0){n=u32 children:n*4}",
    HBX_BLOCK_STRIPS },
  { "bhkNiTriStripsShape", "",
    "Material 28 (V>=10.1.0.0)scale:16 n=u32 children:n*4 n=u32 filters:n*4", HBX_BLOCK_STRIPS },
  /* A sub-shape is a filter, a count of vertices and a material. */
  { "SubShapes", NULL, "n=u16 filters:n*{12 (V<=10.0.1.2)4}" },
  { "bhkPackedNiTriStripsShape", "", "(V<20.2.0.7)SubShapes 16 scale:16 4 copy:16 children:4",
    HBX_BLOCK_PACKED_STRIPS },
  { "hkPackedNiTriStripsData", "",
    "n=u32 triangles:n*{8 (V<20.2.0.7)12} n=u32 c=0 (V>=20.2.0.7)c=u8 (c==0)vertices:n*12 "
    "(c)halves:n*6 (V>=20.2.0.7)SubShapes",
    HBX_BLOCK_PACKED_DATA },
  { "bhkCompressedMeshShape", "", "16 scale:16 4 copy:16 children:4", HBX_BLOCK_COMPRESSED_MESH },
  { "Chunk", NULL,
    "translation:16 value:4 reference:2 transform:2 n=u32 m=n/3 vertices:m*6 n=u32 strips:n*2 "
    "n=u32 lengths:n*2 n=u32 n*2" },
  { "bhkCompressedMeshShapeData", "",
    "20 extents:32 2 Refs Refs Refs n=u32 materials:n*8 4 n=u32 transforms:n*32 n=u32 points:n*16 "
    "n=u32 "
    "triangles:n*12 c=u32 chunks:c*Chunk 4",
    HBX_BLOCK_COMPRESSED_DATA },

  { "bhkConstraint", "", "4 e=2 entities:e*4 4", HBX_BLOCK_CONSTRAINT },
  { "bhkBallAndSocketConstraint", "bhkConstraint", "32" },
  { "bhkHingeConstraint", "bhkConstraint", "80" },
  { "bhkLimitedHingeConstraint", "bhkConstraint", "124" },
  { "bhkPrismaticConstraint", "bhkConstraint", "140" },
  { "bhkRagdollConstraint", "bhkConstraint", "120" },
  { "bhkStiffSpringConstraint", "bhkConstraint", "36" },
  { "bhkBallSocketConstraintChain", "", "n=u32 m=n/2 m*32 16 n=u32 entities:n*4 16",
    HBX_BLOCK_CONSTRAINT_CHAIN },
  { "Joint", NULL, "t=u32 16 (t==0)32 (t==1)80 (t==2)124 (t==6)140 (t==7)120 (t==8)36" },
  { "AnyJoint", NULL, "Joint (t==13){Joint 8}" },
  { "bhkMalleableConstraint", "bhkConstraint", "Joint 8" },
  { "bhkBreakableConstraint", "bhkConstraint", "AnyJoint 5" },

  { "bhkBlendController", "NiTimeController", "4" },
  { "bhkLiquidAction", "", "28" },
  { "bhkOrientHingedBodyAction", "", "68" },
  { "bhkPoseArray", "", "Refs n=u32 n*{m=u32 m*40}" },
  { "bhkRagdollTemplate", "NiExtraData", "Refs" },
  { "bhkRagdollTemplateData", "", "20 Material n=u32 n*AnyJoint" },
  { NULL },
};
