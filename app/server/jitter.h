/* The jitter buffer: one player's input arrives unevenly and on the client's clock, and leaves once a tick.
 *
 * It plays the input just far enough in the past to have a sample on each side of nearly every tick. It has no clock
 * or lock of its own: `now` is the server's steady clock in seconds. All zeros is an empty buffer.
 */
#ifndef APP_SERVER_JITTER_H
#define APP_SERVER_JITTER_H

#include "wire/sample.h"

/* Seconds without input after which nothing is tracked. */
#define JITTER_SILENCE 0.25

/* The most that the buffer adds to the quickest delivery, in seconds. */
#define JITTER_MAX_DELAY 0.15

#define JITTER_CAPACITY 128
#define JITTER_HISTORY 64

typedef struct jitter {
    /* Times in here are the client's, with its jumps taken out. */
    input_sample current; /* the last that the playhead reached */
    input_sample waiting[JITTER_CAPACITY];
    size_t waiting_count;
    double playhead;
    double pulled_at;
    bool playing; /* `current` is a real sample */

    /* The newest sample. */
    double sent_at; /* as the client wrote it */
    double newest;
    double arrived_at;

    /* For each recent sample: its arrival less its own time, and less the time of the one before. */
    double transits[JITTER_HISTORY];
    double waits[JITTER_HISTORY];
    size_t history_count;
    double lag; /* the playhead aims for now - lag */
} jitter;

void jitter_push(jitter *buffer, const input_sample *sample, double now);

/* The input for the tick that ends at `now`, with the `seq` of the last sample reached. False before the first. */
bool jitter_pull(jitter *buffer, double now, input_sample *sample);

#endif
