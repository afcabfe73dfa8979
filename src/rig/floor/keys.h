/* Fits a move's key poses to one body. */
#ifndef TAC_RIG_FLOOR_KEYS_H
#define TAC_RIG_FLOOR_KEYS_H

#include "rig/floor/script.h"

typedef struct fitted_key {
    float share;
    puppet_angles angles;
    puppet posed;
    support_set down, moved; /* as in the script, less what this body can't do */
    bool fitted, feet_up, lap[2];
    float overlaps[BULK_BALLS];
} fitted_key;

/* How far a foot that is on its way stays above the floor, on a person's scale. */
#define FOOT_CLEARANCE 0.025f

fitted_key key_standing(const bulk *body, const tac_pose standing[BONES]);

/* Given the first, fills in one more for each of the script's. Returns the index of the last. */
int keys_fit(const bulk *body, const fitted_key *standing, const move_script *script, fitted_key keys[MOST_KEYS + 1]);

/* Those that bear weight in one place all the way from a key to the next. */
support_set keys_kept(const fitted_key *from, const fitted_key *to);

/* The pin that keeps a support where it is in a pose. */
part_pin support_pin(const bulk *body, const puppet *posed, support which);

/* Raises or lowers the hips until the body lies on the floor, as deep in it as the clearances allow. */
void rest_on_floor(const bulk *body, const float clearances[PUPPET_PARTS], puppet_angles *angles);

#endif
