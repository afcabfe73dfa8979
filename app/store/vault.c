/* A sealed value is a version byte, a random nonce, and XChaCha20-Poly1305 of its type, its bytes and padding. The
 * context's hash is the additional data. */
#include "store/vault.h"

#include <sodium.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERSION 1
#define HEAD_SIZE (1 + crypto_aead_xchacha20poly1305_ietf_NPUBBYTES)
#define TAG_SIZE crypto_aead_xchacha20poly1305_ietf_ABYTES
#define PADDING 32     /* bytes: all that shows of a value's length is how many of these it fills */
#define MAX_WARNINGS 8 /* in one run, since a damaged row may be read again and again */
#define TOKEN_SIZE 17  /* a word's hash in hexadecimal, and a space */

/* Each has a key of its own, derived from the vault's. */
typedef enum key_use {
    USE_SEALING = 1,
    USE_BLINDING,
} key_use;

static vault_key derive(sqlite3_context *call, key_use use)
{
    const vault *self = sqlite3_user_data(call);
    vault_key derived;
    crypto_kdf_derive_from_key(derived.bytes, VAULT_KEY_SIZE, use, "tactus01", self->key.bytes);
    return derived;
}

/* Of the arguments after the first, each as text with its NUL, so that none runs into the next. `key` may be NULL. */
static vault_key hash_context(const vault_key *key, int count, sqlite3_value **values)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, key ? key->bytes : NULL, key ? VAULT_KEY_SIZE : 0, VAULT_KEY_SIZE);
    for (int i = 1; i < count; i++) {
        const unsigned char *text = sqlite3_value_text(values[i]);
        crypto_generichash_update(&state, text ? text : (const unsigned char *)"",
                                  text ? strlen((const char *)text) + 1 : 1);
    }
    vault_key hash;
    crypto_generichash_final(&state, hash.bytes, VAULT_KEY_SIZE);
    return hash;
}

static bool lacks_value(int count, sqlite3_value **values)
{
    return count == 0 || sqlite3_value_type(values[0]) == SQLITE_NULL;
}

static void seal(sqlite3_context *call, int count, sqlite3_value **values)
{
    if (lacks_value(count, values))
        return;
    bool is_blob = sqlite3_value_type(values[0]) == SQLITE_BLOB;
    const void *bytes = sqlite3_value_blob(values[0]);
    size_t size = (size_t)sqlite3_value_bytes(values[0]), padded = 0;
    unsigned char *sealed = malloc(HEAD_SIZE + 1 + size + PADDING + TAG_SIZE);
    if (!sealed || (size > 0 && !bytes)) {
        free(sealed);
        sqlite3_result_error_nomem(call);
        return;
    }
    unsigned char *body = sealed + HEAD_SIZE;
    sealed[0] = VERSION;
    randombytes_buf(sealed + 1, HEAD_SIZE - 1);
    body[0] = is_blob;
    if (size > 0)
        memcpy(body + 1, bytes, size);
    sodium_pad(&padded, body, 1 + size, PADDING, 1 + size + PADDING);
    const vault_key key = derive(call, USE_SEALING), context = hash_context(NULL, count, values);
    crypto_aead_xchacha20poly1305_ietf_encrypt(body, NULL, body, padded, context.bytes, VAULT_KEY_SIZE, NULL,
                                               sealed + 1, key.bytes);
    sqlite3_result_blob64(call, sealed, HEAD_SIZE + padded + TAG_SIZE, free);
}

/* A value with no context is only being tried. */
static void warn_of_damage(int count, sqlite3_value **values)
{
    static atomic_uint warnings;
    if (count > 1 && warnings < MAX_WARNINGS && warnings++ < MAX_WARNINGS)
        fprintf(stderr, "tactus: warning: %s of row %s in the database was changed or damaged, and can't be read\n",
                (const char *)sqlite3_value_text(values[1]),
                count > 2 ? (const char *)sqlite3_value_text(values[2]) : "1");
}

