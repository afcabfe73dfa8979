#include "import/syntax.h"

#include "base/decimal.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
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

/* With a point if it has places. */
static bool dump_decimal(bool negative, decimal number, byte_array *text)
{
    char digits[NUMBER_SIZE], *first = digits + sizeof digits;
    for (int place = 0; number.digits > 0 || place <= number.places; place++, number.digits /= 10) {
        if (place == number.places && place > 0)
            *--first = '.';
        *--first = (char)('0' + number.digits % 10);
    }
    if (negative)
        *--first = '-';
    return bytes_append(text, first, (size_t)(digits + sizeof digits - first));
}

/* Whether a float's digits are enough for it, and %g would give it no exponent. Most numbers were floats. */
static bool is_short(double size, decimal *number)
{
    double back;
    if (size < 1e-4 || !decimal_round(size, FLT_DECIMAL_DIG, number) || !decimal_to_double(*number, &back))
        return false;
    for (; number->places > 1 && number->digits % 10 == 0; number->places--)
        number->digits /= 10;
    return back == size;
}

static bool dump_real(double value, byte_array *text)
{
    decimal size;
    if (is_short(fabs(value), &size))
        return dump_decimal(value < 0, size, text);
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

static bool dump_integer(json_int_t value, byte_array *text)
{
    return dump_decimal(value < 0, (decimal){value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0}, text);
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
        return dump_integer(json_integer_value(json), text);
    default:
        return dump_word(text, json_is_null(json) ? "null" : json_is_true(json) ? "true" : "false");
    }
}
