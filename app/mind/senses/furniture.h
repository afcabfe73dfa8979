/* What people call furniture, and whether a snapshot has it. */
#ifndef APP_MIND_SENSES_FURNITURE_H
#define APP_MIND_SENSES_FURNITURE_H

#include "mind/senses/english.h"
#include "mind/senses/snapshot.h"

typedef struct furniture_kind {
    const char *words; /* as words_match takes them */
    tac_label label;
    tac_label akin; /* that scanners take it for; or TAC_LABEL_OTHER */
    bool is_seat;   /* so any unlabelled seat may be one */
} furniture_kind;

/* The kind that word `at` names; or NULL. */
const furniture_kind *furniture_named(const word_list *said, size_t at);

/* The best that goes by that name, or NULL. */
const seen_thing *furniture_find(const senses_snapshot *now, const furniture_kind *kind);

/* It also counts props, what was added to the room, and what is too far to be in the snapshot. */
bool furniture_is_here(const senses_snapshot *now, const furniture_kind *kind);

/* Whether a noun of the snapshot, such as what someone sits on, may be called so. */
bool furniture_may_be(const furniture_kind *kind, const char *noun);

#endif
