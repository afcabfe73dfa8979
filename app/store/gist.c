#include "store/gist.h"

#include <ctype.h>
#include <string.h>

#define CURLY_APOSTROPHE "\xe2\x80\x99"

/* Each word has its space after it. No replacement is longer than its word. */
static const char *const respellings[][2] = {
    {"a ", ""},
    {"an ", ""},
    {"the ", ""},
    {"really ", ""},
    {"very ", ""},
    {"also ", ""},
    {"called ", "named "},
    {"colour ", "color "},
    {"favourite ", "favorite "},
    {"enjoys ", "likes "},
};

static const char *const clause_openers[] = {"named ", "and ", "because ", "who ", "which ", "especially "};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Signs and symbols count, as in "A+", "C#" and "-5", and so does the point in "1.5". */
static bool is_separator(const char *at)
{
    return (unsigned char)*at <= ' ' || (strchr(".,;:!\"()", *at) && !isdigit((unsigned char)at[1]));
}

/* Returns the end of what it wrote. */
static char *copy_word(const char **text, char *to, const char *limit)
{
    while (to < limit && !is_separator(*text)) {
        bool curly = starts_with(*text, CURLY_APOSTROPHE);
        *to++ = (char)(curly ? '\'' : tolower((unsigned char)**text));
        *text += curly ? strlen(CURLY_APOSTROPHE) : 1;
    }
    memcpy(to, " ", sizeof " ");
    return to + 1;
}

static void write_words(const char *text, memory_gist *made)
{
    char *end = made->text;
    const char *limit = made->text + sizeof made->text - sizeof " ";
    while (*text && end < limit) {
        if (is_separator(text)) {
            text++;
            continue;
        }
        char *start = end;
        bool is_letter_a = *text == 'A' && start > made->text && is_separator(text + 1); /* as in "vitamin A" */
        end = copy_word(&text, start, limit);
        for (size_t i = 0; i < sizeof respellings / sizeof *respellings && !is_letter_a; i++)
            if (strcmp(start, respellings[i][0]) == 0)
                end = stpcpy(start, respellings[i][1]);
    }
    *end = '\0';
}

/* "Ada likes", "The user likes" and "Likes" all start alike, and so do "Ada's" and "The user's". */
static void drop_subject(memory_gist *self, const char *name, size_t size)
{
    const char *rest = self->text + size;
    if (size > 0 && strncmp(self->text, name, size) == 0 && (*rest == ' ' || *rest == '\'')) {
        rest += *rest == ' ';
        memmove(self->text, rest, strlen(rest) + 1);
    }
}

void gist_make(const char *text, const char *subject, memory_gist *made)
{
    memory_gist name;
    write_words(subject, &name);
    write_words(text, made);
    drop_subject(made, name.text, name.text[0] ? strlen(name.text) - 1 : 0);
    drop_subject(made, "user", strlen("user"));
}

bool gist_covers(const memory_gist *whole, const memory_gist *part)
{
    if (!part->text[0] || !starts_with(whole->text, part->text))
        return false;
    const char *rest = whole->text + strlen(part->text);
    for (size_t i = 0; i < sizeof clause_openers / sizeof *clause_openers; i++)
        if (starts_with(rest, clause_openers[i]))
            return true;
    return !*rest;
}
