/* A sense of touch with no world: the built-in avatar, posed by the test, and contact lists made to order. */
#ifndef TESTS_SUPPORT_DUMMY_H
#define TESTS_SUPPORT_DUMMY_H

#include "support/stage.h"
#include "touch/feeling.h"

typedef struct dummy {
    stage set; /* only its rate, events and random numbers */
    feeling sense;
    event_queue queue;
    contact_list list; /* for the next tick, which empties it */
    tac_pose joints[BONES], before[BONES];
    tac_vec3 face; /* Ada's; in front of them at first */
    tac_region_set declined;
    float noise; /* the standard deviation of tracking on each axis, unfiltered */
    tac_vec3 last[MAX_TOUCHERS];
    bool seen[MAX_TOUCHERS];
} dummy;

dummy *dummy_open(uint32_t rate);
void dummy_close(dummy *self);

/* Turns them about the world's vertical axis, and then moves them. */
void dummy_move(dummy *self, tac_vec3 step, float yaw);

tac_skin_hit dummy_skin(const dummy *self, tac_vec3 point);
tac_skin_hit dummy_region(const dummy *self, tac_region region);

/* Lists a part of Ada, or a ball, with noise and with its velocity since the last tick. Returns its place in the list.
 */
uint32_t dummy_toucher(dummy *self, toucher_kind kind, tac_pose pose);

contact *dummy_contact(dummy *self, uint32_t source, tac_skin_hit at, float force);

/* A toucher whose surface is at `point`. It has a contact if that is near the skin. */
void dummy_reach(dummy *self, toucher_kind kind, tac_vec3 point, float force);

void dummy_tick(dummy *self);

/* Ticks with nothing near. */
void dummy_wait(dummy *self, float seconds);

/* Holds a toucher at `point`. */
void dummy_hold(dummy *self, toucher_kind kind, tac_vec3 point, float force, float seconds);

/* Brings a toucher to the skin along its normal, and rests it there for a moment. */
void dummy_land(dummy *self, toucher_kind kind, tac_skin_hit on, float from, float speed);

size_t dummy_count(const dummy *self, tac_event_type type);

/* Whether the felt queue has a sentence with this in it. */
bool dummy_recalls(const dummy *self, const char *part);

#define FOR_TICKS(time, self, seconds)                                                                                 \
    for (long tick_ = 1; ((time) = (float)tick_ * (self)->set.dt) < (seconds) + (self)->set.dt / 2; tick_++)

#endif
