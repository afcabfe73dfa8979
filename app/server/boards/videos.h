/* The videos that people have added, each a file in the data folder, and which of them each room's screen shows.
 *
 *     videos *shelf = videos_create(saved, data_folder, &error);
 *     videos_add(shelf, path, &video, &error);
 *     videos_show(shelf, "main", &video);
 */
#ifndef APP_SERVER_BOARDS_VIDEOS_H
#define APP_SERVER_BOARDS_VIDEOS_H

#include "store/boards.h"

#include <limits.h>
#include <stdatomic.h>

#define VIDEO_FOLDER "videos"
#define MAX_VIDEO_SIZE ((size_t)2 << 30)

typedef struct videos videos;
struct lobby;

/* Without a `data_folder` none can be added. It deletes the files that a crash has left. */
videos *videos_create(store *saved, const char *data_folder, tac_error *error);
void videos_destroy(videos *self);

/* ---- For a worker's thread. ---- */

/* Takes over the file at `path`, which is in the folder. `video` has its owner and name, and is given the rest.
 * Fails with TAC_ERROR_UNSUPPORTED for what is no video. */
bool videos_add(videos *self, const char *path, kept_video *video, tac_error *error);

/* Takes it off every screen too. */
bool videos_remove(videos *self, const char *id, tac_error *error);

/* Removes all of theirs. Call it before deleting their account's row. */
bool videos_forget_user(videos *self, store_user gone, tac_error *error);

/* ---- For any thread. ---- */

/* NULL if videos can't be kept. */
const char *videos_get_folder(const videos *self);
const char *videos_get_path(const videos *self, const char *id, char path[PATH_MAX]);

/* The keys and values of a list's entry. */
void video_describe(const kept_video *video, jtext *text);
const char *video_get_type(const kept_video *video);

/* A running room's screen. Its owner sets `room`, and may read `changes`. */
typedef struct projector {
    struct projector *next;
    const char *room;
    kept_video video; /* its id is empty for none */
    atomic_uint changes;
} projector;

void videos_connect(videos *self, projector *screen);
void videos_disconnect(videos *self, projector *screen);

/* NULL shows none. False unless the room is running. */
bool videos_show(videos *self, const char *room, const kept_video *video);

/* Takes off each screen a video whose owner may no longer come into its room. */
void videos_check_screens(videos *self, struct lobby *rooms);

/* False if it shows none. */
bool videos_get_shown(videos *self, const char *room, kept_video *video);

#endif
