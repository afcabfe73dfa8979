/* /avatars: those that the caller may use, and those that are worn in a room to which they may come. */
#include "server/belongings/calls.h"

#include <string.h>

#define NO_SUCH_AVATAR "the server has no avatar with this hash"
#define UNTITLED "Avatar"

static void write_card(void *reader, store_user holder, const avatar_card *card)
{
    api_call *self = reader;
    card_write(card, holder == self->who.user.id, self->reply);
}

static void write_item(void *reader, store_user holder, const avatar_card *card)
{
    api_call *self = reader;
    jtext_open(self->reply, '{');
    write_card(reader, holder, card);
    jtext_close(self->reply, '}');
}

static bool list_avatars(api_call *self)
{
    jtext_open(jtext_key(self->reply, "avatars"), '[');
    wardrobe_list(call_get_wardrobe(self), self->who.user.id, write_item, self);
    jtext_close(self->reply, ']');
    return true;
}

/* Reading one. */

typedef struct worn_search {
    room *within;
    const char *asset;
    tac_avatar *found;
} worn_search;

static void consider(worn_search *self, const tac_avatar *avatar)
{
    if (!self->found && avatar && strcmp(tac_avatar_get_info(avatar)->asset, self->asset) == 0)
        self->found = tac_avatar_retain(avatar);
}

/* A room that has paused may not have heard yet of a right that has gone. */
static bool search_world(tac_world *world, void *user)
{
    worn_search *self = user;
    cast_grant_wishes(room_get_cast(self->within), world);
    for (tac_player each = {0}; (each = tac_player_next(world, each)).generation;)
        consider(self, tac_player_get_def(world, each)->avatar);
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;)
        consider(self, tac_character_get_def(world, each)->avatar);
    return false;
}

/* For the caller to release. NULL if nobody there has it, or they may not come. */
static tac_avatar *find_worn(api_call *self)
{
    venue *held = call_hold_room(self, STANDING_VISITOR, false);
    worn_search search = {held ? held->room : NULL, .asset = self->address.words[0]};
    if (held)
        room_visit(held->room, search_world, &search);
    lobby_release(held);
    return search.found;
}

/* The name of the file that it came from is its holder's affair. */
static bool describe_avatar(api_call *self)
{
    if (wardrobe_look_up(call_get_wardrobe(self), self->who.user.id, self->address.words[0], write_card, self))
        return true;
    tac_avatar *worn = find_worn(self);
    if (!worn)
        return api_refuse(self, 404, NO_SUCH_AVATAR);
    avatar_card card;
    bool ok = card_make(&card, worn, UNTITLED, &self->error);
    if (ok)
        card_write(&card, false, self->reply);
    jtext_free(&card.description);
    tac_avatar_release(worn);
    return ok;
}

static bool send_part(api_call *self, bool picture)
{
    avatar_file file;
    if (!wardrobe_open(call_get_wardrobe(self), self->who.user.id, self->address.words[0], picture, &file)) {
        tac_avatar *worn = find_worn(self);
        bool opened = worn && avatar_file_open(worn, picture, &file);
        tac_avatar_release(worn);
        if (!opened)
            return api_refuse(self, 404, picture ? "there is no such picture" : NO_SUCH_AVATAR);
    }
    self->immutable = file.checked;
    return api_send_file(self, file.type, file.stream);
}

static bool get_avatar(api_call *self)
{
    return send_part(self, false);
}

static bool get_picture(api_call *self)
{
    return send_part(self, true);
}

/* Adding and removing. */

static bool add_avatar(api_call *self)
{
    char title[CARD_TITLE_SIZE];
    file_name_get_stem(self->sent.def.file_name, UNTITLED, title, sizeof title);
    avatar_addition added = {self->who.user.id, self->sent.file, title, self->sent.received,
                             .options = parcel_get_options(&self->sent)};
    if (!wardrobe_add(call_get_wardrobe(self), &added, &self->error)) {
        self->status = added.is_full ? 507 : 422;
        return false;
    }
    self->status = 201;
    return wardrobe_look_up(call_get_wardrobe(self), added.user, added.asset, write_card, self) ||
           api_refuse(self, 404, NO_SUCH_AVATAR);
}

static bool begin_adding(const request *asked)
{
    return request_file_call(asked, &(file_call){add_avatar, estate_get_worker(asked->served->shared), true,
                                                 .usage = "Say what the file is called: /avatars?name=FILE"});
}

static bool remove_avatar(api_call *self)
{
    if (!wardrobe_remove(call_get_wardrobe(self), self->who.user.id, self->address.words[0], &self->error)) {
        self->status = self->error.code == TAC_ERROR_INVALID ? 409 : 0;
        return false;
    }
    jtext_string(jtext_key(self->reply, "asset"), self->address.words[0]);
    return true;
}

static bool begin_removing(const request *asked)
{
    return request_call(asked,
                        &(api_def){.handler = remove_avatar, .runner = estate_get_worker(asked->served->shared)});
}

const route avatar_routes[] = {
    {METHOD_GET, "/avatars", ROLE_GUEST, .call = list_avatars},
    {METHOD_POST, "/avatars", ROLE_MEMBER, .answer = begin_adding, .max_body = CALL_MAX_FILE, .rate = RATE_UPLOAD,
     .raw = true},
    {METHOD_GET, "/avatars/{}.json", ROLE_GUEST, .call = describe_avatar},
    {METHOD_GET, "/avatars/{}/thumbnail", ROLE_GUEST, .call = get_picture},
    {METHOD_GET, "/avatars/{}", ROLE_GUEST, .call = get_avatar},
    {METHOD_DELETE, "/avatars/{}", ROLE_MEMBER, .answer = begin_removing, .rate = RATE_WRITE},
    {0},
};
