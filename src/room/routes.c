#include "room/routes.h"

#include "base/error.h"
#include "base/vecmath.h"
#include "room/room.h"

#include <stdlib.h>

static bool is_in_the_way(const tac_surface *piece)
{
    return piece->label != TAC_LABEL_FLOOR && piece->label != TAC_LABEL_CEILING && !piece->inner;
}

typedef ARRAY(footprint) print_list;

static bool add_outline(const tac_room_info *info, const doorways *cuts, print_list *prints)
{
    for (size_t i = 0; i < info->floor_count; i++) {
        tac_vec3 sides[DOORWAY_MOST_PIECES][2];
        size_t count = doorways_cut_line(cuts, info->floor[i], info->floor[(i + 1) % info->floor_count], sides);
        for (size_t k = 0; k < count; k++)
            if (!array_push(prints, footprint_of_line(sides[k][0], sides[k][1], 0)))
                return false;
    }
    return true;
}

static bool add_surface(const tac_surface *piece, const doorways *cuts, print_list *prints)
{
    for (size_t i = 0; i < piece->part_count && is_in_the_way(piece); i++) {
        tac_part parts[DOORWAY_MOST_PIECES];
        size_t count = doorways_cut(cuts, piece, &piece->parts[i], parts);
        for (size_t k = 0; k < count; k++) {
            footprint print = footprint_of_part(&parts[k], POSE_IDENTITY);
            print.name = piece->id;
            if (print.high.y > LOWEST_FURNITURE && !array_push(prints, print))
                return false;
        }
    }
    return true;
}

static level_box box_of_print(const void *prints, size_t index)
{
    const footprint *print = (const footprint *)prints + index;
    return box_along(print->low, print->high, 0);
}

floor_plan *floor_plan_create_opened(const tac_room *room, const doorways *cuts, tac_error *error)
{
    const tac_room_info *info = &room->info;
    print_list prints = {0};
    bool ok = add_outline(info, cuts, &prints);
    for (size_t i = 0; ok && i < room->surface_count; i++)
        ok = add_surface(&room->surfaces[i].shown, cuts, &prints);
    box_index nearby = {0};
    ok = ok && box_index_build(&nearby, prints.items, prints.count, box_of_print);
    floor_plan *plan = ok ? calloc(1, sizeof *plan + prints.count * sizeof(footprint)) : NULL;
    if (plan) {
        point_bounds box = points_bounds(info->floor, info->floor_count, POSE_IDENTITY);
        plan->outline = info->floor;
        plan->outline_count = info->floor_count;
        plan->sides = room->sides;
        plan->nearby = nearby;
        plan->bounds = (footprint){.low = box.low, .high = box.high};
        plan->open = cuts->count > 0;
        for (; plan->count < prints.count; plan->count++)
            plan->prints[plan->count] = prints.items[plan->count];
    } else {
        box_index_free(&nearby);
        error_memory(error);
    }
    array_free(&prints);
    return plan;
}

floor_plan *floor_plan_create(const tac_room *room, tac_error *error)
{
    return floor_plan_create_opened(room, &(doorways){0}, error);
}

void floor_plan_destroy(floor_plan *plan)
{
    if (plan)
        box_index_free(&plan->nearby);
    free(plan);
}

bool floor_plan_covers(const floor_plan *plan, tac_vec3 point)
{
    return polygon_contains_by(&plan->sides, plan->outline, plan->outline_count, point);
}

float floor_plan_clearance(const floor_plan *plan, tac_vec3 point)
{
    bool covered = floor_plan_covers(plan, point);
    float least = INFINITY;
    for (size_t i = 0; i < (covered ? plan->count : plan->outline_count); i++) {
        const footprint *print = &plan->prints[i];
        if (print->low.y < HEADROOM && footprint_is_near(print, point, point, fmaxf(least, 0)))
            least = fminf(least, footprint_distance(print, point, NULL));
    }
    return covered ? least : -least;
}
