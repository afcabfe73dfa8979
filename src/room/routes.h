/* A room's floor as a walker sees it: its outline, and the footprints of its walls and furniture. */
#ifndef TAC_ROOM_ROUTES_H
#define TAC_ROOM_ROUTES_H

#include "room/box_index.h"
#include "room/doorway.h"
#include "room/footprint.h"
#include "tactus/room.h"

/* What is lower than the first is a rug or a sill, and what is higher than the second is overhead. */
#define LOWEST_FURNITURE 0.05f
#define HEADROOM 1.7f

/* The room that someone who is put down likes round them, the least that will do, and how many places are tried. */
#define STARTING_ROOM 0.4f
#define LEAST_STARTING_ROOM 0.22f
#define STARTING_PLACES 600

/* There is ground for this far round a room. */
#define GROUND_MARGIN 10.0f

typedef struct floor_plan {
    const tac_vec3 *outline; /* the room's own */
    size_t outline_count;
    box_index sides;  /* of the outline, and likewise the room's own */
    box_index nearby; /* of the footprints */
    footprint bounds; /* has only its box, which is round the outline */
    bool open;        /* doors have been cut, so that one can walk outside */
    size_t count;
    footprint prints[]; /* the outline's sides come first */
} floor_plan;

/* The room has its floor and its surfaces' parts by now. NULL on failure. */
floor_plan *floor_plan_create(const tac_room *room, tac_error *error);
floor_plan *floor_plan_create_opened(const tac_room *room, const doorways *cuts, tac_error *error);
void floor_plan_destroy(floor_plan *plan);

/* Whether a point is over the floor, furnished or not. */
bool floor_plan_covers(const floor_plan *plan, tac_vec3 point);

/* How far a point on the floor is from the nearest wall or furniture. Negative inside those, or off the floor.
 * Not for an opened plan. */
float floor_plan_clearance(const floor_plan *plan, tac_vec3 point);

#endif
