/* What an interactor could take, and which of those it is aimed at. */
#include "base/error.h"
#include "hold/consent.h"
#include "hold/interactor.h"
#include "physics/measure.h"
#include "props/layers.h"

/* The default score. A direct hit and being current together stay under the default hysteresis, or an aim that
 * trembles across the edge between two props would flicker. */
#define NEARNESS_WEIGHT 0.3f
#define DIRECT_HIT_WEIGHT 0.1f
#define CURRENT_WEIGHT 0.02f

/* The current target is forgiven a wider miss, so that it doesn't flicker at the edge either. */
#define CURRENT_RADIUS_SCALE 1.25f

float tac_default_score(void *user, const tac_candidate *candidate)
{
    (void)user;
    return candidate->alignment + NEARNESS_WEIGHT * candidate->nearness + candidate->priority +
           (candidate->direct_hit ? DIRECT_HIT_WEIGHT : 0) + (candidate->current ? CURRENT_WEIGHT : 0);
}

tac_hold_rules interactor_rules(const interactor *own, const prop *item)
{
    tac_hold_rules rules = *own->def->hold;
    const tac_hold_rules *given = item->def->hold;
    if (!given)
        return rules;
    rules.disabled = rules.disabled || given->disabled;
    rules.priority += given->priority;
    rules.distance = given->distance != 0 ? given->distance : rules.distance;
    rules.mass_limit = given->mass_limit != 0 ? given->mass_limit : rules.mass_limit;
    rules.throw_response = given->throw_response != 0 ? given->throw_response : rules.throw_response;
    rules.anchor = given->anchor ? given->anchor : rules.anchor;
    rules.orientation = given->orientation ? given->orientation : rules.orientation;
    rules.layers = given->collision ? given->layers : rules.layers;
    rules.collision = given->collision ? given->collision : rules.collision;
    return rules;
}

/* NULL if nothing about the prop itself is against it. */
static const char *objection(const holds *all, const interactor *own, const prop *item)
{
    tac_hold_rules rules = interactor_rules(own, item);
    if (item->mass.mass == 0 || joints_anchor(all->hinges, item))
        return "is fixed in place";
    if (rules.disabled || item->def->no_grab)
        return "is disabled for holding";
    if (item->holders > 0 || item->claimed)
        return "is already held";
    if (is_socketed(item) && !props_of_body(all->scenery, item->state.seat.carrier))
        return "is being worn";
    if (consent_owners(all, item) & ~PLAYER_BIT(own->who.player.index))
        return "is being carried by someone else";
    return laden_mass(all->scenery, item) > rules.mass_limit ? "is too heavy" : NULL;
}

/* Looks at `point`, and failing that at the prop's middle and top, which may show over what hides the rest. */
static bool find_in_sight(const holds *all, const interactor *own, const prop *item, tac_vec3 *point)
{
    tac_pose pose = item->state.motion.pose;
    tac_vec3 eye = own->state.aim.position;
    tac_vec3 centre = pose_apply(pose, item->mass.centre);
    float height = prop_extent(item, item->mass.centre, quat_unrotate(pose.rotation, VEC3_UP));
    const tac_vec3 tries[] = {*point, centre, vec3_mad(centre, VEC3_UP, 0.9f * height)};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        tac_part ray = sphere_probe(eye, 0);
        physics_hit hit = {.point = *point};
        if (i > 0 &&
            !physics_cast(all->engine, &ray, vec3_sub(tries[i], eye), (physics_filter){.only = item->state.body}, &hit))
            continue;
        if (props_in_sight(all->scenery, eye, hit.point, item->state.body, 0)) {
            *point = hit.point;
            return true;
        }
    }
    return false;
}

sight interactor_sight(const holds *all, const interactor *own, const prop *item, float range, tac_vec3 *point)
{
    tac_part eye = sphere_probe(own->state.aim.position, 0);
    physics_hit nearest;
    if (!physics_find_near(all->engine, &eye, range, (physics_filter){.only = item->state.body}, &nearest, 1))
        return SIGHT_TOO_FAR;
    *point = nearest.point;
    return nearest.distance <= 0 || find_in_sight(all, own, item, point) ? SIGHT_CLEAR : SIGHT_HIDDEN;
}

static tac_vec3 reach_of(const interactor *own)
{
    return quat_rotate(own->state.aim.rotation, vec3_scale(VEC3_FORWARD, own->def->tuning->aim_range));
}

/* The first thing on the aim's ray; its body is none if there is nothing. */
static physics_hit first_on_ray(const holds *all, const interactor *own)
{
    tac_part ray = sphere_probe(own->state.aim.position, 0);
    physics_hit hit = {0};
    physics_cast(all->engine, &ray, reach_of(own), (physics_filter){.mask = LAYERS_SCENERY}, &hit);
    return hit;
}

