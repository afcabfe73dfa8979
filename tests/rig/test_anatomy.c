/* The organs and bones, as a user of the library finds them on a character. */
#include "support/check.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/vecmath.h"
#include "tactus/anatomy.h"
#include "tactus/tactus.h"

typedef struct patient {
    tac_world *world;
    tac_character character;
    const tac_avatar *avatar;
    float height;
} patient;

static patient admit(const char *path)
{
    tac_error error;
    tac_avatar *avatar = tac_avatar_load(path, NULL, &error);
    assert_ok(avatar, &error);
    patient made = {tac_world_create(&TAC_DEF(tac_world_def), &error), .avatar = avatar};
    assert_ok(made.world, &error);
    tac_character_def def = TAC_DEF(tac_character_def, .name = "kai", .avatar = avatar, .pose = POSE_IDENTITY);
    made.character = tac_character_create(made.world, &def, &error);
    assert_ok(made.character.generation, &error);
    made.height = tac_avatar_get_info(avatar)->height;
    return made;
}

static void discharge(patient *who)
{
    tac_world_destroy(who->world);
    tac_avatar_release(who->avatar);
}

static tac_pose in_world(const patient *who, const tac_organ *organ)
{
    tac_pose joint;
    assert_true(tac_character_get_joint(who->world, who->character, organ->bone, &joint));
    return pose_mul(joint, organ->pose);
}

static tac_organ organ_named(const patient *who, const char *name)
{
    tac_organ organ = TAC_DEF(tac_organ);
    for (size_t i = 0; tac_avatar_get_organ(who->avatar, i, &organ); i++)
        if (!strcmp(organ.name, name))
            return organ;
    fail_msg("there is no %s", name);
    return organ;
}

static tac_vec3 place_of(const patient *who, const char *name)
{
    tac_organ organ = organ_named(who, name);
    return in_world(who, &organ).position;
}

static float outside_by(const patient *who, tac_vec3 point)
{
    tac_skin_hit hit = TAC_DEF(tac_skin_hit);
    assert_true(tac_character_probe(who->world, who->character, point, &hit));
    return hit.distance;
}

/* Of points spread over the ellipsoid in a part's box, which aren't the ones that fitted it. */
static float share_inside(const patient *who, const tac_organ *organ)
{
    const int points = 50;
    tac_pose pose = in_world(who, organ);
    int inside = 0;
    for (int n = 0; n < points; n++) {
        float y = ((float)n + 0.5f) / (float)points - 0.5f, round = sqrtf(0.25f - y * y), turn = 2.4f * (float)n;
        tac_vec3 local =
            vec3(organ->size.x * round * cosf(turn), organ->size.y * y, organ->size.z * round * sinf(turn));
        inside += outside_by(who, pose_apply(pose, local)) < 0.002f;
    }
    return (float)inside / (float)points;
}

/* Not every point, since a part may span a cleft in the skin. */
static void assert_inside(const patient *who)
{
    float sum = 0, least = 1;
    size_t count = 0;
    for (tac_organ organ = TAC_DEF(tac_organ); tac_avatar_get_organ(who->avatar, count, &organ); count++) {
        float share = share_inside(who, &organ);
        sum += share;
        least = fminf(least, share);
        assert_above(fminf(organ.size.x, fminf(organ.size.y, organ.size.z)), 0.002f);
        assert_below(outside_by(who, in_world(who, &organ).position), 0);
    }
    print_message("%s: %.1f%% inside, and %.0f%% of the worst part\n", tac_avatar_get_info(who->avatar)->name,
                  100 * sum / (float)count, 100 * least);
    assert_above(least, 0.9f);
    assert_above(sum / (float)count, 0.99f);
}

static void assert_in_their_places(const patient *who)
{
    static const char *const downward[] = {
        "left_brain", "skull", "left_lung", "heart", "liver", "gut", "pelvis", "left_femur", "left_tibia_and_fibula"};
    for (size_t i = 1; i < COUNT_OF(downward); i++)
        assert_below(place_of(who, downward[i]).y, place_of(who, downward[i - 1]).y);

    float middle = place_of(who, "ribcage").x;
    tac_organ organ = TAC_DEF(tac_organ);
    for (size_t i = 0; tac_avatar_get_organ(who->avatar, i, &organ); i++) {
        if (!strncmp(organ.name, "left_", 5) || !strcmp(organ.name, "heart") || !strcmp(organ.name, "stomach"))
            assert_below(in_world(who, &organ).position.x, middle);
        if (!strncmp(organ.name, "right_", 6) || !strcmp(organ.name, "liver"))
            assert_above(in_world(who, &organ).position.x, middle);
    }
    assert_above(place_of(who, "thoracic_spine").z, place_of(who, "heart").z);
    assert_above(place_of(who, "left_kidney").z, place_of(who, "stomach").z);
    assert_above(place_of(who, "lumbar_spine").z, place_of(who, "gut").z);
}

static float flesh_over(const patient *who, const char *name, tac_vec3 place)
{
    tac_organ organ = organ_named(who, name);
    tac_vec3 local = vec3(place.x * organ.size.x, place.y * organ.size.y, place.z * organ.size.z);
    return -outside_by(who, pose_apply(in_world(who, &organ), local));
}

/* Parts that had shrunk to nothing would be inside too. In an adult, a ribcage, a skull and a femur are about 0.19,
 * 0.12 and 0.24 of the height. */
static void assert_life_size(const patient *who)
{
    assert_above(organ_named(who, "ribcage").size.y / who->height, 0.1f);
    assert_above(organ_named(who, "skull").size.y / who->height, 0.09f);
    assert_above(organ_named(who, "left_femur").size.y / who->height, 0.15f);
    assert_below(flesh_over(who, "ribcage", vec3(0.5f, -0.3f, 0)) / who->height, 0.025f);
    assert_below(flesh_over(who, "pelvis", vec3(0.5f, 0.3f, 0)) / who->height, 0.025f);
}

static void examine(const char *path, bool human)
{
    patient who = admit(path);
    assert_inside(&who);
    assert_in_their_places(&who);
    if (human)
        assert_life_size(&who);
    discharge(&who);
}

TEST(organs_fit_the_robot_in_every_build)
{
    static const char *const files[] = {"robot.vrm", "short.vrm", "tall.vrm", "a_pose.vrm", "minimal.vrm"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char path[1024];
        (void)snprintf(path, sizeof path, "%s/%s", ROBOT_DIR, files[i]);
        examine(path, true);
    }
}

TEST(organs_fit_other_peoples_human_avatars)
{
    examine(data_path("avatars/arla.vrm0.vrm"), true);
    examine(data_path("avatars/zombie.vrm0.vrm"), true);
    examine(data_path("avatars/mannequin_male.glb"), true);
}

TEST(organs_fit_an_avocado_a_penguin_and_capsules)
{
    examine(data_path("avatars/avocado.vrm0.vrm"), false);
    examine(data_path("avatars/chill_penguin.vrm0.vrm"), false);
    examine(data_path("avatars/debug_robot.vrm1.vrm"), false);
    examine(data_path("avatars/expressions_sample.vrm1.vrm"), false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(organs_fit_the_robot_in_every_build),
        cmocka_unit_test(organs_fit_other_peoples_human_avatars),
        cmocka_unit_test(organs_fit_an_avocado_a_penguin_and_capsules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
