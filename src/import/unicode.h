/* Characters in UTF-8 and UTF-16. */
#ifndef TAC_IMPORT_UNICODE_H
#define TAC_IMPORT_UNICODE_H

#include "base/array.h"

/* Steps over a character and gives its code; or -1 where the bytes aren't UTF-8. `*at` is before `end`. */
int utf8_next(const char **at, const char *end);

/* False when memory runs out. */
bool utf8_append(byte_array *text, int code);

bool utf16_is_surrogate(int unit);

/* -1 unless the two are the halves of a character. */
int utf16_join(int first, int second);

#endif
