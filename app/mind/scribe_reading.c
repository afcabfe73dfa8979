/* What the scribe reads from the store: settings, personas, and history for the players. */
#include "mind/minds_parts.h"

#include <string.h>

#define HISTORY_LINES 60 /* that a player is sent */

static mind *next_mind(minds *self, const mind *after)
{
    pthread_mutex_lock(&self->lock);
    mind *next = after ? after->next : self->first;
    pthread_mutex_unlock(&self->lock);
    return next;
}

persona_ref mind_refer(const mind *one)
{
    return (persona_ref){one->all->def.saved, one->all->def.owner, one->persona.id};
}

void mind_complain(mind *one, const char *what, const tac_error *error)
{
    char text[sizeof *error + 64];
    snprintf(text, sizeof text, "%s: %s", what, error->message);
    minds_warn(one->all, text);
    pthread_mutex_lock(&one->all->lock);
    mind_send_note(one, text);
    pthread_mutex_unlock(&one->all->lock);
}

/* ---- Settings ---- */

/* Returns whether the model is another one now. */
static bool read_settings(minds *self)
{
    const minds_def *def = &self->def;
    provider now;
    tac_error advice = {0};
    char initiative[8] = "";
    bool has_model = provider_get(def->saved, def->owner, PROVIDER_MAIN, &now);
    if (!has_model) {
        now = (provider){0};
        provider_advise(def->saved, PROVIDER_MAIN, &advice);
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
    }
    if (is_new)
        minds_send_states(self);
    pthread_mutex_unlock(&self->lock);
    return is_new;
}

/* ---- Personas and history ---- */

static void send_history(mind *one, const char *player, bool afresh)
{
    minds *self = one->all;
    kept_line *lines = NULL;
    tac_error error;
    pthread_mutex_lock(&self->ledger);
    pthread_mutex_lock(&self->lock);
    const line_filter filter = {
        .limit = HISTORY_LINES, .claims = self->has_model && self->audience_count > 0, .room = self->def.room};
    pthread_mutex_unlock(&self->lock);
    bool ok = !one->persona.id || store_get_lines(mind_refer(one), filter, &lines, &error);
    pthread_mutex_lock(&self->lock);
    if (afresh)
        minds_send_cleared(self, one->character);
    for (const kept_line *each = lines; each && (one->body.generation || one->dismissed); each = each->next)
        if (each->text[0] && !each->is_elsewhere)
            minds_send_line(self, player, one->character, each, 0);
    pthread_mutex_unlock(&self->lock);
    pthread_mutex_unlock(&self->ledger);
    store_free_lines(lines);
    if (!ok && error.code != TAC_ERROR_NOT_FOUND)
        mind_complain(one, "The conversation can't be read", &error);
}

static bool has_line(const mind *one, line_filter filter)
{
    kept_line *found = NULL;
    bool has = false;
    filter.room = one->all->def.room;
    store_get_lines(mind_refer(one), filter, &found, NULL);
    for (const kept_line *each = found; each; each = each->next)
        has |= !each->is_elsewhere;
    store_free_lines(found);
    return has;
}

/* A failure is over once nothing waits. */
static void look_for_waiting(mind *one, bool wakes)
{
    bool waits = has_line(one, (line_filter){.statuses = 1U << LINE_WAITING});
    pthread_mutex_lock(&one->all->lock);
    if (waits && wakes)
        mind_wake(one);
    if (!waits && one->state == MIND_FAILED)
        mind_set_state(one, MIND_IDLE, NULL);
    pthread_mutex_unlock(&one->all->lock);
}

/* The empty line of a reply that was streaming when the program was killed. */
static void sweep_up(const mind *one)
{
    kept_line *left = NULL;
    store_get_lines(mind_refer(one), (line_filter){.statuses = 1U << LINE_STREAMING, .room = one->all->def.room}, &left,
                    NULL);
    for (const kept_line *each = left; each; each = each->next)
        if (!each->text[0] && !each->is_elsewhere)
            store_remove_line(mind_refer(one), each->id, NULL);
    store_free_lines(left);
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
    if (!had_one)
        sweep_up(one);
    send_history(one, NULL, had_one);
    look_for_waiting(one, true);
}

static void read_persona(mind *one)
{
    kept_persona persona = {0};
    tac_error error;
    if (!store_get_persona_for(one->all->def.saved, one->all->def.owner, one->character, &persona, &error)) {
        persona = (kept_persona){0};
        mind_complain(one, "Their persona can't be read", &error);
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
    pthread_mutex_unlock(&self->lock);
    if (deleted)
        minds_hush(self, one->character);
    send_history(one, NULL, true);
    look_for_waiting(one, false);
}

/* A persona is read only for someone who is there, since reading makes one. */
void scribe_follow_store(minds *self)
{
    persona_changes last = self->read;
    self->read = store_get_changes(self->def.saved);
    bool has_new_model = read_settings(self);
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
        if (has_new_model)
            look_for_waiting(each, true);
    }
}

void scribe_greet_newcomers(minds *self, uint64_t arrivals)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++) {
        pthread_mutex_lock(&self->lock);
        attendee who = self->audience[i];
        pthread_mutex_unlock(&self->lock);
        if (!who.needs_history || who.arrival > arrivals ||
            (who.since == INT64_MAX && !scribe_note_arrival(self, i, who.arrival)))
            continue;
        pthread_mutex_lock(&self->lock);
        self->audience[i].needs_history &= self->audience[i].arrival != who.arrival;
        minds_send_states(self);
        for (mind *each = self->first; each && who.host; each = each->next)
            mind_send_approval(each, "asked");
        pthread_mutex_unlock(&self->lock);
        for (mind *each = NULL; (each = next_mind(self, each));)
            send_history(each, who.name, false);
    }
}
