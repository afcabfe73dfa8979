/* What admins give to everybody: a catalogue of characters, instructions, and the use of their avatars. */
#include "server/access/gatehouse.h"
#include "server/belongings/persona_call.h"
#include "store/catalogue.h"
#include "store/exports.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <stdlib.h>
#include <string.h>

#define MAX_NAMED 200 /* users with whom one avatar is shared */

static void note_holder(void *reader, store_user holder, const avatar_card *card)
{
    (void)card;
    *(store_user *)reader = holder;
}

/* Nobody can give away what isn't theirs, or learn here whether somebody has it. */
static bool check_own_avatar(api_call *self, const char *hash)
{
    store_user holder = 0;
    wardrobe_look_up(call_get_wardrobe(self), self->who.user.id, hash, note_holder, &holder);
    return holder == self->who.user.id || api_refuse(self, 404, "you have added no avatar with this hash");
}

/* The catalogue. */

static void write_entry(jtext *text, const catalogue_entry *entry)
{
    jtext_uint(jtext_key(text, "id"), (uint64_t)entry->persona.id);
    export_write_persona(text, &entry->persona);
    jtext_string(jtext_key(text, "avatar"), entry->holder ? entry->asset : NULL);
}

static bool list_catalogue(api_call *self)
{
    catalogue_entry *all;
    size_t count;
    if (!store_get_catalogue(self->served->saved, &all, &count, &self->error))
        return false;
    jtext_open(jtext_key(self->reply, "characters"), '[');
    for (size_t i = 0; i < count; i++) {
        jtext_open(self->reply, '{');
        write_entry(self->reply, &all[i]);
        jtext_close(self->reply, '}');
    }
    jtext_close(self->reply, ']');
    free(all);
    return true;
}

static bool adopt_entry(api_call *self)
{
    const char *character = "";
    kept_persona added;
    return fields_check(self->body, "character", &self->error) &&
           fields_get_text(self->body, "character", &character, &self->error) &&
           store_adopt_entry(self->served->saved, self->who.user.id, self->address.ids[0], character, &added,
                             &self->error) &&
           call_answer_persona(self, &added, 201);
}

/* The one that it has may be another admin's, and can be sent back. */
static bool read_avatar(api_call *self, catalogue_entry *entry)
{
    const char *hash = entry->asset;
    if (!fields_get_text(self->body, "avatar", &hash, &self->error))
        return false;
    if (strcmp(hash, entry->asset) == 0)
        return true;
    entry->holder = *hash ? self->who.user.id : 0;
    snprintf(entry->asset, sizeof entry->asset, "%s", hash);
    return !*hash || check_own_avatar(self, hash);
}

static bool put_entry(api_call *self)
{
    int64_t id = self->address.ids[0];
    catalogue_entry entry = {0};
    snprintf(entry.persona.personality, sizeof entry.persona.personality, "%s", persona_default_personality);
    if (!fields_check(self->body, "id, name, pronouns, voice, personality, avatar", &self->error) ||
        (id && !store_get_entry(self->served->saved, id, &entry, &self->error)) ||
        !import_read_persona(self->body, &entry.persona, &self->error) || !read_avatar(self, &entry) ||
        !store_put_entry(self->served->saved, &entry, &self->error))
        return false;
    self->status = id ? 200 : 201;
    write_entry(self->reply, &entry);
    return wardrobe_read_shares(call_get_wardrobe(self), &self->error);
}

static bool remove_entry(api_call *self)
{
    return store_remove_entry(self->served->saved, self->address.ids[0], &self->error) &&
           wardrobe_read_shares(call_get_wardrobe(self), &self->error);
}

/* Instructions. */

static bool get_instructions(api_call *self)
{
    char text[INSTRUCTIONS_SIZE];
    jtext_string(jtext_key(self->reply, "text"), store_get_instructions(self->served->saved, text));
    return true;
}

static bool set_instructions(api_call *self)
{
    const char *text = NULL;
    return fields_check(self->body, "text", &self->error) && fields_get_text(self->body, "text", &text, &self->error) &&
           (!text || store_set_instructions(self->served->saved, text, &self->error)) && get_instructions(self);
}

/* Shared avatars. */

typedef struct share_table {
    api_call *call;
    kept_share *items;
    size_t count;
} share_table;

static bool is_share_of(const kept_share *share, store_user holder, const char *hash)
{
    return !share->adopted && share->holder == holder && strcmp(share->asset, hash) == 0;
}

