/* Asking the main model, as often as its tools, the critic and its context call for. */
#include "mind/turn.h"

#include "wire/failure.h"

#include <string.h>

#define MOST_TOOL_ROUNDS 6
#define MOST_CORRECTIONS 2
#define MOST_SHORTENINGS 5

static void show_wait(void *user, const char *why, double seconds)
{
    mind *owner = ((turn *)user)->mind;
    char detail[sizeof owner->detail];
    why = why ? why : "";
    bool is_sentence = *why && strchr(".?!", why[strlen(why) - 1]);
    snprintf(detail, sizeof detail, seconds > 0 ? "%s%s again in %.0f s" : "%s", why,
             is_sentence ? " Trying" : "; trying", seconds < 1 ? 1 : seconds);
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

/* The same prompt would get the same reply, so a second catch always adds something. */
static void add_correction(turn *self)
{
    const char *truth = self->said.verdict.correction;
    bool is_known = strstr(spool_text(&self->corrections), truth);
    prose_add(&self->corrections, "%s\n",
              is_known ? "You then tried it again. Leave it out, and talk of the rest." : truth);
}

bool turn_converse(turn *self, tac_error *error)
{
    saying *said = &self->said;
    saying_prepare(self);
    for (int rounds = 0, corrections = 0; !atomic_load(&self->mind->cancel);) {
        model_answer answer;
        bool offers_tools = self->work == WORK_ANSWER && rounds < MOST_TOOL_ROUNDS;
        said->lenient = corrections == MOST_CORRECTIONS;
        ask(self, offers_tools, &answer);
        bool failed = answer.outcome != MODEL_DONE && !said->halted, goes_on = true;
        if (said->verdict.fault) {
            corrections++;
            add_correction(self);
        } else if (answer.tool_calls && offers_tools && !said->halted) {
            rounds++;
            tooling_run(self, &answer);
            turn_act(self, NULL);
        } else {
            goes_on = false;
        }
        *error = answer.error;
        model_answer_free(&answer);
        if (goes_on)
            continue;
        if (!failed && said->kept.size == 0 && said->catches > 0 && self->work == WORK_ANSWER)
            saying_admit(self);
        bool did_something = said->kept.size > 0 || said->catches > 0 || (rounds > 0 && offers_tools);
        return !failed && (did_something || self->work != WORK_ANSWER || explain_silence(self, error));
    }
    return true;
}
