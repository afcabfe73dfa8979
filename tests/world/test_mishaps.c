/* A character who is pushed over among furniture, or left on top of it. */
#include "room/room.h"
#include "support/sitting.h"
#include "support/watch.h"

#include <stdlib.h>

#define RATE 72

static void push(roamer *walk, tac_bone bone, tac_vec3 way, float speed)
{
    float mass = character_of(&walk->set, walk->kai).mass;
    direct(&walk->set, TAC_COMMAND_PUSH, (tac_command){.bone = bone, .impulse = vec3_scale(way, mass * speed)});
}

static bool is_settled(roamer *walk)
{
    tac_mode mode = character_of(&walk->set, walk->kai).mode;
    return mode == TAC_MODE_STANDING || mode == TAC_MODE_SEATED || mode == TAC_MODE_LYING;
}

static void wait_until_settled(roamer *walk)
{
    roamer_for(walk, 2.5f);
    for (int i = 0; i < 60 && !is_settled(walk); i++)
        roamer_for(walk, 0.25f);
    assert_true(is_settled(walk));
}

static float finish(roamer *walk)
{
    sitter_close(walk);
    return walk->depth;
}

/* TACTUS_EVERY_CASE=1 tries many more. */
TEST(a_hard_push_puts_no_joint_into_a_wall_or_furniture)
{
    int pushes = getenv("TACTUS_EVERY_CASE") ? 144 : REAL_ROOM_COUNT, falls = 0;
    float depth = 0;
    for (int i = 0; i < pushes; i++) {
        const char *place = REAL_ROOMS[i % REAL_ROOM_COUNT];
        roamer walk = roamer_open(load_real_room(place), PEOPLE[(i + i / REAL_ROOM_COUNT) % 4], RATE);
        walk.set.random += 7919U * (unsigned)i;
        roamer_put(&walk, random_floor(&walk.set, tac_world_get_room(walk.set.world), 0.4f));
        roamer_for(&walk, 0.2f);
        float speed = random_between(&walk.set, 1.5f, 3);
        push(&walk, TAC_BONE_CHEST, ahead_of(random_between(&walk.set, -PI, PI)), speed);
        wait_until_settled(&walk);
        falls += (walk.modes >> TAC_MODE_FALLING) & 1;
        depth = fmaxf(depth, finish(&walk));
    }
    print_message("figure: %d pushes, %d falls, deepest joint %.1f mm\n", pushes, falls, (double)(depth / MM));
    assert_true(falls > 0);
}

static void assert_walks_to(roamer *walk, tac_vec3 goal)
{
    const tac_event *end = roamer_act(walk, "walk_to", NULL, &goal);
    assert_non_null(end);
    if (end->type != TAC_EVENT_ARRIVED)
        fail_msg("%s", end->text);
    assert_below(level_distance(roamer_place(walk), goal), 0.25f);
    assert_below(bone_of(&walk->set, walk->kai, TAC_BONE_LEFT_FOOT).position.y, 0.2f);
}

static roamer open_by_table(float height, const char *avatar, bool with_chairs)
{
    json_t *sketch = sketch_rectangle(6, 6);
    sketch_box(sketch, "table", vec3(1, 0, 0), 0, vec3(1.2f, height, 1.2f));
    for (int side = 0; with_chairs && side < 4; side++) {
        float angle = (float)side * PI / 2;
        sketch_box(sketch, "other", vec3_mad(vec3(1, 0, 0), ahead_of(angle), 0.85f), angle, vec3(2.2f, 0.9f, 0.4f));
    }
    return roamer_open(sketch_finish(sketch), avatar, RATE);
}

TEST(they_get_down_from_a_table_by_sitting_on_its_edge)
{
    roamer walk = open_by_table(0.72f, PEOPLE[0], false);
    roamer_put(&walk, vec3(1, 0.72f, 0));
    roamer_for(&walk, 0.5f);
    assert_above(bone_of(&walk.set, walk.kai, TAC_BONE_LEFT_FOOT).position.y, 0.72f);
    assert_walks_to(&walk, vec3(-2, 0, 1));
    assert_int_equal(walk.modes & (1U << TAC_MODE_GETTING_UP | 1U << TAC_MODE_FALLING), 1U << TAC_MODE_GETTING_UP);
    finish(&walk);
}

TEST(they_are_not_left_on_a_table_that_chairs_hem_in)
{
    roamer walk = open_by_table(0.72f, PEOPLE[0], true);
    roamer_put(&walk, vec3(1, 0.72f, 0));
    roamer_for(&walk, 0.5f);
    assert_walks_to(&walk, vec3(-2, 0, 1));
    stage_close(&walk.set);
}

TEST(nobody_is_put_through_the_ceiling)
{
    const tac_vec3 places[] = {{-1.5f, 1.1f, 0}, {1, 1.05f, 0}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        roamer walk = open_by_table(1.05f, PEOPLE[0], false);
        roamer_put(&walk, places[i]);
        assert_below(character_of(&walk.set, walk.kai).eyes.position.y, 2.45f);
        wait_until_settled(&walk);
        assert_below(bone_of(&walk.set, walk.kai, TAC_BONE_LEFT_FOOT).position.y, 0.2f);
        finish(&walk);
    }
}

