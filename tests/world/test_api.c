/* The public API's rules: handles, sized structs, commands and events. */
#include "support/replaying.h"
#include "support/stage.h"

#include <string.h>

TEST(stale_handles_fail_even_when_their_place_is_reused)
{
    stage set = stage_open(90, NULL);
    tac_body gone = add_ball(&set, "ball", 0.1f, 1, vec3(0, 1, 0));
    assert_true(tac_body_destroy(set.world, gone));
    assert_int_equal(add_ball(&set, "ball", 0.1f, 1, vec3(0, 1, 0)).index, gone.index);

    const tac_body stale[] = {gone, {0, 0}, {UINT32_MAX, 1}};
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        tac_player nobody = {stale[i].index, stale[i].generation * 2};
        assert_false(tac_body_get_state(set.world, stale[i], &TAC_DEF(tac_body_state)));
        assert_null(tac_body_get_def(set.world, stale[i]));
        assert_false(tac_body_destroy(set.world, stale[i]));
        assert_false(tac_player_set_input(set.world, nobody, &TAC_DEF(tac_input)));
        assert_false(tac_player_destroy(set.world, nobody));
        assert_near(tac_hand_get_pose(set.world, nobody, TAC_LEFT).rotation.w, 0, 0);
    }
    stage_close(&set);
}

TEST(program_built_against_shorter_structs_is_not_overwritten)
{
    stage set = stage_open(90, NULL);
    tac_body ball = add_ball(&set, "ball", 0.1f, 1, vec3(1, 2, 3));
    tac_body_state old = {.struct_size = offsetof(tac_body_state, velocity), .holders = 77};
    assert_true(tac_body_get_state(set.world, ball, &old));
    assert_near(old.pose.position.z, 3, 0);
    assert_int_equal(old.holders, 77);
    assert_false(tac_body_get_state(set.world, ball, &(tac_body_state){0}));
    stage_close(&set);
}

TEST(bad_definitions_are_errors_that_name_the_cause)
{
    stage set = stage_open(90, NULL);
    add_ball(&set, "ball", 0.1f, 1, vec3(0, 1, 0));
    tac_error error;
    tac_part part = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.1f);
    assert_false(tac_body_create(set.world, &TAC_DEF(tac_body_def, .name = "ball", .parts = &part), &error).generation);
    assert_contains(error.message, "already a body named \"ball\"");

    const tac_vec3 line[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
    part = TAC_DEF(tac_part, .kind = TAC_PART_HULL, .points = line, .point_count = COUNT_OF(line));
    assert_false(tac_body_create(set.world, &TAC_DEF(tac_body_def, .name = "line", .parts = &part), &error).generation);
    assert_contains(error.message, "line");
    assert_false(tac_body_find(set.world, "line").generation);
    stage_close(&set);
}

TEST(body_just_spawned_can_be_grabbed_in_the_same_tick)
{
    stage set = stage_open(90, NULL);
    tac_part part = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.05f);
    tac_body_def ball = TAC_DEF(tac_body_def, .name = "ball", .parts = &part, .mass = 0.2f, .pose.position = {0, 1, 0});
    submit(&set, (tac_command){.kind = TAC_COMMAND_SPAWN, .body_def = &ball});
    assert_false(tac_body_find(set.world, "ball").generation);
    set.hands[TAC_LEFT] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(0, 1, 0)), .grip = 1);
    tick(&set);
    assert_string_equal(last_event(&set, TAC_EVENT_GRABBED)->body_name, "ball");
    assert_int_equal(last_event(&set, TAC_EVENT_GRABBED)->tick, 1);
    stage_close(&set);
}

TEST(command_that_cannot_be_done_is_refused_and_the_rest_go_on)
{
    stage set = stage_open(90, NULL);
    add_ball(&set, "ball", 0.1f, 1, vec3(0, 1, 0));
    submit(&set, (tac_command){.kind = TAC_COMMAND_REMOVE, .body = "bal"});
    submit(&set, (tac_command){.kind = TAC_COMMAND_REMOVE, .body = "ball"});
    tick(&set);
    assert_string_equal(last_event(&set, TAC_EVENT_REFUSED)->text, "there is no body named \"bal\"");
    assert_string_equal(last_event(&set, TAC_EVENT_REFUSED)->command, "remove");
    assert_string_equal(last_event(&set, TAC_EVENT_REMOVED)->body_name, "ball");
    stage_close(&set);
}

