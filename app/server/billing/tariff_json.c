#include "server/billing/tariff_json.h"

#include "store/ledger.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <ctype.h>
#include <string.h>

#define MAX_PACK_AMOUNT 99999999 /* Stripe takes eight digits */

static const char *const PRICE_NAMES[METER_COUNT] = {"prompt", "reply", "speech", "transcription"};

static void write_pack(const credit_pack *pack, jtext *text)
{
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "id"), pack->id);
    jtext_string(jtext_key(text, "name"), pack->name);
    jtext_uint(jtext_key(text, "credits"), (uint64_t)pack->credits);
    jtext_uint(jtext_key(text, "amount"), (uint64_t)pack->amount);
    jtext_string(jtext_key(text, "currency"), pack->currency);
    jtext_close(text, '}');
}

void tariff_write(const tariff *terms, jtext *text)
{
    jtext_bool(jtext_key(text, "on"), terms->metered);
    jtext_open(jtext_key(text, "prices"), '{');
    for (int i = 0; i < METER_COUNT; i++)
        jtext_uint(jtext_key(text, PRICE_NAMES[i]), (uint64_t)terms->prices.of[i]);
    jtext_close(text, '}');
    jtext_open(jtext_key(text, "packs"), '[');
    for (size_t i = 0; i < terms->pack_count; i++)
        write_pack(&terms->packs[i], text);
    jtext_close(text, ']');
}

const credit_pack *tariff_find_pack(const tariff *terms, const char *id)
{
    for (size_t i = 0; i < terms->pack_count; i++)
        if (strcmp(terms->packs[i].id, id) == 0)
            return &terms->packs[i];
    return NULL;
}

static bool read_between(const json_t *object, const char *key, int low, int high, int64_t *value, tac_error *error)
{
    return (fields_get_count(object, key, value, error) && *value >= low && *value <= high) ||
           failure(error, TAC_ERROR_INVALID, "\"%s\" must be a whole number from %d to %d", key, low, high);
}

static bool read_prices(json_t *given, credit_prices *prices, tac_error *error)
{
    if (!json_is_object(given))
        return failure(error, TAC_ERROR_INVALID, "\"prices\" must be an object");
    bool ok = fields_check(given, "prompt, reply, speech, transcription", error);
    for (int i = 0; ok && i < METER_COUNT; i++)
        ok = read_between(given, PRICE_NAMES[i], 0, TARIFF_MAX_PRICE, &prices->of[i], error);
    return ok;
}

static bool read_currency(const json_t *given, char currency[4], tac_error *error)
{
    bool ok = fields_copy_text(given, "currency", currency, 4, error);
    for (int i = 0; ok && i < 3; i++) {
        currency[i] = (char)tolower((unsigned char)currency[i]);
        ok = currency[i] >= 'a' && currency[i] <= 'z';
    }
    return ok || failure(error, TAC_ERROR_INVALID, "a pack's \"currency\" must be three letters, such as eur");
}

static bool read_pack(json_t *given, credit_pack *pack, tac_error *error)
{
    *pack = (credit_pack){0};
    if (!json_is_object(given))
        return failure(error, TAC_ERROR_INVALID, "each pack must be an object");
    return fields_check(given, "id, name, credits, amount, currency", error) &&
           fields_copy_text(given, "id", pack->id, sizeof pack->id, error) &&
           fields_copy_text(given, "name", pack->name, sizeof pack->name, error) &&
           ((*pack->id && *pack->name) || failure(error, TAC_ERROR_INVALID, "a pack needs an \"id\" and a \"name\"")) &&
           read_between(given, "credits", 1, LEDGER_MAX_AMOUNT, &pack->credits, error) &&
           read_between(given, "amount", 1, MAX_PACK_AMOUNT, &pack->amount, error) &&
           read_currency(given, pack->currency, error);
}

static bool read_packs(const json_t *given, tariff *terms, tac_error *error)
{
    if (!json_is_array(given) || json_array_size(given) > TARIFF_MAX_PACKS)
        return failure(error, TAC_ERROR_INVALID, "\"packs\" must be a list of at most %d", TARIFF_MAX_PACKS);
    for (terms->pack_count = 0; terms->pack_count < json_array_size(given); terms->pack_count++) {
        credit_pack *pack = &terms->packs[terms->pack_count];
        if (!read_pack(json_array_get(given, terms->pack_count), pack, error))
            return false;
        if (tariff_find_pack(terms, pack->id))
            return failure(error, TAC_ERROR_INVALID, "two packs have the id \"%s\"", pack->id);
    }
    return true;
}

bool tariff_read(json_t *change, tariff *terms, tac_error *error)
{
    json_t *prices = json_object_get(change, "prices"), *packs = json_object_get(change, "packs");
    return fields_check(change, "on, prices, packs", error) && fields_get_bool(change, "on", &terms->metered, error) &&
           (!prices || read_prices(prices, &terms->prices, error)) && (!packs || read_packs(packs, terms, error));
}
