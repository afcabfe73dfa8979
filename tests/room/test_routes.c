/* Routes across a room's floor. */
#include "room/room.h"
#include "support/roamer.h"

#define RADIUS 0.15f

static bool find(const tac_room *room, tac_vec3 from, tac_vec3 to, tac_route *route, tac_error *error)
{
    *route = TAC_DEF(tac_route);
    return tac_room_find_route(room, &TAC_DEF(tac_route_query, .from = from, .to = to), route, error);
}

/* From the surfaces' own solids, and not from the plan that routes are found on. Negative off the floor. */
static float room_round(const tac_room *room, tac_vec3 point)
{
    static const float heights[] = {0.06f, 0.4f, 0.75f, 1.1f, 1.6f};
    float least = polygon_contains(room->info.floor, room->info.floor_count, point) ? INFINITY : -1;
    for (size_t i = 0; i < room->surface_count; i++) {
        const tac_surface *piece = room->info.surfaces[i];
        if (piece->label == TAC_LABEL_FLOOR || piece->inner ||
            level_distance(piece->pose.position, point) > vec3_length(piece->size) / 2 + 2 * RADIUS)
            continue;
        for (size_t k = 0; k < COUNT_OF(heights); k++)
            least = fminf(least, -depth_in_surface(piece, vec3_mad(point, VEC3_UP, heights[k])));
    }
    return least;
}

static float room_along(const tac_room *room, const tac_route *route)
{
    float least = INFINITY;
    for (size_t i = 1; i < route->count; i++) {
        int steps = (int)ceilf(vec3_distance(route->points[i - 1], route->points[i]) / 0.1f);
        for (int k = 1; k <= steps; k++)
            least = fminf(least,
                          room_round(room, vec3_lerp(route->points[i - 1], route->points[i], (float)k / (float)steps)));
    }
    return least;
}

TEST(a_hundred_routes_in_each_real_room_stay_on_the_floor_and_clear_of_furniture)
{
    for (size_t i = 0; i < REAL_ROOM_COUNT; i++) {
        tac_room *room = load_real_room(REAL_ROOMS[i]);
        stage seeds = {.random = 1};
        int refused = 0;
        float least = INFINITY;
        for (int found = 0; found < 100;) {
            tac_vec3 from = random_floor(&seeds, room, RADIUS), to = random_floor(&seeds, room, RADIUS);
            tac_route route;
            tac_error error;
            if (!find(room, from, to, &route, &error)) {
                assert_contains(error.message, "blocked, or narrower than 0.30 m");
                assert_false(find(room, to, from, &route, NULL));
                assert_below(++refused, 20);
                continue;
            }
            found++;
            assert_below(vec3_distance(route.points[0], from) + vec3_distance(route.points[route.count - 1], to), MM);
            least = fminf(least, room_along(room, &route));
        }
        print_message("figure: %s: least clearance %.3f m, %d refused\n", REAL_ROOMS[i], (double)least, refused);
        assert_above(least, RADIUS - 2 * MM);
        tac_room_release(room);
    }
}

TEST(a_route_keeps_inside_a_concave_floor)
{
    const tac_vec3 corners[] = {{-3, 0, 3}, {3, 0, 3}, {3, 0, 1}, {-1, 0, 1}, {-1, 0, -3}, {-3, 0, -3}};
    tac_room *room = sketch_finish(sketch_outline(corners, COUNT_OF(corners), 2.5f));
    tac_route route;
    tac_error error;
    assert_ok(find(room, vec3(2.5f, 0, 2), vec3(-2, 0, -2.5f), &route, &error), &error);
    assert_above(room_along(room, &route), 0.3f);
    assert_near(route.length, 7.7f, 0.4f);
    assert_false(find(room, vec3(2.5f, 0, 2), vec3(1, 0, -1), &route, &error));
    assert_contains(error.message, "outside the room");
    tac_room_release(room);
}

