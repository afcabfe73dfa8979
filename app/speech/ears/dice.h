/* Random numbers that are the same on every run. Any seed will do. */
#ifndef APP_SPEECH_EARS_DICE_H
#define APP_SPEECH_EARS_DICE_H

#include <stddef.h>
#include <stdint.h>

typedef struct dice {
    uint64_t state;
} dice;

/* From 0, and below 1. */
static inline double dice_roll(dice *self)
{
    self->state = self->state * 6364136223846793005u + 1442695040888963407u;
    return (double)(self->state >> 11) * 0x1p-53;
}

static inline size_t dice_below(dice *self, size_t count)
{
    return (size_t)(dice_roll(self) * (double)count);
}

#endif
