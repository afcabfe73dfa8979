/* A question's attempts, and what is done after each that fails. */
#include "mind/model/model_parts.h"

#include "mind/model/completion.h"
#include "net/excerpt.h"
#include "store/ledger.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STALL_SECONDS = 30,
    SLOW_SECONDS = 10,
    LIST_SECONDS = 10,
    LONGEST_WAIT = 60,
    IMPATIENT_WAIT = 2,
    RETRIES = 3,
    SLOW_PATIENCE = 4,
    LOADING_RETRIES = 30,
    TOKENS_IN_A_STALL = 3000, /* of prompt, which a slow machine reads in the time that makes a stall */
    TELLING_PROMPT = 200,     /* tokens. In fewer, the template's own outweigh ours */
    QUOTE_SIZE = 260,
    UNLIMITED_TOKENS = 4096, /* that are held for a reply with no limit */
};
#define FIRST_BACK_OFF 0.5
#define LINGER_SECONDS 0.5 /* for the count of tokens, after the reply has ended */

typedef struct inquiry {
    const model_question *question;
    model_answer *answer;
    provider to;
    model_lore recalled, lore;
    unsigned guessed, lasting; /* quirks that are on trial, and those of them to keep if it works */
    int estimate, retries;
    double deadline;

    json_t *sent;
    chat_completion reading;
    bool begun, told_slow;
} inquiry;

static char NO_TEXT[1];

static void keep_lore(inquiry *self)
{
    lore_learn(self->question->models, &self->to, &self->recalled, &self->lore);
    self->recalled = self->lore;
}

static void tell_wait(const inquiry *self, const char *why, double seconds)
{
    if (self->question->on_wait)
        self->question->on_wait(self->question->user, why, seconds);
}

static void add_to_error(inquiry *self, const char *remark)
{
    char *message = self->answer->error.message;
    snprintf(message + strlen(message), sizeof self->answer->error.message - strlen(message), " (%s)", remark);
}

/* These return whether to try again. */

static bool end_as(inquiry *self, model_outcome outcome)
{
    self->answer->outcome = outcome;
    return false;
}

static bool wait_to_retry(inquiry *self, double seconds)
{
    tac_error *error = &self->answer->error;
    if (seconds > (self->question->impatient ? IMPATIENT_WAIT : LONGEST_WAIT) ||
        clock_now() + seconds > self->deadline) {
        char remark[48];
        snprintf(remark, sizeof remark, "try again in %.0f s", ceil(fmin(seconds, 1e9)));
        add_to_error(self, remark);
        return end_as(self, MODEL_FAILED);
    }
    tell_wait(self, error->message, seconds);
    return fetch_pause(seconds, self->question->cancel) || end_as(self, MODEL_CANCELLED);
}

/* `asked` is the server's Retry-After, which holds for other questions too. */
static bool back_off(inquiry *self, int most, double asked)
{
    if (asked > 0) {
        self->lore.not_before = clock_now() + fmin(asked, LONGEST_WAIT);
        keep_lore(self);
    }
    if (self->reading.delivered || self->retries >= (self->question->impatient ? 1 : most))
        return end_as(self, MODEL_FAILED);
    double seconds = FIRST_BACK_OFF * (1 << (self->retries < 2 ? self->retries : 2));
    self->retries++;
    return wait_to_retry(self, asked >= 0 ? fmax(asked, 0.05) : seconds);
}

static void learn_density(inquiry *self, double counted)
{
    /* No vocabulary has more than a token for each byte. */
    if (counted > 0 && self->estimate >= TELLING_PROMPT)
        self->lore.density = fmax(self->lore.density, fmin(1.05 * counted / self->estimate, 5));
}

static bool overflow(inquiry *self, int context, int prompt)
{
    int needed = self->estimate + self->question->max_tokens;
    learn_density(self, prompt);
    if (context)
        self->lore.reported = context;
    double room = context / fmax(1, self->lore.density);
    self->lore.ceiling = (int)fmax(1, context && room < needed ? room : 0.7 * needed);
    keep_lore(self);
    self->answer->error.code = TAC_ERROR_LIMIT;
    return end_as(self, MODEL_TOO_LONG);
}

