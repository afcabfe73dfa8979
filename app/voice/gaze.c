#include "voice/gaze.h"

#include <math.h>

#define GAZE_RANGE 12.0f /* metres */

static tac_quat multiply(tac_quat a, tac_quat b)
{
    return (tac_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static float norm(tac_quat q)
{
    return sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
}

tac_vec3 gaze_apply(tac_pose pose, tac_vec3 point)
{
    tac_quat q = pose.rotation;
    tac_quat turned =
        multiply(multiply(q, (tac_quat){point.x, point.y, point.z, 0}), (tac_quat){-q.x, -q.y, -q.z, q.w});
    return (tac_vec3){pose.position.x + turned.x, pose.position.y + turned.y, pose.position.z + turned.z};
}

tac_vec3 gaze_locate(tac_pose pose, tac_vec3 point)
{
    tac_quat q = pose.rotation;
    tac_vec3 from = pose.position;
    return gaze_apply((tac_pose){.rotation = {-q.x, -q.y, -q.z, q.w}},
                      (tac_vec3){point.x - from.x, point.y - from.y, point.z - from.z});
}

static tac_vec3 ahead(tac_pose eyes)
{
    return gaze_apply((tac_pose){.rotation = eyes.rotation}, (tac_vec3){0, 0, -1});
}

static tac_quat about_up(float angle)
{
    return (tac_quat){0, sinf(angle / 2), 0, cosf(angle / 2)};
}

bool gaze_is_tracked(tac_pose eyes)
{
    return isnormal(norm(eyes.rotation)) && isfinite(eyes.position.x + eyes.position.y + eyes.position.z);
}

tac_pose gaze_compose(tac_pose outer, tac_pose inner)
{
    tac_quat q = multiply(outer.rotation, inner.rotation);
    float length = norm(q);
    return (tac_pose){gaze_apply(outer, inner.position), {q.x / length, q.y / length, q.z / length, q.w / length}};
}

tac_pose gaze_level(tac_pose eyes)
{
    tac_vec3 way = ahead(eyes);
    return (tac_pose){eyes.position, about_up(atan2f(-way.x, -way.z))};
}

tac_pose gaze_toward(tac_vec3 from, tac_vec3 to)
{
    float pitch = atan2f(to.y - from.y, hypotf(to.x - from.x, to.z - from.z));
    tac_quat tilt = {sinf(pitch / 2), 0, 0, cosf(pitch / 2)};
    return (tac_pose){from, multiply(about_up(atan2f(from.x - to.x, from.z - to.z)), tilt)};
}

tac_pose gaze_turn(tac_pose eyes, bearing side)
{
    if (side == BEARING_AHEAD || !gaze_is_tracked(eyes))
        return eyes;
    return gaze_compose(gaze_level(eyes), (tac_pose){.rotation = about_up((float)side * (float)M_PI_2)});
}

float gaze_span(tac_vec3 a, tac_vec3 b)
{
    return hypotf(hypotf(b.x - a.x, b.y - a.y), b.z - a.z);
}

float gaze_distance(tac_pose eyes, tac_vec3 point)
{
    return gaze_span(eyes.position, point);
}

float gaze_alignment(tac_pose eyes, tac_vec3 point)
{
    tac_vec3 way = ahead(eyes), from = eyes.position;
    float along = way.x * (point.x - from.x) + way.y * (point.y - from.y) + way.z * (point.z - from.z);
    return along / fmaxf(gaze_distance(eyes, point), 1e-3f);
}

bool gaze_find_footing(const tac_world *world, tac_pose eyes, tac_footing *met)
{
    *met = TAC_DEF(tac_footing);
    tac_landing landing =
        gaze_is_tracked(eyes)
            ? tac_world_find_landing(world, eyes.position, gaze_apply(eyes, (tac_vec3){0, 0, -GAZE_RANGE}), 0,
                                     (tac_body){0}, met)
            : TAC_LANDING_NONE;
    return landing == TAC_LANDING_ON_TOP || landing == TAC_LANDING_NO_FLAT_TOP;
}

const tac_surface *gaze_find_surface(const tac_world *world, tac_pose eyes, tac_label label)
{
    tac_footing met;
    if (gaze_find_footing(world, eyes, &met) && met.surface && met.surface->label == label)
        return met.surface;
    const tac_room *room = tac_world_get_room(world);
    const tac_room_info *info = room ? tac_room_get_info(room) : NULL;
    const tac_surface *best = NULL;
    for (size_t i = 0; info && i < info->surface_count; i++) {
        const tac_surface *each = info->surfaces[i];
        if (each->label == label && (label != TAC_LABEL_OTHER || (each->affords & TAC_AFFORDS_SIT)) &&
            (!best || gaze_alignment(eyes, each->pose.position) > gaze_alignment(eyes, best->pose.position)))
            best = each;
    }
    return best;
}
