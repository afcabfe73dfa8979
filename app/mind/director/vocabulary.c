#include "mind/director/vocabulary.h"

#include "mind/senses/wording.h"
#include "voice/gaze.h"

#include <math.h>
#include <string.h>

#define BESIDE 1.15f /* metres */
#define NEAR_ON_FLOOR 1.2f
#define NEAR_ON_SEAT 2.0f
#define FACING 0.9f /* the cosine of 25 degrees */

static const action_entry ENTRIES[ACTION_COUNT] = {
    [ACTION_NONE] = {"none", NULL, TAKES_NOTHING, false, "stay as they are"},
    [ACTION_SIT_ON] = {"sit_on", "sit_on", TAKES_SEAT, false, NULL},
    [ACTION_LIE_ON] = {"lie_on", "lie_on", TAKES_SEAT, false, NULL},
    [ACTION_JOIN_USER] = {"join_user", "join", TAKES_USER, false, "go beside the user, and sit or lie as they do"},
    [ACTION_SIT_WITH_USER] = {"sit_with_user", "sit_with", TAKES_USER, false, NULL},
    [ACTION_LIE_WITH_USER] = {"lie_with_user", "lie_with", TAKES_USER, false, NULL},
    [ACTION_COME_TO_USER] = {"come_to_user", "walk_to", TAKES_USER, false, NULL},
    [ACTION_FOLLOW_USER] = {"follow_user", "follow", TAKES_USER, false, NULL},
    [ACTION_FACE_USER] = {"face_user", "turn_to", TAKES_USER, true, "turn toward the user"},
    [ACTION_GO_TO] = {"go_to", "walk_to", TAKES_THING, false, NULL},
    [ACTION_GO_THERE] = {"go_there", "walk_to", TAKES_POINTED, false, "go where the user points"},
    [ACTION_GO_OUTSIDE] = {"go_outside", "go_outside", TAKES_NOTHING, false, NULL},
    [ACTION_COME_IN] = {"come_in", "come_in", TAKES_NOTHING, false, NULL},
    [ACTION_GET_UP] = {"get_up", "get_up", TAKES_NOTHING, false, NULL},
    [ACTION_STOP] = {"stop", "rest", TAKES_NOTHING, false, "stop what they are doing, and lower their hands"},
    [ACTION_SIT_ON_FLOOR] = {"sit_on_floor", "sit_on_floor", TAKES_NOTHING, false, NULL},
    [ACTION_LIE_ON_FLOOR] = {"lie_on_floor", "lie_down", TAKES_NOTHING, false, NULL},
    [ACTION_LIE_PRONE] = {"lie_prone", "lie_prone", TAKES_NOTHING, false, NULL},
    [ACTION_KNEEL] = {"kneel", "kneel", TAKES_NOTHING, false, NULL},
    [ACTION_HALF_KNEEL] = {"half_kneel", "half_kneel", TAKES_NOTHING, false, NULL},
    [ACTION_SIT_ON_HEELS] = {"sit_on_heels", "sit_on_heels", TAKES_NOTHING, false, NULL},
    [ACTION_HANDS_AND_KNEES] = {"hands_and_knees", "hands_and_knees", TAKES_NOTHING, false, NULL},
    [ACTION_LEAN_ON_ARMS] = {"lean_on_arms", "lean_on_arms", TAKES_NOTHING, false, NULL},
    [ACTION_LEAN_ON_ELBOWS] = {"lean_on_elbows", "lean_on_elbows", TAKES_NOTHING, false, NULL},
    [ACTION_RAISE_HAND] = {"raise_hand", "raise_hand", TAKES_SIDE, false, NULL},
    [ACTION_WAVE] = {"wave", "wave", TAKES_SIDE, false, NULL},
    [ACTION_NOD] = {"nod", "nod", TAKES_NOTHING, false, NULL},
    [ACTION_SHAKE_HEAD] = {"shake_head", "shake_head", TAKES_NOTHING, false, NULL},
    [ACTION_POINT_TO] = {"point_to", "point_to", TAKES_PART, false, NULL},
    [ACTION_DRAW_UP_KNEE] = {"draw_up_knee", "draw_up_knee", TAKES_SIDE, true, NULL},
    [ACTION_REST_ARM] = {"rest_arm", "rest_arm", TAKES_SIDE, true, NULL},
    [ACTION_ANIMATE] = {"animate", NULL, TAKES_ANIMATION, false, NULL},
};

const action_entry *vocabulary_entry(body_action action)
{
    return &ENTRIES[action];
}

/* ---- What can be done ---- */

