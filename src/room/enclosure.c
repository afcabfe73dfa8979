#include "room/enclosure.h"

#include "base/sort.h"
#include "base/vecmath.h"
#include "room/footprint.h"

#define TOUCHING 0.002f
#define CORNER_GAP 0.35f
#define LEAST_SINE 0.05f /* lines that are nearer to parallel have no corner that can be trusted */
#define SQUARE_SINE 0.1f
#define STRAIGHT 0.004f

enum {
    MOST_LINKS = 12000,
    BUCKETS = 4096,
};

static tac_vec3 line_direction(floor_line line)
{
    return vec3_direction(vec3_sub(line.ends[1], line.ends[0]), VEC3_X);
}

static level_box box_of_line(const void *lines, size_t index)
{
    const floor_line *line = (const floor_line *)lines + index;
    return box_along(line->ends[0], line->ends[1], 0);
}

static tac_vec3 nearest_on(floor_line line, tac_vec3 point)
{
    return nearest_on_level_line(line.ends[0], line.ends[1], point);
}

static float distance_to(floor_line line, tac_vec3 point)
{
    return vec3_distance(nearest_on(line, point), point);
}

/* How far along a ray it meets the endless line. NaN, which fails every comparison, if they are too near parallel. */
static float meeting(tac_vec3 from, tac_vec3 way, floor_line line, float least_sine)
{
    tac_vec3 along = line_direction(line);
    float sine = vec3_cross(way, along).y;
    return fabsf(sine) > least_sine ? vec3_cross(vec3_sub(line.ends[0], from), along).y / sine : NAN;
}

/* An end of a line, and the way in which the line would go on. */
typedef struct loose_end {
    tac_vec3 at, way;
    size_t line;
} loose_end;

/* By way of the corner that the two would make or, for lines that run on from each other, straight across. A short line
 * mustn't take the corner at its other end for this one's. */
static bool find_join(const floor_lines *lines, const box_index *nearby, loose_end end, floor_line *join)
{
    floor_line own = lines->items[end.line];
    float least = INFINITY, back = fminf(CORNER_GAP, vec3_distance(own.ends[0], own.ends[1]) / 2);
    FOR_EACH_NEAR(i, nearby, nearby->count, box_round(end.at, 2 * CORNER_GAP)) {
        floor_line other = lines->items[i];
        float ahead = meeting(end.at, end.way, other, LEAST_SINE);
        tac_vec3 corner = vec3_mad(end.at, end.way, ahead);
        float gap = distance_to(other, corner), cost = fabsf(ahead) + gap;
        if (!(ahead > -back && ahead < CORNER_GAP && gap < CORNER_GAP)) {
            float beyond = fmaxf(vec3_dot(vec3_sub(other.ends[0], end.at), end.way),
                                 vec3_dot(vec3_sub(other.ends[1], end.at), end.way));
            corner = end.at;
            gap = distance_to(other, corner);
            cost = beyond > CORNER_GAP / 2 && gap < CORNER_GAP ? 2 * gap : INFINITY;
        }
        if (i != end.line && cost < least) {
            least = cost;
            *join = (floor_line){{corner, nearest_on(other, corner)}};
        }
    }
    return isfinite(least);
}

/* A missing wall runs on from the one that ends, or is square to it. */
static bool could_be_a_wall(loose_end a, loose_end b)
{
    tac_vec3 across = vec3_direction(vec3_sub(b.at, a.at), VEC3_ZERO);
    float ahead = vec3_dot(across, a.way), aside = fabsf(vec3_cross(across, a.way).y);
    return a.line != b.line && (fabsf(ahead) < SQUARE_SINE || (ahead > 0 && aside < SQUARE_SINE));
}

static bool add_line(floor_lines *lines, tac_vec3 from, tac_vec3 to)
{
    return vec3_distance(from, to) < TOUCHING / 2 || array_push(lines, (floor_line){{from, to}});
}

bool enclosure_mend(floor_lines *lines)
{
    ARRAY(loose_end) loose = {0};
    box_index nearby = {0};
    bool ok = box_index_build(&nearby, lines->items, lines->count, box_of_line);
    for (size_t i = 0; ok && i < 2 * nearby.count; i++) {
        floor_line line = lines->items[i / 2], join;
        loose_end end = {line.ends[i % 2], vec3_scale(line_direction(line), i % 2 ? 1 : -1), i / 2};
        if (find_join(lines, &nearby, end, &join))
            ok = add_line(lines, end.at, join.ends[0]) && add_line(lines, join.ends[0], join.ends[1]);
        else
            ok = array_push(&loose, end);
    }
    for (size_t i = 0; ok && i < loose.count; i++) {
        loose_end end = loose.items[i];
        tac_vec3 to = end.at;
        float least = INFINITY;
        for (size_t k = 0; k < loose.count; k++) {
            float distance = vec3_distance(end.at, loose.items[k].at);
            if (distance < least && distance > CORNER_GAP / 2 && could_be_a_wall(end, loose.items[k])) {
                least = distance;
                to = loose.items[k].at;
            }
        }
        ok = add_line(lines, end.at, to);
    }
    array_free(&loose);
    box_index_free(&nearby);
    return ok;
}

/* Lists are chained by indices, which count from 1 so that zero ends one. */
typedef struct web_knot {
    tac_vec3 at;
    uint32_t last_link, earlier; /* that leads from it; in its bucket */
} web_knot;

/* One way along a stretch of line that nothing crosses. Links come in pairs: `index ^ 1` is the way back. */
typedef struct web_link {
    size_t from;
    uint32_t earlier; /* from the same knot */
    float yaw;
    bool walked;
} web_link;

typedef struct line_web {
    box_index nearby; /* of the lines */
    ARRAY(web_knot) knots;
    ARRAY(web_link) links;
    uint32_t buckets[BUCKETS];
} line_web;

