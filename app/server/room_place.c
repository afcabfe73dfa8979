/* A room's present place, on its thread: changing it, resetting it, and keeping its edits. */
#include "server/room_parts.h"
#include "server/scenery.h"
#include "server/spawns.h"
#include "tactus/environment.h"
#include "wire/surroundings.h"

#include <math.h>
#include <string.h>

#define NO_EDITS "{\"version\":1}"

#define STEADY_DISTANCE 0.3f /* metres */

member *room_find_member(room *self, uint64_t ticket, const char *player)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++) {
        member *who = self->seats[i].seated;
        if (who && (player ? strcmp(member_get_address(who).player, player) == 0 : member_get_ticket(who) == ticket))
            return who;
    }
    return NULL;
}

const place *room_get_place(const room *self)
{
    return self->present;
}

static void announce_place(room *self)
{
    const member *live = room_find_member(self, self->present->live, NULL);
    jtext_clear(&self->shared.place);
    place_describe(self->present, live ? member_get_address(live).player : NULL, &self->shared.place);
    self->shared.place_count++;
}

static void announce_environment(room *self)
{
    self->environment_revision = tac_world_get_environment(self->world)->revision;
    jtext_clear(&self->shared.environment);
    surroundings_write(&self->shared.environment, self->world);
    self->shared.environment_count++;
}

static void tell_all(room *self, const char *message)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->seats[i].seated)
            member_send_error(self->seats[i].seated, message);
}

static void save_edits(room *self)
{
    tac_buffer text = {0};
    tac_error error;
    if (!tac_world_save_environment(self->world, &text, &error))
        fprintf(stderr, "tactus: warning: an edit wasn't saved: %s\n", error.message);
    else if (self->present->row && self->present->keeps_edits)
        keeper_keep_edits(self->def.keeper, self->present->row, text.data);
    tac_buffer_free(&text);
}

void room_keep_edits(room *self)
{
    bool behind = store_is_behind(self->saved);
    if (behind && !self->store_was_behind)
        tell_all(self, "edits and settings can't be saved for now. Its disk may be full; it will keep trying");
    self->store_was_behind = behind;
    if (tac_world_get_environment(self->world)->revision == self->environment_revision)
        return;
    announce_environment(self);
    save_edits(self);
}

bool room_reset_now(room *self, tac_error *error)
{
    return scenery_reset(self->present, self->world, error) && cast_reset(&self->cast, self->world, error);
}

static bool set_room(room *self, const place *next, const char *environment, tac_error *error)
{
    tac_command command = TAC_DEF(tac_command, .kind = TAC_COMMAND_SET_ROOM, .immediate = true, .room = next->room,
                                  .environment = environment, .no_floor = next->no_floor);
    return tac_world_submit(self->world, &command, error);
}

/* Edits that can't be read may be a newer version's, so nothing is written over them. */
static bool furnish(room *self, place *next, tac_error *error)
{
    tac_error cause = {0};
    if (next->environment && set_room(self, next, next->environment, &cause))
        return true;
    if (next->environment) {
        fprintf(stderr, "tactus: warning: edits to %s are left out, and new ones won't be saved: %s\n", next->id,
                cause.message);
        tell_all(self,
                 "this place's saved edits can't be read, so they are left as they are, and new ones won't be saved");
        next->keeps_edits = false;
    }
    return set_room(self, next, NO_EDITS, error);
}

/* Whether two captures are in one tracking space: most surfaces are about where they were. */
static bool is_steady(const tac_room *before, const tac_room *after)
{
    const tac_room_info *old = tac_room_get_info(before), *new = tac_room_get_info(after);
    size_t kept = 0;
    for (size_t i = 0; i < old->surface_count; i++) {
        const tac_surface *was = old->surfaces[i];
        bool found = false;
        for (size_t j = 0; j < new->surface_count && !found; j++) {
            tac_vec3 a = was->pose.position, b = new->surfaces[j]->pose.position;
            found = new->surfaces[j]->label == was->label &&hypotf(a.x - b.x, a.z - b.z) < STEADY_DISTANCE;
        }
        kept += found;
    }
    return 4 * kept >= 3 * old->surface_count;
}

static void move_players(room *self, const place *last, bool only_live)
{
    const place *next = self->present;
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++) {
        member *who = self->seats[i].seated;
        self->seats[i].has_origin = false;
        if (!who)
            continue;
        room_choose_spawn(self, i, true);
        if (member_get_ticket(who) == next->live)
            member_pin(who, self->world, tac_room_get_info(next->room)->shift);
        else if (!only_live)
            /* Someone who leaves passthrough may be taking off the headset, and so their head says nothing. */
            member_go_to_spawn(who, self->world, member_get_ticket(who) != last->live);
    }
}

/* The world has the newest edits, which the store lacked when `next` was made. */
static bool take_newest_edits(room *self, place *next, tac_error *error)
{
    tac_buffer edits = {0};
    bool ok = tac_world_save_environment(self->world, &edits, error) && place_set_environment(next, edits.data, error);
    tac_buffer_free(&edits);
    return ok;
}

bool room_change_place(room *self, place **swapped, tac_error *error)
{
    place *next = *swapped, *last = self->present;
    if (last)
        room_keep_edits(self);
    bool same_row = last && last->row && last->keeps_edits && last->row == next->row;
    bool steady = last && next->live && last->live == next->live && is_steady(last->room, next->room);
    /* The world knows its last coordinates, by which it can tell the walls of a symmetric room apart. */
    bool carried = steady && (same_row || !next->environment);
    bool ok = carried ? set_room(self, next, NULL, error)
                      : (!same_row || take_newest_edits(self, next, error)) && furnish(self, next, error);
    if (!ok)
        return false;

    room_adopt_place(self, swapped);
    announce_environment(self);
    if (carried && !same_row)
        save_edits(self);
    /* The new bodies first, so that nobody starts on one. */
    ok = steady || room_reset_now(self, error);
    if (last)
        move_players(self, last, steady);
    if (next->live && !room_find_member(self, next->live, NULL))
        room_note_leaving(self, next->live);
    return ok;
}

void room_adopt_place(room *self, place **swapped)
{
    place *next = *swapped;
    *swapped = self->present;
    self->cast.where = self->present = next;
    announce_place(self);
}

void room_rename_place(room *self, int64_t row, const char *name)
{
    if (row != self->present->row)
        return;
    snprintf(self->present->name, sizeof self->present->name, "%s", name);
    announce_place(self);
}

void room_note_leaving(room *self, uint64_t ticket)
{
    if (ticket != self->present->live)
        return;
    announce_place(self);
    keeper_order(self->def.keeper, &(order){.kind = ORDER_END_LIVE, .ticket = ticket});
}
