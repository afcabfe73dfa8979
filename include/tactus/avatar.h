/* Avatars: bodies from VRM 0.x, VRM 1.0 and glTF files, for players to wear and characters to be.
 *
 *     tac_avatar *avatar = tac_avatar_load("kai.vrm", NULL, &error);
 *     tac_character_create(world, &TAC_DEF(tac_character_def, .name = "kai", .avatar = avatar), &error);
 *     tac_avatar_release(avatar);
 *
 * Loading measures the skin, so do it off the thread that runs a world. An avatar is constant and counts its users:
 * any number of worlds and threads may share it. A saved world or a recording holds its skeleton and skin, and never
 * needs the file.
 */
#ifndef TACTUS_AVATAR_H
#define TACTUS_AVATAR_H

#include "tactus/skeleton.h"

/* Only the library makes these, so they may grow. Text that the file lacks is empty.
 * An avatar that came out of a saved world has only `asset`, `skin`, the sizes and the two flags. */
typedef struct tac_avatar_info {
    const char *format; /* "VRM 0.x", "VRM 1.0" or "glTF" */
    const char *name;
    const char *authors;
    const char *licence;      /* its name or address */
    const char *const *terms; /* what the licence allows, in plain words, such as "Commercial use: not allowed" */
    size_t term_count;

    const char *glb; /* one GLB file that needs no other, for a renderer */
    size_t glb_size;
    const char *asset; /* the SHA-256 of `glb`, as 64 lower-case hexadecimal digits */
    const char *skin;  /* likewise, of the asset with the edits to its skin */
    tac_quat turn;     /* takes the file's coordinates to ones in which it faces -Z... */
    float scale;       /* ...and that are metres */

    float height, eye_height; /* above its soles */
    size_t triangle_count;
    size_t spring_count;            /* chains of spring bones */
    const char *const *expressions; /* presets by VRM 1.0's names, and then its own */
    size_t expression_count;
    size_t edit_count; /* to its skin */
    bool is_builtin;
    bool has_capsules; /* its mesh isn't a body, so capsules round its bones stand in for its skin */
} tac_avatar_info;

/* `options` may be NULL. Each returns NULL on failure. The limits and the rules for other files are a model's. */
TAC_API tac_avatar *tac_avatar_load(const char *path, const tac_load_options *options, tac_error *error);
TAC_API tac_avatar *tac_avatar_parse(const void *data, size_t size, const tac_load_options *options, tac_error *error);
TAC_API tac_avatar *tac_avatar_load_builtin(const tac_load_options *options, tac_error *error);

/* Each load and each retain needs a release. Both allow NULL. */
TAC_API tac_avatar *tac_avatar_retain(const tac_avatar *avatar);
TAC_API void tac_avatar_release(const tac_avatar *avatar);

/* Valid while the avatar lives. */
TAC_API const tac_avatar_info *tac_avatar_get_info(const tac_avatar *avatar);

/* A joint as the file has it, after `turn` and `scale`. False if the avatar lacks the bone.
 * To draw a pose, put the bone's node at its joint, and turn it in the world by joint * inverse(rest). */
TAC_API bool tac_avatar_get_rest(const tac_avatar *avatar, tac_bone bone, tac_pose *rest);

/* The bone's index among the nodes of `glb`. -1 if it has none, as for a chest that the library had to add. */
TAC_API int32_t tac_avatar_get_node(const tac_avatar *avatar, tac_bone bone);

/* Keeps the edits to its skin in a folder, where loading finds them if it is the options' `store`. */
TAC_API bool tac_avatar_store_edits(const tac_avatar *avatar, const char *store, tac_error *error);

typedef struct tac_worn_state {
    uint32_t struct_size;
    const tac_avatar *avatar; /* valid until the next advance */
    float scale;              /* that brings its eyes to the player's height */
    float blink;
} tac_worn_state;

/* Poses the avatar that a player wears, and gives up to `capacity` of its joints, by tac_bone and in world space. False
 * unless they have an avatar, the full rig, and a head that has been tracked. */
TAC_API bool tac_player_get_worn(const tac_world *world, tac_player player, tac_worn_state *state, tac_pose *joints,
                                 size_t capacity);

#endif
