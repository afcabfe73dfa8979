/* The routes under /rooms, which docs/sharing.md describes. */
#include "server/access/gatehouse.h"
#include "server/api_call.h"
#include "server/lobby/lobby_parts.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <sodium.h>
#include <string.h>

#define MAX_ROOMS 1000
#define MAX_MEMBER_ROOMS 16
#define MAX_ADMIN_ROOMS 256
#define ID_BYTES 6

static void write_names(jtext *text, const account *user)
{
    jtext_uint(jtext_key(text, "id"), (uint64_t)user->id);
    jtext_string(jtext_key(text, "name"), user->name);
    jtext_string(jtext_key(text, "display_name"), user->display_name);
}

static void write_people(jtext *text, const lobby_room *shown, bool with_names)
{
    room_name names[TAC_MAX_PLAYERS];
    size_t count = shown->state == VENUE_RUNNING ? room_list_people(shown->hall.room, names) : 0;
    jtext_uint(jtext_key(text, "people"), count);
    jtext_open(jtext_key(text, "present"), '[');
    for (size_t i = 0; with_names && i < count; i++) {
        jtext_open(text, '{');
        jtext_string(jtext_key(text, "name"), names[i].player);
        jtext_string(jtext_key(text, "display_name"), names[i].called);
        jtext_close(text, '}');
    }
    jtext_close(text, ']');
}

/* Its keys. It needs the lock. */
static void write_room(api_call *self, const lobby_room *shown)
{
    jtext *text = self->reply;
    room_standing rank = lobby_rank(shown, &self->who);
    account owner = {0};
    gatehouse_find_user(self->served->gate, shown->hall.owner, &owner);
    jtext_string(jtext_key(text, "id"), shown->hall.id);
    jtext_string(jtext_key(text, "title"), shown->title);
    jtext_open(jtext_key(text, "owner"), '{');
    write_names(text, &owner);
    jtext_close(text, '}');
    jtext_bool(jtext_key(text, "open"), shown->open);
    jtext_string(jtext_key(text, "standing"), standing_names[rank]);
    write_people(text, shown, rank != STANDING_NONE);
}

static bool reply_with_room(api_call *self, const char *id)
{
    lobby *rooms = self->served->rooms;
    pthread_mutex_lock(&rooms->lock);
    const lobby_room *found = lobby_find(rooms, id);
    if (found)
        write_room(self, found);
    pthread_mutex_unlock(&rooms->lock);
    return found || lobby_fail_to_find(&self->error);
}

/* An admin knows of every room, and may do all but what only its host may. */
static bool require(api_call *self, room_standing least)
{
    const char *id = self->address.words[0];
    room_standing rank = lobby_admits(self->served->rooms, &self->who, id);
    if (rank < STANDING_MODERATOR && self->who.user.role >= ROLE_ADMIN && lobby_get_owner(self->served->rooms, id))
        rank = STANDING_MODERATOR;
    if (rank == STANDING_NONE)
        return lobby_fail_to_find(&self->error);
    return rank >= least ||
           api_refuse(self, 403, "only the room's host%s can do that", least == STANDING_HOST ? "" : ", or an admin,");
}

static bool list_rooms(api_call *self)
{
    const char *given = address_get(&self->address, "all");
    bool all = given && strcmp(given, "1") == 0;
    if (all && self->who.user.role < ROLE_ADMIN)
        return api_refuse(self, 403, "only an admin can list every room");
    lobby *rooms = self->served->rooms;
    jtext_open(jtext_key(self->reply, "rooms"), '[');
    pthread_mutex_lock(&rooms->lock);
    for (const lobby_room *each = rooms->first; each; each = each->next) {
        if (each->hidden || (!all && lobby_rank(each, &self->who) == STANDING_NONE))
            continue;
        jtext_open(self->reply, '{');
        write_room(self, each);
        jtext_close(self->reply, '}');
    }
    pthread_mutex_unlock(&rooms->lock);
    jtext_close(self->reply, ']');
    return true;
}

static bool get_room(api_call *self)
{
    return require(self, STANDING_VISITOR) && reply_with_room(self, self->address.words[0]);
}

