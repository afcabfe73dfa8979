/* VRM animations: a glTF animation on nodes that are mapped to bones and expressions. */
#include "base/sort.h"
#include "import/avatar/humanoid.h"
#include "import/avatar/reading.h"
#include "import/clip/keys.h"
#include "import/gltf/tracks.h"

#include <string.h>

#define EXTENSION "VRMC_vrm_animation"

/* Seconds between keys, at most, while there is room for them. */
#define KEY_GAP (1.0f / 60)

/* A clip that starts this near to the origin, in the hips' heights, and to facing forward, was placed on purpose. */
#define AUTHORED_OFFSET 0.5f
#define AUTHORED_TURN (45 * DEGREES)

/* A node that is a bone, is above one, or carries an expression. */
typedef struct moving_node {
    uint32_t node;
    int32_t parent; /* an earlier one, or -1 */
    gltf_track move, turn;
    affine world;
} moving_node;

typedef struct vrma {
    gltf file;
    ARRAY(moving_node) nodes;
    int32_t *places;                                /* by node: its place among those, from 1 */
    int32_t bones[BONES], expressions[EXPRESSIONS]; /* nodes, or -1 */
    ARRAY(float) times;
    size_t most_keys; /* of any track */
    tac_quat face;    /* turns the rest pose to -Z */
    float floor, hips_height;
} vrma;

static moving_node *moving(const vrma *reading, int32_t node)
{
    return node >= 0 && reading->places[node] > 0 ? &reading->nodes.items[reading->places[node] - 1] : NULL;
}

static bool add_node(vrma *reading, uint32_t node)
{
    if (node == GLTF_NONE || reading->places[node] > 0)
        return true;
    uint32_t parent = reading->file.nodes[node].parent;
    if (!add_node(reading, parent))
        return false;
    if (reading->nodes.count == CLIP_MAX_JOINTS)
        return refuse_at(&reading->file.root, TAC_ERROR_LIMIT, "its bones hang from more than %d nodes",
                         CLIP_MAX_JOINTS);
    if (!array_push(&reading->nodes,
                    (moving_node){.node = node, .parent = parent == GLTF_NONE ? -1 : reading->places[parent] - 1}))
        return fail_memory(&reading->file.root);
    reading->places[node] = (int32_t)reading->nodes.count;
    return true;
}

static bool read_expressions(vrma *reading, const json_t *json, const location *at)
{
    for (int i = 0; i < EXPRESSIONS; i++) {
        const json_t *entry = json_object_get(json_object_get(json, "preset"), EXPRESSION_NAMES[i]);
        uint32_t node = GLTF_NONE;
        if (entry && !read_index(json_object_get(entry, "node"), json_object_get(reading->file.json, "nodes"), "nodes",
                                 AT_KEY(AT_KEY(AT_KEY(at, "preset"), EXPRESSION_NAMES[i]), "node"), &node))
            return false;
        reading->expressions[i] = (int32_t)node;
        if (!add_node(reading, node))
            return false;
    }
    json_t *presets = json_object_get(json, "preset");
    for (void *it = json_object_iter(presets); it; it = json_object_iter_next(presets, it)) {
        const char *name = json_object_iter_key(it);
        if (names_find(EXPRESSION_NAMES, name) < 0 && strcmp(name, "neutral") != 0)
            warn_unknown(AT_KEY(at, "preset"), "expression", name, EXPRESSION_NAMES);
    }
    if (json_object_size(json_object_get(json, "custom")) > 0)
        warn_at(AT_KEY(at, "custom"), "only preset expressions are played");
    return true;
}

static bool read_maps(vrma *reading)
{
    gltf *file = &reading->file;
    const json_t *json = gltf_extension(file->json, EXTENSION), *humanoid = json_object_get(json, "humanoid");
    const location *at = AT_EXTENSION(&file->root, EXTENSION), *at_bones = AT_KEY(AT_KEY(at, "humanoid"), "humanBones");
    const char *version = json_string_value(json_object_get(json, "specVersion"));
    if (!json)
        return refuse_at(&file->root, TAC_ERROR_UNSUPPORTED, "is glTF, but not a VRM animation: it lacks " EXTENSION);
    if (version && strncmp(version, "1.", 2) != 0)
        return refuse_at(AT_KEY(at, "specVersion"), TAC_ERROR_UNSUPPORTED, "only version 1.0 can be read");
    reading->places = gltf_allocate(file, gltf_count(file, "nodes"), sizeof *reading->places);
    for (int bone = 0; bone < BONES; bone++)
        reading->bones[bone] = -1;
    bool ok =
        reading->places &&
        (!humanoid || (vrm_read_bone_map(file, json_object_get(humanoid, "humanBones"), at_bones, reading->bones) &&
                       humanoid_check(reading->bones, at_bones)));
    for (int bone = 0; ok && bone < BONES; bone++)
        ok = add_node(reading, (uint32_t)reading->bones[bone]);
    return ok && read_expressions(reading, json_object_get(json, "expressions"), AT_KEY(at, "expressions"));
}

