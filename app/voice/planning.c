#include "voice/planning.h"

#include "tactus/tactus.h"
#include "voice/gaze.h"
#include "wire/failure.h"

#include <string.h>

/* Metres. `join` sits beside someone whose eyes are no higher over what is under them, and otherwise only walks. */
#define SITTING_EYES 0.98f

/* From someone on their feet, within which one sits down on the spot; from further, one comes this near. */
#define COMPANY 1.7f

#define MAX_PLANS 4

/* One can sit on a table, but not for choice. */
static const tac_surface *find_nearest_seat(const tac_world *world, const requester *by, tac_affordance use)
{
    const tac_room *room = tac_world_get_room(world);
    const tac_room_info *info = room ? tac_room_get_info(room) : NULL;
    const tac_surface *best = NULL;
    for (size_t i = 0; info && i < info->surface_count; i++) {
        const tac_surface *each = info->surfaces[i];
        if ((each->affords & use) &&
            (each->label == TAC_LABEL_COUCH || each->label == TAC_LABEL_BED || each->label == TAC_LABEL_OTHER) &&
            (!best || gaze_distance(by->eyes, each->pose.position) < gaze_distance(by->eyes, best->pose.position)))
            best = each;
    }
    return best;
}

/* "There" and "that" go by an arm that points at a place, and without one by the eyes. */
static tac_pose shown_by(const tac_world *world, const requester *by)
{
    tac_footing met;
    return gaze_find_footing(world, by->pointer, &met) ? by->pointer : by->eyes;
}

/* By its label, so that the library takes the best that can be reached, unless the speaker means one of them. */
static const char *name_place(const tac_world *world, const requester *by, named_place place)
{
    const tac_surface *piece = gaze_find_surface(world, shown_by(world, by), place.label);
    if (piece && (place.looked_at || place.label == TAC_LABEL_OTHER))
        return piece->id;
    if (place.label != TAC_LABEL_OTHER)
        return tac_label_name(place.label);
    /* A Quest calls an armchair a couch. */
    return gaze_find_surface(world, by->eyes, TAC_LABEL_COUCH) ? "couch" : "chair";
}

static bool is_off_their_feet(const tac_world *world, const requester *by)
{
    float under = by->floor;
    for (int i = 0; i < 2; i++) {
        /* Someone who leans forward has their seat behind their eyes. */
        tac_vec3 over = gaze_apply(gaze_level(by->eyes), (tac_vec3){0, 0, 0.3f * (float)i});
        tac_footing met = TAC_DEF(tac_footing);
        if (tac_world_find_support(world, over, SITTING_EYES, &met) && met.surface && met.surface->seat > 0)
            under = met.surface->seat;
    }
    return by->eyes.position.y - under <= SITTING_EYES;
}

/* Every one of these ends with them sitting, or lying. */
static size_t plan_company(const tac_world *world, const requester *by, bool lies, tac_vec3 from, plan plans[MAX_PLANS])
{
    const char *on_seat = lies ? "lie_on" : "sit_on";
    const tac_surface *seat = find_nearest_seat(world, by, lies ? TAC_AFFORDS_LIE : TAC_AFFORDS_SIT);
    tac_vec3 feet = {by->eyes.position.x, by->floor, by->eyes.position.z};
    from.y = feet.y;
    size_t count = 0;
    if (is_off_their_feet(world, by))
        plans[count++] = (plan){"join", .target = by->name};
    if (seat)
        plans[count++] = (plan){on_seat, .target = seat->id};
    if (gaze_span(feet, from) > COMPANY)
        plans[count++] = (plan){on_seat, NULL, true, gaze_apply(gaze_toward(feet, from), (tac_vec3){0, 0, -COMPANY})};
    plans[count++] = (plan){.action = lies ? "lie_down" : "sit_on_floor"};
    return count;
}

/* What to try, best first. Returns how many. */
static size_t make_plans(const tac_world *world, const requester *by, const intent *wanted,
                         const tac_character_state *state, plan plans[MAX_PLANS])
{
    const char *action = wanted->action, *player = by->name;
    bool lies = strncmp(action, "lie_", 4) == 0;
    const char *on_seat = lies ? "lie_on" : "sit_on";
    bool has_seat = find_nearest_seat(world, by, lies ? TAC_AFFORDS_LIE : TAC_AFFORDS_SIT) != NULL;
    size_t count = 0;
    bool with = strcmp(action, "sit_with") == 0 || strcmp(action, "lie_with") == 0;
    if (strcmp(action, "sit_down") == 0 || (with && !gaze_is_tracked(by->eyes))) {
        if (has_seat)
            plans[count++] = (plan){.action = on_seat};
        plans[count++] = (plan){.action = lies ? "lie_down" : "sit_on_floor"};
    } else if (with) {
        count = plan_company(world, by, lies, state->centre, plans);
    } else if (wanted->goal == GOAL_GAZE) {
        tac_footing met;
        if (!gaze_find_footing(world, shown_by(world, by), &met))
            return 0;
        bool furniture = met.surface && met.surface->label != TAC_LABEL_FLOOR && met.surface->label != TAC_LABEL_WALL;
        if (strcmp(action, "walk_to") == 0)
            met.point.y = by->floor;
        plans[count++] = furniture ? (plan){action, .target = met.surface->id} : (plan){action, NULL, true, met.point};
    } else {
        if (strcmp(action, "lie_down") == 0 && !wanted->on_floor && state->mode == TAC_MODE_SEATED && has_seat)
            plans[count++] = (plan){.action = on_seat};
        plans[count++] = (plan){action, .target = wanted->goal == GOAL_PLACE     ? name_place(world, by, wanted->place)
                                                  : wanted->goal == GOAL_SPEAKER ? player
                                                                                 : NULL};
    }
    return count;
}

bool plan_perform(tac_world *world, const char *character_name, const plan *chosen, tac_error *error)
{
    tac_command command =
        TAC_DEF(tac_command, .kind = TAC_COMMAND_ACT, .character = character_name, .action = chosen->action,
                .target = chosen->target, .place = chosen->has_place ? &chosen->place : NULL);
    return tac_world_perform(world, &command, error);
}

/* With no room beside someone, `join` is taken up all the same, and only stands by them. */
static bool only_stands_by(const tac_world *world, const plan *taken, size_t first_event)
{
    tac_events events = tac_world_get_events(world);
    for (size_t i = first_event; i < events.count; i++)
        if (events.items[i]->type == TAC_EVENT_COMPROMISED && strstr(events.items[i]->text, "they stand"))
            return strcmp(taken->action, "join") == 0;
    return false;
}

bool planning_perform(tac_world *world, const requester *by, const intent *wanted, plan *done, tac_error *error)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    tac_character_get_state(world, tac_character_find(world, wanted->character), &state);
    plan plans[MAX_PLANS];
    size_t count = make_plans(world, by, wanted, &state, plans);
    for (size_t i = 0; i < count; i++) {
        *done = plans[i];
        size_t first_event = tac_world_get_events(world).count;
        if (plan_perform(world, wanted->character, done, error) &&
            !(i + 1 < count && only_stands_by(world, done, first_event)))
            return true;
    }
    return count == 0 && failure(error, TAC_ERROR_NOT_FOUND, "Look at the place that you mean.");
}
