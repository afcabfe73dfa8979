/* Requests to characters, and dismissing them. */
#include "voice/listener_parts.h"
#include "voice/planning.h"

#include <math.h>
#include <string.h>

#define LOOKING 0.94f /* the cosine of 20 degrees */

/* The one who is named, or else addressed, or else looked at, or else nearest. */
tac_character choose_character(exchange *talk, const char *name, bool refuses)
{
    const tac_world *world = talk->ears->world;
    name = name ? name : talk->addressee;
    tac_character best = name ? tac_character_find(world, name) : (tac_character){0};
    float least = INFINITY;
    for (tac_character each = {0}; !name && (each = tac_character_next(world, each)).generation;) {
        tac_character_state state = TAC_DEF(tac_character_state);
        tac_character_get_state(world, each, &state);
        float aligned =
            fmaxf(gaze_alignment(talk->eyes, state.centre), gaze_alignment(talk->eyes, state.eyes.position));
        float cost = aligned > LOOKING ? -aligned : gaze_distance(talk->eyes, state.centre);
        if (!best.generation || cost < least) {
            least = cost;
            best = each;
        }
    }
    if (!best.generation && refuses)
        exchange_refuse(talk, find_absentee(talk->ears, name)
                                  ? "They have been dismissed. Say \"Computer, return the character\"."
                                  : "There is no character here.");
    return best;
}

/* ---- Requests ---- */

bool request_is_a_walk(const intent *wanted)
{
    return strcmp(wanted->action, "walk_to") == 0 || strcmp(wanted->action, "go_outside") == 0 ||
           strcmp(wanted->action, "come_in") == 0;
}

static void tell_of(exchange *talk, const char *name, const intent *wanted, const plan *done)
{
    static const struct {
        const char *action, *words;
    } DEEDS[] = {
        {"half_kneel", "kneel on one knee"},
        {"kneel", "kneel"},
        {"hands_and_knees", "get on their hands and knees"},
        {"lie_prone", "lie face down"},
        {"sit_on_heels", "sit on their heels"},
        {"lean_on_arms", "lean back on their arms"},
        {"lean_on_elbows", "lean back on their elbows"},
        {"lie_down", "lie on the floor"},
        {"sit_on_floor", "sit on the floor"},
        {"get_up", "stand up"},
        {"rest", "stay where they are"},
        {"sit_on", "sit"},
        {"lie_on", "lie"},
        {"join", "join"},
        {"follow", "follow"},
        {"walk_to", "walk"},
        {"turn_to", "turn"},
        {"go_outside", "go outside"},
        {"come_in", "come in"},
    };
    const char *words = done->action;
    for (size_t i = 0; i < COUNT(DEEDS); i++)
        words = strcmp(DEEDS[i].action, done->action) == 0 ? DEEDS[i].words : words;
    exchange_say(talk, "%s will %s", listener_call(talk->ears, name), words);

    const char *link = strstr(done->action, "_to") ? " to" : strstr(done->action, "_on") ? " on" : "";
    const tac_room *room = tac_world_get_room(talk->ears->world);
    const tac_surface *piece = room && done->target ? tac_room_find(room, done->target) : NULL;
    if (done->has_place)
        exchange_say(talk, wanted->goal == GOAL_SPEAKER ? " by you" : " there");
    else if (done->target == talk->who->name)
        exchange_say(talk, "%s you", link);
    else if (done->target)
        exchange_say(talk, "%s the %s", link,
                     !piece         ? done->target
                     : piece->label ? tac_label_name(piece->label)
                                    : "seat");
    else if (strcmp(words, "sit") == 0 || strcmp(words, "lie") == 0)
        exchange_say(talk, " down");
}

bool obey_request(exchange *talk, const intent *wanted)
{
    tac_world *world = talk->ears->world;
    tac_character_state state = TAC_DEF(tac_character_state);
    tac_character_get_state(world, tac_character_find(world, wanted->character), &state);
    requester by = {.name = talk->who->name, .eyes = talk->eyes, .floor = talk->floor};
    pointing_find(&talk->ears->arms, tac_player_find(world, by.name), TAC_NO_SIDE, &by.pointer);
    plan done;
    tac_error error;
    if (!planning_perform(world, &by, wanted, &done, &error))
        return exchange_refuse(talk, error.message);
    tell_of(talk, wanted->character, wanted, &done);
    exchange_say(talk, state.stasis ? ", once stasis is off." : ".");
    return true;
}

/* ---- Dismissing ---- */

/* Without a name, the last to go. */
absentee *find_absentee(listener *self, const char *name)
{
    for (size_t i = self->absent_count; i-- > 0;)
        if (!name || strcmp(self->absent[i].def->name, name) == 0)
            return &self->absent[i];
    return NULL;
}

void forget_absentee(listener *self, absentee *forgotten)
{
    tac_character_def_destroy(forgotten->def);
    memmove(forgotten, forgotten + 1, (size_t)(&self->absent[--self->absent_count] - forgotten) * sizeof *forgotten);
}

static const char *room_asset(const tac_world *world)
{
    const tac_room *room = tac_world_get_room(world);
    return room ? tac_room_get_info(room)->asset : "";
}

void obey_dismiss(exchange *talk, const intent *wanted)
{
    listener *self = talk->ears;
    tac_character leaver = choose_character(talk, wanted->character, true);
    if (!leaver.generation)
        return;
    tac_error error;
    tac_character_def *def = tac_character_describe(self->world, leaver, &error);
    if (!def || !tac_world_perform(self->world,
                                   &TAC_DEF(tac_command, .kind = TAC_COMMAND_REMOVE_CHARACTER, .character = def->name),
                                   &error)) {
        tac_character_def_destroy(def);
        exchange_refuse(talk, error.message);
        return;
    }
    if (self->absent_count == TAC_MAX_CHARACTERS)
        forget_absentee(self, self->absent);
    absentee *gone = &self->absent[self->absent_count++];
    gone->def = def;
    snprintf(gone->room, sizeof gone->room, "%s", room_asset(self->world));
    exchange_say(talk, "%s is dismissed.", listener_call(self, def->name));
}

void obey_return(exchange *talk, const intent *wanted)
{
    absentee *gone = find_absentee(talk->ears, wanted->character);
    if (!gone) {
        exchange_say(talk, "Nobody has been dismissed%s%s.", wanted->character ? " who is called " : "",
                     wanted->character ? wanted->character : "");
        return;
    }
    /* If their place is gone or taken, they come back on free floor. */
    tac_character_def afresh = *gone->def;
    afresh.pose = (tac_pose){0};
    afresh.seat = NULL;
    afresh.posture = TAC_RUNG_STANDING;
    tac_world *world = talk->ears->world;
    bool back = strcmp(gone->room, room_asset(world)) == 0 &&
                tac_world_perform(
                    world, &TAC_DEF(tac_command, .kind = TAC_COMMAND_ADD_CHARACTER, .character_def = gone->def), NULL);
    if (!back &&
        !exchange_perform(talk, &TAC_DEF(tac_command, .kind = TAC_COMMAND_ADD_CHARACTER, .character_def = &afresh)))
        return;
    exchange_say(talk, "%s is back.", listener_call(talk->ears, afresh.name));
    forget_absentee(talk->ears, gone);
}
