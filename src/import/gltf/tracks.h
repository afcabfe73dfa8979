/* The keys of an animation's channel, and its value between them. */
#ifndef TAC_IMPORT_GLTF_TRACKS_H
#define TAC_IMPORT_GLTF_TRACKS_H

#include "import/gltf/gltf.h"

enum {
    GLTF_MAX_KEYS = 4000000, /* in all of the tracks that are read */
};

typedef enum gltf_interpolation {
    GLTF_LINEAR,
    GLTF_STEP,
    GLTF_CUBIC,
} gltf_interpolation;

/* A zeroed one has no keys. */
typedef struct gltf_track {
    size_t count, width;
    gltf_interpolation interpolation;
    float *times, *values; /* finite. Times aren't negative, and never fall */
} gltf_track;

/* `width` is 3 for a translation and 4 for a rotation. It adds to `keys`. Free the track even if this fails. */
bool gltf_read_track(const gltf *file, const json_t *sampler, size_t width, const location *at, size_t *keys,
                     gltf_track *track);
void gltf_track_free(gltf_track *track);

/* A track without keys gives `rest`. */
tac_vec3 gltf_track_vec3(const gltf_track *track, float seconds, tac_vec3 rest);
tac_quat gltf_track_quat(const gltf_track *track, float seconds, tac_quat rest);

#endif
