/* Who may use an avatar besides its holder. All of these wait for the file. */
#ifndef APP_STORE_SHARES_H
#define APP_STORE_SHARES_H

#include "store/store.h"

#define SHARE_ASSET_SIZE 65

typedef struct kept_share {
    store_user holder;
    char asset[SHARE_ASSET_SIZE];
    store_user user;               /* zero for everybody */
    bool adopted;                  /* it comes with a persona from the catalogue, */
    char character[TAC_NAME_SIZE]; /* which this character of theirs has; or empty */
} kept_share;

/* All that are in force, in the order of their holders and assets. Free `*found`. */
bool store_get_shares(store *self, kept_share **found, size_t *count, tac_error *error);

/* In place of those that it had. A user of zero is everybody. */
bool store_set_shares(store *self, store_user holder, const char *asset, const store_user *users, size_t count,
                      tac_error *error);

/* Whoever holds it. TAC_ERROR_NOT_FOUND if nobody shares it. */
bool store_end_shares(store *self, const char *asset, tac_error *error);

/* For an avatar that is removed: takes it out of the catalogue too. */
bool store_forget_avatar(store *self, store_user holder, const char *asset, tac_error *error);

#endif
