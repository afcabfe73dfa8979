/* Aiming at props, and holding them at a distance. */
#include "support/stage.h"

#include <string.h>

#define EYE vec3(0, 1.5f, 0)

/* The head and both hands are near EYE, and all aim along -Z. */
static stage open_aiming(uint32_t rate, const tac_tuning *tuning)
{
    stage set = stage_open(rate, tuning);
    set.head = pose_at(EYE);
    set.hands[TAC_RIGHT].pose = set.hands[TAC_RIGHT].aim = pose_at(EYE);
    set.hands[TAC_LEFT].pose = set.hands[TAC_LEFT].aim = pose_at(vec3(-0.5f, 1.5f, 0));
    tick(&set);
    return set;
}

static void aim_along(stage *set, tac_quat rotation)
{
    set->head.rotation = set->hands[TAC_RIGHT].pose.rotation = set->hands[TAC_RIGHT].aim.rotation = rotation;
}

static void aim_at(stage *set, tac_vec3 point)
{
    aim_along(set, quat_between(VEC3_FORWARD, vec3_sub(point, EYE)));
    wait_for(set, 0.15f);
}

/* A cube that stays where it is put. */
static tac_body add_afloat(stage *set, const char *name, tac_vec3 position, tac_body_def def)
{
    tac_part cube = TAC_DEF(tac_part, .size = {0.1f, 0.1f, 0.1f});
    def.name = name;
    def.parts = &cube;
    def.pose.position = position;
    def.mass = def.mass > 0 ? def.mass : 1;
    def.gravity_scale = def.gravity_scale != 0 ? def.gravity_scale : TAC_ZERO;
    return add_body(set, def);
}

static tac_body add_cube(stage *set, const char *name, tac_vec3 position)
{
    return add_afloat(set, name, position, (tac_body_def){0});
}

static void order(stage *set, tac_side hand, tac_command_kind kind, tac_command command)
{
    command.kind = kind;
    command.player = "ada";
    command.hand = hand;
    submit(set, command);
}

static void order_now(stage *set, tac_side hand, tac_command_kind kind, tac_command command)
{
    order(set, hand, kind, command);
    tick(set);
}

#define NOTHING_ELSE ((tac_command){0})

static tac_interactor_state interactor_of(const stage *set, tac_side hand)
{
    tac_interactor_state state = TAC_DEF(tac_interactor_state);
    assert_true(tac_interactor_get_state(set->world, set->ada, hand, &state));
    return state;
}

static const char *aimed_at(const stage *set, tac_side hand)
{
    const tac_body_def *def = tac_body_get_def(set->world, interactor_of(set, hand).aimed_at);
    return def ? def->name : "";
}

static float distance_to(const stage *set, tac_body body, tac_vec3 point)
{
    return vec3_distance(body_of(set, body).pose.position, point);
}

TEST(prop_is_pulled_smoothly_into_the_hand_and_becomes_a_grab)
{
    const float masses[] = {0.0027f, 1, 7};
    FOR_EACH_RATE(rate) {
        for (size_t i = 0; i < COUNT_OF(masses); i++) {
            stage set = open_aiming(rate, NULL);
            tac_body box = add_box(&set, "box", vec3(0.1f, 0.1f, 0.1f), masses[i], vec3(0.5f, 0.05f, -3));
            aim_at(&set, vec3(0.6f, 0.05f, -3));
            assert_string_equal(aimed_at(&set, TAC_RIGHT), "box");
            order(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, NOTHING_ELSE);
            for (uint32_t t = 0; t < 2 * rate; t++) {
                tac_vec3 before = body_of(&set, box).pose.position;
                tick(&set);
                assert_below(distance_to(&set, box, before) / set.dt, 6);
                assert_true(is_holding(&set, TAC_RIGHT, box));
            }
            assert_int_equal(count_events(&set, TAC_EVENT_ACQUIRED, 0), 1);
            assert_int_equal(count_events(&set, TAC_EVENT_GRABBED, 0), 1);
            assert_below(distance_to(&set, box, EYE), 0.12f);

            order_now(&set, TAC_RIGHT, TAC_COMMAND_DROP, NOTHING_ELSE);
            assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, 0), 1);
            assert_int_equal(last_event(&set, TAC_EVENT_RELEASED)->reason, TAC_REASON_DROPPED);
            stage_close(&set);
        }
    }
}

