#include "player/company.h"

#include "base/text.h"
#include "hold/consent.h"
#include "physics/measure.h"
#include "player/players.h"
#include "player/torso_pose.h"

#include <stdlib.h>

/* More than a drive adds to a body's travel in one tick. */
#define LOOK_AHEAD 0.1f

/* Two bodies have met at the first gap, and parted at the second. */
#define MET_GAP 0.003f
#define PARTED_GAP 0.015f

/* A side came to the other if it had this share of their speed. One that didn't may sink in this far before it is
 * stopped, or a hand that followed each tremble would edge it away. */
#define COMING_SHARE 0.3f
#define SINK 0.02f
#define PASSING_DEPTH 0.04f

/* A loose prop is its last sender's whenever it moves, until it has been this slow for longer than the top of an arc
 * takes. At this speed, 50 kg shifts a hand by 3 mm. */
#define FLYING_SPEED 0.1f
#define LANDED_SECONDS 0.3f

/* Even the lightest touch can be felt. */
#define LEAST_IMPULSE 0.03f
#define TOUCHING_MASS 0.2f

const field nearness_fields[] = {
    FIELD(nearness, bodies, FIELD_UINTS),
    FIELD(nearness, speeds, FIELD_FLOATS),
    FIELD(nearness, met, FIELD_BOOL),
    FIELD(nearness, passing, FIELD_BOOL),
    {0},
};

typedef enum belonging_kind {
    BELONGING_ARM, /* or hand */
    BELONGING_CHEST,
    BELONGING_CARRIED,
    BELONGING_SENT,
} belonging_kind;

typedef struct belonging {
    physics_body body;
    belonging_kind kind;
    uint32_t owners;   /* none for a stray: a prop whose sender left before it had landed */
    tac_side side;     /* of a hand or an arm */
    const clasp *grip; /* likewise */
    physics_motion motion;
    physics_mass mass;
    tac_vec3 centre;
    float travel; /* the most that any point of it goes in this tick */
} belonging;

/* ---- What is whose ---- */

static void list(players *people, belonging made, float dt)
{
    company *together = &people->together;
    made.motion = physics_body_get_motion(people->holding->engine, made.body);
    made.mass = physics_body_get_mass(people->holding->engine, made.body);
    made.centre = pose_apply(made.motion.pose, made.mass.centre);
    made.travel = (vec3_length(made.motion.velocity) + vec3_length(made.motion.spin) * made.mass.radius) * dt;
    if (!array_push(&together->belongings, made))
        return;
    belonging *place = &together->belongings.items[together->belongings.count - 1];
    for (; place > together->belongings.items && place[-1].body > made.body; place--)
        *place = place[-1];
    *place = made;
}

static void list_player(players *people, const player *person, float dt)
{
    const player_state *state = &person->state;
    uint32_t own = PLAYER_BIT(state->id.index);
    const limb *parts = state->body.parts;
    if (torso_is_present(&state->body))
        list(people, (belonging){parts[PART_CHEST].body, BELONGING_CHEST, own, .side = TAC_NO_SIDE}, dt);
    for (int side = 0; side < 2; side++) {
        const physics_body arm[] = {state->hands[side].hold.state.body, parts[upper_part(side)].body,
                                    parts[upper_part(side) + 1].body};
        for (size_t i = 0; i < COUNT_OF(arm); i++)
            if (arm[i])
                list(people, (belonging){arm[i], BELONGING_ARM, own, side, .grip = &state->hands[side].clasping}, dt);
    }
}

static bool has_landed(const prop_state *state)
{
    return !state->stray && (!state->senders || state->slow_seconds >= LANDED_SECONDS);
}

