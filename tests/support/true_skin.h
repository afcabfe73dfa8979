/* An avatar's mesh, skinned exactly, for judging its skin field by. */
#ifndef TESTS_SUPPORT_TRUE_SKIN_H
#define TESTS_SUPPORT_TRUE_SKIN_H

#include "import/avatar/avatar_file.h"
#include "rig/skin/skin.h"
#include "rig/triangle.h"

#define REAL_PEOPLE "avatars/arla.vrm0.vrm", "avatars/zombie.vrm0.vrm", "avatars/mannequin_male.glb"

typedef struct measured {
    avatar_file file;
    skin *field;
    tac_error error;
} measured;

/* One of the robot's variants, or "avatars/NAME" of other people's data. It is read once, and kept. */
const measured *measured_avatar(const char *name);

/* Upright at the origin. Each angle is in degrees from the T-pose, for both sides. */
void pose_limbs(const skeleton *bones, float arms_down, float elbows, float knees, tac_pose joints[BONES]);

typedef struct true_skin {
    triangle_array triangles;
    extent *boxes;  /* a binary tree, as a heap, over halves of the triangles */
    double *totals; /* of the areas up to each triangle */
} true_skin;

/* Without its hair. */
true_skin true_skin_pose(const skinned_mesh *mesh, const tac_pose joints[BONES]);
void true_skin_free(true_skin *truth);

/* Without a sign. */
float true_distance(const true_skin *truth, tac_vec3 point);

/* To the first triangle on a ray, or infinity. */
float true_ray(const true_skin *truth, tac_vec3 from, tac_vec3 direction);

/* A point of the outer surface, chosen by area: one with 2 cm of room in front, that can be seen from afar. */
plane true_outer_point(const true_skin *truth, uint32_t *seed);

/* From 0 up to 1. */
float seeded_share(uint32_t *seed);

/* Sorts them. */
float percentile(float *values, size_t count, int percent);

#endif
