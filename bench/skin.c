/* Probing and measuring an avatar's skin, for bench/cases/skin.mjs: skin AVATAR mesh|work|times
 *
 * `mesh` counts its triangles. `work` gives the peer the same mesh, poses, points and rays, with our answers. */
#include "base/hash.h"
#include "import/avatar/avatar_file.h"
#include "import/files.h"
#include "rig/skin/flesh.h"
#include "support/measure.h"

#include <stdio.h>
#include <string.h>

enum {
    FRAMES = 120,
    HAND_POINTS = 25,
    PROBES = 60, /* two hands' points, and the rest further off */
    STROKE_FRAMES = 10,

    /* The mean of so many takes about as long as one of the peer's, so it meets as much of the machine's noise. */
    PROBING_PASSES = 20,
    MEASURING_PASSES = 5,
};

typedef struct frame {
    tac_pose joints[BONES];
    tac_vec3 points[PROBES];
} frame;

typedef struct subject {
    avatar_file file;
    flesh body;
    skin *field;
    frame frames[FRAMES];
} subject;

/* They turn, walk on the spot and wave, and every joint moves a little besides. */
static void pose_at_time(const skeleton *bones, float t, tac_pose joints[BONES])
{
    tac_quat turns[BONES];
    for (int bone = 0; bone < BONES; bone++)
        turns[bone] =
            quat_from_turn(vec3_scale(vec3(sinf(3 * t + bone), sinf(2 * t + 2 * bone), sinf(4 * t + 3 * bone)), 0.08f));
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        float sign = side == TAC_LEFT ? 1 : -1, swing = sign * sinf(PI * t);
        turns[bone_on(side, TAC_BONE_LEFT_UPPER_ARM)] = quat_about(VEC3_FORWARD, -sign * (55 + 20 * swing) * DEGREES);
        turns[bone_on(side, TAC_BONE_LEFT_LOWER_ARM)] = quat_about(VEC3_UP, -sign * (45 - 40 * swing) * DEGREES);
        turns[bone_on(side, TAC_BONE_LEFT_UPPER_LEG)] = quat_about(VEC3_X, (10 + 25 * swing) * DEGREES);
        turns[bone_on(side, TAC_BONE_LEFT_LOWER_LEG)] = quat_about(VEC3_X, -(30 + 25 * swing) * DEGREES);
    }
    joints[TAC_BONE_HIPS] = upright_pose(vec3_mad(bones->offsets[TAC_BONE_HIPS], VEC3_X, 0.2f * t), 0.5f * t);
    for (tac_bone bone = TAC_BONE_SPINE; bone < (tac_bone)BONES; bone++)
        joints[bone].rotation = quat_mul(joints[tac_bone_parent(bone)].rotation, turns[bone]);
    skeleton_pose(bones, 1, joints);
}

static float share(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) / (1 << 24);
}

static triangle posed_face(const skinned_mesh *mesh, const tac_pose joints[BONES], uint32_t face)
{
    triangle t = {0};
    for (int corner = 0; corner < 3; corner++) {
        const skinned_vertex *vertex = &mesh->vertices.items[mesh->indices.items[3 * face + corner]];
        for (int k = 0; k < VERTEX_BONES && vertex->weights[k] > 0; k++) {
            tac_vec3 local = pose_unapply(mesh->bind[vertex->bones[k]], vertex->position);
            t.at[corner] = vec3_mad(t.at[corner], pose_apply(joints[vertex->bones[k]], local), vertex->weights[k]);
        }
    }
    return t;
}

/* By area, among those that aren't under clothes or in the mouth. */
static uint32_t pick_face(const subject *s, uint32_t *seed)
{
    const index_array *kept = &s->body.kept;
    const tac_pose *rest = s->file.bones.rest;
    for (;;) {
        uint32_t face = kept->items[(size_t)(share(seed) * kept->count) % kept->count];
        triangle t = posed_face(&s->file.mesh, rest, face);
        tac_vec3 above = vec3_mad(triangle_sample(&t, 0), triangle_plane(&t).normal, 0.005f);
        if (share(seed) * 0.002f < vec3_length(triangle_area(&t)) && skin_probe(s->field, rest, above).distance > 0)
            return face;
    }
}

