#include "player/torso_pose.h"

#include "player/heading.h"
#include "rig/hinge.h"

#define UPPER_ARM_SHARE 0.53f

/* Of the chest's centre. */
#define SHOULDER_BEHIND 0.01f

/* The chest leans toward a hand that is further than this share of its reach, within these bounds. */
#define EASY_REACH 0.95f
#define LEAN_LEVEL 0.25f
#define LEAN_DOWN 0.05f
#define LEAN_UP 0.12f

/* A simulated forearm that ends within the first of these of its wrist is shown ending on it, and beyond the second
 * as it is. */
#define CLOSES_WITHIN 0.06f
#define PARTS_BEYOND 0.12f

/* ---- Where they should be ---- */

arm_bones torso_arm(const player *person, tac_side side)
{
    tac_profile profile = player_profile(person);
    proportions size = proportions_of(&profile);
    float chest_drop = size.neck - size.chest.y - NECK_PIVOT.y;
    tac_vec3 shoulder = vec3_mad(vec3(0, chest_drop - profile.shoulder_drop, SHOULDER_BEHIND), arm_outward(side),
                                 profile.shoulder_width / 2);
    return (arm_bones){side, shoulder, UPPER_ARM_SHARE * profile.arm_length,
                       (1 - UPPER_ARM_SHARE) * profile.arm_length};
}

static tac_vec3 lean_of(const player *person, tac_pose chest)
{
    tac_vec3 sum = VEC3_ZERO;
    float longest = 0;
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &person->state.hands[side];
        if (!hand_is_present(own))
            continue;
        arm_bones arm = torso_arm(person, side);
        tac_vec3 reach = vec3_sub(hand_wrist(own, tracking_goal(&own->track)), pose_apply(chest, arm.shoulder));
        /* A collarbone that points at the hand already has nothing to add. */
        float along = vec3_dot(vec3_direction(reach, VEC3_UP), quat_rotate(chest.rotation, arm_outward(side)));
        float easy = EASY_REACH * (arm.upper + arm.lower + GIRDLE_REACH * ramp(along, 1, 0.5f));
        tac_vec3 excess = vec3_sub(reach, vec3_limit(reach, easy));
        sum = vec3_add(sum, excess);
        longest = fmaxf(longest, vec3_length(excess));
    }
    tac_vec3 lean = vec3_limit(sum, longest);
    return vec3_mad(vec3_limit(level(lean), LEAN_LEVEL), VEC3_UP, clamp(lean.y, -LEAN_DOWN, LEAN_UP));
}

tac_pose torso_chest_goal(const player *person)
{
    const estimate *guess = &person->state.guess;
    if (is_tracked(person->input.joints[TAC_BONE_CHEST]))
        return pose_mul(person->state.origin, person->input.joints[TAC_BONE_CHEST]);
    tac_profile profile = player_profile(person);
    proportions size = proportions_of(&profile);
    tac_pose chest = trunk_chest(&guess->spine, &size);
    chest.position = vec3_add(chest.position, lean_of(person, chest));

    tac_vec3 up = quat_unrotate(chest.rotation, VEC3_UP);
    float depth = (fabsf(up.x) * TAC_CHEST_WIDTH + fabsf(up.y) * TAC_CHEST_HEIGHT + fabsf(up.z) * TAC_CHEST_DEPTH) / 2;
    float floor = guess->pose.variant == TAC_VARIANT_LEDGE ? guess->under.seat.y : guess->under.support;
    chest.position.y = fmaxf(chest.position.y, floor + depth + 0.01f);
    return pose_mul(person->state.origin, chest);
}

/* False unless the runtime tracks that joint of this arm. */
static bool find_tracked(const player *person, const arm_task *task, tac_bone left, tac_vec3 *in_chest)
{
    tac_pose tracked = person->input.joints[bone_on(task->bones.side, left)];
    *in_chest = pose_unapply(task->chest, pose_apply(person->state.origin, tracked.position));
    return is_tracked(tracked);
}

arm_task torso_arm_task(const player *person, tac_side side, tac_pose chest, tac_pose hand)
{
    const player_hand *own = &person->state.hands[side];
    arm_bones rest = torso_arm(person, side);
    float length = rest.upper + rest.lower;
    arm_task task = {.bones = rest, .chest = chest};
    if (hand_is_present(own)) {
        task.wrist = pose_unapply(chest, hand_wrist(own, hand));
    } else {
        /* An arm whose hand has never been tracked hangs, or lies on the support. */
        tac_vec3 wrist = pose_apply(
            chest, vec3_mad(rest.shoulder, vec3_mad(vec3(0, -0.94f, -0.1f), arm_outward(side), 0.1f), length));
        wrist.y = fmaxf(wrist.y, estimate_support(person) + TAC_UPPER_ARM_RADIUS);
        task.wrist = pose_unapply(chest, wrist);
    }
    tac_vec3 tracked;
    task.bones.shoulder = find_tracked(person, &task, TAC_BONE_LEFT_UPPER_ARM, &tracked)
                              ? girdle_reach(&rest, tracked, task.wrist, length)
                              : girdle_shoulder(&rest, task.wrist);
    return task;
}

