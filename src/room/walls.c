#include "room/walls.h"

#include "base/error.h"
#include "base/sort.h"
#include "base/vecmath.h"
#include "room/sizing.h"

#define PARALLEL_COSINE 0.94f
#define COPLANAR 0.05f
#define PARTITION_THICKNESS 0.04f
#define SILL 0.15f   /* a wall or a door that ends this near the floor goes down to it */
#define SLIVER 0.01f /* no piece of wall is narrower */
#define CORNER_GAP 0.15f

enum {
    MOST_HOLES = 64,
};

/* A rectangle in a wall's plane. */
typedef struct wall_patch {
    float left, right, bottom, top;
} wall_patch;

static tac_vec3 front_of(const tac_surface *plane)
{
    return quat_rotate(plane->pose.rotation, VEC3_FRONT);
}

static wall_patch patch_on(const tac_surface *wall, const tac_surface *plane)
{
    point_bounds box = points_bounds(plane->outline, plane->outline_count, wall->pose);
    return (wall_patch){box.low.x, box.high.x, box.low.y, box.high.y};
}

/* How another plane lies along a wall. */
typedef struct alongside {
    float overlap; /* of their widths; zero unless they are parallel and near */
    float ahead;   /* how far it is in front of the wall, in the middle of that */
} alongside;

static alongside lie_of(const tac_surface *wall, const tac_surface *plane)
{
    tac_pose seen = pose_relative(wall->pose, plane->pose);
    tac_vec3 along = quat_rotate(seen.rotation, VEC3_X), at = seen.position;
    if (plane == wall || fabsf(along.x) < PARALLEL_COSINE || !surface_is_upright(plane) ||
        fabsf(at.y) > (wall->size.y + plane->size.y) / 2)
        return (alongside){0};
    float half = fabsf(along.x) * plane->size.x / 2;
    float left = fmaxf(at.x - half, -wall->size.x / 2), right = fminf(at.x + half, wall->size.x / 2);
    float ahead = at.z + ((left + right) / 2 - at.x) * along.z / along.x;
    return (alongside){fabsf(ahead) < WALL_DEEPEST ? fmaxf(right - left, 0) : 0, ahead};
}

bool surface_is_wall(const tac_surface *piece)
{
    return piece->label == TAC_LABEL_WALL && surface_is_upright(piece);
}

bool walls_is_repeat(const tac_room *room, const tac_surface *wall)
{
    FOR_EACH_SURFACE_NEAR(i, room, surface_box(wall, WALL_DEEPEST)) {
        const tac_surface *other = &room->surfaces[i].shown;
        alongside lie = surface_is_wall(other) ? lie_of(wall, other) : (alongside){0};
        float longer = other->size.x - wall->size.x;
        if (lie.overlap > fmaxf(wall->size.x - COPLANAR, 0) && fabsf(lie.ahead) < COPLANAR &&
            (longer > SLIVER || (longer > -SLIVER && other < wall)))
            return true;
    }
    return false;
}

static bool has_floor_at(const tac_room *room, const tac_surface *plane, float x, float z)
{
    return polygon_contains_by(&room->sides, room->floor.items, room->floor.count,
                               pose_apply(plane->pose, vec3(x, 0, z)));
}

/* Of three places along it, how many have floor at that distance in front. */
static int floor_before(const tac_room *room, const tac_surface *plane, float distance)
{
    int count = 0;
    for (int i = -1; i <= 1; i++)
        count += has_floor_at(room, plane, i * plane->size.x / 3, distance);
    return count;
}

bool walls_has_floor_on_both_sides(const tac_room *room, const tac_surface *plane)
{
    return floor_before(room, plane, WALL_DEEPEST) > 1 && floor_before(room, plane, -WALL_DEEPEST) > 1;
}

/* How far in front of a wall the other face of the same partition is. Zero if it has none. */
static float other_face(const tac_room *room, const tac_surface *wall)
{
    float nearest = 0;
    FOR_EACH_SURFACE_NEAR(i, room, surface_box(wall, WALL_DEEPEST)) {
        const tac_surface *other = &room->surfaces[i].shown;
        alongside lie = surface_is_wall(other) ? lie_of(wall, other) : (alongside){0};
        if (lie.overlap > fminf(wall->size.x, other->size.x) / 2 && fabsf(lie.ahead) > PARTITION_THICKNESS &&
            (nearest == 0 || fabsf(lie.ahead) < fabsf(nearest)))
            nearest = lie.ahead;
    }
    return nearest;
}

static void turn_round(surface *plane)
{
    plane->shown.pose.rotation = quat_mul(plane->shown.pose.rotation, (tac_quat){0, 1, 0, 0});
    polygon_reverse(&plane->outline);
}

