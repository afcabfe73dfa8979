/* A store with one persona, for tests of what personas keep. */
#ifndef TESTS_SUPPORT_PERSONA_H
#define TESTS_SUPPORT_PERSONA_H

#include "store/conversation.h"
#include "store/memories.h"
#include "support/check.h"

/* Kai's, in `folder`, or in memory for NULL. Close its `kept`. */
static inline persona_ref open_persona(const char *folder)
{
    tac_error error;
    kept_persona kai;
    store *kept = store_open(folder, &error);
    assert_ok(kept && store_get_persona_for(kept, STORE_LOCAL_USER, "kai", &kai, &error), &error);
    return (persona_ref){kept, STORE_LOCAL_USER, kept ? kai.id : 0};
}

static inline int64_t add_memory(persona_ref who, kept_memory memory)
{
    tac_error error;
    assert_ok(store_add_memory(who, &memory, NULL, &error), &error);
    return memory.id;
}

static inline int64_t add_line(persona_ref who, kept_line line)
{
    tac_error error;
    assert_ok(store_put_line(who, &line, &error), &error);
    return line.id;
}

#endif
