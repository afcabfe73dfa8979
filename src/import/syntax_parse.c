/* jansson's own parser won't do: it refuses the NaN that Python writes, has no limits that we can set, and when an
 * allocation fails it drops a character and carries on. */
#include "import/syntax.h"

#include "base/decimal.h"
#include "base/text.h"
#include "import/unicode.h"

#include <math.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define BEYOND_FLOAT 1e300

enum {
    MARK_SIZE = sizeof BYTE_ORDER_MARK - 1,
    LONGEST_INTEGER = 18, /* digits that always fit in json_int_t */
    LARGEST_EXPONENT = 100000000,
    PHRASE_SIZE = 128,
    SHOWN_WORD = 24,
};

typedef struct parser {
    const char *start, *at, *end;
    text_place place; /* of the start */
    const location *root;
    byte_array scratch; /* a stack: the keys of the open objects, then the string or number being read */
    size_t depth;
} parser;

static json_t *parse_value(parser *p);

size_t syntax_leading_space(const char *text, size_t size)
{
    size_t at = 0;
    while (at < size) {
        if (text[at] == ' ' || text[at] == '\t' || text[at] == '\r' || text[at] == '\n')
            at++;
        else if (size - at >= MARK_SIZE && memcmp(text + at, BYTE_ORDER_MARK, MARK_SIZE) == 0)
            at += MARK_SIZE;
        else
            break;
    }
    return at;
}

text_place syntax_place_after(text_place start, const char *text, size_t size)
{
    for (const char *at = text; at < text + size; at++) {
        start.lines += *at == '\n';
        start.columns = *at == '\n' ? 0 : start.columns + ((*at & 0xC0) != 0x80);
    }
    return start;
}

static bool fail_here(const parser *p, tac_error_code code, const char *cause)
{
    text_place here = syntax_place_after(p->place, p->start, (size_t)(p->at - p->start));
    if (p->root->in->line > 0)
        return refuse_at(p->root, code, "column %ld: %s", here.columns + 1, cause);
    return refuse_at(p->root, code, "line %ld, column %ld: %s", here.lines + 1, here.columns + 1, cause);
}

static int peek(const parser *p)
{
    return p->at < p->end ? (unsigned char)*p->at : -1;
}

static bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static size_t word_length(const parser *p)
{
    const char *at = p->at;
    while (at < p->end && (is_digit(*at) || ((*at | ' ') >= 'a' && (*at | ' ') <= 'z') || *at == '_'))
        at++;
    return (size_t)(at - p->at);
}

/* Names the slips that people make most. */
static bool fail_wanting(const parser *p, const char *what)
{
    int c = peek(p);
    size_t length = word_length(p);
    if (p->at + length == p->end && p->depth > 0)
        return fail_here(p, TAC_ERROR_INVALID, "the text ends in the middle of a value; was it cut short?");
    if (c == '\0')
        return fail_here(p, TAC_ERROR_INVALID, "a NUL; the text must be UTF-8, or UTF-16 with a byte order mark");
    const char *hint = c == '/' || c == '#'     ? "; JSON allows no comments"
                       : c == '\'' || c == 0xE2 ? "; JSON needs plain double quotes"
                                                : "";
    char cause[PHRASE_SIZE];
    if (c > ' ' && c < '\x7f')
        text_format(cause, sizeof cause, "expected %s, but found `%.*s`%s", what,
                    length == 0 ? 1 : (int)(length < SHOWN_WORD ? length : SHOWN_WORD), p->at, hint);
    else
        text_format(cause, sizeof cause, "expected %s%s", what, hint);
    return fail_here(p, TAC_ERROR_INVALID, cause);
}

static bool take(parser *p, char c)
{
    bool there = peek(p) == c;
    p->at += there;
    return there;
}

static void skip_space(parser *p)
{
    if (peek(p) <= ' ' || peek(p) == (unsigned char)BYTE_ORDER_MARK[0])
        p->at += syntax_leading_space(p->at, (size_t)(p->end - p->at));
}

static bool keep(parser *p, const char *bytes, size_t size)
{
    return bytes_append(&p->scratch, bytes, size) || fail_memory(p->root);
}

static json_t *made(const parser *p, json_t *json)
{
    if (!json)
        fail_memory(p->root);
    return json;
}

static bool parse_hex(parser *p, int *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++, p->at++) {
        int c = peek(p), letter = (c | ' ') - 'a';
        if (!is_digit(c) && (letter < 0 || letter > 5))
            return fail_wanting(p, "four hexadecimal digits after \\u");
        *unit = *unit * 16 + (is_digit(c) ? c - '0' : 10 + letter);
    }
    return true;
}

