/* Measures the room inside a skin, and tucks boxes into it. All is in the T-pose, from the floor under the hips. */
#ifndef TAC_RIG_ANATOMY_BOX_H
#define TAC_RIG_ANATOMY_BOX_H

#include "rig/skin/skin.h"

/* The inside of some bones' skin. */
typedef struct flesh {
    const skin *field;
    const tac_pose *joints;
    bone_set among;
    float span; /* no way through it is longer */
} flesh;

typedef struct organ_box {
    tac_pose pose;
    tac_vec3 size;
} organ_box;

/* A level ellipse on a part's surface, in its box taken as a unit cube about the origin. */
typedef struct outline_ring {
    float y, z;
    float radius; /* zero ends a list */
} outline_ring;

/* The point itself if it is inside, or else one just under the nearest skin. */
tac_vec3 flesh_enter(const flesh *body, tac_vec3 point);

/* How far the skin is from a point inside, along a unit direction. */
float flesh_reach(const flesh *body, tac_vec3 from, tac_vec3 way);

/* The body's level section through a point, as a box of no height. */
organ_box flesh_section(const flesh *body, tac_vec3 point);

/* Moves the box's faces in, each no further than it must, until the outline is inside but for clefts. */
organ_box flesh_tuck(const flesh *body, organ_box box, const outline_ring *outline);

#endif