TEST(head_holds_at_a_distance_that_can_change_and_turns_the_prop)
{
    stage set = open_aiming(90, NULL);
    tac_body box = add_afloat(&set, "box", vec3(0, 1.5f, -3), (tac_body_def){.mass = 15, .gravity_scale = 1});
    order_now(&set, TAC_HEAD, TAC_COMMAND_ACQUIRE, NOTHING_ELSE);
    wait_for(&set, 2);
    assert_below(distance_to(&set, box, vec3(0, 1.5f, -1.2f)), 2 * MM);

    order(&set, TAC_HEAD, TAC_COMMAND_CHANGE_DISTANCE, (tac_command){.distance = 0.8f});
    order(&set, TAC_HEAD, TAC_COMMAND_ROTATE, (tac_command){.turn = {1, 0, 0}});
    aim_along(&set, quat_about(VEC3_UP, PI / 2));
    wait_for(&set, 2.5f);
    assert_below(distance_to(&set, box, vec3(-2, 1.5f, 0)), 2 * MM);
    assert_below(quat_angle(body_of(&set, box).pose.rotation, quat_mul(set.head.rotation, quat_about(VEC3_X, 1))),
                 DEGREES);
    assert_int_equal(count_events(&set, TAC_EVENT_UNSTABLE, 0), 0);

    order_now(&set, TAC_HEAD, TAC_COMMAND_CHANGE_DISTANCE, (tac_command){.distance = 50});
    wait_for(&set, 2);
    assert_near(interactor_of(&set, TAC_HEAD).distance, 5, 0);
    stage_close(&set);
}

TEST(of_two_interactors_in_one_tick_exactly_one_wins)
{
    stage set = open_aiming(90, NULL);
    tac_body box = add_cube(&set, "box", vec3(0, 1.5f, -2));
    order(&set, TAC_LEFT, TAC_COMMAND_ACQUIRE, (tac_command){.body = "box"});
    order_now(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, (tac_command){.body = "box"});
    assert_int_equal(count_events(&set, TAC_EVENT_ACQUIRED, 0), 1);
    assert_true(is_holding(&set, TAC_LEFT, box));
    assert_false(is_holding(&set, TAC_RIGHT, box));
    assert_string_equal(last_event(&set, TAC_EVENT_REFUSED)->text, "\"box\" is already held");
    stage_close(&set);
}

TEST(target_does_not_flicker_between_near_equals_but_follows_a_clear_aim)
{
    const float gaps[] = {0.001f, 0.1f, 0.39f};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        stage set = open_aiming(90, NULL);
        float x = 0.05f + gaps[i] / 2;
        add_cube(&set, "left", vec3(-x, 1.5f, -2));
        add_cube(&set, "right", vec3(x, 1.5f, -2));
        wait_for(&set, 0.1f);
        const char *first = aimed_at(&set, TAC_RIGHT);
        assert_string_not_equal(first, "");
        for (int t = 0; t < 300; t++) {
            aim_along(&set, quat_from_turn(random_vector(&set, 0.15f * DEGREES)));
            tick(&set);
            assert_string_equal(aimed_at(&set, TAC_RIGHT), first);
        }
        aim_at(&set, vec3(x, 1.5f, -2));
        assert_string_equal(aimed_at(&set, TAC_RIGHT), "right");
        aim_at(&set, vec3(-x, 1.5f, -2));
        assert_string_equal(aimed_at(&set, TAC_RIGHT), "left");
        stage_close(&set);
    }
}

