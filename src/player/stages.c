/* What the players do in each stage of a tick. */
#include "base/text.h"
#include "base/vecmath.h"
#include "hold/grab.h"
#include "player/heading.h"
#include "player/players.h"

/* ---- Tracking ---- */

/* Returns how far the head has moved. Where it reappears says nothing about how it got there. */
static tac_vec3 track_head(player *person, float dt)
{
    player_state *state = &person->state;
    tac_pose head = person->input.head;
    bool followed = state->head_tracked && is_tracked(head);
    tac_vec3 step = followed ? vec3_sub(head.position, state->head.position) : VEC3_ZERO;
    state->head_tracked = is_tracked(head);
    if (!state->head_tracked)
        return step;
    float wanted = heading_wanted(head, person->input.hands);
    state->heading = is_tracked(state->head) ? heading_follow(state->heading, wanted, dt) : wanted;
    state->first_eye_height = is_tracked(state->head) ? state->first_eye_height : head.position.y;
    state->head = head;
    return step;
}

/* A headset is often first seen on a desk, or on its way to a head. */
static void guess_height(player_state *state)
{
    const float lowest_standing = 1.4f;
    const float least_change = 0.1f;
    float height = state->head.position.y - state->guess.under.support;
    if (state->first_eye_height < lowest_standing && height >= state->first_eye_height + least_change)
        state->first_eye_height = height;
}

static void learn_lengths(players *people, player *person, float dt)
{
    float arm_before = player_profile(person).arm_length;
    tac_profile known = player_known_profile(person);
    guess_height(&person->state);
    if (passive_update(person, dt, &known) && player_learn_profile(people, person, &known, NULL))
        events_add_for(people->holding->events, TAC_EVENT_CALIBRATED, player_actor(person, TAC_NO_SIDE));
    if (player_profile(person).arm_length != arm_before)
        torso_remove(people->holding, person);
}

static void aim_gaze(player_state *state)
{
    state->gaze.state.present = is_tracked(state->head);
    if (state->gaze.state.present)
        state->gaze.state.aim = pose_mul(state->origin, state->head);
}

static void calibrate(players *people, player *person, float dt)
{
    tac_vec3 places[2];
    const tac_vec3 *wrists[2];
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &person->state.hands[side];
        places[side] = hand_wrist(own, own->track.wanted);
        wrists[side] = own->track.tracked ? &places[side] : NULL;
    }
    tac_profile profile;
    const char *advice = NULL;
    tac_error error;
    if (!calibration_update(&person->state.measuring, person->input.head, wrists, dt, &profile, &advice))
        return;
    if (!advice && !player_set_profile(people, person, &profile, &error))
        advice = error.message;
    tac_event *event =
        events_add_for(people->holding->events, advice ? TAC_EVENT_CALIBRATION_FAILED : TAC_EVENT_CALIBRATED,
                       player_actor(person, TAC_NO_SIDE));
    text_copy(event->text, sizeof event->text, advice);
}

void players_track(players *people, float dt)
{
    holds *all = people->holding;
    FOR_EACH_PLAYER(person, people) {
        player_state *state = &person->state;
        tac_vec3 body_step = track_head(person, dt);
        for (int side = 0; side < 2; side++)
            hand_track(all, &state->hands[side], &person->input.hands[side], state->origin, body_step, dt);
        learn_lengths(people, person, dt);
        calibrate(people, person, dt);
        panel_update(all, person, dt);
        locomotion_update(all, person, dt);
        aim_gaze(state);
        for (int side = 0; side < 2; side++)
            if (hand_is_present(&state->hands[side]))
                hand_set_goal(all, &state->hands[side], state->origin,
                              state->gaze.state.present ? &state->gaze.state.aim : NULL);
    }
}

/* ---- Gripping ---- */

/* A grip goes to one thing: the panel that the hand is at, a prop or a person, the panel that it points at, or the
 * world. */
static void close_grip(players *people, player *person, tac_side side)
{
    holds *all = people->holding;
    player_hand *own = &person->state.hands[side];
    bool busy = held_body(&own->hold) || own->reach.state.held.body;
    if (!busy && !panel_grip(person, side, false) && !clasp_begin(people, person, side) && !hand_take(all, own) &&
        !panel_grip(person, side, true))
        haul_begin(all, person, side);
}

/* Every grip closes before any opens, so that a prop that changes hands in one tick is never loose. */
void players_grip(players *people, float dt)
{
    holds *all = people->holding;
    grip_edge edges[MAX_HOLDERS] = {0};
    grabs_check(all, dt);
    FOR_EACH_PLAYER(person, people) {
        for (int side = 0; side < 2; side++) {
            player_hand *own = &person->state.hands[side];
            if (!hand_is_present(own))
                continue;
            hand_unstick(all, own, dt);
            edges[own->hold.index] = hand_read_grip(own);
            if (edges[own->hold.index] == GRIP_CLOSED)
                close_grip(people, person, side);
        }
    }
    FOR_EACH_PLAYER(person, people) {
        for (int side = 0; side < 2; side++) {
            player_hand *own = &person->state.hands[side];
            if (edges[own->hold.index] == GRIP_OPENED)
                interactor_drop(all, &own->reach, dt, NULL);
            /* A hand that acquires something stops holding on too. */
            if (edges[own->hold.index] == GRIP_OPENED || own->reach.state.held.body)
                haul_end(all, person, side, TAC_REASON_DROPPED);
            if (hand_is_present(own))
                hand_note_drift(own);
        }
    }
    clasps_check(people);
}

/* ---- Driving and sensing ---- */

static void wear_belt(players *people, player *person, float dt)
{
    player_state *state = &person->state;
    if (!is_tracked(state->head))
        return;

    tac_pose waist = pose_mul(state->origin, (tac_pose){state->head.position, quat_about(VEC3_UP, state->heading)});
    if (!state->worn.body && person->def->socket_count > 0)
        player_put_on_belt(people, person, waist);
    if (state->worn.body)
        belt_follow(people->holding->seats, &state->worn, waist, dt);
}

void players_aim(players *people, float dt)
{
    FOR_EACH_PLAYER(person, people) {
        wear_belt(people, person, dt);
        estimate_aim(people->holding, person, dt);
        torso_aim(people->holding, person, dt);
    }
    clasps_aim(people, dt);
}

void players_note_step(players *people, physics_contacts contacts, float step_seconds)
{
    FOR_EACH_PLAYER(person, people)
        torso_note_step(&person->state.body, contacts, step_seconds);
    company_note_step(people, contacts, step_seconds);
}

void players_sense(players *people, float dt)
{
    FOR_EACH_PLAYER(person, people) {
        torso_sense(people->holding, person);
        belt *worn = &person->state.worn;
        if (worn->body)
            worn->motion = physics_body_get_motion(people->holding->engine, worn->body);
        for (int side = 0; side < 2; side++)
            if (hand_is_present(&person->state.hands[side]))
                hand_sense(people->holding, &person->state.hands[side], dt);
        estimate_sense(people->holding, person, dt);
    }
}