/* ---- Making, changing and deleting ---- */

static bool is_one_line(const char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            return false;
    return true;
}

static bool put_room(api_call *self, kept_room row)
{
    char title[ROOM_TITLE_SIZE];
    snprintf(title, sizeof title, "%s", row.title);
    row.title = title;
    if (!fields_check(self->body, "title, open", &self->error) ||
        !fields_copy_text(self->body, "title", title, sizeof title, &self->error) ||
        !fields_get_bool(self->body, "open", &row.open, &self->error))
        return false;
    if (!title[0] || !is_one_line(title))
        return failure(&self->error, TAC_ERROR_INVALID, "\"title\" must be one line of text, and can't be empty");
    return lobby_put(self->served->rooms, &row, &self->error);
}

static bool has_space(api_call *self)
{
    lobby *rooms = self->served->rooms;
    int all = 0, own = 0, most = self->who.user.role >= ROLE_ADMIN ? MAX_ADMIN_ROOMS : MAX_MEMBER_ROOMS;
    pthread_mutex_lock(&rooms->lock);
    for (const lobby_room *each = rooms->first; each; each = each->next) {
        all += !each->deleted;
        own += !each->deleted && each->hall.owner == self->who.user.id;
    }
    pthread_mutex_unlock(&rooms->lock);
    if (own >= most)
        return failure(&self->error, TAC_ERROR_LIMIT, "you may have at most %d rooms: delete one first", most);
    return all < MAX_ROOMS || failure(&self->error, TAC_ERROR_LIMIT, "the server may have at most %d rooms", MAX_ROOMS);
}

static bool make_room(api_call *self)
{
    lobby *rooms = self->served->rooms;
    unsigned char bytes[ID_BYTES];
    char id[ROOM_ID_SIZE];
    pthread_mutex_lock(&rooms->editing);
    do {
        randombytes_buf(bytes, sizeof bytes);
        sodium_bin2hex(id, sizeof id, bytes, sizeof bytes);
    } while (lobby_get_owner(rooms, id));
    bool ok = has_space(self) && put_room(self, (kept_room){id, "", self->who.user.id, false});
    pthread_mutex_unlock(&rooms->editing);
    if (ok)
        self->status = 201;
    return ok && reply_with_room(self, id);
}

static bool change_room(api_call *self)
{
    if (!require(self, STANDING_HOST))
        return false;
    lobby *rooms = self->served->rooms;
    pthread_mutex_lock(&rooms->editing);
    pthread_mutex_lock(&rooms->lock);
    const lobby_room *found = lobby_find(rooms, self->address.words[0]);
    const lobby_room was = found ? *found : (lobby_room){0};
    pthread_mutex_unlock(&rooms->lock);
    bool ok = found ? put_room(self, (kept_room){was.hall.id, was.title, was.hall.owner, was.open})
                    : lobby_fail_to_find(&self->error);
    pthread_mutex_unlock(&rooms->editing);
    return ok && reply_with_room(self, was.hall.id);
}

static bool delete_room(api_call *self)
{
    const char *id = self->address.words[0];
    if (!require(self, STANDING_MODERATOR))
        return false;
    if (strcmp(id, MAIN_ROOM) == 0)
        return api_refuse(self, 409, "the main room can't be deleted");
    jtext_string(jtext_key(self->reply, "id"), id);
    return lobby_remove(self->served->rooms, id, &self->error);
}

/* ---- Entry ---- */

static void write_marking(api_call *self, marking each)
{
    account whom;
    if (!each.marks || !gatehouse_find_user(self->served->gate, each.whom, &whom))
        return;
    jtext_open(self->reply, '{');
    write_names(self->reply, &whom);
    jtext_bool(jtext_key(self->reply, "admitted"), each.marks & MARK_ADMITTED);
    jtext_bool(jtext_key(self->reply, "muted"), each.marks & MARK_MUTED);
    jtext_bool(jtext_key(self->reply, "kept_out"), each.marks & MARK_KEPT_OUT);
    jtext_close(self->reply, '}');
}