static void assert_refused(tac_body_def def, tac_vec3 position, bool walled, const char *why)
{
    stage set = open_aiming(90, NULL);
    add_afloat(&set, "box", position, def);
    if (walled)
        add_box(&set, "wall", vec3(2, 3, 0.01f), 0, vec3(0, 1.5f, -1));
    wait_for(&set, 0.1f);
    assert_string_equal(aimed_at(&set, TAC_RIGHT), "");
    order_now(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, (tac_command){.body = "box"});
    assert_contains(last_event(&set, TAC_EVENT_REFUSED)->text, why);
    order_now(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, NOTHING_ELSE);
    assert_int_equal(count_events(&set, TAC_EVENT_ACQUIRED, 0), 0);
    stage_close(&set);
}

TEST(unsuitable_props_are_neither_aimed_at_nor_acquired)
{
    tac_vec3 ahead = vec3(0, 1.5f, -2);
    assert_refused((tac_body_def){.mass = 21}, ahead, false, "too heavy");
    assert_refused((tac_body_def){.hold = &TAC_DEF(tac_hold_rules, .mass_limit = 0.5f)}, ahead, false, "too heavy");
    assert_refused((tac_body_def){.hold = &TAC_DEF(tac_hold_rules, .disabled = true)}, ahead, false, "disabled");
    assert_refused((tac_body_def){.joints = &TAC_DEF(tac_joint)}, ahead, false, "fixed in place");
    assert_refused((tac_body_def){0}, vec3(0, 1.5f, -5.1f), false, "too far");
    assert_refused((tac_body_def){0}, ahead, true, "hidden");
}

TEST(hand_whose_tracked_pose_is_through_a_wall_acquires_nothing_behind_it)
{
    stage set = open_aiming(90, NULL);
    add_box(&set, "wall", vec3(3, 3, 0.01f), 0, vec3(0, 1.5f, -0.1f));
    add_cube(&set, "box", vec3(0, 1.5f, -2));
    set.hands[TAC_RIGHT].pose.position.z = -0.2f;
    set.hands[TAC_RIGHT].aim.position.z = -0.3f;
    wait_for(&set, 0.3f);
    order_now(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, (tac_command){.body = "box"});
    assert_contains(last_event(&set, TAC_EVENT_REFUSED)->text, "hidden");
    stage_close(&set);
}

static float prefer_far(void *user, const tac_candidate *candidate)
{
    return candidate->distance > *(const float *)user ? NAN : candidate->distance;
}

TEST(candidates_are_ranked_cycled_pinned_and_scored_by_the_host)
{
    stage set = open_aiming(90, NULL);
    tac_body near = add_cube(&set, "near", vec3(0, 1.5f, -1));
    add_cube(&set, "middle", vec3(0.17f, 1.5f, -2));
    add_cube(&set, "far", vec3(-0.22f, 1.5f, -3));
    add_cube(&set, "behind", vec3(0, 1.5f, 2));
    tac_candidate ranked[4] = {TAC_DEF(tac_candidate)};
    assert_int_equal(tac_interactor_get_candidates(set.world, set.ada, TAC_HEAD, ranked, 4), 3);
    assert_int_equal(ranked[0].body.generation, near.generation);
    assert_true(ranked[0].direct_hit && !ranked[1].direct_hit && ranked[1].score > ranked[2].score);
    assert_near(ranked[0].distance, 0.95f, MM);

    wait_for(&set, 0.1f);
    const char *cycle[] = {"middle", "far", "near", "far"};
    for (int i = 0; i < 4; i++) {
        order(&set, TAC_RIGHT, TAC_COMMAND_CYCLE_TARGET, (tac_command){.backward = i == 3});
        wait_for(&set, 0.1f);
        assert_string_equal(aimed_at(&set, TAC_RIGHT), cycle[i]);
    }
    order(&set, TAC_RIGHT, TAC_COMMAND_SET_TARGET, (tac_command){.body = "behind"});
    wait_for(&set, 0.1f);
    assert_string_equal(aimed_at(&set, TAC_RIGHT), "behind");
    order_now(&set, TAC_RIGHT, TAC_COMMAND_SET_TARGET, NOTHING_ELSE);
    assert_string_equal(aimed_at(&set, TAC_RIGHT), "near");

    tac_world_set_scorer(set.world, prefer_far, &(float){2.5f});
    wait_for(&set, 0.1f);
    assert_string_equal(aimed_at(&set, TAC_RIGHT), "middle");
    tac_world_set_scorer(set.world, NULL, NULL);
    add_afloat(&set, "precious", vec3(0, 1.7f, -2), (tac_body_def){.hold = &TAC_DEF(tac_hold_rules, .priority = 2)});
    wait_for(&set, 0.1f);
    assert_string_equal(aimed_at(&set, TAC_RIGHT), "precious");
    stage_close(&set);
}

