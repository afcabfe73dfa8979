/* Characters in a world: standing, clips, faces, pointing, embodying, and saving all of it. */
#include "import/avatar/avatar.h"
#include "rig/limb.h"
#include "support/cast.h"

#include <string.h>

#define AHEAD pose_at(vec3(0, 0, -1))

static float furthest_joint(const stage *set, tac_character a, tac_character b, tac_vec3 apart)
{
    float worst = 0;
    tac_pose first, second;
    for (tac_bone bone = 0; tac_bone_name(bone); bone++)
        if (tac_character_get_joint(set->world, a, bone, &first) &&
            tac_character_get_joint(set->world, b, bone, &second))
            worst = fmaxf(worst, vec3_distance(vec3_add(first.position, apart), second.position));
    return worst;
}

static tac_clip *load_clip(const char *name)
{
    tac_error error;
    tac_clip *clip = tac_clip_load(data_path(name), NULL, &error);
    assert_ok(clip, &error);
    return clip;
}

TEST(any_avatar_stands_on_the_floor_and_faces_ahead)
{
    const char *names[] = {"robot.vrm",
                           "short.vrm",
                           "minimal.vrm",
                           "avatars/arla.vrm0.vrm",
                           "avatars/avocado.vrm0.vrm",
                           "avatars/chill_penguin.vrm0.vrm",
                           "avatars/debug_robot.vrm1.vrm",
                           "avatars/mannequin_male.glb"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const tac_avatar *avatar = avatar_named(names[i]);
        stage set = stage_open(90, NULL);
        tac_character kai = add_character(&set, (tac_character_def){.avatar = avatar, .pose = AHEAD});
        wait_for(&set, 0.1f);
        tac_vec3 foot = bone_of(&set, kai, TAC_BONE_LEFT_FOOT).position,
                 hand = bone_of(&set, kai, TAC_BONE_LEFT_HAND).position;
        assert_near(foot.y, skeleton_place(&avatar->bones, TAC_BONE_LEFT_FOOT).y, 5 * MM);
        assert_below(foot.x, 0);
        assert_below(hand.x, foot.x);
        assert_below(hand.y, bone_of(&set, kai, TAC_BONE_LEFT_UPPER_ARM).position.y);
        assert_below(quat_angle(bone_of(&set, kai, TAC_BONE_CHEST).rotation, QUAT_IDENTITY), 5 * DEGREES);
        assert_near(character_of(&set, kai).mass, 75, 55.01f);
        stage_close(&set);
    }
}

TEST(one_model_stands_alike_from_any_file)
{
    const char *names[] = {"vrm0.vrm", "a_pose.vrm"};
    const float limits[] = {1 * MM, 10 * MM};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        stage set = stage_open(90, NULL);
        tac_character kai = add_character(&set, (tac_character_def){.pose = pose_at(vec3(-1, 0, 9))});
        tac_character twin = add_character(
            &set,
            (tac_character_def){.name = "twin", .avatar = avatar_named(names[i]), .pose = pose_at(vec3(1, 0, 9))});
        assert_figure(&set, names[i], furthest_joint(&set, kai, twin, vec3(2, 0, 0)), limits[i]);
        stage_close(&set);
    }
}

TEST(without_a_pose_they_find_free_floor)
{
    stage set = stage_open(90, NULL);
    add_table(&set);
    tac_vec3 first = bone_of(&set, add_character(&set, (tac_character_def){0}), TAC_BONE_HIPS).position;
    tac_vec3 second = bone_of(&set, add_character(&set, (tac_character_def){.name = "twin"}), TAC_BONE_HIPS).position;
    assert_near(fmaxf(fabsf(first.x), fabsf(first.z)), 1.1f, 0.3f);
    assert_near(fmaxf(fabsf(second.x), fabsf(second.z)), 1.1f, 0.3f);
    assert_above(vec3_distance(first, second), 0.75f);
    stage_close(&set);
}

TEST(a_clip_eases_in_plays_once_and_eases_out)
{
    tac_clip *clip = load_clip("motion/accad_Male1_A7_Crouch.bvh");
    stage set = stage_open(90, NULL);
    tac_character kai = add_character(&set, (tac_character_def){.pose = AHEAD});
    tac_vec3 head = bone_of(&set, kai, TAC_BONE_HEAD).position;
    float standing = head.y, lowest = head.y, fastest = 0;
    direct(&set, TAC_COMMAND_PLAY, (tac_command){.clip = clip});
    int ticks = (int)((tac_clip_get_info(clip)->seconds + 3) * set.rate);
    tac_clip_release(clip);
    for (int i = 0; i < ticks; i++) {
        tick(&set);
        tac_vec3 now = bone_of(&set, kai, TAC_BONE_HEAD).position;
        fastest = fmaxf(fastest, vec3_distance(now, head) / set.dt);
        lowest = fminf(lowest, now.y);
        head = now;
    }
    assert_below(lowest, standing - 0.3f);
    assert_below(fastest, 3);
    assert_near(head.y, standing, 0.02f);
    assert_int_equal(count_events(&set, TAC_EVENT_CLIP_ENDED, TAC_REASON_NONE), 1);
    assert_false(character_of(&set, kai).playing);
    stage_close(&set);
}

