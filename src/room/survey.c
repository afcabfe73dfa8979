#include "room/survey.h"

#include "base/error.h"
#include "base/vecmath.h"
#include "room/flooring.h"
#include "room/numbering.h"
#include "room/sizing.h"
#include "room/walls.h"

#include <strings.h>

#define USUAL_HEIGHT 2.5f
#define SAME_PIECE 0.15f /* how far outside a volume the middle of its plane may be */
#define MESH_MARGIN 0.3f
#define HATCH_SILL 0.4f

/* For finding cushions in meshes, in triangles looked at and in the cells of a relief that they cover. */
#define MOST_EFFORT 3e7
#define RELIEF_CELLS 1024
#define BOX_TRIANGLES 12

/* Until the surfaces are numbered, each has the index of the thing that it was made from. */
typedef struct surveyor {
    const room_draft *draft;
    tac_room *room;
    bool *dropped;
    point_array room_mesh; /* three corners each */
    box_index mesh_index;
    double effort;
    tac_warning_fn warn;
    void *user;
    tac_error *error;
} surveyor;

static bool measure_all(surveyor *s)
{
    tac_room *room = s->room;
    for (size_t i = 0; i < s->draft->all.count; i++) {
        const scanned *thing = &s->draft->all.items[i];
        surface *piece = &room->surfaces[room->surface_count++];
        piece->shown.pose = POSE_IDENTITY;
        s->dropped[i] = thing->kind == SCANNED_ROOM_MESH;
        if (!s->dropped[i] && !sizing_measure(thing, piece))
            return error_memory(s->error);
    }
    room_show(room);
    return room_index(room) || error_memory(s->error);
}

static bool shift_to_floor(surveyor *s)
{
    tac_room *room = s->room;
    float height;
    if (!flooring_find_height(room, &height))
        return error_set(s->error, TAC_ERROR_INVALID, "has no floor, and no walls from which to infer one");
    room->info.shift.position.y = 0 - height;
    for (size_t i = 0; i < room->surface_count; i++) {
        surface *piece = &room->surfaces[i];
        piece->shown.pose.position.y -= height;
        piece->shown.top -= height;
        for (size_t k = 0; k < piece->outline.count; k++)
            piece->outline.items[k].y -= height;
    }
    return true;
}

static bool add_floor(surveyor *s)
{
    tac_room *room = s->room;
    scanned floor = {.label = TAC_LABEL_FLOOR, .pose = POSE_IDENTITY, .points = room->floor};
    s->warn(s->user, "has no floor, so one was inferred from its walls");
    return sizing_measure(&floor, &room->surfaces[room->surface_count++]);
}

/* A floor or a ceiling that is the only one takes the true outline, in its own plane. */
static bool spread_over_floor(tac_room *room, tac_label label)
{
    surface *only = NULL;
    size_t count = 0;
    for (size_t i = 0; i < room->surface_count; i++) {
        if (room->surfaces[i].shown.label == label && surface_is_level(&room->surfaces[i].shown)) {
            only = &room->surfaces[i];
            count++;
        }
    }
    if (count != 1 || polygon_area(only->outline.items, only->outline.count) < 0.9f * room->info.area)
        return true;
    tac_pose pose = only->shown.pose;
    tac_vec3 normal = quat_rotate(pose.rotation, VEC3_UP);
    only->outline.count = 0;
    if (!points_append(&only->outline, &room->floor, POSE_IDENTITY))
        return false;
    for (size_t i = 0; label == TAC_LABEL_CEILING && i < only->outline.count; i++)
        only->outline.items[i].y = vec3_dot(vec3_sub(pose.position, room->floor.items[i]), normal) / normal.y;
    return true;
}

static bool lay_floor(surveyor *s)
{
    tac_room *room = s->room;
    bool tangled;
    if (!flooring_trace(room, &tangled))
        return error_memory(s->error);
    if (tangled)
        return error_set(s->error, TAC_ERROR_LIMIT, "its walls, doors or floor's edges cross each other too often");
    room_show(room);
    bool scanned_floor = false;
    for (size_t i = 0; i < room->surface_count; i++)
        scanned_floor |= surface_is_floor(&room->surfaces[i].shown);
    if (room->info.area < ROOM_LEAST_AREA && !scanned_floor)
        return error_set(s->error, TAC_ERROR_INVALID, "has no floor, and its walls don't enclose one");
    if (room->info.area < ROOM_LEAST_AREA)
        return error_set(s->error, TAC_ERROR_INVALID, "its floor encloses less than %g square metres", ROOM_LEAST_AREA);
    if (room->floor.count > ROOM_MAX_CORNERS)
        return error_set(s->error, TAC_ERROR_LIMIT, "its floor has %zu corners, and the limit is %d", room->floor.count,
                         ROOM_MAX_CORNERS);
    bool ok = (scanned_floor || add_floor(s)) && spread_over_floor(room, TAC_LABEL_FLOOR) &&
              spread_over_floor(room, TAC_LABEL_CEILING) && room_index(room);
    room_show(room);
    return ok || error_memory(s->error);
}

