/* Grabs with one hand and two: rigidity, weight, reach, breaking and removal. */
#include "physics/measure.h"
#include "support/place.h"
#include "support/stage.h"
#include "world/world.h"

#define CUBE vec3(0.1f, 0.1f, 0.1f)
#define ANVIL vec3(0.4f, 0.2f, 0.15f)

typedef struct slip {
    float distance, angle;
} slip;

static void note_slip(slip *worst, tac_pose start, tac_pose now)
{
    worst->distance = fmaxf(worst->distance, vec3_distance(start.position, now.position));
    worst->angle = fmaxf(worst->angle, quat_angle(start.rotation, now.rotation));
}

static void grab_with_both(stage *set, tac_body body, float half_span)
{
    tac_vec3 centre = body_of(set, body).pose.position;
    set->hands[TAC_LEFT].pose = pose_at(vec3_mad(centre, VEC3_X, -half_span));
    set->hands[TAC_LEFT].grip = 1;
    grab_at(set, TAC_RIGHT, pose_at(vec3_mad(centre, VEC3_X, half_span)), body);
    assert_true(is_holding(set, TAC_LEFT, body));
}

static void move_both(stage *set, tac_vec3 left, tac_vec3 right, float seconds)
{
    tac_pose ends[2] = {pose_mul(pose_at(left), set->hands[0].pose), pose_mul(pose_at(right), set->hands[1].pose)};
    move_hands(set, &ends[0], &ends[1], seconds);
}

TEST(held_box_keeps_its_pose_through_a_drag_and_a_full_spin)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body box = add_box(&set, "box", vec3(0.2f, 0.1f, 0.1f), 1, vec3(0, 1.2f, 0));
        grab_at(&set, TAC_RIGHT, pose_at(vec3(0.13f, 1.23f, 0.03f)), box);
        tac_pose start = pose_in_hand(&set, TAC_RIGHT, box);
        assert_below(vec3_distance(start.position, vec3(-0.13f, -0.03f, -0.03f)), 0.01f * MM + GRAIN);

        slip worst = {0};
        float lag = 0;
        float speed = 0;
        float t = 0;
        for (uint32_t i = 1; i <= 2 * rate; i++) {
            /* Up to 1 m/s and a turn a second in a tenth of a second, and down again. */
            speed = move_toward(speed, i <= rate ? 1 : 0, 10 * set.dt);
            t += speed * set.dt;
            set.hands[TAC_RIGHT].pose = (tac_pose){
                {0.13f + t, 1.23f, 0.03f}, quat_about(vec3_direction(vec3(0.3f, 1, 0.5f), VEC3_UP), 2 * PI * t)};
            tick(&set);
            note_slip(&worst, start, pose_in_hand(&set, TAC_RIGHT, box));

            lag = fmaxf(lag, lag_of(&set, TAC_RIGHT));
        }
        assert_figure(&set, "box's turn in the hand (degrees)", worst.angle / DEGREES, 0.2);
        assert_figure(&set, "box's shift in the hand (mm)", worst.distance / MM, 1);
        assert_figure(&set, "lag with the box (mm)", lag / MM, 5);
        stage_close(&set);
    }
}

TEST(anvil_does_not_stretch_between_strong_hands)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, &TAC_DEF(tac_tuning, .hand_force = 600));
        tac_body anvil = add_box(&set, "anvil", ANVIL, 50, vec3(0, 0.1f, 0));
        grab_with_both(&set, anvil, 0.23f);
        move_both(&set, vec3(0, 1, 0), vec3(0, 1, 0), 1.5f);
        float stretch = 0;
        for (uint32_t i = 0; i < 2 * rate; i++) {
            float step = i < rate ? 0.075f * set.dt : 0;
            move_both(&set, vec3(-step, 0, 0), vec3(step, 0, 0), set.dt);
            float span = vec3_distance(hand_of(&set, TAC_LEFT).pose.position, hand_of(&set, TAC_RIGHT).pose.position);
            stretch = fmaxf(stretch, fabsf(span - 0.46f));
        }
        assert_figure(&set, "anvil's stretch (mm)", stretch / MM, 1);
        assert_near(body_of(&set, anvil).pose.position.y, 1.1f, 15 * MM);
        assert_below(vec3_length(body_of(&set, anvil).velocity), MM);
        assert_near(lag_of(&set, TAC_LEFT), 0.075f, 2 * MM);
        assert_near(lag_of(&set, TAC_RIGHT), 0.075f, 2 * MM);
        stage_close(&set);
    }
}

