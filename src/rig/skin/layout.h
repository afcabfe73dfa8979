/* Where a bone's core lies, and how fine its grid is. */
#ifndef TAC_RIG_SKIN_LAYOUT_H
#define TAC_RIG_SKIN_LAYOUT_H

#include "rig/skin/field.h"

/* A core, in the joint's frame, with the size of the flesh round it. */
typedef struct core {
    tac_vec3 from, to;
    float radius;
    float below, above; /* how far the flesh goes past each end */
} core;

/* A bit of a bone's surface, in the joint's frame. */
typedef struct patch {
    tac_vec3 point, normal;
} patch;

/* The way that a bone runs in its joint's frame, or zero if only its flesh can tell. */
tac_vec3 bone_axis(const skeleton *bones, tac_bone bone);

enum {
    MAX_PATCHES = 768,
};

/* From patches that each stand for an equal share of `area`. There is at least one. */
core core_fit(simd_path path, const skeleton *bones, tac_bone bone, const patch *patches, size_t count, float area);

/* The width of cell that shares a field's budget of rays among some bones. */
float cores_cell(const core cores[BONES], bone_set among);

grid_shape core_shape(const skeleton *bones, tac_bone bone, const core *c, float cell);

/* ---- patches_lanes.c ---- */

/* The share of the way round an axis through the origin that has patches. */
SIMD_DECLARE(float, patches_surround, const patch *patches, size_t count, tac_vec3 origin, tac_vec3 axis);

/* From the 2nd to the 98th percentile, of the patches between two heights in a frame. False if there are too few. */
SIMD_DECLARE(bool, patches_bulk, const patch *patches, size_t count, tac_pose frame, float low, float high,
             extent *box);

#endif
