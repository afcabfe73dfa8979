/* Trying a password, within the limits on wrong ones. For a call whose route has LANE_PASSWORD and RATE_SECRET. */
#ifndef APP_SERVER_ACCESS_CONFIRM_H
#define APP_SERVER_ACCESS_CONFIRM_H

#include "server/api_call.h"

/* Fills in `found` if it is right. If not, the call is refused with `status` and `message`, or with 429. */
bool confirm_password(api_call *self, const char *name, const char *password, account_key *found, int status,
                      const char *message);

/* That the body's `key` is the caller's password. */
bool confirm_own_password(api_call *self, const char *key, account_key *found);

/* The same for `password`, before something that can't be undone. True for somebody who has none. */
bool gatehouse_confirm(api_call *self);

/* Notes that this address is one of the account's own, which others' wrong guesses don't shut out. */
void confirm_trust_peer(const api_call *self, const char *name);

#endif