TEST(box_hardly_swings_when_one_of_two_hands_lets_go)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body box = add_box(&set, "box", vec3(0.22f, 0.15f, 0.15f), 7, vec3(0, 1, 0));
        grab_with_both(&set, box, 0.14f);
        move_both(&set, vec3(-0.01f, 0.2f, 0), vec3(0.01f, 0.2f, 0), 1);
        wait_for(&set, 0.5f);
        tac_pose before = body_of(&set, box).pose;
        set.hands[TAC_LEFT].grip = 0;
        slip worst = {0};
        for (uint32_t i = 0; i < 2 * rate; i++) {
            tick(&set);
            note_slip(&worst, before, body_of(&set, box).pose);
        }
        assert_figure(&set, "swing when one hand lets go (degrees)", worst.angle / DEGREES, 1.5);
        assert_true(is_holding(&set, TAC_RIGHT, box));
        assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, 0), 1);
        stage_close(&set);
    }
}

TEST(rod_held_by_its_end_stays_level_and_still)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body rod = add_box(&set, "rod", vec3(1, 0.03f, 0.03f), 2, vec3(0.5f, 1, 0));
        grab_at(&set, TAC_RIGHT, pose_at(vec3(0, 1, 0)), rod);
        slip worst = {0};
        for (uint32_t i = 0; i < 2 * rate; i++) {
            tick(&set);
            note_slip(&worst, POSE_IDENTITY, body_of(&set, rod).pose);
        }
        assert_figure(&set, "rod's sag (degrees)", worst.angle / DEGREES, 1);
        assert_below(vec3_length(body_of(&set, rod).spin), 0.001f);
        stage_close(&set);
    }
}

static float lag_while_lifting(float mass, size_t *strain_pulses)
{
    stage set = stage_open(90, NULL);
    tac_body box = add_box(&set, "box", CUBE, mass, vec3(0, 0.05f, 0));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0, 0.17f, 0)), box);
    move_hand(&set, TAC_RIGHT, vec3(0, 0.3f, 0), 0.3f);
    float lag = lag_of(&set, TAC_RIGHT);
    wait_for(&set, 2);
    assert_below(lag_of(&set, TAC_RIGHT), 5 * MM);
    *strain_pulses = count_events(&set, TAC_EVENT_HAPTIC, TAC_REASON_STRAIN);
    assert_int_equal(count_events(&set, TAC_EVENT_HAPTIC, TAC_REASON_GRAB), 1);
    stage_close(&set);
    return lag;
}

TEST(weight_is_felt_as_lag_and_strain)
{
    size_t pulses;
    assert_below(lag_while_lifting(1, &pulses), 2 * MM);
    assert_int_equal(pulses, 0);
    assert_above(lag_while_lifting(8, &pulses), 0.15f);
    assert_above(pulses, 15);
}

TEST(one_hand_cannot_lift_the_anvil_and_its_grip_breaks)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body anvil = add_box(&set, "anvil", ANVIL, 50, vec3(0, 0.1f, 0));
        grab_at(&set, TAC_RIGHT, pose_at(vec3(0, 0.27f, 0)), anvil);
        move_hand(&set, TAC_RIGHT, vec3(0, 0.39f, 0), 0.5f);
        wait_for(&set, 2);
        assert_near(body_of(&set, anvil).pose.position.y, 0.1f, MM);
        assert_true(is_holding(&set, TAC_RIGHT, anvil));
        assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 0);

        move_hand(&set, TAC_RIGHT, vec3(0, 0.05f, 0), set.dt);
        wait_for(&set, 0.22f);
        assert_true(is_holding(&set, TAC_RIGHT, anvil));
        wait_for(&set, 0.05f);
        assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, TAC_REASON_DISTANCE_EXCEEDED), 1);
        stage_close(&set);
    }
}