static bool faces_away(const tac_room *room, const tac_surface *plane)
{
    int before = floor_before(room, plane, WALL_THICKNESS), behind = floor_before(room, plane, -WALL_THICKNESS);
    if (before != behind)
        return behind > before;
    return before > 0 && plane->label == TAC_LABEL_WALL && other_face(room, plane) > 0;
}

/* An opening goes through each wall in its plane, and through the far face of its own. */
static bool goes_through(const tac_surface *opening, alongside lie)
{
    return surface_is_opening(opening) &&
           lie.overlap > (fabsf(lie.ahead) < 2 * COPLANAR ? SLIVER : opening->size.x / 2);
}

static const tac_surface *wall_round(const tac_room *room, const tac_surface *opening)
{
    const tac_surface *best = NULL;
    float most = -INFINITY;
    FOR_EACH_SURFACE_NEAR(i, room, surface_box(opening, WALL_DEEPEST)) {
        const tac_surface *wall = &room->surfaces[i].shown;
        alongside lie = surface_is_wall(wall) ? lie_of(wall, opening) : (alongside){0};
        float fit = lie.overlap - fabsf(lie.ahead);
        if (goes_through(opening, lie) && fit > most + SLIVER) {
            most = fit;
            best = wall;
        }
    }
    return best;
}

void walls_arrange(tac_room *room)
{
    for (size_t i = 0; i < room->surface_count; i++)
        if (surface_is_upright(&room->surfaces[i].shown) && faces_away(room, &room->surfaces[i].shown))
            turn_round(&room->surfaces[i]);
    for (size_t i = 0; i < room->surface_count; i++) {
        tac_surface *opening = &room->surfaces[i].shown;
        if (!surface_is_opening(opening) || !surface_is_upright(opening))
            continue;
        opening->wall = wall_round(room, opening);
        opening->inner = opening->label == TAC_LABEL_DOOR && walls_has_floor_on_both_sides(room, opening);
        if (opening->wall && vec3_dot(front_of(opening), front_of(opening->wall)) < 0)
            turn_round(&room->surfaces[i]);
    }
}

float walls_thickness(const tac_room *room, const tac_surface *plane)
{
    const tac_surface *wall = plane->wall ? plane->wall : plane;
    if (floor_before(room, wall, -WALL_THICKNESS) == 0)
        return WALL_THICKNESS;
    return clamp(-other_face(room, wall), PARTITION_THICKNESS, WALL_THICKNESS);
}

/* How far a wall goes on past one end, to fill the outside of the corner that it makes there with another. */
static float corner_filler(const tac_room *room, const tac_surface *wall, float side, float thickness)
{
    tac_vec3 end = vec3(side * wall->size.x / 2, 0, 0);
    if (has_floor_at(room, wall, end.x + side * thickness / 2, -thickness / 2))
        return 0;
    FOR_EACH_SURFACE_NEAR(i, room, surface_box(wall, CORNER_GAP)) {
        const tac_surface *other = &room->surfaces[i].shown;
        for (int k = 0; k < 2 && other != wall && surface_is_wall(other); k++) {
            tac_pose seen = pose_relative(wall->pose, other->pose);
            tac_vec3 half = vec3(k ? other->size.x / 2 : -other->size.x / 2, 0, 0);
            tac_vec3 near = level(pose_apply(seen, half)), onward = quat_rotate(seen.rotation, vec3_scale(half, -1));
            if (vec3_distance(near, end) < CORNER_GAP && onward.z > 0) {
                float bend = vec3_angle(vec3(side, 0, 0), level(onward));
                return fmaxf(side * (near.x - end.x), 0) + thickness * fminf(tanf(fminf(bend, PI / 2) / 2), 1);
            }
        }
    }
    return 0;
}

/* The heights between which a wall's outline lies, over a stretch that has none of its corners inside. */
static wall_patch column_of(const tac_surface *wall, float left, float right)
{
    wall_patch column = {left, right, INFINITY, -INFINITY};
    float most = fmaxf(wall->size.x / 2 - SLIVER, 0), middle = clamp((left + right) / 2, -most, most);
    for (size_t i = 0; i < wall->outline_count; i++) {
        tac_vec3 a = pose_unapply(wall->pose, wall->outline[i]);
        tac_vec3 b = pose_unapply(wall->pose, wall->outline[(i + 1) % wall->outline_count]);
        for (size_t k = 0; k < 2 && (a.x > middle) != (b.x > middle); k++) {
            float y = lerp(a.y, b.y, clamp(((k ? right : left) - a.x) / (b.x - a.x), 0, 1));
            column.bottom = fminf(column.bottom, y);
            column.top = fmaxf(column.top, y);
        }
    }
    if (column.bottom + wall->pose.position.y < SILL)
        column.bottom = fminf(column.bottom, -wall->pose.position.y);
    return column;
}

