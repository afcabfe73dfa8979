/* The postures as geometry: where skin and joints are, on every avatar, all the way through each movement. */
#include "character/ranges.h"
#include "support/postures.h"

#include <string.h>

static const char *const HUMAN_SHAPES[] = {
    "robot.vrm",
    "short.vrm",
    "tall.vrm",
    "minimal.vrm",
    "a_pose.vrm",
    "mixamo.glb",
    "avatars/mannequin_male.glb",
    "avatars/zombie.vrm0.vrm",
    "avatars/arla.vrm0.vrm",
    NULL,
};

/* On the way down to a rung. */
static posed going_to(const tac_avatar *avatar, rung to, float share)
{
    posed made = {.avatar = avatar};
    posture_pose(avatar, rung_toward(to, TAC_RUNG_STANDING), to, share, made.joints, made.leaning);
    return made;
}

static posed resting_in(const tac_avatar *avatar, rung which)
{
    posed made = {.avatar = avatar};
    posture_pose(avatar, which, which, 0, made.joints, made.leaning);
    return made;
}

/* ---- The tree ---- */

static float seconds_to_stand(const tac_avatar *avatar, rung from)
{
    float seconds = 0;
    for (; from != TAC_RUNG_STANDING; from = rung_toward(from, TAC_RUNG_STANDING))
        seconds += rung_seconds(avatar, from, rung_toward(from, TAC_RUNG_STANDING));
    return seconds;
}

TEST(every_rung_leads_to_every_other)
{
    for (rung goal = 0; goal < RUNGS; goal++)
        for (rung from = 0; from < RUNGS; from++) {
            rung now = from;
            for (int i = 0; i < 6; i++) {
                assert_int_equal(rung_toward(rung_toward(now, goal), now), now);
                now = rung_toward(now, goal);
            }
            assert_int_equal(now, goal);
        }
    assert_int_equal(rung_toward(TAC_RUNG_HANDS_AND_KNEES, TAC_RUNG_SUPINE), TAC_RUNG_KNEELING);
    assert_int_equal(rung_toward(TAC_RUNG_ON_ARMS, TAC_RUNG_SITTING), TAC_RUNG_SITTING);
    assert_near(seconds_to_stand(avatar_named("robot.vrm"), TAC_RUNG_SUPINE), 6, 0.6);
    assert_near(seconds_to_stand(avatar_named("robot.vrm"), TAC_RUNG_PRONE), 4.5, 0.4);
}

static float farthest_apart(const posed *a, const posed *b)
{
    float most = 0;
    for (int bone = 0; bone < BONES; bone++)
        most = fmaxf(most, vec3_distance(a->joints[bone].position, b->joints[bone].position) +
                               0.1f * quat_angle(a->joints[bone].rotation, b->joints[bone].rotation));
    return most;
}

static void check_ends(const tac_avatar *avatar)
{
    posed standing = resting_in(avatar, TAC_RUNG_STANDING);
    assert_memory_equal(standing.joints, avatar->standing, sizeof standing.joints);
    for (rung to = TAC_RUNG_HALF_KNEELING; to < RUNGS; to++) {
        rung from = rung_toward(to, TAC_RUNG_STANDING);
        posed top = resting_in(avatar, from), bottom = resting_in(avatar, to), rising = top;
        posed started = going_to(avatar, to, 0.004f), ending = going_to(avatar, to, 0.996f);
        posed sinking = going_to(avatar, to, 0.25f);
        posture_pose(avatar, to, from, 0.75f, rising.joints, rising.leaning);
        assert_below(farthest_apart(&top, &started), 0.2f * MM);
        assert_below(farthest_apart(&bottom, &ending), 0.2f * MM);
        assert_below(farthest_apart(&sinking, &rising), 0.01f * MM);
    }
}

TEST(movements_join_their_postures_at_rest_and_rising_reverses_them)
{
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        check_ends(avatar_named(name));
    FOR_EACH_AVATAR(name, OTHER_SHAPES)
        check_ends(avatar_named(name));
}

/* ---- Each posture ---- */

TEST(what_bears_weight_lies_on_the_floor)
{
    worst gap = {"a support's skin from the floor, mm", .limit = 10};
    worst tilt = {"a palm's tilt on the floor, degrees", .limit = 5};
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        for (rung which = 0; which < RUNGS; which++) {
            posed pose = resting_in(avatar_named(name), which);
            note_supports(&pose, which, name, &gap, &tilt);
        }
    assert_worst(&gap);
    assert_worst(&tilt);
}

