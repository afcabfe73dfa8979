/* What the wardrobe's two files share. */
#ifndef APP_SERVER_WARDROBE_PARTS_H
#define APP_SERVER_WARDROBE_PARTS_H

#include "server/shelf.h"
#include "server/wardrobe.h"

#include <pthread.h>

/* Only the worker's thread links, unlinks and frees one or changes its card, so it may read those without the lock. */
typedef struct entry {
    struct entry *next;
    avatar_card card;
    uint32_t order; /* zero for the built-in one and the scene's */
    bool shelved;
    tac_avatar *avatar; /* NULL while it isn't loaded */
    uint64_t last_use;
    bool wanted, edited;
    bool unstored;    /* it has edits that only `avatar` holds */
    tac_error damage; /* why it didn't load, which takes it off the list */
} entry;

struct wardrobe {
    task chores;
    wardrobe_def def;
    shelf added;
    pthread_mutex_t lock; /* guards the rest */
    entry *entries;
    uint64_t uses;
};

/* With the lock, or on the worker's thread. The second skips a damaged one. */
entry *wardrobe_find(const wardrobe *self, const char *asset);
entry *wardrobe_find_listed(const wardrobe *self, const char *asset);

/* The rest are for the worker's thread, without the lock. */

/* Takes over the model's card and avatar, even if it fails. */
bool wardrobe_insert(wardrobe *self, entry model, tac_error *error);
void wardrobe_discard(wardrobe *self, entry *item);

void wardrobe_store_edits(wardrobe *self);
void wardrobe_do_chores(task *work);

#endif
