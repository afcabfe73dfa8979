/* Holders: driven bodies that chase a goal and can take hold of things. A player's hand is one. */
#ifndef TAC_HOLD_HOLDS_H
#define TAC_HOLD_HOLDS_H

#include "hold/swing.h"
#include "hold/trail.h"
#include "props/joints.h"
#include "props/premises.h"
#include "props/sockets.h"
#include "tactus/interactor.h"

#define MAX_HOLDERS (2 * TAC_MAX_PLAYERS)
#define MAX_INTERACTORS (3 * TAC_MAX_PLAYERS)

typedef struct grab {
    coupling joined;
    bool support; /* it came second, so it slides along a grab line while the first hand steers */
    trail behind;
    float gap_seconds; /* for which the weld has been open */
    swing path;
    float meant_speed; /* the recent peak of what the tracked hand asked of the prop */
    tac_vec3 bias;     /* from the goal to a mechanism's handle when it was taken, which must not move it */
    bool felt;         /* its haptic pulse has been given */
} grab;

/* Keeps a holder within `slack` of a moving point, whatever its goal. There is none while the slack is zero. */
typedef struct leash {
    tac_vec3 point, velocity;
    float slack;
} leash;

/* How something soft, which a holder touches or holds, limits its drive. It is given anew in each tick. */
typedef struct softness {
    float cap;      /* on its whole force; none if zero */
    tac_vec3 press; /* see physics_drive */
    float press_cap;
    tac_vec3 velocity;      /* of what it touches, which the filter doesn't hold back */
    bool towing;            /* it has a limb between its fingers, and its wrist gives as in a grab */
    bool steadied;          /* its goal is filtered */
    tac_vec3 point, normal; /* of the nearest such surface, which fingers stay out of; none if the normal is zero */
} softness;

typedef struct holder_state {
    physics_body body; /* none until it appears */
    physics_link drive;
    physics_motion motion; /* at the end of the last tick */
    tac_pose goal;         /* where it should be at the end of this tick */
    tac_pose last_goal;
    tac_pose target;            /* what the drive chases: the goal, unless other holders of the same body disagree */
    tac_vec3 drift, drift_spin; /* the part of the goal's motion that nobody meant, and that throws nothing */
    tac_vec3 force, torque;     /* the means over the last tick */
    tac_vec3 ride;              /* the velocity of its owner as a whole */
    tac_vec3 lag, lag_turn;     /* from the goal to the filtered goal */
    leash tether;
    bool touching;
    bool loose; /* it lets a grab line slide */
    grab held;
} holder_state;

extern const field holder_fields[];

typedef struct holder {
    holder_state state;
    actor who;
    const tac_tuning *tuning;
    softness soft;
    uint32_t index; /* in the table */
} holder;

/* What the host has put in place of the defaults. */
typedef struct hold_hooks {
    tac_score_fn score;
    void *score_user;
    tac_throw_fn throw_profile; /* may be NULL */
    void *throw_user;
} hold_hooks;

/* A part of someone's body that a holder could take. */
typedef struct limb_grip {
    physics_body body;
    tac_vec3 gap; /* how far the holder must move to be on its skin */
} limb_grip;

/* What holds need to know of those who have limbs. */
typedef struct limb_owners {
    void *owners;
    bool (*find)(void *owners, const holder *hand, limb_grip *found);
    void (*describe)(void *owners, physics_body limb, tac_event *event);
} limb_owners;

typedef struct holds {
    physics *engine;
    const premises *site;
    props *scenery;
    passes *open;
    joint_set *hinges;
    sockets *seats;
    event_queue *events;
    hold_hooks hooks;
    limb_owners limbs;
    holder *table[MAX_HOLDERS]; /* the holders' owners keep them; their order here is the order that they act in */
    struct interactor *interactors[MAX_INTERACTORS]; /* likewise */
    uint64_t present;                                /* a bit for each holder in the table */
    size_t interactors_used;                         /* none has ever been at this place or a later one */
} holds;

_Static_assert(MAX_HOLDERS <= 64, "each holder needs a bit");

static inline holder *holds_first_from(const holds *all, uint32_t index)
{
    uint64_t later = index < MAX_HOLDERS ? all->present >> index : 0;
    return later ? all->table[index + (uint32_t)__builtin_ctzll(later)] : NULL;
}

#define FOR_EACH_HOLDER(item, owner)                                                                                   \
    for (holder * (item) = holds_first_from((owner), 0); (item); (item) = holds_first_from((owner), (item)->index + 1))

static inline physics_body held_body(const holder *hand)
{
    return hand->state.held.joined.load;
}

static inline bool is_drifting(const holder *hand)
{
    return !vec3_equal(hand->state.drift, VEC3_ZERO) || !vec3_equal(hand->state.drift_spin, VEC3_ZERO);
}

bool holds_limb(const holds *all, const holder *hand);

/* How many hold this body. */
uint32_t holds_count(const holds *all, physics_body body);

/* These give NULL if there is none. */
prop *held_prop(const holds *all, const holder *hand);
holder *holds_of_body(const holds *all, physics_body body);

/* Makes the body and drive of a holder, at its state's motion and with any ids that it has there. `shape` needs only
 * its parts and surface. */
bool holds_add(holds *all, holder *hand, physics_body_def shape, tac_error *error);

/* Releases what it holds, and destroys its body. */
void holds_remove(holds *all, holder *hand);

/* Releases a body that is about to be destroyed from all that hold it. */
void holds_forget_body(holds *all, physics_body body);

/* Gives a prop that has been let go its motion, and all that is in its sockets too. */
void holds_send_off(holds *all, prop *item, physics_motion motion);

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
