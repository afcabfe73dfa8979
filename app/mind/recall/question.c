#include "mind/recall/question.h"

#include "store/stems.h"

#include <string.h>

/* The first count only at the start, or after one word such as "and"; the rest anywhere. */
static const char openers[] = " am are can could did do does has have is should was were will would ";
static const char askers[] = " what whats when where which who whose why how remember recall remind guess tell ";
static const char selves[] = " i im me mine my myself our us we remember recall "
                             "yo mi mis je j ma mon mes ich mein meine meinen mio mia eu meu minha ";

#define OPENING_WORDS 2

typedef struct question_signs {
    size_t count;
    bool asks, is_personal, has_subject;
} question_signs;

static void read_sign(void *user, const word_stem *stem, const char *plain)
{
    question_signs *self = user;
    bool is_common = stem_is_common(plain), is_asker = stem_is_among(plain, askers);
    self->asks |= is_asker || (self->count < OPENING_WORDS && !self->is_personal && stem_is_among(plain, openers));
    self->is_personal |= stem_is_among(plain, selves) || (unsigned char)*plain >= 0x80 ||
                         (stem->capital && self->count > 0 && !is_common && !is_asker);
    self->has_subject |= !is_common;
    self->count++;
}

bool question_is_personal(const char *words)
{
    question_signs found = {.asks = strchr(words, '?') || strstr(words, "？")};
    stemmer tools;
    if (stemmer_open(&tools))
        stemmer_read(&tools, words, strlen(words), read_sign, &found);
    stemmer_close(&tools);
    return found.asks && found.is_personal && found.has_subject;
}
