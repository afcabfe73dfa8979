/* What a mind needs of a character's body: speech, gestures, how actions end, reflexes, and animations from keyframes.
 *
 *     const char *bow = "{\"name\": \"bow\", \"keyframes\": [{\"time\": 1, \"degrees\": {\"spine\": {\"bend\":
 * 35}}}]}"; tac_command animate = TAC_DEF(tac_command, .kind = TAC_COMMAND_ANIMATE, .character = "kai", .animation =
 * bow); if (tac_animation_check(bow, strlen(bow), NULL, &error)) tac_world_submit(world, &animate, &error);
 *
 * The functions here need no world, and may be called on any thread. docs/gestures.md has the formats.
 */
#ifndef TACTUS_GESTURE_H
#define TACTUS_GESTURE_H

#include "tactus/skeleton.h"

/* ---- Speech ---- */

#define TAC_MAX_VISEMES 2048
#define TAC_MAX_SPEECH_SECONDS 120

/* From this time until the next key, the mouth eases to one shape. */
typedef struct tac_viseme {
    uint32_t struct_size;
    float time;           /* from the start of the speech, and no earlier than the key before */
    tac_expression shape; /* from TAC_EXPRESSION_AA to TAC_EXPRESSION_OH */
    float weight;         /* up to 1. Zero is a closed mouth */
} tac_viseme;

/* ---- Actions ---- */

/* How an action ended. */
typedef enum tac_outcome {
    TAC_OUTCOME_DONE,     /* they are there, or have made the gesture, which they may go on holding */
    TAC_OUTCOME_FAILED,   /* the way was barred, they fell, or hands took them elsewhere */
    TAC_OUTCOME_REPLACED, /* by a later command, such as "rest" */
} tac_outcome;

/* What they do with a part of their body, over whatever posture they are in. Each has the name of its action. */
typedef enum tac_gesture {
    TAC_GESTURE_RAISE_HAND,
    TAC_GESTURE_WAVE,
    TAC_GESTURE_NOD,
    TAC_GESTURE_SHAKE_HEAD,
    TAC_GESTURE_DRAW_UP_KNEE,
    TAC_GESTURE_REST_ARM,
    TAC_GESTURE_TURN_TO, /* with the trunk and head, when they aren't on their feet */
    TAC_GESTURE_POINT_TO,
    TAC_GESTURE_ANIMATE,
} tac_gesture;

#define TAC_GESTURE_BIT(gesture) ((uint32_t)1 << (gesture))

/* What the body does by itself. */
typedef enum tac_reflex {
    TAC_REFLEX_STARTLE,
    TAC_REFLEX_GLANCE, /* at a touch, or a fast hand */
    TAC_REFLEX_SETTLE, /* they relax under a gentle stroke, or come to rest after being moved */
    TAC_REFLEX_MIRROR, /* they meet a raised hand */
    TAC_REFLEX_HUG,    /* they return one */
} tac_reflex;

/* The lower-case names that frames use. NULL past the last. */
TAC_API const char *tac_outcome_name(tac_outcome outcome);
TAC_API const char *tac_gesture_name(tac_gesture which);
TAC_API const char *tac_reflex_name(tac_reflex reflex);

/* ---- Animations ---- */

#define TAC_MAX_ANIMATION_SIZE 65536 /* bytes of JSON */
#define TAC_MAX_ANIMATION_SECONDS 30
#define TAC_MAX_KEYFRAMES 64

/* An angle that a keyframe may set, and the joint's limits. Only the library makes these, so they may grow. */
typedef struct tac_joint_angle {
    tac_bone bone;
    const char *name;              /* such as "bend" */
    int low_degrees, high_degrees; /* the same for a left bone as for a right one */
    const char *meaning;           /* a phrase in English, for a person or a language model */
} tac_joint_angle;

/* A bone's angles follow each other. NULL past the last. */
TAC_API const tac_joint_angle *tac_joint_angle_at(size_t index);

typedef struct tac_animation_info {
    uint32_t struct_size;
    char name[TAC_NAME_SIZE];
    float seconds; /* to the last keyframe */
    size_t keyframe_count;
} tac_animation_info;

/* Whether TAC_COMMAND_ANIMATE would accept this JSON. The error names the keyframe, the bone, the angle and its range.
 * `info` may be NULL. */
TAC_API bool tac_animation_check(const char *json, size_t size, tac_animation_info *info, tac_error *error);

#endif
