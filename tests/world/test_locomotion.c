/* Walking, turning, teleporting, grabbing the world and climbing. */
#include "support/figure.h"

static tac_vec3 feet_of(const stage *set)
{
    tac_vec3 eyes = eyes_of(set).position;
    return vec3(eyes.x, origin_of(set).position.y, eyes.z);
}

static void push_stick(stage *set, tac_side side, float right, float forward)
{
    set->hands[side].stick[0] = right;
    set->hands[side].stick[1] = forward;
}

static void flick(stage *set, tac_side side, float right, float forward, float seconds)
{
    push_stick(set, side, right, forward);
    wait_for(set, seconds);
    push_stick(set, side, 0, 0);
    wait_for(set, 0.5f);
}

/* A held prop, and the most that it has moved as the player sees it. */
typedef struct sighting {
    tac_body body;
    tac_vec3 start;
    float shift;
} sighting;

static sighting hold_four_kilos(stage *set)
{
    tac_body box = add_box(set, "box", vec3(0.12f, 0.12f, 0.12f), 4, vec3(0.1f, 1.15f, -0.36f));
    grab_at(set, TAC_RIGHT, set->hands[TAC_RIGHT].pose, box);
    wait_for(set, 0.5f);
    return (sighting){box, pose_unapply(eyes_of(set), body_of(set, box).pose.position), 0};
}

static void watch(stage *set, sighting *seen, float seconds)
{
    for (long i = lroundf(seconds / set->dt); i > 0; i--) {
        tick(set);
        seen->shift =
            fmaxf(seen->shift,
                  vec3_distance(seen->start, pose_unapply(eyes_of(set), body_of(set, seen->body).pose.position)));
        assert_below(
            vec3_distance(joint_of(set, TAC_BONE_CHEST).position, pose_apply(eyes_of(set), vec3(0, -0.42f, 0.1f))),
            0.01f);
    }
}

TEST(held_prop_does_not_shift_in_a_teleport_or_snap_turns)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, &TAC_DEF(tac_tuning, .turning = TAC_TURNING_SNAP));
        sighting seen = hold_four_kilos(&set);
        tell(&set, TAC_COMMAND_TELEPORT, (tac_command){.to = {6, 0, -8}});
        watch(&set, &seen, set.dt);
        assert_below(vec3_distance(feet_of(&set), vec3(6, 0, -8)), 0.01f * MM);
        for (int i = 1; i <= 8; i++) {
            push_stick(&set, TAC_RIGHT, 1, 0);
            watch(&set, &seen, 0.2f);
            push_stick(&set, TAC_RIGHT, 0, 0);
            watch(&set, &seen, 0.05f);
            assert_below(quat_angle(eyes_of(&set).rotation, quat_about(VEC3_UP, -PI / 4 * (float)i)), 1e-4f);
        }
        assert_below(vec3_distance(feet_of(&set), vec3(6, 0, -8)), 0.1f * MM);
        assert_int_equal(locomotion_of(&set).jumps, 9);
        assert_figure(&set, "shift in a teleport and snap turns (mm)", seen.shift / MM, 10);

        set.hands[TAC_RIGHT].grip = 0;
        tick(&set);
        assert_int_equal(last_event(&set, TAC_EVENT_RELEASED)->reason, TAC_REASON_DROPPED);
        stage_close(&set);
    }
}

TEST(held_prop_does_not_shift_in_walking_turning_or_stopping_at_a_wall)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, &TAC_DEF(tac_tuning, .turning = TAC_TURNING_SMOOTH));
        add_box(&set, "kerb", vec3(0.1f, 0.7f, 20), 0, vec3(1.25f, 0.35f, 0));
        sighting seen = hold_four_kilos(&set);
        const float pushes[][3] = {{0, 1, 0}, {0, 0, 0},  {0, -1, 0}, {0, 1, 0},
                                   {1, 0, 0}, {-1, 1, 1}, {0, 0, -1}, {0, 0, 0}};
        for (size_t i = 0; i < COUNT_OF(pushes); i++) {
            push_stick(&set, TAC_LEFT, pushes[i][0], pushes[i][1]);
            push_stick(&set, TAC_RIGHT, pushes[i][2], 0);
            watch(&set, &seen, 1);
            if (i == 1)
                assert_near(feet_of(&set).z, -1.5f, 0.02f);
            if (i == 4)
                assert_near(feet_of(&set).x, 1, 0.01f);
        }
        assert_figure(&set, "shift in stick movement (mm)", seen.shift / MM, 5);
        stage_close(&set);
    }
}

