#include "import/avatar/saved.h"

#include "import/base64.h"

#include <string.h>

enum {
    SAVED_VERSION = 1,
};

/* No number of a body's is larger. */
#define LARGEST 1000.0f

static json_t *write_neighbours(const skin_stroke *stroke)
{
    json_t *list = json_array();
    for (const stroke_neighbour *one = stroke->neighbours; one < stroke->neighbours + stroke->neighbour_count; one++) {
        json_t *item = with_key(json_object(), "bone", json_string(BONE_NAMES[one->bone]));
        list = with_item(list, with_key(item, "pose", write_floats(&one->pose, POSE_FLOATS)));
    }
    return list;
}

json_t *strokes_write(const stroke_list *strokes)
{
    json_t *list = json_array();
    for (size_t i = 0; i < strokes->count; i++) {
        const skin_stroke *stroke = &strokes->items[i];
        json_t *item = with_key(json_object(), "bone", json_string(BONE_NAMES[stroke->bone]));
        item = with_key(item, "to", write_floats(&stroke->to, 3));
        item = with_key(item, "radius", write_float(stroke->radius));
        list = with_item(list, with_key(item, "neighbours", write_neighbours(stroke)));
    }
    return list;
}

static bool read_sizes(const json_t *object, const char *key, void *floats, size_t count, const location *at)
{
    const json_t *json = json_object_get(object, key);
    if (count == 1 ? !read_float(json, AT_KEY(at, key), floats) : !read_floats(json, AT_KEY(at, key), floats, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
        if (fabsf(value) > LARGEST)
            return fail_at(AT_KEY(at, key), "has %g, which is beyond %g", value, LARGEST);
    }
    return true;
}

static bool read_bone(const json_t *object, tac_bone *bone, const location *at)
{
    const json_t *name = json_object_get(object, "bone");
    *bone = names_find(BONE_NAMES, json_string_value(name));
    return *bone != TAC_NO_BONE || fail_expected(name, AT_KEY(at, "bone"), "a bone's name");
}

static bool read_neighbours(const json_t *json, skin_stroke *stroke, const location *at)
{
    if (json && !expect_list(json, at, MAX_STROKE_NEIGHBOURS))
        return false;
    for (size_t i = 0; i < json_array_size(json); i++) {
        stroke_neighbour *one = &stroke->neighbours[stroke->neighbour_count++];
        const location *here = AT_INDEX(at, i);
        if (!read_bone(json_array_get(json, i), &one->bone, here) ||
            !read_sizes(json_array_get(json, i), "pose", &one->pose, POSE_FLOATS, here))
            return false;
        if (fabsf(quat_length(one->pose.rotation) - 1) > 0.01f)
            return fail_at(AT_KEY(here, "pose"), "has a rotation that isn't of length 1");
    }
    return true;
}

bool strokes_read(const json_t *json, stroke_list *strokes, const location *at)
{
    if (!expect_list(json, at, MAX_SKIN_STROKES))
        return false;
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        const location *here = AT_INDEX(at, i);
        skin_stroke stroke = {0};
        if (!read_bone(item, &stroke.bone, here) || !read_sizes(item, "to", &stroke.to, 3, here) ||
            !read_sizes(item, "radius", &stroke.radius, 1, here) ||
            !read_neighbours(json_object_get(item, "neighbours"), &stroke, AT_KEY(here, "neighbours")))
            return false;
        if (stroke.radius <= 0)
            return fail_at(AT_KEY(here, "radius"), "must be above 0, but is %g", stroke.radius);
        if (!array_push(strokes, stroke))
            return fail_memory(at);
    }
    return true;
}

static json_t *write_bones(const skeleton *bones)
{
    json_t *all = json_object();
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        json_t *one = with_key(json_object(), "present", json_boolean(skeleton_has(bones, bone)));
        one = with_key(one, "rest", write_floats(&bones->rest[bone], POSE_FLOATS));
        all = with_key(all, BONE_NAMES[bone], with_key(one, "offset", write_floats(&bones->offsets[bone], 3)));
    }
    return all;
}

static bool read_bones(const json_t *json, skeleton *bones, const location *at)
{
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        const json_t *one = json_object_get(json, BONE_NAMES[bone]);
        const location *here = AT_KEY(at, BONE_NAMES[bone]);
        if (!expect_object(one, here) || !read_sizes(one, "rest", &bones->rest[bone], POSE_FLOATS, here) ||
            !read_sizes(one, "offset", &bones->offsets[bone], 3, here))
            return false;
        bones->rest[bone] = pose_normalize(bones->rest[bone]);
        bones->present |= json_is_true(json_object_get(one, "present")) ? BONE_BIT(bone) : 0;
    }
    tac_bone missing = skeleton_has(bones, TAC_BONE_CHEST) ? bones_first_missing(bones->present) : TAC_BONE_CHEST;
    return missing == TAC_NO_BONE || fail_at(at, "lacks \"%s\"", BONE_NAMES[missing]);
}

