/* Grab points, grab lines, and fingers that close on what is held. */
#include "hold/handles.h"
#include "physics/measure.h"
#include "rig/hand_model.h"
#include "support/stage.h"
#include "world/world.h"

/* Along Z, with its handle at `point`. */
static tac_body add_shaft(stage *set, float length, float mass, tac_pose pose, tac_grab_point point)
{
    tac_part shaft = TAC_DEF(tac_part, .kind = TAC_PART_CYLINDER, .radius = 0.015f, .height = length,
                             .pose.rotation = quat_about(VEC3_X, PI / 2));
    point.struct_size = sizeof point;
    return add_body(
        set, (tac_body_def){.name = "shaft", .parts = &shaft, .mass = mass, .pose = pose, .grab_points = &point});
}

/* Where on the shaft a hand is. */
static tac_vec3 seat_on(const stage *set, tac_side side, tac_body shaft)
{
    return pose_unapply(body_of(set, shaft).pose, pose_apply(hand_of(set, side).pose, palm_seat(side, 0.015f)));
}

TEST(grab_point_draws_a_sword_into_either_hand_without_a_jump)
{
    FOR_EACH_RATE(rate) {
        for (int side = 0; side < 2; side++) {
            stage set = stage_open(rate, NULL);
            tac_pose lying = {{0, 1, 0}, quat_from_turn(vec3(0.3f, 0.9f, 0.5f))};
            tac_body sword = add_shaft(&set, 0.9f, 1.2f, lying, (tac_grab_point){.pose.position = {0, 0, 0.38f}});
            grab_at(&set, side, pose_at(vec3_add(pose_apply(lying, vec3(0, 0, 0.38f)), vec3(0, 0.1f, 0))), sword);
            for (uint32_t i = 0; i < rate * 4 / 10; i++) {
                tac_vec3 before = body_of(&set, sword).pose.position;
                tick(&set);
                assert_below(vec3_distance(before, body_of(&set, sword).pose.position) / set.dt, 5);
            }
            assert_below(vec3_distance(seat_on(&set, side, sword), vec3(0, 0, 0.38f)), 0.1f * MM);
            assert_below(quat_angle(pose_in_hand(&set, side, sword).rotation, QUAT_IDENTITY), 0.1f * DEGREES);
            assert_below(lag_of(&set, side), 2 * MM);
            stage_close(&set);
        }
    }
}

TEST(grab_point_is_passed_over_by_the_wrong_hand_or_from_afar)
{
    const tac_grab_point points[] = {{.hands = TAC_HANDS_LEFT}, {.pose.position = {0, 0, 0.4f}}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        stage set = stage_open(90, NULL);
        tac_body sword = add_shaft(&set, 0.9f, 1, pose_at(vec3(0, 1, 0)), points[i]);
        grab_at(&set, TAC_RIGHT, pose_at(vec3(0.1f, 1.05f, 0)), sword);
        wait_for(&set, 0.5f);
        assert_below(vec3_distance(body_of(&set, sword).pose.position, vec3(0, 1, 0)), 2 * MM);
        stage_close(&set);
    }
}

TEST(grab_point_never_draws_a_prop_through_a_table)
{
    stage set = stage_open(90, NULL);
    add_table(&set);
    tac_body sword = add_shaft(&set, 0.9f, 1, pose_at(vec3(0, TABLE_TOP + 0.015f, 0)),
                               (tac_grab_point){.pose.position = {0, 0, 0.38f}});
    grab_at(&set, TAC_RIGHT, (tac_pose){{0.03f, TABLE_TOP + 0.1f, 0.38f}, quat_about(VEC3_X, -1.2f)}, sword);
    for (int i = 0; i < 90; i++) {
        tick(&set);
        assert_above(pose_apply(body_of(&set, sword).pose, vec3(0, 0, -0.45f)).y, TABLE_TOP);
    }
    assert_true(is_holding(&set, TAC_RIGHT, sword));
    stage_close(&set);
}

