#include "support/humanoids.h"

#include "import/base64.h"

#include <stdio.h>
#include <string.h>

const tac_bone NODE_BONES[NODE_ROOT] = {
    TAC_BONE_HIPS,
    TAC_BONE_SPINE,
    TAC_BONE_HEAD,
    TAC_BONE_LEFT_UPPER_LEG,
    TAC_BONE_LEFT_LOWER_LEG,
    TAC_BONE_LEFT_FOOT,
    TAC_BONE_RIGHT_UPPER_LEG,
    TAC_BONE_RIGHT_LOWER_LEG,
    TAC_BONE_RIGHT_FOOT,
    TAC_BONE_LEFT_UPPER_ARM,
    TAC_BONE_LEFT_LOWER_ARM,
    TAC_BONE_LEFT_HAND,
    TAC_BONE_RIGHT_UPPER_ARM,
    TAC_BONE_RIGHT_LOWER_ARM,
    TAC_BONE_RIGHT_HAND,
};

static const int PARENTS[NODE_ROOT] = {NODE_ROOT, 0, 1, 0, 3, 4, 0, 6, 7, 1, 9, 10, 1, 12, 13};
static const tac_vec3 OFFSETS[NODE_ROOT] = {
    {0, 1, 0},      {0, 0.1f, 0},      {0, 0.4f, 0},    {-0.1f, -0.05f, 0}, {0, -0.45f, 0},
    {0, -0.42f, 0}, {0.1f, -0.05f, 0}, {0, -0.45f, 0},  {0, -0.42f, 0},     {-0.2f, 0.3f, 0},
    {-0.3f, 0, 0},  {-0.25f, 0, 0},    {0.2f, 0.3f, 0}, {0.3f, 0, 0},       {0.25f, 0, 0},
};

tac_vec3 node_place(int node)
{
    return node == NODE_ROOT ? VEC3_ZERO : vec3_add(node_place(PARENTS[node]), OFFSETS[node]);
}

json_t *json_of(const char *text)
{
    json_error_t error;
    json_t *json = json_loads(double_quoted(text), JSON_DECODE_ANY, &error);
    if (!json)
        fail_msg("column %d: %s", error.column, error.text);
    return json;
}

void set_members(json_t *object, const char *members)
{
    char text[4096];
    snprintf(text, sizeof text, "{%s}", members);
    json_t *changes = json_of(text);
    assert_int_equal(json_object_update_recursive(object, changes), 0);
    json_decref(changes);
}

static json_t *item_of(json_t *file, const char *list, int index)
{
    return json_array_get(json_object_get(file, list), index);
}

static int append(json_t *object, const char *list, json_t *item)
{
    if (!json_object_get(object, list))
        json_object_set_new(object, list, json_array());
    assert_int_equal(json_array_append_new(json_object_get(object, list), item), 0);
    return (int)json_array_size(json_object_get(object, list)) - 1;
}

void set_node(json_t *file, int node, const char *members)
{
    set_members(item_of(file, "nodes", node), members);
}

int add_node(json_t *file, int parent, const char *members)
{
    int node = append(file, "nodes", json_object());
    set_node(file, node, members);
    if (parent >= 0)
        append(item_of(file, "nodes", parent), "children", json_integer(node));
    return node;
}

static int add_accessor(json_t *file, const char *type, int component, const void *data, size_t count, size_t size)
{
    json_t *text = base64_write(data, size), *uri = json_sprintf("data:;base64,%s", json_string_value(text));
    json_decref(text);
    int buffer = append(file, "buffers", json_pack("{so si}", "uri", uri, "byteLength", (int)size));
    int view = append(file, "bufferViews", json_pack("{si si}", "buffer", buffer, "byteLength", (int)size));
    return append(
        file, "accessors",
        json_pack("{si si ss si}", "bufferView", view, "componentType", component, "type", type, "count", (int)count));
}

int add_floats(json_t *file, const char *type, const float *floats, size_t count)
{
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    return add_accessor(file, type, 5126, floats, count, count * width * sizeof *floats);
}

