/* The full rig's chest and arms. */
#include "physics/measure.h"
#include "support/figure.h"
#include "support/place.h"
#include "world/world.h"

static tac_pose chest_of(const stage *set)
{
    return joint_of(set, TAC_BONE_CHEST);
}

/* From where it belongs under a level head. */
static float chest_miss(const stage *set)
{
    return vec3_distance(chest_of(set).position, pose_apply(eyes_of(set), vec3(0, -0.42f, 0.1f)));
}

static float chest_turn_miss(const stage *set)
{
    return quat_angle(chest_of(set).rotation, eyes_of(set).rotation);
}

static physics_body part_of(const stage *set, int part)
{
    return players_get(&set->world->sim->people, set->ada)->state.body.parts[part].body;
}

TEST(chest_follows_a_walk_and_a_turn)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, NULL);
        float miss = 0;
        for (uint32_t i = 0; i < 4 * rate; i++) {
            float bob = cosf(4 * PI * (float)i * set.dt);
            figure_shift(&set, vec3_scale(vec3(0.1f * bob, 0.3f * bob, i < 3 * rate ? -1.4f : 0), set.dt), 0);
            tick(&set);
            miss = fmaxf(miss, chest_miss(&set));
        }
        assert_figure(&set, "chest's miss in a walk (cm)", miss * 100, 6);

        float lag = 0;
        for (uint32_t i = 0; i < rate; i++) {
            figure_shift(&set, VEC3_ZERO, PI / 2 * set.dt);
            tick(&set);
            lag = fmaxf(lag, chest_turn_miss(&set));
        }
        wait_for(&set, 0.3f);
        assert_figure(&set, "chest's lag in a turn (degrees)", lag / DEGREES, 15);
        assert_figure(&set, "chest's miss 0.3 s after it (degrees)", chest_turn_miss(&set) / DEGREES, 4);
        stage_close(&set);
    }
}

TEST(chest_turns_less_than_a_head_that_looks_away_from_the_hands)
{
    stage set = figure_open(90, NULL);
    set.head.rotation = quat_about(VEC3_UP, 60 * DEGREES);
    wait_for(&set, 1);
    assert_near(quat_error(QUAT_IDENTITY, chest_of(&set).rotation).y / DEGREES, 0.4f * 60, 1);
    set.head.rotation = quat_about(VEC3_X, -100 * DEGREES);
    wait_for(&set, 1);
    assert_below(quat_angle(QUAT_IDENTITY, chest_of(&set).rotation), DEGREES);
    stage_close(&set);
}

TEST(chest_gives_to_a_blow_and_rights_itself_and_the_view_stays)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, NULL);
        tac_part sphere = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.08f);
        tac_body ball = add_body(&set, (tac_body_def){.name = "ball",
                                                      .parts = &sphere,
                                                      .mass = 5,
                                                      .pose.position = {0.05f, 1.38f, 0.5f},
                                                      .velocity = {0, 0, -3}});
        float give = 0;
        for (uint32_t i = 0; i < rate; i++) {
            tick(&set);
            give = fmaxf(give, chest_miss(&set));
        }
        assert_above(give, MM);
        assert_above(body_of(&set, ball).pose.position.z, 0.1f);
        assert_figure(&set, "chest's give to a blow (cm)", give * 100, 20);
        assert_figure(&set, "chest's miss 1 s after it (cm)", chest_miss(&set) * 100, 2);

        physics_body_set_velocity(set.world->sim->engine, part_of(&set, PART_CHEST), VEC3_ZERO, vec3(7, 0, 7));
        wait_for(&set, 0.06f);
        assert_above(chest_turn_miss(&set), 5 * DEGREES);
        wait_for(&set, 0.5f);
        assert_figure(&set, "chest's tilt after a shove (degrees)", chest_turn_miss(&set) / DEGREES, 3);
        assert_true(pose_equal(origin_of(&set), POSE_IDENTITY));
        stage_close(&set);
    }
}

