#include "rig/arm.h"

#include "base/vecmath.h"
#include "rig/hinge.h"

/* From here on an arm straightens ever more slowly, or its elbow would snap the last of the way. */
#define SOFT_EXTENSION 0.98f
#define MOST_EXTENSION 0.997f
#define LEAST_EXTENSION 0.2f

#define HAND_SAY 0.85f
#define ELBOW_RANGE (110 * DEGREES)
/* Toward the body it goes only as far as hanging straight down: the ribs are in the way. */
#define ELBOW_RANGE_INWARD (12 * DEGREES)
#define ELBOW_RATE 6.0f
#define ELBOW_SPEED 1.0f
#define ELBOW_HEADROOM 0.05f

/* The circle that the elbow can be on, from the shoulder. */
static hinge_circle circle_of(const arm_bones *arm, tac_vec3 wrist)
{
    float length = arm->upper + arm->lower;
    float extension = fmaxf(vec3_distance(wrist, arm->shoulder) / length, LEAST_EXTENSION);
    const float left = MOST_EXTENSION - SOFT_EXTENSION;
    if (extension > SOFT_EXTENSION)
        extension = MOST_EXTENSION - left * expf((SOFT_EXTENSION - extension) / left);

    tac_vec3 axis = vec3_direction(vec3_sub(wrist, arm->shoulder), VEC3_FORWARD);
    return hinge_between(VEC3_ZERO, vec3_scale(axis, extension * length), arm->upper, arm->lower);
}

/* Down, back and out, for an arm in the middle of its range, and carried from there to any other direction. Projecting
 * it instead would flip the elbow whenever the arm passes that very direction. This flips only through the neck. */
static tac_vec3 reference_of(const arm_bones *arm, tac_vec3 axis)
{
    float out = arm_outward(arm->side).x;
    tac_vec3 middle = vec3_direction(vec3(0.65f * out, -0.3f, -0.7f), VEC3_FORWARD);
    tac_vec3 reference = vec3_direction(vec3_reject(vec3(0.5f * out, -1, 0.4f), middle), VEC3_UP);
    return quat_rotate(quat_between(middle, axis), reference);
}

/* Turns the elbow toward its lowest place until it isn't far above both shoulder and wrist. */
static tac_vec3 kept_low(hinge_circle circle, tac_vec3 elbow)
{
    tac_vec3 down = vec3_reject(vec3(0, -1, 0), circle.axis);
    float swing = circle.radius * vec3_length(down);
    float room = fmaxf(circle.end.y, 0) + ELBOW_HEADROOM - circle.centre.y;
    if (swing <= room)
        return elbow;
    down = vec3_direction(down, elbow);
    float widest = PI / 2 + asinf(clamp(room / swing, -1, 1));
    return quat_rotate(quat_about(circle.axis, clamp(vec3_angle_about(circle.axis, down, elbow), -widest, widest)),
                       down);
}

tac_vec3 elbow_wanted(const arm_bones *arm, tac_vec3 wrist, tac_quat hand)
{
    hinge_circle circle = circle_of(arm, wrist);
    tac_vec3 reference = reference_of(arm, circle.axis);

    /* A forearm leaves the hand by its wrist, and the elbow points where the little finger is. */
    tac_vec3 hint = vec3_reject(quat_rotate(hand, vec3(0, 1, 0.35f)), circle.axis);
    float angle = vec3_angle_about(circle.axis, reference, hint);
    /* A hint that is faint, or that points the opposite way, could mean either way round. */
    float say = HAND_SAY * clamp(vec3_length(hint) / 0.6f, 0, 1) * clamp((PI - fabsf(angle)) / (40 * DEGREES), 0, 1);
    float inward = arm_outward(arm->side).x;
    angle = inward * clamp(inward * say * angle, -ELBOW_RANGE, ELBOW_RANGE_INWARD);
    return kept_low(circle, quat_rotate(quat_about(circle.axis, angle), reference));
}

static tac_vec3 across(const arm_bones *arm, tac_vec3 axis, tac_vec3 elbow)
{
    tac_vec3 way = vec3_direction(vec3_reject(elbow, axis), VEC3_ZERO);
    return vec3_equal(way, VEC3_ZERO) ? reference_of(arm, axis) : way;
}

tac_vec3 elbow_follow(const arm_bones *arm, tac_vec3 wrist, tac_vec3 elbow, tac_vec3 wanted, float dt)
{
    hinge_circle circle = circle_of(arm, wrist);
    elbow = across(arm, circle.axis, elbow);
    float step = fminf(ELBOW_RATE, ELBOW_SPEED / fmaxf(circle.radius, 1e-4f)) * dt;
    return quat_rotate(quat_about(circle.axis, clamp(vec3_angle_about(circle.axis, elbow, wanted), -step, step)),
                       elbow);
}

arm_pose arm_solve(const arm_bones *arm, tac_vec3 wrist, tac_vec3 elbow)
{
    hinge_circle circle = circle_of(arm, wrist);
    elbow = across(arm, circle.axis, elbow);
    tac_vec3 joint = hinge_point(circle, elbow);

    /* In a T-pose a bone points outward, and its elbow backward. */
    tac_vec3 out = arm_outward(arm->side);
    tac_vec3 hinge = vec3_scale(vec3_cross(elbow, circle.axis), out.x);
    return (arm_pose){
        {arm->shoulder, quat_aiming(out, VEC3_UP, joint, hinge)},
        {vec3_add(arm->shoulder, joint), quat_aiming(out, VEC3_UP, vec3_sub(circle.end, joint), hinge)},
        vec3_add(arm->shoulder, circle.end),
    };
}
