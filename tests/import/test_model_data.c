/* Other people's models, in the simulation. */
#include "support/models.h"
#include "support/stage.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

static tac_model *load_file(const char *path)
{
    tac_error error;
    tac_model *model = tac_model_load(path, NULL, &error);
    assert_ok(model, &error);
    return model;
}

static tac_body_list *add_model(stage *set, tac_model *model, float mass, tac_pose pose)
{
    tac_error error;
    tac_body_def body = TAC_DEF(tac_body_def, .name = "prop", .mass = mass, .pose = pose);
    tac_body_list *list = tac_model_make_bodies(model, &TAC_DEF(tac_placement, .body = &body), &error);
    assert_ok(list, &error);
    for (size_t i = 0; i < list->count; i++)
        add_body(set, *list->bodies[i]);
    return list;
}

static tac_body_state state_of(const stage *set, const char *name)
{
    return body_of(set, tac_body_find(set->world, name));
}

static bool is_asleep(const stage *set, const tac_body_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->bodies[i]->mass > 0 && !state_of(set, list->bodies[i]->name).asleep)
            return false;
    return true;
}

/* The widest that any joint has opened. */
static float joint_gap(const stage *set, const tac_body_list *list)
{
    float widest = 0;
    for (size_t i = 0; i < list->count; i++) {
        const tac_body_def *body = list->bodies[i];
        for (const tac_joint *joint = body->joints; joint && joint < body->joints + body->joint_count; joint++) {
            const tac_body_def *other = tac_body_get_def(set->world, tac_body_find(set->world, joint->to));
            tac_vec3 on_other = pose_unapply(other->pose, pose_apply(body->pose, joint->pose.position));
            widest = fmaxf(widest, vec3_distance(pose_apply(state_of(set, body->name).pose, joint->pose.position),
                                                 pose_apply(state_of(set, other->name).pose, on_other)));
        }
    }
    return widest;
}

static void drop(const char *path, tac_model *model, float mass)
{
    const tac_model_info *info = tac_model_get_info(model);
    stage set = stage_open(90, NULL);
    tac_body_list *list = add_model(&set, model, mass, pose_at(vec3(0, 0.3f - info->low.y, 0)));
    float seconds = 0, gap = 0;
    while (seconds < 30 && !(seconds > 0 && is_asleep(&set, list))) {
        tick(&set);
        seconds += set.dt;
        gap = fmaxf(gap, joint_gap(&set, list));
    }
    print_message("figure: %s, mass %g: at rest after %.1f s, joints open %.2f mm\n", strrchr(path, '/') + 1, mass,
                  seconds, gap / MM);
    assert_true(is_asleep(&set, list));
    assert_below(gap, 5 * MM);
    for (size_t i = 0; i < list->count; i++)
        assert_above(state_of(&set, list->bodies[i]->name).pose.position.y, -vec3_distance(info->low, info->high));
    tac_body_list_destroy(list);
    stage_close(&set);
}

TEST(every_prop_comes_to_rest_with_its_joints_whole)
{
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*/*.gl[bt]*", data_path("props"));
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_above(found.gl_pathc, 11);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        tac_model *model = load_file(found.gl_pathv[i]);
        drop(found.gl_pathv[i], model, 0);
        drop(found.gl_pathv[i], model, 2);
        tac_model_destroy(model);
    }
    globfree(&found);
}

TEST(the_rope_hangs_from_its_ceiling)
{
    tac_model *model = load_file(data_path("props/omi_physics/hanging_rope.gltf"));
    stage set = stage_open(90, NULL);
    tac_body_list *list = add_model(&set, model, 0, pose_at(vec3(0, 1, 0)));
    assert_true(list->count == 4 && tac_model_get_info(model)->joint_count == 3);
    wait_for(&set, 20);
    assert_below(vec3_distance(state_of(&set, "prop/RopeSegmentBottom").pose.position, vec3(0, 1.13f, 0)), 0.15f);
    tac_body_list_destroy(list);
    tac_model_destroy(model);
    stage_close(&set);
}

TEST(a_ball_rolls_under_the_chair_and_a_box_rests_on_its_seat)
{
    tac_model *model = load_file(data_path("props/SheenChair/SheenChair.gltf"));
    for (int mass = 0; mass <= 6; mass += 6) {
        stage set = stage_open(90, NULL);
        tac_body_list_destroy(add_model(&set, model, mass, POSE_IDENTITY));
        tac_body under = add_body(&set, TAC_DEF(tac_body_def, .name = "under", .mass = 0.1f,
                                                .pose.position = {0, 0.05f, 1}, .velocity = {0, 0, -2},
                                                .parts = &TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.05f)));
        tac_body above = add_box(&set, "above", vec3(0.1f, 0.1f, 0.1f), 0.1f, vec3(0, 0.6f, 0.05f));
        wait_for(&set, 2);
        assert_below(body_of(&set, under).pose.position.z, -1);
        assert_near(body_of(&set, under).pose.position.x, 0, 0.01);
        assert_near(body_of(&set, above).pose.position.y, 0.4, 0.08);
        assert_below(vec3_length(state_of(&set, "prop").pose.position), 0.01f);
        stage_close(&set);
    }
    tac_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prop_comes_to_rest_with_its_joints_whole),
        cmocka_unit_test(the_rope_hangs_from_its_ceiling),
        cmocka_unit_test(a_ball_rolls_under_the_chair_and_a_box_rests_on_its_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
