/* Colliders from meshes that are made here. Every result is also given to a world, which must accept it. */
#include "rig/hull_set.h"
#include "support/stage.h"

#define MOST_HULLS 32
#define SEGMENTS 24
#define TILTED ((tac_pose){{3, -2, 1}, quat_from_turn(vec3(0.4f, 0.9f, -0.3f))})

/* A mesh under construction, then its hulls. What is added, and what is asked, is placed by `pose`. */
typedef struct model {
    tac_pose pose;
    point_array points;
    hull_set hulls;
    convex_hull faces[MOST_HULLS];
} model;

static void add_triangle(model *m, tac_vec3 a, tac_vec3 b, tac_vec3 c)
{
    assert_true(array_push(&m->points, pose_apply(m->pose, a)) && array_push(&m->points, pose_apply(m->pose, b)) &&
                array_push(&m->points, pose_apply(m->pose, c)));
}

static void add_quad(model *m, tac_vec3 a, tac_vec3 b, tac_vec3 c, tac_vec3 d)
{
    add_triangle(m, a, b, c);
    add_triangle(m, a, c, d);
}

static void add_sheet(model *m, tac_vec3 corner, tac_vec3 u, tac_vec3 v, int tiles)
{
    u = vec3_scale(u, 1.0f / tiles);
    v = vec3_scale(v, 1.0f / tiles);
    for (int i = 0; i < tiles; i++) {
        for (int j = 0; j < tiles; j++) {
            tac_vec3 at = vec3_mad(vec3_mad(corner, u, i), v, j);
            add_quad(m, at, vec3_add(at, u), vec3_add(vec3_add(at, u), v), vec3_add(at, v));
        }
    }
}

/* Opposite sides are wound alike, so half of every box is inside out. */
static void add_open_box(model *m, tac_vec3 low, tac_vec3 size, int tiles)
{
    tac_vec3 x = vec3(size.x, 0, 0), y = vec3(0, size.y, 0), z = vec3(0, 0, size.z);
    add_sheet(m, low, x, z, tiles);
    add_sheet(m, low, x, y, tiles);
    add_sheet(m, low, z, y, tiles);
    add_sheet(m, vec3_add(low, z), x, y, tiles);
    add_sheet(m, vec3_add(low, x), z, y, tiles);
}

static void add_block(model *m, tac_vec3 low, tac_vec3 size, int tiles)
{
    add_open_box(m, low, size, tiles);
    add_sheet(m, vec3_mad(low, VEC3_UP, size.y), vec3(size.x, 0, 0), vec3(0, 0, size.z), tiles);
}

static tac_vec3 turned(tac_vec3 point, tac_vec3 axis, float angle)
{
    return quat_rotate(quat_about(axis, angle), point);
}

/* Sweeps a line through an angle about an axis through `centre`. */
static void add_sweep(model *m, const tac_vec3 *line, size_t count, tac_vec3 centre, tac_vec3 axis, float angle)
{
    for (int i = 0; i < SEGMENTS; i++) {
        for (size_t j = 1; j < count; j++) {
            tac_vec3 at[4];
            for (int k = 0; k < 4; k++)
                at[k] = vec3_add(centre, turned(line[j - k / 2], axis, angle * (i + (k == 1 || k == 2)) / SEGMENTS));
            add_quad(m, at[0], at[1], at[2], at[3]);
        }
    }
}

static void add_lathe(model *m, const tac_vec3 *line, size_t count)
{
    add_sweep(m, line, count, VEC3_ZERO, VEC3_UP, 2 * PI);
}

static void make_arc(tac_vec3 line[13], tac_vec3 centre, tac_vec3 start, tac_vec3 axis, float angle)
{
    for (int i = 0; i <= 12; i++)
        line[i] = vec3_add(centre, turned(start, axis, angle * i / 12));
}

static void add_table_mesh(model *m)
{
    add_block(m, vec3(-0.6f, 0.72f, -0.4f), vec3(1.2f, 0.03f, 0.8f), 1);
    for (int i = 0; i < 4; i++)
        add_block(m, vec3(i & 1 ? 0.5f : -0.55f, 0, i & 2 ? 0.3f : -0.35f), vec3(0.05f, 0.72f, 0.05f), 1);
}

