#include "import/files.h"
#include "support/humanoids.h"

#include <stdio.h>
#include <string.h>

static avatar_file avatars[2];
static tac_error error;

static bool try_bytes(avatar_file *file, const char *data, size_t size)
{
    document in;
    tac_load_options options = model_options();
    avatar_file_free(file);
    *file = (avatar_file){0};
    return document_open(&in, &options, "avatar", &error) && avatar_file_read(file, (byte_span){data, size}, &in);
}

static const avatar_file *read_json(json_t *json)
{
    const char *text = file_text(json);
    assert_ok(try_bytes(avatars, text, strlen(text)), &error);
    return avatars;
}

static const avatar_file *read_path(int place, const char *path)
{
    byte_array bytes = {0};
    assert_ok(file_read_whole(path, 1 << 26, &bytes, AT_ROOT(&(document){.error = &error})), &error);
    bool ok = try_bytes(&avatars[place], bytes.items, bytes.count);
    array_free(&bytes);
    assert_ok(ok, &error);
    return &avatars[place];
}

static void assert_refused(json_t *json, tac_error_code code, const char *part)
{
    const char *text = file_text(json);
    assert_false(try_bytes(avatars, text, strlen(text)));
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
}

static void assert_plain_humanoid(const avatar_file *file, float lift)
{
    for (int node = 0; node < NODE_ROOT; node++) {
        tac_vec3 place = vec3_mad(node_place(node), VEC3_UP, lift);
        assert_below(vec3_distance(file->bones.rest[NODE_BONES[node]].position, place), 1e-4);
        assert_below(quat_angle(file->bones.rest[NODE_BONES[node]].rotation, QUAT_IDENTITY), 1e-3);
        assert_at(file->mesh.vertices.items[3 * node + 2].position, place.x, place.y, place.z - 0.05f);
    }
    assert_near(file->info.height, 1.7, 1e-4);
    assert_near(file->bones.offsets[TAC_BONE_HIPS].y, 1, 1e-4);
}

/* The farthest apart that two avatars have a joint, once posed alike with every joint bent. */
static float posed_apart(const avatar_file *a, const avatar_file *b)
{
    tac_pose first[BONES], second[BONES];
    for (int bone = 0; bone < BONES; bone++)
        first[bone] = second[bone] =
            (tac_pose){VEC3_ZERO, quat_from_turn(vec3(sinf((float)bone), cosf(2.f * (float)bone), 0.5f))};
    first[0].position = a->bones.offsets[0];
    second[0].position = b->bones.offsets[0];
    skeleton_pose(&a->bones, 1, first);
    skeleton_pose(&b->bones, 1, second);
    float most = 0;
    for (int bone = 0; bone < BONES; bone++)
        most = skeleton_has(&b->bones, bone) ? fmaxf(most, vec3_distance(first[bone].position, second[bone].position))
                                             : most;
    return most;
}

TEST(one_model_has_the_same_joints_as_vrm_0_and_1)
{
    const avatar_file *new = read_path(0, ROBOT_DIR "/robot.vrm"), *old = read_path(1, ROBOT_DIR "/vrm0.vrm");
    assert_int_equal(old->bones.present, new->bones.present);
    float most = 0;
    for (int bone = 0; bone < BONES; bone++)
        most = fmaxf(most, vec3_distance(old->bones.rest[bone].position, new->bones.rest[bone].position));
    print_message("VRM 0.x and 1.0: %.4f mm\n", 1000 * most);
    assert_below(most, 0.001);
    assert_below(posed_apart(new, old), 0.001);
    assert_below(vec3_distance(old->bones.eyes, new->bones.eyes), 0.001);
    assert_near(old->info.height, new->info.height, 0.001);
    assert_int_equal(old->info.spring_count, new->info.spring_count);
    assert_memory_equal(&old->gaze, &new->gaze, offsetof(gaze_map, by_expression));
}

TEST(one_model_has_the_same_joints_from_a_t_pose_an_a_pose_and_mixamo)
{
    const avatar_file *t = read_path(0, ROBOT_DIR "/robot.vrm"), *other = read_path(1, ROBOT_DIR "/a_pose.vrm");
    assert_above(quat_angle(other->bones.rest[TAC_BONE_LEFT_UPPER_ARM].rotation, QUAT_IDENTITY), 20 * DEGREES);
    print_message("T-pose and A-pose: %.4f mm\n", 1000 * posed_apart(t, other));
    assert_below(posed_apart(t, other), 0.01);
    other = read_path(1, ROBOT_DIR "/mixamo.glb");
    assert_above(__builtin_popcountll(other->bones.present), 51);
    assert_below(posed_apart(t, other), 0.001);
    assert_near(other->info.height, t->info.height, 0.001);
}

