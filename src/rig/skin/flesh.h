/* A mesh made ready for measuring: at rest, without its hair, and with its triangles listed by bone. */
#ifndef TAC_RIG_SKIN_FLESH_H
#define TAC_RIG_SKIN_FLESH_H

#include "rig/skin/layout.h"

typedef ARRAY(uint32_t) index_array;

typedef struct vertex_group {
    float places[3][BOXES];
} vertex_group;

typedef struct flesh {
    simd_path path;
    const skeleton *bones;
    const skinned_mesh *mesh;
    size_t group_count;
    vertex_group *points;  /* at rest */
    vertex_group *lowered; /* with the arms down */
    bone_set *users;       /* for each group: the bones whose own triangles have a corner in it */
    tac_pose lowered_joints[BONES];
    uint8_t *owners;        /* the bone that each weighs most on */
    float *areas;           /* of each triangle that is kept */
    index_array kept;       /* triangles */
    index_array own[BONES]; /* those with a corner that the bone owns */
} flesh;

/* False if memory runs out. It is to be freed even then. */
bool flesh_gather(flesh *body, simd_path path, const skeleton *bones, const skinned_mesh *mesh);
void flesh_free(flesh *body);

static inline tac_vec3 flesh_point(const flesh *body, size_t vertex)
{
    const vertex_group *group = &body->points[vertex / BOXES];
    return vec3(group->places[0][vertex % BOXES], group->places[1][vertex % BOXES], group->places[2][vertex % BOXES]);
}

/* Whether a bone owns all three corners, and so every place. */
static inline bool flesh_is_all(const flesh *body, uint32_t face, tac_bone bone)
{
    const uint32_t *corners = &body->mesh->indices.items[3 * (size_t)face];
    return (body->owners[corners[0]] == bone) & (body->owners[corners[1]] == bone) & (body->owners[corners[2]] == bone);
}

/* Whether a place in a triangle, given by its corners' shares, moves mainly with a bone. At a border both do. */
bool flesh_belongs(const flesh *body, uint32_t face, tac_vec3 shares, tac_bone bone);

/* Spreads patches evenly over what belongs to a bone. Returns how many, and the area that they stand for. */
size_t flesh_sample(const flesh *body, tac_bone bone, patch patches[MAX_PATCHES], float *area);

#endif