TEST(two_hands_lift_what_one_cannot_even_when_they_disagree)
{
    stage set = stage_open(90, NULL);
    tac_body crate = add_box(&set, "crate", vec3(0.3f, 0.2f, 0.2f), 14, vec3(0, 0.1f, 0));
    grab_with_both(&set, crate, 0.18f);
    set.hands[TAC_LEFT].pose.rotation = quat_about(VEC3_UP, 0.3f);
    move_both(&set, vec3(-0.04f, 0.6f, 0), vec3(0.04f, 0.6f, 0), 1.5f);
    wait_for(&set, 1);
    assert_near(body_of(&set, crate).pose.position.y, 0.7f, 5 * MM);
    assert_below(vec3_length(body_of(&set, crate).velocity), MM);
    stage_close(&set);
}

TEST(grip_holds_while_the_hand_is_gaining)
{
    stage set = stage_open(90, NULL);
    tac_body box = add_box(&set, "box", CUBE, 7, vec3(0, 0.05f, 0));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0, 0.17f, 0)), box);
    move_hand(&set, TAC_RIGHT, vec3(0, 1.2f, 0), set.dt);
    wait_for(&set, 3);
    assert_true(is_holding(&set, TAC_RIGHT, box));
    assert_below(lag_of(&set, TAC_RIGHT), 5 * MM);
    stage_close(&set);
}

TEST(far_jump_breaks_the_grip_before_the_hand_moves)
{
    stage set = stage_open(90, NULL);
    tac_body box = add_box(&set, "box", CUBE, 1, vec3(0, 1, 0));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0.08f, 1, 0)), box);
    move_hand(&set, TAC_RIGHT, vec3(3, 0, 0), set.dt);
    assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, TAC_REASON_DISTANCE_EXCEEDED), 1);
    assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 1);
    assert_near(body_of(&set, box).velocity.x, 0, 0.01f);
    stage_close(&set);
}

TEST(torn_weld_lets_go_with_both_hands)
{
    stage set = stage_open(90, NULL);
    tac_body box = add_box(&set, "box", CUBE, 1, vec3(0, 1, 0));
    grab_with_both(&set, box, 0.08f);
    simulation *sim = set.world->sim;
    body_place(sim->engine, props_get(&sim->scenery, box)->state.body, pose_at(vec3(0, 2, 0)));
    tick(&set);
    assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, TAC_REASON_UNSTABLE), 2);
    stage_close(&set);
}

TEST(held_anvil_stops_with_the_hand_at_a_wall)
{
    stage set = stage_open(90, &TAC_DEF(tac_tuning, .hand_force = 1500, .hand_torque = 200));
    add_box(&set, "wall", vec3(1, 3, 3), 0, vec3(1.5f, 1.5f, 0));
    tac_body anvil = add_box(&set, "anvil", ANVIL, 50, vec3(0, 1, 0));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0.23f, 1, 0)), anvil);
    tac_pose start = pose_in_hand(&set, TAC_RIGHT, anvil);
    slip worst = {0};
    for (int i = 0; i < 90; i++) {
        move_hand(&set, TAC_RIGHT, vec3(i < 45 ? 2 * set.dt : 0, 0, 0), set.dt);
        note_slip(&worst, start, pose_in_hand(&set, TAC_RIGHT, anvil));
        assert_below(hand_of(&set, TAC_RIGHT).pose.position.x, 0.98f + 3 * MM);
    }
    assert_below(worst.distance, MM);
    stage_close(&set);
}