static bool parse_escape(parser *p)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    for (size_t i = 0; letters[i]; i++)
        if (take(p, letters[i]))
            return keep(p, &meanings[i], 1);
    if (!take(p, 'u'))
        return fail_wanting(p, "an escape (a backslash itself is written twice)");
    int code, second = 0;
    if (!parse_hex(p, &code))
        return false;
    if (utf16_is_surrogate(code) && take(p, '\\') && take(p, 'u') && !parse_hex(p, &second))
        return false;
    code = utf16_is_surrogate(code) ? utf16_join(code, second) : code;
    if (code <= 0)
        return fail_here(p, TAC_ERROR_INVALID, "this \\u escape is a NUL, or half of a character");
    return utf8_append(&p->scratch, code) || fail_memory(p->root);
}

/* From after the opening quote. Pushes the string on the scratch, with a NUL. */
static bool parse_string(parser *p)
{
    for (;;) {
        const char *plain = p->at;
        while (peek(p) >= ' ' && *p->at != '"' && *p->at != '\\')
            if (peek(p) < 0x80)
                p->at++;
            else if (utf8_next(&p->at, p->end) < 0)
                return fail_here(p, TAC_ERROR_INVALID, "the text isn't UTF-8 here, or was cut short");
        if (!keep(p, plain, (size_t)(p->at - plain)))
            return false;
        if (take(p, '"'))
            return keep(p, "", 1);
        if (!take(p, '\\'))
            return fail_wanting(p, "a closing quote before the line break or control character");
        if (!parse_escape(p))
            return false;
    }
}

static json_t *parse_string_value(parser *p)
{
    size_t start = p->scratch.count;
    json_t *json = parse_string(p) ? made(p, json_string_nocheck(p->scratch.items + start)) : NULL;
    p->scratch.count = start;
    return json;
}

static bool keep_digits(parser *p, size_t *count)
{
    const char *first = p->at;
    while (is_digit(peek(p)))
        p->at++;
    *count = (size_t)(p->at - first);
    return *count > 0 ? keep(p, first, *count) : fail_wanting(p, "a digit");
}

static bool parse_exponent(parser *p, long *exponent)
{
    bool negative = !take(p, '+') && take(p, '-');
    if (!is_digit(peek(p)))
        return fail_wanting(p, "a digit");
    for (; is_digit(peek(p)); p->at++)
        *exponent = *exponent < LARGEST_EXPONENT ? *exponent * 10 + (*p->at - '0') : *exponent;
    *exponent = negative ? -*exponent : *exponent;
    return true;
}

/* The digits are on the scratch from `start`. strtod gets "15e-1" for 1.5, so that the locale's decimal point
 * doesn't matter. */
static json_t *make_number(parser *p, size_t start, long exponent, bool is_whole, int sign)
{
    size_t count = p->scratch.count - start;
    decimal small = {0, (int)-exponent};
    for (size_t i = 0; i < count && count <= LONGEST_INTEGER; i++)
        small.digits = 10 * small.digits + (uint64_t)(p->scratch.items[start + i] - '0');
    double size;
    if (count <= LONGEST_INTEGER && is_whole)
        return made(p, json_integer((json_int_t)small.digits * sign));
    if (count <= LONGEST_INTEGER && decimal_to_double(small, &size))
        return made(p, json_real(size * sign));

    char suffix[PHRASE_SIZE];
    text_format(suffix, sizeof suffix, "e%ld", exponent);
    if (!keep(p, suffix, strlen(suffix) + 1))
        return NULL;
    size = strtod(p->scratch.items + start, NULL);
    return made(p, json_real((isfinite(size) ? size : BEYOND_FLOAT) * sign));
}

static json_t *parse_number(parser *p, bool negative)
{
    size_t start = p->scratch.count, whole = 0, decimals = 0;
    long exponent = 0;
    if (!keep_digits(p, &whole) || (take(p, '.') && !keep_digits(p, &decimals)))
        return NULL;
    bool scaled = take(p, 'e') || take(p, 'E');
    if (scaled && !parse_exponent(p, &exponent))
        return NULL;
    json_t *json = make_number(p, start, exponent - (long)decimals, !scaled && decimals == 0, negative ? -1 : 1);
    p->scratch.count = start;
    return json;
}

static bool take_word(parser *p, const char *word)
{
    size_t length = word_length(p);
    bool there = length == strlen(word) && memcmp(p->at, word, length) == 0;
    p->at += there ? length : 0;
    return there;
}