TEST(real_avatars_stand_on_the_floor_and_face_forward)
{
    static const struct {
        const char *path, *licence;
        float height;
        int bones;
    } files[] = {
        {"avatars/arla.vrm0.vrm", "CC BY", 1.647f, 52},
        {"avatars/avocado.vrm0.vrm", "CC0", 1.870f, 52},
        {"avatars/chill_penguin.vrm0.vrm", "CC0", 1.598f, 50},
        {"avatars/zombie.vrm0.vrm", "CC0", 1.653f, 52},
        {"avatars/debug_robot.vrm1.vrm", "VRM Public License 1.0", 2.065f, 53},
        {"avatars/expressions_sample.vrm1.vrm", "VRM Public License 1.0", 1.350f, 22},
        {"avatars/mannequin_male.glb", "", 1.830f, 52},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const avatar_file *file = read_path(0, data_path(files[i].path));
        assert_string_equal(file->info.licence, files[i].licence);
        assert_near(file->info.height, files[i].height, 0.002);
        assert_int_equal(__builtin_popcountll(file->bones.present), files[i].bones);
        assert_below(file->bones.rest[TAC_BONE_LEFT_HAND].position.x, -0.4);
        assert_below(file->bones.rest[TAC_BONE_LEFT_TOES].position.z, file->bones.rest[TAC_BONE_LEFT_FOOT].position.z);
        assert_near(file->bones.offsets[TAC_BONE_HIPS].y, file->bones.rest[TAC_BONE_HIPS].position.y, 0.05);
    }
}

TEST(facing_units_and_up_are_measured_from_the_rig)
{
    static const char *const roots[] = {
        "",
        "'rotation': [0, 1, 0, 0]",
        "'rotation': [0, 0.7071068, 0, 0.7071068]",
        "'rotation': [0, 0.3826834, 0, 0.9238795]",
        "'rotation': [0.7071068, 0, 0, 0.7071068], 'scale': [100, 100, 100]",
        "'matrix': [-0.01,0,0,0, 0,0.01,0,0, 0,0,-0.01,0, 0,0,0,1]",
    };
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        json_t *json = humanoid_gltf();
        set_node(json, NODE_ROOT, roots[i]);
        assert_plain_humanoid(read_json(json), 0);
    }
    assert_contains(model_warnings, "can't be metres, so it is scaled by 100");
    json_t *sunk = humanoid_gltf();
    set_node(sunk, NODE_ROOT, "'translation': [0, -1, 0]");
    assert_plain_humanoid(read_json(sunk), -1);
}

TEST(a_mesh_is_given_in_the_pose_that_it_was_bound_in)
{
    json_t *json = humanoid_gltf();
    set_node(json, NODE_LEFT_ARM, "'rotation': [0, 0, 0.3826834, 0.9238795]");
    const avatar_file *file = read_json(json);
    assert_near(quat_angle(file->bones.rest[TAC_BONE_LEFT_HAND].rotation, QUAT_IDENTITY), 45 * DEGREES, 1e-3);
    assert_at(file->mesh.bind[TAC_BONE_LEFT_HAND].position, -0.75f, 1.4f, 0);
    assert_below(quat_angle(file->mesh.bind[TAC_BONE_LEFT_HAND].rotation, QUAT_IDENTITY), 1e-3);
    assert_at(file->mesh.vertices.items[3 * (NODE_LEFT_ARM + 2) + 2].position, -0.75f, 1.4f, -0.05f);
}

TEST(a_model_saved_in_a_pose_has_the_body_that_it_was_bound_with)
{
    json_t *json = humanoid_gltf();
    set_node(json, NODE_HIPS, "'rotation': [0.0871557, 0, 0, 0.9961947], 'translation': [0, 0.9, 0]");
    set_node(json, NODE_SPINE, "'rotation': [-0.258819, 0, 0, 0.9659258]");
    set_node(json, NODE_LEFT_THIGH + 1, "'rotation': [-0.3826834, 0, 0, 0.9238795]");
    const avatar_file *file = read_json(json);
    for (int node = 0; node < NODE_ROOT; node++)
        assert_below(vec3_distance(skeleton_place(&file->bones, NODE_BONES[node]), node_place(node)), 1e-3);
    assert_near(file->info.height, 1.7, 1e-3);
    assert_below(quat_angle(file->bones.rest[TAC_BONE_HEAD].rotation, quat_about(VEC3_X, -20 * DEGREES)), 1e-3);
    assert_near(file->bones.rest[TAC_BONE_HIPS].position.y, 0.9, 1e-4);
}

