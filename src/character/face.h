/* A character's expressions, blinking and gaze. */
#ifndef TAC_CHARACTER_FACE_H
#define TAC_CHARACTER_FACE_H

#include "base/fields.h"
#include "rig/skeleton.h"

struct character;

typedef struct face {
    float wanted[EXPRESSIONS];
    double seconds[EXPRESSIONS]; /* until that is zero again; zero is for ever */
    float reflex[EXPRESSIONS];   /* what their touches make them show, whatever is wanted */
    float eased[EXPRESSIONS];
    float shown[EXPRESSIONS]; /* with the clip's, the blink and the gaze */
    float gaze[2];            /* to the left and up, from where the head points */
} face;

extern const field face_fields[];

void face_express(face *look, tac_expression expression, float weight, float seconds);

bool face_is_speaking(const face *look);

/* All of the next that goes on in stasis. */
void face_move_lips(struct character *self);

/* Also turns the eyes of the posed character. `watched` is a point to look at, or NULL. */
void face_update(struct character *self, const tac_vec3 *watched, double time, float dt);

#endif
