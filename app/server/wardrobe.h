/* The avatars that the server knows. Each person may use the built-in one, the scene's, those that they have added, and
 * those that are shared with them, and has their own edits to the skin of each. Any other is as if it didn't exist.
 *
 * Added ones stay on their holder's shelf until somebody asks for them. The room's thread and the network's never wait
 * for more than a copy.
 */
#ifndef APP_SERVER_WARDROBE_H
#define APP_SERVER_WARDROBE_H

#include "server/card.h"
#include "server/worker.h"
#include "store/store.h"
#include "tactus/scene.h"

#include <limits.h>

#define WARDROBE_MAX_ADDED 100    /* by one person */
#define WARDROBE_SERVER_SPACES 16 /* all people together have this many times the space of one */

typedef struct wardrobe wardrobe;

/* Its pointers are kept. */
typedef struct wardrobe_def {
    const tac_scene *scene;
    const char *data_folder; /* may be NULL */
    const char *store;       /* user 1's, which the scene was loaded with; may be NULL */
    size_t space;            /* the most bytes of one person's added avatars */
    worker *runner;          /* loads what is asked for, and stores edits */
    store *saved;            /* has what is shared */
} wardrobe_def;

wardrobe *wardrobe_create(const wardrobe_def *def, tac_error *error);

/* Stores the edits that its worker, which must have been destroyed, didn't get to. Allowed for NULL. */
void wardrobe_destroy(wardrobe *self);

/* ---- For any thread ---- */

/* Rises when anybody's rights, skins or costumes have changed. It takes no lock. */
uint32_t wardrobe_get_revision(const wardrobe *self);

bool wardrobe_allows(wardrobe *self, store_user user, const char *asset);

/* The avatar that has come with the persona of this character of theirs. Empty for none. */
const char *wardrobe_get_costume(wardrobe *self, store_user user, const char *character, char asset[ASSET_HASH_SIZE]);

/* `found` may not use the wardrobe. `holder` is zero for the built-in one and the scene's. */
typedef void wardrobe_reader(void *reader, store_user holder, const avatar_card *card);

/* Gives those that `user` may use, the built-in one first; or for zero, everybody's. */
void wardrobe_list(wardrobe *self, store_user user, wardrobe_reader *found, void *reader);

/* The same for one. False if they may not use it. */
bool wardrobe_look_up(wardrobe *self, store_user user, const char *asset, wardrobe_reader *found, void *reader);

/* The avatar with their newest edits, for the caller to release. A NULL `asset` is the built-in one.
 * NULL with an error of TAC_OK means that it isn't loaded yet: keep asking. The second never has one loaded. */
tac_avatar *wardrobe_take(wardrobe *self, store_user user, const char *asset, tac_error *error);
tac_avatar *wardrobe_peek(wardrobe *self, store_user user, const char *asset);

/* This becomes the copy that is handed out to them, and its edits are stored soon. */
void wardrobe_keep_edits(wardrobe *self, store_user user, const tac_avatar *edited);

/* ---- For any worker. These wait for files, and for one another. ---- */

/* Loads the built-in one and the scene's for them, which then stay loaded. Call it before making a room of theirs. */
bool wardrobe_prepare(wardrobe *self, store_user user, tac_error *error);

/* Loads it now, unless it is loaded. False if they may not use it, or it turns out to be damaged. */
bool wardrobe_load(wardrobe *self, store_user user, const char *asset);

typedef struct avatar_file {
    FILE *stream;
    const char *type;
    bool checked; /* against its hash, as one on the shelf isn't */
} avatar_file;

/* Opens its GLB, or the picture in that. False if there is none. The second is for one that is in memory. */
bool wardrobe_open(wardrobe *self, store_user user, const char *asset, bool picture, avatar_file *file);
bool avatar_file_open(const tac_avatar *avatar, bool picture, avatar_file *file);

/* Reads a GLB and lists it as theirs, unless it is already. Its `title` is its name if its file gives none. If it can't
 * be put on the shelf it lasts until the server stops, with a warning. TAC_ERROR_LIMIT, with `is_full`, if there is no
 * space for it. */
typedef struct avatar_addition {
    store_user user;
    const char *bytes, *title;
    size_t size;
    tac_load_options options;    /* but for `store` */
    char asset[ASSET_HASH_SIZE]; /* these two are results */
    bool is_full;
} avatar_addition;

bool wardrobe_add(wardrobe *self, avatar_addition *added, tac_error *error);

/* Fails with TAC_ERROR_NOT_FOUND, with TAC_ERROR_INVALID for one that they didn't add, or with TAC_ERROR_IO. */
bool wardrobe_remove(wardrobe *self, store_user user, const char *asset, tac_error *error);

/* Call it after changing shares, the catalogue, or who has which persona. */
bool wardrobe_read_shares(wardrobe *self, tac_error *error);

/* Stores the edits that are waiting. */
void wardrobe_flush(wardrobe *self);

/* Drops all that is theirs, and then removes their folder. */
bool wardrobe_forget_user(wardrobe *self, store_user user, tac_error *error);

#endif
