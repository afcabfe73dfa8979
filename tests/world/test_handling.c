/* Hands on a character: pressing, holding, leading, carrying and hugging. */
#include "import/avatar/avatar.h"
#include "rig/hand_model.h"
#include "rig/limb.h"
#include "support/bare_hand.h"
#include "support/watch.h"

#define BACK vec3(0, 0, 1)
#define DOWN vec3(0, -1, 0)

static float palm_gap(const watch *seen, tac_side side)
{
    tac_pose hand = hand_of(&seen->set, side).pose;
    float gap = INFINITY;
    for (int y = -4; y <= 4; y++)
        for (int z = -2; z <= 2; z++)
            gap = fminf(gap,
                        skin_at(&seen->set, seen->kai, pose_apply(hand, vec3(0, 0.01f * (float)y, 0.0125f * (float)z)))
                            .distance);
    return gap - PALM_SIZE.x / 2;
}

/* The hand appears a little way off, and comes on slowly until it is on the skin. */
static void lay_hands(watch *seen, const tac_vec3 *points[2], const tac_vec3 facing[2], tac_vec3 fingers)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        if (points[side])
            seen->set.hands[side].pose = palm_at(side, *points[side], facing[side], fingers, 0.04f);
    watch_tick(seen);
    for (int i = 0; i < 120; i++) {
        tac_vec3 steps[2];
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            steps[side] = vec3_scale(facing[side],
                                     points[side] ? clamp(palm_gap(seen, side) - lag_of(&seen->set, side), 0, MM) : 0);
        watch_move(seen, steps[0], steps[1], seen->set.dt);
        if (vec3_length(steps[0]) + vec3_length(steps[1]) < 0.1f * MM)
            break;
    }
    watch_for(seen, 1);
    watch_reset(seen);
}

static void lay_hand(watch *seen, tac_side side, tac_vec3 inside, tac_vec3 facing, tac_vec3 fingers)
{
    tac_vec3 point = skin_toward(seen, inside, vec3_scale(facing, -1));
    const tac_vec3 *points[2] = {side == TAC_LEFT ? &point : NULL, side == TAC_RIGHT ? &point : NULL};
    lay_hands(seen, points, (const tac_vec3[]){facing, facing}, fingers);
}

static tac_vec3 along(const watch *seen, tac_bone bone, float share)
{
    return vec3_lerp(place_of(seen, bone), place_of(seen, bone + 1), share);
}

static void take(watch *seen, tac_side side)
{
    size_t before = count_events(&seen->set, TAC_EVENT_GRABBED, TAC_REASON_NONE);
    seen->set.hands[side].grip = 1;
    watch_for(seen, 0.2f);
    assert_int_equal(count_events(&seen->set, TAC_EVENT_GRABBED, TAC_REASON_NONE), before + 1);
    assert_string_equal(last_event(&seen->set, TAC_EVENT_GRABBED)->character_name, "kai");
}

/* Their right wrist, from outside, with the player's left hand. */
static void take_wrist(watch *seen)
{
    lay_hand(seen, TAC_LEFT, along(seen, TAC_BONE_RIGHT_LOWER_ARM, 0.9f), vec3(-1, 0, 0), BACK);
    take(seen, TAC_LEFT);
}

static size_t releases(const watch *seen)
{
    return count_events(&seen->set, TAC_EVENT_RELEASED, TAC_REASON_NONE);
}

/* ---- Pressing ---- */

