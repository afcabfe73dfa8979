#include "mind/sentences.h"

#include "mind/prose.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LONGEST_SENTENCE 400 /* bytes, after which a comma will do, and after twice as many anything */
#define SPACES " \t\r\n"
#define FENCE "```"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The length of whichever of the space-separated `choices` the text starts with. */
static size_t match_any(const char *text, const char *choices)
{
    for (size_t size; (size = strcspn(choices, " ")) > 0; choices += size + (choices[size] == ' '))
        if (strncmp(text, choices, size) == 0)
            return size;
    return 0;
}

/* ---- Where one ends ---- */

#define STOPS ". ! ? … । ॥ ؟ ۔ ։ ። ။ ។"
#define STOPS_WITHOUT_SPACE "。 ！ ？ ｡"
#define CLOSERS "\" ' ) ] ” ’ » 」 』 ） _"
#define PAUSES ", ; : ， 、 ；"
#define ABBREVIATIONS "mr mrs ms mx dr prof st mt sr jr vs cf approx fig vol inc ltd capt lt sgt rev etc"

/* Whether the full stop at `at` belongs to its word, as in "Dr.", "e.g.", "J. Smith" or a list's "2.". */
static bool is_part_of_word(const char *text, size_t at)
{
    size_t start = at;
    while (start > 0 && (isalnum((unsigned char)text[start - 1]) || (unsigned char)text[start - 1] > 127))
        start--;
    size_t size = at - start;
    if (size == 1 && isalpha((unsigned char)text[start]))
        return start > 0 && text[start - 1] == '.' ? true : isupper((unsigned char)text[start]) && text[start] != 'I';
    if (size > 0 && size <= 2 && strspn(text + start, "0123456789") == size)
        return start == strspn(text, SPACES);
    return prose_is_among(text + start, size, ABBREVIATIONS);
}

/* Past a run such as `?!")`. A star counts only if it closes something. */
static size_t skip_ending(const char *text, size_t at, bool *starred)
{
    for (size_t size;; at += size) {
        size = match_any(text + at, STOPS " " STOPS_WITHOUT_SPACE " " CLOSERS);
        if (size == 0 && *starred && text[at] == '*') {
            size = strspn(text + at, "*");
            *starred = false;
        }
        if (size == 0)
            return at;
    }
}

static size_t measure_code(const char *text, size_t start)
{
    const char *end = strstr(text + start + strlen(FENCE), FENCE);
    return end ? (size_t)(end - text) + strlen(FENCE) : 0;
}

static size_t measure_prose(const char *text, size_t start)
{
    bool starred = false;
    for (size_t at = start; text[at]; at++) {
        if (text[at] == '\n' || starts_with(text + at, FENCE))
            return at;
        if (text[at] == '*' && text[at + 1] != '*')
            starred = !starred && text[at + 1] != ' ';
        size_t pause = at - start > LONGEST_SENTENCE ? match_any(text + at, PAUSES) : 0;
        if (pause > 0 && (pause > 1 || text[at + 1] == ' '))
            return at + pause;
        if (at - start > (size_t)2 * LONGEST_SENTENCE && (text[at] == ' ' || (unsigned char)text[at] >= 0xE0))
            return at;
        bool needs_no_space = match_any(text + at, STOPS_WITHOUT_SPACE) > 0;
        if (!needs_no_space && (!match_any(text + at, STOPS) || (text[at] == '.' && is_part_of_word(text, at))))
            continue;
        size_t end = skip_ending(text, at, &starred);
        if (!starred && text[end] && (needs_no_space || strchr(SPACES, text[end])))
            return end;
        at = end - 1;
    }
    return 0;
}

size_t sentence_measure(const char *text, bool finished)
{
    size_t start = strspn(text, SPACES);
    size_t size = starts_with(text + start, FENCE) ? measure_code(text, start) : measure_prose(text, start);
    return size == 0 && finished && text[start] ? strlen(text) : size;
}

/* ---- What is spoken ---- */

static bool is_picture(uint32_t code)
{
    return (code >= 0x1F000 && code <= 0x1FAFF) || (code >= 0x2190 && code <= 0x21FF) ||
           (code >= 0x2300 && code <= 0x2BFF) || (code >= 0xFE00 && code <= 0xFE0F) || code >= 0xE0000 ||
           code == 0x200D || code == 0x20E3 || code == 0x2022 || code == 0xFFFD;
}

