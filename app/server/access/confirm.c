#include "server/access/confirm.h"

#include "server/access/reception.h"
#include "wire/fields.h"

static const throttle_pace from_one_address = {10, 1 / 60.0}, from_new_addresses = {30, 1 / 20.0};

static uint64_t find_own_key(const api_call *self, const char *name)
{
    return throttle_key(reception_get_throttle(self->served->reception), "guess from %s at %s", self->peer, name);
}

void confirm_trust_peer(const api_call *self, const char *name)
{
    throttle_trust(reception_get_throttle(self->served->reception), find_own_key(self, name));
}

/* A try is paid for first and refunded if it is right, so that tries at the same moment can't outrun the limit. */
bool confirm_password(api_call *self, const char *name, const char *password, account_key *found, int status,
                      const char *message)
{
    throttle *limits = reception_get_throttle(self->served->reception);
    uint64_t own = find_own_key(self, name), shared = throttle_key(limits, "guess at %s", name);
    bool trusted = throttle_trusts(limits, own);
    int wait = throttle_spend(limits, own, from_one_address);
    if (wait == 0 && !trusted && (wait = throttle_spend(limits, shared, from_new_addresses)) > 0)
        throttle_refund(limits, own, from_one_address);
    if (wait > 0) {
        snprintf(self->headers, sizeof self->headers, "Retry-After: %d\r\n", wait);
        return api_refuse(self, 429, "Too many wrong passwords have been tried. Try again in %d s.", wait);
    }
    if (!accounts_find(self->served->saved, name, found, &self->error))
        return false;
    if (!password_matches(found->password, password)) {
        reception_count_failed_login(self->served->reception);
        return api_refuse(self, status, "%s", message);
    }
    throttle_refund(limits, own, from_one_address);
    if (!trusted)
        throttle_refund(limits, shared, from_new_addresses);
    return true;
}

bool confirm_own_password(api_call *self, const char *key, account_key *found)
{
    const char *password = "";
    bool ok = fields_get_text(self->body, key, &password, &self->error) &&
              confirm_password(self, self->who.user.name, password, found, 403, "That isn't your password.");
    self->field = ok ? NULL : key;
    return ok;
}

bool gatehouse_confirm(api_call *self)
{
    account_key found;
    return self->who.alone || self->who.user.role == ROLE_GUEST || confirm_own_password(self, "password", &found);
}
