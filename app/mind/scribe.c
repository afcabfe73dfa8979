/* The thread that keeps the minds in step with the store. A mind's own thread may be waiting for a model, and a message
 * must be safe before then. Only this thread starts, ends and frees minds, so it may keep one across the lock. */
#include "mind/minds_parts.h"

#include "mind/prose.h"

#include <stdlib.h>
#include <string.h>

#define MAX_POSTED 256
#define HISTORY_LINES 60  /* that a player is sent */
#define MAX_IDLE_MINDS 32 /* of characters who have gone, and may come back */

static mind *next_mind(minds *self, const mind *after)
{
    pthread_mutex_lock(&self->lock);
    mind *next = after ? after->next : self->first;
    pthread_mutex_unlock(&self->lock);
    return next;
}

static persona_ref refer_to(const mind *one)
{
    return (persona_ref){one->all->def.saved, one->all->def.owner, one->persona.id};
}

static void complain(mind *one, const char *what, const tac_error *error)
{
    char text[sizeof *error + 64];
    snprintf(text, sizeof text, "%s: %s", what, error->message);
    minds_warn(one->all, text);
    pthread_mutex_lock(&one->all->lock);
    mind_send_note(one, text);
    pthread_mutex_unlock(&one->all->lock);
}

/* ---- Settings ---- */

static void read_settings(minds *self)
{
    const minds_def *def = &self->def;
    provider now;
    tac_error advice = {0};
    char initiative[8] = "";
    bool has_model = provider_get(def->saved, def->owner, PROVIDER_MAIN, &now);
    if (!has_model) {
        now = (provider){0};
        provider_advise(def->saved, def->owner, PROVIDER_MAIN, &advice);
    }
    const provider *last = &self->main_provider;
    bool is_new = strcmp(now.url, last->url) != 0 || strcmp(now.key, last->key) != 0 ||
                  strcmp(now.model, last->model) != 0 || now.context != last->context;
    self->main_provider = now;
    store_get_setting(def->saved, def->owner, MINDS_INITIATIVE_SETTING, initiative, sizeof initiative);

    pthread_mutex_lock(&self->lock);
    self->has_model = has_model;
    self->advice = advice;
    self->takes_initiative = !def->only_answers && strcmp(initiative, "off") != 0;
    for (mind *each = self->first; each && is_new; each = each->next) {
        if (each->work != WORK_NONE && !each->voice.has_floor)
            mind_end_work(each, ENDING_UPSET);
        each->failures = 0;
        each->advised = false;
        mind_wake(each);
    }
    if (is_new)
        minds_send_states(self);
    pthread_mutex_unlock(&self->lock);
}

/* ---- Personas and history ---- */

static void send_history(mind *one, const char *player, bool afresh)
{
    minds *self = one->all;
    kept_line *lines = NULL;
    tac_error error;
    pthread_mutex_lock(&self->ledger);
    bool ok = !one->persona.id || store_get_lines(refer_to(one), (line_filter){.limit = HISTORY_LINES}, &lines, &error);
    pthread_mutex_lock(&self->lock);
    if (afresh)
        minds_send_cleared(self, one->character);
    for (const kept_line *each = lines; each && (one->body.generation || one->dismissed); each = each->next)
        if (each->text[0])
            minds_send_line(self, player, one->character, each, 0);
    pthread_mutex_unlock(&self->lock);
    pthread_mutex_unlock(&self->ledger);
    store_free_lines(lines);
    if (!ok && error.code != TAC_ERROR_NOT_FOUND)
        complain(one, "The conversation can't be read", &error);
}

static bool has_line(const mind *one, line_filter filter)
{
    kept_line *found = NULL;
    filter.limit = 1;
    bool has = store_get_lines(refer_to(one), filter, &found, NULL) && found;
    store_free_lines(found);
    return has;
}

static void adopt_persona(mind *one, const kept_persona *persona)
{
    minds *self = one->all;
    bool is_other = persona->id != one->persona.id, had_one = one->persona.id != 0;
    kept_mood mood = {0};
    if (is_other &&
        (!store_get_mood((persona_ref){self->def.saved, self->def.owner, persona->id}, &mood, NULL) || !mood.time))
        mood = (kept_mood){EMOTION_AT_EASE.valence, EMOTION_AT_EASE.energy, had_one ? time(NULL) : 0};

    pthread_mutex_lock(&self->lock);
    if (is_other) {
        mind_end_work(one, ENDING_UPSET);
        one->woken_mood = mood;
        one->wishes = 0;
        one->failures = 0;
        one->state = one->work == WORK_NONE ? MIND_IDLE : one->state;
    }
    one->persona = *persona;
    one->has_new_name = true;
    one->needs_persona = false;
    minds_choose_bystander(self);
    minds_send_states(self);
    pthread_mutex_unlock(&self->lock);
    if (!is_other)
        return;
    minds_hush(self, one->character);
    send_history(one, NULL, had_one);
    if (has_line(one, (line_filter){.statuses = 1U << LINE_WAITING})) {
        pthread_mutex_lock(&self->lock);
        mind_wake(one);
        pthread_mutex_unlock(&self->lock);
    }
}

