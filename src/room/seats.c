#include "room/seats.h"

#include "base/sort.h"
#include "base/vecmath.h"
#include "room/polygon.h"
#include "room/room.h"

#include <strings.h>

enum {
    CELLS = 32, /* along each side of a relief */
};

static const float MOST_TILT = 15 * DEGREES;
static const float OBLONG = 1.25f;   /* a piece with sides in this ratio has a long way and a short one */
static const float RISE = 0.13f;     /* above a cushion, where a back or an arm begins */
static const float THINNEST = 0.04f; /* of a back or an arm */
static const float SMALLEST = 0.25f; /* side of a cushion */
static const float BACKLESS = 0.55f; /* a couch no higher than this is all seat */
static const float HEADLESS = 0.75f; /* and a bed no higher than this, all mattress */
static const float BUNK = 1.45f;     /* a bed higher than this has more than a headboard up there */
static const float LEGROOM =
    0.3f; /* a piece with less between it and a wall does not face that, whatever its format says */
static const float USUAL_ARMS = 0.2f; /* above the seat */

const field cushion_fields[] = {
    FIELD(cushion, top, FIELD_FLOATS),
    FIELD(cushion, width, FIELD_FLOATS),
    FIELD(cushion, depth, FIELD_FLOATS),
    FIELD(cushion, arms, FIELD_FLOATS),
    {0},
};

/* A piece seen as if one of its sides were its front. */
typedef struct view {
    tac_pose frame; /* upright, on the floor under its centre, with +Z out of that side */
    float half_width, half_depth, bottom, top;
} view;

/* A level rectangle in a view. */
typedef struct patch {
    float left, right, back, front, height, arms;
} patch;

/* The mesh's height over a view, in rows from the back. */
typedef struct relief {
    float at[CELLS][CELLS];
} relief;

static view view_from(const tac_surface *piece, tac_vec3 front)
{
    tac_vec3 local = quat_unrotate(piece->pose.rotation, front), half = vec3_scale(piece->size, 0.5f);
    bool across = fabsf(local.x) > fabsf(local.z);
    return (view){upright_pose(level(piece->pose.position), atan2f(front.x, front.z)), across ? half.z : half.x,
                  across ? half.x : half.z, piece->pose.position.y - half.y, piece->pose.position.y + half.y};
}

static patch whole(const view *v)
{
    return (patch){-v->half_width, v->half_width, -v->half_depth, v->half_depth, v->top, 0};
}

static float cell_middle(int cell, float half)
{
    return ((float)(2 * cell + 1) / CELLS - 1) * half;
}

static int cell_at(float along, float half)
{
    return (int)clamp((along / half + 1) * CELLS / 2, 0, CELLS - 1);
}

static void raise_by_triangle(relief *r, const view *v, const tac_vec3 *corners)
{
    tac_vec3 a = pose_unapply(v->frame, corners[0]), b = pose_unapply(v->frame, corners[1]);
    tac_vec3 c = pose_unapply(v->frame, corners[2]), ab = vec3_sub(b, a), ac = vec3_sub(c, a);
    float area = ab.x * ac.z - ab.z * ac.x;
    if (!(fabsf(area) > 1e-7f))
        return;
    int last_row = cell_at(fmaxf(a.z, fmaxf(b.z, c.z)), v->half_depth);
    int last_column = cell_at(fmaxf(a.x, fmaxf(b.x, c.x)), v->half_width);
    for (int row = cell_at(fminf(a.z, fminf(b.z, c.z)), v->half_depth); row <= last_row; row++) {
        for (int column = cell_at(fminf(a.x, fminf(b.x, c.x)), v->half_width); column <= last_column; column++) {
            float x = cell_middle(column, v->half_width) - a.x, z = cell_middle(row, v->half_depth) - a.z;
            float s = (x * ac.z - z * ac.x) / area, t = (ab.x * z - ab.z * x) / area, y = a.y + s * ab.y + t * ac.y;
            if (s > -1e-4f && t > -1e-4f && s + t < 1.0001f && y < v->top + RISE)
                r->at[row][column] = fmaxf(r->at[row][column], y);
        }
    }
}

static void relief_take(relief *r, const view *v, const cushion_clues *clues)
{
    *r = (relief){0};
    for (size_t i = 0; i < clues->triangle_count; i++)
        raise_by_triangle(r, v, &clues->triangles[3 * i]);
}

/* Each range leaves out its end. */
static float median(const relief *r, int row, int end_row, int column, int end_column)
{
    float heights[CELLS * CELLS] = {0};
    size_t count = 0;
    for (int i = row; i < end_row; i++) {
        for (int j = column; j < end_column; j++)
            heights[count++] = r->at[i][j];
    }
    floats_sort(heights, count);
    return heights[count / 2];
}

static float column_height(const relief *r, int column)
{
    return median(r, CELLS * 5 / 8, CELLS * 7 / 8, column, column + 1);
}

