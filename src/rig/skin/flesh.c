#include "rig/skin/flesh.h"

#include <string.h>

/* From straight down. */
#define HANGING_ARM (15 * DEGREES)

/* A bone still has a place where its weight is this much less than another's. */
#define SHARED_WEIGHT 0.1f

/* Loose cloth that goes this far round its bone is a skirt or a sleeve, which counts. A tail or a ribbon doesn't. */
#define WORN_ROUND 0.65f

/* Eyes and a jaw move within the head's skin. */
static tac_bone carrier(tac_bone bone)
{
    return bone > TAC_BONE_HEAD && bone <= TAC_BONE_JAW ? TAC_BONE_HEAD : bone;
}

static inline float weight_on(const skinned_vertex *vertex, tac_bone bone)
{
    typedef int32_t four_ints __attribute__((vector_size(sizeof(quad))));
    four_ints bones = {vertex->bones[0], vertex->bones[1], vertex->bones[2], vertex->bones[3]};
    quad weights = {vertex->weights[0], vertex->weights[1], vertex->weights[2], vertex->weights[3]};
    int last = bone == TAC_BONE_HEAD ? TAC_BONE_JAW : bone;
    weights = (quad)((four_ints)weights & (bones >= (int)bone) & (bones <= last));
    return (weights[0] + weights[2]) + (weights[1] + weights[3]);
}

static void lower_arms(const skeleton *bones, tac_pose joints[BONES])
{
    memcpy(joints, bones->rest, sizeof bones->rest);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone arm = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
        tac_vec3 shoulder = joints[arm].position;
        tac_vec3 way = vec3_direction(vec3_sub(joints[arm + 1].position, shoulder), VEC3_UP);
        tac_vec3 down = vec3((side == TAC_LEFT ? -1 : 1) * sinf(HANGING_ARM), -cosf(HANGING_ARM), 0);
        tac_pose turn = pose_mul((tac_pose){shoulder, quat_between(way, down)}, pose_inverse(pose_at(shoulder)));
        FOR_EACH_BONE(bone, ~(BONE_BIT(arm) - 1))
            if (bone_side(bone) == side && bone_kind(bone) >= TAC_BONE_LEFT_UPPER_ARM)
                joints[bone] = pose_mul(turn, joints[bone]);
    }
}

/* A pose as a matrix, by its columns. */
typedef struct move {
    quad x, y, z, shift;
} move;

static quad quad_of(tac_vec3 v)
{
    return (quad){v.x, v.y, v.z, 0};
}

static void pose_mesh(const flesh *body, const tac_pose joints[BONES], vertex_group *points)
{
    move moves[BONES];
    for (int bone = 0; bone < BONES; bone++) {
        tac_pose pose = pose_mul(joints[bone], pose_inverse(body->mesh->bind[bone]));
        moves[bone] = (move){quad_of(quat_rotate(pose.rotation, VEC3_X)), quad_of(quat_rotate(pose.rotation, VEC3_UP)),
                             quad_of(quat_rotate(pose.rotation, vec3(0, 0, 1))), quad_of(pose.position)};
    }
    for (size_t i = 0; i < body->mesh->vertices.count; i++) {
        const skinned_vertex *vertex = &body->mesh->vertices.items[i];
        tac_vec3 at = vertex->position;
        quad sum = {0};
        for (int k = 0; k < VERTEX_BONES && vertex->weights[k] > 0; k++) {
            const move *m = &moves[vertex->bones[k]];
            sum += (m->x * at.x + m->y * at.y + m->z * at.z + m->shift) * vertex->weights[k];
        }
        set_lane(points[i / BOXES].places, (int)(i % BOXES), vec3(sum[0], sum[1], sum[2]));
    }
}

/* Whether what hangs loose from some bones goes round the first of them. `hanging` counts each one's vertices. */
static bool is_draped(const flesh *body, const size_t hanging[BONES], bone_set on)
{
    const skinned_mesh *mesh = body->mesh;
    size_t loose = 0, count = 0, seen = 0;
    FOR_EACH_BONE(bone, on)
        loose += hanging[bone];
    patch patches[MAX_PATCHES];
    tac_bone bone = first_bone(on);
    for (size_t i = 0, stride = loose / MAX_PATCHES + 1; seen < loose; i++)
        if (mesh->vertices.items[i].hair && (on & BONE_BIT(body->owners[i])) && seen++ % stride == 0)
            patches[count++].point = pose_unapply(body->bones->rest[bone], flesh_point(body, i));
    return SIMD_CHOOSE(body->path, patches_surround)(patches, count, VEC3_ZERO,
                                                     vec3_direction(bone_axis(body->bones, bone), VEC3_X)) > WORN_ROUND;
}

static bone_set find_draped(const flesh *body)
{
    /* A skirt's panels are often shared out among the legs, and go round none of them. */
    const bone_set skirt = BONE_BIT(TAC_BONE_HIPS) | BONE_BIT(TAC_BONE_LEFT_UPPER_LEG) |
                           BONE_BIT(TAC_BONE_LEFT_LOWER_LEG) | BONE_BIT(TAC_BONE_RIGHT_UPPER_LEG) |
                           BONE_BIT(TAC_BONE_RIGHT_LOWER_LEG);
    size_t hanging[BONES] = {0};
    for (size_t i = 0; i < body->mesh->vertices.count; i++)
        if (body->mesh->vertices.items[i].hair)
            hanging[body->owners[i]]++;
    bone_set draped = 0;
    FOR_EACH_BONE(bone, body->bones->present & ~BONE_BIT(TAC_BONE_HEAD) & ~BONE_BIT(TAC_BONE_NECK))
        if (is_draped(body, hanging, BONE_BIT(bone)))
            draped |= BONE_BIT(bone);
    /* What the hips have then may still be a tail. */
    return is_draped(body, hanging, skirt) ? draped | (skirt & ~BONE_BIT(TAC_BONE_HIPS)) : draped;
}

