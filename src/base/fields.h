/* Describes the members of a struct that changes as a world runs, so that saving and restoring it needs no code.
 *
 * A member's name is its key in a saved world: to rename one needs a migration. A key that a saved world lacks leaves
 * the member as it was made, so adding one needs none.
 */
#ifndef TAC_BASE_FIELDS_H
#define TAC_BASE_FIELDS_H

#include <stddef.h>

typedef enum field_type {
    FIELD_END,
    FIELD_FLOATS,      /* any member made only of floats: one, a vector, a pose, or an array of those */
    FIELD_SOME_FLOATS, /* a long array of those, saved without the zeros at its end */
    FIELD_DOUBLE,
    FIELD_BOOL,
    FIELD_UINTS,  /* any member made only of uint32_t: one, an enum, a handle, or an array of those */
    FIELD_TEXT,   /* an array of char that holds a string */
    FIELD_STRUCT, /* a struct with fields of its own, or an array of them */
} field_type;

typedef struct field {
    const char *name;
    field_type type;
    size_t offset, size;
    const struct field *inner;
    size_t inner_size;
} field;

#define FIELD(owner, member, type) FIELD_NESTED(#member, owner, member, type, NULL, 0)
#define FIELD_OF(owner, member, inner_type, inner) FIELD_AS(#member, owner, member, inner_type, inner)
#define FIELD_AS(name, owner, member, inner_type, inner)                                                               \
    FIELD_NESTED(name, owner, member, FIELD_STRUCT, inner, sizeof(inner_type))
#define FIELD_NESTED(name, owner, member, type, inner, inner_size)                                                     \
    {                                                                                                                  \
        (name), type, offsetof(owner, member), sizeof(((owner *)0)->member), inner, inner_size                         \
    }

#endif
