/* The names of places on the skin. */
#include "rig/stance.h"
#include "support/stage.h"
#include "support/true_skin.h"

#include <string.h>

typedef struct standing {
    const char *name;
    const skin *field;
    tac_pose joints[BONES];
    true_skin truth;
} standing;

/* Where a finger that comes from `from` first meets the mesh. */
static tac_region pressed(const standing *body, tac_vec3 from, tac_vec3 way)
{
    float reach = true_ray(&body->truth, from, way);
    assert_below(reach, 2);
    return skin_probe(body->field, body->joints, vec3_mad(from, way, reach + 2 * MM)).region;
}

static void expect(const standing *body, tac_region found, tac_region wanted, tac_region also)
{
    if (found != wanted && found != also)
        fail_msg("%s: %s is called %s", body->name, REGION_NAMES[wanted], REGION_NAMES[found]);
}

static tac_region on(tac_side side, tac_region left)
{
    return side == TAC_LEFT ? left : left + (TAC_REGION_RIGHT_EYE - TAC_REGION_LEFT_EYE);
}

static void press_shoulders(const standing *body)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_vec3 arm = body->joints[bone_on(side, TAC_BONE_LEFT_UPPER_ARM)].position;
        tac_region top = on(side, TAC_REGION_LEFT_SHOULDER_TOP), outer = on(side, TAC_REGION_LEFT_SHOULDER_SIDE);
        for (int across = 6; across <= 11; across++)
            for (int along = -1; along <= 1; along++) {
                tac_vec3 from = vec3(arm.x * across / 10, arm.y + 0.7f * fabsf(arm.x), arm.z + 0.02f * along);
                from.y = across < 8 ? lesser(from.y, body->joints[TAC_BONE_HEAD].position.y - 0.02f) : from.y;
                expect(body, pressed(body, from, vec3(0, -1, 0)), top, along ? outer : top);
            }
    }
}

/* At a point between two joints, from outside along `out`. */
static void press_between(const standing *body, tac_bone from, tac_bone to, float share, tac_vec3 out,
                          tac_region wanted)
{
    tac_vec3 inside = vec3_lerp(body->joints[from].position, body->joints[to].position, share);
    expect(body, pressed(body, vec3_mad(inside, out, 0.4f), vec3_scale(out, -1)), wanted, wanted);
}

static void press_all_over(const standing *body)
{
    const tac_vec3 front = VEC3_FORWARD, back = vec3(0, 0, 1);
    press_between(body, TAC_BONE_HEAD, TAC_BONE_HEAD, 0, VEC3_UP, TAC_REGION_CROWN);
    press_between(body, TAC_BONE_HIPS, TAC_BONE_HEAD, 0.55f, front, TAC_REGION_CHEST);
    press_between(body, TAC_BONE_HIPS, TAC_BONE_HEAD, 0.55f, back, TAC_REGION_UPPER_BACK);
    press_between(body, TAC_BONE_HIPS, TAC_BONE_HEAD, 0.24f, front, TAC_REGION_BELLY);
    press_between(body, TAC_BONE_HIPS, TAC_BONE_HEAD, 0.24f, back, TAC_REGION_LOWER_BACK);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone arm = bone_on(side, TAC_BONE_LEFT_UPPER_ARM), leg = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
        tac_vec3 out = vec3(side == TAC_LEFT ? -1 : 1, 0, 0);
        press_between(body, arm, arm + 1, 0.6f, out, on(side, TAC_REGION_LEFT_UPPER_ARM));
        press_between(body, arm, arm + 1, 1, back, on(side, TAC_REGION_LEFT_ELBOW));
        press_between(body, arm + 1, arm + 2, 0.5f, out, on(side, TAC_REGION_LEFT_FOREARM));
        press_between(body, arm + 1, arm + 2, 1.2f, out, on(side, TAC_REGION_LEFT_BACK_OF_HAND));
        press_between(body, leg, leg + 1, 0, back, TAC_REGION_HIPS);
        press_between(body, leg, leg + 1, 0.75f, out, on(side, TAC_REGION_LEFT_OUTER_THIGH));
        press_between(body, leg, leg + 1, 1, front, on(side, TAC_REGION_LEFT_KNEE));
        press_between(body, leg + 1, leg + 2, 0.4f, front, on(side, TAC_REGION_LEFT_SHIN));
        press_between(body, leg + 1, leg + 2, 0.4f, back, on(side, TAC_REGION_LEFT_CALF));
        press_between(body, leg + 2, leg + 2, 0, vec3(0, -1, 0), on(side, TAC_REGION_LEFT_SOLE));
    }
}

