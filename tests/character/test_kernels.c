/* The SIMD kernels: against plain code, and each path against the other. */
#include "character/planner.h"
#include "rig/skin/field.h"
#include "support/cast.h"
#include "support/outfits.h"

#include <string.h>

enum {
    POINTS = 600,
};

static float seeded(uint32_t *seed, float half)
{
    return (2 * seeded_share(seed) - 1) * half;
}

static tac_vec3 seeded_vec3(uint32_t *seed, float half)
{
    float x = seeded(seed, half), y = seeded(seed, half);
    return vec3(x, y, seeded(seed, half));
}

/* Round each joint in turn: from on it to far off, and with and without a range. */
static void make_queries(const tac_pose joints[BONES], skin_query queries[POINTS])
{
    const float spreads[] = {0, 0.01f, 0.05f, 0.1f, 0.1f, 0.5f, 30},
                ranges[] = {INFINITY, 0.03f, INFINITY, 0, -0.01f, INFINITY};
    uint32_t seed = 1;
    for (size_t i = 0; i < POINTS; i++)
        queries[i] =
            (skin_query){vec3_add(joints[i % BONES].position, seeded_vec3(&seed, spreads[i % COUNT_OF(spreads)])),
                         ranges[i % COUNT_OF(ranges)]};
}

static void skip_without_avx2(void)
{
    if (simd_best() != SIMD_AVX2)
        skip();
}

static void check_paths(const measured *avatar)
{
    skin *portable = skin_measure_by(SIMD_PORTABLE, &avatar->file.bones, &avatar->file.mesh, NULL);
    const skin *fields[2] = {avatar->field, portable};
    tac_pose joints[BONES];
    pose_limbs(&avatar->file.bones, 80, 90, 90, joints);
    skin_query queries[POINTS];
    make_queries(joints, queries);
    byte_array bytes[2] = {0};
    for (int i = 0; i < 2; i++) {
        tac_skin_hit hits[POINTS] = {0};
        skin_probe_many(fields[i], joints, ~(bone_set)0, queries, POINTS, hits);
        assert_true(skin_pack(fields[i], &bytes[i]) && bytes_append(&bytes[i], hits, sizeof hits));
        FOR_EACH_BONE(bone, skin_bones(fields[i])) {
            tac_vec3 farthest = skin_farthest(fields[i], bone, queries[bone].point);
            assert_true(bytes_append(&bytes[i], &farthest, sizeof farthest));
        }
    }
    assert_int_equal(bytes[0].count, bytes[1].count);
    assert_memory_equal(bytes[0].items, bytes[1].items, bytes[0].count);
    array_free(&bytes[0]);
    array_free(&bytes[1]);
    skin_destroy(portable);
}

TEST(both_paths_measure_and_probe_a_skin_alike_bit_for_bit)
{
    skip_without_avx2();
    measured dressed = outfit_skirt(true);
    check_paths(&dressed);
    outfit_free(&dressed);
}

static float distance_to_every_triangle(const grid *g, tac_vec3 point)
{
    float least = INFINITY;
    for (int row = 0; row + 1 < g->rows; row++)
        for (int column = 0; column < g->shape.columns; column++)
            for (int half = 0; half < 2; half++) {
                triangle t = {{grid_point(g, row, column), grid_point(g, row + half, column + !half),
                               grid_point(g, row + 1, column + 1)}};
                least = lesser(triangle_distance_squared(&t, point), least);
            }
    return sqrtf(least);
}

static float farthest_of_every_point(const grid *g, tac_vec3 way)
{
    float most = -INFINITY;
    for (int i = 0; i < grid_size(g); i++)
        most = greater(
            most, vec3_dot(pose_apply(g->shape.frame, grid_point(g, i / g->shape.columns, i % g->shape.columns)), way));
    return most;
}

