/* The menu panel and its cursor. */
#include "rig/hand_model.h"
#include "support/bare_hand.h"
#include "support/figure.h"

static tac_panel_state panel_of(const stage *set)
{
    tac_panel_state state = TAC_DEF(tac_panel_state);
    assert_true(tac_panel_get_state(set->world, set->ada, &state));
    return state;
}

/* Puts a stylus's tip at a point in the panel's frame, pointing straight at the panel. */
static void put_tip(stage *set, tac_side side, tac_vec3 tip)
{
    set->hands[side].pose = set->hands[side].aim =
        pose_mul(panel_of(set).pose, pose_at(vec3(tip.x, tip.y, tip.z + TAC_STYLUS_LENGTH)));
}

static void sweep_tip(stage *set, tac_side side, tac_vec3 from, tac_vec3 to, int ticks)
{
    for (int i = 0; i <= ticks; i++) {
        put_tip(set, side, vec3_lerp(from, to, (float)i / (float)ticks));
        tick(set);
    }
}

#define AWAY vec3(0.5f, 0, 0.2f)

static stage open_menu(void)
{
    stage set = figure_open(90, &TAC_DEF(tac_tuning, .menu = TAC_SWITCH_ON, .world_grab = TAC_SWITCH_ON));
    set.hands[TAC_LEFT].buttons = TAC_BUTTON_PRIMARY;
    wait_for(&set, 0.1f);
    assert_true(panel_of(&set).open);
    assert_below(vec3_distance(panel_of(&set).pose.position, vec3(-0.2f, 1.15f, -0.6f)), MM);
    assert_below(vec3_angle(quat_rotate(panel_of(&set).pose.rotation, vec3(0, 0, 1)), vec3(0.2f, 0.45f, 0.6f)),
                 DEGREES);
    set.hands[TAC_LEFT].buttons = 0;
    put_tip(&set, TAC_LEFT, vec3(-0.5f, 0, 0.2f));
    put_tip(&set, TAC_RIGHT, AWAY);
    tick(&set);
    return set;
}

static void assert_counts(const stage *set, size_t pressed, size_t clicked, size_t cancelled)
{
    assert_int_equal(count_events(set, TAC_EVENT_PRESSED, 0), pressed);
    assert_int_equal(count_events(set, TAC_EVENT_CLICKED, 0), clicked);
    assert_int_equal(count_events(set, TAC_EVENT_CANCELLED, 0), cancelled);
    assert_int_equal(count_events(set, TAC_EVENT_HAPTIC, TAC_REASON_CLICK), pressed);
}

TEST(touch_presses_from_the_front_with_hysteresis_at_any_speed)
{
    stage set = open_menu();
    const float depths[] = {0.07f, 0.05f, 0.007f, 0.005f, 0.017f, -0.07f, 0.019f, 0.01f, 0.1f, -0.03f, 0.1f};
    const bool pressed[] = {false, false, false, true, true, true, false, false, false, true, false};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        put_tip(&set, TAC_RIGHT, vec3(0.1f, 0.05f, depths[i]));
        tick(&set);
        assert_int_equal(panel_of(&set).pressed, pressed[i]);
        assert_int_equal(panel_of(&set).pointer, depths[i] > 0.06f ? TAC_POINTER_LASER : TAC_POINTER_TOUCH);
    }
    assert_counts(&set, 2, 2, 0);
    assert_below(vec3_distance(last_event(&set, TAC_EVENT_CLICKED)->point, vec3(0.28f, 0.07f, 0)), 0.1f * MM);
    stage_close(&set);
}

TEST(touch_never_presses_from_the_side_or_from_behind)
{
    stage set = open_menu();
    for (int mm = -70; mm <= 6; mm += 4) {
        float depth = (float)mm * MM;
        sweep_tip(&set, TAC_RIGHT, vec3(0.3f, 0, depth), vec3(0, 0, depth), 10);
        sweep_tip(&set, TAC_RIGHT, vec3(0, 0, depth), vec3(0, 0, -0.15f), 10);
        sweep_tip(&set, TAC_RIGHT, vec3(0, 0, -0.15f), vec3(0, 0, 0.015f), 10);
        sweep_tip(&set, TAC_RIGHT, vec3(0, 0, 0.015f), vec3(0, 0.2f, -0.02f), 10);
    }
    assert_counts(&set, 0, 0, 0);
    stage_close(&set);
}

