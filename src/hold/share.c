#include "hold/share.h"

#include "base/vecmath.h"

/* Hands further apart than about twice this steer by where they are; closer ones steer with their wrists. */
#define WRIST_LEVER 0.05f

/* A wrist turned further than this from the body has no more say. */
#define WRIST_SAY (20 * DEGREES)

#define PASSES 3

/* A wrist's say fades to nothing at half a turn, where its shortest way round changes sides. */
static tac_vec3 wrist_pull(tac_vec3 error)
{
    return vec3_scale(vec3_limit(error, WRIST_SAY), clamp((PI - vec3_length(error)) / (PI / 2), 0, 1));
}

/* Solves a symmetric 3 x 3 system by Cramer's rule. */
static tac_vec3 solve(const tac_vec3 rows[3], tac_vec3 b)
{
    tac_vec3 first = vec3_cross(rows[1], rows[2]);
    tac_vec3 x =
        vec3(vec3_dot(b, first), vec3_dot(b, vec3_cross(rows[2], rows[0])), vec3_dot(b, vec3_cross(rows[0], rows[1])));
    return vec3_scale(x, 1 / vec3_dot(rows[0], first));
}

/* One Gauss-Newton step on the weighted squares of the hands' distances and their wrists' turns. */
static tac_vec3 best_turn(const wish *wishes, size_t count, tac_quat rotation, tac_vec3 grip_centre,
                          tac_vec3 goal_centre, float strength)
{
    const float wrist_weight = WRIST_LEVER * WRIST_LEVER;
    tac_vec3 rows[3] = {{wrist_weight, 0, 0}, {0, wrist_weight, 0}, {0, 0, wrist_weight}};
    tac_vec3 pull = VEC3_ZERO;
    for (size_t i = 0; i < count; i++) {
        float weight = wishes[i].strength / strength;
        tac_vec3 arm = quat_rotate(rotation, vec3_sub(wishes[i].grip.position, grip_centre));
        tac_vec3 wanted = vec3_sub(wishes[i].goal.position, goal_centre);
        tac_vec3 wrist = wrist_pull(quat_error(quat_mul(rotation, wishes[i].grip.rotation), wishes[i].goal.rotation));
        pull = vec3_mad(pull, vec3_mad(vec3_cross(arm, wanted), wrist, wrist_weight), weight);

        /* Hands that pull apart have that much more leverage, and a full step would overshoot. */
        tac_vec3 along = vec3_direction(arm, VEC3_ZERO);
        float lever = weight * vec3_length(arm) * fmaxf(vec3_length(arm), vec3_length(wanted));
        rows[0] = vec3_mad(rows[0], vec3_reject(vec3(1, 0, 0), along), lever);
        rows[1] = vec3_mad(rows[1], vec3_reject(vec3(0, 1, 0), along), lever);
        rows[2] = vec3_mad(rows[2], vec3_reject(vec3(0, 0, 1), along), lever);
    }
    return vec3_limit(solve(rows, pull), WRIST_SAY);
}

tac_pose share_agree(const wish *wishes, size_t count, tac_pose pose)
{
    float strength = 0;
    for (size_t i = 0; i < count; i++)
        strength += wishes[i].strength;

    /* Summed from the first hand, to keep precision far from the origin. */
    tac_vec3 grip_centre = VEC3_ZERO;
    tac_vec3 goal_offset = VEC3_ZERO;
    for (size_t i = 0; i < count; i++) {
        float weight = wishes[i].strength / strength;
        grip_centre = vec3_mad(grip_centre, wishes[i].grip.position, weight);
        goal_offset = vec3_mad(goal_offset, vec3_sub(wishes[i].goal.position, wishes[0].goal.position), weight);
    }
    tac_vec3 goal_centre = vec3_add(wishes[0].goal.position, goal_offset);

    for (int i = 0; i < PASSES; i++)
        pose.rotation =
            quat_turned(pose.rotation, best_turn(wishes, count, pose.rotation, grip_centre, goal_centre, strength));
    pose.position = vec3_sub(goal_centre, quat_rotate(pose.rotation, grip_centre));
    return pose;
}

tac_pose share_agree_on_rail(const wish *wishes, size_t count, tac_pose pose, const rail *track)
{
    const float wrist_weight = WRIST_LEVER * WRIST_LEVER;
    float along = 0;
    float weight = 0;
    for (size_t i = 0; i < count; i++) {
        tac_pose grip = pose_mul(pose, wishes[i].grip);
        tac_vec3 arm = vec3_reject(vec3_sub(grip.position, track->pivot), track->axis);
        tac_vec3 wanted = vec3_sub(wishes[i].goal.position, track->pivot);
        tac_vec3 wrist = wrist_pull(quat_error(grip.rotation, wishes[i].goal.rotation));
        tac_vec3 pull = track->turns ? vec3_mad(vec3_cross(arm, wanted), wrist, wrist_weight)
                                     : vec3_sub(wishes[i].goal.position, grip.position);
        along += wishes[i].strength * vec3_dot(pull, track->axis);
        weight += wishes[i].strength * (track->turns ? vec3_dot(arm, wanted) + wrist_weight : 1);
    }
    float move = track->turns ? atan2f(along, weight) : along / weight;
    move = clamp(track->position + move, track->low, track->high) - track->position;
    if (!track->turns)
        return (tac_pose){vec3_mad(pose.position, track->axis, move), pose.rotation};
    tac_pose turn = {track->pivot, quat_about(track->axis, move)};
    return pose_mul(turn, pose_relative(pose_at(track->pivot), pose));
}
