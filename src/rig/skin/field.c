#include "rig/skin/field.h"

#include "base/error.h"

skin *field_create(const skeleton *bones, tac_error *error)
{
    skin *field = calloc(1, sizeof *field);
    if (field)
        field->bones = *bones;
    else
        error_memory(error);
    return field;
}

void skin_destroy(skin *field)
{
    if (!field)
        return;
    for (int bone = 0; bone < BONES; bone++)
        grid_destroy(field->grids[bone]);
    free(field);
}

void field_finish(skin *field)
{
    field->carried = 0;
    for (int bone = 0; bone < BONES; bone++)
        if (field->grids[bone])
            field->carried |= BONE_BIT(bone);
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

void skin_bounds(const skin *field, tac_bone bone, tac_vec3 *low, tac_vec3 *high)
{
    const grid *g = (size_t)bone < BONES ? field->grids[bone] : NULL;
    extent box = {VEC3_ZERO, VEC3_ZERO};
    for (int i = 0; g && i < grid_size(g); i++) {
        tac_vec3 point = pose_apply(g->shape.frame, g->points[i]);
        box = i ? extent_join(box, (extent){point, point}) : (extent){point, point};
    }
    *low = box.low;
    *high = box.high;
}

tac_vec3 skin_farthest(const skin *field, tac_bone bone, tac_vec3 direction)
{
    const grid *g = field->grids[bone];
    tac_vec3 local = quat_unrotate(g->shape.frame.rotation, direction);
    float most = -INFINITY;
    int best = 0;
    for (int i = 0; i < grid_size(g); i++) {
        float along = vec3_dot(g->points[i], local);
        best = along > most ? i : best;
        most = greater(most, along);
    }
    return pose_apply(g->shape.frame, g->points[best]);
}

bool field_holds(const skin *field, const tac_pose joints[BONES], bone_set among, tac_vec3 point, float depth)
{
    FOR_EACH_BONE(bone, among & field->carried) {
        const grid *g = field->grids[bone];
        tac_vec3 offset = vec3_sub(point, joints[bone].position);
        if (vec3_dot(offset, offset) > g->reach * g->reach)
            continue;
        tac_vec3 local = pose_unapply(g->shape.frame, quat_unrotate(joints[bone].rotation, offset));
        if (vec3_equal(extent_gap(g->box, (extent){local, local}), VEC3_ZERO) &&
            grid_project(g, local).distance < -depth)
            return true;
    }
    return false;
}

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
        int tries = bone_is_finger(bone) ? 100 : 1500, inside = 0;
        for (int i = 0; i < tries; i++) {
            tac_vec3 point = vec3_add(g->box.low, vec3(size.x * fraction(0.7548777f * i), size.y * (i + 0.5f) / tries,
                                                       size.z * fraction(0.5698403f * i)));
            inside += grid_project(g, point).distance < 0 &&
                      !field_holds(field, joints, BONE_BIT(bone) - 1, pose_apply(frame, point), 0);
        }
        volume += size.x * size.y * size.z * inside / tries;
    }
    return volume;
}

float skin_volume(const skin *field)
{
    return field->volume;
}