/* False if the mesh shows nothing there. Pillows are soft, so only a headboard ends a mattress. */
static bool patch_from_mesh(const view *v, const relief *r, bool bed, patch *p)
{
    float height = median(r, CELLS * 9 / 16, CELLS * 7 / 8, CELLS / 4, CELLS * 3 / 4);
    if (height < fmaxf(v->bottom, 0) + 0.1f)
        return false;
    float limit = height + (bed ? 2 * RISE : RISE);
    int back = CELLS * 3 / 4, left = CELLS / 2, right = CELLS / 2;
    while (back > 0 && median(r, back - 1, back, CELLS / 4, CELLS * 3 / 4) < limit)
        back--;
    while (left > 0 && column_height(r, left - 1) < limit)
        left--;
    while (right < CELLS && column_height(r, right) < limit)
        right++;
    *p = whole(v);
    p->height = fminf(height, v->top);
    p->back += 2 * v->half_depth * (float)back / CELLS;
    p->left += 2 * v->half_width * (float)left / CELLS;
    p->right -= 2 * v->half_width * (float)(CELLS - right) / CELLS;
    return true;
}

static float arms_in_mesh(const view *v, const relief *r, const patch *p)
{
    float highest = 0;
    for (int column = 0; column < CELLS; column++) {
        float x = cell_middle(column, v->half_width);
        highest = x < p->left || x > p->right ? fmaxf(highest, column_height(r, column) - p->height) : highest;
    }
    return highest;
}

/* False for a plane that only covers the whole of a piece that is too high to be all seat. */
static bool patch_from_plane(const view *v, const cushion_clues *clues, bool bed, patch *p)
{
    if (clues->plane_count < 3)
        return false;
    *p = (patch){v->half_width, -v->half_width, v->half_depth, -v->half_depth, 0, 0};
    for (size_t i = 0; i < clues->plane_count; i++) {
        tac_vec3 corner = pose_unapply(v->frame, clues->plane[i]);
        float x = clamp(corner.x, -v->half_width, v->half_width), z = clamp(corner.z, -v->half_depth, v->half_depth);
        *p = (patch){fminf(p->left, x), fmaxf(p->right, x), fminf(p->back, z), fmaxf(p->front, z), p->height, 0};
        p->height += corner.y / (float)clues->plane_count;
    }
    p->height = fminf(p->height, v->top);
    bool lid = p->height > v->top - THINNEST && v->top > HEADLESS && (!bed || clues->triangle_count > 0);
    return !lid && p->height > v->bottom && p->right - p->left > SMALLEST && p->front - p->back > SMALLEST;
}

/* From the usual sizes of furniture. RoomPlan's box takes in a headboard, where a Quest's ends at the mattress. */
static patch patch_estimated(const view *v, bool bed, bool boxed_whole)
{
    patch p = whole(v);
    float tall = v->top - v->bottom;
    if (bed && boxed_whole && tall > HEADLESS && tall < BUNK) {
        p.height = v->bottom + 0.55f;
        p.back += fminf(0.08f, v->half_depth);
    } else if (!bed && tall > BACKLESS) {
        p.height = v->bottom + clamp(0.55f * tall, 0.38f, 0.45f);
        p.back += clamp(2 * v->half_depth - 0.55f, fminf(0.08f, v->half_depth), 0.35f);
        p.right -= clamp(v->half_width - 0.27f, 0, 0.14f);
        p.left = -p.right;
    }
    return p;
}

/* A plane is drawn by hand or guessed, so where a couch's mesh bears it out, that says where the arms and back are. */
static patch best_patch(const view *v, const relief *r, const cushion_clues *clues, bool bed)
{
    patch drawn, seen;
    bool has_mesh =
        patch_from_mesh(v, r, bed, &seen) && fminf(seen.right - seen.left, seen.front - seen.back) > SMALLEST;
    if (!patch_from_plane(v, clues, bed, &drawn))
        return has_mesh ? seen : patch_estimated(v, bed, clues->has_front);
    if (bed || !has_mesh || fabsf(seen.height - drawn.height) > RISE / 2)
        return drawn;
    seen.height = drawn.height;
    seen.back = clamp(seen.back, drawn.back, drawn.back + RISE);
    return seen;
}

/* The floor's edge counts too, as a scan may lack a wall. */
static float distance_to_walls(const tac_room *room, tac_vec3 point)
{
    float nearest = polygon_edge_distance_by(&room->sides, room->floor.items, room->floor.count, point, 3);
    FOR_EACH_SURFACE_NEAR(i, room, box_round(point, nearest)) {
        const tac_surface *wall = &room->surfaces[i].shown;
        if (wall->label != TAC_LABEL_WALL)
            continue;
        tac_vec3 local = pose_unapply(wall->pose, point);
        nearest = fminf(nearest, hypotf(fmaxf(fabsf(local.x) - wall->size.x / 2, 0), local.z));
    }
    return nearest;
}

