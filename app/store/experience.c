#include "store/dossier.h"

static int read_bits(sqlite3_stmt *row, void *user)
{
    uint64_t *bits = user;
    bits[0] = (uint64_t)sqlite3_column_int64(row, 0);
    bits[1] = (uint64_t)sqlite3_column_int64(row, 1);
    return SQLITE_OK;
}

bool store_add_experience(persona_ref who, uint64_t bits[2], tac_error *error)
{
    uint64_t known[2] = {0};
    if (!dossier_select(who, "SELECT first, second FROM experiences WHERE persona = ?1", NULL, read_bits, known, error))
        return false;
    bits[0] |= known[0];
    bits[1] |= known[1];
    return (bits[0] == known[0] && bits[1] == known[1]) ||
           dossier_change(who, NULL,
                          "INSERT INTO experiences VALUES (?1, ?2, ?3) "
                          "ON CONFLICT (persona) DO UPDATE SET first = first | ?2, second = second | ?3",
                          SQL_VALUES(SQL_NUMBER((int64_t)bits[0]), SQL_NUMBER((int64_t)bits[1])), error);
}