static bool reply_with_entry(api_call *self)
{
    lobby *rooms = self->served->rooms;
    jtext_open(jtext_key(self->reply, "entry"), '[');
    pthread_mutex_lock(&rooms->lock);
    const lobby_room *found = lobby_find(rooms, self->address.words[0]);
    for (size_t i = 0; found && i < found->marking_count; i++)
        write_marking(self, found->markings[i]);
    pthread_mutex_unlock(&rooms->lock);
    jtext_close(self->reply, ']');
    return true;
}

static bool list_entry(api_call *self)
{
    return require(self, STANDING_MODERATOR) && reply_with_entry(self);
}

static bool mark(api_call *self, const char *name, unsigned cleared, unsigned set)
{
    lobby *rooms = self->served->rooms;
    const char *id = self->address.words[0];
    store_user owner = lobby_get_owner(rooms, id);
    account whom;
    if (!gatehouse_find_name(self->served->gate, name, &whom))
        return failure(&self->error, TAC_ERROR_NOT_FOUND, "nobody has an account of that name");
    if (whom.id == owner)
        return api_refuse(self, 409, "that is the room's host");
    if (self->who.user.id != owner && whom.role >= ROLE_ADMIN)
        return api_refuse(self, 403, "only the room's host can do that to an admin");
    if (set & MARK_ADMITTED && whom.role == ROLE_GUEST)
        return api_refuse(self, 409, "a guest can enter only the room that they were invited to");
    return lobby_mark(rooms, id, whom.id, cleared, set, &self->error) && reply_with_entry(self);
}

static bool give_entry(api_call *self)
{
    const char *name = "";
    if (!require(self, STANDING_HOST) || !fields_check(self->body, "name", &self->error) ||
        !fields_get_text(self->body, "name", &name, &self->error))
        return false;
    return *name ? mark(self, name, MARK_KEPT_OUT, MARK_ADMITTED)
                 : failure(&self->error, TAC_ERROR_INVALID, "\"name\" must be a member's name");
}

static bool read_mark(api_call *self, const char *key, room_mark bit, unsigned *cleared, unsigned *set)
{
    bool on = false;
    if (!fields_get_bool(self->body, key, &on, &self->error))
        return false;
    *cleared |= json_object_get(self->body, key) ? bit : 0;
    *set |= on ? bit : 0;
    return true;
}

static bool change_entry(api_call *self)
{
    unsigned cleared = 0, set = 0;
    return require(self, STANDING_MODERATOR) && fields_check(self->body, "muted, kept_out", &self->error) &&
           read_mark(self, "muted", MARK_MUTED, &cleared, &set) &&
           read_mark(self, "kept_out", MARK_KEPT_OUT, &cleared, &set) &&
           mark(self, self->address.words[1], cleared, set);
}

static bool forget_entry(api_call *self)
{
    return require(self, STANDING_HOST) && mark(self, self->address.words[1], MARK_ALL, 0);
}

const route room_routes[] = {
    {METHOD_GET, "/rooms", ROLE_GUEST, .call = list_rooms},
    {METHOD_POST, "/rooms", ROLE_MEMBER, .call = make_room, .rate = RATE_WRITE},
    {METHOD_GET, "/rooms/{}", ROLE_GUEST, .call = get_room},
    {METHOD_POST, "/rooms/{}", ROLE_MEMBER, .call = change_room, .rate = RATE_WRITE},
    {METHOD_DELETE, "/rooms/{}", ROLE_MEMBER, .call = delete_room, .rate = RATE_WRITE, .lane = LANE_SLOW},
    {METHOD_GET, "/rooms/{}/entry", ROLE_MEMBER, .call = list_entry},
    {METHOD_POST, "/rooms/{}/entry", ROLE_MEMBER, .call = give_entry, .rate = RATE_WRITE},
    {METHOD_POST, "/rooms/{}/entry/{}", ROLE_MEMBER, .call = change_entry, .rate = RATE_WRITE},
    {METHOD_DELETE, "/rooms/{}/entry/{}", ROLE_MEMBER, .call = forget_entry, .rate = RATE_WRITE},
    {0},
};
