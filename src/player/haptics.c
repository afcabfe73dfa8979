#include "player/haptics.h"

#include "physics/measure.h"

/* The impulse that gives a full pulse. Strength goes with its square root, so that a tap is felt as well as a blow. */
#define FULL_IMPULSE 4.0f
#define TAP_SECONDS 0.03f

/* Taking the weight of a prop feels like catching it at this speed. */
#define GRAB_SPEED 0.15f
#define LEAST_GRAB_IMPULSE 0.1f

#define STRAIN_ONSET 0.5f
#define STRAIN_SMOOTHING_SECONDS 0.08f
#define STRAIN_PULSE_SECONDS 0.1f
#define FULL_STRAIN_STRENGTH 0.4f
#define FULL_STRAIN_LAG 0.25f

const field haptics_fields[] = {
    FIELD(haptics, effort, FIELD_FLOATS),
    FIELD(haptics, pulse_seconds, FIELD_FLOATS),
    {0},
};

static void pulse(holds *all, const holder *hand, tac_reason reason, float strength, float seconds)
{
    tac_event *event = events_add_for(all->events, TAC_EVENT_HAPTIC, hand->who);
    event->reason = reason;
    event->strength = clamp(strength, 0, 1);
    event->seconds = seconds;
}

void haptics_contact(holds *all, const holder *hand, float impulse)
{
    pulse(all, hand, TAC_REASON_CONTACT, sqrtf(impulse / FULL_IMPULSE), TAP_SECONDS);
}

void haptics_click(holds *all, const holder *hand)
{
    pulse(all, hand, TAC_REASON_CLICK, 0.4f, TAP_SECONDS / 2);
}

void haptics_grab(holds *all, const holder *hand, const prop *item)
{
    const physics_motion *own = &hand->state.motion;
    float impulse = LEAST_GRAB_IMPULSE;
    if (item)
        impulse +=
            item->mass.mass *
            (GRAB_SPEED + vec3_distance(motion_at(item->state.motion, item->mass, own->pose.position), own->velocity));
    pulse(all, hand, TAC_REASON_GRAB, sqrtf(impulse / FULL_IMPULSE), TAP_SECONDS);
}

void haptics_strain(holds *all, const holder *hand, haptics *feel, float dt)
{
    /* A free hand that works hard is only following noise. */
    const holder_state *state = &hand->state;
    float effort = 0;
    if (state->touching || held_body(hand))
        effort = fmaxf(vec3_length(state->force) / hand->tuning->hand_force,
                       vec3_length(state->torque) / hand->tuning->hand_torque);
    /* Hands that pull against each other, or off a door's arc, lag without any force. */
    if (held_body(hand))
        effort = fmaxf(effort, vec3_distance(state->goal.position, state->target.position) / FULL_STRAIN_LAG);
    feel->effort = lerp(feel->effort, clamp(effort, 0, 1), smoothing(dt, STRAIN_SMOOTHING_SECONDS));

    feel->pulse_seconds -= dt;
    if (feel->effort <= STRAIN_ONSET) {
        feel->pulse_seconds = 0;
    } else if (feel->pulse_seconds <= 0) {
        feel->pulse_seconds += STRAIN_PULSE_SECONDS;
        float strength = FULL_STRAIN_STRENGTH * (feel->effort - STRAIN_ONSET) / (1 - STRAIN_ONSET);
        pulse(all, hand, TAC_REASON_STRAIN, strength, STRAIN_PULSE_SECONDS);
    }
}
