/* The reader: geometry, refusals, files, and the GLB that it writes. */
#include "support/models.h"

#include "import/gltf/meshes.h"
#include "import/sha256.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ACCESSORS(first, second) "'accessors': [" first "," second "]"
#define CORNERS(more) ACCESSORS("{'type': 'VEC3', 'count': 8, " more "}", CUBE_INDICES)
#define INDICES(more) ACCESSORS(CUBE_POSITIONS, "{'type': 'SCALAR', " more "}")
#define PRIMITIVE(more) "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, " more "}]}]"
#define NODE(more) "'nodes': [{'mesh': 0, " more "}]"
#define SPARSE(offset)                                                                                                 \
    "'sparse': {'count': 1, 'values': {'bufferView': 7},"                                                              \
    "'indices': {'bufferView': 6, 'componentType': 5121, 'byteOffset': " #offset "}}"
#define INSTANCES(accessor) "'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': " #accessor "}}}"
#define FILE_AT(list, uri)                                                                                             \
    "'bufferViews': null, 'accessors': null, 'meshes': null, '" list "': [{'byteLength': 4, 'uri': '" uri "'}],"       \
    "'extensions': {" SHAPES("{'type': 'box'}") "}, 'nodes': [{" PHYSICS(COLLIDER) "}]"

static void assert_spans(const char *changes, tac_vec3 low, tac_vec3 high, size_t triangles)
{
    tac_model *model = load_model(changes);
    const tac_model_info *info = tac_model_get_info(model);
    assert_at(info->low, low.x, low.y, low.z);
    assert_at(info->high, high.x, high.y, high.z);
    assert_int_equal(info->triangle_count, triangles);
    tac_model_destroy(model);
}

TEST(every_layout_of_a_cube_gives_the_cube)
{
    const tac_vec3 one = {1, 1, 1}, less = {-1, -1, -1};
    assert_spans("", VEC3_ZERO, one, 12);
    assert_spans(INDICES("'bufferView': 2, 'componentType': 5123, 'count': 36"), VEC3_ZERO, one, 12);
    assert_spans(INDICES("'bufferView': 3, 'componentType': 5125, 'count': 36"), VEC3_ZERO, one, 12);
    assert_spans(CORNERS("'bufferView': 4, 'byteOffset': 12, 'componentType': 5126"), VEC3_ZERO, one, 12);
    assert_spans(CORNERS("'bufferView': 5, 'componentType': 5122, 'normalized': true"), less, one, 12);
    assert_spans(CORNERS("'bufferView': 6, 'componentType': 5120, 'normalized': true"), less, one, 12);
    assert_spans(CORNERS("'bufferView': 6, 'componentType': 5120"), vec3(-128, -128, -128), vec3(127, 127, 127), 12);
    assert_spans(CORNERS("'bufferView': 6, 'componentType': 5121, 'normalized': true"), vec3_scale(one, 127 / 255.0f),
                 vec3_scale(one, 128 / 255.0f), 12);
    assert_spans(CORNERS("'bufferView': 0, 'componentType': 5126, " SPARSE(3)), VEC3_ZERO, vec3(1, 5, 1), 12);
    assert_spans(CORNERS("'componentType': 5126, " SPARSE(3)), VEC3_ZERO, vec3(0, 5, 0), 12);
}

TEST(only_the_vertices_of_triangles_count)
{
    assert_spans(INDICES("'bufferView': 1, 'componentType': 5121, 'count': 6"), VEC3_ZERO, vec3(1, 1, 0), 2);
    assert_model_refused(PRIMITIVE("'mode': 1"), TAC_ERROR_INVALID, "has nothing solid");
}