static void write_sharing(void *reader, store_user holder, const avatar_card *card)
{
    const share_table *table = reader;
    jtext *text = table->call->reply;
    bool mine = holder == table->call->who.user.id, shared = false, everybody = false;
    for (size_t i = 0; i < table->count; i++) {
        shared |= is_share_of(&table->items[i], holder, card->asset);
        everybody |= is_share_of(&table->items[i], holder, card->asset) && !table->items[i].user;
    }
    if (!mine && !shared)
        return;
    jtext_open(text, '{');
    card_write(card, mine, text);
    jtext_bool(jtext_key(text, "mine"), mine);
    jtext_bool(jtext_key(text, "everybody"), everybody);
    jtext_open(jtext_key(text, "users"), '[');
    account named;
    for (size_t i = 0; i < table->count; i++)
        if (is_share_of(&table->items[i], holder, card->asset) &&
            gatehouse_find_user(table->call->served->gate, table->items[i].user, &named))
            jtext_string(text, named.name);
    jtext_close(text, ']');
    jtext_close(text, '}');
}

static bool list_shares(api_call *self)
{
    share_table table = {.call = self};
    if (!store_get_shares(self->served->saved, &table.items, &table.count, &self->error))
        return false;
    jtext_open(jtext_key(self->reply, "avatars"), '[');
    wardrobe_list(call_get_wardrobe(self), 0, write_sharing, &table);
    jtext_close(self->reply, ']');
    free(table.items);
    return true;
}

typedef struct share_wish {
    bool everybody;
    store_user users[MAX_NAMED + 1];
    size_t count;
} share_wish;

static bool read_present(api_call *self, share_wish *wanted)
{
    kept_share *all;
    size_t count;
    if (!store_get_shares(self->served->saved, &all, &count, &self->error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!is_share_of(&all[i], self->who.user.id, self->address.words[0]))
            continue;
        wanted->everybody |= !all[i].user;
        if (all[i].user && wanted->count < MAX_NAMED)
            wanted->users[wanted->count++] = all[i].user;
    }
    free(all);
    return true;
}

static bool read_named(api_call *self, const json_t *names, share_wish *wanted)
{
    if (!json_is_array(names) || json_array_size(names) > MAX_NAMED)
        return api_refuse(self, 400, "\"users\" must be a list of at most %d names", MAX_NAMED);
    for (wanted->count = 0; wanted->count < json_array_size(names); wanted->count++) {
        const char *name = json_string_value(json_array_get(names, wanted->count));
        account found;
        if (!name || !gatehouse_find_name(self->served->gate, name, &found))
            return api_refuse(self, 400, "nobody here is called \"%s\"", name ? name : "");
        wanted->users[wanted->count] = found.id;
    }
    return true;
}

static bool share_avatar(api_call *self)
{
    const char *hash = self->address.words[0];
    const json_t *names = json_object_get(self->body, "users");
    share_wish wanted = {0};
    if (!check_own_avatar(self, hash) || !fields_check(self->body, "everybody, users", &self->error) ||
        !read_present(self, &wanted) || !fields_get_bool(self->body, "everybody", &wanted.everybody, &self->error) ||
        (names && !read_named(self, names, &wanted)))
        return false;
    if (wanted.everybody)
        wanted.users[wanted.count++] = 0;
    return store_set_shares(self->served->saved, self->who.user.id, hash, wanted.users, wanted.count, &self->error) &&
           wardrobe_read_shares(call_get_wardrobe(self), &self->error) && list_shares(self);
}

static bool end_sharing(api_call *self)
{
    return store_end_shares(self->served->saved, self->address.words[0], &self->error) &&
           wardrobe_read_shares(call_get_wardrobe(self), &self->error) && list_shares(self);
}

const route catalogue_routes[] = {
    {METHOD_GET, "/characters", ROLE_MEMBER, .call = list_catalogue},
    {METHOD_POST, "/characters/#/adopt", ROLE_MEMBER, .call = adopt_entry, .rate = RATE_WRITE},
    {METHOD_POST, "/admin/characters", ROLE_ADMIN, .call = put_entry, .max_body = 64 << 10, .rate = RATE_WRITE},
    {METHOD_POST, "/admin/characters/#", ROLE_ADMIN, .call = put_entry, .max_body = 64 << 10, .rate = RATE_WRITE},
    {METHOD_DELETE, "/admin/characters/#", ROLE_ADMIN, .call = remove_entry, .rate = RATE_WRITE},
    {METHOD_GET, "/admin/instructions", ROLE_ADMIN, .call = get_instructions},
    {METHOD_POST, "/admin/instructions", ROLE_ADMIN, .call = set_instructions, .max_body = 64 << 10,
     .rate = RATE_WRITE},
    {METHOD_GET, "/admin/avatars", ROLE_ADMIN, .call = list_shares},
    {METHOD_POST, "/admin/avatars/{}", ROLE_ADMIN, .call = share_avatar, .rate = RATE_WRITE},
    {METHOD_DELETE, "/admin/avatars/{}", ROLE_ADMIN, .call = end_sharing, .rate = RATE_WRITE},
    {0},
};
