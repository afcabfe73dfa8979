/* A turn: the body acts, the senses are taken, the model replies with its tools, and the body keeps its promises. */
#include "mind/turn.h"

#include "mind/recall.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

turn *turn_create(mind *owner, tac_error *error)
{
    minds *all = owner->all;
    turn *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_lock(&all->lock);
    self->mind = owner;
    self->work = owner->work;
    self->persona = owner->persona;
    minds_get_company(all, &self->visitors);
    pthread_mutex_unlock(&all->lock);
    self->who = (persona_ref){all->def.saved, all->def.owner, self->persona.id};
    if (!history_read(self->who, all->def.room, self->visitors.after, self->work == WORK_ANSWER, &self->past, error)) {
        turn_destroy(self);
        return NULL;
    }
    const kept_line *asked = turn_find_visitors_words(self);
    self->author = asked ? asked->author : 0;
    return self;
}

const kept_line *turn_find_visitors_words(const turn *self)
{
    for (size_t i = self->past.count; i-- > 0;) {
        const past_line *item = &self->past.items[i];
        if (item->open && item->line->kind == LINE_PLAYER && item->line->author)
            return item->line;
    }
    return NULL;
}

void turn_destroy(turn *self)
{
    if (!self)
        return;
    history_free(&self->past);
    spool_free(&self->cue);
    spool_free(&self->corrections);
    spool_free(&self->said.kept);
    spool_free(&self->said.pending);
    spool_free(&self->said.promises);
    json_decref(self->own_tools);
    json_decref(self->outside_tools);
    json_decref(self->rounds);
    free(self->memories);
    free(self);
}

/* ---- What the prompt needs ---- */

/* It stays in the history, where it is all that says why they spoke. */
static void write_cue(turn *self)
{
    for (const news_item *each = self->now.news; each < self->now.news + self->now.news_count; each++) {
        const char *name = each->who, *mark = strstr(each->text, NAME_MARK);
        for (size_t i = 0; i < self->now.player_count; i++)
            if (strcmp(self->now.players[i].name.id, each->who) == 0)
                name = self->now.players[i].name.called;
        pthread_mutex_lock(&self->mind->all->lock);
        if (!self->author && each->kind == NEWS_FELT)
            self->author = minds_find_visitor(self->mind->all, each->who);
        pthread_mutex_unlock(&self->mind->all->lock);
        if (each->kind == NEWS_FELT && mark)
            prose_add(&self->cue, "%.*s%s%s\n", (int)(mark - each->text), each->text, name, mark + 1);
        else if (each->kind == NEWS_FELT)
            prose_add(&self->cue, "%s\n", each->text);
    }
    spool_add_text(&self->cue, "Nobody had spoken, and you spoke up.");
}

static void gather_memories(turn *self)
{
    const past_line *last = self->past.last_waiting;
    spool words = {0}, context = {0};
    history_add_words(&self->past, 0, false, &words);
    history_add_context(&self->past, &context);
    int64_t first = self->past.count > 0 ? self->past.items[0].order : 0, trimmed = self->mind->trimmed_to;
    const recall_cue cue = {.words = words.data,
                            .context = context.data,
                            .wide_budget = RECALL_WIDE_BUDGET,
                            .speaker = last && past_line_is(last, "guest") ? last->line->speaker : NULL,
                            .before_line = last && trimmed > first && trimmed <= last->order ? trimmed : first,
                            .visitors = &self->visitors,
                            .room = self->mind->all->def.room};
    tac_error error;
    self->memories = recall_write(self->who, &cue, &error);
    if (!self->memories)
        minds_warn(self->mind->all, error.message);
    spool_free(&words);
    spool_free(&context);
}

static void gather_tools(turn *self)
{
    toolbox *tools = self->mind->all->def.tools;
    self->own_tools = abilities_list();
    self->outside_tools = tools && !self->author ? toolbox_list(tools, &self->mind->cancel) : NULL;
}

/* ---- The whole ---- */

