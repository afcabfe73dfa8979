#include "store/tariff.h"

#include "store/store_parts.h"

#include <stdio.h>

#define MOST_UNITS 10000000 /* of a kind in one call, whatever an endpoint claims, so that no cost overflows */

static int read_prices(sqlite3_stmt *row, void *user)
{
    tariff *found = user;
    found->metered = sqlite3_column_int(row, 0);
    for (int i = 0; i < METER_COUNT; i++)
        found->prices.of[i] = sqlite3_column_int64(row, i + 1);
    return SQLITE_OK;
}

static int read_pack(sqlite3_stmt *row, void *user)
{
    tariff *found = user;
    credit_pack *pack = &found->packs[found->pack_count++];
    snprintf(pack->id, sizeof pack->id, "%s", sql_get_text(row, 0));
    snprintf(pack->name, sizeof pack->name, "%s", sql_get_text(row, 1));
    pack->credits = sqlite3_column_int64(row, 2);
    pack->amount = sqlite3_column_int64(row, 3);
    snprintf(pack->currency, sizeof pack->currency, "%s", sql_get_text(row, 4));
    return SQLITE_OK;
}

static int read_tariff(sqlite3 *connection, void *found)
{
    int code = sql_run(connection, "SELECT * FROM tariff", NULL, read_prices, found);
    return code != SQLITE_OK ? code
                             : sql_run(connection, "SELECT * FROM packs ORDER BY rowid LIMIT ?",
                                       SQL_VALUES(SQL_NUMBER(TARIFF_MAX_PACKS)), read_pack, found);
}

bool tariff_get(store *kept, tariff *found, tac_error *error)
{
    *found = (tariff){0};
    return store_read(kept, read_tariff, found, error);
}

static int write_tariff(sqlite3 *connection, void *user)
{
    const tariff *given = user;
    const int64_t *price = given->prices.of;
    int code =
        sql_run(connection, "UPDATE tariff SET (metered, prompt, reply, speech, transcription) = (?, ?, ?, ?, ?)",
                SQL_VALUES(SQL_NUMBER(given->metered), SQL_NUMBER(price[METER_PROMPT]), SQL_NUMBER(price[METER_REPLY]),
                           SQL_NUMBER(price[METER_SPEECH]), SQL_NUMBER(price[METER_TRANSCRIPTION])),
                NULL, NULL);
    if (code == SQLITE_OK)
        code = sql_run(connection, "DELETE FROM packs", NULL, NULL, NULL);
    for (const credit_pack *pack = given->packs; code == SQLITE_OK && pack < given->packs + given->pack_count; pack++)
        code = sql_run(connection, "INSERT INTO packs VALUES (?, ?, ?, ?, ?)",
                       SQL_VALUES(SQL_TEXT(pack->id), SQL_TEXT(pack->name), SQL_NUMBER(pack->credits),
                                  SQL_NUMBER(pack->amount), SQL_TEXT(pack->currency)),
                       NULL, NULL);
    return code;
}

bool tariff_set(store *kept, const tariff *given, tac_error *error)
{
    return store_write(kept, write_tariff, (void *)given, error);
}

int64_t tariff_cost(const credit_prices *prices, metered_use use)
{
    static const int64_t priced_by[METER_COUNT] = {1000, 1000, 1000, 60000};
    const int64_t parts = priced_by[METER_TRANSCRIPTION]; /* of a credit; the others divide it */
    int64_t total = 0;
    for (int i = 0; i < METER_COUNT; i++)
        total += (int64_t)(use.of[i] < MOST_UNITS ? use.of[i] : MOST_UNITS) * prices->of[i] * (parts / priced_by[i]);
    return (total + parts - 1) / parts;
}
