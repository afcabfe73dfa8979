#include "server/boards/onlookers.h"

#include <string.h>

void onlookers_add(onlookers *self, member *who)
{
    if (self->count == TAC_MAX_PLAYERS)
        return;
    self->progress[self->count] = 0;
    self->all[self->count++] = who;
}

void onlookers_remove(onlookers *self, const member *who)
{
    for (size_t i = 0; i < self->count; i++) {
        if (self->all[i] != who)
            continue;
        self->all[i] = self->all[--self->count];
        self->progress[i] = self->progress[self->count];
    }
}

jtext *onlookers_draft(onlookers *self, const char *type)
{
    jtext_clear(&self->draft);
    jtext_open(&self->draft, '{');
    jtext_string(jtext_key(&self->draft, "type"), type);
    return &self->draft;
}

void onlookers_send(onlookers *self, member *only)
{
    jtext_close(&self->draft, '}');
    if (self->draft.failed)
        return;
    if (only)
        member_send_object(only, self->draft.data, self->draft.size);
    for (size_t i = 0; !only && i < self->count; i++)
        member_send_object(self->all[i], self->draft.data, self->draft.size);
}

void onlookers_send_at(onlookers *self, uint32_t progress)
{
    jtext_close(&self->draft, '}');
    for (size_t i = 0; !self->draft.failed && i < self->count; i++)
        if (self->progress[i] == progress)
            member_send_object(self->all[i], self->draft.data, self->draft.size);
}

void onlookers_warn(onlookers *self, const char *only, const char *message)
{
    for (size_t i = 0; i < self->count; i++)
        if (!only || strcmp(member_get_address(self->all[i]).player, only) == 0)
            member_send_error(self->all[i], message);
}
