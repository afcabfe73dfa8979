#include "wire/fields.h"

#include "wire/failure.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_VALUES 8000000
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MAX_COUNT 1e12

static const char *explain(const json_error_t *why)
{
    switch (json_error_code(why)) {
    case json_error_invalid_utf8:
        return "it isn't UTF-8";
    case json_error_premature_end_of_input:
        return "it ends too soon";
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "it has a NUL";
    case json_error_out_of_memory:
        return "out of memory";
    default:
        return "it isn't JSON";
    }
}

bool fields_is_within(const char *text, size_t size, size_t values)
{
    size_t commas = 0, containers = 0;
    bool quoted = false;
    for (size_t i = 0; size > values / 8 && i < size; i++) {
        quoted ^= text[i] == '"';
        commas += !quoted && text[i] == ',';
        containers += !quoted && (text[i] == '[' || text[i] == '{');
        i += quoted && text[i] == '\\';
    }
    return commas + containers < values && containers <= values / 8;
}

json_t *fields_parse(const char *text, size_t size, tac_error *error)
{
    if (!fields_is_within(text, size, MOST_VALUES)) {
        failure(error, TAC_ERROR_INVALID, "it has more than %d values, or %d lists and objects", MOST_VALUES,
                MOST_VALUES / 8);
        return NULL;
    }
    size_t mark = sizeof BYTE_ORDER_MARK - 1;
    if (size < mark || memcmp(text, BYTE_ORDER_MARK, mark) != 0)
        mark = 0;
    json_error_t why;
    json_t *parsed = json_loadb(text + mark, size - mark, JSON_DECODE_ANY, &why);
    if (json_is_object(parsed))
        return parsed;
    if (parsed)
        failure(error, TAC_ERROR_INVALID, "it must be a JSON object");
    else
        failure(error, TAC_ERROR_INVALID, "line %d, column %d: %s", why.line, why.column, explain(&why));
    json_decref(parsed);
    return NULL;
}

static bool is_listed(const char *key, const char *list)
{
    for (size_t size; *list; list += size + strspn(list + size, ", ")) {
        size = strcspn(list, ",");
        if (strlen(key) == size && memcmp(key, list, size) == 0)
            return true;
    }
    return false;
}

const char *fields_find_unknown(json_t *object, const char *known)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!is_listed(json_object_iter_key(at), known))
            return json_object_iter_key(at);
    return NULL;
}

bool fields_check(json_t *object, const char *known, tac_error *error)
{
    const char *unknown = fields_find_unknown(object, known);
    return !unknown ||
           failure(error, TAC_ERROR_INVALID, "\"%.64s\" isn't a key here, where there are: %s", unknown, known);
}

const char *fields_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

const char *fields_text_or_empty(const json_t *object, const char *key)
{
    const char *text = fields_text_at(object, key);
    return text ? text : "";
}

bool fields_get_text(const json_t *object, const char *key, const char **value, tac_error *error)
{
    const json_t *found = json_object_get(object, key);
    if (found && !json_is_string(found) && !json_is_null(found))
        return failure(error, TAC_ERROR_INVALID, "\"%s\" must be text", key);
    if (found)
        *value = json_is_string(found) ? json_string_value(found) : "";
    return true;
}

bool fields_copy_text(const json_t *object, const char *key, char *value, size_t size, tac_error *error)
{
    const char *text = NULL;
    if (!fields_get_text(object, key, &text, error))
        return false;
    if (!text)
        return true;
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    if (length >= size)
        return failure(error, TAC_ERROR_INVALID, "\"%s\" may have at most %zu bytes", key, size - 1);
    snprintf(value, size, "%.*s", (int)length, text);
    return true;
}

bool fields_get_bool(const json_t *object, const char *key, bool *value, tac_error *error)
{
    const json_t *found = json_object_get(object, key);
    if (found && !json_is_boolean(found))
        return failure(error, TAC_ERROR_INVALID, "\"%s\" must be true or false", key);
    if (found)
        *value = json_is_true(found);
    return true;
}

bool fields_get_count(const json_t *object, const char *key, int64_t *value, tac_error *error)
{
    const json_t *found = json_object_get(object, key);
    double number = json_number_value(found);
    if (found && (!json_is_number(found) || number < 0 || number > MAX_COUNT || number != floor(number)))
        return failure(error, TAC_ERROR_INVALID, "\"%s\" must be a whole number from 0 to 10^12", key);
    if (found)
        *value = (int64_t)number;
    return true;
}

bool fields_get_choice(const json_t *object, const char *key, const char *const *names, int count, int *value,
                       tac_error *error)
{
    const json_t *found = json_object_get(object, key);
    char list[256] = "";
    for (int i = 0; found && i < count; i++) {
        if (json_is_string(found) && strcmp(json_string_value(found), names[i]) == 0) {
            *value = i;
            return true;
        }
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i > 0 ? ", " : "", names[i]);
    }
    return !found || failure(error, TAC_ERROR_INVALID, "\"%s\" must be one of: %s", key, list);
}
