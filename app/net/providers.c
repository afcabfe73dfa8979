/* The providers' settings. provider_calls.c uses them. */
#include "net/providers.h"

#include "net/excerpt.h"
#include "wire/failure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    SETTING_VERSION = 1,
    SETTING_KEY_SIZE = 64,
    SETTING_SIZE = 2 * sizeof(provider),
};

typedef enum provider_field {
    FIELD_URL,
    FIELD_KEY,
    FIELD_MODEL,
    FIELD_CONTEXT,
    FIELD_TIMEOUT,
    FIELD_COUNT,
} provider_field;

static const char *const FIELDS[FIELD_COUNT] = {"url", "key", "model", "context", "timeout"};

static const struct {
    const char *name, *job, *variables[FIELD_COUNT];
} ROLES[PROVIDER_ROLE_COUNT] = {
    {"main", "model", {"OPENAI_BASE_URL", "OPENAI_API_KEY", "TACTUS_MODEL", "TACTUS_CONTEXT", "TACTUS_TIMEOUT"}},
    {"fast", "fast model", {"TACTUS_FAST_URL", "TACTUS_FAST_KEY", "TACTUS_FAST_MODEL"}},
    {"speech", "speech endpoint", {"TACTUS_SPEECH_URL", "TACTUS_SPEECH_KEY", "TACTUS_SPEECH_MODEL"}},
    {"transcription",
     "transcription endpoint",
     {"TACTUS_TRANSCRIPTION_URL", "TACTUS_TRANSCRIPTION_KEY", "TACTUS_TRANSCRIPTION_MODEL"}},
};

/* Whose key OPENAI_API_KEY is, when no URL comes with it. */
static const char OPENAI_ORIGIN[] = "https://api.openai.com";

const char *provider_role_name(provider_role role)
{
    return ROLES[role].name;
}

bool provider_role_find(const char *name, provider_role *role)
{
    for (*role = 0; *role < PROVIDER_ROLE_COUNT; ++*role)
        if (strcmp(name, ROLES[*role].name) == 0)
            return true;
    return false;
}

bool provider_owns_variable(const char *name)
{
    for (provider_role role = 0; role < PROVIDER_ROLE_COUNT; role++)
        if (strcmp(name, ROLES[role].variables[FIELD_KEY]) == 0 || strcmp(name, ROLES[role].variables[FIELD_URL]) == 0)
            return true;
    return false;
}

/* One field, from text or a number. */

/* People paste the address of a whole call, or only the host. */
static void drop_call(const char *url, char *path)
{
    static const char *const CALLS[] = {"/chat/completions",     "/completions", "/responses",   "/audio/speech",
                                        "/audio/transcriptions", "/api/chat",    "/api/generate"};
    for (size_t i = 0; i < sizeof CALLS / sizeof CALLS[0]; i++)
        if (excerpt_ends_with(path, CALLS[i]))
            path[strlen(path) - strlen(CALLS[i])] = '\0';
    /* Some hosts' bases end in these two, so they are calls only after a version, and on whisper.cpp's plain http. */
    if (excerpt_ends_with(path, "/v1/models") || (strcmp(path, "/inference") == 0 && strncmp(url, "http:", 5) == 0))
        *strrchr(path, '/') = '\0';
}

static bool read_base(const char *typed, provider *into, tac_error *error)
{
    char url[URL_SIZE], path[URL_SIZE];
    if (!url_read(typed, url, error))
        return false;
    url_path(url, path);
    drop_call(url, path);
    url_with_path(url, *path ? path : "/v1", into->url);
    url_show(into->url, into->shown);
    return true;
}

static bool read_key(const char *typed, provider *into, tac_error *error)
{
    static const char BEARER[] = "Bearer ";
    if (strncasecmp(typed, BEARER, strlen(BEARER)) == 0)
        typed += strlen(BEARER);
    for (const char *letter = typed; *letter; letter++)
        if (*letter < ' ' || *letter > '~')
            return failure(error, TAC_ERROR_INVALID, "the key must be one line of ASCII");
    return excerpt_trim(into->key, sizeof into->key, typed);
}

static bool read_model(const char *typed, provider *into, tac_error *error)
{
    char line[PROVIDER_KEY_SIZE];
    excerpt_line(line, sizeof line, typed);
    return excerpt_trim(into->model, sizeof into->model, line) ||
           failure(error, TAC_ERROR_LIMIT, "the model's name is longer than %zu bytes", sizeof into->model - 1);
}

static bool read_number(provider_field field, const char *typed, provider *into, tac_error *error)
{
    char *rest;
    double number = strtod(typed, &rest);
    if (field == FIELD_TIMEOUT) {
        if (*rest || !(number == 0 || (number >= 0.1 && number <= 3600)))
            return failure(error, TAC_ERROR_INVALID, "the timeout must be from 0.1 to 3600 seconds");
        into->timeout = number;
        return true;
    }
    if (strcasecmp(rest, "k") == 0 && rest++ != typed)
        number *= 1024;
    if (*rest || !(number == 0 || (number >= 256 && number <= 1e8)) || number != floor(number))
        return failure(error, TAC_ERROR_INVALID, "the context must be a whole number of tokens, and at least 256");
    into->context = (int)number;
    return true;
}

