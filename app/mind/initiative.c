/* When a character speaks unasked. Each such turn that draws no answer doubles the wait for the next. */
#include "mind/minds_parts.h"

#define NEWS_SECONDS 4.0      /* for which whoever touched them may speak first */
#define REACTION_SECONDS 30.0 /* between reactions */
#define SILENCE_SECONDS 120.0
#define MOST_UNASKED 4
#define MOST_INTO_SILENCE 2

static bool is_anybody_busy(const minds *all)
{
    for (const mind *each = all->first; each; each = each->next)
        if (each->work != WORK_NONE || mind_choose_work(each) != WORK_NONE)
            return true;
    return false;
}

static mind_work find_cause(mind *self)
{
    const minds *all = self->all;
    double patience = 1 << self->unasked, silence = all->time - all->last_talk;
    if (!senses_have_news(all->sensed, self->character, self->told > self->reacted ? self->told : self->reacted))
        self->news_since = all->time;
    bool rested = self->unasked == 0 || all->time - self->last_unasked > REACTION_SECONDS * patience / 2;
    if (all->time - self->news_since > NEWS_SECONDS && silence > NEWS_SECONDS && rested)
        return WORK_REACT;
    bool misses_talk = self->was_addressed && self->unasked < MOST_INTO_SILENCE;
    return misses_talk && silence > SILENCE_SECONDS * patience ? WORK_BREAK_SILENCE : WORK_NONE;
}

void mind_consider_speaking(mind *self)
{
    minds *all = self->all;
    mind_work cause = find_cause(self);
    if (cause == WORK_NONE || !all->takes_initiative || !all->has_model || all->audience_count == 0 ||
        self->unasked == MOST_UNASKED || self->state != MIND_IDLE || is_anybody_busy(all))
        return;
    self->wishes |= WORK_BIT(cause);
    self->unasked++;
    self->last_unasked = all->last_talk = all->time;
    minds_wake_scribe(all);
}
