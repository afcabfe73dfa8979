/* Models as bodies: OMI physics, placements, scenes and spawns. */
#include "support/models.h"

#include <stdio.h>
#include <string.h>

#define SHAPED(shape, node) "'extensions': {" SHAPES(shape) "}, 'nodes': [{" node PHYSICS(COLLIDER) "}]"
#define JOINTED(settings, more)                                                                                        \
    "'extensions': {" SHAPES(                                                                                          \
        "{'type': 'box'}") ", 'OMI_physics_joint': {'physicsJoints': [{" settings "}]}}, 'nodes': ["                   \
                           "{'children': [2], " PHYSICS(COLLIDER) "}, {" more                                          \
                           PHYSICS(DYNAMIC("") ", " COLLIDER) "},"                                                     \
                                                              "{'extensions': {'OMI_physics_joint': {'joint': 0, "     \
                                                              "'connectedNode': 1}}}]"
#define LOCKED(linear, angular) "{'linearAxes': [" linear "], 'angularAxes': [" angular "], 'min': 0, 'max': 0}"
#define PLAIN ((tac_body_def){0})

static tac_part only_part(const char *changes)
{
    tac_body_list *list = place_model(changes, PLAIN, 1);
    assert_true(list->count == 1 && list->bodies[0]->part_count == 1);
    tac_part part = list->bodies[0]->parts[0];

    /* A hull's size is that of the box round it, if it is centred. */
    for (size_t i = 0; i < part.point_count; i++) {
        tac_vec3 p = vec3_scale(pose_apply(part.pose, part.points[i]), 2);
        part.size = vec3(fmaxf(part.size.x, p.x), fmaxf(part.size.y, p.y), fmaxf(part.size.z, p.z));
    }
    tac_body_list_destroy(list);
    return part;
}

static void assert_round(const char *changes, tac_part_kind kind, float radius, float height)
{
    tac_part part = only_part(changes);
    assert_int_equal(part.kind, kind);
    assert_near(part.radius, radius, 1e-5);
    assert_near(part.height, height, 1e-5);
}

static void assert_hull(const char *changes, tac_vec3 size)
{
    tac_part part = only_part(changes);
    assert_int_equal(part.kind, TAC_PART_HULL);
    assert_below(vec3_distance(part.size, size), 0.03f * vec3_length(size));
}

TEST(shapes_have_their_sizes_in_each_spelling)
{
    assert_at(only_part(SHAPED("{'type': 'box', 'box': {'size': [1, 2, 3]}}", "'scale': [2, -1, 1],")).size, 2, 2, 3);
    assert_at(only_part(SHAPED("{'type': 'box', 'size': [1, 2, 3]}", "")).size, 1, 2, 3);
    assert_round(SHAPED("{'type': 'sphere'}", "'scale': [3, 3, 3],"), TAC_PART_SPHERE, 1.5f, 0);
    assert_round(SHAPED("{'type': 'capsule'}", ""), TAC_PART_CAPSULE, 0.5f, 2);
    assert_round(SHAPED("{'type': 'capsule', 'capsule': {'radius': 0.1, 'height': 1}}", ""), TAC_PART_CAPSULE, 0.1f, 1);
    assert_round(SHAPED("{'type': 'capsule', 'capsule': {'radiusTop': 0.1, 'radiusBottom': 0.1, 'height': 1}}", ""),
                 TAC_PART_CAPSULE, 0.1f, 1.2f);
    assert_round(SHAPED("{'type': 'cylinder'}", "'scale': [2, 3, 2],"), TAC_PART_CYLINDER, 1, 6);
    assert_hull(SHAPED("{'type': 'sphere'}", "'scale': [1, 2, 3],"), vec3(1, 2, 3));
    assert_hull(SHAPED("{'type': 'cylinder', 'cylinder': {'radiusTop': 0}}", ""), vec3(1, 2, 1));
    assert_hull(SHAPED("{'type': 'capsule', 'capsule': {'radiusTop': 0.1}}", ""), vec3(1, 1.2f, 1));
    assert_hull(SHAPED("{'type': 'convex', 'convex': {'mesh': 0}}", "'scale': [1, 2, 1],"), vec3(2, 4, 2));
    assert_hull(SHAPED("{'type': 'hull', 'mesh': 0}", ""), vec3(2, 2, 2));
    assert_hull(SHAPED("{'type': 'trimesh', 'trimesh': {'mesh': 0}}", ""), vec3(2, 2, 2));
    assert_hull(SHAPED("{'type': 'box'}", "'matrix': [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1],"), vec3(2, 1, 1));
    assert_model_refused(SHAPED("{'type': 'sphere', 'radius': -1}", ""), TAC_ERROR_INVALID, "shapes[0]: its sizes");
    assert_model_refused(SHAPED("", ""), TAC_ERROR_INVALID, "collider.shape: is 0, but the number of shapes is 0");
}

