#include "import/clip/capture.h"

#include "base/sort.h"
#include "base/vecmath.h"
#include "import/avatar/humanoid.h"

/* As shares of a leg's length: how far above the floor a joint is when it rests on it. */
#define ANKLE_HEIGHT 0.09f
#define FLESH 0.04f

/* The share of the frames that are taken to touch the floor. */
#define GROUNDED 0.2f

/* A limb that bends less than this may be bending any way. */
#define CLEAR_BEND (20 * DEGREES)

static bool has(const capture *motion, tac_bone bone)
{
    return motion->present & BONE_BIT(bone);
}

static tac_vec3 reach(const capture_frame *frame, tac_bone from, tac_bone to)
{
    return vec3_sub(frame->joints[to].position, frame->joints[from].position);
}

static tac_vec3 way(const capture_frame *frame, tac_bone from, tac_bone to)
{
    return vec3_direction(reach(frame, from, to), VEC3_ZERO);
}

static tac_vec3 rightward(const capture_frame *frame)
{
    return way(frame, TAC_BONE_LEFT_UPPER_LEG, TAC_BONE_RIGHT_UPPER_LEG);
}

static tac_vec3 feet_to_head(const capture_frame *frame)
{
    return vec3_direction(
        vec3_add(reach(frame, TAC_BONE_LEFT_FOOT, TAC_BONE_HEAD), reach(frame, TAC_BONE_RIGHT_FOOT, TAC_BONE_HEAD)),
        VEC3_UP);
}

static float leg_length(const capture_frame *frame)
{
    float sum = 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone knee = bone_on(side, TAC_BONE_LEFT_LOWER_LEG);
        sum += vec3_length(reach(frame, knee - 1, knee)) + vec3_length(reach(frame, knee, knee + 1));
    }
    return sum / 2;
}

static bool is_along(tac_vec3 direction, tac_vec3 axis, float degrees)
{
    return vec3_dot(direction, axis) > cosf(degrees * DEGREES);
}

/* A T-pose, an A-pose or the like. In other files, bones at zero lie along whichever axis their joint gave them. */
static bool zero_is_a_stance(const capture *motion)
{
    const capture_frame *zero = &motion->zero;
    tac_vec3 up = nearest_axis(feet_to_head(zero)), down = vec3_scale(up, -1), right = rightward(zero);
    bool is = is_along(way(zero, TAC_BONE_HIPS, TAC_BONE_HEAD), up, 25) && fabsf(vec3_dot(up, right)) < 0.2f &&
              is_along(way(zero, TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_RIGHT_UPPER_ARM), right, 20);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone knee = bone_on(side, TAC_BONE_LEFT_LOWER_LEG), elbow = bone_on(side, TAC_BONE_LEFT_LOWER_ARM);
        tac_vec3 out_and_down = vec3_direction(vec3_mad(down, right, side == TAC_LEFT ? -1 : 1), down);
        is = is && is_along(way(zero, knee - 1, knee), down, 40) && is_along(way(zero, knee, knee + 1), down, 40) &&
             is_along(way(zero, elbow - 1, elbow), out_and_down, 70) &&
             (!has(motion, knee + 2) || vec3_dot(way(zero, knee + 1, knee + 2), vec3_cross(up, right)) > 0.2f);
    }
    return is;
}

/* The height of the floor, if the body touches it. */
static float lowest_flesh(const capture *motion, const capture_frame *frame, tac_vec3 up, float leg)
{
    float lowest = INFINITY;
    for (tac_bone bone = 0; bone <= TAC_BONE_RIGHT_HAND; bone++) {
        bool is_foot = bone == TAC_BONE_LEFT_FOOT || bone == TAC_BONE_RIGHT_FOOT;
        bool is_toes = bone == TAC_BONE_LEFT_TOES || bone == TAC_BONE_RIGHT_TOES;
        float under = is_foot ? ANKLE_HEIGHT : is_toes ? 0 : FLESH;
        if (has(motion, bone) && !bone_is_finger(bone))
            lowest = fminf(lowest, vec3_dot(frame->joints[bone].position, up) - under * leg);
    }
    return lowest;
}

/* Evidence that an axis is up: the body stands along it at some time, and rests on its zero. */
static float upness(const capture *motion, tac_vec3 axis, float leg)
{
    float upright = -1, lowest = INFINITY;
    for (size_t i = 0; i < motion->count; i++) {
        upright = fmaxf(upright, vec3_dot(feet_to_head(&motion->frames[i]), axis));
        lowest = fminf(lowest, lowest_flesh(motion, &motion->frames[i], axis, leg));
    }
    bool is_zeros = zero_is_a_stance(motion) && vec3_equal(nearest_axis(feet_to_head(&motion->zero)), axis);
    return upright + (fabsf(lowest) < 0.15f * leg ? 0.5f : 0) + (is_zeros ? 0.25f : 0);
}

