/* What the accounts' routes share: reading a form, and answering it. Those that can fail fill in the call's error. */
#ifndef APP_SERVER_ACCESS_FORMS_H
#define APP_SERVER_ACCESS_FORMS_H

#include "server/api_call.h"
#include "store/accounts_invitations.h"

/* Returns `ok`. If that is false, the refusal names `field`. */
bool form_blame(api_call *self, const char *field, bool ok);

/* Empty if it is absent. */
bool form_get_text(api_call *self, const char *key, const char **value);

/* One line, as a display name is. */
bool form_get_line(api_call *self, const char *key, char value[ACCOUNT_DISPLAY_SIZE]);

/* From 1 to `most`. One that is absent leaves `value` as it is. */
bool form_get_count(api_call *self, const char *key, int64_t most, int64_t *value);

/* Checks `password`, and hashes it. */
bool form_get_password(api_call *self, char hash[PASSWORD_HASH_SIZE]);

/* `name`, `display_name` and `password`. */
bool form_get_newcomer(api_call *self, account_key *who);

/* Refuses with 409 when the server is used alone. */
bool form_needs_accounts(api_call *self);

/* For the row of a route that opens a session. */
#define SIGNS_IN .rate = RATE_SECRET, .header = "user-agent"

/* For such a route. It checks `bearer` too, before anything has been changed. */
bool form_get_entry(api_call *self, account_entry *entry);

/* Ends the session that the request came with, if its cookie is replaced, and replies with the new one. */
bool form_sign_in(api_call *self, const account_entry *entry);

/* Stores it, and replies with 201, its keys, its token and its link. */
bool form_make_link(api_call *self, invitation *made, int64_t seconds);

/* The keys of GET /me. */
void form_write_me(const site *served, const caller *who, jtext *text);

#endif
