#include "player/input.h"

#include "base/sized.h"
#include "base/vecmath.h"

/* Beyond this a float can't place a hand to a centimetre, so it can only be a tracker's fault. */
#define FURTHEST_TRACKED 1e5f

static const field sample_fields[] = {
    FIELD(hand_sample, pose, FIELD_FLOATS),
    FIELD(hand_sample, aim, FIELD_FLOATS),
    FIELD(hand_sample, grip, FIELD_FLOATS),
    FIELD(hand_sample, trigger, FIELD_FLOATS),
    FIELD(hand_sample, stick, FIELD_FLOATS),
    FIELD(hand_sample, buttons, FIELD_UINTS),
    FIELD(hand_sample, bare, FIELD_UINTS),
    FIELD(hand_sample, joints, FIELD_FLOATS),
    {0},
};

const field input_fields[] = {
    FIELD(input_sample, head, FIELD_FLOATS),
    FIELD_OF(input_sample, hands, hand_sample, sample_fields),
    FIELD(input_sample, joints, FIELD_FLOATS),
    {0},
};

static tac_pose read_pose(tac_pose pose)
{
    if (!pose_is_valid(pose) || vec3_length(pose.position) > FURTHEST_TRACKED)
        return (tac_pose){0};
    return pose_normalize(pose);
}

static float read_axis(float value, float lowest)
{
    return isfinite(value) ? clamp(value, lowest, 1) : 0;
}

static void read_joints(hand_sample *sample, const tac_pose *joints)
{
    for (int i = 0; i < TAC_HAND_JOINTS; i++)
        if (!is_tracked(read_pose(joints[i])))
            return;
    sample->bare = true;
    for (int i = 0; i < TAC_HAND_JOINTS; i++)
        sample->joints[i] = read_pose(joints[i]);
}

static bool read_hand(hand_sample *sample, const tac_hand_input *given)
{
    tac_hand_input hand;
    if (!sized_read(&hand, sizeof hand, given))
        return false;
    sample->pose = read_pose(hand.pose);
    if (!is_tracked(sample->pose))
        return true;
    sample->aim = read_pose(hand.aim);
    sample->grip = read_axis(hand.grip, 0);
    sample->trigger = read_axis(hand.trigger, 0);
    sample->stick[0] = read_axis(hand.stick[0], -1);
    sample->stick[1] = read_axis(hand.stick[1], -1);
    sample->buttons = hand.buttons & (TAC_BUTTON_PRIMARY | TAC_BUTTON_SECONDARY | TAC_BUTTON_STICK | TAC_BUTTON_MENU);
    if (hand.joints)
        read_joints(sample, hand.joints);
    return true;
}

bool sample_read(input_sample *sample, const tac_input *input)
{
    tac_input whole;
    if (!sized_read(&whole, sizeof whole, input))
        return false;
    input_sample read = {.head = read_pose(whole.head)};
    if (!read_hand(&read.hands[TAC_LEFT], whole.hands[TAC_LEFT]) ||
        !read_hand(&read.hands[TAC_RIGHT], whole.hands[TAC_RIGHT]))
        return false;
    for (int i = 0; whole.joints && i < TAC_BODY_JOINTS; i++)
        read.joints[i] = read_pose(whole.joints[i]);
    *sample = read;
    return true;
}

tac_input sample_view(const input_sample *sample, tac_hand_input hands[2])
{
    tac_input input = TAC_DEF(tac_input, .head = sample->head, .joints = sample->joints);
    for (int side = 0; side < 2; side++) {
        const hand_sample *hand = &sample->hands[side];
        hands[side] = TAC_DEF(tac_hand_input, .pose = hand->pose, .aim = hand->aim, .grip = hand->grip,
                              .trigger = hand->trigger, .stick = {hand->stick[0], hand->stick[1]},
                              .buttons = hand->buttons, .joints = hand->bare ? hand->joints : NULL);
        input.hands[side] = is_tracked(hand->pose) ? &hands[side] : NULL;
    }
    return input;
}

static tac_pose blend_pose(tac_pose from, tac_pose to, float t)
{
    if (!is_tracked(from) || !is_tracked(to) || pose_equal(from, to))
        return to;
    return pose_lerp(from, to, t);
}

void sample_blend(input_sample *blend, const input_sample *from, const input_sample *to, float t)
{
    *blend = *to;
    if (t >= 1)
        return;
    blend->head = blend_pose(from->head, to->head, t);
    for (int i = 0; i < TAC_BODY_JOINTS; i++)
        blend->joints[i] = blend_pose(from->joints[i], to->joints[i], t);
    for (int side = 0; side < 2; side++) {
        const hand_sample *start = &from->hands[side];
        hand_sample *hand = &blend->hands[side];
        /* A controller that is put down and the hand that takes over aren't one motion. */
        if (start->bare != hand->bare)
            continue;
        hand->pose = blend_pose(start->pose, hand->pose, t);
        hand->aim = blend_pose(start->aim, hand->aim, t);
        for (int i = 0; hand->bare && i < TAC_HAND_JOINTS; i++)
            hand->joints[i] = blend_pose(start->joints[i], hand->joints[i], t);
    }
}
