#include "mind/director/director.h"

#include "mind/director/briefing.h"
#include "mind/director/reading.h"
#include "mind/senses/wording.h"
#include "store/habits.h"
#include "wire/clock.h"

#include <string.h>

#define PATIENCE_SECONDS 4.0
#define FOLLOW_UP_SECONDS 15.0 /* nobody waits for one */
#define SHORTEST_TRY 0.1
#define RESPITE_SECONDS 300.0 /* without retries, for a model that they don't help */

enum {
    MOST_TRIES = 3,
    MOST_VAIN_RETRIES = 3,
    MOST_TOKENS = 120,
};

/* One question, through its tries. */
typedef struct consultation {
    const director_question *question;
    action_offer offer;
    director_answer *answer;
    char obstacle[OBSTACLE_SIZE]; /* the first that a choice met */
    reading_result last_read;
    wanted_action asked; /* what the words themselves ask for, or promise */
    bool asked_in_vain;  /* and that can't be done here */
} consultation;

static bool resolve(consultation *self, const wanted_action *wanted, char reason[OBSTACLE_SIZE])
{
    body_choice *chosen = &self->answer->chosen;
    if (vocabulary_resolve(&self->offer, wanted, chosen))
        return true;
    memcpy(reason, chosen->obstacle, OBSTACLE_SIZE);
    if (!self->obstacle[0])
        memcpy(self->obstacle, reason, OBSTACLE_SIZE);
    return false;
}

static bool accept_reply(consultation *self, const char *text, char reason[OBSTACLE_SIZE])
{
    wanted_action wanted;
    reading_result result = reading_of_reply(&self->offer, text, &wanted, reason);
    self->last_read = result;
    /* Joining someone who stands is only a walk, and they asked for more. */
    body_action asked = self->asked.action;
    if (result == READ_ACTION && (wanted.action == ACTION_JOIN_USER || wanted.action == ACTION_COME_TO_USER) &&
        (asked == ACTION_SIT_WITH_USER || asked == ACTION_LIE_WITH_USER))
        wanted = self->asked;
    return result == READ_ACTION && resolve(self, &wanted, reason);
}

static void ask_again(json_t *messages, const char *text, const char *reason)
{
    char said[400], correction[OBSTACLE_SIZE + 128];
    wording_print(said, sizeof said, "%s", text[0] ? text : "(nothing)");
    wording_print(correction, sizeof correction,
                  "That can't be used: %s. Answer again with one JSON object, choosing from the list, or none.",
                  reason);
    json_array_append_new(messages, model_message("assistant", said));
    json_array_append_new(messages, model_message("user", correction));
}

static int count_tries(const director_record *record)
{
    bool in_vain =
        record && record->vain_retries >= MOST_VAIN_RETRIES && clock_now() - record->last_retry < RESPITE_SECONDS;
    return in_vain ? 1 : MOST_TRIES;
}

static void note_tries(const consultation *self, bool accepted)
{
    director_record *record = self->question->record;
    if (!record)
        return;
    /* A model that keeps naming a missing thing may only be doing as the user asks. */
    if (accepted && self->answer->calls > 1)
        *record = (director_record){0};
    else if (self->answer->calls > 1 && !self->asked_in_vain)
        *record = (director_record){record->vain_retries + 1, clock_now()};
}

/* False if no usable answer came in time. */
static bool consult_model(consultation *self, double patience)
{
    const director_question *question = self->question;
    director_answer *answer = self->answer;
    json_t *messages = briefing_messages(question, &self->offer), *schema = briefing_schema(&self->offer);
    double deadline = clock_now() + (question->patience > 0 ? question->patience : patience);
    bool accepted = false, answered = messages != NULL;
    int tries = count_tries(question->record);
    /* A model that only chats has named no action, so there is nothing to mend. */
    while (!accepted && answered && answer->calls < tries && self->last_read != READ_NOTHING &&
           deadline - clock_now() > SHORTEST_TRY) {
        model_answer got;
        answered = model_ask(&(model_question){.models = question->models,
                                               .role = PROVIDER_FAST,
                                               .messages = messages,
                                               .json = true,
                                               .schema = schema,
                                               .max_tokens = MOST_TOKENS,
                                               .temperature = self->offer.follow_up ? 0.8 : 0.1,
                                               .impatient = true,
                                               .seconds = deadline - clock_now(),
                                               .cancel = question->cancel},
                             &got);
        answer->calls++;
        answer->usage.prompt_tokens += got.usage.prompt_tokens;
        answer->usage.reply_tokens += got.usage.reply_tokens;
        char reason[OBSTACLE_SIZE] = "";
        accepted = answered && accept_reply(self, got.text, reason);
        wording_print(answer->trouble, sizeof answer->trouble, "%s",
                      accepted   ? ""
                      : answered ? reason
                                 : got.error.message);
        if (answered && !accepted)
            ask_again(messages, got.text, reason);
        model_answer_free(&got);
    }
    if (answered)
        note_tries(self, accepted);
    json_decref(messages);
    json_decref(schema);
    return accepted;
}

static bool has_choices(const consultation *self)
{
    for (body_action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        if (vocabulary_offers(&self->offer, action))
            return self->question->models && model_is_set(self->question->models, PROVIDER_FAST);
    return false;
}

static body_choice read_words(consultation *self)
{
    const director_question *question = self->question;
    const char *text = question->promise ? question->promise : question->words;
    body_choice chosen = {0};
    if (text && parser_read(&self->offer, text, question->promise ? VOICE_OF_CHARACTER : VOICE_OF_USER, &self->asked))
        self->asked_in_vain = !vocabulary_resolve(&self->offer, &self->asked, &chosen);
    return chosen;
}

void director_choose(const director_question *question, director_answer *answer)
{
    *answer = (director_answer){0};
    kept_animation *animations = NULL;
    if (question->persona.kept && !store_get_animations(question->persona, &animations, NULL))
        animations = NULL;
    consultation self = {question, {question->now, animations, false}, .answer = answer};
    body_choice plain = read_words(&self);
    if (!has_choices(&self) || !consult_model(&self, PATIENCE_SECONDS))
        answer->chosen = plain;

    /* The main model learns why what was asked for isn't done, but not of a slip that a retry mended. */
    const char *obstacle = plain.obstacle[0] || answer->chosen.action != ACTION_NONE ? plain.obstacle : self.obstacle;
    memcpy(answer->chosen.obstacle, obstacle, OBSTACLE_SIZE);
    if (question->cancel && *question->cancel)
        answer->chosen = (body_choice){0};
    store_free_animations(animations);
}

void director_follow_up(const director_question *question, director_answer *answer)
{
    *answer = (director_answer){0};
    consultation self = {question, {question->now, NULL, true}, .answer = answer};
    if (!has_choices(&self) || !consult_model(&self, FOLLOW_UP_SECONDS))
        answer->chosen = (body_choice){0};
}

bool director_note_use(const director_question *question, const body_choice *chosen, tac_error *error)
{
    const action_entry *entry = vocabulary_entry(chosen->action);
    return !entry->is_habit || !question->persona.kept || store_use_habit(question->persona, entry->name, error);
}
