/* People's accounts, which are the rows of `users`. Every function that takes a store waits for the file.
 *
 *     account ada;
 *     if (accounts_find(kept, "ada", &ada, NULL, &error))
 *         accounts_remove(kept, ada.id, &error);
 *
 * A server keeps a copy of them in memory, in its gatehouse, and refreshes that after each change.
 */
#ifndef APP_STORE_ACCOUNTS_H
#define APP_STORE_ACCOUNTS_H

#include "store/store.h"
#include "wire/jtext.h"

#define ACCOUNT_NAME_SIZE 33
#define ACCOUNT_DISPLAY_SIZE 129
#define ACCOUNT_ROOM_SIZE 33

/* Each may do what those before it may. The numbers are stored. */
typedef enum account_role {
    ROLE_STRANGER,
    ROLE_GUEST,
    ROLE_MEMBER,
    ROLE_ADMIN,
    ROLE_OWNER,
} account_role;

typedef struct account {
    store_user id;
    account_role role;
    char name[ACCOUNT_NAME_SIZE];            /* unique; of a-z, 0-9, '-' and '_' */
    char display_name[ACCOUNT_DISPLAY_SIZE]; /* any line of text, and never empty */
    char room[ACCOUNT_ROOM_SIZE];            /* the only one that a guest may enter; empty for the others */
    int64_t created, expires;                /* Unix seconds. Only a guest expires */
    bool suspended;
} account;

/* "stranger", "guest", "member", "admin" and "owner" */
extern const char *const account_role_names[ROLE_OWNER + 1];

/* Deletes its row, and so every row that refers to it. Refuses the owner. */
bool accounts_remove(store *kept, store_user id, tac_error *error);

/* Writes an object: the account, its sessions and its invitations, with no hash or token. */
bool accounts_export(store *kept, store_user id, jtext *text, tac_error *error);

#endif
