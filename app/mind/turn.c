/* A turn: the body acts, the senses are taken, the model replies with its tools, and the body keeps its promises. */
#include "mind/turn.h"

#include "mind/recall.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

#define MOST_TOOL_ROUNDS 6
#define MOST_CORRECTIONS 2
#define MOST_SHORTENINGS 5
#define CONTEXT_LINES 4 /* that the director and recall are given beside the words */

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
    pthread_mutex_unlock(&all->lock);
    self->who = (persona_ref){all->def.saved, all->def.owner, self->persona.id};
    if (history_read(self->who, &self->past, error))
        return self;
    turn_destroy(self);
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

/* ---- The body ---- */

static const char *find_addresser(const turn *self)
{
    for (size_t i = self->past.count; i-- > 0;)
        if (past_line_get(&self->past.items[i], "player")[0])
            return past_line_get(&self->past.items[i], "player");
    return NULL;
}

bool turn_act(turn *self, const body_choice *chosen)
{
    bool animates = chosen && chosen->action == ACTION_ANIMATE;
    if (animates)
        abilities_play(self, chosen->target, NULL);
    world_visit visit = {.deed = animates ? NULL : chosen,
                         .now = &self->now,
                         .addresser = self->work == WORK_ANSWER ? find_addresser(self) : NULL};
    bool served = mind_visit_world(self->mind, &visit);
    self->has_moved |= visit.began;
    return served;
}

director_question turn_ask_director(const turn *self)
{
    return (director_question){
        .models = self->mind->all->models, .now = &self->now, .persona = self->who, .cancel = &self->mind->cancel};
}

static void write_context(const turn *self, spool *out)
{
    size_t end = self->past.count;
    while (end > 0 && self->past.items[end - 1].open)
        end--;
    history_transcribe(&self->past, end > CONTEXT_LINES ? end - CONTEXT_LINES : 0, end, out);
}

static void direct(turn *self, const char *words, const char *promise)
{
    spool context = {0};
    write_context(self, &context);
    director_question question = turn_ask_director(self);
    question.words = words;
    question.promise = promise;
    question.conversation = context.data;
    director_answer answer;
    director_choose(&question, &answer);
    spool_free(&context);
    turn_act(self, &answer.chosen);
}

/* Those from `after` on. With `for_director`, only what has come since the last plain request. */
static void gather_words(const turn *self, int64_t after, bool for_director, spool *words)
{
    for (const past_line *each = self->past.items; each < self->past.items + self->past.count; each++) {
        if (!each->open || each->line->kind != LINE_PLAYER || each->line->id <= after)
            continue;
        if (for_director && past_line_is(each, "request"))
            spool_cut(words, 0);
        else
            prose_add(words, "%s%s", words->size > 0 ? "\n" : "", each->line->text);
    }
}

/* The body isn't asked twice, when a turn that failed is taken again. */
static void act_on_words(turn *self)
{
    const past_line *last = self->past.last_waiting;
    spool words = {0};
    gather_words(self, self->mind->directed, true, &words);
    if (words.size > 0)
        direct(self, words.data, NULL);
    self->has_moved |= past_line_is(last, "request");
    if (!atomic_load(&self->mind->cancel))
        self->mind->directed = last->line->id;
    spool_free(&words);
}

static void keep_promises(turn *self)
{
    if (self->said.promises.size == 0 || self->has_moved || !turn_act(self, NULL))
        return;
    spool words = {0};
    gather_words(self, 0, false, &words);
    direct(self, words.data, self->said.promises.data);
    spool_free(&words);
}

/* ---- The reply ---- */

