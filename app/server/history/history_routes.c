/* A room's text, the forum and search, as docs/history.md has them. This finds the caller's rights; the store applies
 * them. */
#include "server/api_call.h"
#include "server/lobby/lobby.h"
#include "server/site.h"
#include "store/forum.h"
#include "store/room_text.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <string.h>

#define USUAL_LIMIT 50
#define MAX_LIMIT 200
#define MAX_ID 1000000000000
#define MAX_BODY (128 << 10) /* the longest post, with every character escaped */

static const char *const AUDIENCES[] = {"members", "room", "private"}, *const KINDS[] = {"forum", "journal"};

static history_reader reader_in(api_call *self, const char *id)
{
    room_standing standing = *id ? lobby_admits(self->served->rooms, &self->who, id) : STANDING_NONE;
    account_role rank = self->who.user.role;
    return (history_reader){.kept = self->served->saved,
                            .user = self->who.user.id,
                            .room = standing >= STANDING_VISITOR ? id : NULL,
                            .rights = (rank >= ROLE_MEMBER ? READER_MEMBER : 0) |
                                      (rank >= ROLE_ADMIN ? READER_ADMIN : 0) |
                                      (standing >= STANDING_MODERATOR ? READER_MODERATOR : 0) |
                                      (lobby_mutes(self->served->rooms, self->who.user.id, id) ? READER_MUTED : 0),
                            .reply = self->reply};
}

/* Somebody who may not come into the main room still has the rest of the forum, unless they ask for that room. */
static bool find_reader(api_call *self, bool needs_room, history_reader *who)
{
    *who = reader_in(self, address_get_room(&self->address));
    return who->room || (!needs_room && !address_get(&self->address, "room")) ||
           failure(&self->error, TAC_ERROR_NOT_FOUND, "there is no such room");
}

typedef struct thread_visit {
    history_reader who;
    int64_t thread;
    char room[ROOM_ID_SIZE];
} thread_visit;

/* In the thread's own room, so that a link to it needs no other. */
static bool find_thread(api_call *self, thread_visit *visit)
{
    visit->thread = self->address.ids[0];
    bool ok = store_get_thread_room(self->served->saved, visit->thread, visit->room, sizeof visit->room, &self->error);
    visit->who = reader_in(self, visit->room);
    return ok;
}

static bool conclude(api_call *self, const history_reader *who, bool ok, int status)
{
    if (ok || who->forbidden)
        self->status = ok ? status : 403;
    return ok;
}

/* For what the others in `who`'s room would read. */
static bool may_speak(api_call *self, const history_reader *who)
{
    return !who->room || !(who->rights & READER_MUTED) || api_refuse(self, 403, "you are muted in this room");
}

static bool read_page(api_call *self, const char *from, history_page *page)
{
    *page = (history_page){.limit = USUAL_LIMIT};
    return address_get_count(&self->address, from, MAX_ID, &page->from, &self->error) &&
           address_get_count(&self->address, "limit", MAX_LIMIT, &page->limit, &self->error);
}

/* One that the query lacks is -1. */
static bool read_choice(api_call *self, const char *key, const char *const *names, int count, int *choice)
{
    const char *given = address_get(&self->address, key);
    json_t *query = given ? json_pack("{so}", key, json_string_nocheck(given)) : NULL;
    *choice = -1;
    bool ok = !given || fields_get_choice(query, key, names, count, choice, &self->error);
    json_decref(query);
    return ok;
}

static bool read_only_text(api_call *self, const char *key, const char **text)
{
    *text = "";
    return fields_check(self->body, key, &self->error) && fields_get_text(self->body, key, text, &self->error);
}

/* A room's text. */

static bool list_messages(api_call *self)
{
    history_reader who;
    history_page page;
    return find_reader(self, true, &who) && read_page(self, "before", &page) &&
           store_write_texts(&who, page, &self->error);
}

/* Returns true. */
static bool retract(api_call *self, const char *id, people_retraction deleted)
{
    venue *held = lobby_hold_running(self->served->rooms, id);
    if (held)
        room_retract(held->room, &deleted);
    lobby_release(held);
    return true;
}

static bool remove_message(api_call *self)
{
    history_reader who;
    return find_reader(self, true, &who) &&
           conclude(self, &who, store_remove_text(&who, self->address.ids[0], &self->error), 200) &&
           retract(self, who.room, (people_retraction){.id = self->address.ids[0]});
}

static bool clear_messages(api_call *self)
{
    history_reader who;
    people_retraction deleted = {0};
    return find_reader(self, true, &who) &&
           (lobby_admits(self->served->rooms, &self->who, who.room) == STANDING_HOST ||
            api_refuse(self, 403, "only the host may clear a room's text")) &&
           store_clear_texts(&who, &deleted.through, &self->error) && retract(self, who.room, deleted);
}

static bool search_history(api_call *self)
{
    history_reader who;
    history_page page;
    int list;
    return find_reader(self, false, &who) && read_page(self, "before", &page) &&
           read_choice(self, "in", history_list_names, HISTORY_LIST_COUNT, &list) &&
           (list >= 0 || page.from == 0 || api_refuse(self, 400, "\"before\" needs \"in\", to say of which list")) &&
           store_search_history(&who, address_get(&self->address, "q"), list, page, &self->error);
}

