/* Stripe: beginning a checkout, and reading its webhook. The keys come from the environment; see docs/credits.md. */
#ifndef APP_NET_STRIPE_H
#define APP_NET_STRIPE_H

#include "net/fetch.h"
#include "store/tariff.h"

#include <jansson.h>
#include <time.h>

#define STRIPE_TOLERANCE_SECONDS 300

/* Whether both of its secrets are set. */
bool stripe_is_set(void);

/* Blocks. A new Checkout Session with a string "id" and an http or https "url", or NULL. */
json_t *stripe_begin_checkout(const credit_pack *pack, store_user buyer, const char *paid_url, const char *back_url,
                              const atomic_bool *cancel, tac_error *error);

/* Whether `header`, a Stripe-Signature, signs these very bytes, and near enough to `now`. */
bool stripe_check_signature(const char *header, const char *body, size_t size, time_t now, tac_error *error);

#endif
