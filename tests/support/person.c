#include "support/person.h"

#include "rig/skeleton.h"

const attitude STANDING = {.eyes = {0, 1, 0}, .right = {0.14f, 0.52f, 0.03f}};
const attitude SQUATTING = {.eyes = {0, 0.58f, -0.1f}, .pitch = -10, .right = {0.12f, 0.38f, -0.3f}};
const attitude KNEELING = {.eyes = {0, 0.725f, -0.1f}, .right = {0.14f, 0.245f, -0.07f}};

tac_estimate_state estimate_of(const stage *set)
{
    tac_estimate_state state = TAC_DEF(tac_estimate_state);
    assert_true(tac_estimate_get_state(set->world, set->ada, &state));
    return state;
}

tac_profile profile_of(const stage *set)
{
    tac_profile profile = TAC_DEF(tac_profile);
    assert_true(tac_player_get_profile(set->world, set->ada, &profile));
    return profile;
}

static tac_pose head_in(const subject *ada, attitude pose)
{
    return (tac_pose){
        vec3_mad(ada->place, pose.eyes, ada->eye_height),
        quat_mul(quat_about(VEC3_X, pose.pitch * DEGREES), quat_about(VEC3_FORWARD, -pose.roll * DEGREES))};
}

/* The hand goes on along the line from the shoulder, or lies flat when it is on the floor. */
static tac_pose grip_in(const subject *ada, attitude pose, tac_side side)
{
    tac_vec3 wrist = pose.right;
    if (side == TAC_LEFT)
        wrist = vec3_equal(pose.left, VEC3_ZERO) ? vec3(-wrist.x, wrist.y, wrist.z) : pose.left;
    tac_vec3 arm = vec3_sub(vec3_mad(pose.eyes, VEC3_UP, -0.13f), wrist);
    tac_quat rotation = wrist.y < 0.08f ? FINGERS_AHEAD : quat_between(VEC3_UP, vec3(0, arm.y, arm.z + 0.04f));
    return pose_mul((tac_pose){vec3_mad(ada->place, wrist, ada->eye_height), rotation}, pose_at(vec3(0, -0.06f, 0)));
}

subject subject_open(uint32_t rate, float eye_height, bool known)
{
    subject ada = {.set = stage_open(rate, NULL), .eye_height = eye_height};
    tell(&ada.set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_FULL});
    tac_profile profile = TAC_DEF(tac_profile, .eye_height = eye_height, .arm_length = 0.35f * eye_height);
    if (known)
        tell(&ada.set, TAC_COMMAND_SET_PROFILE, (tac_command){.profile = &profile});
    ada.set.head = head_in(&ada, STANDING);
    for (int side = 0; side < 2; side++)
        ada.set.hands[side].pose = grip_in(&ada, STANDING, side);
    hold_still(&ada, 0.2f);
    return ada;
}

void watch_again(subject *ada)
{
    assert_below(ada->slide, 0.01f);
    assert_below(ada->stretch, 1 * MM);
    *ada = (subject){.set = ada->set, .eye_height = ada->eye_height, .place = ada->place};
}

void subject_close(subject *ada)
{
    watch_again(ada);
    if (count_events(&ada->set, TAC_EVENT_DIAGNOSTIC, 0) > 0)
        fail_msg("%s", last_event(&ada->set, TAC_EVENT_DIAGNOSTIC)->text);
    assert_int_equal(count_events(&ada->set, TAC_EVENT_SNAPPED, 0), 0);
    stage_close(&ada->set);
}

static void watch_bones(subject *ada, const tac_estimate_state *now)
{
    const stage *set = &ada->set;
    for (tac_bone bone = TAC_BONE_SPINE; tac_bone_name(bone); bone++) {
        tac_pose joint, above;
        if (!tac_player_get_joint(set->world, set->ada, bone, &joint))
            continue;
        tac_bone parent = tac_bone_parent(bone);
        while (!tac_player_get_joint(set->world, set->ada, parent, &above))
            parent = tac_bone_parent(parent);
        float length = vec3_distance(joint.position, above.position);
        assert_above(length, 0);
        ada->lengths[bone] = ada->watching ? ada->lengths[bone] : length;
        ada->stretch = fmaxf(ada->stretch, fabsf(length - ada->lengths[bone]));
        if (bone <= TAC_BONE_RIGHT_TOES)
            ada->depth = fmaxf(ada->depth, now->support - joint.position.y);
    }
}

void subject_tick(subject *ada)
{
    tick(&ada->set);
    tac_estimate_state now = estimate_of(&ada->set);
    watch_bones(ada, &now);
    for (int side = 0; side < 2; side++) {
        tac_vec3 toes = joint_of(&ada->set, bone_on(side, TAC_BONE_LEFT_TOES)).position;
        if (now.planted[side] && ada->last.planted[side])
            ada->slide = fmaxf(ada->slide, vec3_distance(toes, ada->pins[side]));
        else
            ada->pins[side] = toes;
        tac_vec3 ankle = joint_of(&ada->set, bone_on(side, TAC_BONE_LEFT_FOOT)).position;
        if (ada->watching)
            ada->fastest = fmaxf(ada->fastest, vec3_distance(ankle, ada->ankles[side]) / ada->set.dt);
        ada->ankles[side] = ankle;
        ada->steps += ada->watching && now.planted[side] && !ada->last.planted[side];
    }
    ada->flights += !now.planted[TAC_LEFT] && !now.planted[TAC_RIGHT];
    ada->changes += ada->watching && now.posture != ada->last.posture;
    ada->last = now;
    ada->watching = true;
}

void hold_still(subject *ada, float seconds)
{
    for (long i = lroundf(seconds / ada->set.dt); i > 0; i--)
        subject_tick(ada);
}

void assume(subject *ada, attitude next, float seconds)
{
    stage *set = &ada->set;
    const tac_pose from[] = {set->hands[TAC_LEFT].pose, set->hands[TAC_RIGHT].pose, set->head};
    long ticks = lroundf(seconds / set->dt);
    for (long i = 1; i <= ticks; i++) {
        float share = smoothstep((float)i / (float)ticks);
        set->head = pose_lerp(from[2], head_in(ada, next), share);
        for (int side = 0; side < 2; side++)
            set->hands[side].pose = pose_lerp(from[side], grip_in(ada, next, side), share);
        subject_tick(ada);
    }
}

void travel(subject *ada, tac_vec3 way, float seconds)
{
    long ticks = lroundf(seconds / ada->set.dt);
    for (long i = 0; i < ticks; i++) {
        figure_shift(&ada->set, vec3_scale(way, 1 / (float)ticks), 0);
        subject_tick(ada);
    }
    ada->place = vec3_add(ada->place, way);
}
