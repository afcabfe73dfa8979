#include "character/cast.h"

#include "base/error.h"
#include "base/text.h"
#include "character/conduct.h"
#include "character/ground.h"
#include "character/performing.h"
#include "character/placing.h"
#include "character/seat_errand.h"
#include "character/starting.h"
#include "character/whereabouts.h"
#include "import/defs.h"
#include "props/layers.h"

#include <string.h>

static const field rider_fields[] = {
    FIELD(rider, player, FIELD_UINTS),
    FIELD(rider, yaw, FIELD_FLOATS),
    FIELD(rider, head, FIELD_FLOATS),
    {0},
};

const field character_fields[] = {
    FIELD(character_state, id, FIELD_UINTS),
    FIELD(character_state, root, FIELD_FLOATS),
    FIELD(character_state, joints, FIELD_FLOATS),
    FIELD(character_state, activity, FIELD_FLOATS),
    FIELD(character_state, owner, FIELD_UINTS),
    FIELD(character_state, owned_seconds, FIELD_FLOATS),
    FIELD_OF(character_state, doll, ragdoll, ragdoll_fields),
    FIELD_OF(character_state, upright, standing, standing_fields),
    FIELD_OF(character_state, climb, ladder, ladder_fields),
    FIELD_OF(character_state, fall, falling, falling_fields),
    FIELD_OF(character_state, seat, seating, seating_fields),
    FIELD_OF(character_state, handled, handling, handling_fields),
    FIELD_OF(character_state, posable, limbs, limbs_fields),
    FIELD_OF(character_state, alive, life, life_fields),
    FIELD_OF(character_state, act, acting, acting_fields),
    FIELD_OF(character_state, look, face, face_fields),
    FIELD_OF(character_state, ridden, rider, rider_fields),
    FIELD_OF(character_state, sense, feeling, feeling_fields),
    FIELD_OF(character_state, done, deeds, deeds_fields),
    FIELD_OF(character_state, doing, undertaking, undertaking_fields),
    FIELD_OF(character_state, moves, gesturing, gesturing_fields),
    FIELD_OF(character_state, reacted, reflexes, reflexes_fields),
    FIELD_OF(character_state, mood, temper, temper_fields),
    FIELD_OF(character_state, lips, mouthing, mouthing_fields),
    FIELD(character_state, unchecked_seconds, FIELD_FLOATS),
    FIELD(character_state, lost_seconds, FIELD_FLOATS),
    FIELD(character_state, stasis, FIELD_BOOL),
    FIELD(character_state, stasis_holder, FIELD_UINTS),
    {0},
};

float character_mass(const character *self)
{
    /* People weigh about a litre of water for each litre, but clothes and toys are drawn larger than they weigh. */
    const tac_avatar *avatar = self->def->avatar;
    float square = avatar->bones.height * avatar->bones.height;
    float measured = clamp(1000 * avatar->volume, 18 * square, 22 * square);
    return self->def->mass > 0 ? self->def->mass : clamp(measured, 20, 130);
}

tac_pose character_eyes(const character *self)
{
    return pose_mul(self->state.joints[TAC_BONE_HEAD], pose_at(character_bones(self)->eyes));
}

tac_quat character_heading(const character *self)
{
    return quat_about(VEC3_UP, quat_heading(self->state.joints[TAC_BONE_HIPS].rotation));
}

/* ---- Coming and going ---- */

static void free_character(character *self)
{
    character_def_free(self->def);
    free(self);
}

static bool admit(cast *troupe, character *self, tac_error *error)
{
    const char *name = self->def->name;
    tac_character *id = &self->state.id;
    if (!feeling_is_sound(&self->state.sense))
        return error_set(error, TAC_ERROR_INVALID, "a touch on \"%s\" has a value that is out of range", name);
    if (slots_find(&troupe->all, name))
        return error_set(error, TAC_ERROR_INVALID, "there is already a character named \"%s\"", name);
    if (troupe->all.used >= TAC_MAX_CHARACTERS || id->index >= TAC_MAX_CHARACTERS)
        return error_set(error, TAC_ERROR_LIMIT, "a world holds at most %d characters", TAC_MAX_CHARACTERS);
    return slots_add(&troupe->all, self, name, &id->index, &id->generation) ||
           error_set(error, TAC_ERROR_MEMORY, "there is no place for character \"%s\"", name);
}

static void measure(character *self)
{
    physique_measure(&self->build, self->def->avatar, character_mass(self));
    self->model = balance_model_of(&self->build, self->def->avatar);
    sitter_measure(&self->shape, self->def->avatar);
}

static bool make_body(cast *troupe, character *self, tac_error *error)
{
    return ragdoll_create(troupe->engine, &self->state.doll, &self->build, self->def->avatar,
                          self->state.id.index * SEGMENTS, error);
}

static void destroy_body(cast *troupe, character *self)
{
    conduct_shake_off(troupe, self);
    ragdoll_destroy(troupe->holding->open, &self->state.doll);
}

static bool check_saved(const character_state *saved, tac_error *error)
{
    return (saved->owner < REGIMES && journey_is_sound(&saved->upright.task.trip) &&
            saved->upright.walk.foot <= TAC_RIGHT && saved->handled.led.side <= TAC_RIGHT &&
            saved->climb.from < RUNGS && saved->climb.to < RUNGS && saved->climb.goal < RUNGS &&
            saved->seat.order.posture < RUNGS && mouthing_is_sound(&saved->lips) &&
            gesturing_is_sound(&saved->moves)) ||
           error_set(error, TAC_ERROR_INVALID, "a character is in a mode or a posture that doesn't exist");
}