static float room_height(const tac_room *room)
{
    float ceiling = 0, wall = 0;
    for (size_t i = 0; i < room->surface_count; i++) {
        const tac_surface *piece = &room->surfaces[i].shown;
        ceiling = piece->label == TAC_LABEL_CEILING ? fmaxf(ceiling, piece->top) : ceiling;
        wall = piece->label == TAC_LABEL_WALL ? fmaxf(wall, piece->top) : wall;
    }
    return ceiling > 0 ? ceiling : wall > 0 ? wall : USUAL_HEIGHT;
}

static bool add_triangles(point_array *triangles, const scanned *mesh, tac_pose shift)
{
    if (!array_reserve(triangles, triangles->count + mesh->indices.count))
        return false;
    tac_pose pose = pose_mul(shift, mesh->pose);
    for (size_t i = 0; i < mesh->indices.count; i++)
        triangles->items[triangles->count++] = pose_apply(pose, mesh->points.items[mesh->indices.items[i]]);
    return true;
}

/* Drops what isn't a thing: the mesh of the whole room, whatever its label, and bounds that lie between two rooms. */
static bool sort_out(surveyor *s)
{
    const tac_room *room = s->room;
    for (size_t i = 0; i < s->draft->all.count; i++) {
        const scanned *thing = &s->draft->all.items[i];
        tac_surface *piece = &room->surfaces[i].shown;
        s->dropped[i] |= thing->kind == SCANNED_MESH && piece->label == TAC_LABEL_OTHER &&
                         piece->size.x * piece->size.z > room->info.area / 2 && piece->size.y > room->info.height / 2;
        if (s->dropped[i] && !add_triangles(&s->room_mesh, thing, room->info.shift))
            return error_memory(s->error);
        s->dropped[i] |= thing->imagined && walls_has_floor_on_both_sides(room, piece);
        if (piece->label == TAC_LABEL_DOOR && strcasecmp(thing->source_label, "opening") == 0 &&
            surface_bottom(piece) > HATCH_SILL)
            piece->label = TAC_LABEL_WINDOW;
    }
    return true;
}

/* A Quest gives a couch's seat or a table's top as a plane, beside its volume. Claims that plane, if there is one. */
static const tac_surface *claim_plane(surveyor *s, const tac_surface *volume)
{
    size_t best = 0;
    float least = INFINITY;
    FOR_EACH_NEAR(i, &s->room->nearby, s->draft->all.count, surface_box(volume, SAME_PIECE)) {
        const tac_surface *plane = &s->room->surfaces[i].shown;
        if (s->dropped[i] || plane->label != volume->label || !surface_is_level(plane) ||
            label_is_structure(plane->label))
            continue;
        tac_vec3 at = pose_unapply(volume->pose, plane->pose.position), half = vec3_scale(volume->size, 0.5f);
        float distance = vec3_length(level(at)) + fabsf(plane->top - volume->top) / 4;
        if (fabsf(at.x) < half.x && fabsf(at.z) < half.z && fabsf(at.y) < half.y + SAME_PIECE && distance < least &&
            vec3_length(plane->size) < vec3_length(level(volume->size)) + 2 * SAME_PIECE) {
            least = distance;
            best = i;
        }
    }
    s->dropped[best] |= isfinite(least);
    return isfinite(least) ? &s->room->surfaces[best].shown : NULL;
}

static level_box box_of_triangle(const void *corners, size_t index)
{
    const tac_vec3 *own = (const tac_vec3 *)corners + 3 * index;
    return box_union(box_along(own[0], own[1], 0), box_round(own[2], 0));
}

static bool add_triangles_near(surveyor *s, point_array *triangles, const tac_surface *piece)
{
    level_box reach = box_round(piece->pose.position, vec3_length(piece->size) / 2 + MESH_MARGIN);
    s->effort += (double)s->mesh_index.words;
    FOR_EACH_NEAR(i, &s->mesh_index, s->room_mesh.count / 3, reach) {
        s->effort++;
        if (boxes_meet(box_of_triangle(s->room_mesh.items, i), reach) &&
            !points_append(triangles, &(point_array){s->room_mesh.items + 3 * i, 3, 0}, POSE_IDENTITY))
            return false;
    }
    return true;
}

