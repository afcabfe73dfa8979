#include "import/gltf/accessors.h"

#include <string.h>

static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};

enum {
    FIRST_MATRIX = 4, /* in TYPES */
};

/* Zero for what is no component type. */
static size_t component_size(uint32_t component)
{
    switch (component) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    default:
        return component == GLTF_UNSIGNED_INT || component == GLTF_FLOAT ? 4 : 0;
    }
}

static bool is_unsigned(uint32_t component)
{
    return component == GLTF_UNSIGNED_BYTE || component == GLTF_UNSIGNED_SHORT || component == GLTF_UNSIGNED_INT;
}

/* A matrix's columns are padded to four bytes. */
static size_t column_size(const gltf_accessor *list)
{
    size_t size = list->rows * component_size(list->component);
    return list->columns > 1 ? (size + 3) / 4 * 4 : size;
}

static size_t element_size(const gltf_accessor *list)
{
    return list->columns * column_size(list);
}

static bool read_component(const json_t *object, const location *at, uint32_t *component)
{
    const json_t *json = json_object_get(object, "componentType");
    const location *here = AT_KEY(at, "componentType");
    return read_uint(json, here, component) &&
           (component_size(*component) > 0 || fail_expected(json, here, "5120 to 5123, 5125 or 5126"));
}

static bool read_count(const json_t *object, const location *at, uint32_t most, uint32_t *count)
{
    const location *here = AT_KEY(at, "count");
    return read_uint(json_object_get(object, "count"), here, count) &&
           ((*count > 0 && *count <= most) || fail_at(here, "must be from 1 to %u, but is %u", most, *count));
}

/* Finds `count` elements by an object's view and offset. `stride` is NULL where they must be packed. */
static bool locate(const gltf *file, const json_t *json, size_t count, size_t size, const location *at,
                   const char **data, size_t *stride)
{
    uint32_t index, offset = 0;
    if (!read_uint(json_object_get(json, "bufferView"), AT_KEY(at, "bufferView"), &index) ||
        !optional_uint(json, "byteOffset", at, &offset))
        return false;
    const gltf_view *view = &file->views[index];
    size_t step = stride && view->stride ? view->stride : size;
    uint64_t end = offset + (uint64_t)step * (count - 1) + size;
    if (step < size)
        return fail_at(at, "its elements of %zu bytes don't fit its view's stride of %zu", size, step);
    if (end > view->bytes.size)
        return fail_at(at, "ends at byte %ju, but its view has %zu", (uintmax_t)end, view->bytes.size);
    *data = view->bytes.data + offset;
    if (stride)
        *stride = step;
    return true;
}

static bool check_sparse(const gltf *file, const json_t *json, gltf_accessor *list, const location *at)
{
    const json_t *indices = json_object_get(json, "indices"), *values = json_object_get(json, "values");
    const location *at_indices = AT_KEY(at, "indices");
    return read_count(json, at, list->count, &list->sparse_count) &&
           read_component(indices, at_indices, &list->sparse_component) &&
           (is_unsigned(list->sparse_component) || fail_at(at_indices, "must be unsigned integers")) &&
           locate(file, indices, list->sparse_count, component_size(list->sparse_component), at_indices,
                  &list->sparse_indices, NULL) &&
           locate(file, values, list->sparse_count, element_size(list), AT_KEY(at, "values"), &list->sparse_values,
                  NULL);
}

static bool check_accessor(const gltf *file, const json_t *json, gltf_accessor *list, const location *at)
{
    const json_t *type = json_object_get(json, "type"), *sparse = json_object_get(json, "sparse");
    int kind = names_find(TYPES, json_string_value(type));
    if (kind < 0)
        return fail_expected(type, AT_KEY(at, "type"), "SCALAR, VEC2 to VEC4, or MAT2 to MAT4");
    list->type = TYPES[kind];
    list->rows = kind < FIRST_MATRIX ? kind + 1 : kind - FIRST_MATRIX + 2;
    list->columns = kind < FIRST_MATRIX ? 1 : list->rows;
    return read_component(json, at, &list->component) && read_count(json, at, UINT32_MAX, &list->count) &&
           optional_bool(json, "normalized", at, &list->normalized) &&
           (!json_object_get(json, "bufferView") ||
            locate(file, json, list->count, element_size(list), at, &list->data, &list->stride)) &&
           (!sparse || check_sparse(file, sparse, list, AT_KEY(at, "sparse")));
}

