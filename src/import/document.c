#include "import/document.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/sized.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum {
    PART_SIZE = 256,   /* of a path or a cause */
    LONGEST_WORD = 40, /* that gets a suggestion */
    MAX_STEPS = 16,
};

bool document_open(document *in, const tac_load_options *options, const char *name, tac_error *error)
{
    *in = (document){.error = error};
    if (!sized_read(&in->options, sizeof in->options, options))
        return error_set(error, TAC_ERROR_INVALID, "the options have no struct_size: make them with TAC_DEF");
    if (!in->options.name)
        in->options.name = name;
    return true;
}

/* As in `bodies[2].mass of "ball"`. */
static void write_path(const location *at, char path[PART_SIZE])
{
    const location *steps[MAX_STEPS];
    size_t count = 0;
    for (; at->parent && count < MAX_STEPS; at = at->parent)
        steps[count++] = at;

    const char *name = at->name;
    path[0] = '\0';
    while (count > 0) {
        const location *step = steps[--count];
        size_t used = strlen(path);
        if (step->key)
            text_format(path + used, PART_SIZE - used, "%s%s", used > 0 ? "." : "", step->key);
        else
            text_format(path + used, PART_SIZE - used, "[%zu]", step->index);
        name = step->name ? step->name : name;
    }
    size_t used = strlen(path);
    if (name)
        text_format(path + used, PART_SIZE - used, "%s\"%s\"", used > 0 ? " of " : "", name);
}

/* Messages quote files, and end up on terminals. */
static void hide_control_characters(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = '?';
}

/* Everything but the document's name and line. */
__attribute__((format(printf, 4, 0))) static void describe(tac_error *out, tac_error_code code, const location *at,
                                                           const char *format, va_list arguments)
{
    char path[PART_SIZE];
    write_path(at, path);
    out->code = code;
    text_vformat(out->message, sizeof out->message, format, arguments);
    if (path[0])
        error_prefix(out, "%s", path);
    hide_control_characters(out->message);
}

static void name_document(tac_error *out, const document *in)
{
    if (in->line > 0)
        error_prefix(out, "line %zu", in->line);
    if (in->options.name)
        error_prefix(out, "%s", in->options.name);
}

bool refuse_at(const location *at, tac_error_code code, const char *format, ...)
{
    if (!at->in->error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    describe(at->in->error, code, at, format, arguments);
    va_end(arguments);
    name_document(at->in->error, at->in);
    return false;
}

bool fail_at(const location *at, const char *format, ...)
{
    char cause[PART_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return refuse_at(at, TAC_ERROR_INVALID, "%s", cause);
}

bool fail_memory(const location *at)
{
    return refuse_at(AT_ROOT(at->in), TAC_ERROR_MEMORY, "out of memory");
}

bool fail_system(const location *at, const char *what, int number)
{
    char reason[PART_SIZE] = "";
    (void)strerror_r(number, reason, sizeof reason);
    tac_error_code code = number == ENOENT ? TAC_ERROR_NOT_FOUND : number == ENOMEM ? TAC_ERROR_MEMORY : TAC_ERROR_IO;
    return refuse_at(at, code, "%s: %s", what, reason);
}

void warn_at(const location *at, const char *format, ...)
{
    document *in = at->in;
    if (!in->options.warn || in->warning_count == MAX_WARNINGS)
        return;
    tac_error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(&warning, TAC_OK, at, format, arguments);
    va_end(arguments);

    uint64_t digest = hash_bytes(HASH_START, warning.message, strlen(warning.message));
    for (size_t i = 0; i < in->warning_count; i++)
        if (in->warned[i] == digest)
            return;
    in->warned[in->warning_count++] = digest;
    if (in->warning_count == MAX_WARNINGS)
        error_set(&warning, TAC_OK, "there are more warnings, which aren't shown");
    name_document(&warning, in);
    in->options.warn(in->options.user, warning.message);
}

void warn_at_location(void *at, const char *message)
{
    warn_at(at, "%s", message);
}

int names_find(const char *const *names, const char *word)
{
    for (int i = 0; word && names[i]; i++)
        if (strcmp(names[i], word) == 0)
            return i;
    return -1;
}

void names_join(const char *const *names, char *out, size_t size)
{
    out[0] = '\0';
    for (size_t i = 0; names[i]; i++) {
        size_t used = strlen(out);
        text_format(out + used, size - used, "%s\"%s\"", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    }
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours. `known` is in lower case. */
static size_t edit_distance(const char *word, const char *known)
{
    size_t rows = strnlen(word, LONGEST_WORD), columns = strnlen(known, LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool same = tolower((unsigned char)word[i - 1]) == known[j - 1];
            cost[i][j] = smaller(cost[i - 1][j - 1] + !same, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && word[i - 1] == known[j - 2] && word[i - 2] == known[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *names_nearest(const char *const *names, const char *word)
{
    const char *nearest = names[0];
    size_t least = SIZE_MAX;
    for (; *names; names++) {
        size_t distance = edit_distance(word, *names);
        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

void warn_unknown(const location *at, const char *what, const char *word, const char *const *known)
{
    if (!at->in->options.warn || at->in->warning_count == MAX_WARNINGS)
        return;
    const char *nearest = names_nearest(known, word);
    char shown[TAC_NAME_SIZE];
    text_copy(shown, sizeof shown, word);
    if (2 * edit_distance(word, nearest) <= strlen(word))
        warn_at(at, "unknown %s \"%s\"; did you mean \"%s\"?", what, shown, nearest);
    else
        warn_at(at, "unknown %s \"%s\"; the nearest known one is \"%s\"", what, shown, nearest);
}

void warn_unknown_keys(const json_t *object, const location *at, const char *const *known)
{
    for (void *it = json_object_iter((json_t *)object); it; it = json_object_iter_next((json_t *)object, it))
        if (names_find(known, json_object_iter_key(it)) < 0)
            warn_unknown(at, "key", json_object_iter_key(it), known);
}