TEST(a_palm_moves_a_forearm_and_stays_on_its_skin)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        watch seen = watch_open(name, 90);
        lay_hand(&seen, TAC_LEFT, along(&seen, TAC_BONE_RIGHT_LOWER_ARM, 0.5f), BACK, VEC3_UP);
        tac_vec3 before = along(&seen, TAC_BONE_RIGHT_LOWER_ARM, 0.5f);
        float touching = 0, furthest = 0;
        for (int i = 0; i < 90; i++) {
            watch_move(&seen, vec3_scale(BACK, 0.1f / 90), VEC3_ZERO, seen.set.dt);
            touching += hand_of(&seen.set, TAC_LEFT).touching || palm_gap(&seen, TAC_LEFT) < 2 * MM;
            furthest = fmaxf(furthest, fabsf(palm_gap(&seen, TAC_LEFT)));
        }
        watch_for(&seen, 0.3f);
        assert_seen(&seen, "forearm moved by 10 cm, cm",
                    100 * vec3_distance(along(&seen, TAC_BONE_RIGHT_LOWER_ARM, 0.5f), before), 8, 10);
        assert_seen(&seen, "share in contact", touching / 90, 0.99, 1);
        assert_seen(&seen, "palm from the skin, mm", furthest / MM, 0, 10);
        assert_int_equal(seen.steps, 0);

        watch_move(&seen, vec3_scale(BACK, -0.3f), VEC3_ZERO, 0.5f);
        watch_for(&seen, 1.5f);
        assert_below(vec3_distance(along(&seen, TAC_BONE_RIGHT_LOWER_ARM, 0.5f), before), 0.01f);
        watch_close(&seen);
    }
}

TEST(light_contact_moves_nothing_and_force_rises_with_depth)
{
    FOR_EACH_RATE(rate) {
        watch seen = watch_open(PEOPLE[0], rate);
        lay_hand(&seen, TAC_LEFT, along(&seen, TAC_BONE_RIGHT_LOWER_ARM, 0.5f), BACK, VEC3_UP);
        tac_vec3 before = place_of(&seen, TAC_BONE_RIGHT_HAND);
        watch_move(&seen, vec3_scale(BACK, 0.012f), VEC3_ZERO, 0.3f);
        watch_for(&seen, 1);
        assert_near(hand_of(&seen.set, TAC_LEFT).force.z, 1, 0.3f);
        assert_int_equal(count_events(&seen.set, TAC_EVENT_HAPTIC, TAC_REASON_CONTACT), 1);
        assert_below(vec3_distance(place_of(&seen, TAC_BONE_RIGHT_HAND), before), 5 * MM);

        lay_hand(&seen, TAC_RIGHT, place_of(&seen, TAC_BONE_SPINE), BACK, VEC3_UP);
        watch_move(&seen, VEC3_ZERO, vec3_scale(BACK, 0.04f), 0.5f);
        watch_for(&seen, 1);
        assert_near(vec3_length(hand_of(&seen.set, TAC_RIGHT).force),
                    1 + 1000 * (lag_of(&seen.set, TAC_RIGHT) - 0.015f), 3);
        assert_above(vec3_length(hand_of(&seen.set, TAC_RIGHT).force), 12);
        assert_below(fabsf(palm_gap(&seen, TAC_RIGHT)), 3 * MM);
        watch_close(&seen);
    }
}

TEST(a_hand_that_appears_in_them_comes_out_gently)
{
    watch seen = watch_open(PEOPLE[0], 90);
    const tac_bone places[] = {TAC_BONE_NECK, TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_CHEST, TAC_BONE_LEFT_UPPER_LEG};
    for (int i = 0; i < 24; i++) {
        tac_vec3 way = vec3_direction(random_vector(&seen.set, 1), VEC3_UP);
        tac_vec3 place = vec3_mad(skin_toward(&seen, place_of(&seen, places[i % 4]), way), way,
                                  random_between(&seen.set, 0.01f, 0.04f));
        submit(&seen.set, (tac_command){.kind = TAC_COMMAND_LEAVE, .player = "ada"});
        seen.set.ada = tac_player_create(seen.set.world, &TAC_DEF(tac_player_def, .name = "ada"), NULL);
        seen.set.hands[TAC_LEFT].pose = pose_at(place);
        watch_for(&seen, 0.15f);
    }
    assert_int_equal(seen.steps, 0);
    assert_below(seen.travel, 0.03f);
    watch_close(&seen);
}

