#include "wire/jtext.h"

#include "wire/failure.h"
#include "wire/packed/tape.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NUMBER_SIZE = 40,
    FIRST_CAPACITY = 1024,
    DOUBLE_STEPS = 1000000,
};

/* The powers of ten that a double holds exactly. */
static const double TENS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                              1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

char *jtext_extend(jtext *text, size_t size)
{
    if (size > text->capacity - text->size) {
        size_t capacity = 2 * (text->size + size) + FIRST_CAPACITY;
        char *data = realloc(text->data, capacity);
        if (!data) {
            text->failed = true;
            return NULL;
        }
        text->data = data;
        text->capacity = capacity;
    }
    text->size += size;
    return text->data + text->size - size;
}

void jtext_bytes(jtext *text, const void *bytes, size_t size)
{
    char *at = size > 0 ? jtext_extend(text, size) : NULL;
    if (at)
        memcpy(at, bytes, size);
}

void jtext_clear(jtext *text)
{
    text->size = 0;
    text->failed = false;
}

void jtext_free(jtext *text)
{
    free(text->data);
    *text = (jtext){0};
}

const char *jtext_finish(jtext *text, tac_error *error)
{
    jtext_bytes(text, "", 1);
    if (text->failed)
        failure(error, TAC_ERROR_MEMORY, "out of memory");
    return text->failed ? NULL : text->data;
}

void jtext_raw(jtext *text, const char *json, size_t size)
{
    if (size > 0 && text->tape) {
        tape_add_text(text->tape, json, size);
        return;
    }
    if (size > 0 && text->size > 0) {
        char last = text->data[text->size - 1];
        if (last != '{' && last != '[' && last != ':' && last != '\n')
            jtext_bytes(text, ",", 1);
    }
    jtext_bytes(text, json, size);
}

void jtext_open(jtext *text, char bracket)
{
    if (text->tape)
        tape_open(text->tape, bracket == '{' ? TAPE_OBJECT : TAPE_ARRAY);
    else
        jtext_raw(text, &bracket, 1);
}

void jtext_close(jtext *text, char bracket)
{
    if (text->tape)
        tape_close(text->tape);
    else
        jtext_bytes(text, &bracket, 1);
}

void jtext_newline(jtext *text)
{
    jtext_bytes(text, "\n", 1);
}

jtext *jtext_key(jtext *text, const char *key)
{
    if (text->tape) {
        text->tape->key = key;
        return text;
    }
    jtext_string(text, key);
    jtext_bytes(text, ":", 1);
    return text;
}

static void put_word(jtext *text, const char *word)
{
    jtext_raw(text, word, strlen(word));
}

void jtext_null(jtext *text)
{
    put_word(text, "null");
}

void jtext_bool(jtext *text, bool value)
{
    put_word(text, value ? "true" : "false");
}

size_t jtext_character_size(const char *value)
{
    const unsigned char *at = (const unsigned char *)value;
    if (at[0] < 0x80)
        return 1;
    size_t size = at[0] > 0xF4 || at[0] < 0xC2 ? 0 : at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    for (size_t i = 1; i < size; i++)
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    bool overlong = (at[0] == 0xE0 && at[1] < 0xA0) || (at[0] == 0xF0 && at[1] < 0x90);
    bool unassignable = (at[0] == 0xED && at[1] >= 0xA0) || (at[0] == 0xF4 && at[1] >= 0x90);
    return overlong || unassignable ? 0 : size;
}

void jtext_string(jtext *text, const char *value)
{
    if (!value) {
        jtext_null(text);
        return;
    }
    if (text->tape) {
        jtext_string(&text->tape->scratch, value);
        tape_add_scratch(text->tape);
        return;
    }
    jtext_open(text, '"');
    const char *unwritten = value;
    while (*value) {
        unsigned char byte = (unsigned char)*value;
        size_t size = jtext_character_size(value);
        if (size > 0 && byte >= ' ' && byte != '"' && byte != '\\') {
            value += size;
            continue;
        }
        char escape[NUMBER_SIZE] = {'\\', *value};
        if (size == 0 || byte < ' ')
            snprintf(escape, sizeof escape, "\\u%04x", size > 0 ? byte : 0xFFFDU);
        jtext_bytes(text, unwritten, (size_t)(value - unwritten));
        jtext_bytes(text, escape, strlen(escape));
        unwritten = ++value;
    }
    jtext_bytes(text, unwritten, (size_t)(value - unwritten));
    jtext_close(text, '"');
}

