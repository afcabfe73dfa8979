/* How a person of ordinary proportions gets down to the floor: key poses, and what bears their weight in each. */
#ifndef TAC_RIG_FLOOR_SCRIPT_H
#define TAC_RIG_FLOOR_SCRIPT_H

#include "rig/floor/moves.h"
#include "rig/floor/settle.h"

enum {
    MOST_KEYS = 5,
};

/* A bit for each support. */
typedef uint32_t support_set;

typedef struct script_key {
    float share;          /* of the move; its last key has 1 */
    puppet_angles angles; /* in degrees, and with no place */
    support_set down;
    support_set moved; /* those that were down in the key before too, but elsewhere */
    bool feet_up;      /* they are on their way */
    bool lap[2];       /* a hand on its thigh */
    float lap_share;
    float aside; /* how far the hips go to the right, on a person's scale */
    bool late;   /* fitted after the move's last key, so that it takes its supports' places from that */
} script_key;

/* It starts from the last key of the move before. */
typedef struct move_script {
    floor_move after; /* FLOOR_MOVES for standing */
    float seconds;
    script_key keys[MOST_KEYS];
} move_script;

extern const move_script MOVE_SCRIPTS[FLOOR_MOVES];

#endif
