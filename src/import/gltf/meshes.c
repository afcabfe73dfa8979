#include "import/gltf/meshes.h"

#include "import/gltf/accessors.h"

#define INSTANCING "EXT_mesh_gpu_instancing"

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6,
    JOINTS_PER_VERTEX = 4,
    VERTICES_PER_JOINT = 5, /* that take as much memory */
};

void mesh_data_free(mesh_data *mesh)
{
    array_free(&mesh->points);
    array_free(&mesh->indices);
}

/* The length that all of these accessors must share; zero if there are none. */
static bool shared_count(const gltf *file, json_t *attributes, const location *at, size_t *count)
{
    *count = 0;
    for (void *it = json_object_iter(attributes); it; it = json_object_iter_next(attributes, it)) {
        size_t own = file->accessors[gltf_index(json_object_iter_value(it))].count;
        if (*count != 0 && own != *count)
            return fail_at(AT_KEY(at, json_object_iter_key(it)), "has %zu elements, but those before it have %zu", own,
                           *count);
        *count = own;
    }
    return true;
}

bool gltf_open_primitive(const gltf *file, const json_t *json, const location *at, gltf_primitive *part)
{
    json_t *attributes = json_object_get(json, "attributes");
    const location *at_attributes = AT_KEY(at, "attributes");
    *part = (gltf_primitive){.attributes = attributes,
                             .mode = MODE_TRIANGLES,
                             .positions = gltf_index(json_object_get(attributes, "POSITION")),
                             .indices = gltf_index(json_object_get(json, "indices"))};
    if (!expect_object(attributes, at_attributes) || !optional_uint(json, "mode", at, &part->mode))
        return false;
    if (json_object_size(attributes) > GLTF_MAX_ATTRIBUTES)
        return refuse_at(at_attributes, TAC_ERROR_LIMIT, "there are more than %d", GLTF_MAX_ATTRIBUTES);
    if (!shared_count(file, attributes, at_attributes, &part->vertices))
        return false;
    if (part->mode > MODE_FAN)
        return fail_at(AT_KEY(at, "mode"), "must be from 0 to %d, but is %u", MODE_FAN, part->mode);
    if (part->mode < MODE_TRIANGLES || part->positions == GLTF_NONE)
        return true;
    part->corners = part->indices == GLTF_NONE ? part->vertices : file->accessors[part->indices].count;
    if (part->mode == MODE_TRIANGLES ? part->corners % 3 != 0 : part->corners < 3)
        return fail_at(at, "its %zu corners don't make whole triangles", part->corners);
    part->triangles = part->mode == MODE_TRIANGLES ? part->corners / 3 : part->corners - 2;
    return true;
}

static bool add_up(size_t *total, size_t each, size_t times, size_t most, const char *what, const location *at)
{
    if (each > (most - *total) / times)
        return refuse_at(at, TAC_ERROR_LIMIT, "brings the model to more than %zu %s, with every use of a mesh counted",
                         most, what);
    *total += each * times;
    return true;
}

const json_t *gltf_primitives(const gltf *file, uint32_t mesh)
{
    return json_object_get(gltf_item(file, "meshes", mesh), "primitives");
}

bool gltf_count_mesh(gltf *file, uint32_t mesh, size_t instances, const location *at)
{
    const json_t *list = gltf_primitives(file, mesh);
    if (json_array_size(list) == 0)
        return fail_at(AT_ITEM(file, "meshes", mesh), "has no primitives");
    bool ok = add_up(&file->primitives, json_array_size(list), instances, GLTF_MAX_PRIMITIVES, "primitives", at);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        gltf_primitive part;
        ok = gltf_open_primitive(file, json_array_get(list, i), AT_PRIMITIVE(file, mesh, i), &part) &&
             add_up(&file->triangles, part.triangles, instances, GLTF_MAX_TRIANGLES, "triangles", at) &&
             add_up(&file->vertices, part.vertices, instances, GLTF_MAX_VERTICES, "vertices", at);
    }
    return ok;
}

static json_t *instancing_of(const json_t *node)
{
    return json_object_get(gltf_extension(node, INSTANCING), "attributes");
}

