#include "rig/hull_set.h"

#include "base/error.h"

#define FARTHEST 1e6f /* m from the origin; products of several lengths must stay finite */
#define VOLUME_SAMPLES 512

bool hull_check_extent(extent box, tac_error *error)
{
    if (vec3_equal(box.low, box.high))
        return error_set(error, TAC_ERROR_INVALID, "the shape has no extent: all of its points are in one place");
    if (vec3_length(box.low) > FARTHEST || vec3_length(box.high) > FARTHEST)
        return error_set(error, TAC_ERROR_LIMIT, "the shape reaches more than %.0f m from its origin", FARTHEST);
    return true;
}

float hull_thickness(extent box)
{
    float size = vec3_distance(box.low, box.high), reach = greater(vec3_length(box.low), vec3_length(box.high));
    return greater(0.002f, greater(3e-4f * size, 2e-6f * reach));
}

hull_rules hull_rules_for(float thickness, size_t most_corners)
{
    return (hull_rules){.most_corners = most_corners, .slack = thickness / 10, .thickness = thickness};
}

bool hull_fit(const tac_vec3 *points, size_t count, hull_rules rules, convex_hull *hull)
{
    rules.footed = true;
    return hull_wrap(points, count, rules, hull) && hull_prune(hull, rules);
}

bool hull_set_allocate(hull_set *hulls, size_t count, size_t most_corners)
{
    tac_part *parts = malloc(count * (sizeof(tac_part) + most_corners * sizeof(tac_vec3)));
    *hulls = (hull_set){parts, parts ? count : 0};
    return parts != NULL;
}

void hull_set_store(hull_set hulls, size_t index, size_t most_corners, const convex_hull *hull, float floor)
{
    float lift = greater(floor - extent_of(hull->corners, hull->corner_count).low.y, 0);
    tac_vec3 *corners = (tac_vec3 *)(hulls.parts + hulls.count) + index * most_corners;
    for (size_t i = 0; i < hull->corner_count; i++)
        corners[i] = vec3_mad(hull->corners[i], VEC3_UP, lift);
    hulls.parts[index] = TAC_DEF(tac_part, .kind = TAC_PART_HULL, .pose = POSE_IDENTITY, .points = corners,
                                 .point_count = hull->corner_count);
}

bool hull_of_points(const tac_vec3 *points, size_t count, size_t most_points, hull_set *hull, tac_error *error)
{
    *hull = (hull_set){0};
    if (count == 0)
        return error_set(error, TAC_ERROR_INVALID, "the shape has no points");
    if (most_points < 4)
        return error_set(error, TAC_ERROR_INVALID, "a hull needs at least four corners");
    extent box = extent_of(points, count);
    if (!hull_check_extent(box, error))
        return false;

    size_t most_corners = most_points < TAC_MAX_HULL_POINTS ? most_points : TAC_MAX_HULL_POINTS;
    convex_hull fitted;
    if (!hull_fit(points, count, hull_rules_for(hull_thickness(box), most_corners), &fitted) ||
        !hull_set_allocate(hull, 1, fitted.corner_count))
        return error_memory(error);
    hull_set_store(*hull, 0, fitted.corner_count, &fitted, box.low.y);
    return true;
}

bool hull_of_part(const tac_part *part, convex_hull *hull)
{
    /* Thin enough to leave alone every hull that was made here. */
    float thickness = hull_thickness(extent_of(part->points, part->point_count)) / 2;
    return hull_wrap(part->points, part->point_count,
                     (hull_rules){.most_corners = TAC_MAX_HULL_POINTS, .thickness = thickness}, hull);
}

/* Spreads points evenly by volume, through the cones from one corner to each face. */
static size_t sample_inside(const convex_hull *hull, float volume, tac_vec3 samples[VOLUME_SAMPLES])
{
    size_t count = 0;
    float passed = 0;
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        passed += vec3_dot(triangle_area(&face), vec3_sub(face.at[0], hull->corners[0])) / 3;
        for (; count < VOLUME_SAMPLES && ((float)count + 0.5f) * volume < passed * VOLUME_SAMPLES; count++) {
            float height = cbrtf(fmodf(0.5f + 0.41421356f * (float)count, 1));
            samples[count] = vec3_lerp(hull->corners[0], triangle_sample(&face, count), height);
        }
    }
    return count;
}

/* Removes the samples that are inside a part, and counts the rest. */
static size_t keep_outside(const tac_part *part, tac_vec3 *samples, size_t count)
{
    convex_hull hull;
    extent box = extent_of(part->points, part->point_count);
    if (!vec3_equal(extent_gap(box, extent_of(samples, count)), VEC3_ZERO) || !hull_of_part(part, &hull))
        return count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!hull_contains(&hull, samples[i]))
            samples[kept++] = samples[i];
    return kept;
}

/* Exact where hulls don't overlap. The share of each that an earlier one covers is found by sampling. */
float hull_set_volume(hull_set hulls)
{
    float total = 0;
    for (size_t i = 0; i < hulls.count; i++) {
        convex_hull hull;
        if (!hull_of_part(&hulls.parts[i], &hull))
            continue;
        tac_vec3 samples[VOLUME_SAMPLES];
        float volume = hull_volume(&hull);
        size_t taken = sample_inside(&hull, volume, samples), left = taken;
        for (size_t j = 0; j < i && left > 0; j++)
            left = keep_outside(&hulls.parts[j], samples, left);
        total += left > 0 ? volume * (float)left / (float)taken : 0;
    }
    return total;
}
