/* The Gaussians of pocketsphinx's US English model, and an accent: how they differ for another kind of voice.
 *
 * An accent is a heading, and then a signed byte for each mean and each variance. tools/accent makes one.
 */
#ifndef APP_SPEECH_EARS_GAUSSIANS_H
#define APP_SPEECH_EARS_GAUSSIANS_H

#include "speech/ears/cepstra.h"

#include <stdio.h>

enum {
    PHONE_COUNT = 42,
    MIXTURE_SIZE = 128,
    GAUSSIAN_VALUES = PHONE_COUNT * STREAM_COUNT * MIXTURE_SIZE * CEPSTRUM_SIZE,
};

#define MODEL_BYTE_ORDER 0x11223344

#define ACCENT_VERSION 1
#define ACCENT_MEAN_STEP 0.125f     /* of the deviation */
#define ACCENT_VARIANCE_STEP 0.125f /* of its natural logarithm */

/* By phone, stream, Gaussian and coefficient. */
typedef struct gaussians {
    float means[GAUSSIAN_VALUES], variances[GAUSSIAN_VALUES];
} gaussians;

typedef struct accent {
    char heading[48]; /* as accent_head writes it */
    int8_t means[GAUSSIAN_VALUES], variances[GAUSSIAN_VALUES];
} accent;

static inline size_t gaussian_at(int phone, int stream, int which)
{
    return (size_t)((phone * STREAM_COUNT + stream) * MIXTURE_SIZE + which) * CEPSTRUM_SIZE;
}

/* The same, laid out for fitting a whole mixture at once. */
typedef struct gaussian_scorer {
    struct scorer_mixture {
        float means[CEPSTRUM_SIZE][MIXTURE_SIZE], weights[CEPSTRUM_SIZE][MIXTURE_SIZE], heights[MIXTURE_SIZE];
    } mixtures[PHONE_COUNT][STREAM_COUNT];
} gaussian_scorer;

FILE *model_file_open(const char *folder, const char *name);

/* From the acoustic model's folder. False for a model of another shape. */
bool gaussians_read(gaussians *self, const char *folder);

/* Gives it a heading with the format's version, and a hash of the Gaussians that it is for. */
void accent_head(char heading[48], const gaussians *usual);

/* False, with nothing changed, if the accent is for other Gaussians. */
bool gaussians_adapt(gaussians *self, const accent *change);

void scorer_prepare(gaussian_scorer *self, const gaussians *from);

/* Gives each Gaussian's log likelihood for one stream of a frame, but for a constant. */
void scorer_fit_mixture(const gaussian_scorer *self, int phone, int stream, const float values[CEPSTRUM_SIZE],
                        float fits[restrict MIXTURE_SIZE]);

/* How well they fit the speech, whatever its words, as a log likelihood for each frame. */
float scorer_fit_speech(const gaussian_scorer *self, const cepstra *speech);

#endif
