/* Models: props from glTF and GLB files. A model is read once, and then makes plain body definitions any number of
 * times. Those hold their colliders, so a saved world or a recording never needs the file.
 *
 *     tac_model *model = tac_model_load("chair.glb", NULL, &error);
 *     tac_body_list *chair = tac_model_make_bodies(model, &TAC_DEF(tac_placement,
 *         .body = &TAC_DEF(tac_body_def, .name = "chair", .mass = 6, .pose.position = {0, 0, -1})), &error);
 *     for (size_t i = 0; i < chair->count; i++)
 *         tac_body_create(world, chair->bodies[i], &error);
 *     tac_body_list_destroy(chair);
 *     tac_model_destroy(model);
 *
 * Loading is quick. Colliders are made when they are first needed, which can take a second, and are kept in the model.
 * One thread at a time may use a model.
 */
#ifndef TACTUS_MODEL_H
#define TACTUS_MODEL_H

#include "tactus/scene.h"

/* A model with its buffers and images. */
#define TAC_MAX_MODEL_SIZE ((size_t)256 << 20)

typedef struct tac_model tac_model;

/* Only the library makes these, so they may grow. */
typedef struct tac_model_info {
    const char *path; /* absolute; NULL for a model that came from memory */
    const char *glb;  /* the model as one GLB file that needs no other, for a renderer */
    size_t glb_size;
    const char *asset;  /* the SHA-256 of `glb`, as 64 lower-case hexadecimal digits */
    tac_vec3 low, high; /* the corners of the box round its meshes and colliders, at a scale of 1 */
    size_t triangle_count;
    size_t body_count;
    size_t moving_count; /* of the bodies, those that the file says are dynamic */
    size_t joint_count;
    const char *const *extensions; /* that the file says it uses */
    size_t extension_count;
} tac_model_info;

/* `options` may be NULL. Both return NULL on failure. A model's buffers and images must be in its own folder, which for
 * one in memory is the options' `folder`. With `no_files` they must all be embedded. */
TAC_API tac_model *tac_model_load(const char *path, const tac_load_options *options, tac_error *error);
TAC_API tac_model *tac_model_parse(const void *data, size_t size, const tac_load_options *options, tac_error *error);
TAC_API void tac_model_destroy(tac_model *model);

/* Valid while the model lives. */
TAC_API const tac_model_info *tac_model_get_info(const tac_model *model);

/* What the file's moving bodies weigh. If it has none, a guess from its volume at this scale. Zero on failure. */
TAC_API float tac_model_default_mass(tac_model *model, float scale, tac_error *error);

/* Without a mass or a density the file decides what moves, and a plain mesh is static. With one, the moving bodies
 * share it, and a file that has none becomes a single moving body. A mass of TAC_ZERO makes any file static. */
typedef struct tac_placement {
    uint32_t struct_size;
    const tac_body_def *body; /* the name, the pose of the model's origin, the mass and so on; no parts and no look */
    float scale;              /* 1 */
    float density;            /* kg/m3, in place of the body's mass */
} tac_placement;

/* In an order in which they can be created. The first that moves, or else the first, has the placement's name, and the
 * others are "NAME/node". Only the library makes these, so they may grow. */
typedef struct tac_body_list {
    const tac_body_def *const *bodies;
    size_t count;
} tac_body_list;

/* NULL on failure. The list doesn't need the model. */
TAC_API tac_body_list *tac_model_make_bodies(tac_model *model, const tac_placement *placement, tac_error *error);
TAC_API void tac_body_list_destroy(tac_body_list *list);

#endif
