#include "net/providers.h"

#include "net/excerpt.h"
#include "wire/failure.h"

#include <stdio.h>
#include <string.h>

#define LIST_SECONDS 10

static const char VERSION[] = "/v1", BESIDE[] = "/../";

bool provider_is_local(const provider *self)
{
    return url_is_loopback(self->url);
}

/* False if the base has no version to take off. */
static bool drop_version(char *base)
{
    char *last = strrchr(base, '/');
    if (!last || strcmp(last, VERSION) != 0)
        return false;
    *last = '\0';
    return true;
}

static bool fetch_under(const provider *self, const char *base, const char *path, fetch_def def, fetch_result *result)
{
    char whole[2 * URL_SIZE], url[URL_SIZE] = "";
    snprintf(whole, sizeof whole, "%s%s", base, path);
    url_with_path(self->url, whole, url);
    def.url = url;
    def.key = self->key;
    if (def.stall_seconds <= 0)
        def.stall_seconds = self->timeout;
    return fetch(&def, result);
}

bool provider_fetch(const provider *self, const char *path, const fetch_def *def, fetch_result *result)
{
    char base[URL_SIZE + sizeof VERSION];
    url_path(self->url, base);
    if (strncmp(path, BESIDE, strlen(BESIDE)) == 0) {
        drop_version(base);
        return fetch_under(self, base, path + strlen(BESIDE) - 1, *def, result);
    }
    if (fetch_under(self, base, path, *def, result) || result->status != 404)
        return result->outcome == FETCH_DONE;

    if (!drop_version(base))
        memcpy(base + strlen(base), VERSION, sizeof VERSION);
    fetch_result first = *result;
    fetch_under(self, base, path, *def, result);
    /* The first refusal is about the address that the user gave. */
    bool no_better = result->status == 404 || result->status == 405 || strcmp(result->type, "text/html") == 0;
    fetch_result_free(no_better ? result : &first);
    if (no_better)
        *result = first;
    return result->outcome == FETCH_DONE;
}

static json_t *read_models(const provider *self, const json_t *body)
{
    const json_t *listed = json_is_array(body) ? body : json_object_get(body, "data");
    /* Ollama's is null until a model has been pulled. */
    if (!json_is_array(listed) && !json_is_null(listed))
        return NULL;
    json_t *models = json_array();
    for (size_t i = 0; i < json_array_size(listed); i++) {
        json_t *model = json_array_get(listed, i);
        const char *id = json_string_value(json_object_get(model, "id"));
        if (id && *id && strlen(id) < PROVIDER_NAME_SIZE && !(excerpt_is_secret(self->key) && strstr(id, self->key)))
            json_array_append(models, model);
    }
    return models;
}

json_t *provider_list_models(const provider *self, const atomic_bool *cancel, tac_error *error)
{
    fetch_result got;
    fetch_def def = {.cancel = cancel, .stall_seconds = self->timeout > 0 ? self->timeout : LIST_SECONDS};
    json_t *models = NULL;
    if (provider_fetch(self, "/models", &def, &got)) {
        json_t *body = excerpt_parse(spool_text(&got.body), got.body.size);
        models = read_models(self, body);
        json_decref(body);
        if (!models)
            failure(error, TAC_ERROR_INVALID, "%s/models isn't a list of models. Is it an OpenAI-compatible server?",
                    self->shown);
    } else {
        *error = got.error;
    }
    fetch_result_free(&got);
    return models;
}