TEST(a_collider_is_turned_as_its_node_is)
{
    const tac_quat turns[] = {{1, 0, 0, 0}, {0, 0.8f, 0.6f, 0}, {0.36f, 0.48f, 0.8f, 0}, {0.5f, -0.5f, 0.1f, 0.7f}};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        char changes[512];
        snprintf(changes, sizeof changes, SHAPED("{'type': 'box'}", "'rotation': [%g, %g, %g, %g],"), turns[i].x,
                 turns[i].y, turns[i].z, turns[i].w);
        assert_below(quat_angle(only_part(changes).pose.rotation, turns[i]), 1e-4f);
    }
}

TEST(motion_and_material_reach_the_body)
{
    tac_body_list *list = place_model(SAMPLE_MODELS[2], (tac_body_def){.mass = 2, .pose.rotation = {0, 1, 0, 0}}, 3);
    const tac_body_def *body = list->bodies[0];
    assert_true(list->count == 1 && body->part_count == 4 && !body->look);
    assert_true(body->friction == 0.2f && body->restitution == 0.5f && body->gravity_scale == 0.5f);
    assert_at(body->velocity, -1, 0, 0);
    assert_at(body->inertia->pose.position, 0, 3, 0);
    assert_at(body->inertia->moments, 18, 36, 54);
    assert_contains(model_warnings, "nodes[4]: is a trigger");
    tac_body_list_destroy(list);

    list = place_model(SAMPLE_MODELS[2], (tac_body_def){.friction = 1, .restitution = TAC_ZERO}, 1);
    assert_true(list->bodies[0]->mass == 1 && list->bodies[0]->friction == 1 && list->bodies[0]->restitution == 0);
    tac_body_list_destroy(list);
}

TEST(a_trigger_and_its_mesh_are_never_solid)
{
    assert_hull("'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [5, 0, 0], " PHYSICS("'trigger': {}") "}]",
                vec3(2, 2, 2));
    assert_model_refused("'extensions': {" SHAPES("{'type': 'box'}") "}, 'nodes': [{'children': [1], " PHYSICS(
                             "'type': 'trigger'") "},"
                                                  "{'mesh': 0, 'extensions': {'OMI_physics_shape': {'shape': 0}}}]",
                         TAC_ERROR_INVALID, "has nothing solid");
}