static bool count_instances(const gltf *file, const json_t *node, const location *at, size_t *count)
{
    bool ok = shared_count(file, instancing_of(node), AT_KEY(AT_EXTENSION(at, INSTANCING), "attributes"), count);
    *count += *count == 0;
    return ok;
}

/* Its joints count as vertices. */
static bool count_skin(gltf *file, uint32_t wearer, const location *at)
{
    uint32_t index = gltf_index(json_object_get(gltf_item(file, "nodes", wearer), "skin"));
    if (index == GLTF_NONE || file->skins[index].joints)
        return true;
    const json_t *json = gltf_item(file, "skins", index);
    uint32_t binds = gltf_index(json_object_get(json, "inverseBindMatrices"));
    size_t joints = json_array_size(json_object_get(json, "joints"));
    size_t matrices = binds != GLTF_NONE ? file->accessors[binds].count : 0;
    if (!add_up(&file->vertices, matrices > joints ? matrices : joints, VERTICES_PER_JOINT, GLTF_MAX_VERTICES,
                "vertices", at))
        return false;
    file->skins[index] = (gltf_skin){.first_wearer = wearer, .joints = gltf_allocate(file, joints, sizeof(affine))};
    return file->skins[index].joints;
}

bool gltf_count_scene(gltf *file)
{
    file->skins = gltf_allocate(file, gltf_count(file, "skins"), sizeof *file->skins);
    bool ok = file->skins;
    for (size_t i = 0; ok && i < file->shown.count; i++) {
        const json_t *node = gltf_item(file, "nodes", file->shown.items[i]);
        const location *at = AT_ITEM(file, "nodes", file->shown.items[i]);
        uint32_t mesh = gltf_index(json_object_get(node, "mesh"));
        size_t instances;
        ok = mesh == GLTF_NONE ||
             (count_instances(file, node, at, &instances) && gltf_count_mesh(file, mesh, instances, at) &&
              count_skin(file, file->shown.items[i], at));
    }
    return ok;
}

/* Leaves NULL if the object lacks it. */
static bool read_attribute(const gltf *file, const json_t *object, const char *key, const char *type,
                           const location *at, float **floats)
{
    const json_t *json = json_object_get(object, key);
    *floats = json ? gltf_read_floats(file, gltf_index(json), type, AT_KEY(at, key)) : NULL;
    return !json || *floats;
}

static bool apply_skin(const gltf *file, const gltf_primitive *part, const gltf_placing *skin, float *points,
                       const location *at)
{
    const json_t *named = json_object_get(part->attributes, "JOINTS_0");
    uint32_t *joints = named ? gltf_read_uints(file, gltf_index(named), "VEC4", AT_KEY(at, "JOINTS_0")) : NULL;
    float *weights = NULL;
    bool ok = (joints || !named) && read_attribute(file, part->attributes, "WEIGHTS_0", "VEC4", at, &weights) &&
              ((joints && weights) || fail_at(at, "a skinned mesh needs JOINTS_0 and WEIGHTS_0"));
    for (size_t i = 0; ok && joints && weights && i < part->vertices; i++) {
        tac_vec3 sum = VEC3_ZERO;
        float total = 0;
        for (size_t k = i * JOINTS_PER_VERTEX; ok && k < (i + 1) * JOINTS_PER_VERTEX; k++) {
            if (weights[k] != 0 && joints[k] >= skin->count)
                ok = fail_at(at, "vertex %zu uses joint %u, but its skin has %zu", i, joints[k], skin->count);
            else if (weights[k] != 0)
                sum = vec3_mad(sum, affine_apply(&skin->transforms[joints[k]], vec3_at(points, i)), weights[k]);
            total += weights[k];
        }
        if (total > 0) {
            points[3 * i] = sum.x / total;
            points[3 * i + 1] = sum.y / total;
            points[3 * i + 2] = sum.z / total;
        }
    }
    free(joints);
    free(weights);
    return ok;
}