TEST(turn_pivots_on_the_head_and_walking_follows_it)
{
    stage set = figure_open(90, NULL);
    figure_shift(&set, vec3(1, 0, 1), 0);
    wait_for(&set, 1);
    tell(&set, TAC_COMMAND_TURN, (tac_command){.angle = PI / 2});
    set.head.rotation = quat_about(VEC3_X, -1);
    flick(&set, TAC_RIGHT, 1, 0, 0.2f);
    flick(&set, TAC_LEFT, 0, 0.5f, 2);
    assert_below(vec3_distance(feet_of(&set), vec3(-0.5f, 0, 1)), 0.02f);
    stage_close(&set);
}

TEST(vignette_follows_movement_and_a_drop_while_walking_is_no_throw)
{
    stage set = figure_open(90, &TAC_DEF(tac_tuning, .walk_speed = 3));
    tac_body box = hold_four_kilos(&set).body;
    push_stick(&set, TAC_LEFT, 0, 1);
    wait_for(&set, 1);
    assert_near(locomotion_of(&set).vignette, 0.6f, 0.01f);
    set.hands[TAC_RIGHT].grip = 0;
    tick(&set);
    assert_int_equal(last_event(&set, TAC_EVENT_RELEASED)->reason, TAC_REASON_DROPPED);
    assert_near(body_of(&set, box).velocity.z, -3, 0.01f);
    flick(&set, TAC_LEFT, 0, 0, 0);
    assert_near(locomotion_of(&set).vignette, 0, 0);
    stage_close(&set);
}

TEST(walker_slides_along_a_wall_and_stops_in_a_corner)
{
    stage set = figure_open(72, NULL);
    tac_part walls[] = {TAC_DEF(tac_part, .size = {20, 0.7f, 0.01f}, .pose.position = {0, 0.35f, -1}),
                        TAC_DEF(tac_part, .size = {0.01f, 0.7f, 20}, .pose.position = {3, 0.35f, 0})};
    add_body(&set, (tac_body_def){.name = "corner", .parts = walls, .part_count = 2});
    flick(&set, TAC_LEFT, 0.7f, 0.7f, 2);
    assert_below(vec3_distance(feet_of(&set), vec3(2.1f, 0, -0.79f)), 0.03f);
    flick(&set, TAC_LEFT, 0.7f, 0.7f, 5);
    assert_below(vec3_distance(feet_of(&set), vec3(2.79f, 0, -0.79f)), 0.015f);
    flick(&set, TAC_LEFT, 0, -1, 1);
    assert_above(feet_of(&set).z, 0.6f);
    stage_close(&set);
}

/* Returns the largest step of the view. */
static float walk_ahead(stage *set, float seconds)
{
    float largest = 0;
    push_stick(set, TAC_LEFT, 0, 1);
    for (long i = lroundf(seconds / set->dt); i > 0; i--) {
        float before = feet_of(set).y;
        tick(set);
        largest = fmaxf(largest, fabsf(feet_of(set).y - before));
    }
    flick(set, TAC_LEFT, 0, 0, 0);
    return largest;
}

TEST(walker_takes_steps_and_falls_off_the_end)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, NULL);
        const char *names[] = {"a", "b", "c", "d"};
        for (int i = 0; i < 4; i++)
            add_box(&set, names[i], vec3(2, 0.2f, 3 - 0.3f * (float)i), 0,
                    vec3(0, 0.1f + 0.2f * (float)i, -2.5f - 0.15f * (float)i));
        assert_below(walk_ahead(&set, 2), 0.02f);
        assert_near(feet_of(&set).y, 0.8f, MM);
        assert_near(feet_of(&set).z, -3, 0.2f);
        assert_above(walk_ahead(&set, 1.5f), 0.025f);
        assert_near(feet_of(&set).y, 0, MM);
        assert_false(locomotion_of(&set).falling);
        stage_close(&set);
    }
}

