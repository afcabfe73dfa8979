/* A place has one set of edits, however many of its owner's rooms show it: each gets those that are made in another. */
#include "server/keeper_parts.h"
#include "server/lobby/lobby.h"
#include "tactus/environment.h"

#include <string.h>

void keeper_keep_edits(keeper *self, int64_t row, const char *edits)
{
    bool is_echo = self->followed.data && strcmp(self->followed.data, edits) == 0;
    tac_buffer_free(&self->followed);
    if (is_echo)
        return;
    store_set_edits(self->kept.saved, self->kept.owner, row, edits);
    self->edited_row = row;
    worker_remind(estate_get_worker(self->shared), &self->chores);
}

typedef struct spreading {
    const keeper *source;
    keeper *follower;
    int64_t row;
    kept_place *newest; /* read once a room needs it */
} spreading;

static bool follow_edits(tac_world *world, void *user)
{
    spreading *self = user;
    keeper *follower = self->follower;
    const place *present = room_get_place(follower->served);
    const tac_command command =
        TAC_DEF(tac_command, .kind = TAC_COMMAND_SET_ROOM, .immediate = true, .room = present->room,
                .environment = self->newest->edits, .no_floor = present->no_floor);
    if (present->row != self->row || !present->keeps_edits || !tac_world_submit(world, &command, NULL))
        return false;
    tac_buffer_free(&follower->followed);
    tac_world_save_environment(world, &follower->followed, NULL);
    return true;
}

static void spread_to(venue *held, void *user)
{
    spreading *self = user;
    const depot kept = self->source->kept;
    if (held->places == self->source || keeper_look(held->places).row != self->row)
        return;
    if (!self->newest)
        store_get_places(kept.saved, kept.owner, (kept_filter){.id = self->row}, &self->newest, NULL);
    self->follower = held->places;
    if (self->newest && self->newest->edits[0])
        room_visit(held->room, follow_edits, self);
}

/* Its own room may have gone by now. */
void keeper_spread_edits(keeper *self)
{
    spreading news = {self, .row = atomic_exchange(&self->edited_row, 0)};
    lobby *rooms = estate_get_lobby(self->shared);
    if (news.row && rooms)
        lobby_each_running(rooms, self->kept.owner, spread_to, &news);
    store_free_places(news.newest);
}
