/* The parts that walls and furniture cut a floor into, for one size of walker. It says who can reach what, without
 * looking for a route.
 *
 * Footprints with too little room between them are fenced together. Two places are cut off from each other exactly
 * when a loop of fences has one of them inside it. The fences have random labels that cancel at every footprint, so
 * the XOR of those that a ray from a place crosses is the same throughout an enclave, and differs between two.
 */
#ifndef TAC_ROOM_ENCLAVES_H
#define TAC_ROOM_ENCLAVES_H

#include "base/array.h"
#include "room/chart.h"

typedef struct fence {
    tac_vec3 posts[4]; /* from a corner of one footprint, over the gap, to a corner of the other */
    uint32_t prints[2];
    uint64_t label;
} fence;

/* A zeroed one is all one enclave. So is a heap that has too many fences. */
typedef struct enclaves {
    ARRAY(fence) fences;
    box_index nearby;
} enclaves;

/* Fills in a zeroed one, from a chart that has only a plan. False when memory runs out. Free it either way. */
bool enclaves_find(enclaves *self, const chart *map, float radius);
void enclaves_free(enclaves *self);

/* The same number for places that the walker can go between. Each must have room for them. */
uint64_t enclave_at(const enclaves *self, tac_vec3 place);

#endif
