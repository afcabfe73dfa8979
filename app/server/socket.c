#include "server/access/gatehouse.h"
#include "server/boards/videos.h"
#include "server/http.h"
#include "server/socket_parts.h"
#include "wire/clock.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SOCKETS 8 /* for one account */
#define MAX_ADMIN_SOCKETS 128
#define SILENT_BEATS 12   /* after which they let go. Counted, so that the server's own stall isn't taken for silence */
#define CLOSING_SECONDS 2 /* for which a close frame waits for a client that isn't reading */
#define BEATS_TO_CHECK 4  /* sessions and guests expire with no news */

/* In bytes, of which each message costs some more. */
#define TRAFFIC_AT_ONCE (32 << 20)
#define TRAFFIC_EACH_SECOND (3 << 20)
#define MESSAGE_COST 1024

/* ---- Leaving ---- */

static void leave_room(client *self)
{
    task_release((task *)self->waiting);
    if (self->who)
        room_leave(self->hall->room, self->who);
    lobby_release(self->hall);
    self->waiting = NULL;
    self->hall = NULL;
    self->who = NULL;
}

void socket_turn_out(client *self, close_code code, const char *reason)
{
    if (self->close_code)
        return;
    self->close_code = (int)code;
    snprintf(self->close_reason, sizeof self->close_reason, "%s", reason);
    leave_room(self);
    lws_callback_on_writable(self->wsi);
    lws_set_timeout(self->wsi, PENDING_TIMEOUT_USER_OK, CLOSING_SECONDS);
}

void socket_close(client *self)
{
    if (!self)
        return;
    client **link = &self->all->first;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;
    leave_room(self);
    courier_destroy(self->post);
    tac_reader_destroy(self->reader);
    free(self);
}

void sockets_stop(sockets *all)
{
    all->stopping = true;
    for (client *each = all->first; each; each = each->next)
        socket_turn_out(each, CLOSE_STOPPING, "the server is stopping");
}

/* ---- Their right to be here ---- */

static bool is_same_person(const occupant *a, const occupant *b)
{
    return a->rank == b->rank && a->muted == b->muted && a->asker.user.role == b->asker.user.role &&
           strcmp(a->asker.user.display_name, b->asker.user.display_name) == 0 && strcmp(a->title, b->title) == 0;
}

void socket_update(client *self, const occupant *person)
{
    if (self->who && !is_same_person(person, &self->person) && !room_update(self->hall->room, self->who, person))
        socket_turn_out(self, CLOSE_TRY_LATER, "the server ran out of memory");
    self->person = *person;
}

static void check(client *self)
{
    site *served = self->all->served;
    occupant now = self->person;
    bool signed_in = gatehouse_refresh(served->gate, &now.asker);
    lobby_admit(served->rooms, self->room_id, &now);
    if (self->who && !now.title[0])
        socket_turn_out(self, CLOSE_NO_ROOM, "the room has been deleted or closed");
    else if (!signed_in)
        socket_turn_out(self, CLOSE_SIGNED_OUT, "you are no longer signed in");
    else if (now.rank == STANDING_NONE && self->who)
        socket_turn_out(self, CLOSE_REMOVED, "you may no longer be in this room");
    else if (now.rank == STANDING_NONE)
        socket_turn_out(self, CLOSE_NO_ROOM, "there is no such room, or you may not enter it");
    else
        socket_update(self, &now);
}

static void check_all(sockets *all)
{
    all->gate_revision = gatehouse_get_revision(all->served->gate);
    all->lobby_revision = all->served->rooms->revision;
    for (client *each = all->first; each; each = each->next)
        if (!each->close_code)
            check(each);
    videos_check_screens(all->served->videos, all->served->rooms);
}

void sockets_check(sockets *all)
{
    if (all->gate_revision != gatehouse_get_revision(all->served->gate) ||
        all->lobby_revision != all->served->rooms->revision)
        check_all(all);
}

/* ---- Arriving ---- */

/* Has a room built for a socket. */
typedef struct summons {
    task work;
    lobby *rooms;
    char id[ROOM_ID_SIZE];
    venue *held;
    tac_error error;
    atomic_bool answered; /* before the loop is woken, unlike the task's `done` */
} summons;

static void summon(task *work)
{
    summons *self = (summons *)work;
    self->held = lobby_hold(self->rooms, self->id, &self->error);
    self->answered = true;
    self->rooms->def.wake(self->rooms->def.user);
}

static void free_summons(task *work)
{
    lobby_release(((summons *)work)->held);
    free(work);
}

static void wait_for_room(client *self)
{
    lobby *rooms = self->all->served->rooms;
    self->waiting = malloc(sizeof *self->waiting);
    if (self->waiting) {
        *self->waiting = (summons){.work = {.run = summon, .destroy = free_summons, .owners = 1}, .rooms = rooms};
        memcpy(self->waiting->id, self->room_id, sizeof self->room_id);
    }
    if (!self->waiting || !worker_submit(rooms->builder, &self->waiting->work))
        socket_turn_out(self, CLOSE_TRY_LATER, "too many rooms are being started");
}

/* Alone, everybody has the one account. */
static bool has_too_many(const client *self)
{
    const caller *asker = &self->person.asker;
    int count = 0;
    for (const client *each = self->all->first; each; each = each->next)
        count += !each->close_code && each->person.asker.user.id == asker->user.id &&
                 (each == self || !each->who || strcmp(each->room_id, self->room_id) != 0);
    return !asker->alone && count > (asker->user.role >= ROLE_ADMIN ? MAX_ADMIN_SOCKETS : MAX_SOCKETS);
}