/* Two flat hands of 8 by 14 cm slide over the mesh, from 3 mm under it to 12 mm over it where they touch. The other
 * points are 10 to 50 cm from there, as a head and arms are. */
static void make_frames(subject *s)
{
    uint32_t seed = 1, faces[2] = {0};
    for (int i = 0; i < FRAMES; i++) {
        frame *made = &s->frames[i];
        pose_at_time(&s->file.bones, (float)i / 90, made->joints);
        for (int hand = 0; hand < 2; hand++) {
            if (i % STROKE_FRAMES == 0)
                faces[hand] = pick_face(s, &seed);
            triangle t = posed_face(&s->file.mesh, made->joints, faces[hand]);
            tac_pose palm = {triangle_sample(&t, 0), quat_between(VEC3_UP, triangle_plane(&t).normal)};
            float slid = 0.004f * (float)(i % STROKE_FRAMES) - 0.02f;
            tac_vec3 *point = made->points + hand * PROBES / 2;
            for (int k = 0; k < HAND_POINTS; k++)
                *point++ = pose_apply(
                    palm, vec3(0.02f * (k % 5 - 2), 0.015f * share(&seed) - 0.003f, 0.035f * (int)(k / 5 - 2) + slid));
            for (int k = HAND_POINTS; k < PROBES / 2; k++)
                *point++ = pose_apply(
                    palm, vec3(0.4f * share(&seed) - 0.2f, 0.1f + 0.3f * share(&seed), 0.4f * share(&seed) - 0.2f));
        }
    }
}

/* ---- The work, for the peer ---- */

static void print_vec3(tac_vec3 v)
{
    printf("%.7g,%.7g,%.7g", v.x, v.y, v.z);
}

static void print_poses(const tac_pose poses[BONES])
{
    for (int bone = 0; bone < BONES; bone++) {
        tac_quat q = poses[bone].rotation;
        printf(bone ? ",[" : "[[");
        print_vec3(poses[bone].position);
        printf(",%.7g,%.7g,%.7g,%.7g]", q.x, q.y, q.z, q.w);
    }
    printf("]");
}

static void print_faces(const skinned_mesh *mesh, const index_array *faces)
{
    printf("[");
    for (size_t i = 0; i < 3 * faces->count; i++)
        printf(i ? ",%u" : "%u", mesh->indices.items[3 * (size_t)faces->items[i / 3] + i % 3]);
    printf("]");
}

static void print_mesh(const subject *s)
{
    const skinned_mesh *mesh = &s->file.mesh;
    printf("\"vertices\":[");
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const skinned_vertex *v = &mesh->vertices.items[i];
        printf(i ? ",{\"bound\":[" : "{\"bound\":[");
        print_vec3(v->position);
        printf("],\"rest\":[");
        print_vec3(flesh_point(&s->body, i));
        printf("],\"bones\":[%d,%d,%d,%d],\"weights\":[%g,%g,%g,%g]}", v->bones[0], v->bones[1], v->bones[2],
               v->bones[3], v->weights[0], v->weights[1], v->weights[2], v->weights[3]);
    }
    printf("],\"indices\":");
    print_faces(mesh, &s->body.kept);
    printf(",\"bind\":");
    print_poses(mesh->bind);
}

/* A probe is its point and our distance. */
static void print_frames(const subject *s)
{
    printf(",\"frames\":[");
    for (const frame *each = s->frames; each < s->frames + FRAMES; each++) {
        tac_skin_hit hits[PROBES];
        skin_probe_points(s->field, each->joints, each->points, PROBES, hits);
        printf(each > s->frames ? ",{\"joints\":" : "{\"joints\":");
        print_poses(each->joints);
        for (int i = 0; i < PROBES; i++) {
            printf(i ? ",[" : ",\"probes\":[[");
            print_vec3(each->points[i]);
            printf(",%g]", hits[i].distance);
        }
        printf("]}");
    }
    printf("]");
}