static bool is_on_rung(const senses_snapshot *now, tac_rung rung_wanted)
{
    bool on_floor = now->self.mode == TAC_MODE_FLOOR || (now->self.mode == TAC_MODE_LYING && !now->on_seat);
    return on_floor && now->self.posture == rung_wanted;
}

static const seen_player *find_user(const senses_snapshot *now)
{
    return now->player_count > 0 && now->players[0].has_body ? &now->players[0] : NULL;
}

const seen_pointing *vocabulary_find_pointed(const senses_snapshot *now)
{
    const seen_player *user = find_user(now);
    for (int side = TAC_RIGHT; user && side >= TAC_LEFT; side--) {
        const seen_pointing *pointed = &user->hands[side].pointing;
        if (pointed->kind >= POINTED_FLOOR && strcmp(pointed->at.id, now->self.name.id) != 0)
            return pointed;
    }
    return NULL;
}

static bool has_seat(const senses_snapshot *now, tac_affordance use)
{
    for (size_t i = 0; i < now->surface_count; i++)
        if (now->surfaces[i].affords & use)
            return true;
    return false;
}

static const char *find_gesture_obstacle(const senses_snapshot *now, body_action action)
{
    bool propped = is_on_rung(now, TAC_RUNG_HANDS_AND_KNEES) || is_on_rung(now, TAC_RUNG_PRONE) ||
                   is_on_rung(now, TAC_RUNG_ON_ARMS) || is_on_rung(now, TAC_RUNG_ON_ELBOWS);
    bool rests = now->present.facts & (FACT_SITTING | FACT_LYING | FACT_KNEELING);
    if ((action == ACTION_RAISE_HAND || action == ACTION_WAVE || action == ACTION_REST_ARM) && propped)
        return "both arms are bearing weight";
    if (action == ACTION_REST_ARM && !rests)
        return "there is nothing to rest an arm on while standing";
    if (action == ACTION_DRAW_UP_KNEE &&
        (!rests || (now->present.facts & FACT_KNEELING) || is_on_rung(now, TAC_RUNG_PRONE)))
        return "a knee can be drawn up only when sitting or lying back";
    return action == ACTION_FACE_USER && is_on_rung(now, TAC_RUNG_PRONE) ? "one can't turn while lying face down"
                                                                         : NULL;
}

const char *vocabulary_find_obstacle(const action_offer *offer, body_action action)
{
    const senses_snapshot *now = offer->now;
    const action_entry *entry = &ENTRIES[action];
    if (action == ACTION_NONE)
        return NULL;
    if (offer->follow_up && !entry->is_habit)
        return "that is no follow-up";
    if (now->stasis)
        return "stasis is on, so the body can't move";
    if (now->self.mode == TAC_MODE_CARRIED || now->self.mode == TAC_MODE_FALLING)
        return now->self.mode == TAC_MODE_CARRIED ? "that can't be done while being carried"
                                                  : "that can't be done in a fall";
    if (entry->takes == TAKES_USER && !find_user(now) && action != ACTION_SIT_WITH_USER &&
        action != ACTION_LIE_WITH_USER && action != ACTION_JOIN_USER)
        return "there is nobody in sight to go to or face";
    if (entry->takes == TAKES_POINTED && !vocabulary_find_pointed(now))
        return "nobody is pointing at a place";
    if ((action == ACTION_GO_OUTSIDE || action == ACTION_COME_IN) && !now->cut_doors)
        return "there is no door to the outside";
    if (action == ACTION_ANIMATE && !offer->animations)
        return "no animation has been saved";
    return find_gesture_obstacle(now, action);
}

/* ---- What is already so ---- */

static bool is_with_user(const senses_snapshot *now, uint32_t postures, float within)
{
    const seen_player *user = find_user(now);
    tac_vec3 at = user ? user->eyes.position : now->self.centre, own = now->self.centre;
    return (now->present.facts & postures) && hypotf(at.x - own.x, at.z - own.z) < within;
}

static uint32_t find_user_posture(const senses_snapshot *now)
{
    const seen_player *user = find_user(now);
    if (!user)
        return FACT_SITTING | FACT_LYING;
    if (user->posture == TAC_POSTURE_STANDING)
        return FACT_STANDING;
    return user->posture == TAC_POSTURE_LYING ? FACT_LYING : FACT_SITTING;
}

/* Someone who is up on their feet or knees is sat with from a little way off. */
static float find_company_range(const senses_snapshot *now)
{
    const seen_player *user = find_user(now);
    if (!user || user->posture >= TAC_POSTURE_ON_HEELS)
        return BESIDE;
    return now->on_seat ? NEAR_ON_SEAT : NEAR_ON_FLOOR;
}