TEST(stasis_holds_a_clip_still_until_its_holder_leaves)
{
    tac_clip *clip = load_clip("motion/cmu_111_37_wave.bvh");
    stage set = stage_open(90, NULL);
    tac_character kai = add_character(&set, (tac_character_def){.pose = AHEAD, .clip = clip});
    tac_clip_release(clip);
    wait_for(&set, 1);
    direct(&set, TAC_COMMAND_SET_STASIS, (tac_command){.on = true, .player = "ada"});
    tac_pose hand = bone_of(&set, kai, TAC_BONE_RIGHT_HAND);
    wait_for(&set, 0.5f);
    assert_true(pose_equal(hand, bone_of(&set, kai, TAC_BONE_RIGHT_HAND)));
    assert_false(character_of(&set, kai).moving);
    tac_player_destroy(set.world, set.ada);
    wait_for(&set, 0.5f);
    assert_above(vec3_distance(hand.position, bone_of(&set, kai, TAC_BONE_RIGHT_HAND).position), 1 * MM);
    stage_close(&set);
}

TEST(they_blink_watch_a_player_and_show_an_expression_for_its_time)
{
    stage set = stage_open(90, NULL);
    set.head.position = vec3(-0.5f, 1.6f, -2);
    tac_character kai = add_character(&set, (tac_character_def){.pose = AHEAD});
    direct(&set, TAC_COMMAND_EXPRESS, (tac_command){.expression = TAC_EXPRESSION_AA, .weight = 0.5f, .seconds = 1});
    wait_for(&set, 0.5f);
    assert_near(tac_character_get_expression(set.world, kai, TAC_EXPRESSION_AA), 0.5f, 1e-6f);
    assert_true(character_of(&set, kai).speaking);
    assert_below(quat_rotate(bone_of(&set, kai, TAC_BONE_LEFT_EYE).rotation, VEC3_FORWARD).x, -0.05f);
    int closed = 0;
    for (uint32_t i = 0; i < 8 * set.rate; i++) {
        tick(&set);
        closed += tac_character_get_expression(set.world, kai, TAC_EXPRESSION_BLINK) > 0.5f;
    }
    assert_near((float)closed * set.dt, 0.3f, 0.2f);
    assert_false(character_of(&set, kai).speaking);
    stage_close(&set);
}

static float nearest_fingertip(const stage *set, tac_character kai, tac_vec3 point)
{
    const skeleton *bones = &tac_character_get_def(set->world, kai)->avatar->bones;
    tac_pose joints[BONES];
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        tac_character_get_joint(set->world, kai, bone, &joints[bone]);
    return fminf(vec3_distance(limb_fingertip(bones, TAC_LEFT, joints), point),
                 vec3_distance(limb_fingertip(bones, TAC_RIGHT, joints), point));
}

TEST(they_point_to_a_named_part_of_themselves)
{
    stage set = stage_open(90, NULL);
    tac_character kai = add_character(&set, (tac_character_def){.pose = AHEAD});
    const tac_avatar *avatar = tac_character_get_def(set.world, kai)->avatar;
    const char *regions[] = {"nose", "left_forearm", "right_shoulder_top", "belly"};
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        tac_skin_hit part;
        assert_true(skin_find_region(avatar->field, names_find(REGION_NAMES, regions[i]), &part));
        direct(&set, TAC_COMMAND_ACT, (tac_command){.action = "point_to", .target = regions[i]});
        wait_for(&set, 1.5f);
        assert_below(nearest_fingertip(&set, kai, pose_apply(bone_of(&set, kai, part.bone), part.point)), 0.05f);
    }
    tac_organ organ = TAC_DEF(tac_organ);
    for (size_t i = 0; tac_avatar_get_organ(avatar, i, &organ); i++) {
        if (strcmp(organ.name, "heart") != 0 && strcmp(organ.name, "liver") != 0)
            continue;
        direct(&set, TAC_COMMAND_ACT, (tac_command){.action = "point_to", .target = organ.name});
        wait_for(&set, 1.5f);
        assert_below(nearest_fingertip(&set, kai, pose_apply(bone_of(&set, kai, organ.bone), organ.pose.position)),
                     0.16f);
    }
    direct(&set, TAC_COMMAND_ACT, (tac_command){.action = "point_to", .target = "Right Knee"});
    direct(&set, TAC_COMMAND_ACT, (tac_command){.action = "point_to", .target = "gills"});
    tick(&set);
    assert_int_equal(count_events(&set, TAC_EVENT_REFUSED, TAC_REASON_NONE), 1);
    assert_contains(last_event(&set, TAC_EVENT_REFUSED)->text, "no part named \"gills\"");
    stage_close(&set);
}

