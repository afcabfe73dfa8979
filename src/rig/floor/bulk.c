#include "rig/floor/bulk.h"

#include "base/array.h"
#include "base/vecmath.h"

#define PERSON_HEIGHT 1.65f
#define GOLDEN_ANGLE 2.39996323f

/* The axes, along which soles and palms lie flat, and then a spiral that covers the sphere evenly. */
static tac_vec3 direction_at(int index)
{
    static const tac_vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    int step = index - (int)COUNT_OF(axes), steps = BULK_DIRECTIONS - (int)COUNT_OF(axes);
    if (step < 0)
        return axes[index];
    float y = 1 - (2 * (float)step + 1) / (float)steps, out = sqrtf(1 - y * y);
    return vec3(out * cosf(GOLDEN_ANGLE * (float)step), y, out * sinf(GOLDEN_ANGLE * (float)step));
}

static void keep_point(part_bulk *made, tac_vec3 point)
{
    for (int i = 0; i < made->count; i++)
        if (vec3_equal(made->points[i], point))
            return;
    tac_vec3 low = made->count ? made->low : point, high = made->count ? made->high : point;
    made->low = vec3(fminf(low.x, point.x), fminf(low.y, point.y), fminf(low.z, point.z));
    made->high = vec3(fmaxf(high.x, point.x), fmaxf(high.y, point.y), fmaxf(high.z, point.z));
    made->reach = fmaxf(made->reach, vec3_length(point));
    made->points[made->count++] = point;
}

/* A part without skin is the point of its joint. */
static void measure_part(bulk *body, const tac_pose joints[BONES], puppet_part part)
{
    tac_pose places[BONES];
    tac_bone own[BONES];
    int count = 0;
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        if (body->carriers[bone] == part && (skin_bones(body->field) & BONE_BIT(bone))) {
            places[count] = pose_relative(joints[part_bone(part)], joints[bone]);
            own[count++] = bone;
        }
    body->parts[part] = (part_bulk){0};
    for (int i = 0; i < BULK_DIRECTIONS; i++) {
        tac_vec3 direction = direction_at(i), best = VEC3_ZERO;
        for (int j = 0; j < count; j++) {
            tac_vec3 local = skin_farthest(body->field, own[j], quat_unrotate(places[j].rotation, direction));
            tac_vec3 point = pose_apply(places[j], local);
            if (j == 0 || vec3_dot(point, direction) > vec3_dot(best, direction))
                best = point;
        }
        keep_point(&body->parts[part], best);
    }
}

static bone_set leg_bones(tac_side side)
{
    return (BONE_BIT(4) - 1) << bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
}

/* As large as fits inside the limb there. */
static bulk_ball ball_in(const bulk *body, const tac_pose joints[BONES], puppet_part part, tac_vec3 centre,
                         bone_set avoids)
{
    tac_bone bone = part_bone(part);
    tac_skin_hit hit;
    float radius = 0.015f * body->size;
    if (skin_probe_near(body->field, joints, BONE_BIT(bone), pose_apply(joints[bone], centre), 0, &hit))
        radius = fmaxf(radius, -hit.distance);
    return (bulk_ball){part, centre, radius, avoids};
}

static void place_balls(bulk *body, const tac_pose joints[BONES], tac_side side)
{
    const bone_set trunk = BONE_BIT(TAC_BONE_LEFT_UPPER_LEG) - 1, other_leg = leg_bones(!side);
    const bone_set trunk_and_legs = trunk | leg_bones(TAC_LEFT) | leg_bones(TAC_RIGHT);
    puppet_part thigh = part_on(side, PUPPET_THIGH), shin = thigh + 1, foot = thigh + 2;
    puppet_part forearm = part_on(side, PUPPET_FOREARM), hand = forearm + 1;
    const tac_vec3 *offsets = body->bones->offsets;
    const part_bulk *palm = &body->parts[hand], *sole = &body->parts[foot];
    tac_vec3 wrist = offsets[part_bone(hand)], ankle = offsets[part_bone(foot)];
    tac_vec3 fingers = vec3(side == TAC_LEFT ? palm->low.x : palm->high.x, 0, 0);
    tac_bone middle = bone_on(side, TAC_BONE_LEFT_MIDDLE_PROXIMAL);
    tac_vec3 knuckle = skeleton_has(body->bones, middle) ? offsets[middle] : vec3_scale(fingers, 0.6f);
    const bulk_ball balls[SIDE_BALLS] = {
        ball_in(body, joints, forearm, VEC3_ZERO, trunk_and_legs),
        ball_in(body, joints, forearm, vec3_scale(wrist, 0.5f), trunk_and_legs),
        ball_in(body, joints, forearm, wrist, trunk_and_legs),
        [BALL_PALM] = ball_in(body, joints, hand, vec3_scale(knuckle, 0.67f), trunk_and_legs),
        ball_in(body, joints, hand, vec3_scale(knuckle, 0.33f), trunk_and_legs),
        ball_in(body, joints, hand, knuckle, trunk_and_legs),
        ball_in(body, joints, hand, vec3_scale(fingers, 0.9f), trunk_and_legs),
        [BALL_KNEE] = ball_in(body, joints, shin, VEC3_ZERO, other_leg),
        ball_in(body, joints, shin, vec3_scale(ankle, 0.35f), other_leg),
        ball_in(body, joints, shin, vec3_scale(ankle, 0.7f), other_leg),
        ball_in(body, joints, shin, ankle, other_leg | BONE_BIT(TAC_BONE_HIPS)),
        ball_in(body, joints, foot, vec3(0, 0.6f * sole->low.y, 0.7f * sole->low.z), other_leg),
    };
    for (int i = 0; i < SIDE_BALLS; i++)
        body->balls[side * SIDE_BALLS + i] = balls[i];
}

void bulk_measure(bulk *body, const skeleton *bones, const skin *field, const tac_pose standing[BONES])
{
    tac_pose joints[BONES];
    puppet_joints(bones, &(puppet_angles){0}, standing, (const float[]){1, 1}, joints);
    body->bones = bones;
    body->field = field;
    body->size = fmaxf(bones->height, 0.01f) / PERSON_HEIGHT;
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        body->carriers[bone] = part_carrying(bone);
    for (puppet_part part = 0; part < PUPPET_PARTS; part++) {
        body->movers[part] = puppet_movers(part);
        measure_part(body, joints, part);
    }
    place_balls(body, joints, TAC_LEFT);
    place_balls(body, joints, TAC_RIGHT);
}

tac_vec3 bulk_lowest_near(const bulk *body, const puppet *posed, puppet_part part, tac_vec3 near, float range)
{
    const part_bulk *own = &body->parts[part];
    tac_vec3 up = quat_unrotate(posed->parts[part].rotation, VEC3_UP);
    const tac_vec3 *best = NULL;
    float least = INFINITY;
    for (int i = 0; i < own->count; i++) {
        float height = vec3_dot(own->points[i], up);
        if (height < least && vec3_distance(own->points[i], near) <= range) {
            least = height;
            best = &own->points[i];
        }
    }
    return best ? pose_apply(posed->parts[part], *best) : vec3(0, INFINITY, 0);
}

float bulk_height(const bulk *body, const puppet *posed, puppet_part part)
{
    return bulk_lowest_near(body, posed, part, VEC3_ZERO, INFINITY).y;
}
