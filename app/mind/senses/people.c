/* How the players and the characters are, for a snapshot. */
#include "mind/senses/senses_parts.h"

#include <math.h>
#include <string.h>

#define LOOKING 0.9f      /* the cosine of 25 degrees */
#define BODY_RADIUS 0.25f /* metres from a character's bones, within which a ray points at them */
#define PROP_SLACK 0.997f /* the cosine of 4.5 degrees, by which it may miss a small prop */

static seen_name name_as_given(const char *id)
{
    seen_name name = {0};
    wording_print(name.id, sizeof name.id, "%s", id);
    wording_copy(name.called, sizeof name.called, id);
    return name;
}

static void rename_one(seen_name *name, const char *id, const char *called, const char *pronouns)
{
    if (strcmp(name->id, id) != 0)
        return;
    if (called && called[0])
        wording_copy(name->called, sizeof name->called, called);
    if (pronouns && pronouns[0])
        wording_copy(name->pronouns, sizeof name->pronouns, pronouns);
}

void snapshot_rename(senses_snapshot *self, const char *id, const char *called, const char *pronouns)
{
    rename_one(&self->self.name, id, called, pronouns);
    for (size_t i = 0; i < self->player_count; i++)
        rename_one(&self->players[i].name, id, called, pronouns);
    for (size_t i = 0; i < self->other_count; i++)
        rename_one(&self->others[i].name, id, called, pronouns);
}

/* ---- Characters ---- */

seen_character people_see_character(const tac_world *world, tac_character who, const tac_character_state *state)
{
    seen_character seen = {.name = name_as_given(tac_character_get_def(world, who)->name),
                           .mode = state->mode,
                           .posture = state->posture,
                           .centre = state->centre};
    tac_footing under = TAC_DEF(tac_footing);
    if (state->surface[0])
        seen.support = wording_of_target(world, state->surface);
    else if (tac_character_find_support(world, who, &under))
        seen.support = surroundings_name_footing(world, &under);
    return seen;
}

static uint32_t find_posture_facts(const tac_character_state *state)
{
    static const uint32_t RUNGS[] = {
        [TAC_RUNG_HALF_KNEELING] = FACT_KNEELING,
        [TAC_RUNG_KNEELING] = FACT_KNEELING,
        [TAC_RUNG_HANDS_AND_KNEES] = FACT_KNEELING,
        [TAC_RUNG_PRONE] = FACT_LYING,
        [TAC_RUNG_ON_HEELS] = FACT_KNEELING | FACT_SITTING,
        [TAC_RUNG_ON_ARMS] = FACT_SITTING,
        [TAC_RUNG_ON_ELBOWS] = FACT_SITTING | FACT_LYING,
        [TAC_RUNG_SUPINE] = FACT_LYING,
        [TAC_RUNG_SITTING] = FACT_SITTING,
    };
    static const uint32_t MODES[] = {
        [TAC_MODE_STANDING] = FACT_STANDING, [TAC_MODE_WALKING] = FACT_STANDING | FACT_WALKING,
        [TAC_MODE_LYING] = FACT_LYING,       [TAC_MODE_CARRIED] = FACT_CARRIED | FACT_HELD,
        [TAC_MODE_FALLING] = FACT_FELL,      [TAC_MODE_DOWN] = FACT_FELL | FACT_LYING,
        [TAC_MODE_SEATED] = FACT_SITTING,
    };
    return state->mode == TAC_MODE_FLOOR ? RUNGS[state->posture] : MODES[state->mode];
}

body_history people_find_facts(const tac_world *world, tac_character who, const tac_character_state *state)
{
    static const uint32_t GESTURES[] = {
        [TAC_GESTURE_RAISE_HAND] = FACT_HAND_RAISED, [TAC_GESTURE_WAVE] = FACT_WAVED,
        [TAC_GESTURE_DRAW_UP_KNEE] = FACT_KNEE_UP,   [TAC_GESTURE_REST_ARM] = FACT_ARM_RESTED,
        [TAC_GESTURE_TURN_TO] = FACT_TURNED,         [TAC_GESTURE_POINT_TO] = FACT_POINTING,
    };
    body_history found = {.facts = find_posture_facts(state)};
    for (size_t i = 0; i < COUNT(GESTURES); i++)
        found.facts |= (state->gestures & TAC_GESTURE_BIT(i)) ? GESTURES[i] : 0;
    found.facts |= strcmp(state->action, "follow") == 0 ? FACT_FOLLOWING : 0;
    found.facts |= surroundings_are_outside(world, state->centre) ? FACT_OUTSIDE : 0;
    tac_touch touch = TAC_DEF(tac_touch);
    for (size_t i = 0; tac_character_get_touch(world, who, i, &touch); i++) {
        found.touched |= TAC_REGION_BIT(touch.region);
        found.facts |= FACT_TOUCHED | (touch.manner != TAC_MANNER_RESTING ? FACT_STROKED : 0) |
                       (touch.gripping ? FACT_HELD : 0) | (touch.toucher == TAC_TOUCHER_BODY ? FACT_EMBRACED : 0);
    }
    return found;
}

