/* An avatar's triangles as they are drawn, in the pose that they were bound in. */
#include "base/text.h"
#include "import/avatar/reading.h"
#include "import/gltf/accessors.h"
#include "import/gltf/meshes.h"

#include <string.h>

/* The share of a vertex's weight on loose nodes that makes it loose. */
#define LOOSE_SHARE 0.25f

enum {
    SET_SIZE = 4,
    MAX_SETS = 4,       /* of joints and weights */
    FEWEST_FIRM = 8,    /* vertices, for a bone to have a skin of its own under its hair */
    MORPH_OVERHEAD = 8, /* vertices that take as long as looking at a target */
};

/* A joint of a skin, or the node of a mesh that has none. */
typedef struct carrier {
    affine map; /* from the mesh to the bind pose */
    tac_bone bone;
    bool is_loose;
} carrier;

typedef struct mesh_reading {
    avatar_reading *reading;
    size_t morph_work;
    carrier **of_skins; /* each is NULL until a mesh has it */

    /* Of the node that is being read. */
    uint32_t node;
    carrier *carriers;
    size_t carrier_count;
    bool skinned;
    uint32_t blinks[AVATAR_MAX_BLINKS];
    size_t blink_count;

    /* Of the primitive. */
    gltf_primitive part;
    float *points, *weights[MAX_SETS];
    float *blinking; /* for each vertex, the square of how far a blink moves it; or NULL */
    uint32_t *indices, *joints[MAX_SETS], *places;
    bool named_hair;
} mesh_reading;

static bool add_morphs(mesh_reading *mesh, const json_t *targets, const location *at)
{
    const gltf *file = &mesh->reading->file;
    const json_t *weights = gltf_morph_weights(file, mesh->node);
    for (size_t i = 0; i < json_array_size(targets) && i < json_array_size(weights); i++) {
        const location *here = AT_KEY(AT_INDEX(at, i), "POSITION");
        uint32_t accessor = gltf_index(json_object_get(json_array_get(targets, i), "POSITION"));
        float weight =
            (float)fmax(fmin(json_number_value(json_array_get(weights, i)), AVATAR_FARTHEST), -AVATAR_FARTHEST);
        bool used = weight != 0 && accessor != GLTF_NONE;
        mesh->morph_work += used ? mesh->part.vertices + MORPH_OVERHEAD : 1;
        if (mesh->morph_work > (size_t)4 * GLTF_MAX_VERTICES)
            return refuse_at(at, TAC_ERROR_LIMIT, "the morph targets that are on at rest move more than %d vertices",
                             4 * GLTF_MAX_VERTICES);
        if (!used)
            continue;
        if (file->accessors[accessor].count != mesh->part.vertices)
            return fail_at(here, "has %u elements, but there are %zu vertices", file->accessors[accessor].count,
                           mesh->part.vertices);
        float *moves = gltf_read_floats(file, accessor, "VEC3", here);
        if (!moves)
            return false;
        for (size_t k = 0; k < 3 * mesh->part.vertices; k++)
            mesh->points[k] += weight * moves[k];
        free(moves);
    }
    return true;
}

/* A blink that names no fitting target is the renderer's to pass over. */
static bool read_blinks(mesh_reading *mesh, const json_t *targets, const location *at)
{
    const gltf *file = &mesh->reading->file;
    for (size_t i = 0; i < mesh->blink_count; i++) {
        uint32_t accessor = gltf_index(json_object_get(json_array_get(targets, mesh->blinks[i]), "POSITION"));
        if (accessor == GLTF_NONE || file->accessors[accessor].count != mesh->part.vertices)
            continue;
        if (!mesh->blinking)
            mesh->blinking = calloc(mesh->part.vertices, sizeof *mesh->blinking);
        if (!mesh->blinking)
            return fail_memory(at);
        float *moves = gltf_read_floats(file, accessor, "VEC3", AT_KEY(AT_INDEX(at, mesh->blinks[i]), "POSITION"));
        if (!moves)
            return false;
        for (size_t k = 0; k < mesh->part.vertices; k++)
            mesh->blinking[k] += vec3_dot(vec3_at(moves, k), vec3_at(moves, k));
        free(moves);
    }
    return true;
}

static void add_to_lids(avatar_reading *reading, tac_vec3 position, float weight)
{
    if (!(weight > 0) || !isfinite(reading->lids_weight + weight))
        return;
    reading->lids_weight += weight;
    reading->lids = vec3_lerp(reading->lids, position, weight / reading->lids_weight);
}

static bool read_weights(mesh_reading *mesh, const location *at)
{
    const gltf *file = &mesh->reading->file;
    for (int set = 0; set < MAX_SETS; set++) {
        char joints_key[16], weights_key[16];
        text_format(joints_key, sizeof joints_key, "JOINTS_%d", set);
        text_format(weights_key, sizeof weights_key, "WEIGHTS_%d", set);
        const json_t *joints = json_object_get(mesh->part.attributes, joints_key);
        const json_t *weights = json_object_get(mesh->part.attributes, weights_key);
        if (!joints || !weights)
            break;
        mesh->joints[set] = gltf_read_uints(file, gltf_index(joints), "VEC4", AT_KEY(at, joints_key));
        if (mesh->joints[set])
            mesh->weights[set] = gltf_read_floats(file, gltf_index(weights), "VEC4", AT_KEY(at, weights_key));
        if (!mesh->weights[set])
            return false;
    }
    return true;
}

