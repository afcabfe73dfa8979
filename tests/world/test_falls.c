/* Falling, lying where they land, and getting up. */
#include "support/postures.h"

/* What was seen from a push until they stood again. */
typedef struct tumble {
    float seconds;
    float lowest_head;   /* of the joint, while they were down */
    float highest_hips;  /* likewise */
    float under;         /* the deepest that skin was in the floor, once they were down */
    float falling_speed; /* of the fastest joint */
    float rising_speed;
    float rising_jolt; /* the most that a joint's velocity changed in a tick */
    float gap;
    float farthest; /* of any joint along the push */
} tumble;

static stage stage_with(const char *name, uint32_t rate, tac_vec3 place, tac_character *kai)
{
    stage set = stage_open(rate, NULL);
    set.head = pose_at(vec3(6, 1.6f, 6));
    *kai = add_character(&set, (tac_character_def){.avatar = avatar_named(name), .pose = pose_at(place)});
    return set;
}

static void knock(stage *set, tac_character kai, tac_vec3 velocity)
{
    tac_vec3 impulse = vec3_scale(velocity, character_of(set, kai).mass);
    direct(set, TAC_COMMAND_PUSH, (tac_command){.bone = TAC_BONE_CHEST, .impulse = impulse});
}

static void note_joints(tumble *seen, const posed *poses, bool rising, tac_vec3 way, float dt)
{
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        if (bone_is_finger(bone))
            continue;
        tac_vec3 moved = vec3_sub(poses[2].joints[bone].position, poses[1].joints[bone].position);
        tac_vec3 earlier = vec3_sub(poses[1].joints[bone].position, poses[0].joints[bone].position);
        float *speed = rising ? &seen->rising_speed : &seen->falling_speed;
        *speed = fmaxf(*speed, vec3_length(moved) / dt);
        seen->rising_jolt = fmaxf(seen->rising_jolt, rising ? vec3_distance(moved, earlier) / dt : 0);
        seen->farthest = fmaxf(seen->farthest, vec3_dot(poses[2].joints[bone].position, way));
    }
}

/* Asserts that they fall, may be down, and get up, in that order, once, and that they stay up. */
static tumble watch_fall(stage *set, tac_character kai, tac_vec3 way)
{
    static const tac_mode order[] = {TAC_MODE_STANDING, TAC_MODE_FALLING, TAC_MODE_DOWN, TAC_MODE_GETTING_UP,
                                     TAC_MODE_STANDING};
    tumble seen = {.lowest_head = INFINITY};
    posed poses[3] = {[1] = posed_now(set, kai), [2] = posed_now(set, kai)};
    size_t phase = 0;
    for (uint32_t i = 0, stood = 0; stood < set->rate; i++) {
        assert_below(i, 20 * set->rate);
        tick(set);
        tac_character_state now = character_of(set, kai);
        phase += phase + 1 < COUNT_OF(order) && now.mode == order[phase + 1];
        phase += phase == 1 && now.mode == TAC_MODE_GETTING_UP ? 2 : 0;
        assert_int_equal(now.mode, order[phase]);
        stood += phase + 1 == COUNT_OF(order);
        seen.seconds += stood ? 0 : set->dt;
        seen.gap = fmaxf(seen.gap, now.joint_gap);

        poses[0] = poses[1];
        poses[1] = poses[2];
        poses[2] = posed_now(set, kai);
        note_joints(&seen, poses, phase > 2, way, set->dt);
        if (phase >= 2 && i % 8 == 0)
            seen.under = fmaxf(seen.under, -height_of(&poses[2], EVERY_BONE));
        if (now.mode == TAC_MODE_DOWN) {
            seen.lowest_head = fminf(seen.lowest_head, poses[2].joints[TAC_BONE_HEAD].position.y);
            seen.highest_hips = fmaxf(seen.highest_hips, poses[2].joints[TAC_BONE_HIPS].position.y);
        }
    }
    return seen;
}

typedef struct figures {
    worst seconds, under, falling, rising, jolt, gap;
} figures;

static const figures LIMITS = {
    {"from the push to standing, s", .limit = 12},
    {"skin in the floor, down or getting up, mm", .limit = 100},
    {"a joint's speed in the fall, m/s", .limit = 12},
    {"a joint's speed getting up, m/s", .limit = 5},
    {"a joint's change of speed in a tick getting up, m/s", .limit = 2},
    {"the widest gap in a joint, mm", .limit = 20},
};

static void note_tumble(figures *all, tumble seen, const char *name, int way)
{
    note(&all->seconds, seen.seconds, name, 0, 0, way);
    note(&all->under, seen.under / MM, name, 0, 0, way);
    note(&all->falling, seen.falling_speed, name, 0, 0, way);
    note(&all->rising, seen.rising_speed, name, 0, 0, way);
    note(&all->jolt, seen.rising_jolt, name, 0, 0, way);
    note(&all->gap, seen.gap / MM, name, 0, 0, way);
}

