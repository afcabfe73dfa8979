#include "net/excerpt.h"

#include "wire/fields.h"
#include "wire/jtext.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    SHORTEST_SECRET = 4,
    TELLING_PART = 8,
    LONGEST_WORD = 15,
    ESCAPE_SIZE = 6, /* of \uXXXX */
};

static const char REPLACEMENT[] = "\xEF\xBF\xBD", ELLIPSIS[] = "…", SPACES[] = " \t\r\n";

void excerpt_add(spool *into, const char *text, size_t size)
{
    const char *unwritten = text, *end = text + size;
    while (text < end) {
        size_t step = *text ? jtext_character_size(text) : 0;
        if (step > 0) {
            text += step;
            continue;
        }
        spool_add(into, unwritten, (size_t)(text - unwritten));
        spool_add_text(into, *text ? REPLACEMENT : NULL);
        unwritten = ++text;
    }
    spool_add(into, unwritten, (size_t)(text - unwritten));
}

size_t excerpt_fit(const char *text, size_t limit)
{
    size_t size = strnlen(text, limit);
    while (size > 0 && ((unsigned char)text[size] & 0xC0) == 0x80)
        size--;
    return size;
}

void excerpt_line(char *line, size_t capacity, const char *text)
{
    size_t size = 0;
    for (bool gap = false; *text;) {
        size_t step = jtext_character_size(text);
        bool control = (unsigned char)*text == 0xC2 && (unsigned char)text[1] < 0xA0;
        if (step == 0 || control || (unsigned char)*text <= ' ' || *text == 0x7F) {
            gap = size > 0;
            text += step ? step : 1;
            continue;
        }
        if (size + gap + step + sizeof ELLIPSIS > capacity) {
            snprintf(line + size, capacity - size, "%s", ELLIPSIS);
            return;
        }
        if (gap)
            line[size++] = ' ';
        gap = false;
        while (step-- > 0)
            line[size++] = *text++;
    }
    line[size] = '\0';
}

bool excerpt_trim(char *trimmed, size_t capacity, const char *text)
{
    text += strspn(text, SPACES);
    size_t size = strlen(text);
    while (size > 0 && strchr(SPACES, text[size - 1]))
        size--;
    if (size >= capacity)
        return false;
    memmove(trimmed, text, size);
    trimmed[size] = '\0';
    return true;
}

bool excerpt_ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* Secrets. */

/* The most bytes that start `text` and are somewhere in `secret`. */
static size_t shared_run(const char *text, const char *secret)
{
    size_t longest = 0;
    for (; *secret; secret++) {
        size_t size = 0;
        while (secret[size] && secret[size] == text[size])
            size++;
        longest = size > longest ? size : longest;
    }
    return longest;
}

static void hide_runs(spool *text, const char *secret, size_t shortest)
{
    spool clean = {.failed = text->failed};
    size_t unwritten = 0;
    for (size_t at = 0; at < text->size;) {
        size_t size = shared_run(text->data + at, secret);
        if (size < shortest) {
            at++;
            continue;
        }
        spool_add(&clean, text->data + unwritten, at - unwritten);
        spool_add_text(&clean, EXCERPT_HIDDEN);
        unwritten = at += size;
    }
    if (unwritten == 0)
        return;
    spool_add(&clean, text->data + unwritten, text->size - unwritten);
    spool_free(text);
    *text = clean;
}

void excerpt_scrub(spool *text, const char *secret)
{
    size_t size = secret ? strlen(secret) : 0;
    if (size >= SHORTEST_SECRET)
        hide_runs(text, secret, size < TELLING_PART ? size : TELLING_PART);
}

bool excerpt_is_secret(const char *value)
{
    size_t size = value ? strlen(value) : 0;
    return size > LONGEST_WORD || (size >= TELLING_PART && strpbrk(value, "0123456789-_"));
}

void excerpt_hide(spool *text, const char *secret)
{
    if (excerpt_is_secret(secret) && strstr(spool_text(text), secret))
        hide_runs(text, secret, strlen(secret));
}

/* Errors. */

