/* Doors, levers, drawers, buttons and other jointed props. */
#include "support/stage.h"

#define DOOR_WIDTH 0.9f
#define DOOR_STOP (100 * DEGREES)

static tac_body add_jointed(stage *set, const char *name, tac_vec3 size, float mass, tac_vec3 position, tac_joint joint)
{
    tac_part box = TAC_DEF(tac_part, .size = size);
    joint.struct_size = sizeof joint;
    return add_body(
        set, (tac_body_def){.name = name, .parts = &box, .mass = mass, .pose.position = position, .joints = &joint});
}

/* Hinged on the Y axis, and closed along +X. */
static tac_body add_door(stage *set)
{
    return add_jointed(set, "door", vec3(DOOR_WIDTH, 2, 0.04f), 20, vec3(DOOR_WIDTH / 2, 1.05f, 0),
                       (tac_joint){.pose.position = {-DOOR_WIDTH / 2, 0, 0}, .limits = {0, DOOR_STOP}});
}

typedef struct door_faults {
    float gap, overshoot;
} door_faults;

static void tick_door(stage *set, tac_body door, door_faults *worst)
{
    tick(set);
    tac_pose pose = body_of(set, door).pose;
    for (int end = -1; end <= 1; end += 2)
        worst->gap = fmaxf(worst->gap, vec3_distance(pose_apply(pose, vec3(-DOOR_WIDTH / 2, (float)end, 0)),
                                                     vec3(0, 1.05f + (float)end, 0)));
    float angle = quat_error(QUAT_IDENTITY, pose.rotation).y;
    worst->overshoot = fmaxf(worst->overshoot, fmaxf(angle - DOOR_STOP, -angle));
}

TEST(door_pulled_off_its_arc_and_past_its_stop_stays_on_its_hinge)
{
    FOR_EACH_RATE(rate) {
        door_faults worst = {0};
        for (int quick = 0; quick < 2; quick++) {
            stage set = stage_open(rate, NULL);
            tac_body door = add_door(&set);
            grab_at(&set, TAC_RIGHT, pose_at(vec3(0.8f, 1, 0.08f)), door);
            for (uint32_t i = 0; i < 4 * rate; i++) {
                float t = fminf((float)i * set.dt / (quick ? 1.0f : 2.5f), 1);
                float off_arc = 0.5f * clamp(3 * t - 2, 0, 1);
                set.hands[TAC_RIGHT].pose.position =
                    quat_rotate(quat_about(VEC3_UP, t * 130 * DEGREES), vec3(0.8f + off_arc, 1 + 0.2f * t, 0.08f));
                tick_door(&set, door, &worst);
            }
            assert_near(body_of(&set, door).value, 1, 0.01f);
            assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, 0), 1);
            assert_int_equal(last_event(&set, TAC_EVENT_RELEASED)->reason, TAC_REASON_DISTANCE_EXCEEDED);
            assert_below(vec3_length(body_of(&set, door).spin), 0.01f);
            assert_below(lag_of(&set, TAC_RIGHT), MM);
            stage_close(&set);
        }
        assert_figure(&(stage){.rate = rate}, "door's hinge gap (mm)", worst.gap / MM, 5);
        assert_figure(&(stage){.rate = rate}, "door's overshoot (degrees)", worst.overshoot / DEGREES, 2);
    }
}

TEST(slammed_door_stops_at_its_limit)
{
    stage set = stage_open(72, NULL);
    tac_body door = add_door(&set);
    tac_part ball = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.1f);
    add_body(&set,
             (tac_body_def){
                 .name = "ram", .parts = &ball, .mass = 20, .pose.position = {0.7f, 1, 0.3f}, .velocity = {0, 0, -10}});
    door_faults worst = {0};
    for (int i = 0; i < 72; i++)
        tick_door(&set, door, &worst);
    assert_near(body_of(&set, door).value, 1, 0.01f);
    assert_below(worst.overshoot, 0.5f * DEGREES);
    assert_below(worst.gap, 5 * MM);
    stage_close(&set);
}

