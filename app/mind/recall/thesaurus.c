#include "mind/recall/thesaurus.h"

#include <pthread.h>
#include <string.h>

#define MAX_ENTRIES 8000 /* about 5,000 are used */

typedef struct thesaurus_entry {
    uint64_t hash;
    uint16_t line, sense; /* where each starts among the entries */
    bool is_category, is_translation;
} thesaurus_entry;

/* The tables as hashes, in their order. It is made once, and is constant from then on. */
static struct {
    pthread_mutex_t lock;
    size_t count;
    thesaurus_entry entries[MAX_ENTRIES];
} compiled = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void take_hash(void *hash, const word_stem *stem, const char *plain)
{
    (void)plain;
    *(uint64_t *)hash = stem->pair ? stem->pair : stem->hash;
}

static void compile_line(stemmer *tools, const char *text, bool is_translation)
{
    const char *colon = strchr(text, ':');
    thesaurus_entry entry = {.line = (uint16_t)compiled.count, .is_translation = is_translation};
    for (const char *at = text; *at && compiled.count < MAX_ENTRIES; at += strspn(at, " /:")) {
        size_t size = strcspn(at, " /:");
        if (at == text || at[-1] != '/')
            entry.sense = (uint16_t)compiled.count;
        entry.is_category = colon && at < colon;
        stemmer_read(tools, at, size, take_hash, &entry.hash);
        compiled.entries[compiled.count++] = entry;
        at += size;
    }
}

static void compile_once(stemmer *tools)
{
    const char *const *const tables[] = {thesaurus_people, thesaurus_things, thesaurus_life, thesaurus_translations};
    pthread_mutex_lock(&compiled.lock);
    bool needed = compiled.count == 0;
    for (size_t i = 0; needed && i < sizeof tables / sizeof *tables; i++)
        for (const char *const *line = tables[i]; *line; line++)
            compile_line(tools, *line, tables[i] == thesaurus_translations);
    pthread_mutex_unlock(&compiled.lock);
}

static kinship relate(const thesaurus_entry *a, const thesaurus_entry *b)
{
    return a->sense == b->sense ? KIN_SYNONYM : a->is_category || b->is_category ? KIN_CATEGORY : KIN_SIBLING;
}

static bool visit_lines(uint64_t hash, bool translates, kin_visitor *visit, void *user)
{
    const thesaurus_entry *all = compiled.entries, *end = all + compiled.count;
    bool found = false;
    for (const thesaurus_entry *own = all; own < end; own++) {
        if (own->hash != hash)
            continue;
        found = true;
        for (const thesaurus_entry *other = &all[own->line]; other < end && other->line == own->line; other++)
            visit(user, other->hash, relate(own, other));
        if (translates && own->is_translation && all[own->line].hash != hash)
            visit_lines(all[own->line].hash, false, visit, user);
    }
    return found;
}

bool thesaurus_visit(stemmer *tools, uint64_t hash, kin_visitor *visit, void *user)
{
    compile_once(tools);
    return visit_lines(hash, true, visit, user);
}

void thesaurus_visit_further(bool (*is_near)(void *user, uint64_t hash), kin_visitor *visit, void *user)
{
    const thesaurus_entry *all = compiled.entries, *end = all + compiled.count;
    for (const thesaurus_entry *own = all; own < end; own++) {
        if (own->is_translation || !is_near(user, own->hash))
            continue;
        for (const thesaurus_entry *other = &all[own->line]; other < end && other->line == own->line; other++)
            if (relate(own, other) > KIN_SIBLING)
                visit(user, other->hash, KIN_DISTANT);
    }
}