/* Letting go of a prop in mid-swing, or taking away what it rests on, must be no way round anyone's consent. */
static void list_prop(players *people, prop *item, float dt)
{
    prop_state *state = &item->state;
    uint32_t owners = consent_owners(people->holding, item);
    if (!owners && !state->senders && !state->stray)
        return;
    float speed = vec3_length(state->motion.velocity) + vec3_length(state->motion.spin) * item->mass.radius;
    state->slow_seconds = !owners && speed < FLYING_SPEED ? fminf(state->slow_seconds + dt, LANDED_SECONDS) : 0;
    state->senders = owners ? owners : state->senders;
    if (state->stray && (owners || state->slow_seconds >= LANDED_SECONDS)) {
        state->stray = false;
        props_regroup(people->holding->scenery, item);
    }
    if (!has_landed(state) && item->mass.mass > 0)
        list(people,
             (belonging){state->body, owners ? BELONGING_CARRIED : BELONGING_SENT, state->senders, .side = TAC_NO_SIDE},
             dt);
}

static int compare_bodies(const void *body, const void *listed)
{
    physics_body a = *(const physics_body *)body, b = ((const belonging *)listed)->body;
    return (a > b) - (a < b);
}

static void pass_on(players *people, physics_body from, physics_body to)
{
    const company *together = &people->together;
    prop *item = props_of_body(people->holding->scenery, to);
    if (!item || item->mass.mass <= 0 || !has_landed(&item->state))
        return;
    const belonging *source =
        bsearch(&from, together->belongings.items, together->belongings.count, sizeof *source, compare_bodies);
    if (!source)
        return;
    item->state.senders = source->owners;
    item->state.stray = !source->owners;
    /* Never less, or the props of a heap would keep each other from landing. */
    item->state.slow_seconds = source->kind == BELONGING_SENT
                                   ? props_of_body(people->holding->scenery, from)->state.slow_seconds
                                   : LANDED_SECONDS;
    props_regroup(people->holding->scenery, item);
}

void company_note_step(players *people, physics_contacts contacts, float step_seconds)
{
    for (size_t i = 0; people->together.belongings.count > 0 && i < contacts.count; i++) {
        const physics_contact *met = &contacts.items[i];
        if (!contact_is_firm(met, step_seconds))
            continue;
        pass_on(people, met->a, met->b);
        pass_on(people, met->b, met->a);
    }
}

/* ---- What is felt ---- */

/* The hand that something is, or is in; else none, for their body. */
static tac_side hand_with(const player *person, physics_body body)
{
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &person->state.hands[side];
        if (body == own->hold.state.body || body == held_body(&own->hold) || body == own->reach.state.held.body)
            return side;
    }
    return TAC_NO_SIDE;
}

static size_t place_of(tac_side hand)
{
    return hand == TAC_NO_SIDE ? 2 : (size_t)hand;
}

static tac_event *tell(players *people, tac_event_type type, const player *person, tac_side hand, const player *other)
{
    tac_event *event = events_add_for(people->holding->events, type, player_actor(person, hand));
    text_copy(event->other_name, sizeof event->other_name, other->def->name);
    return event;
}

/* A touch on an arm is felt in its hand, and one on the chest in both. */
static void pulse(players *people, const player *person, tac_side near, float speed)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        if ((near == side || near == TAC_NO_SIDE) && hand_is_present(&person->state.hands[side]))
            haptics_contact(people->holding, &person->state.hands[side].hold, LEAST_IMPULSE + TOUCHING_MASS * speed);
}

typedef uint32_t contact_sets[TAC_MAX_PLAYERS][3];

static void feel(players *people, const belonging *own, uint32_t others, const nearness *pair, tac_vec3 point,
                 contact_sets now)
{
    float speed = pair->speeds[0] + pair->speeds[1];
    FOR_EACH_PLAYER(person, people) {
        if (!(own->owners & PLAYER_BIT(person->state.id.index)))
            continue;
        tac_side hand = hand_with(person, own->body);
        uint32_t *known = &person->state.in_contact[place_of(hand)];
        now[person->state.id.index][place_of(hand)] |= others;
        FOR_EACH_PLAYER(other, people) {
            if (!(others & ~*known & PLAYER_BIT(other->state.id.index)))
                continue;
            tac_event *event = tell(people, TAC_EVENT_CONTACT_BEGAN, person, hand, other);
            event->point = point;
            event->speed = speed;
            pulse(people, person, hand != TAC_NO_SIDE ? hand : own->side, speed);
        }
        *known |= others;
    }
}

