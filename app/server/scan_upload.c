/* A scan that a client sends: a file, or what their headset sees. It is taken on the estate's worker. */
#include "server/belongings/calls.h"
#include "server/keeper_parts.h"
#include "server/scans.h"
#include "server/spawns.h"
#include "wire/failure.h"

#include <string.h>

#define STEM_SIZE (PLACE_NAME_SIZE - 8) /* leaves room for a number */

typedef struct addition {
    api_call *call;
    const char *player; /* NULL unless it is live */
    venue *held;        /* likewise: where they are */
    uint64_t ticket;
    bool has_head;
    tac_vec3 head; /* in their tracking space */
    scan_outcome outcome;
} addition;

static bool find_player(tac_world *world, void *user)
{
    addition *self = user;
    const member *who = room_find_member(self->held->room, 0, self->player);
    tac_player_state state = TAC_DEF(tac_player_state);
    self->ticket = who ? member_get_ticket(who) : 0;
    self->has_head = tac_player_get_state(world, tac_player_find(world, self->player), &state) && state.has_head;
    self->head = spawn_get_tracked_head(&state);
    return false;
}

/* It pins its player, so a host may name only their own. */
static bool find_host(addition *self)
{
    api_call *call = self->call;
    if (!call->who.alone && strcmp(self->player, call->who.user.name) != 0)
        return api_refuse(call, 403, "a live scan must be from your own headset");
    self->held = call_hold_room(call, STANDING_HOST, false);
    if (!self->held)
        return false;
    room_visit(self->held->room, find_player, self);
    return self->ticket || api_refuse(call, 409, "no player called \"%s\" is connected", self->player);
}

static bool go_live(addition *self, const tac_room *scan, const kept_place *row)
{
    tac_error *error = &self->call->error;
    place *made = scans_make_place(self->held->places, row, scan, self->has_head ? &self->head : NULL, error);
    if (made)
        made->live = self->ticket;
    return keeper_enter(self->held->places, made, error);
}

static bool save_scan(addition *self, const tac_room *scan)
{
    api_call *call = self->call;
    char name[STEM_SIZE];
    file_name_get_stem(call->sent.def.file_name, PLACE_LIVE_NAME, name, sizeof name);
    if (!scans_add((depot){call->served->saved, call->who.user.id}, scan, name, self->player, &self->outcome,
                   &call->error)) {
        self->outcome = (scan_outcome){0};
        return false;
    }
    if (self->outcome.dropped)
        parcel_warn(&call->sent, "it shows less of the room than the saved scan, which is kept");
    if (!store_is_lasting(call->served->saved))
        parcel_warn(&call->sent, "it " KEPT_FOR_NOW);
    return true;
}

/* Whoever is looking at the saved copy gets the new one. */
static void refresh_present(venue *held, void *user)
{
    const addition *self = user;
    tac_error error;
    whereabouts now = keeper_look(held->places);
    if (!now.live && place_read_id(PLACE_SCAN, now.id) == self->outcome.row &&
        !keeper_enter(held->places, keeper_prepare(held->places, now.id, 0, &error), &error))
        keeper_warn(held->places, 0, error.message);
}

/* A live scan is of use even if it can't be saved. */
static bool take_scan(addition *self, const tac_room *scan)
{
    api_call *call = self->call;
    bool saved = save_scan(self, scan);
    if (!saved && !self->player)
        return false;
    if (!saved) {
        tac_error warning;
        failure(&warning, call->error.code, "it wasn't saved: %s", call->error.message);
        parcel_warn(&call->sent, warning.message);
    }
    kept_place *row =
        saved ? store_get_place(call->served->saved, call->who.user.id, KEPT_SCAN, self->outcome.row, &call->error)
              : NULL;
    const kept_place unsaved = {.kind = KEPT_SCAN, .name = PLACE_LIVE_NAME, .saved = "", .summary = ""};
    bool ok = self->player ? go_live(self, scan, row ? row : &unsaved) : row != NULL;
    if (self->outcome.replaced)
        lobby_each_running(call->served->rooms, call->who.user.id, refresh_present, self);
    place_write_row(call->reply, row ? row : &unsaved);
    jtext_bool(jtext_key(call->reply, "replaced"), self->outcome.replaced);
    store_free_places(row);
    call->status = ok ? 201 : 500;
    return ok;
}

static bool add_scan(api_call *call)
{
    addition self = {call, .player = address_get(&call->address, "live")};
    const tac_load_options options = parcel_get_options(&call->sent);
    tac_room *scan = tac_room_parse(call->sent.file, call->sent.received, &options, &call->error);
    if (!scan)
        call->status = 422;
    bool ok = scan && (!self.player || find_host(&self)) && take_scan(&self, scan);
    lobby_release(self.held);
    tac_room_release(scan);
    return ok;
}

bool route_add_scan(const request *asked)
{
    const char *live = address_get(&asked->address, "live");
    bool goes_on;
    if (live && !request_is_hosts(asked, &goes_on))
        return goes_on;
    return request_file_call(asked,
                             &(file_call){add_scan, estate_get_worker(asked->served->shared),
                                          !live || (*live && strlen(live) < TAC_NAME_SIZE),
                                          "Say what the file is called, or whose headset made it: /scans?name=FILE or "
                                          "/scans?live=PLAYER",
                                          live ? PLACE_LIVE_NAME : NULL});
}
