/* One prop between two players: handed over, taken, and lifted together. */
#include "support/bare_hand.h"
#include "support/couple.h"

TEST(prop_is_handed_over_without_a_jump_and_never_taken_from_afar)
{
    couple both = couple_open(NO_BODIES);
    tac_part box = TAC_DEF(tac_part, .kind = TAC_PART_BOX, .size = {0.05f, 0.05f, 0.25f});
    tac_grab_point handle = TAC_DEF(tac_grab_point, .pose = {{0, 0, 0.1f}, FINGERS_AHEAD});
    tac_body torch = add_body(&both.set, (tac_body_def){.name = "torch",
                                                        .parts = &box,
                                                        .mass = 0.5f,
                                                        .pose.position = {0.15f, 1.15f, -0.4f},
                                                        .grab_points = &handle});
    both.set.hands[TAC_RIGHT].grip = 1;
    both.watched = torch;
    couple_watch(&both);
    submit(&both.set, (tac_command){.kind = TAC_COMMAND_ACQUIRE, .player = "bob", .hand = TAC_LEFT, .body = "torch"});
    couple_move(&both, TOWARD_HER(0.08f), VEC3_ZERO, 0.2f);
    assert_contains(last_event(&both.set, TAC_EVENT_REFUSED)->text, "already held");
    both.hands[TAC_LEFT].grip = 1;
    couple_wait(&both, 0.3f);
    both.set.hands[TAC_RIGHT].grip = 0;
    couple_wait(&both, 0.3f);
    assert_int_equal(his_hand(&both).holding.generation, torch.generation);
    assert_false(is_holding(&both.set, TAC_RIGHT, torch));
    assert_figure(&both.set, "mm that a handover moves the prop or the giver", both.disturbance / MM, 2);

    /* And back, until she wants him gone. */
    both.set.hands[TAC_RIGHT].grip = 1;
    couple_wait(&both, 0.1f);
    couple_consent(&both, "ada", (tac_consent){.touch = NOBODY});
    couple_tick(&both);
    assert_int_equal(events_of(&both, "bob", TAC_EVENT_RELEASED, TAC_REASON_CONSENT_WITHDRAWN), 1);
    assert_true(is_holding(&both.set, TAC_RIGHT, torch));
    couple_close(&both);
}

static void shape_hands(couple *both, gesture his, gesture hers, tac_vec3 step, int ticks)
{
    tac_pose joints[2][TAC_HAND_JOINTS];
    tac_hand_input *hands[] = {&both->hands[TAC_LEFT], &both->set.hands[TAC_RIGHT]};
    for (int i = 0; i < ticks; i++) {
        hands[TAC_LEFT]->pose.position = vec3_add(hands[TAC_LEFT]->pose.position, step);
        for (int side = 0; side < 2; side++) {
            bare_hand_joints(side, hands[side]->pose, side == TAC_LEFT ? his : hers, joints[side]);
            hands[side]->joints = joints[side];
        }
        couple_tick(both);
    }
    hands[0]->joints = hands[1]->joints = NULL;
}

TEST(bare_hands_pass_a_prop_without_a_jump)
{
    couple both = couple_open(NO_BODIES);
    shape_hands(&both, GESTURE_OPEN, GESTURE_OPEN, VEC3_ZERO, 5);
    tac_body card = add_box(&both.set, "card", vec3(0.01f, 0.1f, 0.15f), 0.1f, vec3(0.16f, 1.15f, -0.42f));
    shape_hands(&both, GESTURE_OPEN, GESTURE_PINCH, VEC3_ZERO, 20);
    tac_vec3 offered = body_of(&both.set, card).pose.position;
    shape_hands(&both, GESTURE_OPEN, GESTURE_PINCH, TOWARD_HER(0.005f), 20);
    shape_hands(&both, GESTURE_PINCH, GESTURE_PINCH, VEC3_ZERO, 10);
    shape_hands(&both, GESTURE_PINCH, GESTURE_OPEN, VEC3_ZERO, 20);
    assert_int_equal(his_hand(&both).holding.generation, card.generation);
    assert_int_equal(events_of(&both, "ada", TAC_EVENT_RELEASED, TAC_REASON_DROPPED), 1);
    assert_figure(&both.set, "mm that a handover between bare hands moves the prop",
                  vec3_distance(body_of(&both.set, card).pose.position, offered) / MM, 2);
    couple_close(&both);
}

TEST(worn_prop_is_taken_only_by_whoever_may_grab)
{
    tac_error error;
    couple both = couple_open(NO_BODIES);
    tac_body torch = add_ball(&both.set, "torch", 0.03f, 0.2f, vec3(0.2f, 1.15f, -0.8f));
    tac_socket holster =
        TAC_DEF(tac_socket, .name = "holster", .pose = pose_at(vec3(0.2f, -0.45f, -0.8f)), .holds = "torch");
    tac_player eve =
        tac_player_create(both.set.world, &TAC_DEF(tac_player_def, .name = "eve", .sockets = &holster), &error);
    tac_player_set_input(both.set.world, eve, &TAC_DEF(tac_input, .head = both.set.head));
    for (int allowed = 0; allowed < 2; allowed++) {
        couple_consent(&both, "eve", (tac_consent){.grab = allowed ? EVERYBODY : NOBODY});
        both.hands[TAC_LEFT].grip = 0;
        couple_wait(&both, 0.1f);
        both.hands[TAC_LEFT].grip = 1;
        couple_tick(&both);
        assert_int_equal(his_hand(&both).holding.generation, allowed ? torch.generation : 0);
        assert_int_equal(body_of(&both.set, torch).socketed, !allowed);
    }
    couple_close(&both);
}

TEST(two_people_lift_14_kg_which_one_hand_cannot)
{
    for (int helped = 0; helped < 2; helped++) {
        couple both = couple_open(NO_BODIES);
        add_box(&both.set, "stand", vec3(0.1f, 1.1f, 0.2f), 0, vec3(0.2f, 0.55f, -0.5f));
        tac_body chest = add_box(&both.set, "chest", vec3(0.2f, 0.1f, 0.26f), 14, vec3(0.2f, 1.15f, -0.5f));
        both.set.hands[TAC_RIGHT].grip = 1;
        both.hands[TAC_LEFT].grip = (float)helped;
        couple_move(&both, vec3(0, 0.25f * (float)helped, 0), vec3(0, 0.25f, 0), 0.6f);
        couple_wait(&both, 0.5f);
        float lifted = body_of(&both.set, chest).pose.position.y - 1.15f;
        print_message("figure: m that %d hands lift 14 kg: %.3f\n", 1 + helped, (double)lifted);
        if (helped)
            assert_near(lifted, 0.25f, 0.01f);
        else
            assert_below(lifted, 0.08f);
        couple_close(&both);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prop_is_handed_over_without_a_jump_and_never_taken_from_afar),
        cmocka_unit_test(bare_hands_pass_a_prop_without_a_jump),
        cmocka_unit_test(worn_prop_is_taken_only_by_whoever_may_grab),
        cmocka_unit_test(two_people_lift_14_kg_which_one_hand_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
