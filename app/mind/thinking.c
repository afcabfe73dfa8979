/* A mind's own thread: it takes up one piece of work at a time, and decides what follows from how that ended. */
#include "mind/turn.h"

#include <math.h>

#define FIRST_RETRY_SECONDS 10.0 /* after a failure; each later one waits three times as long */
#define MOST_RETRIES 3
#define YIELD_SECONDS 2.5 /* before answering afresh, for someone who spoke before the first word was heard */

mind_work mind_choose_work(const mind *self)
{
    const minds *all = self->all;
    if (all->closing || !all->has_model || all->audience_count == 0 || !self->body.generation || !self->persona.id ||
        (all->visitor_count > 0 && all->gathering_is_due))
        return WORK_NONE;
    for (mind_work work = WORK_ANSWER; work <= WORK_SUM_UP; work++)
        if (self->wishes & WORK_BIT(work))
            return work;
    return WORK_NONE;
}

bool mind_visit_world(mind *self, world_visit *visit)
{
    minds *all = self->all;
    pthread_mutex_lock(&all->lock);
    self->visit = visit;
    while (self->visit == visit && !self->ending && all->audience_count > 0)
        pthread_cond_wait(&all->stirred, &all->lock);
    self->visit = NULL;
    pthread_mutex_unlock(&all->lock);
    return visit->served;
}

static void follow_up(turn *self)
{
    if (!turn_act(self, NULL))
        return;
    director_question question = turn_ask_director(self);
    director_answer answer;
    tac_error error;
    director_follow_up(&question, &answer);
    if (answer.chosen.action != ACTION_NONE && turn_act(self, &answer.chosen) && self->has_moved &&
        !director_note_use(&question, &answer.chosen, &error))
        minds_warn(self->mind->all, error.message);
}

static bool do_work(mind *self, mind_work work, tac_error *error)
{
    turn *one = turn_create(self, error);
    bool ok = one != NULL;
    if (one && work == WORK_FOLLOW_UP)
        follow_up(one);
    else if (one)
        ok = work == WORK_SUM_UP ? sum_up_history(one, error) : turn_take(one, error);
    turn_destroy(one);
    return ok;
}

/* Only a message that goes unanswered is a state to show. */
static void conclude(mind *self, const tac_error *trouble)
{
    bool answered = self->work == WORK_ANSWER;
    if (trouble)
        minds_warn(self->all, trouble->message);
    if (answered && trouble) {
        bool tries_again = self->failures < MOST_RETRIES && !self->voice.has_floor;
        self->retry_at = tries_again ? clock_now() + FIRST_RETRY_SECONDS * pow(3, self->failures) : 0;
        self->failures++;
        mind_set_state(self, MIND_FAILED, trouble->message);
    } else if (answered || self->state != MIND_FAILED) {
        self->failures = 0;
        mind_set_state(self, MIND_IDLE, NULL);
    }
    if (answered && self->ending == ENDING_SPOKEN_OVER)
        self->not_before = clock_now() + YIELD_SECONDS;
    if (self->work != WORK_FOLLOW_UP && self->work != WORK_SUM_UP)
        self->all->last_talk = self->all->time;
    self->work = WORK_NONE;
    self->ending = ENDING_NONE;
    self->answering = 0;
    self->voice.has_floor = false;
    atomic_store(&self->cancel, false);
}

static mind_work wait_for_work(mind *self)
{
    minds *all = self->all;
    while (!self->retiring) {
        double now = clock_now();
        if (self->retry_at > 0 && now >= self->retry_at)
            mind_wake(self);
        mind_work work = mind_choose_work(self);
        if (work != WORK_NONE && now >= self->not_before)
            return work;
        if (work != WORK_NONE || self->retry_at > 0)
            clock_wait_until(&all->stirred, &all->lock, work != WORK_NONE ? self->not_before : self->retry_at);
        else
            pthread_cond_wait(&all->stirred, &all->lock);
    }
    return WORK_NONE;
}

void *mind_run(void *user)
{
    mind *self = user;
    pthread_mutex_lock(&self->all->lock);
    for (mind_work work; (work = wait_for_work(self)) != WORK_NONE;) {
        self->work = work;
        self->wishes &= ~(WORK_BIT(work) | WORK_BIT(WORK_REACT) | WORK_BIT(WORK_BREAK_SILENCE));
        pthread_mutex_unlock(&self->all->lock);
        tac_error error = {0};
        bool ok = do_work(self, work, &error);
        pthread_mutex_lock(&self->all->lock);
        conclude(self, ok || self->ending ? NULL : &error);
    }
    pthread_mutex_unlock(&self->all->lock);
    return NULL;
}
