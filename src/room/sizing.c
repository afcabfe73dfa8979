#include "room/sizing.h"

#include "base/text.h"
#include "base/vecmath.h"
#include "rig/hull.h"

#define LEVEL_COSINE 0.7f
#define UPRIGHT_SINE 0.25f
#define WORTH_TURNING 0.9f /* a box of this share of the area, or less */
#define FILLS_ITS_BOX 0.9f
#define ROUNDING 1e-5f

static tac_quat facing(tac_vec3 up, tac_vec3 right)
{
    return quat_aiming(VEC3_UP, VEC3_X, up, right);
}

/* The same axes, renamed so that +Y is the one nearest to up. X stays X unless that is the one. */
static tac_quat stood_up(tac_quat rotation)
{
    tac_vec3 axes[] = {quat_rotate(rotation, VEC3_UP), quat_rotate(rotation, VEC3_FRONT),
                       quat_rotate(rotation, VEC3_X)};
    size_t best = 0;
    for (size_t i = 1; i < COUNT_OF(axes); i++)
        best = fabsf(axes[i].y) > fabsf(axes[best].y) + 1e-3f ? i : best;
    if (best == 0 && axes[0].y > 0)
        return rotation;
    return facing(vec3_scale(axes[best], copysignf(1, axes[best].y)), axes[best == 2 ? 0 : 2]);
}

/* Sets the centre, size and top from points in the room, and the rotation that the surface already has. */
static void fit_box(tac_surface *piece, const tac_vec3 *points, size_t count)
{
    tac_pose frame = {points[0], piece->pose.rotation};
    point_bounds box = points_bounds(points, count, frame);
    piece->pose.position = pose_apply(frame, vec3_lerp(box.low, box.high, 0.5f));
    piece->size = vec3_sub(box.high, box.low);
    piece->top = points_bounds(points, count, POSE_IDENTITY).high.y;
}

/* A mesh or a polygon may lie askew in its frame. Its tightest box is then along a line between two of its corners. */
static void turn_to_fit(tac_surface *piece, const tac_vec3 *corners, size_t count)
{
    tac_surface trial = *piece;
    tac_vec3 up = quat_rotate(piece->pose.rotation, VEC3_UP);
    float least = WORTH_TURNING * piece->size.x * piece->size.z;
    for (size_t i = 0; count <= ROOM_HULL_CORNERS && i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            trial.pose.rotation = facing(up, vec3_sub(corners[i], corners[k]));
            fit_box(&trial, corners, count);
            if (trial.size.x * trial.size.z < least) {
                least = 0.999f * trial.size.x * trial.size.z;
                *piece = trial;
            }
        }
    }
}

static bool measure_plane(const scanned *thing, surface *piece)
{
    if (!points_append(&piece->outline, &thing->points, thing->pose))
        return false;
    tac_surface *shown = &piece->shown;
    tac_vec3 normal = quat_rotate(thing->pose.rotation, vec3(0, -1, 0));
    bool is_level = fabsf(normal.y) > LEVEL_COSINE;
    if (is_level) {
        normal = vec3_scale(normal, copysignf(1, normal.y));
        shown->pose.rotation = facing(normal, quat_rotate(thing->pose.rotation, VEC3_X));
    } else {
        shown->pose.rotation = facing(vec3_reject(VEC3_UP, normal), vec3_cross(VEC3_UP, normal));
    }
    fit_box(shown, piece->outline.items, piece->outline.count);
    if (is_level)
        turn_to_fit(shown, piece->outline.items, piece->outline.count);
    /* Files turn their planes by a quarter, whose rounding would leave a floor's top a hair off zero. */
    if (is_level && shown->top - shown->pose.position.y < ROUNDING)
        shown->top = shown->pose.position.y;
    *(is_level ? &shown->size.y : &shown->size.z) = 0;
    if (vec3_dot(polygon_normal(piece->outline.items, piece->outline.count), normal) < 0)
        polygon_reverse(&piece->outline);
    shown->outline_count = piece->outline.count;
    return true;
}

static void measure_box(const scanned *thing, tac_surface *piece)
{
    tac_quat turn = quat_mul(quat_inverse(piece->pose.rotation), thing->pose.rotation);
    tac_vec3 size = quat_rotate(turn, thing->size);
    piece->size = vec3(fabsf(size.x), fabsf(size.y), fabsf(size.z));
    piece->top = 2 * piece->pose.position.y - surface_bottom(piece);
}

static bool measure_mesh(const scanned *thing, surface *piece)
{
    tac_surface *shown = &piece->shown;
    point_array posed = {0};
    convex_hull hull;
    hull_rules rules = {.most_corners = ROOM_HULL_CORNERS, .slack = 0.003f, .thickness = 0.02f};
    bool ok = points_append(&posed, &thing->points, thing->pose) && hull_wrap(posed.items, posed.count, rules, &hull);
    if (ok) {
        fit_box(shown, posed.items, posed.count);
        turn_to_fit(shown, hull.corners, hull.corner_count);
        fit_box(shown, posed.items, posed.count);
        if (hull_volume(&hull) < FILLS_ITS_BOX * shown->size.x * shown->size.y * shown->size.z)
            ok = points_append(&piece->hull, &(point_array){hull.corners, hull.corner_count, 0},
                               pose_inverse(shown->pose));
    }
    array_free(&posed);
    return ok;
}

bool sizing_measure(const scanned *thing, surface *piece)
{
    text_copy(piece->source_id, sizeof piece->source_id, thing->source_id);
    text_copy(piece->source_label, sizeof piece->source_label, thing->source_label);
    piece->shown.label = thing->label;
    piece->shown.pose = (tac_pose){thing->pose.position, stood_up(thing->pose.rotation)};
    if (thing->kind == SCANNED_PLANE)
        return measure_plane(thing, piece);
    if (thing->kind == SCANNED_MESH)
        return measure_mesh(thing, piece);
    measure_box(thing, &piece->shown);
    return true;
}

bool surface_is_level(const tac_surface *piece)
{
    return piece->outline_count > 0 && piece->size.y == 0;
}

bool surface_is_upright(const tac_surface *piece)
{
    return piece->outline_count > 0 && piece->size.y > 0 &&
           fabsf(quat_rotate(piece->pose.rotation, VEC3_FRONT).y) < UPRIGHT_SINE;
}

float surface_bottom(const tac_surface *piece)
{
    tac_vec3 up = quat_unrotate(piece->pose.rotation, VEC3_UP);
    return piece->pose.position.y - vec3_dot(vec3(fabsf(up.x), fabsf(up.y), fabsf(up.z)), piece->size) / 2;
}