TEST(someone_who_would_start_inside_furniture_is_moved_at_once)
{
    roamer walk = open_by_table(1.05f, PEOPLE[0], false);
    tac_character late = add_character(&walk.set, (tac_character_def){.name = "late", .pose = pose_at(vec3(1, 0, 0))});
    roamer_for(&walk, 0.05f);
    tac_vec3 hips = bone_of(&walk.set, late, TAC_BONE_HIPS).position;
    assert_above(tac_room_get_clearance(tac_world_get_room(walk.set.world), hips), 0.3f);
    assert_contains(last_event(&walk.set, TAC_EVENT_DIAGNOSTIC)->text, "late was inside the furniture");
    stage_close(&walk.set);
}

/* 1.8 by 1.2 m at the origin, and 2 cm thick. */
static roamer open_by_thin_table(const char *avatar)
{
    json_t *sketch = sketch_rectangle(6, 6);
    sketch_box(sketch, "table", vec3(0, 0.73f, 0), 0, vec3(1.8f, 0.02f, 1.2f));
    return roamer_open(sketch_finish(sketch), avatar, RATE);
}

/* TACTUS_EVERY_CASE=1 tries many more. */
TEST(nobody_stays_caught_under_a_thin_table_or_on_its_edge)
{
    int tries = getenv("TACTUS_EVERY_CASE") ? 120 : 4, rescues = 0;
    float depth = 0;
    for (int i = 0; i < tries; i++) {
        roamer walk = open_by_thin_table(PEOPLE[i / 4 % 4]);
        walk.set.random += 7919U * (unsigned)i;
        float x = random_between(&walk.set, -0.6f, 0.6f), z = random_between(&walk.set, 0.9f, 1.4f);
        float speed = random_between(&walk.set, 1.5f, 3);
        roamer_put(&walk, vec3(x, 0, z));
        roamer_for(&walk, 0.2f);
        push(&walk, i % 2 ? TAC_BONE_HIPS : TAC_BONE_LEFT_LOWER_LEG, vec3(0, 0, -1), speed);
        roamer_for(&walk, 2);
        assert_walks_to(&walk, vec3(2, 0, 2));
        rescues += count_events(&walk.set, TAC_EVENT_DIAGNOSTIC, TAC_REASON_NONE) > 0;
        depth = fmaxf(depth, walk.depth);
        stage_close(&walk.set);
    }
    print_message("figure: %d tries, %d stood on free floor, deepest joint %.1f mm\n", tries, rescues,
                  (double)(depth / MM));
    assert_true(rescues <= tries / 10);
}

TEST(a_fall_with_the_throat_on_the_edge_of_a_table_needs_no_rescue)
{
    for (int i = 0; i < 3; i++) {
        roamer walk = sitter_open(NULL, RATE, (tac_character_def){.pose = POSE_IDENTITY});
        add_box(&walk.set, "table", vec3(1.2f, 0.05f, 1.2f), 0, vec3(0, 0.775f, -1.66f - 0.06f * (float)i));
        roamer_for(&walk, walk.set.dt);
        push(&walk, TAC_BONE_CHEST, VEC3_FORWARD, 2.8f);
        wait_until_settled(&walk);
        assert_true(walk.modes & 1U << TAC_MODE_FALLING);
        finish(&walk);
    }
}

TEST(from_a_little_above_a_thin_table_they_land_on_it_on_their_feet)
{
    roamer walk = open_by_thin_table("short.vrm");
    roamer_put(&walk, vec3(0, 0.93f, 0));
    roamer_for(&walk, 2);
    assert_int_equal(walk.modes, 1U << TAC_MODE_STANDING);
    assert_near(bone_of(&walk.set, walk.kai, TAC_BONE_LEFT_FOOT).position.y, 0.82f, 0.04f);
    finish(&walk);
}

TEST(they_slide_out_from_under_a_table_before_they_rise)
{
    roamer walk = sitter_open(NULL, RATE, (tac_character_def){.posture = TAC_RUNG_SUPINE});
    add_box(&walk.set, "table", vec3(2, 0.03f, 2), 0, vec3_mad(roamer_place(&walk), VEC3_UP, 0.73f));
    assert_walks_to(&walk, vec3(2, 0, 2));
    assert_false(walk.modes & 1U << TAC_MODE_FALLING);
    finish(&walk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hard_push_puts_no_joint_into_a_wall_or_furniture),
        cmocka_unit_test(they_get_down_from_a_table_by_sitting_on_its_edge),
        cmocka_unit_test(they_are_not_left_on_a_table_that_chairs_hem_in),
        cmocka_unit_test(nobody_is_put_through_the_ceiling),
        cmocka_unit_test(someone_who_would_start_inside_furniture_is_moved_at_once),
        cmocka_unit_test(nobody_stays_caught_under_a_thin_table_or_on_its_edge),
        cmocka_unit_test(a_fall_with_the_throat_on_the_edge_of_a_table_needs_no_rescue),
        cmocka_unit_test(from_a_little_above_a_thin_table_they_land_on_it_on_their_feet),
        cmocka_unit_test(they_slide_out_from_under_a_table_before_they_rise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
