/* Reads the keys of a JSON object that somebody sent. One that is absent leaves `value` as it is; one of the wrong type
 * is an error that names it. */
#ifndef APP_WIRE_FIELDS_H
#define APP_WIRE_FIELDS_H

#include "tactus/core.h"

#include <jansson.h>

/* Whether JSON has at most so many values, of which an eighth lists and objects. Ask before jansson reads what a
 * stranger sent: it has no limits, and takes 75 bytes for each byte of "{},{},{}". */
bool fields_is_within(const char *text, size_t size, size_t values);

/* NULL unless it is an object, with or without a byte order mark. The error never quotes it, since it may hold a key.
 */
json_t *fields_parse(const char *text, size_t size, tac_error *error);

/* The first key that isn't among `known`, which is as "id, name"; NULL if there is none. */
const char *fields_find_unknown(json_t *object, const char *known);
bool fields_check(json_t *object, const char *known, tac_error *error);

/* These two check nothing: what is absent, or isn't text, is NULL for the first and empty for the second. */
const char *fields_text_at(const json_t *object, const char *key);
const char *fields_text_or_empty(const json_t *object, const char *key);

/* null is empty. The first points into the object; the second copies it without the space around it. */
bool fields_get_text(const json_t *object, const char *key, const char **value, tac_error *error);
bool fields_copy_text(const json_t *object, const char *key, char *value, size_t size, tac_error *error);

bool fields_get_bool(const json_t *object, const char *key, bool *value, tac_error *error);

/* A whole number from zero to 10^12. */
bool fields_get_count(const json_t *object, const char *key, int64_t *value, tac_error *error);

/* The index of one of `names`. */
bool fields_get_choice(const json_t *object, const char *key, const char *const *names, int count, int *value,
                       tac_error *error);

#endif
