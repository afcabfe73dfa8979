#include "import/syntax.h"

#include "base/text.h"

#include <float.h>
#include <string.h>

enum {
    NUMBER_SIZE = 40,
};

static bool dump_word(byte_array *text, const char *word)
{
    return bytes_append(text, word, strlen(word));
}

static bool dump_string(const char *string, byte_array *text)
{
    bool ok = dump_word(text, "\"");
    while (ok && *string) {
        size_t plain = 0;
        while ((unsigned char)string[plain] >= ' ' && string[plain] != '"' && string[plain] != '\\')
            plain++;
        ok = bytes_append(text, string, plain);
        string += plain;
        if (ok && *string) {
            char escape[NUMBER_SIZE] = {'\\', *string};
            if ((unsigned char)*string < ' ')
                text_format(escape, sizeof escape, "\\u%04x", (unsigned)*string);
            ok = dump_word(text, escape);
            string++;
        }
    }
    return ok && dump_word(text, "\"");
}

static bool dump_real(double value, byte_array *text)
{
    char number[NUMBER_SIZE];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        text_format(number, sizeof number, "%.*g", digits, value);
        if (strtod(number, NULL) == value)
            break;
    }
    /* The host program's locale may have given a comma, or several bytes, for the point. */
    const char *point = number + strspn(number, "-0123456789");
    const char *rest = point + strcspn(point, "e0123456789");
    return bytes_append(text, number, (size_t)(point - number)) &&
           (*point == 'e' || dump_word(text, *point ? "." : ".0")) && dump_word(text, rest);
}

static bool dump_object(const json_t *object, byte_array *text)
{
    const char *separator = "";
    if (!dump_word(text, "{"))
        return false;
    for (void *it = json_object_iter((json_t *)object); it; it = json_object_iter_next((json_t *)object, it)) {
        if (!dump_word(text, separator) || !dump_string(json_object_iter_key(it), text) || !dump_word(text, ":") ||
            !syntax_dump(json_object_iter_value(it), text))
            return false;
        separator = ",";
    }
    return dump_word(text, "}");
}

static bool dump_array(const json_t *array, byte_array *text)
{
    bool ok = dump_word(text, "[");
    for (size_t i = 0; ok && i < json_array_size(array); i++)
        ok = dump_word(text, i > 0 ? "," : "") && syntax_dump(json_array_get(array, i), text);
    return ok && dump_word(text, "]");
}

bool syntax_dump(const json_t *json, byte_array *text)
{
    char number[NUMBER_SIZE];
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return dump_object(json, text);
    case JSON_ARRAY:
        return dump_array(json, text);
    case JSON_STRING:
        return dump_string(json_string_value(json), text);
    case JSON_REAL:
        return dump_real(json_real_value(json), text);
    case JSON_INTEGER:
        text_format(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
        return dump_word(text, number);
    default:
        return dump_word(text, json_is_null(json) ? "null" : json_is_true(json) ? "true" : "false");
    }
}