TEST(leaving_the_panel_cancels)
{
    stage set = open_menu();
    const tac_vec3 exits[] = {{0.25f, 0, 0}, {0, 0, -0.1f}};
    for (size_t i = 0; i < COUNT_OF(exits); i++) {
        sweep_tip(&set, TAC_RIGHT, vec3(0, 0, 0.05f), VEC3_ZERO, 5);
        sweep_tip(&set, TAC_RIGHT, VEC3_ZERO, exits[i], 5);
    }
    sweep_tip(&set, TAC_RIGHT, vec3(0, 0, 0.05f), VEC3_ZERO, 5);
    set.hands[TAC_RIGHT].pose = (tac_pose){0};
    tick(&set);
    sweep_tip(&set, TAC_RIGHT, vec3(0, 0, 0.05f), VEC3_ZERO, 5);
    tell(&set, TAC_COMMAND_CLOSE_PANEL, (tac_command){0});
    wait_for(&set, 0.1f);
    assert_counts(&set, 4, 0, 4);
    stage_close(&set);
}

TEST(laser_presses_on_a_rising_trigger_but_never_on_one_that_arrived_held)
{
    stage set = open_menu();
    tac_vec3 over = vec3(0, 0, 0.3f);
    set.hands[TAC_RIGHT].trigger = 1;
    sweep_tip(&set, TAC_RIGHT, AWAY, over, 10);
    set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = set.hands[TAC_RIGHT].pose, .aim = set.hands[TAC_RIGHT].aim);
    tick(&set);
    set.hands[TAC_RIGHT].pose = (tac_pose){0};
    tick(&set);
    set.hands[TAC_RIGHT].trigger = 1;
    sweep_tip(&set, TAC_RIGHT, over, over, 3);
    assert_counts(&set, 0, 0, 0);

    const float triggers[] = {0, 0.65f, 0.5f, 0.65f, 0.3f};
    for (size_t i = 0; i < COUNT_OF(triggers); i++) {
        set.hands[TAC_RIGHT].trigger = triggers[i];
        tick(&set);
    }
    assert_counts(&set, 1, 1, 0);
    stage_close(&set);
}

TEST(two_hands_never_fight_over_the_cursor)
{
    stage set = open_menu();
    sweep_tip(&set, TAC_RIGHT, AWAY, vec3(0.1f, 0, 0.3f), 3);
    for (int i = 0; i < 100; i++) {
        put_tip(&set, TAC_LEFT, vec3_add(vec3(-0.17f, 0, 0.3f), random_vector(&set, 0.03f)));
        tick(&set);
        assert_int_equal(panel_of(&set).owner, TAC_RIGHT);
    }
    sweep_tip(&set, TAC_LEFT, vec3(-0.1f, 0, 0.3f), vec3(-0.1f, 0, 0.03f), 3);
    assert_int_equal(panel_of(&set).owner, TAC_LEFT);
    set.hands[TAC_RIGHT].trigger = 1;
    sweep_tip(&set, TAC_LEFT, vec3(-0.1f, 0, 0.03f), vec3(-0.1f, 0, -0.02f), 5);
    assert_int_equal(panel_of(&set).owner, TAC_RIGHT);
    set.hands[TAC_RIGHT].trigger = 0;
    wait_for(&set, 0.1f);
    assert_int_equal(panel_of(&set).owner, TAC_LEFT);
    assert_counts(&set, 1, 1, 0);
    assert_int_equal(last_event(&set, TAC_EVENT_CLICKED)->hand, TAC_RIGHT);
    stage_close(&set);
}

TEST(grip_drags_the_panel_and_the_stick_scrolls_and_neither_moves_the_player)
{
    stage set = open_menu();
    sweep_tip(&set, TAC_LEFT, vec3(-0.5f, 0, 0.2f), vec3(0, 0, 0.1f), 20);
    set.hands[TAC_LEFT].stick[1] = -1;
    wait_for(&set, 1);
    set.hands[TAC_LEFT].stick[1] = 0;
    assert_near(panel_of(&set).scroll, 0.35f, 0.01f);

    tac_vec3 before = panel_of(&set).pose.position;
    set.hands[TAC_LEFT].grip = 1;
    tick(&set);
    move_hand(&set, TAC_LEFT, vec3(0.1f, 0.2f, 0), 0.3f);
    assert_below(vec3_distance(panel_of(&set).pose.position, vec3_add(before, vec3(0.1f, 0.2f, 0))), MM);
    assert_true(pose_equal(origin_of(&set), POSE_IDENTITY));
    stage_close(&set);
}

