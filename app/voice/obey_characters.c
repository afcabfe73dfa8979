/* Requests to characters, and dismissing them. */
#include "voice/listener_parts.h"

#include <math.h>
#include <string.h>

#define STANDING_EYES 1.35f /* metres; someone whose eyes are lower may be joined as they are */
#define LOOKING 0.94f       /* the cosine of 20 degrees */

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

#define MAX_PLANS 2

/* Of an `act` command. */
typedef struct plan {
    const char *action, *target;
    bool has_place;
    tac_vec3 place;
} plan;

/* One can sit on a table, but not for choice. */
static const tac_surface *find_nearest_seat(const exchange *talk, tac_affordance use)
{
    const tac_room *room = tac_world_get_room(talk->ears->world);
    const tac_room_info *info = room ? tac_room_get_info(room) : NULL;
    const tac_surface *best = NULL;
    for (size_t i = 0; info && i < info->surface_count; i++) {
        const tac_surface *each = info->surfaces[i];
        if ((each->affords & use) &&
            (each->label == TAC_LABEL_COUCH || each->label == TAC_LABEL_BED || each->label == TAC_LABEL_OTHER) &&
            (!best || gaze_distance(talk->eyes, each->pose.position) < gaze_distance(talk->eyes, best->pose.position)))
            best = each;
    }
    return best;
}

/* By its label, so that the library takes the best that can be reached, unless the speaker means one of them. */
static const char *name_place(const exchange *talk, named_place place)
{
    const tac_world *world = talk->ears->world;
    const tac_surface *piece = gaze_find_surface(world, talk->eyes, place.label);
    if (piece && (place.looked_at || place.label == TAC_LABEL_OTHER))
        return piece->id;
    if (place.label != TAC_LABEL_OTHER)
        return tac_label_name(place.label);
    /* A Quest calls an armchair a couch. */
    return gaze_find_surface(world, talk->eyes, TAC_LABEL_COUCH) ? "couch" : "chair";
}

/* What to try, best first. Returns how many. */
static size_t make_plans(const exchange *talk, const intent *wanted, tac_mode mode, plan plans[MAX_PLANS])
{
    const char *action = wanted->action, *player = talk->who->name;
    bool lies = strncmp(action, "lie_", 4) == 0;
    const char *on_seat = lies ? "lie_on" : "sit_on";
    bool has_seat = find_nearest_seat(talk, lies ? TAC_AFFORDS_LIE : TAC_AFFORDS_SIT) != NULL;
    size_t count = 0;
    if (strcmp(action, "sit_down") == 0) {
        if (has_seat)
            plans[count++] = (plan){.action = on_seat};
        plans[count++] = (plan){.action = "sit_on_floor"};
    } else if (strcmp(action, "sit_with") == 0 || strcmp(action, "lie_with") == 0) {
        bool stands = talk->eyes.position.y - talk->floor > STANDING_EYES;
        if (stands && has_seat)
            plans[count++] =
                (plan){on_seat, .target = find_nearest_seat(talk, lies ? TAC_AFFORDS_LIE : TAC_AFFORDS_SIT)->id};
        tac_vec3 before = gaze_compose(gaze_level(talk->eyes), (tac_pose){{0, 0, -1}, {0, 0, 0, 1}}).position;
        plans[count++] =
            stands ? (plan){on_seat, NULL, true, {before.x, talk->floor, before.z}} : (plan){"join", .target = player};
    } else if (wanted->goal == GOAL_GAZE) {
        tac_footing met;
        if (!gaze_find_footing(talk->ears->world, talk->eyes, &met))
            return 0;
        bool furniture = met.surface && met.surface->label != TAC_LABEL_FLOOR && met.surface->label != TAC_LABEL_WALL;
        if (strcmp(action, "walk_to") == 0)
            met.point.y = talk->floor;
        plans[count++] = furniture ? (plan){action, .target = met.surface->id} : (plan){action, NULL, true, met.point};
    } else {
        if (strcmp(action, "lie_down") == 0 && !wanted->on_floor && mode == TAC_MODE_SEATED && has_seat)
            plans[count++] = (plan){.action = on_seat};
        plans[count++] = (plan){action, .target = wanted->goal == GOAL_PLACE     ? name_place(talk, wanted->place)
                                                  : wanted->goal == GOAL_SPEAKER ? player
                                                                                 : NULL};
    }
    return count;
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
    exchange_say(talk, "%s will %s", name, words);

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
    plan plans[MAX_PLANS];
    size_t count = make_plans(talk, wanted, state.mode, plans);
    tac_error error = {.message = "Look at the place that you mean."};
    for (size_t i = 0; i < count; i++) {
        tac_command command =
            TAC_DEF(tac_command, .kind = TAC_COMMAND_ACT, .character = wanted->character, .action = plans[i].action,
                    .target = plans[i].target, .place = plans[i].has_place ? &plans[i].place : NULL);
        if (!tac_world_perform(world, &command, &error))
            continue;
        tell_of(talk, wanted->character, wanted, &plans[i]);
        exchange_say(talk, state.stasis ? ", once stasis is off." : ".");
        return true;
    }
    return exchange_refuse(talk, error.message);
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
    exchange_say(talk, "%s is dismissed.", def->name);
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
    exchange_say(talk, "%s is back.", afresh.name);
    forget_absentee(talk->ears, gone);
}
