#include "wire/packed/packer.h"

#include "wire/packets.h"

#include <stdlib.h>
#include <string.h>

void packer_free(packer *self)
{
    for (size_t i = 0; i <= PACKER_SLOTS && self->frames[i]; i++) {
        tape_free(&self->frames[i]->values);
        free(self->frames[i]);
    }
    for (baseline *each = self->baselines; each < self->baselines + PACKER_SLOTS; each++) {
        jtext_free(&each->state.trends);
        jtext_free(&each->state.widths);
        jtext_free(&each->bits);
    }
    roster_free(&self->bodies);
    jtext_free(&self->rests);
    jtext_free(&self->spoilt);
    memset(self, 0, sizeof *self);
}

bool packer_has(const packer *self, uint64_t tick)
{
    return self->newest && self->newest->tick == tick;
}

jtext *packer_record(packer *self, uint64_t tick)
{
    taped_tick **slot = self->frames;
    while (*slot && (*slot)->holders > 0)
        slot++;
    if (!*slot)
        *slot = calloc(1, sizeof **slot);
    self->newest = *slot;
    self->recordings++;
    jtext_clear(&self->spoilt);
    if (!self->newest)
        return &self->spoilt;
    self->newest->tick = tick;
    return tape_begin(&self->newest->values);
}

void packer_release(baseline **held)
{
    if (*held && --(*held)->holders == 0)
        (*held)->frame->holders--;
    *held = NULL;
}

static unsigned gap_between(const taped_tick *before, const taped_tick *after)
{
    uint64_t ticks = after->tick - before->tick;
    return ticks == 0 || ticks > UINT8_MAX ? UINT8_MAX : (unsigned)ticks;
}

/* The one that another client has been brought to in the same way, or else a new one. */
static baseline *follow(packer *self, const baseline *from)
{
    uint64_t lineage[4] = {self->recordings};
    if (from)
        memcpy(lineage + 1, from->lineage, sizeof lineage - sizeof *lineage);
    baseline *spare = NULL;
    for (baseline *each = self->baselines; each < self->baselines + PACKER_SLOTS; each++) {
        if (each->holders > 0 && memcmp(each->lineage, lineage, sizeof lineage) == 0)
            return each;
        spare = spare || each->holders > 0 ? spare : each;
    }
    if (!spare)
        return NULL;
    memcpy(spare->lineage, lineage, sizeof lineage);
    spare->frame = self->newest;
    spare->frame->holders++;
    spare->state.values = &spare->frame->values;
    spare->state.gap = from ? gap_between(from->frame, spare->frame) : 0;
    jtext_clear(&spare->bits);
    jtext_clear(&self->rests);
    if (from)
        roster_find_rests(&self->bodies, &from->frame->values, &spare->frame->values, &self->rests);
    changes_write(&spare->bits, from ? &from->state : NULL, &spare->state, &self->rests);
    return spare;
}

/* Seven bits in each byte, the lowest first. */
static void put_varint(jtext *message, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        jtext_bytes(message, &(unsigned char){(unsigned char)(value | 0x80)}, 1);
    jtext_bytes(message, &(unsigned char){(unsigned char)value}, 1);
}

void packer_write(packer *self, baseline **held, jtext *message, int64_t seq, const jtext *events)
{
    baseline *next = self->newest ? follow(self, *held) : NULL;
    if (next)
        next->holders++;
    packer_release(held);
    *held = next;
    if (!next || next->bits.failed || events->failed) {
        packer_release(held);
        message->failed = true;
        return;
    }
    jtext_bytes(message, (unsigned char[]){PACKET_FRAME, (unsigned char)next->state.gap}, 2);
    put_varint(message, seq < 0 ? 0 : (uint64_t)seq + 1);
    put_varint(message, events->size);
    jtext_bytes(message, events->data, events->size);
    jtext_bytes(message, next->bits.data, next->bits.size);
}