TEST(a_slap_stops_at_the_skin)
{
    watch seen = watch_open(PEOPLE[0], 72);
    tac_vec3 chest = skin_toward(&seen, place_of(&seen, TAC_BONE_CHEST), VEC3_FORWARD);
    seen.set.hands[TAC_RIGHT].pose = palm_at(TAC_RIGHT, chest, BACK, VEC3_UP, 0.5f);
    watch_for(&seen, 0.1f);
    for (int i = 0; i < 30; i++) {
        watch_move(&seen, VEC3_ZERO, vec3_scale(BACK, i < 10 ? 0.056f : 0), seen.set.dt);
        assert_above(palm_gap(&seen, TAC_RIGHT), -0.01f);
    }
    watch_close(&seen);
}

static void lay_on_shoulders(watch *seen, bool both)
{
    tac_vec3 points[2];
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_vec3 joint = place_of(seen, bone_on(!side, TAC_BONE_LEFT_UPPER_ARM));
        points[side] = skin_toward(seen, vec3(0.85f * joint.x, joint.y - 0.01f, joint.z), VEC3_FORWARD);
    }
    lay_hands(seen, (const tac_vec3 *[]){&points[0], both ? &points[1] : NULL}, (const tac_vec3[]){BACK, BACK},
              VEC3_UP);
}

TEST(one_shoulder_pushed_twists_them_and_two_make_them_give_ground)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        watch seen = watch_open(name, 90);
        lay_on_shoulders(&seen, false);
        watch_move(&seen, vec3_scale(BACK, 0.08f), VEC3_ZERO, 0.8f);
        watch_for(&seen, 0.4f);
        assert_seen(&seen, "twist from 8 cm on one shoulder, degrees",
                    -quat_heading(bone_of(&seen.set, seen.kai, TAC_BONE_CHEST).rotation) / DEGREES, 10, 45);
        assert_int_equal(seen.steps, 0);
        watch_close(&seen);

        seen = watch_open(name, 90);
        lay_on_shoulders(&seen, true);
        watch_move(&seen, vec3_scale(BACK, 0.08f), vec3_scale(BACK, 0.08f), 0.8f);
        assert_below(watch_settle(&seen, 4), 4);
        assert_seen(&seen, "ground given to 8 cm on both, m", place_of(&seen, TAC_BONE_HIPS).z - seen.start.z, 0.1,
                    0.6);
        assert_above(seen.steps, 2);
        assert_below(fabsf(quat_heading(bone_of(&seen.set, seen.kai, TAC_BONE_CHEST).rotation)), 10 * DEGREES);
        watch_close(&seen);
    }
}

/* A bare hand with its thumb this far in front of its palm, and straight, so that it is neither a pinch nor a fist. */
static void move_bare(watch *seen, tac_vec3 offset, float thumb_from, float thumb_to, float seconds)
{
    static tac_pose joints[TAC_HAND_JOINTS];
    tac_hand_input *hand = &seen->set.hands[TAC_LEFT];
    long ticks = lroundf(seconds / seen->set.dt);
    for (long i = 1; i <= ticks; i++) {
        hand->pose.position = vec3_mad(hand->pose.position, offset, 1 / (float)ticks);
        bare_hand_joints(TAC_LEFT, hand->pose, GESTURE_OPEN, joints);
        tac_vec3 tip = pose_apply(hand->pose, vec3(lerp(thumb_from, thumb_to, (float)i / (float)ticks), 0, 0));
        tac_vec3 shift = vec3_sub(tip, joints[finger_tip(FINGER_THUMB)].position);
        for (int joint = 1; joint <= finger_tip(FINGER_THUMB); joint++)
            joints[joint].position = vec3_add(joints[joint].position, shift);
        hand->joints = joints;
        watch_tick(seen);
    }
}

