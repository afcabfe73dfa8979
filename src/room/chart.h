/* All that is in one walker's way: a room's plan, and whatever else stands about. */
#ifndef TAC_ROOM_CHART_H
#define TAC_ROOM_CHART_H

#include "room/routes.h"

/* How far someone who is short of room may have to go for it. */
#define FURTHEST_ESCAPE 0.7f

enum {
    CHART_EXTRAS = 160,
};

typedef struct chart {
    const floor_plan *plan;    /* may be NULL */
    float low, high;           /* only what is between these heights counts */
    tac_vec3 from, to;         /* of too many extras, those nearest to this line are kept */
    size_t extra_count, added; /* the second counts those that took another's place too */
    footprint extras[CHART_EXTRAS];
    float remoteness[CHART_EXTRAS];
} chart;

/* For someone whose feet are at the height of `from`. */
void chart_open(chart *map, const floor_plan *plan, tac_vec3 from, tac_vec3 to, float height);
void chart_add(chart *map, footprint print);

/* Grows all that reaches above a height, for someone who is thicker up there than at their legs. */
void chart_swell(chart *map, float above, float growth);

static inline size_t chart_count(const chart *map)
{
    return (map->plan ? map->plan->count : 0) + map->extra_count;
}

/* NULL for one that is stepped over or walked under. */
static inline const footprint *chart_print(const chart *map, size_t index)
{
    const footprint *print =
        index < map->extra_count ? &map->extras[index] : &map->plan->prints[index - map->extra_count];
    return print->high.y > map->low && print->low.y < map->high ? print : NULL;
}

/* False for what is outside a room that has no way out. */
bool chart_covers(const chart *map, tac_vec3 point);

/* The nearest within `range`, or NULL. */
const footprint *chart_nearest(const chart *map, tac_vec3 point, float range);

/* From a point or a line to the nearest thing, and at most `range`. */
float chart_clearance(const chart *map, tac_vec3 point, float range);
float chart_line_clearance(const chart *map, tac_vec3 from, tac_vec3 to, float range);

/* Whether a line keeps `radius` from everything, or else no less than one of its ends does, down to `least`. */
bool chart_is_clear(const chart *map, tac_vec3 from, tac_vec3 to, float radius, float least);

/* Moves a point by up to `range`, and through nothing that it isn't in, to where it has `radius` round it. */
bool chart_make_room(const chart *map, tac_vec3 *point, float radius, float range);

/* The same for someone on top of furniture, who may also get there across other pieces. */
bool chart_climb_down(const chart *map, tac_vec3 *point, float radius, float range);

#endif