static bool faces_user(const senses_snapshot *now)
{
    const seen_player *user = find_user(now);
    tac_vec3 local = gaze_locate(now->frame, user ? user->eyes.position : now->frame.position);
    return (now->present.facts & FACT_TURNED) ||
           -local.z > FACING * hypotf(local.x, now->lies ? hypotf(local.y, local.z) : local.z);
}

static bool is_under_way(const senses_snapshot *now, body_action action)
{
    const seen_doing *doing = &now->doing;
    const action_entry *entry = &ENTRIES[action];
    bool with_user = now->player_count > 0 && strcmp(doing->target, now->players[0].name.id) == 0;
    if (action == ACTION_SIT_WITH_USER || action == ACTION_LIE_WITH_USER)
        return with_user && strcmp(doing->action, "join") == 0;
    return entry->act && strcmp(doing->action, entry->act) == 0 &&
           (entry->takes == TAKES_USER ? with_user : entry->takes == TAKES_NOTHING || entry->takes == TAKES_SIDE);
}

bool vocabulary_is_so(const senses_snapshot *now, body_action action)
{
    static const struct {
        tac_rung reached;
        uint32_t fact;
    } ENDS[ACTION_COUNT] = {
        [ACTION_SIT_ON_FLOOR] = {.reached = TAC_RUNG_SITTING},
        [ACTION_LIE_ON_FLOOR] = {.reached = TAC_RUNG_SUPINE},
        [ACTION_LIE_PRONE] = {.reached = TAC_RUNG_PRONE},
        [ACTION_KNEEL] = {.reached = TAC_RUNG_KNEELING},
        [ACTION_HALF_KNEEL] = {.reached = TAC_RUNG_HALF_KNEELING},
        [ACTION_SIT_ON_HEELS] = {.reached = TAC_RUNG_ON_HEELS},
        [ACTION_HANDS_AND_KNEES] = {.reached = TAC_RUNG_HANDS_AND_KNEES},
        [ACTION_LEAN_ON_ARMS] = {.reached = TAC_RUNG_ON_ARMS},
        [ACTION_LEAN_ON_ELBOWS] = {.reached = TAC_RUNG_ON_ELBOWS},
        [ACTION_GET_UP] = {.fact = FACT_STANDING},
        [ACTION_GO_OUTSIDE] = {.fact = FACT_OUTSIDE},
        [ACTION_RAISE_HAND] = {.fact = FACT_HAND_RAISED},
        [ACTION_DRAW_UP_KNEE] = {.fact = FACT_KNEE_UP},
        [ACTION_REST_ARM] = {.fact = FACT_ARM_RESTED},
    };
    uint32_t facts = now->present.facts;
    if (is_under_way(now, action))
        return true;
    /* Someone who is off to do something else won't stay as they are. */
    if (now->doing.action[0] && action < ACTION_RAISE_HAND && (now->doing.facts & ~FACT_WAVED))
        return false;
    switch (action) {
    case ACTION_JOIN_USER:
        return is_with_user(now, find_user_posture(now), BESIDE) ||
               (find_company_range(now) > BESIDE &&
                is_with_user(now, FACT_SITTING | FACT_LYING, find_company_range(now)));
    case ACTION_SIT_WITH_USER:
    case ACTION_LIE_WITH_USER:
        return is_with_user(now, action == ACTION_SIT_WITH_USER ? FACT_SITTING : FACT_LYING, find_company_range(now));
    case ACTION_COME_TO_USER:
        return is_with_user(now, ~0U, BESIDE);
    case ACTION_FACE_USER:
        return faces_user(now);
    case ACTION_COME_IN:
        return !(facts & FACT_OUTSIDE);
    case ACTION_STOP:
        return !now->doing.action[0] && !(facts & (FACT_HAND_RAISED | FACT_POINTING | FACT_KNEE_UP | FACT_ARM_RESTED));
    default:
        return (facts & ENDS[action].fact) || (ENDS[action].reached && is_on_rung(now, ENDS[action].reached));
    }
}

bool vocabulary_offers(const action_offer *offer, body_action action)
{
    const senses_snapshot *now = offer->now;
    if (ENTRIES[action].takes == TAKES_SEAT &&
        !has_seat(now, action == ACTION_LIE_ON ? TAC_AFFORDS_LIE : TAC_AFFORDS_SIT))
        return false;
    if (action == ACTION_GO_TO && now->surface_count + now->prop_count == 0)
        return false;
    return !vocabulary_find_obstacle(offer, action) && !vocabulary_is_so(now, action);
}
