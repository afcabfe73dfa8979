/* What a persona knows: memories, facts about people, and a journal. mind/recall.h searches them. All of these wait for
 * the file, and their errors are worded so that a model can be given them.
 *
 *     kept_memory fact = {.kind = MEMORY_FACT, .about = "Ada", .text = "Ada's dog is called Biscuit."};
 *     store_add_memory(theirs, &fact, NULL, &error);
 */
#ifndef APP_STORE_MEMORIES_H
#define APP_STORE_MEMORIES_H

#include "store/personas.h"

#define STORE_MAX_MEMORIES 1000 /* of each kind, for each persona */
#define MEMORY_TEXT_SIZE 1001
#define JOURNAL_TEXT_SIZE 4001

/* Stored as its number: add only at the end. */
typedef enum memory_kind {
    MEMORY_PLAIN,
    MEMORY_FACT,
    MEMORY_JOURNAL,
    MEMORY_KIND_COUNT
} memory_kind;

#define MEMORY_ALL_KINDS ((1U << MEMORY_KIND_COUNT) - 1)

/* Texts that are read are never NULL. */
typedef struct kept_memory {
    struct kept_memory *next;
    int64_t id; /* among all kinds, and never used again */
    memory_kind kind;
    bool locked; /* never dropped to make room, and only the user may change or remove it */
    int64_t uses;
    int64_t time, used; /* when it was written, and last recalled or changed: seconds since 1970 */
    /* Whom a fact is about. Empty for the user, so that it follows a change of their name: NULL, their name, "me",
     * "user" and "player" are all stored as that. */
    const char *about;
    const char *text;
    store_user subject; /* the visitor whom it is about or came from, and goes with; zero for the persona's owner */
} kept_memory;

typedef enum memory_author {
    MEMORY_BY_MODEL,
    MEMORY_BY_USER
} memory_author;

/* Newest first. `kinds` has 1 << each. `*found` is NULL if there are none. */
bool store_get_memories(persona_ref who, unsigned kinds, kept_memory **found, tac_error *error);
void store_free_memories(kept_memory *list);

/* Sets `id`. If one of its kind says the same in nearly the same words, that one counts a use instead and keeps the
 * fuller wording, and `*merged` is set, which may be NULL. At the cap, the unlocked one that is least used, and longest
 * ago, makes room; TAC_ERROR_LIMIT if all are locked. */
bool store_add_memory(persona_ref who, kept_memory *memory, bool *merged, tac_error *error);

/* What is NULL stays as it is. Only the user may lock or unlock. */
typedef struct memory_change {
    const char *text, *about;
    const bool *locked;
} memory_change;

/* For the model, a locked one gives TAC_ERROR_INVALID. */
bool store_change_memory(persona_ref who, int64_t id, memory_change edit, memory_author author, tac_error *error);
bool store_remove_memory(persona_ref who, int64_t id, memory_author author, tac_error *error);

/* For the user: the locked ones go too. */
bool store_clear_memories(persona_ref who, memory_kind kind, tac_error *error);

/* Counts a use of each. */
bool store_use_memories(persona_ref who, const int64_t *ids, size_t count, tac_error *error);

#endif