static bool meet_refusal(inquiry *self, const model_refusal *refusal, double retry_after)
{
    int context, prompt;
    bool lasting;
    if (self->reading.delivered)
        return end_as(self, MODEL_FAILED);
    if (refusal_is_overflow(refusal, &context, &prompt))
        return overflow(self, context, prompt);
    unsigned remedy = refusal_remedy(refusal, self->sent, self->lore.quirks | self->guessed, &lasting);
    if (remedy) {
        self->guessed |= remedy;
        self->lasting |= lasting ? remedy : 0;
        return true;
    }
    if (refusal->status == 401)
        add_to_error(self, *self->to.key ? "check the key" : "no key is set for this address");
    if (refusal->status == 404)
        lore_forget(self->question->models, &self->to);
    bool loading = refusal->status == 503 && excerpt_find(refusal->words, "loading");
    return refusal_is_passing(refusal) ? back_off(self, loading ? LOADING_RETRIES : RETRIES, retry_after)
                                       : end_as(self, MODEL_FAILED);
}

static bool meet_status(inquiry *self, const fetch_result *got)
{
    spool words = {0};
    json_t *body = excerpt_parse(spool_text(&got->body), got->body.size);
    excerpt_refusal(&words, spool_text(&got->body));
    bool again = meet_refusal(self, &(model_refusal){got->status, body, spool_text(&words)}, got->retry_after);
    json_decref(body);
    spool_free(&words);
    return again;
}

static bool meet_complaint(inquiry *self)
{
    const json_t *body = self->reading.complaint, *inner = json_object_get(body, "error");
    json_int_t code = json_integer_value(json_object_get(inner ? inner : body, "code"));
    spool words = {0};
    char quote[QUOTE_SIZE];
    excerpt_complaint(&words, body);
    excerpt_scrub(&words, self->to.key);
    url_scrub(self->to.url, &words);
    excerpt_line(quote, sizeof quote, spool_text(&words));
    failure(&self->answer->error, TAC_ERROR_IO, "%.200s/chat/completions failed in its reply%s%s", self->to.shown,
            *quote ? ": " : "", quote);
    model_refusal refusal = {code >= 400 && code < 600 ? (int)code : 500, body, spool_text(&words)};
    bool again = meet_refusal(self, &refusal, -1);
    spool_free(&words);
    return again;
}

static void remember_success(inquiry *self)
{
    const reply_sieve *sieve = &self->reading.sieve;
    if (self->lasting & QUIRK_NO_TOOLS)
        fprintf(stderr, "tactus: warning: %s refuses tools, so the character goes without them\n", self->to.shown);
    self->lore.quirks |= self->lasting | (sieve->thought ? QUIRK_THINKS : 0);
    /* An answer that was told not to think shows nothing of that. */
    if (!json_object_get(self->sent, "reasoning_effort") && !json_object_get(self->sent, "response_format") &&
        !self->reading.cut_short)
        self->lore.quirks &= ~(unsigned)QUIRK_THINKS_UNOPENED;
    self->lore.quirks |= sieve->unopened ? QUIRK_THINKS_UNOPENED : 0;
    learn_density(self, (double)self->reading.prompt_tokens);
    keep_lore(self);
}

static bool meet_ending(inquiry *self)
{
    const chat_completion *reading = &self->reading;
    if (!reading->cut_short || reading->sieve.said.size > 0 || reading->calls.count > 0) {
        remember_success(self);
        self->answer->error = (tac_error){0};
        return end_as(self, MODEL_DONE);
    }
    failure(&self->answer->error, TAC_ERROR_LIMIT, "the model at %.200s used up its tokens before it said anything",
            self->to.shown);
    bool knew = self->lore.quirks & QUIRK_THINKS;
    self->lore.quirks |= QUIRK_THINKS;
    keep_lore(self);
    return (!knew && self->question->max_tokens > 0) || end_as(self, MODEL_FAILED);
}

/* A server that is stuck can't be told from one that is slow, so the first is reported soon and the second gets longer.
 */
