#include "base/slots.h"

#include "base/hash.h"

#include <string.h>

static uint32_t hash_name(const char *name)
{
    return (uint32_t)hash_bytes(HASH_START, name, strlen(name));
}

bool slots_add(slots *table, void *item, const char *name, uint32_t *index, uint32_t *generation)
{
    while (table->first_free < table->all.count && table->all.items[table->first_free].item)
        table->first_free++;
    size_t wanted = *generation ? *index : table->first_free;
    while (table->all.count <= wanted)
        if (!array_push(&table->all, (slot){0}))
            return false;
    if (table->all.items[wanted].item)
        return false;

    if (!*generation) {
        table->made = table->made == UINT32_MAX ? 1 : table->made + 1;
        *generation = table->made;
        *index = (uint32_t)wanted;
    }
    table->all.items[wanted] = (slot){item, name, hash_name(name), *generation};
    table->used++;
    return true;
}

void slots_remove(slots *table, uint32_t index)
{
    table->all.items[index] = (slot){0};
    table->used--;
    if (index < table->first_free)
        table->first_free = index;
}

void *slots_get(const slots *table, uint32_t index, uint32_t generation)
{
    if (index >= table->all.count || table->all.items[index].generation != generation)
        return NULL;
    return table->all.items[index].item;
}

void *slots_find(const slots *table, const char *name)
{
    if (!name)
        return NULL;
    uint32_t hash = hash_name(name);
    for (size_t i = 0; i < table->all.count; i++) {
        const slot *candidate = &table->all.items[i];
        if (candidate->name_hash == hash && candidate->item && strcmp(candidate->name, name) == 0)
            return candidate->item;
    }
    return NULL;
}

void *slots_first_from(const slots *table, size_t index)
{
    for (; index < table->all.count; index++)
        if (table->all.items[index].item)
            return table->all.items[index].item;
    return NULL;
}