TEST(second_hand_slides_along_a_line_and_holds_where_it_is_left)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body spear = add_shaft(&set, 1.6f, 1.5f, pose_at(vec3(0, 1, 0)), (tac_grab_point){.length = 1.4f});
        grab_at(&set, TAC_RIGHT, pose_at(vec3(0.031f, 1.022f, 0.4f)), spear);
        grab_at(&set, TAC_LEFT, pose_at(vec3(-0.031f, 1.022f, 0)), spear);
        wait_for(&set, 0.3f);
        move_hand(&set, TAC_LEFT, vec3(0, 0, -0.5f), 0.5f);
        wait_for(&set, 0.2f);
        assert_near(seat_on(&set, TAC_LEFT, spear).z, -0.5f, 3 * MM);
        assert_near(seat_on(&set, TAC_RIGHT, spear).z, 0.4f, MM);
        assert_below(lag_of(&set, TAC_RIGHT), 3 * MM);

        move_hand(&set, TAC_LEFT, vec3(0, 0, -0.3f), 0.3f);
        wait_for(&set, 0.2f);
        assert_near(seat_on(&set, TAC_LEFT, spear).z, -0.7f, 2 * MM);
        set.hands[TAC_RIGHT].grip = 0;
        move_hand(&set, TAC_LEFT, vec3(0, 0, 0.5f), 0.3f);
        assert_below(vec3_distance(seat_on(&set, TAC_LEFT, spear), vec3(0, 0, -0.7f)), 2 * MM);
        stage_close(&set);
    }
}

TEST(trigger_lets_a_shaft_slip_through_the_hand_as_far_as_its_end)
{
    stage set = stage_open(90, NULL);
    tac_pose upright = {{0, 2, 0}, quat_about(VEC3_X, -PI / 2)};
    tac_body staff = add_shaft(&set, 1.2f, 1, upright, (tac_grab_point){.length = 1});
    grab_at(&set, TAC_RIGHT, pose_mul(upright, pose_at(vec3(0.031f, 0.022f, 0))), staff);
    wait_for(&set, 0.5f);
    assert_near(seat_on(&set, TAC_RIGHT, staff).z, 0, MM);

    set.hands[TAC_RIGHT].trigger = 1;
    wait_for(&set, 0.2f);
    set.hands[TAC_RIGHT].trigger = 0;
    wait_for(&set, 0.5f);
    assert_near(seat_on(&set, TAC_RIGHT, staff).z, (GRAVITY - 4) * 0.2f * 0.2f / 2, 0.01f);
    set.hands[TAC_RIGHT].trigger = 1;
    wait_for(&set, 1);
    assert_near(seat_on(&set, TAC_RIGHT, staff).z, 0.5f, 2 * MM);
    stage_close(&set);
}

/* From the skin round a joint to a body; negative inside. */
static float gap_at(const stage *set, tac_side side, int index, tac_body body)
{
    tac_hand_state hand = hand_of(set, side);
    const simulation *sim = set->world->sim;
    tac_part tip = sphere_probe(pose_apply(hand.pose, hand.joints[index].position), FINGER_RADIUS);
    physics_hit hit;
    assert_true(physics_find_near(sim->engine, &tip, 1,
                                  (physics_filter){.only = props_get(&sim->scenery, body)->state.body}, &hit, 1));
    return hit.distance;
}

typedef struct finger_gaps {
    float widest, deepest;
} finger_gaps;

/* Lays a prop against each palm, with `centre` of it opposite the palm's seat, and closes the hand. */
static void close_on(finger_gaps *worst, tac_body_def def, tac_quat rotation, tac_vec3 centre, float half_thickness)
{
    for (int side = 0; side < 2; side++) {
        stage set = stage_open(90, NULL);
        tac_pose hand = pose_at(vec3(0, 1, 0));
        def.name = "prop";
        def.mass = 0.3f;
        def.pose = (tac_pose){
            vec3_sub(pose_apply(hand, palm_seat(side, half_thickness + 0.004f)), quat_rotate(rotation, centre)),
            rotation};
        tac_body body = add_body(&set, def);
        grab_at(&set, side, hand, body);
        wait_for(&set, 0.3f);
        for (int finger = 0; finger < FINGERS; finger++) {
            worst->widest = fmaxf(worst->widest, gap_at(&set, side, finger_tip(finger), body));
            for (int index = finger_tip(finger) - 2; index <= finger_tip(finger); index++)
                worst->deepest = fmaxf(worst->deepest, -gap_at(&set, side, index, body));
        }
        stage_close(&set);
    }
}

