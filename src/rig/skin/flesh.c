#include "rig/skin/flesh.h"

/* A bone still has a place where its weight is this much less than another's. */
#define SHARED_WEIGHT 0.1f

/* Loose cloth that goes this far round its bone is a skirt or a sleeve, which counts. A tail or a ribbon doesn't. */
#define WORN_ROUND 0.65f

/* Eyes and a jaw move within the head's skin. */
static tac_bone carrier(tac_bone bone)
{
    return bone > TAC_BONE_HEAD && bone <= TAC_BONE_JAW ? TAC_BONE_HEAD : bone;
}

static float weight_on(const skinned_vertex *vertex, tac_bone bone)
{
    float weight = 0;
    for (int i = 0; i < VERTEX_BONES; i++)
        weight += carrier(vertex->bones[i]) == bone ? vertex->weights[i] : 0;
    return weight;
}

static void put_at_rest(flesh *body)
{
    tac_pose moves[BONES];
    for (int bone = 0; bone < BONES; bone++)
        moves[bone] = pose_mul(body->bones->rest[bone], pose_inverse(body->mesh->bind[bone]));
    for (size_t i = 0; i < body->mesh->vertices.count; i++) {
        const skinned_vertex *vertex = &body->mesh->vertices.items[i];
        tac_vec3 sum = VEC3_ZERO;
        for (int k = 0; k < VERTEX_BONES && vertex->weights[k] > 0; k++)
            sum = vec3_mad(sum, pose_apply(moves[vertex->bones[k]], vertex->position), vertex->weights[k]);
        body->points[i] = sum;
        body->owners[i] = carrier(vertex->bones[0]);
    }
}

/* The bones whose loose parts are worn round them. */
static bone_set find_draped(const flesh *body)
{
    const skinned_vertex *vertices = body->mesh->vertices.items;
    size_t counts[BONES] = {0};
    for (size_t i = 0; i < body->mesh->vertices.count; i++)
        counts[body->owners[i]] += vertices[i].hair;
    bone_set draped = 0;
    FOR_EACH_BONE(bone, body->bones->present & ~BONE_BIT(TAC_BONE_HEAD) & ~BONE_BIT(TAC_BONE_NECK)) {
        patch patches[MAX_PATCHES];
        size_t count = 0, seen = 0, stride = counts[bone] / MAX_PATCHES + 1;
        for (size_t i = 0; seen < counts[bone]; i++)
            if (vertices[i].hair && body->owners[i] == bone && seen++ % stride == 0)
                patches[count++].point = pose_unapply(body->bones->rest[bone], body->points[i]);
        tac_vec3 axis = vec3_direction(bone_axis(body->bones, bone), VEC3_X);
        if (patches_surround(patches, count, VEC3_ZERO, axis) > WORN_ROUND)
            draped |= BONE_BIT(bone);
    }
    return draped;
}

static bool list_triangles(flesh *body)
{
    bone_set draped = find_draped(body);
    float farthest = 4 * body->bones->height;
    for (size_t face = 0; face < body->mesh->indices.count / 3; face++) {
        bone_set owners = 0;
        bool left_out = false;
        for (int k = 0; k < 3; k++) {
            uint32_t i = body->mesh->indices.items[3 * face + k];
            tac_vec3 offset = vec3_sub(body->points[i], body->bones->rest[TAC_BONE_HIPS].position);
            owners |= BONE_BIT(body->owners[i]);
            left_out |= body->mesh->vertices.items[i].hair && !(draped & BONE_BIT(body->owners[i]));
            left_out |= !(vec3_dot(offset, offset) < farthest * farthest);
        }
        if (left_out)
            continue;
        if (!array_push(&body->kept, face))
            return false;
        FOR_EACH_BONE(bone, owners)
            if (!array_push(&body->own[bone], face))
                return false;
    }
    return true;
}

bool flesh_gather(flesh *body, const skeleton *bones, const skinned_mesh *mesh)
{
    *body = (flesh){bones, mesh, .points = calloc(mesh->vertices.count + 1, sizeof *body->points),
                    .owners = calloc(mesh->vertices.count + 1, 1)};
    if (!body->points || !body->owners)
        return false;
    put_at_rest(body);
    return list_triangles(body);
}

void flesh_free(flesh *body)
{
    free(body->points);
    free(body->owners);
    array_free(&body->kept);
    for (int bone = 0; bone < BONES; bone++)
        array_free(&body->own[bone]);
}

static float weight_at(const flesh *body, const uint32_t corners[3], const float shares[3], tac_bone bone)
{
    float weight = 0;
    for (int k = 0; k < 3; k++)
        weight += shares[k] * weight_on(&body->mesh->vertices.items[corners[k]], bone);
    return weight;
}

bool flesh_belongs(const flesh *body, uint32_t face, const float shares[3], tac_bone bone)
{
    const uint32_t *corners = &body->mesh->indices.items[3 * (size_t)face];
    for (int k = 0; k < 3; k++) {
        tac_bone rival = body->owners[corners[k]];
        if (rival != bone &&
            weight_at(body, corners, shares, rival) > weight_at(body, corners, shares, bone) + SHARED_WEIGHT)
            return false;
    }
    return true;
}

static triangle triangle_of(const flesh *body, uint32_t face)
{
    const uint32_t *corners = &body->mesh->indices.items[3 * (size_t)face];
    return (triangle){{body->points[corners[0]], body->points[corners[1]], body->points[corners[2]]}};
}

size_t flesh_sample(const flesh *body, tac_bone bone, patch patches[MAX_PATCHES], float *area)
{
    static const triangle of_shares = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const index_array *own = &body->own[bone];
    double total = 0, passed = 0;
    for (size_t i = 0; i < own->count; i++) {
        triangle t = triangle_of(body, own->items[i]);
        total += vec3_length(triangle_area(&t));
    }
    size_t wanted = bone_is_finger(bone) ? MAX_PATCHES / 4 : MAX_PATCHES, tried = 0, count = 0;
    tac_pose joint = body->bones->rest[bone];
    for (size_t i = 0; i < own->count; i++) {
        triangle t = triangle_of(body, own->items[i]);
        passed += vec3_length(triangle_area(&t));
        for (; tried < wanted && (tried + 0.5) * total < passed * wanted; tried++) {
            tac_vec3 s = triangle_sample(&of_shares, tried);
            tac_vec3 point = vec3_mad(vec3_mad(vec3_scale(t.at[0], s.x), t.at[1], s.y), t.at[2], s.z);
            if (flesh_belongs(body, own->items[i], (float[]){s.x, s.y, s.z}, bone))
                patches[count++] =
                    (patch){pose_unapply(joint, point), quat_unrotate(joint.rotation, triangle_plane(&t).normal)};
        }
    }
    *area = total * count / wanted;
    return count;
}
