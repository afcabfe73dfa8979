/* Says who and what was in each impact. */

#include "world/simulation.h"

/* A hand and what it holds strike as one. */
static float striking_mass(const simulation *sim, physics_body body)
{
    float mass = 0;
    FOR_EACH_HOLDER(hand, &sim->holding)
        if (hand->state.body == body || held_body(hand) == body)
            mass += holder_mass(&sim->holding, hand);
    return mass > 0 ? mass : physics_body_get_mass(sim->engine, body).mass;
}

static float estimate_impulse(const simulation *sim, const impact *blow)
{
    float a = striking_mass(sim, blow->a);
    float b = striking_mass(sim, blow->b);
    return blow->speed * (a > 0 && b > 0 ? a * b / (a + b) : a + b);
}

static void announce(simulation *sim, const impact *blow, float impulse)
{
    const prop *item = props_of_body(&sim->scenery, blow->a);
    const prop *other = props_of_body(&sim->scenery, blow->b);
    if (!item || (other && item->mass.mass == 0)) {
        const prop *moving = other;
        other = item;
        item = moving;
    }
    if (!item)
        return;
    const holder *hand = holds_of_body(&sim->holding, item->state.body == blow->a ? blow->b : blow->a);
    tac_event *event =
        hand ? events_add_for(&sim->events, TAC_EVENT_IMPACT, hand->who) : events_add(&sim->events, TAC_EVENT_IMPACT);
    event_about(event, item);
    event->point = blow->point;
    event->speed = blow->speed;
    event->impulse = impulse;
    event_with(event, other);
}

static bool involves(const impact *blow, physics_body body)
{
    return blow->a == body || blow->b == body;
}

void simulation_report_impacts(simulation *sim)
{
    for (size_t i = 0; i < sim->blows.count; i++) {
        const impact *blow = &sim->blows.items[i];
        if (blow->age > 0)
            continue;
        float impulse = estimate_impulse(sim, blow);
        announce(sim, blow, impulse);
        FOR_EACH_HOLDER(hand, &sim->holding)
            if (involves(blow, hand->state.body) || involves(blow, held_body(hand)))
                haptics_contact(&sim->holding, hand, impulse);
    }
}

void simulation_report_touches(simulation *sim, size_t first)
{
    /* Even the lightest touch can be felt. */
    const float least_impulse = 0.03f;
    for (size_t i = first, count = sim->events.pending.count; i < count; i++) {
        const tac_event *event = &sim->events.pending.items[i];
        const player *person = event->type == TAC_EVENT_TOUCH_BEGAN ? players_get(&sim->people, event->player) : NULL;
        if (person && (event->hand == TAC_LEFT || event->hand == TAC_RIGHT))
            haptics_contact(&sim->holding, &person->state.hands[event->hand].hold,
                            least_impulse + event->force * simulation_dt(sim));
    }
}