int add_joints(json_t *file, const uint8_t *joints, size_t count)
{
    return add_accessor(file, "VEC4", 5121, joints, count, 4 * count);
}

void add_channel(json_t *file, int node, const char *path, const char *interpolation, const float *times, size_t keys,
                 const float *values)
{
    if (!item_of(file, "animations", 0))
        append(file, "animations", json_object());
    json_t *animation = item_of(file, "animations", 0);
    int input = add_floats(file, "SCALAR", times, keys);
    int output = add_floats(file, path[0] == 'r' ? "VEC4" : "VEC3", values, interpolation[0] == 'C' ? 3 * keys : keys);
    int sampler = append(animation, "samplers",
                         json_pack("{si si ss}", "input", input, "output", output, "interpolation", interpolation));
    append(animation, "channels", json_pack("{si s{si ss}}", "sampler", sampler, "target", "node", node, "path", path));
}

static void add_mesh(json_t *file)
{
    enum {
        VERTICES = 3 * (NODE_ROOT + 1)
    };
    static const tac_vec3 corners[] = {{0, -0.08f, 0}, {0.05f, 0, 0}, {0, 0, -0.05f}};
    float points[VERTICES][3], weights[VERTICES][4] = {{0}}, binds[NODE_ROOT][16] = {{0}};
    uint8_t joints[VERTICES][4] = {{0}};
    json_t *skin = json_object();
    for (int i = 0; i < VERTICES; i++) {
        bool is_crown = i / 3 == NODE_ROOT;
        tac_vec3 point = vec3_add(is_crown ? vec3(0, 1.7f, 0) : node_place(i / 3), corners[i % 3]);
        memcpy(points[i], &point, sizeof point);
        joints[i][0] = is_crown ? NODE_HEAD : i / 3;
        weights[i][0] = 1;
    }
    for (int node = 0; node < NODE_ROOT; node++) {
        tac_vec3 back = vec3_scale(node_place(node), -1);
        binds[node][0] = binds[node][5] = binds[node][10] = binds[node][15] = 1;
        memcpy(&binds[node][12], &back, sizeof back);
        append(skin, "joints", json_integer(node));
    }
    add_floats(file, "VEC3", (const float *)points, VERTICES);
    add_joints(file, (const uint8_t *)joints, VERTICES);
    add_floats(file, "VEC4", (const float *)weights, VERTICES);
    append(
        file, "skins",
        with_key(skin, "inverseBindMatrices", json_integer(add_floats(file, "MAT4", (const float *)binds, NODE_ROOT))));
    set_members(file, "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}]");
    add_node(file, -1, "'mesh': 0, 'skin': 0");
}

json_t *humanoid_gltf(void)
{
    json_t *file = json_of("{'asset': {'version': '2.0'}}");
    for (int node = 0; node < NODE_ROOT; node++)
        append(
            file, "nodes",
            json_pack("{ss so}", "name", BONE_NAMES[NODE_BONES[node]], "translation", write_floats(&OFFSETS[node], 3)));
    add_node(file, -1, "");
    for (int node = 0; node < NODE_ROOT; node++)
        append(item_of(file, "nodes", PARENTS[node]), "children", json_integer(node));
    add_mesh(file);
    return file;
}

json_t *make_vrm(json_t *file, const char *extension, const char *members)
{
    bool is_old = strcmp(extension, "VRM") == 0;
    json_t *bones = is_old ? json_array() : json_object();
    for (int node = 0; node < NODE_ROOT; node++) {
        const char *name = BONE_NAMES[NODE_BONES[node]];
        bones = is_old ? with_item(bones, json_pack("{ss si}", "bone", name, "node", node))
                       : with_key(bones, name, json_pack("{si}", "node", node));
    }
    json_t *vrm = json_pack("{s{so}}", "humanoid", "humanBones", bones);
    set_members(vrm, members);
    set_members(file, "'extensions': {}");
    json_object_set_new(json_object_get(file, "extensions"), extension, vrm);
    if (!is_old)
        set_node(file, NODE_ROOT, "'rotation': [0, 1, 0, 0]");
    return file;
}

