/* What each command about a character does. */
#include "base/error.h"
#include "base/text.h"
#include "character/conduct.h"
#include "character/reactions.h"
#include "world/simulation.h"

#include <string.h>

/* An edit moves the skin by at most this share of the avatar's height. */
#define FURTHEST_EDIT 0.15f

static character *find_character(simulation *sim, const char *name, tac_error *error)
{
    character *self = slots_find(&sim->troupe.all, name);
    if (!self)
        error_set(error, TAC_ERROR_NOT_FOUND, "there is no character named \"%s\"", name);
    return self;
}

static bool add(simulation *sim, const tac_command *command, tac_error *error)
{
    const character *self = cast_add(&sim->troupe, command->character_def, NULL, error);
    if (self)
        cast_add_event(&sim->troupe, TAC_EVENT_CHARACTER_ADDED, self);
    return self != NULL;
}

static bool embody(simulation *sim, const tac_command *command, tac_error *error)
{
    const player *person = simulation_find_player(sim, command->player, error);
    character *self = person && command->character ? find_character(sim, command->character, error) : NULL;
    if (!person || (command->character && !self))
        return false;
    character *before = cast_ridden_by(&sim->troupe, person->state.id);
    if (self && self != before && self->state.ridden.player.generation)
        return error_set(error, TAC_ERROR_INVALID, "someone else embodies %s", self->def->name);
    if (before) {
        acting_ease(before);
        before->state.ridden = (rider){0};
    }
    if (self)
        self->state.ridden =
            (rider){person->state.id, quat_heading(quat_normalize(person->state.head.rotation)), QUAT_IDENTITY};
    return true;
}

static bool set_stasis(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    const player *person = command->player ? simulation_find_player(sim, command->player, error) : NULL;
    if (command->player && !person)
        return false;
    if (command->on)
        conduct_shake_off(&sim->troupe, self);
    self->state.stasis = command->on;
    self->state.stasis_holder = person && command->on ? person->state.id : (tac_player){0};
    return true;
}

static bool probe(simulation *sim, const character *self, const tac_command *command, tac_error *error)
{
    size_t count = command->point_count;
    float *distances = events_allocate(&sim->events, count * (sizeof(float) + sizeof(tac_region)));
    if (!distances)
        return error_memory(error);
    tac_region *regions = (void *)(distances + count);
    for (size_t first = 0; first < count; first += PROBES_AT_ONCE) {
        tac_skin_hit hits[PROBES_AT_ONCE];
        size_t some = count - first < PROBES_AT_ONCE ? count - first : PROBES_AT_ONCE;
        skin_probe_points(self->def->avatar->field, self->state.joints, command->points + first, some, hits);
        for (size_t i = 0; i < some; i++) {
            distances[first + i] = hits[i].distance;
            regions[first + i] = hits[i].region;
        }
    }
    tac_event *event = cast_add_event(&sim->troupe, TAC_EVENT_PROBED, self);
    event->distances = distances;
    event->regions = regions;
    event->count = count;
    return true;
}

static bool set_edits(simulation *sim, character *self, const skin_stroke *strokes, size_t count, tac_error *error)
{
    tac_avatar *edited = avatar_with_edits(self->def->avatar, strokes, count, error);
    bool ok = edited && character_set_avatar(&sim->troupe, self, edited, error);
    tac_avatar_release(edited);
    if (ok)
        cast_add_event(&sim->troupe, TAC_EVENT_SKIN_EDITED, self);
    return ok;
}

