/* A public struct as a table with a row for each key. One table checks a caller's struct, fills in its defaults, copies
 * it, and reads and writes it as JSON. The tables are in tables.c.
 */
#ifndef TAC_IMPORT_SCHEMA_H
#define TAC_IMPORT_SCHEMA_H

#include "import/assets.h"

typedef enum key_type {
    KEY_FLOAT,
    KEY_FLOATS, /* a list of `count` floats, each within the range */
    KEY_UINT,
    KEY_BOOL,
    KEY_NOT,    /* a bool that the file gives as its opposite, since a default must be zero */
    KEY_ENUM,   /* by `names` */
    KEY_SET,    /* a list of `names`, as a uint64_t with a bit for each */
    KEY_POSE,   /* the range is its position's */
    KEY_TEXT,   /* a pointer to a string of fewer than `count` bytes */
    KEY_COLOR,  /* the same, as "#rrggbb" */
    KEY_JSON,   /* the same, holding an object that `check` accepts; a file has the object itself */
    KEY_TARGET, /* a text, or else a pointer to one vector at `count_offset` */
    KEY_POINTS, /* a pointer to at most `count` vectors, and their number at `count_offset` */
    KEY_STRUCT, /* a pointer to an `inner` */
    KEY_LIST,   /* a pointer to at most `count` of `inner`, and their number at `count_offset`, where zero means one */
    KEY_ASSET,  /* a pointer to a shared `asset`, which a copy retains */
    KEY_AUDIENCE, /* a tac_audience: "nobody", "everybody", a list of names, or {"except": such a list} */
    KEY_FILE,     /* the path of a kind of file that this version can't load; it has no member */
} key_type;

enum {
    KEY_REQUIRED = 1,
    KEY_OR_ZERO = 2,  /* zero is allowed besides the range: as TAC_ZERO, if the default isn't zero */
    KEY_FILLED = 4,   /* a struct that is left out is made, with its defaults; an asset is the built-in one */
    KEY_SPARSE = 8,   /* a struct that keeps its zeros */
    KEY_TERSE = 16,   /* a pose that isn't written when it is the identity */
    KEY_DERIVED = 32, /* zero stays, and stands for a default that the simulation works out */
    KEY_PROSE = 64,   /* a text that may be empty, and have line breaks */
};

typedef struct schema schema;

typedef struct schema_key {
    const char *name;
    size_t offset;
    key_type type;
    unsigned flags;
    float fallback, low, high; /* a fallback is what zero stands for */
    const char *unit;
    size_t count, count_offset;
    const char *const *names;
    const schema *inner;
    const asset_kind *asset;
    const char *wrapper; /* a list is written as {wrapper: [items]}, or as its only item */
    bool (*check)(const json_t *json, const location *at);
} schema_key;

/* The further keys that a struct has for one value of its `kind`. */
typedef struct schema_kind {
    const char *name; /* NULL for the first kind, if that stands for every name that isn't known */
    const schema_key *keys;
} schema_kind;

struct schema {
    size_t size;
    const schema_key *keys; /* these end with a row that has no name */
    const schema_kind *kinds;
    size_t kind_count, kind_offset;
    const char *tag; /* the key whose value names the kind; NULL if it is the one whose name is there as a key */
    bool (*finish)(void *copy, const location *at); /* for the rules that span keys */
};

enum {
    SCHEMA_MAX_SIZE = 512,  /* of a struct */
    SCHEMA_MAX_NAMES = 128, /* of a struct's keys, and of its kinds */
};

/* Checks a caller's struct, where NULL is all zeros. Returns a whole one in a single allocation, or NULL. */
void *schema_copy(const schema *type, const void *given, const location *at);

/* Releases a copy's assets and frees it. A copy of a type that has none may simply be freed. Allows NULL. */
void schema_free(const schema *type, const void *copy);

/* The same as copying, from JSON. `others` names keys that the caller reads itself, and may be NULL. */
void *schema_read(const schema *type, const json_t *json, const char *const *others, const location *at);

/* Reads a KEY_FILE, which always fails: it says whether the file is missing or can't be used. */
bool schema_read_file(const json_t *json, const location *at);

/* Takes what schema_copy made. */
json_t *schema_write(const schema *type, const void *copy);

/* Fails with the key's range. */
bool schema_fail_range(const schema_key *key, double value, const location *at);

/* Members are reached through memcpy, because a row doesn't carry their C types. */
const void *member_pointer(const void *object, size_t offset);
void member_set_pointer(void *object, size_t offset, const void *pointer);
size_t member_count(const void *object, const schema_key *key);
uint32_t member_uint(const void *object, size_t offset);
uint64_t member_bits(const void *object, size_t offset);

/* NULL if the struct has no kinds, or its kind is out of range. */
const schema_kind *schema_kind_of(const schema *type, const void *object);

#endif
