/* Text as lower-case words without punctuation, whether a person typed it or a recogniser wrote it. */
#ifndef APP_VOICE_WORDS_H
#define APP_VOICE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    WORD_SIZE = 40,
    MAX_WORDS = 64,
};

typedef struct word {
    char text[WORD_SIZE]; /* a longer one is cut short */
    const char *start, *end;
} word;

typedef struct word_list {
    word words[MAX_WORDS];
    size_t count;
    bool cut_short; /* the text has more */
} word_list;

/* Reads the word at or after `text`. False if there is none. */
bool word_read(const char *text, word *next);

void words_read(const char *text, word_list *out);

/* How many words from `at` the longest of the phrases takes; zero if none fits, as an empty one doesn't.
 *
 *     "hold still|put/set it? down"
 *
 * '|' parts phrases, '/' parts the words that may fill one place, and '?' lets a place be empty. */
size_t words_match(const word_list *said, size_t at, const char *phrases);

typedef void word_visitor(void *user, const char *text);

/* Gives each word of such phrases, with repeats. */
void phrases_list_words(const char *phrases, word_visitor *visit, void *user);

#endif