character *cast_add(cast *troupe, const tac_character_def *def, const character_state *saved, tac_error *error)
{
    character *self = calloc(1, sizeof *self);
    if (!self) {
        error_memory(error);
        return NULL;
    }
    self->def = character_def_copy(def, error);
    if (self->def && saved)
        self->state = *saved;
    if (!self->def || !check_saved(&self->state, error) || !admit(troupe, self, error)) {
        free_character(self);
        return NULL;
    }
    measure(self);
    tac_pose root = saved ? saved->root : placing_find(troupe, self);
    self->state.act.looping = !saved || saved->act.looping;
    if (!make_body(troupe, self, error)) {
        cast_remove(troupe, self);
        return NULL;
    }
    if (saved)
        return self;
    conduct_place(troupe, self, root);
    if (troupe->room && !def->seat)
        whereabouts_doubt(self);
    if (starting_take_up(troupe, self, error))
        return self;
    cast_remove(troupe, self);
    return NULL;
}

void cast_remove(cast *troupe, character *self)
{
    destroy_body(troupe, self);
    slots_remove(&troupe->all, self->state.id.index);
    free_character(self);
}

void cast_free(cast *troupe)
{
    for (size_t i = 0; i < troupe->all.all.count; i++)
        if (troupe->all.all.items[i].item)
            free_character(troupe->all.all.items[i].item);
    array_free(&troupe->all.all);
}

character *cast_get(const cast *troupe, tac_character id)
{
    return slots_get(&troupe->all, id.index, id.generation);
}

static bool same_player(tac_player a, tac_player b)
{
    return a.generation != 0 && a.index == b.index && a.generation == b.generation;
}

character *cast_of_body(const cast *troupe, physics_body body, segment *part)
{
    uint32_t tag = body ? physics_body_get_tag(troupe->engine, body) : 0;
    if (part)
        *part = tag_index(tag) % SEGMENTS;
    return tag_kind_of(tag) == TAG_SEGMENT ? troupe->all.all.items[tag_index(tag) / SEGMENTS].item : NULL;
}

bool character_is_ridden_by(const character *self, tac_player player)
{
    return same_player(self->state.ridden.player, player);
}

character *cast_ridden_by(const cast *troupe, tac_player player)
{
    FOR_EACH_CHARACTER(self, troupe)
        if (same_player(self->state.ridden.player, player))
            return self;
    return NULL;
}

void cast_forget_player(cast *troupe, tac_player player)
{
    FOR_EACH_CHARACTER(self, troupe) {
        if (same_player(self->state.ridden.player, player)) {
            acting_ease(self);
            self->state.ridden = (rider){0};
        }
        if (same_player(self->state.stasis_holder, player))
            self->state.stasis = false;
    }
}

tac_event *cast_add_event(cast *troupe, tac_event_type type, const character *self)
{
    tac_event *event = events_add(troupe->events, type);
    event->character = self->state.id;
    text_copy(event->character_name, sizeof event->character_name, self->def->name);
    return event;
}

/* ---- Changing ---- */

static bool redefine(cast *troupe, character *self, const tac_character_def *changed, tac_error *error)
{
    tac_character_def *def = character_def_copy(changed, error);
    if (!def)
        return false;
    character_def_free(self->def);
    self->def = def;
    troupe->all.all.items[self->state.id.index].name = def->name;
    return true;
}

tac_pose floor_under(const cast *troupe, const character *self)
{
    tac_pose root = self->state.root;
    tac_vec3 hips = self->state.joints[TAC_BONE_HIPS].position, place = hips;
    if (self->state.owner == REGIME_FALLING &&
        ground_below(troupe->engine, hips, 0.02f, 2 * character_bones(self)->height, &place.y))
        root.position = place;
    return root;
}

bool character_set_avatar(cast *troupe, character *self, const tac_avatar *avatar, tac_error *error)
{
    bool same_body = strcmp(avatar->asset, self->def->avatar->asset) == 0;
    tac_character_def changed = *self->def;
    changed.avatar = avatar;
    if (!redefine(troupe, self, &changed, error))
        return false;

    /* The colliders follow the skin, edits and all. */
    destroy_body(troupe, self);
    measure(self);
    if (!make_body(troupe, self, error)) {
        cast_add_event(troupe, TAC_EVENT_CHARACTER_REMOVED, self);
        cast_remove(troupe, self);
        return false;
    }
    if (!same_body) {
        self->state.act.finger.on = false;
        gesturing_abandon(troupe, self, "they were given another body");
        seating had = self->state.seat;
        journey trip = self->state.upright.task.trip;
        conduct_place(troupe, self, floor_under(troupe, self));
        if (!trip.to.quiet)
            journey_resume(self, &trip);
        seat_errand_resume(troupe, self, &had);
    }
    return true;
}

bool character_set_boundaries(cast *troupe, character *self, const tac_boundaries *boundaries, tac_error *error)
{
    tac_character_def changed = *self->def;
    changed.boundaries = boundaries;
    return redefine(troupe, self, &changed, error);
}

bool character_play(cast *troupe, character *self, const tac_clip *clip, bool loop, tac_error *error)
{
    tac_character_def changed = *self->def;
    changed.clip = clip;
    if (!redefine(troupe, self, &changed, error))
        return false;
    character_state *state = &self->state;
    acting_ease(self);
    if (clip)
        gesturing_stop_all(troupe, self);
    state->act.clip_time = 0;
    state->act.looping = loop;
    if (state->owner == REGIME_PERFORMING)
        performing_stop(troupe, self);
    if (clip && state->owner == REGIME_STANDING)
        conduct_hand_over(self, REGIME_PERFORMING);
    return true;
}
