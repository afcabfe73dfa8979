/* A* over the corners of footprints that are grown by the walker's radius. It needs no grid, so a gap is judged to the
 * millimetre and a long way costs no more than a short one. */
#include "room/wayfinding.h"

#include "base/error.h"
#include "base/vecmath.h"

enum {
    MOST_STOPS = 768,
    MOST_NEIGHBOURS = 48,
};

/* A way with this much more room on each side is worth a detour of so much. */
#define ELBOW_ROOM 0.13f
#define WORTHWHILE_DETOUR 2.0f

/* Corners that would add more than this are looked at only if there is no way without them. */
#define FIRST_DETOUR 2.0f

/* The most that a route turns at one stop. */
#define STOP_TURN (46 * DEGREES)

typedef struct stop {
    tac_vec3 place;
    tac_vec3 out; /* from its corner; zero at the start and the ends */
    float ahead;  /* at least, to an end */
    float behind; /* by the best way so far */
    int before;
    bool settled;
} stop;

typedef struct search {
    const chart *map;
    const route_ends *ends;
    float radius, least; /* an end may have as little as the second */
    float longest;
    stop stops[MOST_STOPS]; /* the start, the ends, and then the corners */
    size_t count;
} search;

static float least_ahead(const route_ends *ends, tac_vec3 place)
{
    float least = INFINITY;
    for (size_t i = 0; i < ends->count; i++)
        least = lesser(level_distance(place, ends->places[i]) + ends->dislikes[i], least);
    return least;
}

static float least_through(const search *work, const stop *at)
{
    return level_distance(work->stops[0].place, at->place) + at->ahead;
}

/* The footprints that may leave a stop round one of them short of room. If it is full, there may be more. */
typedef struct neighbourhood {
    const footprint *prints[MOST_NEIGHBOURS];
    size_t count;
} neighbourhood;

static void find_neighbours(const search *work, const footprint *print, neighbourhood *near)
{
    /* A stop is less than a tenth further out than the radius. */
    float range = 2.1f * work->radius + 0.1f * print->radius + 0.01f;
    near->count = 0;
    for (size_t i = 0, count = chart_count(work->map); i < count && near->count < MOST_NEIGHBOURS; i++) {
        const footprint *other = chart_print(work->map, i);
        if (other && footprint_is_near(other, print->low, print->high, range))
            near->prints[near->count++] = other;
    }
}

static bool has_room(const search *work, const neighbourhood *near, tac_vec3 place)
{
    float room = work->radius - 1e-4f;
    for (size_t i = 0; i < near->count; i++)
        if (footprint_is_near(near->prints[i], place, place, room) &&
            footprint_distance(near->prints[i], place, NULL) < room)
            return false;
    return (near->count < MOST_NEIGHBOURS || !chart_nearest(work->map, place, room)) && chart_covers(work->map, place);
}

static void add_stop(search *work, const neighbourhood *near, tac_vec3 place, tac_vec3 out)
{
    stop made = {place, out, .behind = INFINITY};
    if (level_distance(work->stops[0].place, place) > work->longest)
        return;
    made.ahead = least_ahead(work->ends, place);
    if (least_through(work, &made) > work->longest || !has_room(work, near, place))
        return;
    if (work->count < MOST_STOPS) {
        work->stops[work->count++] = made;
        return;
    }
    stop *furthest = &work->stops[1 + work->ends->count];
    for (stop *at = furthest; at < work->stops + MOST_STOPS; at++)
        furthest = least_through(work, at) > least_through(work, furthest) ? at : furthest;
    if (least_through(work, furthest) > least_through(work, &made))
        *furthest = made;
}

/* Round each corner, on a polygon that just encloses the arc. */
static void add_corners(search *work, const footprint *print)
{
    neighbourhood near;
    find_neighbours(work, print, &near);
    for (size_t i = 0; i < print->count; i++) {
        tac_vec3 corner = print->corners[i];
        tac_vec3 in = vec3_direction(vec3_sub(corner, print->corners[(i + print->count - 1) % print->count]), VEC3_X);
        tac_vec3 on = vec3_sub(print->corners[(i + 1) % print->count], corner);
        float turn = print->count > 2 ? vec3_angle(in, on) : print->count == 2 ? PI : 2 * PI;
        int steps = (int)fmaxf(ceilf(turn / STOP_TURN), 1);
        float step = turn / (float)steps, reach = (work->radius + print->radius) / sin_cos_of(step / 2).cosine + 1e-3f;
        for (int k = 0; k < steps; k++) {
            sin_cos way = sin_cos_of(step * ((float)k + 0.5f));
            tac_vec3 out = vec3_mad(vec3_scale(vec3_cross(in, VEC3_UP), way.cosine), in, way.sine);
            add_stop(work, &near, vec3_mad(corner, out, reach), out);
        }
    }
}

/* A shortest way only ever grazes a corner. */
static bool may_join(const stop *a, const stop *b, float length)
{
    tac_vec3 way = vec3_sub(b->place, a->place);
    float most = 0.55f * length;
    return vec3_equal(a->out, VEC3_ZERO) || vec3_equal(b->out, VEC3_ZERO) ||
           (fabsf(vec3_dot(way, a->out)) <= most && fabsf(vec3_dot(way, b->out)) <= most);
}