TEST(what_cannot_be_honoured_is_a_warning)
{
    static const char *const cases[][2] = {
        {"'nodes': [{'mesh': 0, " PHYSICS("'motion': {'type': 'kinematic'}") "}]", "is kinematic"},
        {"'nodes': [{'mesh': 0, " PHYSICS(DYNAMIC(", 'mass': 1e6")) "}]", "becomes 10000"},
        {"'nodes': [{'mesh': 0}, {" PHYSICS(DYNAMIC("")) "}]", "nodes[1]: is dynamic, but has nothing solid"},
        {"'nodes': [{'mesh': 0, 'weights': [1]}]", "morph targets"},
        {"'extensionsUsed': ['KHR_physics_rigid_bodies']", "KHR_physics_rigid_bodies is ignored"},
        {SHAPED("{'type': 'plane'}", "'mesh': 0,"), "unknown shape \"plane\""},
        {JOINTED("'limits': [{'linearAxes': [0, 1, 2], 'max': 1}]", ""), "several axes together"},
        {JOINTED("'limits': [" LOCKED("0", "") "]", "'translation': [1, 0, 0],"), "start outside its limits"},
        {JOINTED("'drives': [{'type': 'angular', 'axis': 0, 'velocityTarget': 1}]", ""), "drives[0]: is ignored"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_body_list_destroy(place_model(cases[i][0], PLAIN, 1));
        assert_contains(model_warnings, cases[i][1]);
    }
}

static tac_joint only_joint(const char *changes, float scale, tac_joint_kind kind)
{
    tac_body_list *list = place_model(changes, PLAIN, scale);
    tac_joint joint = list->bodies[1]->joints[0];
    assert_int_equal(joint.kind, kind);
    tac_body_list_destroy(list);
    return joint;
}

TEST(joints_get_the_plainest_kind_and_count_from_the_start)
{
    only_joint(JOINTED("'limits': [" LOCKED("0, 1, 2", "0, 1, 2") "]", ""), 1, TAC_JOINT_FIXED);
    assert_true(only_joint(JOINTED("'limits': [" LOCKED("0, 1, 2", "") "]", ""), 1, TAC_JOINT_BALL).friction == 0);

    tac_joint joint = only_joint(
        JOINTED(
            "'limits': [" LOCKED(
                "0, 1, 2", "0, 2") ", {'angularAxes': [1], 'min': 0, 'max': 2}],"
                                   "'drives': [{'type': 'angular', 'axis': 1, 'stiffness': 7, 'positionTarget': 0}]",
            "'rotation': [0, 0.247404, 0, 0.968912],"),
        1, TAC_JOINT_HINGE);
    assert_at(joint.axis, 0, 1, 0);
    assert_at(vec3(joint.limits[0], joint.limits[1], joint.rest), -0.5f, 1.5f, -0.5f);
    assert_true(joint.stiffness == 7);

    /* Its moving body is the joint's first, so the limits are turned round. */
    joint = only_joint(SAMPLE_MODELS[3], 2, TAC_JOINT_SLIDER);
    assert_at(vec3(joint.limits[0], joint.limits[1], joint.axis.x), -4, 2, 1);

    joint = only_joint(JOINTED("'limits': [" LOCKED("1", "0") "]", ""), 5, TAC_JOINT_CUSTOM);
    assert_at(vec3(joint.low[0], joint.high[1], joint.high[4]), -1000, 0, PI);
}

TEST(several_bodies_are_named_placed_and_drawn_apart)
{
    tac_body_def given = {.name = "chest",
                          .pose.position = {5, 0, 0},
                          .tag = "loot",
                          .drag = 1,
                          .grab_points = &TAC_DEF(tac_grab_point, .pose.position = {0, 5, 0})};
    tac_body_list *list = place_model(TWO_BODIES, given, 2);
    const tac_body_def *base = list->bodies[0], *lid = list->bodies[1];
    assert_string_equal(model_warnings, "");
    assert_string_equal(base->name, "chest/base");
    assert_string_equal(lid->name, "chest");
    assert_true(base->mass == 0 && lid->mass == 3 && !base->tag && lid->tag && base->drag == 1);
    assert_at(lid->pose.position, 5, 4, 0);
    assert_at(lid->grab_points->pose.position, 0, 1, 0);
    assert_string_equal(lid->joints->to, "chest/base");
    assert_at(lid->joints->pose.position, -1, -1, 0);
    assert_at(lid->look->pose.position, 0, -4, 0);
    assert_true(lid->look->scale == 2 && strlen(lid->look->asset) == 64 && !lid->look->path);
    assert_string_equal(lid->look->nodes, "0");
    assert_string_equal(base->look->nodes, "1");
    tac_body_list_destroy(list);
}

TEST(a_mass_is_shared_or_moves_a_still_file_as_a_whole)
{
#define TWINS(first, second)                                                                                           \
    "'nodes': [{'name': 'a', 'mesh': 0, " PHYSICS(first) "}, {'name': 'a', 'mesh': 0, " PHYSICS(                       \
        second) "}, {'name': 'a', 'mesh': 0, " PHYSICS(second) "}]"
    tac_body_list *list = place_model(TWINS(DYNAMIC(", 'mass': 2"), DYNAMIC("")), (tac_body_def){.mass = 8}, 1);
    assert_at(vec3(list->bodies[0]->mass, list->bodies[1]->mass, list->bodies[2]->mass), 4, 2, 2);
    assert_string_equal(list->bodies[1]->name, "x/a");
    assert_string_equal(list->bodies[2]->name, "x/a#2");
    tac_body_list_destroy(list);

    list = place_model(TWINS("'motion': {'type': 'static'}", "'collider': {}"), (tac_body_def){.mass = 8}, 1);
    assert_true(list->count == 1 && list->bodies[0]->mass == 8 && list->bodies[0]->part_count == 3);
    assert_null(list->bodies[0]->look->nodes);
    tac_body_list_destroy(list);

    tac_model *model = load_model("");
    assert_near(tac_model_default_mass(model, 0.1f, NULL), 0.3, 0.01);
    assert_near(tac_model_default_mass(model, 1, NULL), 8, 0);
    tac_error error;
    assert_true(tac_model_default_mass(model, 5000, &error) == 0);
    assert_contains(error.message, "give it a \"scale\"");
    tac_model_destroy(model);
}

static tac_scene *read_scene(const char *text, bool no_files, tac_error *error)
{
    scratch_write("cube.gltf", model_text("'images': [{'uri': 'gone.png'}]"));
    scratch_write("chest.gltf", model_text(TWO_BODIES));
    tac_load_options options = model_options();
    options.no_files = no_files;
    return tac_scene_load(scratch_write("scene.json", double_quoted(text)), &options, error);
}

TEST(a_scene_reads_each_model_once_and_applies_its_keys)
{
    tac_error error;
    tac_scene *scene = read_scene(
        "{'bodies': [{'name': 'a', 'shape': {'model': 'cube.gltf', 'scale': 0.1}, 'density': 500, 'caption': 'hi', "
        "'spin': [0, 1, 0]},"
        "{'name': 'b', 'shape': {'model': './cube.gltf'}}, {'name': 'c', 'shape': {'model': 'chest.gltf'}, 'mass': 0},"
        "{'name': 'd', 'shape': {'model': 'chest.gltf'}},"
        "{'name': 'e', 'shape': {'box': [1, 1, 2]}, 'density': 4, 'joints': [{'kind': 'fixed', 'to': 'd/base'}]}]}",
        false, &error);
    assert_ok(scene, &error);
    assert_int_equal(scene->body_count, 6);
    const tac_body_def *const *bodies = scene->bodies;
    assert_near(bodies[0]->mass, 0.5, 0.01);
    assert_string_equal(bodies[0]->caption, "hi");
    assert_string_equal(bodies[1]->look->path, scratch_write("cube.gltf", NULL));
    assert_true(bodies[1]->mass == 0 && bodies[2]->mass == 0 && bodies[4]->mass == 3 && bodies[5]->mass == 8);

    /* A second reading would have warned again. */
    assert_contains(model_warnings, "bodies[0].shape.model of \"a\": cube.gltf: images[0].uri: is left out");
    assert_string_equal(strchr(model_warnings, '\n'), "\n");
    tac_scene_destroy(scene);
}

TEST(a_scene_says_where_a_model_or_a_name_is_wrong)
{
#define BODY(more) "{'bodies': [{'name': 'a', " more "}, {'name': 'a/base', 'shape': {'sphere': 1}}]}"
    static const char *const cases[][2] = {
        {BODY("'shape': {'model': 'scene.json'}"), "bodies[0].shape.model of \"a\": scene.json: asset.version"},
        {BODY("'shape': {'model': 'cube.gltf', 'scale': 0}"), "shape.scale of \"a\": must be above 0"},
        {BODY("'shape': {'model': 'cube.gltf'}, 'mass': 1, 'density': 1"), "has both"},
        {BODY("'shape': {'model': 'cube.gltf'}, 'density': 20000"), "density of \"a\": gives a mass of"},
        {BODY("'shape': {'parts': [{'model': 'cube.gltf'}]}"), "shape.parts[0] of \"a\": a model must be"},
        {BODY("'shape': {'model': 'chest.gltf'}"), "\"a/base\" is already the name of bodies[0]"},
        {BODY("'shape': {'sphere': 1}, 'joints': [{'kind': 'ball', 'to': 'a/base'}]"),
         "bodies[0].joints[0].to of \"a\": no earlier body"},
        {BODY("'shape': {'sphere': 1}, 'sockets': [{'name': 's', 'holds': 'a/base'}, {'name': 't', 'holds': 'b'}]"),
         "bodies[0].sockets[1].holds of \"a\": no body"},
        {"{'players': [{'name': 'ada', 'sockets': [{'name': 's', 'holds': 'b'}]}]}", "players[0].sockets[0].holds"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_error error;
        assert_null(read_scene(cases[i][0], false, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(text_that_is_not_trusted_names_no_file)
{
#define LOOKING "'shape': {'sphere': 1}, 'look': {'path': 'cube.gltf'}"
    tac_error error;
    assert_null(read_scene(BODY(LOOKING), true, &error));
    assert_contains(error.message, "bodies[0].look.path: a file can't be named here");

    const char *const lines[] = {
        "{'commands': [{'do': 'spawn', 'body': {'name': 'a', " LOOKING "}}]}",
        "{'commands': [{'do': 'spawn', 'body': {'name': 'a', 'shape': {'model': 'cube.gltf'}}}]}",
        "{'start': {'bodies': [{'def': {" LOOKING "}}]}}"};
    tac_load_options options = TAC_DEF(tac_load_options, .no_files = true);
    tac_reader *reader = tac_reader_create(&TAC_DEF(tac_reader_def, .options = &options), &error);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const tac_line *line;
        assert_false(tac_reader_parse(reader, double_quoted(lines[i]), strlen(lines[i]), &line, &error));
        assert_contains(error.message, "a file can't be named here");
    }
    tac_reader_destroy(reader);
}

TEST(a_spawned_model_replays_without_its_file)
{
    char text[512];
    const char *path = scratch_write("brief.gltf", model_text(TWO_BODIES));
    snprintf(text, sizeof text,
             "{'time': 0.2, 'commands': [{'do': 'spawn', 'body': {'name': 'a', 'shape': {'model': '%s'}}}]}", path);
    tac_error error;
    const tac_line *line;
    tac_buffer recording = {0};
    tac_world *world = tac_world_create(NULL, &error), *replay = tac_world_create(NULL, &error);
    tac_reader *reader = tac_reader_create(NULL, &error);
    assert_ok(tac_reader_parse(reader, double_quoted(text), strlen(text), &line, &error), &error);
    assert_int_equal(line->command_count, 2);
    assert_ok(tac_world_start_recording(world, 1, &error) && tac_world_play(world, line, &error) &&
                  tac_world_save_recording(world, &recording, &error),
              &error);
    tac_reader_destroy(reader);
    assert_int_equal(remove(path), 0);

    FILE *stream = fmemopen(recording.data, recording.size, "r");
    reader = tac_reader_create(&TAC_DEF(tac_reader_def, .stream = stream), &error);
    do
        assert_ok(tac_reader_next(reader, &line, &error) && (!line || tac_world_play(replay, line, &error)), &error);
    while (line);
    assert_int_equal(tac_world_get_hash(replay), tac_world_get_hash(world));
    assert_string_equal(tac_body_get_def(replay, tac_body_find(replay, "a/base"))->look->path, path);
    tac_reader_destroy(reader);
    fclose(stream);
    tac_buffer_free(&recording);
    tac_world_destroy(world);
    tac_world_destroy(replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_sizes_in_each_spelling),
        cmocka_unit_test(a_collider_is_turned_as_its_node_is),
        cmocka_unit_test(motion_and_material_reach_the_body),
        cmocka_unit_test(a_trigger_and_its_mesh_are_never_solid),
        cmocka_unit_test(what_cannot_be_honoured_is_a_warning),
        cmocka_unit_test(joints_get_the_plainest_kind_and_count_from_the_start),
        cmocka_unit_test(several_bodies_are_named_placed_and_drawn_apart),
        cmocka_unit_test(a_mass_is_shared_or_moves_a_still_file_as_a_whole),
        cmocka_unit_test(a_scene_reads_each_model_once_and_applies_its_keys),
        cmocka_unit_test(a_scene_says_where_a_model_or_a_name_is_wrong),
        cmocka_unit_test(text_that_is_not_trusted_names_no_file),
        cmocka_unit_test(a_spawned_model_replays_without_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
