/* Text as the words that a search compares: without case, accents or English endings, in any script. Where a script has
 * no spaces, each character is a word. It uses the tokenizers of SQLite's FTS5, and none of its query syntax.
 * The history's index is made of these words, so a change to them needs a migration that makes it again. */
#ifndef APP_STORE_STEMS_H
#define APP_STORE_STEMS_H

#include "tactus/core.h"

#include <sqlite3.h>

#define STEM_SIZE 38 /* a longer word is cut short */

typedef struct word_stem {
    uint64_t hash;
    uint64_t pair; /* of the word before and this one run together, so that "bird watching" is "birdwatching" */
    bool capital;
    uint8_t size;
    char text[STEM_SIZE];
} word_stem;

typedef struct stemmer {
    sqlite3 *connection;
    fts5_tokenizer folding, porter;
    Fts5Tokenizer *folder, *cutter;
} stemmer;

/* For one thread at a time. Close it even after a failure. */
bool stemmer_open(stemmer *self);
void stemmer_close(stemmer *self);

/* `plain` is the word with its ending. */
typedef void stem_visitor(void *user, const word_stem *stem, const char *plain);

void stemmer_read(stemmer *self, const char *text, size_t size, stem_visitor *visit, void *user);

/* Whether one looks like a misspelling or another form of the other, or ends or starts it as a compound. */
bool stems_are_alike(const word_stem *a, const word_stem *b);

/* `list` has a space before and after each word. */
bool stem_is_among(const char *plain, const char *list);

/* Whether a plain word, such as "the", says nothing of what a text is about. */
bool stem_is_common(const char *plain);

#endif
