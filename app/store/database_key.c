/* Finding the key that goes with a database, or making its first. */
#include "store/database.h"
#include "wire/failure.h"

#include <sodium.h>

static int refuse_key(database *self, const char *cause)
{
    tac_error refusal;
    failure(&refusal, TAC_ERROR_INVALID,
            "%s is encrypted, and is left as it is: %s. Put its " VAULT_KEY_FILE " back, or set " VAULT_KEY_VARIABLE
            " to where that is",
            self->path, cause);
    self->key_error = refusal;
    return DATABASE_KEYLESS;
}

int database_check_key(database *self)
{
    int64_t sealed = 0, fits = 0;
    int code = sql_run(self->connection, "SELECT count(*) FROM sqlite_master WHERE name = 'vault'", NULL,
                       sql_read_number, &sealed);
    if (code != SQLITE_OK || !sealed)
        return code;
    if (!self->keyed && !vault_key_read(self->key_path, &self->seals.key, &self->key_error))
        return refuse_key(self, self->key_error.message);
    code = sql_run(self->connection, "SELECT unseal(proof) IS NOT NULL FROM vault", NULL, sql_read_number, &fits);
    self->keyed = fits;
    if (code != SQLITE_OK || fits)
        return code;
    failure(&self->key_error, TAC_ERROR_INVALID, "%s holds another key", self->key_path);
    return refuse_key(self, self->key_error.message);
}

int database_provide_key(database *self)
{
    if (self->keyed || (self->lasting && vault_key_read(self->key_path, &self->seals.key, &self->key_error))) {
        self->keyed = true;
        return SQLITE_OK;
    }
    if (self->lasting && self->key_error.code != TAC_ERROR_NOT_FOUND)
        return DATABASE_KEYLESS;
    randombytes_buf(self->seals.key.bytes, VAULT_KEY_SIZE);
    self->keyed = !self->lasting || vault_key_write(self->key_path, &self->seals.key, &self->key_error);
    if (self->keyed)
        return SQLITE_OK;
    return self->key_is_apart ? DATABASE_KEYLESS : SQLITE_CANTOPEN;
}
