/* Links that make an account, or set its password. Every function that takes a store waits for the file.
 *
 *     invitation made = {.kind = INVITATION_MEMBER, .maker = STORE_LOCAL_USER, .uses = 1};
 *     invitations_make(kept, &made, INVITATION_USUAL_SECONDS, token, &error);
 *     invitations_redeem(kept, token, &newcomer, &entry, &verdict, &error);
 */
#ifndef APP_STORE_ACCOUNTS_INVITATIONS_H
#define APP_STORE_ACCOUNTS_INVITATIONS_H

#include "store/accounts.h"

#define INVITATION_USUAL_SECONDS (7 * DAY_SECONDS)
#define INVITATION_MAX_SECONDS (30 * DAY_SECONDS) /* of a link, and of a guest's stay */
#define INVITATION_MAX_USES 100
#define INVITATION_LINK_SIZE 384

/* The numbers are stored. */
typedef enum invitation_kind {
    INVITATION_GUEST,
    INVITATION_MEMBER,
    INVITATION_RESET,
    INVITATION_SETUP, /* of the owner's account */
} invitation_kind;

extern const char *const invitation_kind_names[INVITATION_SETUP + 1];

typedef struct invitation {
    int64_t id;
    invitation_kind kind;
    store_user maker, subject; /* the second is whose password a reset sets */
    char room[ACCOUNT_ROOM_SIZE];
    char note[ACCOUNT_DISPLAY_SIZE];
    int64_t uses, stay; /* the second is a guest's, in seconds */

    /* Filled in. */
    int64_t used, created, expires;
    char from[ACCOUNT_DISPLAY_SIZE]; /* the maker's display name */
} invitation;

/* A reset or setup link replaces the one before. TAC_ERROR_LIMIT if its maker has too many. */
bool invitations_make(store *kept, invitation *made, int64_t seconds, char token[SECRET_LENGTH + 1], tac_error *error);

/* `origin` has no slash at its end, and may be empty. */
const char *invitations_format_link(const char *origin, invitation_kind kind, const char *token,
                                    char link[INVITATION_LINK_SIZE]);

/* With `as_admin`, these two also cover everybody's invitations for members. The first writes an array. */
bool invitations_write_all(store *kept, store_user maker, bool as_admin, jtext *text, tac_error *error);
bool invitations_revoke(store *kept, store_user maker, bool as_admin, int64_t id, tac_error *error);

/* Its keys, in an object that is open. */
void invitations_write(const invitation *shown, jtext *text);

/* Using one. A refusal is no failure: these return true with a verdict, and have changed nothing. */

typedef enum invitation_verdict {
    INVITATION_IS_GOOD,
    INVITATION_IS_UNKNOWN,
    INVITATION_IS_USED_UP,
    INVITATION_IS_EXPIRED,
    INVITATION_NAME_TAKEN,
    INVITATION_NO_SPACE,
} invitation_verdict;

bool invitations_look(store *kept, const char *token, invitation *found, invitation_verdict *verdict, tac_error *error);

/* Spends a use, makes or changes the account and opens its session, all or none. `who` brings a guest's display name, a
 * reset's password, or all three for the others, and is filled in. Without it and `entry`, this only spends a use. */
bool invitations_redeem(store *kept, const char *token, account_key *who, account_entry *entry,
                        invitation_verdict *verdict, tac_error *error);

#endif