TEST(a_fingertip_presses_a_tenth_as_hard_as_a_palm)
{
    watch seen = watch_open(PEOPLE[0], 90);
    tac_pose joints[TAC_HAND_JOINTS];
    tac_hand_input *hand = &seen.set.hands[TAC_RIGHT];
    tac_vec3 belly = skin_toward(&seen, place_of(&seen, TAC_BONE_SPINE), VEC3_FORWARD);
    hand->pose = palm_at(TAC_RIGHT, VEC3_ZERO, DOWN, BACK, 0);
    hand->joints = joints;
    for (int i = 0; i < 200; i++) {
        bare_hand_joints(TAC_RIGHT, hand->pose, GESTURE_POINT, joints);
        tac_vec3 tip = vec3_mad(belly, BACK, fminf(0.001f * (float)i - 0.1f, 0.045f) - FINGER_RADIUS);
        hand->pose.position = vec3_add(hand->pose.position, vec3_sub(tip, joints[finger_tip(FINGER_INDEX)].position));
        bare_hand_joints(TAC_RIGHT, hand->pose, GESTURE_POINT, joints);
        watch_tick(&seen);
    }
    tac_hand_state shown = hand_of(&seen.set, TAC_RIGHT);
    assert_near(vec3_length(shown.force), 4, 0.7f);
    assert_near(
        skin_at(&seen.set, seen.kai, pose_apply(shown.pose, shown.joints[finger_tip(FINGER_INDEX)].position)).distance,
        FINGER_RADIUS, 2 * MM);
    watch_close(&seen);
}

TEST(a_thumb_and_palm_round_a_forearm_tow_it)
{
    watch seen = watch_open(PEOPLE[0], 90);
    tac_vec3 middle = along(&seen, TAC_BONE_RIGHT_LOWER_ARM, 0.7f);
    tac_vec3 front = skin_toward(&seen, middle, VEC3_FORWARD), back = skin_toward(&seen, middle, BACK);
    float thumb = back.z - front.z - 0.01f + FINGER_RADIUS;
    seen.set.hands[TAC_LEFT].pose = palm_at(TAC_LEFT, front, BACK, VEC3_UP, -0.03f);
    move_bare(&seen, VEC3_ZERO, thumb + 0.03f, thumb + 0.03f, 0.5f);
    move_bare(&seen, VEC3_ZERO, thumb + 0.03f, thumb, 0.8f);
    move_bare(&seen, vec3(0.1f, 0, 0), thumb, thumb, 1);
    assert_int_equal(count_events(&seen.set, TAC_EVENT_GRABBED, TAC_REASON_NONE), 0);
    assert_above(along(&seen, TAC_BONE_RIGHT_LOWER_ARM, 0.7f).x - middle.x, 0.07f);
    watch_close(&seen);
}

static void lay_on_shoulder_tops(watch *seen)
{
    tac_vec3 points[2];
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        points[side] = skin_toward(seen, place_of(seen, bone_on(!side, TAC_BONE_LEFT_UPPER_ARM)), VEC3_UP);
    lay_hands(seen, (const tac_vec3 *[]){&points[0], &points[1]}, (const tac_vec3[]){DOWN, DOWN}, BACK);
}

TEST(a_pat_on_the_shoulders_leaves_them_standing_and_a_press_from_close_by_is_no_hug)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        watch seen = watch_open(name, 72);
        seen.set.head.position = vec3(0, 1.6f, -0.45f);
        lay_on_shoulder_tops(&seen);
        const tac_vec3 press = vec3_scale(DOWN, 0.05f), lift = vec3_scale(DOWN, -0.04f);
        watch_move(&seen, press, press, 0.1f);
        watch_move(&seen, lift, lift, 0.1f);
        watch_for(&seen, 1.5f);
        assert_int_equal(seen.modes, 1u << TAC_MODE_STANDING);
        watch_move(&seen, press, press, 0.3f);
        watch_for(&seen, 1);
        assert_int_equal(mode_of(&seen), TAC_MODE_FLOOR);
        watch_close(&seen);
    }
}

/* ---- Holding ---- */

/* Their arm goes forward and up, on an arc that is well within its reach. */
static void lift_arm(watch *seen)
{
    tac_vec3 shoulder = place_of(seen, TAC_BONE_RIGHT_UPPER_ARM),
             from = vec3_sub(seen->set.hands[TAC_LEFT].pose.position, shoulder);
    for (int i = 1; i <= 10; i++) {
        tac_vec3 to =
            vec3_mad(shoulder, quat_rotate(quat_about(VEC3_X, 0.17f * (float)i), from), 1 - 0.015f * (float)i);
        watch_move(seen, vec3_sub(to, seen->set.hands[TAC_LEFT].pose.position), VEC3_ZERO, 0.12f);
    }
}

