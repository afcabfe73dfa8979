/* Passwords and tokens, through libsodium. For any thread. */
#ifndef APP_STORE_ACCOUNTS_SECRETS_H
#define APP_STORE_ACCOUNTS_SECRETS_H

#include "tactus/core.h"

#define SECRET_LENGTH 32 /* of a token: 160 bits */
#define PASSWORD_MAX_BYTES 256
#define PASSWORD_HASH_SIZE 128

/* Call it before the others. */
bool secrets_start(tac_error *error);

/* `length` random characters of five bits each, and a NUL. They are digits and small letters, without i, l, o and u. */
void secret_make(char *text, size_t length);

typedef struct secret_hash {
    unsigned char bytes[32];
} secret_hash;

/* It is quick, so only for what is random. How long a comparison of two takes says nothing of the secrets. */
secret_hash secret_digest(const char *text, size_t size);

/* Whether it is long enough, and not too long. */
bool password_check(const char *password, tac_error *error);

/* These two take about a tenth of a second, and 64 MiB. */
bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE], tac_error *error);

/* An empty `hash` matches nothing, and takes as long to say so. */
bool password_matches(const char *hash, const char *password);

#endif
