/* What a persona is reminded of by some words: the part of the prompt that holds their memory. It waits for the file.
 *
 *     char *known = recall_write(theirs, &(recall_cue){.words = "What's my dog called?", .context = last_lines},
 * &error); free(known);
 *
 * It searches memories, facts, the journal, and what was said too long ago to be in the prompt. docs/memory.md says
 * how.
 */
#ifndef APP_MIND_RECALL_H
#define APP_MIND_RECALL_H

#include "mind/company.h"
#include "store/conversation.h"
#include "store/memories.h"

#define RECALL_BUDGET 3000       /* bytes, or about 800 tokens */
#define RECALL_WIDE_BUDGET 12000 /* for a context that has room */

typedef struct recall_cue {
    const char *words;   /* what was just said, or what the model searches for. May be NULL */
    const char *context; /* the two or three lines before, for "and how old is she?". May be NULL */
    const char *speaker; /* the name of whoever "I" is; NULL for the user */
    int64_t before_line; /* the oldest line that the prompt has anyway: only earlier ones are searched. Zero for none */
    size_t budget;       /* the most bytes to write; zero for RECALL_BUDGET */
    size_t wide_budget;  /* the most instead, for a question about somebody that nothing clearly answers; may be zero */
    bool only_relevant;  /* for a search: otherwise the locked, the most used and the newest fill the space left */
    /* May be NULL. If it has anybody, all that is recalled is what came from them, and this gathering's lines in
     * `room`. */
    const company *visitors;
    const char *room;
} recall_cue;

/* Text for a prompt: a heading, and then an item a line, with the best first, so that lines may be cut from its end.
 * Empty if nothing is known. Each memory starts with its id, as in "[12]", by which the model can correct or forget it.
 * Counts a use of those that matched best. NULL on failure. */
char *recall_write(persona_ref who, const recall_cue *cue, tac_error *error);

/* For the user's own searches, which count no use. Each frees what doesn't match, and returns the rest: memories with
 * the best first, and lines, which must have every word, in their order. False if memory ran out. */
bool recall_filter_memories(kept_memory **list, const char *words);
bool recall_filter_lines(kept_line **list, const char *words);

/* Whether a name matches as a line would. Any does for no words. */
bool recall_has_words(const char *name, const char *words);

#endif
