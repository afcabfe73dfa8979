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
};

/* Skips byte order marks. NaN, Infinity and what overflows a double come back as a number that no float can hold, so
 * that each reader decides what they mean. */
json_t *syntax_parse(const char *text, size_t size, document *in);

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
