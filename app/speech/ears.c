/* Two threads: one finds speech, and must keep up for an interruption to be prompt; the other finds its words. */
#include "speech/ears.h"

#include "speech/ears/transcriber.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

#define MOST_WAITING ((size_t)EARS_QUEUE_SECONDS * MICROPHONE_RATE)
#define PIECE_LENGTH ((size_t)MICROPHONE_RATE / 4) /* the most that is listened to between looks at `stopping` */

/* Sound on its way to a thread. */
typedef struct sound_piece {
    struct sound_piece *next;
    spoken sound;
    const int16_t *played; /* or NULL */
    ears_mode mode;
    int16_t samples[];
} sound_piece;

typedef struct sound_queue {
    sound_piece *first, *last;
    size_t weight;
    bool working; /* its thread is busy with one that it has taken */
    pthread_cond_t changed;
    pthread_t thread;
    bool started;
} sound_queue;

struct ears {
    ears_def def;
    gatherer gathering; /* the first thread's */
    transcriber writer; /* the second's */
    atomic_bool stopping;

    pthread_mutex_t lock; /* guards the rest */
    sound_queue fed, gathered;
    ears_mode mode;
    size_t clock; /* samples that have been fed */
    name_list names;
    bool gathers;    /* a message is open */
    bool unprepared; /* the mode or the names have changed */
    bool dropping, drop_told;
};

/* ---- Queues ---- */

static size_t weigh(size_t count)
{
    return count > HOP ? count : HOP;
}

static sound_piece *make_piece(spoken sound, const int16_t *played)
{
    size_t size = sound.count * sizeof *sound.samples;
    sound_piece *piece = malloc(sizeof *piece + (played ? 2 : 1) * size);
    if (!piece)
        return NULL;
    *piece = (sound_piece){.sound = sound};
    piece->sound.samples = memcpy(piece->samples, sound.samples, size);
    piece->played = played ? memcpy(piece->samples + sound.count, played, size) : NULL;
    return piece;
}

static void push(sound_queue *queue, sound_piece *piece)
{
    *(queue->first ? &queue->last->next : &queue->first) = piece;
    queue->last = piece;
    queue->weight += weigh(piece->sound.count);
    pthread_cond_broadcast(&queue->changed);
}

static sound_piece *pop(sound_queue *queue)
{
    sound_piece *piece = queue->first;
    if (piece) {
        queue->first = piece->next;
        queue->weight -= weigh(piece->sound.count);
        pthread_cond_broadcast(&queue->changed);
    }
    return piece;
}

/* ---- Finding speech ---- */

static void tell_failure(void *user, const char *why)
{
    const ears *self = user;
    if (self->def.failed && !self->stopping)
        self->def.failed(self->def.user, why);
}

static void tell_onset(void *user)
{
    const ears *self = user;
    if (self->def.speech_began)
        self->def.speech_began(self->def.user);
}

/* A draft is only worth starting on if nothing else waits. */
static void hand_over(void *user, const spoken *message)
{
    ears *self = user;
    sound_piece *piece = make_piece(*message, NULL);
    if (!piece) {
        tell_failure(self, "Some speech was lost: out of memory.");
        return;
    }
    pthread_mutex_lock(&self->lock);
    if (self->gathered.first && !self->gathered.first->sound.finished)
        free(pop(&self->gathered));
    while (message->finished && self->gathered.weight > MOST_WAITING && !self->stopping)
        pthread_cond_wait(&self->gathered.changed, &self->lock);
    if (message->finished || !(self->gathered.first || self->fed.weight > MICROPHONE_RATE))
        push(&self->gathered, piece);
    else
        free(piece);
    pthread_mutex_unlock(&self->lock);
}

static bool has_news(const ears *self)
{
    return self->stopping || self->fed.first || self->mode != self->gathering.mode;
}

static void wait_for_sound(ears *self)
{
    double deadline = clock_now() + gatherer_get_patience(&self->gathering);
    self->fed.working = false;
    self->gathers = self->gathering.open;
    while (!has_news(self) && !self->gathers)
        pthread_cond_wait(&self->fed.changed, &self->lock);
    while (!has_news(self) && clock_now() < deadline)
        clock_wait_until(&self->fed.changed, &self->lock, deadline);
    self->fed.working = true;
}

static void *find_speech(void *user)
{
    ears *self = user;
    while (!self->stopping) {
        pthread_mutex_lock(&self->lock);
        wait_for_sound(self);
        sound_piece *piece = pop(&self->fed);
        ears_mode mode = piece ? piece->mode : self->mode;
        bool tells = self->dropping && !self->drop_told;
        self->drop_told = self->dropping;
        pthread_mutex_unlock(&self->lock);

        if (tells)
            tell_failure(self, "Some speech was lost: sound is coming faster than it can be transcribed.");
        if (!piece && mode == self->gathering.mode)
            gatherer_finish(&self->gathering);
        gatherer_set_mode(&self->gathering, mode);
        if (piece && piece->sound.count > 0) {
            self->gathering.clock = piece->sound.began - self->gathering.waiting;
            gatherer_add(&self->gathering, piece->sound.samples, piece->played, piece->sound.count);
        }
        free(piece);
    }
    return NULL;
}

