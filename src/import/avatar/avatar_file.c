#include "import/avatar/avatar_file.h"

#include "base/text.h"
#include "import/avatar/reading.h"
#include "import/gltf/meshes.h"

#include <string.h>

/* Those that are read here, or by the renderer's VRM plug-in. */
static const char *const READABLE[] = {
    "VRM",
    "VRMC_vrm",
    "VRMC_springBone",
    "VRMC_springBone_extended_collider",
    "VRMC_node_constraint",
    "VRMC_materials_mtoon",
    "VRMC_materials_hdr_emissiveMultiplier",
    NULL,
};

void *avatar_allocate(avatar_reading *reading, size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (block && array_push(&reading->out->owned, block))
        return block;
    free(block);
    fail_memory(&reading->file.root);
    return NULL;
}

const char *avatar_keep_text(avatar_reading *reading, const char *text)
{
    char line[AVATAR_TEXT_SIZE];
    text_copy(line, sizeof line, text ? text : "");
    char *kept = avatar_allocate(reading, strlen(line), 1);
    for (size_t i = 0; kept && line[i]; i++)
        kept[i] = (char)((unsigned char)line[i] < ' ' || line[i] == '\x7f' ? ' ' : line[i]);
    return kept;
}

static bool find_format(avatar_reading *reading)
{
    const json_t *json = reading->file.json;
    reading->is_old = !gltf_extension(json, "VRMC_vrm") && gltf_extension(json, "VRM");
    reading->vrm = gltf_extension(json, VRM_KEY(reading));
    reading->out->info.format = !reading->vrm ? "glTF" : reading->is_old ? "VRM 0.x" : "VRM 1.0";
    if (!reading->vrm)
        return !gltf_extension(json, "VRMC_vrm_animation") ||
               fail_at(&reading->file.root, "is a VRM animation, which is a clip and not an avatar");
    const char *version = json_string_value(json_object_get(reading->vrm, "specVersion"));
    if (!reading->is_old && version && strncmp(version, "1.", 2) != 0)
        return refuse_at(AT_VRM(reading, "specVersion"), TAC_ERROR_UNSUPPORTED,
                         "is %.16s, but only VRM 0.x and 1.0 can be read", version);
    return expect_object(reading->vrm, AT_EXTENSION(&reading->file.root, VRM_KEY(reading)));
}

bool avatar_file_read(avatar_file *file, byte_span bytes, document *in)
{
    avatar_reading reading = {.out = file};
    bool ok = gltf_open(&reading.file, bytes, READABLE, in) && find_format(&reading) && avatar_read_bones(&reading) &&
              gltf_count_scene(&reading.file) && avatar_place_bones(&reading) && avatar_read_springs(&reading) &&
              avatar_find_bind_pose(&reading) && avatar_read_mesh(&reading);
    if (ok)
        avatar_measure(&reading);
    ok = ok && avatar_read_face(&reading) && avatar_read_terms(&reading) && gltf_pack(&reading.file, &file->glb);
    file->info.triangle_count = reading.file.triangles;
    file->info.glb = file->glb.items;
    file->info.glb_size = file->glb.count;
    gltf_close(&reading.file);
    return ok;
}

void avatar_file_drop_mesh(avatar_file *file)
{
    array_free(&file->mesh.vertices);
    array_free(&file->mesh.indices);
}

void avatar_file_free(avatar_file *file)
{
    avatar_file_drop_mesh(file);
    array_free(&file->glb);
    for (size_t i = 0; i < file->owned.count; i++)
        free(file->owned.items[i]);
    array_free(&file->owned);
}