static tac_vec3 find_up(const capture *motion, float leg)
{
    const tac_vec3 z = {0, 0, 1};
    return upness(motion, z, leg) > upness(motion, VEC3_UP, leg) + 0.3f ? z : VEC3_UP;
}

/* How far a frame is from plain standing. */
static float slouch(const capture_frame *frame, tac_vec3 up)
{
    tac_vec3 trunk = way(frame, TAC_BONE_HIPS, TAC_BONE_HEAD);
    float sum = 2 * vec3_angle(trunk, up) +
                vec3_angle(rightward(frame), way(frame, TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_RIGHT_UPPER_ARM));
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone knee = bone_on(side, TAC_BONE_LEFT_LOWER_LEG), elbow = bone_on(side, TAC_BONE_LEFT_LOWER_ARM);
        sum += vec3_angle(way(frame, knee, knee - 1), trunk) + vec3_angle(way(frame, knee + 1, knee), trunk) +
               0.2f * vec3_angle(way(frame, elbow - 1, elbow), way(frame, elbow, elbow + 1));
    }
    return sum;
}

static const capture_frame *plainest_frame(const capture *motion, tac_vec3 up)
{
    const capture_frame *best = motion->frames;
    float least = INFINITY;
    for (size_t i = 0; i < motion->count; i++) {
        float score = slouch(&motion->frames[i], up);
        best = score < least ? &motion->frames[i] : best;
        least = fminf(least, score);
    }
    return best;
}

/* A frame that stands for the rest pose, turned to face -Z, and the rotation that each bone has in it. */
typedef struct stance {
    capture_frame frame;
    skeleton bones;
} stance;

static void take_stance(const capture *motion, const capture_frame *frame, tac_vec3 up, stance *made)
{
    tac_quat turn = turn_upright(up, rightward(frame));
    rest_pose found = {.present = motion->present};
    for (int bone = 0; bone < BONES; bone++) {
        made->frame.joints[bone] = pose_mul((tac_pose){VEC3_ZERO, turn}, frame->joints[bone]);
        found.positions[bone] = made->frame.joints[bone].position;
    }
    for (int side = 0; side < 2; side++)
        made->frame.hand_tips[side] = quat_rotate(turn, frame->hand_tips[side]);
    skeleton_build(&made->bones, &found);
}

/* Sets a hand's or a foot's rotation, and takes its fingers or toes along. */
static void turn_end(skeleton *bones, tac_bone end, tac_quat rotation)
{
    tac_quat change = quat_mul(rotation, quat_inverse(bones->rest[end].rotation));
    for (tac_bone bone = end; bone < (tac_bone)BONES && (bone == end || tac_bone_parent(bone) >= end); bone++)
        bones->rest[bone].rotation = quat_mul(change, bones->rest[bone].rotation);
}

/* Legs that are spread at zero either leave the soles flat or tip them too. The toes, under the ankle, show which. */
static void fit_spread_foot(const capture *motion, stance *rest, tac_side side)
{
    tac_bone foot = bone_on(side, TAC_BONE_LEFT_FOOT);
    tac_vec3 toes = reach(&rest->frame, foot, foot + 1), shin = reach(&rest->frame, foot - 1, foot);
    tac_quat tipped = quat_between(vec3(0, -1, 0), vec3(shin.x, shin.y, 0));
    if (has(motion, foot + 1) && fabsf(quat_unrotate(tipped, toes).x) < 0.25f * fabsf(toes.x))
        turn_end(&rest->bones, foot, tipped);
}

static tac_quat aimed(tac_quat rotation, tac_vec3 axis, tac_vec3 toward)
{
    tac_vec3 from = quat_rotate(rotation, axis);
    return quat_mul(quat_between(from, vec3_direction(toward, from)), rotation);
}

/* A limb's direction leaves its roll open. The axis that its middle joint bends about, through the whole clip, settles
 * it. `along` and `hinge` are the two as they are in a T-pose. */
static void fit_limb(const capture *motion, stance *rest, tac_bone upper, tac_vec3 along, tac_vec3 hinge)
{
    tac_vec3 sum = VEC3_ZERO;
    float weights = 0;
    for (size_t i = 0; i < motion->count; i++) {
        const capture_frame *frame = &motion->frames[i];
        tac_vec3 bend = vec3_cross(way(frame, upper, upper + 1), way(frame, upper + 1, upper + 2));
        sum = vec3_mad(sum, quat_unrotate(frame->joints[upper].rotation, bend), vec3_length(bend));
        weights += vec3_length(bend);
    }
    if (vec3_length(sum) <= sinf(CLEAR_BEND) * weights)
        return;
    tac_pose *bones = rest->bones.rest;
    tac_vec3 found = quat_unrotate(bones[upper].rotation, quat_rotate(rest->frame.joints[upper].rotation, sum));
    float roll = atan2f(vec3_dot(vec3_cross(hinge, found), along), vec3_dot(hinge, found));
    bones[upper].rotation = quat_mul(bones[upper].rotation, quat_about(along, roll));
    bones[upper + 1].rotation = aimed(bones[upper].rotation, along, reach(&rest->frame, upper + 1, upper + 2));
}

