/* A character through transitions: at random, and across saving, swapping and removing. */
#include "rig/hand_model.h"
#include "support/watch.h"

#include <string.h>

static const char *const ACTIONS[] = {"kneel",     "sit_on_heels", "hands_and_knees", "lie_down",
                                      "lie_prone", "sit_on_floor", "get_up",          "rest"};
static const tac_bone HANDLES[] = {TAC_BONE_LEFT_HAND, TAC_BONE_RIGHT_LOWER_ARM, TAC_BONE_HEAD,
                                   TAC_BONE_CHEST,     TAC_BONE_LEFT_LOWER_LEG,  TAC_BONE_RIGHT_FOOT};

static size_t pick(watch *seen, size_t count)
{
    return (size_t)random_between(&seen->set, 0, (float)count) % count;
}

/* Brings a tracked hand to a point of the world, wherever the player is, and waits for it to get there. */
static void reach(watch *seen, tac_side side, tac_vec3 point)
{
    tac_player_state player = TAC_DEF(tac_player_state);
    tac_player_get_state(seen->set.world, seen->set.ada, &player);
    seen->set.hands[side].grip = 0;
    seen->set.hands[side].pose = pose_at(pose_unapply(player.origin, point));
}

static void grab_and_pull(watch *seen)
{
    tac_side side = (tac_side)pick(seen, 2);
    reach(seen, side,
          vec3_add(place_of(seen, HANDLES[pick(seen, COUNT_OF(HANDLES))]), random_vector(&seen->set, 0.05f)));
    watch_for(seen, 0.5f);
    seen->set.hands[side].grip = 1;
    tac_vec3 pull = random_vector(&seen->set, 0.7f);
    watch_move(seen, side == TAC_LEFT ? pull : VEC3_ZERO, side == TAC_RIGHT ? pull : VEC3_ZERO,
               random_between(&seen->set, 0.2f, 1));
}

static void carry(watch *seen)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        reach(seen, side,
              pose_apply(bone_of(&seen->set, seen->kai, TAC_BONE_HIPS),
                         vec3(side == TAC_LEFT ? 0.08f : -0.08f, 0, -0.12f)));
    watch_for(seen, 0.6f);
    seen->set.hands[TAC_LEFT].grip = seen->set.hands[TAC_RIGHT].grip = 1;
    tac_vec3 way = vec3_add(random_vector(&seen->set, 0.4f), vec3(0, 0.5f, 0));
    watch_move(seen, way, way, 1);
}

static void do_something(watch *seen)
{
    tac_vec3 near = vec3_add(level(place_of(seen, TAC_BONE_HIPS)), level(random_vector(&seen->set, 1.5f)));
    switch (pick(seen, 9)) {
    case 0:
        direct(
            &seen->set, TAC_COMMAND_PUSH,
            (tac_command){.bone = HANDLES[pick(seen, COUNT_OF(HANDLES))], .impulse = random_vector(&seen->set, 120)});
        break;
    case 1:
        shove(seen, random_vector(&seen->set, 0.8f));
        break;
    case 2:
    case 3:
        grab_and_pull(seen);
        break;
    case 4:
        carry(seen);
        break;
    case 5:
        ask(seen, ACTIONS[pick(seen, COUNT_OF(ACTIONS))], NULL);
        break;
    case 6:
        ask(seen, pick(seen, 3) ? "walk_to" : "place", &near);
        break;
    case 7:
        submit(&seen->set, (tac_command){.kind = TAC_COMMAND_TELEPORT, .player = "ada", .to = near});
        break;
    default:
        submit(&seen->set,
               (tac_command){.kind = TAC_COMMAND_TURN, .player = "ada", .angle = random_between(&seen->set, -2, 2)});
    }
    watch_for(seen, random_between(&seen->set, 0.05f, 1.2f));
}

static watch open_rough(const char *name, uint32_t rate, uint64_t seed)
{
    watch seen = watch_open(name, rate);
    seen.set.random += seed * 7919;
    submit(&seen.set,
           (tac_command){.kind = TAC_COMMAND_TUNE, .player = "ada", .tuning = &TAC_DEF(tac_tuning, .hand_force = 400)});
    submit(&seen.set,
           (tac_command){.kind = TAC_COMMAND_SET_RIG, .player = "ada", .rig = seed % 2 ? TAC_RIG_FULL : TAC_RIG_HANDS});
    return seen;
}

static void leave_them_be(watch *seen)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        seen->set.hands[side].grip = 0;
    watch_tick(seen);
    submit(&seen->set, (tac_command){.kind = TAC_COMMAND_TELEPORT, .player = "ada", .to = {40, 0, 40}});
    ask(seen, "get_up", NULL);
}