static float height_reached_on_slope(float angle)
{
    stage set = figure_open(90, NULL);
    set.hands[0].pose.position.z = set.hands[1].pose.position.z = 0;
    tac_part slab = TAC_DEF(tac_part, .size = {4, 0.2f, 12}, .pose.position = {0, -0.1f, 0});
    add_body(&set, (tac_body_def){.name = "slope", .parts = &slab, .pose = {{0, 0, -1}, quat_about(VEC3_X, angle)}});
    walk_ahead(&set, 2);
    float height = feet_of(&set).y;
    if (height > 0.3f)
        assert_near(height, (-1 - feet_of(&set).z) * tanf(angle), 2 * MM);
    stage_close(&set);
    return height;
}

TEST(walker_climbs_a_slope_but_not_a_steep_one)
{
    assert_above(height_reached_on_slope(30 * DEGREES), 1.1f);
    assert_below(height_reached_on_slope(55 * DEGREES), 0.05f);
}

TEST(only_locomotion_moves_the_view)
{
    stage set = figure_open(90, NULL);
    add_box(&set, "bed", vec3(2, 0.25f, 1), 0, vec3(0, 0.125f, -1));
    add_box(&set, "cupboard", vec3(2, 1, 1), 0, vec3(0, 0.5f, -2.2f));
    for (int i = 0; i < 270; i++) {
        figure_shift(&set, vec3(0, 0, -set.dt), 0);
        tick(&set);
    }
    assert_true(pose_equal(origin_of(&set), POSE_IDENTITY));

    set.ada = tac_player_create(set.world, &TAC_DEF(tac_player_def, .name = "aloft", .pose.position = {9, 3, 0}), NULL);
    wait_for(&set, 1);
    assert_near(origin_of(&set).position.y, 3, 0);
    stage_close(&set);
}

TEST(crate_let_go_in_the_chest_or_underfoot_moves_nobody)
{
    const tac_vec3 places[] = {{0, 1.15f, 0.1f}, {0, 0.2f, 0}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        stage set = figure_open(90, &TAC_DEF(tac_tuning, .hand_force = 300, .hand_torque = 60));
        tac_body crate = add_box(&set, "crate", vec3(0.3f, 0.3f, 0.3f), 10, vec3(0, 1.15f, -0.45f));
        move_hand(&set, TAC_LEFT, vec3(-0.3f, 0, 0.3f), set.dt);
        grab_at(&set, TAC_RIGHT, set.hands[TAC_RIGHT].pose, crate);
        move_hand(&set, TAC_RIGHT, vec3_sub(places[i], vec3(0, 1.15f, -0.45f)), 1);
        wait_for(&set, 0.5f);
        assert_below(vec3_distance(body_of(&set, crate).pose.position, places[i]), 0.02f);
        set.hands[TAC_RIGHT].grip = 0;
        for (int t = 0; t < 180; t++) {
            tac_vec3 chest = joint_of(&set, TAC_BONE_CHEST).position;
            tick(&set);
            assert_below(vec3_distance(chest, joint_of(&set, TAC_BONE_CHEST).position) / set.dt, 0.2f);
            assert_true(pose_equal(origin_of(&set), POSE_IDENTITY));
        }
        assert_below(body_of(&set, crate).pose.position.y, 0.3f);
        stage_close(&set);
    }
}

TEST(anvil_and_door_stay_behind_in_a_teleport)
{
    for (int door = 0; door < 2; door++) {
        stage set = figure_open(90, NULL);
        tac_part slab = TAC_DEF(tac_part, .size = {0.3f, 1.2f, 0.3f});
        tac_body body = add_body(&set, (tac_body_def){.name = "thing",
                                                      .parts = &slab,
                                                      .mass = door ? 5 : 80,
                                                      .pose.position = {0.2f, 0.6f, -0.55f},
                                                      .joints = door ? &TAC_DEF(tac_joint) : NULL});
        grab_at(&set, TAC_RIGHT, set.hands[TAC_RIGHT].pose, body);
        tell(&set, TAC_COMMAND_TELEPORT, (tac_command){.to = {10, 0, 0}});
        wait_for(&set, 0.2f);
        assert_below(vec3_distance(body_of(&set, body).pose.position, vec3(0.2f, 0.6f, -0.55f)), MM);
        assert_int_equal(count_events(&set, TAC_EVENT_RELEASED, TAC_REASON_DISTANCE_EXCEEDED), 1);
        assert_below(lag_of(&set, TAC_RIGHT), MM);
        stage_close(&set);
    }
}