TEST(events_stay_valid_while_the_caller_acts_on_them)
{
    stage set = stage_open(90, NULL);
    tick(&set);
    tac_events events = tac_world_get_events(set.world);
    for (int i = 0; i < 100; i++)
        tac_body_destroy(set.world, add_ball(&set, "ball", 0.1f, 1, vec3(0, 1, 0)));
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0]->type, TAC_EVENT_JOINED);
    tick(&set);
    assert_int_equal(tac_world_get_events(set.world).count, 200);
    stage_close(&set);
}

TEST(prop_falls_when_what_it_sleeps_on_is_removed)
{
    stage set = stage_open(90, NULL);
    tac_body table = add_table(&set);
    tac_body box = add_box(&set, "box", vec3(0.1f, 0.1f, 0.1f), 1, vec3(0, TABLE_TOP + 0.05f, 0));
    wait_for(&set, 1);
    assert_true(body_of(&set, box).asleep);
    tac_body_destroy(set.world, table);
    wait_for(&set, 1);
    assert_near(body_of(&set, box).pose.position.y, 0.05f, MM);
    assert_int_equal(count_events(&set, TAC_EVENT_IMPACT, 0), 1);
    assert_near(last_event(&set, TAC_EVENT_IMPACT)->speed, sqrtf(2 * GRAVITY * TABLE_TOP), 0.1f);
    stage_close(&set);
}

TEST(time_is_counted_in_whole_ticks)
{
    stage set = stage_open(72, NULL);
    assert_int_equal(tac_world_advance(set.world, 0.013), 0);
    assert_int_equal(tac_world_advance(set.world, 0.000888), 1);
    assert_int_equal(tac_world_advance(set.world, NAN), 0);
    assert_int_equal(tac_world_advance(set.world, -5), 0);
    assert_int_equal(tac_world_advance(set.world, 1), 72);
    assert_near(tac_world_get_time(set.world), 73.0 / 72, 0);
    stage_close(&set);
}

static void wave_for(stage *set, int seconds)
{
    for (int i = 0; i < seconds; i++) {
        tac_player_set_input(set->world, set->ada, &TAC_DEF(tac_input, .head = pose_at(vec3(0, 1.5f, (float)(i % 2)))));
        tac_world_advance(set->world, 1);
    }
}

TEST(recording_keeps_what_its_limit_allows_and_a_copy_outlives_its_world)
{
    stage set = stage_open(30, NULL);
    tac_body gone = add_ball(&set, "gone", 0.1f, 1, vec3(3, 1, 0));
    assert_true(tac_world_start_recording(set.world, 50, NULL));
    wave_for(&set, 15);
    assert_true(tac_body_destroy(set.world, gone));
    assert_int_equal(add_box(&set, "heir", vec3(0.1f, 0.1f, 0.1f), 1, vec3(3, 1, 0)).index, gone.index);
    wave_for(&set, 60);
    size_t lines;
    assert_near(assert_replays(set.world, &lines), 55, 1e-6);

    tac_buffer now, later;
    tac_recording *copy = tac_world_copy_recording(set.world, NULL);
    assert_true(tac_world_save_recording(set.world, &now, NULL));
    tac_world_limit_recording(set.world, 1);
    wave_for(&set, 10);
    assert_near(assert_replays(set.world, &lines), 25, 1e-6);
    stage_close(&set);
    assert_true(tac_recording_write(copy, &later, NULL));
    assert_string_equal(later.data, now.data);
    tac_recording_destroy(copy);
    tac_buffer_free(&now);
    tac_buffer_free(&later);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stale_handles_fail_even_when_their_place_is_reused),
        cmocka_unit_test(program_built_against_shorter_structs_is_not_overwritten),
        cmocka_unit_test(bad_definitions_are_errors_that_name_the_cause),
        cmocka_unit_test(body_just_spawned_can_be_grabbed_in_the_same_tick),
        cmocka_unit_test(command_that_cannot_be_done_is_refused_and_the_rest_go_on),
        cmocka_unit_test(events_stay_valid_while_the_caller_acts_on_them),
        cmocka_unit_test(prop_falls_when_what_it_sleeps_on_is_removed),
        cmocka_unit_test(time_is_counted_in_whole_ticks),
        cmocka_unit_test(recording_keeps_what_its_limit_allows_and_a_copy_outlives_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
