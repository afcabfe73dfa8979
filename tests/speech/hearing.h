/* Ears, and a record of what they hear. */
#ifndef TESTS_SPEECH_HEARING_H
#define TESTS_SPEECH_HEARING_H

#include "sounds.h"
#include "speech/ears.h"
#include "speech/ears/recogniser.h"
#include "voice/grammar.h"
#include "wire/clock.h"

#include <stdio.h>

static const char *const NAMES[] = {"Kai", "Rose", "Zephyrine"};

/* Read it only once the ears aren't busy. */
typedef struct hearing {
    ears *open;
    atomic_int onsets, messages, failures;
    char text[2048], why[1024]; /* the last of each */
    ears_mode mode;
    uint64_t until;
} hearing;

static inline void note_began(void *user)
{
    ((hearing *)user)->onsets++;
}

static inline void note_heard(void *user, const char *text, ears_mode mode, uint64_t until)
{
    hearing *self = user;
    snprintf(self->text, sizeof self->text, "%s", text);
    self->mode = mode;
    self->until = until;
    self->messages++;
}

static inline void note_failed(void *user, const char *why)
{
    hearing *self = user;
    snprintf(self->why, sizeof self->why, "%s", why);
    self->failures++;
}

static inline void hearing_open(hearing *self, store *saved, const char *models)
{
    tac_error error;
    *self = (hearing){0};
    self->open =
        ears_create(&(ears_def){saved, STORE_LOCAL_USER, models, self, note_began, note_heard, note_failed}, &error);
    assert_ok(self->open, &error);
    ears_set_names(self->open, NAMES, COUNT(NAMES));
    ears_set_mode(self->open, EARS_TALK);
}

static inline const char *hearing_wait(hearing *self)
{
    for (double deadline = clock_now() + 300; ears_are_busy(self->open); clock_sleep_until(clock_now() + 0.002))
        assert_below(clock_now(), deadline);
    return self->text;
}

/* In pieces of 20 ms, as a page sends it. Frees both. */
static inline void hearing_feed(hearing *self, waveform heard, waveform played)
{
    for (size_t at = 0, piece = SAMPLES(0.02); at < heard.count; at += piece)
        ears_feed(self->open, heard.samples + at, played.samples ? played.samples + at : NULL,
                  heard.count - at < piece ? heard.count - at : piece);
    free(heard.samples);
    free(played.samples);
}

/* With the pause that ends it. `noise` is a part of the speech's own level. */
static inline const char *hearing_say(hearing *self, const char *voice, const char *text, double noise)
{
    waveform words = say(voice, text), heard = silence(seconds_of(words) + 2.1);
    mix(heard, words, 0.5, 0.7);
    add_noise(heard, noise * 0.7 * level_of(words), words.count);
    free(words.samples);
    self->text[0] = '\0';
    hearing_feed(self, heard, (waveform){0});
    return hearing_wait(self);
}

#endif