static bool is_punctuation(uint32_t code)
{
    return code < 128 ? !isalnum((int)code) : code < 0xC0 || (code >= 0x2000 && code <= 0x206F) || code == 0x3002;
}

static size_t decode(const char *text, uint32_t *code)
{
    const unsigned char *bytes = (const unsigned char *)text;
    size_t size = 1;
    while (size < 4 && bytes[0] >= 0xC0 && (bytes[size] & 0xC0) == 0x80)
        size++;
    *code = size == 1 ? bytes[0] : bytes[0] & (0xFFU >> (size + 1));
    for (size_t i = 1; i < size; i++)
        *code = *code << 6 | (bytes[i] & 0x3FU);
    return size;
}

/* "*smiles*" and "*a long pause* Well" are directions, but "I *really* do" and "*That* is it" are emphasis. */
static bool is_direction(const char *open, const char *close, bool follows_words)
{
    const char *first = open + 1, *after = close + 1 + strspn(close + 1, SPACES);
    size_t size = strcspn(first, " ,.*)]_");
    bool is_verb = size > 3 && islower((unsigned char)first[0]) && first[size - 1] == 's' && first[size - 2] != 's' &&
                   !prose_is_among(first, size, "this does always yours ours theirs hers sometimes perhaps");
    bool stands_alone = !follows_words && !islower((unsigned char)*after) && !(*after && strchr(",.!?:", *after));
    return stands_alone || (is_verb && *open != '(');
}

/* How many bytes at `at` aren't to be spoken. */
static size_t measure_silent(const char *start, const char *at, bool follows_words)
{
    bool starts_word = at == start || strchr(SPACES, at[-1]);
    if (starts_with(at, "](") && strchr(at, ')'))
        return (size_t)(strchr(at, ')') - at) + 1;
    if (match_any(at, "http:// https://"))
        return strcspn(at, SPACES);
    if (starts_with(at, "**") || starts_with(at, "__"))
        return strspn(at, "*_");
    if (*at == '<' && (isalpha((unsigned char)at[1]) || at[1] == '/') && strchr(at, '>'))
        return (size_t)(strchr(at, '>') - at) + 1;
    size_t smiley = starts_word ? match_any(at, ":) :-) ;) ;-) :( :-( :D :P <3 ^^ ^_^") : 0;
    if (smiley > 0 && !isalnum((unsigned char)at[smiley]))
        return smiley;
    const char *close = strchr("*_([", *at) && at[1] != ' ' && (starts_word || *at == '*')
                            ? strchr(at + 1, *at == '('   ? ')'
                                             : *at == '[' ? ']'
                                                          : *at)
                            : NULL;
    if (close && close[1] != '(' && is_direction(at, close, follows_words))
        return (size_t)(close - at) + 1;
    return strchr("*`~[]", *at) || (*at == '#' && !follows_words) ? 1 : 0;
}

char *sentence_make_speakable(const char *sentence, size_t size)
{
    char *text = prose_clean(sentence, size), *spoken = text ? calloc(strlen(text) + 1, 1) : NULL, *out = spoken;
    const char *start = text ? text + strspn(text, SPACES ">") : "";
    start += match_any(start, "- +") && start[1] == ' ' ? 2 : 0;
    bool has_words = false;
    for (const char *at = start; spoken && *at && !starts_with(start, FENCE);) {
        uint32_t code;
        size_t silent = measure_silent(start, at, has_words), length = silent ? silent : decode(at, &code);
        if (!silent && (code <= ' ' || code == '_' || code == '|')) {
            if (out > spoken && out[-1] != ' ')
                *out++ = ' ';
        } else if (!silent && !is_picture(code)) {
            out -= out > spoken && out[-1] == ' ' && strchr(",.!?", *at) && !isalnum((unsigned char)at[1]);
            out = (char *)memcpy(out, at, length) + length;
            has_words |= !is_punctuation(code);
        }
        at += length;
    }
    if (spoken)
        spoken[has_words ? out - spoken - (out[-1] == ' ') : 0] = '\0';
    free(text);
    return spoken;
}
