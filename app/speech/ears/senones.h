/* How well each frame of speech fits each senone: a third of a phone, between certain neighbours.
 *
 * Pocketsphinx would work these out again in each pass of each search, which is most of its cost, and relative to what
 * that search had kept, so that two searches' scores couldn't be compared. Here they are found once.
 */
#ifndef APP_SPEECH_EARS_SENONES_H
#define APP_SPEECH_EARS_SENONES_H

#include "speech/ears/gaussians.h"

enum {
    SENONE_COUNT = 5126,
    STATES_A_PHONE = 3,
    MAX_TRIPHONES = 140000,
    MAX_SEQUENCES = 30000,
};

typedef struct triphone {
    int32_t sequence, matrix;
    uint8_t place, phone, before, after; /* not for the first PHONE_COUNT, which are the phones alone */
} triphone;

/* The model's `mdef` and `sendump`, for which pocketsphinx has no public functions. */
typedef struct senone_model {
    char names[PHONE_COUNT][8];
    int silence, triphone_count;
    triphone triphones[MAX_TRIPHONES];
    uint16_t sequences[MAX_SEQUENCES][STATES_A_PHONE]; /* senones */
    uint8_t phone_of[SENONE_COUNT];
    uint8_t costs[STREAM_COUNT][MIXTURE_SIZE][SENONE_COUNT]; /* of each of that phone's Gaussians, in SCORE_UNIT */
    float weights[UINT8_MAX + 1];                            /* by cost */
} senone_model;

/* Of pocketsphinx's scores, as a natural logarithm. */
#define SCORE_UNIT 0.1024f

/* From the acoustic model's folder. False for a model of another shape. */
bool senones_read(senone_model *self, const char *folder);

/* Writes what ps_decode_senscr reads. */
bool senones_score(const senone_model *self, const gaussian_scorer *voice, const cepstra *speech, FILE *file);

#endif