TEST(chest_leans_after_a_far_hand_and_settles)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, NULL);
        move_hand(&set, TAC_RIGHT, vec3(0, 0.2f, -0.8f), 0.7f);
        wait_for(&set, 1);
        tac_vec3 before = chest_of(&set).position;
        tick(&set);
        assert_figure(&set, "chest's speed in a long reach (m/s)",
                      vec3_distance(before, chest_of(&set).position) / set.dt, 0.02);
        assert_near(before.z, 0.1f - 0.25f, 0.01f);
        assert_below(lag_of(&set, TAC_RIGHT), 0.1f * MM + GRAIN);
        stage_close(&set);
    }
}

TEST(arm_keeps_up_with_a_quick_swing_and_never_slows_the_hand)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, NULL);
        float miss = 0;
        move_hand(&set, TAC_LEFT, vec3(0, 0.05f, 0.05f), 0.3f);
        for (uint32_t i = 0; i < 3 * rate; i++) {
            float wave = 0.2f * sinf(4 * PI * (float)i * set.dt) * fminf((float)i * set.dt, 1);
            set.hands[TAC_RIGHT].pose.position = vec3(0.2f + wave, 1.15f, -0.3f);
            set.hands[TAC_LEFT].pose.position = vec3(-0.2f, 1.2f + 2 * wave, -0.25f);
            tick(&set);
            for (int side = 0; side < 2; side++) {
                tac_arm_state arm = arm_of(&set, side);
                tac_vec3 wrist = wrist_of(&set, side);
                miss = fmaxf(miss, fmaxf(vec3_distance(arm.points[2], wrist),
                                         vec3_distance(arm.points[0], arm.ghost_points[0])));
                assert_near(vec3_distance(arm.points[0], arm.points[1]) + vec3_distance(arm.points[1], arm.points[2]),
                            ARM_LENGTH, 2 * MM);
                assert_below(lag_of(&set, side), 2 * MM);
            }
        }
        assert_figure(&set, "arm's joints in a swing (cm)", miss * 100, 6);
        stage_close(&set);
    }
}

TEST(elbow_never_jumps_in_a_sweep_across_overhead_and_behind)
{
    const tac_vec3 way[] = {{0.6f, 1.35f, 0},     {0.2f, 1.35f, -0.45f}, {-0.25f, 1.35f, -0.12f}, {0, 1.7f, -0.25f},
                            {0.17f, 1.98f, 0.1f}, {0.2f, 1.65f, 0.35f},  {0.6f, 1.4f, 0.3f},      {0.35f, 0.95f, 0.3f},
                            {0, 1, 0.3f},         {0.3f, 0.8f, 0.1f},    {0.2f, 1.15f, -0.3f}};
    FOR_EACH_RATE(rate) {
        float step = 0;
        for (int twist = 0; twist < 3; twist++) {
            stage set = figure_open(rate, NULL);
            move_hand(&set, TAC_LEFT, vec3(-0.1f, -0.3f, 0.3f), 0.5f);
            for (size_t i = 0; i < COUNT_OF(way); i++) {
                tac_pose *hand = &set.hands[TAC_RIGHT].pose;
                while (!vec3_equal(hand->position, way[i])) {
                    tac_vec3 left = vec3_sub(way[i], hand->position);
                    hand->position = vec3_length(left) < 0.4f * set.dt
                                         ? way[i]
                                         : vec3_add(hand->position, vec3_limit(left, 0.4f * set.dt));
                    hand->rotation =
                        quat_turned(hand->rotation, vec3_scale(vec3(0.5f, 0.3f, 0.8f), (float)twist * set.dt));
                    tac_vec3 before = arm_of(&set, TAC_RIGHT).points[1];
                    tick(&set);
                    tac_arm_state arm = arm_of(&set, TAC_RIGHT);
                    step = fmaxf(step, vec3_distance(before, arm.points[1]));
                    assert_below(arm.points[1].y, fmaxf(arm.points[0].y, arm.points[2].y) + 0.055f);
                }
            }
            stage_close(&set);
        }
        assert_figure(&(stage){.rate = rate}, "elbow's step in a slow sweep (cm)", step * 100, 2.5);
    }
}