TEST(knees_hands_feet_and_head_are_on_the_right_side_of_the_body)
{
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        for (rung which = TAC_RUNG_HALF_KNEELING; which < RUNGS; which++) {
            posed pose = resting_in(avatar_named(name), which);
            bool propped =
                which == TAC_RUNG_HANDS_AND_KNEES || which == TAC_RUNG_ON_ARMS || which == TAC_RUNG_ON_ELBOWS;
            assert_shape(&pose, which);
            assert_near(pose.leaning[TAC_LEFT], propped, 0.01);
            assert_near(pose.leaning[TAC_RIGHT], propped, 0.01);
        }
}

/* ---- Each movement ---- */

#define FOR_EACH_SHARE(to, share, steps)                                                                               \
    for (rung to = TAC_RUNG_HALF_KNEELING; (to) < RUNGS; (to)++)                                                       \
        for (int step = 0; (share) = (float)step / (steps), step <= (steps); step++)

static void note_floor(const char *name, worst *under, worst *over)
{
    /* A mesh that isn't a body may stand partly in the floor. */
    posed standing = resting_in(avatar_named(name), TAC_RUNG_STANDING);
    float share, sunk = height_of(&standing, EVERY_BONE) < -5 * CM ? height_of(&standing, EVERY_BONE) : 0;
    FOR_EACH_SHARE(to, share, 37) {
        posed pose = going_to(avatar_named(name), to, share);
        float lowest = height_of(&pose, EVERY_BONE);
        note(under, (sunk - lowest) / MM, name, to, share, 0);
        note(over, lowest / MM, name, to, share, 0);
    }
}

TEST(the_body_is_always_on_the_floor_and_never_in_it)
{
    worst under = {"skin under the floor, mm", .limit = 10}, over = {"the body above the floor, mm", .limit = 10};
    worst odd = {"skin under the floor on other shapes, mm", .limit = 20};
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        note_floor(name, &under, &over);
    FOR_EACH_AVATAR(name, OTHER_SHAPES)
        note_floor(name, &odd, &over);
    assert_worst(&under);
    assert_worst(&over);
    assert_worst(&odd);
}

TEST(what_bears_weight_at_both_ends_stays_put)
{
    const bone_set knees = BONE_BIT(TAC_BONE_LEFT_LOWER_LEG) | BONE_BIT(TAC_BONE_RIGHT_LOWER_LEG);
    const bone_set feet = BONE_BIT(TAC_BONE_LEFT_FOOT) | BONE_BIT(TAC_BONE_RIGHT_FOOT);
    const bone_set staying[RUNGS] = {
        [TAC_RUNG_HALF_KNEELING] = BONE_BIT(TAC_BONE_LEFT_FOOT),
        [TAC_RUNG_KNEELING] = BONE_BIT(TAC_BONE_RIGHT_LOWER_LEG),
        [TAC_RUNG_HANDS_AND_KNEES] = knees | feet,
        [TAC_RUNG_PRONE] = knees | feet,
        [TAC_RUNG_ON_HEELS] = knees | feet,
        [TAC_RUNG_ON_ELBOWS] = feet,
        [TAC_RUNG_SITTING] = feet,
    };
    worst slide = {"a support's slide, mm", .limit = 8}, sway = {"the hips' sway when kneeling, mm", .limit = 3};
    float share;
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        FOR_EACH_SHARE(to, share, 37) {
            posed start = going_to(avatar_named(name), to, 0), now = going_to(start.avatar, to, share);
            for (int bone = 0; bone < BONES; bone++)
                if (staying[to] & BONE_BIT(bone))
                    note(&slide, across(start.joints[bone].position, now.joints[bone].position) / MM, name, to, share,
                         bone);
            if (to <= TAC_RUNG_KNEELING || to == TAC_RUNG_ON_HEELS)
                note(&sway, fabsf(now.joints[0].position.x - now.avatar->standing[0].position.x) / MM, name, to, share,
                     0);
        }
    assert_worst(&slide);
    assert_worst(&sway);
}