TEST(strips_and_fans_join_their_own_corners)
{
    const char *const changes[] = {PRIMITIVE("'mode': 5"), PRIMITIVE("'mode': 6")};
    const uint32_t last[][3] = {{5, 7, 6}, {0, 6, 7}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const char *text = model_text(changes[i]);
        document in = {0};
        gltf file;
        mesh_data mesh = {0};
        assert_true(gltf_open(&file, (byte_span){text, strlen(text)}, (const char *[]){NULL}, &in));
        assert_true(gltf_read_node_mesh(&file, 0, &mesh));
        assert_int_equal(mesh.indices.count, 18);
        for (size_t j = 0; j < 3; j++)
            assert_at(mesh.points.items[mesh.indices.items[15 + j]], last[i][j] & 1, last[i][j] >> 1 & 1,
                      last[i][j] >> 2);
        mesh_data_free(&mesh);
        gltf_close(&file);
    }
}

TEST(meshes_are_where_their_nodes_put_them)
{
    assert_spans(NODE("'translation': [1, 0, 0], 'rotation': [0, 0, 0.70710678, 0.70710678], 'scale': [2, -3, 4]"),
                 vec3(1, 0, 0), vec3(4, 2, 4), 12);
    assert_spans("'nodes': [{'scale': [2, 1, 1], 'children': [1, 2]}, {'mesh': 0},"
                 "{'mesh': 0, 'matrix': [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1]}]",
                 vec3(-2, 0, 0), vec3(2, 4, 1), 24);
    assert_spans(NODE("'scale': [2, 1, 1], " INSTANCES(0)), VEC3_ZERO, vec3(4, 2, 2), 96);
    assert_spans(SAMPLE_MODELS[1], vec3(0, -2, 0), vec3(2, 1, 1.5f), 18);
}

TEST(the_scene_is_the_default_one_or_else_the_first)
{
#define TWO_SCENES "'nodes': [{'mesh': 0}, {'mesh': 0, 'scale': [2, 2, 2]}], 'scenes': [{'nodes': [0]}, {'nodes': [1]}]"
    assert_spans(TWO_SCENES, VEC3_ZERO, vec3(1, 1, 1), 12);
    assert_spans(TWO_SCENES ", 'scene': 1", VEC3_ZERO, vec3(2, 2, 2), 12);
}