static bool read_field(provider_field field, const char *value, provider *into, tac_error *error)
{
    char typed[PROVIDER_KEY_SIZE];
    if (!excerpt_trim(typed, sizeof typed, value))
        return failure(error, TAC_ERROR_LIMIT, "the %s is too long", FIELDS[field]);
    if (field == FIELD_URL && !*typed) {
        into->url[0] = into->shown[0] = '\0';
        return true;
    }
    /* A form sends back what it was shown, which lacks the password and the query. */
    if (field == FIELD_URL)
        return strcmp(typed, into->shown) == 0 || read_base(typed, into, error);
    if (field == FIELD_KEY)
        return read_key(typed, into, error);
    return field == FIELD_MODEL ? read_model(typed, into, error) : read_number(field, typed, into, error);
}

static bool read_value(provider_field field, const json_t *value, provider *into, tac_error *error)
{
    char number[32] = "";
    bool numeric = field >= FIELD_CONTEXT;
    if (numeric && json_is_number(value))
        snprintf(number, sizeof number, "%.17g", json_number_value(value));
    else if (!json_is_string(value) && !json_is_null(value))
        return failure(error, TAC_ERROR_INVALID, "the %s must be a %s", FIELDS[field], numeric ? "number" : "string");
    return read_field(field, json_is_string(value) ? json_string_value(value) : number, into, error);
}

static bool apply_change(const json_t *change, provider *into, tac_error *error)
{
    for (provider_field field = 0; field < FIELD_COUNT; field++) {
        char origin[URL_SIZE];
        url_origin(into->url, origin);
        const json_t *value = json_object_get(change, FIELDS[field]);
        if (value && !read_value(field, value, into, error))
            return false;
        if (field == FIELD_URL && !url_same_origin(origin, into->url))
            into->key[0] = '\0';
    }
    return true;
}

/* The environment. */

/* NULL if it is unset or blank. */
static const char *variable(provider_role role, provider_field field)
{
    const char *name = ROLES[role].variables[field], *value = name ? getenv(name) : NULL;
    return value && value[strspn(value, " \t\r\n")] ? value : NULL;
}

static bool is_from_environment(provider_role role, provider_field field, const provider *own)
{
    if (field == FIELD_KEY && !variable(role, FIELD_URL))
        return variable(role, field) && role == PROVIDER_MAIN && url_same_origin(own->url, OPENAI_ORIGIN);
    return variable(role, field);
}

/* A variable that is wrong leaves the role with no endpoint. */
static bool apply_environment(provider_role role, provider *into, tac_error *error)
{
    into->from_environment = variable(role, FIELD_URL);
    for (provider_field field = 0; field < FIELD_COUNT; field++) {
        tac_error cause;
        if (is_from_environment(role, field, into) && !read_field(field, variable(role, field), into, &cause)) {
            *into = (provider){.from_environment = into->from_environment};
            return failure(error, cause.code, "%s is wrong: %s.", ROLES[role].variables[field], cause.message);
        }
    }
    return true;
}

/* The store. What is chosen for the environment's URL is kept apart, so that it doesn't displace the user's own. */

static void name_setting(provider_role role, char *key)
{
    snprintf(key, SETTING_KEY_SIZE, "provider.%s%s", ROLES[role].name, variable(role, FIELD_URL) ? ".environment" : "");
}

static void load(store *kept, provider_role role, provider *saved)
{
    char key[SETTING_KEY_SIZE], text[SETTING_SIZE];
    tac_error ignored;
    *saved = (provider){0};
    name_setting(role, key);
    json_t *fields =
        kept && store_get_setting(kept, STORE_LOCAL_USER, key, text, sizeof text) ? json_loads(text, 0, NULL) : NULL;
    if (json_integer_value(json_object_get(fields, "version")) != SETTING_VERSION ||
        !apply_change(fields, saved, &ignored))
        *saved = (provider){0};
    json_decref(fields);

    provider given = {0};
    if (!variable(role, FIELD_URL) || !read_field(FIELD_URL, variable(role, FIELD_URL), &given, &ignored))
        return;
    if (!url_same_origin(saved->url, given.url))
        *saved = (provider){0};
    /* The environment's password is never saved. */
    memcpy(saved->url, given.shown, URL_SIZE);
    saved->shown[0] = '\0';
}

static bool save(store *kept, provider_role role, const provider *saved, tac_error *error)
{
    char key[SETTING_KEY_SIZE];
    name_setting(role, key);
    json_t *fields = json_pack("{si ss ss ss si sf}", "version", SETTING_VERSION, "url", saved->url, "key", saved->key,
                               "model", saved->model, "context", saved->context, "timeout", saved->timeout);
    char *text = json_dumps(fields, JSON_COMPACT);
    json_decref(fields);
    if (!text)
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    store_set_setting(kept, STORE_LOCAL_USER, key, text);
    free(text);
    return true;
}

static bool load_own(store *kept, provider_role role, provider *own, tac_error *error)
{
    load(kept, role, own);
    return apply_environment(role, own, error);
}

