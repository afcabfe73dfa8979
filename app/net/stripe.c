#include "net/stripe.h"

#include "wire/failure.h"

#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_URL "https://api.stripe.com"
#define CHECKOUT_SECONDS 20

static const char *read_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *secret_key(void)
{
    return read_variable("STRIPE_SECRET_KEY");
}

static const char *webhook_secret(void)
{
    return read_variable("STRIPE_WEBHOOK_SECRET");
}

bool stripe_is_set(void)
{
    return secret_key() && webhook_secret();
}

/* Checkout. */

static void add_field(spool *form, const char *key, const char *value)
{
    spool_add_text(form, form->size ? "&" : "");
    spool_add_text(form, key);
    spool_add_text(form, "=");
    for (const char *at = value; *at; at++) {
        char escaped[4];
        bool plain = (*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9');
        snprintf(escaped, sizeof escaped, plain ? "%c" : "%%%02X", (unsigned char)*at);
        spool_add_text(form, escaped);
    }
}

static void add_number_field(spool *form, const char *key, int64_t value)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    add_field(form, key, digits);
}

/* The page goes to its URL, so that must be no script. */
static json_t *read_checkout(const spool *body, tac_error *error)
{
    json_t *session = json_loadb(spool_text(body), body->size, 0, NULL);
    const char *id = NULL, *url = NULL;
    if (json_unpack(session, "{ssss}", "id", &id, "url", &url) == 0 && *id &&
        (strncmp(url, "https://", 8) == 0 || strncmp(url, "http://", 7) == 0))
        return session;
    json_decref(session);
    failure(error, TAC_ERROR_IO, "Stripe answered without a checkout");
    return NULL;
}

json_t *stripe_begin_checkout(const credit_pack *pack, store_user buyer, const char *paid_url, const char *back_url,
                              const atomic_bool *cancel, tac_error *error)
{
    spool form = {0}, url = {0};
    add_field(&form, "mode", "payment");
    add_field(&form, "success_url", paid_url);
    add_field(&form, "cancel_url", back_url);
    add_number_field(&form, "client_reference_id", buyer);
    add_field(&form, "line_items[0][quantity]", "1");
    add_field(&form, "line_items[0][price_data][currency]", pack->currency);
    add_number_field(&form, "line_items[0][price_data][unit_amount]", pack->amount);
    add_field(&form, "line_items[0][price_data][product_data][name]", pack->name);
    const char *base = read_variable("TACTUS_STRIPE_URL");
    spool_add_text(&url, base ? base : USUAL_URL);
    spool_add_text(&url, "/v1/checkout/sessions");

    fetch_result got = {0};
    const fetch_def def = {.url = spool_text(&url),
                           .key = secret_key(),
                           .form = spool_text(&form),
                           .cancel = cancel,
                           .stall_seconds = CHECKOUT_SECONDS,
                           .limit = 1 << 20};
    bool ok = form.failed || url.failed ? failure(&got.error, TAC_ERROR_MEMORY, "out of memory") : fetch(&def, &got);
    *error = got.error;
    json_t *session = ok ? read_checkout(&got.body, error) : NULL;
    fetch_result_free(&got);
    spool_free(&form);
    spool_free(&url);
    return session;
}

/* The webhook. Its header is as "t=1700000000,v1=HEX,v1=HEX", with a signature for each secret that is in use. */

/* The value of the next item from `*at` on that starts with `prefix`, or NULL. */
static const char *next_item(const char **at, const char *prefix, size_t *size)
{
    while (**at) {
        const char *item = *at + strspn(*at, ", ");
        *at = item + strcspn(item, ", ");
        if (strncmp(item, prefix, strlen(prefix)) == 0) {
            *size = (size_t)(*at - item) - strlen(prefix);
            return item + strlen(prefix);
        }
    }
    return NULL;
}

static bool has_signature(const char *header, const unsigned char expected[crypto_auth_hmacsha256_BYTES])
{
    char hex[2 * crypto_auth_hmacsha256_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, expected, crypto_auth_hmacsha256_BYTES);
    size_t size;
    for (const char *given; (given = next_item(&header, "v1=", &size));)
        if (size == sizeof hex - 1 && sodium_memcmp(given, hex, size) == 0)
            return true;
    return false;
}

bool stripe_check_signature(const char *header, const char *body, size_t size, time_t now, tac_error *error)
{
    size_t stamp_size;
    const char *rest = header, *stamp = next_item(&rest, "t=", &stamp_size), *secret = webhook_secret();
    if (!secret || !stamp || stamp_size == 0 || strspn(stamp, "0123456789") != stamp_size)
        return failure(error, TAC_ERROR_INVALID, "the Stripe-Signature header is missing, or has no time");

    unsigned char expected[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, (const unsigned char *)secret, strlen(secret));
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)stamp, stamp_size);
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)".", 1);
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)body, size);
    crypto_auth_hmacsha256_final(&state, expected);
    if (!has_signature(header, expected))
        return failure(error, TAC_ERROR_INVALID, "the signature is wrong: check STRIPE_WEBHOOK_SECRET");
    return fabs(strtod(stamp, NULL) - (double)now) <= STRIPE_TOLERANCE_SECONDS ||
           failure(error, TAC_ERROR_INVALID, "the signature's time is more than %d s from this server's",
                   STRIPE_TOLERANCE_SECONDS);
}
