/* /places, /scans and /scenes: the caller's own, whichever of their rooms may be showing them. */
#include "server/belongings/calls.h"
#include "server/keeper_parts.h"
#include "server/scans.h"
#include "wire/plan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Reading. */

static void write_fixed(jtext *text, const char *id, const char *name)
{
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "id"), id);
    jtext_string(jtext_key(text, "name"), name);
    jtext_close(text, '}');
}

/* Ends the array that is open. */
static bool write_rows(api_call *self, unsigned kinds)
{
    kept_place *rows;
    if (!store_get_places(self->served->saved, self->who.user.id, (kept_filter){kinds, .brief = true}, &rows,
                          &self->error))
        return false;
    for (const kept_place *row = rows; row; row = row->next) {
        jtext_open(self->reply, '{');
        place_write_row(self->reply, row);
        jtext_close(self->reply, '}');
    }
    jtext_close(self->reply, ']');
    store_free_places(rows);
    return true;
}

static bool list_places(api_call *self)
{
    jtext_open(jtext_key(self->reply, "places"), '[');
    write_fixed(self->reply, PLACE_SCENE, estate_get_scene_name(self->served->shared));
    write_fixed(self->reply, PLACE_STAGE, STAGE_NAME);
    return write_rows(self, KEPT_SCAN | KEPT_SCENE);
}

static bool list_scans(api_call *self)
{
    jtext_open(jtext_key(self->reply, "scans"), '[');
    return write_rows(self, KEPT_SCAN);
}

static kept_place *read_scan(api_call *self)
{
    return store_get_place(self->served->saved, self->who.user.id, KEPT_SCAN, self->address.ids[0], &self->error);
}

/* The file's name has none of the user's text. */
static bool get_scan(api_call *self)
{
    kept_place *row = read_scan(self);
    if (!row)
        return false;
    snprintf(self->headers, sizeof self->headers,
             "Content-Disposition: attachment; filename=\"tactus-scan-%" PRId64 ".json\"\r\n", row->id);
    api_send_bytes(self, "application/json", row->content, strlen(row->content));
    store_free_places(row);
    return true;
}

static bool get_plan(api_call *self)
{
    kept_place *row = read_scan(self);
    tac_room *scan = row ? scan_read_row(row, &self->error) : NULL;
    char *plan = NULL;
    size_t size = 0;
    FILE *out = scan ? open_memstream(&plan, &size) : NULL;
    bool written = out && plan_write(out, scan, row->name);
    bool ok = out && fclose(out) == 0 && written && api_send_bytes(self, "image/svg+xml", plan, size);
    if (!ok && scan)
        api_refuse(self, 503, "out of memory");
    else if (!ok && row)
        self->status = 500;
    free(plan);
    tac_room_release(scan);
    store_free_places(row);
    return ok;
}

/* Changing, on the estate's worker, and so in order with the keepers' own work. */

static kept_kind kind_of(const api_call *self)
{
    return strcmp(self->address.words[0], "scans") == 0 ? KEPT_SCAN : KEPT_SCENE;
}

/* A live scan stays until its player is done with it. */
static void leave_place(venue *held, void *row)
{
    tac_error error;
    whereabouts now = keeper_look(held->places);
    if (now.row == *(int64_t *)row && !now.live &&
        !keeper_enter(held->places, keeper_prepare(held->places, PLACE_SCENE, 0, &error), &error))
        keeper_warn(held->places, 0, error.message);
}

static bool remove_place(api_call *self)
{
    char id[PLACE_ID_SIZE];
    int64_t row = self->address.ids[0];
    if (!store_remove_place(self->served->saved, self->who.user.id, kind_of(self), row, &self->error))
        return false;
    lobby_each_running(self->served->rooms, self->who.user.id, leave_place, &row);
    jtext_string(jtext_key(self->reply, "id"),
                 place_write_id(kind_of(self) == KEPT_SCAN ? PLACE_SCAN : PLACE_SAVED, row, id));
    return true;
}

typedef struct renaming {
    int64_t row;
    char name[PLACE_NAME_SIZE];
    room *shown;
} renaming;

static bool rename_present(tac_world *world, void *user)
{
    (void)world;
    renaming *self = user;
    room_rename_place(self->shown, self->row, self->name);
    return false;
}

static void rename_in(venue *held, void *user)
{
    ((renaming *)user)->shown = held->room;
    room_visit(held->room, rename_present, user);
}

static bool rename_place(api_call *self)
{
    renaming change = {.row = self->address.ids[0]};
    const char *given = address_get(&self->address, "name");
    if (!given || !message_copy_name(given, change.name) || !change.name[0])
        return api_refuse(self, 400, "Give it a name of 1 to %d bytes: /%s/ID?name=NAME", PLACE_NAME_SIZE - 1,
                          self->address.words[0]);
    if (!store_rename_place(self->served->saved, self->who.user.id, kind_of(self), change.row, change.name,
                            &self->error)) {
        self->status = self->error.code == TAC_ERROR_INVALID ? 409 : 0;
        return false;
    }
    lobby_each_running(self->served->rooms, self->who.user.id, rename_in, &change);
    jtext_string(jtext_key(self->reply, "name"), change.name);
    return true;
}

static bool change_place(const request *asked)
{
    return request_call(asked, &(api_def){.handler = asked->way->method == METHOD_DELETE ? remove_place : rename_place,
                                          .runner = estate_get_worker(asked->served->shared)});
}

const route place_routes[] = {
    {METHOD_GET, "/places", ROLE_MEMBER, .call = list_places},
    {METHOD_GET, "/scans", ROLE_MEMBER, .call = list_scans},
    {METHOD_POST, "/scans", ROLE_MEMBER, .answer = route_add_scan, .max_body = CALL_MAX_FILE, .rate = RATE_UPLOAD,
     .raw = true},
    {METHOD_GET, "/scans/#", ROLE_MEMBER, .call = get_scan},
    {METHOD_GET, "/scans/#.svg", ROLE_MEMBER, .call = get_plan, .lane = LANE_SLOW},
    {METHOD_POST, "/(scans|scenes)/#", ROLE_MEMBER, .answer = change_place, .rate = RATE_WRITE, .raw = true},
    {METHOD_DELETE, "/(scans|scenes)/#", ROLE_MEMBER, .answer = change_place, .rate = RATE_WRITE},
    {0},
};
