/* A character's postures, asked for by name and reached by hand. */
#include "support/postures.h"

static const char *const ACTIONS[RUNGS] = {
    "get_up",       "half_kneel",   "kneel",          "hands_and_knees", "lie_prone",
    "sit_on_heels", "lean_on_arms", "lean_on_elbows", "lie_down",        "sit_on_floor",
};

/* How far past the skin a tracked palm goes for a firm press, and for one that only rests. */
#define FIRMLY 0.04f
#define LIGHTLY 0.008f

/* Where the hands wait. */
#define OVERHEAD 2.4f

/* Kai stands on the origin and faces -Z. */
typedef struct scene {
    stage set;
    const char *name;
    tac_character kai;
    float sway;                    /* the farthest that their hips have been to either side */
    float fastest;                 /* of any of their limbs' joints */
    tac_skin_hit regions[REGIONS]; /* those that have been looked for */
} scene;

static scene scene_open(const char *name, uint32_t rate)
{
    scene made = {.set = stage_open(rate, NULL), .name = name};
    made.set.head = (tac_pose){{0, 1.6f, -2.5f}, quat_about(VEC3_UP, PI)};
    made.set.hands[TAC_LEFT].pose = pose_at(vec3(0.3f, OVERHEAD, 0));
    made.set.hands[TAC_RIGHT].pose = pose_at(vec3(-0.3f, OVERHEAD, 0));
    made.kai = add_character(&made.set, (tac_character_def){.avatar = avatar_named(name), .pose = POSE_IDENTITY});
    wait_for(&made.set, 0.2f);
    return made;
}

static void step(scene *now)
{
    posed before = posed_now(&now->set, now->kai);
    tick(&now->set);
    posed after = posed_now(&now->set, now->kai);
    now->sway = fmaxf(now->sway, fabsf(after.joints[TAC_BONE_HIPS].position.x));
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        if (!bone_is_finger(bone))
            now->fastest = fmaxf(
                now->fastest, vec3_distance(before.joints[bone].position, after.joints[bone].position) / now->set.dt);
}

static void pass_time(scene *now, float seconds)
{
    for (long i = lroundf(seconds / now->set.dt); i > 0; i--)
        step(now);
}

static bool is_in(const scene *now, rung which)
{
    tac_character_state seen = character_of(&now->set, now->kai);
    if (which == TAC_RUNG_STANDING)
        return seen.mode == TAC_MODE_STANDING;
    return seen.posture == which &&
           seen.mode == (which == TAC_RUNG_PRONE || which == TAC_RUNG_SUPINE ? TAC_MODE_LYING : TAC_MODE_FLOOR);
}

static void await(scene *now, rung which)
{
    for (uint32_t i = 0; i < 12 * now->set.rate && !is_in(now, which); i++)
        step(now);
    assert_true(is_in(now, which));
}

static void ask_for(scene *now, rung which)
{
    ask_to(&now->set, ACTIONS[which]);
    step(now);
    await(now, which);
    pass_time(now, 0.4f);
}

static void check_posture(scene *now, rung which, worst *gap, worst *tilt)
{
    posed pose = posed_now(&now->set, now->kai);
    assert_true(is_in(now, which));
    note_supports(&pose, which, now->name, gap, tilt);
    assert_shape(&pose, which);
}

/* ---- Hands ---- */

/* Where a palm goes on a region: `depth` past the skin, pressing straight down or else into it. */
static tac_pose palm_on(scene *now, tac_side side, tac_region region, bool down, float depth)
{
    posed pose = posed_now(&now->set, now->kai);
    tac_skin_hit *found = &now->regions[region];
    assert_true(found->struct_size || skin_find_region(pose.avatar->field, region, found));
    tac_skin_hit hit = *found;
    tac_pose joint = pose.joints[hit.bone];
    tac_vec3 point = pose_apply(joint, hit.point), arm = at(&pose, !side, TAC_BONE_LEFT_UPPER_ARM);
    tac_vec3 inward = {side == TAC_LEFT ? -1 : 1, 0, 0};
    if (region == TAC_REGION_LEFT_SHOULDER_SIDE || region == TAC_REGION_RIGHT_SHOULDER_SIDE)
        return palm_at(side, skin_at(&now->set, now->kai, vec3_mad(arm, inward, -0.15f)).point, inward, vec3(0, 0, 1),
                       -depth);
    if (!down)
        return palm_at(side, point, quat_rotate(joint.rotation, vec3_scale(hit.normal, -1)),
                       quat_rotate(joint.rotation, region == TAC_REGION_FOREHEAD ? VEC3_UP : VEC3_X), -depth);
    /* The middle of a shoulder's top is too near the head for a palm. */
    if (region != TAC_REGION_CROWN)
        point = skin_at(&now->set, now->kai, vec3_mad(arm, VEC3_UP, 0.08f)).point;
    return palm_at(side, point, vec3(0, -1, 0), vec3(0, 0, 1), -depth);
}