static bool edit_skin(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    const tac_avatar *avatar = self->def->avatar;
    tac_vec3 from = command->point_count ? command->points[0] : command->to;
    tac_skin_hit hit = skin_probe(avatar->field, self->state.joints, from);
    float distance = vec3_distance(hit.point, command->to), furthest = FURTHEST_EDIT * avatar->bones.height;
    if (distance > furthest)
        return error_set(error, TAC_ERROR_LIMIT, "that is %.2f m from the skin, and an edit moves it %.2f m at most",
                         distance, furthest);
    if (avatar->strokes.count >= MAX_SKIN_STROKES)
        return error_set(error, TAC_ERROR_LIMIT, "a skin keeps at most %d edits", MAX_SKIN_STROKES);
    skin_stroke *strokes = malloc((avatar->strokes.count + 1) * sizeof *strokes);
    if (!strokes)
        return error_memory(error);
    for (size_t i = 0; i < avatar->strokes.count; i++)
        strokes[i] = avatar->strokes.items[i];
    strokes[avatar->strokes.count] =
        skin_plan_stroke(avatar->field, self->state.joints, from, command->to, command->radius);
    bool ok = set_edits(sim, self, strokes, avatar->strokes.count + 1, error);
    free(strokes);
    return ok;
}

static bool undo_skin(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    const stroke_list *strokes = &self->def->avatar->strokes;
    if (strokes->count == 0)
        return error_set(error, TAC_ERROR_INVALID, "the skin of %s has no edits to undo", self->def->name);
    return set_edits(sim, self, strokes->items, command->all ? 0 : strokes->count - 1, error);
}

static bool speak(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    if (command->text) {
        tac_event *event = events_add_said(&sim->events, (actor){.side = TAC_NO_SIDE}, command->text);
        if (!event)
            return error_memory(error);
        event->character = self->state.id;
        text_copy(event->character_name, sizeof event->character_name, self->def->name);
    }
    mouthing_begin(&self->state.lips, command);
    return true;
}

bool simulation_direct(simulation *sim, const tac_command *command, tac_error *error)
{
    if (command->kind == TAC_COMMAND_ADD_CHARACTER)
        return add(sim, command, error);
    if (command->kind == TAC_COMMAND_EMBODY)
        return embody(sim, command, error);
    character *self = find_character(sim, command->character, error);
    if (!self)
        return false;
    switch (command->kind) {
    case TAC_COMMAND_REMOVE_CHARACTER:
        reactions_end(&sim->troupe, self);
        gesturing_abandon(&sim->troupe, self, "they were removed");
        undertaking_end(&sim->troupe, self, TAC_OUTCOME_FAILED, "they were removed");
        cast_add_event(&sim->troupe, TAC_EVENT_CHARACTER_REMOVED, self);
        cast_remove(&sim->troupe, self);
        return true;
    case TAC_COMMAND_SET_AVATAR:
        return character_set_avatar(&sim->troupe, self, command->avatar, error);
    case TAC_COMMAND_PLAY:
        return character_play(&sim->troupe, self, command->clip, command->loop, error);
    case TAC_COMMAND_EXPRESS:
        face_express(&self->state.look, command->expression, command->weight, command->seconds);
        return true;
    case TAC_COMMAND_ACT:
        return simulation_act(sim, self, command, error);
    case TAC_COMMAND_SPEAK:
        return speak(sim, self, command, error);
    case TAC_COMMAND_SET_MOOD:
        mood_set(&self->state.mood, command->valence, command->energy);
        return true;
    case TAC_COMMAND_ANIMATE:
        return gesturing_animate(&sim->troupe, self, command->animation, error);
    case TAC_COMMAND_PUSH:
        conduct_push(&sim->troupe, self, command->bone, command->impulse);
        return true;
    case TAC_COMMAND_SET_HOLD_MODE:
        self->state.posable.hold_mode = command->on;
        return true;
    case TAC_COMMAND_PROBE:
        return probe(sim, self, command, error);
    case TAC_COMMAND_SET_STASIS:
        return set_stasis(sim, self, command, error);
    case TAC_COMMAND_SET_BOUNDARIES:
        return character_set_boundaries(&sim->troupe, self, command->boundaries, error);
    case TAC_COMMAND_EDIT_SKIN:
        return edit_skin(sim, self, command, error);
    default:
        return undo_skin(sim, self, command, error);
    }
}
