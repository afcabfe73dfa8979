/* A mesh made ready for measuring: at rest, without its hair, and with its triangles listed by bone. */
#ifndef TAC_RIG_SKIN_FLESH_H
#define TAC_RIG_SKIN_FLESH_H

#include "rig/skin/layout.h"

typedef ARRAY(uint32_t) index_array;

typedef struct flesh {
    const skeleton *bones;
    const skinned_mesh *mesh;
    tac_vec3 *points;  /* of each vertex, at rest */
    tac_vec3 *lowered; /* likewise, with the arms down */
    tac_pose lowered_joints[BONES];
    uint8_t *owners;        /* the bone that each weighs most on */
    index_array kept;       /* triangles */
    index_array own[BONES]; /* those with a corner that the bone owns */
} flesh;

/* False if memory runs out. It is to be freed even then. */
bool flesh_gather(flesh *body, const skeleton *bones, const skinned_mesh *mesh);
void flesh_free(flesh *body);

/* Whether a place in a triangle, given by its corners' shares, moves mainly with a bone. At a border both do. */
bool flesh_belongs(const flesh *body, uint32_t face, const float shares[3], tac_bone bone);

/* Spreads patches evenly over what belongs to a bone. Returns how many, and the area that they stand for. */
size_t flesh_sample(const flesh *body, tac_bone bone, patch patches[MAX_PATCHES], float *area);

#endif
