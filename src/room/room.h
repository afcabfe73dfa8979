/* A room as the library holds it: the public view, and what is worked out from that once.
 *
 * It is made in two steps. A survey (survey.h), or a reader of what tac_room_write gave, fills in what was measured.
 * room_finish then works out the rest from that alone, so that the same measurements always give the same room.
 */
#ifndef TAC_ROOM_ROOM_H
#define TAC_ROOM_ROOM_H

#include "room/enclaves.h"
#include "room/labels.h"
#include "room/polygon.h"
#include "room/routes.h"
#include "room/seats.h"
#include "tactus/room.h"

#include <stdatomic.h>

#define ROOM_MAX_SPAN 200.0f      /* of a floor or of any one surface */
#define ROOM_MAX_DISTANCE 1000.0f /* from the origin, along each axis. A float's step is 0.06 mm out there */
#define ROOM_LEAST_AREA 0.25f
#define VEC3_FRONT ((tac_vec3){0, 0, 1})

enum {
    ROOM_MAX_CORNERS = 1024,     /* of an outline */
    ROOM_MAX_ALL_CORNERS = 8192, /* of all planes together */
    ROOM_HULL_CORNERS = 48,
    ROOM_DIGEST_SIZE = 65,
};

typedef struct surface {
    tac_surface shown;
    cushion soft; /* all zeros unless it is a couch, a bed or a chair */
    char id[TAC_NAME_SIZE], source_id[TAC_NAME_SIZE], source_label[TAC_NAME_SIZE];
    point_array outline;
    point_array hull; /* in its own frame, for a mesh that doesn't fill its box */
    ARRAY(tac_part) parts;
} surface;

struct tac_room {
    atomic_uint users;
    tac_room_info info;
    surface *surfaces; /* in the order of the info's */
    size_t surface_count;
    point_array floor;
    box_index nearby, sides; /* of the surfaces, and of the floor */
    floor_plan *plan;
    enclaves walkable; /* for the built-in avatar */
    char asset[ROOM_DIGEST_SIZE];
};

/* With no surfaces yet, and space for `most`. NULL on failure. */
tac_room *room_allocate(const char *format, size_t most, tac_error *error);

/* Points the public view at the room's own arrays, and measures its floor. For whenever those have changed. */
void room_show(tac_room *room);

/* For whenever the surfaces have been moved or reordered, or the floor traced. False when memory runs out. */
bool room_index(tac_room *room);

/* It holds the surface, whichever way that is turned. */
static inline level_box surface_box(const tac_surface *piece, float margin)
{
    return box_round(piece->pose.position, (piece->size.x + piece->size.y + piece->size.z) / 2 + margin);
}

/* Runs for the index of each surface that may meet the box. */
#define FOR_EACH_SURFACE_NEAR(i, room, box) FOR_EACH_NEAR(i, &(room)->nearby, (room)->surface_count, (box))

/* Works out parts, the plan and what each surface affords. All that is then missing is the asset's digest. */
bool room_finish(tac_room *room, tac_error *error);

/* The measurements of a room, moved rigidly along the floor, and not yet finished. NULL on failure. */
tac_room *room_copy_moved(const tac_room *room, tac_pose move, tac_error *error);

void surface_free(surface *piece);

static inline bool surface_is_opening(const tac_surface *piece)
{
    return piece->label == TAC_LABEL_DOOR || piece->label == TAC_LABEL_WINDOW;
}

/* Walls, floors, ceilings, doors and windows: all that isn't furniture. */
static inline bool label_is_structure(tac_label label)
{
    return label >= TAC_LABEL_WALL && label <= TAC_LABEL_WINDOW;
}

#endif