typedef struct wall_cutting {
    wall_patch holes[MOST_HOLES]; /* from the lowest */
    size_t hole_count;
    wall_patch pieces[TAC_MAX_PARTS];
    size_t piece_count;
    bool overflowed;
} wall_cutting;

static void add_hole(wall_cutting *cutting, const tac_surface *wall, const tac_surface *opening)
{
    wall_patch hole = patch_on(wall, opening);
    if (opening->label == TAC_LABEL_DOOR && hole.bottom + wall->pose.position.y < SILL)
        hole.bottom = -ROOM_MAX_SPAN;
    cutting->overflowed |= cutting->hole_count == MOST_HOLES;
    if (cutting->overflowed)
        return;
    size_t place = cutting->hole_count++;
    for (; place > 0 && cutting->holes[place - 1].bottom > hole.bottom; place--)
        cutting->holes[place] = cutting->holes[place - 1];
    cutting->holes[place] = hole;
}

/* Widens the piece to its left, if that has the same heights. */
static void add_piece(wall_cutting *cutting, wall_patch piece)
{
    if (!(piece.top - piece.bottom > SLIVER))
        return;
    for (size_t i = 0; i < cutting->piece_count; i++) {
        wall_patch *other = &cutting->pieces[i];
        if (other->right == piece.left &&
            fabsf(other->bottom - piece.bottom) + fabsf(other->top - piece.top) < SLIVER) {
            other->right = piece.right;
            return;
        }
    }
    cutting->overflowed |= cutting->piece_count == TAC_MAX_PARTS;
    if (!cutting->overflowed)
        cutting->pieces[cutting->piece_count++] = piece;
}

static void cut_column(wall_cutting *cutting, wall_patch column)
{
    float middle = (column.left + column.right) / 2;
    for (size_t i = 0; i < cutting->hole_count; i++) {
        wall_patch hole = cutting->holes[i];
        if (hole.left < middle && middle < hole.right) {
            add_piece(cutting, (wall_patch){column.left, column.right, column.bottom, fminf(hole.bottom, column.top)});
            column.bottom = fmaxf(column.bottom, hole.top);
        }
    }
    add_piece(cutting, column);
}

/* Into columns, at the sides of its holes and at its own corners. */
static void cut_wall(wall_cutting *cutting, const tac_surface *wall, float left, float right)
{
    float cuts[2 * MOST_HOLES + ROOM_MAX_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < cutting->hole_count; i++) {
        cuts[count++] = cutting->holes[i].left;
        cuts[count++] = cutting->holes[i].right;
    }
    for (size_t i = 0; i < wall->outline_count; i++)
        cuts[count++] = pose_unapply(wall->pose, wall->outline[i]).x;
    floats_sort(cuts, count);
    for (size_t i = 0; i < count; i++) {
        if (cuts[i] > left + SLIVER && cuts[i] < right - SLIVER) {
            cut_column(cutting, column_of(wall, left, cuts[i]));
            left = cuts[i];
        }
    }
    cut_column(cutting, column_of(wall, left, right));
}

bool walls_split(const tac_room *room, surface *wall, tac_error *error)
{
    const tac_surface *shown = &wall->shown;
    wall_cutting cutting = {0};
    FOR_EACH_SURFACE_NEAR(i, room, surface_box(shown, WALL_DEEPEST)) {
        const tac_surface *other = &room->surfaces[i].shown;
        if (surface_is_opening(other) && goes_through(other, lie_of(shown, other)))
            add_hole(&cutting, shown, other);
    }
    float thickness = walls_thickness(room, shown), half = fmaxf(shown->size.x, SLIVER) / 2;
    cut_wall(&cutting, shown, -half - corner_filler(room, shown, -1, thickness),
             half + corner_filler(room, shown, 1, thickness));
    if (cutting.overflowed)
        return error_set(error, TAC_ERROR_LIMIT, "%s is past the limit of %d doors and windows, or of %d pieces",
                         shown->id, MOST_HOLES, TAC_MAX_PARTS);
    for (size_t i = 0; i < cutting.piece_count; i++) {
        wall_patch p = cutting.pieces[i];
        tac_vec3 middle = vec3((p.left + p.right) / 2, (p.bottom + p.top) / 2, -thickness / 2);
        if (!array_push(&wall->parts, TAC_DEF(tac_part, .pose = pose_mul(shown->pose, pose_at(middle)),
                                              .size = vec3(p.right - p.left, p.top - p.bottom, thickness))))
            return error_memory(error);
    }
    return true;
}
