/* Measuring a whole skin. */
#include "base/error.h"
#include "rig/skin/likeness.h"
#include "rig/skin/radii.h"

/* Many times what the largest ordinary mesh takes, and well under a second. */
#define MAX_STEPS 20000000

static bool measure_grids(skin *field, caster *rays, ray_notes *notes, tac_error *error)
{
    const skeleton *bones = &field->bones;
    core cores[BONES] = {0};
    bone_set fleshed = 0;
    FOR_EACH_BONE(bone, bones->present) {
        patch patches[MAX_PATCHES];
        float area;
        size_t count = flesh_sample(rays->body, bone, patches, &area);
        if (count) {
            cores[bone] = core_fit(field->path, bones, bone, patches, count, area);
            fleshed |= BONE_BIT(bone);
        }
    }
    float cell = cores_cell(cores, fleshed);
    FOR_EACH_BONE(bone, fleshed) {
        grid_shape shape = core_shape(bones, bone, &cores[bone], cell);
        grid *g = grid_create(&shape);
        if (!g)
            return error_memory(error);
        if (radii_measure(g, bone, &cores[bone], rays, notes)) {
            grid_finish(g, field->path);
            field->grids[bone] = g;
        } else {
            grid_destroy(g);
        }
    }
    return rays->steps > 0 ||
           error_set(error, TAC_ERROR_INVALID, "the mesh isn't a body: it has too many layers to measure");
}

skin *skin_measure(const skeleton *bones, const skinned_mesh *mesh, tac_error *error)
{
    return skin_measure_by(simd_best(), bones, mesh, error);
}

skin *skin_measure_by(simd_path path, const skeleton *bones, const skinned_mesh *mesh, tac_error *error)
{
    skin *field = field_create(bones, error);
    if (!field)
        return NULL;
    field->path = path;
    flesh body;
    caster rays = {&body, calloc(mesh->vertices.count + BOXES, sizeof *rays.seen),
                   calloc(mesh->vertices.count + BOXES + 1, sizeof *rays.bearings), .steps = MAX_STEPS};
    ray_notes *notes = malloc(sizeof *notes);
    bool ok = flesh_gather(&body, path, bones, mesh) && rays.seen && rays.bearings && notes
                  ? measure_grids(field, &rays, notes, error)
                  : error_memory(error);
    if (ok) {
        field_finish(field);
        field->volume = field_measure_volume(field);
        ok = likeness_check(field, &body, error);
    }
    flesh_free(&body);
    free(rays.seen);
    free(rays.bearings);
    free(notes);
    if (ok)
        return field;
    skin_destroy(field);
    return NULL;
}
