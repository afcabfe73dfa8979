#include "player/surfaces.h"

#include "physics/measure.h"
#include "props/layers.h"

/* The normal's height on the steepest slope that bears a body. */
#define LEVEL_ENOUGH 0.7f

/* Heights this close are one surface. */
#define SAME_HEIGHT 0.06f

/* Nobody climbs unseen onto anything higher: it is a table that they lean over. */
#define HIGHEST_BED 0.7f

#define LOWEST_SEAT 0.15f

/* As a share of the leg. Anything higher is more often a table than a seat. */
#define HIGHEST_CHAIR 0.75f

/* Longer than a jump over a box keeps the head high. */
#define CHANGE_SECONDS 0.3f

const field surfaces_fields[] = {
    FIELD(surfaces, support, FIELD_FLOATS),
    FIELD(surfaces, doubt, FIELD_FLOATS),
    FIELD(surfaces, has_seat, FIELD_BOOL),
    FIELD(surfaces, seat, FIELD_FLOATS),
    {0},
};

float surface_under(const cues *now, tac_vec3 point, float lowest)
{
    tac_part ray = sphere_probe(pose_apply(now->origin, point), 0);
    physics_hit hit;
    if (point.y <= lowest ||
        !physics_cast(now->engine, &ray, vec3(0, lowest - point.y, 0), (physics_filter){.mask = LAYER_STATIC}, &hit) ||
        hit.distance == 0 || hit.normal.y < LEVEL_ENOUGH)
        return -INFINITY;
    return point.y - hit.distance;
}

/* Whether the surface at this height goes on to a point that is `offset` from the neck. */
static bool extends(const cues *now, float height, tac_vec3 offset)
{
    tac_vec3 point = vec3_add(now->pivot, offset);
    point.y = height + 2 * SAME_HEIGHT;
    return isfinite(surface_under(now, point, height - 2 * SAME_HEIGHT));
}

/* Whether a body whose head is over this surface must be on it, and not on the floor beside it. */
static bool is_on(const cues *now, float height)
{
    float over_floor = stature_above(now, 0);
    float over_it = stature_above(now, height);
    if (over_floor > 1.03f && over_floor - 1 > 0.6f * fminf(1 - over_it + over_floor - 1, 0.4f))
        return over_it > 0.6f;
    float trunk = now->size.trunk;
    if (over_it < 0.25f && now->crown.y < 0.7f && (height < HIGHEST_BED || now->gaze.y > -0.3f))
        return extends(now, height, vec3_scale(vec3_direction(level(now->crown), VEC3_X), -trunk));

    /* With no edge near enough for the legs to go over. */
    tac_vec3 ahead = ahead_of(now->heading);
    tac_vec3 right = right_of(now->heading);
    float stooped = now->gaze.y < -0.5f ? 1.5f * trunk : 0.4f * trunk;
    return height < HIGHEST_BED && over_floor < 0.9f && extends(now, height, vec3_scale(ahead, -stooped)) &&
           extends(now, height, vec3_scale(right, 0.3f)) && extends(now, height, vec3_scale(right, -0.3f)) &&
           (over_it < 0.42f || extends(now, height, vec3_scale(ahead, 1.4f * now->size.thigh)));
}

/* Someone who sits up on a bed's edge has their feet on the floor again. */
static bool sits_on_edge(const cues *now, float height)
{
    float over_it = stature_above(now, height);
    return over_it > 0.42f && over_it < 0.55f && now->gaze.y > -0.6f && height > LOWEST_SEAT &&
           !extends(now, height, vec3_scale(ahead_of(now->heading), now->size.thigh));
}

static float support_wanted(const surfaces *under, const cues *now, tac_vec3 hips)
{
    float found = surface_under(now, now->pivot, 0.5f * SAME_HEIGHT);
    float held = under->support;
    if (fabsf(found - held) < SAME_HEIGHT && held > 0)
        return sits_on_edge(now, found) ? 0 : found;
    if (isfinite(found) && is_on(now, found) && !sits_on_edge(now, found))
        return found;

    /* The head may be out over the edge, for as long as it hasn't come down with the feet. */
    tac_vec3 back = vec3_scale(ahead_of(now->heading), -0.3f);
    bool stepped_down = fabsf(stature_above(now, fmaxf(found, 0)) - 1) < 0.04f && now->gaze.y > -0.6f;
    if (held > 0 && !stepped_down && !sits_on_edge(now, held) && stature_above(now, held) > 0.05f &&
        (extends(now, held, vec3_sub(hips, now->pivot)) || extends(now, held, back)))
        return held;
    return 0;
}

static bool try_seat(surfaces *under, const cues *now, tac_vec3 point, float shortest, float longest)
{
    const proportions *size = &now->size;
    point.y = now->pivot.y - 0.5f * size->trunk;
    point.y = surface_under(now, point, under->support + LOWEST_SEAT);
    if (!isfinite(point.y) || point.y > under->support + size->leg)
        return false;
    float share = vec3_distance(vec3_mad(point, VEC3_UP, size->seat), now->pivot) / (size->trunk + size->neck);
    float upright = (now->pivot.y - point.y - size->seat) / (size->trunk + size->neck);
    if (share < shortest || share > longest || upright < 2 * shortest - 0.8f)
        return false;
    under->seat = point;
    return true;
}

/* A head is as high over a table that it leans over as over a seat. But the table goes on where the knees would be. */
static bool leans_over(const cues *now, float height, float support)
{
    bool high = height - support > HIGHEST_CHAIR * now->size.leg;
    return (high && stature_above(now, height) < 0.43f) ||
           ((high || now->gaze.y < -0.5f) && extends(now, height, vec3_scale(ahead_of(now->heading), now->size.thigh)));
}

static bool find_seat(surfaces *under, const cues *now, tac_vec3 hips, bool sitting)
{
    if (stature_above(now, under->support) > 0.93f)
        return false;
    if (sitting && (try_seat(under, now, hips, 0.65f, 1.25f) || try_seat(under, now, under->seat, 0.65f, 1.25f)))
        return true;
    const float behind[] = {0.05f, 0.14f, -0.03f, 0.23f};
    for (size_t i = 0; i < sizeof behind / sizeof *behind; i++)
        if (try_seat(under, now, vec3_mad(now->pivot, ahead_of(now->heading), -behind[i]), 0.75f, 1.2f) &&
            !leans_over(now, under->seat.y, under->support))
            return true;
    return false;
}

void surfaces_update(surfaces *under, const cues *now, tac_vec3 hips, bool sitting)
{
    float wanted = support_wanted(under, now, hips);
    bool same = fabsf(wanted - under->support) < SAME_HEIGHT;
    /* A head that has come down through its support can't wait. */
    bool urgent = now->first || stature_above(now, under->support) < 0.05f;
    under->doubt = same ? 0 : under->doubt + now->dt;
    if (same || urgent || under->doubt >= CHANGE_SECONDS) {
        under->support = wanted;
        under->doubt = 0;
    }
    under->has_seat = find_seat(under, now, hips, sitting);
}