TEST(held_light_ball_is_not_pressed_through_the_table)
{
    stage set = stage_open(90, NULL);
    add_table(&set);
    tac_body ball = add_ball(&set, "ball", 0.02f, 0.0027f, vec3(0, TABLE_TOP + 0.02f, 0));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0, TABLE_TOP + 0.11f, 0)), ball);
    move_hand(&set, TAC_RIGHT, vec3(0, 0.2f, 0), 0.2f);
    move_hand(&set, TAC_RIGHT, vec3(0, -0.4f, 0), 0.2f);
    wait_for(&set, 1);
    assert_near(body_of(&set, ball).pose.position.y, TABLE_TOP + 0.02f, MM);
    assert_near(pose_in_hand(&set, TAC_RIGHT, ball).position.y, -0.09f, MM);
    stage_close(&set);
}

TEST(twisting_one_wrist_never_flips_a_pole)
{
    const tac_vec3 axes[] = {VEC3_X, VEC3_UP, VEC3_FORWARD};
    FOR_EACH_RATE(rate) {
        for (size_t axis = 0; axis < COUNT_OF(axes); axis++) {
            stage set = stage_open(rate, NULL);
            tac_body pole = add_box(&set, "pole", vec3(1.5f, 0.03f, 0.03f), 1.5f, vec3(0, 1.2f, 0));
            grab_with_both(&set, pole, 0.25f);
            for (uint32_t i = 1; i <= 4 * rate; i++) {
                tac_quat before = body_of(&set, pole).pose.rotation;
                set.hands[TAC_RIGHT].pose.rotation =
                    quat_about(axes[axis], 200 * DEGREES * sinf(PI / 2 * (float)i * set.dt));
                tick(&set);
                tac_quat now = body_of(&set, pole).pose.rotation;
                assert_below(quat_angle(before, now) / set.dt, 200 * DEGREES);
                assert_below(quat_angle(QUAT_IDENTITY, now), 21 * DEGREES);
                assert_below(vec3_angle(quat_rotate(now, VEC3_X), VEC3_X), DEGREES);
            }
            wait_for(&set, 0.3f);
            assert_below(quat_angle(QUAT_IDENTITY, body_of(&set, pole).pose.rotation), 0.5f * DEGREES);
            assert_int_equal(body_of(&set, pole).holders, 2);
            stage_close(&set);
        }
    }
}

TEST(two_hands_turn_a_pole_right_round)
{
    stage set = stage_open(90, NULL);
    tac_body pole = add_box(&set, "pole", vec3(1.5f, 0.03f, 0.03f), 1.5f, vec3(0, 1.2f, 0));
    grab_with_both(&set, pole, 0.25f);
    for (int i = 1; i <= 180; i++) {
        tac_pose whole = {{0, 1.2f, 0}, quat_about(vec3_direction(vec3(1, 1, 0), VEC3_UP), 2 * PI * (float)i / 180)};
        set.hands[TAC_LEFT].pose = pose_mul(whole, pose_at(vec3(-0.25f, 0, 0)));
        set.hands[TAC_RIGHT].pose = pose_mul(whole, pose_at(vec3(0.25f, 0, 0)));
        tick(&set);
        assert_below(quat_angle(whole.rotation, body_of(&set, pole).pose.rotation), 2 * DEGREES);
    }
    stage_close(&set);
}

TEST(nothing_is_grabbed_through_a_thin_wall)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body wall = add_box(&set, "wall", vec3(0.01f, 2, 2), 0, vec3(-0.005f, 1, 0));
        tac_body box = add_box(&set, "box", vec3(0.1f, 0.2f, 0.1f), 1, vec3(-0.16f, 0.1f, 0));
        set.hands[TAC_RIGHT].pose = pose_at(vec3(0.1f, 0.1f, 0));
        move_hand(&set, TAC_RIGHT, vec3(-0.2f, 0, 0), 0.3f);
        set.hands[TAC_RIGHT].grip = 1;
        tick(&set);
        assert_int_equal(count_events(&set, TAC_EVENT_GRABBED, 0), 0);

        set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = hand_of(&set, TAC_RIGHT).pose);
        wait_for(&set, 0.1f);
        tac_body_destroy(set.world, wall);
        grab_at(&set, TAC_RIGHT, set.hands[TAC_RIGHT].pose, box);
        stage_close(&set);
    }
}

