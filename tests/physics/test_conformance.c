/* What every adapter must do, through the port alone. */
#include "physics/measure.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#define DT (1.0f / 180)
#define MM 0.001f
#define EVERYTHING ((physics_filter){.mask = UINT32_MAX})

static const tac_part cube = {.kind = TAC_PART_BOX, .pose.rotation.w = 1, .size = {0.2f, 0.2f, 0.2f}};
static const physics_spring strong = {20000, 400, 600};
static const physics_spring strong_turn = {1000, 40, 20};

static physics_body_def cube_def(float mass, tac_vec3 position)
{
    return (physics_body_def){.parts = &cube,
                              .part_count = 1,
                              .motion.pose = pose_at(position),
                              .layers = {1, 1},
                              .mass = mass,
                              .friction = 0.5f,
                              .gravity_scale = 1};
}

static physics_body add(physics *engine, physics_body_def def)
{
    tac_error error;
    physics_body body = physics_body_create(engine, &def, &error);
    assert_ok(body, &error);
    return body;
}

static physics_body add_weightless(physics *engine, float mass, tac_vec3 position, tac_vec3 velocity)
{
    physics_body_def def = cube_def(mass, position);
    def.gravity_scale = 0;
    def.sleepless = true;
    def.motion.velocity = velocity;
    return add(engine, def);
}

static physics_body add_floor(physics *engine)
{
    return add(engine, (physics_body_def){.motion.pose = POSE_IDENTITY, .layers = {1, 1}, .friction = 0.5f});
}

static void run(physics *engine, float seconds)
{
    for (long i = lroundf(seconds / DT); i > 0; i--)
        physics_step(engine, DT);
}

static physics_drive drive_to(tac_vec3 position)
{
    return (physics_drive){
        .anchor = POSE_IDENTITY, .target = pose_at(position), .linear = strong, .angular = strong_turn};
}

static physics_link add_drive(physics *engine, physics_body body, physics_drive drive)
{
    physics_link link = physics_drive_create(engine, 0, body);
    physics_drive_set(engine, link, &drive);
    return link;
}

static tac_vec3 force_of(const physics *engine, physics_link drive)
{
    return vec3_scale(physics_drive_get_impulse(engine, drive).linear, 1 / DT);
}

static int open_engine(void **state)
{
    *state = physics_create(NULL);
    return *state == NULL;
}

static int close_engine(void **state)
{
    physics_destroy(*state);
    return 0;
}

TEST(body_falls_rests_and_sleeps_far_from_the_origin)
{
    add_floor(*state);
    physics_body box = add(*state, cube_def(1, vec3(1500, 1.1f, 0)));
    run(*state, 0.4f);
    assert_near(physics_body_get_motion(*state, box).velocity.y, -GRAVITY * 0.4f, 0.001f);
    run(*state, 1.5f);
    assert_near(body_pose(*state, box).position.y, 0.1f, MM);
    assert_true(physics_body_is_asleep(*state, box));
}

TEST(mass_is_spread_over_the_parts)
{
    tac_part parts[2] = {cube, cube};
    parts[1].pose.position.x = 1;
    physics_body_def def = cube_def(6, VEC3_ZERO);
    def.parts = parts;
    def.part_count = 2;
    physics_mass mass = physics_body_get_mass(*state, add(*state, def));
    assert_near(mass.centre.x, 0.5f, 1e-5f);
    assert_near(inertia_about(POSE_IDENTITY, mass, mass.centre, VEC3_X), 0.04f, 1e-4f);
    assert_near(inertia_about(POSE_IDENTITY, mass, mass.centre, VEC3_UP), 1.54f, 1e-4f);
}

