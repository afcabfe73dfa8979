/* Changing which avatars there are, and who may use them. */
#include "server/wardrobe_parts.h"
#include "store/folder.h"
#include "store/homes.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

static void empty_holding(holding *item)
{
    tac_avatar_release(item->source);
    jtext_free(&item->card.description);
}

bool wardrobe_insert(wardrobe *self, holding model, tac_error *error)
{
    holding *item = malloc(sizeof *item);
    if (!item) {
        empty_holding(&model);
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    }
    *item = model;
    pthread_mutex_lock(&self->lock);
    holding **link = &self->holdings;
    while (*link &&
           ((*link)->holder < item->holder || ((*link)->holder == item->holder && (*link)->order <= item->order)))
        link = &(*link)->next;
    item->next = *link;
    *link = item;
    pthread_mutex_unlock(&self->lock);
    return true;
}

void wardrobe_discard(wardrobe *self, holding *item)
{
    pthread_mutex_lock(&self->lock);
    holding **link = &self->holdings;
    while (*link != item)
        link = &(*link)->next;
    *link = item->next;
    self->revision++;
    pthread_mutex_unlock(&self->lock);
    empty_holding(item);
    free(item);
}

/* Adding. A file that others have too counts in full for each, so that no limit tells who has what. */

static bool check_space(const wardrobe *self, store_user user, size_t size, tac_error *error)
{
    size_t count = 1, own = size, all = size;
    for (const holding *item = self->holdings; item; item = item->next) {
        count += item->holder == user;
        own += item->holder == user ? item->card.size : 0;
        all += item->holder ? item->card.size : 0;
    }
    if (count > WARDROBE_MAX_ADDED)
        return failure(error, TAC_ERROR_LIMIT,
                       "the server keeps at most %d added avatars for each person: remove one first",
                       WARDROBE_MAX_ADDED);
    if (own > self->def.space)
        return failure(error, TAC_ERROR_LIMIT,
                       "the server keeps at most %zu MiB of added avatars for each person: remove one first",
                       self->def.space >> 20);
    return all / WARDROBE_SERVER_SPACES <= self->def.space ||
           failure(error, TAC_ERROR_LIMIT, "the server has no more space for anybody's avatars");
}

static bool shelve(wardrobe *self, avatar_addition *added, const tac_avatar *avatar, tac_error *error)
{
    const tac_avatar_info *info = tac_avatar_get_info(avatar);
    holding *own = wardrobe_find_own(self, added->user, info->asset), model = {.holder = added->user, .order = 1};
    if (wardrobe_find_own(self, 0, info->asset) || (own && own->damage.code == TAC_OK))
        return true;
    if (own)
        wardrobe_discard(self, own);
    for (const holding *item = self->holdings; item; item = item->next)
        model.order = item->holder == added->user ? item->order + 1 : model.order;
    added->is_full = !check_space(self, added->user, info->glb_size, error);
    if (added->is_full || !card_make(&model.card, avatar, added->title, error))
        return false;

    tac_error cause, warning;
    if (!shelf_put(self->def.data_folder, added->user, &model.card, model.order, info->glb, &cause)) {
        /* Only the server's owner may fill its memory. */
        added->is_full = added->user != STORE_LOCAL_USER || folder_is_full(&cause);
        if (added->is_full) {
            fprintf(stderr, "tactus: warning: an avatar wasn't added: %s\n", cause.message);
            empty_holding(&model);
            return failure(error, TAC_ERROR_LIMIT,
                           folder_is_full(&cause) ? "the server's disk is full" : "the server can't store it");
        }
        model.source = tac_avatar_retain(avatar);
        failure(&warning, cause.code, "it is kept only until the server stops: %s", cause.message);
        if (added->options.warn)
            added->options.warn(added->options.user, warning.message);
    }
    return wardrobe_insert(self, model, error) && wardrobe_fit(self, added->user, avatar, false, error);
}

