/* What a skin is made of, for the files of this folder. */
#ifndef TAC_RIG_SKIN_FIELD_H
#define TAC_RIG_SKIN_FIELD_H

#include "rig/skin/grid.h"
#include "rig/skin/skin.h"

/* What regions are laid out from. */
typedef struct landmarks {
    tac_vec3 places[BONES]; /* of the joints in the T-pose */
    tac_vec3 head_middle;   /* level with the eyes; this and the next three are in the head's frame */
    float head_top, chin, head_half_width;
    tac_vec3 neck; /* in the middle of its base, where its joint may not be */
    float neck_half_width;
    float trunk_z[2], trunk_half_width[2]; /* at the waist and at the chest */
} landmarks;

/* A lane for each of eight bones in a row: how its grid is turned from its joint, and its box from there. */
typedef struct bone_boxes {
    float axes[3][BOXES], w[BOXES];
    box_group boxes;
} bone_boxes;

enum {
    BONE_GROUPS = (BONES + BOXES - 1) / BOXES,
};

struct skin {
    simd_path path;
    skeleton bones;
    grid *grids[BONES]; /* NULL for a bone that carries none. The body is their union */
    float volume;

    bone_set carried;
    bone_boxes near[BONE_GROUPS];
    tac_vec3 joints_in_grids[BONES];
    float finger_reach[2]; /* how far from each wrist its fingers' skin can be, however they bend */
    landmarks marks;
};

#define FOR_EACH_BONE(bone, set)                                                                                       \
    for (tac_bone bone = first_bone(set); (bone) < (tac_bone)BONES;                                                    \
         (bone) = first_bone((set) & ~(2 * BONE_BIT(bone) - 1)))

/* BONES for an empty set. */
static inline tac_bone first_bone(bone_set set)
{
    return set ? __builtin_ctzll(set) & 63 : BONES;
}

/* A left bone for either of a pair. */
static inline tac_bone bone_kind(tac_bone bone)
{
    return bone_side(bone) == TAC_RIGHT ? bone - (bone_on(TAC_RIGHT, bone) - bone) : bone;
}

/* Without grids. */
skin *field_create(const skeleton *bones, tac_error *error);

/* What probes need, once the grids are finished. */
void field_list_grids(skin *field);

/* That, and all else that follows from them. */
void field_finish(skin *field);

/* The unit of radii that suits a body. */
float field_step(const skeleton *bones);

void field_t_pose(const skin *field, tac_pose joints[BONES]);

/* Whether any of some bones has the point farther inside than `depth`, along its rays. */
bool field_holds(const skin *field, const tac_pose joints[BONES], bone_set among, tac_vec3 point, float depth);

float field_measure_volume(const skin *field);

void landmarks_find(landmarks *marks, const skin *field);

/* For a point of a bone's skin and its normal, in the joint's frame. */
tac_region region_at(const skin *field, tac_bone bone, tac_vec3 point, tac_vec3 normal);

/* ---- probe_lanes.c ---- */

/* For skin_probe_many. */
SIMD_DECLARE(void, probe_many, const skin *field, const tac_pose joints[BONES], bone_set among,
             const skin_query *queries, size_t count, tac_skin_hit *hits);

/* The bones that each point is in. The ranges don't matter. */
SIMD_DECLARE(void, probe_insides, const skin *field, const tac_pose joints[BONES], bone_set among,
             const skin_query *queries, size_t count, bone_set *insides);

#endif