static float wrist_height(const watch *seen)
{
    return place_of(seen, TAC_BONE_RIGHT_HAND).y;
}

static void let_go(watch *seen)
{
    seen->set.hands[TAC_LEFT].grip = 0;
    watch_move(seen, vec3(0.4f, 0, 0), VEC3_ZERO, 0.4f);
}

TEST(a_lifted_arm_stays_up_while_held_and_for_a_moment_after)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        watch seen = watch_open(name, 90);
        float hanging = wrist_height(&seen);
        take_wrist(&seen);
        lift_arm(&seen);
        watch_for(&seen, 2);
        float lifted = wrist_height(&seen);
        assert_seen(&seen, "lag of a hand that holds an arm up, cm", 100 * lag_of(&seen.set, TAC_LEFT), 0, 2);
        assert_below(fabsf(palm_gap(&seen, TAC_LEFT)), 0.01f);
        assert_above(lifted - hanging, 0.35f);
        let_go(&seen);
        watch_for(&seen, 1.3f);
        assert_near(wrist_height(&seen), lifted, 0.02f);
        watch_for(&seen, 2.5f);
        assert_near(wrist_height(&seen), hanging, 0.02f);
        assert_int_equal(seen.steps, 0);
        watch_close(&seen);
    }
}

TEST(hold_mode_keeps_a_pose_which_can_be_saved_and_struck_again)
{
    watch seen = watch_open(PEOPLE[0], 90);
    float hanging = wrist_height(&seen);
    direct(&seen.set, TAC_COMMAND_ACT, (tac_command){.action = "save_pose", .target = "hello"});
    direct(&seen.set, TAC_COMMAND_SET_HOLD_MODE, (tac_command){.on = true});
    take_wrist(&seen);
    assert_contains(last_event(&seen.set, TAC_EVENT_REFUSED)->text, "no limb");
    lift_arm(&seen);
    watch_for(&seen, 0.5f);
    let_go(&seen);
    float lifted = wrist_height(&seen);
    watch_for(&seen, 5);
    assert_near(wrist_height(&seen), lifted, 0.01f);

    direct(&seen.set, TAC_COMMAND_ACT, (tac_command){.action = "save_pose", .target = "hello"});
    ask(&seen, "rest", NULL);
    watch_for(&seen, 2.5f);
    assert_near(wrist_height(&seen), hanging, 0.02f);
    direct(&seen.set, TAC_COMMAND_ACT, (tac_command){.action = "strike_pose", .target = "hello"});
    direct(&seen.set, TAC_COMMAND_ACT, (tac_command){.action = "strike_pose", .target = "goodbye"});
    watch_for(&seen, 2.5f);
    assert_near(wrist_height(&seen), lifted, 0.02f);
    assert_contains(last_event(&seen.set, TAC_EVENT_REFUSED)->text, "goodbye");
    watch_close(&seen);
}

/* How far the middle of their right forearm, or its wrist, is inside the trunk's skin. */
static float arm_in_trunk(const watch *seen)
{
    const tac_avatar *avatar = tac_character_get_def(seen->set.world, seen->kai)->avatar;
    tac_pose joints[BONES];
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        if (!tac_character_get_joint(seen->set.world, seen->kai, bone, &joints[bone]))
            joints[bone] = joints[tac_bone_parent(bone)];
    float deepest = 0;
    for (int i = 0; i <= 2; i++) {
        tac_skin_hit hit;
        if (skin_probe_near(avatar->field, joints, BONE_BIT(TAC_BONE_NECK) - 1,
                            along(seen, TAC_BONE_RIGHT_LOWER_ARM, 0.5f * (float)i), 0, &hit))
            deepest = fmaxf(deepest, -hit.distance);
    }
    return deepest;
}

