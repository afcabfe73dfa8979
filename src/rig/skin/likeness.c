#include "rig/skin/likeness.h"

#include "base/error.h"

/* Of the cube of the height. A person has about 0.013. */
#define LEAST_VOLUME 0.001f

/* Whether the skin comes near to the middle of the way from one joint to another. */
static bool covers(const skin *field, tac_bone from, tac_bone to)
{
    const tac_pose *rest = field->bones.rest;
    tac_skin_hit hit;
    return skin_probe_near(field, rest, field->carried, vec3_lerp(rest[from].position, rest[to].position, 0.5f),
                           0.03f * field->bones.height, &hit);
}

/* Counts a limb's bone if it has flesh along its middle, and again if that is all to one side of it. */
static void count_limb(const flesh *body, tac_bone bone, int *fleshed, int *beside)
{
    patch patches[MAX_PATCHES];
    float area;
    size_t count = flesh_sample(body, bone, patches, &area), kept = 0;
    tac_vec3 axis = vec3_direction(bone_axis(body->bones, bone), VEC3_UP);
    float length = vec3_length(body->bones->offsets[bone + 1]);
    for (size_t i = 0; i < count; i++) {
        float along = vec3_dot(patches[i].point, axis);
        if (along > 0.4f * length && along < 0.8f * length)
            patches[kept++] = patches[i];
    }
    *fleshed += kept > 0;
    *beside += kept > 0 && SIMD_CHOOSE(body->path, patches_surround)(patches, kept, VEC3_ZERO, axis) < 0.5f;
}

static bool misses_its_limbs(const flesh *body)
{
    int fleshed = 0, beside = 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        for (int i = 0; i < 2; i++) {
            count_limb(body, bone_on(side, TAC_BONE_LEFT_UPPER_ARM) + i, &fleshed, &beside);
            count_limb(body, bone_on(side, TAC_BONE_LEFT_UPPER_LEG) + i, &fleshed, &beside);
        }
    return 2 * beside > fleshed;
}

/* The share of the mesh's area that is well away from the skin. */
static float share_missed(const skin *field, const flesh *body)
{
    const tac_pose *rest = field->bones.rest;
    float whole = 0, missed = 0;
    FOR_EACH_BONE(bone, field->carried) {
        patch patches[MAX_PATCHES];
        float area;
        size_t count = flesh_sample(body, bone, patches, &area);
        for (size_t i = 0; i < count; i++) {
            float distance = skin_probe(field, rest, pose_apply(rest[bone], patches[i].point)).distance;
            missed += fabsf(distance) > 0.005f * field->bones.height ? area / count : 0;
        }
        whole += area;
    }
    return missed / whole;
}

bool likeness_check(const skin *field, const flesh *body, tac_error *error)
{
    if (!field->carried)
        return error_set(error, TAC_ERROR_INVALID, "the mesh isn't a body: no surface is bound to its bones");
    if (!covers(field, TAC_BONE_HIPS, TAC_BONE_CHEST) && !covers(field, TAC_BONE_SPINE, TAC_BONE_HEAD))
        return error_set(error, TAC_ERROR_INVALID, "the mesh isn't a body: there is nothing round its spine");
    float height = field->bones.height;
    if (!(field->volume > LEAST_VOLUME * height * height * height))
        return error_set(error, TAC_ERROR_INVALID, "the mesh isn't a body: it holds only %.2f litres, at %.2f m tall",
                         field->volume * 1000, height);
    /* Neither is enough: thin limbs may be rigged off centre, and clothes hide much of a mesh. */
    if (misses_its_limbs(body) && share_missed(field, body) > 0.25f)
        return error_set(error, TAC_ERROR_INVALID, "the mesh isn't a body: its parts don't go round its arms and legs");
    return true;
}