static bool read_channels(vrma *reading)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
    const gltf *file = &reading->file;
    const json_t *animation = gltf_item(file, "animations", 0), *channels = json_object_get(animation, "channels");
    const location *at = AT_KEY(AT_ITEM(file, "animations", 0), "samplers");
    if (gltf_count(file, "animations") > 1)
        warn_at(AT_KEY(&file->root, "animations"), "only the first is played");
    size_t keys = 0;
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i), *target = json_object_get(channel, "target");
        moving_node *node = moving(reading, (int32_t)gltf_index(json_object_get(target, "node")));
        const char *name = json_string_value(json_object_get(target, "path"));
        int path = names_find(paths, name);
        if (node && path < 0)
            warn_unknown(AT_INDEX(AT_KEY(AT_ITEM(file, "animations", 0), "channels"), i), "path", name ? name : "",
                         paths);
        gltf_track *track = !node || path < 0 || path > 1 ? NULL : path == 0 ? &node->move : &node->turn;
        uint32_t sampler = gltf_index(json_object_get(channel, "sampler"));
        if (!track || track->count > 0 || sampler == GLTF_NONE)
            continue;
        if (!gltf_read_track(file, json_array_get(json_object_get(animation, "samplers"), sampler), 3 + path,
                             AT_INDEX(at, sampler), &keys, track) ||
            !clip_check_length(track->times[track->count - 1], AT_INDEX(at, sampler)))
            return false;
        reading->most_keys = track->count > reading->most_keys ? track->count : reading->most_keys;
    }
    return keys > 0 || fail_at(&file->root, "has no animation of a bone or of a preset expression");
}

static void sort_times(vrma *reading)
{
    float *times = reading->times.items;
    floats_sort(times, reading->times.count);
    size_t kept = 1;
    for (size_t i = 1; i < reading->times.count; i++)
        if (times[i] > times[kept - 1])
            times[kept++] = times[i];
    reading->times.count = kept;
}

/* A step is two keys, as near together as floats can be. */
static bool add_times(vrma *reading, const gltf_track *track)
{
    for (size_t i = 0; i < track->count; i++)
        if (!array_push(&reading->times, track->times[i]) ||
            (track->interpolation == GLTF_STEP && !array_push(&reading->times, nextafterf(track->times[i], 0))))
            return false;
    return true;
}

static size_t pieces(const float *times, size_t key)
{
    return (size_t)ceilf((times[key] - times[key - 1]) / KEY_GAP - 0.01f);
}

/* Those of every track's keys, and more between them for curves; or an even spread, if those are too many. */
static bool choose_times(vrma *reading)
{
    bool ok = array_push(&reading->times, 0);
    for (size_t i = 0; ok && i < reading->nodes.count; i++)
        ok = add_times(reading, &reading->nodes.items[i].move) && add_times(reading, &reading->nodes.items[i].turn);
    if (!ok)
        return fail_memory(&reading->file.root);
    sort_times(reading);
    size_t own = reading->times.count;
    float last = reading->times.items[own - 1];
    for (size_t key = 1; ok && key < own; key++)
        for (size_t piece = 1, count = pieces(reading->times.items, key); ok && piece < count; piece++) {
            float time = lerp(reading->times.items[key - 1], reading->times.items[key], (float)piece / (float)count);
            ok = array_push(&reading->times, time);
        }
    if (!ok)
        return fail_memory(&reading->file.root);
    if (reading->times.count > CLIP_MAX_KEYS) {
        reading->times.count = CLIP_MAX_KEYS;
        for (size_t key = 0; key < CLIP_MAX_KEYS; key++)
            reading->times.items[key] = last * ((float)key / (CLIP_MAX_KEYS - 1));
    }
    sort_times(reading);
    return true;
}

static tac_vec3 rest_place(const vrma *reading, tac_bone bone)
{
    return reading->bones[bone] >= 0 ? reading->file.nodes[reading->bones[bone]].world.origin : VEC3_ZERO;
}

/* The standard has it stand on y = 0 and face +Z, but its bones needn't have any length. */
static void measure_rest(vrma *reading)
{
    tac_vec3 right =
        vec3_sub(rest_place(reading, TAC_BONE_RIGHT_UPPER_LEG), rest_place(reading, TAC_BONE_LEFT_UPPER_LEG));
    reading->face = turn_upright(VEC3_UP, vec3(right.x > 0 ? 1 : -1, 0, 0));
    float hips = rest_place(reading, TAC_BONE_HIPS).y, leg = hips - rest_place(reading, TAC_BONE_LEFT_FOOT).y;
    bool on_floor = hips > 1e-3f && hips > 0.9f * leg;
    reading->hips_height = on_floor ? hips : leg > 1e-3f ? 1.1f * leg : 1;
    reading->floor = hips - reading->hips_height;
}

