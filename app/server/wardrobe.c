#include "server/wardrobe_parts.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

/* Finding. */

holding *wardrobe_find_own(const wardrobe *self, store_user holder, const char *asset)
{
    holding *item = self->holdings;
    while (item && (item->holder != holder || strcmp(item->card.asset, asset) != 0))
        item = item->next;
    return item;
}

static bool may_use(const wardrobe *self, store_user user, const holding *item)
{
    bool may = !item->holder || item->holder == user;
    for (size_t i = 0; i < self->share_count && !may; i++) {
        const kept_share *share = &self->shares[i];
        may = share->holder == item->holder && (!share->user || share->user == user) &&
              strcmp(share->asset, item->card.asset) == 0;
    }
    return may;
}

holding *wardrobe_find(const wardrobe *self, store_user user, const char *asset)
{
    holding *best = NULL;
    for (holding *item = self->holdings; item; item = item->next)
        if (strcmp(item->card.asset, asset) == 0 && may_use(self, user, item) &&
            (!best || best->damage.code != TAC_OK ||
             (best->holder && item->holder == user && item->damage.code == TAC_OK)))
            best = item;
    return best;
}

holding *wardrobe_seek(wardrobe *self, store_user user, const char *asset)
{
    pthread_mutex_lock(&self->lock);
    holding *item = wardrobe_find(self, user, asset);
    pthread_mutex_unlock(&self->lock);
    return item;
}

fitting *wardrobe_find_fitting(const wardrobe *self, store_user user, const char *asset)
{
    fitting *item = self->fittings;
    while (item && (item->user != user || strcmp(item->asset, asset) != 0))
        item = item->next;
    return item;
}

fitting *wardrobe_need_fitting(wardrobe *self, store_user user, const char *asset)
{
    fitting *item = wardrobe_find_fitting(self, user, asset);
    if (!item && (item = malloc(sizeof *item))) {
        *item = (fitting){.next = self->fittings, .user = user};
        snprintf(item->asset, sizeof item->asset, "%s", asset);
        self->fittings = item;
    }
    if (item)
        item->last_use = ++self->uses;
    return item;
}

/* Starting and stopping. */

static void print_warning(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "tactus: warning: %s\n", message);
}

static bool list_for_good(wardrobe *self, const tac_avatar *avatar, const char *title, tac_error *error)
{
    if (!avatar || wardrobe_find_own(self, 0, tac_avatar_get_info(avatar)->asset))
        return true;
    holding model = {0};
    if (!card_make(&model.card, avatar, title, error))
        return false;
    model.source = tac_avatar_retain(avatar);
    return wardrobe_insert(self, model, error) && wardrobe_fit(self, STORE_LOCAL_USER, avatar, true, error);
}

static bool list_scene(wardrobe *self, tac_error *error)
{
    const tac_scene *scene = self->def.scene;
    const tac_load_options options = TAC_DEF(tac_load_options, .warn = print_warning, .store = self->def.store);
    tac_avatar *builtin = tac_avatar_load_builtin(&options, error);
    bool ok = builtin && list_for_good(self, builtin, "", error);
    tac_avatar_release(builtin);
    for (size_t i = 0; ok && i < scene->character_count; i++)
        ok = list_for_good(self, scene->characters[i]->avatar, scene->characters[i]->name, error);
    for (size_t i = 0; ok && i < scene->player_count; i++)
        ok = list_for_good(self, scene->players[i]->avatar, scene->players[i]->name, error);
    return ok;
}

static void list_shelved(void *user, store_user holder, avatar_card *card, uint32_t order)
{
    tac_error error;
    if (!wardrobe_insert(user, (holding){.holder = holder, .card = *card, .order = order}, &error))
        print_warning(NULL, error.message);
}

