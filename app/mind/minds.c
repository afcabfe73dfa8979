/* Making the minds, and what any thread may ask of them. */
#include "mind/minds_parts.h"

#include "mind/prose.h"
#include "wire/failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WORDS_SECONDS 0.3 /* from the end of speech until its words have been stored */

void minds_warn(minds *self, const char *text)
{
    if (self->def.warn)
        self->def.warn(self->def.user, text);
}

static void show_aside(void *user, const char *character, const char *text)
{
    minds *self = user;
    pthread_mutex_lock(&self->lock);
    scribe_post(self, character, LINE_ASIDE, text);
    pthread_mutex_unlock(&self->lock);
}

static void show_passive_failure(void *user, const char *character, const char *why)
{
    minds *self = user;
    minds_warn(self, why);
    pthread_mutex_lock(&self->lock);
    mind *one = minds_find(self, character);
    if (one)
        mind_send_note(one, why);
    pthread_mutex_unlock(&self->lock);
}

static bool create_parts(minds *self, tac_error *error)
{
    const minds_def *def = &self->def;
    self->sensed = senses_create();
    if (!self->sensed)
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    self->models = model_client_create(def->saved, def->owner, error);
    if (!self->models)
        return false;
    self->bystander = passive_create(&(passive_def){.saved = def->saved,
                                                    .owner = def->owner,
                                                    .models = self->models,
                                                    .user = self,
                                                    .aside = show_aside,
                                                    .failed = show_passive_failure},
                                     error);
    if (!self->bystander)
        return false;
    if (def->play)
        self->lips = mouth_create(&(mouth_def){def->saved, def->owner, self, minds_begin_sentence}, error);
    if (def->play && !self->lips)
        return false;
    self->has_scribe = pthread_create(&self->scribe, NULL, scribe_run, self) == 0;
    return self->has_scribe || failure(error, TAC_ERROR_LIMIT, "a thread can't be started");
}

minds *minds_create(const minds_def *def, tac_error *error)
{
    minds *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->def = *def;
    self->def.room = def->room ? def->room : "main";
    self->scribe_is_needed = self->gathering_is_due = true;
    pthread_mutex_init(&self->lock, NULL);
    pthread_mutex_init(&self->ledger, NULL);
    clock_init_condition(&self->stirred);
    if (!create_parts(self, error)) {
        minds_destroy(self);
        return NULL;
    }
    listener_set_hearer(def->ears, minds_hear_remark, self);
    return self;
}

void minds_destroy(minds *self)
{
    if (!self)
        return;
    listener_set_hearer(self->def.ears, NULL, NULL);
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    for (mind *each = self->first; each; each = each->next)
        mind_end_work(each, ENDING_UPSET);
    pthread_cond_broadcast(&self->stirred);
    pthread_mutex_unlock(&self->lock);

    /* The scribe ends the minds' threads. */
    if (self->has_scribe)
        pthread_join(self->scribe, NULL);
    mouth_destroy(self->lips);
    passive_destroy(self->bystander);
    model_client_destroy(self->models);
    senses_destroy(self->sensed);
    jtext_free(&self->message);
    pthread_cond_destroy(&self->stirred);
    pthread_mutex_destroy(&self->ledger);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

mind *minds_find(const minds *self, const char *character)
{
    mind *each = self->first;
    while (each && strcmp(each->character, character) != 0)
        each = each->next;
    return each;
}

void minds_wake_scribe(minds *self)
{
    self->scribe_is_needed = true;
    pthread_cond_broadcast(&self->stirred);
}

/* ---- Turns ---- */

void mind_set_state(mind *self, mind_state state, const char *detail)
{
    detail = detail ? detail : "";
    if (state == self->state && strcmp(detail, self->detail) == 0)
        return;
    self->state = state;
    excerpt_line(self->detail, sizeof self->detail, detail);
    minds_send_states(self->all);
}

void mind_end_work(mind *self, work_ending ending)
{
    mind_silence(self);
    if (self->work == WORK_NONE || self->ending >= ending)
        return;
    self->ending = ending;
    atomic_store(&self->cancel, true);
    pthread_cond_broadcast(&self->all->stirred);
}

void mind_wake(mind *self)
{
    self->wishes |= WORK_BIT(WORK_ANSWER);
    self->not_before = self->retry_at = 0;
    if (self->work > WORK_ANSWER && !self->voice.has_floor)
        mind_end_work(self, ENDING_UPSET);
    minds_wake_scribe(self->all);
}

void minds_interrupt(minds *self)
{
    pthread_mutex_lock(&self->lock);
    self->last_talk = self->time;
    for (mind *each = self->first; each; each = each->next) {
        if (each->voice.has_floor || each->work == WORK_REACT || each->work == WORK_BREAK_SILENCE)
            mind_end_work(each, ENDING_SPOKEN_OVER);
        else
            mind_drop_speech(each);
    }
    pthread_mutex_unlock(&self->lock);
    minds_hush(self, NULL);
}

void minds_note_talking(minds *self, bool talking)
{
    pthread_mutex_lock(&self->lock);
    self->talking_until = talking ? INFINITY : fmin(self->talking_until, clock_now() + WORDS_SECONDS);
    self->last_talk = talking ? self->time : self->last_talk;
    pthread_mutex_unlock(&self->lock);
}

void minds_stop(minds *self, const char *character)
{
    pthread_mutex_lock(&self->lock);
    for (mind *each = self->first; each; each = each->next) {
        if (character && strcmp(each->character, character) != 0)
            continue;
        each->retry_at = 0;
        mind_end_work(each, ENDING_STOPPED);
    }
    pthread_mutex_unlock(&self->lock);
    minds_hush(self, character);
}

void minds_retry(minds *self, const char *character)
{
    pthread_mutex_lock(&self->lock);
    for (mind *each = self->first; each; each = each->next) {
        if (character && strcmp(each->character, character) != 0)
            continue;
        if (each->state == MIND_RETRYING && !each->voice.has_floor)
            mind_end_work(each, ENDING_UPSET);
        each->failures = 0;
        mind_wake(each);
    }
    pthread_mutex_unlock(&self->lock);
}

void minds_overhear(minds *self, const char *player, const char *text)
{
    char called[TAC_NAME_SIZE];
    pthread_mutex_lock(&self->lock);
    self->last_talk = self->time;
    minds_name_player(self, player, called);
    const attendee *host = minds_find_host(self);
    bool is_host = host && strcmp(host->name, player) == 0;
    pthread_mutex_unlock(&self->lock);
    passive_overhear(self->bystander, is_host ? prose_call_user(called) : called, text);
}

bool minds_are_quiet(minds *self)
{
    pthread_mutex_lock(&self->lock);
    bool quiet = !self->scribe_is_needed && !self->scribe_is_busy;
    for (const mind *each = self->first; each; each = each->next)
        quiet &= each->work == WORK_NONE && mind_choose_work(each) == WORK_NONE && !each->has_new_name;
    pthread_mutex_unlock(&self->lock);
    return quiet && passive_is_idle(self->bystander);
}
