/* What one player can and can't do to another. */
#include "support/couple.h"
#include "support/replaying.h"

#include <stdio.h>
#include <string.h>

#define ONTO_HER_CHEST vec3(-0.2f, 0.15f, 0.75f)

static float his_lag(const couple *both)
{
    return vec3_distance(his_hand(both).pose.position, his_hand(both).target.position);
}

static tac_body give_her_a_tray(couple *both)
{
    both->watched = add_box(&both->set, "tray", vec3(0.3f, 0.3f, 0.02f), 0.5f, vec3(0.2f, 1.15f, -0.39f));
    both->set.hands[TAC_RIGHT].grip = 1;
    couple_tick(both);
    assert_true(is_holding(&both->set, TAC_RIGHT, both->watched));
    return both->watched;
}

static tac_body give_him_a_club(couple *both)
{
    tac_body club = add_box(&both->set, "club", vec3(0.08f, 0.08f, 0.15f), 4, vec3(0.2f, 1.15f, -0.56f));
    both->hands[TAC_LEFT].grip = 1;
    couple_tick(both);
    assert_int_equal(his_hand(both).holding.generation, club.generation);
    return club;
}

static void assert_unmoved(couple *both, const char *by)
{
    assert_figure(&both->set, by, both->disturbance / MM, 0.5);
    couple_close(both);
}

/* ---- Touch ---- */

TEST(by_default_everybody_may_touch_and_nobody_push_or_grab)
{
    couple both = couple_open(NO_BODIES);
    assert_true(tac_player_allows(both.set.world, both.set.ada, both.bob, TAC_LIBERTY_TOUCH));
    assert_false(tac_player_allows(both.set.world, both.set.ada, both.bob, TAC_LIBERTY_PUSH));
    assert_false(tac_player_allows(both.set.world, both.set.ada, both.bob, TAC_LIBERTY_GRAB));
    couple_watch(&both);
    couple_move(&both, TOWARD_HER(0.45f), VEC3_ZERO, 0.3f);
    both.hands[TAC_LEFT].grip = 1;
    couple_wait(&both, 0.3f);
    assert_above(his_lag(&both), 0.1f);
    assert_true(his_hand(&both).touching);
    couple_move(&both, TOWARD_HER(-0.45f), VEC3_ZERO, 0.3f);

    assert_int_equal(count_events(&both.set, TAC_EVENT_GRABBED, TAC_REASON_NONE), 0);
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "ada" : "bob";
        assert_int_equal(events_of(&both, name, TAC_EVENT_CONTACT_BEGAN, TAC_REASON_NONE), 1);
        assert_int_equal(events_of(&both, name, TAC_EVENT_CONTACT_ENDED, TAC_REASON_NONE), 1);
        assert_true(events_of(&both, name, TAC_EVENT_HAPTIC, TAC_REASON_CONTACT) > 0);
    }
    assert_unmoved(&both, "mm that a hand on her hand moves her");
}

TEST(hand_stays_stopped_at_a_chest_however_long_it_presses)
{
    couple both = couple_open(HER_BODY);
    couple_watch(&both);
    couple_move(&both, vec3(-0.2f, 0.15f, 0), VEC3_ZERO, 0.1f);
    both.head.position.z = -0.6f;
    couple_move(&both, TOWARD_HER(0.85f), VEC3_ZERO, 0.15f);
    couple_wait(&both, 1.3f);
    assert_above(his_lag(&both), 0.15f);
    assert_true(events_of(&both, "ada", TAC_EVENT_CONTACT_BEGAN, TAC_REASON_NONE) > 0);
    assert_true(events_of(&both, "ada", TAC_EVENT_HAPTIC, TAC_REASON_CONTACT) >= 2);
    assert_unmoved(&both, "mm that a punch on her chest moves her");
}

TEST(trembling_hand_is_not_edged_away)
{
    couple both = couple_open(NO_BODIES);
    couple_move(&both, TOWARD_HER(0.35f), VEC3_ZERO, 0.4f);
    float worst = 0;
    for (int i = 0; i < 8; i++) {
        couple_move(&both, VEC3_ZERO, TOWARD_HER(i % 2 ? -0.015f : 0.015f), 0.15f);
        worst = fmaxf(worst, lag_of(&both.set, TAC_RIGHT));
    }
    assert_above(his_lag(&both), 0.03f);
    assert_below(worst, 1 * MM);
    couple_close(&both);
}

