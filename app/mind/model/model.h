/* Asks a language model, through any OpenAI-compatible endpoint. docs/providers.md says what it puts up with.
 *
 *     model_client *models = model_client_create(kept, owner, &error);
 *
 *     json_t *messages = json_pack("[oo]", model_message("system", prompt), model_message("user", words));
 *     model_answer answer;
 *     if (model_ask(&(model_question){.models = models, .messages = messages, .cancel = &stop}, &answer))
 *         use(answer.text);
 *     model_answer_free(&answer);
 *
 * A client remembers what it has learned of each endpoint: its model, its context's size and the options that it
 * refuses. Threads may share one. It reads the provider's settings anew for each question.
 */
#ifndef APP_MIND_MODEL_MODEL_H
#define APP_MIND_MODEL_MODEL_H

#include "net/providers.h"

typedef struct model_client model_client;

typedef struct model_usage {
    uint64_t prompt_tokens, reply_tokens; /* estimated, if the server doesn't count */
} model_usage;

/* Zero means the default. Callbacks run on the asking thread. */
typedef struct model_question {
    model_client *models;
    provider_role role;     /* PROVIDER_MAIN or PROVIDER_FAST */
    const json_t *messages; /* an array, in OpenAI's shape */
    const json_t *tools;    /* the same; NULL or empty for none */
    bool json;              /* asks for a JSON object, which the caller must still check. The prompt must say "JSON" */
    const json_t *schema;   /* the same, held to this JSON Schema by servers that can */
    int max_tokens;         /* of the reply; by default the server's. Raised for a model that thinks first */
    double temperature;     /* by default the server's */
    bool impatient;         /* one quick retry at most, for a question that can do without an answer */
    double seconds;         /* for all of it, with its retries; by default no limit */

    /* Each piece of the reply as it comes, in whole characters. Never the model's reasoning. Once any has come, a
     * failure isn't retried. */
    void (*on_text)(void *user, const char *text);
    /* It will try again in `seconds`; or, with zero, the server is slow to start. `why` names the URL. */
    void (*on_wait)(void *user, const char *why, double seconds);
    void *user;
    const atomic_bool *cancel; /* noticed within 20 ms */
} model_question;

typedef enum model_outcome {
    MODEL_DONE,
    MODEL_CANCELLED,
    MODEL_UNSET,    /* there is no provider, and the error says how to set one */
    MODEL_TOO_LONG, /* for the context. model_context now gives less than this question needed: shorten and ask */
    MODEL_FAILED,
} model_outcome;

typedef struct model_answer {
    model_outcome outcome;
    char *text; /* never NULL; after a failure, what came before it */
    /* NULL, or an array for an assistant message's "tool_calls". Each has a unique "id", and a "function" with strings
     * "name" and "arguments". The arguments are as the model wrote them, and may not be JSON. Only when done. */
    json_t *tool_calls;
    bool cut_short;  /* done, but at the limit of tokens */
    char *reasoning; /* NULL, or what model_answer_message must hand back with the calls. Not for showing */
    model_usage usage;
    tac_error error; /* names the URL and the cause, and holds no key */
} model_answer;

/* The store must outlive it. */
model_client *model_client_create(store *kept, store_user owner, tac_error *error);

/* No question may be under way. Allowed for NULL. */
void model_client_destroy(model_client *self);

/* Whether the role has a provider. Never waits. */
bool model_is_set(model_client *self, provider_role role);

/* Of all its questions so far. Never waits. */
model_usage model_client_usage(model_client *self);

/* Blocks. True for MODEL_DONE. The answer is always filled in, and must be freed. */
bool model_ask(const model_question *question, model_answer *answer);

void model_answer_free(model_answer *answer);

/* A new {"role", "content"}. A byte that isn't UTF-8 becomes U+FFFD. */
json_t *model_message(const char *role, const char *content);

/* A new assistant message with the answer's text and tool calls, and a new message with one call's result. */
json_t *model_answer_message(const model_answer *answer);
json_t *model_tool_message(const char *call_id, const char *content);

/* Tokens, erring high, in any script: of text, and of a message or an array of messages or tools. NULL is zero. */
int model_text_tokens(const char *text);
int model_json_tokens(const json_t *value);

/* How many tokens, by those estimates, the messages, tools and reply may come to. `wanted` is what the caller would
 * send if there were no limit: only when that is large does it ask the server, once, and block. */
int model_context(model_client *self, provider_role role, int wanted, const atomic_bool *cancel);

#endif
