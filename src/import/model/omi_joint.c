/* A file's joint limits one frame against another. A tac_joint has one frame, and reads zero where the bodies start. */
#include "import/model/omi.h"

/* Metres or radians by which a file's bodies may start outside their limits unremarked. */
#define START_SLACK 0.005f

enum {
    FREEDOMS = 6,
    FIRST_TURN = 3,
    MAX_LIMITS = 32, /* of a joint, and as many drives */
};

typedef struct linkage {
    uint32_t nodes[2];  /* whose bodies are joined */
    tac_pose frames[2]; /* the limits are on the second, as the first sees it */
    float low[FREEDOMS], high[FREEDOMS];
    float start[FREEDOMS];
    float sign; /* -1 if the joint goes on the first body, and so reads backward */
    const json_t *drives;
} linkage;

static bool read_axis(const json_t *json, const location *at, uint32_t *axis)
{
    return read_uint(json, at, axis) && (*axis < 3 || fail_expected(json, at, "0, 1 or 2"));
}

static bool limit_axes(const json_t *axes, size_t first, float low, float high, linkage *link, const location *at)
{
    if (axes && !expect_list(axes, at, 3))
        return false;

    /* Several axes together limit a distance, or the angle of a cone. */
    bool together = json_array_size(axes) > 1 && high >= 0 && (low >= 0 || isinf(low));
    if (together && high > 0 && (isfinite(high) || low > 0))
        warn_at(at, "a limit on several axes together is kept on each of them alone, and only its upper bound");
    for (size_t i = 0; i < json_array_size(axes); i++) {
        uint32_t axis;
        if (!read_axis(json_array_get(axes, i), AT_INDEX(at, i), &axis))
            return false;
        link->low[first + axis] = together ? -high : low;
        link->high[first + axis] = high;
    }
    return true;
}

/* A bound that is left out was zero in the older spelling, and is now none. */
static bool read_limit(const json_t *json, bool older, linkage *link, const location *at)
{
    float low = older ? 0 : -INFINITY, high = older ? 0 : INFINITY;
    return expect_object(json, at) && optional_float(json, older ? "lowerLimit" : "min", at, &low) &&
           optional_float(json, older ? "upperLimit" : "max", at, &high) &&
           (low <= high || fail_at(at, "its lower limit of %g is above its upper of %g", low, high)) &&
           limit_axes(json_object_get(json, "linearAxes"), 0, low, high, link, AT_KEY(at, "linearAxes")) &&
           limit_axes(json_object_get(json, "angularAxes"), FIRST_TURN, low, high, link, AT_KEY(at, "angularAxes"));
}

static bool read_node(const gltf *file, const json_t *json, const char *key, const location *at, uint32_t *node)
{
    return read_index(json_object_get(json, key), json_object_get(file->json, "nodes"), "nodes", AT_KEY(at, key), node);
}

/* One node between two bodies. */
static bool read_older(const gltf *file, const json_t *json, linkage *link, const location *at)
{
    const json_t *all = json_object_get(gltf_extension(file->json, OMI_JOINT), "constraints");
    const json_t *chosen = json_object_get(json, "constraints");
    const location *at_all = AT_KEY(AT_EXTENSION(&file->root, OMI_JOINT), "constraints");
    bool ok = read_node(file, json, "nodeA", at, &link->nodes[0]) &&
              read_node(file, json, "nodeB", at, &link->nodes[1]) &&
              expect_list(chosen, AT_KEY(at, "constraints"), MAX_LIMITS);
    for (size_t i = 0; ok && i < json_array_size(chosen); i++) {
        uint32_t index;
        ok =
            read_index(json_array_get(chosen, i), all, "constraints", AT_INDEX(AT_KEY(at, "constraints"), i), &index) &&
            read_limit(json_array_get(all, index), true, link, AT_INDEX(at_all, index));
    }
    return ok;
}