static void add_triangle(json_t *json, int node, const char *attributes, const char *more)
{
    char text[512];
    int points = add_floats(json, "VEC3", (float[]){0, 0, 0, 0.01f, 0, 0, 0, 0.01f, 0}, 3);
    snprintf(text, sizeof text, "{'primitives': [{'attributes': {'POSITION': %d%s}%s}]}", points, attributes, more);
    json_array_append_new(json_object_get(json, "meshes"), json_of(text));
    snprintf(text, sizeof text, "'mesh': %zu", json_array_size(json_object_get(json, "meshes")) - 1);
    set_node(json, node, text);
}

static const skinned_vertex *vertex_at(const avatar_file *file, tac_vec3 place)
{
    for (size_t i = 0; i < file->mesh.vertices.count; i++)
        if (vec3_distance(file->mesh.vertices.items[i].position, place) < 1e-4f)
            return &file->mesh.vertices.items[i];
    fail_msg("no vertex is at [%g, %g, %g]", place.x, place.y, place.z);
    return NULL;
}

TEST(a_mesh_on_a_bone_is_body_with_its_morphs_and_a_plinth_is_not)
{
    json_t *json = humanoid_gltf();
    add_floats(json, "VEC3", (float[]){0, 0.2f, 0, 0, 0, 0, 0, 0, 0}, 3);
    add_triangle(json, add_node(json, NODE_HEAD, "'translation': [0, 0.2, 0], 'weights': [0.5]"), "",
                 ", 'targets': [{'POSITION': 4}]");
    add_triangle(json, add_node(json, -1, "'translation': [0, -0.1, 0]"), "", "");
    const avatar_file *file = read_json(json);
    assert_int_equal(vertex_at(file, vec3(0, 1.8f, 0))->bones[0], TAC_BONE_HEAD);
    assert_near(file->info.height, 1.8, 1e-4);
}

TEST(eight_weights_in_a_second_skin_are_merged_by_bone)
{
    json_t *json = humanoid_gltf();
    add_node(json, NODE_LEFT_ARM, "'name': 'upperarm_twist_l'");
    json_array_append_new(json_object_get(json, "skins"), json_of("{'joints': [0, 1, 2, 3, 6, 9, 17]}"));
    add_joints(json, (uint8_t[12]){0, 1, 2, 3}, 3);
    add_floats(json, "VEC4", (float[12]){0.25f, 0.2f, 0.15f, 0.06f}, 3);
    add_joints(json, (uint8_t[12]){4, 5, 6, 0}, 3);
    add_floats(json, "VEC4", (float[12]){0.04f, 0.15f, 0.15f, 0}, 3);
    add_triangle(json, add_node(json, -1, "'skin': 1"),
                 ", 'JOINTS_0': 4, 'WEIGHTS_0': 5, 'JOINTS_1': 6, 'WEIGHTS_1': 7", "");
    const skinned_vertex *vertex = vertex_at(read_json(json), vec3(-0.062f, 1.21f, 0));
    assert_memory_equal(vertex->bones,
                        ((uint8_t[]){TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_HIPS, TAC_BONE_SPINE, TAC_BONE_HEAD}), 4);
    assert_near(vertex->weights[0], 0.3 / 0.9, 1e-6);
}

static bool is_loose(int parent, const char *members, tac_vec3 tip, bool spring)
{
    char text[128];
    json_t *json = humanoid_gltf();
    int root = add_node(json, parent, members);
    snprintf(text, sizeof text, "'translation': [%g, %g, %g]", tip.x, tip.y, tip.z);
    add_triangle(json, add_node(json, root, text), "", "");
    make_vrm(json, "VRM", spring ? "'secondaryAnimation': {'boneGroups': [{'bones': [17]}]}" : "");
    for (int i = 0; i < 2; i++)
        add_triangle(json, add_node(json, NODE_HEAD, ""), "", "");
    return vertex_at(read_json(json), vec3_add(node_place(parent), tip))->hair;
}

TEST(what_hangs_loose_is_not_skin_but_flesh_on_springs_is)
{
    assert_true(is_loose(NODE_HIPS, "'name': 'skirt'", vec3(0, -0.2f, -0.1f), true));
    assert_true(is_loose(NODE_SPINE, "'name': 'tie'", vec3(0, -0.15f, -0.03f), true));
    assert_true(is_loose(NODE_HEAD, "'name': 'longHair01'", vec3(0, -0.2f, 0.1f), false));
    assert_false(is_loose(NODE_HEAD, "'name': 'deckchair'", vec3(0, -0.2f, 0.1f), false));
    assert_false(is_loose(NODE_SPINE, "'name': 'J_Sec_L_Bust1'", vec3(0, -0.1f, -0.03f), true));
    assert_false(is_loose(NODE_SPINE, "'name': 'Bone.007'", vec3(0, -0.01f, -0.08f), true));
}

