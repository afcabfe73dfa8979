/* A backup's file, as a stream of records that are each checked as they are read. docs/backup.md has the format.
 *
 *     archive *out = archive_create(descriptor, "backup.tactus", passphrase, &error);
 *     archive_put(out, (archive_record){RECORD_FILE, "mcp.json", 8}, &error);
 *     archive_put(out, (archive_record){RECORD_DATA, bytes, size}, &error);
 *     archive_put(out, (archive_record){RECORD_END}, &error);
 *     archive_close(out);
 */
#ifndef APP_STORE_ARCHIVE_H
#define APP_STORE_ARCHIVE_H

#include "tactus/core.h"

#define ARCHIVE_MAGIC "TACTUSBK"
#define ARCHIVE_RECORD_SIZE 65536 /* the most bytes in one */

/* Stored as its number. */
typedef enum archive_kind {
    RECORD_END,
    RECORD_FILE,    /* a path, whose bytes follow */
    RECORD_PROGRAM, /* the same, for a file that can be run */
    RECORD_DATA,
    RECORD_KIND_COUNT
} archive_kind;

typedef struct archive_record {
    archive_kind kind;
    const void *bytes; /* in one that is read: followed by a NUL, and valid until the next */
    size_t size;
} archive_record;

typedef struct archive archive;

/* `name` is for errors, and is kept. `passphrase` may be NULL. The descriptor stays the caller's. */
archive *archive_create(int descriptor, const char *name, const char *passphrase, tac_error *error);
bool archive_put(archive *self, archive_record record, tac_error *error);

/* Reads the header. Unlock one that is sealed before the first record. */
archive *archive_open(int descriptor, const char *name, tac_error *error);
bool archive_is_sealed(const archive *self);
bool archive_unlock(archive *self, const char *passphrase, tac_error *error);

/* RECORD_END comes only if the file ends there. */
bool archive_get(archive *self, archive_record *record, tac_error *error);

/* Allowed for NULL. */
void archive_close(archive *self);

#endif