TEST(teleport_goes_only_where_one_can_stand)
{
    stage set = figure_open(90, NULL);
    add_box(&set, "table", vec3(1, 0.05f, 1), 0, vec3(3, 0.8f, 0));
    add_box(&set, "block", vec3(1, 1, 1), 0, vec3(6, 0.5f, 0));
    const tac_vec3 refused[] = {{3, 0, 0}, {6, 0, 0}, {0, 2, 0}, {0, -2, 0}};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        tell(&set, TAC_COMMAND_TELEPORT, (tac_command){.to = refused[i]});
    tick(&set);
    assert_int_equal(count_events(&set, TAC_EVENT_REFUSED, 0), COUNT_OF(refused));
    tell(&set, TAC_COMMAND_TELEPORT, (tac_command){.to = {6, 1.1f, 0}});
    wait_for(&set, 0.5f);
    assert_below(vec3_distance(feet_of(&set), vec3(6, 1, 0)), MM);
    stage_close(&set);
}

static tac_locomotion_state aim_teleport(stage *set, tac_vec3 direction)
{
    set->hands[TAC_RIGHT].aim = (tac_pose){set->hands[TAC_RIGHT].pose.position, quat_between(VEC3_FORWARD, direction)};
    push_stick(set, TAC_RIGHT, 0, 1);
    wait_for(set, 0.1f);
    return locomotion_of(set);
}

TEST(arc_teleports_behind_a_fade_and_snaps_to_markers_that_are_not_too_near)
{
    stage set = figure_open(90, &TAC_DEF(tac_tuning, .teleporting = TAC_SWITCH_ON, .turning = TAC_TURNING_SNAP));
    tac_part pad = TAC_DEF(tac_part, .kind = TAC_PART_CYLINDER, .radius = 0.3f, .height = 0.02f);
    add_body(&set, (tac_body_def){.name = "near", .parts = &pad, .pose.position = {0.2f, 0.01f, -1}, .marker = true});
    tac_body far =
        add_body(&set, (tac_body_def){.name = "far", .parts = &pad, .pose.position = {-20, 0.01f, 0}, .marker = true});
    add_box(&set, "wall", vec3(0.1f, 5, 5), 0, vec3(2, 2.5f, 0));
    assert_false(aim_teleport(&set, VEC3_X).can_teleport);
    assert_int_equal(aim_teleport(&set, vec3(0, -1.15f, -0.7f)).marker.generation, 0);
    assert_int_equal(aim_teleport(&set, vec3(-20, -1, 0)).marker.generation, far.generation);

    tac_locomotion_state aimed = aim_teleport(&set, VEC3_FORWARD);
    assert_true(aimed.can_teleport);
    assert_near(aimed.destination.z, -0.3f - sqrtf(8 * 2 * 1.15f), 0.02f);
    push_stick(&set, TAC_RIGHT, 0, 0);
    wait_for(&set, 0.11f);
    assert_int_equal(locomotion_of(&set).jumps, 0);
    while (locomotion_of(&set).jumps == 0)
        tick(&set);
    assert_near(locomotion_of(&set).fade, 1, 0);
    assert_below(vec3_distance(feet_of(&set), aimed.destination), MM);
    wait_for(&set, 0.26f);
    assert_near(locomotion_of(&set).fade, 0, 0);

    /* A hand that is lost while it aims goes nowhere. */
    aim_teleport(&set, VEC3_FORWARD);
    set.hands[TAC_RIGHT].pose = (tac_pose){0};
    wait_for(&set, 0.5f);
    assert_int_equal(locomotion_of(&set).jumps, 1);
    stage_close(&set);
}

