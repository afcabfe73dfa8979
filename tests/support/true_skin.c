#include "support/true_skin.h"

#include "import/files.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

#define LEAF 8

const measured *measured_avatar(const char *name)
{
    static struct {
        const char *name;
        measured avatar;
    } kept[16];
    size_t slot = 0;
    for (; kept[slot].name; slot++)
        if (!strcmp(kept[slot].name, name))
            return &kept[slot].avatar;
    assert_true(slot + 1 < COUNT_OF(kept));

    char path[1024];
    if (strchr(name, '/'))
        snprintf(path, sizeof path, "%s", data_path(name));
    else
        snprintf(path, sizeof path, "%s/%s", ROBOT_DIR, name);
    byte_array bytes = {0};
    measured *made = &kept[slot].avatar;
    document in;
    assert_ok(document_open(&in, NULL, name, &made->error), &made->error);
    assert_ok(file_read_whole(path, SIZE_MAX - 1, &bytes, AT_ROOT(&in)), &made->error);
    assert_ok(avatar_file_read(&made->file, (byte_span){(void *)bytes.items, bytes.count}, &in), &made->error);
    array_free(&bytes);
    made->field = skin_measure(&made->file.bones, &made->file.mesh, &made->error);
    assert_ok(made->field, &made->error);
    kept[slot].name = name;
    return made;
}

void pose_limbs(const skeleton *bones, float arms_down, float elbows, float knees, tac_pose joints[BONES])
{
    tac_quat turns[BONES];
    for (int bone = 0; bone < BONES; bone++)
        turns[bone] = QUAT_IDENTITY;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        float sign = side == TAC_LEFT ? 1 : -1;
        turns[bone_on(side, TAC_BONE_LEFT_UPPER_ARM)] = quat_about(VEC3_FORWARD, -sign * arms_down * DEGREES);
        turns[bone_on(side, TAC_BONE_LEFT_LOWER_ARM)] = quat_about(VEC3_UP, -sign * elbows * DEGREES);
        turns[bone_on(side, TAC_BONE_LEFT_UPPER_LEG)] = quat_about(VEC3_X, knees / 2 * DEGREES);
        turns[bone_on(side, TAC_BONE_LEFT_LOWER_LEG)] = quat_about(VEC3_X, -knees * DEGREES);
    }
    joints[TAC_BONE_HIPS] = pose_at(bones->offsets[TAC_BONE_HIPS]);
    for (tac_bone bone = TAC_BONE_SPINE; bone < (tac_bone)BONES; bone++)
        joints[bone].rotation = quat_mul(joints[tac_bone_parent(bone)].rotation, turns[bone]);
    skeleton_pose(bones, 1, joints);
}

/* Moves the triangles whose first corners are lower along an axis before the middle one. */
static void halve(triangle *triangles, int count, tac_vec3 axis)
{
    for (int low = 0, high = count - 1; low < high;) {
        float pivot = vec3_dot(triangles[(low + high) / 2].at[0], axis);
        int i = low, j = high;
        while (i <= j) {
            while (vec3_dot(triangles[i].at[0], axis) < pivot)
                i++;
            while (vec3_dot(triangles[j].at[0], axis) > pivot)
                j--;
            if (i <= j) {
                triangle swapped = triangles[i];
                triangles[i++] = triangles[j];
                triangles[j--] = swapped;
            }
        }
        low = count / 2 > j ? i : low;
        high = count / 2 < i ? j : high;
    }
}

static void build(true_skin *truth, size_t node, triangle *triangles, size_t count)
{
    extent box = extent_of(triangles[0].at, 3);
    for (size_t i = 1; i < count; i++)
        box = extent_join(box, extent_of(triangles[i].at, 3));
    truth->boxes[node] = box;
    if (count <= LEAF)
        return;
    tac_vec3 size = vec3_sub(box.high, box.low);
    halve(triangles, count, size.x > greater(size.y, size.z) ? VEC3_X : size.y > size.z ? VEC3_UP : VEC3_FORWARD);
    build(truth, 2 * node, triangles, count / 2);
    build(truth, 2 * node + 1, triangles + count / 2, count - count / 2);
}

true_skin true_skin_pose(const skinned_mesh *mesh, const tac_pose joints[BONES])
{
    tac_vec3 *points = calloc(mesh->vertices.count, sizeof *points);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const skinned_vertex *v = &mesh->vertices.items[i];
        for (int k = 0; k < VERTEX_BONES && v->weights[k] > 0; k++) {
            tac_vec3 moved = pose_apply(joints[v->bones[k]], pose_unapply(mesh->bind[v->bones[k]], v->position));
            points[i] = vec3_mad(points[i], moved, v->weights[k]);
        }
    }
    true_skin truth = {0};
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        triangle t;
        bool hair = false;
        for (int k = 0; k < 3; k++) {
            const skinned_vertex *v = &mesh->vertices.items[mesh->indices.items[i + k]];
            t.at[k] = points[mesh->indices.items[i + k]];
            hair |= v->hair && v->bones[0] == TAC_BONE_HEAD;
        }
        if (!hair && vec3_length(triangle_area(&t)) > 1e-12f)
            assert_true(array_push(&truth.triangles, t));
    }
    free(points);

    size_t count = truth.triangles.count;
    truth.boxes = malloc((count + 2) * sizeof *truth.boxes);
    truth.totals = malloc((count + 1) * sizeof *truth.totals);
    if (count)
        build(&truth, 1, truth.triangles.items, count);
    for (size_t i = 0; i < count; i++)
        truth.totals[i] = (i ? truth.totals[i - 1] : 0) + vec3_length(triangle_area(&truth.triangles.items[i]));
    return truth;
}

