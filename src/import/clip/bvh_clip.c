/* From a BVH file's joints and channels to a clip. */
#include "import/avatar/humanoid.h"
#include "import/clip/bvh.h"
#include "import/clip/capture.h"
#include "import/clip/keys.h"

typedef struct bvh_reading {
    bvh file;
    int32_t joints[BONES];
    int32_t hand_tips[2];
    bool adds_offset[CLIP_MAX_JOINTS];
    capture motion;
} bvh_reading;

static const tac_vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* Position channels replace the offset, or in some files add to it. */
static tac_pose local_pose(const bvh_joint *joint, const float *row, bool adds_offset)
{
    tac_pose pose = pose_at(joint->offset);
    for (uint32_t i = 0; row && i < joint->count; i++) {
        tac_vec3 axis = AXES[joint->channels[i] % 3];
        float value = row[joint->first + i];
        if (joint->channels[i] < BVH_ROTATION)
            pose.position = vec3_mad(adds_offset ? pose.position : vec3_reject(pose.position, axis), axis, value);
        else if (joint->channels[i] < BVH_SCALE)
            pose.rotation = quat_mul(pose.rotation, quat_about(axis, value * DEGREES));
    }
    return pose;
}

/* A NULL row is the zero pose. */
static void pose_frame(const bvh_reading *reading, const float *row, capture_frame *frame)
{
    tac_pose poses[CLIP_MAX_JOINTS];
    for (size_t i = 0; i < reading->file.joints.count; i++) {
        const bvh_joint *joint = &reading->file.joints.items[i];
        poses[i] = pose_mul(joint->parent >= 0 ? poses[joint->parent] : POSE_IDENTITY,
                            local_pose(joint, row, reading->adds_offset[i]));
    }
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        frame->joints[bone] = reading->joints[bone] >= 0 ? poses[reading->joints[bone]] : POSE_IDENTITY;
    for (int side = 0; side < 2; side++)
        frame->hand_tips[side] = poses[reading->hand_tips[side]].position;
}

static int32_t only_child_or_self(const bvh *file, int32_t joint)
{
    int32_t child = joint, count = 0;
    for (int32_t i = 0; i < (int32_t)file->joints.count; i++) {
        child = file->joints.items[i].parent == joint ? i : child;
        count += file->joints.items[i].parent == joint;
    }
    return count == 1 ? child : joint;
}

static bool match_joints(bvh_reading *reading, const location *at)
{
    const bvh *file = &reading->file;
    named_joint named[CLIP_MAX_JOINTS];
    for (size_t i = 0; i < file->joints.count; i++) {
        const bvh_joint *joint = &file->joints.items[i];
        named[i] = (named_joint){joint->name, joint->parent, true};
        tac_vec3 first = local_pose(joint, file->values.items, false).position;
        reading->adds_offset[i] = vec3_length(first) < vec3_distance(first, joint->offset) / 2;
    }
    humanoid_match(named, file->joints.count, reading->joints);
    if (!humanoid_check(reading->joints, at))
        return false;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        int32_t *hand = &reading->joints[bone_on(side, TAC_BONE_LEFT_HAND)];
        reading->hand_tips[side] = only_child_or_self(file, *hand);

        /* A finger of one joint is a marker that stands for the whole hand. */
        for (int first = 1; first <= TAC_BONE_LEFT_LITTLE_PROXIMAL - TAC_BONE_LEFT_HAND; first += 3)
            hand[first] = hand[first + 1] < 0 ? -1 : hand[first];
    }
    reading->motion.present = humanoid_present(reading->joints);
    return true;
}

/* A file with too many frames keeps an even spread of them. */
static size_t frame_of(const bvh_reading *reading, size_t key)
{
    return key == 0 ? 0 : (size_t)((uint64_t)key * (reading->file.frame_count - 1) / (reading->motion.count - 1));
}

static bool pose_frames(bvh_reading *reading, const location *at)
{
    capture *motion = &reading->motion;
    motion->count = reading->file.frame_count < CLIP_MAX_KEYS ? reading->file.frame_count : CLIP_MAX_KEYS;
    motion->frames = malloc(motion->count * sizeof *motion->frames);
    if (!motion->frames)
        return fail_memory(at);
    pose_frame(reading, NULL, &motion->zero);
    for (size_t key = 0; key < motion->count; key++)
        pose_frame(reading, reading->file.values.items + frame_of(reading, key) * reading->file.width,
                   &motion->frames[key]);
    return true;
}

static float greatest_turn(const capture_frame *from, const capture_frame *to)
{
    float most = 0;
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        if (!bone_is_finger(bone))
            most = fmaxf(most, quat_angle(from->joints[bone].rotation, to->joints[bone].rotation));
    return most;
}

/* Many collections put a T-pose before the motion, which nobody could leave in one frame. */
static bool starts_with_a_still(const bvh_reading *reading)
{
    const capture_frame *frames = reading->motion.frames;
    if (reading->motion.count < 10 || reading->file.frame_time > 1.0 / 20)
        return false;
    float jump = greatest_turn(&frames[0], &frames[1]);
    return jump > 45 * DEGREES && jump > 4 * greatest_turn(&frames[1], &frames[2]);
}

static bool add_keys(const bvh_reading *reading, tac_clip *clip, const location *at)
{
    const capture *motion = &reading->motion;
    capture_fit fit;
    if (!capture_measure(motion, &fit, at))
        return false;
    size_t first = starts_with_a_still(reading);
    clip_pose pose;
    capture_pose(&motion->frames[first], &fit, &pose);
    tac_pose start = clip_find_start(&pose);
    for (size_t key = 0; key < motion->count; key++) {
        capture_pose(&motion->frames[key > 0 ? key : first], &fit, &pose);
        clip_move_pose(&pose, start);
        if (!clip_add_key(clip, (float)((double)frame_of(reading, key) * reading->file.frame_time), &pose, at))
            return false;
    }
    clip->info.frame_count = reading->file.frame_count;
    return true;
}

tac_clip *bvh_read_clip(const byte_array *text, document *in)
{
    const location *root = AT_ROOT(in);
    bvh_reading reading = {0};
    tac_clip *clip = NULL;
    if (bvh_parse(&reading.file, text->items, text->count, in) && match_joints(&reading, root) &&
        pose_frames(&reading, root))
        clip = clip_create("BVH", reading.motion.present, 0, root);
    if (clip && !add_keys(&reading, clip, root)) {
        tac_clip_release(clip);
        clip = NULL;
    }
    free(reading.motion.frames);
    bvh_free(&reading.file);
    return clip;
}
