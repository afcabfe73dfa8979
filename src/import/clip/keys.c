#include "import/clip/keys.h"

#include <string.h>

#define SHORT_ONE 32767.0f

enum {
    ROW_FLOATS = 4,
    FLOATS_SIZE = ROW_FLOATS * sizeof(float),
    LONGEST_ROW = FLOATS_SIZE + 2 * (4 * BONES + EXPRESSIONS),
};

static size_t row_size(const tac_clip *clip)
{
    return FLOATS_SIZE + 2 * (4 * clip->info.bone_count + clip->info.expression_count);
}

static const char *row_at(const tac_clip *clip, size_t key)
{
    return clip->keys.items + key * row_size(clip);
}

static float float_in(const char *row, size_t number)
{
    float value;
    memcpy(&value, &(uint32_t){gltf_uint(row + number * sizeof value, sizeof value)}, sizeof value);
    return value;
}

static float short_in(const char *row, size_t number)
{
    return (float)(int16_t)gltf_uint(row + FLOATS_SIZE + 2 * number, 2) / SHORT_ONE;
}

static tac_vec3 hips_in(const char *row)
{
    return vec3(float_in(row, 1), float_in(row, 2), float_in(row, 3));
}

static tac_quat rotation_in(const char *row, size_t number)
{
    size_t at = 4 * number;
    return quat_normalize(
        (tac_quat){short_in(row, at), short_in(row, at + 1), short_in(row, at + 2), short_in(row, at + 3)});
}

static uint8_t *put_bits(uint8_t *out, uint32_t bits, int size)
{
    for (int i = 0; i < size; i++)
        *out++ = (uint8_t)(bits >> 8 * i);
    return out;
}

static uint8_t *put_float(uint8_t *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return put_bits(out, bits, sizeof bits);
}

static uint8_t *put_short(uint8_t *out, float value)
{
    return put_bits(out, (uint32_t)lroundf(clamp(value, -1, 1) * SHORT_ONE), 2);
}

tac_clip *clip_create(const char *format, bone_set bones, uint32_t expressions, const location *at)
{
    tac_clip *clip = calloc(1, sizeof *clip);
    if (!clip) {
        fail_memory(at);
        return NULL;
    }
    atomic_init(&clip->users, 1);
    clip->info = (tac_clip_info){.format = format, .bones = clip->bones, .expressions = clip->expressions};
    for (int bone = 0; bone < BONES; bone++)
        if (bones & BONE_BIT(bone))
            clip->bones[clip->info.bone_count++] = bone;
    for (int expression = 0; expression < EXPRESSIONS; expression++)
        if (expressions & 1U << expression)
            clip->expressions[clip->info.expression_count++] = expression;
    return clip;
}

static bool check_hips(tac_vec3 hips, float seconds, const location *at)
{
    return vec3_length(hips) < CLIP_FARTHEST ||
           fail_at(at, "at %g s the hips are more than %g times their height away", seconds, CLIP_FARTHEST);
}

bool clip_add_key(tac_clip *clip, float seconds, const clip_pose *pose, const location *at)
{
    uint8_t row[LONGEST_ROW];
    uint8_t *out = put_float(put_float(put_float(put_float(row, seconds), pose->hips.x), pose->hips.y), pose->hips.z);
    bone_set earlier = 0;
    for (size_t i = 0; i < clip->info.bone_count; i++) {
        tac_bone bone = clip->bones[i], parent = tac_bone_parent(bone);
        while (parent != TAC_NO_BONE && !(earlier & BONE_BIT(parent)))
            parent = tac_bone_parent(parent);
        tac_quat above = parent == TAC_NO_BONE ? QUAT_IDENTITY : pose->rotations[parent];
        tac_quat own = quat_normalize(quat_mul(quat_inverse(above), pose->rotations[bone]));
        out = put_short(put_short(put_short(put_short(out, own.x), own.y), own.z), own.w);
        earlier |= BONE_BIT(bone);
    }
    for (size_t i = 0; i < clip->info.expression_count; i++)
        out = put_short(out, pose->expressions[clip->expressions[i]]);
    clip->info.seconds = seconds;
    return check_hips(pose->hips, seconds, at) && (bytes_append(&clip->keys, row, row_size(clip)) || fail_memory(at));
}

bool clip_check_length(double seconds, const location *at)
{
    return seconds <= TAC_MAX_CLIP_SECONDS ||
           refuse_at(at, TAC_ERROR_LIMIT, "lasts %.6g s, and the limit is %d s", seconds, TAC_MAX_CLIP_SECONDS);
}

bool clip_check_keys(tac_clip *clip, const location *at)
{
    size_t count = clip->keys.count / row_size(clip);
    if (count == 0 || count > CLIP_MAX_KEYS || clip->keys.count % row_size(clip) != 0)
        return fail_at(at, "must be from 1 to %d keys of %zu bytes", CLIP_MAX_KEYS, row_size(clip));
    for (size_t key = 0; key < count; key++) {
        float seconds = float_in(row_at(clip, key), 0);
        if (key == 0 ? seconds != 0 : !(seconds > clip->info.seconds))
            return fail_at(at, "the times must start at zero and rise, but key %zu's is %g", key, seconds);
        if (!check_hips(hips_in(row_at(clip, key)), seconds, at))
            return false;
        clip->info.seconds = seconds;
    }
    return clip_check_length(clip->info.seconds, at);
}

tac_pose clip_find_start(const clip_pose *first)
{
    /* Someone lying on their side has no left and right along the floor, but does have a front. */
    tac_vec3 right = quat_rotate(first->rotations[TAC_BONE_HIPS], VEC3_X);
    if (fabsf(right.y) > 0.9f)
        right = vec3_cross(quat_rotate(first->rotations[TAC_BONE_HIPS], VEC3_FORWARD), VEC3_UP);
    tac_quat turn = quat_about(VEC3_UP, atan2f(right.z, right.x));
    return (tac_pose){quat_rotate(turn, vec3(-first->hips.x, 0, -first->hips.z)), turn};
}

void clip_move_pose(clip_pose *pose, tac_pose move)
{
    pose->hips = pose_apply(move, pose->hips);
    for (int bone = 0; bone < BONES; bone++)
        pose->rotations[bone] = quat_mul(move.rotation, pose->rotations[bone]);
}

void clip_sample(const tac_clip *clip, double seconds, clip_pose *pose)
{
    float time = (float)fmin(fmax(seconds, 0), clip->info.seconds);
    size_t low = 0, high = clip->keys.count / row_size(clip) - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(float_in(row_at(clip, middle), 0) <= time ? &low : &high) = middle;
    }
    const char *from = row_at(clip, low), *to = row_at(clip, high);
    float t = low == high ? 0 : (time - float_in(from, 0)) / (float_in(to, 0) - float_in(from, 0));

    *pose = (clip_pose){.hips = vec3_lerp(hips_in(from), hips_in(to), t)};
    size_t next = 0;
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        tac_quat rotation = bone == TAC_BONE_HIPS ? QUAT_IDENTITY : pose->rotations[tac_bone_parent(bone)];
        if (next < clip->info.bone_count && clip->bones[next] == bone) {
            rotation =
                quat_normalize(quat_mul(rotation, quat_slerp(rotation_in(from, next), rotation_in(to, next), t)));
            next++;
        }
        pose->rotations[bone] = rotation;
    }
    for (size_t i = 0; i < clip->info.expression_count; i++)
        pose->expressions[clip->expressions[i]] =
            clamp(lerp(short_in(from, 4 * next + i), short_in(to, 4 * next + i), t), 0, 1);
}
