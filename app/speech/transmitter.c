#include "speech/transmitter.h"

#include "speech/ears/activity.h"

#include <opus.h>
#include <pthread.h>
#include <stdlib.h>

#define BIT_RATE 20000
#define COMPLEXITY 3 /* of 10 */
#define LOUD 3e5f    /* a power, 35 dB below full scale */

enum {
    PACKET_LENGTH = 2 * HOP,
    QUEUE_LENGTH = TRANSMITTER_QUEUE_SECONDS * MICROPHONE_RATE,
    HANGOVER_HOPS = 30, /* for which the gate stays open, so that it doesn't shut between syllables */
};

struct transmitter {
    transmitter_sink *sink;
    void *user;
    pthread_t thread;

    /* Its thread owns these. */
    OpusEncoder *encoder;
    voice_activity activity;
    float heard_power, cleaned_power; /* recent */
    int open_hops;
    uint16_t number;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    int16_t heard[QUEUE_LENGTH], played[QUEUE_LENGTH];
    size_t fed, taken; /* samples, ever */
    bool stopping;
};

static void follow_power(float *recent, const int16_t *samples)
{
    float sum = 0;
    for (int i = 0; i < HOP; i++)
        sum += (float)samples[i] * (float)samples[i];
    *recent += 0.3f * (sum / HOP - *recent);
}

/* The gate opens for any sound that stands out: waiting to know that it is speech would cut off its start. A note that
 * is held comes to pass for noise, so it also opens for what is loud and is no echo. */
static void clean_hop(transmitter *self, const int16_t *heard, const int16_t *played, int16_t *cleaned)
{
    sound_kind kind = activity_judge(&self->activity, heard, played, cleaned);
    follow_power(&self->heard_power, heard);
    follow_power(&self->cleaned_power, cleaned);
    bool loud = self->cleaned_power > LOUD && self->cleaned_power > 0.5f * self->heard_power;
    self->open_hops = kind != SOUND_QUIET || loud ? HANGOVER_HOPS : self->open_hops - (self->open_hops > 0);
}

static void transmit(transmitter *self, const int16_t *heard, const int16_t *played)
{
    int16_t cleaned[PACKET_LENGTH];
    unsigned char packet[TRANSMITTER_MAX_PACKET];
    for (int first = 0; first < PACKET_LENGTH; first += HOP)
        clean_hop(self, heard + first, played + first, cleaned + first);
    int size = self->open_hops > 0 ? opus_encode(self->encoder, cleaned, PACKET_LENGTH, packet, sizeof packet) : 0;
    if (size > 0)
        self->sink(self->user, self->number, packet, (size_t)size);
    self->number++;
}

/* A packet's samples lie together in the queue, and aren't written over until they are counted as taken. */
static void *run(void *user)
{
    _Static_assert(QUEUE_LENGTH % PACKET_LENGTH == 0, "no packet wraps round");
    transmitter *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        if (self->fed - self->taken < PACKET_LENGTH) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        size_t first = self->taken % QUEUE_LENGTH;
        pthread_mutex_unlock(&self->lock);
        transmit(self, self->heard + first, self->played + first);
        pthread_mutex_lock(&self->lock);
        self->taken += PACKET_LENGTH;
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void release(transmitter *self)
{
    opus_encoder_destroy(self->encoder);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

transmitter *transmitter_create(transmitter_sink *sink, void *user)
{
    transmitter *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->sink = sink;
    self->user = user;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    self->encoder = opus_encoder_create(MICROPHONE_RATE, 1, OPUS_APPLICATION_VOIP, NULL);
    if (self->encoder && opus_encoder_ctl(self->encoder, OPUS_SET_BITRATE(BIT_RATE)) == OPUS_OK &&
        opus_encoder_ctl(self->encoder, OPUS_SET_COMPLEXITY(COMPLEXITY)) == OPUS_OK &&
        pthread_create(&self->thread, NULL, run, self) == 0)
        return self;
    release(self);
    return NULL;
}

void transmitter_destroy(transmitter *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    release(self);
}

void transmitter_feed(transmitter *self, const int16_t *microphone, const int16_t *reference, size_t count)
{
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < count && self->fed - self->taken < QUEUE_LENGTH; i++, self->fed++) {
        self->heard[self->fed % QUEUE_LENGTH] = microphone[i];
        self->played[self->fed % QUEUE_LENGTH] = reference[i];
    }
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
}