static void fit_arm(const capture *motion, stance *rest, tac_side side)
{
    tac_bone hand = bone_on(side, TAC_BONE_LEFT_HAND);
    const tac_pose *bones = rest->bones.rest;
    float sign = side == TAC_LEFT ? -1 : 1;
    fit_limb(motion, rest, hand - 2, vec3(sign, 0, 0), vec3(0, sign, 0));
    tac_vec3 to_tip = vec3_sub(rest->frame.hand_tips[side], bones[hand].position);
    if (!has(motion, bone_on(side, TAC_BONE_LEFT_MIDDLE_PROXIMAL)))
        turn_end(&rest->bones, hand, aimed(bones[hand - 1].rotation, vec3(sign, 0, 0), to_tip));
}

/* A foot under an upright shin is taken to be flat on the floor. */
static void fit_leg(const capture *motion, stance *rest, tac_side side)
{
    tac_bone foot = bone_on(side, TAC_BONE_LEFT_FOOT);
    fit_limb(motion, rest, foot - 2, vec3(0, -1, 0), vec3(-1, 0, 0));
    tac_vec3 toes = reach(&rest->frame, foot, foot + 1);
    if (!is_along(way(&rest->frame, foot, foot - 1), VEC3_UP, 25))
        turn_end(&rest->bones, foot, rest->bones.rest[foot - 1].rotation);
    else if (has(motion, foot + 1) && toes.z < 0)
        turn_end(&rest->bones, foot, quat_about(VEC3_UP, atan2f(-toes.x, -toes.z)));
}

static void find_stance(const capture *motion, tac_vec3 up, stance *rest)
{
    if (zero_is_a_stance(motion)) {
        take_stance(motion, &motion->zero, nearest_axis(feet_to_head(&motion->zero)), rest);
        fit_spread_foot(motion, rest, TAC_LEFT);
        fit_spread_foot(motion, rest, TAC_RIGHT);
        return;
    }
    const capture_frame *frame = plainest_frame(motion, up);
    tac_vec3 trunk = vec3_direction(reach(frame, TAC_BONE_HIPS, TAC_BONE_HEAD), up);
    take_stance(motion, frame, is_along(trunk, up, 15) ? up : trunk, rest);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        fit_arm(motion, rest, side);
        fit_leg(motion, rest, side);
    }
}

bool capture_measure(const capture *motion, capture_fit *fit, const location *at)
{
    float leg = leg_length(motion->frames);
    if (!(leg > 1e-6f))
        return fail_at(at, "its legs have no length");
    tac_vec3 up = find_up(motion, leg);
    stance rest;
    find_stance(motion, up, &rest);
    for (int bone = 0; bone < BONES; bone++)
        fit->to_t_pose[bone] = quat_mul(quat_inverse(rest.frame.joints[bone].rotation), rest.bones.rest[bone].rotation);
    fit->stand = quat_between(up, VEC3_UP);

    /* A zero pose may have other lengths than the frames, if they give every joint's position. */
    const capture_frame *first = motion->frames;
    tac_quat hips = quat_mul(first->joints[TAC_BONE_HIPS].rotation, fit->to_t_pose[TAC_BONE_HIPS]);
    tac_vec3 rise = vec3_add(reach(first, TAC_BONE_LEFT_UPPER_LEG, TAC_BONE_HIPS),
                             reach(first, TAC_BONE_RIGHT_UPPER_LEG, TAC_BONE_HIPS));
    fit->hips_height = leg * (1 + ANKLE_HEIGHT) + fmaxf(quat_unrotate(hips, rise).y / 2, -leg / 2);

    float *floors = malloc(motion->count * sizeof *floors);
    if (!floors)
        return fail_memory(at);
    for (size_t i = 0; i < motion->count; i++)
        floors[i] = lowest_flesh(motion, &motion->frames[i], up, leg);
    floats_sort(floors, motion->count);
    fit->floor = floors[(size_t)(GROUNDED * (float)motion->count)];
    free(floors);
    return true;
}

void capture_pose(const capture_frame *frame, const capture_fit *fit, clip_pose *pose)
{
    tac_vec3 hips = quat_rotate(fit->stand, frame->joints[TAC_BONE_HIPS].position);
    *pose = (clip_pose){.hips = vec3_scale(vec3(hips.x, hips.y - fit->floor, hips.z), 1 / fit->hips_height)};
    for (int bone = 0; bone < BONES; bone++)
        pose->rotations[bone] = quat_mul(fit->stand, quat_mul(frame->joints[bone].rotation, fit->to_t_pose[bone]));
}