static void take_others(const tac_world *world, senses_snapshot *now)
{
    float costs[SEEN_CHARACTERS];
    size_t total = 0;
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;) {
        tac_character_state state = TAC_DEF(tac_character_state);
        tac_character_get_state(world, each, &state);
        if (strcmp(tac_character_get_def(world, each)->name, now->self.name.id) == 0)
            continue;
        total++;
        size_t at = nearest_make_room(now->others, sizeof *now->others, costs, &now->other_count, SEEN_CHARACTERS,
                                      gaze_distance(now->frame, state.centre));
        if (at < SEEN_CHARACTERS)
            now->others[at] = people_see_character(world, each, &state);
    }
    now->others_left_out = total - now->other_count;
}

/* ---- What an arm points at ---- */

static float miss_of(tac_pose ray, tac_vec3 point)
{
    tac_vec3 local = gaze_locate(ray, point);
    return local.z < 0 ? hypotf(local.x, local.y) : INFINITY;
}

static void point_at_characters(const tac_world *world, tac_pose ray, float *range, seen_pointing *pointed)
{
    static const tac_bone BONES[] = {TAC_BONE_HEAD, TAC_BONE_CHEST, TAC_BONE_HIPS, TAC_BONE_LEFT_LOWER_LEG,
                                     TAC_BONE_RIGHT_LOWER_LEG};
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;) {
        for (size_t i = 0; i < COUNT(BONES); i++) {
            tac_pose joint;
            if (!tac_character_get_joint(world, each, BONES[i], &joint) || miss_of(ray, joint.position) > BODY_RADIUS ||
                gaze_distance(ray, joint.position) - BODY_RADIUS > *range)
                continue;
            *range = gaze_distance(ray, joint.position) - BODY_RADIUS;
            *pointed = (seen_pointing){POINTED_CHARACTER, wording_of_body(tac_character_get_def(world, each)->name),
                                       joint.position};
        }
    }
}

/* Nobody points finely enough to hit a ball across a room, so one near the ray beats the table behind it. */
static void point_at_props(const tac_world *world, tac_pose ray, float range, seen_pointing *pointed)
{
    float best = PROP_SLACK;
    for (tac_body each = {0}; (each = tac_body_next(world, each)).generation;) {
        const tac_body_def *def = tac_body_get_def(world, each);
        tac_body_state state = TAC_DEF(tac_body_state);
        if (def->mass <= 0 || !tac_body_get_state(world, each, &state) || state.holders > 0 ||
            gaze_alignment(ray, state.pose.position) <= best || gaze_distance(ray, state.pose.position) > 1.2f * range)
            continue;
        best = gaze_alignment(ray, state.pose.position);
        *pointed = (seen_pointing){POINTED_PROP, wording_of_body(def->name), state.pose.position};
    }
}

static seen_pointing find_pointed(const tac_world *world, tac_pose ray)
{
    seen_pointing pointed = {.kind = POINTED_AWAY};
    tac_footing met = TAC_DEF(tac_footing);
    float range = POINTING_RANGE;
    if (tac_world_cast_ray(world, ray.position, gaze_apply(ray, (tac_vec3){0, 0, -range}), (tac_body){0}, &met)) {
        const tac_body_def *def = tac_body_get_def(world, met.body);
        pointed = (seen_pointing){.at = surroundings_name_footing(world, &met), .point = met.point};
        pointed.kind = !pointed.at.id[0] ? POINTED_FLOOR : def && def->mass > 0 ? POINTED_PROP : POINTED_SURFACE;
        range = gaze_distance(ray, met.point);
    }
    point_at_characters(world, ray, &range, &pointed);
    if (pointed.kind != POINTED_PROP && pointed.kind != POINTED_CHARACTER)
        point_at_props(world, ray, range, &pointed);
    return pointed;
}

/* ---- Players ---- */