static tac_pose pose_when_held(tac_hold_rules rules, const tac_grab_point *point)
{
    stage set = open_aiming(90, NULL);
    rules.struct_size = sizeof rules;
    rules.distance = 1;
    tac_body box = add_afloat(
        &set, "box", vec3(0.03f, 1.5f, -2),
        (tac_body_def){.hold = &rules, .grab_points = point, .pose.rotation = quat_about(VEC3_FORWARD, PI / 2)});
    order_now(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, NOTHING_ELSE);
    wait_for(&set, 2);
    tac_pose pose = pose_relative(pose_at(vec3(0, 1.5f, -1)), body_of(&set, box).pose);
    stage_close(&set);
    return pose;
}

static void assert_pose(tac_pose pose, tac_vec3 position, tac_quat rotation)
{
    assert_below(vec3_distance(pose.position, position), MM);
    assert_below(quat_angle(pose.rotation, rotation), DEGREES);
}

TEST(anchor_and_orientation_follow_the_props_rules)
{
    tac_quat kept = quat_about(VEC3_FORWARD, PI / 2);
    tac_grab_point point = TAC_DEF(tac_grab_point, .pose = {{0, 0.04f, 0}, quat_about(VEC3_UP, 1)});
    assert_pose(pose_when_held((tac_hold_rules){0}, NULL), VEC3_ZERO, kept);
    assert_pose(pose_when_held((tac_hold_rules){.anchor = TAC_ANCHOR_HIT_POINT}, NULL), vec3(0.03f, 0, -0.05f), kept);
    assert_pose(pose_when_held((tac_hold_rules){.orientation = TAC_ORIENTATION_ALIGN}, NULL), VEC3_ZERO, QUAT_IDENTITY);
    assert_pose(pose_when_held((tac_hold_rules){0}, &point), vec3(0, -0.04f, 0), quat_about(VEC3_UP, -1));
    assert_pose(
        pose_when_held((tac_hold_rules){.anchor = TAC_ANCHOR_CENTRE, .orientation = TAC_ORIENTATION_KEEP}, &point),
        VEC3_ZERO, kept);
}

TEST(placement_sets_a_prop_square_on_a_shelf_and_stays_on_for_the_next)
{
    stage set = open_aiming(90, NULL);
    add_box(&set, "shelf", vec3(1, 0.02f, 0.5f), 0, vec3(0, 0.99f, -2.5f));
    tac_body box = add_afloat(&set, "box", vec3(0, 1.5f, -1),
                              (tac_body_def){.gravity_scale = 1, .pose.rotation = quat_about(VEC3_X, 0.5f)});
    order(&set, TAC_HEAD, TAC_COMMAND_ACQUIRE, NOTHING_ELSE);
    aim_at(&set, vec3(0.2f, 1, -2.5f));
    order_now(&set, TAC_HEAD, TAC_COMMAND_TOGGLE_PLACEMENT, NOTHING_ELSE);
    wait_for(&set, 1.5f);
    order_now(&set, TAC_HEAD, TAC_COMMAND_DROP, NOTHING_ELSE);
    wait_for(&set, 0.5f);
    assert_below(distance_to(&set, box, vec3(0.2f, 1.05f, -2.5f)), 3 * MM);
    assert_true(interactor_of(&set, TAC_HEAD).placing);
    stage_close(&set);
}