TEST(hands_and_feet_are_lifted_to_move)
{
    static const struct {
        rung to;
        tac_side side;
        bool hand;
    } travellers[] = {
        {TAC_RUNG_HALF_KNEELING, TAC_RIGHT, false}, {TAC_RUNG_KNEELING, TAC_LEFT, false},
        {TAC_RUNG_PRONE, TAC_LEFT, true},           {TAC_RUNG_PRONE, TAC_RIGHT, true},
        {TAC_RUNG_ON_ARMS, TAC_RIGHT, true},        {TAC_RUNG_ON_ELBOWS, TAC_LEFT, true},
        {TAC_RUNG_ON_ELBOWS, TAC_RIGHT, true},      {TAC_RUNG_SITTING, TAC_LEFT, true},
        {TAC_RUNG_ON_ARMS, TAC_LEFT, false},        {TAC_RUNG_ON_ARMS, TAC_RIGHT, false},
        {TAC_RUNG_SUPINE, TAC_LEFT, false},         {TAC_RUNG_SUPINE, TAC_RIGHT, false},
    };
    worst dragged = {"the share of a hand's or foot's way that is within 3 mm of the floor", .limit = 0.25f};
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        for (size_t i = 0; i < COUNT_OF(travellers); i++) {
            tac_side side = travellers[i].side;
            tac_bone end = travellers[i].hand ? TAC_BONE_LEFT_HAND : TAC_BONE_LEFT_FOOT;
            posed before = going_to(avatar_named(name), travellers[i].to, 0);
            float way = 0, low = 0;
            for (int step = 1; step <= 40; step++) {
                posed now = going_to(before.avatar, travellers[i].to, (float)step / 40);
                posed middle = going_to(before.avatar, travellers[i].to, ((float)step - 0.5f) / 40);
                float moved = across(at(&before, side, end), at(&now, side, end));
                way += moved;
                low += height_of(&middle, travellers[i].hand ? HAND(side) : FOOT(side)) < 3 * MM ? moved : 0;
                before = now;
            }
            note(&dragged, low / way, name, travellers[i].to, 1, bone_on(side, end));
        }
    assert_worst(&dragged);
}

static void note_speeds(const char *name, worst *speed, worst *jolt, worst *spin)
{
    const tac_avatar *avatar = avatar_named(name);
    for (rung to = TAC_RUNG_HALF_KNEELING; to < RUNGS; to++) {
        float dt = 1.0f / 90, stride = dt / rung_seconds(avatar, rung_toward(to, TAC_RUNG_STANDING), to);
        posed older = going_to(avatar, to, 0), old = older;
        for (int step = 1; (float)(step - 2) * stride < 1; step++) {
            float share = fminf((float)step * stride, 1);
            posed now = going_to(avatar, to, share);
            for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
                assert_true(pose_is_valid(now.joints[bone]));
                if (bone_is_finger(bone))
                    continue;
                tac_vec3 moved = vec3_sub(now.joints[bone].position, old.joints[bone].position);
                tac_vec3 earlier = vec3_sub(old.joints[bone].position, older.joints[bone].position);
                note(speed, vec3_length(moved) / dt, name, to, share, bone);
                note(jolt, vec3_distance(moved, earlier) / dt, name, to, share, bone);
                note(spin, quat_angle(now.joints[bone].rotation, old.joints[bone].rotation) / dt, name, to, share,
                     bone);
            }
            older = old;
            old = now;
        }
    }
}

TEST(no_joint_jumps_and_no_speed_does)
{
    worst speed = {"a joint's speed, m/s", .limit = 4}, spin = {"a joint's spin, rad/s", .limit = 15};
    worst jolt = {"a joint's change of speed in a tick, m/s", .limit = 0.7f};
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        note_speeds(name, &speed, &jolt, &spin);
    assert_worst(&speed);
    assert_worst(&jolt);
    assert_worst(&spin);

    speed = (worst){"a joint's speed on other shapes, m/s", .limit = 6};
    spin = (worst){"a joint's spin on other shapes, rad/s", .limit = 20};
    jolt = (worst){"a joint's change of speed in a tick on other shapes, m/s", .limit = 1.5f};
    FOR_EACH_AVATAR(name, OTHER_SHAPES)
        note_speeds(name, &speed, &jolt, &spin);
    assert_worst(&speed);
    assert_worst(&jolt);
    assert_worst(&spin);
}