TEST(an_inconsistent_file_is_refused_with_the_place)
{
    static const char *const cases[][2] = {
        {"'asset': null", "asset.version: is missing"},
        {"'scene': 0", "scene: is 0, but the number of scenes is 0"},
        {"'nodes': [{'mesh': 1}]", "nodes[0].mesh: is 1, but the number of meshes is 1"},
        {"'nodes': [{'mesh': -1}]", "nodes[0].mesh: expected a whole number"},
        {"'nodes': [3]", "nodes[0]: expected an object"},
        {NODE("'children': [0]"), "nodes[0]: is its own ancestor"},
        {"'nodes': [{'children': [1]}, {'children': [0]}]", "nodes[0]: is its own ancestor"},
        {"'nodes': [{'children': [1, 1]}, {}]", "nodes[0].children[1]: node 1 is already a child"},
        {"'scenes': [{'nodes': [0, 0]}]", "scenes[0].nodes[1]: node 0 is listed twice"},
        {NODE("'scale': [1, 1]"), "nodes[0].scale: expected a list of 3"},
        {NODE("'scale': [1e30, 1, 1]"), "nodes[0]: its scale or position"},
        {"'materials': [{'normalTexture': {'index': 0}}]", "materials[0].normalTexture.index: is 0"},
        {"'animations': [{'channels': [{'sampler': 0}]}], 'samplers': [{}]", "channels[0].sampler: is 0"},
        {"'meshes': [{}]", "meshes[0]: has no primitives"},
        {PRIMITIVE("'mode': 7"), "primitives[0].mode: must be from 0 to 6"},
        {PRIMITIVE("'mode': 4"), "its 8 corners don't make whole triangles"},
        {PRIMITIVE("'indices': 0, 'mode': 5"), "indices: needs an accessor of SCALAR"},
        {"'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1}}]}]", "NORMAL: has 36 elements"},
        {ACCESSORS(POSITIONS("'count': 9"), CUBE_INDICES), "accessors[0]: ends at byte 108, but its view has 96"},
        {ACCESSORS(POSITIONS("'count': 7"), CUBE_INDICES), "indices: names vertex 7, but there are only 7"},
        {ACCESSORS(POSITIONS("'count': 0"), CUBE_INDICES), "accessors[0].count: must be from 1"},
        {CORNERS("'bufferView': 0, 'componentType': 5126, 'byteOffset': 4294967295"), "ends at byte 4294967391"},
        {CORNERS("'bufferView': 6, 'componentType': 5126"), "don't fit its view's stride of 4"},
        {CORNERS("'bufferView': 0, 'componentType': 5124"), "componentType: expected 5120"},
        {CORNERS("'componentType': 5126, " SPARSE(0)), "sparse: replaces element 128"},
        {CORNERS("'componentType': 5126, 'sparse': {'count': 1, 'values': {'bufferView': 7, 'byteOffset': 4},"
                 "'indices': {'bufferView': 1, 'componentType': 5121}}"),
         "vertex 0 isn't finite"},
        {INDICES("'bufferView': 3, 'componentType': 5126, 'count': 36"), "needs unsigned integers"},
        {"'buffers': [{'byteLength': 3, 'uri': 'data:;base64,AAAA'}]", "bufferViews[0]: ends at byte 96"},
        {"'buffers': [{'byteLength': 4, 'uri': 'data:;base64,AAAA'}]", "buffers[0]: should have 4 bytes, but has 3"},
        {"'buffers': [{'byteLength': 2, 'uri': 'data:;base64,AAA'}]", "buffers[0].uri: its data isn't whole Base64"},
        {"'buffers': [{'byteLength': 4}]", "buffers[0].uri: is missing"},
        {FILE_AT("buffers", "cube.bin"), "\"cube.bin\" is a separate file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_model_refused(cases[i][0], TAC_ERROR_INVALID, cases[i][1]);
}

TEST(what_needs_more_than_this_reader_is_refused_by_name)
{
    assert_model_refused("'asset': {'version': '1.0'}", TAC_ERROR_UNSUPPORTED, "needs glTF 1.0");
    assert_model_refused("'asset': {'version': '2.1', 'minVersion': '2.1'}", TAC_ERROR_UNSUPPORTED, "needs glTF 2.1");
    assert_model_refused("'extensionsRequired': ['KHR_materials_sheen', 'KHR_draco_mesh_compression']",
                         TAC_ERROR_UNSUPPORTED, "extensionsRequired[1]: needs KHR_draco_mesh_compression");
    assert_model_refused("'extensionsRequired': ['EXT_meshopt_compression'], 'buffers': [{'byteLength': 9}]",
                         TAC_ERROR_UNSUPPORTED, "EXT_meshopt_compression");
    assert_spans("'extensionsRequired': ['KHR_mesh_quantization', 'KHR_texture_transform', 'OMI_physics_body']",
                 VEC3_ZERO, vec3(1, 1, 1), 12);
}

static void assert_nodes_refused(size_t count, bool chained, const char *part)
{
    byte_array text = {0};
    for (size_t i = 0; i < count; i++) {
        char node[64];
        snprintf(node, sizeof node, chained ? "%s{'children': [%zu]}," : "%s{},", i == 0 ? "'nodes': [" : "", i + 1);
        assert_true(bytes_append(&text, node, strlen(node)));
    }
    assert_true(bytes_append(&text, "{}]", 4));
    assert_model_refused(text.items, TAC_ERROR_LIMIT, part);
    array_free(&text);
}

TEST(a_small_file_cannot_ask_for_much_work)
{
    assert_nodes_refused(10000, false, "nodes: has 10001 items");
    assert_nodes_refused(300, true, "more than 256 levels deep");
    assert_model_refused(
        NODE(INSTANCES(1)) "," ACCESSORS(CUBE_POSITIONS, "{'type': 'SCALAR', 'componentType': 5121, 'count': 3000}"),
        TAC_ERROR_LIMIT, "2000000 triangles");
    assert_model_refused(INDICES("'componentType': 5121, 'count': 4000000002"), TAC_ERROR_LIMIT, "2000000 triangles");
    assert_model_refused(ACCESSORS("{'type': 'VEC3', 'componentType': 5126, 'count': 4000000000}", CUBE_INDICES),
                         TAC_ERROR_LIMIT, "6000000 vertices");
    assert_model_refused(NODE(INSTANCES(2)) "," ACCESSORS(CUBE_POSITIONS, CUBE_INDICES
                                                          ", {'type': 'VEC3', 'componentType': 5126, 'count': 200000}"),
                         TAC_ERROR_LIMIT, "nodes[0]: brings the model to more than 100000 primitives");
}

/* Each is copied, so that the sanitizer sees a read past the cut. */
static void assert_every_cut_is_refused(const char *data, size_t size)
{
    for (size_t length = 0; length <= size; length++) {
        tac_error error = {0};
        char *cut = malloc(length + (length == 0));
        tac_model *model = tac_model_parse(memcpy(cut, data, length), length, NULL, &error);
        assert_int_equal(model ? TAC_OK : error.code, length == size ? TAC_OK : TAC_ERROR_INVALID);
        tac_model_destroy(model);
        free(cut);
    }
}

TEST(every_cut_file_is_refused)
{
    byte_array glb = model_glb("");
    assert_every_cut_is_refused(glb.items, glb.count);
    assert_every_cut_is_refused(model_text(""), strlen(model_text("")));

    /* Also when the header's length agrees with the cut. */
    for (uint32_t length = 12; length < glb.count; length++) {
        memcpy(glb.items + 8, &length, sizeof length);
        assert_null(tac_model_parse(glb.items, length, NULL, NULL));
    }
    array_free(&glb);
}

/* Gives the refusal, or else the warnings. */
static const char *load_beside(const char *changes)
{
    static tac_error error;
    tac_load_options options = model_options();
    tac_model *model = tac_model_load(scratch_write("in/model.gltf", model_text(changes)), &options, &error);
    const char *said = model ? model_warnings : error.message;
    tac_model_destroy(model);
    return said;
}

TEST(a_model_reads_only_files_in_its_own_folder)
{
    assert_int_equal(mkdir(scratch_write("in", NULL), 0700) | mkdir(scratch_write("in/sub", NULL), 0700), 0);
    scratch_write("inn.bin", "data");
    scratch_write("in/sub/bål 手 100%.bin", "data");
    assert_int_equal(symlink("../inn.bin", scratch_write("in/link.bin", NULL)), 0);
    assert_int_equal(mkfifo(scratch_write("in/pipe.bin", NULL), 0600), 0);

    assert_string_equal(load_beside(FILE_AT("buffers", "./sub/b%C3%A5l%20%E6%89%8B%20100%25.bin")), "");
    assert_string_equal(load_beside(FILE_AT("buffers", "sub/../sub\\\\bål 手 100%.bin")), "");
    assert_contains(load_beside(FILE_AT("buffers", "gone.bin")), "buffers[0].uri: can't open");
    assert_contains(load_beside(FILE_AT("buffers", "pipe.bin")), "isn't an ordinary file");
    assert_contains(load_beside(FILE_AT("buffers", "a%00b")), "is no file's name");
    assert_contains(load_beside(FILE_AT("buffers", "https://example.invalid/a.bin")), "is a URL");
    assert_contains(load_beside(FILE_AT("images", "//example.invalid/a.png")),
                    "images[0].uri: \"//example.invalid/a.png\" is a URL");
    assert_contains(load_beside(FILE_AT("buffers", "../inn.bin")), "outside the model's folder");
    assert_contains(load_beside(FILE_AT("buffers", "sub/%2e%2e/%2E%2E%2finn.bin")), "outside the model's folder");
    assert_contains(load_beside(FILE_AT("buffers", "/no/such.bin")), "outside the model's folder");
    assert_contains(load_beside(FILE_AT("images", "C:\\\\wood.png")), "outside the model's folder");
    assert_contains(load_beside(FILE_AT("buffers", "link.bin")), "through a link");
    assert_contains(load_beside(FILE_AT("images", "link.bin")), "through a link");
    assert_contains(load_beside(FILE_AT("images", "gone.png")), "images[0].uri: is left out: can't open");
}

TEST(the_glb_needs_nothing_else_and_is_named_by_its_content)
{
    scratch_write("wood.png", "\x89PNG grain");
    const char *text =
        model_text("'images': [{'uri': 'wood.png'}, {'uri': 'gone.png'}], 'textures': [{'source': 0}, {'source': 1}],"
                   "'materials': [{'emissiveTexture': {'index': 0}, 'normalTexture': {'index': 1}}],"
                   "'extensionsUsed': ['KHR_draco_mesh_compression']");
    tac_error error;
    tac_model *model = tac_model_load(scratch_write("wood.gltf", text), NULL, &error);
    assert_ok(model, &error);
    const tac_model_info *info = tac_model_get_info(model);

    document in = {.options.no_files = true, .error = &error};
    gltf file;
    assert_ok(gltf_open(&file, (byte_span){info->glb, info->glb_size}, (const char *[]){NULL}, &in), &error);
    byte_span image = file.views[gltf_index(json_object_get(gltf_item(&file, "images", 0), "bufferView"))].bytes;
    assert_memory_equal(image.data, "\x89PNG grain", image.size);
    char *json = json_dumps(file.json, JSON_COMPACT);
    assert_contains(json, "\"materials\":[{\"emissiveTexture\":{\"index\":0}}]");
    assert_contains(json, "\"scenes\":[{\"nodes\":[0]}],\"scene\":0");
    assert_true(!strstr(json, "uri") && !strstr(json, "draco"));
    free(json);
    gltf_close(&file);

    scratch_write("wood.png", "\x89PNG knots");
    tac_model *other = tac_model_load(scratch_write("wood.gltf", NULL), NULL, &error);
    assert_string_not_equal(tac_model_get_info(other)->asset, info->asset);
    tac_model_destroy(other);
    tac_model_destroy(model);
}

TEST(the_hash_is_sha_256)
{
    char text[SHA256_TEXT_SIZE];
    sha256_text("abc", 3, text);
    assert_string_equal(text, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    sha256_text("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 56, text);
    assert_string_equal(text, "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
    sha256_text((char[64]){0}, 64, text);
    assert_string_equal(text, "f5a5fd42d16a20302798ef6ed309979b43003d2320d9f0e8ea9831a92759fb4b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_of_a_cube_gives_the_cube),
        cmocka_unit_test(only_the_vertices_of_triangles_count),
        cmocka_unit_test(strips_and_fans_join_their_own_corners),
        cmocka_unit_test(meshes_are_where_their_nodes_put_them),
        cmocka_unit_test(the_scene_is_the_default_one_or_else_the_first),
        cmocka_unit_test(an_inconsistent_file_is_refused_with_the_place),
        cmocka_unit_test(what_needs_more_than_this_reader_is_refused_by_name),
        cmocka_unit_test(a_small_file_cannot_ask_for_much_work),
        cmocka_unit_test(every_cut_file_is_refused),
        cmocka_unit_test(a_model_reads_only_files_in_its_own_folder),
        cmocka_unit_test(the_glb_needs_nothing_else_and_is_named_by_its_content),
        cmocka_unit_test(the_hash_is_sha_256),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
