/* The thread that keeps the minds in step with the store. A mind's own thread may be waiting for a model, and a message
 * must be safe before then. Only this thread starts, ends and frees minds, so it may keep one across the lock. */
#include "mind/minds_parts.h"

#include "mind/prose.h"

#include <stdlib.h>
#include <string.h>

#define MAX_POSTED 256
#define MAX_IDLE_MINDS 32 /* of characters who have gone, and may come back */

/* ---- Lines ---- */

posted_line *scribe_post(minds *self, const char *character, line_kind kind, const char *text)
{
    size_t size = strlen(text) + 1;
    posted_line *line = self->posted_count < MAX_POSTED && !self->closing ? calloc(1, sizeof *line + size) : NULL;
    if (!line)
        return NULL;
    minds_note_line(self);
    line->arrivals = self->arrivals;
    line->kind = kind;
    snprintf(line->character, sizeof line->character, "%s", character);
    memcpy(line->text, text, size);
    posted_line **end = &self->posted;
    while (*end)
        end = &(*end)->next;
    *end = line;
    self->posted_count++;
    minds_wake_scribe(self);
    return line;
}

bool mind_keep_line(mind *self, persona_ref who, kept_line *line, tac_error *error)
{
    minds *all = self->all;
    pthread_mutex_lock(&all->ledger);
    pthread_mutex_lock(&all->lock);
    minds_note_line(all);
    pthread_mutex_unlock(&all->lock);
    line->room = all->def.room;
    bool ok = store_put_line(who, line, error);
    pthread_mutex_lock(&all->lock);
    if (ok && who.id == self->persona.id && line->status != LINE_STREAMING)
        minds_send_line(all, NULL, self->character, line, 0);
    pthread_mutex_unlock(&all->lock);
    pthread_mutex_unlock(&all->ledger);
    return ok;
}

static void show_unkept(mind *one, kept_line line, const tac_error *error)
{
    pthread_mutex_lock(&one->all->lock);
    line.id = --one->all->last_note;
    line.status = LINE_FAILED;
    line.time = time(NULL);
    minds_send_line(one->all, NULL, one->character, &line, 0);
    pthread_mutex_unlock(&one->all->lock);
    mind_complain(one, "That message can't be stored, so it wasn't passed on", error);
}

/* With no model, a plain request has had its whole answer, and talk waits for one to be set. */
static void keep_posted(mind *one, const posted_line *posted)
{
    minds *self = one->all;
    bool is_message = posted->kind == LINE_PLAYER, waits = is_message && (self->has_model || !posted->is_request);
    json_t *detail = is_message ? json_pack("{sssbsbsb}", "player", posted->player, "guest", posted->from_guest,
                                            "request", posted->is_request, "unheard", !waits)
                                : NULL;
    char *written = json_dumps(detail, JSON_COMPACT), *text = prose_clean(posted->text, strlen(posted->text));
    kept_line line = {.kind = posted->kind,
                      .status = waits ? LINE_WAITING : LINE_DONE,
                      .speaker = is_message ? posted->called : one->persona.name,
                      .text = text ? text : posted->text,
                      .detail = written,
                      .author = posted->author};
    tac_error error;
    bool kept = mind_keep_line(one, mind_refer(one), &line, &error);
    if (!kept && is_message)
        show_unkept(one, line, &error);
    free(text);
    free(written);
    json_decref(detail);
    if (!kept || !waits)
        return;
    pthread_mutex_lock(&self->lock);
    if (!self->has_model && !one->advised)
        mind_send_note(one, self->advice.message);
    one->advised = !self->has_model;
    mind_wake(one);
    pthread_mutex_unlock(&self->lock);
}

static void keep_all_posted(minds *self, posted_line *posted)
{
    for (posted_line *next; posted; posted = next) {
        next = posted->next;
        scribe_greet_newcomers(self, posted->arrivals);
        pthread_mutex_lock(&self->lock);
        mind *one = minds_find(self, posted->character);
        pthread_mutex_unlock(&self->lock);
        if (one)
            keep_posted(one, posted);
        free(posted);
    }
}

/* ---- Threads ---- */

/* The lock is held, and is let go meanwhile. */
static void retire(minds *self, mind **at)
{
    mind *one = *at;
    *at = one->next;
    one->retiring = true;
    pthread_cond_broadcast(&self->stirred);
    pthread_mutex_unlock(&self->lock);
    if (one->has_thread)
        pthread_join(one->thread, NULL);
    pthread_mutex_lock(&self->lock);
    mind_drop_speech(one);
    free(one);
}

static void tend_threads(minds *self)
{
    size_t gone = 0;
    for (mind **at = &self->first; *at;) {
        mind *one = *at;
        if (!one->has_thread && mind_choose_work(one) != WORK_NONE) {
            one->has_thread = pthread_create(&one->thread, NULL, mind_run, one) == 0;
            if (!one->has_thread) {
                one->wishes = 0;
                mind_set_state(one, MIND_FAILED, "a thread can't be started");
            }
        }
        if (!one->body.generation && !one->dismissed && !self->posted && ++gone > MAX_IDLE_MINDS)
            retire(self, at);
        else
            at = &one->next;
    }
}

void *scribe_run(void *user)
{
    minds *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->closing || self->posted) {
        if (!self->scribe_is_needed) {
            pthread_cond_wait(&self->stirred, &self->lock);
            continue;
        }
        posted_line *posted = self->posted;
        uint64_t arrivals = self->arrivals;
        self->posted = NULL;
        self->posted_count = 0;
        self->scribe_is_needed = false;
        self->scribe_is_busy = true;
        pthread_mutex_unlock(&self->lock);
        scribe_follow_store(self);
        keep_all_posted(self, posted);
        scribe_greet_newcomers(self, arrivals);
        pthread_mutex_lock(&self->lock);
        tend_threads(self);
        self->scribe_is_busy = false;
    }
    while (self->first)
        retire(self, &self->first);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}