TEST(a_gap_is_taken_only_if_it_is_wide_enough)
{
    for (int wide = 0; wide < 2; wide++) {
        json_t *sketch = sketch_rectangle(4, 4);
        float gap = wide ? 0.31f : 0.29f;
        sketch_box(sketch, "storage", vec3(-gap / 2, 0, 0), 0, vec3(4 - gap, 1, 0.5f));
        tac_room *room = sketch_finish(sketch);
        tac_route route;
        tac_error error;
        assert_int_equal(find(room, vec3(0, 0, 1), vec3(0, 0, -1), &route, &error), wide);
        assert_false(find(room, vec3(0, 0, 1), VEC3_ZERO, &route, &error));
        assert_contains(error.message, "because of storage-1");
        tac_room_release(room);
    }
}

static bool has_way(const tac_room *room, tac_vec3 from, tac_vec3 to, float radius)
{
    return tac_room_find_route(room, &TAC_DEF(tac_route_query, .from = from, .to = to, .radius = radius),
                               &TAC_DEF(tac_route), NULL);
}

/* A route goes round a corner on a polygon, so it may need a little more room than there has to be. */
TEST(places_share_an_enclave_when_there_is_a_route_between_them)
{
    stage seeds = {.random = 3};
    json_t *sketch = sketch_rectangle(8, 8);
    for (int i = 0; i < 30; i++)
        sketch_box(sketch, "storage", level(random_vector(&seeds, 3.8f)), random_between(&seeds, 0, PI),
                   vec3(random_between(&seeds, 1, 4), 1, 0.15f));
    tac_room *room = sketch_finish(sketch);
    int outcomes[2] = {0};
    for (int i = 0; i < 60; i++) {
        tac_vec3 from = random_floor(&seeds, room, RADIUS), to = random_floor(&seeds, room, RADIUS);
        bool shared = enclave_at(&room->walkable, from) == enclave_at(&room->walkable, to);
        assert_int_equal(has_way(room, from, to, shared ? 0.9f * RADIUS : RADIUS), shared);
        outcomes[shared]++;
    }
    assert_above(outcomes[0], 10);
    assert_above(outcomes[1], 10);
    tac_room_release(room);
}

TEST(a_rug_is_walked_over_and_a_high_shelf_under)
{
    json_t *sketch = sketch_rectangle(4, 4);
    sketch_box(sketch, "other", vec3(0, 0, 0.5f), 0, vec3(4, 0.02f, 0.5f));
    sketch_box(sketch, "shelf", vec3(0, 1.9f, -0.5f), 0, vec3(4, 0.3f, 0.5f));
    tac_room *room = sketch_finish(sketch);
    tac_route route;
    tac_route_query query = TAC_DEF(tac_route_query, .from = {0, 0, 1.5f}, .to = {0, 0, -1.5f}, .height = 2);
    assert_true(find(room, query.from, query.to, &route, NULL));
    assert_near(route.length, 3, MM);
    assert_false(tac_room_find_route(room, &query, &route, NULL));
    tac_room_release(room);
}

TEST(a_bad_query_is_refused_with_its_cause)
{
    tac_room *room = make_bedroom();
    tac_route route = TAC_DEF(tac_route);
    tac_error error;
    assert_false(find(NULL, VEC3_ZERO, VEC3_X, &route, &error));
    assert_contains(error.message, "no room");
    assert_false(find(room, VEC3_ZERO, vec3(NAN, 0, 0), &route, &error));
    assert_contains(error.message, "ends must be");
    assert_false(tac_room_find_route(room, &TAC_DEF(tac_route_query, .radius = -1), &route, &error));
    assert_contains(error.message, "radius");
    assert_false(tac_room_find_route(room, NULL, &route, &error));
    tac_room_release(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_routes_in_each_real_room_stay_on_the_floor_and_clear_of_furniture),
        cmocka_unit_test(a_route_keeps_inside_a_concave_floor),
        cmocka_unit_test(a_gap_is_taken_only_if_it_is_wide_enough),
        cmocka_unit_test(places_share_an_enclave_when_there_is_a_route_between_them),
        cmocka_unit_test(a_rug_is_walked_over_and_a_high_shelf_under),
        cmocka_unit_test(a_bad_query_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
