/* Tracking that is lost, broken or slower than the ticks, and states that aren't finite. */
#include "physics/measure.h"
#include "support/stage.h"
#include "world/world.h"

static tac_body hold_a_box(stage *set)
{
    tac_body box = add_box(set, "box", vec3(0.1f, 0.1f, 0.1f), 0.5f, vec3(0, 1.2f, 0));
    grab_at(set, TAC_RIGHT, pose_at(vec3(0.08f, 1.2f, 0)), box);
    wait_for(set, 0.2f);
    return box;
}

static float fastest_during(stage *set, tac_body body, float seconds)
{
    float fastest = 0;
    for (long i = lroundf(seconds / set->dt); i > 0; i--) {
        tick(set);
        fastest = fmaxf(fastest, vec3_length(body_of(set, body).velocity));
    }
    return fastest;
}

TEST(dropouts_keep_the_grip_and_throw_nothing)
{
    const tac_pose broken[] = {
        {{0, 0, 0}, {0, 0, 0, 0}},
        {{NAN, 1, 0}, {0, 0, 0, 1}},
        {{0, 1, 0}, {0, INFINITY, 0, 1}},
        {{1e30f, 1, 0}, {0, 0, 0, 1}},
    };
    const float seconds[] = {0.1f, 0.5f, 1, 3};
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body box = hold_a_box(&set);
        for (size_t i = 0; i < COUNT_OF(broken); i++) {
            tac_pose back = set.hands[TAC_RIGHT].pose;
            set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = broken[i], .grip = 0);
            assert_below(fastest_during(&set, box, seconds[i]), 0.01f);
            assert_false(hand_of(&set, TAC_RIGHT).tracked);

            back.position.z += seconds[i];
            set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = back, .grip = 1);
            assert_below(fastest_during(&set, box, 0.3f + seconds[i] / 2), 2.1f);
            assert_below(lag_of(&set, TAC_RIGHT), MM);
        }
        assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, 0), 0);
        assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 0);
        assert_int_equal(count_events(&set, TAC_EVENT_TRACKING_LOST, 0), 4);
        assert_int_equal(count_events(&set, TAC_EVENT_TRACKING_FOUND, 0), 4);
        stage_close(&set);
    }
}

TEST(opening_on_the_way_back_drops_the_prop)
{
    FOR_EACH_RATE(rate) {
        for (int delay = 0; delay < 20; delay += 3) {
            stage set = stage_open(rate, NULL);
            tac_body box = hold_a_box(&set);
            set.hands[TAC_RIGHT].pose = (tac_pose){0};
            wait_for(&set, 0.5f);
            set.hands[TAC_RIGHT].pose = (tac_pose){{0.08f, 1.2f, -0.3f}, quat_about(VEC3_UP, 1)};
            wait_for(&set, (float)delay * set.dt);
            set.hands[TAC_RIGHT].grip = 0;
            tick(&set);
            assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, TAC_REASON_DROPPED), 1);
            wait_for(&set, 0.1f);
            assert_below(vec3_length(vec3_reject(body_of(&set, box).velocity, VEC3_UP)), 0.3f);
            stage_close(&set);
        }
    }
}

TEST(lost_hand_keeps_its_place_on_the_body)
{
    stage set = stage_open(90, NULL);
    tac_body box = hold_a_box(&set);
    set.hands[TAC_RIGHT].pose = (tac_pose){0};
    for (int i = 0; i < 90; i++) {
        set.head.position.x += set.dt;
        set.head.rotation = quat_about(VEC3_UP, (float)i * set.dt);
        tick(&set);
    }
    wait_for(&set, 0.2f);
    assert_below(vec3_distance(body_of(&set, box).pose.position, vec3(1, 1.2f, 0)), MM);

    /* A head that comes back somewhere else doesn't yank it. */
    set.head = (tac_pose){0};
    wait_for(&set, 0.2f);
    set.head = pose_at(vec3(5, 1.6f, 0));
    assert_below(fastest_during(&set, box, 0.5f), 0.01f);
    stage_close(&set);
}

