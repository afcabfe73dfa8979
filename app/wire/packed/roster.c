#include "wire/packed/roster.h"

#include <stdlib.h>

typedef struct roster_entry {
    tac_body body;
    uint32_t start; /* on a tape, in bytes */
} roster_entry;

static const roster_entry *entries_of(const roster *self)
{
    return (const roster_entry *)self->entries.data;
}

static uint64_t *moves_of(const roster *self)
{
    return (uint64_t *)self->moves.data;
}

void roster_free(roster *self)
{
    jtext_free(&self->entries);
    jtext_free(&self->moves);
}

static int by_slot(const void *a, const void *b)
{
    uint32_t first = ((const roster_entry *)a)->body.index, second = ((const roster_entry *)b)->body.index;
    return (first > second) - (first < second);
}

/* False for a moving body that has no place. */
static bool note_move(roster *self, const tac_world *world, tac_body body)
{
    const roster_entry *found =
        bsearch(&(roster_entry){body, 0}, entries_of(self), self->count, sizeof *found, by_slot);
    if (!found)
        return tac_body_get_def(world, body)->mass == 0;
    moves_of(self)[found - entries_of(self)] = self->tick;
    return found->body.generation == body.generation;
}

void roster_note(roster *self, const tac_world *world)
{
    uint64_t tick = tac_world_get_tick(world);
    if (tick == self->tick)
        return;
    self->is_laid &= tick == self->tick + 1;
    self->tick = tick;
    tac_events events = tac_world_get_events(world);
    for (size_t i = 0; i < events.count; i++)
        self->is_laid &= events.items[i]->type != TAC_EVENT_REMOVED;
    for (tac_body body = {0}; self->is_laid && (body = tac_body_next_moved(world, body)).generation;)
        self->is_laid = note_move(self, world, body);
}

/* The next body from `index` on that has moved since a tick, or else the count. */
static size_t next_moved(const roster *self, size_t index, uint64_t since)
{
    const uint64_t *moves = moves_of(self);
    while (index < self->count && moves[index] <= since)
        index++;
    return index;
}

/* Those that moved since a tick. False if one no longer fits its place. */
static bool fill_in(const roster *self, tape *onto, uint64_t since, const tac_world *world, body_writer *write)
{
    const roster_entry *entries = entries_of(self);
    for (size_t i = next_moved(self, 0, since); i < self->count; i = next_moved(self, i + 1, since)) {
        onto->words.size = entries[i].start;
        write(&onto->writer, world, entries[i].body);
        if (onto->words.size != entries[i + 1].start)
            return false;
    }
    onto->words.size = entries[self->count].start;
    return true;
}

static void lay_out(roster *self, tape *onto, const tac_world *world, body_writer *write)
{
    jtext_clear(&self->entries);
    jtext_clear(&self->moves);
    self->count = 0;
    for (tac_body body = {0}; (body = tac_body_next(world, body)).generation;) {
        roster_entry entry = {body, (uint32_t)onto->words.size};
        write(&onto->writer, world, body);
        if (onto->words.size == entry.start)
            continue;
        jtext_bytes(&self->entries, &entry, sizeof entry);
        jtext_bytes(&self->moves, &(uint64_t){1}, sizeof(uint64_t)); /* so only a tape without this layout lacks it */
        self->count++;
    }
    jtext_bytes(&self->entries, &(roster_entry){.start = (uint32_t)onto->words.size}, sizeof(roster_entry));
    self->layout++;
    self->is_laid = !self->entries.failed && !self->moves.failed;
}

void roster_write(roster *self, tape *onto, const tac_world *world, body_writer *write)
{
    roster_note(self, world);
    size_t start = onto->words.size;
    uint64_t since = onto->left_over.layout == self->layout ? onto->left_over.tick : 0;
    if (!self->is_laid || entries_of(self)->start != start || !fill_in(self, onto, since, world, write)) {
        onto->words.size = start;
        lay_out(self, onto, world, write);
    }
    if (self->is_laid && !onto->words.failed)
        onto->bodies = (tape_stamp){self->layout, self->tick};
}

void roster_find_rests(const roster *self, const tape *from, const tape *to, jtext *runs)
{
    if (!self->is_laid || from->bodies.layout != self->layout || to->bodies.layout != self->layout)
        return;
    const roster_entry *entries = entries_of(self);
    for (size_t first = 0, end; first < self->count; first = end + 1) {
        end = next_moved(self, first, from->bodies.tick);
        if (end > first)
            jtext_bytes(runs, &(tape_run){entries[first].start, entries[end].start, (uint32_t)(end - first)},
                        sizeof(tape_run));
    }
}
