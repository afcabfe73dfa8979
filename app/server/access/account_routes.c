/* Signing in and out, and one's own account: docs/accounts.md. */
#include "server/access/confirm.h"
#include "server/access/forms.h"
#include "server/access/gatehouse.h"
#include "server/access/reception.h"
#include "store/accounts_invitations.h"
#include "wire/fields.h"

#include <time.h>

static bool reload(api_call *self)
{
    return gatehouse_reload(self->served->gate, &self->error);
}

/* Every page starts with this, so it waits behind no call. */
static bool answer_me(const request *asked)
{
    jtext *text = &asked->state->text;
    jtext_open(text, '{');
    form_write_me(asked->served, &asked->who, text);
    jtext_close(text, '}');
    return request_answer_json(asked);
}

static bool set_up(api_call *self)
{
    account_key owner = {0};
    account_entry entry;
    if (!self->who.alone)
        return api_refuse(self, 409, "The owner's account has been made already.");
    if (!store_is_lasting(self->served->saved))
        return api_refuse(self, 507, "Accounts need a data folder that can be written in.");
    self->status = 201;
    return fields_check(self->body, "name, display_name, password, bearer", &self->error) &&
           form_get_entry(self, &entry) && form_get_newcomer(self, &owner) &&
           accounts_make_owner(self->served->saved, &owner, &self->error) &&
           accounts_open_session(self->served->saved, &owner, &entry, &self->error) && form_sign_in(self, &entry);
}

static bool log_in(api_call *self)
{
    const char *typed, *password;
    char name[ACCOUNT_NAME_SIZE];
    account_key found;
    account_entry entry;
    if (!form_needs_accounts(self) || !fields_check(self->body, "name, password, bearer", &self->error) ||
        !form_get_text(self, "name", &typed) || !form_get_text(self, "password", &password) ||
        !form_get_entry(self, &entry))
        return false;
    if (!accounts_read_name(typed, name, NULL))
        name[0] = '\0';
    if (!confirm_password(self, name, password, &found, 401, "The name or the password is wrong."))
        return false;
    if (found.user.suspended)
        return api_refuse(self, 403, "This account is suspended. Ask an admin.");
    return accounts_open_session(self->served->saved, &found, &entry, &self->error) && form_sign_in(self, &entry);
}

static bool log_out(api_call *self)
{
    const caller *who = &self->who;
    if (who->session &&
        !(accounts_end_session(self->served->saved, who->user.id, who->session, &self->error) && reload(self)))
        return false;
    guard_format_cookie(&self->served->guard, "", 0, self->headers, sizeof self->headers);
    return true;
}

static bool rename_me(api_call *self)
{
    char name[ACCOUNT_DISPLAY_SIZE];
    if (!fields_check(self->body, "display_name", &self->error) || !form_get_line(self, "display_name", name))
        return false;
    if (json_object_size(self->body) > 0 &&
        !(accounts_set_display_name(self->served->saved, self->who.user.id, name, &self->error) && reload(self)))
        return false;
    gatehouse_refresh(self->served->gate, &self->who);
    form_write_me(self->served, &self->who, self->reply);
    return true;
}

static bool change_password(api_call *self)
{
    account_key was;
    char hash[PASSWORD_HASH_SIZE];
    return form_needs_accounts(self) && fields_check(self->body, "current, password", &self->error) &&
           confirm_own_password(self, "current", &was) && form_get_password(self, hash) &&
           accounts_set_password(self->served->saved, &was, hash, self->who.session, &self->error) && reload(self);
}

static bool list_sessions(api_call *self)
{
    account_roll roll;
    bool ok = accounts_read_roll(self->served->saved, &roll, &self->error);
    accounts_write_sessions(&roll, self->who.user.id, self->who.session, jtext_key(self->reply, "sessions"));
    accounts_free_roll(&roll);
    return ok;
}

static bool end_other_sessions(api_call *self)
{
    return accounts_end_sessions(self->served->saved, self->who.user.id, self->who.session, &self->error) &&
           reload(self);
}

static bool end_session(api_call *self)
{
    return accounts_end_session(self->served->saved, self->who.user.id, self->address.ids[0], &self->error) &&
           reload(self);
}

static bool make_pairing(api_call *self)
{
    if (!form_needs_accounts(self))
        return false;
    char code[PAIRING_LENGTH + 1], link[INVITATION_LINK_SIZE];
    pairings_make(reception_get_pairings(self->served->reception), self->who.user.id, self->who.session, code);
    snprintf(link, sizeof link, "%s/join#pair=%s", self->served->guard.origin, code);
    jtext_string(jtext_key(self->reply, "code"), code);
    jtext_string(jtext_key(self->reply, "link"), link);
    jtext_uint(jtext_key(self->reply, "expires"), (uint64_t)time(NULL) + PAIRING_SECONDS);
    self->status = 201;
    return true;
}

/* The account is read before the session is looked at, so that a password changed in between ends one or the other. */
static bool pair(api_call *self)
{
    site *served = self->served;
    const char *code;
    account_entry entry;
    account_key found;
    if (!fields_check(self->body, "code, bearer", &self->error) || !form_get_text(self, "code", &code) ||
        !form_get_entry(self, &entry))
        return false;
    caller giver = {.session = pairings_take(reception_get_pairings(served->reception), code)};
    if (gatehouse_refresh(served->gate, &giver) &&
        !(accounts_find(served->saved, giver.user.name, &found, &self->error) && reload(self)))
        return false;
    if (!gatehouse_refresh(served->gate, &giver))
        return form_blame(self, "code", api_refuse(self, 404, "That code is wrong, used or too old. Ask for another."));
    return accounts_open_session(served->saved, &found, &entry, &self->error) && form_sign_in(self, &entry);
}

const route account_routes[] = {
    {METHOD_GET, "/me", ROLE_STRANGER, .answer = answer_me},
    {METHOD_POST, "/setup", ROLE_OWNER, .call = set_up, SIGNS_IN, .lane = LANE_PASSWORD},
    {METHOD_POST, "/login", ROLE_STRANGER, .call = log_in, SIGNS_IN, .lane = LANE_PASSWORD},
    {METHOD_POST, "/pair", ROLE_STRANGER, .call = pair, SIGNS_IN},
    {METHOD_POST, "/logout", ROLE_STRANGER, .call = log_out},
    {METHOD_POST, "/me", ROLE_GUEST, .call = rename_me, .rate = RATE_WRITE},
    {METHOD_POST, "/me/password", ROLE_MEMBER, .call = change_password, .rate = RATE_SECRET, .lane = LANE_PASSWORD},
    {METHOD_GET, "/me/sessions", ROLE_GUEST, .call = list_sessions},
    {METHOD_DELETE, "/me/sessions", ROLE_GUEST, .call = end_other_sessions, .rate = RATE_WRITE},
    {METHOD_DELETE, "/me/sessions/#", ROLE_GUEST, .call = end_session, .rate = RATE_WRITE},
    {METHOD_POST, "/me/pairing", ROLE_GUEST, .call = make_pairing, .rate = RATE_WRITE},
    {0},
};
