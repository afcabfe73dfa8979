/* Which nodes carry what hangs loose, and so is no part of the skin. */
#include "import/avatar/bone_names.h"
#include "import/avatar/reading.h"

static const char *const HAIR[] = {"hair", "ponytail", "twintail", "pigtail", "braid", "bangs", "ahoge", "髪", NULL};
static const char *const FLESH[] = {"bust",  "breast",  "boob",    "pectoral", "oppai", "mune",  "belly",
                                    "tummy", "stomach", "buttock", "butt_",    "butt.", "glute", "cheek",
                                    "胸",    "乳",      "尻",      "腹",       NULL};

static const char *name_of(const json_t *item)
{
    return json_string_value(json_object_get(item, "name"));
}

bool is_named_hair(const json_t *item)
{
    return name_mentions(name_of(item), HAIR);
}

static bool mark(avatar_reading *reading, const json_t *json, const location *at)
{
    uint32_t node;
    if (!json || json_is_null(json) || json_number_value(json) == -1)
        return true;
    if (!read_index(json, json_object_get(reading->file.json, "nodes"), "nodes", at, &node))
        return false;
    reading->uses[node].is_spring = true;
    return true;
}

/* Each of a group's bones starts a chain. */
static bool mark_old(avatar_reading *reading)
{
    const json_t *groups = json_object_get(json_object_get(reading->vrm, "secondaryAnimation"), "boneGroups");
    const location *at = AT_KEY(AT_VRM(reading, "secondaryAnimation"), "boneGroups");
    for (size_t group = 0; group < json_array_size(groups); group++) {
        const json_t *roots = json_object_get(json_array_get(groups, group), "bones");
        for (size_t i = 0; i < json_array_size(roots); i++) {
            if (!mark(reading, json_array_get(roots, i), AT_INDEX(AT_KEY(AT_INDEX(at, group), "bones"), i)))
                return false;
            reading->out->info.spring_count += json_number_value(json_array_get(roots, i)) >= 0;
        }
    }
    return true;
}

static bool mark_new(avatar_reading *reading)
{
    const json_t *springs = json_object_get(gltf_extension(reading->file.json, "VRMC_springBone"), "springs");
    const location *at = AT_KEY(AT_EXTENSION(&reading->file.root, "VRMC_springBone"), "springs");
    for (size_t spring = 0; spring < json_array_size(springs); spring++) {
        const json_t *joints = json_object_get(json_array_get(springs, spring), "joints");
        for (size_t i = 0; i < json_array_size(joints); i++)
            if (!mark(reading, json_object_get(json_array_get(joints, i), "node"),
                      AT_KEY(AT_INDEX(AT_KEY(AT_INDEX(at, spring), "joints"), i), "node")))
                return false;
        reading->out->info.spring_count += json_array_size(joints) > 0;
    }
    return true;
}

/* What hangs points down. A short chain that stands out forward from the trunk is flesh, whatever its name. */
static bool is_flesh(const avatar_reading *reading, uint32_t root)
{
    const gltf *file = &reading->file;
    if (name_mentions(name_of(gltf_item(file, "nodes", root)), FLESH))
        return true;
    uint32_t tip = root;
    for (const json_t *child; (child = json_array_get(json_object_get(gltf_item(file, "nodes", tip), "children"), 0));)
        tip = gltf_index(child);
    const tac_vec3 *places = reading->rest.positions;
    tac_vec3 reach =
        affine_turn(&reading->to_body, vec3_sub(file->nodes[tip].world.origin, file->nodes[root].world.origin));
    tac_bone bone = reading->uses[root].bone;
    return bone >= TAC_BONE_SPINE && bone <= TAC_BONE_UPPER_CHEST && reach.z < 0 &&
           vec3_angle(reach, VEC3_FORWARD) < 45 * DEGREES &&
           vec3_length(reach) < 0.4f * vec3_distance(places[TAC_BONE_HEAD], places[TAC_BONE_HIPS]);
}

bool avatar_read_springs(avatar_reading *reading)
{
    const gltf *file = &reading->file;
    if (!(reading->is_old ? mark_old(reading) : mark_new(reading)))
        return false;
    for (size_t i = 0; i < file->shown.count; i++) {
        uint32_t node = file->shown.items[i], parent = file->nodes[node].parent;
        node_use *use = &reading->uses[node];
        const node_use *above = parent == GLTF_NONE ? &(node_use){0} : &reading->uses[parent];
        if (use->is_bone) {
            use->is_spring = false;
            continue;
        }
        bool on_head = use->bone == TAC_BONE_HEAD || use->bone == TAC_BONE_NECK;
        use->is_loose = above->is_loose || (on_head && is_named_hair(gltf_item(file, "nodes", node))) ||
                        (use->is_spring && !above->is_spring && !is_flesh(reading, node));
        use->is_spring |= above->is_spring;
    }
    return true;
}
