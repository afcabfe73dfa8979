/* Text that people and models write, in UTF-8. What is returned is for free(), and NULL if memory runs out. */
#ifndef APP_MIND_PROSE_H
#define APP_MIND_PROSE_H

#include "net/excerpt.h"

/* Whether the word is one of the space-separated `choices`, in any case. */
bool prose_is_among(const char *start, size_t size, const char *choices);

/* Without a terminal's escape sequences, or control characters but tab and newline. A byte that isn't UTF-8 becomes
 * U+FFFD. */
char *prose_clean(const char *text, size_t size);

/* Adds `<tag name="…">text</tag>`, which nothing in the text or the name can close. `name` may be NULL. */
void prose_quote(spool *out, const char *tag, const char *name, const char *text);

/* For a prompt: the host's name, unless that is only a seat's, such as "player" or "guest-1". Not for free(). */
#define PROSE_USER "the user"
const char *prose_call_user(const char *name);

/* Within about so many tokens: if it is longer, its middle gives way to a mark. */
char *prose_shorten(const char *text, int tokens);

__attribute__((format(printf, 2, 3))) void prose_add(spool *text, const char *format, ...);

#endif