static void pose_nodes(vrma *reading, float seconds)
{
    for (size_t i = 0; i < reading->nodes.count; i++) {
        moving_node *node = &reading->nodes.items[i];
        affine local = reading->file.nodes[node->node].local;
        if (node->turn.count > 0)
            local = affine_from_pose((tac_pose){local.origin, gltf_track_quat(&node->turn, seconds, QUAT_IDENTITY)},
                                     affine_scale(local));
        local.origin = gltf_track_vec3(&node->move, seconds, local.origin);
        node->world = node->parent >= 0 ? affine_mul(reading->nodes.items[node->parent].world, local) : local;
    }
}

static void pose_at_time(vrma *reading, float seconds, clip_pose *pose)
{
    pose_nodes(reading, seconds);
    const moving_node *hips = moving(reading, reading->bones[TAC_BONE_HIPS]);
    tac_vec3 place = vec3_mad(hips ? hips->world.origin : VEC3_ZERO, VEC3_UP, -reading->floor);
    *pose = (clip_pose){.hips = vec3_scale(quat_rotate(reading->face, place), 1 / reading->hips_height)};
    for (int bone = 0; bone < BONES; bone++) {
        const moving_node *node = moving(reading, reading->bones[bone]);
        tac_quat turn = QUAT_IDENTITY;
        if (node)
            turn = quat_mul(affine_pose(node->world).rotation,
                            quat_inverse(affine_pose(reading->file.nodes[node->node].world).rotation));
        pose->rotations[bone] = quat_mul(reading->face, quat_mul(turn, quat_inverse(reading->face)));
    }
    for (int i = 0; i < EXPRESSIONS; i++) {
        const moving_node *node = moving(reading, reading->expressions[i]);
        pose->expressions[i] = node ? clamp(gltf_track_vec3(&node->move, seconds, VEC3_ZERO).x, 0, 1) : 0;
    }
}

static bool is_bone(const vrma *reading, uint32_t node)
{
    for (int bone = 0; bone < BONES; bone++)
        if (reading->bones[bone] == (int32_t)node)
            return true;
    return false;
}

/* By its own node, or by one between that and the bone above. */
static bool is_moved(const vrma *reading, tac_bone bone)
{
    for (const moving_node *node = moving(reading, reading->bones[bone]); node;) {
        if (node->turn.count > 0 || (bone == TAC_BONE_HIPS && node->move.count > 0))
            return true;
        node = node->parent >= 0 ? &reading->nodes.items[node->parent] : NULL;
        node = node && !is_bone(reading, node->node) ? node : NULL;
    }
    return false;
}

static tac_clip *make_clip(vrma *reading)
{
    bone_set bones = 0;
    uint32_t expressions = 0;
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        bones |= is_moved(reading, bone) ? BONE_BIT(bone) : 0;
    for (int i = 0; i < EXPRESSIONS; i++)
        expressions |=
            reading->expressions[i] >= 0 && moving(reading, reading->expressions[i])->move.count > 0 ? 1U << i : 0;
    tac_clip *clip = clip_create("VRMA", bones, expressions, &reading->file.root);
    if (!clip)
        return NULL;
    clip->info.frame_count = reading->most_keys;

    clip_pose pose;
    measure_rest(reading);
    pose_at_time(reading, 0, &pose);
    tac_pose start = clip_find_start(&pose);
    if (vec3_length(start.position) < AUTHORED_OFFSET && quat_angle(start.rotation, QUAT_IDENTITY) < AUTHORED_TURN)
        start = POSE_IDENTITY;
    for (size_t key = 0; key < reading->times.count; key++) {
        pose_at_time(reading, reading->times.items[key], &pose);
        clip_move_pose(&pose, start);
        if (!clip_add_key(clip, reading->times.items[key], &pose, &reading->file.root)) {
            tac_clip_release(clip);
            return NULL;
        }
    }
    return clip;
}

tac_clip *vrma_read_clip(byte_span bytes, document *in)
{
    static const char *const readable[] = {EXTENSION, NULL};
    vrma reading = {0};
    bool ok = gltf_open(&reading.file, bytes, readable, in) && read_maps(&reading) && read_channels(&reading) &&
              choose_times(&reading);
    tac_clip *clip = ok ? make_clip(&reading) : NULL;
    for (size_t i = 0; i < reading.nodes.count; i++) {
        gltf_track_free(&reading.nodes.items[i].move);
        gltf_track_free(&reading.nodes.items[i].turn);
    }
    array_free(&reading.nodes);
    array_free(&reading.times);
    gltf_close(&reading.file);
    return clip;
}