/* It stays in the history, where it is all that says why they spoke. */
static void write_cue(turn *self)
{
    for (const news_item *each = self->now.news; each < self->now.news + self->now.news_count; each++) {
        const char *name = each->who, *mark = strstr(each->text, NAME_MARK);
        for (size_t i = 0; i < self->now.player_count; i++)
            if (strcmp(self->now.players[i].name.id, each->who) == 0)
                name = self->now.players[i].name.called;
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
    gather_words(self, 0, false, &words);
    write_context(self, &context);
    int64_t first = self->past.count > 0 ? self->past.items[0].order : 0, trimmed = self->mind->trimmed_to;
    const recall_cue cue = {.words = words.data,
                            .context = context.data,
                            .speaker = last && past_line_is(last, "guest") ? last->line->speaker : NULL,
                            .before_line = last && trimmed > first && trimmed <= last->order ? trimmed : first};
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
    self->outside_tools = tools ? toolbox_list(tools, &self->mind->cancel) : NULL;
}

static void show_wait(void *user, const char *why, double seconds)
{
    mind *owner = ((turn *)user)->mind;
    char detail[sizeof owner->detail];
    snprintf(detail, sizeof detail, seconds > 0 ? "%s; trying again in %.0f s" : "%s", why, seconds < 1 ? 1 : seconds);
    pthread_mutex_lock(&owner->all->lock);
    mind_set_state(owner, seconds > 0 ? MIND_RETRYING : MIND_THINKING, detail);
    pthread_mutex_unlock(&owner->all->lock);
}

static void ask(turn *self, bool offers_tools, model_answer *answer)
{
    for (int shortenings = 0;; shortenings++) {
        prompt written = prompt_write(self, offers_tools);
        saying_begin(self);
        model_ask(&(model_question){.models = self->mind->all->models,
                                    .messages = written.messages,
                                    .tools = written.tools,
                                    .max_tokens = written.max_tokens,
                                    .impatient = self->work != WORK_ANSWER,
                                    .on_text = saying_hear,
                                    .on_wait = show_wait,
                                    .user = self,
                                    .cancel = &self->mind->cancel},
                  answer);
        saying_end(self, answer);
        prompt_free(&written);
        if (answer->outcome != MODEL_TOO_LONG || shortenings == MOST_SHORTENINGS)
            return;
        model_answer_free(answer);
    }
}

static bool explain_silence(const turn *self, tac_error *error)
{
    provider used = {0};
    provider_get(self->who.kept, self->who.owner, PROVIDER_MAIN, &used);
    return failure(error, TAC_ERROR_INVALID, "%.400s: the model's reply was empty", used.shown);
}

static bool converse(turn *self, tac_error *error)
{
    saying *said = &self->said;
    for (int rounds = 0, corrections = 0; !atomic_load(&self->mind->cancel);) {
        model_answer answer;
        bool offers_tools = self->work == WORK_ANSWER && rounds < MOST_TOOL_ROUNDS;
        said->lenient = corrections == MOST_CORRECTIONS;
        ask(self, offers_tools, &answer);
        bool failed = answer.outcome != MODEL_DONE && !said->halted, goes_on = true;
        if (said->verdict.fault) {
            corrections++;
            prose_add(&self->corrections, "%s\n", said->verdict.correction);
        } else if (answer.tool_calls && offers_tools && !said->halted) {
            rounds++;
            tooling_run(self, &answer);
        } else {
            goes_on = false;
        }
        *error = answer.error;
        model_answer_free(&answer);
        if (goes_on)
            continue;
        bool did_something = said->kept.size > 0 || said->catches > 0 || (rounds > 0 && offers_tools);
        return !failed && (did_something || self->work != WORK_ANSWER || explain_silence(self, error));
    }
    return true;
}

/* ---- The whole ---- */

static void begin(turn *self)
{
    mind *owner = self->mind;
    pthread_mutex_lock(&owner->all->lock);
    owner->answering = self->work == WORK_ANSWER ? self->past.last_waiting->line->id : 0;
    owner->voice = (voice_mark){.serial = owner->voice.serial + 1, .silenced = owner->voice.silenced};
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
    if (self->said.kept.size == 0 && self->said.catches > 0 && self->work == WORK_ANSWER)
        mind_send_note(owner, "The reply claimed things that didn't happen, so it was withheld.");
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
    if (critic_review(owner->all->models, &self->now, spool_text(&self->said.kept), &owner->cancel, &owner->hindsight))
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
        act_on_words(self);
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
    bool prepared = prepare(self), ok = prepared && converse(self, error), finished = ok && !get_ending(self);
    if (finished) {
        saying_keep(self, LINE_DONE);
        note_answered(self);
        keep_promises(self);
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
