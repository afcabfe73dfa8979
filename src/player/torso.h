/* The full rig: a chest that follows the estimate, and arms that are jointed to it and follow the physical hands. */
#ifndef TAC_PLAYER_TORSO_H
#define TAC_PLAYER_TORSO_H

#include "hold/holds.h"
#include "rig/arm.h"
#include "tactus/rig.h"

struct player;

enum {
    PART_CHEST,
    PART_LEFT_UPPER,
    PART_LEFT_LOWER,
    PART_RIGHT_UPPER,
    PART_RIGHT_LOWER,
    PARTS
};

/* An arm's bodies have the frames of arm_pose. */
typedef struct limb {
    physics_body body;
    physics_link drive, joint;
    physics_motion motion;
    bool touching;
} limb;

typedef struct torso {
    limb parts[PARTS];
    tac_pose goal;      /* of the chest */
    tac_vec3 elbows[2]; /* see arm.h */
    float stuck_seconds;
    bool paired[2]; /* that hand passes through these parts; not saved, as the engine's filters aren't */
} torso;

extern const field torso_fields[];

static inline bool torso_is_present(const torso *body)
{
    return body->parts[PART_CHEST].body != 0;
}

/* Makes the bodies that a restored torso's state describes. */
bool torso_restore(holds *all, struct player *person, tac_error *error);

/* If the player should have one, it is made again in the next tick. */
void torso_remove(holds *all, struct player *person);

/* The stages of a tick, in order. The first comes after the grips, and before the hands' drives are aimed. */
void torso_aim(holds *all, struct player *person, float dt);
void torso_note_step(torso *body, physics_contacts contacts, float step_seconds);
void torso_sense(holds *all, struct player *person);

#endif