static bool meet_stall(inquiry *self)
{
    if (!self->begun && !(self->lore.quirks & QUIRK_SLOW)) {
        self->lore.quirks |= QUIRK_SLOW;
        keep_lore(self);
        add_to_error(self, "it will be given longer next time");
    }
    return end_as(self, MODEL_FAILED);
}

static bool meet_result(inquiry *self, const fetch_result *got)
{
    const chat_completion *reading = &self->reading;
    tac_error *error = &self->answer->error;
    *error = got->error;
    if (is_cancelled(self->question->cancel))
        return end_as(self, MODEL_CANCELLED);
    if (reading->complaint)
        return meet_complaint(self);
    if (reading->too_large) {
        failure(error, TAC_ERROR_LIMIT, "%.200s/chat/completions sent too large a reply", self->to.shown);
        return end_as(self, MODEL_FAILED);
    }
    if (reading->finished)
        return meet_ending(self);
    switch (got->outcome) {
    case FETCH_REFUSED:
        return meet_status(self, got);
    case FETCH_UNREACHABLE:
        lore_forget(self->question->models, &self->to);
        return self->question->impatient ? end_as(self, MODEL_FAILED) : back_off(self, 1, -1);
    case FETCH_STALLED:
        return meet_stall(self);
    case FETCH_BROKEN:
        return back_off(self, RETRIES, -1);
    case FETCH_DONE:
        failure(error, TAC_ERROR_IO, "%.200s/chat/completions %s", self->to.shown,
                reading->understood ? "broke off its reply"
                                    : "didn't answer with a chat completion. Is it an OpenAI-compatible server?");
        return reading->understood ? back_off(self, RETRIES, -1) : end_as(self, MODEL_FAILED);
    case FETCH_CANCELLED:
        failure(error, TAC_ERROR_IO, "%.200s didn't answer within %g s", self->to.shown, self->question->seconds);
        return end_as(self, MODEL_FAILED);
    default:
        return end_as(self, MODEL_FAILED);
    }
}

/* One attempt. */

static fetch_flow take_data(void *user, const fetch_result *head, const char *data, size_t size)
{
    (void)head;
    inquiry *self = user;
    bool progressed = completion_feed(&self->reading, data, size);
    self->begun |= progressed;
    return self->reading.over ? FETCH_ENOUGH : progressed ? FETCH_MORE : FETCH_IDLE;
}

static bool take_pause(void *user, double seconds)
{
    inquiry *self = user;
    if (!self->begun && !self->told_slow && seconds > SLOW_SECONDS) {
        tac_error why;
        failure(&why, TAC_OK, "still waiting for %.200s to answer", self->to.shown);
        tell_wait(self, why.message, 0);
        self->told_slow = true;
    }
    return clock_now() < self->deadline && !(self->reading.finished && seconds > LINGER_SECONDS);
}

static void send_question(inquiry *self, fetch_result *got)
{
    const model_question *question = self->question;
    unsigned quirks = self->lore.quirks | self->guessed;
    const char *model = *self->to.model ? self->to.model : *self->lore.chosen ? self->lore.chosen : "default";
    self->sent = wording_body(question, model, quirks);
    self->reading = (chat_completion){question->on_text, question->user, .sieve.key = self->to.key};
    self->reading.sieve.doubtful = quirks & QUIRK_THINKS_UNOPENED;
    self->begun = false;

    /* Before its first word a server may have to load the model, and must read the prompt. */
    double stall = self->to.timeout > 0 ? self->to.timeout : STALL_SECONDS;
    double first = stall * fmin(1 + (double)self->estimate / TOKENS_IN_A_STALL, 5);
    first *= quirks & QUIRK_SLOW ? SLOW_PATIENCE : 1;
    char *json = json_dumps(self->sent, JSON_COMPACT | JSON_REAL_PRECISION(15));
    fetch_def def = {.json = json ? json : "",
                     .on_data = take_data,
                     .on_pause = take_pause,
                     .user = self,
                     .cancel = question->cancel,
                     .first_seconds = first,
                     .stall_seconds = stall};
    provider_fetch(&self->to, "/chat/completions", &def, got);
    free(json);
    if (got->outcome == FETCH_CANCELLED && !self->reading.finished)
        self->reading.on_text = NULL;
    completion_finish(&self->reading);
}

