/* The room, the things in it and the outdoors, for a snapshot. */
#include "mind/senses/senses_parts.h"

#include <math.h>
#include <string.h>

/* Seats are kept before anything else, however far they are. */
#define SEAT_FAVOUR 1000.0f

/* Metres, for a scene's box that might be sat on. The library has the last word. */
#define LOWEST_SEAT 0.25f
#define HIGHEST_SEAT 0.62f

size_t nearest_make_room(void *items, size_t size, float *costs, size_t *count, size_t capacity, float cost)
{
    size_t at = *count;
    while (at > 0 && cost < costs[at - 1])
        at--;
    if (at == capacity)
        return at;
    *count += *count < capacity;
    memmove((char *)items + (at + 1) * size, (char *)items + at * size, (*count - 1 - at) * size);
    memmove(costs + at + 1, costs + at, (*count - 1 - at) * sizeof *costs);
    costs[at] = cost;
    return at;
}

seen_support surroundings_name_footing(const tac_world *world, const tac_footing *under)
{
    const tac_body_def *def = tac_body_get_def(world, under->body);
    if (under->surface && under->surface->label != TAC_LABEL_FLOOR)
        return wording_of_surface(under->surface);
    return def && !def->marker && !under->surface ? wording_of_body(def->name) : (seen_support){0};
}

bool surroundings_are_outside(const tac_world *world, tac_vec3 point)
{
    const tac_room *room = tac_world_get_room(world);
    const tac_room_info *info = room ? tac_room_get_info(room) : NULL;
    bool outside = info && info->floor_count > 0;
    for (size_t i = 0; info && i < info->floor_count; i++) {
        tac_vec3 a = info->floor[i], b = info->floor[(i + 1) % info->floor_count];
        if ((a.z > point.z) != (b.z > point.z) && point.x < a.x + (b.x - a.x) * (point.z - a.z) / (b.z - a.z))
            outside = !outside;
    }
    return outside;
}

static void add_surface(senses_snapshot *now, float *costs, const seen_thing *piece)
{
    float cost = gaze_distance(now->frame, piece->point) - ((piece->affords & TAC_AFFORDS_SIT) ? SEAT_FAVOUR : 0);
    size_t at = nearest_make_room(now->surfaces, sizeof *piece, costs, &now->surface_count, SEEN_SURFACES, cost);
    if (at < SEEN_SURFACES)
        now->surfaces[at] = *piece;
}

static void take_room(const tac_room_info *info, senses_snapshot *now, float *costs)
{
    now->has_room = true;
    now->area = info->area;
    for (size_t i = 0; i < info->surface_count; i++) {
        const tac_surface *piece = info->surfaces[i];
        tac_label label = piece->label;
        now->label_counts[label]++;
        if (label != TAC_LABEL_WALL && label != TAC_LABEL_FLOOR && label != TAC_LABEL_CEILING)
            add_surface(now, costs,
                        &(seen_thing){wording_of_surface(piece), label, piece->affords, piece->pose.position});
    }
}

static bool looks_like_a_seat(const tac_body_def *def, tac_pose pose)
{
    for (size_t i = 0; i < def->part_count; i++) {
        const tac_part *part = &def->parts[i];
        float top = gaze_apply(pose, part->pose.position).y + part->size.y / 2;
        if (part->kind == TAC_PART_BOX && fminf(part->size.x, part->size.z) > LOWEST_SEAT && top >= LOWEST_SEAT &&
            top <= HIGHEST_SEAT)
            return true;
    }
    return false;
}

static void take_bodies(const tac_world *world, senses_snapshot *now, float *surface_costs)
{
    float costs[SEEN_PROPS];
    size_t total = 0;
    for (tac_body each = {0}; (each = tac_body_next(world, each)).generation;) {
        const tac_body_def *def = tac_body_get_def(world, each);
        tac_body_state state = TAC_DEF(tac_body_state);
        if (def->marker || !tac_body_get_state(world, each, &state))
            continue;
        if (def->mass <= 0) {
            uint32_t affords = TAC_AFFORDS_STAND | (looks_like_a_seat(def, state.pose) ? TAC_AFFORDS_SIT : 0);
            add_surface(now, surface_costs,
                        &(seen_thing){wording_of_body(def->name), TAC_LABEL_OTHER, affords, state.pose.position});
            continue;
        }
        total++;
        size_t at = nearest_make_room(now->props, sizeof *now->props, costs, &now->prop_count, SEEN_PROPS,
                                      gaze_distance(now->frame, state.pose.position));
        if (at < SEEN_PROPS)
            now->props[at] = (seen_thing){.name = wording_of_body(def->name), .point = state.pose.position};
    }
    now->props_left_out = total - now->prop_count;
}

static void take_environment(const tac_environment *around, senses_snapshot *now)
{
    now->daytime = around->daytime;
    now->weather = around->weather;
    for (size_t i = 0; i < around->fixture_count; i++) {
        const tac_fixture *fixture = around->fixtures[i];
        now->cut_doors += fixture->kind == TAC_TARGET_DOOR;
        now->cut_windows += fixture->kind == TAC_TARGET_WINDOW;
        now->mirrors += fixture->kind == TAC_TARGET_MIRROR;
        now->lamps += fixture->kind == TAC_TARGET_LAMP;
        now->lit_lamps += fixture->kind == TAC_TARGET_LAMP && fixture->lit;
    }
}

void surroundings_take(const tac_world *world, senses_snapshot *now)
{
    float costs[SEEN_SURFACES];
    const tac_room *room = tac_world_get_room(world);
    if (room)
        take_room(tac_room_get_info(room), now, costs);
    take_bodies(world, now, costs);
    take_environment(tac_world_get_environment(world), now);
}
