#include "wire/lifting.h"

#include <string.h>

/* From an opening quote to its closing one, or else to the end. */
static size_t pass_string(const char *text, size_t size, size_t at)
{
    for (at++; at < size && text[at] != '"'; at++)
        at += text[at] == '\\';
    return at;
}

bool lift_object(const char *text, size_t size, const char *opening, text_span *found)
{
    size_t length = strlen(opening);
    long depth = 0;
    *found = (text_span){0};
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"') {
            if (depth == 1 && size - at > length && memcmp(text + at, opening, length) == 0 && text[at + length] == '{')
                found->start = at + length;
            at = pass_string(text, size, at);
        } else if (text[at] == '{' || text[at] == '[') {
            depth++;
        } else if ((text[at] == '}' || text[at] == ']') && --depth == 1 && found->start) {
            found->end = at + 1;
            return true;
        }
    }
    return false;
}
