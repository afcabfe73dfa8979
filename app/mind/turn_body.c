/* The body's part of a turn: the senses, and what the director has it do. */
#include "mind/turn.h"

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
    if (served)
        critic_remember(self->who, &self->now, NULL);
    return served;
}

director_question turn_ask_director(const turn *self)
{
    return (director_question){.models = self->mind->all->models,
                               .now = &self->now,
                               .persona = self->who,
                               .record = &self->mind->directing,
                               .cancel = &self->mind->cancel};
}

static void direct(turn *self, const char *words, const char *promise)
{
    spool context = {0};
    history_add_context(&self->past, &context);
    director_question question = turn_ask_director(self);
    question.words = words;
    question.promise = promise;
    question.conversation = context.data;
    director_answer answer;
    director_choose(&question, &answer);
    spool_free(&context);
    turn_act(self, &answer.chosen);
}

/* The body isn't asked twice, when a turn that failed is taken again. */
void turn_act_on_words(turn *self)
{
    const past_line *last = self->past.last_waiting;
    spool words = {0};
    history_add_words(&self->past, self->mind->directed, true, &words);
    if (words.size > 0)
        direct(self, words.data, NULL);
    self->has_moved |= past_line_is(last, "request");
    if (!atomic_load(&self->mind->cancel))
        self->mind->directed = last->line->id;
    spool_free(&words);
}

void turn_keep_promises(turn *self)
{
    if (self->said.promises.size == 0 || self->has_moved || !turn_act(self, NULL))
        return;
    spool words = {0};
    history_add_words(&self->past, 0, false, &words);
    direct(self, words.data, self->said.promises.data);
    spool_free(&words);
}