/* How likely it is that the view is of the front. What was measured outweighs the format, and that the walls. */
static float likelihood(const tac_room *room, const view *v, const cushion_clues *clues, bool bed, bool stated)
{
    relief r;
    patch seat;
    relief_take(&r, v, clues);
    float rise = median(&r, 0, bed ? CELLS / 8 : CELLS / 4, 0, CELLS) - median(&r, CELLS * 3 / 4, CELLS, 0, CELLS);
    float inset = patch_from_plane(v, clues, bed, &seat) ? seat.back + seat.front : 0;
    float shape = bed ? v->half_depth / v->half_width : v->half_width / v->half_depth;
    float behind = distance_to_walls(room, pose_apply(v->frame, vec3(0, 0, -v->half_depth)));
    bool walled =
        distance_to_walls(room, pose_apply(v->frame, vec3(0, 0, v->half_depth))) < LEGROOM && behind > LEGROOM;
    return 10 * (rise + inset) + (stated && !walled ? 1.0f : 0) - 0.3f * behind -
           (shape < 1 / (bed ? 1.1f : OBLONG) ? 20.0f : 0);
}

static view view_of_front(const tac_room *room, const tac_surface *piece, const cushion_clues *clues, bool bed)
{
    tac_vec3 front = vec3_direction(level(quat_rotate(piece->pose.rotation, vec3(0, 0, 1))), VEC3_X);
    view best = view_from(piece, front);
    float most = -INFINITY;
    for (int quarter = 0; quarter < 4; quarter++, front = vec3_cross(VEC3_UP, front)) {
        view v = view_from(piece, front);
        float likely = likelihood(room, &v, clues, bed, clues->has_front && quarter == 0);
        if (likely > most + 1e-3f) {
            most = likely;
            best = v;
        }
    }
    return best;
}

bool cushion_measure(const tac_room *room, const tac_surface *piece, const cushion_clues *clues, cushion *soft)
{
    bool bed = piece->label == TAC_LABEL_BED;
    bool chair = piece->source_label && strcasecmp(piece->source_label, "chair") == 0;
    if (!(bed || chair || piece->label == TAC_LABEL_COUCH) || fminf(piece->size.x, piece->size.z) < SMALLEST ||
        vec3_angle(quat_rotate(piece->pose.rotation, VEC3_UP), VEC3_UP) > MOST_TILT)
        return false;
    view v = view_of_front(room, piece, clues, bed);
    relief r;
    relief_take(&r, &v, clues);
    patch p = best_patch(&v, &r, clues, bed);
    p.front = v.half_depth;
    p.left = p.left < THINNEST - v.half_width ? -v.half_width : p.left;
    p.right = p.right > v.half_width - THINNEST ? v.half_width : p.right;
    p.back = p.back < THINNEST - v.half_depth ? -v.half_depth : p.back;
    float arms = clues->triangle_count > 0 ? arms_in_mesh(&v, &r, &p) : bed ? 0 : USUAL_ARMS;
    tac_pose top = pose_mul(v.frame, pose_at(vec3((p.left + p.right) / 2, p.height, (p.back + p.front) / 2)));
    *soft = (cushion){pose_relative(piece->pose, top), p.right - p.left, p.front - p.back,
                      clamp(arms, 0, v.top - p.height)};
    return true;
}

static size_t add_box(tac_part *part, const view *v, patch p, float bottom, float thinnest)
{
    tac_vec3 size = vec3(p.right - p.left, p.height - bottom, p.front - p.back);
    if (fminf(size.x, fminf(size.y, size.z)) < thinnest)
        return 0;
    tac_vec3 middle = vec3((p.left + p.right) / 2, (p.height + bottom) / 2, (p.back + p.front) / 2);
    *part = TAC_DEF(tac_part, .kind = TAC_PART_BOX, .pose = pose_mul(v->frame, pose_at(middle)), .size = size);
    return 1;
}

size_t cushion_parts(const tac_surface *piece, const cushion *soft, tac_part parts[CUSHION_MAX_PARTS])
{
    tac_pose top = pose_mul(piece->pose, soft->top);
    view v = view_from(piece, vec3_direction(level(quat_rotate(top.rotation, vec3(0, 0, 1))), VEC3_X));
    tac_vec3 middle = pose_unapply(v.frame, top.position);
    patch base = whole(&v), back = base, left = base, right = base;
    base.height = middle.y;
    back.front = left.back = right.back = middle.z - soft->depth / 2;
    left.right = middle.x - soft->width / 2;
    right.left = middle.x + soft->width / 2;
    left.height = right.height = middle.y + soft->arms;
    size_t count = add_box(parts, &v, base, fminf(v.bottom, middle.y - THINNEST), 0);
    count += add_box(parts + count, &v, back, middle.y, THINNEST / 2);
    count += add_box(parts + count, &v, left, middle.y, THINNEST / 2);
    return count + add_box(parts + count, &v, right, middle.y, THINNEST / 2);
}