static bool reaches(tac_side side, float surface_x)
{
    stage set = stage_open(90, NULL);
    tac_body ball = add_ball(&set, "ball", 0.5f, 1, vec3(surface_x + copysignf(0.5f, surface_x), 1, 0));
    set.hands[side] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(0, 1, 0)), .grip = 1);
    tick(&set);
    bool held = is_holding(&set, side, ball);
    stage_close(&set);
    return held;
}

TEST(reach_is_longer_on_the_palm_side)
{
    for (int side = 0; side < 2; side++) {
        float palmward = side == TAC_LEFT ? 1.0f : -1.0f;
        assert_true(reaches(side, 0.203f * palmward));
        assert_false(reaches(side, 0.207f * palmward));
        assert_true(reaches(side, -0.118f * palmward));
        assert_false(reaches(side, -0.122f * palmward));
    }
}

TEST(grip_takes_the_nearest_surface_not_the_nearest_centre)
{
    stage set = stage_open(90, NULL);
    add_ball(&set, "marble", 0.01f, 0.01f, vec3(-0.045f, 1.1f, 0));
    tac_part bead = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.01f);
    add_body(&set,
             (tac_body_def){
                 .name = "bead", .parts = &bead, .mass = 1, .pose.position = {-0.045f, 0.97f, 0}, .no_grab = true});
    tac_body beam = add_box(&set, "beam", vec3(0.05f, 0.05f, 2), 1, vec3(-0.12f, 1, 0.9f));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0, 1, 0)), beam);
    stage_close(&set);
}

TEST(grip_has_an_edge_and_hysteresis)
{
    stage set = stage_open(90, NULL);
    add_table(&set);
    tac_body box = add_box(&set, "box", CUBE, 1, vec3(0, TABLE_TOP + 0.05f, 0));
    set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(0.5f, 1, 0)), .grip = 1);
    move_hand(&set, TAC_RIGHT, vec3(-0.42f, -0.1f, 0), 0.3f);
    assert_false(is_holding(&set, TAC_RIGHT, box));

    const float grips[] = {0.39f, 0.59f, 0.6f, 0.45f, 0.7f, 0.39f, 0.55f};
    const bool held[] = {false, false, true, true, true, false, false};
    for (size_t i = 0; i < COUNT_OF(grips); i++) {
        set.hands[TAC_RIGHT].grip = grips[i];
        tick(&set);
        assert_int_equal(is_holding(&set, TAC_RIGHT, box), held[i]);
    }
    stage_close(&set);
}

TEST(prop_released_inside_the_hand_falls_clear_and_then_collides)
{
    stage set = stage_open(90, NULL);
    add_table(&set);
    tac_body box = add_box(&set, "box", CUBE, 0.3f, vec3(0, 1.2f, 0));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0.03f, 1.2f, 0)), box);
    set.hands[TAC_RIGHT].grip = 0;
    wait_for(&set, 1);
    assert_below(vec3_distance(body_of(&set, box).pose.position, vec3(0, TABLE_TOP + 0.05f, 0)), MM);
    move_hand(&set, TAC_RIGHT, vec3(-0.03f, -0.4f, 0), 0.5f);
    assert_near(hand_of(&set, TAC_RIGHT).pose.position.y, TABLE_TOP + 0.16f, 2 * MM);
    stage_close(&set);
}

