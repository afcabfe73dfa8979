#include "server/cast.h"

#include "tactus/event.h"
#include "wire/failure.h"

#include <string.h>

static const char *asset_of(const tac_avatar *avatar)
{
    return tac_avatar_get_info(avatar)->asset;
}

static tac_avatar *take_builtin(cast *self)
{
    tac_error error;
    return wardrobe_take(self->avatars, self->owner, NULL, &error);
}

/* An empty name finds a free one. */
static avatar_choice *find_gift(cast *self, const char *character)
{
    for (size_t i = 0; i < TAC_MAX_CHARACTERS; i++)
        if (strcmp(self->gifts[i].character, character) == 0)
            return &self->gifts[i];
    return NULL;
}

static void forget_gift(cast *self, const char *character)
{
    avatar_choice *gift = find_gift(self, character);
    if (gift)
        *gift = (avatar_choice){0};
}

void cast_forget_gifts(cast *self)
{
    memset(self->gifts, 0, sizeof self->gifts);
}

/* An empty `character` means the member's own player. */
static wish *find_wish(cast *self, const member *who, const char *character)
{
    for (wish *each = self->wishes; each < self->wishes + self->wish_count; each++)
        if (strcmp(each->choice.character, character) == 0 && (character[0] || each->who == who))
            return each;
    return NULL;
}

static void drop_wish(cast *self, wish *dropped)
{
    if (dropped)
        *dropped = self->wishes[--self->wish_count];
}

static void add_wish(cast *self, wish added)
{
    if (self->wish_count < sizeof self->wishes / sizeof *self->wishes)
        self->wishes[self->wish_count++] = added;
}

/* At once, so that it keeps its order with a reset. */
static bool dress(tac_world *world, const char *player, const char *character, const tac_avatar *avatar,
                  tac_error *error)
{
    tac_command command = TAC_DEF(tac_command, .kind = character ? TAC_COMMAND_SET_AVATAR : TAC_COMMAND_WEAR,
                                  .immediate = true, .player = player, .character = character, .avatar = avatar);
    return tac_world_submit(world, &command, error);
}

/* False if it must wait. */
static bool try_wish(cast *self, tac_world *world, const wish *wanted)
{
    const char *character = wanted->choice.character[0] ? wanted->choice.character : NULL;
    const char *asset = wanted->choice.asset[0] ? wanted->choice.asset : NULL;
    tac_error error = {0};
    const char *player = character ? NULL : member_get_address(wanted->who).player;
    store_user user = player ? self->find_user(self->user, player) : self->owner;
    tac_avatar *avatar = asset || character ? wardrobe_take(self->avatars, user, asset, &error) : NULL;
    if (asset && !avatar && error.code == TAC_OK)
        return false;
    bool ok = error.code == TAC_OK && dress(world, player, character, avatar, &error);
    if (!ok && wanted->who)
        member_send_error(wanted->who, error.message);
    tac_avatar_release(avatar);
    return true;
}

static void wish_for(cast *self, const char *character, const char *asset)
{
    wish later = {0};
    snprintf(later.choice.asset, sizeof later.choice.asset, "%s", asset);
    snprintf(later.choice.character, sizeof later.choice.character, "%s", character);
    drop_wish(self, find_wish(self, NULL, character));
    add_wish(self, later);
}

/* The wardrobe's copy, with its newest edits. The built-in one stands in while it loads, or if it has gone. */
static tac_avatar *take_for(cast *self, const char *character, const char *asset)
{
    tac_error error;
    tac_avatar *avatar = wardrobe_take(self->avatars, self->owner, asset[0] ? asset : NULL, &error);
    if (!avatar && error.code == TAC_OK)
        wish_for(self, character, asset);
    return avatar ? avatar : take_builtin(self);
}

bool cast_reset(cast *self, tac_world *world, tac_error *error)
{
    for (size_t i = self->wish_count; i-- > 0;)
        if (self->wishes[i].choice.character[0])
            drop_wish(self, &self->wishes[i]);
    for (tac_character first; (first = tac_character_next(world, (tac_character){0})).generation;)
        tac_character_destroy(world, first);

    memset(self->costumes, 0, sizeof self->costumes);
    bool ok = true;
    for (size_t i = 0; ok && i < self->where->role_count; i++) {
        tac_character_def def = self->where->roles[i].def;
        const avatar_choice *gift = self->where->saved ? NULL : find_gift(self, def.name);
        avatar_choice *costume = &self->costumes[i];
        snprintf(costume->character, sizeof costume->character, "%s", def.name);
        wardrobe_get_costume(self->avatars, self->owner, def.name, costume->asset);
        bool costumed = costume->asset[0] && !self->where->saved;
        def.avatar = take_for(self, def.name,
                              gift       ? gift->asset
                              : costumed ? costume->asset
                                         : self->where->roles[i].asset);
        ok = tac_character_create(world, &def, error).generation;
        tac_avatar_release(def.avatar);
    }
    return ok;
}

void cast_choose(cast *self, tac_world *world, member *who, const avatar_choice *choice)
{
    if (choice->character[0] && !tac_character_find(world, choice->character).generation) {
        tac_error error;
        failure(&error, TAC_ERROR_NOT_FOUND, "there is no character called \"%s\"", choice->character);
        member_send_error(who, error.message);
        return;
    }
    forget_gift(self, choice->character);
    avatar_choice *gift = choice->character[0] ? find_gift(self, "") : NULL;
    if (gift)
        *gift = *choice;
    const wish wanted = {who, *choice};
    drop_wish(self, find_wish(self, who, choice->character));
    if (!try_wish(self, world, &wanted))
        add_wish(self, wanted);
}