json_t *avatar_write_saved(const tac_avatar *avatar)
{
    byte_array packed = {0};
    bool ok = skin_pack((avatar->unedited ? avatar->unedited : avatar)->field, &packed);
    json_t *json = with_key(json_object(), "version", json_integer(SAVED_VERSION));
    json = with_key(json, "asset", json_string(avatar->asset));
    json = with_key(json, "builtin", json_boolean(avatar->info.is_builtin));
    json = with_key(json, "capsules", json_boolean(avatar->info.has_capsules));
    json = with_key(json, "height", write_float(avatar->bones.height));
    json = with_key(json, "eyes", write_floats(&avatar->bones.eyes, 3));
    json = with_key(json, "gaze_input", write_floats(avatar->gaze.input, GAZE_WAYS));
    json = with_key(json, "gaze_output", write_floats(avatar->gaze.output, GAZE_WAYS));
    json = with_key(json, "gaze_by_expression", json_boolean(avatar->gaze.by_expression));
    json = with_key(json, "bones", write_bones(&avatar->bones));
    json = with_key(json, "strokes", strokes_write(&avatar->strokes));
    json = with_key(json, "skin", ok ? base64_write(packed.items, packed.count) : NULL);
    array_free(&packed);
    return json;
}

static bool read_asset(const json_t *json, char asset[SHA256_TEXT_SIZE], const location *at)
{
    const char *text = json_string_value(json);
    if (!text || strspn(text, "0123456789abcdef") != SHA256_TEXT_SIZE - 1 || text[SHA256_TEXT_SIZE - 1])
        return fail_expected(json, at, "64 hexadecimal digits");
    memcpy(asset, text, SHA256_TEXT_SIZE);
    return true;
}

static bool read_skin(const json_t *json, tac_avatar *avatar, const location *at)
{
    const char *text = json_string_value(json);
    if (!text || !base64_is_valid(text))
        return fail_expected(json, at, "Base64");
    byte_array packed = {0};
    tac_error cause = {TAC_ERROR_MEMORY, "out of memory"};
    if (base64_decode(text, &packed))
        avatar->field = skin_unpack(&avatar->bones, packed.items, packed.count, &cause);
    array_free(&packed);
    return avatar->field || refuse_at(at, cause.code, "%s", cause.message);
}

static bool read_unedited(const json_t *json, tac_avatar *avatar, const location *at)
{
    avatar->info = (tac_avatar_info){
        .format = "",
        .name = "",
        .authors = "",
        .licence = "",
        .turn = QUAT_IDENTITY,
        .scale = 1,
        .is_builtin = json_is_true(json_object_get(json, "builtin")),
        .has_capsules = json_is_true(json_object_get(json, "capsules")),
    };
    avatar->gaze.by_expression = json_is_true(json_object_get(json, "gaze_by_expression"));
    if (!expect_version(json_object_get(json, "version"), AT_KEY(at, "version"), SAVED_VERSION) ||
        !read_asset(json_object_get(json, "asset"), avatar->asset, AT_KEY(at, "asset")) ||
        !read_sizes(json, "height", &avatar->bones.height, 1, at) ||
        !read_sizes(json, "eyes", &avatar->bones.eyes, 3, at) ||
        !read_sizes(json, "gaze_input", avatar->gaze.input, GAZE_WAYS, at) ||
        !read_sizes(json, "gaze_output", avatar->gaze.output, GAZE_WAYS, at) ||
        !read_bones(json_object_get(json, "bones"), &avatar->bones, AT_KEY(at, "bones")) ||
        !read_skin(json_object_get(json, "skin"), avatar, AT_KEY(at, "skin")))
        return false;
    avatar_complete(avatar);
    return true;
}

tac_avatar *avatar_read_saved(const json_t *json, const location *at)
{
    tac_avatar *avatar = avatar_create(at->in->error), *edited = NULL;
    stroke_list strokes = {0};
    if (avatar && read_unedited(json, avatar, at) &&
        strokes_read(json_object_get(json, "strokes"), &strokes, AT_KEY(at, "strokes")))
        edited = avatar_with_edits(avatar, strokes.items, strokes.count, at->in->error);
    array_free(&strokes);
    tac_avatar_release(avatar);
    return edited;
}