const char *excerpt_find(const char *text, const char *part)
{
    for (size_t size = strlen(part); *text; text++)
        if (tolower((unsigned char)*text) == *part && strncasecmp(text, part, size) == 0)
            return text;
    return NULL;
}

bool excerpt_complaint(spool *into, const json_t *body)
{
    if (json_is_array(body))
        body = json_array_get(body, 0);
    const json_t *error = json_object_get(body, "error"), *detail = json_object_get(body, "detail");
    const json_t *places[] = {
        json_object_get(error, "message"),
        json_object_get(body, "message"),
        error,
        detail,
        json_object_get(detail, "msg"),
        json_object_get(detail, "message"),
        json_object_get(json_array_get(detail, 0), "msg"),
    };
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        if (json_string_length(places[i]) == 0)
            continue;
        spool_add_text(into, json_string_value(places[i]));
        /* OpenRouter passes on here what the model's own host said. */
        const char *raw = json_string_value(json_object_get(json_object_get(error, "metadata"), "raw"));
        spool_add_text(into, raw ? ": " : NULL);
        spool_add_text(into, raw);
        return true;
    }
    return false;
}

void excerpt_refusal(spool *into, const char *body)
{
    json_t *parsed = excerpt_parse(body, strlen(body));
    bool found = excerpt_complaint(into, parsed);
    json_decref(parsed);
    if (found)
        return;
    static const char TITLE[] = "<title>";
    const char *title = excerpt_find(body, TITLE);
    if (title)
        spool_add(into, title + strlen(TITLE), strcspn(title + strlen(TITLE), "<"));
    else if (body[strspn(body, SPACES)] != '<')
        spool_add_text(into, body);
}

/* JSON. */

/* The code of a \uXXXX at `text`, or -1. */
static long escaped_code(const char *text)
{
    char digits[5] = "";
    if (text[0] != '\\' || text[1] != 'u')
        return -1;
    for (int i = 0; i < 4; i++)
        if (!isxdigit((unsigned char)(digits[i] = text[2 + i])))
            return -1;
    return strtol(digits, NULL, 16);
}

/* Copies the escape at `text`, and returns its size. */
static size_t mend_escape(spool *into, const char *text)
{
    long code = escaped_code(text);
    size_t size = code >= 0 ? ESCAPE_SIZE : text[1] ? 2 : 1;
    if (code >= 0 && code >> 10 == 0xD800 >> 10 && escaped_code(text + size) / 1024 == 0xDC00 >> 10)
        size *= 2;
    if (size == ESCAPE_SIZE && code >> 11 == 0xD800 >> 11)
        spool_add_text(into, REPLACEMENT);
    else if (code != 0)
        spool_add(into, text, size);
    return size;
}

static size_t non_number_size(const char *text)
{
    static const char *const WORDS[] = {"NaN", "Infinity", "-Infinity"};
    for (size_t i = 0; i < sizeof WORDS / sizeof WORDS[0]; i++)
        if (strncmp(text, WORDS[i], strlen(WORDS[i])) == 0)
            return strlen(WORDS[i]);
    return 0;
}

static void mend_json(spool *into, const char *text)
{
    for (bool quoted = false; *text;) {
        size_t size = quoted ? 0 : non_number_size(text);
        if (size > 0) {
            spool_add_text(into, "null");
            text += size;
        } else if (*text == '\\') {
            text += mend_escape(into, text);
        } else {
            quoted ^= *text == '"';
            spool_add(into, text++, 1);
        }
    }
}

json_t *excerpt_parse(const char *text, size_t size)
{
    if (!fields_is_within(text, size, EXCERPT_MOST_VALUES))
        return NULL;
    json_error_t problem = {0};
    json_t *parsed = json_loadb(text, size, 0, &problem);
    if (parsed || json_error_code(&problem) == json_error_premature_end_of_input)
        return parsed;
    spool valid = {0}, mended = {0};
    excerpt_add(&valid, text, size);
    mend_json(&mended, spool_text(&valid));
    size_t flags = json_error_code(&problem) == json_error_numeric_overflow ? JSON_DECODE_INT_AS_REAL : 0;
    parsed = json_loadb(spool_text(&mended), mended.size, flags, NULL);
    spool_free(&valid);
    spool_free(&mended);
    return parsed;
}