TEST(grabbing_the_world_keeps_the_anchors_under_the_hands_anywhere)
{
    FOR_EACH_RATE(rate) {
        float slip = 0;
        for (int far = 0; far < 2; far++) {
            stage set = figure_open(rate, &TAC_DEF(tac_tuning, .world_grab = TAC_SWITCH_ON));
            tell(&set, TAC_COMMAND_TELEPORT, (tac_command){.to = {far ? 800.0f : 0, 0, far ? -600.0f : 0}});
            tell(&set, TAC_COMMAND_TURN, (tac_command){.angle = 2});
            tick(&set);
            tac_vec3 start = feet_of(&set);
            set.hands[TAC_RIGHT].grip = 1;
            tick(&set);
            move_hand(&set, TAC_RIGHT, vec3(0, -0.1f, 0.1f), 0.3f);
            assert_near(vec3_distance(feet_of(&set), start), 0.1f * sqrtf(2), MM);
            assert_near(feet_of(&set).y, 0.1f, MM);

            set.hands[TAC_LEFT].grip = 1;
            tick(&set);
            tac_vec3 anchors[2] = {hand_of(&set, 0).pose.position, hand_of(&set, 1).pose.position};
            tac_pose middle = pose_at(vec3_lerp(set.hands[0].pose.position, set.hands[1].pose.position, 0.5f));
            tac_pose turned = {vec3_add(middle.position, vec3(0.05f, 0, -0.1f)), QUAT_IDENTITY};
            tac_pose starts[2] = {pose_relative(middle, set.hands[0].pose), pose_relative(middle, set.hands[1].pose)};
            for (uint32_t i = 1; i <= rate; i++) {
                tac_pose now = {vec3_lerp(middle.position, turned.position, (float)i * set.dt),
                                quat_about(VEC3_UP, 1.2f * (float)i * set.dt)};
                for (int side = 0; side < 2; side++)
                    set.hands[side].pose = pose_mul(now, starts[side]);
                tick(&set);
                for (int side = 0; side < 2; side++)
                    slip = fmaxf(slip, vec3_distance(hand_of(&set, side).pose.position, anchors[side]));
            }
            assert_below(quat_angle(origin_of(&set).rotation, quat_about(VEC3_UP, 0.8f)), 0.002f);
            set.hands[0].grip = set.hands[1].grip = 0;
            wait_for(&set, 0.5f);
            assert_near(feet_of(&set).y, 0.1f, MM);
            stage_close(&set);
        }
        assert_figure(&(stage){.rate = rate}, "anchors' slip in a two-handed turn (mm)", slip / MM, 10);
    }
}

TEST(grip_that_holds_a_prop_does_not_move_the_world)
{
    stage set = figure_open(90, &TAC_DEF(tac_tuning, .world_grab = TAC_SWITCH_ON));
    hold_four_kilos(&set);
    move_hand(&set, TAC_RIGHT, vec3(0.1f, 0.1f, 0), 0.3f);
    assert_true(pose_equal(origin_of(&set), POSE_IDENTITY));
    stage_close(&set);
}

/* Moves one hand at 1 m/s, and notes the largest step of the view. */
static void climb_move(stage *set, tac_side side, tac_vec3 to, float *largest)
{
    tac_vec3 *hand = &set->hands[side].pose.position;
    for (int rest = 0; rest < 3; rest += vec3_distance(*hand, to) < MM) {
        tac_vec3 before = eyes_of(set).position;
        *hand = vec3_add(*hand, vec3_limit(vec3_sub(to, *hand), set->dt));
        tick(set);
        *largest = fmaxf(*largest, vec3_distance(before, eyes_of(set).position));
    }
}

static tac_body climb(stage *set, int pulls, float *largest)
{
    tac_part block = TAC_DEF(tac_part, .size = {2, 2, 1.5f});
    tac_body wall = add_body(
        set, (tac_body_def){.name = "wall", .parts = &block, .pose.position = {0, 1, -1.15f}, .climbable = true});
    for (int i = 0; i < pulls; i++) {
        tac_side side = i % 2;
        float x = side == TAC_LEFT ? -0.2f : 0.2f;
        float reach = fminf(1.75f, 2.02f - feet_of(set).y);
        climb_move(set, side, vec3(x, reach, -0.32f), largest);
        set->hands[side].grip = 1;
        tick(set);
        set->hands[!side].grip = 0;
        climb_move(set, side, vec3(x, reach - 0.4f, -0.32f), largest);
        assert_true(locomotion_of(set).anchored[side]);
    }
    return wall;
}

