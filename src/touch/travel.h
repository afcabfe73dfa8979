/* Resting, stroking or rubbing, from the path that a touch takes across the skin. */
#ifndef TAC_TOUCH_TRAVEL_H
#define TAC_TOUCH_TRAVEL_H

#include "base/fields.h"
#include "tactus/touch.h"

enum {
    TRAVEL_SAMPLES = 8
};

/* A zeroed one is a touch that has just landed. Places are in any one frame that is fixed to the skin. */
typedef struct touch_path {
    tac_vec3 raw, at;              /* before and after smoothing */
    tac_vec3 past[TRAVEL_SAMPLES]; /* the newest first */
    float since_sample;
    float speed;
    float still; /* seconds since it last moved */
    bool moving;

    /* A run goes one way, from where the touch set off or turned back. */
    bool running;
    tac_vec3 origin;
    float run_seconds;

    /* A swing ends when the touch has come some way back from its tip. */
    tac_vec3 start, tip;
    float swing_seconds;
    uint32_t turns; /* in quick succession; a wide one counts twice */

    tac_manner manner;
    float kept; /* seconds since that changed */
} touch_path;

extern const field travel_fields[];

/* Movement along `normal` is pressing, and doesn't count. */
void travel_update(touch_path *path, tac_vec3 step, tac_vec3 normal, float dt);

/* For a touch that has lifted, which may have been a stroke too short to tell from the start of a rub. */
void travel_finish(touch_path *path, tac_vec3 normal);

#endif
