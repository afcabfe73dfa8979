#include "voice/planning.h"

#include "tactus/tactus.h"
#include "voice/gaze.h"
#include "wire/failure.h"

#include <math.h>
#include <string.h>

/* Metres. `join` sits beside someone whose eyes are no higher over what is under them, and otherwise only walks. */
#define SITTING_EYES 0.98f

/* From someone's feet: to the hips of one who joins them on the floor, at the least; to where that one stands to get
 * down, a leg's length ahead of the hips; and to one who is with them already. */
#define COMPANY 0.9f
#define STANDING_ROOM 0.58f
#define STILL_COMPANY 1.2f

/* The cosine of 41 degrees. Turned so far from someone, one's legs pass them, and one can sit nearer. */
#define ASLANT 0.75f

/* A bed is sat on only if it is this much nearer than a couch or a chair. */
#define BED_HANDICAP 2.5f

#define FLOOR_SPOTS 7 /* from their left to their right, by way of the front */
#define MAX_PLANS (FLOOR_SPOTS + 3)

static float weigh_seat(const requester *by, const tac_surface *seat, tac_affordance use)
{
    bool is_second_best = use == TAC_AFFORDS_SIT && seat->label == TAC_LABEL_BED;
    return gaze_distance(by->eyes, seat->pose.position) + (is_second_best ? BED_HANDICAP : 0);
}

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
            (!best || weigh_seat(by, each, use) < weigh_seat(by, best, use)))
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

static float measure_leg(const tac_world *world, tac_character who)
{
    tac_pose hip = {0}, knee = {0}, ankle = {0};
    tac_character_get_joint(world, who, TAC_BONE_LEFT_UPPER_LEG, &hip);
    tac_character_get_joint(world, who, TAC_BONE_LEFT_LOWER_LEG, &knee);
    tac_character_get_joint(world, who, TAC_BONE_LEFT_FOOT, &ankle);
    return gaze_span(hip.position, knee.position) + gaze_span(knee.position, ankle.position);
}

/* The nearest to someone that one can sit, whose heading has this cosine to them. */
static float find_reach(float leg, float faces)
{
    float spare = STANDING_ROOM * STANDING_ROOM - leg * leg * (1 - faces * faces);
    return spare > 0 ? fmaxf(COMPANY, leg * faces + sqrtf(spare)) : COMPANY;
}

/* Sent to a point on the floor, they keep their heading. So the best spots are those from which it faces the asker. */
static size_t plan_floor_spots(const tac_world *world, const requester *by, tac_character who, const char *action,
                               plan plans[FLOOR_SPOTS])
{
    tac_pose hips = {0};
    tac_character_get_joint(world, who, TAC_BONE_HIPS, &hips);
    tac_pose feet = gaze_level(by->eyes);
    feet.position.y = by->floor;
    float leg = measure_leg(world, who), costs[FLOOR_SPOTS];
    for (size_t i = 0; i < FLOOR_SPOTS; i++) {
        float angle = (float)M_PI * (float)i / (FLOOR_SPOTS - 1);
        tac_vec3 way = {-cosf(angle), 0, -sinf(angle)};
        float faces = gaze_alignment((tac_pose){gaze_apply(feet, way), gaze_level(hips).rotation}, feet.position);
        float reach = find_reach(leg, faces), cost = fabsf(faces - ASLANT);
        tac_vec3 spot = gaze_apply(feet, (tac_vec3){reach * way.x, 0, reach * way.z});
        size_t at = i;
        for (; at > 0 && costs[at - 1] > cost; at--) {
            costs[at] = costs[at - 1];
            plans[at] = plans[at - 1];
        }
        costs[at] = cost;
        plans[at] = (plan){action, NULL, true, spot};
    }
    return FLOOR_SPOTS;
}

/* Every one of these ends with them sitting, or lying. */
static size_t plan_company(const tac_world *world, const requester *by, bool lies, tac_character who,
                           const tac_character_state *state, plan plans[MAX_PLANS])
{
    const char *on_seat = lies ? "lie_on" : "sit_on";
    const tac_surface *seat = find_nearest_seat(world, by, lies ? TAC_AFFORDS_LIE : TAC_AFFORDS_SIT);
    tac_vec3 level_with_them = {by->eyes.position.x, state->centre.y, by->eyes.position.z};
    size_t count = 0;
    if (is_off_their_feet(world, by))
        plans[count++] = (plan){"join", .target = by->name};
    if (seat)
        plans[count++] = (plan){on_seat, .target = seat->id};
    /* Getting down where they stand takes them backward, away from the asker. */
    if (state->mode != TAC_MODE_FLOOR || gaze_span(level_with_them, state->centre) > STILL_COMPANY)
        count += plan_floor_spots(world, by, who, on_seat, plans + count);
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
        count = plan_company(world, by, lies, tac_character_find(world, wanted->character), state, plans);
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