TEST(no_pull_bends_an_elbow_backward_or_puts_an_arm_through_the_trunk)
{
    static const tac_vec3 pulls[] = {
        {-0.45f, 0.2f, 0}, {-0.4f, 0.25f, 0.1f}, {0, 0.2f, 0.45f}, {-0.2f, 0.45f, -0.05f}, {0.4f, 0.4f, 0.2f}};
    FOR_EACH_AVATAR(name, PEOPLE) {
        float deepest = 0, backward = 0;
        watch seen;
        for (size_t i = 0; i < COUNT_OF(pulls); i++) {
            seen = watch_open(name, 90);
            take_wrist(&seen);
            for (int step = 0; step < 100; step++) {
                watch_move(&seen, vec3_scale(pulls[i], step < 50 ? 0.02f : 0), VEC3_ZERO, seen.set.dt);
                deepest = fmaxf(deepest, arm_in_trunk(&seen));
            }
            backward = fmaxf(backward, seen.backward);
            assert_int_equal(seen.modes & 1U << TAC_MODE_FALLING, 0);
            watch_close(&seen);
        }
        assert_seen(&seen, "forearm's bone inside the trunk, cm", 100 * deepest, 0, 2);
        assert_seen(&seen, "elbow or knee bent backward, degrees", backward / DEGREES, 0, 1);
    }
}

TEST(they_stand_on_one_leg_while_a_hand_has_the_other)
{
    watch seen = watch_open(PEOPLE[0], 90);
    lay_hand(&seen, TAC_LEFT, along(&seen, TAC_BONE_RIGHT_LOWER_LEG, 0.8f), vec3(-1, 0, 0), BACK);
    take(&seen, TAC_LEFT);
    float ankle = place_of(&seen, TAC_BONE_RIGHT_FOOT).y;
    watch_move(&seen, vec3(0, 0.25f, -0.25f), VEC3_ZERO, 1.5f);
    watch_for(&seen, 1.5f);
    assert_above(place_of(&seen, TAC_BONE_RIGHT_FOOT).y - ankle, 0.18f);
    let_go(&seen);
    assert_below(watch_settle(&seen, 3), 3);
    assert_near(place_of(&seen, TAC_BONE_RIGHT_FOOT).y, ankle, 2 * MM);
    assert_int_equal(seen.modes, 1U << TAC_MODE_STANDING);
    assert_below(seen.backward, DEGREES);
    watch_close(&seen);
}

/* ---- Leading, carrying and hugging ---- */

static float lead(const char *name, tac_vec3 way, float speed, float raised)
{
    watch seen = watch_open(name, 90);
    take_wrist(&seen);
    watch_move(&seen, vec3(0, raised, 0), VEC3_ZERO, 0.4f);
    float pull = 0;
    long ticks = lroundf(2 / speed * 90);
    for (long i = 0; i < ticks; i++) {
        watch_move(&seen, vec3_scale(way, 2 / (float)ticks), VEC3_ZERO, seen.set.dt);
        pull += vec3_length(hand_of(&seen.set, TAC_LEFT).force) / (float)ticks;
    }
    assert_below(watch_settle(&seen, 4), 4);
    assert_int_equal(releases(&seen), 0);
    assert_int_equal(seen.modes, 1U << TAC_MODE_STANDING | 1U << TAC_MODE_WALKING);
    assert_near(vec3_dot(vec3_sub(place_of(&seen, TAC_BONE_HIPS), seen.start), way), 2, 0.5f);
    assert_above(vec3_dot(quat_rotate(bone_of(&seen.set, seen.kai, TAC_BONE_HIPS).rotation, VEC3_FORWARD), way), 0.5f);
    assert_above(seen.legs_apart, 0.06f);
    assert_below(seen.backward, DEGREES);
    watch_close(&seen);
    return pull;
}

TEST(they_follow_a_hand_that_leads_them_by_the_wrist)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        float worst = 0;
        for (int i = 0; i < 4; i++)
            worst = fmaxf(worst, lead(name, ahead_of(PI / 2 * (float)i), 0.5f, 0));
        assert_seen(&(watch){.name = name}, "mean pull to lead them, N", worst, 0, 45);
    }
    assert_below(lead(PEOPLE[0], VEC3_FORWARD, 1, 0.15f), 45);
}