TEST(nothing_is_pushed_placed_or_pulled_through_a_wall)
{
    for (tac_collision policy = TAC_COLLISION_DEFAULT; policy <= TAC_COLLISION_NONE; policy++) {
        stage set = open_aiming(72, NULL);
        tac_body wall = add_box(&set, "wall", vec3(8, 4, 0.01f), 0, vec3(0, 2, -2));
        tac_body box = add_afloat(&set, "box", vec3(0, 1.5f, -1),
                                  (tac_body_def){.hold = &TAC_DEF(tac_hold_rules, .collision = policy)});
        order(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, (tac_command){.distance = 4});
        for (int i = 0; i < 200; i++) {
            if (i == 100)
                order(&set, TAC_RIGHT, TAC_COMMAND_TOGGLE_PLACEMENT, NOTHING_ELSE);
            tick(&set);
            assert_above(body_of(&set, box).pose.position.z, policy == TAC_COLLISION_NONE ? -1.99f : -1.95f);
        }
        assert_near(body_of(&set, box).pose.position.z, -1.945f, 3 * MM);

        /* A wall that comes between them. */
        tac_body_destroy(set.world, wall);
        add_box(&set, "wall", vec3(8, 4, 0.01f), 0, vec3(0, 2, -1));
        order(&set, TAC_RIGHT, TAC_COMMAND_CHANGE_DISTANCE, (tac_command){.distance = -5});
        wait_for(&set, 2);
        assert_below(body_of(&set, box).pose.position.z, -1);
        assert_int_equal(last_event(&set, TAC_EVENT_RELEASED)->reason, TAC_REASON_OCCLUDED);
        stage_close(&set);
    }
}

/* Whether a held prop, moved sideways, is stopped by a bar of a layer that the aim's ray misses. */
static bool is_stopped_by(tac_hold_rules rules, uint32_t layer)
{
    stage set = open_aiming(90, NULL);
    rules.struct_size = sizeof rules;
    tac_part bar = TAC_DEF(tac_part, .size = {0.01f, 0.01f, 1});
    add_body(&set, (tac_body_def){.name = "bar", .parts = &bar, .pose.position = {-0.2f, 1.53f, -2}, .layer = layer});
    add_cube(&set, "box", vec3(0, 1.5f, -2));
    tac_body box = add_afloat(&set, "held", vec3(-0.1f, 1.5f, -1.8f), (tac_body_def){.hold = &rules});
    order_now(&set, TAC_HEAD, TAC_COMMAND_ACQUIRE, (tac_command){.body = "held", .distance = 1.8f});
    aim_at(&set, vec3(-0.21f, 1.5f, -1.8f));
    wait_for(&set, 0.5f);
    bool stopped = distance_to(&set, box, interactor_of(&set, TAC_HEAD).hold_pose.position) > 0.01f;
    stage_close(&set);
    return stopped;
}

TEST(collision_policy_decides_what_a_held_prop_meets)
{
    assert_true(is_stopped_by((tac_hold_rules){.collision = TAC_COLLISION_PRESERVE}, 3));
    assert_false(is_stopped_by((tac_hold_rules){.collision = TAC_COLLISION_NONE}, 3));
    assert_true(is_stopped_by((tac_hold_rules){.collision = TAC_COLLISION_LAYERS, .layers = 1 << 3}, 3));
    assert_false(is_stopped_by((tac_hold_rules){.collision = TAC_COLLISION_LAYERS, .layers = 1 << 3}, 0));
}

