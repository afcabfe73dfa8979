/* JSON text to jansson's values and back. */
#ifndef TAC_IMPORT_SYNTAX_H
#define TAC_IMPORT_SYNTAX_H

#include "base/array.h"
#include "import/document.h"

/* For a document, or for each line of JSON Lines. */
enum {
    MAX_TEXT_MIB = 64,
    MAX_TEXT_SIZE = MAX_TEXT_MIB << 20,
    MAX_DEPTH = 64,
    MAX_VALUES = 8000000,
    MAX_CONTAINERS = 1000000,
    MAX_KEYS = 3000000,
};

/* Skips byte order marks. NaN, Infinity and what overflows a double come back as a number that no float can hold, so
 * that each reader decides what they mean. */
json_t *syntax_parse(const char *text, size_t size, document *in);

/* The most items of a list. An array of them ends with a zeroed one. */
typedef struct list_limit {
    const char *path; /* keys with dots between them, where a star is any item of a list */
    size_t most;
} list_limit;

/* The same, but a large text with one of these lists too long is refused before anything is built. The caller still
 * checks them, since a small text isn't counted first. */
json_t *syntax_parse_within(const list_limit *lists, const char *text, size_t size, document *in);

/* Of counts, for the parsers here. `lists` may be NULL. It passes what isn't JSON, and stops where that is too deep. */
bool syntax_check_limits(const char *text, size_t size, const list_limit *lists, const location *root);

/* How many line breaks come before a place in a document, and then how many characters. */
typedef struct text_place {
    long lines, columns;
} text_place;

text_place syntax_place_after(text_place start, const char *text, size_t size);

/* For a text that stands for a part of a document, so that messages name the right place. */
json_t *syntax_parse_from(text_place start, const char *text, size_t size, document *in);

/* The bytes of white space and byte order marks that the text starts with. */
size_t syntax_leading_space(const char *text, size_t size);

/* Appends the value, on one line, with the fewest digits that keep each number. False when memory runs out. */
bool syntax_dump(const json_t *json, byte_array *text);

#endif
