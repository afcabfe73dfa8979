/* What an admin does with other people's accounts: docs/accounts.md. */
#include "server/access/forms.h"
#include "server/access/gatehouse.h"
#include "wire/fields.h"

#include <time.h>

static void write_seen(const account_roll *roll, store_user id, jtext *text)
{
    int64_t seen = 0;
    for (size_t i = 0; i < roll->session_count; i++)
        if (roll->sessions[i].owner == id && roll->sessions[i].used > seen)
            seen = roll->sessions[i].used;
    if (seen)
        jtext_uint(text, (uint64_t)seen);
    else
        jtext_null(text);
}

static bool list_users(api_call *self)
{
    account_roll roll;
    bool ok = accounts_read_roll(self->served->saved, &roll, &self->error);
    jtext_open(jtext_key(self->reply, "users"), '[');
    for (size_t i = 0; i < roll.user_count; i++) {
        const account *user = &roll.users[i];
        if (user->expires && user->expires <= time(NULL))
            continue;
        jtext_open(self->reply, '{');
        accounts_write(user, self->reply);
        write_seen(&roll, user->id, jtext_key(self->reply, "seen"));
        jtext_close(self->reply, '}');
    }
    jtext_close(self->reply, ']');
    accounts_free_roll(&roll);
    return ok;
}

/* These calls run one at a time, so no other changes the role between this and what follows. */
static bool find_managed(api_call *self, account *other)
{
    if (!gatehouse_find_user(self->served->gate, self->address.ids[0], other))
        return api_refuse(self, 404, "There is no such account.");
    return accounts_may_manage(&self->who.user, other) ||
           api_refuse(self, 403, "You may manage only those whose role is below yours.");
}

static bool change_user(api_call *self)
{
    account other;
    int choice = -1;
    if (!find_managed(self, &other) || !fields_check(self->body, "role, suspended", &self->error) ||
        !fields_get_choice(self->body, "role", account_role_names + ROLE_MEMBER, 2, &choice, &self->error) ||
        !fields_get_bool(self->body, "suspended", &other.suspended, &self->error))
        return false;
    if (choice >= 0 && other.role == ROLE_GUEST)
        return form_blame(self, "role", api_refuse(self, 409, "A guest has no password. Invite them as a member."));
    other.role = choice < 0 ? other.role : (account_role)(ROLE_MEMBER + choice);
    accounts_write(&other, self->reply);
    return accounts_set_standing(self->served->saved, other.id, other.role, other.suspended, &self->error) &&
           gatehouse_reload(self->served->gate, &self->error);
}

static bool make_reset_link(api_call *self)
{
    account other;
    if (!find_managed(self, &other))
        return false;
    if (other.role != ROLE_MEMBER)
        return api_refuse(self, 403,
                          "Only a member's password is reset by a link. For an admin's, use `tactus account`.");
    if (other.suspended)
        return api_refuse(self, 409, "This account is suspended.");
    invitation made = {.kind = INVITATION_RESET, .maker = self->who.user.id, .subject = other.id, .uses = 1};
    return form_make_link(self, &made, DAY_SECONDS);
}

static bool sign_user_out(api_call *self)
{
    account other;
    return find_managed(self, &other) && accounts_end_sessions(self->served->saved, other.id, 0, &self->error) &&
           gatehouse_reload(self->served->gate, &self->error);
}

const route user_routes[] = {
    {METHOD_GET, "/admin/users", ROLE_ADMIN, .call = list_users},
    {METHOD_POST, "/admin/users/#", ROLE_ADMIN, .call = change_user, .rate = RATE_WRITE},
    {METHOD_POST, "/admin/users/#/reset", ROLE_ADMIN, .call = make_reset_link, .rate = RATE_WRITE},
    {METHOD_DELETE, "/admin/users/#/sessions", ROLE_ADMIN, .call = sign_user_out, .rate = RATE_WRITE},
    {0},
};
