/* Deleting an account's rows, in steps that can each be taken again after a crash. All of these wait for the file.
 *
 *     store_begin_erasure(kept, user, &error);    from now on it will happen
 *     store_erase_user(kept, user, &error);
 *     ...remove their files...
 *     store_end_erasure(kept, user, &error);
 */
#ifndef APP_STORE_ERASURES_H
#define APP_STORE_ERASURES_H

#include "store/store.h"

/* Suspends the account too. Refuses user 1. */
bool store_begin_erasure(store *self, store_user user, tac_error *error);

/* The lowest user above `after` whose erasure has begun and not ended, or who is a guest that has expired; or zero. */
bool store_find_erasure(store *self, store_user after, store_user *found, tac_error *error);

/* Removes all rows of theirs, and from the personas that they have spoken to, every fact under their name. */
bool store_erase_user(store *self, store_user user, tac_error *error);

bool store_end_erasure(store *self, store_user user, tac_error *error);

#endif
