#include "store/archive.h"

#include "store/folder.h"
#include "wire/failure.h"

#include <errno.h>
#include <sodium.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VERSION 1
#define SUM_SIZE crypto_secretstream_xchacha20poly1305_ABYTES /* so a record is as long sealed as not */

/* Argon2id's cost: that of RFC 9106's second recommendation, and the most that a file may ask for. */
#define PASSES 3
#define MEBIBYTES 64
#define MAX_PASSES 16
#define MAX_MEBIBYTES 1024

/* Numbers are little-endian. Without a passphrase, all from `passes` to `stream` is zero. */
typedef struct archive_header {
    unsigned char magic[8], version[4], passes[4], mebibytes[4];
    unsigned char salt[crypto_pwhash_SALTBYTES], stream[crypto_secretstream_xchacha20poly1305_HEADERBYTES];
    unsigned char sum[SUM_SIZE];
} archive_header;

struct archive {
    int descriptor;
    const char *name;
    archive_header header;
    crypto_secretstream_xchacha20poly1305_state stream;
    unsigned char sum[SUM_SIZE]; /* of all so far; while it is sealed, of the header */
    bool begun;                  /* a record has been read */
    unsigned char plain[1 + ARCHIVE_RECORD_SIZE + 1];
    unsigned char stored[4 + 1 + ARCHIVE_RECORD_SIZE + SUM_SIZE];
};

static void put_number(unsigned char bytes[4], uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
}

static uint32_t get_number(const unsigned char bytes[4])
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Each sum covers the last, so no record can be dropped, repeated or moved. */
static void add_to_sum(archive *self, const void *bytes, size_t size)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, SUM_SIZE);
    crypto_generichash_update(&state, self->sum, SUM_SIZE);
    crypto_generichash_update(&state, bytes, size);
    crypto_generichash_final(&state, self->sum, SUM_SIZE);
}

static archive *allocate(int descriptor, const char *name, tac_error *error)
{
    archive *self = sodium_init() < 0 ? NULL : calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->descriptor = descriptor;
    self->name = name;
    return self;
}

void archive_close(archive *self)
{
    if (self)
        sodium_memzero(self, sizeof *self);
    free(self);
}

bool archive_is_sealed(const archive *self)
{
    return get_number(self->header.passes) != 0;
}

static bool start_stream(archive *self, const char *passphrase, bool writes, tac_error *error)
{
    archive_header *header = &self->header;
    unsigned char key[crypto_secretstream_xchacha20poly1305_KEYBYTES];
    if (crypto_pwhash(key, sizeof key, passphrase, strlen(passphrase), header->salt, get_number(header->passes),
                      (size_t)get_number(header->mebibytes) << 20, crypto_pwhash_ALG_ARGON2ID13) != 0)
        return failure(error, TAC_ERROR_MEMORY, "there isn't enough memory to make a key of the passphrase");
    if (writes)
        crypto_secretstream_xchacha20poly1305_init_push(&self->stream, header->stream, key);
    else
        crypto_secretstream_xchacha20poly1305_init_pull(&self->stream, header->stream, key);
    sodium_memzero(key, sizeof key);
    return true;
}

/* Writing. */

static bool write_bytes(const archive *self, const void *bytes, size_t size, tac_error *error)
{
    return folder_write_all(self->descriptor, bytes, size) || folder_fail(error, errno, "write", self->name);
}

static bool write_header(archive *self, const char *passphrase, tac_error *error)
{
    archive_header *header = &self->header;
    memcpy(header->magic, ARCHIVE_MAGIC, sizeof header->magic);
    put_number(header->version, VERSION);
    if (passphrase) {
        put_number(header->passes, PASSES);
        put_number(header->mebibytes, MEBIBYTES);
        randombytes_buf(header->salt, sizeof header->salt);
        if (!start_stream(self, passphrase, true, error))
            return false;
    }
    add_to_sum(self, header, offsetof(archive_header, sum));
    memcpy(header->sum, self->sum, SUM_SIZE);
    return write_bytes(self, header, sizeof *header, error);
}

archive *archive_create(int descriptor, const char *name, const char *passphrase, tac_error *error)
{
    archive *self = allocate(descriptor, name, error);
    if (self && write_header(self, passphrase, error))
        return self;
    archive_close(self);
    return NULL;
}

