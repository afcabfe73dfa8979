#include "server/wardrobe_parts.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

entry *wardrobe_find(const wardrobe *self, const char *asset)
{
    entry *item = self->entries;
    while (item && strcmp(item->card.asset, asset) != 0)
        item = item->next;
    return item;
}

entry *wardrobe_find_listed(const wardrobe *self, const char *asset)
{
    entry *item = wardrobe_find(self, asset);
    return item && item->damage.code == TAC_OK ? item : NULL;
}

static void free_entry(entry *item)
{
    tac_avatar_release(item->avatar);
    jtext_free(&item->card.description);
    free(item);
}

bool wardrobe_insert(wardrobe *self, entry model, tac_error *error)
{
    entry *item = malloc(sizeof *item);
    if (!item) {
        tac_avatar_release(model.avatar);
        jtext_free(&model.card.description);
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    }
    *item = model;
    pthread_mutex_lock(&self->lock);
    entry **link = &self->entries;
    while (*link && (*link)->order <= item->order)
        link = &(*link)->next;
    item->next = *link;
    item->last_use = ++self->uses;
    *link = item;
    pthread_mutex_unlock(&self->lock);
    return true;
}

void wardrobe_discard(wardrobe *self, entry *item)
{
    pthread_mutex_lock(&self->lock);
    entry **link = &self->entries;
    while (*link != item)
        link = &(*link)->next;
    *link = item->next;
    pthread_mutex_unlock(&self->lock);
    free_entry(item);
}

/* Starting and stopping. */

static void print_warning(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "tactus: warning: %s\n", message);
}

static bool list_for_good(wardrobe *self, const tac_avatar *avatar, const char *title, tac_error *error)
{
    if (!avatar || wardrobe_find(self, tac_avatar_get_info(avatar)->asset))
        return true;
    entry model = {0};
    if (!card_make(&model.card, avatar, title, false, error))
        return false;
    model.avatar = tac_avatar_retain(avatar);
    return wardrobe_insert(self, model, error);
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

static void list_shelved(void *user, avatar_card *card, uint32_t order)
{
    tac_error error;
    if (wardrobe_find(user, card->asset))
        jtext_free(&card->description);
    else if (!wardrobe_insert(user, (entry){.card = *card, .order = order, .shelved = true}, &error))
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
    pthread_mutex_init(&self->lock, NULL);
    shelf_init(&self->added, def->data_folder);
    if (!list_scene(self, error)) {
        wardrobe_destroy(self);
        return NULL;
    }
    shelf_read(&self->added, list_shelved, self);
    return self;
}

void wardrobe_destroy(wardrobe *self)
{
    if (!self)
        return;
    for (entry *item = self->entries; item; item = item->next)
        item->edited |= item->unstored;
    wardrobe_store_edits(self);
    while (self->entries)
        wardrobe_discard(self, self->entries);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

/* Any thread. */

void wardrobe_describe_all(wardrobe *self, jtext *text)
{
    pthread_mutex_lock(&self->lock);
    for (const entry *item = self->entries; item; item = item->next)
        if (item->damage.code == TAC_OK)
            jtext_raw(text, item->card.description.data, item->card.description.size);
    pthread_mutex_unlock(&self->lock);
}

bool wardrobe_describe(wardrobe *self, const char *asset, jtext *text)
{
    pthread_mutex_lock(&self->lock);
    const entry *item = wardrobe_find_listed(self, asset);
    if (item)
        jtext_raw(text, item->card.description.data, item->card.description.size);
    pthread_mutex_unlock(&self->lock);
    return item != NULL;
}

/* A file on the shelf hasn't been checked against its hash, so a browser mustn't keep it. */
bool wardrobe_open(wardrobe *self, const char *asset, bool picture, avatar_file *file)
{
    pthread_mutex_lock(&self->lock);
    const entry *item = wardrobe_find_listed(self, asset);
    thumbnail part = !item ? (thumbnail){0} : picture ? item->card.picture : (thumbnail){.size = item->card.size};
    tac_avatar *holder = part.size > 0 ? tac_avatar_retain(item->avatar) : NULL;
    pthread_mutex_unlock(&self->lock);
    if (part.size == 0)
        return false;

    char path[PATH_MAX];
    FILE *stream = holder ? fmemopen((char *)tac_avatar_get_info(holder)->glb, part.start + part.size, "rb")
                          : fopen(shelf_glb_path(&self->added, asset, path), "rbe");
    if (!stream || fseek(stream, (long)part.start, SEEK_SET) != 0) {
        if (stream)
            fclose(stream);
        tac_avatar_release(holder);
        return false;
    }
    const char *type = !picture ? "model/gltf-binary" : part.is_jpeg ? "image/jpeg" : "image/png";
    *file = (avatar_file){stream, holder, {.status = 200, .type = type, .size = part.size, .immutable = holder}};
    return true;
}

tac_avatar *wardrobe_take(wardrobe *self, const char *asset, tac_error *error)
{
    tac_avatar *avatar = NULL;
    error->code = TAC_OK;
    pthread_mutex_lock(&self->lock);
    entry *item = asset ? wardrobe_find(self, asset) : self->entries;
    if (!item) {
        failure(error, TAC_ERROR_NOT_FOUND, "the server has no avatar with this hash");
    } else if (item->damage.code != TAC_OK) {
        failure(error, item->damage.code, "this avatar can't be loaded; add it again. %s", item->damage.message);
    } else {
        avatar = tac_avatar_retain(item->avatar);
        item->wanted = !avatar;
        item->last_use = ++self->uses;
    }
    pthread_mutex_unlock(&self->lock);
    if (!avatar && error->code == TAC_OK)
        worker_remind(self->def.runner, &self->chores);
    return avatar;
}

void wardrobe_keep_edits(wardrobe *self, const tac_avatar *edited)
{
    pthread_mutex_lock(&self->lock);
    entry *item = wardrobe_find(self, tac_avatar_get_info(edited)->asset);
    tac_avatar *old = item ? item->avatar : NULL;
    if (item) {
        item->avatar = tac_avatar_retain(edited);
        item->edited = true;
    }
    pthread_mutex_unlock(&self->lock);
    tac_avatar_release(old);
    worker_remind(self->def.runner, &self->chores);
}