static void cause_release(stage *set, tac_reason reason)
{
    switch (reason) {
    case TAC_REASON_DROPPED:
        set->hands[TAC_RIGHT].grip = 0;
        break;
    case TAC_REASON_THROWN:
        order(set, TAC_RIGHT, TAC_COMMAND_THROW, (tac_command){.strength = 0.1f});
        break;
    case TAC_REASON_OCCLUDED:
        add_box(set, "wall", vec3(3, 3, 0.01f), 0, vec3(0, 1.5f, -0.5f));
        break;
    case TAC_REASON_DISTANCE_EXCEEDED:
        set->hands[TAC_RIGHT].pose.position.z = set->hands[TAC_RIGHT].aim.position.z = 6;
        break;
    case TAC_REASON_UNSTABLE:
        submit(set, (tac_command){.kind = TAC_COMMAND_TUNE,
                                  .player = "ada",
                                  .tuning = &TAC_DEF(tac_tuning, .hold_force = 12, .unstable_seconds = 0.3f)});
        for (int i = 0; i < 45; i++) {
            aim_along(set, quat_about(VEC3_UP, 6 * (float)i * set->dt));
            tick(set);
        }
        break;
    case TAC_REASON_TARGET_INVALID:
        set->hands[TAC_LEFT].pose.position = vec3(-0.1f, 1.5f, -1);
        wait_for(set, 0.4f);
        set->hands[TAC_LEFT].grip = 1;
        tick(set);
        order(set, TAC_LEFT, TAC_COMMAND_DROP, NOTHING_ELSE);
        break;
    default:
        tac_player_destroy(set->world, set->ada);
    }
}

TEST(every_release_reason_is_reached_and_collision_comes_back)
{
    const tac_reason reasons[] = {TAC_REASON_DROPPED,           TAC_REASON_THROWN,   TAC_REASON_OCCLUDED,
                                  TAC_REASON_DISTANCE_EXCEEDED, TAC_REASON_UNSTABLE, TAC_REASON_TARGET_INVALID,
                                  TAC_REASON_HOLDER_REMOVED};
    for (size_t i = 0; i < 2 * COUNT_OF(reasons); i++) {
        tac_reason reason = reasons[i / 2];
        stage set = open_aiming(90, NULL);
        tac_hold_rules rules = TAC_DEF(tac_hold_rules, .distance = 1,
                                       .collision = i % 2 ? TAC_COLLISION_NONE : TAC_COLLISION_IGNORE_HOLDER);
        tac_body box = add_afloat(&set, "box", vec3(0, 1.5f, -1), (tac_body_def){.hold = &rules, .gravity_scale = 1});
        set.hands[TAC_RIGHT].grip = 1;
        order_now(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, NOTHING_ELSE);
        wait_for(&set, 0.5f);
        cause_release(&set, reason);
        wait_for(&set, 3);
        if (count_events(&set, TAC_EVENT_RELEASED, reason) != 1)
            fail_msg("no release for the reason \"%s\"", tac_reason_name(reason));
        if (reason == TAC_REASON_UNSTABLE)
            assert_int_equal(count_events(&set, TAC_EVENT_UNSTABLE, 0), 1);

        /* It lies on the floor, and the hand can push it. */
        tac_vec3 rest = body_of(&set, box).pose.position;
        assert_near(rest.y, 0.05f, MM);
        if (reason != TAC_REASON_HOLDER_REMOVED) {
            tac_body_destroy(set.world, tac_body_find(set.world, "wall"));
            set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(rest.x + 0.2f, 0.07f, rest.z)));
            wait_for(&set, 1);
            move_hand(&set, TAC_RIGHT, vec3(-0.25f, 0, 0), 0.5f);
            assert_above(distance_to(&set, box, rest), 0.05f);
        }
        stage_close(&set);
    }
}

TEST(removing_a_prop_held_at_a_distance_releases_it)
{
    stage set = open_aiming(90, NULL);
    tac_body box = add_cube(&set, "box", vec3(0, 1.5f, -3));
    order_now(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, NOTHING_ELSE);
    tac_body_destroy(set.world, box);
    wait_for(&set, 0.1f);
    assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, TAC_REASON_TARGET_INVALID), 1);
    order_now(&set, TAC_RIGHT, TAC_COMMAND_DROP, NOTHING_ELSE);
    assert_string_equal(last_event(&set, TAC_EVENT_REFUSED)->text, "it holds nothing");
    stage_close(&set);
}

