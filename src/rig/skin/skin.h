/* The skin field: where an avatar's visible surface is, as a grid of radii round each bone. Once made it is constant.
 */
#ifndef TAC_RIG_SKIN_SKIN_H
#define TAC_RIG_SKIN_SKIN_H

#include "base/simd.h"
#include "rig/skinned_mesh.h"
#include "tactus/skin.h"

/* Goes up whenever measuring would give another result, so that cached fields are measured again. */
#define SKIN_VERSION 3

enum {
    REGIONS = TAC_REGION_RIGHT_SOLE + 1,
    MAX_SKIN_STROKES = 1024,
    MAX_STROKE_NEIGHBOURS = 8,
    PROBES_AT_ONCE = 64, /* any more together save no more time */
};

/* By tac_region, and then NULL. */
extern const char *const REGION_NAMES[REGIONS + 1];

typedef struct skin skin;

/* Each gives NULL on failure. Measuring a mesh that isn't a body fails with TAC_ERROR_INVALID. */
skin *skin_measure(const skeleton *bones, const skinned_mesh *mesh, tac_error *error);
skin *skin_from_capsules(const skeleton *bones, tac_error *error);
void skin_destroy(skin *field);

/* A field is measured and queried by the processor's best path. These choose one, to compare them. */
skin *skin_measure_by(simd_path path, const skeleton *bones, const skinned_mesh *mesh, tac_error *error);
void skin_set_path(skin *field, simd_path path);

/* ---- Queries. `joints` is a pose of the skeleton that the field was made for. ---- */

tac_skin_hit skin_probe(const skin *field, const tac_pose joints[BONES], tac_vec3 point);

/* Only among some bones, and quick to say that none is within `range`. */
bool skin_probe_near(const skin *field, const tac_pose joints[BONES], bone_set among, tac_vec3 point, float range,
                     tac_skin_hit *hit);

typedef struct skin_query {
    tac_vec3 point;
    float range;
} skin_query;

/* The same answers as one at a time, in a little over half as long. A hit that isn't within its range has TAC_NO_BONE,
 * and nothing else of it is set. */
void skin_probe_many(const skin *field, const tac_pose joints[BONES], bone_set among, const skin_query *queries,
                     size_t count, tac_skin_hit *hits);

/* As skin_probe, which any point has a hit for. */
void skin_probe_points(const skin *field, const tac_pose joints[BONES], const tac_vec3 *points, size_t count,
                       tac_skin_hit *hits);

/* Those that carry any skin. */
bone_set skin_bones(const skin *field);

/* The box round a bone's skin, in its joint's frame. */
void skin_bounds(const skin *field, tac_bone bone, tac_vec3 *low, tac_vec3 *high);

/* The point of a bone's skin that is farthest in a direction. Both are in its joint's frame. It must carry skin. */
tac_vec3 skin_farthest(const skin *field, tac_bone bone, tac_vec3 direction);

/* In cubic metres, with overlaps counted once. Edits don't change it. */
float skin_volume(const skin *field);

/* A point in the middle of a region, and its normal, in the frame of the hit's bone. False if this body has none. */
bool skin_find_region(const skin *field, tac_region region, tac_skin_hit *hit);

tac_shell *skin_make_shell(const skin *field, tac_error *error);

/* ---- Edits ---- */

typedef struct stroke_neighbour {
    tac_bone bone;
    tac_pose pose; /* in the frame of the stroke's joint, as the body was posed then */
} stroke_neighbour;

/* Makes the skin pass through a point, and fades out round it. It says nothing of the grid, so it outlives one. */
typedef struct skin_stroke {
    tac_bone bone;
    tac_vec3 to; /* in the joint's frame */
    float radius;
    uint32_t neighbour_count; /* the other bones whose skin it moves */
    stroke_neighbour neighbours[MAX_STROKE_NEIGHBOURS];
} skin_stroke;

/* The stroke that takes the skin nearest to `from` to `to`, in this pose. */
skin_stroke skin_plan_stroke(const skin *field, const tac_pose joints[BONES], tac_vec3 from, tac_vec3 to, float radius);

/* A new field, with the strokes made in order. Those on a bone that carries no skin do nothing. */
skin *skin_edit(const skin *field, const skin_stroke *strokes, size_t count, tac_error *error);

/* ---- Storing ---- */

/* Appends bytes that start with a version of their layout. Unpacking them gives the very same field, bit for bit, also
 * if it was edited. Saved worlds hold them, so every later version must unpack them. They may come from anyone. */
bool skin_pack(const skin *field, byte_array *bytes);
skin *skin_unpack(const skeleton *bones, const void *bytes, size_t size, tac_error *error);

#endif
