/* A character's body as sixteen rigid segments, sized from their skin. It follows from the avatar and the mass. */
#ifndef TAC_CHARACTER_PHYSIQUE_H
#define TAC_CHARACTER_PHYSIQUE_H

#include "import/avatar/avatar.h"

/* A parent comes before its children, and a limb's three follow each other. */
typedef enum segment {
    SEGMENT_PELVIS,
    SEGMENT_ABDOMEN,
    SEGMENT_CHEST,
    SEGMENT_HEAD,
    SEGMENT_LEFT_UPPER_ARM,
    SEGMENT_LEFT_FOREARM,
    SEGMENT_LEFT_HAND,
    SEGMENT_RIGHT_UPPER_ARM,
    SEGMENT_RIGHT_FOREARM,
    SEGMENT_RIGHT_HAND,
    SEGMENT_LEFT_THIGH,
    SEGMENT_LEFT_SHIN,
    SEGMENT_LEFT_FOOT,
    SEGMENT_RIGHT_THIGH,
    SEGMENT_RIGHT_SHIN,
    SEGMENT_RIGHT_FOOT,
    SEGMENTS,
} segment;

/* The share of the head's turn on the chest that the neck takes. */
#define NECK_SHARE 0.4f

/* A bit for each segment. */
typedef uint32_t segment_set;

#define SEGMENT_BIT(part) ((segment_set)1 << (part))
#define TRUNK_SEGMENTS (SEGMENT_BIT(SEGMENT_HEAD) - 1)
#define ALL_SEGMENTS (SEGMENT_BIT(SEGMENTS) - 1)

/* A left segment's like on either side. */
static inline segment segment_on(tac_side side, segment left)
{
    return side == TAC_LEFT ? left : left + 3;
}

/* A left segment for either of a pair. */
segment segment_kind(segment part);

/* Whose frame it has. */
tac_bone segment_bone(segment part);

/* The pelvis is its own. */
segment segment_parent(segment part);

/* The one that carries a bone. */
segment segment_of(tac_bone bone);

/* All that it carries. */
bone_set segment_bones(segment part);

/* The whole arm or leg that it is in, or the head, or the trunk. */
segment_set segment_limb(segment part);

typedef struct capsule {
    tac_vec3 from, to;
    float radius;
} capsule;

enum {
    SEGMENT_CAPSULES = 4,
};

/* A joint twists about its frame's X, and swings about Y and Z. A hinge only twists. */
typedef struct joint_range {
    tac_quat axes;    /* that frame, in the segment's */
    tac_quat neutral; /* the segment's rotation on its parent where all three angles are zero */
    float low[3], high[3];
} joint_range;

/* In the frame of its bone's joint. */
typedef struct segment_shape {
    float mass, inertia;
    tac_vec3 centre;
    tac_vec3 pivot; /* where it turns on its parent */
    joint_range range;
    capsule capsules[SEGMENT_CAPSULES];
    size_t capsule_count;
    segment_set meets; /* the character's own segments that it collides with */
} segment_shape;

/* How much room they take up as they stand. Each width is from their middle to one side. */
typedef struct girth {
    float waist; /* the height below which there are only legs, and hands that give way */
    float legs, shoulders;
    float depth; /* half of what is above the waist, from front to back */
} girth;

typedef struct physique {
    segment_shape shapes[SEGMENTS];
    float mass;
    float size; /* their height, where 1 is 1.65 m */
    float heft; /* their mass, where 1 is 54 kg */
    float leg;  /* from the hip to the ankle */
    float centre_height;
    girth bulk;
} physique;

void physique_measure(physique *made, const tac_avatar *avatar, float mass);

/* The centre of mass of a pose. */
tac_vec3 physique_centre(const physique *build, const tac_pose joints[BONES]);

#endif