/* Changes. */

static bool same_fields(const provider *one, const provider *other)
{
    return strcmp(one->url, other->url) == 0 && strcmp(one->key, other->key) == 0 &&
           strcmp(one->model, other->model) == 0 && one->context == other->context && one->timeout == other->timeout;
}

static bool check_names(const json_t *change, tac_error *error)
{
    size_t known = 0;
    for (provider_field field = 0; field < FIELD_COUNT; field++)
        known += json_object_get(change, FIELDS[field]) != NULL;
    return (json_is_object(change) && known == json_object_size(change)) ||
           failure(error, TAC_ERROR_INVALID, "a provider is an object with only url, key, model, context and timeout");
}

/* Takes out of `change` what the environment sets, which a form may send back but not alter. */
static bool leave_environment(provider_role role, const provider *own, json_t *change, tac_error *error)
{
    for (provider_field field = 0; field < FIELD_COUNT; field++) {
        const json_t *value = json_object_get(change, FIELDS[field]);
        if (!value || !variable(role, field) || (field == FIELD_KEY && !variable(role, FIELD_URL)))
            continue;
        provider tried = *own;
        /* Whether a key is the same must not be told. */
        if (field == FIELD_KEY || !read_value(field, value, &tried, error) || !same_fields(&tried, own))
            return failure(error, TAC_ERROR_INVALID, "the %s is set by %s. Change it there, and start Tactus again",
                           FIELDS[field], ROLES[role].variables[field]);
        json_object_del(change, FIELDS[field]);
    }
    return true;
}

static bool load_changed(store *kept, provider_role role, const json_t *change, provider *saved, tac_error *error)
{
    load(kept, role, saved);
    if (!change)
        return true;
    provider own = *saved;
    json_t *rest = json_deep_copy(change);
    bool ok = check_names(rest, error) && apply_environment(role, &own, error) &&
              leave_environment(role, &own, rest, error) && apply_change(rest, saved, error);
    json_decref(rest);
    if (ok && *saved->key && !*saved->url)
        return failure(error, TAC_ERROR_INVALID, "a key needs the URL that it is for");
    return ok;
}

bool provider_set(store *kept, provider_role role, const json_t *change, tac_error *error)
{
    provider saved;
    return load_changed(kept, role, change, &saved, error) && save(kept, role, &saved, error);
}

/* What is in force. */

static void borrow_from_main(store *kept, provider_role role, provider *own)
{
    provider first;
    tac_error ignored;
    if (role == PROVIDER_MAIN || !load_own(kept, PROVIDER_MAIN, &first, &ignored))
        return;
    if (role == PROVIDER_FAST && !*own->url) {
        memcpy(own->url, first.url, URL_SIZE);
        memcpy(own->shown, first.shown, URL_SIZE);
        if (!*own->model)
            memcpy(own->model, first.model, sizeof own->model);
        if (!own->context && strcmp(own->model, first.model) == 0)
            own->context = first.context;
        own->timeout = own->timeout > 0 ? own->timeout : first.timeout;
    }
    if (!*own->key && url_same_origin(own->url, first.url))
        memcpy(own->key, first.key, sizeof own->key);
}

bool provider_preview(store *kept, store_user payer, provider_role role, const json_t *change, provider *found,
                      tac_error *error)
{
    if (!load_changed(kept, role, change, found, error) || !apply_environment(role, found, error))
        return false;
    borrow_from_main(kept, role, found);
    found->kept = kept;
    found->payer = payer;
    if (*found->url)
        return true;
    provider_role wanted = role == PROVIDER_FAST ? PROVIDER_MAIN : role;
    const char *const *names = ROLES[wanted].variables;
    return failure(
        error, TAC_ERROR_NOT_FOUND,
        "No %s is set. Give the address of an OpenAI-compatible server, such as llama.cpp's "
        "(http://localhost:8080/v1), Ollama's (http://localhost:11434/v1) or a hosted one, in the settings on "
        "the chat page, or in %s, with %s and %s if it needs them.",
        ROLES[wanted].job, names[FIELD_URL], names[FIELD_MODEL], names[FIELD_KEY]);
}

bool provider_get(store *kept, store_user payer, provider_role role, provider *found)
{
    tac_error ignored;
    return provider_preview(kept, payer, role, NULL, found, &ignored);
}

void provider_advise(store *kept, provider_role role, tac_error *advice)
{
    provider found;
    *advice = (tac_error){0};
    provider_preview(kept, 0, role, NULL, &found, advice);
}

void provider_write(store *kept, provider_role role, jtext *text)
{
    provider own;
    tac_error ignored;
    load_own(kept, role, &own, &ignored);
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "url"), own.shown);
    jtext_string(jtext_key(text, "model"), own.model);
    jtext_uint(jtext_key(text, "context"), (uint64_t)own.context);
    jtext_double(jtext_key(text, "timeout"), own.timeout);
    jtext_bool(jtext_key(text, "has_key"), *own.key);
    jtext_bool(jtext_key(text, "local"), provider_is_local(&own));
    jtext_bool(jtext_key(text, "from_environment"), own.from_environment);
    jtext_close(text, '}');
}
