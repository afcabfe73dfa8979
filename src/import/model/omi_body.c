#include "import/model/omi.h"

#include "import/tables.h"

#define AT_OF_NODE(file, node, name) AT_EXTENSION(AT_ITEM((file), "nodes", (node)), (name))

typedef enum motion_type {
    MOTION_STATIC,
    MOTION_TRIGGER,
    MOTION_KINEMATIC,
    MOTION_CHARACTER,
    MOTION_DYNAMIC, /* and those after it */
} motion_type;

static const char *const MOTIONS[] = {"static",  "trigger", "kinematic", "character",
                                      "dynamic", "rigid",   "vehicle",   NULL};

static const json_t *physics_of(const gltf *file, uint32_t node)
{
    return gltf_extension(gltf_item(file, "nodes", node), OMI_BODY);
}

/* At first its keys stood in the extension itself. */
static const json_t *motion_of(const json_t *physics)
{
    return json_object_get(physics, "type") ? physics : json_object_get(physics, "motion");
}

static int type_of(const json_t *motion)
{
    return names_find(MOTIONS, json_string_value(json_object_get(motion, "type")));
}

/* The extensions write -1 for none. */
static bool optional_item(const gltf *file, const json_t *object, const char *key, const char *extension,
                          const char *list, const location *at, uint32_t *index)
{
    const json_t *json = json_object_get(object, key);
    *index = GLTF_NONE;
    return (!object || expect_object(object, at)) &&
           (!json || json_number_value(json) == -1 ||
            read_index(json, json_object_get(gltf_extension(file->json, extension), list), list, AT_KEY(at, key),
                       index));
}

static bool find_shape(const gltf *file, const json_t *object, const char *key, const char *extension, const char *list,
                       const location *at, omi_node *role)
{
    uint32_t index;
    if (!optional_item(file, object, key, extension, list, at, &index))
        return false;
    role->is_collider |= object != NULL;
    if (index != GLTF_NONE) {
        role->extension = extension;
        role->list = list;
        role->shape = index;
    }
    return true;
}

bool omi_read_node(const gltf *file, uint32_t node, omi_node *role)
{
    const json_t *json = gltf_item(file, "nodes", node), *physics = physics_of(file, node);
    const json_t *trigger = json_object_get(physics, "trigger"), *collider = json_object_get(physics, "collider");
    const location *at = AT_OF_NODE(file, node, OMI_BODY);
    uint32_t unused;
    *role = (omi_node){.has_motion = motion_of(physics) != NULL};
    if ((physics && !expect_object(physics, at)) ||
        !optional_item(file, trigger, "shape", OMI_SHAPE, "shapes", AT_KEY(at, "trigger"), &unused) ||
        !find_shape(file, gltf_extension(json, OMI_COLLIDER), "collider", OMI_COLLIDER, "colliders",
                    AT_OF_NODE(file, node, OMI_COLLIDER), role) ||
        !find_shape(file, gltf_extension(json, OMI_SHAPE), "shape", OMI_SHAPE, "shapes",
                    AT_OF_NODE(file, node, OMI_SHAPE), role) ||
        !find_shape(file, collider, "shape", OMI_SHAPE, "shapes", AT_KEY(at, "collider"), role))
        return false;

    /* In the older spellings a shape is a trigger by its own word, or by that of the nearest body above it. */
    uint32_t above = node;
    while (above != GLTF_NONE && !motion_of(physics_of(file, above)))
        above = file->nodes[above].parent;
    const json_t *shapes = role->list ? json_object_get(gltf_extension(file->json, role->extension), role->list) : NULL;
    if (type_of(motion_of(physics_of(file, above))) == MOTION_TRIGGER ||
        json_is_true(json_object_get(json_array_get(shapes, role->shape), "isTrigger")))
        *role = (omi_node){.has_motion = role->has_motion, .is_trigger = true};
    role->is_trigger |= trigger && !collider;
    return true;
}

/* Into the range of the body's key, where a file's zero is a real one. */
static float fit_range(const char *key, float value, const location *at)
{
    float fitted = body_key_clamp(key, value);
    if (fitted != value)
        warn_at(at, "its %s of %g is out of range, and becomes %g", key, value, fitted);
    return fitted == 0 ? TAC_ZERO : fitted;
}