static json_t *parse_scalar(parser *p)
{
    if (take(p, '"'))
        return parse_string_value(p);
    bool negative = take(p, '-');
    if (is_digit(peek(p)))
        return parse_number(p, negative);
    if (take_word(p, "NaN") || take_word(p, "Infinity") || take_word(p, "nan") || take_word(p, "inf"))
        return made(p, json_real(BEYOND_FLOAT));
    if (!negative && take_word(p, "null"))
        return json_null();
    if (!negative && take_word(p, "true"))
        return json_true();
    if (!negative && take_word(p, "false"))
        return json_false();
    fail_wanting(p, negative ? "a digit" : "a value");
    return NULL;
}

static bool parse_item(parser *p, json_t *array)
{
    json_t *item = parse_value(p);
    return item && (json_array_append_new(array, item) == 0 || fail_memory(p->root));
}

static bool parse_member(parser *p, json_t *object)
{
    size_t key = p->scratch.count;
    if (!take(p, '"'))
        return fail_wanting(p, "a key in double quotes");
    if (!parse_string(p))
        return false;
    if (json_object_get(object, p->scratch.items + key)) {
        char cause[PHRASE_SIZE];
        text_format(cause, sizeof cause, "this object already has the key \"%s\"", p->scratch.items + key);
        return fail_here(p, TAC_ERROR_INVALID, cause);
    }
    skip_space(p);
    if (!take(p, ':'))
        return fail_wanting(p, "a colon");
    json_t *value = parse_value(p);
    p->scratch.count = key;
    return value && (json_object_set_new_nocheck(object, p->scratch.items + key, value) == 0 || fail_memory(p->root));
}

static bool parse_contents(parser *p, json_t *container, char closer)
{
    skip_space(p);
    if (take(p, closer))
        return true;
    do {
        skip_space(p);
        if (peek(p) == closer)
            return fail_here(p, TAC_ERROR_INVALID, "JSON allows no comma after the last item");
        if (closer == '}' ? !parse_member(p, container) : !parse_item(p, container))
            return false;
        skip_space(p);
    } while (take(p, ','));
    return take(p, closer) || fail_wanting(p, closer == '}' ? "a comma or }" : "a comma or ]");
}

static json_t *fail_too_deep(const parser *p)
{
    char cause[PHRASE_SIZE];
    text_format(cause, sizeof cause, "there are more than %d levels of nesting", MAX_DEPTH);
    fail_here(p, TAC_ERROR_LIMIT, cause);
    return NULL;
}

static json_t *parse_value(parser *p)
{
    skip_space(p);
    bool is_object = take(p, '{');
    if (!is_object && !take(p, '['))
        return parse_scalar(p);
    if (++p->depth > MAX_DEPTH)
        return fail_too_deep(p);
    json_t *container = made(p, is_object ? json_object() : json_array());
    if (!container || !parse_contents(p, container, is_object ? '}' : ']')) {
        json_decref(container);
        return NULL;
    }
    p->depth--;
    return container;
}

static json_t *parse_whole(text_place start, const list_limit *lists, const char *text, size_t size, document *in)
{
    const location *root = AT_ROOT(in);
    if (size > MAX_TEXT_SIZE) {
        refuse_at(root, TAC_ERROR_LIMIT, "is longer than %d MiB", MAX_TEXT_MIB);
        return NULL;
    }
    if (!text || syntax_leading_space(text, size) == size) {
        fail_at(root, "is empty");
        return NULL;
    }
    /* A shorter text can't pass any of the counts, and is soon built. */
    if (size > MAX_CONTAINERS && !syntax_check_limits(text, size, lists, root))
        return NULL;
    parser p = {.start = text, .at = text, .end = text + size, .place = start, .root = root};
    json_t *json = parse_value(&p);
    array_free(&p.scratch);
    skip_space(&p);
    if (!json || p.at == p.end)
        return json;
    fail_wanting(&p, "nothing after the first value");
    json_decref(json);
    return NULL;
}

json_t *syntax_parse(const char *text, size_t size, document *in)
{
    return parse_whole((text_place){0}, NULL, text, size, in);
}

json_t *syntax_parse_within(const list_limit *lists, const char *text, size_t size, document *in)
{
    return parse_whole((text_place){0}, lists, text, size, in);
}

json_t *syntax_parse_from(text_place start, const char *text, size_t size, document *in)
{
    return parse_whole(start, NULL, text, size, in);
}
