/* A skin as bytes. All numbers are little-endian:
 *
 *     u32 layout, f32 volume, u32 number of grids, and for each in the order of their bones:
 *     u32 bone, columns, cap rows, tube rows; f32 position[3], rotation[4], length, step; u16 radii[rows * columns]
 */
#include "base/error.h"
#include "rig/skin/field.h"

#include <string.h>

#define LAYOUT 1
#define MAX_SIZE 1e4f /* metres */

enum {
    SHAPE_FLOATS = 9,
};

typedef struct cursor {
    const uint8_t *at;
    size_t left;
    bool ended;
} cursor;

static bool put(byte_array *bytes, uint32_t value, size_t size)
{
    const uint8_t parts[] = {value & 255, value >> 8 & 255, value >> 16 & 255, value >> 24};
    return bytes_append(bytes, parts, size);
}

static bool put_float(byte_array *bytes, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return put(bytes, bits, 4);
}

static uint32_t take(cursor *in, size_t size)
{
    uint32_t value = 0;
    in->ended |= in->left < size;
    for (size_t i = 0; i < size && !in->ended; i++, in->left--)
        value |= (uint32_t)*in->at++ << 8 * i;
    return value;
}

static float take_float(cursor *in)
{
    uint32_t bits = take(in, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void list_floats(grid_shape *shape, float *floats[SHAPE_FLOATS])
{
    tac_vec3 *p = &shape->frame.position;
    tac_quat *q = &shape->frame.rotation;
    float *all[SHAPE_FLOATS] = {&p->x, &p->y, &p->z, &q->x, &q->y, &q->z, &q->w, &shape->length, &shape->step};
    memcpy(floats, all, sizeof all);
}

static bool put_grid(byte_array *bytes, tac_bone bone, const grid *g)
{
    grid_shape shape = g->shape;
    float *floats[SHAPE_FLOATS];
    list_floats(&shape, floats);
    bool ok = put(bytes, bone, 4) && put(bytes, shape.columns, 4) && put(bytes, shape.cap_rows, 4) &&
              put(bytes, shape.tube_rows, 4);
    for (int i = 0; i < SHAPE_FLOATS; i++)
        ok = ok && put_float(bytes, *floats[i]);
    for (int row = 0; row < g->rows; row++)
        for (int column = 0; column < shape.columns; column++)
            ok = ok && put(bytes, grid_steps(g, row, column), 2);
    return ok;
}

bool skin_pack(const skin *field, byte_array *bytes)
{
    size_t start = bytes->count;
    bool ok =
        put(bytes, LAYOUT, 4) && put_float(bytes, field->volume) && put(bytes, __builtin_popcountll(field->carried), 4);
    FOR_EACH_BONE(bone, field->carried)
        ok = ok && put_grid(bytes, bone, field->grids[bone]);
    if (!ok)
        bytes->count = start;
    return ok;
}

static bool damaged(tac_error *error, const char *how)
{
    return error_set(error, TAC_ERROR_INVALID, "the skin is damaged: %s", how);
}

static bool is_sound(const grid_shape *shape)
{
    return shape->columns >= MIN_COLUMNS && shape->columns <= MAX_COLUMNS && shape->cap_rows >= MIN_CAP_ROWS &&
           shape->cap_rows <= MAX_CAP_ROWS && shape->tube_rows >= 1 && shape->tube_rows <= MAX_TUBE_ROWS &&
           vec3_length(shape->frame.position) <= MAX_SIZE && fabsf(quat_length(shape->frame.rotation) - 1) < 1e-3f &&
           shape->length >= 1e-7f && shape->length <= MAX_SIZE && shape->step >= 1e-7f &&
           shape->step <= MAX_SIZE / UINT16_MAX;
}

/* `first` is the lowest bone that may come next. */
static bool take_grid(cursor *in, skin *field, uint32_t *first, tac_error *error)
{
    uint32_t bone = take(in, 4);
    grid_shape shape;
    shape.columns = (int32_t)take(in, 4);
    shape.cap_rows = (int32_t)take(in, 4);
    shape.tube_rows = (int32_t)take(in, 4);
    float *floats[SHAPE_FLOATS];
    list_floats(&shape, floats);
    for (int i = 0; i < SHAPE_FLOATS; i++)
        *floats[i] = take_float(in);
    if (in->ended)
        return damaged(error, "it is cut short");
    if (bone < *first || bone >= BONES || !skeleton_has(&field->bones, bone))
        return damaged(error, "its bones aren't the skeleton's");
    if (!is_sound(&shape))
        return damaged(error, "a grid's size is out of range");
    *first = bone + 1;

    grid *g = field->grids[bone] = grid_create(&shape);
    if (!g)
        return error_memory(error);
    if (in->left < 2 * (size_t)grid_size(g))
        return damaged(error, "it is cut short");
    for (int row = 0; row < g->rows; row++)
        for (int column = 0; column < shape.columns; column++)
            *grid_radius_at(g, row, column) = (float)take(in, 2) * shape.step;
    return true;
}

static bool finish_grid(grid *g, simd_path path, tac_error *error)
{
    for (int row = 0; row < g->rows; row++)
        for (int column = 0; column < g->shape.columns; column++) {
            float radius = grid_radius(g, row, column);
            if (radius == 0 || (g->outs[row] == 0 && radius != grid_radius(g, row, 0)))
                return damaged(error, "a grid isn't closed");
        }
    grid_finish(g, path);
    return true;
}

static bool take_field(cursor *in, skin *field, tac_error *error)
{
    uint32_t layout = take(in, 4);
    field->volume = take_float(in);
    uint32_t count = take(in, 4), first = 0;
    if (in->ended)
        return damaged(error, "it is cut short");
    if (layout != LAYOUT)
        return error_set(error, TAC_ERROR_INVALID, "the skin has layout %u, and this version reads %d", layout, LAYOUT);
    if (!count || !(field->volume > 0 && field->volume < MAX_SIZE * MAX_SIZE))
        return damaged(error, "it has no volume");
    for (uint32_t i = 0; i < count; i++)
        if (!take_grid(in, field, &first, error))
            return false;
    if (in->left)
        return damaged(error, "there are bytes after its end");
    for (int bone = 0; bone < BONES; bone++)
        if (field->grids[bone] && !finish_grid(field->grids[bone], field->path, error))
            return false;
    return true;
}

skin *skin_unpack(const skeleton *bones, const void *bytes, size_t size, tac_error *error)
{
    skin *field = field_create(bones, error);
    if (!field || !take_field(&(cursor){bytes, size, false}, field, error)) {
        skin_destroy(field);
        return NULL;
    }
    field_finish(field);
    return field;
}
