/* People's accounts, which are the rows of `users`. Every function that takes a store waits for the file.
 *
 *     account_key ada;
 *     if (accounts_find(kept, "ada", &ada, &error) && password_matches(ada.password, typed))
 *         accounts_open_session(kept, &ada, &entry, &error);
 *
 * A server keeps a copy of them in memory, in its gatehouse, and refreshes that after each change.
 */
#ifndef APP_STORE_ACCOUNTS_H
#define APP_STORE_ACCOUNTS_H

#include "store/accounts_secrets.h"
#include "store/store.h"
#include "wire/jtext.h"

#define ACCOUNT_NAME_SIZE 33
#define ACCOUNT_DISPLAY_SIZE 129
#define ACCOUNT_ROOM_SIZE 33
#define SESSION_DEVICE_SIZE 201

#define DAY_SECONDS INT64_C(86400)
#define SESSION_IDLE_SECONDS (30 * DAY_SECONDS)
#define SESSION_LIFE_SECONDS (180 * DAY_SECONDS)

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

/* Whether `admin` may suspend, promote, sign out or delete `other`: only somebody of a lower role. */
bool accounts_may_manage(const account *admin, const account *other);

/* Each checks what somebody typed, and writes it as it is kept. An empty display name is stored as the name. */
bool accounts_read_name(const char *typed, char name[ACCOUNT_NAME_SIZE], tac_error *error);
bool accounts_read_display_name(const char *typed, char name[ACCOUNT_DISPLAY_SIZE], tac_error *error);

/* The nearest name to any text, with `number` after it if that is above 1. */
void accounts_derive_name(const char *text, int number, char name[ACCOUNT_NAME_SIZE]);

/* An account, and the hash of its password, which is empty if it has none. */
typedef struct account_key {
    account user;
    char password[PASSWORD_HASH_SIZE];
} account_key;

/* All zeros if there is none, which is no failure. */
bool accounts_find(store *kept, const char *name, account_key *found, tac_error *error);

/* Gives STORE_LOCAL_USER these names and this password, and fills in the rest. Refused the second time. */
bool accounts_make_owner(store *kept, account_key *owner, tac_error *error);

/* Refused if the password is no longer that of `was`. It ends their reset links, and every session but `spared`. */
bool accounts_set_password(store *kept, const account_key *was, const char *hash, int64_t spared, tac_error *error);

bool accounts_set_display_name(store *kept, store_user id, const char *name, tac_error *error);

/* Revokes the links that the change makes too powerful. Suspending ends their sessions. Never changes the owner. */
bool accounts_set_standing(store *kept, store_user id, account_role granted, bool suspended, tac_error *error);

/* Sessions. */

typedef struct account_session {
    int64_t id;
    store_user owner;
    secret_hash hash;
    int64_t created, used;
    char device[SESSION_DEVICE_SIZE];
} account_session;

typedef struct account_entry {
    char device[SESSION_DEVICE_SIZE]; /* given: the browser's User-Agent */
    char token[SECRET_LENGTH + 1];    /* made, and never stored */
} account_entry;

/* Refused if they have been suspended, or their password has changed, since `who` was found. */
bool accounts_open_session(store *kept, const account_key *who, account_entry *entry, tac_error *error);

/* TAC_ERROR_NOT_FOUND unless it is theirs. */
bool accounts_end_session(store *kept, store_user owner, int64_t id, tac_error *error);
bool accounts_end_sessions(store *kept, store_user owner, int64_t spared, tac_error *error);

/* It doesn't wait. */
void accounts_note_use(store *kept, const account_session *used);

int64_t accounts_get_session_end(const account_session *session);

/* Everybody, and every session, each in the order of their ids. */
typedef struct account_roll {
    account *users;
    account_session *sessions;
    size_t user_count, session_count;
    bool has_owner; /* the owner's account has been made */
} account_roll;

/* Free it even after a failure. */
bool accounts_read_roll(store *kept, account_roll *roll, tac_error *error);
void accounts_free_roll(account_roll *roll);

/* Changes when any program on this data folder calls accounts_announce, as every change here does. Neither waits. */
int64_t accounts_get_stamp(const store *kept);
void accounts_announce(const store *kept);

/* As JSON, with no hash or token. */

/* Its keys, in an object that is open. */
void accounts_write(const account *user, jtext *text);

/* An array of those that still last. */
void accounts_write_sessions(const account_roll *roll, store_user owner, int64_t current, jtext *text);

/* An object: the account, its sessions and its invitations. */
bool accounts_export(store *kept, store_user id, jtext *text, tac_error *error);

#endif