static void fill_answer(inquiry *self, const credit_hold *held, bool again)
{
    chat_completion *reading = &self->reading;
    model_answer *answer = self->answer;
    model_usage usage = {reading->prompt_tokens, reading->reply_tokens};
    if (reading->understood && !usage.prompt_tokens)
        usage.prompt_tokens = (uint64_t)self->estimate;
    if (!usage.reply_tokens)
        usage.reply_tokens = model_text_tokens(reading->sieve.said.data) + model_text_tokens(reading->reasoning.data);
    ledger_settle(held, (metered_use){{[METER_PROMPT] = usage.prompt_tokens, [METER_REPLY] = usage.reply_tokens}});
    uint32_t number = lore_count(self->question->models, usage);
    answer->usage.prompt_tokens += usage.prompt_tokens;
    answer->usage.reply_tokens += usage.reply_tokens;
    if (again)
        return;
    answer->text = reading->sieve.said.data ? reading->sieve.said.data : NO_TEXT;
    reading->sieve.said = (spool){0};
    if (answer->outcome != MODEL_DONE)
        return;
    answer->cut_short = reading->cut_short;
    answer->tool_calls = call_drafts_finish(&reading->calls, self->to.key, number);
    if (answer->tool_calls && reading->reasoning.size > 0)
        answer->reasoning = strdup(reading->reasoning.data);
}

static bool hold_credits(inquiry *self, credit_hold *held)
{
    int limit = wording_reply_limit(self->question, self->lore.quirks | self->guessed);
    const metered_use most = {{[METER_PROMPT] = (uint64_t)(self->estimate * fmax(1, self->lore.density)),
                               [METER_REPLY] = limit ? limit : UNLIMITED_TOKENS}};
    return ledger_hold(self->to.kept, self->to.payer, most, held, &self->answer->error);
}

static bool attempt_question(inquiry *self)
{
    credit_hold held;
    if (!hold_credits(self, &held))
        return end_as(self, MODEL_FAILED);
    fetch_result got;
    send_question(self, &got);
    bool again = meet_result(self, &got);
    fill_answer(self, &held, again);
    fetch_result_free(&got);
    completion_free(&self->reading);
    json_decref(self->sent);
    return again;
}

static bool get_ready(inquiry *self)
{
    const model_question *question = self->question;
    if (!lore_provider(question->models, question->role, &self->to, &self->answer->error))
        return end_as(self, MODEL_UNSET);
    self->lore = self->recalled = lore_recall(question->models, &self->to);
    if (self->lore.not_before > clock_now()) {
        failure(&self->answer->error, TAC_ERROR_IO, "%.200s has asked for a pause", self->to.shown);
        if (!wait_to_retry(self, self->lore.not_before - clock_now()))
            return false;
    }
    if (!*self->to.model && !*self->lore.chosen) {
        double seconds = fmax(0.1, fmin(LIST_SECONDS, self->deadline - clock_now()));
        survey_endpoint(&self->to, false, seconds, question->cancel, &self->lore);
        keep_lore(self);
    }
    return true;
}

bool model_ask(const model_question *question, model_answer *answer)
{
    *answer = (model_answer){.text = NO_TEXT};
    inquiry self = {question, answer, .deadline = question->seconds > 0 ? clock_now() + question->seconds : INFINITY};
    self.estimate = model_json_tokens(question->messages) + model_json_tokens(question->tools);
    for (bool going = get_ready(&self); going;)
        going = attempt_question(&self);
    return answer->outcome == MODEL_DONE;
}

void model_answer_free(model_answer *answer)
{
    if (answer->text != NO_TEXT)
        free(answer->text);
    free(answer->reasoning);
    json_decref(answer->tool_calls);
    *answer = (model_answer){.text = NO_TEXT, .outcome = answer->outcome, .error = answer->error};
}