TEST(whatever_is_done_to_them_they_end_up_standing)
{
    unsigned modes = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        watch seen = open_rough(PEOPLE[seed / 2 % 4], seed % 3 ? 90 : 72, seed);
        float height = seen.start.y;
        for (int i = 0; i < 10; i++)
            do_something(&seen);
        leave_them_be(&seen);
        assert_below(watch_settle(&seen, 15), 15);
        assert_near(place_of(&seen, TAC_BONE_HIPS).y, height, 0.02f);
        assert_below(seen.backward, 5 * DEGREES);
        modes |= seen.modes;
        watch_close(&seen);
    }
    assert_int_equal(modes & ~(1U << TAC_MODE_LYING), 0xFF & ~(1U << TAC_MODE_LYING));
}

static void save_and_restore(watch *seen)
{
    tac_error error;
    tac_buffer saved;
    assert_ok(tac_world_save(seen->set.world, &saved, &error), &error);
    assert_ok(tac_world_restore(seen->set.world, saved.data, saved.size, &error), &error);
    tac_buffer_free(&saved);
}

TEST(a_restored_world_goes_on_to_the_bit_whatever_they_were_doing)
{
    watch seen = open_rough(PEOPLE[0], 90, 1), again = open_rough(PEOPLE[0], 90, 1);
    for (int i = 0; i < 14; i++) {
        save_and_restore(&again);
        do_something(&seen);
        do_something(&again);
        assert_int_equal(tac_world_get_hash(again.set.world), tac_world_get_hash(seen.set.world));
    }
    watch_close(&seen);
    watch_close(&again);
}

TEST(and_so_does_one_whose_skin_is_being_edited)
{
    watch worlds[2] = {watch_open(PEOPLE[0], 90), watch_open(PEOPLE[0], 90)};
    for (watch *seen = worlds; seen < worlds + 2; seen++) {
        shove(seen, vec3(0, 0, 0.6f));
        watch_for(seen, 0.15f);
        direct(&seen->set, TAC_COMMAND_SET_STASIS, (tac_command){.on = true});
        tac_vec3 hips = place_of(seen, TAC_BONE_HIPS);
        direct(&seen->set, TAC_COMMAND_EDIT_SKIN,
               (tac_command){.to = vec3_mad(skin_toward(seen, hips, VEC3_FORWARD), VEC3_FORWARD, 0.03f)});
        watch_for(seen, 0.1f);
        if (seen == worlds)
            save_and_restore(seen);
        watch_for(seen, 0.1f);
        assert_true(vec3_equal(place_of(seen, TAC_BONE_HIPS), hips));
        direct(&seen->set, TAC_COMMAND_SET_STASIS, (tac_command){0});
        assert_below(watch_settle(seen, 3), 3);
    }
    assert_int_equal(tac_world_get_hash(worlds[0].set.world), tac_world_get_hash(worlds[1].set.world));
    watch_close(&worlds[0]);
    watch_close(&worlds[1]);
}

TEST(two_characters_do_not_pass_through_each_other)
{
    watch seen = watch_open(PEOPLE[0], 90);
    tac_character noa =
        add_character(&seen.set, (tac_character_def){.name = "noa", .pose = pose_at(vec3(0, 0, 0.45f))});
    add_character(&seen.set, (tac_character_def){.name = "twin", .pose = pose_at(vec3(3, 0, 0))});
    tac_character twin =
        add_character(&seen.set, (tac_character_def){.name = "other twin", .pose = pose_at(vec3(3, 0, 0))});
    shove(&seen, vec3(0, 0, 0.9f));
    for (int i = 0; i < 180; i++) {
        watch_tick(&seen);
        assert_above(vec3_distance(bone_of(&seen.set, noa, TAC_BONE_CHEST).position, place_of(&seen, TAC_BONE_CHEST)),
                     0.12f);
        assert_below(vec3_length(character_of(&seen.set, twin).velocity), 1);
    }
    assert_above(bone_of(&seen.set, noa, TAC_BONE_HIPS).position.z, 0.48f);
    assert_below(watch_settle(&seen, 14), 14);
    watch_close(&seen);
}

TEST(a_new_body_stands_where_the_old_one_fell)
{
    watch seen = watch_open(PEOPLE[0], 72);
    shove(&seen, vec3(4, 0, 0));
    watch_for(&seen, 1.5f);
    tac_vec3 fallen = place_of(&seen, TAC_BONE_HIPS);
    assert_above(fallen.x, 1);
    direct(&seen.set, TAC_COMMAND_SET_AVATAR, (tac_command){.avatar = avatar_named("short.vrm")});
    watch_for(&seen, 0.5f);
    assert_int_equal(mode_of(&seen), TAC_MODE_STANDING);
    assert_near(place_of(&seen, TAC_BONE_HIPS).x, fallen.x, 0.1f);
    watch_close(&seen);
}

