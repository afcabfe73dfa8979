#include "voice/words.h"

#include <stdio.h>
#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static char lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

/* The bytes of punctuation or space at `text`. Beyond ASCII that is Latin-1's, the general block, the CJK block, the
 * full-width forms and emoji; any other character is a letter. */
static size_t gap_at(const char *text)
{
    const unsigned char *c = (const unsigned char *)text;
    if (c[0] < 0x80)
        return c[0] && !is_digit(*text) && (lower(*text) < 'a' || lower(*text) > 'z');
    if (c[0] == 0xC2 && c[1])
        return 2;
    if (c[0] == 0xF0 && c[1] == 0x9F && c[2] && c[3])
        return 4;
    bool mark = c[0] == 0xE2 || (c[0] == 0xE3 && c[1] == 0x80) || (c[0] == 0xEF && c[1] >= 0xB8);
    return mark && c[1] && c[2] ? 3 : 0;
}

static const char *skip_gaps(const char *text)
{
    for (size_t gap; (gap = gap_at(text));)
        text += gap;
    return text;
}

static const char *skip_letters(const char *text)
{
    while (*text && !gap_at(text))
        text++;
    return text;
}

/* What follows an apostrophe, which may have been written as a space. The "m" is also that of "p.m.". */
static bool is_ending(const word *before, const char *start, const char *end)
{
    bool negates = lower(*start) == 't' && lower(before->end[-1]) == 'n';
    return end == start + 1 && (negates || strchr("sdm", lower(*start)));
}

static void append(word *to, const char *start, const char *end)
{
    size_t length = strlen(to->text);
    for (; start < end && length < WORD_SIZE - 1; start++)
        to->text[length++] = lower(*start);
    to->end = end;
}

bool word_read(const char *text, word *next)
{
    const char *start = skip_gaps(text);
    if (!*start)
        return false;
    *next = (word){.start = start};
    const char *end = skip_letters(start);
    size_t digits = strspn(start, "0123456789abcdefABCDEF");
    if (end == start + digits && (digits == 3 || digits == 6) && start > text && start[-1] == '#')
        start--;
    append(next, start, end);

    const char *ending = skip_gaps(end);
    if (is_ending(next, ending, skip_letters(ending)))
        append(next, ending, ending + 1);
    /* PocketSphinx numbers a word's other pronunciations: "the(2)". */
    if (next->end[0] == '(' && is_digit(next->end[1]) && next->end[2] == ')')
        next->end += 3;
    return true;
}

void words_read(const char *text, word_list *out)
{
    out->count = 0;
    word next;
    while ((out->cut_short = word_read(text, &next)) && out->count < MAX_WORDS) {
        out->words[out->count++] = next;
        text = next.end;
    }
}

static bool fills(const char *place, const char *text)
{
    size_t length = strlen(text);
    for (;; place++) {
        size_t size = strcspn(place, "/? |");
        if (size == length && memcmp(place, text, size) == 0)
            return true;
        place += size;
        if (*place != '/')
            return false;
    }
}

static size_t match_phrase(const word_list *said, size_t at, const char *place)
{
    for (size_t next = at;; place++) {
        bool filled = next < said->count && fills(place, said->words[next].text);
        place += strcspn(place, " |");
        if (!filled && place[-1] != '?')
            return 0;
        next += filled;
        if (*place != ' ')
            return next - at;
    }
}

size_t words_match(const word_list *said, size_t at, const char *phrases)
{
    size_t longest = 0;
    for (const char *phrase = phrases; phrase; phrase = strchr(phrase, '|')) {
        phrase += *phrase == '|';
        size_t length = *phrase && *phrase != '|' ? match_phrase(said, at, phrase) : 0;
        longest = length > longest ? length : longest;
    }
    return longest;
}

void phrases_list_words(const char *phrases, word_visitor *visit, void *user)
{
    while (*(phrases += strspn(phrases, "/? |"))) {
        size_t size = strcspn(phrases, "/? |");
        char text[WORD_SIZE];
        snprintf(text, sizeof text, "%.*s", (int)size, phrases);
        visit(user, text);
        phrases += size;
    }
}
