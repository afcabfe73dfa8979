/* Tells someone's speech from noise, clicks, beeps and the loudspeakers' echo, 10 ms at a time. A zeroed one is ready.
 */
#ifndef APP_SPEECH_EARS_ACTIVITY_H
#define APP_SPEECH_EARS_ACTIVITY_H

#include "speech/ears/echo.h"

enum {
    ACTIVITY_DELAY = FRAME_LENGTH / HOP - 1, /* frames by which the cleaned sound is late */
    NOISE_SPANS = 8,
};

/* Noise is the least that each bin has had in the last two seconds. */
typedef struct noise_floor {
    float powers[BIN_COUNT], smoothed[BIN_COUNT], least[NOISE_SPANS][BIN_COUNT];
    size_t frames;
} noise_floor;

typedef struct voice_activity {
    echo_canceller canceller;
    noise_floor noise;
    float overlap[FRAME_LENGTH];
    sound_history cleaned;
    float peak;                    /* the power of recent sound, dying away */
    uint32_t sounding, speechlike; /* a bit for each recent frame, with the newest lowest */
    int until_check;               /* frames until speech is next checked for being an echo */
    int muted;                     /* frames that still hold sound from before a break */
    bool talking;
} voice_activity;

typedef enum sound_kind {
    SOUND_QUIET,
    SOUND_UNSURE, /* it may turn out to be speech */
    SOUND_ONSET,  /* what has been sounding for about a tenth of a second is speech */
    SOUND_SPEECH,
} sound_kind;

/* Each has HOP samples. `cleaned` is what was heard, without the echo. */
sound_kind activity_judge(voice_activity *self, const int16_t *heard, const int16_t *played, int16_t *cleaned);

/* For a break in the sound: none from before it is given out after. What it knows of noise and echo stays. */
void activity_forget(voice_activity *self);

#endif
