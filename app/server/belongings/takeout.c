#include "server/belongings/takeout.h"

#include "server/belongings/tarball.h"
#include "server/boards/videos.h"
#include "server/lobby/lobby.h"
#include "store/accounts.h"
#include "store/exports.h"
#include "store/homes.h"
#include "store/ledger.h"
#include "store/places.h"
#include "store/reader.h"
#include "store/visits.h"
#include "wire/failure.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TAKEOUT_VERSION 1
#define ENTRY_NAME_SIZE 101

typedef struct takeout {
    site *served;
    store *saved;
    store_user whose;
    tarball *made;
    jtext text; /* of the JSON file that is being written */
    tac_error *error;
} takeout;

static bool end_json(takeout *self, const char *name)
{
    jtext_newline(&self->text);
    if (self->text.failed)
        return failure(self->error, TAC_ERROR_MEMORY, "out of memory");
    tarball_add_bytes(self->made, name, self->text.data, self->text.size);
    jtext_clear(&self->text);
    return true;
}

static bool end_list(takeout *self, const char *name)
{
    jtext_close(&self->text, ']');
    return end_json(self, name);
}

static void add_numbered(takeout *self, const char *folder, int64_t id, const char *text)
{
    char name[ENTRY_NAME_SIZE];
    snprintf(name, sizeof name, "%s/%" PRId64 ".json", folder, id);
    tarball_add_bytes(self->made, name, text, strlen(text));
}

static bool add_manifest(takeout *self)
{
    jtext *text = &self->text;
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "format"), TAKEOUT_NAME);
    jtext_uint(jtext_key(text, "version"), TAKEOUT_VERSION);
    jtext_string(jtext_key(text, "tactus"), tac_version());
    jtext_uint(jtext_key(text, "time"), (uint64_t)time(NULL));
    jtext_close(text, '}');
    return end_json(self, "manifest.json");
}

static void write_setting(void *text, const char *key, const char *value)
{
    jtext_string(jtext_key(text, key), value);
}

/* User 1 also has the server's settings, with the providers' keys, so only these kinds are taken. */
static bool add_settings(takeout *self)
{
    static const char *const PERSONAL[] = {"person.", "switch.", "passive.", "mind.", "tools."};
    jtext_open(&self->text, '{');
    for (size_t i = 0; i < sizeof PERSONAL / sizeof *PERSONAL; i++)
        store_list_settings(self->saved, self->whose, PERSONAL[i], write_setting, &self->text);
    jtext_close(&self->text, '}');
    return end_json(self, "settings.json");
}

static bool add_records(takeout *self)
{
    if (!accounts_export(self->saved, self->whose, &self->text, self->error) || !end_json(self, "profile.json") ||
        !ledger_export(self->saved, self->whose, &self->text, self->error) || !end_json(self, "ledger.json") ||
        !store_export_drawings(self->saved, self->whose, &self->text, self->error) ||
        !end_json(self, "whiteboards.json"))
        return false;
    lobby_export_user(self->served->rooms, self->whose, &self->text);
    bool ok = end_json(self, "rooms.json") &&
              store_export_history(self->saved, self->whose, tarball_begin(self->made), self->error);
    if (ok)
        tarball_end(self->made, "history.json");
    return ok;
}

/* Places. */

static bool add_scene_files(takeout *self, int64_t scene)
{
    kept_file *files;
    if (!store_get_files(self->saved, scene, &files, self->error))
        return false;
    for (const kept_file *each = files; each; each = each->next) {
        char name[ENTRY_NAME_SIZE];
        snprintf(name, sizeof name, "scenes/%" PRId64 "/%.64s.glb", scene, each->hash);
        tarball_add_bytes(self->made, name, each->bytes, each->size);
    }
    store_free_files(files);
    return true;
}

/* The other kinds are only there to have edits, and a scene's file is named by its path on the server. */
static bool add_place(takeout *self, const kept_place *row)
{
    bool is_listed = row->kind == KEPT_SCAN || row->kind == KEPT_SCENE;
    if (!is_listed && !row->edits[0])
        return true;
    const char *slash = is_listed ? NULL : strrchr(row->name, '/');
    jtext *text = &self->text;
    jtext_open(text, '{');
    jtext_uint(jtext_key(text, "id"), (uint64_t)row->id);
    jtext_string(jtext_key(text, "kind"), row->kind == KEPT_SCAN ? "scan" : is_listed ? "scene" : "edits");
    jtext_string(jtext_key(text, "name"), slash ? slash + 1 : row->name);
    jtext_string(jtext_key(text, "saved"), row->saved);
    jtext_close(text, '}');
    if (is_listed)
        add_numbered(self, row->kind == KEPT_SCAN ? "scans" : "scenes", row->id, row->content);
    if (row->edits[0])
        add_numbered(self, "edits", row->id, row->edits);
    return row->kind != KEPT_SCENE || add_scene_files(self, row->id);
}

