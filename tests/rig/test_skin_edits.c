/* Strokes, and a field as bytes. */
#include "rig/stance.h"
#include "support/stage.h"
#include "support/true_skin.h"

#define BRUSH 0.04f

static const measured *standing_robot(tac_pose joints[BONES])
{
    const measured *robot = measured_avatar("minimal.vrm");
    stance_at_ease(&robot->file.bones, robot->field, joints);
    return robot;
}

/* `lift` off the skin that is in front of a joint, or behind it. */
static tac_vec3 beside(const skin *field, const tac_pose joints[BONES], tac_bone bone, tac_vec3 way, float lift)
{
    tac_skin_hit hit = skin_probe(field, joints, vec3_mad(joints[bone].position, way, 0.1f));
    return vec3_mad(hit.point, hit.normal, lift);
}

TEST(a_pin_beside_a_bent_joint_is_met_and_moves_nothing_far_off)
{
    tac_pose joints[BONES];
    const skin *field = standing_robot(joints)->field;
    const tac_bone bones[] = {TAC_BONE_LEFT_LOWER_LEG, TAC_BONE_RIGHT_UPPER_ARM, TAC_BONE_LEFT_LOWER_ARM,
                              TAC_BONE_RIGHT_UPPER_LEG, TAC_BONE_LEFT_FOOT};
    const tac_vec3 ways[] = {{0, 0.2f, -1}, {0, -0.2f, -1}, {0, 0.8f, 0.6f}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(bones) * COUNT_OF(ways) * 2; i++) {
        tac_vec3 to =
            beside(field, joints, bones[i / 2 / COUNT_OF(ways)], ways[i / 2 % COUNT_OF(ways)], i % 2 ? 0.02f : -5 * MM);
        skin_stroke stroke = skin_plan_stroke(field, joints, to, to, BRUSH);
        skin *edited = skin_edit(field, &stroke, 1, NULL);
        assert_near(skin_probe(edited, joints, to).distance, 0, 0.5f * MM);
        for (tac_bone bone = 0; bone < TAC_BONE_LEFT_SHOULDER; bone++) {
            tac_vec3 far = beside(field, joints, bone, VEC3_FORWARD, 0);
            if (vec3_distance(far, to) > 3 * BRUSH)
                assert_near(skin_probe(edited, joints, far).distance, skin_probe(field, joints, far).distance,
                            0.1f * MM);
        }
        skin_destroy(edited);
    }
}

static byte_array packed(skin *field)
{
    byte_array bytes = {0};
    assert_true(field && skin_pack(field, &bytes));
    skin_destroy(field);
    return bytes;
}

TEST(strokes_give_the_same_field_at_once_or_one_by_one_through_bytes)
{
    tac_pose joints[BONES];
    const measured *robot = standing_robot(joints);
    skin_stroke strokes[2];
    for (int i = 0; i < 2; i++) {
        tac_vec3 to = beside(robot->field, joints, TAC_BONE_LEFT_LOWER_LEG, vec3(0, 0.2f * i, -1), 0.01f);
        strokes[i] = skin_plan_stroke(robot->field, joints, to, to, BRUSH);
    }
    byte_array at_once = packed(skin_edit(robot->field, strokes, 2, NULL));
    byte_array first = packed(skin_edit(robot->field, strokes, 1, NULL));
    skin *unpacked = skin_unpack(&robot->file.bones, first.items, first.count, NULL);
    byte_array second = packed(skin_edit(unpacked, strokes + 1, 1, NULL));
    assert_memory_equal(second.items, at_once.items, at_once.count);
    assert_memory_not_equal(first.items, at_once.items, at_once.count);
    skin_destroy(unpacked);
    array_free(&at_once);
    array_free(&first);
    array_free(&second);
}

TEST(damaged_bytes_are_refused_or_give_a_field_that_can_be_probed)
{
    tac_pose joints[BONES];
    const measured *robot = standing_robot(joints);
    byte_array bytes = packed(skin_from_capsules(&robot->file.bones, NULL));
    for (size_t i = 0; i < 72 && i < bytes.count; i++) {
        tac_error error;
        assert_null(skin_unpack(&robot->file.bones, bytes.items, i * (bytes.count / 72), &error));
        assert_contains(error.message, "cut short");
        bytes.items[i] ^= 0x55;
        skin *field = skin_unpack(&robot->file.bones, bytes.items, bytes.count, &error);
        bytes.items[i] ^= 0x55;
        assert_true(field ? isfinite(skin_probe(field, joints, VEC3_UP).distance) : error.code == TAC_ERROR_INVALID);
        skin_destroy(field);
    }
    array_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pin_beside_a_bent_joint_is_met_and_moves_nothing_far_off),
        cmocka_unit_test(strokes_give_the_same_field_at_once_or_one_by_one_through_bytes),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_a_field_that_can_be_probed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
