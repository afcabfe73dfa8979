/* Whether two memories say the same. It errs towards no: a duplicate costs a line, and a wrong merge loses a fact. */
#ifndef APP_STORE_GIST_H
#define APP_STORE_GIST_H

#include "store/memories.h"

/* Its words in their order, in lower case, each with a space after it, and without those that add nothing. */
typedef struct memory_gist {
    char text[JOURNAL_TEXT_SIZE + 1];
} memory_gist;

/* `subject` is the name of whom it is about, which it may start with or not. It may be empty. */
void gist_make(const char *text, const char *subject, memory_gist *made);

/* Whether `whole` says all that `part` does: the same, or that and a further clause. */
bool gist_covers(const memory_gist *whole, const memory_gist *part);

#endif
