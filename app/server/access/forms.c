#include "server/access/forms.h"

#include "server/access/confirm.h"
#include "server/access/gatehouse.h"
#include "wire/fields.h"

#include <inttypes.h>

bool form_blame(api_call *self, const char *field, bool ok)
{
    if (!ok)
        self->field = field;
    return ok;
}

bool form_get_text(api_call *self, const char *key, const char **value)
{
    *value = "";
    return form_blame(self, key, fields_get_text(self->body, key, value, &self->error));
}

bool form_get_line(api_call *self, const char *key, char value[ACCOUNT_DISPLAY_SIZE])
{
    const char *typed;
    return form_get_text(self, key, &typed) &&
           form_blame(self, key, accounts_read_display_name(typed, value, &self->error));
}

bool form_get_count(api_call *self, const char *key, int64_t most, int64_t *value)
{
    bool ok = fields_get_count(self->body, key, value, &self->error) && *value >= 1 && *value <= most;
    return ok || form_blame(self, key,
                            api_refuse(self, 400, "\"%s\" must be a whole number from 1 to %" PRId64 ".", key, most));
}

bool form_get_password(api_call *self, char hash[PASSWORD_HASH_SIZE])
{
    const char *password;
    return form_get_text(self, "password", &password) &&
           form_blame(self, "password", password_check(password, &self->error)) &&
           password_hash(password, hash, &self->error);
}

bool form_get_newcomer(api_call *self, account_key *who)
{
    const char *name;
    return form_get_text(self, "name", &name) &&
           form_blame(self, "name", accounts_read_name(name, who->user.name, &self->error)) &&
           form_get_line(self, "display_name", who->user.display_name) && form_get_password(self, who->password);
}

bool form_needs_accounts(api_call *self)
{
    return !self->who.alone || api_refuse(self, 409, "This server has no accounts yet. Make the owner's first.");
}

bool form_get_entry(api_call *self, account_entry *entry)
{
    *entry = (account_entry){0};
    for (size_t i = 0; i < sizeof entry->device - 1 && self->header[i]; i++)
        entry->device[i] = (char)(self->header[i] >= ' ' && self->header[i] <= '~' ? self->header[i] : '?');
    bool bearer = false;
    return form_blame(self, "bearer", fields_get_bool(self->body, "bearer", &bearer, &self->error));
}

bool form_sign_in(api_call *self, const account_entry *entry)
{
    site *served = self->served;
    bool bearer = json_is_true(json_object_get(self->body, "bearer"));
    if (self->who.session && !bearer)
        accounts_end_session(served->saved, self->who.user.id, self->who.session, &self->error);
    if (!gatehouse_reload(served->gate, &self->error))
        return false;
    if (!gatehouse_identify(served->gate, entry->token, SECRET_LENGTH, &self->who))
        return api_refuse(self, 401, "The session was ended as it began. Sign in again.");
    confirm_trust_peer(self, self->who.user.name);
    if (bearer)
        jtext_string(jtext_key(self->reply, "token"), entry->token);
    else
        guard_format_cookie(&served->guard, entry->token, SESSION_LIFE_SECONDS, self->headers, sizeof self->headers);
    form_write_me(served, &self->who, self->reply);
    return true;
}

bool form_make_link(api_call *self, invitation *made, int64_t seconds)
{
    char token[SECRET_LENGTH + 1], link[INVITATION_LINK_SIZE];
    if (!invitations_make(self->served->saved, made, seconds, token, &self->error))
        return false;
    invitations_write(made, self->reply);
    jtext_string(jtext_key(self->reply, "token"), token);
    jtext_string(jtext_key(self->reply, "link"),
                 invitations_format_link(self->served->guard.origin, made->kind, token, link));
    self->status = 201;
    return true;
}

void form_write_me(const site *served, const caller *who, jtext *text)
{
    jtext_bool(jtext_key(text, "accounts"), gatehouse_has_accounts(served->gate));
    jtext_bool(jtext_key(text, "needs_owner"), !gatehouse_has_owner(served->gate));
    accounts_write(&who->user, text);
}