static bool read_inertia(const json_t *motion, affine node, const location *at, tac_inertia *inertia)
{
    tac_inertia read = TAC_DEF(tac_inertia, .pose = POSE_IDENTITY);
    float tensor[9] = {0};
    if (!optional_floats(motion, "inertiaTensor", at, tensor, COUNT_OF(tensor)))
        return false;
    if (tensor[1] != 0 || tensor[2] != 0 || tensor[5] != 0)
        warn_at(AT_KEY(at, "inertiaTensor"), "only its diagonal is used");
    read.moments = vec3(tensor[0], tensor[4], tensor[8]);
    if (!optional_floats(motion, "centerOfMass", at, &read.pose.position, 3) ||
        !optional_floats(motion, "inertiaOrientation", at, &read.pose.rotation, 4) ||
        !optional_floats(motion, "inertiaDiagonal", at, &read.moments, 3))
        return false;
    float least = fminf(read.moments.x, fminf(read.moments.y, read.moments.z));
    if (least < 0)
        return fail_at(at, "its inertia is negative");
    if (least == 0 && !vec3_equal(read.moments, VEC3_ZERO)) {
        warn_at(at, "its inertia is zero about some axes only, so its shape's is used");
        read.moments = VEC3_ZERO;
    }
    read.pose.position = pose_unapply(affine_pose(node), affine_apply(&node, read.pose.position));
    if (least > 0 || json_object_get(motion, "centerOfMass"))
        *inertia = read;
    return true;
}

bool omi_read_motion(const gltf *file, body_plan *body)
{
    const json_t *physics = physics_of(file, body->node), *motion = motion_of(physics);
    const location *extension = AT_OF_NODE(file, body->node, OMI_BODY);
    const location *at = motion == physics ? extension : AT_KEY(extension, "motion");
    int type = type_of(motion);
    if (type < 0)
        return fail_expected(json_object_get(motion, "type"), AT_KEY(at, "type"),
                             "\"static\", \"kinematic\" or \"dynamic\"");
    if (type == MOTION_KINEMATIC || type == MOTION_CHARACTER)
        warn_at(at, "is %s, but nothing drives it here, so it is static", MOTIONS[type]);
    if (type < MOTION_DYNAMIC)
        return true;

    float mass = 1, gravity = 1;
    if (!optional_float(motion, "mass", at, &mass) || !optional_float(motion, "gravityFactor", at, &gravity) ||
        !optional_floats(motion, "linearVelocity", at, &body->velocity, 3) ||
        !optional_floats(motion, "angularVelocity", at, &body->spin, 3))
        return false;
    if (mass < 0)
        return fail_at(AT_KEY(at, "mass"), "must not be negative, but is %g", mass);
    if (mass == 0)
        warn_at(at, "is dynamic but has a mass of 0, so it gets 1 kg");
    body->mass = fit_range("mass", mass > 0 ? mass : 1, at);
    body->gravity_scale = fit_range("gravity_scale", gravity, at);
    return read_inertia(motion, file->nodes[body->node].world, at, &body->inertia);
}

bool omi_read_material(const gltf *file, uint32_t node, body_plan *body)
{
    const json_t *collider = json_object_get(physics_of(file, node), "collider");
    const location *at_collider = AT_KEY(AT_OF_NODE(file, node, OMI_BODY), "collider");
    uint32_t index, filter;
    if (!optional_item(file, collider, "physicsMaterial", OMI_BODY, "physicsMaterials", at_collider, &index) ||
        !optional_item(file, collider, "collisionFilter", OMI_BODY, "collisionFilters", at_collider, &filter))
        return false;
    const location *at_lists = AT_EXTENSION(&file->root, OMI_BODY);
    if (filter != GLTF_NONE)
        warn_at(AT_KEY(at_lists, "collisionFilters"), "are ignored: every body collides with every other");
    if (index == GLTF_NONE)
        return true;

    const json_t *json =
        json_array_get(json_object_get(gltf_extension(file->json, OMI_BODY), "physicsMaterials"), index);
    const location *at = AT_INDEX(AT_KEY(at_lists, "physicsMaterials"), index);

    /* There is one friction here, and sliding is where it shows. */
    float friction = 0.6f, restitution = 0;
    if (!expect_object(json, at) || !optional_float(json, "staticFriction", at, &friction) ||
        !optional_float(json, "dynamicFriction", at, &friction) ||
        !optional_float(json, "restitution", at, &restitution))
        return false;
    if (json_object_get(json, "frictionCombine") || json_object_get(json, "restitutionCombine"))
        warn_at(at, "its rules for combining with other materials are ignored");
    friction = fit_range("friction", friction, at);
    restitution = fit_range("restitution", restitution, at);
    if (body->friction == 0) {
        body->friction = friction;
        body->restitution = restitution;
    } else if (body->friction != friction || body->restitution != restitution) {
        warn_at(at_collider, "its material is ignored: a body has only its first");
    }
    return true;
}
