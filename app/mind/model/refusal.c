/* What a server's error means. There is no standard, so it is told from the words. */
#include "mind/model/model_parts.h"

#include "net/excerpt.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    SMALLEST_CONTEXT = 128,
    LARGEST_CONTEXT = 100000000,
    NUMBER_REACH = 24, /* bytes from a phrase to its number */
};

/* Where the first of the phrases that it has ends. */
static const char *after_any(const char *text, const char *const *phrases)
{
    for (; text && *phrases; phrases++) {
        const char *found = excerpt_find(text, *phrases);
        if (found)
            return found + strlen(*phrases);
    }
    return NULL;
}

static const json_t *error_field(const model_refusal *refusal, const char *key)
{
    const json_t *error = json_object_get(refusal->body, "error");
    return json_object_get(json_is_object(error) ? error : refusal->body, key);
}

static bool mentions(const model_refusal *refusal, const char *const *phrases)
{
    /* FastAPI names the field only in `loc`. */
    const json_t *fault = json_array_get(json_object_get(refusal->body, "detail"), 0);
    const json_t *fields[] = {error_field(refusal, "param"), error_field(refusal, "code"), error_field(refusal, "type"),
                              json_array_get(json_object_get(fault, "loc"), 1)};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++)
        if (after_any(json_string_value(fields[i]), phrases))
            return true;
    return after_any(refusal->words, phrases);
}

static int as_size(double number)
{
    return number >= SMALLEST_CONTEXT && number <= LARGEST_CONTEXT ? (int)number : 0;
}

static int size_after(const char *words, const char *const *phrases)
{
    for (; *phrases; phrases++) {
        const char *at = after_any(words, WORDS(*phrases));
        size_t gap = at ? strcspn(at, "0123456789.") : 0;
        if (!at || gap > NUMBER_REACH || !isdigit((unsigned char)at[gap]))
            continue;
        double number = 0;
        for (at += gap; isdigit((unsigned char)*at) || (*at == ',' && isdigit((unsigned char)at[1])); at++)
            number = *at == ',' ? number : number * 10 + (*at - '0');
        return as_size(number);
    }
    return 0;
}

bool refusal_is_overflow(const model_refusal *refusal, int *context, int *prompt)
{
    bool said = mentions(refusal, WORDS("context size", "context length", "context_length", "context window",
                                        "context limit", "exceed_context", "prompt is too long", "input is too long",
                                        "too many tokens", "maximum number of tokens", "maximum model length",
                                        "maximum prompt length", "reduce the length"));
    if (refusal->status != 413 && (!said || refusal->status == 429))
        return false;
    *context = as_size(json_number_value(error_field(refusal, "n_ctx")));
    *prompt = as_size(json_number_value(error_field(refusal, "n_prompt_tokens")));
    if (!*context)
        *context = size_after(refusal->words, WORDS("context length", "context size", "context window", "tokens > ",
                                                    "model length", "prompt length", "tokens allowed"));
    if (!*prompt)
        *prompt = size_after(refusal->words, WORDS("resulted in", "request has", "too long:"));
    return true;
}

static unsigned format_remedy(const json_t *sent)
{
    const json_t *format = json_object_get(sent, "response_format");
    return !format ? 0 : json_object_get(format, "json_schema") ? QUIRK_NO_SCHEMA : QUIRK_NO_JSON;
}

/* Of the options that it was sent, the first that it names. */
static unsigned option_remedy(const model_refusal *refusal, const json_t *sent)
{
    const struct {
        const char *option;
        const char *const *names;
        unsigned quirk;
    } OPTIONS[] = {
        {"stream_options", WORDS("stream_options", "include_usage"), QUIRK_NO_USAGE},
        {"reasoning_effort", WORDS("reasoning", "chat_template_kwargs", "think"), QUIRK_NO_HASTE},
        {"max_tokens", WORDS("max_completion_tokens"), QUIRK_NEW_LIMIT},
        {"max_tokens", WORDS("max_tokens"), QUIRK_NO_LIMIT},
        {"max_completion_tokens", WORDS("max_completion_tokens", "max_tokens"), QUIRK_NO_LIMIT},
        {"temperature", WORDS("temperature"), QUIRK_NO_TEMPERATURE},
        {"response_format", WORDS("response_format", "response format", "json_", "json mode", "schema", "grammar"),
         format_remedy(sent)},
        {"tools", WORDS("tool", "function", "schema", "grammar", "samplers"), QUIRK_NO_TOOLS},
    };
    for (size_t i = 0; i < sizeof OPTIONS / sizeof OPTIONS[0]; i++)
        if (json_object_get(sent, OPTIONS[i].option) && mentions(refusal, OPTIONS[i].names))
            return OPTIONS[i].quirk;
    return 0;
}

static unsigned turns_remedy(const model_refusal *refusal, unsigned quirks)
{
    if (!mentions(refusal, WORDS("alternate", "system role", "system message", "system prompt", "'system'",
                                 "developer instruction", "no user query", "last role")))
        return 0;
    bool no_system =
        (quirks & QUIRK_STRICT_TURNS) || mentions(refusal, WORDS("not supported", "not support", "not enabled"));
    return no_system ? QUIRK_NO_SYSTEM : QUIRK_STRICT_TURNS;
}

unsigned refusal_remedy(const model_refusal *refusal, const json_t *sent, unsigned quirks, bool *lasting)
{
    int status = refusal->status;
    bool invalid = status == 400 || status == 422;
    bool unsupported = mentions(refusal, WORDS("support", "require", "unknown", "unrecognized", "unexpected",
                                               "not permitted", "not allowed", "extra", "must be"));
    /* llama.cpp answers 500 for what a template refuses, and OpenRouter 404 if no host has a feature. */
    if (!invalid && status != 404 && status != 500 && status != 501)
        return 0;
    unsigned remedy = turns_remedy(refusal, quirks);
    if (!remedy && (invalid || unsupported))
        remedy = option_remedy(refusal, sent);
    if (!remedy && invalid && mentions(refusal, WORDS("stream")) && !mentions(refusal, WORDS("upstream")))
        remedy = QUIRK_NO_STREAM;
    if (!remedy && invalid)
        remedy = format_remedy(sent) & QUIRK_NO_SCHEMA;
    /* One call that the model wrote badly is no reason to go without tools from now on. */
    *lasting = remedy != QUIRK_NO_TOOLS || unsupported;
    return remedy & ~quirks;
}

bool refusal_is_passing(const model_refusal *refusal)
{
    if (refusal->status == 429)
        return !mentions(refusal, WORDS("insufficient_quota"));
    return refusal->status == 408 || (refusal->status >= 500 && refusal->status != 501);
}
