/* Small glTF files, made in code. JSON is written here with single quotes, which become double ones. */
#ifndef TESTS_SUPPORT_MODELS_H
#define TESTS_SUPPORT_MODELS_H

#include "base/array.h"
#include "base/vecmath.h"
#include "support/check.h"
#include "tactus/tactus.h"

/* A file with one node, whose mesh is a cube from 0 to 1, once `changes` have replaced its members. A null removes one.
 * Its buffer has these views, where a corner's number has a bit for each axis:
 *
 *     0        the corners, as floats: accessor 0
 *     1, 2, 3  36 indices, as bytes (accessor 1), shorts and ints
 *     4        the corners, 12 bytes into a stride of 24
 *     5, 6     the corners, as the least and greatest shorts (stride 8) and bytes (stride 4)
 *     7        the floats 0, 5, 0, NaN
 *
 * These three give text that is valid until their next call. */
const char *model_text(const char *changes);
const char *double_quoted(const char *text);

/* Writes a file in a folder that is removed at exit, and gives its path. NULL text only gives the path. */
const char *scratch_write(const char *name, const char *text);

/* The same file as a GLB, for array_free. */
byte_array model_glb(const char *changes);

#define POSITIONS(more) "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', " more "}"
#define CUBE_POSITIONS POSITIONS("'count': 8")
#define CUBE_INDICES "{'bufferView': 1, 'componentType': 5121, 'type': 'SCALAR', 'count': 36}"
#define PHYSICS(members) "'extensions': {'OMI_physics_body': {" members "}}"
#define DYNAMIC(more) "'motion': {'type': 'dynamic'" more "}"
#define COLLIDER "'collider': {'shape': 0}"
#define SHAPES(list) "'OMI_physics_shape': {'shapes': [" list "]}"

/* A 3 kg lid, on a hinge along the top of a static base that comes after it in the file. */
#define TWO_BODIES                                                                                                     \
    "'extensions': {" SHAPES(                                                                                          \
        "{'type': 'box'}") ", 'OMI_physics_joint': {'physicsJoints': [{'limits': ["                                    \
                           "{'linearAxes': [0, 1, 2], 'max': 0}, {'angularAxes': [0, 1], 'min': 0, 'max': 0},"         \
                           "{'angularAxes': [2], 'min': 0, 'max': 1}]}]}}, 'nodes': ["                                 \
                           "{'name': 'lid', 'mesh': 0, 'translation': [0, 2, 0], 'children': [3], " PHYSICS(DYNAMIC(   \
                               ", 'mass': 3") ", " COLLIDER) "},"                                                      \
                                                             "{'name': 'base', 'translation': [0, 1, 0], 'children': " \
                                                             "[2], " PHYSICS(                                          \
                                                                 COLLIDER) "},"                                        \
                                                                           "{'translation': [-0.5, 0.5, 0], "          \
                                                                           "'extensions': {'OMI_physics_joint': "      \
                                                                           "{'joint': 0, 'connectedNode': 3}}},"       \
                                                                           "{'translation': [-0.5, -0.5, 0]}]"

/* Changes that between them use most of the reader. */
enum {
    SAMPLE_MODEL_COUNT = 4,
};
extern const char *const SAMPLE_MODELS[SAMPLE_MODEL_COUNT];

/* Every warning since the options were last asked for, a line each. */
extern char model_warnings[4096];
tac_load_options model_options(void);

/* These assert that it loads. */
tac_model *load_model(const char *changes);
tac_body_list *place_model(const char *changes, tac_body_def body, float scale);

/* Asserts that it is refused with this code, and a message that holds `part`. */
void assert_model_refused(const char *changes, tac_error_code code, const char *part);

#define assert_at(point, x, y, z) assert_below(vec3_distance((point), vec3((x), (y), (z))), 0.0001f)

#endif