TEST(a_rig_without_a_mesh_is_measured_by_its_bones)
{
    json_t *json = humanoid_gltf();
    json_object_clear(json_array_get(json_object_get(json, "nodes"), NODE_MESH));
    const avatar_file *file = read_json(json);
    assert_near(file->info.height, 1.7, 0.05);
    assert_near(file->info.eye_height, 1.58, 0.03);
}

TEST(both_versions_give_the_same_face)
{
    for (int old = 0; old < 2; old++) {
        const avatar_file *file = read_json(
            old ? make_vrm(
                      humanoid_gltf(), "VRM",
                      "'firstPerson': {'firstPersonBoneOffset': {'x': 0, 'y': 0.1, 'z': 0.04}, 'lookAtTypeName': "
                      "'BlendShape',"
                      "'lookAtVerticalUp': {'xRange': 30, 'yRange': 0.5}}, 'blendShapeMaster': {'blendShapeGroups': ["
                      "{'name': 'pout', 'presetName': 'unknown', 'binds': [{}]}, {'presetName': 'blink_l', 'binds': "
                      "[{}]},"
                      "{'presetName': 'joy', 'materialValues': [{}]}, {'presetName': 'a', 'binds': []}]}")
                : make_vrm(
                      humanoid_gltf(), "VRMC_vrm",
                      "'lookAt': {'offsetFromHeadBone': [0, 0.1, -0.04], 'type': 'expression', 'rangeMapVerticalUp':"
                      "{'inputMaxValue': 30, 'outputScale': 0.5}}, 'expressions': {'custom': {'pout': "
                      "{'morphTargetBinds': [{}]}},"
                      "'preset': {'blinkLeft': {'morphTargetBinds': [{}]}, 'happy': {'materialColorBinds': [{}]}, "
                      "'aa': {}}}"));
        assert_plain_humanoid(file, 0);
        assert_at(file->bones.eyes, 0, 0.1f, -0.04f);
        assert_true(file->gaze.by_expression);
        assert_near(file->gaze.input[GAZE_UP], 30 * DEGREES, 1e-6);
        assert_near(file->gaze.output[GAZE_UP], 0.5, 1e-6);
        assert_int_equal(file->info.expression_count, 3);
        for (size_t i = 0; i < 3; i++)
            assert_string_equal(file->info.expressions[i], ((const char *[]){"happy", "blinkLeft", "pout"})[i]);
    }
}

TEST(without_eye_bones_or_a_viewpoint_the_eyes_are_where_a_blink_moves_the_face)
{
    enum {
        VERTICES = 3 * NODE_ROOT + 3,
    };
    for (int i = 0; i < 4; i++) {
        bool old = i % 2, bound = i < 2;
        json_t *json = humanoid_gltf();
        float moves[VERTICES][3] = {[3 * NODE_HEAD] = {0, -0.01f, 0}, [3 * NODE_LEFT_ARM] = {0, 0.5f, 0}};
        char text[256];
        snprintf(text, sizeof text,
                 "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2},"
                 "'targets': [{'POSITION': %d}]}]}]",
                 add_floats(json, "VEC3", moves[0], VERTICES));
        set_members(json, text);
        snprintf(text, sizeof text,
                 old ? "'blendShapeMaster': {'blendShapeGroups': [{'presetName': 'blink', 'binds': "
                       "[{'mesh': %d, 'index': %d}]}]}"
                     : "'expressions': {'preset': {'blink': {'morphTargetBinds': [{'node': %d, 'index': %d}]}}}",
                 old ? 0 : NODE_MESH, bound ? 0 : 7);
        const avatar_file *file = read_json(make_vrm(json, old ? "VRM" : "VRMC_vrm", text));
        float lid = file->mesh.vertices.items[3 * NODE_HEAD].position.y;
        if (bound)
            assert_near(file->info.eye_height, lid, 1e-4);
        else
            assert_above(file->info.eye_height, lid + 0.03f);
    }
}

TEST(an_old_vrm_may_write_minus_one_for_what_it_lacks)
{
    json_t *json = make_vrm(humanoid_gltf(), "VRM", "");
    set_members(
        json, "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'TANGENT': -1},"
              "'material': -1, 'targets': [{'POSITION': 0, 'NORMAL': -1, 'extra': {'name': 'a'}}]}]}]");
    assert_plain_humanoid(read_json(json), 0);
}