TEST(drive_caps_the_length_of_its_force_and_torque)
{
    physics_body box = add_weightless(*state, 100, VEC3_ZERO, VEC3_ZERO);
    physics_drive drive = drive_to(vec3(1, 1, 1));
    drive.target.rotation = quat_from_turn(vec3(1, 1, 1));
    physics_link link = add_drive(*state, box, drive);
    run(*state, 0.1f);
    assert_near(vec3_length(force_of(*state, link)), 600, 0.6f);
    assert_near(vec3_length(physics_drive_get_impulse(*state, link).angular) / DT, 20, 0.02f);
    assert_near(physics_body_get_motion(*state, box).velocity.x, 0.6f / sqrtf(3), 0.001f);
}

TEST(drive_is_a_true_spring_at_its_frame_and_reports_the_load)
{
    physics_body box = add(*state, cube_def(5, VEC3_ZERO));
    physics_drive drive = drive_to(vec3(0.2f, 0, 0));
    drive.anchor.position.x = 0.2f;
    physics_link link = add_drive(*state, box, drive);
    run(*state, 0.45f);
    assert_near(pose_apply(body_pose(*state, box), drive.anchor.position).y, -5 * GRAVITY / 20000, 0.01f * MM);
    assert_near(quat_angle(body_pose(*state, box).rotation, QUAT_IDENTITY), 5 * GRAVITY * 0.2f / 1000, 1e-4f);
    assert_near(force_of(*state, link).y, 5 * GRAVITY, 0.05f);
}

TEST(drive_follows_a_moving_target_without_lag)
{
    physics_body box = add_weightless(*state, 0.4f, VEC3_ZERO, VEC3_ZERO);
    physics_drive drive = drive_to(VEC3_ZERO);
    drive.velocity.x = 2;
    drive.spin.y = 3;
    add_drive(*state, box, drive);
    run(*state, 0.5f);
    assert_near(body_pose(*state, box).position.x, 1, 0.01f * MM);
    assert_near(quat_angle(body_pose(*state, box).rotation, quat_about(VEC3_UP, 1.5f)), 0, 1e-4f);
}

TEST(one_sided_cap_limits_pressing_but_not_sliding_or_leaving)
{
    physics_body box = add_weightless(*state, 1000, VEC3_ZERO, VEC3_ZERO);
    physics_drive drive = drive_to(vec3(0.005f, -0.1f, 0));
    drive.press = vec3(0, -1, 0);
    drive.press_cap = 2;
    physics_link link = add_drive(*state, box, drive);
    run(*state, DT);
    assert_near(force_of(*state, link).y, -2, 0.01f);
    assert_near(force_of(*state, link).x, 100, 0.5f);

    drive.target.position = vec3(0, 0.1f, 0);
    physics_drive_set(*state, link, &drive);
    run(*state, DT);
    assert_near(force_of(*state, link).y, 600, 1);
}

/* A hand is pressed down with `force` on a plane 0.3 m above a free body, and dragged along it with `drag`. */
static physics_touch_result touch_for_a_step(physics *engine, physics_touch touch, float force, float drag)
{
    touch.a = add_weightless(engine, 1, vec3(0, 0.35f, 0), vec3(drag * DT, -force * DT, 0));
    touch.b = add_weightless(engine, 10000, VEC3_ZERO, VEC3_ZERO);
    touch.points[touch.count++] = (physics_touch_point){{0, 0.35f, 0}, 0.05f, {0, 0.3f, 0}, VEC3_UP, 0};
    physics_link drive = physics_drive_create(engine, 0, touch.a);
    physics_touches_set(engine, &touch, 1);
    run(engine, DT);
    physics_touch_result result = physics_touch_get_result(engine, 0);
    assert_near(physics_body_get_motion(engine, touch.a).velocity.y, fmaxf(-force * DT, 0), 1e-4f);
    assert_near(10000 * physics_body_get_motion(engine, touch.b).velocity.y, result.passed.y, 1e-4f);
    physics_touches_set(engine, NULL, 0);
    physics_link_destroy(engine, drive);
    physics_body_destroy(engine, touch.a);
    physics_body_destroy(engine, touch.b);
    return result;
}