/* Every other triangle of a strip is turned over, so that all wind the same way. */
static size_t corner_of(uint32_t mode, size_t triangle, size_t corner)
{
    if (mode == MODE_TRIANGLES)
        return 3 * triangle + corner;
    if (mode == MODE_FAN)
        return corner == 0 ? 0 : triangle + corner;
    return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

bool gltf_read_corner(const gltf_primitive *part, const uint32_t *indices, size_t number, bool mirrored,
                      const location *at, size_t *vertex)
{
    size_t corner = corner_of(part->mode, number / 3, mirrored ? 2 - number % 3 : number % 3);
    *vertex = indices ? indices[corner] : corner;
    return *vertex < part->vertices ||
           fail_at(AT_KEY(at, "indices"), "names vertex %zu, but there are only %zu", *vertex, part->vertices);
}

static bool append(const gltf_primitive *part, const float *points, const uint32_t *indices, const affine *transform,
                   mesh_data *out, const location *at)
{
    /* Each vertex's place in `out`, from 1. */
    uint32_t *places = calloc(part->vertices + 1, sizeof *places);
    if (!places || !array_reserve(&out->points, out->points.count + part->vertices) ||
        !array_reserve(&out->indices, out->indices.count + 3 * part->triangles)) {
        free(places);
        return fail_memory(at);
    }
    bool ok = true, mirrored = affine_volume(transform) < 0;
    for (size_t i = 0; ok && i < 3 * part->triangles; i++) {
        size_t vertex;
        ok = gltf_read_corner(part, indices, i, mirrored, at, &vertex);
        if (ok && places[vertex] == 0) {
            tac_vec3 point = affine_apply(transform, vec3_at(points, vertex));
            ok = vec3_length(point) < GLTF_FARTHEST ||
                 fail_at(at, "vertex %zu isn't finite, or is more than %g away", vertex, GLTF_FARTHEST);
            out->points.items[out->points.count++] = point;
            places[vertex] = (uint32_t)out->points.count;
        }
        if (ok)
            out->indices.items[out->indices.count++] = places[vertex] - 1;
    }
    free(places);
    return ok;
}

static bool read_primitive(const gltf *file, const gltf_primitive *part, const gltf_placing *where, mesh_data *out,
                           const location *at)
{
    const location *at_attributes = AT_KEY(at, "attributes");
    float *points = gltf_read_floats(file, part->positions, "VEC3", AT_KEY(at_attributes, "POSITION"));
    bool indexed = part->indices != GLTF_NONE;
    uint32_t *indices =
        points && indexed ? gltf_read_uints(file, part->indices, "SCALAR", AT_KEY(at, "indices")) : NULL;
    bool ok = points && (indices || !indexed);
    if (ok && where->skinned)
        ok = apply_skin(file, part, where, points, at_attributes) &&
             append(part, points, indices, &AFFINE_IDENTITY, out, at);

    /* Scaling to nothing is how files hide a mesh. */
    for (size_t i = 0; ok && !where->skinned && i < where->count; i++)
        ok = vec3_equal(affine_scale(where->transforms[i]), VEC3_ZERO) ||
             append(part, points, indices, &where->transforms[i], out, at);
    free(points);
    free(indices);
    return ok;
}

static bool read_placed(const gltf *file, uint32_t mesh, const gltf_placing *where, mesh_data *out)
{
    const json_t *list = gltf_primitives(file, mesh);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const location *at = AT_PRIMITIVE(file, mesh, i);
        gltf_primitive part;
        ok = gltf_open_primitive(file, json_array_get(list, i), at, &part) &&
             (part.triangles == 0 || read_primitive(file, &part, where, out, at));
    }
    return ok;
}

bool gltf_read_mesh(const gltf *file, uint32_t mesh, affine transform, mesh_data *out)
{
    return read_placed(file, mesh, &(gltf_placing){.transforms = &transform, .count = 1}, out);
}

