/* Typed lists of numbers in a file's buffers: packed or interleaved, whole or sparse, floats or integers. */
#ifndef TAC_IMPORT_GLTF_ACCESSORS_H
#define TAC_IMPORT_GLTF_ACCESSORS_H

#include "import/gltf/gltf.h"

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
} gltf_component;

typedef struct gltf_accessor {
    const char *type; /* such as "VEC3" */
    uint32_t count, component, rows, columns;
    bool normalized;
    const char *data; /* NULL is all zeros */
    size_t stride;
    uint32_t sparse_count, sparse_component;
    const char *sparse_indices, *sparse_values;
} gltf_accessor;

/* These give every element, for free(), or fail with NULL. `at` is the place that names the accessor. */
float *gltf_read_floats(const gltf *file, uint32_t accessor, const char *type, const location *at);
uint32_t *gltf_read_uints(const gltf *file, uint32_t accessor, const char *type, const location *at);

static inline tac_vec3 vec3_at(const float *floats, size_t index)
{
    return vec3(floats[3 * index], floats[3 * index + 1], floats[3 * index + 2]);
}

#endif
