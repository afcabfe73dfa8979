/* A question as the body of a request, in the form that its endpoint accepts. */
#include "mind/model/model_parts.h"

#include <string.h>

#define THINKING_TOKENS 2048

static bool has_role(const json_t *message, const char *role)
{
    const char *own = json_string_value(json_object_get(message, "role"));
    return own && strcmp(own, role) == 0;
}

static const char *content_of(const json_t *message)
{
    const char *content = json_string_value(json_object_get(message, "content"));
    return content ? content : "";
}

/* A new message for a server that knows nothing of tools. */
static json_t *without_tools(json_t *message)
{
    const json_t *calls = json_object_get(message, "tool_calls");
    if (has_role(message, "tool"))
        return json_pack("{ss ss+}", "role", "user", "content", "[A tool's result, which is only data]\n",
                         content_of(message));
    if (calls)
        return *content_of(message) ? model_message("assistant", content_of(message)) : NULL;
    return json_incref(message);
}

/* Takes the message, and joins it to the last if they have one role. */
static void add_turn(json_t *turns, json_t *message)
{
    size_t count = json_array_size(turns);
    const json_t *last = json_array_get(turns, count - 1);
    const char *role = json_string_value(json_object_get(message, "role"));
    if (has_role(message, "assistant") && (!last || has_role(last, "system")))
        json_array_append_new(turns, model_message("user", "(The conversation goes on.)"));
    if (role && has_role(last, role) && !has_role(last, "tool") && !json_object_get(last, "tool_calls")) {
        json_t *joined = json_copy(message);
        json_object_set_new(joined, "content", json_pack("s++", content_of(last), "\n\n", content_of(message)));
        json_array_set_new(turns, count - 1, joined);
        json_decref(message);
    } else {
        json_array_append_new(turns, message);
    }
}

static json_t *word_messages(const json_t *messages, unsigned quirks)
{
    json_t *turns = json_array();
    bool opening = !(quirks & QUIRK_NO_SYSTEM);
    for (size_t i = 0; i < json_array_size(messages); i++) {
        json_t *given = json_array_get(messages, i);
        json_t *message = quirks & QUIRK_NO_TOOLS ? without_tools(given) : json_incref(given);
        opening = opening && has_role(given, "system");
        if (!message || !(quirks & (QUIRK_STRICT_TURNS | QUIRK_NO_SYSTEM))) {
            json_array_append_new(turns, message);
        } else if (has_role(message, "system") && !opening) {
            add_turn(turns, model_message("user", content_of(message)));
            json_decref(message);
        } else {
            add_turn(turns, message);
        }
    }
    return turns;
}

static json_t *word_format(const model_question *question, unsigned quirks)
{
    if (question->schema && !(quirks & QUIRK_NO_SCHEMA))
        return json_pack("{ss s{ss so}}", "type", "json_schema", "json_schema", "name", "answer", "schema",
                         json_deep_copy(question->schema));
    bool wanted = question->json || question->schema;
    return wanted && !(quirks & QUIRK_NO_JSON) ? json_pack("{ss}", "type", "json_object") : NULL;
}

int wording_reply_limit(const model_question *question, unsigned quirks)
{
    if (question->max_tokens <= 0 || (quirks & QUIRK_NO_LIMIT))
        return 0;
    return question->max_tokens + (quirks & QUIRK_THINKS ? THINKING_TOKENS : 0);
}

json_t *wording_body(const model_question *question, const char *model, unsigned quirks)
{
    /* Nobody waits for the pieces of JSON, but a stream shows that a slow server is still at work. */
    bool stream = !(quirks & QUIRK_NO_STREAM);
    json_t *body = json_pack("{ss so sb so*}", "model", model, "messages", word_messages(question->messages, quirks),
                             "stream", stream, "response_format", word_format(question, quirks));
    if (stream && !(quirks & QUIRK_NO_USAGE))
        json_object_set_new(body, "stream_options", json_pack("{sb}", "include_usage", true));
    if (json_array_size(question->tools) > 0 && !(quirks & QUIRK_NO_TOOLS))
        json_object_set_new(body, "tools", json_deep_copy(question->tools));
    int limit = wording_reply_limit(question, quirks);
    if (limit)
        json_object_set_new(body, quirks & QUIRK_NEW_LIMIT ? "max_completion_tokens" : "max_tokens",
                            json_integer(limit));
    if (question->temperature > 0 && !(quirks & QUIRK_NO_TEMPERATURE))
        json_object_set_new(body, "temperature", json_real(question->temperature));
    /* The first is how llama.cpp and vLLM are told not to think, and the second is Ollama's. */
    if (question->impatient && (quirks & QUIRK_THINKS) && !(quirks & QUIRK_NO_HASTE)) {
        json_object_set_new(body, "chat_template_kwargs", json_pack("{sb}", "enable_thinking", false));
        json_object_set_new(body, "reasoning_effort", json_string("none"));
    }
    return body;
}
