/* The whole body of a player with the full rig, from their head and hands.
 *
 * Before the engine steps, it finds the support, the posture and the trunk, which give the chest its target. After, it
 * hangs the rest from the simulated chest, moves the feet, and checks the result.
 */
#ifndef TAC_PLAYER_ESTIMATE_H
#define TAC_PLAYER_ESTIMATE_H

#include "hold/holds.h"
#include "player/checks.h"
#include "player/feet.h"
#include "player/kick.h"
#include "player/stance.h"

struct player;

typedef struct estimate {
    bool started, posed;
    bool blind;               /* the head wasn't tracked in the last tick */
    tac_vec3 pivot, velocity; /* see cues.h */
    surfaces under;
    posture pose;
    trunk spine;
    tac_vec3 centre, drift; /* the trunk's, and its velocity, smoothed */
    float hands_apart;      /* how far the right is ahead of the left, smoothed */
    float arm_seconds;      /* since that last turned back; negative while it shrinks */
    float travelled;        /* by the centre, since it last stopped */
    float striding;         /* from 0 on the spot to 1 in a walk */
    tac_vec3 held_back;     /* how far the hips are from where tracking would have them: level, in its space */
    float splay;
    foot feet[2];
    shoe shoes[2];
    checks health;
    tac_pose joints[BONES]; /* in world space. A bone that isn't estimated lies on its parent */
} estimate;

extern const field estimate_fields[];

/* Makes the bodies that a restored estimate's state describes. */
bool estimate_restore(holds *all, struct player *person, tac_error *error);

/* If the player should have one, it starts again in the next tick. */
void estimate_remove(holds *all, struct player *person);

/* The stages of a tick. The first comes before the torso's, and the second after. */
void estimate_aim(holds *all, struct player *person, float dt);
void estimate_sense(holds *all, struct player *person, float dt);

/* For a jump of the origin, which is this rigid move. */
void estimate_carry(holds *all, struct player *person, tac_pose move);

/* NULL while the player has no body. */
const tac_pose *estimate_joints(const struct player *person);

/* In world space. */
float estimate_support(const struct player *person);

void estimate_describe(const struct player *person, tac_estimate_state *state);

/* The person's own skeleton, their joints and their support's height. False while they have no body. */
bool player_get_body(const struct player *person, skeleton *bones, tac_pose joints[BONES], float *floor);

#endif