TEST(climber_goes_up_a_wall_and_ends_standing_on_top)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, NULL);
        float largest = 0;
        climb(&set, 3, &largest);
        assert_near(feet_of(&set).y, 1.2f, 0.02f);
        set.hands[0].grip = set.hands[1].grip = 0;
        for (uint32_t i = 0; i < 4 * rate; i += 3)
            climb_move(&set, TAC_LEFT, set.hands[TAC_LEFT].pose.position, &largest);
        assert_near(feet_of(&set).y, 2, MM);
        assert_near(feet_of(&set).z, -0.6f, 0.15f);
        assert_below(vec3_distance(joint_of(&set, TAC_BONE_CHEST).position, eyes_of(&set).position), 0.5f);
        assert_int_equal(count_events(&set, TAC_EVENT_GRABBED, 0), count_events(&set, TAC_EVENT_RELEASED, 0));
        assert_figure(&set, "view's step in a climb (cm)", largest * 100, 2);
        stage_close(&set);
    }
}

TEST(climber_hangs_on_through_a_dropout_and_falls_without_the_wall)
{
    for (int removed = 0; removed < 2; removed++) {
        stage set = figure_open(90, NULL);
        float largest = 0;
        tac_body wall = climb(&set, 1, &largest);
        tac_pose back = set.hands[TAC_LEFT].pose;
        set.hands[TAC_LEFT].pose = (tac_pose){0};
        wait_for(&set, 0.5f);
        set.hands[TAC_LEFT].pose = pose_mul(pose_at(vec3(0, -0.1f, 0)), back);
        wait_for(&set, 0.5f);
        assert_near(feet_of(&set).y, 0.4f, 0.01f);

        if (removed)
            tac_body_destroy(set.world, wall);
        else
            set.hands[TAC_LEFT].grip = 0;
        wait_for(&set, 0.2f);
        assert_true(locomotion_of(&set).falling);
        wait_for(&set, 0.2f);
        assert_near(feet_of(&set).y, 0, MM);
        stage_close(&set);
    }
}

TEST(holding_on_to_a_ledge_without_pulling_lifts_nobody)
{
    stage set = figure_open(90, NULL);
    tac_part block = TAC_DEF(tac_part, .size = {2, 1.05f, 1});
    add_body(&set,
             (tac_body_def){.name = "ledge", .parts = &block, .pose.position = {0, 0.525f, -0.8f}, .climbable = true});
    set.hands[TAC_RIGHT].grip = 1;
    wait_for(&set, 0.2f);
    assert_true(locomotion_of(&set).anchored[TAC_RIGHT]);
    set.hands[TAC_RIGHT].grip = 0;
    wait_for(&set, 1);
    assert_below(vec3_length(feet_of(&set)), MM);
    stage_close(&set);
}

TEST(looking_over_an_edge_is_safe_but_stepping_off_it_is_not)
{
    stage set = figure_open(90, NULL);
    add_box(&set, "tower", vec3(1, 2, 1), 0, vec3(5, 1, 0));
    tell(&set, TAC_COMMAND_TELEPORT, (tac_command){.to = {5, 2, -0.4f}});
    for (int i = 1; i <= 180; i++) {
        figure_shift(&set, vec3(0, 0, -0.005f), 0);
        tick(&set);
        if (i <= 100)
            assert_near(feet_of(&set).y, 2, 0);
    }
    wait_for(&set, 0.5f);
    assert_near(feet_of(&set).y, 0, MM);
    stage_close(&set);
}

TEST(view_does_not_overshoot_the_top_of_a_ramp)
{
    stage set = figure_open(90, NULL);
    const tac_vec3 corners[] = {{-1, 0, -1},    {1, 0, -1},    {-1, 0.5f, -2}, {1, 0.5f, -2},
                                {-1, 0.5f, -6}, {1, 0.5f, -6}, {-1, 0, -6},    {1, 0, -6}};
    add_body(&set,
             (tac_body_def){.name = "ramp",
                            .parts = &TAC_DEF(tac_part, .kind = TAC_PART_HULL, .points = corners, .point_count = 8)});
    push_stick(&set, TAC_LEFT, 0, 1);
    for (int i = 0; i < 200; i++) {
        tick(&set);
        assert_below(feet_of(&set).y, 0.5f + MM);
    }
    assert_near(feet_of(&set).y, 0.5f, MM);
    stage_close(&set);
}