typedef struct blend {
    tac_vec3 sum;
    float total, loose, shares[BONES];
} blend;

static void blend_add(blend *mix, const carrier *from, tac_vec3 point, float weight)
{
    mix->sum = vec3_mad(mix->sum, affine_apply(&from->map, point), weight);
    mix->total += weight;
    mix->loose += from->is_loose ? weight : 0;
    mix->shares[from->bone] += weight;
}

static skinned_vertex blend_finish(blend *mix)
{
    skinned_vertex made = {.position = vec3_scale(mix->sum, 1 / mix->total),
                           .hair = mix->loose > LOOSE_SHARE * mix->total};
    float kept = 0;
    for (int k = 0; k < VERTEX_BONES && (k == 0 || kept < mix->total); k++) {
        int heaviest = 0;
        for (int bone = 1; bone < BONES; bone++)
            heaviest = mix->shares[bone] > mix->shares[heaviest] ? bone : heaviest;
        made.bones[k] = (uint8_t)heaviest;
        made.weights[k] = mix->shares[heaviest];
        kept += made.weights[k];
        mix->shares[heaviest] = 0;
    }
    for (int k = 0; k < VERTEX_BONES; k++)
        made.weights[k] /= kept;
    return made;
}

/* A vertex without weights follows `own`, as renderers have it. */
static bool add_vertex(mesh_reading *mesh, size_t index, const carrier *own, const location *at)
{
    blend mix = {0};
    tac_vec3 point = vec3_at(mesh->points, index);
    for (int set = 0; set < MAX_SETS && mesh->weights[set]; set++) {
        for (size_t k = index * SET_SIZE; k < (index + 1) * SET_SIZE; k++) {
            float weight = mesh->weights[set][k];
            uint32_t joint = mesh->joints[set][k];
            if (weight > 0 && joint >= mesh->carrier_count)
                return fail_at(at, "vertex %zu uses joint %u, but its skin has %zu", index, joint, mesh->carrier_count);
            if (weight > 1e-9f)
                blend_add(&mix, &mesh->carriers[joint], point, weight);
        }
    }
    if (mix.total == 0)
        blend_add(&mix, own, point, 1);
    skinned_vertex made = blend_finish(&mix);
    if (!isfinite(mix.total) ||
        !(vec3_distance(made.position, mesh->reading->rest.positions[TAC_BONE_HIPS]) < AVATAR_FARTHEST))
        return fail_at(at, "vertex %zu isn't finite, or is more than %g m away", index, AVATAR_FARTHEST);
    made.hair |= mesh->named_hair && made.bones[0] == TAC_BONE_HEAD;
    if (mesh->blinking && made.bones[0] == TAC_BONE_HEAD)
        add_to_lids(mesh->reading, made.position, mesh->blinking[index]);
    return array_push(&mesh->reading->out->mesh.vertices, made) || fail_memory(at);
}

static bool add_triangles(mesh_reading *mesh, const carrier *own, const location *at)
{
    skinned_mesh *out = &mesh->reading->out->mesh;
    if (!array_reserve(&out->indices, out->indices.count + 3 * mesh->part.triangles))
        return fail_memory(at);

    /* Each vertex's place in `out`, from 1. */
    memset(mesh->places, 0, mesh->part.vertices * sizeof *mesh->places);
    bool mirrored = affine_volume(&own->map) < 0;
    for (size_t i = 0; i < 3 * mesh->part.triangles; i++) {
        size_t vertex;
        if (!gltf_read_corner(&mesh->part, mesh->indices, i, mirrored, at, &vertex))
            return false;
        if (mesh->places[vertex] == 0) {
            if (!add_vertex(mesh, vertex, own, at))
                return false;
            mesh->places[vertex] = (uint32_t)out->vertices.count;
        }
        out->indices.items[out->indices.count++] = mesh->places[vertex] - 1;
    }
    return true;
}

static bool read_arrays(mesh_reading *mesh, const json_t *json, const location *at)
{
    const gltf *file = &mesh->reading->file;
    const location *at_attributes = AT_KEY(at, "attributes");
    mesh->points = gltf_read_floats(file, mesh->part.positions, "VEC3", AT_KEY(at_attributes, "POSITION"));
    const json_t *targets = json_object_get(json, "targets");
    if (!mesh->points || !add_morphs(mesh, targets, AT_KEY(at, "targets")) ||
        !read_blinks(mesh, targets, AT_KEY(at, "targets")))
        return false;
    if (mesh->part.indices != GLTF_NONE) {
        mesh->indices = gltf_read_uints(file, mesh->part.indices, "SCALAR", AT_KEY(at, "indices"));
        if (!mesh->indices)
            return false;
    }
    mesh->places = calloc(mesh->part.vertices, sizeof *mesh->places);
    return (mesh->places || fail_memory(at)) && (!mesh->skinned || read_weights(mesh, at_attributes));
}