/* One palm, or one on each of a pair of regions. */
typedef struct pressing {
    tac_region region;
    bool pair, down;
    float depth;
} pressing;

#define SHOULDERS(depth) ((pressing){TAC_REGION_LEFT_SHOULDER_TOP, true, true, depth})

static void place_palms(scene *now, pressing how, float depth)
{
    now->set.hands[TAC_RIGHT].pose = palm_on(now, TAC_RIGHT, how.region, how.down, depth);
    if (how.pair)
        now->set.hands[TAC_LEFT].pose =
            palm_on(now, TAC_LEFT, how.region + (TAC_REGION_RIGHT_EYE - TAC_REGION_LEFT_EYE), how.down, depth);
}

/* Between above their head and the skin, by a way round them. */
static void carry_palms(scene *now, pressing how, bool arriving)
{
    const float depths[] = {-0.5f, -0.5f, -0.25f};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        size_t stop = arriving ? i : COUNT_OF(depths) - 1 - i;
        tac_hand_input from[2] = {now->set.hands[0], now->set.hands[1]};
        place_palms(now, how, depths[stop]);
        tac_pose to[2] = {now->set.hands[0].pose, now->set.hands[1].pose};
        for (int side = 0; side < 2; side++) {
            to[side].position.y = stop == 0 ? OVERHEAD : to[side].position.y;
            now->set.hands[side] = from[side];
        }
        move_hands(&now->set, how.pair ? &to[TAC_LEFT] : NULL, &to[TAC_RIGHT], 0.2f);
    }
}

/* The palms come the last 25 cm in 0.5 s, and then keep up with the skin. */
static void press(scene *now, pressing how, float seconds)
{
    carry_palms(now, how, true);
    float early = 0; /* some other part of a hand may meet the skin before the middle of its palm does */
    for (long i = 0; i < lroundf((0.5f + seconds) / now->set.dt); i++) {
        float depth = lerp(-0.25f, how.depth, smoothstep((float)i * now->set.dt / 0.5f));
        if (how.depth > 0 && depth > -0.04f)
            early = clamp(early + 0.2f * (lag_of(&now->set, TAC_RIGHT) - how.depth), 0, 0.04f);
        place_palms(now, how, depth - early);
        step(now);
    }
}

static void let_go(scene *now, pressing how)
{
    carry_palms(now, how, false);
}

static void press_to(scene *now, pressing how, rung which, worst *gap, worst *tilt)
{
    press(now, how, 1);
    let_go(now, how);
    await(now, which);
    pass_time(now, 0.4f);
    check_posture(now, which, gap, tilt);
}

/* ---- Tests ---- */

TEST(every_posture_can_be_asked_for_by_name)
{
    static const rung tour[] = {TAC_RUNG_HALF_KNEELING, TAC_RUNG_KNEELING,  TAC_RUNG_HANDS_AND_KNEES,
                                TAC_RUNG_PRONE,         TAC_RUNG_ON_HEELS,  TAC_RUNG_ON_ARMS,
                                TAC_RUNG_SITTING,       TAC_RUNG_ON_ELBOWS, TAC_RUNG_SUPINE};
    worst gap = {"a support from the floor, by name, mm", .limit = 30}, tilt = {"a palm's tilt, degrees", .limit = 20};
    worst speed = {"a joint's speed on the ladder, m/s", .limit = 4.5f};
    worst drift = {"from where they knelt to where they stand again, mm", .limit = 30};
    FOR_EACH_AVATAR(name, PEOPLE) {
        if (!has_turn(name, PEOPLE, 1))
            continue;
        scene now = scene_open(name, 90);
        tac_vec3 foot = bone_of(&now.set, now.kai, TAC_BONE_LEFT_FOOT).position;
        for (size_t i = 0; i < COUNT_OF(tour); i++) {
            ask_for(&now, tour[i]);
            check_posture(&now, tour[i], &gap, &tilt);
            note(&speed, now.fastest, name, tour[i], 1, 0);
        }
        ask_for(&now, TAC_RUNG_STANDING);
        pass_time(&now, 1);
        note(&speed, now.fastest, name, TAC_RUNG_STANDING, 1, 0);
        note(&drift, across(foot, bone_of(&now.set, now.kai, TAC_BONE_LEFT_FOOT).position) / MM, name, 0, 1, 0);
        assert_true(is_in(&now, TAC_RUNG_STANDING));
        assert_int_equal(count_events(&now.set, TAC_EVENT_STEPPED, TAC_REASON_NONE), 0);
        stage_close(&now.set);
    }
    assert_worst(&gap);
    assert_worst(&tilt);
    assert_worst(&speed);
    assert_worst(&drift);
}

