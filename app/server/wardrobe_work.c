/* Loading people's copies of avatars, storing their edits, and opening the files. */
#include "server/belongings/loan.h"
#include "server/wardrobe_parts.h"
#include "store/folder.h"
#include "store/homes.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LOADED 4 /* of those on the shelves. A world keeps whatever it is using */

const char *wardrobe_locate_skins(const wardrobe *self, store_user user, bool makes, char path[PATH_MAX])
{
    if (user == STORE_LOCAL_USER || !self->def.store)
        return self->def.store;
    bool exists = home_locate(self->def.data_folder, user, HOME_SKINS, path) &&
                  (makes ? folder_make(path, NULL) : access(path, F_OK) == 0);
    return exists ? path : NULL;
}

/* Tidying. */

static fitting *first_fitting(wardrobe *self)
{
    pthread_mutex_lock(&self->lock);
    fitting *first = self->fittings;
    pthread_mutex_unlock(&self->lock);
    return first;
}

static void store_edits(wardrobe *self, fitting *item)
{
    pthread_mutex_lock(&self->lock);
    tac_avatar *edited = item->edited ? tac_avatar_retain(item->avatar) : NULL;
    item->edited = false;
    pthread_mutex_unlock(&self->lock);
    if (!edited)
        return;
    char path[PATH_MAX];
    const char *skins = wardrobe_locate_skins(self, item->user, true, path);
    tac_error error = {.message = "there is no data folder"};
    item->unstored = !skins || !tac_avatar_store_edits(edited, skins, &error);
    if (item->unstored)
        fprintf(stderr, "tactus: warning: an edit to a skin lasts only until the server stops: %s\n", error.message);
    tac_avatar_release(edited);
}

/* Unlinks one that isn't needed, if there is any. */
static fitting *take_spare(wardrobe *self)
{
    pthread_mutex_lock(&self->lock);
    fitting **oldest = NULL, **useless = NULL;
    size_t count = 0;
    for (fitting **link = &self->fittings; *link; link = &(*link)->next) {
        const fitting *item = *link;
        if (item->edited || item->unstored)
            continue;
        if (!wardrobe_find(self, item->user, item->asset))
            useless = link;
        if (!item->avatar || item->stays)
            continue;
        count++;
        if (!oldest || item->last_use < (*oldest)->last_use)
            oldest = link;
    }
    fitting **link = useless ? useless : count > MAX_LOADED ? oldest : NULL, *spare = link ? *link : NULL;
    if (spare)
        *link = spare->next;
    pthread_mutex_unlock(&self->lock);
    return spare;
}

void wardrobe_tidy(wardrobe *self)
{
    for (fitting *item = first_fitting(self); item; item = item->next)
        store_edits(self, item);
    for (fitting *spare; (spare = take_spare(self)); free(spare))
        tac_avatar_release(spare->avatar);
}

void wardrobe_flush(wardrobe *self)
{
    pthread_mutex_lock(&self->work_lock);
    wardrobe_tidy(self);
    pthread_mutex_unlock(&self->work_lock);
}

/* Loading. */

bool wardrobe_fit(wardrobe *self, store_user user, const tac_avatar *avatar, bool stays, tac_error *error)
{
    pthread_mutex_lock(&self->lock);
    fitting *own = wardrobe_need_fitting(self, user, tac_avatar_get_info(avatar)->asset);
    if (own && !own->avatar) /* or else an edit has brought a newer copy meanwhile */
        own->avatar = tac_avatar_retain(avatar);
    if (own)
        own->stays |= stays;
    pthread_mutex_unlock(&self->lock);
    return own || failure(error, TAC_ERROR_MEMORY, "out of memory");
}

/* A copy without edits will do for anybody who has made none, and saves measuring the skin again. */
static tac_avatar *find_plain_copy(wardrobe *self, store_user user, const holding *item)
{
    char path[PATH_MAX];
    if (shelf_has_edits(wardrobe_locate_skins(self, user, false, path), item->card.asset))
        return NULL;
    pthread_mutex_lock(&self->lock);
    const fitting *holders = wardrobe_find_fitting(self, item->holder, item->card.asset);
    const tac_avatar *copy = item->source ? item->source : holders ? holders->avatar : NULL;
    tac_avatar *plain = copy && tac_avatar_get_info(copy)->edit_count == 0 ? tac_avatar_retain(copy) : NULL;
    pthread_mutex_unlock(&self->lock);
    return plain;
}

/* The card is made afresh, since this version may read the file otherwise than the one that added it. */
static tac_avatar *load_shelved(wardrobe *self, holding *item, const tac_load_options *options)
{
    char path[PATH_MAX];
    tac_error error;
    avatar_card card = {0};
    tac_avatar *avatar =
        tac_avatar_load(shelf_glb_path(self->def.data_folder, item->holder, item->card.asset, path), options, &error);
    bool ok = avatar && card_make(&card, avatar, item->card.title, &error) &&
              (strcmp(card.asset, item->card.asset) == 0 ||
               failure(&error, TAC_ERROR_INVALID, "%s: it has changed since it was added", path));
    pthread_mutex_lock(&self->lock);
    jtext spare = ok ? item->card.description : card.description;
    if (ok)
        item->card = card;
    else
        item->damage = error;
    pthread_mutex_unlock(&self->lock);
    jtext_free(&spare);
    if (ok)
        return avatar;
    fprintf(stderr, "tactus: warning: an added avatar is left out: %s\n", error.message);
    tac_avatar_release(avatar);
    return NULL;
}