static void part_from(players *people, player *person, const uint32_t kept[3])
{
    const tac_side hands[] = {TAC_LEFT, TAC_RIGHT, TAC_NO_SIDE};
    for (size_t i = 0; i < COUNT_OF(hands); i++) {
        FOR_EACH_PLAYER(other, people)
            if (person->state.in_contact[i] & ~kept[i] & PLAYER_BIT(other->state.id.index))
                tell(people, TAC_EVENT_CONTACT_ENDED, person, hands[i], other);
        person->state.in_contact[i] &= kept[i];
    }
}

/* ---- Pairs ---- */

/* False if the pair wasn't near in the last tick. Pairs are asked for in order. */
static bool recall(const company *together, size_t *searched, nearness *pair)
{
    for (; *searched < together->earlier.count; ++*searched) {
        const nearness *known = &together->earlier.items[*searched];
        size_t differing = known->bodies[0] == pair->bodies[0];
        if (known->bodies[differing] > pair->bodies[differing])
            break;
        if (known->bodies[differing] == pair->bodies[differing]) {
            *pair = *known;
            return true;
        }
    }
    return false;
}

/* Whether the first is part of an arm that has hold of the second's. */
static bool is_clasping(const players *people, const belonging *own, const belonging *other)
{
    const clasp *grip = own->grip;
    return grip && other->grip && players_get(people, grip->other) && other->owners == PLAYER_BIT(grip->other.index) &&
           other->side == grip->side;
}

/* Returns where they are nearest. */
static tac_vec3 follow(const players *people, nearness *pair, const belonging *sides[2], bool is_new)
{
    const holds *all = people->holding;
    physics_hit hit = {.distance = INFINITY};
    if (!consent_to_meet(all, sides[0]->owners, sides[1]->owners) || is_clasping(people, sides[0], sides[1]) ||
        is_clasping(people, sides[1], sides[0])) {
        pair->passing = true;
    } else {
        float range = pair->passing ? 0 : LOOK_AHEAD + sides[0]->travel + sides[1]->travel;
        physics_find_near_body(all->engine, sides[0]->body, sides[0]->motion.pose, range,
                               (physics_filter){.only = sides[1]->body}, &hit, 1);
        /* Only a jump gets so far in from so far out. */
        bool arrived = is_new || (!pair->met && hit.distance < -SINK);
        pair->passing = hit.distance < -(pair->passing || arrived ? TOUCH_DEPTH : PASSING_DEPTH);
    }
    pair->met = !pair->passing && hit.distance < (pair->met ? PARTED_GAP : MET_GAP);
    for (size_t i = 0; !pair->met && i < 2; i++)
        pair->speeds[i] =
            fmaxf(vec3_dot(motion_at(sides[i]->motion, sides[i]->mass, hit.point), hit.normal) * (i ? 1.0f : -1.0f), 0);
    return hit.point;
}

static physics_stop_side rule_for(const holds *all, const nearness *pair, const belonging *sides[2], size_t index)
{
    const belonging *own = sides[index], *other = sides[1 - index];
    physics_stop_side rule = {own->body, .sink = INFINITY};
    if (pair->passing)
        return rule;
    rule.pushed = own->kind == BELONGING_SENT ||
                  (other->owners && consent_given(all, own->owners, other->owners, TAC_LIBERTY_PUSH));
    /* Otherwise a finger that was held out would keep a chest from following its head. */
    if (other->kind != BELONGING_SENT && (own->kind != BELONGING_CHEST || other->kind == BELONGING_CHEST))
        rule.sink = pair->speeds[index] >= COMING_SHARE * (pair->speeds[0] + pair->speeds[1]) ? 0 : SINK;
    return rule;
}