TEST(both_shoulders_pressed_down_bring_them_straight_to_their_knees)
{
    worst gap = {"a support from the floor, pressed down, mm", .limit = 30}, tilt = {0};
    worst sway = {"the hips' way sideways, pressed down, mm", .limit = 10};
    FOR_EACH_AVATAR(name, PEOPLE) {
        if (!has_turn(name, PEOPLE, 3))
            continue;
        scene now = scene_open(name, 90);
        float standing = bone_of(&now.set, now.kai, TAC_BONE_HIPS).position.y;
        press(&now, SHOULDERS(FIRMLY), 0.4f);
        assert_true(is_in(&now, TAC_RUNG_STANDING));
        assert_below(bone_of(&now.set, now.kai, TAC_BONE_HIPS).position.y, standing - 5 * MM);
        for (uint32_t i = 0; i < 5 * now.set.rate && !is_in(&now, TAC_RUNG_KNEELING); i++) {
            place_palms(&now, SHOULDERS(FIRMLY), FIRMLY);
            step(&now);
        }
        let_go(&now, SHOULDERS(FIRMLY));
        pass_time(&now, 2.5f);
        check_posture(&now, TAC_RUNG_KNEELING, &gap, &tilt);
        note(&sway, now.sway / MM, name, TAC_RUNG_KNEELING, 1, 0);
        stage_close(&now.set);
    }
    assert_worst(&gap);
    assert_worst(&sway);
}

TEST(hands_that_stay_where_they_pressed_are_enough_at_any_rate)
{
    FOR_EACH_RATE(rate) {
        scene now = scene_open("robot.vrm", rate);
        press(&now, SHOULDERS(-0.05f), 0);
        tac_pose left = now.set.hands[TAC_LEFT].pose, right = now.set.hands[TAC_RIGHT].pose;
        left.position.y -= 0.09f;
        right.position.y -= 0.09f;
        move_hands(&now.set, &left, &right, 0.5f);
        await(&now, TAC_RUNG_KNEELING);
        stage_close(&now.set);
    }
}

TEST(the_brow_the_sides_of_the_shoulders_and_resting_hands_bring_nobody_down)
{
    const struct {
        pressing how;
        float seconds;
    } tries[] = {
        {{TAC_REGION_FOREHEAD, .depth = 0.03f}, 0.1f},
        {{TAC_REGION_FOREHEAD, .depth = 0.03f}, 1.2f},
        {{TAC_REGION_LEFT_SHOULDER_SIDE, .pair = true, .depth = FIRMLY}, 1.5f},
        {SHOULDERS(LIGHTLY), 1.5f},
        {SHOULDERS(FIRMLY), 0.2f},
    };
    FOR_EACH_AVATAR(name, PEOPLE) {
        if (!has_turn(name, PEOPLE, 2))
            continue;
        scene now = scene_open(name, 90);
        for (size_t i = 0; i < COUNT_OF(tries); i++) {
            size_t touches = count_events(&now.set, TAC_EVENT_TOUCH_BEGAN, TAC_REASON_NONE);
            press(&now, tries[i].how, tries[i].seconds);
            let_go(&now, tries[i].how);
            pass_time(&now, 0.8f);
            assert_above(count_events(&now.set, TAC_EVENT_TOUCH_BEGAN, TAC_REASON_NONE), touches + 1);
            assert_true(is_in(&now, TAC_RUNG_STANDING));
        }
        stage_close(&now.set);
    }
}

TEST(hands_take_them_down_a_rung_at_a_time)
{
    const pressing chest = {TAC_REGION_CHEST, .depth = FIRMLY}, back = {TAC_REGION_UPPER_BACK, .depth = FIRMLY};
    worst gap = {"a support from the floor, by hand, mm", .limit = 30}, tilt = {"a palm's tilt, degrees", .limit = 20};
    FOR_EACH_AVATAR(name, PEOPLE) {
        if (!has_turn(name, PEOPLE, 0))
            continue;
        scene now = scene_open(name, 90);
        press_to(&now, (pressing){TAC_REGION_CROWN, .down = true, .depth = 1.5f * FIRMLY}, TAC_RUNG_KNEELING, &gap,
                 &tilt);
        press_to(&now, back, TAC_RUNG_HANDS_AND_KNEES, &gap, &tilt);
        press_to(&now, back, TAC_RUNG_PRONE, &gap, &tilt);
        ask_for(&now, TAC_RUNG_KNEELING);
        press_to(&now, SHOULDERS(FIRMLY), TAC_RUNG_ON_HEELS, &gap, &tilt);
        ask_for(&now, TAC_RUNG_KNEELING);
        press_to(&now, chest, TAC_RUNG_ON_HEELS, &gap, &tilt);
        press_to(&now, chest, TAC_RUNG_ON_ARMS, &gap, &tilt);
        press_to(&now, back, TAC_RUNG_SITTING, &gap, &tilt);
        ask_for(&now, TAC_RUNG_ON_ARMS);
        press_to(&now, chest, TAC_RUNG_ON_ELBOWS, &gap, &tilt);
        press_to(&now, chest, TAC_RUNG_SUPINE, &gap, &tilt);
        stage_close(&now.set);
    }
    assert_worst(&gap);
    assert_worst(&tilt);
}