bool cast_replaces_avatar(const tac_command *command)
{
    return command->kind == TAC_COMMAND_SET_AVATAR || command->kind == TAC_COMMAND_REMOVE_CHARACTER;
}

bool cast_submit(cast *self, tac_world *world, member *who, const owned_command *given, tac_error *error)
{
    tac_command command = *given->command;
    tac_character_def def;
    tac_avatar *builtin = NULL;
    if (command.kind == TAC_COMMAND_WEAR) {
        drop_wish(self, find_wish(self, who, ""));
        command.avatar = builtin = given->names_builtin ? take_builtin(self) : NULL;
    } else if (command.kind == TAC_COMMAND_ADD_CHARACTER && command.character_def) {
        def = *command.character_def;
        def.avatar = builtin = take_builtin(self);
        command.character_def = &def;
    } else if (command.kind == TAC_COMMAND_SET_AVATAR) {
        command.avatar = builtin = take_builtin(self);
    }
    if (command.character && cast_replaces_avatar(&command)) {
        drop_wish(self, find_wish(self, NULL, command.character));
        forget_gift(self, command.character);
    }
    bool ok = tac_world_submit(world, &command, error);
    tac_avatar_release(builtin);
    return ok;
}

void cast_forget_member(cast *self, const member *who)
{
    drop_wish(self, find_wish(self, who, ""));
    for (size_t i = 0; i < self->wish_count; i++)
        if (self->wishes[i].who == who)
            self->wishes[i].who = NULL;
}

/* Empty for the built-in one. */
static const char *find_own_asset(const place *where, const char *character)
{
    for (size_t i = 0; i < where->role_count; i++)
        if (strcmp(where->roles[i].def.name, character) == 0)
            return where->roles[i].asset;
    return "";
}

/* Following the wardrobe. */

static const char *find_costume(const avatar_choice *costumes, const char *character)
{
    for (size_t i = 0; i < TAC_MAX_CHARACTERS; i++)
        if (strcmp(costumes[i].character, character) == 0)
            return costumes[i].asset;
    return "";
}

/* Edits belong to the avatar. A character who kept an older copy would undo them with their own next edit. */
static void follow_edits(cast *self, const tac_character_def *def)
{
    tac_avatar *newest = wardrobe_peek(self->avatars, self->owner, asset_of(def->avatar));
    if (newest && strcmp(tac_avatar_get_info(def->avatar)->skin, tac_avatar_get_info(newest)->skin) != 0 &&
        !find_wish(self, NULL, def->name))
        wish_for(self, def->name, asset_of(newest));
    tac_avatar_release(newest);
}

static void follow_character(cast *self, tac_world *world, const tac_character_def *def, avatar_choice *costume)
{
    const char *name = costume->character;
    snprintf(costume->character, sizeof costume->character, "%s", def->name);
    wardrobe_get_costume(self->avatars, self->owner, name, costume->asset);
    const char *usual = costume->asset[0] ? costume->asset : find_own_asset(self->where, name);
    if (!wardrobe_allows(self->avatars, self->owner, asset_of(def->avatar))) {
        tac_avatar *own = take_for(self, name, usual);
        dress(world, NULL, name, own, NULL);
        tac_avatar_release(own);
    } else if (strcmp(costume->asset, find_costume(self->costumes, name)) != 0) {
        forget_gift(self, name);
        wish_for(self, name, usual);
    } else {
        follow_edits(self, def);
    }
}

static void follow_wardrobe(cast *self, tac_world *world)
{
    for (size_t i = 0; i < TAC_MAX_CHARACTERS; i++)
        if (self->gifts[i].asset[0] && !wardrobe_allows(self->avatars, self->owner, self->gifts[i].asset))
            self->gifts[i] = (avatar_choice){0};
    for (tac_player each = {0}; (each = tac_player_next(world, each)).generation;) {
        const tac_player_def *def = tac_player_get_def(world, each);
        if (def->avatar &&
            !wardrobe_allows(self->avatars, self->find_user(self->user, def->name), asset_of(def->avatar)))
            dress(world, def->name, NULL, NULL, NULL);
    }
    avatar_choice costumes[TAC_MAX_CHARACTERS] = {0}, *next = costumes;
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;)
        follow_character(self, world, tac_character_get_def(world, each), next++);
    memcpy(self->costumes, costumes, sizeof costumes);
}

void cast_grant_wishes(cast *self, tac_world *world)
{
    uint32_t revision = wardrobe_get_revision(self->avatars);
    if (revision != self->revision)
        follow_wardrobe(self, world);
    self->revision = revision;
    for (size_t i = self->wish_count; i-- > 0;)
        if (try_wish(self, world, &self->wishes[i]))
            drop_wish(self, &self->wishes[i]);
}

void cast_after_tick(cast *self, const tac_world *world)
{
    tac_events events = tac_world_get_events(world);
    for (size_t i = 0; i < events.count; i++) {
        const tac_event *event = events.items[i];
        const tac_character_def *def =
            event->type == TAC_EVENT_SKIN_EDITED ? tac_character_get_def(world, event->character) : NULL;
        if (def)
            wardrobe_keep_edits(self->avatars, self->owner, def->avatar);
    }
}
