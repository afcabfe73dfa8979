/* A person's head and hands at 90 Hz, from a recording, to play for as long as a benchmark likes. */
#ifndef BENCH_SUPPORT_TRACK_H
#define BENCH_SUPPORT_TRACK_H

#include "base/array.h"
#include "tactus/player.h"

#define TRACK_RATE 90

typedef struct track_sample {
    tac_pose head, hands[2];
    float grips[2];
} track_sample;

typedef ARRAY(track_sample) track;

/* The middle two thirds of a recording, since people put their controllers down at its ends. It is moved so that the
 * head is on average over the origin, with the hands toward -Z. With NULL or "", somebody sways and waves by script. */
track track_load(const char *path);

/* It runs forward and backward in turn, so it never jumps. */
track_sample track_at(const track *played, uint64_t tick);

void track_give(tac_world *world, tac_player player, const track_sample *sample);

#endif