/* 80 mm across and 100 mm tall, with a handle on +X. */
static void add_mug(model *m)
{
    tac_vec3 wall[] = {{0, 0, 0},         {0.04f, 0, 0},       {0.04f, 0.1f, 0},
                       {0.035f, 0.1f, 0}, {0.035f, 0.006f, 0}, {0, 0.006f, 0}};
    add_lathe(m, wall, COUNT_OF(wall));
    tac_vec3 ring[13];
    make_arc(ring, vec3(0, 0.03f, 0), vec3(0, 0.005f, 0), VEC3_X, 2 * PI);
    add_sweep(m, ring, COUNT_OF(ring), vec3(0.037f, 0.05f, 0), VEC3_FORWARD, PI);
}

static bool decompose_within(const model *m, size_t most_hulls, int64_t effort, hull_set *hulls, tac_error *error)
{
    uint32_t *indices = calloc(m->points.count + 1, sizeof *indices);
    for (uint32_t i = 0; indices && i < m->points.count; i++)
        indices[i] = i;
    triangle_mesh mesh = {m->points.items, m->points.count, indices, m->points.count / 3};
    bool ok = decompose_mesh(mesh, most_hulls, effort, hulls, error);
    free(indices);
    return ok;
}

static bool try_decompose(const model *m, size_t most_hulls, hull_set *hulls, tac_error *error)
{
    return decompose_within(m, most_hulls, DECOMPOSE_EFFORT, hulls, error);
}

static void accept_hulls(model *m, size_t most_corners)
{
    for (size_t i = 0; i < m->hulls.count; i++) {
        assert_in_range(m->hulls.parts[i].point_count, 4, most_corners);
        assert_true(hull_of_part(&m->hulls.parts[i], &m->faces[i]));
    }
    stage set = stage_open(90, NULL);
    add_body(&set,
             TAC_DEF(tac_body_def, .name = "prop", .mass = 1, .parts = m->hulls.parts, .part_count = m->hulls.count));
    stage_close(&set);
}

static void decompose(model *m, size_t most_hulls)
{
    tac_error error;
    free(m->hulls.parts);
    m->hulls.parts = NULL;
    assert_ok(try_decompose(m, most_hulls, &m->hulls, &error), &error);
    assert_in_range(m->hulls.count, 1, most_hulls);
    accept_hulls(m, 64);
}

static void wrap(model *m, size_t most_corners)
{
    tac_error error;
    free(m->hulls.parts);
    m->hulls.parts = NULL;
    assert_ok(hull_of_points(m->points.items, m->points.count, most_corners, &m->hulls, &error), &error);
    accept_hulls(m, most_corners);
}

static void discard(model *m)
{
    array_free(&m->points);
    free(m->hulls.parts);
}

/* From a point to the nearest hull; zero inside one. */
static float clearance(const model *m, tac_vec3 local)
{
    tac_vec3 point = pose_apply(m->pose, local);
    float nearest = INFINITY;
    for (size_t i = 0; i < m->hulls.count; i++) {
        if (hull_contains(&m->faces[i], point))
            return 0;
        for (size_t j = 0; j < m->faces[i].face_count; j++) {
            triangle face = hull_face(&m->faces[i], j);
            nearest = fminf(nearest, triangle_distance_squared(&face, point));
        }
    }
    return sqrtf(nearest);
}

/* How far the mesh sticks out of its hulls, at about 200 of its points. */
static float shortfall(const model *m)
{
    float most = 0;
    for (size_t i = 0; i < m->points.count; i += 1 + m->points.count / 200)
        most = fmaxf(most, clearance(m, pose_unapply(m->pose, m->points.items[i])));
    return most;
}