bool gltf_check_accessors(gltf *file)
{
    size_t count = gltf_count(file, "accessors");
    file->accessors = gltf_allocate(file, count, sizeof *file->accessors);
    bool ok = file->accessors;
    for (size_t i = 0; ok && i < count; i++)
        ok = check_accessor(file, gltf_item(file, "accessors", i), &file->accessors[i], AT_ITEM(file, "accessors", i));
    return ok;
}

static float to_float(const gltf_accessor *list, uint32_t bits)
{
    float value = (float)bits, range = ldexpf(1, 8 * (int)component_size(list->component));
    if (!is_unsigned(list->component)) {
        value -= value >= range / 2 ? range : 0;
        range /= 2;
    }
    return list->normalized ? fmaxf(value / (range - 1), -1) : value;
}

/* Each number takes four bytes of `out`, whether it ends as a float or as an integer. */
static void decode(const gltf_accessor *list, const char *element, bool as_floats, char *out)
{
    size_t size = component_size(list->component);
    for (size_t column = 0; column < list->columns; column++, element += column_size(list)) {
        for (size_t row = 0; row < list->rows; row++, out += sizeof(uint32_t)) {
            uint32_t bits = gltf_uint(element + row * size, size);
            if (as_floats && list->component != GLTF_FLOAT)
                memcpy(out, &(float){to_float(list, bits)}, sizeof(float));
            else
                memcpy(out, &bits, sizeof bits);
        }
    }
}

static bool fill(const gltf_accessor *list, bool as_floats, char *out, size_t step, const location *at)
{
    for (size_t i = 0; list->data && i < list->count; i++)
        decode(list, list->data + i * list->stride, as_floats, out + i * step);
    size_t size = component_size(list->sparse_component);
    for (size_t i = 0; i < list->sparse_count; i++) {
        uint32_t index = gltf_uint(list->sparse_indices + i * size, size);
        if (index >= list->count)
            return fail_at(AT_KEY(at, "sparse"), "replaces element %u, but there are only %u", index, list->count);
        decode(list, list->sparse_values + i * element_size(list), as_floats, out + index * step);
    }
    return true;
}

static void *read_all(const gltf *file, uint32_t accessor, const char *type, bool as_floats, const location *at)
{
    const gltf_accessor *list = &file->accessors[accessor];
    size_t step = (size_t)list->rows * list->columns * sizeof(uint32_t);
    void *out = NULL;
    if (strcmp(list->type, type) != 0)
        fail_at(at, "needs an accessor of %s, but accessors[%u] has %s", type, accessor, list->type);
    else if (!as_floats && !is_unsigned(list->component))
        fail_at(at, "needs unsigned integers, but accessors[%u] has the type %u", accessor, list->component);
    else if (list->count > GLTF_MAX_VERTICES)
        refuse_at(at, TAC_ERROR_LIMIT, "has %u elements, and the limit is %d", list->count, GLTF_MAX_VERTICES);
    else if (out = calloc(list->count, step), !out)
        fail_memory(at);
    else if (fill(list, as_floats, out, step, AT_ITEM(file, "accessors", accessor)))
        return out;
    free(out);
    return NULL;
}

float *gltf_read_floats(const gltf *file, uint32_t accessor, const char *type, const location *at)
{
    return read_all(file, accessor, type, true, at);
}

uint32_t *gltf_read_uints(const gltf *file, uint32_t accessor, const char *type, const location *at)
{
    return read_all(file, accessor, type, false, at);
}
