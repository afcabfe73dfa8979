#include "room/room.h"

#include "base/error.h"
#include "base/vecmath.h"
#include "room/solids.h"

#include <string.h>

tac_room *room_allocate(const char *format, size_t most, tac_error *error)
{
    tac_room *room = calloc(1, sizeof *room);
    if (room) {
        atomic_init(&room->users, 1);
        room->surfaces = calloc(most + 1, sizeof *room->surfaces);
        room->info = (tac_room_info){.format = format,
                                     .asset = room->asset,
                                     .surfaces = calloc(most + 1, sizeof(const tac_surface *)),
                                     .shift = POSE_IDENTITY};
        if (room->surfaces && room->info.surfaces)
            return room;
    }
    tac_room_release(room);
    error_memory(error);
    return NULL;
}

void room_show(tac_room *room)
{
    tac_room_info *info = &room->info;
    for (size_t i = 0; i < room->surface_count; i++) {
        surface *piece = &room->surfaces[i];
        tac_surface *shown = &piece->shown;
        shown->id = piece->id;
        shown->source_id = piece->source_id;
        shown->source_label = piece->source_label;
        shown->outline = piece->outline.items;
        shown->outline_count = piece->outline.count;
        shown->parts = piece->parts.items;
        shown->part_count = piece->parts.count;
        ((const tac_surface **)info->surfaces)[i] = shown;
    }
    info->surface_count = room->surface_count;
    info->floor = room->floor.items;
    info->floor_count = room->floor.count;
    info->area = polygon_area(info->floor, info->floor_count);
    info->centre = polygon_centre(info->floor, info->floor_count);
}

static level_box box_of_surface(const void *surfaces, size_t index)
{
    return surface_box(&((const surface *)surfaces)[index].shown, 0);
}

bool room_index(tac_room *room)
{
    return box_index_build(&room->nearby, room->surfaces, room->surface_count, box_of_surface) &&
           polygon_index_sides(&room->sides, &room->floor);
}

bool room_finish(tac_room *room, tac_error *error)
{
    room_show(room);
    if (!room_index(room))
        return error_memory(error);
    for (size_t i = 0; i < room->surface_count; i++)
        if (!solids_make(room, &room->surfaces[i], error))
            return false;
    room_show(room);
    room->plan = floor_plan_create(room, error);
    return room->plan && (seats_rate(room) || error_memory(error));
}

tac_room *room_copy_moved(const tac_room *room, tac_pose move, tac_error *error)
{
    tac_room *copy = room_allocate(room->info.format, room->surface_count, error);
    if (!copy)
        return NULL;
    copy->info.height = room->info.height;
    copy->info.shift = pose_normalize(pose_mul(move, room->info.shift));
    bool ok = points_append(&copy->floor, &room->floor, move);
    for (size_t i = 0; ok && i < room->surface_count; i++) {
        const surface *from = &room->surfaces[i];
        surface *to = &copy->surfaces[copy->surface_count++];
        *to = *from;
        to->outline = to->hull = (point_array){0};
        to->parts = (__typeof__(to->parts)){0};
        to->shown.pose = pose_normalize(pose_mul(move, from->shown.pose));
        to->shown.seat = 0;
        to->shown.affords = 0;
        if (from->shown.wall)
            to->shown.wall = &copy->surfaces[(const surface *)from->shown.wall - room->surfaces].shown;
        ok = points_append(&to->outline, &from->outline, move) && points_append(&to->hull, &from->hull, POSE_IDENTITY);
    }
    if (ok)
        return copy;
    tac_room_release(copy);
    error_memory(error);
    return NULL;
}

void surface_free(surface *piece)
{
    for (size_t i = 0; i < piece->parts.count; i++)
        free((void *)piece->parts.items[i].points);
    array_free(&piece->parts);
    array_free(&piece->outline);
    array_free(&piece->hull);
}

tac_room *tac_room_retain(const tac_room *room)
{
    tac_room *shared = (tac_room *)room;
    if (shared)
        atomic_fetch_add(&shared->users, 1);
    return shared;
}

void tac_room_release(const tac_room *room)
{
    tac_room *shared = (tac_room *)room;
    if (!shared || atomic_fetch_sub(&shared->users, 1) > 1)
        return;
    for (size_t i = 0; i < shared->surface_count; i++)
        surface_free(&shared->surfaces[i]);
    box_index_free(&shared->nearby);
    box_index_free(&shared->sides);
    floor_plan_destroy(shared->plan);
    enclaves_free(&shared->walkable);
    array_free(&shared->floor);
    free((void *)shared->info.surfaces);
    free(shared->surfaces);
    free(shared);
}

const tac_room_info *tac_room_get_info(const tac_room *room)
{
    return room ? &room->info : NULL;
}

const tac_surface *tac_room_find(const tac_room *room, const char *id)
{
    const tac_surface *by_source = NULL;
    for (size_t i = 0; room && id && id[0] && i < room->surface_count; i++) {
        const surface *piece = &room->surfaces[i];
        if (strcmp(piece->id, id) == 0)
            return &piece->shown;
        if (!by_source && strcmp(piece->source_id, id) == 0)
            by_source = &piece->shown;
    }
    return by_source;
}