TEST(hands_that_meet_halfway_stop_each_other)
{
    couple both = couple_open(NO_BODIES);
    couple_move(&both, TOWARD_HER(0.25f), TOWARD_HER(-0.25f), 0.1f);
    couple_wait(&both, 0.3f);
    assert_above(his_lag(&both), 0.05f);
    assert_above(lag_of(&both.set, TAC_RIGHT), 0.05f);
    assert_above(hand_of(&both.set, TAC_RIGHT).pose.position.z - his_hand(&both).pose.position.z, 0.06f);
    couple_close(&both);
}

TEST(swung_club_moves_neither_her_nor_what_she_holds)
{
    couple both = couple_open(NO_BODIES);
    couple_move(&both, VEC3_ZERO, TOWARD_HER(0.1f), 0.1f);
    give_him_a_club(&both);
    couple_move(&both, TOWARD_HER(-0.15f), TOWARD_HER(-0.1f), 0.3f);
    give_her_a_tray(&both);
    couple_watch(&both);
    couple_move(&both, TOWARD_HER(0.4f), VEC3_ZERO, 0.15f);
    couple_wait(&both, 0.3f);
    assert_above(his_lag(&both), 0.1f);
    assert_int_equal(events_of(&both, "ada", TAC_EVENT_CONTACT_BEGAN, TAC_REASON_NONE), 1);
    assert_unmoved(&both, "mm that a swung 4 kg club moves her");
}

TEST(prop_that_is_held_from_afar_or_thrown_does_not_move_her)
{
    for (int thrown = 0; thrown < 2; thrown++) {
        couple both = couple_open(NO_BODIES);
        both.hands[TAC_LEFT].aim = (tac_pose){{0.2f, 1.15f, -1.5f}, quat_about(VEC3_UP, PI)};
        both.hands[TAC_LEFT].pose.position = vec3(0.2f, 1.15f, -1.5f);
        both.head.position.z = -1.8f;
        couple_wait(&both, 0.4f);
        tac_body anvil = add_box(&both.set, "anvil", vec3(0.2f, 0.2f, 0.2f), 8, vec3(0.2f, 1.15f, -0.7f));
        tac_command command = {
            .kind = TAC_COMMAND_ACQUIRE, .player = "bob", .hand = TAC_LEFT, .body = "anvil", .distance = 0.8f};
        submit(&both.set, command);
        couple_watch(&both);
        command.kind = thrown ? TAC_COMMAND_THROW : TAC_COMMAND_CHANGE_DISTANCE;
        command.distance = 0.6f;
        submit(&both.set, command);
        couple_wait(&both, 0.35f);
        assert_near(body_of(&both.set, anvil).pose.position.z, -0.47f, 0.1f);
        assert_unmoved(&both, thrown ? "mm that a thrown 8 kg moves her" : "mm that 8 kg held from afar moves her");
    }
}

typedef enum sending {
    SHOT,
    AROUND_HER_HAND,
    DROPPED,
    CREEPING,
    BY_WAY_OF_ANOTHER,
    AND_LEFT,
    SENDINGS
} sending;

static void spawn_at_her(couple *both, sending how)
{
    const tac_vec3 hand = hand_of(&both->set, TAC_RIGHT).pose.position;
    const tac_vec3 offsets[SENDINGS] = {{0.6f, 0, 0}, {0.05f, 0, 0}, {0, 0.3f, 0},
                                        {0.4f, 0, 0}, {0.9f, 0, 0},  {0.6f, 0, 0}};
    const float speeds[SENDINGS] = {8, 0, 0, 0.8f, 8, 8};
    tac_body_def crate = TAC_DEF(
        tac_body_def, .name = "loose", .mass = 50, .gravity_scale = how == DROPPED ? 1 : TAC_ZERO,
        .parts = &TAC_DEF(tac_part, .size = {0.2f, 0.2f, 0.2f}), .pose.position = vec3_add(hand, vec3(0.5f, 0, 0)));
    if (how == BY_WAY_OF_ANOTHER)
        tac_body_create(both->set.world, &crate, NULL);
    crate.name = "crate";
    crate.pose.position = vec3_add(hand, offsets[how]);
    crate.velocity.x = -speeds[how];
    submit(&both->set, (tac_command){.kind = TAC_COMMAND_SPAWN, .body_def = &crate, .player = "bob"});
    couple_tick(both);
    assert_true(tac_body_find(both->set.world, "crate").generation);
    if (how == AND_LEFT)
        tac_player_destroy(both->set.world, both->bob);
}

