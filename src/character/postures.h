/* The postures between standing and lying, and the movements from each to the next. Pure geometry. */
#ifndef TAC_CHARACTER_POSTURES_H
#define TAC_CHARACTER_POSTURES_H

#include "import/avatar/avatar.h"
#include "tactus/character.h"

/* They form a tree:
 *
 *     standing - half kneeling - kneeling - hands and knees - prone
 *                                        \- on heels - on arms - on elbows - supine
 *                                                             \- sitting
 */
typedef tac_rung rung;

#define RUNGS (TAC_RUNG_SITTING + 1)

/* The neighbour of `from` that is on the way to `goal`, or `from` if they are the same. */
rung rung_toward(rung from, rung goal);

/* How long the movement between two neighbours takes. */
float rung_seconds(const tac_avatar *avatar, rung from, rung to);

/* The pose `share` of the way between two neighbours, or of one rung if they are the same. It is in the frame that
 * the avatar's `standing` is in, and begins and ends at rest. `leaning` says, by side, how much weight that hand or
 * forearm bears, from 0 to 1. */
void posture_pose(const tac_avatar *avatar, rung from, rung to, float share, tac_pose joints[BONES], float leaning[2]);

#endif
