#include "support/outfits.h"

#include "support/check.h"

/* A cone without its tip. A radius of zero closes an end. */
typedef struct tube {
    tac_vec3 from, to;
    float radii[2];
    int sides, rings;
    tac_bone bones[2]; /* for its left and right halves */
    bool loose;
} tube;

static void add_tube(skinned_mesh *mesh, tube shape)
{
    tac_quat frame = quat_between(VEC3_UP, vec3_direction(vec3_sub(shape.to, shape.from), VEC3_UP));
    uint32_t first = mesh->vertices.count, sides = shape.sides;
    for (int ring = 0; ring <= shape.rings; ring++)
        for (uint32_t side = 0; side < sides; side++) {
            float along = (float)ring / shape.rings, angle = 2 * PI * (side + 0.5f) / sides;
            tac_vec3 point =
                vec3_mad(vec3_lerp(shape.from, shape.to, along), quat_rotate(frame, vec3(cosf(angle), 0, sinf(angle))),
                         lerp(shape.radii[0], shape.radii[1], along));
            skinned_vertex vertex = {point, {1}, {shape.bones[point.x > 0]}, shape.loose};
            assert_true(array_push(&mesh->vertices, vertex));
            uint32_t a = first + ring * sides + side, b = first + ring * sides + (side + 1) % sides;
            const uint32_t corners[] = {a, a + sides, b + sides, a, b + sides, b};
            for (size_t i = 0; ring < shape.rings && i < COUNT_OF(corners); i++)
                assert_true(array_push(&mesh->indices, corners[i]));
        }
}

static measured begin(bool with_body)
{
    const avatar_file *robot = &measured_avatar("robot.vrm")->file;
    measured made = {.file.bones = robot->bones};
    for (int bone = 0; bone < BONES; bone++)
        made.file.mesh.bind[bone] = robot->mesh.bind[bone];
    for (size_t i = 0; with_body && i < robot->mesh.vertices.count; i++)
        assert_true(array_push(&made.file.mesh.vertices, robot->mesh.vertices.items[i]));
    for (size_t i = 0; with_body && i < robot->mesh.indices.count; i++)
        assert_true(array_push(&made.file.mesh.indices, robot->mesh.indices.items[i]));
    return made;
}

static measured finish(measured made)
{
    made.field = skin_measure(&made.file.bones, &made.file.mesh, &made.error);
    assert_ok(made.field, &made.error);
    return made;
}

measured outfit_skirt(bool on_thighs)
{
    measured made = begin(true);
    skinned_mesh *mesh = &made.file.mesh;
    tac_vec3 hips = mesh->bind[TAC_BONE_HIPS].position, head = mesh->bind[TAC_BONE_HEAD].position;
    tac_vec3 hem = vec3(hips.x, mesh->bind[TAC_BONE_LEFT_LOWER_LEG].position.y + 0.1f, hips.z);
    add_tube(mesh, (tube){hem,
                          hips,
                          {0.32f, 0.17f},
                          48,
                          8,
                          {on_thighs ? TAC_BONE_LEFT_UPPER_LEG : TAC_BONE_HIPS,
                           on_thighs ? TAC_BONE_RIGHT_UPPER_LEG : TAC_BONE_HIPS},
                          true});
    add_tube(mesh, (tube){vec3_add(hips, vec3(0, 0.1f, 0.3f)),
                          vec3_add(head, vec3(0, 0.1f, 0.12f)),
                          {0.08f, 0.05f},
                          12,
                          8,
                          {TAC_BONE_HEAD, TAC_BONE_HEAD},
                          true});
    return finish(made);
}

measured outfit_tail(void)
{
    measured made = begin(true);
    tac_vec3 hips = made.file.mesh.bind[TAC_BONE_HIPS].position;
    add_tube(&made.file.mesh, (tube){vec3_add(hips, vec3(0, 0, 0.08f)),
                                     vec3_add(hips, vec3(0, 0, 0.6f)),
                                     {0.04f, 0.04f},
                                     12,
                                     12,
                                     {TAC_BONE_HIPS, TAC_BONE_HIPS},
                                     true});
    return finish(made);
}

static void add_prism(skinned_mesh *mesh, tac_bone bone, tac_vec3 reach, float radius, int sides)
{
    tac_vec3 joint = mesh->bind[bone].position, from = vec3_mad(joint, reach, 0.04f),
             to = vec3_mad(joint, reach, 0.96f);
    add_tube(mesh, (tube){vec3_mad(joint, reach, 0.039f), from, {0, radius}, sides, 1, {bone, bone}, false});
    add_tube(mesh, (tube){from, to, {radius, radius}, sides, 1, {bone, bone}, false});
    add_tube(mesh, (tube){to, vec3_mad(joint, reach, 0.961f), {radius, 0}, sides, 1, {bone, bone}, false});
}

static tac_vec3 between(const skinned_mesh *mesh, tac_bone from, tac_bone to)
{
    return vec3_sub(mesh->bind[to].position, mesh->bind[from].position);
}

measured outfit_prisms(int sides)
{
    measured made = begin(false);
    skinned_mesh *mesh = &made.file.mesh;
    add_prism(mesh, TAC_BONE_HIPS, between(mesh, TAC_BONE_HIPS, TAC_BONE_CHEST), 0.14f, sides);
    add_prism(mesh, TAC_BONE_CHEST, between(mesh, TAC_BONE_CHEST, TAC_BONE_NECK), 0.15f, sides);
    add_prism(mesh, TAC_BONE_NECK, between(mesh, TAC_BONE_NECK, TAC_BONE_HEAD), 0.04f, sides);
    add_prism(mesh, TAC_BONE_HEAD, vec3(0, 0.2f, 0), 0.1f, sides);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone arm = bone_on(side, TAC_BONE_LEFT_UPPER_ARM), leg = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
        for (int i = 0; i < 2; i++) {
            add_prism(mesh, arm + i, between(mesh, arm + i, arm + i + 1), 0.045f, sides);
            add_prism(mesh, leg + i, between(mesh, leg + i, leg + i + 1), 0.065f, sides);
        }
        add_prism(mesh, arm + 2, vec3_scale(between(mesh, arm + 1, arm + 2), 0.6f), 0.035f, sides);
        add_prism(mesh, leg + 2, vec3_scale(VEC3_FORWARD, 0.2f), 0.05f, sides);
    }
    return finish(made);
}

measured outfit_axes(void)
{
    measured made = begin(false);
    skinned_mesh *mesh = &made.file.mesh;
    const tac_vec3 axes[] = {{0.25f, 0, 0}, {0, -0.25f, 0}, {0, 0, 0.25f}};
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        size_t first = mesh->vertices.count;
        for (size_t i = 0; i < COUNT_OF(axes) && skeleton_has(&made.file.bones, bone) && !bone_is_finger(bone); i++)
            add_prism(mesh, bone, axes[i], 0.05f, 4);
        for (size_t i = first; i < mesh->vertices.count; i++)
            mesh->vertices.items[i].position = vec3_add(mesh->vertices.items[i].position, vec3(0.04f, -0.04f, 0.04f));
    }
    made.field = skin_measure(&made.file.bones, mesh, &made.error);
    return made;
}

void outfit_free(measured *outfit)
{
    skin_destroy(outfit->field);
    array_free(&outfit->file.mesh.vertices);
    array_free(&outfit->file.mesh.indices);
}