static void throw_upward(void *user, tac_throw *intent)
{
    intent->impulse.y = *(const float *)user * intent->strength * intent->mass;
}

static tac_body_state after_throw(tac_throw_fn profile, float mass, float response, float wait)
{
    stage set = open_aiming(90, NULL);
    tac_world_set_throw_profile(set.world, profile, &(float){3});
    tac_body box =
        add_afloat(&set, "box", vec3(0, 1.5f, -1),
                   (tac_body_def){.mass = mass, .hold = &TAC_DEF(tac_hold_rules, .throw_response = response)});
    order_now(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, (tac_command){.distance = wait > 1 ? 0 : 1});
    wait_for(&set, wait);
    order_now(&set, TAC_RIGHT, TAC_COMMAND_THROW, NOTHING_ELSE);
    assert_int_equal(last_event(&set, TAC_EVENT_RELEASED)->reason, profile ? TAC_REASON_THROWN : TAC_REASON_DROPPED);
    assert_int_equal(count_events(&set, TAC_EVENT_THROWN, 0), profile != NULL);
    tac_body_state state = body_of(&set, box);
    stage_close(&set);
    return state;
}

TEST(throw_profile_maps_the_command_to_impulses)
{
    for (int in_hand = 0; in_hand < 2; in_hand++) {
        tac_body_state usual = after_throw(tac_default_throw, 0.5f, 0, in_hand ? 1.5f : 0.5f);
        assert_near(usual.velocity.z, -6.9f, 0.1f);
        assert_near(usual.velocity.y, 1, 0.1f);
        assert_near(usual.spin.x, -4, 0.1f);
    }
    assert_near(vec3_length(after_throw(tac_default_throw, 12, 0, 0.5f).velocity), 3, 0.05f);
    assert_near(after_throw(throw_upward, 2, 0.5f, 0.5f).velocity.y, 1.5f, 0.01f);
    assert_near(vec3_length(after_throw(NULL, 1, 0, 0.5f).velocity), 0, 0.01f);
}

TEST(pull_becomes_a_grab_only_at_the_hand_even_if_a_wall_is_close_ahead)
{
    stage set = open_aiming(90, NULL);
    add_box(&set, "wall", vec3(0.1f, 0.1f, 0.01f), 0, vec3(0, 1.5f, -0.052f));
    tac_body box = add_cube(&set, "box", vec3(-2, 1.9f, 1));
    order(&set, TAC_RIGHT, TAC_COMMAND_TOGGLE_PLACEMENT, NOTHING_ELSE);
    order(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, (tac_command){.body = "box"});
    order(&set, TAC_RIGHT, TAC_COMMAND_TOGGLE_PLACEMENT, NOTHING_ELSE);
    for (int i = 0; i < 180; i++) {
        tick(&set);
        assert_below(lag_of(&set, TAC_RIGHT), 0.02f);
    }
    assert_int_equal(body_of(&set, box).holders, 1);
    assert_int_equal(count_events(&set, TAC_EVENT_HAPTIC, TAC_REASON_GRAB), 1);
    stage_close(&set);
}

TEST(aim_that_comes_back_elsewhere_flings_nothing)
{
    for (tac_side side = TAC_RIGHT; side <= TAC_HEAD; side++) {
        stage set = open_aiming(90, NULL);
        tac_body box = add_cube(&set, "box", vec3(0, 1.5f, -2));
        order(&set, side, TAC_COMMAND_ACQUIRE, (tac_command){.distance = 2});
        wait_for(&set, 0.5f);
        set.head.rotation = set.hands[TAC_RIGHT].pose.rotation = (tac_quat){0};
        wait_for(&set, 0.3f);
        aim_along(&set, quat_about(VEC3_UP, PI / 2));
        wait_for(&set, 0.08f);
        order_now(&set, side, TAC_COMMAND_DROP, NOTHING_ELSE);
        assert_below(vec3_length(body_of(&set, box).velocity), 0.01f);
        stage_close(&set);
    }
}