static seen_hand see_hand(const senses *self, const tac_world *world, tac_player who, tac_side side, tac_pose eyes)
{
    tac_hand_state state = TAC_DEF(tac_hand_state);
    if (!tac_hand_get_state(world, who, side, &state))
        return (seen_hand){0};
    const own_touch *own = &self->own_touches[who.index % TAC_MAX_PLAYERS][side];
    seen_hand seen = {.tracked = state.tracked,
                      .raised = state.pose.position.y > eyes.position.y - 0.05f,
                      .own_part = own_touch_name(own),
                      .rubbing = own->rubbing,
                      .seconds = own->seconds};
    const tac_body_def *held = tac_body_get_def(world, state.holding);
    const tac_character_def *led = tac_character_get_def(world, state.holding_character);
    wording_print(seen.holding, sizeof seen.holding, "%s", held ? wording_of_body(held->name).noun : "");
    wording_print(seen.holding_character, sizeof seen.holding_character, "%s", led ? led->name : "");
    tac_pose ray;
    if (!held && !led && pointing_find(&self->arms, who, side, &ray))
        seen.pointing = find_pointed(world, ray);
    return seen;
}

/* Without the full rig there is only the height of their eyes, over the floor or a cushion. */
static void guess_posture(const tac_world *world, tac_player who, float floor, seen_player *seen)
{
    tac_profile measures = TAC_DEF(tac_profile);
    tac_player_get_profile(world, who, &measures);
    float eyes = seen->eyes.position.y, share = (eyes - floor) / measures.eye_height;
    tac_footing under = TAC_DEF(tac_footing);
    if (share > 0.86f)
        return;
    if (tac_world_find_support(world, seen->eyes.position, eyes - floor, &under) && under.surface &&
        under.surface->seat > 0) {
        seen->support = wording_of_surface(under.surface);
        seen->posture = eyes - under.surface->seat < 0.45f ? TAC_POSTURE_LYING : TAC_POSTURE_SITTING;
    } else {
        seen->posture = share < 0.27f ? TAC_POSTURE_LYING : share < 0.55f ? TAC_POSTURE_SITTING : TAC_POSTURE_CROUCHING;
    }
}

static void find_posture(const tac_world *world, tac_player who, float floor, seen_player *seen)
{
    tac_estimate_state body = TAC_DEF(tac_estimate_state);
    tac_pose hips;
    if (!tac_estimate_get_state(world, who, &body) || !tac_player_get_joint(world, who, TAC_BONE_HIPS, &hips)) {
        guess_posture(world, who, floor, seen);
        return;
    }
    seen->posture = body.posture;
    seen->variant = body.variant;
    bool perched = body.variant == TAC_VARIANT_LEDGE;
    tac_vec3 base = {hips.position.x, perched ? hips.position.y + 0.1f : body.support, hips.position.z};
    tac_footing under = TAC_DEF(tac_footing);
    if (tac_world_find_support(world, base, perched ? 0.45f : 0.1f, &under))
        seen->support = surroundings_name_footing(world, &under);
}

static seen_player see_player(const senses *self, const tac_world *world, tac_player who, const senses_snapshot *now)
{
    tac_player_state state = TAC_DEF(tac_player_state);
    tac_player_get_state(world, who, &state);
    seen_player seen = {
        .name = name_as_given(tac_player_get_def(world, who)->name), .has_body = state.has_head, .eyes = state.head};
    if (!seen.has_body)
        return seen;
    find_posture(world, who, state.origin.position.y, &seen);
    tac_character_state own = TAC_DEF(tac_character_state);
    tac_character_get_state(world, tac_character_find(world, now->self.name.id), &own);
    seen.looks_at_them =
        fmaxf(gaze_alignment(seen.eyes, own.centre), gaze_alignment(seen.eyes, own.eyes.position)) > LOOKING;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        seen.hands[side] = see_hand(self, world, who, side, seen.eyes);
    return seen;
}

void people_take(const senses *self, const tac_world *world, const char *addresser, senses_snapshot *now)
{
    float costs[SEEN_PLAYERS] = {-1};
    if (addresser && addresser[0] && !tac_player_find(world, addresser).generation)
        now->players[now->player_count++].name = name_as_given(addresser);
    size_t total = now->player_count;
    for (tac_player each = {0}; (each = tac_player_next(world, each)).generation; total++) {
        tac_player_state state = TAC_DEF(tac_player_state);
        tac_player_get_state(world, each, &state);
        bool addresses = addresser && strcmp(addresser, tac_player_get_def(world, each)->name) == 0;
        float cost = addresses ? -1 : state.has_head ? gaze_distance(now->frame, state.head.position) : INFINITY;
        size_t at =
            nearest_make_room(now->players, sizeof *now->players, costs, &now->player_count, SEEN_PLAYERS, cost);
        if (at < SEEN_PLAYERS)
            now->players[at] = see_player(self, world, each, now);
    }
    now->players_left_out = total - now->player_count;
    take_others(world, now);
}
