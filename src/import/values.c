#include "import/values.h"

#include "base/decimal.h"
#include "base/text.h"
#include "import/unicode.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_SIZE = 48,
    CHOICES_SIZE = 300,
    HASH_DIGITS = 16,
};

static bool fits_float(const json_t *json)
{
    /* Not FLT_MAX itself: its shortest decimal is a little above it. */
    return json_is_number(json) && fabs(json_number_value(json)) < 0x1.ffffffp127;
}

bool fail_expected(const json_t *json, const location *at, const char *what)
{
    if (!json)
        return fail_at(at, "is missing; expected %s", what);
    char shown[SHOWN_SIZE];
    text_copy(shown, sizeof shown, json_string_value(json));
    if (json_is_string(json))
        return fail_at(at, "expected %s, but found the string \"%s\"", what, shown);
    if (json_is_array(json))
        return fail_at(at, "expected %s, but found a list of %zu", what, json_array_size(json));
    if (fits_float(json))
        return fail_at(at, "expected %s, but found %.10g", what, json_number_value(json));
    return fail_at(at, "expected %s, but found %s", what,
                   json_is_number(json)   ? "one that isn't finite"
                   : json_is_object(json) ? "an object"
                   : json_is_null(json)   ? "null"
                   : json_is_true(json)   ? "true"
                                          : "false");
}

bool expect_object(const json_t *json, const location *at)
{
    return json_is_object(json) || fail_expected(json, at, "an object");
}

bool expect_list(const json_t *json, const location *at, size_t most)
{
    if (!json_is_array(json))
        return fail_expected(json, at, "a list");
    return json_array_size(json) <= most ||
           refuse_at(at, TAC_ERROR_LIMIT, "has %zu items, and the limit is %zu", json_array_size(json), most);
}

bool expect_version(const json_t *json, const location *at, uint32_t newest)
{
    uint32_t version = newest;
    if (json && !read_uint(json, at, &version))
        return false;
    if (version > newest)
        return refuse_at(at, TAC_ERROR_UNSUPPORTED, "%u needs a newer Tactus; this one reads up to version %u", version,
                         newest);
    return version > 0 || fail_at(at, "versions start at 1");
}

static bool check_characters(const char *text, size_t size, bool any, const location *at)
{
    if (strnlen(text, size) == size)
        return refuse_at(at, TAC_ERROR_LIMIT, "is longer than %zu bytes", size - 1);
    for (const char *end = text + strlen(text); text < end;) {
        int code = utf8_next(&text, end);
        if (code < 0)
            return fail_at(at, "isn't UTF-8");
        if (!any && (code < ' ' || (code >= 0x7F && code < 0xA0)))
            return fail_at(at, "has a control character");
    }
    return true;
}

bool check_color(const char *text, const location *at)
{
    const size_t digits = 6;
    return (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == digits && !text[1 + digits]) ||
           fail_at(at, "expected \"#rrggbb\", but found \"%s\"", text);
}

bool check_text(const char *text, size_t size, const location *at)
{
    return text[0] ? check_characters(text, size, false, at) : fail_at(at, "is empty");
}

bool check_prose(const char *text, size_t size, const location *at)
{
    return check_characters(text, size, true, at);
}

bool read_double(const json_t *json, const location *at, double *value)
{
    *value = json_number_value(json);
    return fits_float(json) || fail_expected(json, at, "a number");
}

bool read_float(const json_t *json, const location *at, float *value)
{
    double wide;
    bool ok = read_double(json, at, &wide);
    *value = ok ? (float)wide : 0;
    return ok;
}

bool read_floats(const json_t *json, const location *at, void *floats, size_t count)
{
    if (json_array_size(json) != count) {
        char what[SHOWN_SIZE];
        text_format(what, sizeof what, "a list of %zu numbers", count);
        return fail_expected(json, at, what);
    }
    for (size_t i = 0; i < count; i++) {
        float value;
        if (!read_float(json_array_get(json, i), AT_INDEX(at, i), &value))
            return false;
        memcpy((char *)floats + i * sizeof value, &value, sizeof value);
    }
    return true;
}

bool read_sample(const json_t *json, const location *at, float *value)
{
    *value = fits_float(json) ? (float)json_number_value(json) : NAN;
    return json_is_number(json) || json_is_null(json) || fail_expected(json, at, "a number");
}

bool read_uint(const json_t *json, const location *at, uint32_t *value)
{
    double number = json_number_value(json);
    if (!json_is_number(json) || number < 0 || number > UINT32_MAX || number != floor(number))
        return fail_expected(json, at, "a whole number that isn't negative");
    *value = (uint32_t)number;
    return true;
}

bool read_bool(const json_t *json, const location *at, bool *value)
{
    *value = json_is_true(json);
    return json_is_boolean(json) || fail_expected(json, at, "true or false");
}

bool read_choice(const json_t *json, const location *at, const char *const *names, void *index)
{
    int value = names_find(names, json_string_value(json));
    memcpy(index, &value, sizeof value);
    if (value >= 0)
        return true;
    char choices[CHOICES_SIZE];
    names_join(names, choices, sizeof choices);
    return fail_expected(json, at, choices);
}

bool read_hash(const json_t *json, const location *at, uint64_t *hash)
{
    const char *digits = json_string_value(json);
    if (json_string_length(json) != HASH_DIGITS || strspn(digits, "0123456789abcdefABCDEF") != HASH_DIGITS)
        return fail_expected(json, at, "a string of 16 hexadecimal digits");
    *hash = strtoull(digits, NULL, 16);
    return true;
}

/* printf and strtod share a locale. */
static double round_to_digits(float value, int digits)
{
    decimal rounded;
    double size;
    if (decimal_round(fabsf(value), digits, &rounded) && decimal_to_double(rounded, &size))
        return copysign(size, value);
    char number[SHOWN_SIZE];
    text_format(number, sizeof number, "%.*g", digits, value);
    return strtod(number, NULL);
}

/* The double nearest to the shortest decimal that reads back as `value`. */
static double widen(float value)
{
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        double wide = round_to_digits(value, digits);
        if ((float)wide == value)
            return wide;
    }
    return value;
}

json_t *write_float(float value)
{
    if (!isfinite(value))
        return json_integer(0);
    if (value == 0 && signbit(value))
        return json_real(value);
    if (fabsf(value) < 1e7f && value == floorf(value))
        return json_integer((json_int_t)value);
    return json_real(widen(value));
}

json_t *write_floats(const void *floats, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
        array = with_item(array, write_float(value));
    }
    return array;
}

json_t *with_key(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *with_item(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *copy_object(const json_t *object)
{
    json_t *copy = json_object();
    for (void *it = json_object_iter((json_t *)object); it; it = json_object_iter_next((json_t *)object, it))
        copy = with_key(copy, json_object_iter_key(it), json_incref(json_object_iter_value(it)));
    return copy;
}