/* How far the line through a bone is inside some others. */
static float depth_in(const posed *pose, tac_vec3 from, tac_vec3 to, bone_set others)
{
    float deepest = -1;
    for (int i = 0; i <= 4; i++) {
        tac_skin_hit hit;
        if (skin_probe_near(pose->avatar->field, pose->joints, others, vec3_lerp(from, to, (float)i / 4), CM, &hit))
            deepest = fmaxf(deepest, -hit.distance);
    }
    return deepest;
}

TEST(no_limb_passes_through_the_body)
{
    worst depth = {"a limb's core inside the rest of the body, mm", .limit = 3};
    float share;
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        FOR_EACH_SHARE(to, share, 37) {
            posed pose = going_to(avatar_named(name), to, share);
            for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
                bone_set body = TRUNK | HEAD | KNEE(TAC_LEFT) | KNEE(TAC_RIGHT), leg = KNEE(!side) | FOOT(!side);
                tac_vec3 elbow = at(&pose, side, TAC_BONE_LEFT_LOWER_ARM), wrist = at(&pose, side, TAC_BONE_LEFT_HAND);
                tac_vec3 knee = at(&pose, side, TAC_BONE_LEFT_LOWER_LEG), ankle = at(&pose, side, TAC_BONE_LEFT_FOOT);
                tac_vec3 knuckle = at(&pose, side, TAC_BONE_LEFT_MIDDLE_PROXIMAL);
                const float depths[] = {
                    depth_in(&pose, elbow, wrist, body),
                    depth_in(&pose, wrist, knuckle, body),
                    depth_in(&pose, knee, ankle, leg),
                    depth_in(&pose, ankle, at(&pose, side, TAC_BONE_LEFT_TOES), leg),
                };
                for (size_t i = 0; i < COUNT_OF(depths); i++)
                    note(&depth, depths[i] / MM, name, to, share, 10 * side + (int)i);
            }
        }
    assert_worst(&depth);
}

/* As the engine measures them: a twist about X, and then a swing. */
static void note_angles(const posed *pose, segment part, const char *name, rung to, float share, worst *beyond)
{
    joint_range range = range_of(part);
    tac_quat socket = quat_mul(pose->joints[segment_bone(segment_parent(part))].rotation, range.neutral);
    tac_quat turn = quat_mul(quat_inverse(quat_mul(socket, range.axes)),
                             quat_mul(pose->joints[segment_bone(part)].rotation, range.axes));
    float twist = angle_wrap(2 * atan2f(turn.x, turn.w));
    tac_quat swing = quat_mul(turn, quat_about(VEC3_X, -twist));
    const float angles[3] = {twist, angle_wrap(2 * atan2f(swing.y, swing.w)), angle_wrap(2 * atan2f(swing.z, swing.w))};
    for (int axis = 0; axis < 3; axis++)
        note(beyond, fmaxf(angles[axis] - range.high[axis], range.low[axis] - angles[axis]) / DEGREES, name, to, share,
             10 * (int)part + axis);
}

TEST(every_joint_stays_within_the_ragdolls_range)
{
    worst beyond = {"a joint beyond its range, degrees", .limit = 0.1f};
    float share;
    FOR_EACH_AVATAR(name, HUMAN_SHAPES)
        FOR_EACH_SHARE(to, share, 37) {
            posed pose = going_to(avatar_named(name), to, share);
            for (segment part = SEGMENT_ABDOMEN; part < SEGMENTS; part++)
                note_angles(&pose, part, name, to, share, &beyond);
        }
    assert_worst(&beyond);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rung_leads_to_every_other),
        cmocka_unit_test(movements_join_their_postures_at_rest_and_rising_reverses_them),
        cmocka_unit_test(what_bears_weight_lies_on_the_floor),
        cmocka_unit_test(knees_hands_feet_and_head_are_on_the_right_side_of_the_body),
        cmocka_unit_test(the_body_is_always_on_the_floor_and_never_in_it),
        cmocka_unit_test(what_bears_weight_at_both_ends_stays_put),
        cmocka_unit_test(hands_and_feet_are_lifted_to_move),
        cmocka_unit_test(no_joint_jumps_and_no_speed_does),
        cmocka_unit_test(no_limb_passes_through_the_body),
        cmocka_unit_test(every_joint_stays_within_the_ragdolls_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
