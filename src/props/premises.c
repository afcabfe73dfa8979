#include "props/premises.h"

#include "base/error.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "room/room.h"

#define FLOOR_FRICTION 0.8f
#define FURNITURE_FRICTION 0.6f
#define SLAB_THICKNESS 4.0f
#define BARRIER_THICKNESS 0.1f
#define FENCE_THICKNESS 0.02f
#define FENCE_HEIGHT 40.0f

#define FOR_FREE_PROPS ((physics_layers){LAYER_PROP_STOP, LAYER_PROP})

/* A carried prop is let through a door from this far, and for this long after. */
#define ADMITTING_RANGE 0.3f
#define ADMITTING_SECONDS 0.1f

/* A prop of this many kilograms is never pushed aside. A lighter one is if it is this near to either end of a route, or
 * has more than this speed. */
#define HEAVY 8.0f
#define UNDERFOOT 0.2f
#define LYING_STILL 0.2f

const field doorway_fields[] = {
    FIELD(doorway, sill, FIELD_FLOATS),
    FIELD(doorway, width, FIELD_FLOATS),
    FIELD(doorway, height, FIELD_FLOATS),
    {0},
};

static size_t surface_count(const premises *site)
{
    return site->room ? site->room->surface_count : 0;
}

static size_t fence_index(const premises *site)
{
    return 1 + surface_count(site);
}

typedef ARRAY(tac_part) part_list;

static bool gather_surface(const premises *site, const tac_surface *piece, part_list *parts)
{
    for (size_t i = 0; i < piece->part_count && piece->label != TAC_LABEL_FLOOR; i++) {
        if (!array_reserve(parts, parts->count + DOORWAY_MOST_PIECES))
            return false;
        parts->count += doorways_cut(&site->cuts, piece, &piece->parts[i], parts->items + parts->count);
    }
    return true;
}

static tac_part slab_under(const tac_room *room)
{
    const footprint *bounds = &room->plan->bounds;
    tac_vec3 size = vec3_sub(bounds->high, bounds->low), middle = vec3_lerp(bounds->low, bounds->high, 0.5f);
    return TAC_DEF(tac_part, .kind = TAC_PART_BOX, .pose = pose_at(vec3(middle.x, -SLAB_THICKNESS / 2, middle.z)),
                   .size = {size.x + 2 * GROUND_MARGIN, SLAB_THICKNESS, size.z + 2 * GROUND_MARGIN});
}

/* It fills the hole, from the wall's face outward. */
static tac_part barrier_in(const premises *site, const doorway *cut)
{
    float out = premises_cover(site, pose_apply(cut->sill, vec3(0, 0, DOORWAY_DEPTH))) ? -1 : 1;
    return TAC_DEF(tac_part, .kind = TAC_PART_BOX,
                   .pose = pose_mul(cut->sill, pose_at(vec3(0, cut->height / 2, out * BARRIER_THICKNESS / 2))),
                   .size = {cut->width, cut->height, BARRIER_THICKNESS});
}

/* Along the floor's edge, for a scan that lacks a wall or the ceiling. */
static bool gather_fence(const premises *site, part_list *parts)
{
    const tac_room_info *info = &site->room->info;
    float outward = polygon_area(info->floor, info->floor_count) > 0 ? 1 : -1;
    for (size_t i = 0; i < info->floor_count; i++) {
        tac_vec3 from = level(info->floor[i]), to = level(info->floor[(i + 1) % info->floor_count]);
        tac_pose side = upright_pose(vec3_lerp(from, to, 0.5f), yaw_toward(vec3_sub(to, from)));
        tac_part box =
            TAC_DEF(tac_part, .kind = TAC_PART_BOX,
                    .pose = pose_mul(side, pose_at(vec3(outward * FENCE_THICKNESS / 2, FENCE_HEIGHT / 2, 0))),
                    .size = {FENCE_THICKNESS, FENCE_HEIGHT, fmaxf(vec3_distance(from, to), FENCE_THICKNESS)});
        if (!array_push(parts, box))
            return false;
    }
    return true;
}

/* False if memory runs out. */
static bool describe(const premises *site, size_t index, physics_body_def *def, part_list *parts)
{
    if (index == 0) {
        def->tag = tag_make(TAG_FLOOR, 0);
        def->friction = FLOOR_FRICTION;
        return !site->room || array_push(parts, slab_under(site->room));
    }
    if (index == fence_index(site)) {
        def->layers = FOR_FREE_PROPS;
        return !site->room || gather_fence(site, parts);
    }
    if (index > fence_index(site)) {
        def->layers = (physics_layers){LAYER_BARRIER, LAYER_PROP | LAYERS_PLAYER};
        return array_push(parts, barrier_in(site, &site->cuts.items[index - 1 - fence_index(site)]));
    }
    const tac_surface *piece = &site->room->surfaces[index - 1].shown;
    def->layers.layers |= LAYER_FURNISHING;
    if (piece->inner)
        def->layers = FOR_FREE_PROPS;
    return gather_surface(site, piece, parts);
}

static bool make_body(const premises *site, size_t index, bool endless_floor, physics_body *body, tac_error *error)
{
    part_list parts = {0};
    physics_body_def def = {
        .id = *body,
        .tag = tag_make(TAG_ROOM, (uint32_t)index),
        .rounding = 0.001f,
        .motion.pose = POSE_IDENTITY,
        .layers = {LAYER_STATIC | USER_LAYERS(1), LAYERS_ALL},
        .friction = FURNITURE_FRICTION,
    };
    bool ok = describe(site, index, &def, &parts) || error_memory(error);
    def.parts = parts.items;
    def.part_count = parts.count;
    *body = 0;
    if (ok && (parts.count > 0 || (index == 0 && endless_floor))) {
        *body = physics_body_create(site->engine, &def, error);
        ok = *body != 0;
    }
    array_free(&parts);
    return ok;
}

