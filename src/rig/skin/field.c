#include "rig/skin/field.h"

#include "base/error.h"

skin *field_create(const skeleton *bones, tac_error *error)
{
    skin *field = calloc(1, sizeof *field);
    if (!field) {
        error_memory(error);
        return NULL;
    }
    field->path = simd_best();
    field->bones = *bones;
    return field;
}

void skin_set_path(skin *field, simd_path path)
{
    field->path = path;
}

void skin_destroy(skin *field)
{
    if (!field)
        return;
    for (int bone = 0; bone < BONES; bone++)
        grid_destroy(field->grids[bone]);
    free(field);
}

static float reach_from_wrist(const skin *field, tac_bone finger, extent from_joint)
{
    tac_vec3 low = from_joint.low, high = from_joint.high;
    float reach = vec3_length(vec3(greater(-low.x, high.x), greater(-low.y, high.y), greater(-low.z, high.z)));
    for (; bone_is_finger(finger); finger = BONE_PARENTS[finger])
        reach += vec3_length(field->bones.offsets[finger]);
    return reach;
}

void field_list_grids(skin *field)
{
    field->carried = 0;
    field->finger_reach[TAC_LEFT] = field->finger_reach[TAC_RIGHT] = 0;
    for (int bone = 0; bone < BONES; bone++) {
        const grid *g = field->grids[bone];
        if (!g)
            continue;
        field->carried |= BONE_BIT(bone);
        bone_boxes *near = &field->near[bone / BOXES];
        int lane = bone % BOXES;
        tac_quat turn = g->shape.frame.rotation;
        tac_vec3 joint = pose_unapply(g->shape.frame, VEC3_ZERO);
        set_lane(near->axes, lane, vec3(turn.x, turn.y, turn.z));
        near->w[lane] = turn.w;
        field->joints_in_grids[bone] = joint;
        extent box = {vec3_sub(g->box.low, joint), vec3_sub(g->box.high, joint)};
        group_set(&near->boxes, lane, box);
        if (bone_is_finger(bone))
            field->finger_reach[bone_side(bone)] =
                greater(field->finger_reach[bone_side(bone)], reach_from_wrist(field, bone, box));
    }
}

void field_finish(skin *field)
{
    field_list_grids(field);
    landmarks_find(&field->marks, field);
}

float field_step(const skeleton *bones)
{
    return clamp(bones->height, 0.01f, 1000) / UINT16_MAX;
}

void field_t_pose(const skin *field, tac_pose joints[BONES])
{
    for (int bone = 0; bone < BONES; bone++)
        joints[bone] = pose_at(field->marks.places[bone]);
}

bone_set skin_bones(const skin *field)
{
    return field->carried;
}

enum {
    SOME_TRIES = 100,
};

static float fraction(float value)
{
    return value - (float)(int)value;
}

/* Counts evenly spread points of each grid's box that are in that grid and in no earlier one. */
float field_measure_volume(const skin *field)
{
    const tac_pose *joints = field->bones.rest;
    float volume = 0;
    FOR_EACH_BONE(bone, field->carried) {
        const grid *g = field->grids[bone];
        tac_vec3 size = vec3_sub(g->box.high, g->box.low);
        tac_pose frame = pose_mul(joints[bone], g->shape.frame);
        int tries = bone_is_finger(bone) ? SOME_TRIES : 15 * SOME_TRIES, inside = 0;
        for (int first = 0; first < tries; first += SOME_TRIES) {
            skin_query queries[SOME_TRIES];
            bone_set insides[SOME_TRIES];
            for (int i = first; i < first + SOME_TRIES; i++) {
                tac_vec3 point = vec3(size.x * fraction(0.7548777f * i), size.y * (i + 0.5f) / tries,
                                      size.z * fraction(0.5698403f * i));
                queries[i - first] = (skin_query){.point = pose_apply(frame, vec3_add(g->box.low, point))};
            }
            SIMD_CHOOSE(field->path, probe_insides)
            (field, joints, 2 * BONE_BIT(bone) - 1, queries, SOME_TRIES, insides);
            for (int i = 0; i < SOME_TRIES; i++)
                inside += insides[i] == BONE_BIT(bone);
        }
        volume += size.x * size.y * size.z * inside / tries;
    }
    return volume;
}

float skin_volume(const skin *field)
{
    return field->volume;
}
