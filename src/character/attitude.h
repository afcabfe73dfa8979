/* A pose as a few places and angles, which can be mixed and then fitted to any skeleton. */
#ifndef TAC_CHARACTER_ATTITUDE_H
#define TAC_CHARACTER_ATTITUDE_H

#include "character/sitter.h"

typedef struct side_attitude {
    tac_vec3 ankle;
    float yaw, pitch; /* of the foot: to the left, and toes up */
    float splay;      /* of the knee, outward */

    /* Shares of the hand's place. With none, the arm hangs. */
    float on_lap, on_knee, on_belly, on_prop;
    tac_vec3 prop; /* where the palm would bear */
    float lift;    /* of the hand, on its way between those */
} side_attitude;

typedef struct attitude {
    tac_vec3 hips;    /* between the hip joints */
    float yaw, pitch; /* of the pelvis: to the left, and forward */
    float roll;       /* about its own length, to the left */
    float curl, nod;  /* of the spine and the head, forward */
    float bend;       /* of the spine, to the right */
    side_attitude sides[2];
} attitude;

typedef struct attitude_key {
    float share;
    attitude pose;
} attitude_key;

/* A place for a hand, and the way that its elbow then points. */
typedef struct hand_rest {
    tac_vec3 wrist, fingers, back, elbow;
} hand_rest;

/* With its palm on a point of a surface. */
hand_rest hand_rest_on(const sitter *body, tac_vec3 point, tac_vec3 normal, tac_vec3 fingers, tac_vec3 elbow);

/* Smooth in `share`, at rest at each end, and never beyond the keys on either side: so what two keys share stays put.
 */
attitude attitude_along(const attitude_key *keys, size_t count, float share);

/* Roughly: the trunk, and where the feet are. `joints` are in the world. */
attitude attitude_of(const tac_avatar *avatar, const tac_pose joints[BONES], tac_pose frame);

/* In the frame of the spot's lip. The elbows keep off its cushion and its back. */
void attitude_pose(const tac_avatar *avatar, const sitter *body, const seat_spot *spot, const attitude *held,
                   tac_pose joints[BONES]);

#endif
