/* Hands whose joints are tracked. */
#include "rig/hand_model.h"
#include "support/bare_hand.h"
#include "support/stage.h"

#include <stdio.h>

/* Moves the bare right hand at a steady velocity. */
static void gesture_for(stage *set, gesture shape, tac_vec3 velocity, float seconds)
{
    static tac_pose joints[TAC_HAND_JOINTS];
    tac_hand_input *hand = &set->hands[TAC_RIGHT];
    for (long i = lroundf(seconds / set->dt); i > 0; i--) {
        hand->pose.position = vec3_mad(hand->pose.position, velocity, set->dt);
        bare_hand_joints(TAC_RIGHT, hand->pose, shape, joints);
        hand->joints = joints;
        tick(set);
    }
}

static tac_body box_by_the_hand(stage *set)
{
    add_table(set);
    set->hands[TAC_RIGHT].pose = pose_at(vec3(0.14f, TABLE_TOP + 0.15f, 0));
    return add_box(set, "box", vec3(0.1f, 0.2f, 0.1f), 0.5f, vec3(0, TABLE_TOP + 0.1f, 0));
}

TEST(pinch_or_fist_grips_and_pointing_does_not)
{
    for (gesture shape = GESTURE_POINT; shape <= GESTURE_FIST; shape++) {
        stage set = stage_open(90, NULL);
        tac_body box = box_by_the_hand(&set);
        gesture_for(&set, GESTURE_OPEN, VEC3_ZERO, 0.2f);
        gesture_for(&set, shape, vec3(0, 0.3f, 0), 0.5f);
        assert_true(hand_of(&set, TAC_RIGHT).bare);
        assert_int_equal(is_holding(&set, TAC_RIGHT, box), shape != GESTURE_POINT);
        gesture_for(&set, GESTURE_OPEN, VEC3_ZERO, 0.1f);
        assert_false(is_holding(&set, TAC_RIGHT, box));
        stage_close(&set);
    }
}

TEST(fist_in_a_sweeping_arm_grips_nothing_but_a_pinch_catches)
{
    for (gesture shape = GESTURE_PINCH; shape <= GESTURE_FIST; shape++) {
        stage set = stage_open(90, NULL);
        tac_body box = box_by_the_hand(&set);
        set.hands[TAC_RIGHT].pose.position.z = 0.4f;
        gesture_for(&set, GESTURE_OPEN, vec3(0, 0, -2), 0.19f);
        gesture_for(&set, shape, vec3(0, 0, -2), 0.02f);
        gesture_for(&set, shape, VEC3_ZERO, 0.3f);
        assert_int_equal(is_holding(&set, TAC_RIGHT, box), shape == GESTURE_PINCH);
        stage_close(&set);
    }
}

TEST(fingertip_pokes_a_prop_and_stops_at_a_table)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        add_table(&set);
        tac_body die = add_box(&set, "die", vec3(0.03f, 0.03f, 0.03f), 0.02f, vec3(0, TABLE_TOP + 0.015f, 0));
        set.hands[TAC_RIGHT].pose = pose_at(vec3(-0.1f, TABLE_TOP + 0.128f, 0.024f));
        gesture_for(&set, GESTURE_POINT, VEC3_ZERO, 0.3f);
        gesture_for(&set, GESTURE_POINT, vec3(0.2f, 0, 0), 1);
        tac_hand_state hand = hand_of(&set, TAC_RIGHT);
        tac_vec3 tip = pose_apply(hand.pose, hand.joints[finger_tip(FINGER_INDEX)].position);
        assert_near(body_of(&set, die).pose.position.x, tip.x + FINGER_RADIUS + 0.015f, 3 * MM);

        gesture_for(&set, GESTURE_POINT, vec3(0, -0.1f, 0), 0.5f);
        hand = hand_of(&set, TAC_RIGHT);
        assert_near(pose_apply(hand.pose, hand.joints[finger_tip(FINGER_INDEX)].position).y, TABLE_TOP + FINGER_RADIUS,
                    MM);
        stage_close(&set);
    }
}

TEST(changing_between_controller_and_hand_keeps_a_closed_grip_and_throws_nothing)
{
    stage set = stage_open(90, NULL);
    tac_body box = box_by_the_hand(&set);
    grab_at(&set, TAC_RIGHT, set.hands[TAC_RIGHT].pose, box);
    set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(0.14f, 1.3f, 0.1f)));
    for (int i = 0; i < 45; i++) {
        gesture_for(&set, GESTURE_FIST, VEC3_ZERO, set.dt);
        assert_below(vec3_length(body_of(&set, box).velocity), 2.1f);
    }
    assert_true(is_holding(&set, TAC_RIGHT, box));
    assert_below(lag_of(&set, TAC_RIGHT), MM);

    set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(0.14f, 1.3f, -0.3f)));
    tick(&set);
    assert_false(hand_of(&set, TAC_RIGHT).bare);
    assert_int_equal(last_event(&set, TAC_EVENT_RELEASED)->reason, TAC_REASON_DROPPED);
    assert_near(body_of(&set, box).velocity.z, 0, 0.05f);
    stage_close(&set);
}