static void read_persona(mind *one)
{
    kept_persona persona = {0};
    tac_error error;
    if (!store_get_persona_for(one->all->def.saved, one->all->def.owner, one->character, &persona, &error)) {
        persona = (kept_persona){0};
        complain(one, "Their persona can't be read", &error);
    }
    adopt_persona(one, &persona);
}

/* A reply to a message that the user has deleted would bring it back. */
static void reread_history(mind *one)
{
    minds *self = one->all;
    pthread_mutex_lock(&self->lock);
    int64_t answering = one->answering;
    pthread_mutex_unlock(&self->lock);
    bool deleted = answering && !has_line(one, (line_filter){.after = answering - 1, .before = answering + 1});
    pthread_mutex_lock(&self->lock);
    if (deleted || one->work == WORK_SUM_UP)
        mind_end_work(one, ENDING_UPSET);
    if (one->state == MIND_FAILED && !one->retry_at)
        mind_set_state(one, MIND_IDLE, NULL);
    pthread_mutex_unlock(&self->lock);
    if (deleted)
        minds_hush(self, one->character);
    send_history(one, NULL, true);
}

/* A persona is read only for someone who is there, since reading makes one. */
static void follow_store(minds *self)
{
    persona_changes last = self->read;
    self->read = store_get_changes(self->def.saved);
    read_settings(self);
    for (mind *each = NULL; (each = next_mind(self, each));) {
        pthread_mutex_lock(&self->lock);
        bool is_there = each->body.generation || each->dismissed, came = is_there && !each->was_there;
        each->was_there = is_there;
        bool is_unread = each->needs_persona;
        pthread_mutex_unlock(&self->lock);
        if (is_unread || came || (is_there && self->read.personas != last.personas))
            read_persona(each);
        if (is_there && !is_unread && (came || self->read.history != last.history))
            reread_history(each);
    }
}

static void greet_newcomers(minds *self)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++) {
        pthread_mutex_lock(&self->lock);
        attendee who = self->audience[i];
        self->audience[i].needs_history = false;
        if (who.needs_history)
            minds_send_states(self);
        for (mind *each = self->first; each && who.needs_history && who.host; each = each->next)
            mind_send_approval(each, "asked");
        pthread_mutex_unlock(&self->lock);
        for (mind *each = NULL; who.needs_history && (each = next_mind(self, each));)
            send_history(each, who.name, false);
    }
}

/* ---- Lines ---- */

posted_line *scribe_post(minds *self, const char *character, line_kind kind, const char *text)
{
    size_t size = strlen(text) + 1;
    posted_line *line = self->posted_count < MAX_POSTED && !self->closing ? calloc(1, sizeof *line + size) : NULL;
    if (!line)
        return NULL;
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
    bool ok = store_put_line(who, line, error);
    pthread_mutex_lock(&all->lock);
    if (ok && who.id == self->persona.id && line->status != LINE_STREAMING)
        minds_send_line(all, NULL, self->character, line, 0);
    pthread_mutex_unlock(&all->lock);
    pthread_mutex_unlock(&all->ledger);
    return ok;
}

/* With no model, a plain request has had its whole answer, and talk waits for one to be set. */
static void keep_posted(mind *one, const posted_line *posted)
{
    minds *self = one->all;
    char called[TAC_NAME_SIZE];
    bool is_message = posted->kind == LINE_PLAYER, waits = is_message && (self->has_model || !posted->is_request);
    pthread_mutex_lock(&self->lock);
    minds_name_player(self, posted->player, called);
    pthread_mutex_unlock(&self->lock);
    json_t *detail = is_message ? json_pack("{sssbsb}", "player", posted->player, "guest", posted->from_guest,
                                            "request", posted->is_request)
                                : NULL;
    char *written = json_dumps(detail, JSON_COMPACT), *text = prose_clean(posted->text, strlen(posted->text));
    kept_line line = {.kind = posted->kind,
                      .status = waits ? LINE_WAITING : LINE_DONE,
                      .speaker = is_message ? called : one->persona.name,
                      .text = text ? text : posted->text,
                      .detail = written};
    tac_error error;
    bool kept = mind_keep_line(one, refer_to(one), &line, &error);
    free(text);
    free(written);
    json_decref(detail);
    if (!kept && is_message)
        complain(one, "That message can't be stored, so it wasn't passed on", &error);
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
        self->posted = NULL;
        self->posted_count = 0;
        self->scribe_is_needed = false;
        self->scribe_is_busy = true;
        pthread_mutex_unlock(&self->lock);
        follow_store(self);
        greet_newcomers(self);
        keep_all_posted(self, posted);
        pthread_mutex_lock(&self->lock);
        tend_threads(self);
        self->scribe_is_busy = false;
    }
    while (self->first)
        retire(self, &self->first);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}