/* Takes over the hold. Their last socket may be dead, and not know it yet. */
static void enter(client *self, venue *held)
{
    self->hall = held;
    close_code missed = room_find_missed_code(held->room, &self->person.asker, self->key);
    if (missed != CLOSE_NONE) {
        socket_turn_out(self, missed, missed == CLOSE_REMOVED ? REMOVED_REASON : REPLACED_REASON);
        return;
    }
    const member *last = room_find_double(held->room, &self->person.asker, self->key);
    for (client *each = self->all->first; last && each; each = each->next)
        if (each->who == last)
            socket_turn_out(each, CLOSE_REPLACED, REPLACED_REASON);
    tac_error error;
    self->who = room_join(held->room, &self->person, self->key, &self->wired, &error);
    if (!self->who) {
        socket_turn_out(self, CLOSE_TRY_LATER, error.message);
        return;
    }
    courier_serve(self->post, self->who, self->wired);
    room_let_in(held->room, self->who);
}

static void end_waiting(client *self)
{
    summons *asked = self->waiting;
    venue *held = asked->held;
    asked->held = NULL;
    if (!held) {
        fprintf(stderr, "tactus: warning: the room %s wasn't started: %s\n", asked->id, asked->error.message);
        socket_turn_out(self, CLOSE_TRY_LATER, "the room can't be started now");
        return;
    }
    self->waiting = NULL;
    task_release(&asked->work);
    enter(self, held);
}

/* One that is too long reads as "?", which is no room's id and no key. */
static void read_query(struct lws *wsi, const char *name, char *value, size_t size)
{
    char pair[256];
    size_t length = strlen(name);
    for (int i = 0; lws_hdr_fragment_length(wsi, WSI_TOKEN_HTTP_URI_ARGS, i) > 0; i++) {
        bool whole = lws_hdr_copy_fragment(wsi, pair, sizeof pair, WSI_TOKEN_HTTP_URI_ARGS, i) >= 0;
        if (!whole || (strncmp(pair, name, length) == 0 && (size_t)snprintf(value, size, "%s", pair + length) >= size))
            snprintf(value, size, "?");
    }
}

static void arrive(client *self)
{
    if (self->all->stopping)
        socket_turn_out(self, CLOSE_STOPPING, "the server is stopping");
    else
        check(self);
    if (!self->close_code && has_too_many(self))
        socket_turn_out(self, CLOSE_TOO_MUCH, "your account is in too many rooms at once");
    if (self->close_code)
        return;
    venue *held = lobby_hold_running(self->all->served->rooms, self->room_id);
    if (held)
        enter(self, held);
    else
        wait_for_room(self);
}

client *socket_open(sockets *all, struct lws *wsi)
{
    sockets_check(all);
    client *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->all = all;
    self->next = all->first;
    all->first = self;
    self->wsi = wsi;
    self->post = courier_create(wsi);
    self->reader = message_create_reader(NULL);
    if (!self->post || !self->reader) {
        socket_close(self);
        return NULL;
    }
    memcpy(self->room_id, MAIN_ROOM, sizeof MAIN_ROOM);
    read_query(wsi, "room=", self->room_id, sizeof self->room_id);
    read_query(wsi, "rejoin=", self->key, sizeof self->key);
    http_identify(wsi, all->served, &self->person.asker);
    arrive(self);
    return self;
}

/* ---- While they are here ---- */

void sockets_attend(sockets *all)
{
    sockets_check(all);
    for (client *each = all->first; each; each = each->next) {
        if (each->waiting && each->waiting->answered)
            end_waiting(each);
        uint64_t count = each->who ? room_count_ticks(each->hall->room) : each->tick_count;
        if (count != each->tick_count)
            lws_callback_on_writable(each->wsi);
        each->tick_count = count;
    }
}

void sockets_beat(sockets *all)
{
    if (++all->beats % BEATS_TO_CHECK == 0) {
        check_all(all);
        lobby_tidy(all->served->rooms);
    }
    for (client *each = all->first; each; each = each->next)
        if (each->who && ++each->silent_beats == SILENT_BEATS)
            room_let_go(each->hall->room, each->who);
}

void socket_note_pong(client *self)
{
    self->silent_beats = 0;
}

void socket_receive(client *self, const char *piece, size_t size)
{
    bool last = lws_is_final_fragment(self->wsi);
    self->silent_beats = 0;
    if (!allowance_spend(&self->traffic, (double)size + MESSAGE_COST, TRAFFIC_AT_ONCE, TRAFFIC_EACH_SECOND,
                         clock_now()))
        socket_turn_out(self, CLOSE_TOO_MUCH, "this client has sent far too much");
    if (size > 0 && self->received + size <= MESSAGE_MAX_SIZE)
        memcpy(self->incoming + self->received, piece, size);
    size_t whole = self->received + size;
    self->received = last ? 0 : whole;
    sockets_check(self->all);
    if (!last || !self->who)
        return;

    if (whole > MESSAGE_MAX_SIZE)
        member_send_error(self->who, "a message may have at most 64 KiB");
    else if (lws_frame_is_binary(self->wsi))
        courier_receive(self->post, self->incoming, whole);
    else
        socket_take_message(self, whole);
}

bool socket_send(client *self)
{
    if (!self->close_code)
        return courier_send(self->post);
    lws_close_reason(self->wsi, (enum lws_close_status)self->close_code, (unsigned char *)self->close_reason,
                     strlen(self->close_reason));
    return false;
}
