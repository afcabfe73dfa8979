/* A world with one player, and short ways to move their hands and measure what happens. */
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "base/array.h"
#include "base/vecmath.h"
#include "support/check.h"
#include "tactus/tactus.h"

#define MM 0.001f

/* Runs the statement after it at each of the usual headset rates. */
#define FOR_EACH_RATE(rate) for (uint32_t rate = 72; (rate) != 0; (rate) = (rate) == 72 ? 90 : (rate) == 90 ? 120 : 0)

/* Asserts a documented limit, and prints the figure, which is where the docs get theirs. */
#define assert_figure(set, what, value, limit)                                                                         \
    (print_message("figure: %s, %u Hz: %.3g (limit %g)\n", (what), (set)->rate, (double)(value), (double)(limit)),     \
     assert_below((value), (limit)))

typedef struct stage {
    tac_world *world;
    tac_player ada;
    uint32_t rate;
    float dt;
    tac_pose head;
    tac_hand_input hands[2]; /* what the next tick gets; a hand starts as not tracked */
    const tac_pose *joints;  /* of the body, or NULL */
    ARRAY(tac_event) events; /* every one so far */
    uint64_t random;
} stage;

/* `tuning` may be NULL. */
stage stage_open(uint32_t rate, const tac_tuning *tuning);

/* Also asserts that nothing was reset, since no test may rely on that. */
void stage_close(stage *set);

/* A body without a mass is static. */
tac_body add_body(stage *set, tac_body_def def);
tac_body add_box(stage *set, const char *name, tac_vec3 size, float mass, tac_vec3 position);
tac_body add_ball(stage *set, const char *name, float radius, float mass, tac_vec3 position);

/* A table whose top is at this height, 1.2 m square about the origin. */
#define TABLE_TOP 0.8f
tac_body add_table(stage *set);

void submit(stage *set, tac_command command);

void tick(stage *set);
void wait_for(stage *set, float seconds);

/* Moves tracked hands at a steady speed. NULL leaves a hand where it is. */
void move_hands(stage *set, const tac_pose *left, const tac_pose *right, float seconds);
void move_hand(stage *set, tac_side side, tac_vec3 offset, float seconds);

/* Puts a hand that hasn't appeared yet at a pose and closes it, and asserts that it takes `body`. */
void grab_at(stage *set, tac_side side, tac_pose pose, tac_body body);

tac_hand_state hand_of(const stage *set, tac_side side);
tac_body_state body_of(const stage *set, tac_body body);
bool is_holding(const stage *set, tac_side side, tac_body body);

/* How far a hand is from its tracked pose. */
float lag_of(const stage *set, tac_side side);

/* A body's pose in a hand's frame. */
tac_pose pose_in_hand(const stage *set, tac_side side, tac_body body);

/* TAC_REASON_NONE counts every reason. */
size_t count_events(const stage *set, tac_event_type type, tac_reason reason);

/* Fails if there has been none. */
const tac_event *last_event(const stage *set, tac_event_type type);

/* Seeded, and the same everywhere. */
float random_between(stage *set, float low, float high);
tac_vec3 random_vector(stage *set, float size);

#endif