/* Threads. */

static bool list_threads(api_call *self)
{
    history_reader who;
    history_page page;
    int kind, audience;
    return find_reader(self, false, &who) && read_page(self, "before", &page) &&
           read_choice(self, "kind", KINDS, 2, &kind) && read_choice(self, "audience", AUDIENCES, 3, &audience) &&
           store_write_threads(
               &who, (thread_filter){kind < 0 ? NULL : KINDS[kind], audience < 0 ? NULL : AUDIENCES[audience]}, page,
               &self->error);
}

/* One of the first `count`. A thread that is begun with a `?room=` is for that room, unless it says otherwise. */
static bool read_audience(api_call *self, int count, const char **audience, history_reader *who)
{
    int choice = address_get(&self->address, "room") != NULL;
    if (!fields_get_choice(self->body, "audience", AUDIENCES, count, &choice, &self->error))
        return false;
    *audience = AUDIENCES[choice];
    bool for_room = strcmp(*audience, "room") == 0;
    return find_reader(self, for_room, who) && (!for_room || may_speak(self, who));
}

static bool begin_thread(api_call *self)
{
    history_reader who;
    const char *title = "", *text = "", *audience;
    return fields_check(self->body, "title, text, audience", &self->error) &&
           fields_get_text(self->body, "title", &title, &self->error) &&
           fields_get_text(self->body, "text", &text, &self->error) && read_audience(self, 2, &audience, &who) &&
           conclude(self, &who, store_add_thread(&who, audience, title, text, &self->error), 201);
}

static bool show_thread(api_call *self)
{
    thread_visit visit;
    history_page page;
    return find_thread(self, &visit) && read_page(self, "after", &page) &&
           store_write_thread(&visit.who, visit.thread, page, &self->error);
}

/* Only a journal that is going to a room is reached through that one. */
static bool share_journal(api_call *self)
{
    thread_visit visit;
    const char *audience;
    return fields_check(self->body, "audience", &self->error) && read_audience(self, 3, &audience, &visit.who) &&
           (strcmp(audience, "room") == 0 || find_thread(self, &visit)) &&
           conclude(self, &visit.who, store_share_journal(&visit.who, self->address.ids[0], audience, &self->error),
                    200);
}

static bool change_thread(api_call *self)
{
    if (json_object_get(self->body, "audience"))
        return share_journal(self);
    thread_visit visit;
    const char *title;
    return find_thread(self, &visit) && may_speak(self, &visit.who) && read_only_text(self, "title", &title) &&
           conclude(self, &visit.who, store_rename_thread(&visit.who, visit.thread, title, &self->error), 200);
}

static bool remove_thread(api_call *self)
{
    thread_visit visit;
    return find_thread(self, &visit) &&
           conclude(self, &visit.who, store_remove_thread(&visit.who, visit.thread, &self->error), 200);
}

/* Posts. */

static bool add_post(api_call *self)
{
    thread_visit visit;
    const char *text;
    return find_thread(self, &visit) && may_speak(self, &visit.who) && read_only_text(self, "text", &text) &&
           conclude(self, &visit.who, store_add_post(&visit.who, visit.thread, text, &self->error), 201);
}

static bool edit_post(api_call *self)
{
    thread_visit visit;
    const char *text;
    return find_thread(self, &visit) && may_speak(self, &visit.who) && read_only_text(self, "text", &text) &&
           conclude(self, &visit.who,
                    store_edit_post(&visit.who, visit.thread, self->address.ids[1], text, &self->error), 200);
}

static bool remove_post(api_call *self)
{
    thread_visit visit;
    return find_thread(self, &visit) &&
           conclude(self, &visit.who, store_remove_post(&visit.who, visit.thread, self->address.ids[1], &self->error),
                    200);
}

const route history_routes[] = {
    {METHOD_GET, "/history", ROLE_GUEST, .call = list_messages},
    {METHOD_DELETE, "/history", ROLE_MEMBER, .call = clear_messages, .rate = RATE_WRITE},
    {METHOD_DELETE, "/history/#", ROLE_GUEST, .call = remove_message, .rate = RATE_WRITE},
    {METHOD_GET, "/search", ROLE_GUEST, .call = search_history},
    {METHOD_GET, "/threads", ROLE_GUEST, .call = list_threads},
    {METHOD_POST, "/threads", ROLE_MEMBER, .call = begin_thread, .max_body = MAX_BODY, .rate = RATE_WRITE},
    {METHOD_GET, "/threads/#", ROLE_GUEST, .call = show_thread},
    {METHOD_POST, "/threads/#", ROLE_MEMBER, .call = change_thread, .rate = RATE_WRITE},
    {METHOD_DELETE, "/threads/#", ROLE_MEMBER, .call = remove_thread, .rate = RATE_WRITE},
    {METHOD_POST, "/threads/#/posts", ROLE_GUEST, .call = add_post, .max_body = MAX_BODY, .rate = RATE_WRITE},
    {METHOD_POST, "/threads/#/posts/#", ROLE_GUEST, .call = edit_post, .max_body = MAX_BODY, .rate = RATE_WRITE},
    {METHOD_DELETE, "/threads/#/posts/#", ROLE_GUEST, .call = remove_post, .rate = RATE_WRITE},
    {0},
};
