#include "store/accounts_secrets.h"

#include "wire/failure.h"

#include <sodium.h>
#include <string.h>

#define PASSWORD_MIN_CHARACTERS 8

_Static_assert(PASSWORD_HASH_SIZE >= crypto_pwhash_STRBYTES, "a hash must fit");

bool secrets_start(tac_error *error)
{
    return sodium_init() >= 0 || failure(error, TAC_ERROR_UNSUPPORTED, "can't start libsodium");
}

void secret_make(char *text, size_t length)
{
    static const char letters[] = "0123456789abcdefghjkmnpqrstvwxyz";
    randombytes_buf(text, length);
    for (size_t i = 0; i < length; i++)
        text[i] = letters[(unsigned char)text[i] % (sizeof letters - 1)];
    text[length] = '\0';
}

secret_hash secret_digest(const char *text, size_t size)
{
    secret_hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const unsigned char *)text, size, NULL, 0);
    return hash;
}

bool password_check(const char *password, tac_error *error)
{
    size_t characters = 0;
    for (const char *at = password; *at; at++)
        characters += ((unsigned char)*at & 0xc0) != 0x80;
    if (characters < PASSWORD_MIN_CHARACTERS)
        return failure(error, TAC_ERROR_INVALID, "A password needs at least %d characters.", PASSWORD_MIN_CHARACTERS);
    return strlen(password) <= PASSWORD_MAX_BYTES ||
           failure(error, TAC_ERROR_INVALID, "A password may have at most %d bytes.", PASSWORD_MAX_BYTES);
}

bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE], tac_error *error)
{
    return crypto_pwhash_str_alg(hash, password, strlen(password), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                                 crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13) == 0 ||
           failure(error, TAC_ERROR_MEMORY, "There isn't enough memory to hash a password.");
}

bool password_matches(const char *hash, const char *password)
{
    if (*hash)
        return crypto_pwhash_str_verify(hash, password, strlen(password)) == 0;
    char unused[PASSWORD_HASH_SIZE];
    password_hash(password, unused, NULL);
    return false;
}