TEST(what_is_in_a_bag_counts_toward_its_weight_and_flies_with_it)
{
    for (int heavy = 0; heavy < 2; heavy++) {
        stage set = open_aiming(90, NULL);
        tac_body load = add_afloat(&set, "load", vec3(5, 1, 0), (tac_body_def){.mass = heavy ? 30 : 1.8f});
        tac_socket pocket = TAC_DEF(tac_socket, .name = "pocket", .pose.position = {0, -0.1f, 0}, .holds = "load");
        add_afloat(&set, "bag", vec3(0, 1.5f, -1), (tac_body_def){.mass = 0.2f, .sockets = &pocket});
        tick(&set);
        order_now(&set, TAC_HEAD, TAC_COMMAND_ACQUIRE, (tac_command){.body = "bag"});
        wait_for(&set, 1);
        order_now(&set, TAC_HEAD, TAC_COMMAND_THROW, NOTHING_ELSE);
        assert_int_equal(count_events(&set, TAC_EVENT_ACQUIRED, 0), !heavy);
        assert_near(vec3_length(body_of(&set, load).velocity), heavy ? 0 : 7, 0.5f);
        stage_close(&set);
    }
}

TEST(throw_in_the_middle_of_a_pull_has_its_whole_speed)
{
    stage set = open_aiming(90, NULL);
    tac_body box = add_cube(&set, "box", vec3(0, 1.5f, -4));
    order(&set, TAC_RIGHT, TAC_COMMAND_ACQUIRE, NOTHING_ELSE);
    wait_for(&set, 0.5f);
    assert_above(body_of(&set, box).velocity.z, 3);
    order_now(&set, TAC_RIGHT, TAC_COMMAND_THROW, NOTHING_ELSE);
    assert_near(last_event(&set, TAC_EVENT_THROWN)->speed, 7, 0.1f);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prop_is_pulled_smoothly_into_the_hand_and_becomes_a_grab),
        cmocka_unit_test(head_holds_at_a_distance_that_can_change_and_turns_the_prop),
        cmocka_unit_test(of_two_interactors_in_one_tick_exactly_one_wins),
        cmocka_unit_test(target_does_not_flicker_between_near_equals_but_follows_a_clear_aim),
        cmocka_unit_test(unsuitable_props_are_neither_aimed_at_nor_acquired),
        cmocka_unit_test(hand_whose_tracked_pose_is_through_a_wall_acquires_nothing_behind_it),
        cmocka_unit_test(candidates_are_ranked_cycled_pinned_and_scored_by_the_host),
        cmocka_unit_test(anchor_and_orientation_follow_the_props_rules),
        cmocka_unit_test(placement_sets_a_prop_square_on_a_shelf_and_stays_on_for_the_next),
        cmocka_unit_test(nothing_is_pushed_placed_or_pulled_through_a_wall),
        cmocka_unit_test(collision_policy_decides_what_a_held_prop_meets),
        cmocka_unit_test(every_release_reason_is_reached_and_collision_comes_back),
        cmocka_unit_test(removing_a_prop_held_at_a_distance_releases_it),
        cmocka_unit_test(throw_profile_maps_the_command_to_impulses),
        cmocka_unit_test(pull_becomes_a_grab_only_at_the_hand_even_if_a_wall_is_close_ahead),
        cmocka_unit_test(aim_that_comes_back_elsewhere_flings_nothing),
        cmocka_unit_test(what_is_in_a_bag_counts_toward_its_weight_and_flies_with_it),
        cmocka_unit_test(throw_in_the_middle_of_a_pull_has_its_whole_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