bool archive_put(archive *self, archive_record record, tac_error *error)
{
    size_t size = 1 + record.size;
    unsigned char *body = self->stored + 4;
    put_number(self->stored, (uint32_t)record.size);
    self->plain[0] = (unsigned char)record.kind;
    if (record.size > 0)
        memcpy(self->plain + 1, record.bytes, record.size);
    if (archive_is_sealed(self)) {
        crypto_secretstream_xchacha20poly1305_push(&self->stream, body, NULL, self->plain, size, self->sum, SUM_SIZE,
                                                   0);
    } else {
        add_to_sum(self, self->plain, size);
        memcpy(body, self->plain, size);
        memcpy(body + size, self->sum, SUM_SIZE);
    }
    return write_bytes(self, self->stored, 4 + size + SUM_SIZE, error);
}

/* Reading. */

static bool refuse_damage(const archive *self, tac_error *error)
{
    return failure(error, TAC_ERROR_INVALID, "%s is damaged: a checksum doesn't match", self->name);
}

/* `*got` is less than `size` at the file's end. */
static bool read_some(const archive *self, void *bytes, size_t size, size_t *got, tac_error *error)
{
    *got = 0;
    for (ssize_t step = 1; step != 0 && *got < size;) {
        step = read(self->descriptor, (char *)bytes + *got, size - *got);
        if (step < 0 && errno != EINTR)
            return folder_fail(error, errno, "read", self->name);
        *got += step < 0 ? 0 : (size_t)step;
    }
    return true;
}

static bool refuse_short(const archive *self, tac_error *error)
{
    return failure(error, TAC_ERROR_INVALID, "%s is truncated: it ends before the backup does", self->name);
}

static bool read_bytes(const archive *self, void *bytes, size_t size, tac_error *error)
{
    size_t got;
    return read_some(self, bytes, size, &got, error) && (got == size || refuse_short(self, error));
}

static bool read_header(archive *self, tac_error *error)
{
    archive_header *header = &self->header;
    size_t got;
    if (!read_some(self, header, sizeof *header, &got, error))
        return false;
    if (memcmp(header->magic, ARCHIVE_MAGIC, sizeof header->magic) != 0)
        return failure(error, TAC_ERROR_INVALID, "%s %s", self->name, got ? "isn't a backup of Tactus" : "is empty");
    if (get_number(header->version) > VERSION)
        return failure(error, TAC_ERROR_UNSUPPORTED, "%s is from a newer version of Tactus: its format is %u, not %d",
                       self->name, get_number(header->version), VERSION);
    if (got < sizeof *header)
        return refuse_short(self, error);
    add_to_sum(self, header, offsetof(archive_header, sum));
    if (memcmp(header->sum, self->sum, SUM_SIZE) != 0)
        return refuse_damage(self, error);
    return (get_number(header->passes) <= MAX_PASSES && get_number(header->mebibytes) <= MAX_MEBIBYTES) ||
           failure(error, TAC_ERROR_LIMIT, "%s asks for too much work on its passphrase", self->name);
}

archive *archive_open(int descriptor, const char *name, tac_error *error)
{
    archive *self = allocate(descriptor, name, error);
    if (self && read_header(self, error))
        return self;
    archive_close(self);
    return NULL;
}

bool archive_unlock(archive *self, const char *passphrase, tac_error *error)
{
    return start_stream(self, passphrase, false, error);
}

/* `size` counts the kind's byte. */
static bool check_record(archive *self, size_t size, tac_error *error)
{
    if (!archive_is_sealed(self)) {
        memcpy(self->plain, self->stored, size);
        add_to_sum(self, self->plain, size);
        return memcmp(self->stored + size, self->sum, SUM_SIZE) == 0 || refuse_damage(self, error);
    }
    if (crypto_secretstream_xchacha20poly1305_pull(&self->stream, self->plain, NULL, NULL, self->stored,
                                                   size + SUM_SIZE, self->sum, SUM_SIZE) == 0)
        return true;
    return self->begun ? refuse_damage(self, error)
                       : failure(error, TAC_ERROR_INVALID, "the passphrase doesn't open %s", self->name);
}

bool archive_get(archive *self, archive_record *record, tac_error *error)
{
    if (!read_bytes(self, self->stored, 4, error))
        return false;
    size_t size = get_number(self->stored), extra = 0;
    if (size > ARCHIVE_RECORD_SIZE)
        return refuse_damage(self, error);
    if (!read_bytes(self, self->stored, 1 + size + SUM_SIZE, error) || !check_record(self, 1 + size, error))
        return false;
    if (self->plain[0] >= RECORD_KIND_COUNT)
        return failure(error, TAC_ERROR_INVALID, "%s has a record of an unknown kind", self->name);
    self->begun = true;
    self->plain[1 + size] = '\0';
    *record = (archive_record){self->plain[0], self->plain + 1, size};
    return record->kind != RECORD_END ||
           (read_some(self, self->stored, 1, &extra, error) &&
            (extra == 0 || failure(error, TAC_ERROR_INVALID, "%s goes on after the backup's end", self->name)));
}