TEST(glitch_that_jumps_and_opens_the_hand_throws_nothing)
{
    for (int delay = 0; delay < 5; delay++) {
        stage set = stage_open(90, NULL);
        tac_body box = box_by_the_hand(&set);
        gesture_for(&set, GESTURE_PINCH, vec3(0, 0.3f, 0), 0.5f);
        set.hands[TAC_RIGHT].pose.position.z -= 0.2f;
        gesture_for(&set, GESTURE_PINCH, VEC3_ZERO, (float)delay * set.dt);
        gesture_for(&set, GESTURE_OPEN, VEC3_ZERO, set.dt);
        assert_int_equal(last_event(&set, TAC_EVENT_RELEASED)->reason, TAC_REASON_DROPPED);
        assert_near(body_of(&set, box).velocity.z, 0, 0.3f);
        stage_close(&set);
    }
}

TEST(bare_hand_can_really_throw)
{
    stage set = stage_open(90, NULL);
    tac_body box = box_by_the_hand(&set);
    gesture_for(&set, GESTURE_FIST, vec3(0, 0.3f, 0), 0.5f);
    for (int i = 1; i <= 20; i++)
        gesture_for(&set, i < 20 ? GESTURE_FIST : GESTURE_OPEN, vec3(0, 0, -5 * sinf(PI / 40 * (float)i)), set.dt);
    assert_near(body_of(&set, box).velocity.z, -5, 0.25f);
    stage_close(&set);
}

/* So that there is something in the hand whenever it closes. */
static void give_a_ball(stage *set, tac_side side)
{
    const char *name = side == TAC_LEFT ? "left ball" : "right ball";
    tac_hand_state hand = hand_of(set, side);
    if (hand.gripping)
        return;
    tac_body_destroy(set->world, tac_body_find(set->world, name));
    add_ball(set, name, 0.02f, 0.1f, pose_apply(hand.pose, vec3_scale(palm_normal(side), 0.06f)));
}

TEST(real_change_to_bare_hands_and_dropouts_snap_and_throw_nothing)
{
    FOR_EACH_RATE(rate) {
        FILE *file = fopen(data_path("tracks/quest.iwer.json"), "r");
        stage set = stage_open(rate, NULL);
        tac_error error;
        tac_reader *reader = tac_reader_create(&TAC_DEF(tac_reader_def, .stream = file, .player = "ada"), &error);

        size_t bare_grabs = 0;
        tac_vec3 places[2] = {0};
        for (const tac_line *line; tac_reader_next(reader, &line, &error) && line;) {
            double time = tac_world_get_time(set.world);
            assert_ok(tac_world_play(set.world, line, &error), &error);
            tac_events events = tac_world_get_events(set.world);
            for (size_t i = 0; i < events.count; i++) {
                const tac_event *event = events.items[i];
                assert_true(array_push(&set.events, *event));

                bare_grabs += event->type == TAC_EVENT_GRABBED && hand_of(&set, event->hand).bare;
            }
            for (int side = 0; side < 2; side++) {
                give_a_ball(&set, side);
                /* It travels to where it is found, so it meets whatever is in the way. */
                tac_vec3 place = hand_of(&set, side).pose.position;
                if (line->number > 1)
                    assert_below(vec3_distance(place, places[side]), 3 * (tac_world_get_time(set.world) - time) + MM);
                places[side] = place;
            }
        }
        assert_near(tac_world_get_time(set.world), 20, 0.1);

        assert_above(bare_grabs, 1);
        assert_int_equal(count_events(&set, TAC_EVENT_TRACKING_FOUND, 0), 5);
        assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 0);
        assert_int_equal(count_events(&set, TAC_EVENT_THROWN, 0), 0);
        tac_reader_destroy(reader);
        assert_int_equal(fclose(file), 0);
        stage_close(&set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pinch_or_fist_grips_and_pointing_does_not),
        cmocka_unit_test(fist_in_a_sweeping_arm_grips_nothing_but_a_pinch_catches),
        cmocka_unit_test(fingertip_pokes_a_prop_and_stops_at_a_table),
        cmocka_unit_test(changing_between_controller_and_hand_keeps_a_closed_grip_and_throws_nothing),
        cmocka_unit_test(glitch_that_jumps_and_opens_the_hand_throws_nothing),
        cmocka_unit_test(bare_hand_can_really_throw),
        cmocka_unit_test(real_change_to_bare_hands_and_dropouts_snap_and_throw_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