/* Large triangles in a heap cost far more than a real mesh does. */
static bool can_afford(surveyor *s, const point_array *triangles, const tac_surface *piece)
{
    float span = fminf(piece->size.x, piece->size.z);
    for (size_t i = 0; i < triangles->count; i += 3) {
        point_bounds box = points_bounds(triangles->items + i, 3, POSE_IDENTITY);
        float share = fminf(vec3_length(level(vec3_sub(box.high, box.low))) / span, 1);
        s->effort += 4 + RELIEF_CELLS * share * share;
    }
    return s->effort < MOST_EFFORT;
}

static bool find_cushion(surveyor *s, const scanned *thing, surface *piece, const tac_surface *plane)
{
    cushion_clues clues = {.plane = plane ? plane->outline : NULL,
                           .plane_count = plane ? plane->outline_count : 0,
                           .has_front = thing->has_front};
    if (!cushion_measure(s->room, &piece->shown, &clues, &piece->soft))
        return true;
    array_free(&piece->hull);
    if (s->effort >= MOST_EFFORT)
        return true;
    /* A headset may give a mere box as a mesh, which tells nothing of a cushion. */
    point_array triangles = {0};
    bool ok = thing->indices.count / 3 > BOX_TRIANGLES ? add_triangles(&triangles, thing, s->room->info.shift)
                                                       : add_triangles_near(s, &triangles, &piece->shown);
    clues.triangles = triangles.items;
    clues.triangle_count = triangles.count / 3;
    if (ok && triangles.count > 0 && can_afford(s, &triangles, &piece->shown))
        cushion_measure(s->room, &piece->shown, &clues, &piece->soft);
    array_free(&triangles);
    return ok;
}

/* The volumes go first, to claim their planes. */
static bool furnish(surveyor *s)
{
    if (!box_index_build(&s->mesh_index, s->room_mesh.items, s->room_mesh.count / 3, box_of_triangle))
        return error_memory(s->error);
    for (int planes = 0; planes < 2; planes++) {
        for (size_t i = 0; i < s->draft->all.count; i++) {
            surface *piece = &s->room->surfaces[i];
            if (s->dropped[i] || (planes ? !surface_is_level(&piece->shown) : piece->outline.count > 0))
                continue;
            if (!find_cushion(s, &s->draft->all.items[i], piece,
                              planes ? &piece->shown : claim_plane(s, &piece->shown)))
                return error_memory(s->error);
        }
    }
    if (s->effort >= MOST_EFFORT)
        s->warn(s->user, "its meshes are too much to search for every cushion, so some were estimated");
    return true;
}

static bool keep_the_rest(surveyor *s)
{
    tac_room *room = s->room;
    size_t kept = 0;
    for (size_t i = 0; i < room->surface_count; i++) {
        if (s->dropped[i])
            surface_free(&room->surfaces[i]);
        else
            room->surfaces[kept++] = room->surfaces[i];
    }
    room->surface_count = kept;
    return kept <= TAC_MAX_SURFACES ||
           error_set(s->error, TAC_ERROR_LIMIT, "has more than %d surfaces, which is the limit", TAC_MAX_SURFACES);
}

static bool run_survey(surveyor *s)
{
    if (!measure_all(s) || !shift_to_floor(s) || !lay_floor(s))
        return false;
    s->room->info.height = room_height(s->room);
    if (!sort_out(s) || !furnish(s) || !keep_the_rest(s))
        return false;
    numbering_apply(s->room);
    if (!room_index(s->room))
        return error_memory(s->error);
    walls_arrange(s->room);
    return true;
}

tac_room *survey_room(const room_draft *draft, tac_warning_fn warn, void *user, tac_error *error)
{
    size_t most = draft->all.count + 1; /* for a floor that is inferred */
    surveyor s = {.draft = draft,
                  .room = room_allocate(draft->format, most, error),
                  .dropped = calloc(most, sizeof(bool)),
                  .warn = warn,
                  .user = user,
                  .error = error};
    if (!(s.room && s.dropped ? run_survey(&s) : error_memory(error))) {
        tac_room_release(s.room);
        s.room = NULL;
    }
    free(s.dropped);
    array_free(&s.room_mesh);
    box_index_free(&s.mesh_index);
    return s.room;
}