static void free_arrays(mesh_reading *mesh)
{
    for (int set = 0; set < MAX_SETS; set++) {
        free(mesh->weights[set]);
        free(mesh->joints[set]);
    }
    free(mesh->points);
    free(mesh->blinking);
    free(mesh->indices);
    free(mesh->places);
}

static bool read_primitive(mesh_reading *node, uint32_t index, size_t number)
{
    const gltf *file = &node->reading->file;
    const json_t *json = json_array_get(gltf_primitives(file, index), number);
    const location *at = AT_PRIMITIVE(file, index, number);
    mesh_reading mesh = *node;
    if (!gltf_open_primitive(file, json, at, &mesh.part))
        return false;
    if (mesh.part.triangles == 0)
        return true;
    mesh.named_hair = is_named_hair(gltf_item(file, "nodes", mesh.node)) ||
                      is_named_hair(gltf_item(file, "meshes", index)) ||
                      is_named_hair(gltf_item(file, "materials", gltf_index(json_object_get(json, "material"))));
    bool ok = read_arrays(&mesh, json, at);

    /* Scaling to nothing is how files hide a mesh. */
    for (size_t i = 0; ok && i < (mesh.skinned ? 1 : mesh.carrier_count); i++)
        if (mesh.skinned || !vec3_equal(affine_scale(mesh.carriers[i].map), VEC3_ZERO))
            ok = add_triangles(&mesh, &mesh.carriers[i], at);
    node->morph_work = mesh.morph_work;
    free_arrays(&mesh);
    return ok;
}

static carrier make_carrier(const avatar_reading *reading, uint32_t node, affine to_file)
{
    const node_use *use = &reading->uses[node];
    tac_bone bone = use->bone == TAC_NO_BONE ? TAC_BONE_HIPS : use->bone;
    affine to_bind = affine_from_pose(pose_inverse(reading->unbind[bone]), VEC3_ONE);
    return (carrier){affine_mul(to_bind, affine_mul(reading->to_body, to_file)), bone, use->is_loose};
}

/* They last as long as the file. NULL on failure. */
static carrier *make_carriers(mesh_reading *mesh, uint32_t skin, const gltf_placing *where)
{
    gltf *file = &mesh->reading->file;
    if (where->skinned && mesh->of_skins[skin])
        return mesh->of_skins[skin];
    carrier *made = gltf_allocate(file, where->count, sizeof *made);
    for (size_t i = 0; made && i < where->count; i++)
        made[i] =
            make_carrier(mesh->reading, where->skinned ? gltf_joint(file, skin, i) : mesh->node, where->transforms[i]);
    if (where->skinned)
        mesh->of_skins[skin] = made;
    return made;
}

static bool read_node(mesh_reading *mesh)
{
    const gltf *file = &mesh->reading->file;
    const json_t *json = gltf_item(file, "nodes", mesh->node);
    uint32_t index = gltf_index(json_object_get(json, "mesh")), skin = gltf_index(json_object_get(json, "skin"));

    /* A mesh that no bone moves, such as a plinth, is no part of the body. */
    if (index == GLTF_NONE || (skin == GLTF_NONE && mesh->reading->uses[mesh->node].bone == TAC_NO_BONE))
        return true;
    gltf_placing where;
    bool ok = gltf_place_node(file, mesh->node, &where) &&
              (where.count > 0 || fail_at(AT_ITEM(file, "skins", skin), "has no joints"));
    mesh->carriers = ok ? make_carriers(mesh, skin, &where) : NULL;
    mesh->carrier_count = where.count;
    mesh->skinned = where.skinned;
    mesh->blink_count = vrm_find_blinks(mesh->reading, mesh->node, mesh->blinks);
    ok = mesh->carriers;
    for (size_t i = 0; ok && i < json_array_size(gltf_primitives(file, index)); i++)
        ok = read_primitive(mesh, index, i);
    gltf_placing_free(&where);
    return ok;
}

/* A head that is all "hair" has been misnamed, or wobbles whole. */
static void keep_a_head(skinned_mesh *mesh)
{
    size_t firm = 0;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        firm += mesh->vertices.items[i].bones[0] == TAC_BONE_HEAD && !mesh->vertices.items[i].hair;
    for (size_t i = 0; firm < FEWEST_FIRM && i < mesh->vertices.count; i++)
        mesh->vertices.items[i].hair &= mesh->vertices.items[i].bones[0] != TAC_BONE_HEAD;
}

bool avatar_read_mesh(avatar_reading *reading)
{
    gltf *file = &reading->file;
    mesh_reading mesh = {.reading = reading,
                         .of_skins = (carrier **)gltf_allocate(file, gltf_count(file, "skins"), sizeof(carrier *))};
    bool ok = mesh.of_skins;
    for (size_t i = 0; ok && i < reading->file.shown.count; i++) {
        mesh.node = reading->file.shown.items[i];
        ok = read_node(&mesh);
    }
    keep_a_head(&reading->out->mesh);
    return ok;
}