TEST(prop_that_he_spawns_does_not_move_her_however_it_comes)
{
    for (int i = 0; i < SENDINGS + 2; i++) {
        couple both = couple_open(NO_BODIES);
        couple_consent(&both, "ada", (tac_consent){.touch = i >= SENDINGS ? NOBODY : EVERYBODY});
        couple_watch(&both);
        spawn_at_her(&both, (sending)(i % SENDINGS));
        couple_wait(&both, 0.8f);
        size_t lines;
        if (i == 0)
            assert_replays(both.set.world, &lines);
        assert_unmoved(&both, "mm that a spawned 50 kg moves her");
    }
}

TEST(walking_or_teleporting_into_her_does_not_move_her)
{
    for (int teleports = 0; teleports < 2; teleports++) {
        couple both = couple_open(TWO_BODIES);
        give_her_a_tray(&both);
        couple_watch(&both);
        if (teleports)
            submit(&both.set, (tac_command){.kind = TAC_COMMAND_TELEPORT, .player = "bob", .to = {0.05f, 0, -0.1f}});
        both.hands[TAC_LEFT].stick[1] = 1;
        couple_wait(&both, teleports ? 0.5f : 1.2f);
        assert_true(is_holding(&both.set, TAC_RIGHT, both.watched));
        assert_unmoved(&both,
                       teleports ? "mm that a teleport into her moves her" : "mm that walking through her moves her");
    }
}

TEST(flailing_at_her_with_a_club_does_not_move_her)
{
    couple both = couple_open(HER_BODY);
    give_him_a_club(&both);
    couple_move(&both, TOWARD_HER(-0.15f), VEC3_ZERO, 0.2f);
    give_her_a_tray(&both);
    couple_watch(&both);
    both.head.position.z = -0.6f;
    for (int i = 0; i < (getenv("TACTUS_SWEEP") ? 600 : 10); i++) {
        tac_vec3 to = vec3_add(vec3(0, 1.2f, i % 2 ? -0.6f : -0.2f), random_vector(&both.set, 0.3f));
        both.hands[TAC_RIGHT].pose.position = vec3_add(to, random_vector(&both.set, 0.2f));
        both.hands[TAC_LEFT].pose.rotation = quat_turned(FINGERS_AHEAD, random_vector(&both.set, 2));
        couple_move(&both, vec3_sub(to, both.hands[TAC_LEFT].pose.position), VEC3_ZERO, 0.2f);
    }
    assert_true(events_of(&both, "ada", TAC_EVENT_CONTACT_BEGAN, TAC_REASON_NONE) > 3);
    assert_unmoved(&both, "mm that random blows move her");
}

TEST(without_leave_everything_passes_through_and_nothing_is_felt_or_taken)
{
    const char *him[] = {"bob"};
    couple both = couple_open(NO_BODIES);
    couple_consent(&both, "ada", (tac_consent){.touch = {TAC_WHO_EVERYBODY, him, 1}});
    give_her_a_tray(&both);
    couple_watch(&both);
    both.set.events.count = 0;
    couple_move(&both, TOWARD_HER(0.35f), VEC3_ZERO, 0.3f);
    both.hands[TAC_LEFT].grip = 1;
    couple_wait(&both, 0.1f);
    assert_below(his_lag(&both), 1 * MM);
    assert_false(hand_of(&both.set, TAC_RIGHT).touching);
    assert_int_equal(both.set.events.count, 0);

    /* Leave that is given while they overlap flings nobody, and holds once they are clear. */
    couple_consent(&both, "ada", (tac_consent){.touch = EVERYBODY});
    couple_wait(&both, 0.1f);
    couple_move(&both, TOWARD_HER(-0.3f), VEC3_ZERO, 0.3f);
    assert_below(his_lag(&both), 2 * MM);
    couple_move(&both, TOWARD_HER(0.3f), VEC3_ZERO, 0.3f);
    assert_above(his_lag(&both), 0.05f);

    couple_consent(&both, "ada", (tac_consent){.touch = NOBODY});
    couple_tick(&both);
    assert_int_equal(events_of(&both, "ada", TAC_EVENT_CONTACT_ENDED, TAC_REASON_NONE), 1);
    couple_wait(&both, 0.3f);
    assert_below(his_lag(&both), 1 * MM);
    assert_unmoved(&both, "mm that passing through moves her");
}

/* ---- Push ---- */

