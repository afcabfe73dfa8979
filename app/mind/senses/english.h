/* Reads English a clause at a time, for the critic, the director's parser and emotion.
 *
 *     english_clause part = {.next = text};
 *     while (english_next(&part))
 *         if (english_has(&part, 0, "sit/sat down"))
 *             ...
 *
 * Words and phrases are those of voice/words.h: "I'm" is "im" and "don't" is "dont", but "I'll" is "i ll".
 */
#ifndef APP_MIND_SENSES_ENGLISH_H
#define APP_MIND_SENSES_ENGLISH_H

#include "voice/words.h"

#define ENGLISH_NEGATIONS                                                                                              \
    "not/no/never/nobody/nothing/neither/nor/without/hardly/dont/doesnt/didnt/cant/cannot/couldnt/wont/wouldnt/"       \
    "shouldnt/mustnt/neednt/isnt/arent/wasnt/werent/havent/hasnt/hadnt/aint/refuse/refuses/unable|instead of|"         \
    "rather than"

typedef struct english_clause {
    word_list said;
    const char *next; /* where reading goes on */
    const char *sentence_start, *sentence_end;
    bool opens;  /* it is its sentence's first */
    bool joined; /* to the last by "and", "or" or "then", so that it may share that one's subject */
    bool question;
    bool acted; /* between asterisks or brackets: "*waves*" */
    bool quoted;
} english_clause;

/* False at the end of the text. */
bool english_next(english_clause *self);

/* Once english_next is false: whether the text leaves a quotation open. */
bool english_ends_quoted(const english_clause *self);

/* Where one of the phrases first comes, from word `from` and before word `to`; or -1. */
int english_find(const english_clause *self, size_t from, size_t to, const char *phrases);
bool english_has(const english_clause *self, size_t from, const char *phrases);

/* Passes over as many of the phrases as follow each other from `at`. */
size_t english_skip(const english_clause *self, size_t at, const char *phrases);

/* Whether one of the phrases ends just before `at`, but for some `padding`. Gives where it starts, or -1. */
int english_find_before(const english_clause *self, size_t at, const char *phrases, const char *padding);

/* Anywhere in the clause's sentence. */
bool english_sentence_has(const english_clause *self, const char *phrases);

/* The word that somebody is called by: "Ada" of "Ada Byron", and "Doctor" of "The Doctor". False if there is none. */
bool english_read_name(const char *name, word *called);

/* Whether the words of `name` come in `said`, in order: "couch-1" does in "Couch 1". */
bool english_mentions(const word_list *said, const char *name);

/* False if it has more signs of another language than of English. */
bool english_is_likely(const char *text);

#endif
