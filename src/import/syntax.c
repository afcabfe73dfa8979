#include "import/syntax.h"

#include "base/text.h"

#include <float.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define BEYOND_FLOAT "9e99"

enum {
    MARK_SIZE = sizeof BYTE_ORDER_MARK - 1,
    LONGEST_INTEGER = 18, /* digits that always fit in json_int_t */
    NUMBER_SIZE = 40,
};

/* A pass over the text before jansson's, which holds the limits and respells the numbers that jansson refuses. */
typedef struct survey {
    const char *text, *end;
    const char *copied; /* how much of the text `respelt` stands for */
    byte_array respelt;
    size_t depth, values, containers;
} survey;

static bool starts_with_mark(const char *text, size_t size)
{
    return size >= MARK_SIZE && memcmp(text, BYTE_ORDER_MARK, MARK_SIZE) == 0;
}

size_t syntax_leading_space(const char *text, size_t size)
{
    size_t at = 0;
    while (at < size) {
        if (text[at] == ' ' || text[at] == '\t' || text[at] == '\r' || text[at] == '\n')
            at++;
        else if (starts_with_mark(text + at, size - at))
            at += MARK_SIZE;
        else
            break;
    }
    return at;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_in_word(char c)
{
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' || c == '+' || c == '-';
}

static size_t count_digits(const char *at, const char *end)
{
    size_t count = 0;
    while (at + count < end && is_digit(at[count]))
        count++;
    return count;
}

static bool has_huge_exponent(const char *at, const char *end)
{
    bool zero = true;
    for (; at < end && (is_digit(*at) || *at == '.'); at++)
        zero = zero && (*at == '0' || *at == '.');
    if (zero || at == end || (*at != 'e' && *at != 'E'))
        return false;
    do
        at++;
    while (at < end && (*at == '+' || *at == '0'));
    return end - at >= 3 && at + count_digits(at, end) == end;
}

static bool names_no_number(const char *word, size_t size)
{
    return (size == 3 && (strncasecmp(word, "nan", size) == 0 || strncasecmp(word, "inf", size) == 0)) ||
           (size == 8 && strncasecmp(word, "infinity", size) == 0);
}

static bool replace(survey *s, const char *start, const char *end, const char *with)
{
    bool ok = bytes_append(&s->respelt, s->copied, (size_t)(start - s->copied)) &&
              bytes_append(&s->respelt, with, strlen(with));
    s->copied = end;
    return ok;
}

static bool respell_word(survey *s, const char *start, const char *end)
{
    start += *start == '-';
    size_t size = (size_t)(end - start);
    if (names_no_number(start, size) || has_huge_exponent(start, end))
        return replace(s, start, end, BEYOND_FLOAT);
    if (size > LONGEST_INTEGER && count_digits(start, end) == size)
        return replace(s, end, end, ".0");
    return true;
}

static const char *skip_string(const char *at, const char *end)
{
    for (; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end);
}

static bool check_limits(const survey *s, const location *root)
{
    if (s->depth > MAX_DEPTH)
        return refuse_at(root, TAC_ERROR_LIMIT, "arrays and objects are nested more than %d deep", MAX_DEPTH);
    if (s->values > MAX_VALUES)
        return refuse_at(root, TAC_ERROR_LIMIT, "there are more than %d values", MAX_VALUES);
    if (s->containers > MAX_CONTAINERS)
        return refuse_at(root, TAC_ERROR_LIMIT, "there are more than %d arrays and objects", MAX_CONTAINERS);
    return true;
}

static bool survey_text(survey *s, const location *root)
{
    for (const char *at = s->text; at < s->end;) {
        const char *start = at++;
        if (*start == '"') {
            at = skip_string(at, s->end);
        } else if (is_in_word(*start)) {
            while (at < s->end && is_in_word(*at))
                at++;
            if (!respell_word(s, start, at))
                return fail_memory(root);
        } else if (*start == '[' || *start == '{') {
            s->depth++;
            s->containers++;
        } else if (*start == ']' || *start == '}') {
            s->depth -= s->depth > 0;
        }
        s->values += *start == ',';
        if (!check_limits(s, root))
            return false;
    }
    return s->respelt.count == 0 || replace(s, s->end, s->end, "") || fail_memory(root);
}

/* jansson's own words, but for the slips that people make most. */
static void explain(const json_error_t *problem, const char *text, size_t size, char *cause, size_t cause_size)
{
    size_t end = problem->position > 0 && (size_t)problem->position <= size ? (size_t)problem->position : 0;
    int last = end > 0 ? text[end - 1] : 0;
    size_t before = end > 0 ? end - 1 : 0;
    while (before > 0 && syntax_leading_space(text + before - 1, 1) > 0)
        before--;

    const char *words = problem->text;
    if (json_error_code(problem) == json_error_premature_end_of_input)
        words = "the text ends in the middle of a value; was it cut short?";
    else if ((last == ']' || last == '}') && before > 0 && text[before - 1] == ',')
        words = "JSON allows no comma after the last item";
    else if (strstr(words, "near '/'") || strstr(words, "near '#'"))
        words = "JSON allows no comments";
    else if (strstr(words, "near '''"))
        words = "JSON needs double quotes";
    else if (json_error_code(problem) == json_error_invalid_utf8)
        words = "the text isn't UTF-8; save it as that";
    else if (json_error_code(problem) == json_error_null_character || (end < size && text[end] == '\0') ||
             (end > 0 && last == '\0'))
        words = "there is a NUL character; the text must be UTF-8, or UTF-16 with a byte order mark";
    text_copy(cause, cause_size, words);
}

static json_t *parse_surveyed(const char *text, size_t size, const location *root)
{
    json_error_t problem = {0};
    json_t *json = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &problem);
    if (json)
        return json;

    /* When an allocation fails, jansson mostly says nothing at all. */
    char cause[JSON_ERROR_TEXT_LENGTH];
    explain(&problem, text, size, cause, sizeof cause);
    if (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory)
        fail_memory(root);
    else if (root->in->line > 0)
        fail_at(root, "column %d: %s", problem.column, cause);
    else
        fail_at(root, "line %d, column %d: %s", problem.line, problem.column, cause);
    return NULL;
}

json_t *syntax_parse(const char *text, size_t size, document *in)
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
    const char *start = starts_with_mark(text, size) ? text + MARK_SIZE : text;
    survey s = {.text = start, .copied = start, .end = text + size};
    json_t *json = NULL;
    if (survey_text(&s, root))
        json = s.respelt.count > 0 ? parse_surveyed(s.respelt.items, s.respelt.count, root)
                                   : parse_surveyed(start, (size_t)(s.end - start), root);
    array_free(&s.respelt);
    return json;
}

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
