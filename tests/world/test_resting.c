/* Props at rest, which no tick looks at, and each way in which they are woken. */
#include "support/rooms.h"
#include "support/stage.h"

#include <stdio.h>

#define CUBE vec3(0.1f, 0.1f, 0.1f)

typedef struct tower {
    stage set;
    tac_body lower, upper, apart;
} tower;

static size_t count_moved(const stage *set)
{
    size_t count = 0;
    for (tac_body each = {0}; (each = tac_body_next_moved(set->world, each)).generation;)
        count++;
    return count;
}

/* Two boxes, one on the other, and a third apart. All are asleep on a table. */
static tower tower_open(void)
{
    tower own = {.set = stage_open(90, NULL)};
    add_table(&own.set);
    own.lower = add_box(&own.set, "lower", CUBE, 0.2f, vec3(0, TABLE_TOP + 0.05f, 0));
    own.upper = add_box(&own.set, "upper", CUBE, 0.2f, vec3(0, TABLE_TOP + 0.15f, 0));
    own.apart = add_box(&own.set, "apart", CUBE, 0.2f, vec3(0.4f, TABLE_TOP + 0.05f, 0.4f));
    tick(&own.set);
    assert_int_equal(count_moved(&own.set), 4);
    wait_for(&own.set, 0.8f);
    assert_int_equal(count_moved(&own.set), 0);
    return own;
}

static float height_of(const stage *set, tac_body body)
{
    return body_of(set, body).pose.position.y;
}

/* The upper box has come down onto the table, and the third has never stirred. */
static void assert_toppled(tower *own)
{
    assert_near(height_of(&own->set, own->upper), TABLE_TOP + 0.05f, 2 * MM);
    assert_true(body_of(&own->set, own->apart).asleep);
    stage_close(&own->set);
}

TEST(a_hand_wakes_what_it_pushes_and_what_lies_on_that)
{
    tower own = tower_open();
    own.set.hands[TAC_RIGHT].pose = pose_at(vec3(0.15f, TABLE_TOP + 0.05f, 0));
    tick(&own.set);
    move_hand(&own.set, TAC_RIGHT, vec3(-0.2f, 0, 0), 0.3f);
    assert_below(body_of(&own.set, own.lower).pose.position.x, -0.05f);
    assert_int_equal(count_moved(&own.set), 2);
    stage_close(&own.set);
}

TEST(a_falling_prop_wakes_what_it_lands_on)
{
    tower own = tower_open();
    add_ball(&own.set, "ball", 0.04f, 2, vec3(0.07f, TABLE_TOP + 0.6f, 0));
    wait_for(&own.set, 0.2f);
    assert_int_equal(count_moved(&own.set), 1);
    wait_for(&own.set, 0.15f);
    assert_int_equal(count_moved(&own.set), 3);
    assert_above(vec3_length(body_of(&own.set, own.upper).spin), 1);
    stage_close(&own.set);
}

TEST(a_prop_falls_when_what_it_lies_on_is_removed)
{
    tower own = tower_open();
    assert_true(tac_body_destroy(own.set.world, own.lower));
    wait_for(&own.set, 0.4f);
    assert_toppled(&own);

    own = tower_open();
    submit(&own.set, (tac_command){.kind = TAC_COMMAND_REMOVE, .body = "table"});
    wait_for(&own.set, 0.6f);
    assert_below(height_of(&own.set, own.apart), 0.1f);
    stage_close(&own.set);
}

TEST(a_prop_falls_when_what_it_lies_on_is_grabbed_and_teleported_away)
{
    tower own = tower_open();
    grab_at(&own.set, TAC_RIGHT, pose_at(vec3(0.07f, TABLE_TOP + 0.05f, 0)), own.lower);
    submit(&own.set, (tac_command){.kind = TAC_COMMAND_TELEPORT, .player = "ada", .to = {3, 0, 0}});
    wait_for(&own.set, 0.4f);
    assert_toppled(&own);
}

TEST(a_command_takes_a_prop_at_rest)
{
    tower own = tower_open();
    own.set.hands[TAC_RIGHT].pose = pose_at(vec3(0, 1.4f, 0.8f));
    tick(&own.set);
    submit(&own.set, (tac_command){.kind = TAC_COMMAND_ACQUIRE, .player = "ada", .hand = TAC_RIGHT, .body = "upper"});
    wait_for(&own.set, 0.5f);
    assert_above(height_of(&own.set, own.upper), 1.1f);
    stage_close(&own.set);
}

TEST(a_prop_falls_when_its_furniture_goes_with_the_room)
{
    stage set = stage_open(90, NULL);
    tac_room *rooms[] = {make_bedroom(), sketch_finish(sketch_rectangle(5, 4))};
    submit(&set, (tac_command){.kind = TAC_COMMAND_SET_ROOM, .room = rooms[0], .immediate = true});
    tac_body box = add_box(&set, "box", CUBE, 0.2f, vec3(-1.9f, 0.8f, 1.5f));
    wait_for(&set, 0.8f);
    assert_true(body_of(&set, box).asleep);
    assert_near(height_of(&set, box), 0.8f, 2 * MM);
    submit(&set, (tac_command){.kind = TAC_COMMAND_SET_ROOM, .room = rooms[1]});
    wait_for(&set, 0.6f);
    assert_below(height_of(&set, box), 0.1f);
    tac_room_release(rooms[0]);
    tac_room_release(rooms[1]);
    stage_close(&set);
}

