/* What the server charges, and the packs of credits that it sells. These wait for the file. */
#ifndef APP_STORE_TARIFF_H
#define APP_STORE_TARIFF_H

#include "store/store.h"

#define TARIFF_MAX_PRICE 1000000
#define TARIFF_MAX_PACKS 12

typedef enum metered_unit {
    METER_PROMPT,        /* tokens, priced by the thousand */
    METER_REPLY,         /* the same */
    METER_SPEECH,        /* characters, priced by the thousand */
    METER_TRANSCRIPTION, /* milliseconds, priced by the minute */
    METER_COUNT
} metered_unit;

typedef struct metered_use {
    uint64_t of[METER_COUNT];
} metered_use;

typedef struct credit_prices {
    int64_t of[METER_COUNT];
} credit_prices;

typedef struct credit_pack {
    char id[32], name[64], currency[4];
    int64_t credits, amount; /* the second in the currency's smallest unit */
} credit_pack;

typedef struct tariff {
    bool metered;
    credit_prices prices;
    credit_pack packs[TARIFF_MAX_PACKS];
    size_t pack_count;
} tariff;

bool tariff_get(store *kept, tariff *found, tac_error *error);
bool tariff_set(store *kept, const tariff *given, tac_error *error);

/* In credits, rounded up. */
int64_t tariff_cost(const credit_prices *prices, metered_use use);

#endif
