/* What is being read, where in it a reader is, and how errors and warnings come to name both. */
#ifndef TAC_IMPORT_DOCUMENT_H
#define TAC_IMPORT_DOCUMENT_H

#include "tactus/scene.h"

#include <jansson.h>

enum {
    MAX_WARNINGS = 100,
};

typedef struct document {
    tac_load_options options; /* the name may be NULL, as for a caller's struct */
    size_t line;              /* of JSON Lines, from 1; zero in a document that is read whole */
    tac_error *error;
    struct asset_cache *assets;    /* may be NULL */
    uint64_t warned[MAX_WARNINGS]; /* digests, so that every line of a recording doesn't repeat a warning */
    size_t warning_count;
} document;

/* A step on the way from a document's root to a value. Steps live on the stack, and become text only in a message. */
typedef struct location {
    document *in;
    const struct location *parent;
    const char *key; /* NULL for an array's item */
    size_t index;
    const char *name; /* of the body or the player here, once it is known */
} location;

#define AT_ROOT(whole) (&(location){.in = (whole)})
#define AT_KEY(at, member) (&(location){.in = (at)->in, .parent = (at), .key = (member)})
#define AT_INDEX(at, item) (&(location){.in = (at)->in, .parent = (at), .index = (item)})

/* Takes a caller's options, which may be NULL. `name` is for when they have none. */
bool document_open(document *in, const tac_load_options *options, const char *name, tac_error *error);

/* These return false. */
__attribute__((format(printf, 2, 3))) bool fail_at(const location *at, const char *format, ...);
__attribute__((format(printf, 3, 4))) bool refuse_at(const location *at, tac_error_code code, const char *format, ...);
bool fail_memory(const location *at);

/* For a failed call that set errno: "<what>: <the system's reason>". */
bool fail_system(const location *at, const char *what, int number);

__attribute__((format(printf, 2, 3))) void warn_at(const location *at, const char *format, ...);

/* A tac_warning_fn that passes on the warnings of a file that a document names. Its user is the location. */
void warn_at_location(void *at, const char *message);

/* Lists of names end with NULL. Returns -1 if the word is NULL or isn't there. */
int names_find(const char *const *names, const char *word);

const char *names_nearest(const char *const *names, const char *word);

/* Writes `"a", "b" or "c"`. */
void names_join(const char *const *names, char *out, size_t size);

/* Warns of an unknown `what`, such as "key", and suggests the nearest known one. */
void warn_unknown(const location *at, const char *what, const char *word, const char *const *known);
void warn_unknown_keys(const json_t *object, const location *at, const char *const *known);

#endif
