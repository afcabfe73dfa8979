/* The search index: an FTS5 table of keyed hashes, whose rowid is 4 * a row's id + its kind. Triggers remove a row's
 * words with it. Each kind and each scope hashes a word differently. */
#ifndef APP_STORE_WORD_INDEX_H
#define APP_STORE_WORD_INDEX_H

#include "store/dossier.h"

/* Stored as its number. */
typedef enum words_kind {
    WORDS_MESSAGE, /* whose scope is its room. The others' is empty */
    WORDS_TITLE,
    WORDS_POST,
    WORDS_ENTRY,
    WORDS_KIND_COUNT
} words_kind;

/* Adds a row's words, or replaces them. */
bool word_index_put(dossier *self, words_kind kind, int64_t id, const char *scope, const char *text);

/* The ids of the rows that have every word of a query. Only hashes reach FTS5, so none of it is taken as syntax. */
#define WORDS_MATCHING(query, kind, scope)                                                                             \
    "SELECT rowid / 4 FROM words WHERE words MATCH coalesce(blind(" query ", " kind ", " scope "), 'none')"

#endif