TEST(embodying_looks_from_their_eyes_with_a_level_horizon)
{
    stage set = stage_open(90, NULL);
    tac_quat facing = quat_about(VEC3_UP, 2);
    tac_character kai = add_character(&set, (tac_character_def){.pose = {{3, 0, 0}, facing}});
    set.head.rotation = quat_about(VEC3_UP, -1);
    tick(&set);
    direct(&set, TAC_COMMAND_EMBODY, (tac_command){.player = "ada"});
    tick(&set);
    tac_quat glance = quat_mul(quat_about(VEC3_UP, 0.7f), quat_about(VEC3_X, -0.3f));
    set.head.rotation = quat_mul(set.head.rotation, glance);
    wait_for(&set, 1.5f);

    tac_embodiment view = TAC_DEF(tac_embodiment);
    assert_true(tac_player_get_embodiment(set.world, set.ada, &view));
    assert_below(vec3_distance(view.eyes, character_of(&set, kai).eyes.position), 0.01f * MM);
    assert_near(quat_rotate(view.turn, VEC3_UP).y, 1, 1e-6f);
    assert_below(quat_angle(quat_mul(view.turn, set.head.rotation), quat_mul(facing, glance)), 2 * DEGREES);
    assert_below(quat_angle(bone_of(&set, kai, TAC_BONE_HEAD).rotation, quat_mul(facing, glance)), 3 * DEGREES);
    assert_near(quat_angle(bone_of(&set, kai, TAC_BONE_NECK).rotation, facing), 0.3f, 0.1f);

    tac_character_destroy(set.world, kai);
    assert_false(tac_player_get_embodiment(set.world, set.ada, &view));
    assert_false(tac_character_destroy(set.world, kai));
    stage_close(&set);
}

TEST(a_saved_world_continues_without_its_files)
{
    tac_clip *clip = load_clip("motion/cmu_111_37_wave.bvh");
    tac_error error;
    stage set = stage_open(90, NULL), copy = stage_open(60, NULL);
    tac_character kai = add_character(&set, (tac_character_def){.avatar = avatar_named("short.vrm"), .pose = AHEAD});
    tac_vec3 chest = bone_of(&set, kai, TAC_BONE_CHEST).position;
    tac_skin_hit near = skin_at(&set, kai, vec3_add(chest, vec3(0, 0, -0.3f)));
    direct(&set, TAC_COMMAND_EDIT_SKIN, (tac_command){.to = vec3_mad(near.point, near.normal, 0.02f)});
    direct(&set, TAC_COMMAND_PLAY, (tac_command){.clip = clip, .loop = true});
    direct(&set, TAC_COMMAND_EMBODY, (tac_command){.player = "ada"});
    wait_for(&set, 0.2f);
    direct(&set, TAC_COMMAND_ACT, (tac_command){.action = "point_to", .target = "heart"});
    tac_clip_release(clip);

    tac_buffer saved;
    assert_ok(tac_world_save(set.world, &saved, &error), &error);
    assert_ok(tac_world_restore(copy.world, saved.data, saved.size, &error), &error);
    tac_buffer_free(&saved);
    for (int i = 0; i < 90; i++) {
        tick(&set);
        tick(&copy);
        assert_int_equal(tac_world_get_hash(set.world), tac_world_get_hash(copy.world));
        assert_near(skin_at(&set, kai, near.point).distance, skin_at(&copy, kai, near.point).distance, 0);
    }
    assert_string_equal(tac_avatar_get_info(tac_character_get_def(set.world, kai)->avatar)->skin,
                        tac_avatar_get_info(tac_character_get_def(copy.world, kai)->avatar)->skin);
    stage_close(&set);
    stage_close(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_avatar_stands_on_the_floor_and_faces_ahead),
        cmocka_unit_test(one_model_stands_alike_from_any_file),
        cmocka_unit_test(without_a_pose_they_find_free_floor),
        cmocka_unit_test(a_clip_eases_in_plays_once_and_eases_out),
        cmocka_unit_test(stasis_holds_a_clip_still_until_its_holder_leaves),
        cmocka_unit_test(they_blink_watch_a_player_and_show_an_expression_for_its_time),
        cmocka_unit_test(they_point_to_a_named_part_of_themselves),
        cmocka_unit_test(embodying_looks_from_their_eyes_with_a_level_horizon),
        cmocka_unit_test(a_saved_world_continues_without_its_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
