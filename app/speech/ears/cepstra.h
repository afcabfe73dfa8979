/* Speech as pocketsphinx's model knows it: a cepstrum for each 10 ms. */
#ifndef APP_SPEECH_EARS_CEPSTRA_H
#define APP_SPEECH_EARS_CEPSTRA_H

#include "tactus/core.h"

enum {
    CEPSTRUM_SIZE = 13,
    STREAM_COUNT = 3, /* a cepstrum, its rate of change, and that one's */
};

typedef struct cepstra {
    float **frames;
    int count;
    float mean[CEPSTRUM_SIZE];
} cepstra;

struct fe_s;

/* The level makes no difference, and long pauses are shortened. There are no frames if it fails. */
cepstra cepstra_make(struct fe_s *front_end, const int16_t *samples, size_t count);
void cepstra_free(cepstra *self);

/* What the model is given for one frame. */
void cepstra_get_streams(const cepstra *self, int at, float streams[STREAM_COUNT][CEPSTRUM_SIZE]);

#endif