/* A node in each body. */
static bool read_present(const gltf *file, const json_t *json, linkage *link, const location *at)
{
    const json_t *all = json_object_get(gltf_extension(file->json, OMI_JOINT), "physicsJoints");
    uint32_t index;
    if (!read_node(file, json, "connectedNode", at, &link->nodes[1]) ||
        !read_index(json_object_get(json, "joint"), all, "physicsJoints", AT_KEY(at, "joint"), &index))
        return false;
    link->frames[1] = affine_pose(file->nodes[link->nodes[1]].world);

    const json_t *settings = json_array_get(all, index), *limits = json_object_get(settings, "limits");
    const location *here = AT_INDEX(AT_KEY(AT_EXTENSION(&file->root, OMI_JOINT), "physicsJoints"), index);
    link->drives = json_object_get(settings, "drives");
    bool ok = expect_object(settings, here) && (!limits || expect_list(limits, AT_KEY(here, "limits"), MAX_LIMITS)) &&
              (!link->drives || expect_list(link->drives, AT_KEY(here, "drives"), MAX_LIMITS));
    for (size_t i = 0; ok && i < json_array_size(limits); i++)
        ok = read_limit(json_array_get(limits, i), false, link, AT_INDEX(AT_KEY(here, "limits"), i));
    return ok;
}

/* Makes the limits count from where the bodies start. Those along an axis stay infinite where there are none. */
static void rebase(linkage *link, tac_joint *joint, const location *at)
{
    tac_pose offset = pose_relative(link->frames[0], link->frames[1]);
    tac_vec3 p = offset.position, turn = quat_error(QUAT_IDENTITY, offset.rotation);
    const float start[FREEDOMS] = {p.x, p.y, p.z, turn.x, turn.y, turn.z};
    for (int i = 0; i < FREEDOMS; i++) {
        float low = link->low[i] - start[i], high = link->high[i] - start[i];
        link->start[i] = start[i];
        if (i >= FIRST_TURN && high - low >= 2 * PI - START_SLACK) {
            low = -PI;
            high = PI;
        }
        if (low > START_SLACK || high < -START_SLACK)
            warn_at(at, "its bodies start outside its limits, which are moved to hold them as they stand");
        if (i >= FIRST_TURN && fmaxf(-low, high) > PI + START_SLACK)
            warn_at(at, "its limits are cut to half a turn each way");
        float most = i >= FIRST_TURN ? PI : INFINITY;
        float back = low == high ? 0 : clamp(-low, 0, most), on = low == high ? 0 : clamp(high, 0, most);
        /* Subtracted, since a minus sign would have a saved joint say -0.0. */
        joint->low[i] = 0 - (link->sign > 0 ? back : on);
        joint->high[i] = link->sign > 0 ? on : back;
    }
}

static bool is_free(const tac_joint *joint, int freedom)
{
    float most = freedom >= FIRST_TURN ? PI : INFINITY;
    return joint->low[freedom] == -most && joint->high[freedom] == most;
}

/* Gives the freedom of a hinge or a slider, and otherwise -1. */
static int choose_kind(tac_joint *joint)
{
    int loose = 0, free_turns = 0, last = -1;
    for (int i = 0; i < FREEDOMS; i++) {
        loose += joint->low[i] < joint->high[i];
        last = joint->low[i] < joint->high[i] ? i : last;
        free_turns += i >= FIRST_TURN && is_free(joint, i);
    }
    joint->kind = loose == 0                      ? TAC_JOINT_FIXED
                  : loose == 1                    ? (last >= FIRST_TURN ? TAC_JOINT_HINGE : TAC_JOINT_SLIDER)
                  : loose == 3 && free_turns == 3 ? TAC_JOINT_BALL
                                                  : TAC_JOINT_CUSTOM;
    if (loose == 1) {
        joint->axis = vec3(last % 3 == 0, last % 3 == 1, last % 3 == 2);
        joint->limits[0] = is_free(joint, last) ? 0 : joint->low[last];
        joint->limits[1] = is_free(joint, last) ? 0 : joint->high[last];
    }
    for (int i = 0; joint->kind != TAC_JOINT_CUSTOM && i < FREEDOMS; i++)
        joint->low[i] = joint->high[i] = 0;
    return loose == 1 ? last : -1;
}