TEST(short_lever_follows_a_hand_that_does_not_turn_and_switches_once_each_way)
{
    stage set = stage_open(90, NULL);
    tac_body lever = add_jointed(
        &set, "lever", vec3(0.02f, 0.16f, 0.02f), 0.3f, vec3(0, 1.08f, 0),
        (tac_joint){.pose.position = {0, -0.08f, 0}, .axis = {-1, 0, 0}, .limits = {-0.7f, 0.7f}, .friction = 0.5f});
    assert_near(body_of(&set, lever).value, 0.5f, 1e-4f);
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0.04f, 1.15f, 0)), lever);
    move_hand(&set, TAC_RIGHT, vec3(0, -0.03f, -0.14f), 0.5f);
    wait_for(&set, 0.2f);
    assert_near(body_of(&set, lever).value, 1, 0.01f);
    assert_true(last_event(&set, TAC_EVENT_SWITCHED)->on);
    move_hand(&set, TAC_RIGHT, vec3(0, 0, 0.22f), 0.5f);
    wait_for(&set, 0.2f);
    float left_at = body_of(&set, lever).value;
    assert_near(left_at, 0.1f, 0.05f);
    assert_int_equal(count_events(&set, TAC_EVENT_SWITCHED, 0), 2);
    assert_false(last_event(&set, TAC_EVENT_SWITCHED)->on);

    set.hands[TAC_RIGHT].grip = 0;
    wait_for(&set, 1);
    assert_near(body_of(&set, lever).value, left_at, 0.01f);
    stage_close(&set);
}

TEST(drawer_slides_to_its_stop_and_carries_what_lies_on_it)
{
    stage set = stage_open(90, NULL);
    add_box(&set, "cabinet", vec3(0.5f, 0.8f, 0.5f), 0, vec3(0, 0.4f, -0.5f));
    tac_body drawer =
        add_jointed(&set, "drawer", vec3(0.4f, 0.02f, 0.6f), 3, vec3(0, 0.7f, -0.3f),
                    (tac_joint){.kind = TAC_JOINT_SLIDER, .to = "cabinet", .axis = {0, 0, 1}, .limits = {0, 0.3f}});
    tac_body box = add_box(&set, "box", vec3(0.05f, 0.05f, 0.05f), 0.2f, vec3(0.15f, 0.735f, -0.2f));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0, 0.7f, 0.06f)), drawer);
    for (int i = 0; i < 90; i++)
        move_hand(&set, TAC_RIGHT, vec3_scale(vec3(0.1f, 0.1f, 0.15f), PI / 2 * sinf(PI * (float)i / 90) / 90), set.dt);
    wait_for(&set, 0.2f);
    assert_near(body_of(&set, drawer).value, 0.5f, 0.01f);
    assert_near(body_of(&set, box).pose.position.z, -0.05f, 5 * MM);
    move_hand(&set, TAC_RIGHT, vec3(0, 0, 0.3f), 0.3f);
    assert_below(vec3_distance(body_of(&set, drawer).pose.position, vec3(0, 0.7f, 0)), MM);
    stage_close(&set);
}

TEST(button_is_pressed_by_a_hand_and_springs_back)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body button = add_jointed(&set, "button", vec3(0.05f, 0.02f, 0.05f), 0.03f, vec3(0, 1, 0),
                                      (tac_joint){.kind = TAC_JOINT_SLIDER,
                                                  .axis = {0, -1, 0},
                                                  .limits = {0, 0.012f},
                                                  .stiffness = 200,
                                                  .rest = -0.005f});
        set.hands[TAC_RIGHT].pose = pose_at(vec3(0, 1.15f, 0));
        wait_for(&set, 0.3f);
        assert_near(body_of(&set, button).value, 0, 0.02f);
        move_hand(&set, TAC_RIGHT, vec3(0, -0.2f, 0), 0.3f);
        assert_near(body_of(&set, button).pose.position.y, 1 - 0.012f, 1.5f * MM);
        move_hand(&set, TAC_RIGHT, vec3(0, 0.2f, 0), 0.3f);
        assert_near(body_of(&set, button).value, 0, 0.02f);
        assert_int_equal(count_events(&set, TAC_EVENT_SWITCHED, 0), 2);
        stage_close(&set);
    }
}

TEST(door_with_a_closer_and_friction_stops_short_of_closed)
{
    stage set = stage_open(90, NULL);
    tac_body door = add_jointed(
        &set, "door", vec3(DOOR_WIDTH, 2, 0.04f), 20, vec3(DOOR_WIDTH / 2, 1.05f, 0),
        (tac_joint){
            .pose.position = {-DOOR_WIDTH / 2, 0, 0}, .limits = {0, 1}, .stiffness = 40, .rest = 1, .friction = 8});
    wait_for(&set, 5);
    assert_near(body_of(&set, door).value, 1 - 8.0f / 40, 0.02f);
    stage_close(&set);
}

