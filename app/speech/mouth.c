#include "speech/mouth.h"

#include "wire/clock.h"
#include "wire/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct waiting_line {
    struct waiting_line *next;
    mouth_line line; /* points into `text` */
    char text[];
} waiting_line;

struct mouth {
    mouth_def def;
    pthread_t thread;
    atomic_bool cancel; /* `coming` is no longer wanted */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    waiting_line *queue;
    waiting_line *coming; /* being synthesised, or waiting for its turn. Only the thread frees it */
    waiting_line *heard;  /* the last that began */
    double began, ends;
    bool stopping;
};

static waiting_line *copy_line(const mouth_line *line)
{
    const char *voice = line->voice ? line->voice : "";
    waiting_line *copy = malloc(sizeof *copy + strlen(line->speaker) + strlen(voice) + strlen(line->text) + 3);
    if (!copy)
        return NULL;
    char *voice_copy = stpcpy(copy->text, line->speaker) + 1, *text_copy = stpcpy(voice_copy, voice) + 1;
    stpcpy(text_copy, line->text);
    copy->next = NULL;
    copy->line = (mouth_line){copy->text, voice_copy, text_copy, line->tag};
    return copy;
}

static bool is_by(const waiting_line *said, const char *name)
{
    return said && (!name || strcmp(said->line.speaker, name) == 0);
}

/* ---- Its thread, which holds the lock but while it synthesises ---- */

static void synthesise(mouth *self, const mouth_line *line, synth_speech *speech)
{
    tac_error error;
    pthread_mutex_unlock(&self->lock);
    const synth_order order = {self->def.saved, self->def.owner, line->voice, line->text, &self->cancel};
    if (!synth_speak(&order, speech, &error))
        snprintf(speech->warning, sizeof speech->warning, "There is no voice, because %s", error.message);
    pthread_mutex_lock(&self->lock);
}

static void say_next(mouth *self)
{
    waiting_line *next = self->coming = self->queue;
    self->queue = next->next;
    atomic_store(&self->cancel, false);
    synth_speech speech;
    synthesise(self, &next->line, &speech);
    while (!atomic_load(&self->cancel) && clock_now() < self->ends)
        clock_wait_until(&self->changed, &self->lock, self->ends);

    self->coming = NULL;
    if (atomic_load(&self->cancel)) {
        free(next);
    } else {
        free(self->heard);
        self->heard = next;
        self->began = clock_now();
        self->ends = self->began + (double)speech.sound.count / VOICE_RATE;
        self->def.begin(self->def.user, &next->line, &speech);
    }
    synth_free(&speech);
}

static void *run(void *user)
{
    mouth *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        if (self->queue)
            say_next(self);
        else
            pthread_cond_wait(&self->changed, &self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* ---- Any thread ---- */

static void release(mouth *self)
{
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self->heard);
    free(self);
}

mouth *mouth_create(const mouth_def *def, tac_error *error)
{
    mouth *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->def = *def;
    pthread_mutex_init(&self->lock, NULL);
    clock_init_condition(&self->changed);
    if (pthread_create(&self->thread, NULL, run, self) == 0)
        return self;
    release(self);
    failure(error, TAC_ERROR_MEMORY, "can't start a thread for speech");
    return NULL;
}

void mouth_destroy(mouth *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_mutex_unlock(&self->lock);
    mouth_hush(self, NULL);
    pthread_join(self->thread, NULL);
    release(self);
}

bool mouth_say(mouth *self, const mouth_line *line)
{
    pthread_mutex_lock(&self->lock);
    size_t count = 0;
    waiting_line **last = &self->queue;
    for (; *last; last = &(*last)->next)
        count++;
    *last = count < MOUTH_MAX_WAITING ? copy_line(line) : NULL;
    bool queued = *last != NULL;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return queued;
}

mouth_cut mouth_hush(mouth *self, const char *speaker)
{
    pthread_mutex_lock(&self->lock);
    for (waiting_line **link = &self->queue, *each; (each = *link);) {
        if (is_by(each, speaker)) {
            *link = each->next;
            free(each);
        } else {
            link = &each->next;
        }
    }
    if (is_by(self->coming, speaker))
        atomic_store(&self->cancel, true);
    mouth_cut cut = {0};
    double now = clock_now();
    if (is_by(self->heard, speaker) && now < self->ends) {
        cut = (mouth_cut){true, self->heard->line.tag, (float)((now - self->began) / (self->ends - self->began))};
        self->ends = now;
    }
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return cut;
}

bool mouth_is_speaking(mouth *self, const char *speaker)
{
    pthread_mutex_lock(&self->lock);
    bool speaking = (is_by(self->heard, speaker) && clock_now() < self->ends) ||
                    (is_by(self->coming, speaker) && !atomic_load(&self->cancel));
    for (const waiting_line *each = self->queue; each && !speaking; each = each->next)
        speaking = is_by(each, speaker);
    pthread_mutex_unlock(&self->lock);
    return speaking;
}