TEST(touch_stops_one_body_and_passes_a_limited_force_to_the_other)
{
    const physics_touch soft = {.friction = 0.5f, .light = 2, .most = 20};
    assert_near(touch_for_a_step(*state, soft, 1, 0).passed.y, 0, 1e-6f);
    assert_near(touch_for_a_step(*state, soft, 10, 0).passed.y / DT, -8, 0.1f);
    assert_near(touch_for_a_step(*state, soft, 90, 0).passed.y / DT, -20, 0.1f);
    assert_near(touch_for_a_step(*state, soft, -10, 0).impulses[0].y, 0, 1e-6f);
    assert_near(touch_for_a_step(*state, soft, 10, 100).impulses[0].x / DT, 5, 0.1f);
    assert_near(touch_for_a_step(*state, (physics_touch){.cling = 7}, 0, 100).impulses[0].x / DT, 7, 0.1f);
}

TEST(stop_halts_a_body_and_moves_only_a_side_that_is_pushed)
{
    physics *engine = *state;
    const physics_stop_side struck[] = {{.sink = 0}, {.pushed = true}, {.sink = INFINITY}};
    const float speeds[][2] = {{0, 0}, {0.5f, 0.5f}, {1, 0}};
    for (size_t i = 0; i < 3; i++) {
        physics_stop stop = {{{.sink = i == 2 ? INFINITY : 0}, struck[i]}};
        physics_body a = add_weightless(engine, 1, vec3(0, (float)i, 0), vec3(1, 0, 0));
        physics_body b = add_weightless(engine, 1, vec3(0.3f, (float)i, 0), VEC3_ZERO);
        assert_true(a < b);
        stop.sides[0].body = a;
        stop.sides[1].body = b;
        physics_stops_set(engine, &stop, 1);
        run(engine, 0.3f);
        physics_stops_set(engine, NULL, 0);
        for (size_t side = 0; side < 2; side++)
            assert_near(physics_body_get_motion(engine, stop.sides[side].body).velocity.x, speeds[i][side], 0.01f);
    }
}

TEST(gravity_and_a_joints_motor_can_be_changed)
{
    physics_body box = add_weightless(*state, 2, VEC3_ZERO, VEC3_ZERO);
    physics_joint_def def = {.b = box, .frame_a = POSE_IDENTITY, .frame_b = POSE_IDENTITY};
    def.axes[PHYSICS_SLIDE_Y] = (physics_axis){-1, 1, 0, {2000, 100, 1000}};
    physics_link joint = physics_joint_create(*state, 0, &def);
    physics_body_set_gravity_scale(*state, box, 1);
    physics_joint_set_motor(*state, joint, PHYSICS_SLIDE_Y, (physics_spring){200, 40, 1000});
    run(*state, 2);
    assert_near(body_pose(*state, box).position.y, -2 * GRAVITY / 200, MM);
}

TEST(welds_do_not_stretch_between_light_and_heavy_bodies)
{
    physics_body anvil = add(*state, cube_def(50, VEC3_ZERO));
    physics_body hands[2];
    physics_link drives[2];
    for (int i = 0; i < 2; i++) {
        tac_vec3 place = vec3(i ? 0.25f : -0.25f, 0, 0);
        hands[i] = add_weightless(*state, 0.4f, place, VEC3_ZERO);
        physics_weld_create(*state, 0, hands[i], anvil, pose_inverse(pose_at(place)));
        drives[i] = add_drive(*state, hands[i], drive_to(vec3_scale(place, 1.3f)));
    }
    for (int i = 0; i < 360; i++) {
        run(*state, DT);
        assert_near(vec3_distance(body_pose(*state, hands[0]).position, body_pose(*state, hands[1]).position), 0.5f,
                    MM);
    }
    assert_near(vec3_length(force_of(*state, drives[0])), 600, 1);
}

