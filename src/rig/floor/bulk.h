/* How thick a body is: the points of its skin that can meet a floor, and balls that keep its limbs apart. */
#ifndef TAC_RIG_FLOOR_BULK_H
#define TAC_RIG_FLOOR_BULK_H

#include "rig/floor/puppet.h"
#include "rig/skin/skin.h"

enum {
    BULK_DIRECTIONS = 150,
    BALL_PALM = 3, /* among those of a side */
    BALL_KNEE = 7,
    SIDE_BALLS = 12,
    BULK_BALLS = 2 * SIDE_BALLS,
};

/* All in the part's frame. A hand is measured flat. */
typedef struct part_bulk {
    tac_vec3 points[BULK_DIRECTIONS];
    int count;
    tac_vec3 low, high;
    float reach; /* of the farthest point */
} part_bulk;

typedef struct bulk_ball {
    puppet_part part;
    tac_vec3 centre;
    float radius;
    bone_set avoids;
} bulk_ball;

typedef struct bulk {
    const skeleton *bones;
    const skin *field;
    float size; /* 1 for a person of 1.65 m */
    part_bulk parts[PUPPET_PARTS];
    bulk_ball balls[BULK_BALLS];
    puppet_part carriers[BONES];
    uint64_t movers[PUPPET_PARTS];
} bulk;

/* It borrows the bones and the field. */
void bulk_measure(bulk *body, const skeleton *bones, const skin *field, const tac_pose standing[BONES]);

/* A part's lowest point in the world, of those within `range` of its own point `near`. With none, its y is infinite. */
tac_vec3 bulk_lowest_near(const bulk *body, const puppet *posed, puppet_part part, tac_vec3 near, float range);
float bulk_height(const bulk *body, const puppet *posed, puppet_part part);

#endif