/* One is in memory at a time. */
static bool add_places(takeout *self)
{
    kept_place *all;
    bool ok = store_get_places(self->saved, self->whose, (kept_filter){.brief = true}, &all, self->error);
    jtext_open(&self->text, '[');
    for (const kept_place *each = all; each && ok; each = each->next) {
        kept_place *whole;
        ok = store_get_places(self->saved, self->whose, (kept_filter){.id = each->id}, &whole, self->error) &&
             (!whole || add_place(self, whole));
        store_free_places(whole);
    }
    store_free_places(all);
    return ok && end_list(self, "places.json");
}

/* Personas. */

static bool add_personas(takeout *self)
{
    kept_persona *all;
    size_t count;
    bool ok = store_get_personas(self->saved, self->whose, &all, &count, self->error);
    for (size_t i = 0; i < count && ok; i++) {
        char *text = store_export_persona((persona_ref){self->saved, self->whose, all[i].id}, self->error);
        if (text)
            add_numbered(self, "personas", all[i].id, text);
        ok = text || self->error->code == TAC_ERROR_NOT_FOUND;
        free(text);
    }
    free(all);
    return ok;
}

static bool write_visit(void *user, persona_ref visited, const kept_line *said, tac_error *error)
{
    (void)visited, (void)error;
    jtext *text = user;
    for (; said; said = said->next) {
        jtext_open(text, '{');
        jtext_string(jtext_key(text, "room"), said->room);
        export_write_line(text, said);
        jtext_close(text, '}');
    }
    return true;
}

static bool add_visits(takeout *self)
{
    jtext_open(&self->text, '[');
    return store_walk_visits(self->saved, self->whose, write_visit, &self->text, self->error) &&
           end_list(self, "visits.json");
}

/* Files. */

static bool has_ending(const char *name, const char *ending)
{
    return strlen(name) > strlen(ending) && strcmp(name + strlen(name) - strlen(ending), ending) == 0;
}

static void add_folder(takeout *self, const char *part, const char *ending)
{
    char folder[PATH_MAX], path[2 * PATH_MAX], name[ENTRY_NAME_SIZE];
    const char *data_folder = estate_get_def(self->served->shared)->data_folder;
    DIR *files = home_locate(data_folder, self->whose, part, folder) ? opendir(folder) : NULL;
    if (!files)
        return;
    for (const struct dirent *file; (file = readdir(files));) {
        snprintf(path, sizeof path, "%s/%s", folder, file->d_name);
        if (has_ending(file->d_name, ending) &&
            snprintf(name, sizeof name, "%s/%s", part, file->d_name) < ENTRY_NAME_SIZE)
            tarball_add_file(self->made, name, path);
    }
    closedir(files);
}

static bool add_home(takeout *self)
{
    wardrobe_flush(estate_get_wardrobe(self->served->shared));
    add_folder(self, HOME_AVATARS, ".glb");
    add_folder(self, HOME_AVATARS, ".json");
    add_folder(self, HOME_SKINS, ".json");
    add_folder(self, HOME_REPORTS, ".jsonl");
    return true;
}

static bool add_videos(takeout *self)
{
    kept_videos all;
    if (!store_get_videos(self->saved, self->whose, &all, self->error))
        return false;
    jtext_open(&self->text, '[');
    for (const kept_video *each = all.items; each < all.items + all.count; each++) {
        char name[ENTRY_NAME_SIZE], path[PATH_MAX];
        jtext_open(&self->text, '{');
        video_describe(each, &self->text);
        jtext_close(&self->text, '}');
        snprintf(name, sizeof name, "videos/%.32s.%s", each->id, each->webm ? "webm" : "mp4");
        if (videos_get_folder(self->served->videos))
            tarball_add_file(self->made, name, videos_get_path(self->served->videos, each->id, path));
    }
    return end_list(self, "videos.json");
}

FILE *takeout_open(site *served, store_user whose, const atomic_bool *abandoned, tac_error *error)
{
    static bool (*const PARTS[])(takeout *) = {add_manifest, add_settings, add_records, add_places,
                                               add_personas, add_visits,   add_home,    add_videos};
    takeout self = {served, served->saved, whose,
                    tarball_create(estate_get_def(served->shared)->data_folder, TAKEOUT_NAME, error), .error = error};
    bool ok = self.made != NULL;
    for (size_t i = 0; ok && i < sizeof PARTS / sizeof *PARTS; i++)
        ok = *abandoned ? failure(error, TAC_ERROR_IO, "nobody is waiting for it") : PARTS[i](&self);
    jtext_free(&self.text);
    if (!ok && self.made)
        tarball_destroy(self.made);
    return ok ? tarball_open(self.made, error) : NULL;
}
