/* What the wardrobe's files share. */
#ifndef APP_SERVER_WARDROBE_PARTS_H
#define APP_SERVER_WARDROBE_PARTS_H

#include "server/shelf.h"
#include "server/wardrobe.h"
#include "store/shares.h"

#include <pthread.h>

/* An avatar that somebody has. Changing one takes both locks, so either will do for reading it. */
typedef struct holding {
    struct holding *next;
    store_user holder; /* zero for the built-in one and the scene's */
    avatar_card card;
    uint32_t order;     /* among its holder's */
    tac_avatar *source; /* NULL if it is on the shelf */
    tac_error damage;   /* why it didn't load, which takes it off the list */
} holding;

/* An avatar with one person's edits. Any thread may add one at the front; unlinking one takes both locks. */
typedef struct fitting {
    struct fitting *next;
    store_user user;
    char asset[ASSET_HASH_SIZE];
    tac_avatar *avatar; /* NULL while it isn't loaded */
    uint64_t last_use;
    bool stays; /* loaded */
    bool wanted, edited;
    bool unstored; /* it has edits that only `avatar` holds */
} fitting;

struct wardrobe {
    task chores;
    wardrobe_def def;
    atomic_uint revision;
    pthread_mutex_t work_lock;  /* held by whoever uses the files, and taken first */
    pthread_mutex_t share_lock; /* held while the shares are read afresh, which needn't wait for an avatar to load */
    pthread_mutex_t lock;       /* guards the rest */
    holding *holdings;
    fitting *fittings;
    kept_share *shares;
    size_t share_count;
    uint64_t uses;
};

/* With either lock. */
holding *wardrobe_find_own(const wardrobe *self, store_user holder, const char *asset);

/* With `lock`: the one that they may use, which is damaged only if every such one is. */
holding *wardrobe_find(const wardrobe *self, store_user user, const char *asset);

/* With `lock`. The second adds one, unless memory runs out. */
fitting *wardrobe_find_fitting(const wardrobe *self, store_user user, const char *asset);
fitting *wardrobe_need_fitting(wardrobe *self, store_user user, const char *asset);

/* The rest need `work_lock`, and not `lock`. */

/* As wardrobe_find. */
holding *wardrobe_seek(wardrobe *self, store_user user, const char *asset);

/* Takes over the model's card and source, even if it fails. */
bool wardrobe_insert(wardrobe *self, holding model, tac_error *error);
void wardrobe_discard(wardrobe *self, holding *item);

/* NULL if there is none. With `makes`, the folder is made. */
const char *wardrobe_locate_skins(const wardrobe *self, store_user user, bool makes, char path[PATH_MAX]);

/* Makes this their loaded copy, unless they have one. */
bool wardrobe_fit(wardrobe *self, store_user user, const tac_avatar *avatar, bool stays, tac_error *error);

/* Stores edits, and lets go of what nobody may use or has used lately. */
void wardrobe_tidy(wardrobe *self);

/* Takes `work_lock` itself. */
void wardrobe_do_chores(task *work);

#endif
