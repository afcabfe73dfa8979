/* Blinking, as a function of time alone, so that it needs no state. */
#ifndef TAC_RIG_BLINK_H
#define TAC_RIG_BLINK_H

#include "base/hash.h"
#include "base/vecmath.h"

#include <string.h>

/* From 0 to 1, and the same for the same name and number. */
static inline float chance_of(const char *name, uint64_t number)
{
    uint64_t hash = hash_bytes(hash_bytes(HASH_START, &number, sizeof number), name, strlen(name));
    hash = (hash ^ hash >> 31) * UINT64_C(0xbf58476d1ce4e5b9);
    return (float)(hash >> 40) / (float)(1 << 24);
}

/* How closed the eyes are. There is one blink at some moment of every four seconds, and lids close faster than they
 * open. */
static inline float blink_at(const char *name, double time)
{
    const double period = 4;
    const float closing = 0.07f, opening = 0.14f;
    double turn = floor(time / period);
    float since = (float)(time - turn * period) - 0.4f - 3.2f * chance_of(name, (uint64_t)turn);
    return clamp(1.2f * fminf(since / closing, 1 - (since - closing) / opening), 0, 1);
}

#endif
