#include "room/chart.h"

#include "base/vecmath.h"

enum {
    DIRECTIONS = 16,
};

/* For rounding, on a line that just grazes. */
#define GRAZE 1e-3f

void chart_open(chart *map, const floor_plan *plan, tac_vec3 from, tac_vec3 to, float height)
{
    map->plan = plan;
    map->low = from.y + LOWEST_FURNITURE;
    map->high = from.y + height;
    map->from = from;
    map->to = to;
    map->extra_count = map->added = 0;
}

void chart_add(chart *map, footprint print)
{
    if (print.high.y <= map->low || print.low.y >= map->high)
        return;
    float remoteness = footprint_line_distance(&print, map->from, map->to);
    size_t place = map->extra_count;
    if (place == CHART_EXTRAS) {
        place = 0;
        for (size_t i = 1; i < CHART_EXTRAS; i++)
            place = map->remoteness[i] > map->remoteness[place] ? i : place;
        if (map->remoteness[place] <= remoteness)
            return;
    } else {
        map->extra_count++;
    }
    map->added++;
    map->extras[place] = print;
    map->remoteness[place] = remoteness;
}

void chart_swell(chart *map, float above, float growth)
{
    for (size_t i = 0; i < map->extra_count; i++)
        if (map->extras[i].high.y > above)
            map->extras[i] = footprint_grown(map->extras[i], growth);
    for (size_t i = 0; map->plan && i < map->plan->count; i++)
        if (map->plan->prints[i].high.y > above)
            chart_add(map, footprint_grown(map->plan->prints[i], growth));
}

bool chart_covers(const chart *map, tac_vec3 point)
{
    const floor_plan *plan = map->plan;
    if (!plan || !plan->open)
        return !plan || floor_plan_covers(plan, point);
    /* Well short of the ground's edge. */
    return footprint_is_near(&plan->bounds, point, point, GROUND_MARGIN - 1);
}

static box_search search_plan(const chart *map, level_box box)
{
    return map->plan ? box_index_search(&map->plan->nearby, box) : (box_search){0};
}

/* Every extra comes, and then what was found in the plan. */
static size_t next_found(const chart *map, const box_search *search, size_t from)
{
    return from < map->extra_count ? from : map->extra_count + box_search_next(search, from - map->extra_count);
}

const footprint *chart_nearest(const chart *map, tac_vec3 point, float range)
{
    const footprint *nearest = NULL;
    box_search near = search_plan(map, box_round(point, range > 0 ? range : 0));
    for (size_t i = next_found(map, &near, 0); i < chart_count(map); i = next_found(map, &near, i + 1)) {
        const footprint *print = chart_print(map, i);
        if (!print || !footprint_is_near(print, point, point, range > 0 ? range : 0))
            continue;
        float distance = footprint_distance(print, point, NULL);
        if (distance < range) {
            range = distance;
            nearest = print;
        }
    }
    return nearest;
}

float chart_clearance(const chart *map, tac_vec3 point, float range)
{
    const footprint *nearest = chart_nearest(map, point, range);
    return nearest ? footprint_distance(nearest, point, NULL) : range;
}

typedef struct stretch {
    tac_vec3 from, to, low, high;
    float length;
} stretch;

static stretch stretch_of(tac_vec3 from, tac_vec3 to)
{
    return (stretch){from, to, vec3(fminf(from.x, to.x), 0, fminf(from.z, to.z)),
                     vec3(fmaxf(from.x, to.x), 0, fmaxf(from.z, to.z)), level_distance(from, to)};
}

/* False if it is surely out of range: beyond the line's box, or all to one side. */
static bool may_meet(const stretch *line, const footprint *print, float range)
{
    if (!print || !footprint_is_near(print, line->low, line->high, range))
        return false;
    float band = (range + print->radius) * line->length;
    bool left = true, right = true;
    for (size_t i = 0; i < print->count; i++) {
        float side = leftness(line->from, line->to, print->corners[i]);
        left = left && side > band;
        right = right && side < -band;
    }
    return !left && !right;
}

float chart_line_clearance(const chart *map, tac_vec3 from, tac_vec3 to, float range)
{
    stretch line = stretch_of(from, to);
    box_search near = search_plan(map, box_along(from, to, range));
    for (size_t i = next_found(map, &near, 0); i < chart_count(map) && range > 0; i = next_found(map, &near, i + 1))
        if (may_meet(&line, chart_print(map, i), range))
            range = fminf(range, footprint_line_distance(chart_print(map, i), from, to));
    return range;
}

bool chart_is_clear(const chart *map, tac_vec3 from, tac_vec3 to, float radius, float least)
{
    stretch line = stretch_of(from, to);
    box_search near = search_plan(map, box_along(from, to, radius));
    for (size_t i = next_found(map, &near, 0); i < chart_count(map); i = next_found(map, &near, i + 1)) {
        const footprint *print = chart_print(map, i);
        if (!may_meet(&line, print, radius - GRAZE))
            continue;
        float distance = footprint_line_distance(print, from, to) + GRAZE;
        if (distance < least || (distance < radius && distance < footprint_distance(print, from, NULL) &&
                                 distance < footprint_distance(print, to, NULL)))
            return false;
    }
    return true;
}

static bool crosses_nothing(const chart *map, tac_vec3 from, tac_vec3 to)
{
    stretch line = stretch_of(from, to);
    box_search near = search_plan(map, box_along(from, to, 0));
    for (size_t i = next_found(map, &near, 0); i < chart_count(map); i = next_found(map, &near, i + 1)) {
        const footprint *print = chart_print(map, i);
        if (may_meet(&line, print, 0) && footprint_line_distance(print, from, to) <= 0 &&
            footprint_distance(print, from, NULL) > GRAZE)
            return false;
    }
    return true;
}

static bool find_room(const chart *map, tac_vec3 *point, float radius, float range, bool from_above)
{
    const footprint *nearest = chart_nearest(map, *point, radius);
    if (!nearest)
        return chart_covers(map, *point);
    tac_vec3 away;
    float needed = radius - footprint_distance(nearest, *point, &away) + GRAZE;
    tac_vec3 aside = vec3_cross(away, VEC3_UP);
    for (int ring = 0; needed + 0.01f * (float)(ring * ring) <= range; ring++) {
        /* Straight away first, and then to each side by turns. */
        for (int i = 0; i < (ring ? DIRECTIONS : 1); i++) {
            float angle = (float)(i % 2 ? i + 1 : -i) * PI / DIRECTIONS;
            tac_vec3 way = vec3_mad(vec3_scale(away, cosf(angle)), aside, sinf(angle));
            tac_vec3 place = vec3_mad(*point, way, needed + 0.01f * (float)(ring * ring));
            if (!chart_nearest(map, place, radius) && chart_covers(map, place) &&
                (from_above || crosses_nothing(map, *point, place))) {
                *point = place;
                return true;
            }
        }
    }
    return false;
}

bool chart_make_room(const chart *map, tac_vec3 *point, float radius, float range)
{
    return find_room(map, point, radius, range, false);
}

bool chart_climb_down(const chart *map, tac_vec3 *point, float radius, float range)
{
    return find_room(map, point, radius, range, false) || find_room(map, point, radius, range, true);
}