TEST(a_licence_is_put_in_plain_words_and_silence_forbids)
{
    const tac_avatar_info *info =
        &read_json(make_vrm(humanoid_gltf(), "VRMC_vrm",
                            "'meta': {'name': 'two\\nlines', 'authors': ['a', 'b'], 'avatarPermission': 'everyone', "
                            "'licenseUrl': 'https://vrm.dev/licenses/1.0/'}"))
             ->info;
    assert_string_equal(info->name, "two lines");
    assert_string_equal(info->authors, "a, b");
    assert_string_equal(info->licence, "VRM Public License 1.0");
    assert_string_equal(info->terms[0], "May be worn by: everyone");
    assert_string_equal(info->terms[1], "Commercial use: not allowed");
    info =
        &read_json(
             make_vrm(
                 humanoid_gltf(), "VRM",
                 "'meta': {'licenseName': 'Other', 'otherLicenseUrl': 'terms.txt', 'commercialUssageName': 'Allow'}"))
             ->info;
    assert_string_equal(info->licence, "terms.txt");
    assert_string_equal(info->terms[0], "May be worn by: its author only");
    assert_string_equal(info->terms[1], "Commercial use: allowed");
}

TEST(a_faulty_avatar_is_refused_with_the_cause)
{
    for (int node = 0; node < NODE_ROOT; node++) {
        char quoted[64];
        snprintf(quoted, sizeof quoted, "lacks the bone \"%s\"", BONE_NAMES[NODE_BONES[node]]);
        json_t *json = humanoid_gltf();
        set_node(json, node, "'name': 'thing'");
        assert_refused(json, TAC_ERROR_INVALID, quoted);
    }
    assert_refused(make_vrm(humanoid_gltf(), "VRMC_vrm", "'humanoid': {'humanBones': {'head': {'node': -1}}}"),
                   TAC_ERROR_INVALID, "lacks the bone \"head\"");
    assert_refused(make_vrm(humanoid_gltf(), "VRMC_vrm", "'humanoid': {'humanBones': {'neck': {'node': 2}}}"),
                   TAC_ERROR_INVALID, "both \"head\" and \"neck\"");
    assert_refused(make_vrm(humanoid_gltf(), "VRMC_vrm", "'humanoid': {'humanBones': {'neck': {'node': 99}}}"),
                   TAC_ERROR_INVALID, "humanBones.neck.node: is 99");
    assert_refused(make_vrm(humanoid_gltf(), "VRMC_vrm", "'specVersion': '2.0'"), TAC_ERROR_UNSUPPORTED, "is 2.0");
    assert_refused(json_loads(model_text(""), 0, NULL), TAC_ERROR_UNSUPPORTED, "isn't a humanoid");
    assert_refused(json_loads(sample_vrma(), 0, NULL), TAC_ERROR_INVALID, "is a clip");
    json_t *json = humanoid_gltf();
    set_node(json, NODE_LEFT_ARM + 1, "'translation': [0, 0, 0]");
    assert_refused(json, TAC_ERROR_INVALID, "\"leftUpperArm\" has no length");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_model_has_the_same_joints_as_vrm_0_and_1),
        cmocka_unit_test(one_model_has_the_same_joints_from_a_t_pose_an_a_pose_and_mixamo),
        cmocka_unit_test(real_avatars_stand_on_the_floor_and_face_forward),
        cmocka_unit_test(facing_units_and_up_are_measured_from_the_rig),
        cmocka_unit_test(a_mesh_is_given_in_the_pose_that_it_was_bound_in),
        cmocka_unit_test(a_model_saved_in_a_pose_has_the_body_that_it_was_bound_with),
        cmocka_unit_test(a_mesh_on_a_bone_is_body_with_its_morphs_and_a_plinth_is_not),
        cmocka_unit_test(eight_weights_in_a_second_skin_are_merged_by_bone),
        cmocka_unit_test(what_hangs_loose_is_not_skin_but_flesh_on_springs_is),
        cmocka_unit_test(a_rig_without_a_mesh_is_measured_by_its_bones),
        cmocka_unit_test(both_versions_give_the_same_face),
        cmocka_unit_test(without_eye_bones_or_a_viewpoint_the_eyes_are_where_a_blink_moves_the_face),
        cmocka_unit_test(an_old_vrm_may_write_minus_one_for_what_it_lacks),
        cmocka_unit_test(a_licence_is_put_in_plain_words_and_silence_forbids),
        cmocka_unit_test(a_faulty_avatar_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
