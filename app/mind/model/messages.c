/* Messages, and how many tokens they may come to. */
#include "mind/model/model.h"

#include "net/excerpt.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ITEM_TOKENS = 5, /* that a template puts around a message or a tool */
    COMMON_WORD = 8, /* letters. What is longer is seldom a word */
    MOST_TOKENS = 1 << 28,
};

static json_t *valid_string(const char *text)
{
    spool valid = {0};
    excerpt_add(&valid, text ? text : "", text ? strlen(text) : 0);
    json_t *string = json_string(spool_text(&valid));
    spool_free(&valid);
    return string;
}

json_t *model_message(const char *role, const char *content)
{
    return json_pack("{ss so}", "role", role, "content", valid_string(content));
}

json_t *model_tool_message(const char *call_id, const char *content)
{
    return json_pack("{ss so so}", "role", "tool", "tool_call_id", valid_string(call_id), "content",
                     valid_string(content));
}

json_t *model_answer_message(const model_answer *answer)
{
    json_t *message = model_message("assistant", answer->text);
    json_t *calls = json_deep_copy(answer->tool_calls);
    for (size_t i = 0; i < json_array_size(calls); i++) {
        /* Servers parse the arguments of earlier calls, and refuse the whole request if they can't. */
        json_t *function = json_object_get(json_array_get(calls, i), "function");
        json_t *parsed = json_loads(json_string_value(json_object_get(function, "arguments")), 0, NULL);
        if (!json_is_object(parsed))
            json_object_set_new(function, "arguments", json_string("{}"));
        json_decref(parsed);
    }
    if (calls)
        json_object_set_new(message, "tool_calls", calls);
    if (answer->reasoning)
        json_object_set_new(message, "reasoning_content", valid_string(answer->reasoning));
    return message;
}

/* `letters` is how far into a word it is. Vocabularies differ most outside English, so those count high. */
static double byte_tokens(const char *at, size_t letters)
{
    unsigned char byte = (unsigned char)*at;
    if (byte >= 0xC0)
        return byte >= 0xF0 ? 3 : byte >= 0xE0 ? 1.5 : 0.8;
    if (byte >= 0x80)
        return 0;
    if (byte == ' ')
        return isalpha((unsigned char)at[1]) ? 0 : 0.5;
    if (ispunct(byte) && ispunct((unsigned char)at[1]))
        return 0.3;
    if (!isalpha(byte) || letters == 0)
        return 1;
    return isupper(byte) ? 0.7 : letters < 3 ? 0.05 : letters < COMMON_WORD ? 0.25 : 0.4;
}

int model_text_tokens(const char *text)
{
    double tokens = 0;
    for (size_t letters = 0; text && *text; text++) {
        tokens += byte_tokens(text, letters);
        letters = isalpha((unsigned char)*text) ? letters + 1 : 0;
    }
    return (int)fmin(ceil(tokens), MOST_TOKENS);
}

static int item_tokens(const json_t *item)
{
    const char *content = json_string_value(json_object_get(item, "content"));
    if (content && json_object_size(item) == 2)
        return ITEM_TOKENS + model_text_tokens(content);
    char *written = json_dumps(item, JSON_COMPACT | JSON_ENCODE_ANY);
    int tokens = ITEM_TOKENS + model_text_tokens(written);
    free(written);
    return tokens;
}

int model_json_tokens(const json_t *value)
{
    if (!json_is_array(value))
        return value ? item_tokens(value) : 0;
    int tokens = 0;
    for (size_t i = 0; i < json_array_size(value) && tokens < MOST_TOKENS; i++)
        tokens += item_tokens(json_array_get(value, i));
    return tokens;
}
