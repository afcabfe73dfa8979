/* The skin as a whole: as triangles to draw, and where each region is. */
#include "base/error.h"
#include "rig/skin/field.h"

/* Where two bones' skins coincide, neither hides the other. As a share of the height. */
#define HIDDEN_DEPTH 0.002f

/* The trunk bends little, so what lies this deep in it never shows. A limb's ends do, when it bends. */
#define TRUNK_DEPTH 0.012f

typedef struct shell {
    tac_shell whole; /* first, so that a pointer to it is one to this */
    const tac_shell_piece *list[BONES];
    tac_shell_piece pieces[BONES];
} shell;

static tac_skin_hit hit_at(const skin *field, tac_bone bone, int index)
{
    const grid *g = field->grids[bone];
    int row = index / g->shape.columns, column = index % g->shape.columns;
    tac_vec3 point = pose_apply(g->shape.frame, grid_point(g, row, column));
    tac_vec3 normal = quat_rotate(g->shape.frame.rotation, grid_point_normal(g, row, column));
    return TAC_DEF(tac_skin_hit, .point = point, .normal = normal, .bone = bone,
                   .region = region_at(field, bone, point, normal));
}

static bool is_hidden(const skin *field, bone_set by, tac_bone bone, int index, float depth)
{
    const grid *g = field->grids[bone];
    tac_vec3 local = grid_point(g, index / g->shape.columns, index % g->shape.columns);
    tac_vec3 point = pose_apply(field->bones.rest[bone], pose_apply(g->shape.frame, local));
    return field_holds(field, field->bones.rest, by & ~BONE_BIT(bone), point, depth * field->bones.height);
}

/* A pole's row is one point. */
static int shared_index(const grid *g, int index)
{
    int last = grid_size(g) - g->shape.columns;
    return index < g->shape.columns ? 0 : index > last ? last : index;
}

/* Returns the number of indices, which are the grid's. */
static size_t list_triangles(const grid *g, const bool *hidden, uint32_t *indices)
{
    size_t count = 0;
    for (int cell = 0; cell < grid_size(g) - g->shape.columns; cell++) {
        int corners[4];
        grid_corners(g, cell / g->shape.columns, cell % g->shape.columns, corners);
        for (int half = 0; half < 2; half++) {
            int a = shared_index(g, corners[0]), b = shared_index(g, corners[1 + half]);
            int c = shared_index(g, corners[2 + half]);
            if (a == c || b == c || (hidden[a] && hidden[b] && hidden[c]))
                continue;
            indices[count++] = a;
            indices[count++] = b;
            indices[count++] = c;
        }
    }
    return count;
}

static bool make_piece(const skin *field, tac_bone bone, tac_shell_piece *piece)
{
    const bone_set trunk =
        (BONE_BIT(TAC_BONE_HEAD) - 1) | BONE_BIT(TAC_BONE_LEFT_SHOULDER) | BONE_BIT(TAC_BONE_RIGHT_SHOULDER);
    const grid *g = field->grids[bone];
    size_t size = grid_size(g);
    tac_vec3 *points = malloc(size * sizeof *points);
    tac_region *regions = malloc(size * sizeof *regions);
    uint32_t *indices = malloc(6 * size * sizeof *indices), *numbers = calloc(size, sizeof *numbers);
    bool *hidden = calloc(size, sizeof *hidden), ok = points && regions && indices && numbers && hidden;
    *piece = (tac_shell_piece){.bone = bone, .points = points, .regions = regions, .indices = indices};

    for (size_t i = 0; ok && (trunk & BONE_BIT(bone)) && i < size; i++)
        hidden[i] = is_hidden(field, trunk, bone, i, TRUNK_DEPTH);
    piece->index_count = ok ? list_triangles(g, hidden, indices) : 0;
    for (size_t i = 0; i < piece->index_count; i++) {
        if (!numbers[indices[i]]) {
            tac_skin_hit hit = hit_at(field, bone, indices[i]);
            points[piece->point_count] = hit.point;
            regions[piece->point_count] = hit.region;
            numbers[indices[i]] = ++piece->point_count;
        }
        indices[i] = numbers[indices[i]] - 1;
    }
    free(numbers);
    free(hidden);
    return ok;
}

tac_shell *skin_make_shell(const skin *field, tac_error *error)
{
    shell *made = calloc(1, sizeof *made);
    bool ok = made;
    FOR_EACH_BONE(bone, field->carried) {
        ok = ok && make_piece(field, bone, &made->pieces[bone]);
        if (ok && made->pieces[bone].index_count)
            made->list[made->whole.piece_count++] = &made->pieces[bone];
    }
    if (!ok) {
        tac_shell_destroy((tac_shell *)made);
        error_memory(error);
        return NULL;
    }
    made->whole.pieces = made->list;
    return &made->whole;
}

void tac_shell_destroy(tac_shell *whole)
{
    shell *made = (shell *)whole;
    for (int bone = 0; made && bone < BONES; bone++) {
        free((void *)made->pieces[bone].points);
        free((void *)made->pieces[bone].regions);
        free((void *)made->pieces[bone].indices);
    }
    free(made);
}

/* Every so many of a grid's points, which is enough to find a region's middle. */
static int stride_for(const grid *g, tac_bone bone)
{
    return bone == TAC_BONE_HEAD ? 1 : g->shape.columns % 3 ? 3 : 5;
}

bool skin_find_region(const skin *field, tac_region region, tac_skin_hit *hit)
{
    tac_vec3 sum = VEC3_ZERO;
    float count = 0, nearest = INFINITY;
    bone_set found = 0;
    FOR_EACH_BONE(bone, field->carried)
        for (int i = 0; i < grid_size(field->grids[bone]); i += stride_for(field->grids[bone], bone)) {
            tac_skin_hit here = hit_at(field, bone, i);
            if (here.region != region || is_hidden(field, field->carried, bone, i, HIDDEN_DEPTH))
                continue;
            sum = vec3_add(sum, vec3_add(field->marks.places[bone], here.point));
            count++;
            found |= BONE_BIT(bone);
        }
    if (!found)
        return false;

    /* Of a region that goes all round, the front is wanted. */
    tac_vec3 middle = vec3_mad(vec3_scale(sum, 1 / count), VEC3_FORWARD, 0.005f * field->bones.height);
    FOR_EACH_BONE(bone, found)
        for (int i = 0; i < grid_size(field->grids[bone]); i += stride_for(field->grids[bone], bone)) {
            tac_skin_hit here = hit_at(field, bone, i);
            float distance = vec3_distance(vec3_add(field->marks.places[bone], here.point), middle);
            if (here.region == region && distance < nearest &&
                !is_hidden(field, field->carried, bone, i, HIDDEN_DEPTH)) {
                nearest = distance;
                *hit = here;
            }
        }
    return nearest < INFINITY;
}