bool interactor_can_acquire(const holds *all, const interactor *own, const prop *item, tac_vec3 *point, tac_error *why)
{
    static const char *const sights[] = {
        [SIGHT_CLEAR] = NULL, [SIGHT_TOO_FAR] = "is too far away", [SIGHT_HIDDEN] = "is hidden"};
    const char *against = objection(all, own, item);
    physics_hit direct = first_on_ray(all, own);
    *point = direct.point;
    if (!against && direct.body != item->state.body)
        against = sights[interactor_sight(all, own, item, own->def->tuning->aim_range, point)];
    return !against || error_set(why, TAC_ERROR_INVALID, "\"%s\" %s", item->def->name, against);
}

static bool consider(const holds *all, const interactor *own, physics_hit near, const physics_hit *direct,
                     tac_body favoured, tac_candidate *candidate)
{
    const tac_tuning *tuning = own->def->tuning;
    const prop *item = props_of_body(all->scenery, near.body);
    *candidate =
        TAC_DEF(tac_candidate, .body = item->state.id, .point = near.point, .direct_hit = near.body == direct->body,
                .current = item->state.id.generation == favoured.generation);
    bool is_target = item->state.id.generation == own->state.target.generation;
    if (objection(all, own, item) || (near.distance > tuning->aim_radius && !is_target))
        return false;
    if (candidate->direct_hit)
        candidate->point = direct->point;
    else if (pose_unapply(own->state.aim, near.point).z >= 0 || !find_in_sight(all, own, item, &candidate->point))
        return false;

    candidate->distance = vec3_distance(candidate->point, own->state.aim.position);
    candidate->nearness = 1 - candidate->distance / tuning->aim_range;
    candidate->alignment = 1 - clamp(near.distance / tuning->aim_radius, 0, 1);
    candidate->priority = interactor_rules(own, item).priority;
    if (candidate->nearness < 0)
        return false;
    candidate->score = all->hooks.score(all->hooks.score_user, candidate);
    return isfinite(candidate->score);
}

size_t interactor_rank(const holds *all, const interactor *own, tac_body favoured,
                       tac_candidate ranked[TAC_MAX_CANDIDATES])
{
    /* A thin probe, so that each distance is how far the ray misses by. */
    tac_vec3 eye = own->state.aim.position;
    tac_part line = capsule_probe(eye, vec3_add(eye, reach_of(own)), 1e-4f);
    physics_hit near[3 * TAC_MAX_CANDIDATES];
    size_t found = physics_find_near(all->engine, &line, own->def->tuning->aim_radius * CURRENT_RADIUS_SCALE,
                                     (physics_filter){.mask = LAYER_PROP}, near, COUNT_OF(near));
    physics_hit direct = found > 0 ? first_on_ray(all, own) : (physics_hit){0};

    size_t count = 0;
    for (size_t i = 0; i < found; i++) {
        tac_candidate candidate;
        if (!consider(all, own, near[i], &direct, favoured, &candidate))
            continue;
        size_t place = count < TAC_MAX_CANDIDATES ? count++ : count;
        for (; place > 0 && ranked[place - 1].score < candidate.score; place--)
            if (place < TAC_MAX_CANDIDATES)
                ranked[place] = ranked[place - 1];
        if (place < TAC_MAX_CANDIDATES)
            ranked[place] = candidate;
    }
    return count;
}

/* `count` if it isn't there. */
static size_t place_of(tac_body body, const tac_candidate *ranked, size_t count)
{
    size_t place = 0;
    while (place < count && ranked[place].body.generation != body.generation)
        place++;
    return place;
}

void interactor_choose_target(const holds *all, interactor *own)
{
    interactor_state *state = &own->state;
    const prop *pinned = state->pinned == PIN_SET ? props_get(all->scenery, state->target) : NULL;
    tac_vec3 point;
    if (pinned && interactor_can_acquire(all, own, pinned, &point, NULL))
        return;

    tac_candidate ranked[TAC_MAX_CANDIDATES];
    size_t count = interactor_rank(all, own, state->target, ranked);
    size_t current = place_of(state->target, ranked, count);
    if (current < count &&
        (state->pinned == PIN_CYCLED || ranked[0].score <= ranked[current].score + own->def->tuning->aim_hysteresis))
        return;
    state->target = count > 0 ? ranked[0].body : (tac_body){0};
    state->pinned = PIN_NONE;
}

bool interactor_set_target(const holds *all, interactor *own, const prop *item, tac_error *why)
{
    tac_vec3 point;
    if (item && !interactor_can_acquire(all, own, item, &point, why))
        return false;
    own->state.target = item ? item->state.id : (tac_body){0};
    own->state.pinned = item ? PIN_SET : PIN_NONE;
    own->state.refresh_seconds = 0;
    return true;
}

bool interactor_cycle_target(const holds *all, interactor *own, bool backward, tac_error *why)
{
    /* In an order that doesn't depend on the target, or two candidates would take turns for ever. */
    tac_candidate ranked[TAC_MAX_CANDIDATES];
    size_t count = interactor_rank(all, own, (tac_body){0}, ranked);
    if (count == 0)
        return error_set(why, TAC_ERROR_NOT_FOUND, "there is nothing to aim at");
    size_t current = place_of(own->state.target, ranked, count);
    own->state.target = ranked[current == count ? 0 : (current + (backward ? count - 1 : 1)) % count].body;
    own->state.pinned = PIN_CYCLED;
    return true;
}