bool wardrobe_add(wardrobe *self, avatar_addition *added, tac_error *error)
{
    char path[PATH_MAX];
    tac_load_options options = added->options;
    pthread_mutex_lock(&self->work_lock);
    wardrobe_tidy(self);
    options.store = wardrobe_locate_skins(self, added->user, true, path);
    tac_avatar *avatar = tac_avatar_parse(added->bytes, added->size, &options, error);
    snprintf(added->asset, sizeof added->asset, "%s", avatar ? tac_avatar_get_info(avatar)->asset : "");
    bool ok = avatar && shelve(self, added, avatar, error);
    if (avatar && !ok)
        shelf_drop_measurement(options.store, added->asset);
    tac_avatar_release(avatar);
    wardrobe_tidy(self);
    pthread_mutex_unlock(&self->work_lock);
    return ok;
}

/* Sharing and removing. */

static bool read_shares(wardrobe *self, tac_error *error)
{
    kept_share *shares;
    size_t count;
    if (!store_get_shares(self->def.saved, &shares, &count, error))
        return false;
    pthread_mutex_lock(&self->lock);
    kept_share *old = self->shares;
    self->shares = shares;
    self->share_count = count;
    self->revision++;
    pthread_mutex_unlock(&self->lock);
    free(old);
    return true;
}

bool wardrobe_read_shares(wardrobe *self, tac_error *error)
{
    pthread_mutex_lock(&self->share_lock);
    bool ok = read_shares(self, error);
    pthread_mutex_unlock(&self->share_lock);
    return ok;
}

/* The shares go first, so that none is left to come back if it is added again. */
static bool unshelve(wardrobe *self, store_user user, const char *asset, tac_error *error)
{
    char path[PATH_MAX];
    holding *item = wardrobe_seek(self, user, asset);
    if (!item || (item->damage.code != TAC_OK && item->holder != user))
        return failure(error, TAC_ERROR_NOT_FOUND, "the server has no avatar with this hash");
    if (item->holder != user)
        return failure(error, TAC_ERROR_INVALID,
                       item->holder ? "only whoever added a shared avatar can remove it"
                                    : "the built-in avatar and the scene's can't be removed");
    if (!store_forget_avatar(self->def.saved, user, asset, error) || !wardrobe_read_shares(self, error) ||
        (!item->source && !shelf_remove(self->def.data_folder, user, asset, error)))
        return false;
    wardrobe_discard(self, item);
    wardrobe_tidy(self);
    shelf_drop_measurement(wardrobe_locate_skins(self, user, false, path), asset);
    return true;
}

bool wardrobe_remove(wardrobe *self, store_user user, const char *asset, tac_error *error)
{
    pthread_mutex_lock(&self->work_lock);
    bool ok = unshelve(self, user, asset, error);
    pthread_mutex_unlock(&self->work_lock);
    return ok;
}

static void drop_fittings(wardrobe *self, store_user user)
{
    fitting *dropped = NULL;
    pthread_mutex_lock(&self->lock);
    for (fitting **link = &self->fittings, *item; (item = *link);) {
        if (item->user != user) {
            link = &item->next;
            continue;
        }
        *link = item->next;
        item->next = dropped;
        dropped = item;
    }
    pthread_mutex_unlock(&self->lock);
    for (fitting *next; dropped; dropped = next) {
        next = dropped->next;
        tac_avatar_release(dropped->avatar);
        free(dropped);
    }
}

bool wardrobe_forget_user(wardrobe *self, store_user user, tac_error *error)
{
    pthread_mutex_lock(&self->work_lock);
    for (holding *item = self->holdings, *next; item; item = next) {
        next = item->next;
        if (item->holder == user)
            wardrobe_discard(self, item);
    }
    drop_fittings(self, user);
    bool ok = home_remove(self->def.data_folder, user, error) && wardrobe_read_shares(self, error);
    wardrobe_tidy(self);
    pthread_mutex_unlock(&self->work_lock);
    return ok;
}
