#include "rig/skin/layout.h"

/* About how many rays a whole body gets. */
#define RAYS 56000

static tac_vec3 toward(const skeleton *bones, tac_bone child)
{
    return skeleton_has(bones, child) ? vec3_direction(bones->offsets[child], VEC3_ZERO) : VEC3_ZERO;
}

tac_vec3 bone_axis(const skeleton *bones, tac_bone bone)
{
    tac_bone kind = bone_kind(bone);
    if (bone_side(bone) == TAC_NO_SIDE)
        return VEC3_UP;
    if (kind == TAC_BONE_LEFT_FOOT || kind == TAC_BONE_LEFT_TOES)
        return VEC3_FORWARD;
    if (kind == TAC_BONE_LEFT_HAND)
        return toward(bones, bone_on(bone_side(bone), TAC_BONE_LEFT_MIDDLE_PROXIMAL));
    return tac_bone_parent(bone + 1) == bone ? toward(bones, bone + 1) : VEC3_ZERO;
}

static tac_vec3 middle_of(extent box)
{
    return vec3_lerp(box.low, box.high, 0.5f);
}

/* Moves a frame's Y axis into the middle of the flesh, and tilts it as the flesh leans. */
static tac_pose centred(simd_path path, const patch *patches, size_t count, tac_pose frame, extent box)
{
    tac_vec3 middle = middle_of(box), size = vec3_sub(box.high, box.low);
    tac_pose moved = {pose_apply(frame, middle), frame.rotation};
    extent lower, upper;
    if (size.y > lesser(size.x, size.z) * 1.3f &&
        SIMD_CHOOSE(path, patches_bulk)(patches, count, frame, box.low.y, middle.y, &lower) &&
        SIMD_CHOOSE(path, patches_bulk)(patches, count, frame, middle.y, box.high.y, &upper)) {
        tac_vec3 lean = vec3_direction(vec3_sub(middle_of(upper), middle_of(lower)), VEC3_UP);
        moved = pose_mul(frame,
                         (tac_pose){vec3_lerp(middle_of(lower), middle_of(upper), 0.5f), quat_between(VEC3_UP, lean)});
    }
    /* Flesh on one side only, as a shoulder's may be, says nothing of where the middle is. */
    return SIMD_CHOOSE(path, patches_surround)(patches, count, moved.position, quat_rotate(moved.rotation, VEC3_UP)) >
                   0.7f
               ? moved
               : frame;
}

/* A skirt or a wide sleeve hangs to one side of its limb, and would draw the core out into the air under it. */
static bool is_led_astray(simd_path path, const skeleton *bones, tac_bone bone, const patch *patches, size_t count,
                          tac_pose middle)
{
    tac_bone kind = bone_kind(bone);
    if (kind != TAC_BONE_LEFT_UPPER_LEG && kind != TAC_BONE_LEFT_LOWER_LEG && kind != TAC_BONE_LEFT_UPPER_ARM &&
        kind != TAC_BONE_LEFT_LOWER_ARM)
        return false;
    tac_vec3 axis = vec3_direction(bone_axis(bones, bone), VEC3_UP);
    return vec3_length(vec3_reject(middle.position, axis)) > 0.025f * bones->height &&
           SIMD_CHOOSE(path, patches_surround)(patches, count, VEC3_ZERO, axis) > 0.9f;
}

core core_fit(simd_path path, const skeleton *bones, tac_bone bone, const patch *patches, size_t count, float area)
{
    tac_vec3 sum = VEC3_ZERO;
    for (size_t i = 0; i < count; i++)
        sum = vec3_add(sum, patches[i].point);
    tac_vec3 axis = vec3_direction(bone_axis(bones, bone), vec3_direction(sum, VEC3_UP));
    tac_pose frame = {VEC3_ZERO, quat_between(VEC3_UP, axis)};
    extent box = {VEC3_ZERO, VEC3_ZERO};
    SIMD_CHOOSE(path, patches_bulk)(patches, count, frame, -INFINITY, INFINITY, &box);
    tac_pose middled = centred(path, patches, count, frame, box);
    if (!is_led_astray(path, bones, bone, patches, count, middled))
        frame = middled;
    SIMD_CHOOSE(path, patches_bulk)(patches, count, frame, -INFINITY, INFINITY, &box);

    float half_x = greater(box.high.x, -box.low.x), half_z = greater(box.high.z, -box.low.z);
    float thin = lesser(half_x, half_z), middle = middle_of(box).y, lids[2] = {0, 0};
    axis = quat_rotate(frame.rotation, VEC3_UP);
    for (size_t i = 0; i < count; i++) {
        float height = vec3_dot(vec3_sub(patches[i].point, frame.position), axis);
        float facing = vec3_dot(patches[i].normal, axis);
        if (height < box.low.y + thin || height > box.high.y - thin)
            lids[height > middle] += facing * facing * area / count;
    }
    /* The core stops short of an end that the flesh closes, so that rays meet it squarely. At an open end it goes on,
     * and its cap is a ball in the joint. */
    float insets[2], length = box.high.y - box.low.y;
    for (int i = 0; i < 2; i++)
        insets[i] = thin * clamp(2.5f * lids[i] / (PI * half_x * half_z), 0.25f, 1);
    float least = bones->height / 1000, squeeze = clamp((length - least) / (insets[0] + insets[1]), 0, 1);
    float from = box.low.y + insets[0] * squeeze, to = greater(box.high.y - insets[1] * squeeze, from + least);
    return (core){pose_apply(frame, vec3(0, from, 0)), pose_apply(frame, vec3(0, to, 0)),
                  greater((half_x + half_z) / 2, least), insets[0] * squeeze, insets[1] * squeeze};
}

/* A face and a hand have more detail than a trunk. */
static float fineness(tac_bone bone)
{
    tac_bone kind = bone_kind(bone);
    if (kind == TAC_BONE_HEAD || kind == TAC_BONE_LEFT_HAND)
        return 1.7f;
    return kind == TAC_BONE_LEFT_FOOT || kind == TAC_BONE_LEFT_TOES || kind == TAC_BONE_LEFT_LOWER_ARM ? 1.3f : 1;
}

float cores_cell(const core cores[BONES], bone_set among)
{
    float area = 0;
    FOR_EACH_BONE(bone, among) {
        const core *c = &cores[bone];
        area += 2 * PI * c->radius * (PI * c->radius + vec3_distance(c->from, c->to)) * fineness(bone) * fineness(bone);
    }
    return sqrtf(area / RAYS);
}

grid_shape core_shape(const skeleton *bones, tac_bone bone, const core *c, float cell)
{
    float length = greater(vec3_distance(c->from, c->to), 1e-5f), round = 2 * PI * c->radius;
    cell /= fineness(bone);
    int columns = 4 * (int)clamp(round / cell / 4 + 0.5f, bone_is_finger(bone) ? 4 : 8, MAX_COLUMNS / 4.0f);
    cell = lesser(cell, 1.5f * round / columns);
    return (grid_shape){
        .frame = {c->from, quat_normalize(quat_between(VEC3_UP, vec3_direction(vec3_sub(c->to, c->from), VEC3_UP)))},
        .length = length,
        .step = field_step(bones),
        .columns = columns,
        .cap_rows = columns / 4,
        .tube_rows = (int)clamp(length / cell + 0.5f, 1, MAX_TUBE_ROWS),
    };
}
