/* Makes what another program wrote fit to keep and to show: valid UTF-8, with no secret in it. */
#ifndef APP_NET_EXCERPT_H
#define APP_NET_EXCERPT_H

#include "net/spool.h"

#include <jansson.h>

#define EXCERPT_HIDDEN "[hidden]"

/* Adds `size` bytes, which a NUL must follow, without NULs and with U+FFFD for each that isn't UTF-8. */
void excerpt_add(spool *into, const char *text, size_t size);

/* The most bytes, up to `limit`, that end between characters. */
size_t excerpt_fit(const char *text, size_t limit);

/* Copies it as one line with no control characters, ending in an ellipsis if it doesn't fit. */
void excerpt_line(char *line, size_t capacity, const char *text);

/* Copies it without the space around it. False if it doesn't fit. */
bool excerpt_trim(char *trimmed, size_t capacity, const char *text);

/* Hides the secret, and any long part of it, since servers quote keys cut short. For errors. NULL is allowed. */
void excerpt_scrub(spool *text, const char *secret);

/* Whether it is unlike a word. Local servers are given keys such as "none", which must not vanish from a reply. */
bool excerpt_is_secret(const char *value);

/* Hides only the whole of it, and only if it is unlike a word. For content. */
void excerpt_hide(spool *text, const char *secret);

/* Adds the message of an error in any of the shapes that servers use. False if it is in none. */
bool excerpt_complaint(spool *into, const json_t *body);

/* The same for a reply's body, which may also be plain text or a web page. */
void excerpt_refusal(spool *into, const char *body);

/* strstr for ASCII in either case. `part` is in lower case. */
const char *excerpt_find(const char *text, const char *part);

bool excerpt_ends_with(const char *text, const char *end);

/* Parses JSON as other programs write it: a byte that isn't UTF-8, half a surrogate pair and a NUL are mended, and
 * NaN is null. A NUL must follow `size` bytes. NULL if it isn't an object or an array, or has too many values. */
#define EXCERPT_MOST_VALUES 800000
json_t *excerpt_parse(const char *text, size_t size);

#endif