static void unseal(sqlite3_context *call, int count, sqlite3_value **values)
{
    if (lacks_value(count, values))
        return;
    const unsigned char *sealed = sqlite3_value_blob(values[0]);
    size_t size = (size_t)sqlite3_value_bytes(values[0]);
    unsigned char *body = malloc(size + 1);
    const vault_key key = derive(call, USE_SEALING), context = hash_context(NULL, count, values);
    if (!body)
        sqlite3_result_error_nomem(call);
    else if (size < HEAD_SIZE + PADDING + TAG_SIZE || sealed[0] != VERSION ||
             crypto_aead_xchacha20poly1305_ietf_decrypt(body, NULL, NULL, sealed + HEAD_SIZE, size - HEAD_SIZE,
                                                        context.bytes, VAULT_KEY_SIZE, sealed + 1, key.bytes) != 0 ||
             sodium_unpad(&size, body, size - HEAD_SIZE - TAG_SIZE, PADDING) != 0 || size == 0)
        warn_of_damage(count, values);
    else if (body[0])
        sqlite3_result_blob64(call, body + 1, size - 1, SQLITE_TRANSIENT);
    else
        sqlite3_result_text64(call, (const char *)body + 1, size - 1, SQLITE_TRANSIENT, SQLITE_UTF8);
    free(body);
}

/* Blinding. */

typedef struct blinding {
    vault_key key;
    char (*tokens)[TOKEN_SIZE];
    size_t count, capacity;
} blinding;

static void blind_word(void *user, const word_stem *stem, const char *plain)
{
    (void)plain;
    blinding *self = user;
    unsigned char hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const unsigned char *)stem->text, stem->size, self->key.bytes);
    if (self->count < self->capacity)
        sodium_bin2hex(self->tokens[self->count++], TOKEN_SIZE, hash, sizeof hash);
}

static int compare_tokens(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Sorted and without repeats, so that they show nothing of a sentence's order. Returns how many are left. */
static size_t join_tokens(blinding *self)
{
    qsort(self->tokens, self->count, TOKEN_SIZE, compare_tokens);
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (kept == 0 || memcmp(self->tokens[i], self->tokens[kept - 1], TOKEN_SIZE - 1) != 0) {
            memmove(self->tokens[kept], self->tokens[i], TOKEN_SIZE);
            self->tokens[kept++][TOKEN_SIZE - 1] = ' ';
        }
    return kept;
}

static void blind(sqlite3_context *call, int count, sqlite3_value **values)
{
    if (lacks_value(count, values))
        return;
    vault *self = sqlite3_user_data(call);
    const char *text = (const char *)sqlite3_value_text(values[0]);
    size_t size = (size_t)sqlite3_value_bytes(values[0]);
    const vault_key key = derive(call, USE_BLINDING);
    blinding words = {hash_context(&key, count, values), calloc(size + 1, TOKEN_SIZE), 0, size};
    if (!self->words.connection && !stemmer_open(&self->words))
        stemmer_close(&self->words);
    if (text && words.tokens && self->words.connection)
        stemmer_read(&self->words, text, size, blind_word, &words);
    else
        sqlite3_result_error_nomem(call);
    if (words.count > 0)
        sqlite3_result_text64(call, words.tokens[0], join_tokens(&words) * TOKEN_SIZE, SQLITE_TRANSIENT, SQLITE_UTF8);
    free(words.tokens);
}

int vault_attach(vault *self, sqlite3 *connection)
{
    int code = sodium_init() < 0 ? SQLITE_INTERNAL : SQLITE_OK;
    if (code == SQLITE_OK)
        code = sqlite3_create_function(connection, "seal", -1, SQLITE_UTF8, self, seal, NULL, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_create_function(connection, "unseal", -1, SQLITE_UTF8, self, unseal, NULL, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_create_function(connection, "blind", -1, SQLITE_UTF8, self, blind, NULL, NULL);
    return code;
}

void vault_close(vault *self)
{
    stemmer_close(&self->words);
    sodium_memzero(&self->key, sizeof self->key);
}
