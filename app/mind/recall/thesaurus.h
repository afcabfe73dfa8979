/* Which everyday words go together, so that "my puppy" finds "Ada's dog". */
#ifndef APP_MIND_RECALL_THESAURUS_H
#define APP_MIND_RECALL_THESAURUS_H

#include "store/stems.h"

/* Weakest first. */
typedef enum kinship {
    KIN_NONE,
    KIN_DISTANT,  /* pet and poodle: a member of a category that is itself a member, or the other way about */
    KIN_SIBLING,  /* dog and cat */
    KIN_CATEGORY, /* dog and pet */
    KIN_ALIKE,    /* in spelling */
    KIN_SYNONYM,  /* dog and puppy, or perro */
    KIN_SAME,
    KIN_COUNT
} kinship;

typedef void kin_visitor(void *user, uint64_t hash, kinship how);

/* Gives the words that go with the one of this hash, some more than once. For any thread. False if there are none. */
bool thesaurus_visit(stemmer *tools, uint64_t hash, kin_visitor *visit, void *user);

/* Gives the categories and members of each word that `is_near` picks out, as distant kin. Call the other first. */
void thesaurus_visit_further(bool (*is_near)(void *user, uint64_t hash), kin_visitor *visit, void *user);

/* The tables, which end in NULL.
 *
 *     "pet/animal: dog/puppy cat guinea_pig"
 *
 * Words for a category come before the colon, and its members after. '/' joins synonyms, and '_' the two words of a
 * phrase. A translation is a list of synonyms, whose first is English and lends its kin to the others. */
extern const char *const thesaurus_people[], *const thesaurus_things[], *const thesaurus_life[],
                                                                            *const thesaurus_translations[];

#endif