TEST(a_search_passes_over_nothing_that_matters)
{
    const measured *robot = measured_avatar("robot.vrm");
    const tac_pose *rest = robot->file.bones.rest;
    uint32_t seed = 2;
    FOR_EACH_BONE(bone, skin_bones(robot->field)) {
        const grid *g = robot->field->grids[bone];
        tac_vec3 on_skin =
            grid_point(g, (int)(seeded_share(&seed) * g->rows), (int)(seeded_share(&seed) * g->shape.columns));
        const tac_vec3 points[] = {bone % 2 ? on_skin : grid_point(g, TILE / 2, TILE / 2),
                                   vec3(0, seeded(&seed, 2 * g->shape.length), 0),
                                   vec3_add(on_skin, seeded_vec3(&seed, 0.01f)), seeded_vec3(&seed, 0.3f)};
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            tac_skin_hit hit;
            tac_vec3 point = pose_apply(rest[bone], pose_apply(g->shape.frame, points[i]));
            assert_true(skin_probe_near(robot->field, rest, BONE_BIT(bone), point, INFINITY, &hit));
            assert_near(fabsf(hit.distance), distance_to_every_triangle(g, points[i]), 0.01f * MM);
        }
        tac_vec3 way = seeded_vec3(&seed, 1);
        assert_near(vec3_dot(skin_farthest(robot->field, bone, way), way), farthest_of_every_point(g, way), 0.01f * MM);
    }
}

TEST(probes_made_together_give_the_least_of_each_bone_alone)
{
    const measured *robot = measured_avatar("robot.vrm");
    tac_pose joints[BONES];
    pose_limbs(&robot->file.bones, 80, 90, 90, joints);
    skin_query queries[POINTS];
    make_queries(joints, queries);
    tac_skin_hit hits[POINTS], alone;
    skin_probe_many(robot->field, joints, ~(bone_set)0, queries, POINTS, hits);
    for (int i = 0; i < POINTS; i++) {
        float least = queries[i].range;
        FOR_EACH_BONE(bone, skin_bones(robot->field))
            if (skin_probe_near(robot->field, joints, BONE_BIT(bone), queries[i].point, least, &alone))
                least = alone.distance;
        assert_near(hits[i].bone == TAC_NO_BONE ? queries[i].range : hits[i].distance, least, 0.02f * MM);
    }
}

TEST(many_points_are_probed_into_hits_of_the_callers_size)
{
    stage set = stage_open(90, NULL);
    tac_character kai = add_character(&set, (tac_character_def){.pose = POSE_IDENTITY});
    struct {
        uint32_t struct_size;
        float distance;
    } shorter[70] = {{sizeof *shorter, 0}};
    tac_vec3 points[COUNT_OF(shorter)];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = vec3(0.05f, 0.025f * (float)i, i ? -0.1f : 1e20f);
    void *hits = shorter;
    assert_true(tac_character_probe_many(set.world, kai, points, COUNT_OF(points), hits));
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        assert_int_equal(shorter[i].struct_size, sizeof *shorter);
        assert_near(shorter[i].distance, skin_at(&set, kai, points[i]).distance, i ? 0.001f * MM : 1e15f);
    }
    assert_true(tac_character_probe_many(set.world, kai, NULL, 0, NULL));
    assert_false(tac_character_probe_many(set.world, kai, points, 1, &(tac_skin_hit){0}));
    assert_false(tac_character_probe_many(set.world, (tac_character){0}, points, 1, hits));
    points[69].y = NAN;
    assert_false(tac_character_probe_many(set.world, kai, points, COUNT_OF(points), hits));
    stage_close(&set);
}

/* ---- The lookahead ---- */

static const balance_model ADULT = {.omega = 3.2f,
                                    .scale = 1,
                                    .ahead = 0.16f,
                                    .behind = 0.06f,
                                    .half_width = 0.045f,
                                    .rest = 0.04f,
                                    .half_stance = 0.1f,
                                    .half_hips = 0.09f,
                                    .thigh = 0.07f,
                                    .leg = 0.8f,
                                    .pace = 1};

typedef struct shove {
    footing feet[2];
    pendulum mass;
    swing_task tasks[MAX_FIRST_STEPS];
    int count;
} shove;