TEST(cutting_a_door_wakes_only_the_props_at_a_wall)
{
    stage set = stage_open(90, NULL);
    tac_room *room = sketch_finish(sketch_rectangle(4, 4));
    submit(&set, (tac_command){.kind = TAC_COMMAND_SET_ROOM, .room = room, .immediate = true});
    tac_body near = add_box(&set, "near", CUBE, 0.2f, vec3(0, 0.05f, -1.945f));
    tac_body far = add_box(&set, "far", CUBE, 0.2f, vec3(0, 0.05f, 0));
    wait_for(&set, 0.8f);
    tac_edit door = TAC_DEF(tac_edit, .kind = TAC_EDIT_ADD, .target = TAC_TARGET_DOOR, .gaze = pose_at(VEC3_UP));
    submit(&set, (tac_command){.kind = TAC_COMMAND_EDIT_ROOM, .edit = &door});
    tick(&set);
    assert_false(body_of(&set, near).asleep);
    assert_true(body_of(&set, far).asleep);
    wait_for(&set, 0.8f);
    assert_int_equal(count_moved(&set), 0);
    assert_near(height_of(&set, near), 0.05f, MM);
    tac_room_release(room);
    stage_close(&set);
}

/* A hand goes through a wall of boxes, which is crowd enough to change how it is solved. */
static uint64_t hash_after_a_sweep(stage *set, tac_buffer *midway)
{
    tac_error error;
    if (midway->data) {
        assert_ok(tac_world_restore(set->world, midway->data, midway->size, &error), &error);
    } else {
        set->hands[TAC_RIGHT].pose = pose_at(vec3(0.4f, 0.15f, 0));
        tick(set);
        move_hand(set, TAC_RIGHT, vec3(-0.15f, 0, 0), 0.1f);
        assert_ok(tac_world_save(set->world, midway, &error), &error);
    }
    set->hands[TAC_RIGHT].pose = pose_at(vec3(0.25f, 0.15f, 0));
    move_hand(set, TAC_RIGHT, vec3(-0.4f, 0, 0.2f), 0.3f);
    return tac_world_get_hash(set->world);
}

TEST(a_restored_world_wakes_its_props_bit_for_bit)
{
    stage set = stage_open(90, NULL);
    for (int i = 0; i < 36; i++) {
        char name[TAC_NAME_SIZE];
        (void)snprintf(name, sizeof name, "box%d", i);
        int row = i / 6 % 3, wall = i / 18;
        add_box(&set, name, CUBE, 0.2f,
                vec3(0.105f * (float)(i % 6 - 3), 0.05f + 0.1f * (float)row, 0.2f * (float)wall));
    }
    wait_for(&set, 0.7f);
    assert_int_equal(count_moved(&set), 0);
    tac_buffer midway = {0};
    uint64_t first = hash_after_a_sweep(&set, &midway);
    assert_int_equal(count_moved(&set), 36);
    assert_int_equal(hash_after_a_sweep(&set, &midway), first);
    tac_buffer_free(&midway);
    stage_close(&set);
}

TEST(a_slow_ball_does_not_keep_itself_rolling)
{
    stage set = stage_open(90, NULL);
    for (int i = 0; i < 4; i++) {
        float radius = 0.02f * powf(3, (float)i), speed = 0.02f * (float)(1 + i);
        tac_part sphere = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = radius);
        add_body(&set, (tac_body_def){.name = (const char[]){(char)('a' + i), 0},
                                      .parts = &sphere,
                                      .mass = 1,
                                      .pose.position = {0, radius, (float)i},
                                      .velocity = {speed, 0, 0},
                                      .spin = {0, 0, -speed / radius}});
    }
    wait_for(&set, 2.5f);
    assert_int_equal(count_moved(&set), 0);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_wakes_what_it_pushes_and_what_lies_on_that),
        cmocka_unit_test(a_falling_prop_wakes_what_it_lands_on),
        cmocka_unit_test(a_prop_falls_when_what_it_lies_on_is_removed),
        cmocka_unit_test(a_prop_falls_when_what_it_lies_on_is_grabbed_and_teleported_away),
        cmocka_unit_test(a_command_takes_a_prop_at_rest),
        cmocka_unit_test(a_prop_falls_when_its_furniture_goes_with_the_room),
        cmocka_unit_test(cutting_a_door_wakes_only_the_props_at_a_wall),
        cmocka_unit_test(a_restored_world_wakes_its_props_bit_for_bit),
        cmocka_unit_test(a_slow_ball_does_not_keep_itself_rolling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
