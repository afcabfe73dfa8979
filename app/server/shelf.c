#include "server/shelf.h"

#include "store/folder.h"
#include "store/homes.h"
#include "wire/failure.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define VERSION 1

/* As the library names them. */
#define EDITS_ENDING ".edits.json"
#define MEASUREMENT_ENDING ".skin"

typedef struct shelf {
    store_user holder;
    char folder[PATH_MAX]; /* empty without a data folder */
} shelf;

static const shelf *locate(shelf *self, const char *data_folder, store_user holder)
{
    self->holder = holder;
    home_locate(data_folder, holder, HOME_AVATARS, self->folder);
    return self;
}

static const char *path_of(const shelf *self, const char *asset, const char *ending, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%.4000s/%.64s%.16s", self->folder, asset, ending);
    return path;
}

const char *shelf_glb_path(const char *data_folder, store_user holder, const char *asset, char path[PATH_MAX])
{
    return path_of(locate(&(shelf){0}, data_folder, holder), asset, ".glb", path);
}

static bool is_newer(const json_t *root)
{
    return json_integer_value(json_object_get(root, "version")) > VERSION;
}

/* As much as a picker reads. The rest is made afresh when the avatar is loaded. */
static bool describes(json_t *description, const char *asset)
{
    const char *named, *text;
    json_t *terms;
    if (json_unpack(description, "{s:s,s:s,s:s,s:s,s:o}", "asset", &named, "name", &text, "authors", &text, "licence",
                    &text, "terms", &terms) != 0)
        return false;
    return strcmp(named, asset) == 0 && json_is_array(terms);
}

static bool unpack_card(json_t *root, const char *asset, avatar_card *card, uint32_t *order, tac_error *error)
{
    if (is_newer(root))
        return failure(error, TAC_ERROR_UNSUPPORTED, "a newer Tactus wrote it");
    json_int_t version, place, size, start, length;
    int is_jpeg;
    const char *title;
    json_t *description;
    json_error_t cause;
    if (json_unpack_ex(root, &cause, 0, "{s:I,s:I,s:s,s:I,s:{s:I,s:I,s:b},s:o}", "version", &version, "order", &place,
                       "title", &title, "size", &size, "thumbnail", "start", &start, "size", &length, "jpeg", &is_jpeg,
                       "avatar", &description) != 0)
        return failure(error, TAC_ERROR_INVALID, "it is damaged: %s", cause.text);
    if (version != VERSION || place < 1 || place > INT32_MAX || start < 0 || length < 0 || start > size ||
        length > size - start || !describes(description, asset))
        return failure(error, TAC_ERROR_INVALID, "it is damaged");

    *order = (uint32_t)place;
    *card = (avatar_card){.size = (size_t)size, .picture = {(size_t)start, (size_t)length, is_jpeg}};
    snprintf(card->asset, sizeof card->asset, "%s", asset);
    snprintf(card->title, sizeof card->title, "%s", title);
    json_object_del(description, "removable");
    char *text = json_dumps(description, JSON_COMPACT | JSON_REAL_PRECISION(9));
    if (text)
        jtext_raw(&card->description, text, strlen(text));
    free(text);
    return card->description.size > 0 || failure(error, TAC_ERROR_MEMORY, "out of memory");
}

static void report(const char *path, const char *cause)
{
    fprintf(stderr, "tactus: warning: an added avatar is left out: %s: %s\n", path, cause);
}

static void read_one(const shelf *self, const char *asset, shelf_reader *found, void *user)
{
    char path[PATH_MAX];
    avatar_card card = {0};
    uint32_t order = 0;
    tac_error error;
    json_error_t syntax;
    json_t *root = json_load_file(path_of(self, asset, ".json", path), 0, &syntax);
    bool ok = root ? unpack_card(root, asset, &card, &order, &error)
                   : failure(&error, TAC_ERROR_INVALID, "it can't be read: %s", syntax.text);
    json_decref(root);

    struct stat status;
    if (ok && stat(path_of(self, asset, ".glb", path), &status) != 0)
        ok = failure(&error, TAC_ERROR_IO, "%s", strerror(errno));
    else if (ok && (size_t)status.st_size != card.size)
        ok = failure(&error, TAC_ERROR_INVALID, "it is damaged: it should have %zu bytes", card.size);
    if (ok) {
        found(user, self->holder, &card, order);
        return;
    }
    report(path, error.message);
    jtext_free(&card.description);
}

