/* What the files of the model's client share. */
#ifndef APP_MIND_MODEL_MODEL_PARTS_H
#define APP_MIND_MODEL_MODEL_PARTS_H

#include "mind/model/model.h"

/* Ways in which an endpoint must be asked differently. */
enum {
    QUIRK_NO_USAGE = 1 << 0,
    QUIRK_NEW_LIMIT = 1 << 1, /* max_completion_tokens */
    QUIRK_NO_LIMIT = 1 << 2,
    QUIRK_NO_SCHEMA = 1 << 3,
    QUIRK_NO_JSON = 1 << 4,
    QUIRK_NO_TEMPERATURE = 1 << 5,
    QUIRK_NO_TOOLS = 1 << 6,
    QUIRK_NO_STREAM = 1 << 7,
    QUIRK_STRICT_TURNS = 1 << 8, /* one system message, and then the user and the assistant by turns */
    QUIRK_NO_SYSTEM = 1 << 9,
    QUIRK_THINKS = 1 << 10,
    QUIRK_THINKS_UNOPENED = 1 << 11,
    QUIRK_NO_HASTE = 1 << 12, /* can't be told not to think */
    QUIRK_SLOW = 1 << 13,     /* has stalled before its first word */
};

/* What has been learned of one model at one URL. */
typedef struct model_lore {
    char chosen[PROVIDER_NAME_SIZE]; /* the model, if the user named none */
    unsigned quirks;
    bool surveyed;
    int reported;      /* tokens of context, by the server's count; zero if it hasn't said */
    int ceiling;       /* by our estimates, below what it has refused; zero if it has refused nothing */
    double density;    /* its tokens for each that we estimate, if that is over one */
    double not_before; /* on the clock, after a Retry-After */
} model_lore;

/* lore.c */

bool lore_provider(model_client *self, provider_role role, provider *to, tac_error *advice);

/* Threads take a copy, and give back what they add to it. */
model_lore lore_recall(model_client *self, const provider *to);
void lore_learn(model_client *self, const provider *to, const model_lore *before, const model_lore *after);
void lore_forget(model_client *self, const provider *to);

/* Adds to the total, and gives the question's number. */
uint32_t lore_count(model_client *self, model_usage usage);

/* survey.c */

/* Asks the server for its model and, with `context`, for the size of that. Each request gets `seconds`. */
void survey_endpoint(const provider *to, bool context, double seconds, const atomic_bool *cancel, model_lore *lore);

/* wording.c */

/* The tokens that the request allows the reply; zero for no limit. */
int wording_reply_limit(const model_question *question, unsigned quirks);

/* The request's body, for the caller to release. */
json_t *wording_body(const model_question *question, const char *model, unsigned quirks);

/* refusal.c. `body` is the server's JSON, or NULL, and `words` is its message. */

typedef struct model_refusal {
    int status;
    const json_t *body;
    const char *words;
} model_refusal;

/* Whether the prompt was too long. The sizes are by the server's count, and zero where it doesn't say. */
bool refusal_is_overflow(const model_refusal *refusal, int *context, int *prompt);

/* The quirk that might get `sent` accepted, or zero. `lasting` is whether it is worth remembering. */
unsigned refusal_remedy(const model_refusal *refusal, const json_t *sent, unsigned quirks, bool *lasting);

/* Whether the same request might work later. */
bool refusal_is_passing(const model_refusal *refusal);

#endif