TEST(a_pull_on_the_wrist_raises_them)
{
    scene now = scene_open("robot.vrm", 90);
    ask_for(&now, TAC_RUNG_ON_HEELS);
    pass_time(&now, 0.7f);
    const pressing wrist = {TAC_REGION_LEFT_BACK_OF_HAND, .depth = 0};
    press(&now, wrist, 0.1f);
    now.set.hands[TAC_RIGHT].grip = 1;
    pass_time(&now, 0.2f);
    tac_pose raised = {{-0.15f, 1.5f, -0.1f}, now.set.hands[TAC_RIGHT].pose.rotation};
    move_hands(&now.set, NULL, &raised, 1.5f);
    await(&now, TAC_RUNG_STANDING);
    stage_close(&now.set);
}

TEST(a_change_of_mind_turns_them_back_without_a_jump)
{
    scene now = scene_open("robot.vrm", 90);
    ask_to(&now.set, "lie_down");
    pass_time(&now, 3.4f);
    ask_for(&now, TAC_RUNG_PRONE);
    ask_to(&now.set, "get_up");
    pass_time(&now, 3.6f);
    ask_for(&now, TAC_RUNG_KNEELING);
    assert_below(now.fastest, 4.5);
    stage_close(&now.set);
}

/* A wall or a low table is where their feet, or their head, would go. */
TEST(they_make_room_to_lie_down_in)
{
    static const struct {
        rung which;
        float z;
    } walls[] = {{TAC_RUNG_KNEELING, 0.35f}, {TAC_RUNG_SUPINE, 1.0f}, {TAC_RUNG_PRONE, -0.45f}};
    worst gap = {"a support from the floor, by a wall, mm", .limit = 30}, tilt = {0};
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        scene now = scene_open("robot.vrm", 90);
        float side = walls[i].z > 0 ? 1 : -1;
        add_box(&now.set, "wall", vec3(6, 2.5f, 0.2f), 0, vec3(0, 1.25f, walls[i].z + 0.1f * side));
        ask_for(&now, walls[i].which);
        posed pose = posed_now(&now.set, now.kai);
        note_supports(&pose, walls[i].which, now.name, &gap, &tilt);
        for (int bone = 0; bone < BONES; bone++)
            assert_below(side * (pose.joints[bone].position.z - walls[i].z), 0);
        ask_for(&now, TAC_RUNG_STANDING);
        assert_below(now.fastest, 4.5);
        stage_close(&now.set);
    }
    assert_worst(&gap);
}

TEST(other_shapes_lie_down_and_get_up_too)
{
    FOR_EACH_AVATAR(name, OTHER_SHAPES) {
        if (!has_turn(name, OTHER_SHAPES, 0))
            continue;
        scene now = scene_open(name, 90);
        ask_for(&now, TAC_RUNG_PRONE);
        ask_for(&now, TAC_RUNG_SUPINE);
        ask_for(&now, TAC_RUNG_STANDING);
        pass_time(&now, 1);
        assert_true(is_in(&now, TAC_RUNG_STANDING));
        assert_below(now.fastest, 6);
        stage_close(&now.set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_posture_can_be_asked_for_by_name),
        cmocka_unit_test(both_shoulders_pressed_down_bring_them_straight_to_their_knees),
        cmocka_unit_test(hands_that_stay_where_they_pressed_are_enough_at_any_rate),
        cmocka_unit_test(the_brow_the_sides_of_the_shoulders_and_resting_hands_bring_nobody_down),
        cmocka_unit_test(hands_take_them_down_a_rung_at_a_time),
        cmocka_unit_test(a_pull_on_the_wrist_raises_them),
        cmocka_unit_test(a_change_of_mind_turns_them_back_without_a_jump),
        cmocka_unit_test(they_make_room_to_lie_down_in),
        cmocka_unit_test(other_shapes_lie_down_and_get_up_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