TEST(elbows_hang_at_rest_and_go_out_in_a_hug)
{
    stage set = figure_open(90, NULL);
    assert_near(arm_of(&set, TAC_RIGHT).points[1].x, 0.2f, 0.08f);
    assert_below(arm_of(&set, TAC_RIGHT).points[1].y, 1.17f);
    tac_pose hands[2];
    for (int side = 0; side < 2; side++) {
        float out = side == TAC_LEFT ? -1.0f : 1.0f;
        hands[side] =
            (tac_pose){{0.08f * out, 1.33f, -0.33f}, quat_mul(quat_about(VEC3_UP, out * 1.3f), FINGERS_AHEAD)};
    }
    move_hands(&set, &hands[0], &hands[1], 0.7f);
    wait_for(&set, 0.5f);
    assert_above(arm_of(&set, TAC_RIGHT).points[1].x, 0.27f);
    assert_below(arm_of(&set, TAC_LEFT).points[1].x, -0.27f);
    stage_close(&set);
}

TEST(joints_have_no_rotation_in_a_t_pose)
{
    stage set = figure_open(90, NULL);
    tac_profile profile = TAC_DEF(tac_profile);
    assert_true(tac_player_get_profile(set.world, set.ada, &profile));
    tac_pose hands[2];
    for (int side = 0; side < 2; side++) {
        float out = side == TAC_LEFT ? -1.0f : 1.0f;
        hands[side] = (tac_pose){{(profile.shoulder_width / 2 + ARM_LENGTH + 0.057f) * out, 1.355f, 0.11f},
                                 quat_about(VEC3_FORWARD, -out * PI / 2)};
    }
    move_hands(&set, &hands[0], &hands[1], 0.7f);
    wait_for(&set, 1);
    for (tac_bone bone = 0; tac_bone_name(bone); bone++) {
        tac_pose pose = POSE_IDENTITY;
        tac_player_get_joint(set.world, set.ada, bone, &pose);
        tac_quat rotation = pose.rotation;
        assert_below(vec3_angle(quat_rotate(rotation, VEC3_X), VEC3_X), 10 * DEGREES);
        assert_below(quat_angle(rotation, QUAT_IDENTITY), 30 * DEGREES);
    }
    stage_close(&set);
}

/* How deep the right forearm, drawn from the frame's points, is in a body. */
static float forearm_depth(const stage *set, tac_body body)
{
    const simulation *sim = set->world->sim;
    tac_arm_state arm = arm_of(set, TAC_RIGHT);
    tac_vec3 end = vec3_add(arm.points[2], vec3_limit(vec3_sub(arm.points[1], arm.points[2]), TAC_FOREARM_RADIUS));
    tac_part forearm = capsule_probe(arm.points[1], end, TAC_FOREARM_RADIUS);
    physics_hit hit = {0};
    physics_find_near(sim->engine, &forearm, 0, (physics_filter){.only = props_get(&sim->scenery, body)->state.body},
                      &hit, 1);
    return -hit.distance;
}

static void press_forearm_on(stage *set, tac_body body, float *depth, float *speed)
{
    for (uint32_t i = 0; i < 3 * set->rate; i++) {
        tac_arm_state before = arm_of(set, TAC_RIGHT);
        move_hand(set, TAC_RIGHT, vec3(0, i < set->rate / 2 ? -0.5f * set->dt : 0, 0), set->dt);
        tac_arm_state arm = arm_of(set, TAC_RIGHT);
        *depth = fmaxf(*depth, forearm_depth(set, body));
        assert_below(vec3_distance(arm.points[2], wrist_of(set, TAC_RIGHT)), 0.03f);
        for (int point = 0; i > 2 * set->rate && point < 3; point++)
            *speed = fmaxf(*speed, vec3_distance(before.points[point], arm.points[point]) / set->dt);
    }
    assert_true(arm_of(set, TAC_RIGHT).blocked && arm_of(set, TAC_RIGHT).ghost);
    assert_above(lag_of(set, TAC_RIGHT), 0.1f);
    assert_int_equal(count_events(set, TAC_EVENT_SNAPPED, 0), 0);

    move_hand(set, TAC_RIGHT, vec3(0, 0.25f, 0), 0.4f);
    wait_for(set, 0.2f);
    assert_below(lag_of(set, TAC_RIGHT), MM);
}

