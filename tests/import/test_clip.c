#include "import/avatar/humanoid.h"
#include "import/clip/bvh.h"
#include "import/clip/clip.h"
#include "import/files.h"
#include "import/stream.h"
#include "import/syntax.h"
#include "support/humanoids.h"

#include <stdio.h>
#include <string.h>

static tac_error error;

static tac_clip *try_bytes(const char *data, size_t size)
{
    tac_load_options options = model_options();
    return tac_clip_parse(data, size, &options, &error);
}

static tac_clip *read_text(const char *text)
{
    tac_clip *clip = try_bytes(text, strlen(text));
    assert_ok(clip, &error);
    return clip;
}

static void assert_refused(const char *text, tac_error_code code, const char *part)
{
    assert_null(try_bytes(text, strlen(text)));
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
}

/* Valid until the next call, which may take it as its text. */
static const char *replaced(const char *text, const char *old, const char *new)
{
    static byte_array kept;
    byte_array out = {0};
    assert_non_null(strstr(text, old));
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        assert_true(bytes_append(&out, text, found - text) && bytes_append(&out, new, strlen(new)));
    assert_true(bytes_append(&out, text, strlen(text) + 1));
    array_free(&kept);
    kept = out;
    return kept.items;
}

static clip_pose sampled(const tac_clip *clip, double seconds)
{
    clip_pose pose;
    clip_sample(clip, seconds, &pose);
    return pose;
}

/* Releases it. */
static void assert_sample_motion(tac_clip *clip)
{
    assert_ok(clip, &error);
    assert_near(tac_clip_get_info(clip)->seconds, 1.1, 1e-6);
    for (int frame = 0; frame < 12; frame++) {
        tac_pose truth[NODE_ROOT];
        sample_motion(frame, truth);
        clip_pose pose = sampled(clip, frame / 10.0);
        assert_below(vec3_distance(pose.hips, truth[NODE_HIPS].position), 0.005);
        for (int node = 0; node < NODE_ROOT; node++)
            assert_below(quat_angle(pose.rotations[NODE_BONES[node]], truth[node].rotation), 0.1 * DEGREES);
    }
    tac_clip_release(clip);
}