const char *file_text(json_t *file)
{
    static char *text;
    free(text);
    text = json_dumps(file, JSON_COMPACT | JSON_REAL_PRECISION(7));
    json_decref(file);
    return text;
}

const char *sample_avatar(int number)
{
    json_t *file = humanoid_gltf();
    add_node(file, add_node(file, NODE_HEAD, "'name': 'tail', 'translation': [0, 0.1, 0.1]"),
             "'mesh': 0, 'scale': [0.1, -0.1, 0.1], 'weights': [0.5]");
    set_members(json_array_get(json_object_get(item_of(file, "meshes", 0), "primitives"), 0),
                "'targets': [{'POSITION': 0}]");
    if (number == 0) {
        set_node(file, NODE_LEFT_ARM, "'rotation': [0, 0, 0.6, 0.8]");
        set_node(file, NODE_ROOT, "'scale': [100, 100, 100]");
    } else if (number == 1) {
        make_vrm(
            file, "VRM",
            "'meta': {'title': 'Old', 'licenseName': 'CC0'}, 'firstPerson': {'firstPersonBoneOffset': {'y': 0.1},"
            "'lookAtVerticalUp': {'xRange': 45, 'yRange': 8}}, 'secondaryAnimation': {'boneGroups': [{'bones': [17]}]},"
            "'blendShapeMaster': {'blendShapeGroups': [{'name': 'wink', 'binds': [{}]}]}");
    } else {
        make_vrm(file, "VRMC_vrm",
                 "'meta': {'authors': ['a', 'b']}, 'lookAt': {'offsetFromHeadBone': [0, 0.1, 0]},"
                 "'expressions': {'preset': {'aa': {'morphTargetBinds': [{}]}}}");
        set_members(file, "'extensions': {'VRMC_springBone': {'springs': [{'joints': [{'node': 17}, {'node': 18}]}]}}");
    }
    return file_text(file);
}

const char *sample_vrma(void)
{
    json_t *file =
        make_vrm(humanoid_gltf(), "VRMC_vrm_animation", "'expressions': {'preset': {'happy': {'node': 16}}}");
    const float times[] = {0, 0.1f};
    add_channel(file, NODE_HIPS, "translation", "CUBICSPLINE", times, 2,
                (float[]){0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0.5f, 0, 0, 0, 0});
    add_channel(file, NODE_LEFT_ARM, "rotation", "LINEAR", times, 2, (float[]){0, 0, 0, 1, 0, 0, 0.6f, 0.8f});
    add_channel(file, NODE_MESH, "translation", "STEP", times, 2, (float[]){0, 0, 0, 1, 0, 0});
    return file_text(file);
}

/* Each joint's turn from its parent. Knees and elbows are hinges. */
static tac_quat sample_turn(int frame, int node)
{
    static const tac_vec3 first[NODE_ROOT] = {[NODE_LEFT_ARM] = {0, 0, 1.3f}, [NODE_RIGHT_ARM] = {0, 0, -1.3f}};
    static const tac_vec3 last[NODE_ROOT] = {
        {0.1f, 1, 0},  {-0.3f, 0.2f, 0.1f}, {0.2f, -0.5f, 0}, {1, 0.1f, -0.2f}, {-1.4f, 0, 0},
        {0.3f, 0, 0},  {-0.1f, 0, 0},       {0, 0, 0},        {0, 0, 0},        {0.4f, -0.8f, 0.3f},
        {0, -1.5f, 0}, {0.3f, 0, 0.4f},     {0, 0.3f, 0.9f},  {0, 1.1f, 0},     {-0.5f, 0.2f, 0},
    };
    return quat_from_turn(vec3_lerp(first[node], last[node], (float)(frame % 12) / 11));
}

void sample_motion(int frame, tac_pose poses[NODE_ROOT])
{
    tac_pose step = pose_at(vec3(0.02f * (float)(frame % 12), 0, -0.05f * (float)(frame % 12)));
    for (int node = 0; node < NODE_ROOT; node++)
        poses[node] =
            pose_mul(node == 0 ? step : poses[PARENTS[node]], (tac_pose){OFFSETS[node], sample_turn(frame, node)});
}

