/* Fastens a load to a carrier, such as a prop to a hand or a socket. At rest it is a weld. */
#ifndef TAC_PROPS_COUPLING_H
#define TAC_PROPS_COUPLING_H

#include "base/fields.h"
#include "props/passes.h"

typedef enum coupling_mode {
    COUPLING_WELDED,
    COUPLING_SEATING, /* springs draw the load to its place, so that it can't be drawn through anything */
    COUPLING_SLIDING,
} coupling_mode;

/* A line in the load's frame that the carrier may slide along. */
typedef struct slide {
    tac_vec3 axis;
    float low, high; /* how far the carrier may go from where `offset` has it */
    float friction;
} slide;

typedef struct coupling {
    physics_body carrier, load; /* none while nothing is coupled */
    physics_link link;
    coupling_mode mode;
    tac_pose offset; /* of the load, in the carrier's frame: where it is going if seating, where it began if sliding */
    tac_pose seat_from;
    float seat_seconds, seated_for, seat_force;
    slide line;
} coupling;

extern const field coupling_fields[];

/* Fastens the load where it is. */
bool coupling_weld(physics *engine, coupling *joined, physics_body carrier, physics_body load);

/* Draws a coupled load to an offset, and welds it there. If it is kept away, it is welded where it got to. */
void coupling_seat(physics *engine, coupling *joined, tac_pose offset, float seconds, float force);

/* Frees or locks the slide along `line`, if there is one. It does nothing while seating. */
void coupling_set_sliding(physics *engine, coupling *joined, bool sliding);

/* How far the carrier has slid, and the offset that it has with a given slide. */
float coupling_slid(const physics *engine, const coupling *joined);
tac_pose coupling_offset_at(const coupling *joined, float slid);

/* Once in each tick, before the step. */
void coupling_update(physics *engine, coupling *joined, float dt);

/* The two pass through each other until they are clear. */
void coupling_end(passes *open, coupling *joined);

/* Makes the link that a restored coupling describes. False if its bodies aren't there. */
bool coupling_restore(physics *engine, coupling *joined);

#endif