/* ---- Finding words ---- */

static void transcribe(ears *self, const spoken *message)
{
    const char *text = transcriber_write(&self->writer, message);
    if (message->finished && self->def.heard && !self->stopping)
        self->def.heard(self->def.user, text, message->passive ? EARS_PASSIVE : EARS_TALK, message->ended);
}

static void *find_words(void *user)
{
    ears *self = user;
    while (!self->stopping) {
        pthread_mutex_lock(&self->lock);
        self->gathered.working = false;
        while (!self->stopping && !self->gathered.first && !self->unprepared)
            pthread_cond_wait(&self->gathered.changed, &self->lock);
        sound_piece *piece = pop(&self->gathered);
        ears_mode mode = self->mode;
        self->writer.names = self->names;
        self->gathered.working = true;
        self->unprepared = false;
        pthread_mutex_unlock(&self->lock);

        if (piece)
            transcribe(self, &piece->sound);
        else if (mode != EARS_OFF && !self->stopping)
            transcriber_prepare(&self->writer);
        free(piece);
    }
    return NULL;
}

/* ---- For other threads ---- */

ears *ears_create(const ears_def *def, tac_error *error)
{
    ears *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->def = *def;
    self->gathering.user = self->writer.user = self;
    self->gathering.on_onset = tell_onset;
    self->gathering.on_spoken = hand_over;
    self->writer.def = &self->def;
    self->writer.cancel = &self->stopping;
    self->writer.on_failure = tell_failure;
    pthread_mutex_init(&self->lock, NULL);
    clock_init_condition(&self->fed.changed);
    clock_init_condition(&self->gathered.changed);
    int code = pthread_create(&self->fed.thread, NULL, find_speech, self);
    self->fed.started = code == 0;
    code = code ? code : pthread_create(&self->gathered.thread, NULL, find_words, self);
    self->gathered.started = code == 0;
    if (code == 0)
        return self;
    ears_destroy(self);
    failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
    return NULL;
}

static void wake_threads(ears *self)
{
    pthread_cond_broadcast(&self->fed.changed);
    pthread_cond_broadcast(&self->gathered.changed);
}

void ears_destroy(ears *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    wake_threads(self);
    pthread_mutex_unlock(&self->lock);
    sound_queue *queues[] = {&self->fed, &self->gathered};
    for (int i = 0; i < 2; i++) {
        if (queues[i]->started)
            pthread_join(queues[i]->thread, NULL);
        while (queues[i]->first)
            free(pop(queues[i]));
        pthread_cond_destroy(&queues[i]->changed);
    }
    transcriber_close(&self->writer);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

void ears_set_mode(ears *self, ears_mode mode)
{
    pthread_mutex_lock(&self->lock);
    /* An empty piece keeps the change in its place among the sound. */
    bool marks = mode != self->mode && self->fed.weight < 2 * MOST_WAITING;
    sound_piece *mark = marks ? make_piece((spoken){.samples = &(int16_t){0}}, NULL) : NULL;
    if (mark) {
        mark->mode = mode;
        push(&self->fed, mark);
    }
    self->unprepared |= mode != self->mode;
    self->mode = mode;
    self->writer.keeps_local = mode == EARS_PASSIVE;
    wake_threads(self);
    pthread_mutex_unlock(&self->lock);
}

void ears_set_names(ears *self, const char *const *names, size_t count)
{
    name_list given = {0};
    for (size_t i = 0; i < count && given.count < MAX_HEARD_NAMES; i++)
        if (strlen(names[i]) < sizeof *given.items)
            memcpy(given.items[given.count++], names[i], strlen(names[i]));
    pthread_mutex_lock(&self->lock);
    if (given.count != self->names.count || memcmp(given.items, self->names.items, sizeof given.items) != 0) {
        self->names = given;
        self->unprepared = true;
        wake_threads(self);
    }
    pthread_mutex_unlock(&self->lock);
}

void ears_feed(ears *self, const int16_t *microphone, const int16_t *reference, size_t count)
{
    pthread_mutex_lock(&self->lock);
    for (size_t at = 0, length; at < count && self->mode != EARS_OFF; at += length) {
        length = count - at < PIECE_LENGTH ? count - at : PIECE_LENGTH;
        /* Once it is full it drops a long stretch, and not a syllable of every word. */
        bool fits = self->fed.weight + weigh(length) <= (self->dropping ? MOST_WAITING / 2 : MOST_WAITING);
        const spoken sound = {.samples = microphone + at, .count = length, .began = self->clock + at};
        sound_piece *piece = fits ? make_piece(sound, reference ? reference + at : NULL) : NULL;
        self->dropping = !piece;
        if (!piece)
            break;
        piece->mode = self->mode;
        push(&self->fed, piece);
    }
    self->clock += count;
    pthread_mutex_unlock(&self->lock);
}

bool ears_are_busy(ears *self)
{
    pthread_mutex_lock(&self->lock);
    bool busy = self->unprepared || self->gathers || self->fed.first || self->fed.working || self->gathered.first ||
                self->gathered.working;
    pthread_mutex_unlock(&self->lock);
    return busy;
}