/* A drive toward a position is a spring. One toward standing still, with a cap on its force, is friction. */
static bool read_drive(const json_t *json, const linkage *link, int freedom, tac_joint *joint, const location *at)
{
    static const char *const types[] = {"linear", "angular", NULL}, *const by_mass[] = {"acceleration", NULL};
    int type = names_find(types, json_string_value(json_object_get(json, "type")));
    float stiffness = 0, damping = 0, target = 0, speed = 0, cap = 0;
    uint32_t axis;
    if (!read_axis(json_object_get(json, "axis"), AT_KEY(at, "axis"), &axis) ||
        !optional_float(json, "stiffness", at, &stiffness) || !optional_float(json, "damping", at, &damping) ||
        !optional_float(json, "positionTarget", at, &target) || !optional_float(json, "velocityTarget", at, &speed) ||
        !optional_float(json, "maxForce", at, &cap))
        return false;
    bool fits = type >= 0 && freedom == type * FIRST_TURN + (int)axis && speed == 0;
    if (fits && stiffness > 0 && names_find(by_mass, json_string_value(json_object_get(json, "mode"))) < 0) {
        joint->stiffness = stiffness;
        joint->damping = damping > 0 ? damping : TAC_ZERO;
        joint->rest = (target - link->start[freedom]) * link->sign;
    } else if (fits && stiffness == 0 && damping > 0 && cap > 0) {
        joint->friction = cap;
    } else {
        warn_at(at, "is ignored: a drive can only be a spring or a brake on a hinge or a slider");
    }
    return true;
}

static bool moves(const blueprint *plan, uint32_t body)
{
    return body != GLTF_NONE && body >= plan->static_count;
}

static bool read_joint(const gltf *file, uint32_t node, const uint32_t *owners, blueprint *plan)
{
    const json_t *json = gltf_extension(gltf_item(file, "nodes", node), OMI_JOINT);
    const location *at = AT_EXTENSION(AT_ITEM(file, "nodes", node), OMI_JOINT);
    tac_pose frame = affine_pose(file->nodes[node].world);
    tac_joint joint = TAC_DEF(tac_joint, .pose = frame);
    linkage link = {.nodes = {node}, .frames = {frame, frame}};
    for (int i = 0; i < FREEDOMS; i++) {
        link.low[i] = -INFINITY;
        link.high[i] = INFINITY;
    }
    if (!(json_object_get(json, "constraints") ? read_older(file, json, &link, at)
                                               : read_present(file, json, &link, at)) ||
        !optional_bool(json, "enableCollision", at, &joint.collide))
        return false;

    uint32_t first = owners[link.nodes[0]], second = owners[link.nodes[1]];
    if (first == second || !(moves(plan, first) || moves(plan, second))) {
        warn_at(at, "is left out: it needs two bodies, of which one moves");
        return true;
    }
    bool on_second = moves(plan, second) && (first == GLTF_NONE || first < second);
    link.sign = on_second ? 1 : -1;
    rebase(&link, &joint, at);
    int freedom = choose_kind(&joint);
    for (size_t i = 0; i < json_array_size(link.drives); i++)
        if (!read_drive(json_array_get(link.drives, i), &link, freedom, &joint,
                        AT_INDEX(AT_KEY(AT_KEY(at, "joint"), "drives"), i)))
            return false;
    joint_plan made = {.body = on_second ? second : first, .to = on_second ? first : second, .joint = joint};
    return array_push(&plan->joints, made) || fail_memory(at);
}

bool omi_read_joints(const gltf *file, const uint32_t *owners, blueprint *plan)
{
    for (size_t i = 0; i < file->shown.count; i++) {
        uint32_t node = file->shown.items[i];
        if (gltf_extension(gltf_item(file, "nodes", node), OMI_JOINT) && !read_joint(file, node, owners, plan))
            return false;
    }
    return true;
}
