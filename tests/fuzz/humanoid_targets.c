#include "humanoid_targets.h"

#include "import/avatar/avatar_file.h"
#include "import/clip/clip.h"
#include "import/syntax.h"

#include <string.h>

enum {
    SAMPLES = 7,
    MEASURED_ONE_IN = 31,
};

static bool is_rigid(tac_pose pose)
{
    return pose_is_finite(pose) && fabsf(quat_length(pose.rotation) - 1) < 1e-3f;
}

static void check_body(const avatar_file *file, const tac_error *error)
{
    require(file->info.height > 0 && isfinite(file->info.height + file->info.eye_height), "it has a height", error);
    for (int bone = 0; bone < BONES; bone++)
        require(is_rigid(file->bones.rest[bone]) && is_rigid(file->mesh.bind[bone]) &&
                    vec3_is_finite(file->bones.offsets[bone]),
                "its bones are finite", error);
    for (size_t i = 0; i < file->mesh.vertices.count; i++) {
        const skinned_vertex *vertex = &file->mesh.vertices.items[i];
        float sum = 0;
        for (int k = 0; k < VERTEX_BONES; k++) {
            require(vertex->weights[k] == 0 || skeleton_has(&file->bones, vertex->bones[k]), "weights are on its bones",
                    error);
            sum += vertex->weights[k];
        }
        require(vec3_is_finite(vertex->position) && fabsf(sum - 1) < 1e-4f, "vertices are finite and bound", error);
    }
    for (size_t i = 0; i < file->mesh.indices.count; i++)
        require(file->mesh.indices.items[i] < file->mesh.vertices.count, "corners are vertices", error);
}

/* Measuring a skin is slow, so only some inputs get that far. */
static void measure_skin(const uint8_t *data, size_t size, const tac_load_options *options)
{
    tac_error error = {0};
    tac_avatar *avatar = tac_avatar_parse(data, size, options, &error);
    require(avatar || (error.code != TAC_OK && error.message[0]), "it has a skin, or says why not", &error);
    tac_avatar_release(avatar);
}

bool try_avatar(const uint8_t *data, size_t size)
{
    tac_error error = {0};
    document in = {.options = TAC_DEF(tac_load_options, .no_files = true, .warn = ignore_warning), .error = &error};
    avatar_file file = {0}, again = {0};
    bool loads = avatar_file_read(&file, (byte_span){(const char *)data, size}, &in);
    require(loads || (error.code != TAC_OK && error.message[0]), "a refusal says why", &error);
    if (loads) {
        check_body(&file, &error);
        require(avatar_file_read(&again, (byte_span){file.glb.items, file.glb.count}, &in) &&
                    again.glb.count == file.glb.count && memcmp(again.glb.items, file.glb.items, file.glb.count) == 0,
                "its GLB gives itself", &error);
    }
    if (loads && is_one_in(MEASURED_ONE_IN, data, size))
        measure_skin(data, size, &in.options);
    avatar_file_free(&file);
    avatar_file_free(&again);
    return loads;
}

/* Releases it. */
static bool check_clip(tac_clip *clip, tac_error *error)
{
    require(clip || (error->code != TAC_OK && error->message[0]), "a refusal says why", error);
    if (!clip)
        return false;
    json_t *json = clip_write(clip);
    tac_clip *back = clip_read(json, AT_ROOT(&(document){.error = error}));
    require(back, "it can be stored", error);
    for (int i = 0; i < SAMPLES; i++) {
        clip_pose pose, stored;
        clip_sample(clip, tac_clip_get_info(clip)->seconds * i / (SAMPLES - 1), &pose);
        clip_sample(back, tac_clip_get_info(back)->seconds * i / (SAMPLES - 1), &stored);
        for (int bone = 0; bone < BONES; bone++) {
            tac_pose joint = {pose.hips, pose.rotations[bone]};
            require(is_rigid(joint) && pose_equal(joint, (tac_pose){stored.hips, stored.rotations[bone]}),
                    "its poses are finite, and the same once stored", error);
        }
    }
    json_decref(json);
    tac_clip_release(back);
    tac_clip_release(clip);
    return true;
}

bool try_clip(const uint8_t *data, size_t size)
{
    tac_error error = {0};
    tac_load_options options = TAC_DEF(tac_load_options, .no_files = true, .warn = ignore_warning);
    return check_clip(tac_clip_parse(data, size, &options, &error), &error);
}

bool try_stored_clip(const uint8_t *data, size_t size)
{
    tac_error error = {0};
    document in = {.error = &error};
    json_t *json = syntax_parse((const char *)data, size, &in);
    bool loads = check_clip(json ? clip_read(json, AT_ROOT(&in)) : NULL, &error);
    json_decref(json);
    return loads;
}