TEST(chain_hangs_together_comes_to_rest_and_falls_without_its_hook)
{
    stage set = stage_open(90, NULL);
    const char *names[] = {"hook", "first", "second", "third"};
    tac_body hook = add_box(&set, names[0], vec3(0.1f, 0.1f, 0.1f), 0, vec3(0, 2, 0));
    tac_body last = {0};
    for (int i = 1; i < 4; i++)
        last = add_jointed(&set, names[i], vec3(0.4f, 0.04f, 0.04f), 1, vec3(0.4f * (float)i - 0.2f, 2, 0),
                           (tac_joint){.kind = TAC_JOINT_BALL, .to = names[i - 1], .pose.position = {-0.2f, 0, 0}});
    wait_for(&set, 12);
    assert_true(body_of(&set, last).asleep);
    assert_near(vec3_distance(body_of(&set, last).pose.position, vec3(0, 2, 0)), 1, 2 * MM);
    tac_body_destroy(set.world, hook);
    wait_for(&set, 3);
    assert_below(body_of(&set, last).pose.position.y, 0.25f);
    stage_close(&set);
}

TEST(joint_to_a_missing_body_is_an_error_that_leaves_nothing_behind)
{
    stage set = stage_open(90, NULL);
    tac_error error;
    tac_joint joints[] = {TAC_DEF(tac_joint, .kind = TAC_JOINT_BALL), TAC_DEF(tac_joint, .to = "frame")};
    tac_part box = TAC_DEF(tac_part, .size = {1, 1, 1});
    tac_body_def def =
        TAC_DEF(tac_body_def, .name = "door", .parts = &box, .mass = 1, .joints = joints, .joint_count = 2);
    assert_false(tac_body_create(set.world, &def, &error).generation);
    assert_contains(error.message, "\"frame\", which must exist before it");
    assert_false(tac_body_find(set.world, "door").generation);
    tick(&set);
    stage_close(&set);
}

TEST(authored_centre_of_mass_and_gravity_are_honoured)
{
    stage set = stage_open(90, NULL);
    add_table(&set);
    tac_part plank = TAC_DEF(tac_part, .size = {1, 0.02f, 0.1f});
    tac_body weighted =
        add_body(&set, (tac_body_def){.name = "plank",
                                      .parts = &plank,
                                      .mass = 1,
                                      .pose.position = {0.8f, TABLE_TOP + 0.01f, 0},
                                      .inertia = &TAC_DEF(tac_inertia, .pose.position = {-0.4f, 0, 0})});
    tac_body afloat = add_body(
        &set, (tac_body_def){
                  .name = "afloat", .parts = &plank, .mass = 1, .pose.position = {0, 2, 0}, .gravity_scale = TAC_ZERO});
    wait_for(&set, 1);
    assert_near(body_of(&set, weighted).pose.position.y, TABLE_TOP + 0.01f, MM);
    assert_near(body_of(&set, afloat).pose.position.y, 2, 0);
    stage_close(&set);
}

TEST(hand_goes_to_a_drawers_handle_and_the_drawer_stays)
{
    stage set = stage_open(90, NULL);
    tac_part box = TAC_DEF(tac_part, .size = {0.4f, 0.1f, 0.4f});
    tac_body drawer = add_body(
        &set,
        (tac_body_def){.name = "drawer",
                       .parts = &box,
                       .mass = 2,
                       .pose.position = {0, 1, 0},
                       .joints = &TAC_DEF(tac_joint, .kind = TAC_JOINT_SLIDER, .axis = {0, 0, 1}, .limits = {0, 0.3f}),
                       .grab_points = &TAC_DEF(tac_grab_point, .pose.position = {0, 0, 0.25f})});
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0.03f, 1.02f, 0.34f)), drawer);
    wait_for(&set, 0.5f);
    assert_near(body_of(&set, drawer).value, 0, 0.01f);
    assert_near(hand_of(&set, TAC_RIGHT).pose.position.z, 0.25f, 3 * MM);
    move_hand(&set, TAC_RIGHT, vec3(0, 0, 0.15f), 0.5f);
    wait_for(&set, 0.1f);
    assert_near(body_of(&set, drawer).value, 0.5f, 0.01f);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(door_pulled_off_its_arc_and_past_its_stop_stays_on_its_hinge),
        cmocka_unit_test(slammed_door_stops_at_its_limit),
        cmocka_unit_test(short_lever_follows_a_hand_that_does_not_turn_and_switches_once_each_way),
        cmocka_unit_test(drawer_slides_to_its_stop_and_carries_what_lies_on_it),
        cmocka_unit_test(button_is_pressed_by_a_hand_and_springs_back),
        cmocka_unit_test(door_with_a_closer_and_friction_stops_short_of_closed),
        cmocka_unit_test(chain_hangs_together_comes_to_rest_and_falls_without_its_hook),
        cmocka_unit_test(joint_to_a_missing_body_is_an_error_that_leaves_nothing_behind),
        cmocka_unit_test(authored_centre_of_mass_and_gravity_are_honoured),
        cmocka_unit_test(hand_goes_to_a_drawers_handle_and_the_drawer_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
