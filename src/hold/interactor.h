/* Interactors: any actor's way to pick a prop out by aiming, and to hold it at a distance. */
#ifndef TAC_HOLD_INTERACTOR_H
#define TAC_HOLD_INTERACTOR_H

#include "hold/handles.h"
#include "hold/holds.h"

typedef enum pin {
    PIN_NONE,
    PIN_CYCLED, /* kept while it is among the candidates */
    PIN_SET,    /* kept wherever the aim points, while it can be acquired */
} pin;

typedef struct distance_hold {
    physics_body body; /* none while nothing is held */
    physics_link drive;
    tac_vec3 anchor;                 /* in the prop's frame */
    tac_quat rotation;               /* of the prop, in the aim's frame */
    float distance, wanted_distance; /* of the anchor along the aim; a wanted distance of zero pulls it into the hand */
    float pull_speed;
    float arrived_seconds;
    tac_pose pose; /* where the prop is being taken */
    bool authored; /* it is turned as its first grab point says */
    bool astray;   /* it is on its way after a jump of the aim, or in a pull, and that speed throws nothing */
    bool ignores_holder;
    float occluded_seconds;
    trail behind;
} distance_hold;

typedef struct interactor_state {
    bool present;
    tac_pose aim;
    tac_body target;
    pin pinned;
    float refresh_seconds; /* until the target is chosen again */
    bool placing;
    distance_hold held;
} interactor_state;

extern const field interactor_fields[];

typedef struct interactor {
    interactor_state state;
    actor who;
    const tac_player_def *def;
    holder *hand; /* NULL for one that has none */
    bool keeps_target;
} interactor;

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none. */
#define FOR_EACH_INTERACTOR(item, owner)                                                                               \
    for (interactor * item, **slot_ = (owner)->interactors; slot_ < (owner)->interactors + (owner)->interactors_used;  \
         slot_++)                                                                                                      \
        if (((item) = *slot_) && (item)->state.present)

/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Choosing (aiming.c) ---- */

/* The player's rules, with the prop's in their place where it has any. */
tac_hold_rules interactor_rules(const interactor *own, const prop *item);

typedef enum sight {
    SIGHT_CLEAR,
    SIGHT_TOO_FAR,
    SIGHT_HIDDEN,
} sight;

/* If it is clear, gives a point of the prop that the interactor sees. */
sight interactor_sight(const holds *all, const interactor *own, const prop *item, float range, tac_vec3 *point);

/* Whether a prop can be acquired wherever the aim points; if so, gives a point on it that is in sight. */
bool interactor_can_acquire(const holds *all, const interactor *own, const prop *item, tac_vec3 *point, tac_error *why);

/* Best first. `favoured` is scored as the current target. */
size_t interactor_rank(const holds *all, const interactor *own, tac_body favoured,
                       tac_candidate ranked[TAC_MAX_CANDIDATES]);

void interactor_choose_target(const holds *all, interactor *own);

/* `item` may be NULL, to go back to choosing. */
bool interactor_set_target(const holds *all, interactor *own, const prop *item, tac_error *why);
bool interactor_cycle_target(const holds *all, interactor *own, bool backward, tac_error *why);

/* ---- Holding (interactor.c) ---- */

/* `item` may be NULL, for the target, and `distance` zero, for the rules'. */
bool interactor_acquire(holds *all, interactor *own, prop *item, float distance, tac_error *why);

/* These two also end its hand's ordinary grab. */
bool interactor_drop(holds *all, interactor *own, float dt, tac_error *why);
bool interactor_throw(holds *all, interactor *own, float strength, tac_error *why);

bool interactor_change_distance(holds *all, interactor *own, float change, tac_error *why);
bool interactor_rotate(interactor *own, tac_vec3 turn, tac_error *why);

/* Does nothing if it holds nothing at a distance. */
void interactor_release(holds *all, interactor *own, tac_reason reason);

/* Ends the hold with no event, for a grab to carry on. */
void interactor_unclaim(holds *all, interactor *own);

/* Releases a body from whichever interactor holds it. */
void interactors_forget_body(holds *all, physics_body body);

bool interactor_restore(holds *all, interactor *own, tac_error *error);

/* ---- Towing (towing.c) ---- */

/* Once in each tick, before the holders' drives are aimed. */
void interactors_update(holds *all, float dt);

#endif