TEST(forearm_stops_on_an_anvil_or_a_bar_holds_its_hand_back_and_is_quiet)
{
    FOR_EACH_RATE(rate) {
        float depth = 0;
        float speed = 0;
        for (int bar = 0; bar < 2; bar++) {
            stage set = figure_open(rate, NULL);
            if (!bar)
                add_box(&set, "stand", vec3(0.5f, 0.9f, 0.2f), 0, vec3(0.25f, 0.45f, -0.13f));
            tac_body body = bar ? add_box(&set, "bar", vec3(0.3f, 0.03f, 0.03f), 0, vec3(0.25f, 1.07f, -0.16f))
                                : add_box(&set, "anvil", vec3(0.4f, 0.18f, 0.12f), 50, vec3(0.25f, 0.99f, -0.13f));
            press_forearm_on(&set, body, &depth, &speed);
            stage_close(&set);
        }
        assert_figure(&(stage){.rate = rate}, "blocked forearm's depth (mm)", depth / MM, 6);
        assert_figure(&(stage){.rate = rate}, "blocked arm's speed (mm/s)", speed / MM, 5 + GRAIN * (float)rate / MM);
    }
}

TEST(slow_drifts_of_heading_reset_nothing)
{
    stage set = figure_open(90, NULL);
    for (int drift = 0; drift < 40; drift++) {
        float rate = random_between(&set, -1, 1) * powf(10, -(float)(drift % 5));
        for (int i = 0; i < 90; i++) {
            figure_shift(&set, VEC3_ZERO, rate * set.dt);
            tick(&set);
        }
        assert_below(chest_miss(&set), 0.02f);
    }
    stage_close(&set);
}

TEST(chest_in_the_table_with_both_hands_on_the_anvil_resets_and_flings_nothing)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, NULL);
        add_box(&set, "table", vec3(1.6f, 0.05f, 0.8f), 0, vec3(0, 0.775f, -0.5f));
        tac_body anvil = add_box(&set, "anvil", vec3(0.3f, 0.2f, 0.15f), 50, vec3(0, 0.9f, -0.45f));
        tac_body cup = add_box(&set, "cup", vec3(0.06f, 0.1f, 0.06f), 0.1f, vec3(0, 0.85f, -0.13f));
        set.hands[0].pose.position = vec3(-0.2f, 0.95f, -0.45f);
        set.hands[1].pose.position = vec3(0.2f, 0.95f, -0.45f);
        wait_for(&set, 0.3f);
        set.hands[0].grip = set.hands[1].grip = 1;
        tick(&set);
        assert_int_equal(body_of(&set, anvil).holders, 2);
        for (uint32_t i = 0; i < 8 * rate; i++) {
            float t = (float)i * set.dt;
            set.head.position = vec3(0.1f * sinf(2 * t), EYE_HEIGHT - 0.45f * clamp(fminf(t, 7 - t), 0, 1),
                                     -0.45f * clamp(fminf(t - 1, 8 - t), 0, 1));
            tick(&set);
            assert_below(vec3_length(vec3_reject(body_of(&set, cup).velocity, VEC3_UP)), 1.5f);
        }
        wait_for(&set, 1);
        assert_below(chest_miss(&set), 0.2f);
        assert_int_equal(body_of(&set, anvil).holders, 2);
        stage_close(&set);
    }
}

TEST(body_that_is_not_finite_recovers_in_one_tick)
{
    for (int part = 0; part < PARTS; part++) {
        stage set = figure_open(90, NULL);
        physics_body_set_velocity(set.world->sim->engine, part_of(&set, part), vec3(NAN, 0, 0), VEC3_ZERO);
        tick(&set);
        assert_int_equal(count_events(&set, TAC_EVENT_RESET, 0), 1);
        assert_below(chest_miss(&set), MM);
        set.events.count = 0;
        wait_for(&set, 0.2f);
        assert_below(vec3_distance(arm_of(&set, TAC_LEFT).points[2], joint_of(&set, TAC_BONE_LEFT_HAND).position), MM);
        stage_close(&set);
    }
}