static void lie_down(const standing *body)
{
    const tac_pose fall = {{3, 0.1f, -2}, quat_mul(quat_about(VEC3_UP, 1), quat_about(VEC3_X, PI / 2))};
    tac_pose lying[BONES];
    for (int bone = 0; bone < BONES; bone++)
        lying[bone] = pose_mul(fall, body->joints[bone]);
    uint32_t seed = 1;
    for (int i = 0; i < 300; i++) {
        tac_vec3 point = true_outer_point(&body->truth, &seed).point;
        tac_region region = skin_probe(body->field, body->joints, point).region;
        expect(body, skin_probe(body->field, lying, pose_apply(fall, point)).region, region, region);
    }
}

static void check_avatar(const char *name)
{
    const measured *avatar = measured_avatar(name);
    standing body = {name, .field = avatar->field};
    stance_at_ease(&avatar->file.bones, avatar->field, body.joints);
    body.truth = true_skin_pose(&avatar->file.mesh, body.joints);
    press_shoulders(&body);
    press_all_over(&body);
    lie_down(&body);
    true_skin_free(&body.truth);
}

TEST(a_press_names_the_place_on_the_robot_standing_or_lying)
{
    const char *names[] = {"robot.vrm", "short.vrm", "tall.vrm", "a_pose.vrm", "minimal.vrm"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_avatar(names[i]);
}

TEST(and_on_other_human_shapes)
{
    const char *names[] = {REAL_PEOPLE};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_avatar(names[i]);
}

/* One file has its viewpoint in the forehead, and the other an open mouth. */
TEST(the_middle_of_a_face_runs_from_the_forehead_to_the_chin)
{
    const char *names[] = {"avatars/arla.vrm0.vrm", "avatars/zombie.vrm0.vrm"};
    const float heights[][3] = {{1.37f, 1.345f, 1.32f}, {1.44f, 1.37f, 1.31f}}; /* read off the meshes */
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const measured *avatar = measured_avatar(names[i]);
        standing body = {names[i], .field = avatar->field};
        pose_limbs(&avatar->file.bones, 0, 0, 0, body.joints);
        body.truth = true_skin_pose(&avatar->file.mesh, body.joints);
        for (int k = 0; k < 3; k++)
            expect(&body, pressed(&body, vec3(1 * MM, heights[i][k], -1), vec3(0, 0, 1)), TAC_REGION_NOSE + k,
                   TAC_REGION_NOSE + k);
        true_skin_free(&body.truth);
    }
}

TEST(the_robot_has_every_region_and_each_feels_as_much_as_its_pair)
{
    const measured *robot = measured_avatar("robot.vrm");
    tac_shell *shell = skin_make_shell(robot->field, NULL);
    size_t counts[REGIONS] = {0};
    for (size_t i = 0; i < shell->piece_count; i++)
        for (size_t k = 0; k < shell->pieces[i]->point_count; k++)
            counts[shell->pieces[i]->regions[k]]++;
    tac_shell_destroy(shell);
    for (int region = 0; region < REGIONS; region++)
        assert_above(counts[region], 10);
    for (tac_region left = TAC_REGION_LEFT_EYE; left < TAC_REGION_RIGHT_EYE; left++) {
        assert_string_equal(tac_region_name(left) + strlen("left"),
                            tac_region_name(on(TAC_RIGHT, left)) + strlen("right"));
        assert_near(tac_region_sensitivity(left), tac_region_sensitivity(on(TAC_RIGHT, left)), 0);
    }
    assert_near(tac_region_sensitivity(TAC_REGION_LEFT_FOREARM), 1, 0);
    assert_null(tac_region_name((tac_region)REGIONS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_names_the_place_on_the_robot_standing_or_lying),
        cmocka_unit_test(and_on_other_human_shapes),
        cmocka_unit_test(the_middle_of_a_face_runs_from_the_forehead_to_the_chin),
        cmocka_unit_test(the_robot_has_every_region_and_each_feels_as_much_as_its_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
