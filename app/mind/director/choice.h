/* What a body is to do, as the director has chosen it. Plain data; zeroed, it is to do nothing. */
#ifndef APP_MIND_DIRECTOR_CHOICE_H
#define APP_MIND_DIRECTOR_CHOICE_H

#include "tactus/core.h"

typedef enum body_action {
    ACTION_NONE,
    ACTION_SIT_ON,
    ACTION_LIE_ON,
    ACTION_JOIN_USER,
    ACTION_SIT_WITH_USER,
    ACTION_LIE_WITH_USER,
    ACTION_COME_TO_USER,
    ACTION_FOLLOW_USER,
    ACTION_FACE_USER,
    ACTION_GO_TO,
    ACTION_GO_THERE,
    ACTION_GO_OUTSIDE,
    ACTION_COME_IN,
    ACTION_GET_UP,
    ACTION_STOP,
    ACTION_SIT_ON_FLOOR,
    ACTION_LIE_ON_FLOOR,
    ACTION_LIE_PRONE,
    ACTION_KNEEL,
    ACTION_HALF_KNEEL,
    ACTION_SIT_ON_HEELS,
    ACTION_HANDS_AND_KNEES,
    ACTION_LEAN_ON_ARMS,
    ACTION_LEAN_ON_ELBOWS,
    ACTION_RAISE_HAND,
    ACTION_WAVE,
    ACTION_NOD,
    ACTION_SHAKE_HEAD,
    ACTION_POINT_TO,
    ACTION_DRAW_UP_KNEE,
    ACTION_REST_ARM,
    ACTION_ANIMATE, /* `target` is a saved animation, which the caller plays */
    ACTION_COUNT,
} body_action;

#define OBSTACLE_SIZE 192

typedef struct body_choice {
    body_action action;
    char target[TAC_NAME_SIZE]; /* a surface's id or label, a body, a part of themselves or a side; or empty */
    bool has_place;
    tac_vec3 place;
    char player[TAC_NAME_SIZE]; /* who is meant by "user" */
    /* Why what was wanted isn't done, for the main model, as in "There is no couch here". */
    char obstacle[OBSTACLE_SIZE];
} body_choice;

#endif
