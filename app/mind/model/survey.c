/* What a server says of itself: its models, and the size of their context. */
#include "mind/model/model_parts.h"

#include "net/excerpt.h"

#include <stdio.h>
#include <string.h>

/* Ollama drops what doesn't fit without a word, and says what fits only while the model is loaded. */
#define OLLAMA_CONTEXT 4096

static const char *id_of(const json_t *model)
{
    return json_string_value(json_object_get(model, "id"));
}

static bool can_chat(const json_t *model)
{
    static const char *const OTHERS[] = {"embed", "rerank", "whisper", "tts", "dall-e", "moderation"};
    for (size_t i = 0; i < sizeof OTHERS / sizeof OTHERS[0]; i++)
        if (excerpt_find(id_of(model), OTHERS[i]))
            return false;
    return true;
}

static bool is_named(const char *id, const char *name)
{
    size_t size = strlen(name);
    return id && strncmp(id, name, size) == 0 && (!id[size] || strcmp(id + size, ":latest") == 0);
}

/* A server with one model answers with it, whatever is asked for. */
static const json_t *find_model(const json_t *models, const char *name)
{
    for (size_t i = 0; i < json_array_size(models); i++) {
        const json_t *model = json_array_get(models, i);
        if (*name ? is_named(id_of(model), name) : can_chat(model))
            return model;
    }
    return !*name || json_array_size(models) == 1 ? json_array_get(models, 0) : NULL;
}

static int read_size(const json_t *object)
{
    static const char *const KEYS[] = {"n_ctx", "max_model_len", "context_length", "context_window",
                                       "max_context_length"};
    for (size_t i = 0; i < sizeof KEYS / sizeof KEYS[0]; i++) {
        double size = json_number_value(json_object_get(object, KEYS[i]));
        if (size >= 128 && size <= 1e8)
            return (int)size;
    }
    return 0;
}

static json_t *look_up(const provider *to, const char *path, const atomic_bool *cancel)
{
    fetch_result got;
    bool ok = provider_fetch(to, path, &(fetch_def){.cancel = cancel}, &got);
    json_t *body = ok ? excerpt_parse(spool_text(&got.body), got.body.size) : NULL;
    fetch_result_free(&got);
    return body;
}

static int ask_llama(const provider *to, const atomic_bool *cancel)
{
    json_t *properties = look_up(to, "/../props", cancel);
    int size = read_size(json_object_get(properties, "default_generation_settings"));
    json_decref(properties);
    return size;
}

static int ask_ollama(const provider *to, const char *id, const atomic_bool *cancel)
{
    json_t *running = look_up(to, "/../api/ps", cancel);
    const json_t *loaded = json_object_get(running, "models");
    int size = loaded ? OLLAMA_CONTEXT : 0;
    for (size_t i = 0; i < json_array_size(loaded); i++) {
        const json_t *model = json_array_get(loaded, i);
        if (is_named(json_string_value(json_object_get(model, "name")), id) && read_size(model))
            size = read_size(model);
    }
    json_decref(running);
    return size;
}

static int find_size(const provider *to, const json_t *model, const atomic_bool *cancel)
{
    const char *owner = json_string_value(json_object_get(model, "owned_by"));
    int size = read_size(model) ? read_size(model) : read_size(json_object_get(model, "meta"));
    if (size)
        return size;
    if (owner && strcmp(owner, "llamacpp") == 0)
        return ask_llama(to, cancel);
    return strchr(id_of(model), ':') ? ask_ollama(to, id_of(model), cancel) : 0;
}

void survey_endpoint(const provider *to, bool context, double seconds, const atomic_bool *cancel, model_lore *lore)
{
    provider brief = *to;
    brief.timeout = to->timeout > 0 && to->timeout < seconds ? to->timeout : seconds;
    tac_error ignored;
    json_t *models = provider_list_models(&brief, cancel, &ignored);
    const json_t *model = find_model(models, *to->model ? to->model : lore->chosen);
    if (model && !*to->model)
        snprintf(lore->chosen, sizeof lore->chosen, "%s", id_of(model));
    if (model && !lore->reported)
        lore->reported = context ? find_size(&brief, model, cancel) : read_size(model);
    json_decref(models);
}