static void assert_close_fit(finger_gaps worst)
{
    assert_figure(&(stage){.rate = 90}, "widest fingertip gap (mm)", worst.widest / MM, 5);
    assert_figure(&(stage){.rate = 90}, "deepest finger (mm)", worst.deepest / MM, 2);
}

TEST(fingertips_end_on_spheres_boxes_and_rods)
{
    finger_gaps worst = {0};
    tac_quat across = quat_about(VEC3_X, PI / 2);
    for (int i = 0; i < 3; i++) {
        float radius = 0.033f + 0.02f * (float)(i * i);
        close_on(&worst, (tac_body_def){.parts = &TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = radius)},
                 QUAT_IDENTITY, VEC3_ZERO, radius);
        float size = 0.04f + 0.04f * (float)(i * i);
        close_on(&worst, (tac_body_def){.parts = &TAC_DEF(tac_part, .size = {size, size, size + 0.08f})}, QUAT_IDENTITY,
                 VEC3_ZERO, size / 2);
        radius = 0.012f + 0.01f * (float)i;
        close_on(&worst,
                 (tac_body_def){.parts = &TAC_DEF(tac_part, .kind = TAC_PART_CYLINDER, .radius = radius, .height = 1)},
                 across, VEC3_ZERO, radius);
    }
    assert_close_fit(worst);
}

TEST(fingertips_end_on_the_bottle)
{
    tac_error error;
    tac_model *model = tac_model_load(data_path("props/WaterBottle/WaterBottle.gltf"), NULL, &error);
    assert_ok(model, &error);
    tac_placement placement = TAC_DEF(tac_placement, .body = &TAC_DEF(tac_body_def, .name = "bottle", .mass = 0.5f));
    tac_body_list *bottle = tac_model_make_bodies(model, &placement, &error);
    assert_ok(bottle, &error);
    finger_gaps worst = {0};
    close_on(&worst, *bottle->bodies[0], quat_about(VEC3_X, -PI / 2), vec3(0, -0.04f, 0),
             tac_model_get_info(model)->high.x);
    assert_close_fit(worst);
    tac_body_list_destroy(bottle);
    tac_model_destroy(model);
}

TEST(empty_hand_closes_by_grip_and_trigger)
{
    stage set = stage_open(90, NULL);
    set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(0, 1, 0)), .trigger = 1);
    wait_for(&set, 0.3f);
    tac_hand_state hand = hand_of(&set, TAC_RIGHT);
    assert_above(hand.joints[finger_tip(FINGER_INDEX)].position.y, -0.03f);
    assert_below(hand.joints[finger_tip(FINGER_INDEX)].position.x, -0.015f);
    assert_below(hand.joints[finger_tip(FINGER_MIDDLE)].position.y, -0.1f);
    stage_close(&set);
}

TEST(fingers_keep_out_of_a_table_that_the_hand_is_pressed_on)
{
    const float tilts[] = {0, -PI / 4, -PI / 2};
    for (size_t i = 0; i < COUNT_OF(tilts); i++) {
        stage set = stage_open(90, NULL);
        tac_body table = add_table(&set);
        set.hands[TAC_RIGHT].pose = (tac_pose){{0, 1, 0}, quat_about(VEC3_FORWARD, tilts[i])};
        move_hand(&set, TAC_RIGHT, vec3(0, -0.2f, 0), 0.5f);
        wait_for(&set, 0.2f);
        for (int finger = 0; finger < FINGERS; finger++)
            assert_above(gap_at(&set, TAC_RIGHT, finger_tip(finger), table), -2 * MM);
        stage_close(&set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grab_point_draws_a_sword_into_either_hand_without_a_jump),
        cmocka_unit_test(grab_point_is_passed_over_by_the_wrong_hand_or_from_afar),
        cmocka_unit_test(grab_point_never_draws_a_prop_through_a_table),
        cmocka_unit_test(second_hand_slides_along_a_line_and_holds_where_it_is_left),
        cmocka_unit_test(trigger_lets_a_shaft_slip_through_the_hand_as_far_as_its_end),
        cmocka_unit_test(fingertips_end_on_spheres_boxes_and_rods),
        cmocka_unit_test(fingertips_end_on_the_bottle),
        cmocka_unit_test(empty_hand_closes_by_grip_and_trigger),
        cmocka_unit_test(fingers_keep_out_of_a_table_that_the_hand_is_pressed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
