/* Finds the arms that point: held out, empty and steady. It is for the world's thread, and allocates nothing.
 *
 *     pointing_follow(&arms, world);                 after each advance
 *     if (pointing_find(&arms, ada, TAC_NO_SIDE, &ray))
 *         gaze_find_footing(world, ray, &met);
 */
#ifndef APP_VOICE_POINTING_H
#define APP_VOICE_POINTING_H

#include "tactus/player.h"

#define POINTING_RANGE 12.0f /* metres */

typedef struct pointing_arm {
    tac_pose anchor; /* the arm's line when it last came to rest */
    float steady;    /* seconds since */
    tac_pose ray;    /* of the last pointing */
    float left;      /* seconds for which that still counts */
} pointing_arm;

/* A zeroed one has seen nothing. */
typedef struct pointing_arms {
    double time;
    struct {
        uint32_t generation;
        pointing_arm arms[2];
    } players[TAC_MAX_PLAYERS];
} pointing_arms;

void pointing_follow(pointing_arms *self, const tac_world *world);

/* Pointing counts for a few seconds after the arm has dropped, since the words come later. TAC_NO_SIDE gives the latest
 * of the two. */
bool pointing_find(const pointing_arms *self, tac_player who, tac_side side, tac_pose *ray);

/* A joint of the full rig, or where it would be under the head of someone upright. False if the head isn't tracked.
 * Without the rig there are only the hips, chest, neck and upper arms. */
bool pointing_find_joint(const tac_world *world, tac_player who, tac_bone bone, tac_pose *pose);

#endif
