#include "character/cast.h"

#include "base/error.h"
#include "base/text.h"
#include "character/placing.h"
#include "import/defs.h"

#include <string.h>

/* They look at the nearest player within this distance. */
#define ATTENTION 4.0f

/* How far an embodying player turns the head from the chest, and the share of that which the neck takes. */
#define WIDEST_NECK (85 * DEGREES)
#define NECK_SHARE 0.4f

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
    FIELD_OF(character_state, act, acting, acting_fields),
    FIELD_OF(character_state, look, face, face_fields),
    FIELD_OF(character_state, ridden, rider, rider_fields),
    FIELD(character_state, stasis, FIELD_BOOL),
    FIELD(character_state, stasis_holder, FIELD_UINTS),
    {0},
};

float character_mass(const character *self)
{
    /* People weigh about a litre of water for each litre, but clothes and toys are drawn larger than they weigh. */
    const tac_avatar *avatar = self->def->avatar;
    float square = avatar->bones.height * avatar->bones.height;
    float measured = clamp(1000 * avatar->volume, 17 * square, 28 * square);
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
    if (slots_find(&troupe->all, name))
        return error_set(error, TAC_ERROR_INVALID, "there is already a character named \"%s\"", name);
    if (troupe->all.used >= TAC_MAX_CHARACTERS || id->index >= TAC_MAX_CHARACTERS)
        return error_set(error, TAC_ERROR_LIMIT, "a world holds at most %d characters", TAC_MAX_CHARACTERS);
    return slots_add(&troupe->all, self, name, &id->index, &id->generation) ||
           error_set(error, TAC_ERROR_MEMORY, "there is no place for character \"%s\"", name);
}

character *cast_add(cast *troupe, const tac_character_def *def, const character_state *saved, tac_error *error)
{
    character *self = calloc(1, sizeof *self);
    if (!self) {
        error_memory(error);
        return NULL;
    }
    self->def = character_def_copy(def, error);
    if (self->def && saved) {
        self->state = *saved;
    } else if (self->def) {
        self->state.root = placing_find(troupe, self);
        self->state.act.looping = true;
        acting_pose(self, self->state.joints);
    }
    if (self->def && admit(troupe, self, error))
        return self;
    free_character(self);
    return NULL;
}

void cast_remove(cast *troupe, character *self)
{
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

bool character_set_avatar(cast *troupe, character *self, const tac_avatar *avatar, tac_error *error)
{
    bool same_body = strcmp(avatar->asset, self->def->avatar->asset) == 0;
    tac_character_def changed = *self->def;
    changed.avatar = avatar;
    if (!redefine(troupe, self, &changed, error))
        return false;
    if (same_body)
        return true;
    self->state.act.finger.on = false;
    self->state.act.fade = 0;
    acting_pose(self, self->state.joints);
    return true;
}

bool character_play(cast *troupe, character *self, const tac_clip *clip, bool loop, tac_error *error)
{
    bool was_playing = self->def->clip != NULL;
    tac_character_def changed = *self->def;
    changed.clip = clip;
    if (!redefine(troupe, self, &changed, error))
        return false;
    character_state *state = &self->state;
    acting_ease(self);
    state->act.clip_time = 0;
    state->act.looping = loop;
    if (was_playing) {
        tac_vec3 hips = state->joints[TAC_BONE_HIPS].position;
        state->root = (tac_pose){{hips.x, state->root.position.y, hips.z}, character_heading(self)};
    }
    return true;
}

/* ---- Each tick ---- */

static const tac_vec3 *nearest_face(const cast *troupe, const character *self)
{
    const tac_vec3 *nearest = NULL;
    tac_vec3 eyes = character_eyes(self).position;
    for (size_t i = 0; !self->state.ridden.player.generation && i < troupe->visitor_count; i++) {
        const tac_vec3 *head = &troupe->visitors[i].head.position;
        if (vec3_distance(*head, eyes) < (nearest ? vec3_distance(*nearest, eyes) : ATTENTION))
            nearest = head;
    }
    return nearest;
}

static void show_rider(const cast *troupe, character *self)
{
    character_state *state = &self->state;
    for (size_t i = 0; i < troupe->visitor_count; i++)
        if (same_player(troupe->visitors[i].id, state->ridden.player))
            state->ridden.head = quat_mul(quat_about(VEC3_UP, -state->ridden.yaw), troupe->visitors[i].tracked);
    tac_quat chest = state->joints[TAC_BONE_UPPER_CHEST].rotation;
    tac_vec3 turn = quat_error(chest, quat_mul(character_heading(self), state->ridden.head));
    /* Looking straight back, either way round is as short, so the turn fades instead of flipping. */
    turn = vec3_limit(turn, fminf(WIDEST_NECK, 3 * (PI - vec3_length(turn))));
    state->joints[TAC_BONE_NECK].rotation = quat_turned(chest, vec3_scale(turn, NECK_SHARE));
    for (tac_bone bone = TAC_BONE_HEAD; bone <= TAC_BONE_JAW; bone++)
        state->joints[bone].rotation = quat_turned(chest, turn);
    skeleton_pose(character_bones(self), 1, state->joints);
}

static void act(cast *troupe, character *self, float dt)
{
    static const tac_bone ends[] = {TAC_BONE_HEAD, TAC_BONE_LEFT_HAND, TAC_BONE_RIGHT_HAND, TAC_BONE_LEFT_FOOT,
                                    TAC_BONE_RIGHT_FOOT};
    character_state *state = &self->state;
    if (acting_advance(self, dt) && character_play(troupe, self, NULL, false, NULL))
        cast_add_event(troupe, TAC_EVENT_CLIP_ENDED, self);
    tac_vec3 before[COUNT_OF(ends)];
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        before[i] = state->joints[ends[i]].position;
    acting_pose(self, state->joints);
    if (state->ridden.player.generation)
        show_rider(troupe, self);
    float speed = 0;
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        speed = fmaxf(speed, vec3_distance(before[i], state->joints[ends[i]].position) / dt);
    state->activity = lerp(state->activity, speed, smoothing(dt, 0.1f));
}

void cast_pose(cast *troupe, double time, float dt)
{
    FOR_EACH_CHARACTER(self, troupe) {
        if (self->state.stasis) {
            self->state.activity = 0;
            continue;
        }
        act(troupe, self, dt);
        face_update(self, nearest_face(troupe, self), time, dt);
    }
}