TEST(weld_keeps_momentum_and_frees_its_bodies_as_they_were)
{
    physics_body light = add_weightless(*state, 1, VEC3_ZERO, vec3(4, 0, 0));
    physics_body heavy = add_weightless(*state, 3, vec3(0.5f, 0, 0), VEC3_ZERO);
    physics_link weld = physics_weld_create(*state, 0, light, heavy, pose_at(vec3(0.5f, 0, 0)));
    add_weightless(*state, 4, vec3(-0.5f, 0, 0), vec3(3, 0, 0));
    run(*state, 0.1f);
    assert_near(physics_body_get_motion(*state, heavy).velocity.x, 1, 1e-4f);
    run(*state, 0.3f);
    assert_near(physics_body_get_motion(*state, heavy).velocity.x, 2, 0.02f);

    physics_link_destroy(*state, weld);
    physics_body_set_pose(*state, light, pose_at(vec3(0, 5, 0)));
    add_weightless(*state, 1, vec3(0.5f, 5, 0), VEC3_ZERO);
    run(*state, 0.4f);
    assert_near(physics_body_get_motion(*state, light).velocity.x, 1, 0.02f);
}

TEST(weld_to_a_static_body_holds_against_a_blow)
{
    physics_body post = add(*state, cube_def(0, VEC3_ZERO));
    physics_body box = add(*state, cube_def(0.1f, vec3(0.5f, 0, 0)));
    physics_weld_create(*state, 0, post, box, pose_at(vec3(0.5f, 0, 0)));
    physics_body hammer = add_weightless(*state, 20, vec3(0.5f, 0.5f, 0), vec3(0, -3, 0));
    run(*state, 0.4f);
    assert_below(vec3_distance(body_pose(*state, box).position, vec3(0.5f, 0, 0)), MM);
    assert_above(body_pose(*state, hammer).position.y, 0.2f - MM);
}

TEST(joint_keeps_to_its_swing_and_twist_limits_and_its_motor_pulls)
{
    physics_body limb = add_weightless(*state, 5, vec3(0.3f, 0, 0), VEC3_ZERO);
    physics_joint_def def = {.b = limb, .frame_a = POSE_IDENTITY, .frame_b = pose_at(vec3(-0.3f, 0, 0))};
    def.axes[PHYSICS_TWIST_X] = (physics_axis){-0.2f, 0.4f, 0, {100, 20, 50}};
    def.axes[PHYSICS_SWING_Z] = (physics_axis){-0.1f, 0.8f, 0, {100, 20, 50}};
    physics_link joint = physics_joint_create(*state, 0, &def);

    const struct {
        tac_vec3 asked, reached;
    } turns[] = {
        {{0, 0, 0.5f}, {0, 0, 0.5f}}, {{0, 0, -1}, {0, 0, -0.1f}}, {{1, 0, 0}, {0.4f, 0, 0}}, {{0, 1, 0}, {0, 0, 0}}};
    for (size_t i = 0; i < 4; i++) {
        physics_joint_set_target(*state, joint, (tac_pose){VEC3_ZERO, quat_from_turn(turns[i].asked)});
        run(*state, 2);
        assert_near(quat_angle(body_pose(*state, limb).rotation, quat_from_turn(turns[i].reached)), 0, 0.005f);
        assert_below(vec3_length(pose_apply(body_pose(*state, limb), def.frame_b.position)), MM);
    }
}

static bool is_stopped(physics *engine, physics_body mover)
{
    physics_body_set_pose(engine, mover, pose_at(vec3(-0.5f, 0, 0)));
    physics_body_set_velocity(engine, mover, vec3(2, 0, 0), VEC3_ZERO);
    run(engine, 0.5f);
    return body_pose(engine, mover).position.x < 0;
}

TEST(pair_filters_nest_and_layers_part_bodies)
{
    physics_body wall = add(*state, cube_def(0, VEC3_ZERO));
    physics_body mover = add_weightless(*state, 1, VEC3_ZERO, VEC3_ZERO);
    physics_ignore_pair(*state, wall, mover, true);
    physics_ignore_pair(*state, mover, wall, true);
    physics_ignore_pair(*state, wall, mover, false);
    assert_false(is_stopped(*state, mover));
    physics_ignore_pair(*state, wall, mover, false);
    assert_true(is_stopped(*state, mover));
    physics_body_set_layers(*state, mover, (physics_layers){1, 2});
    assert_false(is_stopped(*state, mover));
}