/* Writes digits / 10^decimals. */
static void put_decimal(jtext *text, bool negative, uint64_t digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char number[NUMBER_SIZE];
    size_t start = sizeof number;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0)
            number[--start] = '.';
        number[--start] = (char)('0' + digits % 10);
    }
    if (negative)
        number[--start] = '-';
    jtext_raw(text, number + start, sizeof number - start);
}

void jtext_uint(jtext *text, uint64_t value)
{
    if (text->tape)
        tape_add_number(text->tape, (double)value, 1);
    else
        put_decimal(text, false, value, 0);
}

/* printf is many times slower than the arithmetic in put_float, so it gets only what that can't do. */
static void put_by_printf(jtext *text, double value, bool single)
{
    char number[NUMBER_SIZE] = "null";
    for (int digits = single ? FLT_DIG : DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number, sizeof number, "%.*g", digits, value);
        double back = strtod(number, NULL);
        if ((single ? (float)back : back) == value)
            break;
    }
    put_word(text, number);
}

static void put_float(jtext *text, float value)
{
    float size = fabsf(value);
    if (size == 0) {
        put_word(text, "0");
        return;
    }
    if (size > 1e-12f && size < 1e5f) {
        int exponent = (int)floorf(log10f(size));
        for (int decimals = FLT_DIG - 1 - exponent; decimals <= FLT_DECIMAL_DIG - exponent; decimals++) {
            double digits = rint(size * TENS[decimals]);
            if ((float)(digits / TENS[decimals]) == size) {
                put_decimal(text, value < 0, (uint64_t)digits, decimals);
                return;
            }
        }
    }
    put_by_printf(text, value, true);
}

void jtext_float_as(jtext *text, float value, uint32_t steps)
{
    if (text->tape)
        tape_add_number(text->tape, value, steps);
    else
        put_float(text, value);
}

void jtext_float(jtext *text, float value)
{
    jtext_float_as(text, value, JTEXT_STEPS);
}

void jtext_double(jtext *text, double value)
{
    if (text->tape)
        tape_add_number(text->tape, value, DOUBLE_STEPS);
    else
        put_by_printf(text, value, false);
}

static void put_floats(jtext *text, const float *values, size_t count)
{
    jtext_open(text, '[');
    for (size_t i = 0; i < count; i++)
        put_float(text, values[i]);
    jtext_close(text, ']');
}

void jtext_vec3_as(jtext *text, tac_vec3 value, jtext_grain grain)
{
    if (text->tape)
        tape_add_point(text->tape, value, grain);
    else
        put_floats(text, (float[]){value.x, value.y, value.z}, 3);
}

void jtext_vec3(jtext *text, tac_vec3 value)
{
    jtext_vec3_as(text, value, (jtext_grain){.steps = JTEXT_STEPS});
}

void jtext_pose_as(jtext *text, tac_pose value, jtext_grain grain)
{
    tac_vec3 p = value.position;
    tac_quat q = value.rotation;
    if (text->tape)
        tape_add_pose(text->tape, value, grain);
    else
        put_floats(text, (float[]){p.x, p.y, p.z, q.x, q.y, q.z, q.w}, 7);
}

void jtext_pose(jtext *text, tac_pose value)
{
    jtext_pose_as(text, value, (jtext_grain){.steps = JTEXT_STEPS, .turn_steps = JTEXT_TURN_STEPS});
}

void jtext_pair(jtext *text, float x, float y)
{
    if (text->tape)
        tape_add_pair(text->tape, x, y, JTEXT_STEPS);
    else
        put_floats(text, (float[]){x, y}, 2);
}
