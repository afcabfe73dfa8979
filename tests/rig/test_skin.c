/* The skin field against exact distance to the posed mesh. */
#include "rig/stance.h"
#include "support/cast.h"
#include "support/outfits.h"

#include <string.h>

enum {
    POINTS = 2000,
};

/* In millimetres: on the skin, and the 90th percentile 10 mm off it. */
typedef struct errors {
    float median, ninetieth, off;
} errors;

static const errors HUMAN_AT_REST = {0.5f, 2, 5}, HUMAN_BENT = {1, 10, 12};

static void check_pose(const char *name, const measured *avatar, const tac_pose joints[BONES], errors most)
{
    static float on[POINTS], off[POINTS];
    true_skin truth = true_skin_pose(&avatar->file.mesh, joints);
    uint32_t seed = 1;
    for (int i = 0; i < POINTS; i++) {
        plane at = true_outer_point(&truth, &seed);
        tac_vec3 above = vec3_mad(at.point, at.normal, 10 * MM);
        on[i] = fabsf(skin_probe(avatar->field, joints, at.point).distance) / MM;
        off[i] = fabsf(skin_probe(avatar->field, joints, above).distance - true_distance(&truth, above)) / MM;
    }
    true_skin_free(&truth);
    errors found = {percentile(on, POINTS, 50), percentile(on, POINTS, 90), percentile(off, POINTS, 90)};
    print_message("figure: %s, %s: %.2f / %.2f, and %.2f off the skin\n", name,
                  joints == avatar->file.bones.rest ? "at rest" : "bent", found.median, found.ninetieth, found.off);
    assert_below(found.median, most.median);
    assert_below(found.ninetieth, most.ninetieth);
    assert_below(found.off, most.off);
}

static void check_both_poses(const char *name, const measured *avatar, errors at_rest, errors bent)
{
    tac_pose joints[BONES];
    pose_limbs(&avatar->file.bones, 80, 90, 90, joints);
    check_pose(name, avatar, avatar->file.bones.rest, at_rest);
    check_pose(name, avatar, joints, bent);
}