/* Destroys the bodies that `kept`, which may be NULL, doesn't have too. */
static void demolish(premises *site, const premises *kept, passes *open)
{
    for (size_t i = 0; i < site->bodies.count; i++) {
        physics_body body = site->bodies.items[i];
        if (!body || (kept && i < kept->bodies.count && kept->bodies.items[i] == body))
            continue;
        if (open)
            passes_forget_body(open, body);
        physics_body_destroy(site->engine, body);
    }
    premises_free(site);
}

/* In the same room, the ground and the furniture stay, so that nothing on them is disturbed. */
static bool can_share(const premises *site, const premises *old, size_t index)
{
    return old && site->room && old->room == site->room && index <= fence_index(site) &&
           (index == 0 || index == fence_index(site) || !doorways_can_cut(&site->room->surfaces[index - 1].shown));
}

static bool build(premises *site, const premises *old, bool endless_floor, tac_error *error)
{
    if (site->cuts.count > (site->room ? TAC_MAX_CUTS : 0))
        return error_set(error, TAC_ERROR_INVALID, "there are more cut doors than the room can have");
    size_t count = 1 + fence_index(site) + site->cuts.count, given = site->bodies.count;
    site->bodies.count = 0;
    bool ok = array_reserve(&site->bodies, count) || error_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        physics_body body = i < given ? site->bodies.items[i] : 0;
        if (can_share(site, old, i))
            body = old->bodies.items[i];
        else
            ok = make_body(site, i, endless_floor, &body, error);
        site->bodies.items[site->bodies.count++] = body;
    }
    if (ok && site->cuts.count > 0) {
        site->opened = floor_plan_create_opened(site->room, &site->cuts, error);
        ok = site->opened != NULL;
    }
    if (!ok)
        demolish(site, old, NULL);
    return ok;
}

bool premises_build(premises *site, bool endless_floor, tac_error *error)
{
    return build(site, NULL, endless_floor, error);
}

bool premises_change(premises *site, const tac_room *room, const doorways *cuts, bool endless_floor, passes *open,
                     tac_error *error)
{
    premises next = {.engine = site->engine, .room = room, .cuts = *cuts};
    if (!build(&next, site, endless_floor, error))
        return false;
    demolish(site, &next, open);
    *site = next;
    return true;
}

void premises_free(premises *site)
{
    array_free(&site->bodies);
    floor_plan_destroy(site->opened);
    site->opened = NULL;
}

const tac_surface *premises_surface_of(const premises *site, physics_body body)
{
    uint32_t tag = body ? physics_body_get_tag(site->engine, body) : 0;
    bool is_surface = tag_kind_of(tag) == TAG_ROOM && tag_index(tag) <= surface_count(site);
    return is_surface ? &site->room->surfaces[tag_index(tag) - 1].shown : NULL;
}

bool premises_is_ceiling(const premises *site, physics_body body)
{
    const tac_surface *piece = premises_surface_of(site, body);
    return piece && piece->label == TAC_LABEL_CEILING;
}

bool premises_cover(const premises *site, tac_vec3 point)
{
    return !site->room || floor_plan_covers(site->room->plan, point);
}

bool premises_is_outside(const premises *site, const physics_hit *on)
{
    const tac_surface *piece = premises_surface_of(site, on->body);
    if (piece)
        return label_is_structure(piece->label) && on->point.y > HEADROOM;
    return on->body == premises_ground(site) && !premises_cover(site, on->point);
}

void premises_admit_carried(const premises *site, const props *scenery, passes *open)
{
    if (!site->room)
        return;
    FOR_EACH_PROP_IN(item, scenery, PROPS_CARRIED) {
        physics_hit doors[4];
        tac_part ball = sphere_probe(prop_centre(item), item->mass.radius);
        size_t count = physics_find_near(site->engine, &ball, ADMITTING_RANGE,
                                         (physics_filter){.mask = LAYER_PROP_STOP}, doors, COUNT_OF(doors));
        for (size_t i = 0; i < count; i++)
            passes_add(open, (pass){item->state.body, doors[i].body, ADMITTING_SECONDS});
    }
}

static bool is_loose(const prop *item)
{
    return item->def->mass > 0 && item->joint_count == 0 && !is_carried(item);
}

/* Those of its parts that reach above a height. */
static void add_prop(chart *map, const prop *item, float above)
{
    for (size_t i = 0; i < item->def->part_count; i++) {
        footprint print = footprint_of_part(&item->def->parts[i], item->state.motion.pose);
        print.name = item->def->name;
        if (print.high.y > above)
            chart_add(map, print);
    }
}

void chart_add_bodies(chart *map, const props *scenery, float step)
{
    FOR_EACH_PROP(item, scenery)
        if (item->def->mass == 0 || (is_loose(item) && item->def->mass >= HEAVY))
            add_prop(map, item, item->def->mass == 0 ? map->from.y + step : map->low);
}

void chart_add_clutter(chart *map, const props *scenery, tac_vec3 goal)
{
    FOR_EACH_PROP(item, scenery) {
        tac_vec3 centre = prop_centre(item);
        float apart = fminf(level_distance(centre, map->from), level_distance(centre, goal)) - item->mass.radius;
        if (is_loose(item) && item->def->mass < HEAVY && apart > UNDERFOOT &&
            vec3_length(item->state.motion.velocity) < LYING_STILL)
            add_prop(map, item, map->low);
    }
}
