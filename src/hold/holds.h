/* Holders: driven bodies that chase a goal and can take hold of things. A player's hand is one. */
#ifndef TAC_HOLD_HOLDS_H
#define TAC_HOLD_HOLDS_H

#include "props/props.h"
#include "tactus/player.h"

#define MAX_HOLDERS (2 * TAC_MAX_PLAYERS)

typedef struct grab {
    physics_body body; /* none while nothing is held */
    physics_link weld;
    tac_pose offset;      /* of the body, in the holder's frame */
    float trail_seconds;  /* for which the holder has been too far from its goal, without gaining */
    float trail_distance; /* the furthest in that time */
    float gap_seconds;    /* for which the weld has been open */
} grab;

typedef struct holder_state {
    physics_body body; /* none until it appears */
    physics_link drive;
    physics_motion motion; /* at the end of the last tick */
    tac_pose goal;         /* where it should be at the end of this tick */
    tac_pose last_goal;
    tac_pose target;            /* what the drive chases: the goal, unless other holders of the same body disagree */
    tac_vec3 drift, drift_spin; /* the part of the goal's motion that nobody meant, and that throws nothing */
    tac_vec3 force, torque;     /* the means over the last tick */
    bool touching;
    grab held;
} holder_state;

extern const field holder_fields[];

typedef struct holder {
    holder_state state;
    actor who;
    const tac_tuning *tuning;
    uint32_t index; /* in the table */
} holder;

/* Two bodies that don't collide until they are clear of each other. */
typedef struct pass {
    physics_body a, b;
} pass;

extern const field pass_fields[];

typedef struct holds {
    physics *engine;
    props *scenery;
    event_queue *events;
    holder *table[MAX_HOLDERS]; /* the holders' owners keep them; their order here is the order that they act in */
    ARRAY(pass) passes;
} holds;

#define FOR_EACH_HOLDER(item, owner)                                                                                   \
    for (holder *item = holds_first_from((owner), 0); (item); (item) = holds_first_from((owner), (item)->index + 1))

/* These give NULL if there is none. */
holder *holds_first_from(const holds *all, uint32_t index);
holder *holds_of_body(const holds *all, physics_body body);

/* Makes the body and drive of a holder, at its state's motion and with any ids that it has there. `shape` needs only
 * its parts and surface. */
bool holds_add(holds *all, holder *hand, physics_body_def shape, tac_error *error);

/* Releases what it holds, and destroys its body. */
void holds_remove(holds *all, holder *hand);

/* Releases a body that is about to be destroyed from all that hold it. */
void holds_forget_body(holds *all, physics_body body);

/* After the holder's tuning has changed. */
void holder_retune(holds *all, holder *hand);

/* Puts an empty holder at its goal. */
void holder_place(holds *all, holder *hand);

/* The mass that it moves: its own, and its share of what it holds. */
float holder_mass(const holds *all, const holder *hand);

/* After each step. `share` is that step's part of the tick. */
void holds_note_step(holds *all, physics_contacts contacts, float step_seconds, float share);

/* Takes each holder's motion from the engine. One that isn't finite is put back at its goal, with an event. */
void holds_sense(holds *all);

#endif