TEST(push_moves_only_whoever_allows_it)
{
    const char *him[] = {"bob"};
    for (int mutual = 0; mutual < 2; mutual++) {
        couple both = couple_open(NO_BODIES);
        couple_consent(&both, "ada", (tac_consent){.push = {.except = him, .except_count = 1}});
        couple_consent(&both, "bob", (tac_consent){.push = mutual ? EVERYBODY : NOBODY});
        tell(&both.set, TAC_COMMAND_TUNE, (tac_command){.tuning = &TAC_DEF(tac_tuning, .hand_force = 40)});
        couple_move(&both, TOWARD_HER(0.36f), VEC3_ZERO, 0.6f);
        assert_above(lag_of(&both.set, TAC_RIGHT), 0.04f);
        assert_near(his_hand(&both).force.z, 40, 8);
        assert_int_equal(events_of(&both, "ada", TAC_EVENT_CONTACT_BEGAN, TAC_REASON_NONE), 1);

        couple_move(&both, TOWARD_HER(-0.2f), VEC3_ZERO, 0.3f);
        tell(&both.set, TAC_COMMAND_TUNE, (tac_command){.tuning = &TAC_DEF(tac_tuning, .hand_force = 200)});
        couple_move(&both, VEC3_ZERO, TOWARD_HER(-0.21f), 0.5f);
        if (mutual)
            assert_above(his_lag(&both), 0.03f);
        else
            assert_below(his_lag(&both), 0.5f * MM);
        couple_close(&both);
    }
}

/* ---- Grab ---- */

static couple take_her_hand(couple_rigs rigs)
{
    couple both = couple_open(rigs);
    couple_consent(&both, "ada", (tac_consent){.grab = EVERYBODY});
    couple_move(&both, TOWARD_HER(0.28f), VEC3_ZERO, 0.2f);
    both.hands[TAC_LEFT].grip = 1;
    couple_wait(&both, 0.1f);
    assert_int_equal(his_hand(&both).holding_player.generation, both.set.ada.generation);
    return both;
}

TEST(grip_leads_a_hand_and_never_the_head)
{
    couple both = take_her_hand(NO_BODIES);
    const tac_event *grabbed = last_event(&both.set, TAC_EVENT_GRABBED);
    assert_string_equal(grabbed->other_name, "ada");
    assert_int_equal(grabbed->bone, TAC_BONE_RIGHT_HAND);
    assert_int_equal(hand_of(&both.set, TAC_RIGHT).held_by.generation, both.bob.generation);
    assert_int_equal(events_of(&both, "ada", TAC_EVENT_HAPTIC, TAC_REASON_GRAB), 1);
    tac_pose eyes = eyes_of(&both.set);
    float apart = vec3_distance(his_hand(&both).pose.position, hand_of(&both.set, TAC_RIGHT).pose.position);

    couple_move(&both, vec3(0, 0.3f, -0.1f), VEC3_ZERO, 0.4f);
    assert_above(hand_of(&both.set, TAC_RIGHT).pose.position.y, 1.15f + 0.24f);
    assert_near(vec3_distance(his_hand(&both).pose.position, hand_of(&both.set, TAC_RIGHT).pose.position), apart,
                5 * MM);
    assert_true(pose_equal(eyes_of(&both.set), eyes));

    /* She follows, and so can be led any distance. */
    couple_move(&both, vec3(0.4f, 0, 0), vec3(0.4f, 0.3f, -0.1f), 0.5f);
    assert_int_equal(count_events(&both.set, TAC_EVENT_RELEASED, TAC_REASON_NONE), 0);
    couple_close(&both);
}

TEST(grip_leads_by_the_forearm_too)
{
    couple both = couple_open(TWO_BODIES);
    couple_consent(&both, "ada", (tac_consent){.grab = EVERYBODY});
    tac_arm_state arm = arm_of(&both.set, TAC_RIGHT);
    tac_vec3 beside = vec3_add(vec3_lerp(arm.points[1], arm.points[2], 0.4f), vec3(0.08f, 0, 0));
    couple_move(&both, vec3(0.2f, 0, 0), VEC3_ZERO, 0.1f);
    couple_move(&both, vec3_sub(beside, both.hands[TAC_LEFT].pose.position), VEC3_ZERO, 0.3f);
    both.hands[TAC_LEFT].grip = 1;
    couple_move(&both, vec3(0.2f, 0.1f, 0), VEC3_ZERO, 0.4f);
    assert_int_equal(his_hand(&both).holding_bone, TAC_BONE_RIGHT_LOWER_ARM);
    assert_above(lag_of(&both.set, TAC_RIGHT), 0.15f);
    tell(&both.set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_HANDS});
    couple_tick(&both);
    assert_int_equal(events_of(&both, "bob", TAC_EVENT_RELEASED, TAC_REASON_TARGET_INVALID), 1);
    couple_close(&both);
}

