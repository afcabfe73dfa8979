/* Scans, saved scenes, the files that those need, and the edits to any place. All but the last wait for the file. */
#ifndef APP_STORE_PLACES_H
#define APP_STORE_PLACES_H

#include "store/store.h"

#define STORE_MAX_PLACES 100      /* of each kind, for each owner */
#define STORE_MAX_FILE_MIB 1024   /* of one owner's places and their files */
#define STORE_MAX_DATABASE_GIB 16 /* past which nobody can add a scan or a scene */

/* The last two are there only to have edits. Past the limit, the one that was saved longest ago goes. */
typedef enum kept_kind {
    KEPT_SCAN = 1,
    KEPT_SCENE = 2,
    KEPT_ROOM = 4,  /* that a scene's file names */
    KEPT_PLAIN = 8, /* the stage, or a scene's file, told apart by their names */
} kept_kind;

typedef struct kept_place {
    struct kept_place *next;
    int64_t id; /* never used again */
    kept_kind kind;
    const char *name;
    const char *saved;   /* when, as in 2026-01-31T18:00:00Z */
    const char *summary; /* keys and values for a list, as JSON without its braces */
    const char *content;
    const char *edits; /* empty if there are none */
    int64_t edited;    /* higher for later edits; zero for none */
} kept_place;

typedef struct kept_file {
    struct kept_file *next;
    const char *hash;
    const char *bytes;
    size_t size;
} kept_file;

/* What is zero matches all. */
typedef struct kept_filter {
    unsigned kinds; /* a bit for each kept_kind */
    int64_t id;
    const char *name;
    bool brief; /* leaves the content and edits empty */
} kept_filter;

/* Oldest first. `*found` is NULL if there are none. */
bool store_get_places(store *self, store_user owner, kept_filter filter, kept_place **found, tac_error *error);

/* NULL on failure, which is TAC_ERROR_NOT_FOUND if there is none. */
kept_place *store_get_place(store *self, store_user owner, kept_kind kind, int64_t id, tac_error *error);
void store_free_places(kept_place *list);

/* Replaces the one with this `id`, or else adds one and sets `id`. Its edits stay if `edits` is NULL.
 * Fails with TAC_ERROR_LIMIT, and changes nothing, past any limit. */
bool store_put_place(store *self, store_user owner, kept_place *place, const kept_file *files, tac_error *error);

/* With its edits, and the files that no other needs. Fails with TAC_ERROR_NOT_FOUND if there is none. */
bool store_remove_place(store *self, store_user owner, kept_kind kind, int64_t id, tac_error *error);

/* Fails likewise, or with TAC_ERROR_INVALID if another of its kind has the name. */
bool store_rename_place(store *self, store_user owner, kept_kind kind, int64_t id, const char *name, tac_error *error);

bool store_get_files(store *self, int64_t place, kept_file **found, tac_error *error);
void store_free_files(kept_file *list);

/* For any thread. They are written soon, unless the place has been removed. */
void store_set_edits(store *self, store_user owner, int64_t place, const char *edits);

#endif
