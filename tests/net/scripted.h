/* Drives scripted-model.mjs. JSON is written here with single quotes. */
#ifndef TESTS_NET_SCRIPTED_H
#define TESTS_NET_SCRIPTED_H

#include "net/node_server.h"
#include "net/providers.h"

#include <stdio.h>
#include <stdlib.h>

#define SCRIPTED_KEY "sk-test-4e1f09ab37c2d5"

static node_server scripted;
static char scripted_origin[URL_SIZE];
static json_t *scripted_seen;

/* For the caller to free. A backquote is a single quote. */
static inline char *requote(const char *text)
{
    char *copy = strdup(text);
    for (char *at = copy; *at; at++)
        *at = *at == '\'' ? '"' : *at == '`' ? '\'' : *at;
    return copy;
}

static inline json_t *loose_json(const char *text)
{
    char *strict = requote(text);
    json_t *value = json_loads(strict, 0, NULL);
    free(strict);
    assert_non_null(value);
    return value;
}

static inline json_t *scripted_call(const char *path, const char *json)
{
    char url[2 * URL_SIZE];
    snprintf(url, sizeof url, "%s%s", scripted_origin, path);
    fetch_result got;
    assert_ok(fetch(&(fetch_def){.url = url, .json = json, .key = SCRIPTED_KEY}, &got), &got.error);
    json_t *value = json_loads(got.body.data, 0, NULL);
    fetch_result_free(&got);
    return value;
}

static inline void script(const char *options)
{
    char *strict = requote(options);
    json_decref(scripted_call("/script", strict));
    free(strict);
}

/* Since the script was set. */
static inline size_t count_seen(void)
{
    json_decref(scripted_seen);
    scripted_seen = scripted_call("/seen", NULL);
    return json_array_size(scripted_seen);
}

/* A part of a request, as JSON with single quotes, valid until the next call. */
static inline const char *seen(size_t index, const char *part)
{
    static char text[16384];
    assert_in_range(index + 1, 1, count_seen());
    const json_t *value = json_object_get(json_array_get(scripted_seen, index), part);
    text[json_dumpb(value, text, sizeof text - 1, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))] = '\0';
    for (char *at = text; (at = strchr(at, '"'));)
        *at = '\'';
    return text;
}

/* Also clears what would point a test at its developer's own model. */
static inline int scripted_start(void **state)
{
    (void)state;
    extern char **environ;
    for (size_t i = 0; environ[i];) {
        char name[128];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(environ[i], "="), environ[i]);
        bool ours = strncmp(name, "OPENAI_", 7) == 0 || strncmp(name, "TACTUS_", 7) == 0;
        i += !ours || unsetenv(name) != 0;
    }
    const char *arguments[] = {"node", SOURCE_DIR "/tests/net/scripted-model.mjs", NULL};
    node_server_start(&scripted, &(child_def){.arguments = arguments});
    url_origin(scripted.url, scripted_origin);
    script("{'key': '" SCRIPTED_KEY "'}");
    return 0;
}

static inline int scripted_stop(void **state)
{
    (void)state;
    json_decref(scripted_seen);
    child_stop(&scripted.program, 1);
    return 0;
}

#endif