static inline triangle triangle_of(const flesh *body, uint32_t face)
{
    const uint32_t *corners = &body->mesh->indices.items[3 * (size_t)face];
    return (triangle){{flesh_point(body, corners[0]), flesh_point(body, corners[1]), flesh_point(body, corners[2])}};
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
            tac_vec3 offset = vec3_sub(flesh_point(body, i), body->bones->rest[TAC_BONE_HIPS].position);
            owners |= BONE_BIT(body->owners[i]);
            left_out |= body->mesh->vertices.items[i].hair && !(draped & BONE_BIT(body->owners[i]));
            left_out |= !(vec3_dot(offset, offset) < farthest * farthest);
        }
        if (left_out)
            continue;
        triangle t = triangle_of(body, face);
        body->areas[face] = vec3_length(triangle_area(&t));
        if (!array_push(&body->kept, face))
            return false;
        for (int k = 0; k < 3; k++)
            body->users[body->mesh->indices.items[3 * face + k] / BOXES] |= owners;
        FOR_EACH_BONE(bone, owners)
            if (!array_push(&body->own[bone], face))
                return false;
    }
    return true;
}

bool flesh_gather(flesh *body, simd_path path, const skeleton *bones, const skinned_mesh *mesh)
{
    size_t groups = mesh->vertices.count / BOXES + 1;
    *body = (flesh){path,
                    bones,
                    mesh,
                    groups,
                    .points = calloc(groups, sizeof *body->points),
                    .lowered = calloc(groups, sizeof *body->lowered),
                    .users = calloc(groups, sizeof *body->users),
                    .owners = calloc(groups, BOXES),
                    .areas = calloc(mesh->indices.count / 3 + 1, sizeof *body->areas)};
    if (!body->points || !body->lowered || !body->users || !body->owners || !body->areas)
        return false;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        body->owners[i] = carrier(mesh->vertices.items[i].bones[0]);
    lower_arms(bones, body->lowered_joints);
    pose_mesh(body, bones->rest, body->points);
    pose_mesh(body, body->lowered_joints, body->lowered);
    return list_triangles(body);
}

void flesh_free(flesh *body)
{
    free(body->points);
    free(body->lowered);
    free(body->users);
    free(body->owners);
    free(body->areas);
    array_free(&body->kept);
    for (int bone = 0; bone < BONES; bone++)
        array_free(&body->own[bone]);
}

static float weight_at(const flesh *body, const uint32_t corners[3], tac_vec3 shares, tac_bone bone)
{
    const skinned_vertex *vertices = body->mesh->vertices.items;
    return vec3_dot(shares, vec3(weight_on(&vertices[corners[0]], bone), weight_on(&vertices[corners[1]], bone),
                                 weight_on(&vertices[corners[2]], bone)));
}

bool flesh_belongs(const flesh *body, uint32_t face, tac_vec3 shares, tac_bone bone)
{
    const uint32_t *corners = &body->mesh->indices.items[3 * (size_t)face];
    bone_set rivals = 0;
    /* Halves of a skirt overlap, as nothing under them would close a crack. */
    for (int k = 0; k < 3; k++)
        rivals |= (bone_set)!body->mesh->vertices.items[corners[k]].hair << body->owners[corners[k]];
    float enough = weight_at(body, corners, shares, bone) + SHARED_WEIGHT;
    for (rivals &= ~BONE_BIT(bone); rivals; rivals &= rivals - 1)
        if (weight_at(body, corners, shares, bones_first(rivals)) > enough)
            return false;
    return true;
}

size_t flesh_sample(const flesh *body, tac_bone bone, patch patches[MAX_PATCHES], float *area)
{
    static const triangle of_shares = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const index_array *own = &body->own[bone];
    double total = 0, passed = 0;
    for (size_t i = 0; i < own->count; i++)
        total += body->areas[own->items[i]];
    size_t wanted = bone_is_finger(bone) ? MAX_PATCHES / 4 : MAX_PATCHES, i = 0, count = 0;
    tac_pose joint = body->bones->rest[bone];
    for (size_t tried = 0; total > 0 && tried < wanted; tried++) {
        for (double share = (tried + 0.5) * total; i < own->count && !(share < passed * wanted); i++)
            passed += body->areas[own->items[i]];
        uint32_t face = own->items[i - 1];
        tac_vec3 s = triangle_sample(&of_shares, tried);
        if (!flesh_is_all(body, face, bone) && !flesh_belongs(body, face, s, bone))
            continue;
        triangle t = triangle_of(body, face);
        tac_vec3 point = vec3_mad(vec3_mad(vec3_scale(t.at[0], s.x), t.at[1], s.y), t.at[2], s.z);
        tac_vec3 normal = vec3_scale(triangle_area(&t), 1 / body->areas[face]);
        patches[count++] = (patch){pose_unapply(joint, point), quat_unrotate(joint.rotation, normal)};
    }
    *area = total * count / wanted;
    return count;
}