tac_vec3 torso_elbow_wanted(const player *person, const arm_task *task)
{
    const arm_bones *arm = &task->bones;
    const player_hand *own = &person->state.hands[arm->side];
    hinge_circle circle = hinge_between(arm->shoulder, task->wrist, arm->upper, arm->lower);
    tac_vec3 elbow;
    if (find_tracked(person, task, TAC_BONE_LEFT_LOWER_ARM, &elbow))
        return vec3_direction(vec3_reject(vec3_sub(elbow, circle.centre), circle.axis), VEC3_UP);
    elbow =
        elbow_wanted(arm, task->wrist,
                     hand_is_present(own) ? pose_relative(task->chest, own->hold.state.goal).rotation : QUAT_IDENTITY);
    float floor = estimate_support(person) + TAC_UPPER_ARM_RADIUS + 0.01f - task->chest.position.y;
    return hinge_above(circle, elbow, quat_unrotate(task->chest.rotation, VEC3_UP), floor, arm_outward(arm->side));
}

arm_pose torso_arm_solve(const arm_task *task, tac_vec3 elbow)
{
    arm_pose arm = arm_solve(&task->bones, task->wrist, elbow);
    return (arm_pose){pose_mul(task->chest, arm.upper), pose_mul(task->chest, arm.lower),
                      pose_apply(task->chest, arm.end)};
}

/* ---- What is shown ---- */

tac_vec3 torso_forearm_end(const player *person, tac_side side)
{
    tac_pose forearm = person->state.body.parts[upper_part(side) + 1].motion.pose;
    return pose_apply(forearm, vec3_scale(arm_outward(side), torso_arm(person, side).lower));
}

/* The solver leaves each joint a little open, and the forearm a little behind its hand. This closes them. */
void torso_pose_arm(const player *person, tac_side side, tac_pose joints[4])
{
    const limb *parts = person->state.body.parts;
    const player_hand *own = &person->state.hands[side];
    tac_pose chest = parts[PART_CHEST].motion.pose;
    tac_pose upper = parts[upper_part(side)].motion.pose;
    tac_pose lower = parts[upper_part(side) + 1].motion.pose;
    tac_pose hand = own->hold.state.motion.pose;
    arm_bones rest = torso_arm(person, side);
    tac_vec3 out = arm_outward(side);

    tac_vec3 end = torso_forearm_end(person, side);
    tac_vec3 wrist = hand_is_present(own) ? hand_wrist(own, hand) : end;
    end = vec3_lerp(end, wrist, ramp(vec3_distance(end, wrist), PARTS_BEYOND, CLOSES_WITHIN));
    tac_vec3 root = girdle_root(&rest);
    tac_vec3 shoulder = girdle_reach(&rest, pose_unapply(chest, upper.position), pose_unapply(chest, end),
                                     0.999f * (rest.upper + rest.lower));
    joints[0] =
        pose_mul(chest, (tac_pose){root, quat_between(vec3_sub(rest.shoulder, root), vec3_sub(shoulder, root))});

    shoulder = pose_apply(chest, shoulder);
    hinge_circle circle = hinge_between(shoulder, end, rest.upper, rest.lower);
    tac_vec3 backward = quat_rotate(upper.rotation, vec3(0, 0, 0.01f));
    tac_vec3 elbow = hinge_point(circle, vec3_add(vec3_sub(lower.position, circle.centre), backward));
    joints[1] = (tac_pose){shoulder, rotation_aimed(upper.rotation, out, vec3_sub(elbow, shoulder))};
    joints[2] = (tac_pose){elbow, rotation_aimed(lower.rotation, out, vec3_sub(circle.end, elbow))};
    tac_quat palm = quat_mul(hand.rotation, quat_about(VEC3_FORWARD, out.x * PI / 2));
    joints[3] = (tac_pose){circle.end, hand_is_present(own) ? palm : joints[2].rotation};
}

void torso_get_arm(const player *person, tac_side side, tac_arm_state *state)
{
    const limb *upper = &person->state.body.parts[upper_part(side)];
    const tac_pose *joints = &person->state.guess.joints[bone_on(side, TAC_BONE_LEFT_UPPER_ARM)];
    arm_task task = torso_arm_task(person, side, person->state.body.goal, person->state.hands[side].hold.state.goal);
    arm_pose tracked = torso_arm_solve(&task, torso_elbow_wanted(person, &task));
    *state = (tac_arm_state){
        .points = {joints[0].position, joints[1].position,
                   pose_apply(joints[1], vec3_scale(arm_outward(side), task.bones.lower))},
        .ghost_points = {tracked.upper.position, tracked.lower.position, tracked.end},
        .blocked = upper->touching || upper[1].touching,
    };
    /* What is against something is drawn against it, and not in it. */
    if (state->blocked) {
        state->points[0] = upper->motion.pose.position;
        state->points[1] = upper[1].motion.pose.position;
        state->points[2] = torso_forearm_end(person, side);
    }
    /* Not by the elbow, which is only ever a guess. */
    float lag = fmaxf(vec3_distance(state->points[0], state->ghost_points[0]),
                      vec3_distance(state->points[2], state->ghost_points[2]));
    state->ghost = lag > person->def->tuning->ghost_distance;
}