static shove seeded_shove(uint32_t *seed)
{
    shove made;
    float yaw = seeded(seed, PI);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        made.feet[side].place = vec3_mad(seeded_vec3(seed, 0.12f), outward_of(yaw, side), 0.1f);
        made.feet[side].yaw = yaw + seeded(seed, 0.4f);
    }
    made.mass.place = level(seeded_vec3(seed, 0.1f));
    made.mass.velocity = level(seeded_vec3(seed, 1.5f));
    made.count = planner_first_steps(made.feet, 3, made.tasks);
    return made;
}

TEST(both_paths_look_ahead_alike_bit_for_bit)
{
    skip_without_avx2();
    uint32_t seed = 3;
    for (int i = 0; i < 300; i++) {
        shove s = seeded_shove(&seed);
        struct {
            float costs[MAX_FIRST_STEPS];
            tac_vec3 catching, reached;
        } found[2] = {0};
        for (simd_path path = SIMD_PORTABLE; path <= SIMD_AVX2; path++) {
            SIMD_CHOOSE(path, look_ahead)(&ADULT, s.feet, s.mass, s.tasks, s.count, found[path].costs);
            found[path].catching = SIMD_CHOOSE(path, place_to_catch)(&ADULT, &s.tasks[i % s.count], s.mass);
            found[path].reached =
                SIMD_CHOOSE(path, place_within_reach)(&ADULT, &s.tasks[i % s.count], s.mass.place, s.mass.velocity);
        }
        assert_memory_equal(&found[0], &found[1], sizeof *found);
    }
}

/* One way at a time, by the laws that the body then follows. */
static float plain_cost(const footing from[2], pendulum mass, swing_task task, int steps)
{
    footing feet[2] = {from[0], from[1]};
    tac_vec3 pressure = pressure_to_rest(&ADULT, capture_point(&ADULT, mass), sole_middle(&ADULT, task.stance));
    mass = pendulum_after(&ADULT, mass, soles_nearest(&ADULT, &task.stance, 1, 0, pressure), catching_seconds(&ADULT));
    feet[task.foot] = (footing){step_to_catch(&ADULT, &task, mass), task.yaw};
    tac_vec3 hip = vec3_mad(mass.place, outward_of(task.yaw, !task.foot), ADULT.half_hips);
    if (level_distance(hip, task.stance.place) > 0.85f * ADULT.leg + ADULT.rest)
        return INFINITY;
    float cost = level_distance(feet[task.foot].place, from[task.foot].place) / ADULT.leg +
                 (task.cross == CROSS_NOT ? 0.3f : 0.65f);
    if (planner_is_caught(&ADULT, feet, capture_point(&ADULT, mass)))
        return cost;
    float rest = INFINITY;
    for (crossing cross = CROSS_NOT; steps > 1 && cross <= (task.cross == CROSS_NOT ? CROSS_BEHIND : CROSS_NOT);
         cross++)
        rest =
            fminf(rest, plain_cost(feet, mass, (swing_task){!task.foot, cross, feet[task.foot], task.yaw}, steps - 1));
    return cost + rest;
}

TEST(the_lookahead_foresees_what_the_body_would_do)
{
    uint32_t seed = 4;
    int lost = 0, slow = 0;
    for (int i = 0; i < 100; i++) {
        shove s = seeded_shove(&seed);
        float costs[MAX_FIRST_STEPS];
        SIMD_CHOOSE(simd_best(), look_ahead)(&ADULT, s.feet, s.mass, s.tasks, s.count, costs);
        for (int k = 0; k < s.count; k++) {
            assert_near(fminf(costs[k], 100), fminf(plain_cost(s.feet, s.mass, s.tasks[k], 4), 100), 1e-3f);
            lost += isinf(costs[k]) != 0;
            slow += costs[k] > 3 && costs[k] < 100;
        }
    }
    assert_above(lost, 20);
    assert_above(slow, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_paths_measure_and_probe_a_skin_alike_bit_for_bit),
        cmocka_unit_test(a_search_passes_over_nothing_that_matters),
        cmocka_unit_test(probes_made_together_give_the_least_of_each_bone_alone),
        cmocka_unit_test(many_points_are_probed_into_hits_of_the_callers_size),
        cmocka_unit_test(both_paths_look_ahead_alike_bit_for_bit),
        cmocka_unit_test(the_lookahead_foresees_what_the_body_would_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