static void read_shelf(const shelf *self, shelf_reader *found, void *user)
{
    DIR *folder = self->folder[0] ? opendir(self->folder) : NULL;
    if (!folder) {
        if (self->folder[0] && errno != ENOENT && errno != ENOTDIR)
            fprintf(stderr, "tactus: warning: can't read %s: %s\n", self->folder, strerror(errno));
        return;
    }
    for (const struct dirent *file; (file = readdir(folder));) {
        char asset[ASSET_HASH_SIZE], path[PATH_MAX];
        if (strspn(file->d_name, "0123456789abcdef") != sizeof asset - 1)
            continue;
        snprintf(asset, sizeof asset, "%.64s", file->d_name);
        const char *ending = file->d_name + sizeof asset - 1;
        if (strcmp(ending, ".json") == 0)
            read_one(self, asset, found, user);
        else if (strcmp(ending, ".glb") == 0 && access(path_of(self, asset, ".json", path), F_OK) != 0)
            report(path_of(self, asset, ".glb", path), "the .json beside it is missing. Add it again");
    }
    closedir(folder);
}

void shelf_read_all(const char *data_folder, shelf_reader *found, void *user)
{
    char path[PATH_MAX];
    read_shelf(locate(&(shelf){0}, data_folder, STORE_LOCAL_USER), found, user);
    DIR *homes = home_locate(data_folder, STORE_LOCAL_USER, HOME_OTHERS, path) ? opendir(path) : NULL;
    if (!homes)
        return;
    for (const struct dirent *home; (home = readdir(homes));) {
        char *end;
        store_user holder = strtoll(home->d_name, &end, 10);
        if (holder > STORE_LOCAL_USER && !*end && home->d_name[0] != '0')
            read_shelf(locate(&(shelf){0}, data_folder, holder), found, user);
    }
    closedir(homes);
}

static void write_card(jtext *text, const avatar_card *card, uint32_t order)
{
    jtext_open(text, '{');
    jtext_uint(jtext_key(text, "version"), VERSION);
    jtext_uint(jtext_key(text, "order"), order);
    jtext_string(jtext_key(text, "title"), card->title);
    jtext_uint(jtext_key(text, "size"), card->size);
    jtext_open(jtext_key(text, "thumbnail"), '{');
    jtext_uint(jtext_key(text, "start"), card->picture.start);
    jtext_uint(jtext_key(text, "size"), card->picture.size);
    jtext_bool(jtext_key(text, "jpeg"), card->picture.is_jpeg);
    jtext_close(text, '}');
    jtext_raw(jtext_key(text, "avatar"), card->description.data, card->description.size);
    jtext_close(text, '}');
    jtext_newline(text);
}

/* The card comes last, so that none names a file that isn't whole. */
bool shelf_put(const char *data_folder, store_user holder, const avatar_card *card, uint32_t order, const char *glb,
               tac_error *error)
{
    const shelf *self = locate(&(shelf){0}, data_folder, holder);
    if (!self->folder[0])
        return failure(error, TAC_ERROR_IO, "there is no data folder");
    char path[PATH_MAX], glb_path[PATH_MAX];
    json_t *old = json_load_file(path_of(self, card->asset, ".json", path), 0, NULL);
    bool newer = is_newer(old);
    json_decref(old);
    if (newer)
        return failure(error, TAC_ERROR_UNSUPPORTED, "a newer Tactus wrote %s",
                       folder_name_in_error(path, "a newer Tactus wrote it"));

    jtext text = {0};
    write_card(&text, card, order);
    bool ok = (!text.failed || failure(error, TAC_ERROR_MEMORY, "out of memory")) && folder_make(self->folder, error) &&
              folder_write(path_of(self, card->asset, ".glb", glb_path), glb, card->size, error) &&
              folder_write(path, text.data, text.size, error);
    jtext_free(&text);
    return ok;
}

bool shelf_remove(const char *data_folder, store_user holder, const char *asset, tac_error *error)
{
    const shelf *self = locate(&(shelf){0}, data_folder, holder);
    char path[PATH_MAX];
    if ((unlink(path_of(self, asset, ".json", path)) != 0 && errno != ENOENT) ||
        (unlink(path_of(self, asset, ".glb", path)) != 0 && errno != ENOENT))
        return folder_fail(error, errno, "remove", path);
    return folder_sync_above(path, error);
}

bool shelf_has_edits(const char *skins, const char *asset)
{
    char path[PATH_MAX];
    return skins && snprintf(path, sizeof path, "%s/%s" EDITS_ENDING, skins, asset) < PATH_MAX &&
           access(path, F_OK) == 0;
}

void shelf_drop_measurement(const char *skins, const char *asset)
{
    char path[PATH_MAX];
    if (skins && snprintf(path, sizeof path, "%s/%s" MEASUREMENT_ENDING, skins, asset) < PATH_MAX)
        unlink(path);
}
