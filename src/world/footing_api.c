/* The public questions about a world's floor and what is over it. */
#include "base/sized.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "room/room.h"
#include "world/world.h"

/* A top may be this far over the point that is on it, as cushions give and contacts are soft. */
#define SINKING 0.05f

/* The height of the normal of the steepest top that is flat. */
#define FLAT_TOP 0.866f

/* The highest that a route steps up. */
#define LOW_STEP 0.25f

const tac_room *tac_world_get_room(const tac_world *world)
{
    return world->sim->def.room;
}

bool tac_world_find_route(const tac_world *world, const tac_route_query *query, tac_route *route, tac_error *error)
{
    const simulation *sim = world->sim;
    tac_route_query whole = {0};
    chart map;
    if (!route_query_read(query, &whole, error))
        return false;
    chart_open(&map, sim->def.room ? sim->def.room->plan : NULL, whole.from, whole.to, whole.height);
    chart_add_bodies(&map, &sim->scenery, LOW_STEP);
    return route_between(&map, &whole, route, error);
}

static void report(const simulation *sim, const physics_hit *hit, tac_footing *out)
{
    const prop *item = props_of_body(&sim->scenery, hit->body);
    tac_footing whole =
        TAC_DEF(tac_footing, .surface = premises_surface_of(&sim->site, hit->body),
                .body = item ? item->state.id : (tac_body){0}, .point = hit->point, .normal = hit->normal);
    const tac_room *room = sim->def.room;
    bool on_floor = room && hit->body == premises_ground(&sim->site) && premises_cover(&sim->site, hit->point);
    for (size_t i = 0; on_floor && !whole.surface && i < room->surface_count; i++)
        if (room->surfaces[i].shown.label == TAC_LABEL_FLOOR)
            whole.surface = &room->surfaces[i].shown;
    sized_write(out, &whole, sizeof whole);
}

/* Each solid is asked by itself, since the point may be inside one and still on another. */
static bool find_top(const simulation *sim, tac_vec3 point, float clearance, physics_body own, physics_hit *best)
{
    if (!vec3_is_finite(point) || !(clearance >= 0))
        return false;
    tac_vec3 from = vec3_mad(point, VEC3_UP, SINKING), path = vec3(0, -SINKING - fminf(clearance, 1e4f) - 1e-3f, 0);
    tac_part ray = sphere_probe(from, 0), line = capsule_probe(from, vec3_add(from, path), 1e-3f);
    physics_hit near[32], hit;
    size_t count = physics_find_near(sim->engine, &line, 0, (physics_filter){.mask = LAYERS_SCENERY, .ignore = {own}},
                                     near, COUNT_OF(near));
    best->body = 0;
    for (size_t i = 0; i < count; i++)
        if (physics_cast(sim->engine, &ray, path, (physics_filter){.only = near[i].body}, &hit) && hit.distance > 0 &&
            (!best->body || hit.point.y > best->point.y))
            *best = hit;
    return best->body != 0;
}

bool tac_world_find_support(const tac_world *world, tac_vec3 point, float clearance, tac_footing *under)
{
    physics_hit top;
    if (!find_top(world->sim, point, clearance, 0, &top))
        return false;
    report(world->sim, &top, under);
    return true;
}

bool tac_body_find_support(const tac_world *world, tac_body body, tac_footing *under)
{
    const prop *item = props_get(&world->sim->scenery, body);
    if (!item)
        return false;
    tac_vec3 down = quat_unrotate(item->state.motion.pose.rotation, vec3(0, -1, 0));
    tac_vec3 underside = vec3_mad(prop_centre(item), VEC3_UP, -prop_extent(item, item->mass.centre, down));
    physics_hit top;
    if (!find_top(world->sim, underside, SINKING, item->state.body, &top))
        return false;
    report(world->sim, &top, under);
    return true;
}

bool tac_character_find_support(const tac_world *world, tac_character id, tac_footing *under)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self)
        return false;
    const character_state *state = &self->state;
    if (state->owner != REGIME_STANDING && state->owner != REGIME_PERFORMING) {
        float reach = (state->owner == REGIME_LADDER ? 1.2f : 0.35f) * self->model.leg;
        return tac_world_find_support(world, state->joints[TAC_BONE_HIPS].position, reach, under);
    }
    tac_vec3 left = state->joints[TAC_BONE_LEFT_FOOT].position, right = state->joints[TAC_BONE_RIGHT_FOOT].position;
    float reach = self->def->avatar->standing[TAC_BONE_LEFT_FOOT].position.y + 2 * SINKING;
    return tac_world_find_support(world, left.y < right.y ? left : right, reach, under);
}

tac_landing tac_world_find_landing(const tac_world *world, tac_vec3 from, tac_vec3 to, float radius, tac_body faller,
                                   tac_footing *met)
{
    const simulation *sim = world->sim;
    const prop *item = props_get(&sim->scenery, faller);
    if (!vec3_is_finite(from) || !vec3_is_finite(to) || !(radius >= 0 && radius < 1e4f))
        return TAC_LANDING_NONE;
    physics_filter solids = {.mask = LAYERS_SCENERY, .ignore = {item ? item->state.body : 0}};
    tac_part ball = sphere_probe(from, radius);
    physics_hit hit;
    bool inside = physics_find_near(sim->engine, &ball, -TOUCH_DEPTH, solids, &hit, 1);
    if (!inside && (to.y >= from.y || !physics_cast(sim->engine, &ball, vec3_sub(to, from), solids, &hit)))
        return TAC_LANDING_NONE;
    /* A cast that starts in touch has no normal of its own. */
    if (!inside && hit.distance <= 0)
        physics_find_near(sim->engine, &ball, TOUCH_DEPTH, (physics_filter){.only = hit.body}, &hit, 1);
    report(sim, &hit, met);
    return inside                     ? TAC_LANDING_ALREADY_INSIDE
           : hit.normal.y >= FLAT_TOP ? TAC_LANDING_ON_TOP
                                      : TAC_LANDING_NO_FLAT_TOP;
}

bool tac_world_cast_ray(const tac_world *world, tac_vec3 from, tac_vec3 to, tac_body ignored, tac_footing *met)
{
    const simulation *sim = world->sim;
    const prop *item = props_get(&sim->scenery, ignored);
    physics_filter solids = {.mask = LAYERS_SCENERY, .ignore = {item ? item->state.body : 0}};
    tac_part ray = sphere_probe(from, 0);
    tac_vec3 path = vec3_sub(to, from);
    physics_hit hit;
    if (!isfinite(vec3_length(path)) || !physics_cast(sim->engine, &ray, vec3_limit(path, 1e4f), solids, &hit))
        return false;
    report(sim, &hit, met);
    return true;
}