static bool place_instances(const gltf *file, uint32_t node, gltf_placing *where)
{
    const json_t *attributes = instancing_of(gltf_item(file, "nodes", node));
    const location *at = AT_KEY(AT_EXTENSION(AT_ITEM(file, "nodes", node), INSTANCING), "attributes");
    *where = (gltf_placing){0};
    if (!count_instances(file, gltf_item(file, "nodes", node), AT_ITEM(file, "nodes", node), &where->count))
        return false;
    where->transforms = calloc(where->count + 1, sizeof *where->transforms);
    if (!where->transforms)
        return fail_memory(at);
    float *moves = NULL, *turns = NULL, *scales = NULL;
    bool ok = read_attribute(file, attributes, "TRANSLATION", "VEC3", at, &moves) &&
              read_attribute(file, attributes, "ROTATION", "VEC4", at, &turns) &&
              read_attribute(file, attributes, "SCALE", "VEC3", at, &scales);
    for (size_t i = 0; ok && i < where->count; i++) {
        tac_pose pose = pose_at(moves ? vec3_at(moves, i) : VEC3_ZERO);
        if (turns)
            pose.rotation = (tac_quat){turns[4 * i], turns[4 * i + 1], turns[4 * i + 2], turns[4 * i + 3]};
        affine own = affine_from_pose(pose, scales ? vec3_at(scales, i) : VEC3_ONE);
        where->transforms[i] = affine_mul(file->nodes[node].world, own);
    }
    free(moves);
    free(turns);
    free(scales);
    return ok;
}

uint32_t gltf_joint(const gltf *file, uint32_t skin, size_t joint)
{
    return gltf_index(json_array_get(json_object_get(gltf_item(file, "skins", skin), "joints"), joint));
}

bool gltf_place_joints(const gltf *file, uint32_t skin, gltf_placing *where)
{
    const json_t *json = gltf_item(file, "skins", skin);
    const location *at = AT_ITEM(file, "skins", skin);
    *where = (gltf_placing){file->skins[skin].joints, json_array_size(json_object_get(json, "joints")), true};
    if (file->skins[skin].is_placed)
        return true;
    float *binds;
    bool ok = read_attribute(file, json, "inverseBindMatrices", "MAT4", at, &binds);
    if (binds && file->accessors[gltf_index(json_object_get(json, "inverseBindMatrices"))].count < where->count)
        ok = fail_at(at, "has fewer inverse bind matrices than joints");
    for (size_t i = 0; ok && i < where->count; i++) {
        affine joint = file->nodes[gltf_joint(file, skin, i)].world;
        where->transforms[i] = binds ? affine_mul(joint, affine_from_matrix(binds + 16 * i)) : joint;
    }
    free(binds);
    return file->skins[skin].is_placed = ok;
}

void gltf_placing_free(gltf_placing *where)
{
    if (!where->skinned)
        free(where->transforms);
}

bool gltf_place_node(const gltf *file, uint32_t node, gltf_placing *where)
{
    uint32_t skin = gltf_index(json_object_get(gltf_item(file, "nodes", node), "skin"));
    return skin != GLTF_NONE ? gltf_place_joints(file, skin, where) : place_instances(file, node, where);
}

const json_t *gltf_morph_weights(const gltf *file, uint32_t node)
{
    const json_t *json = gltf_item(file, "nodes", node), *own = json_object_get(json, "weights");
    return own ? own : json_object_get(gltf_item(file, "meshes", gltf_index(json_object_get(json, "mesh"))), "weights");
}

static bool is_morphed(const json_t *weights)
{
    for (size_t i = 0; i < json_array_size(weights) && i < GLTF_MAX_ATTRIBUTES; i++)
        if (json_number_value(json_array_get(weights, i)) != 0)
            return true;
    return false;
}

bool gltf_read_node_mesh(const gltf *file, uint32_t node, mesh_data *out)
{
    if (is_morphed(gltf_morph_weights(file, node)))
        warn_at(AT_ITEM(file, "nodes", node), "its morph targets are drawn, but don't change its shape for collisions");
    gltf_placing where;
    bool ok = gltf_place_node(file, node, &where) &&
              read_placed(file, gltf_index(json_object_get(gltf_item(file, "nodes", node), "mesh")), &where, out);
    gltf_placing_free(&where);
    return ok;
}
