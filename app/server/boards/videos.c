#include "server/boards/videos.h"

#include "server/boards/container.h"
#include "server/lobby/lobby.h"
#include "store/folder.h"
#include "wire/failure.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define STALE_SECONDS 60 /* a newer file may be on its way to another server that has the same folder */

struct videos {
    store *saved;
    char folder[PATH_MAX - 2 * VIDEO_ID_SIZE];
    pthread_mutex_t lock; /* guards the screens */
    projector *screens;
};

static void delete_strays(videos *self)
{
    DIR *folder = opendir(self->folder);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat file;
        kept_video video;
        tac_error error;
        if (fstatat(dirfd(folder), entry->d_name, &file, 0) == 0 && time(NULL) - file.st_mtime > STALE_SECONDS &&
            !store_get_video(self->saved, entry->d_name, &video, &error) && error.code == TAC_ERROR_NOT_FOUND)
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
}

videos *videos_create(store *saved, const char *data_folder, tac_error *error)
{
    videos *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->saved = saved;
    pthread_mutex_init(&self->lock, NULL);
    if (data_folder && store_is_lasting(saved) &&
        snprintf(self->folder, sizeof self->folder, "%s/" VIDEO_FOLDER, data_folder) < (int)sizeof self->folder)
        delete_strays(self);
    else
        self->folder[0] = '\0';
    return self;
}

void videos_destroy(videos *self)
{
    if (!self)
        return;
    pthread_mutex_destroy(&self->lock);
    free(self);
}

const char *videos_get_folder(const videos *self)
{
    return self->folder[0] ? self->folder : NULL;
}

const char *videos_get_path(const videos *self, const char *id, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%.*s", self->folder, VIDEO_ID_SIZE - 1, id);
    return path;
}

const char *video_get_type(const kept_video *video)
{
    return video->webm ? "video/webm" : "video/mp4";
}

void video_describe(const kept_video *video, jtext *text)
{
    jtext_string(jtext_key(text, "id"), video->id);
    jtext_string(jtext_key(text, "name"), video->name);
    jtext_string(jtext_key(text, "type"), video_get_type(video));
    jtext_uint(jtext_key(text, "size"), (uint64_t)video->size);
    jtext_uint(jtext_key(text, "added"), (uint64_t)video->added);
}

bool videos_add(videos *self, const char *path, kept_video *video, tac_error *error)
{
    if (!container_examine(path, video, error))
        return false;
    unsigned char random[VIDEO_ID_SIZE / 2];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(video->id, sizeof video->id, random, sizeof random);
    video->added = time(NULL);

    char kept[PATH_MAX];
    if (rename(path, videos_get_path(self, video->id, kept)) != 0)
        return folder_fail(error, errno, "write", kept);
    if (folder_sync_above(kept, error) && store_add_video(self->saved, video, error))
        return true;
    unlink(kept);
    return false;
}

static void load_projector(projector *screen, const kept_video *video)
{
    screen->video = video ? *video : (kept_video){0};
    screen->changes++;
}

bool videos_remove(videos *self, const char *id, tac_error *error)
{
    if (!store_remove_video(self->saved, id, error))
        return false;
    pthread_mutex_lock(&self->lock);
    for (projector *each = self->screens; each; each = each->next)
        if (strcmp(each->video.id, id) == 0)
            load_projector(each, NULL);
    pthread_mutex_unlock(&self->lock);
    char path[PATH_MAX];
    if (videos_get_folder(self))
        unlink(videos_get_path(self, id, path));
    return true;
}

bool videos_forget_user(videos *self, store_user gone, tac_error *error)
{
    kept_videos own;
    bool ok = store_get_videos(self->saved, gone, &own, error);
    for (size_t i = 0; ok && i < own.count; i++)
        ok = videos_remove(self, own.items[i].id, error);
    return ok;
}

void videos_connect(videos *self, projector *screen)
{
    pthread_mutex_lock(&self->lock);
    screen->next = self->screens;
    self->screens = screen;
    pthread_mutex_unlock(&self->lock);
}

void videos_disconnect(videos *self, projector *screen)
{
    pthread_mutex_lock(&self->lock);
    projector **link = &self->screens;
    while (*link != screen)
        link = &(*link)->next;
    *link = screen->next;
    pthread_mutex_unlock(&self->lock);
}

static projector *find_projector(videos *self, const char *room)
{
    projector *each = self->screens;
    while (each && strcmp(each->room, room) != 0)
        each = each->next;
    return each;
}

bool videos_show(videos *self, const char *room, const kept_video *video)
{
    pthread_mutex_lock(&self->lock);
    projector *screen = find_projector(self, room);
    if (screen)
        load_projector(screen, video);
    pthread_mutex_unlock(&self->lock);
    return screen != NULL;
}

void videos_check_screens(videos *self, lobby *rooms)
{
    pthread_mutex_lock(&self->lock);
    for (projector *each = self->screens; each; each = each->next)
        if (each->video.id[0] && !lobby_would_admit(rooms, each->video.owner, each->room))
            load_projector(each, NULL);
    pthread_mutex_unlock(&self->lock);
}

bool videos_get_shown(videos *self, const char *room, kept_video *video)
{
    pthread_mutex_lock(&self->lock);
    const projector *screen = find_projector(self, room);
    *video = screen ? screen->video : (kept_video){0};
    pthread_mutex_unlock(&self->lock);
    return video->id[0] != '\0';
}
