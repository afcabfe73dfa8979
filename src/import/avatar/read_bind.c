/* How the pose that an avatar's mesh was bound in differs from its nodes' rest. */
#include "import/avatar/reading.h"
#include "import/gltf/meshes.h"

/* A trunk, head or leg that is turned further than this from the bind pose has been posed. */
#define POSED (2 * DEGREES)

/* The one in use with the most humanoid bones. */
static uint32_t main_skin(const avatar_reading *reading)
{
    const gltf *file = &reading->file;
    uint32_t chosen = GLTF_NONE;
    size_t most = 0;
    for (size_t i = 0; i < file->shown.count; i++) {
        const json_t *node = gltf_item(file, "nodes", file->shown.items[i]);
        uint32_t skin = json_object_get(node, "mesh") ? gltf_index(json_object_get(node, "skin")) : GLTF_NONE, joint;
        if (skin == GLTF_NONE || file->skins[skin].first_wearer != file->shown.items[i])
            continue;
        size_t count = 0;
        for (size_t k = 0; (joint = gltf_joint(file, skin, k)) != GLTF_NONE; k++)
            count += reading->uses[joint].is_bone;
        chosen = count > most ? skin : chosen;
        most = count > most ? count : most;
    }
    return chosen;
}

static bool is_posed(const avatar_reading *reading)
{
    for (tac_bone bone = 0; bone < TAC_BONE_LEFT_SHOULDER; bone++)
        if (quat_angle(reading->unbind[bone].rotation, QUAT_IDENTITY) > POSED)
            return true;
    return false;
}

/* A plain glTF may have been saved in the middle of an animation. The pose that it was bound in is then the better one
 * to measure. `mesh_axes` are those of the mesh's own space, in which that pose stands upright. */
static void measure_as_bound(avatar_reading *reading, tac_quat mesh_axes)
{
    tac_vec3 places[BONES], hips = reading->rest.positions[TAC_BONE_HIPS];
    for (int bone = 0; bone < BONES; bone++)
        places[bone] = quat_unrotate(
            mesh_axes, vec3_sub(pose_unapply(reading->unbind[bone], reading->rest.positions[bone]), hips));
    tac_quat turn = avatar_measure_turn(places, false), level = quat_mul(turn, quat_inverse(mesh_axes));
    for (int bone = 0; bone < BONES; bone++)
        places[bone] = vec3_add(hips, quat_rotate(turn, places[bone]));
    if (!avatar_check_stance(places, reading->rest.present, AT_ROOT(&(document){.error = NULL})))
        return;
    tac_pose unlevel = pose_inverse((tac_pose){vec3_sub(hips, quat_rotate(level, hips)), level});
    for (int bone = 0; bone < BONES; bone++) {
        reading->unbind[bone] = pose_mul(reading->unbind[bone], unlevel);
        reading->rest.positions[bone] = places[bone];
    }
    reading->measures_bind = true;
}

/* A joint's matrix takes the mesh from the bind pose to the rest pose. Their differences from the first bone's are how
 * the two poses differ, whatever units and axes the mesh is in. */
bool avatar_find_bind_pose(avatar_reading *reading)
{
    uint32_t skin = main_skin(reading);
    gltf_placing where = {0};
    bool ok = skin == GLTF_NONE || gltf_place_joints(&reading->file, skin, &where);
    const affine *maps[BONES] = {0};
    for (size_t i = 0; ok && i < where.count; i++) {
        const node_use *use = &reading->uses[gltf_joint(&reading->file, skin, i)];
        if (use->is_bone)
            maps[use->bone] = &where.transforms[i];
    }
    const affine *first = NULL;
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        reading->unbind[bone] = bone == TAC_BONE_HIPS ? POSE_IDENTITY : reading->unbind[tac_bone_parent(bone)];
        first = first ? first : maps[bone];
        if (!maps[bone])
            continue;
        affine back =
            affine_mul(affine_mul(reading->to_body, *first), affine_inverse(affine_mul(reading->to_body, *maps[bone])));
        tac_vec3 rest = reading->rest.positions[bone];
        tac_pose bound = {affine_apply(&back, rest), affine_pose(back).rotation};
        if (pose_is_valid(bound) && vec3_distance(bound.position, rest) < AVATAR_FARTHEST)
            reading->unbind[bone] = pose_mul(pose_at(rest), pose_inverse(bound));
    }
    if (first && !reading->vrm && is_posed(reading))
        measure_as_bound(reading, affine_pose(affine_mul(reading->to_body, *first)).rotation);
    gltf_placing_free(&where);
    return ok;
}