TEST(a_bvh_plays_the_same_in_any_order_units_and_axes)
{
    const tac_quat z_up = quat_about(VEC3_X, PI / 2), about = quat_about(VEC3_UP, PI);
    const bvh_style styles[] = {
        {.order = "XYZ"},
        {.order = "XZY", .unit = 100},
        {.order = "YXZ", .axes = about},
        {.order = "YZX", .axes = z_up},
        {.order = "ZYX", .unit = 39.37f, .all_positions = true},
        {.axes = quat_mul(z_up, quat_about(VEC3_UP, 1))},
        {.askew = true},
        {.askew = true, .axes = z_up, .unit = 1000},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        assert_sample_motion(read_text(sample_bvh(styles[i])));
}

TEST(a_bvh_plays_the_same_however_it_was_saved)
{
    static const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \n\n"},
        {" ", "\t"},
        {" ", "\xC2\xA0"},
        {".", ","},
        {"\n{", " {"},
        {"Frames: ", "FRAMES:"},
        {"HIERARCHY", "\xEF\xBB\xBFhierarchy"},
        {"JOINT left", "JOINT Bip01 L "},
        {"Time: 0.1", "Time : +1E-1"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_sample_motion(read_text(replaced(sample_bvh((bvh_style){0}), changes[i][0], changes[i][1])));
        assert_string_equal(model_warnings, "");
    }
    byte_array wide = {0};
    assert_true(bytes_append(&wide, "\xFF\xFE", 2));
    for (const char *c = sample_bvh((bvh_style){0}); *c; c++)
        assert_true(bytes_append(&wide, (char[]){*c, 0}, 2));
    assert_sample_motion(try_bytes(wide.items, wide.count));
    array_free(&wide);
}

TEST(the_rows_count_and_not_the_header)
{
    assert_sample_motion(read_text(replaced(sample_bvh((bvh_style){0}), "Frames: 12", "Frames: 900000000")));
    assert_contains(model_warnings, "says that it has 900000000 frames, but has 12");
    const char *text = sample_bvh((bvh_style){.frames = 13});
    assert_sample_motion(try_bytes(text, strlen(text) - 100));
    assert_contains(model_warnings, "the last frame has only");

    tac_clip *still = read_text(sample_bvh((bvh_style){.frames = 1}));
    assert_near(tac_clip_get_info(still)->seconds, 0, 0);
    assert_near(sampled(still, 5).hips.y, 1, 0.005);
    tac_clip_release(still);
}

TEST(a_t_pose_before_the_motion_is_not_played)
{
    const char *text = replaced(sample_bvh((bvh_style){0}), "Time: 0.1\n",
                                "Time: 0.01\n0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 "
                                "0 0 0 0 0 0 0 0 0 0 0\n");
    tac_clip *clip = read_text(text);
    assert_near(quat_angle(sampled(clip, 0).rotations[TAC_BONE_LEFT_UPPER_ARM], QUAT_IDENTITY), 1.3, 0.001);
    tac_clip_release(clip);
}

TEST(a_faulty_bvh_is_refused_with_the_line_and_the_cause)
{
    static const char *const changes[][3] = {
        {"leftFoot", "thing", "lacks the bone \"leftFoot\""},
        {"Yposition", "Wposition",
         "line 5: expected a channel such as Xposition or Zrotation, but found \"Wposition\""},
        {"Time: 0.1", "Time: 0", "the frame time must be at least"},
        {"Time: 0.1\n", "Time: 0.1\n1 2 3\n", "line 100: has 3 numbers, but the joints have 48 channels"},
        {"Time: 0.1\n0", "Time: 0.1\nnan", "line 100: expected a number"},
        {"}\nMOTION", "MOTION", "but found \"MOTION\""},
        {"OFFSET", "D\xC3\xA9part", "but found \"D\xC3\xA9part\""},
        {"OFFSET", "D\xE9part", "line 4: expected OFFSET, CHANNELS, JOINT, End Site or \"}\", but found bytes that"},
        {"HIERARCHY", "solid", "expected HIERARCHY"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        assert_refused(replaced(sample_bvh((bvh_style){0}), changes[i][0], changes[i][1]), TAC_ERROR_INVALID,
                       changes[i][2]);
    assert_refused(replaced(sample_bvh((bvh_style){0}), "Time: 0.1", "Time: 100"), TAC_ERROR_LIMIT,
                   "the limit is 600 s");
    assert_refused(" \n", TAC_ERROR_INVALID, "is empty");
    assert_refused(model_text(""), TAC_ERROR_UNSUPPORTED, "not a VRM animation");
}

/* Forward kinematics with nothing fitted. */
static void pose_source(const bvh *file, size_t frame, tac_pose *poses)
{
    static const tac_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < file->joints.count; i++) {
        const bvh_joint *joint = &file->joints.items[i];
        tac_pose own = pose_at(joint->offset);
        for (uint32_t k = 0; k < joint->count; k++)
            if (joint->channels[k] >= BVH_ROTATION)
                own.rotation = quat_mul(
                    own.rotation, quat_about(axes[joint->channels[k] % 3],
                                             file->values.items[frame * file->width + joint->first + k] * DEGREES));
        poses[i] = joint->parent < 0 ? own : pose_mul(poses[joint->parent], own);
    }
}

/* The greatest angle between a limb's bone in the file and in the clip, after one turn about the vertical. */
static float limb_error(const char *path, const tac_clip *clip)
{
    document in = {.error = &error};
    byte_array bytes = {0}, text = {0};
    bvh file = {0};
    assert_ok(file_read_whole(path, 1 << 20, &bytes, AT_ROOT(&in)) &&
                  stream_read_rest(&(text_stream){.next = bytes.items, .left = bytes.count}, &text, &in) &&
                  bvh_parse(&file, text.items, text.count, &in),
              &error);
    named_joint named[64];
    int32_t found[BONES];
    for (size_t i = 0; i < file.joints.count; i++)
        named[i] = (named_joint){file.joints.items[i].name, file.joints.items[i].parent, true};
    humanoid_match(named, file.joints.count, found);

    float most = 0;
    tac_quat heading = QUAT_IDENTITY;
    for (size_t frame = 0; frame < file.frame_count; frame++) {
        tac_pose source[64];
        pose_source(&file, frame, source);
        clip_pose pose = sampled(clip, (double)frame * file.frame_time);
        tac_vec3 right =
            vec3_sub(source[found[TAC_BONE_RIGHT_UPPER_LEG]].position, source[found[TAC_BONE_LEFT_UPPER_LEG]].position);
        heading = frame == 0 ? turn_upright(VEC3_UP, right) : heading;
        for (int node = NODE_LEFT_THIGH; node < NODE_ROOT; node++) {
            tac_bone bone = NODE_BONES[node];
            if (node % 3 == 2)
                continue;
            tac_vec3 truth =
                quat_rotate(heading, vec3_sub(source[found[bone + 1]].position, source[found[bone]].position));
            most = fmaxf(most, vec3_angle(truth, quat_rotate(pose.rotations[bone],
                                                             vec3_sub(node_place(node + 1), node_place(node)))));
        }
    }
    bvh_free(&file);
    array_free(&bytes);
    array_free(&text);
    return most;
}

TEST(real_captures_point_each_limb_as_their_files_do)
{
    static const char *const paths[] = {"motion/cmu_111_37_wave.bvh", "motion/accad_Male1_A7_Crouch.bvh"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        tac_clip *clip = tac_clip_load(data_path(paths[i]), NULL, &error);
        assert_ok(clip, &error);
        float worst = limb_error(data_path(paths[i]), clip);
        print_message("%s: %.3f degrees\n", paths[i], worst / DEGREES);
        assert_below(worst, 0.5 * DEGREES);
        clip_pose first = sampled(clip, 0);
        assert_below(vec3_distance(first.hips, VEC3_UP), 0.02);
        assert_below(quat_angle(first.rotations[TAC_BONE_HEAD], QUAT_IDENTITY), 20 * DEGREES);
        assert_near(sampled(clip, 3).hips.y, i == 0 ? 1 : 0.38, 0.02);
        tac_clip_release(clip);
    }
}

TEST(a_real_vrma_raises_an_arm_and_smiles)
{
    tac_clip *clip = tac_clip_load(data_path("motion/three_vrm_test.vrma"), NULL, &error);
    assert_ok(clip, &error);
    assert_near(tac_clip_get_info(clip)->seconds, 3, 1e-6);
    assert_near(sampled(clip, 1.5).expressions[TAC_EXPRESSION_HAPPY], 1, 1e-4);
    assert_near(fabsf(quat_rotate(sampled(clip, 0.5).rotations[TAC_BONE_RIGHT_HAND], VEC3_X).y), 1, 1e-3);
    assert_at(sampled(clip, 0.5).hips, 0, 1, 0);
    tac_clip_release(clip);
}

TEST(a_vrma_follows_each_kind_of_interpolation)
{
    json_t *json = make_vrm(humanoid_gltf(), "VRMC_vrm_animation", "'expressions': {'preset': {'sad': {'node': 16}}}");
    const float times[] = {0, 2};
    add_channel(json, NODE_HIPS, "translation", "CUBICSPLINE", times, 2,
                (float[]){9, 9, 9, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0.5f, 0, 9, 9, 9});
    add_channel(json, NODE_LEFT_ARM, "rotation", "LINEAR", times, 2, (float[]){0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f});
    add_channel(json, NODE_MESH, "translation", "STEP", (float[]){0, 0.7f}, 2, (float[]){0.25f, 0, 0, 3, 0, 0});
    tac_clip *clip = read_text(file_text(json));
    clip_pose pose = sampled(clip, 0.5);
    assert_at(pose.hips, 0.28125f, 0.921875f, 0);
    assert_below(quat_angle(pose.rotations[TAC_BONE_LEFT_HAND], quat_about(vec3(0, 0, 1), 30 * DEGREES)), 1e-3);
    assert_near(sampled(clip, 0.6999).expressions[TAC_EXPRESSION_SAD], 0.25, 1e-4);
    assert_near(sampled(clip, 0.7).expressions[TAC_EXPRESSION_SAD], 1, 1e-4);
    assert_at(sampled(clip, 99).hips, 0, 0.5f, 0);
    assert_at(sampled(clip, NAN).hips, 0, 1, 0);
    assert_int_equal(tac_clip_get_info(clip)->bone_count, 2);
    tac_clip_release(clip);
}

TEST(a_vrma_turns_bones_from_their_rest_rotations_at_any_size)
{
    json_t *json = make_vrm(humanoid_gltf(), "VRMC_vrm_animation", "");
    tac_quat rest = {0, 0.6f, 0, 0.8f}, nod = quat_about(VEC3_X, 0.5f), keys[] = {rest, quat_mul(nod, rest)};
    set_node(json, NODE_ROOT, "'scale': [3, 3, 3]");
    set_node(json, NODE_HEAD, "'rotation': [0, 0.6, 0, 0.8]");
    add_channel(json, NODE_HEAD, "rotation", "LINEAR", (float[]){0, 1}, 2, (const float *)keys);
    add_channel(json, NODE_HIPS, "translation", "LINEAR", (float[]){0, 1}, 2, (float[]){5, 1, 0, 5, 1, -2});
    tac_clip *clip = read_text(file_text(json));
    assert_below(quat_angle(sampled(clip, 0).rotations[TAC_BONE_HEAD], QUAT_IDENTITY), 1e-3);
    assert_below(quat_angle(sampled(clip, 1).rotations[TAC_BONE_HEAD], nod), 1e-3);
    assert_at(sampled(clip, 1).hips, 0, 1, -2);
    tac_clip_release(clip);
}

TEST(a_vrma_warns_of_what_a_wrong_name_leaves_unplayed)
{
    tac_clip_release(read_text(replaced(sample_vrma(), "\"happy\"", "\"neutral\"")));
    assert_string_equal(model_warnings, "");
    tac_clip_release(read_text(replaced(sample_vrma(), "\"happy\"", "\"Happy\"")));
    assert_contains(model_warnings, "expressions.preset: unknown expression \"Happy\"");

    json_t *json = make_vrm(humanoid_gltf(), "VRMC_vrm_animation", "");
    const float times[] = {0, 1}, values[] = {0, 1, 0, 0, 2, 0};
    add_channel(json, NODE_HIPS, "scale", "LINEAR", times, 2, values);
    add_channel(json, NODE_HIPS, "translation", "LINEAR", times, 2, values);
    add_channel(json, NODE_HEAD, "Translation", "LINEAR", times, 2, values);
    tac_clip_release(read_text(file_text(json)));
    assert_contains(model_warnings, "channels[2]: unknown path \"Translation\"");
    assert_null(strstr(model_warnings, "channels[0]"));
}

TEST(a_stored_clip_samples_the_same_bit_for_bit)
{
    for (int kind = 0; kind < 2; kind++) {
        tac_clip *clip = read_text(kind ? sample_vrma() : sample_bvh((bvh_style){0}));
        json_t *json = clip_write(clip);
        document in = {.error = &error};
        tac_clip *back = clip_read(json, AT_ROOT(&in));
        assert_ok(back, &error);
        for (int i = 0; i < 50; i++) {
            clip_pose before = sampled(clip, i * 0.023), after = sampled(back, i * 0.023);
            assert_memory_equal(&before, &after, sizeof before);
        }
        set_members(json, "'version': 2");
        assert_null(clip_read(json, AT_ROOT(&in)));
        assert_contains(error.message, "version");
        json_decref(json);
        tac_clip_release(tac_clip_retain(back));
        assert_int_equal(tac_clip_get_info(back)->frame_count, kind ? 2 : 12);
        tac_clip_release(back);
        tac_clip_release(clip);
    }
}

TEST(the_longest_clip_is_thinned_to_fit_a_saved_world)
{
    json_t *json = make_vrm(humanoid_gltf(), "VRMC_vrm_animation", "");
    add_channel(json, NODE_HIPS, "translation", "LINEAR", (float[]){0, TAC_MAX_CLIP_SECONDS}, 2,
                (float[]){0, 1, 0, 6, 1, 0});
    tac_clip *clip = read_text(file_text(json));
    assert_at(sampled(clip, 450).hips, 4.5f, 1, 0);
    json = clip_write(clip);
    assert_below(json_string_length(json_object_get(json, "keys")), 600000);
    json_decref(json);
    tac_clip_release(clip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bvh_plays_the_same_in_any_order_units_and_axes),
        cmocka_unit_test(a_bvh_plays_the_same_however_it_was_saved),
        cmocka_unit_test(the_rows_count_and_not_the_header),
        cmocka_unit_test(a_t_pose_before_the_motion_is_not_played),
        cmocka_unit_test(a_faulty_bvh_is_refused_with_the_line_and_the_cause),
        cmocka_unit_test(real_captures_point_each_limb_as_their_files_do),
        cmocka_unit_test(a_real_vrma_raises_an_arm_and_smiles),
        cmocka_unit_test(a_vrma_follows_each_kind_of_interpolation),
        cmocka_unit_test(a_vrma_turns_bones_from_their_rest_rotations_at_any_size),
        cmocka_unit_test(a_vrma_warns_of_what_a_wrong_name_leaves_unplayed),
        cmocka_unit_test(a_stored_clip_samples_the_same_bit_for_bit),
        cmocka_unit_test(the_longest_clip_is_thinned_to_fit_a_saved_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
