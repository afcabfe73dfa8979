#include "mind/passive_layers.h"
#include "net/excerpt.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FORGET_SECONDS 600.0 /* of silence, after which it is another conversation */

typedef struct passive_gate {
    const char *name;
    double least_worth, seconds_between;
} passive_gate;

static const passive_gate GATES[] = {{PASSIVE_DEFAULT_GATE, 7, 90}, {"quiet", 9, 300}, {"chatty", 4, 20}};

struct passive {
    passive_def def;
    pthread_t thread;
    atomic_bool cancel; /* the notes that the thread has copied are void */

    /* The thread's. */
    double last_aside;
    bool failing;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    passive_notes notes;
    char fresh[PASSIVE_HEARD_SIZE]; /* not yet among the fragments */
    double last_heard;
    bool working, stopping;
};

static double read_time(const passive *self)
{
    return self->def.clock ? self->def.clock(self->def.user) : clock_now();
}

static passive_gate read_gate(const passive *self)
{
    char name[16] = "";
    store_get_setting(self->def.saved, self->def.owner, PASSIVE_GATE_SETTING, name, sizeof name);
    for (size_t i = 1; i < sizeof GATES / sizeof *GATES; i++)
        if (strcmp(name, GATES[i].name) == 0)
            return GATES[i];
    return GATES[0];
}

/* ---- Its thread ---- */

/* Returns whether the offer passed the gate. While that is shut, the cheap model alone keeps up. */
static bool think(passive *self, passive_notes *notes, passive_offer *offer)
{
    tac_error error;
    passive_gate gate = read_gate(self);
    store_get_instructions(self->def.saved, notes->instructions);
    bool open = read_time(self) - self->last_aside >= gate.seconds_between;
    bool ok =
        passive_assemble(self->def.models, notes, &self->cancel, &error) &&
        (!notes->thoughts[0] || passive_reflect(self->def.models, notes, open ? offer : NULL, &self->cancel, &error));
    if (atomic_load(&self->cancel))
        return false;
    if (!ok && !self->failing && self->def.failed)
        self->def.failed(self->def.user, notes->character, error.message);
    self->failing = !ok;
    return offer->text[0] && offer->worth >= gate.least_worth && strcasecmp(offer->text, notes->last_aside) != 0;
}

static void take_fresh(passive *self)
{
    char *rest = self->fresh;
    for (const char *line; (line = strtok_r(rest, "\n", &rest));)
        passive_add_line(self->notes.fragments, NULL, line);
    self->fresh[0] = '\0';
}

/* It is entered and left with the lock held, and works on a copy without. */
static void work(passive *self)
{
    take_fresh(self);
    passive_notes notes = self->notes;
    atomic_store(&self->cancel, false);
    pthread_mutex_unlock(&self->lock);

    passive_offer offer = {0};
    if (think(self, &notes, &offer)) {
        memcpy(notes.last_aside, offer.text, sizeof offer.text);
        self->last_aside = read_time(self);
        self->def.aside(self->def.user, notes.character, offer.text);
    }

    pthread_mutex_lock(&self->lock);
    memcpy(notes.personality, self->notes.personality, sizeof notes.personality);
    if (!atomic_load(&self->cancel))
        self->notes = notes;
}

static void *run(void *user)
{
    passive *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        self->working = self->fresh[0];
        if (self->working)
            work(self);
        else
            pthread_cond_wait(&self->changed, &self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* ---- Any thread ---- */

static void release(passive *self)
{
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

passive *passive_create(const passive_def *def, tac_error *error)
{
    passive *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->def = *def;
    self->last_aside = -INFINITY;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    if (pthread_create(&self->thread, NULL, run, self) == 0)
        return self;
    release(self);
    failure(error, TAC_ERROR_MEMORY, "can't start a thread for passive mode");
    return NULL;
}

void passive_destroy(passive *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    atomic_store(&self->cancel, true);
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    release(self);
}

static void forget(passive *self)
{
    self->fresh[0] = self->notes.fragments[0] = self->notes.thoughts[0] = self->notes.account[0] = '\0';
    atomic_store(&self->cancel, true);
}

void passive_set_character(passive *self, const passive_character *who)
{
    passive_notes *notes = &self->notes;
    char character[sizeof notes->character], name[sizeof notes->name];
    snprintf(character, sizeof character, "%s", who ? who->character : "");
    excerpt_line(name, sizeof name, who ? who->name : "");
    pthread_mutex_lock(&self->lock);
    if (strcmp(character, notes->character) != 0 || strcmp(name, notes->name) != 0)
        forget(self);
    memcpy(notes->character, character, sizeof character);
    memcpy(notes->name, name, sizeof name);
    excerpt_line(notes->personality, sizeof notes->personality, who ? who->personality : "");
    pthread_mutex_unlock(&self->lock);
}

static bool is_stale(const passive *self)
{
    return read_time(self) - self->last_heard > FORGET_SECONDS;
}

void passive_overhear(passive *self, const char *speaker, const char *words)
{
    if (!model_is_set(self->def.models, PROVIDER_MAIN))
        return;
    pthread_mutex_lock(&self->lock);
    if (is_stale(self))
        forget(self);
    self->last_heard = read_time(self);
    if (self->notes.character[0])
        passive_add_line(self->fresh, speaker, words);
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

void passive_get_account(passive *self, char account[PASSIVE_ACCOUNT_SIZE])
{
    pthread_mutex_lock(&self->lock);
    snprintf(account, PASSIVE_ACCOUNT_SIZE, "%s", is_stale(self) ? "" : self->notes.account);
    pthread_mutex_unlock(&self->lock);
}

bool passive_is_idle(passive *self)
{
    pthread_mutex_lock(&self->lock);
    bool idle = !self->working && !self->fresh[0];
    pthread_mutex_unlock(&self->lock);
    return idle;
}