TEST(scaled_contact_mass_changes_a_collision)
{
    physics_body mover = add_weightless(*state, 1, VEC3_ZERO, vec3(2, 0, 0));
    physics_body struck = add_weightless(*state, 1, vec3(0.4f, 0, 0), VEC3_ZERO);
    physics_body_scale_contact_mass(*state, mover, 3);
    run(*state, 0.3f);
    assert_near(physics_body_get_motion(*state, struck).velocity.x, 1.5f, 0.01f);
}

TEST(contacts_say_where_and_how_fast)
{
    physics_body floor = add_floor(*state);
    physics_body box = add_weightless(*state, 1, vec3(2, 0.11f, 0), vec3(0, -3, 0));
    physics_contacts contacts = physics_step(*state, DT);
    assert_int_equal(contacts.count, 1);
    physics_contact contact = contacts.items[0];
    assert_int_equal(contact.a ^ contact.b, floor ^ box);
    assert_near(contact.normal.y, contact.a == floor ? 1 : -1, 1e-5f);
    assert_near(contact.gap, 0.01f, 0.1f * MM);
    assert_near(contact.approach, 3, 0.001f);
    assert_near(contact.point.x, 2, MM);
}

TEST(queries_find_the_nearest_surfaces_in_order)
{
    physics_body far = add(*state, cube_def(0, vec3(0, 0, 0.5f)));
    physics_body near = add(*state, cube_def(1, vec3(0.3f, 0, 0)));
    add(*state, cube_def(0, vec3(0, 0.7f, 0)));
    physics_hit hits[4];
    tac_part point = sphere_probe(VEC3_ZERO, 0);
    assert_int_equal(physics_find_near(*state, &point, 0.5f, EVERYTHING, hits, 4), 2);
    assert_int_equal(hits[0].body, near);
    assert_int_equal(hits[1].body, far);
    assert_near(hits[0].distance, 0.2f, 0.1f * MM);
    assert_near(hits[0].point.x, 0.2f, 0.1f * MM);
    assert_near(hits[0].normal.x, -1, 0.001f);
    assert_int_equal(physics_find_near(*state, &point, 1, EVERYTHING, hits, 1), 1);
    assert_int_equal(hits[0].body, near);

    assert_int_equal(physics_find_near_body(*state, near, pose_at(vec3(0, 0, 0.35f)), -0.01f, EVERYTHING, hits, 4), 1);
    assert_near(hits[0].distance, -0.05f, 0.1f * MM);
}

TEST(casts_stop_at_the_first_thing_in_the_way)
{
    physics_body second = add(*state, cube_def(0, vec3(2, 0, 0)));
    physics_body first = add(*state, cube_def(0, vec3(1, 0.15f, 0)));
    physics_hit hit;
    tac_part ray = sphere_probe(VEC3_ZERO, 0);
    assert_true(physics_cast(*state, &ray, vec3(5, 0, 0), EVERYTHING, &hit));
    assert_int_equal(hit.body, second);
    assert_near(hit.distance, 1.9f, 0.1f * MM);
    assert_near(hit.normal.x, -1, 0.001f);

    assert_true(physics_cast(*state, &cube, vec3(5, 0, 0), EVERYTHING, &hit));
    assert_int_equal(hit.body, first);
    assert_near(hit.distance, 0.8f, 0.5f * MM);
    assert_false(physics_cast(*state, &cube, vec3(5, 0, 0), (physics_filter){1, 0, {first, second}}, &hit));
}

typedef struct pile {
    physics_body bodies[8];
    physics_link weld;
} pile;