TEST(handshake_moves_both_hands_halfway)
{
    couple both = take_her_hand(NO_BODIES);
    couple_consent(&both, "bob", (tac_consent){.grab = EVERYBODY});
    both.set.hands[TAC_RIGHT].grip = 1;
    couple_wait(&both, 0.1f);
    couple_move(&both, VEC3_ZERO, vec3(0, 0.1f, 0), 0.2f);
    couple_wait(&both, 0.1f);
    assert_near(his_hand(&both).pose.position.y, 1.2f, 3 * MM);
    assert_near(hand_of(&both.set, TAC_RIGHT).pose.position.y, 1.2f, 3 * MM);
    couple_close(&both);
}

typedef enum parting {
    HE_OPENS,
    HE_DROPS,
    SHE_WITHDRAWS,
    SHE_PULLS,
    SHE_TELEPORTS,
    HE_TELEPORTS,
    SHE_IS_LOST,
    HE_IS_LOST,
    HE_LEAVES,
    SHE_LEAVES,
    PARTINGS
} parting;

/* Returns the reason that it should give. */
static tac_reason part(couple *both, parting how)
{
    const char *who = how == SHE_TELEPORTS || how == SHE_LEAVES ? "ada" : "bob";
    switch (how) {
    case HE_OPENS:
        both->hands[TAC_LEFT].grip = 0;
        return TAC_REASON_DROPPED;
    case HE_DROPS:
        submit(&both->set, (tac_command){.kind = TAC_COMMAND_DROP, .player = who, .hand = TAC_LEFT});
        return TAC_REASON_DROPPED;
    case SHE_WITHDRAWS:
        couple_consent(both, "ada", (tac_consent){.grab = NOBODY});
        return TAC_REASON_CONSENT_WITHDRAWN;
    case SHE_PULLS:
        couple_move(both, VEC3_ZERO, vec3(0, -0.17f, 0), 0.1f);
        return TAC_REASON_PULLED_AWAY;
    case SHE_TELEPORTS:
    case HE_TELEPORTS:
        submit(&both->set, (tac_command){.kind = TAC_COMMAND_TELEPORT, .player = who, .to = {2, 0, 0}});
        return TAC_REASON_PULLED_AWAY;
    case SHE_IS_LOST:
    case HE_IS_LOST:
        *(how == HE_IS_LOST ? &both->hands[TAC_LEFT].pose : &both->set.hands[TAC_RIGHT].pose) = (tac_pose){0};
        return TAC_REASON_TRACKING_LOST;
    default:
        submit(&both->set, (tac_command){.kind = TAC_COMMAND_LEAVE, .player = who});
        return how == HE_LEAVES ? TAC_REASON_HOLDER_REMOVED : TAC_REASON_TARGET_INVALID;
    }
}

TEST(every_way_of_parting_releases_her_at_once)
{
    for (parting how = 0; how < PARTINGS; how++) {
        couple both = take_her_hand(NO_BODIES);
        couple_move(&both, vec3(0, 0.15f, 0), VEC3_ZERO, 0.1f);
        tac_reason reason = part(&both, how);
        couple_tick(&both);
        assert_int_equal(events_of(&both, "bob", TAC_EVENT_RELEASED, reason), 1);
        couple_wait(&both, 0.25f);
        if (how != SHE_LEAVES) {
            assert_int_equal(hand_of(&both.set, TAC_RIGHT).held_by.generation, 0);
            assert_below(lag_of(&both.set, TAC_RIGHT), 2 * MM);
        }
        couple_close(&both);
    }
}

/* ---- Saving ---- */

static uint64_t tussle(couple *both)
{
    couple_move(both, vec3(0.1f, 0.1f, 0), VEC3_ZERO, 0.2f);
    both->hands[TAC_LEFT].grip = 0;
    couple_move(both, ONTO_HER_CHEST, VEC3_ZERO, 0.3f);
    return tac_world_get_hash(both->set.world);
}