TEST(the_robots_skin_is_where_it_is_seen)
{
    const char *names[] = {"robot.vrm", "short.vrm", "tall.vrm", "a_pose.vrm", "vrm0.vrm", "mixamo.glb", "minimal.vrm"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_both_poses(names[i], measured_avatar(names[i]), HUMAN_AT_REST, HUMAN_BENT);
}

TEST(so_is_that_of_other_human_shapes)
{
    const char *names[] = {REAL_PEOPLE};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_both_poses(names[i], measured_avatar(names[i]), HUMAN_AT_REST, HUMAN_BENT);
}

TEST(and_that_of_an_avocado_and_a_penguin)
{
    const errors avocado = {1, 6, 6}, penguin = {2, 18, 18};
    check_both_poses("avocado", measured_avatar("avatars/avocado.vrm0.vrm"), avocado, avocado);
    check_both_poses("penguin", measured_avatar("avatars/chill_penguin.vrm0.vrm"), penguin, penguin);
}

TEST(rigid_parts_with_corners_are_followed)
{
    measured boxes = outfit_prisms(4);
    check_both_poses("boxes", &boxes, HUMAN_AT_REST, HUMAN_BENT);
    outfit_free(&boxes);
}

static float distance_from(const measured *avatar, tac_bone bone, tac_vec3 offset)
{
    const tac_pose *rest = avatar->file.bones.rest;
    return skin_probe(avatar->field, rest, vec3_add(rest[bone].position, offset)).distance;
}

TEST(a_skirt_counts_and_ends_at_its_hem_and_long_hair_does_not)
{
    for (int on_thighs = 0; on_thighs < 2; on_thighs++) {
        measured dressed = outfit_skirt(on_thighs);
        const tac_pose *rest = dressed.file.bones.rest;
        check_pose(on_thighs ? "a skirt on the thighs" : "a skirt on the hips", &dressed, rest, HUMAN_AT_REST);
        assert_above(distance_from(&dressed, TAC_BONE_HIPS, vec3(0, 0.3f, 0.27f)), 0.1f);

        /* Below the hem there is nothing but the legs. */
        uint32_t seed = 1;
        for (int i = 0; i < 300; i++) {
            tac_vec3 point = vec3(0.6f * seeded_share(&seed) - 0.3f, rest[TAC_BONE_LEFT_LOWER_LEG].position.y + 0.03f,
                                  0.6f * seeded_share(&seed) - 0.3f);
            float bare = skin_probe(measured_avatar("robot.vrm")->field, rest, point).distance;
            assert_above(skin_probe(dressed.field, rest, point).distance, lesser(bare, 0.04f) - 5 * MM);
        }
        outfit_free(&dressed);
    }
}

TEST(a_tail_is_left_out)
{
    measured tailed = outfit_tail();
    assert_near(distance_from(&tailed, TAC_BONE_HIPS, vec3(0, 0, 0.4f)),
                distance_from(measured_avatar("robot.vrm"), TAC_BONE_HIPS, vec3(0, 0, 0.4f)), 1 * MM);
    outfit_free(&tailed);
}

static void check_shoulders(const char *name)
{
    const measured *avatar = measured_avatar(name);
    tac_pose joints[BONES];
    stance_at_ease(&avatar->file.bones, avatar->field, joints);
    true_skin truth = true_skin_pose(&avatar->file.mesh, joints);
    tac_vec3 arm = joints[TAC_BONE_RIGHT_UPPER_ARM].position;
    float misses[400];
    size_t count = 0;
    for (int across = 0; across < 20; across++)
        for (int along = -10; along < 10; along++) {
            tac_vec3 from = vec3(arm.x * (0.7f + 0.04f * across), arm.y + 0.13f, arm.z + 5 * MM * along);
            float drop = true_ray(&truth, from, vec3(0, -1, 0));
            if (drop < 0.17f)
                misses[count++] = fabsf(skin_probe(avatar->field, joints, vec3_mad(from, VEC3_UP, -drop)).distance);
        }
    true_skin_free(&truth);
    assert_above(count, 100);
    print_message("figure: %s, on a shoulder: %.1f / %.1f\n", name, percentile(misses, count, 50) / MM,
                  percentile(misses, count, 90) / MM);
    assert_below(percentile(misses, count, 90), 10 * MM);
}

TEST(a_shoulder_rounds_off_when_its_arm_hangs)
{
    const char *names[] = {"robot.vrm", "minimal.vrm", REAL_PEOPLE};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_shoulders(names[i]);
}

/* A fingertip slides 3 mm deep, in steps of 1 mm, and the skin must push it out the same way on either side. */
TEST(distance_and_normal_carry_on_across_the_borders_of_bones)
{
    const measured *robot = measured_avatar("robot.vrm");
    tac_pose joints[BONES];
    stance_at_ease(&robot->file.bones, robot->field, joints);
    true_skin truth = true_skin_pose(&robot->file.mesh, joints);
    static float angles[POINTS], turns[POINTS];
    size_t borders = 0;
    uint32_t seed = 2;
    for (int i = 0; i < POINTS; i++) {
        plane at = true_outer_point(&truth, &seed);
        tac_vec3 point = vec3_mad(at.point, at.normal, -3 * MM);
        tac_vec3 way = vec3_direction(vec3_reject(VEC3_UP, at.normal), VEC3_X);
        tac_skin_hit last = skin_probe(robot->field, joints, point);
        angles[i] = vec3_angle(last.normal, at.normal);
        for (int step = 1; step <= 8; step++) {
            tac_skin_hit hit = skin_probe(robot->field, joints, vec3_mad(point, way, step * MM));
            assert_near(hit.distance, last.distance, 1.1f * MM);
            if (hit.bone != last.bone && borders < POINTS)
                turns[borders++] = vec3_angle(hit.normal, last.normal);
            last = hit;
        }
    }
    true_skin_free(&truth);
    assert_above(borders, 30);
    print_message("figure: normals: %.1f / %.1f degrees; their turn at %zu borders: %.1f / %.1f\n",
                  percentile(angles, POINTS, 50) / DEGREES, percentile(angles, POINTS, 90) / DEGREES, borders,
                  percentile(turns, borders, 50) / DEGREES, percentile(turns, borders, 90) / DEGREES);
    assert_below(percentile(angles, POINTS, 90), 20 * DEGREES);
    assert_below(percentile(turns, borders, 50), 15 * DEGREES);
}

TEST(a_probe_with_a_range_agrees_with_one_without)
{
    const measured *robot = measured_avatar("robot.vrm");
    tac_pose joints[BONES];
    pose_limbs(&robot->file.bones, 80, 90, 90, joints);
    uint32_t seed = 3;
    for (int i = 0; i < POINTS; i++) {
        tac_vec3 point = vec3(seeded_share(&seed) - 0.5f, 1.8f * seeded_share(&seed), seeded_share(&seed) - 0.6f);
        tac_skin_hit near, whole = skin_probe(robot->field, joints, point);
        bool found = skin_probe_near(robot->field, joints, skin_bones(robot->field), point, 0.05f, &near);
        assert_int_equal(found, whole.distance < 0.05f);
        assert_near(found ? near.distance : whole.distance, whole.distance, 0.001f * MM);
        assert_near(vec3_distance(whole.point, point), fabsf(whole.distance), 0.01f * MM);
    }
}

TEST(markers_at_the_joints_are_not_a_body)
{
    measured axes = outfit_axes();
    assert_null(axes.field);
    assert_contains(axes.error.message, "don't go round");
    outfit_free(&axes);
}

static void note_warning(void *user, const char *message)
{
    *(bool *)user |= strstr(message, "isn't a body") && strstr(message, "capsules");
}

TEST(a_mesh_that_is_not_a_body_gets_capsules_and_a_warning)
{
    const char *names[] = {"avatars/debug_robot.vrm1.vrm", "avatars/expressions_sample.vrm1.vrm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tac_error error;
        bool warned = false;
        tac_avatar *avatar = tac_avatar_load(data_path(names[i]),
                                             &TAC_DEF(tac_load_options, .warn = note_warning, .user = &warned), &error);
        assert_ok(avatar, &error);
        assert_true(warned && tac_avatar_get_info(avatar)->has_capsules);

        stage set = stage_open(90, NULL);
        tac_character kai = add_character(&set, (tac_character_def){.avatar = avatar, .pose = POSE_IDENTITY});
        tac_vec3 knee = bone_of(&set, kai, TAC_BONE_LEFT_LOWER_LEG).position;
        assert_below(skin_at(&set, kai, knee).distance, 0);
        assert_int_equal(skin_at(&set, kai, vec3_mad(knee, VEC3_FORWARD, 0.06f)).region, TAC_REGION_LEFT_KNEE);
        stage_close(&set);
        tac_avatar_release(avatar);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_robots_skin_is_where_it_is_seen),
        cmocka_unit_test(so_is_that_of_other_human_shapes),
        cmocka_unit_test(and_that_of_an_avocado_and_a_penguin),
        cmocka_unit_test(rigid_parts_with_corners_are_followed),
        cmocka_unit_test(a_skirt_counts_and_ends_at_its_hem_and_long_hair_does_not),
        cmocka_unit_test(a_tail_is_left_out),
        cmocka_unit_test(a_shoulder_rounds_off_when_its_arm_hangs),
        cmocka_unit_test(distance_and_normal_carry_on_across_the_borders_of_bones),
        cmocka_unit_test(a_probe_with_a_range_agrees_with_one_without),
        cmocka_unit_test(markers_at_the_joints_are_not_a_body),
        cmocka_unit_test(a_mesh_that_is_not_a_body_gets_capsules_and_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
