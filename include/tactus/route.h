/* Questions about a place: how to get across it, what something is on, and what it would land on.
 *
 *     tac_route route = TAC_DEF(tac_route);
 *     if (!tac_room_find_route(room, &TAC_DEF(tac_route_query, .from = here, .to = there), &route, &error))
 *         puts(error.message);
 *
 * None of them changes anything or allocates.
 */
#ifndef TACTUS_ROUTE_H
#define TACTUS_ROUTE_H

#include "tactus/room.h"

typedef struct tac_route_query {
    uint32_t struct_size;
    tac_vec3 from; /* the walker's feet. The route stays at this height */
    tac_vec3 to;
    float radius; /* the least that is kept from walls and furniture; 0.15 m */
    float height; /* what is above this is walked under; 1.7 m */
    float slack;  /* how far from `to` the route may end, if there is no room there; none */
} tac_route_query;

typedef struct tac_route {
    uint32_t struct_size;
    tac_vec3 points[TAC_MAX_ROUTE_POINTS]; /* the first is `from` */
    size_t count;
    float length;
} tac_route;

/* A smooth way round the furniture, which keeps more than the radius where there is room. If there is none, the error
 * says why. The second also goes round a world's static bodies and heavy props, and needs no room. */
TAC_API bool tac_room_find_route(const tac_room *room, const tac_route_query *query, tac_route *route,
                                 tac_error *error);
TAC_API bool tac_world_find_route(const tac_world *world, const tac_route_query *query, tac_route *route,
                                  tac_error *error);

/* How far a point on the floor is from the nearest wall or furniture. Negative inside those, or off the floor. */
TAC_API float tac_room_get_clearance(const tac_room *room, tac_vec3 point);

/* A point on one of the room's surfaces, on a body, or with neither, on the ground. */
typedef struct tac_footing {
    uint32_t struct_size;
    const tac_surface *surface;
    tac_body body;
    tac_vec3 point, normal;
} tac_footing;

/* What a point is on: the highest top that is straight under it, by `clearance` at most, or up to 5 cm over it. */
TAC_API bool tac_world_find_support(const tac_world *world, tac_vec3 point, float clearance, tac_footing *under);

/* The same under a body, within 5 cm, and under a character's feet, or their hips if they aren't on their feet. */
TAC_API bool tac_body_find_support(const tac_world *world, tac_body body, tac_footing *under);
TAC_API bool tac_character_find_support(const tac_world *world, tac_character character, tac_footing *under);

typedef enum tac_landing {
    TAC_LANDING_NONE, /* it meets nothing, or isn't on its way down */
    TAC_LANDING_ON_TOP,
    TAC_LANDING_ALREADY_INSIDE,
    TAC_LANDING_NO_FLAT_TOP, /* it meets a side, or a slope of more than 30 degrees */
} tac_landing;

/* The first solid, however thin, that a ball meets on its way from one point to a lower one. `radius` may be zero,
 * `faller` is a body to leave out or the null handle, and `met` may be NULL. */
TAC_API tac_landing tac_world_find_landing(const tac_world *world, tac_vec3 from, tac_vec3 to, float radius,
                                           tac_body faller, tac_footing *met);

/* The first surface, body or ground on a line in any direction. It passes through players and characters, and through
 * the body `ignored`, such as one that is held, which may be the null handle. What it starts inside is met at once. */
TAC_API bool tac_world_cast_ray(const tac_world *world, tac_vec3 from, tac_vec3 to, tac_body ignored, tac_footing *met);

#endif