TEST(hand_is_absent_until_it_is_first_tracked)
{
    stage set = stage_open(90, NULL);
    tac_body box = add_box(&set, "box", vec3(0.1f, 0.1f, 0.1f), 1, vec3(0, 0.05f, 0));
    wait_for(&set, 0.2f);
    tac_hand_state hand = TAC_DEF(tac_hand_state);
    assert_false(tac_hand_get_state(set.world, set.ada, TAC_LEFT, &hand));
    set.hands[TAC_LEFT].pose = pose_at(vec3(3, 1, 0));
    tick(&set);
    assert_near(lag_of(&set, TAC_LEFT), 0, 0);
    assert_near(body_of(&set, box).pose.position.x, 0, 0.01f * MM);
    assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 0);
    stage_close(&set);
}

TEST(input_at_any_rate_gives_the_same_smooth_motion)
{
    const int input_rates[] = {7, 60, 144, 1000};
    for (size_t i = 0; i < COUNT_OF(input_rates); i++) {
        stage set = stage_open(90, NULL);
        for (int line = 0; line <= input_rates[i]; line++) {
            double time = (double)line / input_rates[i];
            tac_hand_input right = TAC_DEF(tac_hand_input, .pose = pose_at(vec3((float)time, 1, 0)));
            tac_player_set_input(set.world, set.ada, &TAC_DEF(tac_input, .hands[TAC_RIGHT] = &right));
            tac_world_advance(set.world, line ? 1.0 / input_rates[i] : 0);
            tac_hand_state hand = hand_of(&set, TAC_RIGHT);
            if (time < 0.2)
                continue;
            assert_near(hand.pose.position.x, tac_world_get_time(set.world), 0.05f * MM);
            assert_near(hand.velocity.x, 1, 0.002f);
        }
        assert_int_equal(tac_world_get_tick(set.world), 90);
        stage_close(&set);
    }
}

TEST(advances_of_one_tick_never_fall_behind_however_old_the_world)
{
    FOR_EACH_RATE(rate) {
        for (int in_floats = 0; in_floats < 2; in_floats++) {
            tac_world *world = tac_world_create(&TAC_DEF(tac_world_def, .tick_rate = rate), NULL);
            world->sim->tick = (uint64_t)rate * 3600 * 24 * 3650;
            world->sim->clock = tac_world_get_time(world);
            for (int i = 0; i < 200; i++)
                assert_int_equal(tac_world_advance(world, in_floats ? 1 / (float)rate : 1.0 / rate), 1);
            assert_near(world->sim->clock, tac_world_get_time(world), 0);
            tac_world_destroy(world);
        }
    }
}

TEST(spawn_pose_places_the_tracking_space)
{
    stage set = stage_open(90, NULL);
    tac_pose spawn = {{10, 0, 0}, quat_about(VEC3_UP, PI / 2)};
    set.ada = tac_player_create(set.world, &TAC_DEF(tac_player_def, .name = "bo", .pose = spawn), NULL);
    set.hands[TAC_RIGHT].pose = pose_at(vec3(0, 1, -1));
    tick(&set);
    assert_below(vec3_distance(hand_of(&set, TAC_RIGHT).pose.position, vec3(9, 1, 0)), 0.01f * MM);
    stage_close(&set);
}

TEST(state_that_is_not_finite_recovers_in_one_tick)
{
    stage set = stage_open(90, NULL);
    tac_body box = hold_a_box(&set);
    simulation *sim = set.world->sim;
    physics_body hand = players_get(&sim->people, set.ada)->state.hands[TAC_RIGHT].hold.state.body;
    physics_body_set_velocity(sim->engine, hand, vec3(NAN, 0, 0), VEC3_ZERO);
    tick(&set);
    assert_above(count_events(&set, TAC_EVENT_RESET, 0), 1);
    assert_below(lag_of(&set, TAC_RIGHT), MM);

    set.events.count = 0;
    move_hand(&set, TAC_RIGHT, vec3(0, 0.2f, 0), 0.5f);
    assert_near(body_of(&set, box).pose.position.y, 1.4f, 2 * MM);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dropouts_keep_the_grip_and_throw_nothing),
        cmocka_unit_test(opening_on_the_way_back_drops_the_prop),
        cmocka_unit_test(lost_hand_keeps_its_place_on_the_body),
        cmocka_unit_test(hand_is_absent_until_it_is_first_tracked),
        cmocka_unit_test(input_at_any_rate_gives_the_same_smooth_motion),
        cmocka_unit_test(advances_of_one_tick_never_fall_behind_however_old_the_world),
        cmocka_unit_test(spawn_pose_places_the_tracking_space),
        cmocka_unit_test(state_that_is_not_finite_recovers_in_one_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
