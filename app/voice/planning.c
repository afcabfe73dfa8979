#include "voice/planning.h"

#include "tactus/tactus.h"
#include "voice/gaze.h"
#include "wire/failure.h"

#include <string.h>

#define STANDING_EYES 1.35f /* metres; someone whose eyes are lower may be joined as they are */
#define MAX_PLANS 2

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

/* "There" and "that" go by a pointing arm, and without one by the eyes. */
static tac_pose shown_by(const requester *by)
{
    return gaze_is_tracked(by->pointer) ? by->pointer : by->eyes;
}

/* By its label, so that the library takes the best that can be reached, unless the speaker means one of them. */
static const char *name_place(const tac_world *world, const requester *by, named_place place)
{
    const tac_surface *piece = gaze_find_surface(world, shown_by(by), place.label);
    if (piece && (place.looked_at || place.label == TAC_LABEL_OTHER))
        return piece->id;
    if (place.label != TAC_LABEL_OTHER)
        return tac_label_name(place.label);
    /* A Quest calls an armchair a couch. */
    return gaze_find_surface(world, by->eyes, TAC_LABEL_COUCH) ? "couch" : "chair";
}

/* What to try, best first. Returns how many. */
static size_t make_plans(const tac_world *world, const requester *by, const intent *wanted, tac_mode mode,
                         plan plans[MAX_PLANS])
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
        bool stands = by->eyes.position.y - by->floor > STANDING_EYES;
        if (stands && has_seat)
            plans[count++] =
                (plan){on_seat, .target = find_nearest_seat(world, by, lies ? TAC_AFFORDS_LIE : TAC_AFFORDS_SIT)->id};
        tac_vec3 before = gaze_compose(gaze_level(by->eyes), (tac_pose){{0, 0, -1}, {0, 0, 0, 1}}).position;
        plans[count++] =
            stands ? (plan){on_seat, NULL, true, {before.x, by->floor, before.z}} : (plan){"join", .target = player};
    } else if (wanted->goal == GOAL_GAZE) {
        tac_footing met;
        if (!gaze_find_footing(world, shown_by(by), &met))
            return 0;
        bool furniture = met.surface && met.surface->label != TAC_LABEL_FLOOR && met.surface->label != TAC_LABEL_WALL;
        if (strcmp(action, "walk_to") == 0)
            met.point.y = by->floor;
        plans[count++] = furniture ? (plan){action, .target = met.surface->id} : (plan){action, NULL, true, met.point};
    } else {
        if (strcmp(action, "lie_down") == 0 && !wanted->on_floor && mode == TAC_MODE_SEATED && has_seat)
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

bool planning_perform(tac_world *world, const requester *by, const intent *wanted, plan *done, tac_error *error)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    tac_character_get_state(world, tac_character_find(world, wanted->character), &state);
    plan plans[MAX_PLANS];
    size_t count = make_plans(world, by, wanted, state.mode, plans);
    for (size_t i = 0; i < count; i++) {
        *done = plans[i];
        if (plan_perform(world, wanted->character, done, error))
            return true;
    }
    return count == 0 && failure(error, TAC_ERROR_NOT_FOUND, "Look at the place that you mean.");
}
