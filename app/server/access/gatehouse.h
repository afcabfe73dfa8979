/* The accounts and sessions, in memory, so that nobody waits for the file to learn who is asking. For any thread.
 *
 *     gatehouse *gate = gatehouse_create(kept, false, &error);
 *     gatehouse_watch(gate, wake, loop);
 *     ...once woken, for each socket: if (!gatehouse_refresh(gate, &who)) close it
 */
#ifndef APP_SERVER_ACCESS_GATEHOUSE_H
#define APP_SERVER_ACCESS_GATEHOUSE_H

#include "server/access/caller.h"

typedef struct gatehouse gatehouse;

/* With `required`, everybody signs in even before the owner's account is made. */
gatehouse *gatehouse_create(store *kept, bool required, tac_error *error);

/* Allowed for NULL. */
void gatehouse_destroy(gatehouse *self);

/* Whether everybody must sign in. It can turn on while the server runs, and never turns off. */
bool gatehouse_has_accounts(gatehouse *self);

/* Whether the owner's account has been made. */
bool gatehouse_has_owner(gatehouse *self);

/* Whose session a token is. False, with a stranger, if it is nobody's. */
bool gatehouse_identify(gatehouse *self, const char *token, size_t size, caller *who);

/* Takes their present role and names. False, and they become a stranger, once their session has ended or expired, their
 * account is suspended or gone, or they were alone and accounts have been turned on. */
bool gatehouse_refresh(gatehouse *self, caller *who);

/* Goes up whenever gatehouse_refresh might give somebody another answer. It takes no lock. */
uint32_t gatehouse_get_revision(const gatehouse *self);

/* `changed` is called, on any thread, after the revision has gone up. There is one watcher; NULL removes it. */
void gatehouse_watch(gatehouse *self, void (*changed)(void *user), void *user);

/* False if there is none. A suspended one is found. */
bool gatehouse_find_user(gatehouse *self, store_user id, account *found);
bool gatehouse_find_name(gatehouse *self, const char *name, account *found);

/* These wait for the file. */

/* Call it after changing `users`, and before saying so. */
bool gatehouse_reload(gatehouse *self, tac_error *error);

/* Reloads if another program has changed something. Without this, that is noticed within a second. */
void gatehouse_catch_up(gatehouse *self);

#endif
