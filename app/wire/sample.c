#include "wire/sample.h"

#include <math.h>
#include <string.h>

void sample_set_input(input_sample *sample, const tac_input *input)
{
    sample->head = input->head;
    for (int i = 0; i < TAC_BODY_JOINTS; i++)
        sample->joints[i] = input->joints ? input->joints[i] : (tac_pose){0};
    for (int side = 0; side < 2; side++) {
        hand_sample *hand = &sample->hands[side];
        *hand = (hand_sample){0};
        if (!input->hands[side])
            continue;
        hand->input = *input->hands[side];
        hand->has_joints = hand->input.joints != NULL;
        if (hand->input.joints)
            memcpy(hand->joints, hand->input.joints, sizeof hand->joints);
        hand->input.joints = NULL;
    }
}

tac_input sample_get_input(const input_sample *sample, tac_hand_input hands[2])
{
    for (int side = 0; side < 2; side++) {
        hands[side] = sample->hands[side].input;
        hands[side].struct_size = sizeof hands[side];
        hands[side].joints = sample->hands[side].has_joints ? sample->hands[side].joints : NULL;
    }
    return TAC_DEF(tac_input, .head = sample->head, .hands = {&hands[TAC_LEFT], &hands[TAC_RIGHT]},
                   .joints = sample->joints);
}

static float dot(tac_quat a, tac_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static bool is_tracked(const tac_pose *pose)
{
    float square = dot(pose->rotation, pose->rotation);
    return square > 1e-12f && isfinite(square + pose->position.x + pose->position.y + pose->position.z);
}

static void blend_pose(tac_pose *pose, const tac_pose *next, float share)
{
    if (!is_tracked(pose) || !is_tracked(next))
        return;
    pose->position.x += (next->position.x - pose->position.x) * share;
    pose->position.y += (next->position.y - pose->position.y) * share;
    pose->position.z += (next->position.z - pose->position.z) * share;

    /* Rounding would make a still hand tremble. */
    tac_quat a = pose->rotation, b = next->rotation;
    if (a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w)
        return;

    /* A slerp, the short way round, of rotations that needn't have unit length. */
    float a_length = sqrtf(dot(a, a)), b_length = copysignf(sqrtf(dot(b, b)), dot(a, b));
    float angle = fmaxf(acosf(fminf(dot(a, b) / a_length / b_length, 1)), 1e-4f);
    float of_a = sinf((1 - share) * angle) / sinf(angle) / a_length;
    float of_b = sinf(share * angle) / sinf(angle) / b_length;
    pose->rotation =
        (tac_quat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b, a.w * of_a + b.w * of_b};
}

void sample_blend_poses(input_sample *sample, const input_sample *next, float share)
{
    blend_pose(&sample->head, &next->head, share);
    for (int i = 0; i < TAC_BODY_JOINTS; i++)
        blend_pose(&sample->joints[i], &next->joints[i], share);
    for (int side = 0; side < 2; side++) {
        hand_sample *hand = &sample->hands[side];
        const hand_sample *next_hand = &next->hands[side];
        blend_pose(&hand->input.pose, &next_hand->input.pose, share);
        blend_pose(&hand->input.aim, &next_hand->input.aim, share);
        for (int i = 0; hand->has_joints && next_hand->has_joints && i < TAC_HAND_JOINTS; i++)
            blend_pose(&hand->joints[i], &next_hand->joints[i], share);
    }
}
