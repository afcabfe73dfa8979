/* Finds a member of a JSON object in its text, so that it can be handed on without being parsed and written again. */
#ifndef APP_WIRE_LIFTING_H
#define APP_WIRE_LIFTING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct text_span {
    size_t start, end;
} text_span;

/* The value that directly follows `"key":` in the outermost object, if it is an object. `opening` is those characters.
 * Only its brackets and strings have been checked. */
bool lift_object(const char *text, size_t size, const char *opening, text_span *found);

#endif