static void put_fingertip(stage *set, tac_vec3 tip, tac_pose joints[TAC_HAND_JOINTS])
{
    tac_pose grip = {VEC3_ZERO, FINGERS_AHEAD};
    bare_hand_joints(TAC_RIGHT, grip, GESTURE_POINT, joints);
    grip.position = vec3_sub(tip, joints[finger_tip(FINGER_INDEX)].position);
    bare_hand_joints(TAC_RIGHT, grip, GESTURE_POINT, joints);
    set->hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = grip, .joints = joints);
    wait_for(set, 0.1f);
}

TEST(forefinger_summons_the_panel_from_the_other_wrist_and_presses_it)
{
    stage set = figure_open(90, &TAC_DEF(tac_tuning, .menu = TAC_SWITCH_ON));
    tac_pose joints[2][TAC_HAND_JOINTS];
    bare_hand_joints(TAC_LEFT, set.hands[TAC_LEFT].pose, GESTURE_OPEN, joints[TAC_LEFT]);
    set.hands[TAC_LEFT].joints = joints[TAC_LEFT];
    put_fingertip(&set, vec3_add(joints[TAC_LEFT][0].position, vec3(0, 0.03f, 0)), joints[TAC_RIGHT]);
    assert_true(panel_of(&set).open);
    const float depths[] = {0.04f, 0, 0.04f};
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        put_fingertip(&set, pose_apply(panel_of(&set).pose, vec3(0, 0, depths[i])), joints[TAC_RIGHT]);
    assert_counts(&set, 1, 1, 0);
    stage_close(&set);
}

/* Holds the right stylus square to the side panel's middle. */
static void put_tip_aside(stage *set, float depth)
{
    tac_pose hinge = {vec3(TAC_PANEL_WIDTH / 2 + TAC_SIDE_PANEL_GAP, 0, 0), quat_about(VEC3_UP, -TAC_SIDE_PANEL_ANGLE)};
    set->hands[TAC_RIGHT].pose = set->hands[TAC_RIGHT].aim =
        pose_mul(pose_mul(panel_of(set).pose, hinge), pose_at(vec3(TAC_PANEL_WIDTH / 2, 0, depth + TAC_STYLUS_LENGTH)));
    wait_for(set, 0.05f);
}

TEST(side_panel_shares_the_cursor_once_it_is_on)
{
    stage set = open_menu();
    put_tip_aside(&set, 0.04f);
    assert_int_equal(panel_of(&set).pointer, TAC_POINTER_NONE);
    tell(&set, TAC_COMMAND_TUNE, (tac_command){.tuning = &TAC_DEF(tac_tuning, .side_panel = TAC_SWITCH_ON)});
    tac_vec3 middle = vec3(1.5f * TAC_PANEL_WIDTH + TAC_SIDE_PANEL_GAP, TAC_PANEL_HEIGHT / 2, 0);
    const float depths[] = {0.04f, 0, 0.04f, 0.2f};
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        put_tip_aside(&set, depths[i]);
    assert_below(vec3_distance(last_event(&set, TAC_EVENT_CLICKED)->point, middle), MM);
    assert_int_equal(panel_of(&set).pointer, TAC_POINTER_LASER);
    assert_below(fabsf(panel_of(&set).cursor[0] - middle.x), MM);

    sweep_tip(&set, TAC_RIGHT, vec3(0, 0, 0.05f), VEC3_ZERO, 5);
    sweep_tip(&set, TAC_RIGHT, VEC3_ZERO, vec3(TAC_PANEL_WIDTH / 2 + TAC_SIDE_PANEL_GAP / 2, 0, 0), 5);
    assert_counts(&set, 2, 1, 1);
    stage_close(&set);
}

TEST(button_opens_nothing_unless_the_menu_is_on)
{
    stage set = figure_open(90, NULL);
    set.hands[TAC_RIGHT].buttons = TAC_BUTTON_PRIMARY;
    tick(&set);
    assert_false(panel_of(&set).open);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touch_presses_from_the_front_with_hysteresis_at_any_speed),
        cmocka_unit_test(touch_never_presses_from_the_side_or_from_behind),
        cmocka_unit_test(leaving_the_panel_cancels),
        cmocka_unit_test(laser_presses_on_a_rising_trigger_but_never_on_one_that_arrived_held),
        cmocka_unit_test(two_hands_never_fight_over_the_cursor),
        cmocka_unit_test(grip_drags_the_panel_and_the_stick_scrolls_and_neither_moves_the_player),
        cmocka_unit_test(forefinger_summons_the_panel_from_the_other_wrist_and_presses_it),
        cmocka_unit_test(side_panel_shares_the_cursor_once_it_is_on),
        cmocka_unit_test(button_opens_nothing_unless_the_menu_is_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