TEST(body_that_is_left_behind_a_wall_snaps_through_and_the_view_fades_on_the_way)
{
    stage set = figure_open(90, NULL);
    add_box(&set, "wall", vec3(4, 3, 0.2f), 0, vec3(0, 1.5f, -0.7f));
    float darkest = 0;
    for (int i = 0; i < 180; i++) {
        figure_shift(&set, vec3(0, 0, -0.8f * set.dt), 0);
        tick(&set);
        darkest = fmaxf(darkest, locomotion_of(&set).fade);
    }
    wait_for(&set, 2.5f);
    assert_near(darkest, 1, 0);
    assert_near(locomotion_of(&set).fade, 0, 0);
    assert_below(chest_miss(&set), MM);
    assert_below(lag_of(&set, TAC_RIGHT), MM);
    stage_close(&set);
}

TEST(rig_comes_and_goes_in_mid_grab)
{
    stage set = figure_open(90, NULL);
    tac_body box = add_box(&set, "box", vec3(0.1f, 0.1f, 0.8f), 2, vec3(0.1f, 1.15f, -0.2f));
    grab_at(&set, TAC_RIGHT, set.hands[TAC_RIGHT].pose, box);
    for (int i = 0; i < 4; i++) {
        tell(&set, TAC_COMMAND_SET_RIG, (tac_command){.rig = i % 2 ? TAC_RIG_FULL : TAC_RIG_HANDS});
        wait_for(&set, 0.3f);
        assert_int_equal(tac_player_get_joint(set.world, set.ada, TAC_BONE_CHEST, &(tac_pose){0}), i % 2);
        assert_below(lag_of(&set, TAC_RIGHT), 2 * MM);
    }
    stage_close(&set);
}

TEST(elbow_stays_on_its_own_side_when_the_hand_points_outward)
{
    stage set = figure_open(90, NULL);
    set.hands[TAC_RIGHT].pose.rotation = quat_mul(quat_about(VEC3_UP, -1), FINGERS_AHEAD);
    set.hands[TAC_LEFT].pose.rotation = quat_mul(quat_about(VEC3_UP, 1), FINGERS_AHEAD);
    wait_for(&set, 1);
    assert_above(arm_of(&set, TAC_RIGHT).points[1].x, 0.15f);
    assert_below(arm_of(&set, TAC_LEFT).points[1].x, -0.15f);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chest_follows_a_walk_and_a_turn),
        cmocka_unit_test(chest_turns_less_than_a_head_that_looks_away_from_the_hands),
        cmocka_unit_test(chest_gives_to_a_blow_and_rights_itself_and_the_view_stays),
        cmocka_unit_test(chest_leans_after_a_far_hand_and_settles),
        cmocka_unit_test(arm_keeps_up_with_a_quick_swing_and_never_slows_the_hand),
        cmocka_unit_test(elbow_never_jumps_in_a_sweep_across_overhead_and_behind),
        cmocka_unit_test(elbows_hang_at_rest_and_go_out_in_a_hug),
        cmocka_unit_test(joints_have_no_rotation_in_a_t_pose),
        cmocka_unit_test(forearm_stops_on_an_anvil_or_a_bar_holds_its_hand_back_and_is_quiet),
        cmocka_unit_test(slow_drifts_of_heading_reset_nothing),
        cmocka_unit_test(chest_in_the_table_with_both_hands_on_the_anvil_resets_and_flings_nothing),
        cmocka_unit_test(body_that_is_not_finite_recovers_in_one_tick),
        cmocka_unit_test(body_that_is_left_behind_a_wall_snaps_through_and_the_view_fades_on_the_way),
        cmocka_unit_test(rig_comes_and_goes_in_mid_grab),
        cmocka_unit_test(elbow_stays_on_its_own_side_when_the_hand_points_outward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