static void assert_figures(const figures *all)
{
    const worst *each[] = {&all->seconds, &all->under, &all->falling, &all->rising, &all->jolt, &all->gap};
    for (size_t i = 0; i < COUNT_OF(each); i++)
        assert_worst(each[i]);
}

static const tac_vec3 WAYS[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0, 0, 1}};

TEST(at_four_metres_a_second_they_fall_lie_on_the_floor_and_get_up)
{
    figures all = LIMITS;
    FOR_EACH_AVATAR(name, PEOPLE)
        for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
            if (!has_turn(name, PEOPLE, way))
                continue;
            tac_character kai;
            stage set = stage_with(name, 90, VEC3_ZERO, &kai);
            wait_for(&set, 0.2f);
            knock(&set, kai, vec3_scale(WAYS[way], 4));
            tumble seen = watch_fall(&set, kai, WAYS[way]);
            note_tumble(&all, seen, name, (int)way);
            assert_below(seen.lowest_head, 0.3);
            assert_below(seen.highest_hips, 0.3);
            assert_above(seen.farthest, 1.5);
            stage_close(&set);
        }
    assert_figures(&all);
}

TEST(a_wall_stops_their_fall_and_they_get_up_beside_it)
{
    figures all = LIMITS;
    for (size_t way = 1; way < COUNT_OF(WAYS); way++)
        for (int far = 0; far < 2; far++) {
            tac_character kai;
            stage set = stage_with("robot.vrm", far ? 72 : 120, VEC3_ZERO, &kai);
            float distance = far ? 1.9f : 1.0f;
            tac_vec3 size = way < 2 ? vec3(0.2f, 2.5f, 8) : vec3(8, 2.5f, 0.2f);
            add_box(&set, "wall", size, 0, vec3_mad(vec3(0, 1.25f, 0), WAYS[way], distance + 0.1f));
            wait_for(&set, 0.2f);
            knock(&set, kai, vec3_scale(WAYS[way], 4));
            tumble seen = watch_fall(&set, kai, WAYS[way]);
            note_tumble(&all, seen, "robot.vrm", 10 * far + (int)way);
            assert_below(seen.farthest, distance + 0.03f);
            stage_close(&set);
        }
    assert_figures(&all);
}

TEST(thrown_against_a_table_or_on_to_a_platform_they_get_up_once)
{
    const float heights[] = {0.2f, 0.75f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        tac_character kai;
        stage set = stage_with("robot.vrm", 90, VEC3_ZERO, &kai);
        add_box(&set, "table", vec3(1.2f, heights[i], 1), 0, vec3(0, heights[i] / 2, -1.3f));
        wait_for(&set, 0.2f);
        knock(&set, kai, vec3(0, 0, -3.5f));
        assert_below(watch_fall(&set, kai, VEC3_FORWARD).seconds, 12);
        stage_close(&set);
    }
}

TEST(dropped_from_a_metre_they_land_when_a_stone_would)
{
    worst late = {"landing from 1 m, s from 0.45", .limit = 0.03f};
    FOR_EACH_AVATAR(name, PEOPLE) {
        if (!has_turn(name, PEOPLE, 0))
            continue;
        tac_character kai;
        stage set = stage_with(name, 90, VEC3_ZERO, &kai);
        wait_for(&set, 0.1f);
        direct(&set, TAC_COMMAND_ACT, (tac_command){.action = "place", .place = &VEC3_UP});
        float seconds = 0;
        for (bool landed = false; !landed && seconds < 2;) {
            tick(&set);
            posed pose = posed_now(&set, kai);
            landed = height_of(&pose, EVERY_BONE) < CM;
            seconds += set.dt;
        }
        note(&late, fabsf(seconds - 0.45f), name, 0, 0, 0);
        for (uint32_t i = 0; i < 12 * set.rate && character_of(&set, kai).mode != TAC_MODE_STANDING; i++)
            tick(&set);
        wait_for(&set, 1.5f);
        assert_int_equal(character_of(&set, kai).mode, TAC_MODE_STANDING);
        assert_near(bone_of(&set, kai, TAC_BONE_HIPS).position.y, avatar_named(name)->standing[0].position.y, 3 * CM);
        stage_close(&set);
    }
    assert_worst(&late);
}

TEST(knocked_over_while_getting_up_they_get_up_again)
{
    tac_character kai;
    stage set = stage_with("robot.vrm", 90, VEC3_ZERO, &kai);
    ask_to(&set, "kneel");
    wait_for(&set, 2.5f);
    ask_to(&set, "get_up");
    wait_for(&set, 1.2f);
    knock(&set, kai, vec3(2.5f, 0, 1));
    wait_for(&set, 0.2f);
    assert_below(watch_fall(&set, kai, VEC3_X).seconds, 12);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_four_metres_a_second_they_fall_lie_on_the_floor_and_get_up),
        cmocka_unit_test(a_wall_stops_their_fall_and_they_get_up_beside_it),
        cmocka_unit_test(thrown_against_a_table_or_on_to_a_platform_they_get_up_once),
        cmocka_unit_test(dropped_from_a_metre_they_land_when_a_stone_would),
        cmocka_unit_test(knocked_over_while_getting_up_they_get_up_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
