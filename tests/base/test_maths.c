/* The quick forms of rotations and of the bones' tables, against their plain definitions. */
#include "base/vecmath.h"
#include "character/physique.h"
#include "support/check.h"

TEST(series_agree_with_libm_all_round)
{
    for (int i = -8000; i <= 8000; i++) {
        float angle = (float)i * 0.001f;
        assert_near(sin_cos_of(angle).sine, sin((double)angle), 3e-7);
        assert_near(sin_cos_of(angle).cosine, cos((double)angle), 3e-7);
        float scale = powf(10, (float)(i % 25)), y = scale * sinf(angle), x = scale * cosf(angle);
        assert_near(arctangent(y, x), atan2((double)y, (double)x), 3e-7);
    }
    assert_near(arctangent(0, 0), 0, 0);
    assert_true(isnan(arctangent(NAN, 1)) && isnan(sin_cos_of(NAN).sine));
}

TEST(a_turn_comes_back_from_its_rotation_however_small)
{
    tac_vec3 axis = vec3_direction(vec3(1, -2, 3), VEC3_UP);
    for (int i = 0; i < 160; i++) {
        float angle = 3.14f * powf(0.9f, (float)i);
        tac_vec3 turn = vec3_scale(axis, angle);
        assert_near(quat_length(quat_from_turn(turn)), 1, 3e-7);
        assert_below(vec3_distance(quat_error(QUAT_IDENTITY, quat_from_turn(turn)), turn), 1e-6f * angle);
    }
}

TEST(aiming_is_exact_up_to_the_opposite_way)
{
    for (int i = 0; i <= 64; i++) {
        float angle = i == 64 ? PI : PI * (1 - powf(0.8f, (float)i));
        tac_quat made = quat_mul(quat_about(VEC3_UP, angle), quat_about(VEC3_X, i % 2 ? angle : -angle));
        tac_vec3 to = quat_rotate(made, VEC3_X);
        assert_below(vec3_distance(quat_rotate(quat_between(VEC3_X, vec3_scale(to, 3)), VEC3_X), to), 2e-6);
        assert_below(quat_angle(quat_aiming(VEC3_X, VEC3_UP, to, quat_rotate(made, VEC3_UP)), made), 2e-6);
    }
    assert_near(quat_between(VEC3_ZERO, VEC3_UP).w, 1, 0);
}

TEST(each_bone_hangs_below_its_ancestors_and_is_on_one_segment)
{
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        bone_set above = 0;
        for (tac_bone each = bone; each != TAC_NO_BONE; each = tac_bone_parent(each))
            above |= BONE_BIT(each);
        for (tac_bone top = 0; top < (tac_bone)BONES; top++)
            assert_int_equal(bone_and_below(top) >> bone & 1, above >> top & 1);
        for (segment part = 0; part < SEGMENTS; part++)
            assert_int_equal(segment_bones(part) >> bone & 1, part == segment_of(bone));
    }
    assert_int_equal(tac_bone_parent(TAC_BONE_RIGHT_RING_PROXIMAL), TAC_BONE_RIGHT_HAND);
    assert_int_equal(tac_bone_parent(TAC_BONE_RIGHT_SHOULDER), TAC_BONE_UPPER_CHEST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(series_agree_with_libm_all_round),
        cmocka_unit_test(a_turn_comes_back_from_its_rotation_however_small),
        cmocka_unit_test(aiming_is_exact_up_to_the_opposite_way),
        cmocka_unit_test(each_bone_hangs_below_its_ancestors_and_is_on_one_segment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
