/* Interactors: picking a prop out by aiming at it, and holding it at a distance. Each hand has one, and so has the
 * head.
 *
 *     tac_world_submit(world, &TAC_DEF(tac_command, .kind = TAC_COMMAND_ACQUIRE, .player = "ada", .hand = TAC_RIGHT),
 * &error);
 *
 * Commands work an interactor (command.h), and tac_hold_rules say how it holds (body.h). A held prop stays dynamic,
 * under a capped spring. One that is pulled all the way to a hand becomes an ordinary grab.
 */
#ifndef TACTUS_INTERACTOR_H
#define TACTUS_INTERACTOR_H

#include "tactus/core.h"

#define TAC_MAX_CANDIDATES 16

typedef struct tac_interactor_state {
    uint32_t struct_size;
    tac_pose aim;       /* in world space, pointing along its -Z */
    tac_body aimed_at;  /* what an acquire would take; highlight it */
    tac_body holding;   /* at a distance; an ordinary grab is in the hand's state */
    tac_pose hold_pose; /* where that is being taken */
    float distance;     /* along the aim, at which it is held */
    bool placing;       /* surface placement is on */
} tac_interactor_state;

/* A prop that could be acquired. Those that are disabled, fixed, held, too far, too heavy or hidden never are. */
typedef struct tac_candidate {
    uint32_t struct_size;
    tac_body body;
    tac_vec3 point;  /* on its surface, where the aim hits it or passes nearest */
    float distance;  /* to that point */
    float nearness;  /* 1 at the interactor, 0 at the end of its range */
    float alignment; /* 1 on the aim's ray, 0 at the edge of the forgiving radius */
    float priority;  /* the prop's own */
    bool direct_hit; /* it is the first thing on the ray */
    bool current;    /* it is aimed at already */
    float score;
} tac_candidate;

/* False for a stale handle, and until the hand or head has first been tracked. */
TAC_API bool tac_interactor_get_state(const tac_world *world, tac_player player, tac_side hand,
                                      tac_interactor_state *state);

/* Looks afresh, and fills in the best candidates, best first. Returns how many. It changes nothing, so it may be called
 * for every rendered frame. Only the first item's struct_size need be set. */
TAC_API size_t tac_interactor_get_candidates(const tac_world *world, tac_player player, tac_side hand,
                                             tac_candidate *candidates, size_t capacity);

/* The higher score wins, if by more than the tuning's aim_hysteresis. A score that isn't finite rejects. */
typedef float (*tac_score_fn)(void *user, const tac_candidate *candidate);

TAC_API float tac_default_score(void *user, const tac_candidate *candidate);

/* Only the library makes these, so they may grow. */
typedef struct tac_throw {
    tac_body body;
    tac_pose aim;
    float mass;
    float inertia;  /* about the aim's X axis */
    float strength; /* the command's, times the prop's throw_response */
    float force;    /* the thrower's hand_force */

    /* For the profile to fill in, in world axes. They add to the prop's own motion. */
    tac_vec3 impulse;
    tac_vec3 angular_impulse;
} tac_throw;

/* Turns a throw command into impulses. */
typedef void (*tac_throw_fn)(void *user, tac_throw *intent);

/* Forward, with a little lob and some spin, and slower for what is heavy. */
TAC_API void tac_default_throw(void *user, tac_throw *intent);

/* Both functions are called between engine steps, and must not change the world. They and `user` are kept, also across
 * a restore, but aren't saved: a recording replays exactly only where the same ones are set. */

/* NULL brings back the default. */
TAC_API void tac_world_set_scorer(tac_world *world, tac_score_fn score, void *user);

/* With NULL, a throw is a drop. */
TAC_API void tac_world_set_throw_profile(tac_world *world, tac_throw_fn profile, void *user);

#endif
