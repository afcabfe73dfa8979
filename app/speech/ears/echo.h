/* Takes the loudspeakers' sound out of a microphone's, and says how much of it may be left.
 *
 * It cancels nothing until echo_explain has found the echo's delay. A zeroed one is ready.
 */
#ifndef APP_SPEECH_EARS_ECHO_H
#define APP_SPEECH_EARS_ECHO_H

#include "speech/ears/lag.h"

enum {
    ECHO_TAPS = 10,   /* frames of what was played: one before the delay, and the rest for the room's reflections */
    ECHO_MEMORY = 10, /* frames over which the filter is judged */
};

/* A Kalman filter for one bin. It learns in a few frames, and knows what it hasn't learnt yet. */
typedef struct echo_filter {
    double complex taps[ECHO_TAPS], doubt[ECHO_TAPS][ECHO_TAPS];
    float complex played[ECHO_TAPS];
    float error; /* recent power */
} echo_filter;

typedef struct echo_canceller {
    sound_history heard, played;
    int since_played; /* frames until the last sound that was played can have no echo */
    bool found;
    lag_match match;
    echo_filter filters[BIN_COUNT];
    float playing[BIN_COUNT]; /* the power whose echo is due */
    float tail[BIN_COUNT];    /* the same, dying away as in a room */
    float leaks[BAND_COUNT];  /* the part of it that the filters leave, as a logarithm */
    struct echo_balance {
        float heard, left, guessed; /* energies */
        float complex overlap;      /* the product of the last two sounds */
    } recent[ECHO_MEMORY][BAND_COUNT];
    size_t frames, frames_played;
    lag_finder finder;
} echo_canceller;

typedef struct echo_frame {
    float complex bins[BIN_COUNT];
    float powers[BIN_COUNT];
    float echo[BIN_COUNT]; /* the power in them that may still be echo */
} echo_frame;

/* Takes HOP samples of each. `noise` is the microphone's, by bin. While `talking`, what is left isn't taken for echo.
 */
void echo_cancel(echo_canceller *self, const int16_t *heard, const int16_t *played, const float noise[BIN_COUNT],
                 bool talking, echo_frame *out);

/* Whether the last `frames` frames were an echo that is new, or whose delay or level has changed. It then follows that.
 * It takes about a millisecond while anything is playing. */
bool echo_explain(echo_canceller *self, int frames, const float noise[BIN_COUNT]);

#endif
