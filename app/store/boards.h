/* What is drawn on each room's whiteboards in each place, and the list of videos. All of these wait for the file. */
#ifndef APP_STORE_BOARDS_H
#define APP_STORE_BOARDS_H

#include "store/store.h"
#include "wire/jtext.h"

/* The caller frees `*text`, which is NULL if there is none. One that is damaged is an error. */
bool store_get_drawing(store *self, const char *room, int64_t place, char **text, tac_error *error);

/* Does nothing if the room or the place has been removed. */
bool store_put_drawing(store *self, const char *room, int64_t place, const char *text, tac_error *error);

/* An array of those in the rooms that they own, each with its `room`, `place` and `drawing`. */
bool store_export_drawings(store *self, store_user owner, jtext *text, tac_error *error);

#define VIDEO_ID_SIZE 33 /* hexadecimal digits */
#define VIDEO_NAME_SIZE 128

#define MAX_VIDEOS 20        /* for each owner */
#define MAX_OWN_VIDEO_GIB 4  /* likewise */
#define MAX_ALL_VIDEO_GIB 32 /* in the server */

typedef struct kept_video {
    char id[VIDEO_ID_SIZE], name[VIDEO_NAME_SIZE];
    store_user owner;
    bool webm;     /* or else MP4 */
    int64_t size;  /* bytes */
    int64_t added; /* seconds since 1970 */
} kept_video;

typedef struct kept_videos {
    kept_video items[MAX_VIDEOS];
    size_t count;
} kept_videos;

/* Fails with TAC_ERROR_LIMIT past a limit. */
bool store_add_video(store *self, const kept_video *video, tac_error *error);

/* Fails with TAC_ERROR_NOT_FOUND if there is none. */
bool store_get_video(store *self, const char *id, kept_video *found, tac_error *error);

/* Oldest first. */
bool store_get_videos(store *self, store_user owner, kept_videos *found, tac_error *error);
bool store_remove_video(store *self, const char *id, tac_error *error);

#endif