/* With the ids in `ids`, which are filled in where they are zero. */
static void build_pile(physics *engine, pile *ids, bool backward)
{
    add_floor(engine);
    for (int n = 0; n < 8; n++) {
        int i = backward ? 7 - n : n;
        physics_body_def def = cube_def(1, vec3(0.06f * (float)i, 0.15f + 0.25f * (float)i, 0.01f * (float)i));
        def.id = ids->bodies[i];
        ids->bodies[i] = add(engine, def);
    }
    ids->weld = physics_weld_create(engine, ids->weld, ids->bodies[2], ids->bodies[3], pose_at(vec3(0.06f, 0.25f, 0)));
}

TEST(restored_engine_continues_bit_for_bit)
{
    pile ids = {0};
    build_pile(*state, &ids, false);
    run(*state, 0.7f);
    size_t size;
    const void *saved = physics_save(*state, &size);
    physics *copy = physics_create(NULL);
    build_pile(copy, &ids, true);
    assert_true(physics_restore(copy, saved, size));

    run(*state, 2);
    run(copy, 2);
    for (int i = 0; i < 8; i++)
        assert_true(pose_equal(body_pose(*state, ids.bodies[i]), body_pose(copy, ids.bodies[i])));
    physics_destroy(copy);
}

static void assert_stirred(physics *engine, const physics_body *expected, size_t count)
{
    physics_bodies stirred = physics_take_stirred(engine);
    assert_int_equal(stirred.count, count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(stirred.items[i], expected[i]);
}

TEST(stirred_bodies_are_those_awake_since_the_last_asking)
{
    add_floor(*state);
    physics_body boxes[3];
    for (int i = 0; i < 3; i++)
        boxes[i] = add(*state, cube_def(1, vec3((float)i, 0.1f, 0)));
    run(*state, 1);
    assert_stirred(*state, boxes, 3);
    assert_stirred(*state, NULL, 0);

    for (int i = 2; i >= 0; i--)
        physics_body_set_velocity(*state, boxes[i], VEC3_UP, VEC3_ZERO);
    physics_body_destroy(*state, boxes[2]);
    assert_stirred(*state, boxes, 2);
    run(*state, 1.5f);
    assert_stirred(*state, boxes, 2);
    assert_stirred(*state, NULL, 0);
}

TEST(sleeper_falls_when_what_it_lies_on_is_moved)
{
    for (int mass = 0; mass < 2; mass++) {
        physics_body_def support = cube_def((float)mass * 1e5f, vec3((float)mass, 0, 0));
        support.gravity_scale = 0;
        physics_body under = add(*state, support), box = add(*state, cube_def(1, vec3((float)mass, 0.2f, 0)));
        run(*state, 1);
        assert_true(physics_body_is_asleep(*state, box));
        physics_body_set_pose(*state, under, pose_at(vec3((float)mass, 0, 5)));
        run(*state, 0.3f);
        assert_below(body_pose(*state, box).position.y, 0);
    }
}

static tac_vec3 scattered(int index)
{
    return vec3_mad(spiral_point(index * 37 % 211, 0.15f), VEC3_UP, (float)(index % 7) * 0.3f);
}

TEST(queries_miss_nothing_as_bodies_come_move_and_go)
{
    physics_body bodies[60] = {0};
    uint32_t layers[60];
    for (int round = 0; round < 400; round++) {
        int own = round * 7 % 60;
        physics_body_def def = cube_def((float)(round % 2), scattered(round));
        if (!bodies[own]) {
            bodies[own] = add(*state, def);
            layers[own] = 1;
        } else if (round % 11 == 0) {
            physics_body_destroy(*state, bodies[own]);
            bodies[own] = 0;
        } else if (round % 11 < 3) {
            layers[own] = (uint32_t)round % 4;
            physics_body_set_layers(*state, bodies[own], (physics_layers){layers[own], 1});
        } else {
            physics_body_set_pose(*state, bodies[own], round % 31 ? def.motion.pose : pose_at(vec3(NAN, 0, 0)));
        }

        physics_hit hits[60];
        tac_part probe = capsule_probe(scattered(round + 1), scattered(round + 2), 0.05f);
        size_t found = physics_find_near(*state, &probe, 0.3f, (physics_filter){.mask = 1}, hits, 60), expected = 0;
        for (size_t i = 0; i < 60; i++)
            expected += bodies[i] && (layers[i] & 1) &&
                        physics_find_near(*state, &probe, 0.3f, (physics_filter){.only = bodies[i]}, hits, 1);
        assert_int_equal(found, expected);
    }
}

/* Where a driven cube ends up, that presses a light one onto the floor, beside a wall of `count` others. */
static float height_when_pressing(int count, float *force)
{
    physics *engine = physics_create(NULL);
    add_floor(engine);
    add(engine, cube_def(0.1f, vec3(0, 0.1f, 0)));
    for (int i = 0; i < count; i++)
        add(engine, cube_def(1, vec3(0.21f * (float)(1 + i % 6), 0.1f + 0.2f * floorf((float)i / 6), 0)));
    physics_body hand = add_weightless(engine, 0.4f, vec3(0, 0.3f, 0), VEC3_ZERO);
    physics_drive drive = drive_to(vec3(0, 0.2f, 0));
    drive.linear.cap = 90;
    physics_link link = add_drive(engine, hand, drive);
    run(engine, 0.2f);
    *force = force_of(engine, link).y;
    float height = body_pose(engine, hand).position.y;
    physics_destroy(engine);
    return height;
}

TEST(drive_presses_as_firmly_in_a_crowd_as_alone)
{
    float force, alone = height_when_pressing(0, &force);
    assert_near(alone, 0.3f, MM);
    assert_near(height_when_pressing(24, &force), alone, 0.05f * MM);
    assert_near(force, -90, 0.1f);
}

#define ENGINE_TEST(test) cmocka_unit_test_setup_teardown(test, open_engine, close_engine)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(body_falls_rests_and_sleeps_far_from_the_origin),
        ENGINE_TEST(mass_is_spread_over_the_parts),
        ENGINE_TEST(drive_caps_the_length_of_its_force_and_torque),
        ENGINE_TEST(drive_is_a_true_spring_at_its_frame_and_reports_the_load),
        ENGINE_TEST(drive_follows_a_moving_target_without_lag),
        ENGINE_TEST(one_sided_cap_limits_pressing_but_not_sliding_or_leaving),
        ENGINE_TEST(touch_stops_one_body_and_passes_a_limited_force_to_the_other),
        ENGINE_TEST(stop_halts_a_body_and_moves_only_a_side_that_is_pushed),
        ENGINE_TEST(gravity_and_a_joints_motor_can_be_changed),
        ENGINE_TEST(welds_do_not_stretch_between_light_and_heavy_bodies),
        ENGINE_TEST(weld_keeps_momentum_and_frees_its_bodies_as_they_were),
        ENGINE_TEST(weld_to_a_static_body_holds_against_a_blow),
        ENGINE_TEST(joint_keeps_to_its_swing_and_twist_limits_and_its_motor_pulls),
        ENGINE_TEST(pair_filters_nest_and_layers_part_bodies),
        ENGINE_TEST(scaled_contact_mass_changes_a_collision),
        ENGINE_TEST(contacts_say_where_and_how_fast),
        ENGINE_TEST(queries_find_the_nearest_surfaces_in_order),
        ENGINE_TEST(casts_stop_at_the_first_thing_in_the_way),
        ENGINE_TEST(restored_engine_continues_bit_for_bit),
        ENGINE_TEST(stirred_bodies_are_those_awake_since_the_last_asking),
        ENGINE_TEST(sleeper_falls_when_what_it_lies_on_is_moved),
        ENGINE_TEST(queries_miss_nothing_as_bodies_come_move_and_go),
        cmocka_unit_test(drive_presses_as_firmly_in_a_crowd_as_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
