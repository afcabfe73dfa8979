#include "support/postures.h"

#include <stdlib.h>

posed posed_now(const stage *set, tac_character who)
{
    posed made = {.avatar = tac_character_get_def(set->world, who)->avatar};
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        if (!tac_character_get_joint(set->world, who, bone, &made.joints[bone]))
            made.joints[bone] = made.joints[tac_bone_parent(bone)];
    return made;
}

/* The skin nearest to a point far below is the lowest. */
float height_of(const posed *pose, bone_set bones)
{
    tac_skin_hit hit;
    const posed copy = *pose; /* under a sanitizer, GCC 12 takes the original's joints for their first member */
    tac_vec3 below = vec3_mad(pose->joints[TAC_BONE_HIPS].position, VEC3_UP, -200);
    assert_true(skin_probe_near(copy.avatar->field, copy.joints, bones, below, INFINITY, &hit));
    return hit.point.y;
}

void note(worst *so_far, float value, const char *avatar, rung to, float share, int detail)
{
    if (!(value <= so_far->value) && !isnan(so_far->value))
        *so_far = (worst){so_far->what, avatar, so_far->limit, value, share, to, detail};
}

void assert_worst(const worst *found)
{
    print_message("figure: %s: %.3g (limit %g; %s, rung %d, share %.2f, %d)\n", found->what, (double)found->value,
                  (double)found->limit, found->avatar ? found->avatar : "", found->to, (double)found->share,
                  found->detail);
    assert_below(found->value, found->limit);
}

void note_supports(const posed *pose, rung which, const char *name, worst *gap, worst *tilt)
{
    const tac_side left = TAC_LEFT, right = TAC_RIGHT;
    const bone_set supports[RUNGS][9] = {
        [TAC_RUNG_HALF_KNEELING] = {FOOT(left), FOOT(right), KNEE(right)},
        [TAC_RUNG_KNEELING] = {FOOT(left), FOOT(right), KNEE(left), KNEE(right)},
        [TAC_RUNG_HANDS_AND_KNEES] = {FOOT(left), FOOT(right), KNEE(left), KNEE(right), HAND(left), HAND(right)},
        [TAC_RUNG_PRONE] = {FOOT(left), FOOT(right), KNEE(left), KNEE(right), HAND(left), HAND(right), CHEST, HEAD},
        [TAC_RUNG_ON_HEELS] = {FOOT(left), FOOT(right), KNEE(left), KNEE(right)},
        [TAC_RUNG_ON_ARMS] = {FOOT(left), FOOT(right), SEAT, HAND(left), HAND(right)},
        [TAC_RUNG_ON_ELBOWS] = {FOOT(left), FOOT(right), SEAT, HAND(left), HAND(right), ELBOW(left), ELBOW(right)},
        [TAC_RUNG_SUPINE] = {FOOT(left), FOOT(right), SEAT, HAND(left), HAND(right), CHEST, HEAD},
        [TAC_RUNG_SITTING] = {FOOT(left), FOOT(right), SEAT},
    };
    for (int i = 0; supports[which][i]; i++) {
        note(gap, fabsf(height_of(pose, supports[which][i])) / MM, name, which, 1, i);
        for (tac_side side = left; side <= right; side++)
            if (supports[which][i] == HAND(side))
                note(tilt, vec3_angle(facing(pose, side, TAC_BONE_LEFT_HAND, VEC3_UP), VEC3_UP) / DEGREES, name, which,
                     1, side);
    }
}

static void check_sides(const posed *pose, rung which, tac_side side)
{
    float out = side == TAC_LEFT ? -1 : 1, thigh = 0.5f * skeleton_leg_length(&pose->avatar->bones);
    tac_vec3 hips = at(pose, side, TAC_BONE_HIPS), head = at(pose, side, TAC_BONE_HEAD);
    tac_vec3 knee = at(pose, side, TAC_BONE_LEFT_LOWER_LEG), ankle = at(pose, side, TAC_BONE_LEFT_FOOT);
    tac_vec3 hand = at(pose, side, TAC_BONE_LEFT_HAND), elbow = at(pose, side, TAC_BONE_LEFT_LOWER_ARM);
    tac_vec3 chest = facing(pose, side, TAC_BONE_CHEST, VEC3_FORWARD);
    assert_above(out * (knee.x - hips.x), 0);
    assert_above(out * (ankle.x - hips.x), 0);
    assert_above(out * (hand.x - hips.x), 0);

    if (which == TAC_RUNG_HALF_KNEELING && side == TAC_LEFT) {
        assert_below(knee.z, hips.z - 0.7f * thigh);
        assert_above(knee.y, ankle.y + 0.6f * thigh);
    } else if (which <= TAC_RUNG_ON_HEELS) {
        assert_above(ankle.z, knee.z + 0.6f * thigh);
        assert_below(knee.y, 0.3f * thigh);
    } else {
        assert_below(knee.z, hips.z - 0.5f * thigh);
        assert_below(ankle.z, knee.z - 0.4f * thigh);
    }
    if (which <= TAC_RUNG_KNEELING || which == TAC_RUNG_ON_HEELS || which == TAC_RUNG_SITTING)
        assert_below(vec3_angle(vec3_sub(head, hips), VEC3_UP), 20 * DEGREES);
    if (which == TAC_RUNG_HANDS_AND_KNEES || which == TAC_RUNG_PRONE) {
        assert_below(chest.y, -0.9);
        assert_below(hand.z, knee.z - 0.7f * thigh);
        assert_below(head.z, hips.z - thigh);
    }
    if (which == TAC_RUNG_ON_HEELS)
        assert_above(hips.z, knee.z + 0.6f * thigh);
    if (which == TAC_RUNG_ON_ARMS) {
        assert_above(hand.z, hips.z + 0.2f * thigh);
        assert_below(vec3_angle(vec3_sub(hand, elbow), vec3_sub(elbow, at(pose, side, TAC_BONE_LEFT_UPPER_ARM))),
                     30 * DEGREES);
    }
    if (which == TAC_RUNG_ON_ELBOWS)
        assert_above(elbow.z, fmaxf(hand.z, hips.z) + 0.2f * thigh);
    if (which == TAC_RUNG_SUPINE) {
        assert_above(chest.y, 0.9);
        assert_above(head.z, hips.z + thigh);
    }
}

void assert_shape(const posed *pose, rung which)
{
    check_sides(pose, which, TAC_LEFT);
    check_sides(pose, which, TAC_RIGHT);
}

bool has_turn(const char *name, const char *const *list, size_t turn)
{
    return getenv("TACTUS_EVERY_CASE") || list[turn] == name;
}

void ask_to(stage *set, const char *action)
{
    direct(set, TAC_COMMAND_ACT, (tac_command){.action = action});
}