static void take_hips(watch *seen, float strength)
{
    submit(&seen->set, (tac_command){.kind = TAC_COMMAND_TUNE,
                                     .player = "ada",
                                     .tuning = &TAC_DEF(tac_tuning, .hand_force = strength)});
    tac_vec3 hips = place_of(seen, TAC_BONE_HIPS), points[2];
    const tac_vec3 facing[2] = {{-0.8f, 0, 0.6f}, {0.8f, 0, 0.6f}};
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        points[side] = skin_toward(seen, hips, vec3_scale(facing[side], -1));
        seen->set.hands[side].pose = palm_at(side, points[side], facing[side], DOWN, 0.005f);
    }
    watch_for(seen, 0.2f);
    take(seen, TAC_LEFT);
    take(seen, TAC_RIGHT);
    watch_reset(seen);
}

TEST(strong_hands_carry_them_by_the_hips_and_put_them_down)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        watch seen = watch_open(name, 90);
        take_hips(&seen, 400);
        const tac_vec3 up = {0, 0.3f, 0}, aside = {1, 0, 0}, down = {0, -0.33f, 0};
        watch_move(&seen, up, up, 1);
        watch_move(&seen, aside, aside, 2);
        watch_for(&seen, 0.7f);
        assert_int_equal(mode_of(&seen), TAC_MODE_CARRIED);
        assert_seen(&seen, "hips from where they are carried to, cm",
                    100 * vec3_distance(place_of(&seen, TAC_BONE_HIPS), vec3_add(seen.start, vec3(1, 0.3f, 0))), 0, 5);
        assert_above(place_of(&seen, TAC_BONE_HEAD).y - place_of(&seen, TAC_BONE_HIPS).y, 0.35f);
        watch_move(&seen, down, down, 1);
        watch_for(&seen, 0.3f);
        seen.set.hands[TAC_LEFT].grip = seen.set.hands[TAC_RIGHT].grip = 0;
        watch_move(&seen, vec3(0, 0, -0.4f), vec3(0, 0, -0.4f), 0.5f);
        assert_below(watch_settle(&seen, 3), 3);
        assert_int_equal(seen.modes & ~(1U << TAC_MODE_WALKING), 1U << TAC_MODE_STANDING | 1U << TAC_MODE_CARRIED);
        watch_close(&seen);
    }
}

TEST(ordinary_hands_cannot_lift_them)
{
    watch seen = watch_open(PEOPLE[0], 90);
    take_hips(&seen, 90);
    watch_move(&seen, vec3(0, 0.3f, 0), vec3(0, 0.3f, 0), 1);
    assert_int_equal(seen.modes, 1U << TAC_MODE_STANDING);
    assert_below(place_of(&seen, TAC_BONE_HIPS).y - seen.start.y, 0.015f);
    watch_close(&seen);
}

TEST(a_hug_moves_nobody)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        watch seen = watch_open(name, 90);
        submit(&seen.set, (tac_command){.kind = TAC_COMMAND_SET_RIG, .player = "ada", .rig = TAC_RIG_FULL});
        float height = place_of(&seen, TAC_BONE_CHEST).y + 0.05f;
        seen.set.head.position = vec3(0.1f, 1.6f, -0.7f);
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            seen.set.hands[side].pose = palm_at(side, vec3(side == TAC_LEFT ? 0.42f : -0.42f, height, -0.35f),
                                                vec3(side == TAC_LEFT ? -1 : 1, 0, 0), BACK, 0);
        watch_for(&seen, 0.3f);
        watch_reset(&seen);
        for (int i = 0; i < 90; i++) {
            seen.set.head.position.z += 0.6f / 90;
            watch_move(&seen, vec3(0, 0, 0.55f / 90), vec3(0, 0, 0.55f / 90), seen.set.dt);
        }
        watch_move(&seen, vec3(-0.35f, 0, 0), vec3(0.35f, 0, 0), 0.7f);
        watch_move(&seen, vec3(0, 0, -0.17f), vec3(0, 0, -0.17f), 0.5f);
        watch_for(&seen, 2);
        assert_true(hand_of(&seen.set, TAC_LEFT).touching);
        assert_seen(&seen, "moved by a hug, cm", 100 * seen.travel, 0, 5);
        assert_int_equal(seen.steps, 0);
        watch_close(&seen);
    }
}