/* Of a narrow strip that runs askew to any usual wall. A point that touches this one is in the same, or the next. */
static uint32_t *bucket_of(line_web *web, tac_vec3 point, int offset)
{
    long strip = lroundf((0.87f * point.x + 0.49f * point.z) / (4 * TOUCHING));
    return &web->buckets[(unsigned long)(strip + offset) % BUCKETS];
}

/* The first that it touches, or else a new one. */
static bool find_knot(line_web *web, tac_vec3 point, size_t *index)
{
    *index = web->knots.count;
    for (int offset = -1; offset <= 1; offset++)
        for (uint32_t i = *bucket_of(web, point, offset); i; i = web->knots.items[i - 1].earlier)
            if (i - 1 < *index && vec3_distance(web->knots.items[i - 1].at, point) < 2 * TOUCHING)
                *index = i - 1;
    if (*index < web->knots.count)
        return true;
    uint32_t *bucket = bucket_of(web, point, 0), earlier = *bucket;
    *bucket = (uint32_t)*index + 1;
    return array_push(&web->knots, (web_knot){.at = point, .earlier = earlier});
}

static bool add_way(line_web *web, size_t from, size_t to)
{
    web_knot *start = &web->knots.items[from];
    web_link way = {from, start->last_link, yaw_toward(vec3_sub(web->knots.items[to].at, start->at)), false};
    start->last_link = (uint32_t)web->links.count + 1;
    return array_push(&web->links, way);
}

static bool add_link(line_web *web, size_t from, size_t to)
{
    if (from == to)
        return true;
    for (uint32_t i = web->knots.items[from].last_link; i; i = web->links.items[i - 1].earlier)
        if (web->links.items[(i - 1) ^ 1].from == to)
            return true;
    return add_way(web, from, to) && add_way(web, to, from);
}

/* Cuts a line wherever another crosses it or ends on it. `cuts` has room for three numbers for each line. */
static bool weave_line(line_web *web, const floor_lines *lines, floor_line line, float *cuts)
{
    tac_vec3 start = line.ends[0], way = line_direction(line);
    float length = vec3_distance(start, line.ends[1]);
    size_t count = 0;
    FOR_EACH_NEAR(i, &web->nearby, lines->count, box_along(start, line.ends[1], 2 * TOUCHING)) {
        floor_line other = lines->items[i];
        float crossing = meeting(start, way, other, 1e-3f);
        if (crossing > 0 && crossing < length && distance_to(other, vec3_mad(start, way, crossing)) < TOUCHING)
            cuts[count++] = crossing;
        for (size_t k = 0; k < 2; k++)
            if (distance_to(line, other.ends[k]) < TOUCHING)
                cuts[count++] = vec3_dot(vec3_sub(other.ends[k], start), way);
    }
    floats_sort(cuts, count);
    for (size_t i = 0, before = 0, knot; i < count && web->links.count < MOST_LINKS; i++, before = knot)
        if (!find_knot(web, vec3_mad(start, way, cuts[i]), &knot) || (i > 0 && !add_link(web, before, knot)))
            return false;
    return true;
}

/* The sharpest turn to one side, by which a walk goes once round a face of the web. */
static size_t next_link(const line_web *web, size_t link)
{
    size_t best = link ^ 1;
    web_link back = web->links.items[best];
    float least = INFINITY;
    for (uint32_t i = web->knots.items[back.from].last_link; i; i = web->links.items[i - 1].earlier) {
        float turn = web->links.items[i - 1].yaw - back.yaw;
        turn += turn <= 0 ? 2 * PI : 0;
        if (turn <= least) {
            least = turn;
            best = i - 1;
        }
    }
    return best;
}

/* A walk that comes back to a knot has closed a loop, or gone out and back along a loose line. Either is cut off. */
static bool walk_face(line_web *web, size_t link, point_array *path, point_array *largest, float *its_area)
{
    path->count = 0;
    for (bool done = false; !done; link = next_link(web, link)) {
        done = web->links.items[link].walked;
        web->links.items[link].walked = true;
        tac_vec3 knot = web->knots.items[web->links.items[link].from].at;
        size_t first = 0;
        while (first < path->count && !vec3_equal(path->items[first], knot))
            first++;
        if (first < path->count) {
            point_array loop = {path->items + first, path->count - first, 0};
            float area = fabsf(polygon_area(loop.items, loop.count));
            if (area > *its_area) {
                *its_area = area;
                largest->count = 0;
                if (!points_append(largest, &loop, POSE_IDENTITY))
                    return false;
            }
        }
        path->count = first;
        if (!array_push(path, knot))
            return false;
    }
    return true;
}

bool enclosure_trace(const floor_lines *lines, point_array *outline, bool *tangled)
{
    line_web web = {0};
    point_array path = {0};
    float *cuts = malloc((3 * lines->count + 1) * sizeof *cuts);
    float area = 0;
    bool ok = cuts && box_index_build(&web.nearby, lines->items, lines->count, box_of_line);
    outline->count = 0;
    for (size_t i = 0; ok && i < lines->count && web.links.count < MOST_LINKS; i++)
        ok = weave_line(&web, lines, lines->items[i], cuts);
    *tangled = web.links.count >= MOST_LINKS;
    for (size_t i = 0; ok && !*tangled && i < web.links.count; i++)
        ok = web.links.items[i].walked || walk_face(&web, i, &path, outline, &area);
    polygon_simplify(outline, STRAIGHT);
    if (polygon_area(outline->items, outline->count) < 0)
        polygon_reverse(outline);
    free(cuts);
    array_free(&path);
    box_index_free(&web.nearby);
    array_free(&web.knots);
    array_free(&web.links);
    return ok;
}