static void go_on_from(search *work, int index)
{
    const stop *at = &work->stops[index];
    for (stop *next = work->stops + 1; next < work->stops + work->count; next++) {
        float length = level_distance(at->place, next->place), behind = at->behind + length;
        if (next->settled || behind >= next->behind || behind + next->ahead > work->longest ||
            !may_join(at, next, length) ||
            !chart_is_clear(work->map, at->place, next->place, work->radius, work->least))
            continue;
        next->behind = behind;
        next->before = index;
        if (next <= work->stops + work->ends->count)
            work->longest = fminf(work->longest, behind + next->ahead + 1e-4f);
    }
}

/* Returns the end that is reached, or zero. */
static int explore(search *work)
{
    for (;;) {
        int best = -1;
        float least = INFINITY;
        for (int i = 0; i < (int)work->count; i++) {
            const stop *at = &work->stops[i];
            if (!at->settled && at->behind + at->ahead < least) {
                least = at->behind + at->ahead;
                best = i;
            }
        }
        if (best < 0 || (best > 0 && best <= (int)work->ends->count))
            return best < 0 ? 0 : best;
        work->stops[best].settled = true;
        go_on_from(work, best);
    }
}

/* Returns its length with its end's dislike. Unless that is finite, the route is left alone. */
static float find(search *work, tac_vec3 from, float radius, float longest, tac_route *route)
{
    work->radius = radius;
    work->longest = longest;
    work->count = 0;
    work->stops[work->count++] = (stop){level(from), .before = -1};
    for (size_t i = 0; i < work->ends->count; i++)
        work->stops[work->count++] =
            (stop){level(work->ends->places[i]), .ahead = work->ends->dislikes[i], .behind = INFINITY};
    for (size_t i = 0; i < chart_count(work->map); i++)
        if (chart_print(work->map, i))
            add_corners(work, chart_print(work->map, i));

    int end = explore(work);
    size_t count = 0;
    for (int i = end; i >= 0; i = work->stops[i].before)
        count++;
    /* One point is kept for the way out of a tight start. */
    if (end == 0 || count >= TAC_MAX_ROUTE_POINTS)
        return INFINITY;
    route->count = count;
    for (int i = end; i >= 0; i = work->stops[i].before)
        route->points[--count] = work->stops[i].place;
    return work->stops[end].behind + work->stops[end].ahead;
}

static bool find_best(const chart *map, tac_vec3 from, const route_ends *ends, float radius, tac_route *route)
{
    float straight = least_ahead(ends, from);
    for (size_t i = 0; i < ends->count; i++) {
        if (level_distance(from, ends->places[i]) + ends->dislikes[i] <= straight &&
            chart_is_clear(map, from, ends->places[i], radius + ELBOW_ROOM, radius)) {
            route->count = 2;
            route->points[0] = level(from);
            route->points[1] = level(ends->places[i]);
            return true;
        }
    }
    search work;
    work.map = map;
    work.ends = ends;
    work.least = radius;
    float cost = find(&work, from, radius, straight + FIRST_DETOUR, route);
    if (!isfinite(cost))
        cost = find(&work, from, radius, INFINITY, route);
    if (isfinite(cost))
        find(&work, from, radius + ELBOW_ROOM, cost + WORTHWHILE_DETOUR, route);
    return isfinite(cost);
}

static const char *name_of(const footprint *print)
{
    return print && print->name ? print->name : "a wall";
}

bool route_find(const chart *map, tac_vec3 from, const route_ends *ends, float radius, tac_route *route, tac_error *why)
{
    tac_vec3 start = from;
    if (!chart_covers(map, from))
        return error_set(why, TAC_ERROR_INVALID, "the start is outside the room");
    if (!chart_make_room(map, &start, radius, FURTHEST_ESCAPE))
        return error_set(why, TAC_ERROR_INVALID, "the start is hemmed in by %s",
                         name_of(chart_nearest(map, from, radius)));
    if (ends->count == 0)
        return error_set(why, TAC_ERROR_NOT_FOUND, "there is no room to stand there");
    if (!find_best(map, start, ends, radius, route))
        return error_set(why, TAC_ERROR_NOT_FOUND, "every way there is blocked, or narrower than %.2f m", 2 * radius);
    if (!vec3_equal(start, from)) {
        for (size_t i = route->count++; i > 0; i--)
            route->points[i] = route->points[i - 1];
        route->points[0] = level(from);
    }
    route->length = 0;
    for (size_t i = 1; i < route->count; i++)
        route->length += vec3_distance(route->points[i - 1], route->points[i]);
    return true;
}

void route_ends_add(route_ends *ends, const chart *map, tac_vec3 place, float radius, float dislike)
{
    if (ends->count == ROUTE_MOST_ENDS || !chart_covers(map, place) || chart_nearest(map, place, radius))
        return;
    ends->places[ends->count] = place;
    ends->dislikes[ends->count++] = dislike;
}

bool route_ends_add_near(route_ends *ends, const chart *map, tac_vec3 point, float radius, float range, tac_error *why)
{
    const footprint *nearest = chart_nearest(map, point, radius);
    if (!chart_covers(map, point))
        return error_set(why, TAC_ERROR_NOT_FOUND,
                         map->plan->open ? "that is too far from the room" : "that is outside the room");
    if (!chart_make_room(map, &point, radius, range))
        return error_set(why, TAC_ERROR_NOT_FOUND, "there is no room to stand there, because of %s", name_of(nearest));
    route_ends_add(ends, map, point, radius, 0);
    return true;
}
