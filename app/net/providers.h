/* Which OpenAI-compatible endpoint does each job, from the environment or the settings. docs/providers.md has the
 * rules.
 *
 *     provider to;
 *     if (provider_get(kept, payer, PROVIDER_SPEECH, &to))
 *         provider_fetch(&to, "/audio/speech", &(fetch_def){.json = body, .cancel = &stop}, &got);
 *
 * They are the whole server's. There is no default host. All are for any thread, and only
 * provider_fetch and provider_list_models wait.
 */
#ifndef APP_NET_PROVIDERS_H
#define APP_NET_PROVIDERS_H

#include "net/fetch.h"
#include "net/url.h"
#include "store/store.h"
#include "wire/jtext.h"

#include <jansson.h>

enum {
    PROVIDER_URL_SIZE = URL_SIZE,
    PROVIDER_KEY_SIZE = 4096,
    PROVIDER_NAME_SIZE = 256,
};

typedef enum provider_role {
    PROVIDER_MAIN,
    PROVIDER_FAST, /* the director and the like. Without a URL it is MAIN's endpoint, with its own model if it has one
                    */
    PROVIDER_SPEECH,
    PROVIDER_TRANSCRIPTION,
    PROVIDER_ROLE_COUNT,
} provider_role;

/* Plain data. Neither `url` nor `key` may be shown or logged. */
typedef struct provider {
    char url[PROVIDER_URL_SIZE];   /* the base, as "http://localhost:8080/v1" */
    char shown[PROVIDER_URL_SIZE]; /* the same without a password or a query, for messages */
    char key[PROVIDER_KEY_SIZE];
    char model[PROVIDER_NAME_SIZE]; /* may be empty */
    int context;                    /* tokens; zero unless the user set it */
    double timeout;                 /* seconds of silence that are a stall; zero unless the user set it */
    bool from_environment;
    store *kept; /* for ledger_hold, with whoever it was got for */
    store_user payer;
} provider;

/* "main", "fast", "speech" or "transcription". */
const char *provider_role_name(provider_role role);
bool provider_role_find(const char *name, provider_role *role);

/* Whether the environment's variable of this name holds a provider's key or URL. */
bool provider_owns_variable(const char *name);

/* False if the role has no endpoint. */
bool provider_get(store *kept, store_user payer, provider_role role, provider *found);

/* For a role that has none: that this is so, or what is wrong with the environment's, and how to set one. */
void provider_advise(store *kept, provider_role role, tac_error *advice);

/* `change` is an object with any of "url", "key", "model", "context" and "timeout". What it leaves out stays, but for
 * the key when the URL's origin changes. An empty string, zero or null clears. Nothing changes if any of it is wrong,
 * or is set by the environment. */
bool provider_set(store *kept, provider_role role, const json_t *change, tac_error *error);

/* What provider_get would give after that change, which may be NULL, and isn't saved: for trying it first. */
bool provider_preview(store *kept, store_user payer, provider_role role, const json_t *change, provider *found,
                      tac_error *error);

/* The role's own settings, as an object: {url, model, context, timeout, has_key, local, from_environment}. */
void provider_write(store *kept, provider_role role, jtext *text);

/* Whether its address is this machine's loopback. */
bool provider_is_local(const provider *self);

/* fetch, to a path under its base, such as "/audio/speech", and with its key and time-out. A path that starts with
 * "/../" is beside the base's "/v1", as whisper.cpp's "/../inference" is. After a 404 it tries the base with or
 * without "/v1". */
bool provider_fetch(const provider *self, const char *path, const fetch_def *def, fetch_result *result);

/* A new array of the endpoint's models, each an object with a string "id", or NULL with an error that names the URL. */
json_t *provider_list_models(const provider *self, const atomic_bool *cancel, tac_error *error);

#endif