TEST(consent_contact_and_grip_are_saved_and_replayed)
{
    tac_error error;
    tac_buffer saved;
    couple both = take_her_hand(TWO_BODIES);
    both.hands[TAC_RIGHT].pose.position.z += 0.35f;
    couple_wait(&both, 0.2f);
    assert_ok(tac_world_save(both.set.world, &saved, &error), &error);
    couple again = both;
    uint64_t hash = tussle(&both);
    size_t lines;
    assert_replays(both.set.world, &lines);

    assert_ok(tac_world_restore(both.set.world, saved.data, saved.size, &error), &error);
    again.set = both.set;
    assert_int_equal(his_hand(&again).holding_player.generation, again.set.ada.generation);
    assert_int_equal(tussle(&again), hash);
    tac_buffer_free(&saved);
    couple_close(&again);
}

TEST(files_name_audiences_in_four_ways_and_a_command_keeps_what_it_leaves_out)
{
    const struct {
        const char *consent, *complaint;
        bool touch, push, grab;
    } steps[] = {
        {"{\"touch\":\"nobody\"}", .touch = false},
        {"{\"push\":[\"eve\"]}", .touch = false},
        {"{\"grab\":{\"except\":[\"eve\"]}}", .touch = true, .grab = true},
        {"{\"grab\":[],\"push\":[\"eve\",\"bob\"]}", .touch = true, .push = true},
        {"{\"push\":{\"except\":[\"bob\"]},\"touch\":\"everybody\"}", .touch = true},
        {"{\"push\":\"all\"}", .complaint = "\"everybody\""},
        {"{\"push\":[7]}", .complaint = "push[0]"},
        {"{\"push\":[\"\"]}", .complaint = "push[0]"},
        {"{\"push\":{\"except\":\"bob\"}}", .complaint = "except"},
    };
    tac_error error;
    couple both = couple_open(NO_BODIES);
    tac_reader *reader = tac_reader_create(NULL, &error);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        char text[200];
        const tac_line *line;
        snprintf(text, sizeof text, "{\"commands\":[{\"do\":\"set_consent\",\"player\":\"ada\",\"consent\":%s}]}",
                 steps[i].consent);
        assert_int_equal(tac_reader_parse(reader, text, strlen(text), &line, &error), !steps[i].complaint);
        if (steps[i].complaint) {
            assert_contains(error.message, steps[i].complaint);
            continue;
        }
        submit(&both.set, *line->commands[0]);
        couple_tick(&both);
        assert_int_equal(tac_player_allows(both.set.world, both.set.ada, both.bob, TAC_LIBERTY_TOUCH), steps[i].touch);
        assert_int_equal(tac_player_allows(both.set.world, both.set.ada, both.bob, TAC_LIBERTY_PUSH), steps[i].push);
        assert_int_equal(tac_player_allows(both.set.world, both.set.ada, both.bob, TAC_LIBERTY_GRAB), steps[i].grab);
    }
    size_t lines;
    assert_replays(both.set.world, &lines);
    tac_reader_destroy(reader);
    couple_close(&both);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_everybody_may_touch_and_nobody_push_or_grab),
        cmocka_unit_test(hand_stays_stopped_at_a_chest_however_long_it_presses),
        cmocka_unit_test(trembling_hand_is_not_edged_away),
        cmocka_unit_test(hands_that_meet_halfway_stop_each_other),
        cmocka_unit_test(swung_club_moves_neither_her_nor_what_she_holds),
        cmocka_unit_test(prop_that_is_held_from_afar_or_thrown_does_not_move_her),
        cmocka_unit_test(prop_that_he_spawns_does_not_move_her_however_it_comes),
        cmocka_unit_test(walking_or_teleporting_into_her_does_not_move_her),
        cmocka_unit_test(flailing_at_her_with_a_club_does_not_move_her),
        cmocka_unit_test(without_leave_everything_passes_through_and_nothing_is_felt_or_taken),
        cmocka_unit_test(push_moves_only_whoever_allows_it),
        cmocka_unit_test(grip_leads_a_hand_and_never_the_head),
        cmocka_unit_test(grip_leads_by_the_forearm_too),
        cmocka_unit_test(handshake_moves_both_hands_halfway),
        cmocka_unit_test(every_way_of_parting_releases_her_at_once),
        cmocka_unit_test(consent_contact_and_grip_are_saved_and_replayed),
        cmocka_unit_test(files_name_audiences_in_four_ways_and_a_command_keeps_what_it_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
