/* The routes of docs/credits.md. */
#include "net/stripe.h"
#include "server/api_call.h"
#include "server/billing/tariff_json.h"
#include "store/ledger.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <string.h>

#define PAGE_ENTRIES 100
#define MAX_EVENT_BYTES (512 << 10)

static bool get_offer(api_call *self, tariff *terms)
{
    if (!tariff_get(self->served->saved, terms, &self->error))
        return false;
    if (!terms->metered || !stripe_is_set())
        terms->pack_count = 0;
    return true;
}

static bool get_credits(api_call *self)
{
    tariff terms;
    int64_t before = INT64_MAX;
    if (!address_get_count(&self->address, "before", INT64_MAX, &before, &self->error) || !get_offer(self, &terms))
        return false;
    tariff_write(&terms, self->reply);
    return ledger_describe(self->served->saved, self->who.user.id, before, PAGE_ENTRIES, self->reply, &self->error);
}

static json_t *ask_stripe(api_call *self, const credit_pack *pack)
{
    const char *origin = self->served->guard.origin;
    char paid_url[sizeof self->served->guard.origin + 32], back_url[sizeof paid_url];
    snprintf(paid_url, sizeof paid_url, "%s/home?paid=1#credits", origin);
    snprintf(back_url, sizeof back_url, "%s/home#credits", origin);
    return stripe_begin_checkout(pack, self->who.user.id, paid_url, back_url, &self->sent.work.abandoned, &self->error);
}

static bool begin_checkout(api_call *self)
{
    tariff terms;
    const char *id = "";
    if (!fields_get_text(self->body, "pack", &id, &self->error) || !get_offer(self, &terms))
        return false;
    if (terms.pack_count == 0)
        return api_refuse(self, 409, "this server sells no credits");
    const credit_pack *pack = tariff_find_pack(&terms, id);
    if (!pack)
        return api_refuse(self, 404, "there is no such pack");

    json_t *session = ask_stripe(self, pack);
    if (!session) {
        /* Stripe's words are about the operator's account. */
        fprintf(stderr, "tactus: warning: a checkout failed: %s\n", self->error.message);
        return api_refuse(self, 502, "Stripe didn't begin the checkout. The server's log has the cause");
    }
    bool ok = ledger_begin_purchase(self->served->saved, self->who.user.id,
                                    json_string_value(json_object_get(session, "id")), pack, &self->error);
    jtext_string(jtext_key(self->reply, "url"), json_string_value(json_object_get(session, "url")));
    json_decref(session);
    return ok;
}

static bool follow_event(store *kept, const json_t *event, tac_error *error)
{
    const char *type = fields_text_or_empty(event, "type");
    const json_t *thing = json_object_get(json_object_get(event, "data"), "object");
    const char *payment = fields_text_or_empty(thing, "payment_intent");
    if (strcmp(type, "charge.refunded") == 0)
        return ledger_refund_purchase(kept, payment, json_integer_value(json_object_get(thing, "amount_refunded")),
                                      json_integer_value(json_object_get(thing, "amount")), error);
    /* A bank's debit completes unpaid, and succeeds days later. */
    bool ended = strcmp(type, "checkout.session.completed") == 0 ||
                 strcmp(type, "checkout.session.async_payment_succeeded") == 0;
    return !ended || strcmp(fields_text_or_empty(thing, "payment_status"), "paid") != 0 ||
           ledger_complete_purchase(kept, fields_text_or_empty(thing, "id"), payment, error);
}

/* Stripe sends it again after any status but 2xx. */
static bool take_webhook(api_call *self)
{
    if (!stripe_is_set())
        return api_refuse(self, 404, "this server sells no credits");
    if (!stripe_check_signature(self->header, self->sent.file, self->sent.received, time(NULL), &self->error))
        return false;
    json_t *event = fields_parse(self->sent.file, self->sent.received, &self->error);
    bool ok = event && follow_event(self->served->saved, event, &self->error);
    json_decref(event);
    return ok;
}

/* The admins'. */

static bool get_terms(api_call *self)
{
    tariff terms;
    if (!tariff_get(self->served->saved, &terms, &self->error))
        return false;
    tariff_write(&terms, self->reply);
    jtext_bool(jtext_key(self->reply, "stripe"), stripe_is_set());
    return ledger_list_balances(self->served->saved, jtext_key(self->reply, "balances"), &self->error);
}

static bool set_terms(api_call *self)
{
    tariff terms;
    return tariff_get(self->served->saved, &terms, &self->error) && tariff_read(self->body, &terms, &self->error) &&
           tariff_set(self->served->saved, &terms, &self->error) && get_terms(self);
}

static bool grant_credits(api_call *self)
{
    char note[LEDGER_NOTE_SIZE] = "";
    int64_t user = 0, balance, amount = json_integer_value(json_object_get(self->body, "amount"));
    if (amount == 0 || amount < -LEDGER_MAX_AMOUNT || amount > LEDGER_MAX_AMOUNT)
        return api_refuse(self, 400, "\"amount\" must be a whole number other than 0, within %d of it",
                          LEDGER_MAX_AMOUNT);
    if (!fields_check(self->body, "user, amount, note", &self->error) ||
        !fields_get_count(self->body, "user", &user, &self->error) ||
        !fields_copy_text(self->body, "note", note, sizeof note, &self->error) ||
        !ledger_grant(self->served->saved, user, amount, note, &balance, &self->error))
        return false;
    jtext_double(jtext_key(self->reply, "balance"), (double)balance);
    return true;
}

const route credit_routes[] = {
    {METHOD_GET, "/credits", ROLE_MEMBER, .call = get_credits},
    {METHOD_POST, "/credits/checkout", ROLE_MEMBER, .call = begin_checkout, .rate = RATE_COSTLY, .lane = LANE_SLOW},
    {METHOD_POST, "/stripe/webhook", ROLE_STRANGER, .call = take_webhook, .max_body = MAX_EVENT_BYTES, .raw = true,
     .header = "stripe-signature"},
    {METHOD_GET, "/admin/credits", ROLE_ADMIN, .call = get_terms},
    {METHOD_POST, "/admin/credits", ROLE_ADMIN, .call = set_terms, .rate = RATE_WRITE},
    {METHOD_POST, "/admin/credits/grant", ROLE_ADMIN, .call = grant_credits, .rate = RATE_WRITE},
    {0},
};
