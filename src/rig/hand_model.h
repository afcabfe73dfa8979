/* An adult hand's bones, in the hand's own frame, posed by four angles for each finger. */
#ifndef TAC_RIG_HAND_MODEL_H
#define TAC_RIG_HAND_MODEL_H

#include "tactus/player.h"

enum {
    FINGER_THUMB,
    FINGER_INDEX,
    FINGER_MIDDLE,
    FINGER_RING,
    FINGER_LITTLE,
    FINGERS
};

/* The solid part of a hand: the palm and knuckles. Fingers give way. */
#define PALM_SIZE ((tac_vec3){0.04f, 0.12f, 0.09f})
#define PALM_ROUNDING 0.01f

/* How far the skin of the palm is from the hand's centre, where it dents round a handle. */
#define PALM_SKIN 0.016f
#define FINGER_RADIUS 0.007f
#define RIGHT_WRIST ((tac_vec3){0.006f, 0.057f, -0.001f})
#define MIDDLE_KNUCKLE ((tac_vec3){0, -0.035f, -0.003f})

/* A controller's grip pose is the middle of its handle, so a real hand lies behind it, and its wrist with it. */
#define RIGHT_GRIPPING_WRIST ((tac_vec3){0.025f, 0.057f, 0})

/* From the knuckle outward, positive toward the palm. The thumb's first angle swings it in front of the palm.
 * The last angle spreads a finger toward the thumb's side, and the thumb away from the fingers. */
#define FINGER_ANGLES 4
#define FINGER_SPREAD 3

typedef struct finger_angles {
    float joint[FINGER_ANGLES];
} finger_angles;

/* The direction that the palm faces. */
tac_vec3 palm_normal(tac_side side);

/* From flat at 0 to a fist at 1. */
finger_angles finger_curl(int finger, float curl);

/* The three joints that the angles turn, then the tip. */
void finger_pose(tac_side side, int finger, finger_angles angles, tac_pose joints[4]);

/* Only where they are. */
void finger_places(tac_side side, int finger, finger_angles angles, tac_vec3 places[4]);

/* Where a finger's tip is among the TAC_HAND_JOINTS. */
static inline int finger_tip(int finger)
{
    return 4 + 5 * finger;
}

void hand_model_pose(tac_side side, const finger_angles angles[FINGERS], tac_pose joints[TAC_HAND_JOINTS]);

#endif