TEST(a_hug_cheek_to_cheek_is_still_one)
{
    watch seen = watch_open(PEOPLE[0], 72);
    seen.set.head.position = vec3(0.2f, 1.6f, -0.05f);
    tac_vec3 points[2];
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        points[side] = skin_toward(
            &seen, vec3_mad(place_of(&seen, TAC_BONE_CHEST), VEC3_X, side == TAC_LEFT ? 0.07f : -0.07f), BACK);
    lay_hands(&seen, (const tac_vec3 *[]){&points[0], &points[1]}, (const tac_vec3[]){VEC3_FORWARD, VEC3_FORWARD},
              VEC3_UP);
    watch_move(&seen, vec3(0, 0, -0.06f), vec3(0, 0, -0.06f), 0.5f);
    watch_for(&seen, 1.5f);
    assert_below(seen.travel, 0.05f);
    assert_int_equal(seen.steps, 0);
    watch_close(&seen);
}

TEST(they_meet_a_raised_hand_with_their_own)
{
    watch seen = watch_open(PEOPLE[0], 90);
    tac_vec3 shoulder = place_of(&seen, TAC_BONE_LEFT_UPPER_ARM), raised = {shoulder.x, 1.45f, shoulder.z - 0.42f};
    seen.set.hands[TAC_RIGHT].pose = palm_at(TAC_RIGHT, raised, BACK, VEC3_UP, 0);
    watch_for(&seen, 2.5f);
    assert_below(vec3_distance(place_of(&seen, TAC_BONE_LEFT_MIDDLE_PROXIMAL), raised), 0.06f);
    assert_below(fabsf(palm_gap(&seen, TAC_RIGHT)), 0.015f);
    watch_move(&seen, VEC3_ZERO, vec3(0, -0.6f, -0.3f), 0.5f);
    watch_for(&seen, 2);
    assert_below(place_of(&seen, TAC_BONE_LEFT_HAND).y, 1);
    assert_int_equal(seen.steps, 0);
    watch_close(&seen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_palm_moves_a_forearm_and_stays_on_its_skin),
        cmocka_unit_test(light_contact_moves_nothing_and_force_rises_with_depth),
        cmocka_unit_test(a_hand_that_appears_in_them_comes_out_gently),
        cmocka_unit_test(a_slap_stops_at_the_skin),
        cmocka_unit_test(one_shoulder_pushed_twists_them_and_two_make_them_give_ground),
        cmocka_unit_test(a_fingertip_presses_a_tenth_as_hard_as_a_palm),
        cmocka_unit_test(a_thumb_and_palm_round_a_forearm_tow_it),
        cmocka_unit_test(a_pat_on_the_shoulders_leaves_them_standing_and_a_press_from_close_by_is_no_hug),
        cmocka_unit_test(a_lifted_arm_stays_up_while_held_and_for_a_moment_after),
        cmocka_unit_test(hold_mode_keeps_a_pose_which_can_be_saved_and_struck_again),
        cmocka_unit_test(no_pull_bends_an_elbow_backward_or_puts_an_arm_through_the_trunk),
        cmocka_unit_test(they_stand_on_one_leg_while_a_hand_has_the_other),
        cmocka_unit_test(they_follow_a_hand_that_leads_them_by_the_wrist),
        cmocka_unit_test(strong_hands_carry_them_by_the_hips_and_put_them_down),
        cmocka_unit_test(ordinary_hands_cannot_lift_them),
        cmocka_unit_test(a_hug_moves_nobody),
        cmocka_unit_test(a_hug_cheek_to_cheek_is_still_one),
        cmocka_unit_test(they_meet_a_raised_hand_with_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
