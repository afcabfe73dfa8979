/* Sets of props' indices, as bits: always in order, and never allocated. A zeroed one is empty. */
#ifndef TAC_PROPS_SETS_H
#define TAC_PROPS_SETS_H

#include "tactus/world.h"

#include <string.h>

typedef struct index_set {
    uint64_t words[TAC_MAX_BODIES / 64];
    size_t used; /* no word from this one on has a bit */
} index_set;

static inline void index_set_put(index_set *set, size_t index, bool member)
{
    uint64_t bit = UINT64_C(1) << index % 64, *bits = &set->words[index / 64];
    *bits = member ? *bits | bit : *bits & ~bit;
    if (member && index / 64 >= set->used)
        set->used = index / 64 + 1;
    while (set->used > 0 && !set->words[set->used - 1])
        set->used--;
}

/* TAC_MAX_BODIES if there is none. */
static inline size_t index_set_first_from(const index_set *set, size_t from)
{
    uint64_t wanted = UINT64_MAX << from % 64;
    for (size_t i = from / 64; i < set->used; i++, wanted = UINT64_MAX)
        if (set->words[i] & wanted)
            return i * 64 + (size_t)__builtin_ctzll(set->words[i] & wanted);
    return TAC_MAX_BODIES;
}

/* Leaves `from` empty. */
static inline void index_set_move(index_set *to, index_set *from)
{
    memcpy(to->words, from->words, (to->used > from->used ? to->used : from->used) * sizeof *to->words);
    memset(from->words, 0, from->used * sizeof *from->words);
    to->used = from->used;
    from->used = 0;
}

#endif
