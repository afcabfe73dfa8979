/* Sockets in the world, on carried props and on the player. */
#include "support/stage.h"

static const tac_pose on_top = {{0, 0.17f, 0}, {0, 0, 0.70710678f, 0.70710678f}};

static tac_body add_knife(stage *set, const char *name, const char *tag, tac_vec3 position)
{
    tac_part blade = TAC_DEF(tac_part, .size = {0.2f, 0.03f, 0.01f});
    return add_body(set,
                    (tac_body_def){.name = name, .parts = &blade, .mass = 0.2f, .pose.position = position, .tag = tag});
}

static tac_body add_carrier(stage *set, const char *name, float mass, tac_vec3 position, tac_socket socket)
{
    tac_part box = TAC_DEF(tac_part, .size = {0.3f, 0.3f, 0.15f});
    socket.struct_size = sizeof socket;
    socket.name = "pocket";
    return add_body(
        set, (tac_body_def){.name = name, .parts = &box, .mass = mass, .pose.position = position, .sockets = &socket});
}

static void let_go_of(stage *set, tac_body body)
{
    grab_at(set, TAC_RIGHT, pose_at(vec3_add(body_of(set, body).pose.position, vec3(0.02f, 0.07f, 0))), body);
    set->hands[TAC_RIGHT].grip = 0;
    wait_for(set, 0.4f);
}

static void assert_seated(const stage *set, tac_body body, tac_body carrier)
{
    tac_pose place = pose_relative(body_of(set, carrier).pose, body_of(set, body).pose);
    assert_true(body_of(set, body).socketed);
    assert_below(vec3_distance(place.position, on_top.position), 0.1f * MM);
    assert_below(quat_angle(place.rotation, on_top.rotation), 0.1f * DEGREES);
}

TEST(socket_catches_a_released_prop_and_gives_it_back)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body rack = add_carrier(&set, "rack", 0, vec3(0, 1, 0), (tac_socket){.pose = on_top});
        tac_body knife = add_knife(&set, "knife", NULL, vec3(0.05f, 1.28f, 0.03f));
        let_go_of(&set, knife);
        assert_seated(&set, knife, rack);
        assert_string_equal(last_event(&set, TAC_EVENT_SOCKETED)->other_name, "rack");
        assert_string_equal(last_event(&set, TAC_EVENT_SOCKETED)->text, "pocket");

        grab_at(&set, TAC_RIGHT, set.hands[TAC_RIGHT].pose, knife);
        move_hand(&set, TAC_RIGHT, vec3(0, 0.3f, 0), 0.3f);
        assert_below(lag_of(&set, TAC_RIGHT), MM);
        assert_int_equal(count_events(&set, TAC_EVENT_UNSOCKETED, 0), 1);
        set.hands[TAC_RIGHT].grip = 0;
        wait_for(&set, 0.3f);
        assert_false(body_of(&set, knife).socketed);
        assert_above(body_of(&set, knife).pose.position.y, 1.15f);
        stage_close(&set);
    }
}

static bool is_caught(tac_socket socket, const char *tag, bool walled)
{
    stage set = stage_open(90, NULL);
    socket.pose = on_top;
    add_knife(&set, "other", NULL, vec3(3, 1, 0));
    add_carrier(&set, "rack", 0, vec3(0, 1, 0), socket);
    if (walled)
        add_box(&set, "wall", vec3(2, 2, 0.005f), 0, vec3(0, 1, 0.08f));
    tick(&set);
    tac_body knife = add_knife(&set, "knife", tag, vec3(0, 1.2f, 0.14f));
    let_go_of(&set, knife);
    bool caught = body_of(&set, knife).socketed;
    stage_close(&set);
    return caught;
}

TEST(socket_takes_only_what_suits_it_is_near_and_in_sight)
{
    assert_true(is_caught((tac_socket){.accepts = "blade"}, "blade", false));
    assert_false(is_caught((tac_socket){.accepts = "blade"}, "spoon", false));
    assert_false(is_caught((tac_socket){.accepts = "blade"}, NULL, false));
    assert_false(is_caught((tac_socket){.radius = 0.1f}, NULL, false));
    assert_false(is_caught((tac_socket){.holds = "other"}, NULL, false));
    assert_false(is_caught((tac_socket){0}, NULL, true));
}

