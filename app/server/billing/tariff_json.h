/* A tariff as the routes of docs/credits.md have it. */
#ifndef APP_SERVER_BILLING_TARIFF_JSON_H
#define APP_SERVER_BILLING_TARIFF_JSON_H

#include "store/tariff.h"
#include "wire/jtext.h"

#include <jansson.h>

/* The keys "on", "prices" and "packs". */
void tariff_write(const tariff *terms, jtext *text);

/* Changes those of them that `change` has. */
bool tariff_read(json_t *change, tariff *terms, tac_error *error);

/* NULL if there is none. */
const credit_pack *tariff_find_pack(const tariff *terms, const char *id);

#endif