TEST(a_hand_is_let_go_when_they_change_vanish_or_are_held_still)
{
    const tac_command endings[] = {
        {.kind = TAC_COMMAND_SET_AVATAR, .avatar = avatar_named("short.vrm")},
        {.kind = TAC_COMMAND_SET_STASIS, .on = true},
        {.kind = TAC_COMMAND_ACT, .action = "place", .place = &(tac_vec3){2, 0, 0}},
        {.kind = TAC_COMMAND_REMOVE_CHARACTER},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        watch seen = watch_open(PEOPLE[0], 90);
        reach(&seen, TAC_LEFT, vec3_add(place_of(&seen, TAC_BONE_RIGHT_HAND), vec3(0.06f, 0, 0)));
        seen.set.hands[TAC_LEFT].grip = 1;
        watch_for(&seen, 0.3f);
        assert_int_equal(count_events(&seen.set, TAC_EVENT_GRABBED, TAC_REASON_NONE), 1);
        direct(&seen.set, endings[i].kind, endings[i]);
        move_hand(&seen.set, TAC_LEFT, vec3(0.3f, 0.3f, 0), 0.5f);
        assert_int_equal(count_events(&seen.set, TAC_EVENT_RELEASED, TAC_REASON_TARGET_INVALID), 1);
        assert_below(lag_of(&seen.set, TAC_LEFT), 0.01f);
        watch_close(&seen);
    }
}

TEST(a_teleport_ends_a_grip_without_yanking_them)
{
    watch seen = watch_open(PEOPLE[0], 90);
    reach(&seen, TAC_LEFT, vec3_add(place_of(&seen, TAC_BONE_RIGHT_HAND), vec3(0.06f, 0, 0)));
    seen.set.hands[TAC_LEFT].grip = 1;
    watch_for(&seen, 0.3f);
    submit(&seen.set, (tac_command){.kind = TAC_COMMAND_TELEPORT, .player = "ada", .to = {1.2f, 0, -1}});
    watch_for(&seen, 2);
    assert_int_equal(count_events(&seen.set, TAC_EVENT_RELEASED, TAC_REASON_DISTANCE_EXCEEDED), 1);
    assert_int_equal(seen.steps, 0);
    assert_below(seen.speed, 1);
    watch_close(&seen);
}

TEST(a_thrown_prop_bounces_off_them_and_a_heavy_one_makes_them_step)
{
    watch seen = watch_open(PEOPLE[0], 90);
    tac_vec3 from = vec3_add(place_of(&seen, TAC_BONE_CHEST), vec3(0, 0.05f, -0.5f));
    const tac_part ball = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.1f);
    tac_body light = add_body(&seen.set, (tac_body_def){.name = "light",
                                                        .parts = &ball,
                                                        .part_count = 1,
                                                        .mass = 0.3f,
                                                        .pose = pose_at(from),
                                                        .velocity = {0, 0, 6}});
    watch_for(&seen, 0.4f);
    assert_below(body_of(&seen.set, light).pose.position.z, 0);
    assert_int_equal(seen.steps, 0);
    add_body(
        &seen.set,
        (tac_body_def){
            .name = "heavy", .parts = &ball, .part_count = 1, .mass = 8, .pose = pose_at(from), .velocity = {0, 0, 5}});
    watch_for(&seen, 1.5f);
    assert_above(seen.steps, 1);
    watch_close(&seen);
}

TEST(a_push_interrupts_a_clip_and_it_starts_again_once_they_are_steady)
{
    tac_error error;
    tac_clip *clip = tac_clip_load(data_path("motion/cmu_111_37_wave.bvh"), NULL, &error);
    assert_ok(clip, &error);
    watch seen = watch_open(PEOPLE[0], 90);
    direct(&seen.set, TAC_COMMAND_PLAY, (tac_command){.clip = clip, .loop = true});
    watch_for(&seen, 1);
    tac_balance balance = TAC_DEF(tac_balance);
    assert_false(tac_character_get_balance(seen.set.world, seen.kai, &balance));
    shove(&seen, vec3(0, 0, 0.7f));
    watch_for(&seen, 4.5f);
    assert_above(seen.steps, 1);
    assert_int_equal(seen.modes, 1U << TAC_MODE_STANDING);
    assert_false(tac_character_get_balance(seen.set.world, seen.kai, &balance));
    tac_clip_release(clip);
    watch_close(&seen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_done_to_them_they_end_up_standing),
        cmocka_unit_test(a_restored_world_goes_on_to_the_bit_whatever_they_were_doing),
        cmocka_unit_test(and_so_does_one_whose_skin_is_being_edited),
        cmocka_unit_test(two_characters_do_not_pass_through_each_other),
        cmocka_unit_test(a_new_body_stands_where_the_old_one_fell),
        cmocka_unit_test(a_hand_is_let_go_when_they_change_vanish_or_are_held_still),
        cmocka_unit_test(a_teleport_ends_a_grip_without_yanking_them),
        cmocka_unit_test(a_thrown_prop_bounces_off_them_and_a_heavy_one_makes_them_step),
        cmocka_unit_test(a_push_interrupts_a_clip_and_it_starts_again_once_they_are_steady),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
