#include "support/couple.h"

#include <string.h>

couple couple_open(couple_rigs rigs)
{
    tac_error error;
    couple both = {.set = stage_open(90, NULL)};
    assert_ok(tac_world_start_recording(both.set.world, 60, &error), &error);
    tell(&both.set, TAC_COMMAND_SET_RIG, (tac_command){.rig = rigs == NO_BODIES ? TAC_RIG_HANDS : TAC_RIG_FULL});
    both.set.head = pose_at(vec3(0, EYE_HEIGHT, 0));
    for (int side = 0; side < 2; side++)
        both.set.hands[side].pose = (tac_pose){{side == TAC_LEFT ? -0.2f : 0.2f, 1.15f, -0.3f}, FINGERS_AHEAD};
    both.bob = tac_player_create(
        both.set.world,
        &TAC_DEF(tac_player_def, .name = "bob", .rig = rigs == TWO_BODIES ? TAC_RIG_FULL : TAC_RIG_HANDS), &error);
    assert_ok(both.bob.generation, &error);
    tac_pose opposite = {{0, 0, -1}, quat_about(VEC3_UP, PI)};
    both.head = pose_mul(opposite, both.set.head);
    for (int side = 0; side < 2; side++)
        both.hands[side] = TAC_DEF(tac_hand_input, .pose = pose_mul(opposite, both.set.hands[side].pose));
    couple_wait(&both, 0.05f);
    return both;
}

void couple_close(couple *both)
{
    stage_close(&both->set);
}

static void find_places(const couple *both, tac_vec3 places[6])
{
    const stage *set = &both->set;
    bool full = tac_player_get_def(set->world, set->ada)->rig == TAC_RIG_FULL;
    for (size_t side = 0; side < 2; side++) {
        places[side] = hand_of(set, (tac_side)side).pose.position;
        places[2 + side] = full ? arm_of(set, (tac_side)side).points[1] : VEC3_ZERO;
    }
    places[4] = full ? joint_of(set, TAC_BONE_CHEST).position : VEC3_ZERO;
    places[5] = both->watched.generation ? body_of(set, both->watched).pose.position : VEC3_ZERO;
}

void couple_tick(couple *both)
{
    tac_player_set_input(both->set.world, both->bob,
                         &TAC_DEF(tac_input, .head = both->head, .hands = {&both->hands[0], &both->hands[1]}));
    tick(&both->set);
    tac_vec3 places[6];
    if (vec3_equal(both->rest[0], VEC3_ZERO))
        return;
    find_places(both, places);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        both->disturbance = fmaxf(both->disturbance, vec3_distance(places[i], both->rest[i]));
}

void couple_wait(couple *both, float seconds)
{
    couple_move(both, VEC3_ZERO, VEC3_ZERO, seconds);
}

void couple_move(couple *both, tac_vec3 his, tac_vec3 hers, float seconds)
{
    tac_vec3 *places[] = {&both->hands[TAC_LEFT].pose.position, &both->set.hands[TAC_RIGHT].pose.position};
    long ticks = lroundf(seconds * (float)both->set.rate);
    for (long i = 0; i < ticks; i++) {
        *places[0] = vec3_mad(*places[0], his, 1 / (float)ticks);
        *places[1] = vec3_mad(*places[1], hers, 1 / (float)ticks);
        couple_tick(both);
    }
}

void couple_watch(couple *both)
{
    couple_wait(both, 0.5f);
    find_places(both, both->rest);
    both->disturbance = 0;
}

void couple_consent(couple *both, const char *name, tac_consent consent)
{
    consent.struct_size = sizeof consent;
    submit(&both->set, (tac_command){.kind = TAC_COMMAND_SET_CONSENT, .player = name, .consent = &consent});
}

tac_hand_state his_hand(const couple *both)
{
    tac_hand_state hand = TAC_DEF(tac_hand_state);
    assert_true(tac_hand_get_state(both->set.world, both->bob, TAC_LEFT, &hand));
    return hand;
}

size_t events_of(const couple *both, const char *name, tac_event_type type, tac_reason reason)
{
    size_t count = 0;
    for (size_t i = 0; i < both->set.events.count; i++) {
        const tac_event *event = &both->set.events.items[i];
        count += event->type == type && strcmp(event->player_name, name) == 0 &&
                 (reason == TAC_REASON_NONE || event->reason == reason);
    }
    return count;
}
