#include "import/gltf/tracks.h"

#include "import/gltf/accessors.h"

static const char *const INTERPOLATIONS[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};

/* A cubic key has a tangent on each side of its value. */
static size_t values_per_key(const gltf_track *track)
{
    return track->interpolation == GLTF_CUBIC ? 3 : 1;
}

static bool check_numbers(const gltf_track *track, const location *at)
{
    for (size_t i = 0; i < track->count; i++)
        if (!(track->times[i] >= (i > 0 ? track->times[i - 1] : 0)) || !isfinite(track->times[i]))
            return fail_at(AT_KEY(at, "input"), "the times must rise from zero, but key %zu's is %g", i,
                           track->times[i]);
    size_t each = values_per_key(track) * track->width;
    for (size_t i = 0; i < track->count * each; i++)
        if (!(fabsf(track->values[i]) < GLTF_FARTHEST))
            return fail_at(AT_KEY(at, "output"), "key %zu isn't finite, or is more than %g", i / each, GLTF_FARTHEST);
    return true;
}

bool gltf_read_track(const gltf *file, const json_t *sampler, size_t width, const location *at, size_t *keys,
                     gltf_track *track)
{
    const json_t *named = json_object_get(sampler, "interpolation");
    int interpolation = named ? names_find(INTERPOLATIONS, json_string_value(named)) : GLTF_LINEAR;
    uint32_t input = gltf_index(json_object_get(sampler, "input")),
             output = gltf_index(json_object_get(sampler, "output"));
    if (interpolation < 0)
        return fail_expected(named, AT_KEY(at, "interpolation"), "LINEAR, STEP or CUBICSPLINE");
    if (input == GLTF_NONE || output == GLTF_NONE)
        return fail_at(at, "needs an input and an output");
    *track = (gltf_track){.count = file->accessors[input].count, .width = width, .interpolation = interpolation};
    *keys += track->count;
    if (*keys > GLTF_MAX_KEYS)
        return refuse_at(at, TAC_ERROR_LIMIT, "brings the animation to more than %d keys", GLTF_MAX_KEYS);
    if (file->accessors[output].count != track->count * values_per_key(track))
        return fail_at(AT_KEY(at, "output"), "has %u elements, but its %zu times need %zu",
                       file->accessors[output].count, track->count, track->count * values_per_key(track));
    track->times = gltf_read_floats(file, input, "SCALAR", AT_KEY(at, "input"));
    if (track->times)
        track->values = gltf_read_floats(file, output, width == 4 ? "VEC4" : "VEC3", AT_KEY(at, "output"));
    return track->times && track->values && check_numbers(track, at);
}

void gltf_track_free(gltf_track *track)
{
    free(track->times);
    free(track->values);
}

/* The last key that isn't after the time, and the share of the way from it to the next. */
static size_t find_key(const gltf_track *track, float seconds, float *share)
{
    size_t low = 0, high = track->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(track->times[middle] <= seconds ? &low : &high) = middle;
    }
    bool between = high < track->count && seconds > track->times[low] && track->interpolation != GLTF_STEP;
    *share = between ? (seconds - track->times[low]) / (track->times[high] - track->times[low]) : 0;
    return low;
}

static float blend(const gltf_track *track, size_t key, float t, size_t part)
{
    size_t width = track->width;
    const float *from =
        track->values + (key * values_per_key(track) + (track->interpolation == GLTF_CUBIC)) * width + part;
    if (t == 0)
        return *from;
    if (track->interpolation != GLTF_CUBIC)
        return lerp(*from, from[width], t);
    float span = track->times[key + 1] - track->times[key], u = 1 - t;
    return lerp(*from, from[3 * width], t * t * (3 - 2 * t)) + span * t * u * (u * from[width] - t * from[2 * width]);
}

static tac_quat blend_quat(const gltf_track *track, size_t key, float t)
{
    return quat_normalize(
        (tac_quat){blend(track, key, t, 0), blend(track, key, t, 1), blend(track, key, t, 2), blend(track, key, t, 3)});
}

tac_vec3 gltf_track_vec3(const gltf_track *track, float seconds, tac_vec3 rest)
{
    if (track->count == 0)
        return rest;
    float t;
    size_t key = find_key(track, seconds, &t);
    return vec3(blend(track, key, t, 0), blend(track, key, t, 1), blend(track, key, t, 2));
}

tac_quat gltf_track_quat(const gltf_track *track, float seconds, tac_quat rest)
{
    if (track->count == 0)
        return rest;
    float t;
    size_t key = find_key(track, seconds, &t);
    if (t > 0 && track->interpolation == GLTF_LINEAR)
        return quat_slerp(blend_quat(track, key, 0), blend_quat(track, key + 1, 0), t);
    return blend_quat(track, key, t);
}