/* A joint's own axes, within the file's. */
static tac_quat joint_axes(const bvh_style *style, int node)
{
    bool own = style->askew && node < NODE_ROOT;
    return quat_mul(own ? quat_from_turn(vec3(sinf(1 + 2.f * (float)node), cosf(3.f * (float)node), 1.5f))
                        : QUAT_IDENTITY,
                    quat_inverse(style->axes));
}

static tac_vec3 file_offset(const bvh_style *style, int node, tac_vec3 offset)
{
    return vec3_scale(quat_unrotate(joint_axes(style, node), offset), style->unit);
}

static void write_joint(FILE *out, const bvh_style *style, int node)
{
    tac_vec3 offset = file_offset(style, PARENTS[node], OFFSETS[node]);
    fprintf(out, "%s %s\n{\n\tOFFSET %g %g %g\n\tCHANNELS %s %crotation %crotation %crotation\n",
            node == 0 ? "ROOT" : "JOINT", BONE_NAMES[NODE_BONES[node]], offset.x, offset.y, offset.z,
            node == 0 || style->all_positions ? "6 Xposition Yposition Zposition" : "3", style->order[0],
            style->order[1], style->order[2]);
    bool is_leaf = true;
    for (int child = 0; child < NODE_ROOT; child++) {
        if (PARENTS[child] == node)
            write_joint(out, style, child);
        is_leaf &= PARENTS[child] != node;
    }
    offset = file_offset(style, node, vec3_scale(OFFSETS[node], 0.3f));
    if (is_leaf)
        fprintf(out, "End Site\n{\n\tOFFSET %g %g %g\n}\n", offset.x, offset.y, offset.z);
    fputs("}\n", out);
}

/* Angles about three axes, of which the first is outermost. */
static void write_angles(FILE *out, const char *order, tac_quat q)
{
    static const tac_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    tac_vec3 a = axes[order[0] - 'X'], b = axes[order[1] - 'X'], c = axes[order[2] - 'X'];
    float sign = vec3_dot(vec3_cross(a, b), c);
    tac_vec3 last = quat_rotate(q, c), first = quat_unrotate(q, a);
    fprintf(out, "%.4f %.4f %.4f ", atan2f(-sign * vec3_dot(last, b), vec3_dot(last, c)) / DEGREES,
            asinf(clamp(sign * vec3_dot(last, a), -1, 1)) / DEGREES,
            atan2f(-sign * vec3_dot(first, b), vec3_dot(first, a)) / DEGREES);
}

static void write_values(FILE *out, const bvh_style *style, const tac_pose *poses, int node)
{
    int parent = PARENTS[node];
    tac_pose above = node == 0 ? POSE_IDENTITY : poses[parent];
    above.rotation = quat_mul(above.rotation, joint_axes(style, parent));
    tac_pose own =
        pose_relative(above, (tac_pose){poses[node].position, quat_mul(poses[node].rotation, joint_axes(style, node))});
    if (node == 0 || style->all_positions)
        fprintf(out, "%g %g %g ", own.position.x * style->unit, own.position.y * style->unit,
                own.position.z * style->unit);
    write_angles(out, style->order, own.rotation);
    for (int child = 0; child < NODE_ROOT; child++)
        if (PARENTS[child] == node)
            write_values(out, style, poses, child);
}

const char *sample_bvh(bvh_style style)
{
    static char *text;
    size_t size;
    free(text);
    style.order = style.order ? style.order : "ZXY";
    style.unit = style.unit > 0 ? style.unit : 1;
    style.frames = style.frames > 0 ? style.frames : 12;
    style.axes = quat_normalize(style.axes);
    FILE *out = open_memstream(&text, &size);
    fputs("HIERARCHY\n", out);
    write_joint(out, &style, NODE_HIPS);
    fprintf(out, "MOTION\nFrames: %d\nFrame Time: 0.1\n", style.frames);
    for (int frame = 0; frame < style.frames; frame++) {
        tac_pose poses[NODE_ROOT];
        sample_motion(frame, poses);
        write_values(out, &style, poses, NODE_HIPS);
        fputs("\n", out);
    }
    fclose(out);
    return text;
}