static void begin(turn *self)
{
    mind *owner = self->mind;
    pthread_mutex_lock(&owner->all->lock);
    owner->answering = self->work == WORK_ANSWER ? self->past.last_waiting->line->id : 0;
    owner->voice = (voice_mark){
        .serial = owner->voice.serial + 1, .silenced = owner->voice.silenced, .playing = owner->voice.playing};
    mind_set_state(owner, MIND_THINKING, NULL);
    pthread_mutex_unlock(&owner->all->lock);
}

static void close_messages(turn *self)
{
    mind *owner = self->mind;
    minds *all = owner->all;
    for (const past_line *each = self->past.items; each < self->past.items + self->past.count; each++) {
        if (!each->open || each->line->kind != LINE_PLAYER || self->work != WORK_ANSWER)
            continue;
        kept_line *now = NULL;
        int64_t id = each->line->id;
        pthread_mutex_lock(&all->ledger);
        bool ok = store_set_line_status(self->who, id, LINE_DONE, NULL) &&
                  store_get_lines(self->who, (line_filter){.after = id - 1, .before = id + 1}, &now, NULL);
        pthread_mutex_lock(&all->lock);
        if (ok && now && owner->persona.id == self->who.id)
            minds_send_line(all, NULL, owner->character, now, 0);
        pthread_mutex_unlock(&all->lock);
        pthread_mutex_unlock(&all->ledger);
        store_free_lines(now);
    }
}

static void note_answered(turn *self)
{
    mind *owner = self->mind;
    close_messages(self);
    if (self->work == WORK_ANSWER)
        keep_stated_facts(self);
    bool is_long = history_needs_summing(self);
    pthread_mutex_lock(&owner->all->lock);
    owner->told = self->now.serial;
    owner->wishes |= is_long ? WORK_BIT(WORK_SUM_UP) : 0;
    pthread_mutex_unlock(&owner->all->lock);
}

static work_ending get_ending(const turn *self)
{
    pthread_mutex_lock(&self->mind->all->lock);
    work_ending ending = self->mind->ending;
    pthread_mutex_unlock(&self->mind->all->lock);
    return ending;
}

static void review(turn *self)
{
    mind *owner = self->mind;
    if (saying_is_made_up(&self->said) ||
        critic_review(owner->all->models, &self->now, spool_text(&self->said.kept), &owner->cancel, &owner->hindsight))
        owner->hindsight.fault = FAULT_NONE;
}

static void answer_later(turn *self)
{
    pthread_mutex_lock(&self->mind->all->lock);
    self->mind->wishes |= self->work == WORK_ANSWER ? WORK_BIT(WORK_ANSWER) : 0;
    pthread_mutex_unlock(&self->mind->all->lock);
}

static bool prepare(turn *self)
{
    if (!turn_act(self, NULL))
        return false;
    pthread_mutex_lock(&self->mind->all->lock);
    self->mind->reacted = self->now.serial;
    pthread_mutex_unlock(&self->mind->all->lock);
    if (self->work == WORK_ANSWER) {
        turn_act_on_words(self);
        gather_tools(self);
    } else {
        write_cue(self);
    }
    gather_memories(self);
    self->rounds = json_array();
    return true;
}

bool turn_take(turn *self, tac_error *error)
{
    if ((self->work == WORK_ANSWER) != (self->past.last_waiting != NULL))
        return true;
    begin(self);
    bool prepared = prepare(self), ok = prepared && turn_converse(self, error), finished = ok && !get_ending(self);
    if (finished) {
        saying_keep(self, LINE_DONE);
        note_answered(self);
        turn_keep_promises(self);
        review(self);
        saying_wait(self);
    }
    work_ending ending = get_ending(self);
    if (!ending && prepared) {
        if (!ok)
            saying_keep(self, LINE_FAILED);
        return ok;
    }
    bool was_heard = saying_cut(self, finished);
    if (!finished && (was_heard || ending == ENDING_STOPPED))
        note_answered(self);
    else if (!finished)
        answer_later(self);
    return true;
}
