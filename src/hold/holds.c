#include "hold/holds.h"

#include "hold/grab.h"
#include "hold/interactor.h"
#include "physics/measure.h"
#include "props/layers.h"

static const field grab_fields[] = {
    FIELD_OF(grab, joined, coupling, coupling_fields),
    FIELD(grab, support, FIELD_BOOL),
    FIELD(grab, behind, FIELD_FLOATS),
    FIELD(grab, gap_seconds, FIELD_FLOATS),
    FIELD(grab, meant_speed, FIELD_FLOATS),
    FIELD(grab, bias, FIELD_FLOATS),
    FIELD(grab, felt, FIELD_BOOL),
    FIELD_OF(grab, path, swing, swing_fields),
    {0},
};

const field holder_fields[] = {
    FIELD(holder_state, body, FIELD_UINTS),
    FIELD(holder_state, drive, FIELD_UINTS),
    FIELD_OF(holder_state, motion, physics_motion, motion_fields),
    FIELD(holder_state, goal, FIELD_FLOATS),
    FIELD(holder_state, last_goal, FIELD_FLOATS),
    FIELD(holder_state, target, FIELD_FLOATS),
    FIELD(holder_state, drift, FIELD_FLOATS),
    FIELD(holder_state, drift_spin, FIELD_FLOATS),
    FIELD(holder_state, force, FIELD_FLOATS),
    FIELD(holder_state, torque, FIELD_FLOATS),
    FIELD(holder_state, ride, FIELD_FLOATS),
    FIELD(holder_state, lag, FIELD_FLOATS),
    FIELD(holder_state, lag_turn, FIELD_FLOATS),
    FIELD(holder_state, tether, FIELD_FLOATS),
    FIELD(holder_state, touching, FIELD_BOOL),
    FIELD(holder_state, loose, FIELD_BOOL),
    FIELD_OF(holder_state, held, grab, grab_fields),
    {0},
};

bool holds_limb(const holds *all, const holder *hand)
{
    return held_body(hand) && tag_kind_of(physics_body_get_tag(all->engine, held_body(hand))) == TAG_SEGMENT;
}

uint32_t holds_count(const holds *all, physics_body body)
{
    uint32_t count = 0;
    FOR_EACH_HOLDER(hand, all)
        count += held_body(hand) == body;
    return count;
}

prop *held_prop(const holds *all, const holder *hand)
{
    return props_of_body(all->scenery, held_body(hand));
}

holder *holds_of_body(const holds *all, physics_body body)
{
    uint32_t tag = physics_body_get_tag(all->engine, body);
    return tag_kind_of(tag) == TAG_HOLDER ? all->table[tag_index(tag)] : NULL;
}

bool holds_add(holds *all, holder *hand, physics_body_def shape, tac_error *error)
{
    holder_state *state = &hand->state;
    state->motion.pose = pose_normalize(state->motion.pose);
    shape.id = state->body;
    shape.tag = tag_make(TAG_HOLDER, hand->index);
    shape.motion = state->motion;
    shape.layers = (physics_layers){LAYER_HAND | USER_LAYERS(1), LAYERS_ALL};
    shape.mass = hand->tuning->hand_mass;
    shape.inertia_scale = hand->tuning->hand_inertia_scale;
    shape.max_spin = hand->tuning->hand_spin;
    shape.sleepless = true;

    if (!driven_body_create(all->engine, &shape, &state->body, &state->drive, error))
        return false;
    all->table[hand->index] = hand;
    all->present |= UINT64_C(1) << hand->index;
    return true;
}

void holds_remove(holds *all, holder *hand)
{
    grab_release(all, hand, TAC_REASON_HOLDER_REMOVED);
    passes_forget_body(all->open, hand->state.body);
    physics_link_destroy(all->engine, hand->state.drive);
    physics_body_destroy(all->engine, hand->state.body);
    all->table[hand->index] = NULL;
    all->present &= ~(UINT64_C(1) << hand->index);
    hand->state = (holder_state){0};
}

void holds_forget_body(holds *all, physics_body body)
{
    grab_release_all(all, body, TAC_REASON_TARGET_INVALID);
    interactors_forget_body(all, body);
}

void holds_send_off(holds *all, prop *item, physics_motion motion)
{
    props_set_motion(all->scenery, item, motion);
    sockets_bring_along(all->seats, item->state.body);
}

void holder_retune(holds *all, holder *hand)
{
    physics_body_set_mass(all->engine, hand->state.body, hand->tuning->hand_mass, hand->tuning->hand_inertia_scale);
    physics_body_set_max_spin(all->engine, hand->state.body, hand->tuning->hand_spin);
}

void holder_place(holds *all, holder *hand)
{
    holder_state *state = &hand->state;
    body_place(all->engine, state->body, state->goal);
    state->motion = (physics_motion){.pose = state->goal};
    state->last_goal = state->target = state->goal;
    state->lag = state->lag_turn = VEC3_ZERO;
}

float holder_mass(const holds *all, const holder *hand)
{
    const prop *item = held_prop(all, hand);
    return hand->tuning->hand_mass + (item ? laden_mass(all->scenery, item) / (float)item->holders : 0);
}

void holds_note_step(holds *all, physics_contacts contacts, float step_seconds, float share)
{
    FOR_EACH_HOLDER(hand, all) {
        holder_state *state = &hand->state;
        physics_impulse impulse = physics_drive_get_impulse(all->engine, state->drive);
        state->force = vec3_mad(state->force, impulse.linear, share / step_seconds);
        state->torque = vec3_mad(state->torque, impulse.angular, share / step_seconds);

        for (size_t i = 0; i < contacts.count && !state->touching; i++) {
            const physics_contact *contact = &contacts.items[i];
            bool own = contact->a == state->body || contact->b == state->body || contact->a == held_body(hand) ||
                       contact->b == held_body(hand);
            state->touching = own && contact_is_firm(contact, step_seconds);
        }
    }
}

void holds_sense(holds *all)
{
    FOR_EACH_HOLDER(hand, all) {
        holder_state *state = &hand->state;
        state->motion = physics_body_get_motion(all->engine, state->body);
        if (motion_is_finite(state->motion))
            continue;
        holder_place(all, hand);
        state->force = state->torque = VEC3_ZERO;
        events_add_for(all->events, TAC_EVENT_RESET, hand->who);
    }
}