/* One that landed on somebody, or inside them, would then move them as furniture does. */
static void keep_from_landing(const holds *all, const nearness *pair, const belonging *sent, const belonging *other)
{
    physics_hit hit;
    if (pair->met || (pair->passing && physics_find_near_body(all->engine, sent->body, sent->motion.pose, 0,
                                                              (physics_filter){.only = other->body}, &hit, 1)))
        props_of_body(all->scenery, sent->body)->state.slow_seconds = 0;
}

static void meet(players *people, const belonging *sides[2], size_t *searched, contact_sets now)
{
    company *together = &people->together;
    nearness pair = {.bodies = {sides[0]->body, sides[1]->body}};
    bool known = recall(together, searched, &pair);
    tac_vec3 point = follow(people, &pair, sides, !known);
    for (size_t i = 0; i < 2; i++)
        if (sides[i]->kind == BELONGING_SENT)
            keep_from_landing(people->holding, &pair, sides[i], sides[1 - i]);
    physics_stop stop = {{rule_for(people->holding, &pair, sides, 0), rule_for(people->holding, &pair, sides, 1)}};
    if (!array_push(&together->near, pair) ||
        (!(stop.sides[0].pushed && stop.sides[1].pushed) && !array_push(&together->stops, stop)))
        return;
    bool felt = pair.met && sides[0]->kind != BELONGING_SENT && sides[1]->kind != BELONGING_SENT;
    for (size_t i = 0; felt && i < 2; i++)
        feel(people, sides[i], sides[1 - i]->owners, &pair, point, now);
}

static bool may_meet(const belonging *a, const belonging *b)
{
    return !(a->owners & b->owners) && (a->kind != BELONGING_SENT || b->kind != BELONGING_SENT) &&
           vec3_distance(a->centre, b->centre) < a->mass.radius + b->mass.radius + a->travel + b->travel + LOOK_AHEAD;
}

void company_meet(players *people, float dt)
{
    company *together = &people->together;
    props *scenery = people->holding->scenery;
    together->belongings.count = together->stops.count = together->earlier.count = 0;
    for (size_t i = 0; i < together->near.count; i++)
        if (!array_push(&together->earlier, together->near.items[i]))
            break;
    together->near.count = 0;
    if (people->all.used < 2 && !props_first_in(scenery, PROPS_STRAY, 0))
        return;
    FOR_EACH_PLAYER(person, people)
        list_player(people, person, dt);
    FOR_EACH_PROP_IN(item, scenery, PROPS_RESTLESS) {
        list_prop(people, item, dt);
        index_set_put(&scenery->groups[PROPS_RESTLESS], item->state.id.index,
                      is_carried(item) || !has_landed(&item->state));
    }

    contact_sets now = {{0}};
    size_t searched = 0;
    const belonging *items = together->belongings.items;
    for (size_t i = 0; i < together->belongings.count; i++)
        for (size_t j = i + 1; j < together->belongings.count; j++)
            if (may_meet(&items[i], &items[j]))
                meet(people, (const belonging *[]){&items[i], &items[j]}, &searched, now);
    FOR_EACH_PLAYER(person, people)
        part_from(people, person, now[person->state.id.index]);
    physics_stops_set(people->holding->engine, together->stops.items, together->stops.count);
}

void company_forget(players *people, player *person)
{
    uint32_t others = ~PLAYER_BIT(person->state.id.index);
    FOR_EACH_PLAYER(each, people) {
        uint32_t kept = each == person ? 0 : others;
        part_from(people, each, (uint32_t[]){kept, kept, kept});
    }
    FOR_EACH_PROP(item, people->holding->scenery) {
        prop_state *state = &item->state;
        state->stray = !has_landed(state) && !(state->senders & others);
        state->senders &= others;
        index_set_put(&people->holding->scenery->groups[PROPS_STRAY], state->id.index, state->stray);
    }
}

void company_free(company *together)
{
    array_free(&together->near);
    array_free(&together->earlier);
    array_free(&together->belongings);
    array_free(&together->stops);
}