TEST(teleport_before_the_head_is_tracked_still_ends_under_it)
{
    stage set = stage_open(90, NULL);
    set.head = (tac_pose){0};
    tell(&set, TAC_COMMAND_TELEPORT, (tac_command){.to = {5, 0, 5}});
    wait_for(&set, 0.1f);
    set.head = pose_at(vec3(1, 1.6f, 1));
    tick(&set);
    assert_below(vec3_distance(feet_of(&set), vec3(5, 0, 5)), MM);
    stage_close(&set);
}

TEST(holstered_prop_comes_along_in_teleports_turns_and_walking)
{
    FOR_EACH_RATE(rate) {
        stage set = figure_open(rate, NULL);
        tac_player_destroy(set.world, set.ada);
        tac_body box = add_box(&set, "box", vec3(0.1f, 0.1f, 0.1f), 2, vec3(3, 1, 0));
        tac_socket hip = TAC_DEF(tac_socket, .name = "hip", .pose.position = {0.2f, -0.7f, 0}, .holds = "box");
        set.ada = tac_player_create(
            set.world, &TAC_DEF(tac_player_def, .name = "ada", .rig = TAC_RIG_FULL, .sockets = &hip), NULL);
        wait_for(&set, 0.2f);
        sighting seen = {box, hip.pose.position, 0};
        tell(&set, TAC_COMMAND_TELEPORT, (tac_command){.to = {10, 0, 0}});
        watch(&set, &seen, 0.2f);
        tell(&set, TAC_COMMAND_TURN, (tac_command){.angle = 2});
        push_stick(&set, TAC_LEFT, 0, 1);
        watch(&set, &seen, 0.5f);
        assert_below(seen.shift, 2 * MM);
        stage_close(&set);
    }
}

TEST(stick_held_through_a_dropout_snaps_once)
{
    stage set = figure_open(90, &TAC_DEF(tac_tuning, .turning = TAC_TURNING_SNAP));
    push_stick(&set, TAC_RIGHT, 1, 0);
    for (int i = 0; i < 5; i++) {
        set.hands[TAC_RIGHT].pose.rotation = i % 2 ? (tac_quat){0} : FINGERS_AHEAD;
        wait_for(&set, 0.1f);
    }
    assert_int_equal(locomotion_of(&set).jumps, 1);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(held_prop_does_not_shift_in_a_teleport_or_snap_turns),
        cmocka_unit_test(held_prop_does_not_shift_in_walking_turning_or_stopping_at_a_wall),
        cmocka_unit_test(turn_pivots_on_the_head_and_walking_follows_it),
        cmocka_unit_test(vignette_follows_movement_and_a_drop_while_walking_is_no_throw),
        cmocka_unit_test(walker_slides_along_a_wall_and_stops_in_a_corner),
        cmocka_unit_test(walker_takes_steps_and_falls_off_the_end),
        cmocka_unit_test(walker_climbs_a_slope_but_not_a_steep_one),
        cmocka_unit_test(only_locomotion_moves_the_view),
        cmocka_unit_test(crate_let_go_in_the_chest_or_underfoot_moves_nobody),
        cmocka_unit_test(anvil_and_door_stay_behind_in_a_teleport),
        cmocka_unit_test(teleport_goes_only_where_one_can_stand),
        cmocka_unit_test(arc_teleports_behind_a_fade_and_snaps_to_markers_that_are_not_too_near),
        cmocka_unit_test(grabbing_the_world_keeps_the_anchors_under_the_hands_anywhere),
        cmocka_unit_test(grip_that_holds_a_prop_does_not_move_the_world),
        cmocka_unit_test(climber_goes_up_a_wall_and_ends_standing_on_top),
        cmocka_unit_test(climber_hangs_on_through_a_dropout_and_falls_without_the_wall),
        cmocka_unit_test(holding_on_to_a_ledge_without_pulling_lifts_nobody),
        cmocka_unit_test(looking_over_an_edge_is_safe_but_stepping_off_it_is_not),
        cmocka_unit_test(view_does_not_overshoot_the_top_of_a_ramp),
        cmocka_unit_test(teleport_before_the_head_is_tracked_still_ends_under_it),
        cmocka_unit_test(holstered_prop_comes_along_in_teleports_turns_and_walking),
        cmocka_unit_test(stick_held_through_a_dropout_snaps_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