/* A ray is its origin, its direction and our radius. */
static void print_rays(const subject *s)
{
    FOR_EACH_BONE(bone, s->field->carried) {
        const grid *g = s->field->grids[bone];
        tac_pose place = pose_mul(s->file.bones.rest[bone], g->shape.frame);
        printf(bone == first_bone(s->field->carried) ? ",\"grids\":[{\"indices\":" : ",{\"indices\":");
        print_faces(&s->file.mesh, &s->body.own[bone]);
        for (int i = 0; i < grid_size(g); i++) {
            int row = i / g->shape.columns, column = i % g->shape.columns;
            printf(i ? ",[" : ",\"rays\":[[");
            print_vec3(pose_apply(place, grid_along_ray(g, row, column, 0)));
            printf(",");
            print_vec3(quat_rotate(place.rotation, grid_direction(g, row, column)));
            printf(",%g]", grid_radius(g, row, column));
        }
        printf("]}");
    }
    printf("]");
}

/* ---- Our times ---- */

/* Seconds a frame. A pose needs no preparing, so the probes are all of it. */
static double time_probes(subject *s, simd_path path, int at_once, uint64_t *hash)
{
    static tac_skin_hit hits[FRAMES][PROBES];
    skin_set_path(s->field, path);
    double start = cpu_seconds();
    for (int i = 0; i < PROBING_PASSES * FRAMES; i++) {
        const frame *each = &s->frames[i % FRAMES];
        for (int first = 0; first < PROBES; first += at_once)
            skin_probe_points(s->field, each->joints, each->points + first, at_once, hits[i % FRAMES] + first);
    }
    double seconds = cpu_seconds() - start;
    *hash = hash_bytes(0, hits, sizeof hits);
    return seconds / (PROBING_PASSES * FRAMES);
}

static double time_measuring(const subject *s, simd_path path, uint64_t *hash)
{
    tac_error error;
    skin *field = NULL;
    double start = cpu_seconds();
    for (int i = 0; i < MEASURING_PASSES; i++) {
        skin_destroy(field);
        field = skin_measure_by(path, &s->file.bones, &s->file.mesh, &error);
        require(field, &error);
    }
    double seconds = cpu_seconds() - start;
    byte_array packed = {0};
    require(skin_pack(field, &packed), &(tac_error){.message = "out of memory"});
    *hash = hash_bytes(0, packed.items, packed.count);
    array_free(&packed);
    skin_destroy(field);
    return seconds / MEASURING_PASSES;
}

static void print_times(subject *s)
{
    uint64_t probed[2], measured[2];
    printf("\"avx2\":%s", simd_best() == SIMD_AVX2 ? "true" : "false");
    printf(",\"singly\":%g", time_probes(s, simd_best(), 1, &probed[0]));
    printf(",\"probing\":%g", time_probes(s, simd_best(), PROBES, &probed[0]));
    printf(",\"portableProbing\":%g", time_probes(s, SIMD_PORTABLE, PROBES, &probed[1]));
    printf(",\"measuring\":%g", time_measuring(s, simd_best(), &measured[0]));
    printf(",\"portableMeasuring\":%g", time_measuring(s, SIMD_PORTABLE, &measured[1]));
    require(probed[0] == probed[1] && measured[0] == measured[1], &(tac_error){.message = "the two paths disagree"});
}

int main(int count, char **args)
{
    require(count == 3, &(tac_error){.message = "usage: skin AVATAR mesh|work|times"});
    static subject s;
    tac_error error;
    document in;
    byte_array bytes = {0};
    require(document_open(&in, NULL, args[1], &error) && file_read_whole(args[1], SIZE_MAX - 1, &bytes, AT_ROOT(&in)) &&
                avatar_file_read(&s.file, (byte_span){(void *)bytes.items, bytes.count}, &in),
            &error);
    array_free(&bytes);
    require(flesh_gather(&s.body, simd_best(), &s.file.bones, &s.file.mesh), &(tac_error){.message = "out of memory"});
    s.field = skin_measure(&s.file.bones, &s.file.mesh, &error);
    if (!strcmp(args[2], "mesh")) {
        printf("{\"triangles\":%zu}\n", s.field ? s.body.kept.count : 0);
        return 0;
    }
    require(s.field, &error);
    make_frames(&s);
    printf("{");
    if (strcmp(args[2], "work") != 0) {
        print_times(&s);
    } else {
        print_mesh(&s);
        print_frames(&s);
        print_rays(&s);
    }
    printf("}\n");
    return 0;
}