wardrobe *wardrobe_create(const wardrobe_def *def, tac_error *error)
{
    wardrobe *self = malloc(sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *self = (wardrobe){.chores = {.run = wardrobe_do_chores, .owners = 1}, .def = *def};
    pthread_mutex_init(&self->work_lock, NULL);
    pthread_mutex_init(&self->share_lock, NULL);
    pthread_mutex_init(&self->lock, NULL);
    bool ok = list_scene(self, error);
    if (ok)
        shelf_read_all(def->data_folder, list_shelved, self);
    if (ok && wardrobe_read_shares(self, error))
        return self;
    wardrobe_destroy(self);
    return NULL;
}

void wardrobe_destroy(wardrobe *self)
{
    if (!self)
        return;
    for (fitting *item = self->fittings; item; item = item->next)
        item->edited |= item->unstored;
    wardrobe_tidy(self);
    while (self->holdings)
        wardrobe_discard(self, self->holdings);
    for (fitting *item = self->fittings, *next; item; item = next) {
        next = item->next;
        tac_avatar_release(item->avatar);
        free(item);
    }
    free(self->shares);
    pthread_mutex_destroy(&self->lock);
    pthread_mutex_destroy(&self->share_lock);
    pthread_mutex_destroy(&self->work_lock);
    free(self);
}

/* Any thread. */

uint32_t wardrobe_get_revision(const wardrobe *self)
{
    return self->revision;
}

bool wardrobe_allows(wardrobe *self, store_user user, const char *asset)
{
    return wardrobe_seek(self, user, asset) != NULL;
}

const char *wardrobe_get_costume(wardrobe *self, store_user user, const char *character, char asset[ASSET_HASH_SIZE])
{
    asset[0] = '\0';
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < self->share_count; i++)
        if (self->shares[i].user == user && strcmp(self->shares[i].character, character) == 0)
            snprintf(asset, ASSET_HASH_SIZE, "%s", self->shares[i].asset);
    pthread_mutex_unlock(&self->lock);
    return asset;
}

void wardrobe_list(wardrobe *self, store_user user, wardrobe_reader *found, void *reader)
{
    pthread_mutex_lock(&self->lock);
    for (const holding *item = self->holdings; item; item = item->next)
        if (item->damage.code == TAC_OK &&
            (!user || (may_use(self, user, item) && wardrobe_find(self, user, item->card.asset) == item)))
            found(reader, item->holder, &item->card);
    pthread_mutex_unlock(&self->lock);
}

bool wardrobe_look_up(wardrobe *self, store_user user, const char *asset, wardrobe_reader *found, void *reader)
{
    pthread_mutex_lock(&self->lock);
    const holding *item = wardrobe_find(self, user, asset);
    bool listed = item && item->damage.code == TAC_OK;
    if (listed)
        found(reader, item->holder, &item->card);
    pthread_mutex_unlock(&self->lock);
    return listed;
}

tac_avatar *wardrobe_take(wardrobe *self, store_user user, const char *asset, tac_error *error)
{
    tac_avatar *avatar = NULL;
    error->code = TAC_OK;
    pthread_mutex_lock(&self->lock);
    const holding *item = asset ? wardrobe_find(self, user, asset) : self->holdings;
    fitting *own = item && item->damage.code == TAC_OK ? wardrobe_need_fitting(self, user, item->card.asset) : NULL;
    if (!item) {
        failure(error, TAC_ERROR_NOT_FOUND, "the server has no avatar with this hash");
    } else if (item->damage.code != TAC_OK) {
        failure(error, item->damage.code, "this avatar can't be loaded; add it again. %s",
                user == STORE_LOCAL_USER ? item->damage.message : "Its file is damaged");
    } else if (!own) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
    } else {
        avatar = tac_avatar_retain(own->avatar);
        own->wanted = !avatar;
    }
    pthread_mutex_unlock(&self->lock);
    if (!avatar && error->code == TAC_OK)
        worker_remind(self->def.runner, &self->chores);
    return avatar;
}

tac_avatar *wardrobe_peek(wardrobe *self, store_user user, const char *asset)
{
    pthread_mutex_lock(&self->lock);
    const fitting *own = wardrobe_find(self, user, asset) ? wardrobe_find_fitting(self, user, asset) : NULL;
    tac_avatar *avatar = own ? tac_avatar_retain(own->avatar) : NULL;
    pthread_mutex_unlock(&self->lock);
    return avatar;
}

void wardrobe_keep_edits(wardrobe *self, store_user user, const tac_avatar *edited)
{
    pthread_mutex_lock(&self->lock);
    fitting *own = wardrobe_need_fitting(self, user, tac_avatar_get_info(edited)->asset);
    tac_avatar *old = own ? own->avatar : NULL;
    if (own) {
        own->avatar = tac_avatar_retain(edited);
        own->edited = true;
        self->revision++;
    }
    pthread_mutex_unlock(&self->lock);
    tac_avatar_release(old);
    worker_remind(self->def.runner, &self->chores);
}