TEST(box_is_one_hull_of_eight_corners_at_any_size_place_and_tiling)
{
    const struct {
        float size, away;
    } cases[] = {{0.005f, 0}, {0.3f, 0}, {0.3f, 100}, {2, 1000}, {50, 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        float size = cases[i / 2].size;
        model m = {.pose = {{cases[i / 2].away, 0, 0}, i % 2 ? TILTED.rotation : QUAT_IDENTITY}};
        add_block(&m, VEC3_ZERO, vec3(size, size / 2, size), 5);
        decompose(&m, MOST_HULLS);
        assert_int_equal(m.hulls.count, 1);
        assert_int_equal(m.hulls.parts[0].point_count, 8);
        assert_near(hull_set_volume(m.hulls) / (size * size * size), 0.5, 0.002);
        discard(&m);
    }
}

TEST(ball_is_one_hull_that_loses_little_to_its_budget)
{
    model m = {.pose = TILTED};
    tac_vec3 line[13];
    make_arc(line, VEC3_ZERO, vec3(0, 0.05f, 0), VEC3_X, PI);
    add_lathe(&m, line, COUNT_OF(line));
    decompose(&m, MOST_HULLS);
    assert_int_equal(m.hulls.count, 1);
    assert_below(shortfall(&m), 3.5f * MM);
    wrap(&m, 256);
    assert_below(shortfall(&m), 1 * MM);
    discard(&m);
}

TEST(l_shape_is_two_hulls)
{
    const tac_vec3 outline[] = {{0.1f, 0.1f, 0}, {0.1f, 0.4f, 0}, {0, 0.4f, 0},
                                {0, 0, 0},       {0.3f, 0, 0},    {0.3f, 0.1f, 0}};
    const tac_vec3 depth = {0, 0, 0.1f};
    for (int tilt = 0; tilt < 2; tilt++) {
        model m = {.pose = tilt ? TILTED : POSE_IDENTITY};
        for (size_t i = 0; i < COUNT_OF(outline); i++) {
            tac_vec3 a = outline[i], b = outline[(i + 1) % COUNT_OF(outline)];
            add_sheet(&m, a, vec3_sub(b, a), depth, 1);
            add_triangle(&m, outline[0], a, b);
            add_triangle(&m, vec3_add(outline[0], depth), vec3_add(a, depth), vec3_add(b, depth));
        }
        decompose(&m, MOST_HULLS);
        assert_int_equal(m.hulls.count, 2);
        assert_near(hull_set_volume(m.hulls), 0.006, 0.00006);
        discard(&m);
    }
}

TEST(table_is_a_top_and_four_legs)
{
    for (int tilt = 0; tilt < 2; tilt++) {
        model m = {.pose = tilt ? TILTED : POSE_IDENTITY};
        add_table_mesh(&m);
        decompose(&m, MOST_HULLS);
        assert_int_equal(m.hulls.count, 5);
        assert_near(clearance(&m, vec3(0, 0.6f, 0)), 0.12, MM);
        assert_near(clearance(&m, vec3(0.4f, 0.3f, 0.32f)), 0.1, MM);
        assert_below(shortfall(&m), MM);
        discard(&m);
    }
}

TEST(bookcase_keeps_every_shelf)
{
    model m = {.pose = TILTED};
    add_block(&m, VEC3_ZERO, vec3(0.8f, 1.62f, 0.01f), 1);
    for (int i = 0; i < 2; i++)
        add_block(&m, vec3(0.78f * i, 0, 0), vec3(0.02f, 1.62f, 0.3f), 1);
    for (int i = 0; i < 5; i++)
        add_block(&m, vec3(0.02f, 0.4f * i, 0), vec3(0.76f, 0.02f, 0.3f), 1);
    decompose(&m, MOST_HULLS);
    assert_below(m.hulls.count, 10);
    for (int i = 0; i < 4; i++)
        assert_near(clearance(&m, vec3(0.4f, 0.4f * i + 0.12f, 0.2f)), 0.1, 2 * MM);
    discard(&m);
}

TEST(mug_keeps_its_cavity_and_the_hole_in_its_handle)
{
    for (int tilt = 0; tilt < 2; tilt++) {
        model m = {.pose = tilt ? TILTED : POSE_IDENTITY};
        add_mug(&m);
        decompose(&m, MOST_HULLS);
        assert_near(clearance(&m, vec3(0, 0.05f, 0)), 0.035, 3 * MM);
        assert_near(clearance(&m, vec3(0, 0.02f, 0)), 0.014, 2 * MM);
        assert_above(clearance(&m, vec3(0.051f, 0.05f, 0)), 8 * MM);
        assert_below(shortfall(&m), 1.5f * MM);
        discard(&m);
    }
}

TEST(ring_keeps_its_hole_and_is_solid)
{
    model m = {.pose = TILTED};
    tac_vec3 line[13];
    make_arc(line, vec3(0.1f, 0, 0), vec3(0.03f, 0, 0), VEC3_FORWARD, 2 * PI);
    add_lathe(&m, line, COUNT_OF(line));
    decompose(&m, MOST_HULLS);
    assert_near(clearance(&m, VEC3_ZERO), 0.07, 3 * MM);
    for (int i = 0; i < 50; i++)
        assert_below(clearance(&m, turned(vec3(0.1f, 0, 0), VEC3_UP, i)), MM);
    discard(&m);
}

TEST(crate_and_bowl_of_a_single_sheet_are_containers)
{
    model crate = {.pose = TILTED}, bowl = {.pose = POSE_IDENTITY};
    add_open_box(&crate, VEC3_ZERO, vec3(0.4f, 0.3f, 0.3f), 3);
    decompose(&crate, MOST_HULLS);
    assert_int_equal(crate.hulls.count, 5);
    assert_near(clearance(&crate, vec3(0.2f, 0.1f, 0.15f)), 0.1, 2 * MM);

    tac_vec3 line[13];
    make_arc(line, VEC3_ZERO, vec3(0, -0.1f, 0), VEC3_X, PI / 2);
    add_lathe(&bowl, line, COUNT_OF(line));
    decompose(&bowl, MOST_HULLS);
    assert_above(clearance(&bowl, VEC3_ZERO), 0.088);
    assert_below(shortfall(&bowl), 1.5f * MM);
    discard(&crate);
    discard(&bowl);
}

TEST(bottle_is_a_few_hulls_close_to_its_side_and_stands_level)
{
    const tac_vec3 line[] = {{0, 0, 0},          {0.03f, 0, 0},      {0.034f, 0.001f, 0}, {0.037f, 0.004f, 0},
                             {0.038f, 0.01f, 0}, {0.038f, 0.15f, 0}, {0.03f, 0.18f, 0},   {0.014f, 0.2f, 0},
                             {0.014f, 0.25f, 0}, {0, 0.25f, 0}};
    model m = {.pose = POSE_IDENTITY};
    add_lathe(&m, line, COUNT_OF(line));
    decompose(&m, MOST_HULLS);
    assert_below(m.hulls.count, 4);
    for (int i = 0; i < 24; i++) {
        assert_near(clearance(&m, turned(vec3(0.05f, 0.02f + 0.005f * i, 0), VEC3_UP, i)), 0.012, 2 * MM);
        assert_near(clearance(&m, turned(vec3(0.024f, 0.22f + 0.001f * i, 0), VEC3_UP, i)), 0.01, 2 * MM);
    }

    stage set = stage_open(90, NULL);
    tac_body bottle = add_body(&set, TAC_DEF(tac_body_def, .name = "bottle", .mass = 0.5f, .parts = m.hulls.parts,
                                             .part_count = m.hulls.count, .pose.position = {2, 0.002f, 0}));
    wait_for(&set, 2);
    assert_true(body_of(&set, bottle).asleep);
    assert_below(quat_angle(body_of(&set, bottle).pose.rotation, QUAT_IDENTITY), 0.2f * DEGREES);
    stage_close(&set);
    discard(&m);
}

TEST(cracked_and_self_crossing_solid_is_solid_inside)
{
    model m = {.pose = TILTED};
    for (int i = 0; i < 3; i++) {
        tac_vec3 size = vec3(i == 0 ? 0.6f : 0.2f, i == 1 ? 0.6f : 0.2f, i == 2 ? 0.6f : 0.2f);
        add_block(&m, vec3_scale(size, -0.5f), size, 2);
    }
    stage set = stage_open(90, NULL);
    for (size_t i = 0; i < m.points.count; i++)
        m.points.items[i] = vec3_add(m.points.items[i], random_vector(&set, 0.3f * MM));
    decompose(&m, MOST_HULLS);
    assert_below(m.hulls.count, 8);
    for (int i = 0; i < 100; i++)
        assert_below(clearance(&m, random_vector(&set, 0.09f)), MM);
    assert_near(hull_set_volume(m.hulls), 0.056, 0.003);
    stage_close(&set);
    discard(&m);
}

TEST(flat_frame_gets_thickness_and_keeps_its_opening)
{
    model m = {.pose = TILTED};
    add_lathe(&m, (tac_vec3[]){{0.1f, 0, 0}, {0.15f, 0, 0}}, 2);
    decompose(&m, MOST_HULLS);
    assert_near(clearance(&m, VEC3_ZERO), 0.1, 4 * MM);
    assert_near(clearance(&m, vec3(0.125f, 0.01f, 0)), 9 * MM, MM);
    discard(&m);
}

TEST(fewer_hulls_are_a_coarser_fit_that_still_covers_the_mesh)
{
    model m = {.pose = POSE_IDENTITY};
    add_table_mesh(&m);
    float before = INFINITY;
    for (size_t most = 1; most <= 5; most++) {
        decompose(&m, most);
        assert_below(shortfall(&m), MM);
        assert_below(hull_set_volume(m.hulls), before);
        before = hull_set_volume(m.hulls);
    }
    discard(&m);
}

TEST(too_little_effort_is_a_coarser_fit_that_still_covers_the_mesh)
{
    model m = {.pose = POSE_IDENTITY};
    tac_error error;
    add_table_mesh(&m);
    for (int64_t effort = 0; effort < 300000; effort = 10 * effort + 2000) {
        free(m.hulls.parts);
        assert_ok(decompose_within(&m, 32, effort, &m.hulls, &error), &error);
        assert_in_range(m.hulls.count, 1, effort == 0 ? 1 : 32);
        accept_hulls(&m, 64);
        assert_below(shortfall(&m), 0.002);
    }
    discard(&m);
}

TEST(same_mesh_gives_the_same_hulls)
{
    model m = {.pose = TILTED};
    add_mug(&m);
    decompose(&m, 8);
    hull_set again;
    assert_true(try_decompose(&m, 8, &again, NULL));
    assert_int_equal(again.count, m.hulls.count);
    for (size_t i = 0; i < again.count; i++) {
        assert_int_equal(again.parts[i].point_count, m.hulls.parts[i].point_count);
        assert_memory_equal(again.parts[i].points, m.hulls.parts[i].points,
                            again.parts[i].point_count * sizeof(tac_vec3));
    }
    free(again.parts);
    discard(&m);
}

/* On a coarse lattice that is squashed at random, so that points repeat and share lines and planes. */
TEST(any_soup_of_triangles_makes_a_body)
{
    stage set = stage_open(90, NULL);
    for (int round = 0; round < 36; round++) {
        float size = 0.005f * powf(10, random_between(&set, 0, 4));
        tac_vec3 shape =
            vec3(size, size * (float[]){1, 1e-3f, 0}[round % 3], size * (float[]){1, 1e-2f, 0}[round / 3 % 3]);
        model m = {.pose = {random_vector(&set, round % 4 ? 1 : 20), quat_from_turn(random_vector(&set, round % 2))}};
        add_triangle(&m, VEC3_ZERO, VEC3_ZERO, shape);
        for (int i = 0; i < round; i++) {
            tac_vec3 at[3];
            for (int j = 0; j < 3; j++) {
                tac_vec3 p = random_vector(&set, 3);
                at[j] = vec3(roundf(p.x) * shape.x / 6, roundf(p.y) * shape.y / 6, roundf(p.z) * shape.z / 6);
            }
            add_triangle(&m, at[0], at[1], at[2]);
        }
        wrap(&m, 4);
        wrap(&m, 64);
        assert_below(shortfall(&m), 2 * MM + 0.01f * size);
        decompose(&m, 3);
        discard(&m);
    }
    stage_close(&set);
}

TEST(shape_without_extent_or_beyond_reach_is_refused)
{
    model m = {.pose = POSE_IDENTITY};
    tac_error error;
    assert_false(try_decompose(&m, MOST_HULLS, &m.hulls, &error));
    assert_contains(error.message, "no triangles");
    add_triangle(&m, VEC3_X, VEC3_X, VEC3_X);
    assert_false(try_decompose(&m, MOST_HULLS, &m.hulls, &error));
    assert_contains(error.message, "no extent");
    assert_false(hull_of_points(m.points.items, 3, 64, &m.hulls, &error));
    assert_contains(error.message, "no extent");
    add_triangle(&m, VEC3_X, vec3(1e30f, 1e30f, 0), vec3(0, 1e30f, 1e30f));
    assert_false(try_decompose(&m, MOST_HULLS, &m.hulls, &error));
    assert_int_equal(error.code, TAC_ERROR_LIMIT);
    assert_null(m.hulls.parts);
    discard(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box_is_one_hull_of_eight_corners_at_any_size_place_and_tiling),
        cmocka_unit_test(ball_is_one_hull_that_loses_little_to_its_budget),
        cmocka_unit_test(l_shape_is_two_hulls),
        cmocka_unit_test(table_is_a_top_and_four_legs),
        cmocka_unit_test(bookcase_keeps_every_shelf),
        cmocka_unit_test(mug_keeps_its_cavity_and_the_hole_in_its_handle),
        cmocka_unit_test(ring_keeps_its_hole_and_is_solid),
        cmocka_unit_test(crate_and_bowl_of_a_single_sheet_are_containers),
        cmocka_unit_test(bottle_is_a_few_hulls_close_to_its_side_and_stands_level),
        cmocka_unit_test(cracked_and_self_crossing_solid_is_solid_inside),
        cmocka_unit_test(flat_frame_gets_thickness_and_keeps_its_opening),
        cmocka_unit_test(fewer_hulls_are_a_coarser_fit_that_still_covers_the_mesh),
        cmocka_unit_test(too_little_effort_is_a_coarser_fit_that_still_covers_the_mesh),
        cmocka_unit_test(same_mesh_gives_the_same_hulls),
        cmocka_unit_test(any_soup_of_triangles_makes_a_body),
        cmocka_unit_test(shape_without_extent_or_beyond_reach_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
