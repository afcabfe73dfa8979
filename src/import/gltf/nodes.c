/* The tree of nodes: their parents, their transforms, and which are in the scene. */
#include "import/gltf/gltf.h"

static bool read_transform(const json_t *json, const location *at, affine *local)
{
    float matrix[16] = {0};
    tac_pose pose = POSE_IDENTITY;
    tac_vec3 scale = VEC3_ONE;
    if (!optional_floats(json, "matrix", at, matrix, COUNT_OF(matrix)) ||
        !optional_floats(json, "translation", at, &pose.position, 3) ||
        !optional_floats(json, "rotation", at, &pose.rotation, 4) || !optional_floats(json, "scale", at, &scale, 3))
        return false;
    *local = json_object_get(json, "matrix") ? affine_from_matrix(matrix) : affine_from_pose(pose, scale);
    return true;
}

static bool adopt_children(gltf *file, uint32_t parent, const location *at)
{
    const json_t *children = json_object_get(gltf_item(file, "nodes", parent), "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        uint32_t child = gltf_index(json_array_get(children, i));
        if (file->nodes[child].parent != GLTF_NONE)
            return fail_at(AT_INDEX(at, i), "node %u is already a child of node %u", child, file->nodes[child].parent);
        file->nodes[child].parent = parent;
    }
    return true;
}

static bool check_ancestors(const gltf *file, uint32_t node)
{
    size_t depth = 0;
    for (uint32_t above = file->nodes[node].parent; above != GLTF_NONE; above = file->nodes[above].parent) {
        if (above == node)
            return fail_at(AT_ITEM(file, "nodes", node), "is its own ancestor");
        if (++depth == GLTF_MAX_DEPTH)
            return refuse_at(AT_ITEM(file, "nodes", node), TAC_ERROR_LIMIT,
                             "is more than %d levels deep, or below a cycle", GLTF_MAX_DEPTH);
    }
    return true;
}

static bool place(gltf *file, uint32_t index, const affine *parent, bool shown)
{
    gltf_node *node = &file->nodes[index];
    node->world = affine_mul(*parent, node->local);
    node->shown = shown;
    if (!(vec3_length(affine_scale(node->world)) + vec3_length(node->world.origin) < GLTF_FARTHEST))
        return fail_at(AT_ITEM(file, "nodes", index), "its scale or position comes to more than %g", GLTF_FARTHEST);
    if (shown && !array_push(&file->shown, index))
        return fail_memory(&file->root);
    const json_t *children = json_object_get(gltf_item(file, "nodes", index), "children");
    for (size_t i = 0; i < json_array_size(children); i++)
        if (!place(file, gltf_index(json_array_get(children, i)), &node->world, shown))
            return false;
    return true;
}

/* Without a default it is the first, and without any it is every node. */
static bool place_scene(gltf *file)
{
    const json_t *chosen = json_object_get(file->json, "scene");
    size_t scene = chosen ? gltf_index(chosen) : 0;
    const json_t *roots = json_object_get(gltf_item(file, "scenes", scene), "nodes");
    const location *at = AT_KEY(AT_ITEM(file, "scenes", scene), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        uint32_t root = gltf_index(json_array_get(roots, i));
        if (file->nodes[root].parent != GLTF_NONE || file->nodes[root].shown)
            return fail_at(AT_INDEX(at, i), "node %u is listed twice, or is another's child", root);
        if (!place(file, root, &AFFINE_IDENTITY, true))
            return false;
    }
    for (uint32_t i = 0; i < gltf_count(file, "nodes"); i++)
        if (file->nodes[i].parent == GLTF_NONE && !file->nodes[i].shown &&
            !place(file, i, &AFFINE_IDENTITY, gltf_count(file, "scenes") == 0))
            return false;
    return true;
}

bool gltf_link_nodes(gltf *file)
{
    size_t count = gltf_count(file, "nodes");
    file->nodes = gltf_allocate(file, count, sizeof *file->nodes);
    bool ok = file->nodes;
    for (uint32_t i = 0; ok && i < count; i++) {
        file->nodes[i].parent = GLTF_NONE;
        ok = read_transform(gltf_item(file, "nodes", i), AT_ITEM(file, "nodes", i), &file->nodes[i].local);
    }
    for (uint32_t i = 0; ok && i < count; i++)
        ok = adopt_children(file, i, AT_KEY(AT_ITEM(file, "nodes", i), "children"));
    for (uint32_t i = 0; ok && i < count; i++)
        ok = check_ancestors(file, i);
    return ok && place_scene(file);
}