TEST(prop_on_a_carried_bag_does_not_drift)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        tac_body knife = add_knife(&set, "knife", NULL, vec3(5, 1, 0));
        tac_body bag = add_carrier(&set, "bag", 1.5f, vec3(0, 1, 0), (tac_socket){.pose = on_top, .holds = "knife"});
        grab_at(&set, TAC_RIGHT, pose_at(vec3(0.18f, 1, 0)), bag);
        float drift = 0;
        float fastest = 0;
        for (uint32_t i = 0; i < 3 * rate; i++) {
            float phase = 2 * PI * (float)i * set.dt;
            set.hands[TAC_RIGHT].pose =
                (tac_pose){{0.18f, 1, 0.65f * (1 - cosf(phase))}, quat_about(VEC3_X, sinf(phase))};
            tick(&set);
            drift =
                fmaxf(drift, vec3_distance(pose_unapply(body_of(&set, bag).pose, body_of(&set, knife).pose.position),
                                           on_top.position));
            fastest = fmaxf(fastest, vec3_length(body_of(&set, bag).velocity));
        }
        assert_above(fastest, 4);
        assert_figure(&set, "drift in a carried socket (mm)", drift / MM, 1);

        /* Dropped, it still holds; removed, it lets go. */
        set.hands[TAC_RIGHT].grip = 0;
        wait_for(&set, 3);
        assert_seated(&set, knife, bag);
        tac_body_destroy(set.world, bag);
        wait_for(&set, 1);
        assert_int_equal(count_events(&set, TAC_EVENT_UNSOCKETED, 0), 1);
        assert_below(body_of(&set, knife).pose.position.y, 0.11f);
        stage_close(&set);
    }
}

TEST(bag_does_not_go_into_a_pouch_that_is_in_it)
{
    stage set = stage_open(90, NULL);
    add_carrier(&set, "pouch", 0.5f, vec3(5, 1, 0), (tac_socket){.radius = 1});
    tac_body bag =
        add_carrier(&set, "bag", 1, vec3(0, 1, 0), (tac_socket){.pose.position = {0, -0.4f, 0}, .holds = "pouch"});
    let_go_of(&set, bag);
    assert_int_equal(count_events(&set, TAC_EVENT_SOCKETED, 0), 1);
    assert_false(body_of(&set, bag).socketed);
    stage_close(&set);
}

TEST(holster_goes_where_the_player_goes_and_snags_on_nothing)
{
    stage set = stage_open(90, NULL);
    tac_socket holster = TAC_DEF(tac_socket, .name = "hip", .pose.position = {0.25f, -0.7f, 0});
    set.ada = tac_player_create(set.world, &TAC_DEF(tac_player_def, .name = "bo", .sockets = &holster), NULL);
    add_box(&set, "post", vec3(0.1f, 2, 0.1f), 0, vec3(0.25f, 1, -0.5f));
    tac_body knife = add_knife(&set, "knife", NULL, vec3(0.3f, 0.95f, 0.5f));
    let_go_of(&set, knife);
    assert_string_equal(last_event(&set, TAC_EVENT_SOCKETED)->player_name, "bo");

    set.hands[TAC_RIGHT].pose = (tac_pose){0};
    for (int i = 0; i < 90; i++) {
        set.head.position.z -= 2 * set.dt;
        tick(&set);
    }
    set.head.rotation = quat_about(VEC3_UP, PI / 2);
    wait_for(&set, 1);
    assert_below(vec3_distance(body_of(&set, knife).pose.position, vec3(0, 0.9f, -1.75f)), 2 * MM);
    set.head.position.x = 20;
    tick(&set);
    assert_below(vec3_distance(body_of(&set, knife).pose.position, vec3(20, 0.9f, -1.75f)), 2 * MM);

    tac_player_destroy(set.world, set.ada);
    wait_for(&set, 1);
    assert_near(body_of(&set, knife).pose.position.y, 0.01f, 0.01f);
    stage_close(&set);
}

TEST(prop_that_changes_hands_in_one_tick_is_not_caught)
{
    for (int giver = 0; giver < 2; giver++) {
        stage set = stage_open(90, NULL);
        add_carrier(&set, "rack", 0, vec3(0, 1, 0), (tac_socket){.pose = on_top});
        tac_body knife = add_knife(&set, "knife", NULL, vec3(0, 1.28f, 0));
        set.hands[!giver].pose = pose_at(vec3(-0.05f, 1.37f, 0));
        grab_at(&set, giver, pose_at(vec3(0.05f, 1.37f, 0)), knife);
        set.hands[giver].grip = 0;
        grab_at(&set, !giver, set.hands[!giver].pose, knife);
        assert_int_equal(count_events(&set, TAC_EVENT_SOCKETED, 0), 0);
        stage_close(&set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(socket_catches_a_released_prop_and_gives_it_back),
        cmocka_unit_test(socket_takes_only_what_suits_it_is_near_and_in_sight),
        cmocka_unit_test(prop_on_a_carried_bag_does_not_drift),
        cmocka_unit_test(bag_does_not_go_into_a_pouch_that_is_in_it),
        cmocka_unit_test(holster_goes_where_the_player_goes_and_snags_on_nothing),
        cmocka_unit_test(prop_that_changes_hands_in_one_tick_is_not_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