TEST(removing_a_held_prop_gives_one_release_for_each_hand)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body box = add_box(&set, "box", CUBE, 7, vec3(0, 1, 0));
        grab_with_both(&set, box, 0.08f);
        submit(&set, (tac_command){.kind = TAC_COMMAND_REMOVE, .body = "box"});
        wait_for(&set, 0.2f);
        set.hands[TAC_LEFT].grip = set.hands[TAC_RIGHT].grip = 0;
        wait_for(&set, 0.2f);
        assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, 0), 2);
        assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, TAC_REASON_TARGET_INVALID), 2);
        assert_string_equal(last_event(&set, TAC_EVENT_RELEASED)->body_name, "box");
        assert_below(lag_of(&set, TAC_LEFT), 0.1f * MM);
        stage_close(&set);
    }
}

TEST(removing_a_holder_drops_the_prop)
{
    stage set = stage_open(90, NULL);
    tac_body box = add_box(&set, "box", CUBE, 1, vec3(0, 1, 0));
    grab_with_both(&set, box, 0.08f);
    assert_true(tac_player_destroy(set.world, set.ada));
    wait_for(&set, 1);
    assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, TAC_REASON_HOLDER_REMOVED), 2);
    assert_string_equal(last_event(&set, TAC_EVENT_LEFT)->player_name, "ada");
    assert_near(body_of(&set, box).pose.position.y, 0.05f, MM);
    stage_close(&set);
}

TEST(strength_can_change_in_mid_grab)
{
    stage set = stage_open(90, NULL);
    tac_body anvil = add_box(&set, "anvil", ANVIL, 50, vec3(0, 0.1f, 0));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0, 0.27f, 0)), anvil);
    move_hand(&set, TAC_RIGHT, vec3(0, 0.3f, 0), 0.5f);
    submit(&set,
           (tac_command){.kind = TAC_COMMAND_TUNE, .player = "ada", .tuning = &TAC_DEF(tac_tuning, .hand_force = 700)});
    wait_for(&set, 2);
    assert_near(body_of(&set, anvil).pose.position.y, 0.4f - 50 * GRAVITY / 20000, MM);
    assert_near(tac_player_get_def(set.world, set.ada)->tuning->hand_torque, 20, 0);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(held_box_keeps_its_pose_through_a_drag_and_a_full_spin),
        cmocka_unit_test(anvil_does_not_stretch_between_strong_hands),
        cmocka_unit_test(box_hardly_swings_when_one_of_two_hands_lets_go),
        cmocka_unit_test(rod_held_by_its_end_stays_level_and_still),
        cmocka_unit_test(weight_is_felt_as_lag_and_strain),
        cmocka_unit_test(one_hand_cannot_lift_the_anvil_and_its_grip_breaks),
        cmocka_unit_test(two_hands_lift_what_one_cannot_even_when_they_disagree),
        cmocka_unit_test(grip_holds_while_the_hand_is_gaining),
        cmocka_unit_test(far_jump_breaks_the_grip_before_the_hand_moves),
        cmocka_unit_test(torn_weld_lets_go_with_both_hands),
        cmocka_unit_test(held_anvil_stops_with_the_hand_at_a_wall),
        cmocka_unit_test(held_light_ball_is_not_pressed_through_the_table),
        cmocka_unit_test(twisting_one_wrist_never_flips_a_pole),
        cmocka_unit_test(two_hands_turn_a_pole_right_round),
        cmocka_unit_test(nothing_is_grabbed_through_a_thin_wall),
        cmocka_unit_test(reach_is_longer_on_the_palm_side),
        cmocka_unit_test(grip_takes_the_nearest_surface_not_the_nearest_centre),
        cmocka_unit_test(grip_has_an_edge_and_hysteresis),
        cmocka_unit_test(prop_released_inside_the_hand_falls_clear_and_then_collides),
        cmocka_unit_test(removing_a_held_prop_gives_one_release_for_each_hand),
        cmocka_unit_test(removing_a_holder_drops_the_prop),
        cmocka_unit_test(strength_can_change_in_mid_grab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