static tac_avatar *make_copy(wardrobe *self, store_user user, holding *item, tac_error *error)
{
    tac_avatar *plain = find_plain_copy(self, user, item);
    if (plain)
        return plain;
    char path[PATH_MAX];
    const tac_load_options options =
        TAC_DEF(tac_load_options, .no_files = true, .store = wardrobe_locate_skins(self, user, true, path));
    if (!item->source)
        return load_shelved(self, item, &options);
    const tac_avatar_info *info = tac_avatar_get_info(item->source);
    return info->is_builtin ? tac_avatar_load_builtin(&options, error)
                            : tac_avatar_parse(info->glb, info->glb_size, &options, error);
}

static bool load(wardrobe *self, store_user user, const char *asset, bool stays, tac_error *error)
{
    holding *item = wardrobe_seek(self, user, asset);
    if (!item || item->damage.code != TAC_OK)
        return false;
    tac_avatar *copy = wardrobe_peek(self, user, asset);
    copy = copy ? copy : make_copy(self, user, item, error);
    bool ok = copy && wardrobe_fit(self, user, copy, stays, error);
    tac_avatar_release(copy);
    return ok;
}

/* Loads the one that has been wanted longest, and forgets the other wishes: those that still stand are made again. */
void wardrobe_do_chores(task *work)
{
    wardrobe *self = (wardrobe *)work;
    pthread_mutex_lock(&self->work_lock);
    pthread_mutex_lock(&self->lock);
    const fitting *next = NULL;
    for (fitting *item = self->fittings; item; item = item->next) {
        next = item->wanted && !item->avatar ? item : next;
        item->wanted = false;
    }
    pthread_mutex_unlock(&self->lock);
    if (next)
        load(self, next->user, next->asset, false, NULL);
    wardrobe_tidy(self);
    pthread_mutex_unlock(&self->work_lock);
}

bool wardrobe_load(wardrobe *self, store_user user, const char *asset)
{
    pthread_mutex_lock(&self->work_lock);
    bool ok = load(self, user, asset, false, NULL);
    wardrobe_tidy(self);
    pthread_mutex_unlock(&self->work_lock);
    return ok;
}

bool wardrobe_prepare(wardrobe *self, store_user user, tac_error *error)
{
    bool ok = true;
    pthread_mutex_lock(&self->work_lock);
    for (const holding *item = self->holdings; item && !item->holder && ok; item = item->next)
        ok = load(self, user, item->card.asset, true, error);
    pthread_mutex_unlock(&self->work_lock);
    return ok;
}

/* Opening. */

static void release_avatar(void *avatar)
{
    tac_avatar_release(avatar);
}

static const char *name_type(bool picture, thumbnail part)
{
    return !picture ? "model/gltf-binary" : part.is_jpeg ? "image/jpeg" : "image/png";
}

bool avatar_file_open(const tac_avatar *avatar, bool picture, avatar_file *file)
{
    const tac_avatar_info *info = tac_avatar_get_info(avatar);
    thumbnail part = picture ? thumbnail_find(info->glb, info->glb_size) : (thumbnail){.size = info->glb_size};
    FILE *stream =
        part.size > 0 ? loan_open(info->glb + part.start, part.size, release_avatar, tac_avatar_retain(avatar)) : NULL;
    *file = (avatar_file){stream, name_type(picture, part), true};
    return stream != NULL;
}

/* Closes `whole`. */
static FILE *open_part(FILE *whole, thumbnail part)
{
    char *bytes = malloc(part.size);
    bool ok = bytes && fseek(whole, (long)part.start, SEEK_SET) == 0 && fread(bytes, 1, part.size, whole) == part.size;
    fclose(whole);
    if (ok)
        return loan_open(bytes, part.size, free, bytes);
    free(bytes);
    return NULL;
}

bool wardrobe_open(wardrobe *self, store_user user, const char *asset, bool picture, avatar_file *file)
{
    pthread_mutex_lock(&self->lock);
    const holding *item = wardrobe_find(self, user, asset);
    bool listed = item && item->damage.code == TAC_OK;
    const fitting *own = wardrobe_find_fitting(self, user, asset);
    tac_avatar *loaded = !listed ? NULL : tac_avatar_retain(own && own->avatar ? own->avatar : item->source);
    thumbnail part = listed ? item->card.picture : (thumbnail){0};
    store_user holder = listed ? item->holder : 0;
    pthread_mutex_unlock(&self->lock);

    char path[PATH_MAX];
    *file = (avatar_file){.type = name_type(picture, part)};
    if (loaded)
        avatar_file_open(loaded, picture, file);
    else if (listed && (!picture || part.size > 0))
        file->stream = fopen(shelf_glb_path(self->def.data_folder, holder, asset, path), "rbe");
    if (!loaded && picture && part.size > 0 && file->stream)
        file->stream = open_part(file->stream, part);
    tac_avatar_release(loaded);
    return file->stream != NULL;
}
