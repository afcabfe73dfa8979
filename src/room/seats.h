/* The cushion of a couch, a bed or a chair, inside the box that a scan draws round all of it. */
#ifndef TAC_ROOM_SEATS_H
#define TAC_ROOM_SEATS_H

#include "base/fields.h"
#include "tactus/room.h"

enum {
    CUSHION_MAX_PARTS = 8,
};

/* In the frame of its surface, so that it moves with it. Tactus's own scans hold it, by these fields. */
typedef struct cushion {
    tac_pose top; /* the middle of what one sits on. +Z is out of its front, or toward the foot of a bed */
    float width, depth;
    float arms; /* how far what is beside it stands above it */
} cushion;

extern const field cushion_fields[];

/* What a scan tells of one piece of furniture besides its box, in the room's coordinates. */
typedef struct cushion_clues {
    const tac_vec3 *plane; /* the outline of a level plane that was scanned with it, such as a Quest's seat */
    size_t plane_count;
    const tac_vec3 *triangles; /* three corners each: its own mesh, or else the room's near it */
    size_t triangle_count;
    bool has_front; /* the format says that its +Z is its front */
} cushion_clues;

/* The room has its floor and every surface's box by now. False for what has no cushion. */
bool cushion_measure(const tac_room *room, const tac_surface *piece, const cushion_clues *clues, cushion *soft);

/* The boxes that stand for the piece, in the room's coordinates: its base, back and arms. Returns how many. */
size_t cushion_parts(const tac_surface *piece, const cushion *soft, tac_part parts[CUSHION_MAX_PARTS]);

/* Fills in every surface's `seat` and `affords`, once the room has its parts and its plan. False when memory runs
 * out. */
bool seats_rate(tac_room *room);

#endif
