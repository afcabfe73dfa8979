/* Which of a file's nodes are which bones. */
#include "import/avatar/humanoid.h"
#include "import/avatar/reading.h"

enum {
    MOST_MISSING = 3, /* required bones, in a file that was meant as a humanoid: a limb's worth */
};

static bool take_node(const gltf *file, const json_t *entry, tac_bone bone, const location *at, int32_t nodes[BONES])
{
    /* Some exporters list the bones that a model lacks, with no node or with -1. */
    const json_t *json = json_object_get(entry, "node");
    if (!json || json_is_null(json) || json_number_value(json) == -1)
        return true;
    uint32_t node;
    if (!read_index(json, json_object_get(file->json, "nodes"), "nodes", AT_KEY(at, "node"), &node))
        return false;
    if (nodes[bone] >= 0) {
        warn_at(at, "\"%s\" is listed again, which is ignored", BONE_NAMES[bone]);
        return true;
    }
    for (int other = 0; other < BONES; other++)
        if (nodes[other] == (int32_t)node)
            return fail_at(at, "node %u is both \"%s\" and \"%s\"", node, BONE_NAMES[other], BONE_NAMES[bone]);
    nodes[bone] = (int32_t)node;
    return true;
}

/* VRM 0.x, and drafts of 1.0, call a thumb's bones proximal, intermediate and distal. */
static tac_bone bone_called(const char *name, bool old_thumbs)
{
    static const char *const proximal[] = {"leftThumbProximal", "rightThumbProximal", NULL};
    static const char *const intermediate[] = {"leftThumbIntermediate", "rightThumbIntermediate", NULL};
    if (old_thumbs && names_find(proximal, name) >= 0)
        return bone_on(names_find(proximal, name), TAC_BONE_LEFT_THUMB_METACARPAL);
    if (names_find(intermediate, name) >= 0)
        return bone_on(names_find(intermediate, name), TAC_BONE_LEFT_THUMB_PROXIMAL);
    return names_find(BONE_NAMES, name);
}

static void clear(int32_t nodes[BONES])
{
    for (int bone = 0; bone < BONES; bone++)
        nodes[bone] = -1;
}

bool vrm_read_bone_map(const gltf *file, const json_t *map, const location *at, int32_t nodes[BONES])
{
    clear(nodes);
    bool ok = expect_object(map, at);
    bool old_thumbs = json_object_get(map, "leftThumbIntermediate") || json_object_get(map, "rightThumbIntermediate");
    for (void *it = json_object_iter((json_t *)map); ok && it; it = json_object_iter_next((json_t *)map, it)) {
        const char *name = json_object_iter_key(it);
        tac_bone bone = bone_called(name, old_thumbs);
        if (bone == TAC_NO_BONE)
            warn_unknown(at, "bone", name, BONE_NAMES);
        else
            ok = take_node(file, json_object_iter_value(it), bone, AT_KEY(at, name), nodes);
    }
    return ok;
}

static bool read_bone_list(const gltf *file, const json_t *list, const location *at, int32_t nodes[BONES])
{
    clear(nodes);
    bool ok = expect_list(list, at, GLTF_MAX_NODES);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const char *name = json_string_value(json_object_get(entry, "bone"));
        tac_bone bone = bone_called(name, true);
        if (bone != TAC_NO_BONE)
            ok = take_node(file, entry, bone, AT_INDEX(at, i), nodes);
        else if (name)
            warn_unknown(AT_INDEX(at, i), "bone", name, BONE_NAMES);
    }
    return ok;
}

bool gltf_match_bones(gltf *file, int32_t nodes[BONES])
{
    size_t count = gltf_count(file, "nodes");
    named_joint *joints = gltf_allocate(file, count, sizeof *joints);
    if (!joints)
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_object_get(gltf_item(file, "nodes", i), "name"));
        joints[i] =
            (named_joint){bone_name_read(file->nodes[i].shown ? name : NULL), (int32_t)file->nodes[i].parent, false};
    }
    for (size_t skin = 0; skin < gltf_count(file, "skins"); skin++) {
        const json_t *list = json_object_get(gltf_item(file, "skins", skin), "joints");
        for (size_t i = 0; i < json_array_size(list); i++)
            joints[gltf_index(json_array_get(list, i))].deforms = true;
    }
    humanoid_match(joints, count, nodes);
    return true;
}

static bool match_names(avatar_reading *reading)
{
    int32_t *nodes = reading->out->nodes;
    if (!gltf_match_bones(&reading->file, nodes))
        return false;
    bone_set present = humanoid_present(nodes);
    tac_bone first = bones_first_missing(present);
    int missing = 0;
    for (tac_bone bone = first; bone != TAC_NO_BONE; bone = bones_first_missing(present), missing++)
        present |= BONE_BIT(bone);
    if (missing > MOST_MISSING)
        return refuse_at(&reading->file.root, TAC_ERROR_UNSUPPORTED,
                         "isn't a humanoid: it is no VRM, and no node is named for \"%s\" or for %d other bones",
                         BONE_NAMES[first], missing - 1);
    return humanoid_check(nodes, &reading->file.root);
}

static bool read_vrm(avatar_reading *reading)
{
    const json_t *json = json_object_get(json_object_get(reading->vrm, "humanoid"), "humanBones");
    const location *at = AT_KEY(AT_VRM(reading, "humanoid"), "humanBones");
    int32_t *nodes = reading->out->nodes;
    return (reading->is_old ? read_bone_list : vrm_read_bone_map)(&reading->file, json, at, nodes) &&
           humanoid_check(nodes, at);
}

bool avatar_read_bones(avatar_reading *reading)
{
    gltf *file = &reading->file;
    size_t count = gltf_count(file, "nodes");
    if (!(reading->vrm ? read_vrm(reading) : match_names(reading)))
        return false;
    node_use *uses = reading->uses = gltf_allocate(file, count, sizeof *uses);
    if (!uses)
        return false;
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        if (reading->out->nodes[bone] >= 0)
            uses[reading->out->nodes[bone]] = (node_use){.bone = bone, .is_bone = true};
    for (uint32_t node = 0; node < count; node++) {
        uint32_t above = node;
        while (above != GLTF_NONE && !uses[above].is_bone)
            above = file->nodes[above].parent;
        uses[node].bone = above == GLTF_NONE ? TAC_NO_BONE : uses[above].bone;
    }
    return true;
}
