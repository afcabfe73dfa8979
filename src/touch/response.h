/* How a character takes their touches, for their face and body to act on. */
#ifndef TAC_TOUCH_RESPONSE_H
#define TAC_TOUCH_RESPONSE_H

#include "touch/touch.h"

typedef struct response {
    float startle;        /* 0 to 1, and above zero only in the tick when it happens */
    tac_vec3 startle_way; /* away from the touch: a unit vector in the world */
    tac_bone startle_bone;

    float discomfort, relaxation; /* 0 to 1 */

    float declined;        /* for how long a touch that they decline has gone on; zero if there is none */
    tac_vec3 declined_way; /* away from it */

    bool glancing, at_face;
    tac_vec3 glance;  /* where to look, in the world */
    identity noticed; /* whose touch the glance is for */
    float glance_seconds;

    float soothed; /* for how long they have been gently stroked */
} response;

extern const field response_fields[];

/* For a touch that begins. */
void response_notice(response *self, const skin_touch *begun, const touch_scene *scene, float startle);

void response_update(response *self, const skin_touch touches[TAC_MAX_TOUCHES], const touch_scene *scene);

#endif
