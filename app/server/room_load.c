/* A room that can't keep up, on its thread: its people are told, and one that has all but stopped drops some props. */
#include "server/access/gatehouse.h"
#include "server/room_parts.h"
#include "server/site.h"

#include <string.h>

/* In seconds of processor time, which a busy machine doesn't add to. No build takes this long over a sound room. */
#define STALLED_TICK 0.25
#define STALL 2.0
#define MOST_FOR_ONE_TICK 1.0 /* so that one alone removes nothing */

static bool is_of_place(const place *where, const char *name)
{
    for (size_t i = 0; i < where->body_count; i++)
        if (strcmp(where->bodies[i]->name, name) == 0)
            return true;
    return false;
}

/* What sleeps costs nothing. Returns whether there were any. */
static bool remove_restless_props(room *self)
{
    bool any = false;
    for (tac_body each = tac_body_next(self->world, (tac_body){0}); each.generation;
         each = tac_body_next(self->world, each)) {
        const tac_body_def *def = tac_body_get_def(self->world, each);
        tac_body_state state = TAC_DEF(tac_body_state);
        tac_body_get_state(self->world, each, &state);
        if (def->mass > 0 && !state.asleep && !state.holders && !state.socketed &&
            !is_of_place(self->present, def->name))
            any |= tac_body_destroy(self->world, each);
    }
    return any;
}

static void relieve(room *self)
{
    self->stalled = 0;
    if (!gatehouse_has_accounts(self->def.services->served->gate) || !remove_restless_props(self))
        return;
    for (const seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending)
            member_send_error(each->attending,
                              "the room had stalled, so the added props that were moving have been removed");
}

static void tell_of_load(seat *to, bool overloaded)
{
    uint64_t ticket = member_get_ticket(to->attending);
    if (overloaded == (to->warned == ticket))
        return;
    to->warned = overloaded ? ticket : 0;
    jtext text = {0};
    jtext_open(&text, '{');
    jtext_string(jtext_key(&text, "type"), "load");
    jtext_bool(jtext_key(&text, "overloaded"), overloaded);
    jtext_close(&text, '}');
    room_send_once(to->attending, &text);
}

void room_tick_world(room *self)
{
    if (self->stalled >= STALL)
        relieve(self);
    double began = pool_get_effort();
    tac_world_tick(self->world);
    double cost = pool_get_effort() - began;
    self->stalled = cost > STALLED_TICK ? self->stalled + fmin(cost, MOST_FOR_ONE_TICK) : 0;
    for (seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending && !each->person.asker.alone)
            tell_of_load(each, self->job.overloaded);
}