void true_skin_free(true_skin *truth)
{
    array_free(&truth->triangles);
    free(truth->boxes);
    free(truth->totals);
}

static float box_distance_squared(extent box, tac_vec3 point)
{
    tac_vec3 gap = extent_gap(box, (extent){point, point});
    return vec3_dot(gap, gap);
}

static float nearest(const extent *boxes, size_t node, const triangle *some, size_t count, tac_vec3 point, float best)
{
    if (box_distance_squared(boxes[node], point) >= best)
        return best;
    if (count <= LEAF) {
        for (size_t i = 0; i < count; i++)
            best = lesser(best, triangle_distance_squared(&some[i], point));
        return best;
    }
    int first = box_distance_squared(boxes[2 * node + 1], point) < box_distance_squared(boxes[2 * node], point);
    for (int i = 0; i < 2; i++)
        best = i ^ first ? nearest(boxes, 2 * node + 1, some + count / 2, count - count / 2, point, best)
                         : nearest(boxes, 2 * node, some, count / 2, point, best);
    return best;
}

float true_distance(const true_skin *truth, tac_vec3 point)
{
    return sqrtf(nearest(truth->boxes, 1, truth->triangles.items, truth->triangles.count, point, INFINITY));
}

static bool meets_box(extent box, tac_vec3 from, tac_vec3 way)
{
    tac_vec3 a = vec3((box.low.x - from.x) / way.x, (box.low.y - from.y) / way.y, (box.low.z - from.z) / way.z);
    tac_vec3 b = vec3((box.high.x - from.x) / way.x, (box.high.y - from.y) / way.y, (box.high.z - from.z) / way.z);
    float enters = greater(greater(lesser(a.x, b.x), lesser(a.y, b.y)), greater(lesser(a.z, b.z), 0));
    return !(enters > lesser(lesser(greater(a.x, b.x), greater(a.y, b.y)), greater(a.z, b.z)));
}

static float cast(const extent *boxes, size_t node, const triangle *some, size_t count, tac_vec3 from, tac_vec3 way)
{
    if (!meets_box(boxes[node], from, way))
        return INFINITY;
    if (count > LEAF)
        return lesser(cast(boxes, 2 * node, some, count / 2, from, way),
                      cast(boxes, 2 * node + 1, some + count / 2, count - count / 2, from, way));
    float first = INFINITY;
    for (const triangle *t = some; t < some + count; t++) {
        int turns = 0;
        for (int k = 0; k < 3; k++)
            turns += vec3_dot(way, vec3_cross(vec3_sub(t->at[k], from), vec3_sub(t->at[(k + 1) % 3], t->at[k]))) > 0;
        float along = vec3_dot(vec3_sub(t->at[0], from), triangle_area(t)) / vec3_dot(way, triangle_area(t));
        if (turns % 3 == 0 && along > 0)
            first = lesser(first, along);
    }
    return first;
}

float true_ray(const true_skin *truth, tac_vec3 from, tac_vec3 direction)
{
    return cast(truth->boxes, 1, truth->triangles.items, truth->triangles.count, from, direction);
}

static bool is_outer(const true_skin *truth, plane at)
{
    tac_vec3 from = vec3_mad(at.point, at.normal, 1e-4f);
    float room = true_ray(truth, from, at.normal);
    tac_quat frame = quat_between(VEC3_UP, at.normal);
    for (int i = 0; i < 4 && room > 0.02f && room < INFINITY; i++)
        if (true_ray(truth, from, quat_rotate(frame, vec3(cosf(i * PI / 2), 1, sinf(i * PI / 2)))) == INFINITY)
            return true;
    return room == INFINITY;
}

plane true_outer_point(const true_skin *truth, uint32_t *seed)
{
    for (;;) {
        size_t low = 0, high = truth->triangles.count - 1;
        double area = seeded_share(seed) * truth->totals[high];
        while (low < high)
            if (truth->totals[(low + high) / 2] < area)
                low = (low + high) / 2 + 1;
            else
                high = (low + high) / 2;
        const triangle *t = &truth->triangles.items[low];
        plane at = {triangle_sample(t, (size_t)(seeded_share(seed) * 1000)), triangle_plane(t).normal};
        if (is_outer(truth, at))
            return at;
    }
}

float seeded_share(uint32_t *seed)
{
    *seed = *seed * 747796405U + 2891336453U;
    uint32_t mixed = (*seed >> ((*seed >> 28) + 4) ^ *seed) * 277803737U;
    return (float)((mixed >> 22 ^ mixed) >> 8) / (1 << 24);
}

static int by_value(const void *a, const void *b)
{
    float p = *(const float *)a, q = *(const float *)b;
    return (p > q) - (p < q);
}

float percentile(float *values, size_t count, int percent)
{
    qsort(values, count, sizeof *values, by_value);
    return values[(count - 1) * percent / 100];
}
