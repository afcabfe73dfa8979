#define _GNU_SOURCE /* NOLINT: for fopencookie */

#include "server/belongings/tarball.h"

#include "net/spool.h"
#include "store/folder.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define BLOCK 512
#define LARGEST 077777777777 /* bytes, in a header's eleven octal digits */

typedef struct tar_header {
    char name[100], mode[8], uid[8], gid[8], size[12], time[12], checksum[8], kind, link[100];
    char magic[6], version[2], user[32], group[32], major[8], minor[8], prefix[155], unused[12];
} tar_header;

_Static_assert(sizeof(tar_header) == BLOCK, "a header is one block");

static const char ZEROS[2 * BLOCK];

/* A file whose bytes come before the scratch file's byte `at`. */
typedef struct insertion {
    off_t at, size;
    char *path;
} insertion;

struct tarball {
    FILE *scratch;
    const char *top;
    spool insertions;
    off_t begun; /* where the open entry's header goes */
    int fault;   /* the first errno */

    off_t size, at;
    const insertion *reading;
    int descriptor; /* of that */
};

static const insertion *list_insertions(const tarball *self, size_t *count)
{
    *count = self->insertions.size / sizeof(insertion);
    return (const insertion *)(const void *)self->insertions.data;
}

static FILE *open_scratch(const char *folder)
{
    int descriptor = folder ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600) : -1;
    FILE *scratch = descriptor >= 0 ? fdopen(descriptor, "w+b") : tmpfile();
    if (!scratch && descriptor >= 0)
        close(descriptor);
    return scratch;
}

tarball *tarball_create(const char *scratch_folder, const char *top, tac_error *error)
{
    tarball *self = malloc(sizeof *self);
    FILE *scratch = self ? open_scratch(scratch_folder) : NULL;
    if (!scratch) {
        folder_fail(error, errno, "write", "the archive");
        free(self);
        return NULL;
    }
    *self = (tarball){scratch, top, .descriptor = -1};
    return self;
}

void tarball_destroy(tarball *self)
{
    size_t count;
    const insertion *all = list_insertions(self, &count);
    for (size_t i = 0; i < count; i++)
        free(all[i].path);
    spool_free(&self->insertions);
    if (self->descriptor >= 0)
        close(self->descriptor);
    fclose(self->scratch);
    free(self);
}

/* Writing. */

static void check(tarball *self, bool ok, int cause)
{
    if (!ok && !self->fault)
        self->fault = cause ? cause : EIO;
}

static void put(tarball *self, const void *bytes, size_t size)
{
    bool written = size == 0 || fwrite(bytes, 1, size, self->scratch) == size;
    check(self, written, errno);
}

static void put_header(tarball *self, const char *name, off_t size)
{
    tar_header header = {
        .mode = "0000600", .uid = "0000000", .gid = "0000000", .kind = '0', .magic = "ustar", .version = {'0', '0'}};
    check(self, strlen(name) <= sizeof header.name, ENAMETOOLONG);
    check(self, size <= LARGEST, EOVERFLOW);
    memcpy(header.name, name, strnlen(name, sizeof header.name));
    snprintf(header.prefix, sizeof header.prefix, "%s", self->top);
    snprintf(header.size, sizeof header.size, "%011llo", (unsigned long long)size & LARGEST);
    snprintf(header.time, sizeof header.time, "%011llo", (unsigned long long)time(NULL) & LARGEST);
    memset(header.checksum, ' ', sizeof header.checksum);
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof header; i++)
        sum += ((const unsigned char *)&header)[i];
    snprintf(header.checksum, sizeof header.checksum - 1, "%06o", sum & 0777777);
    put(self, &header, sizeof header);
}

static void pad(tarball *self, off_t size)
{
    put(self, ZEROS, (size_t)(BLOCK - size % BLOCK) % BLOCK);
}

static void seek(tarball *self, off_t offset, int whence)
{
    bool moved = !ferror(self->scratch) && fseeko(self->scratch, offset, whence) == 0;
    check(self, moved, errno);
}

FILE *tarball_begin(tarball *self)
{
    self->begun = ftello(self->scratch);
    put(self, ZEROS, BLOCK);
    return self->scratch;
}

void tarball_end(tarball *self, const char *name)
{
    off_t size = ftello(self->scratch) - self->begun - BLOCK;
    seek(self, self->begun, SEEK_SET);
    put_header(self, name, size);
    seek(self, 0, SEEK_END);
    pad(self, size);
}

void tarball_add_bytes(tarball *self, const char *name, const void *bytes, size_t size)
{
    put_header(self, name, (off_t)size);
    put(self, bytes, size);
    pad(self, (off_t)size);
}

void tarball_add_file(tarball *self, const char *name, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    put_header(self, name, status.st_size);
    const insertion added = {ftello(self->scratch), status.st_size, strdup(path)};
    spool_add(&self->insertions, &added, sizeof added);
    check(self, added.path && !self->insertions.failed, ENOMEM);
    if (self->insertions.failed)
        free(added.path);
    self->size += added.size;
    pad(self, added.size);
}

/* Reading. */

static ssize_t read_within(int descriptor, char *into, size_t size, off_t at, off_t end)
{
    return pread(descriptor, into, (off_t)size < end - at ? size : (size_t)(end - at), at);
}

static ssize_t read_insertion(tarball *self, const insertion *file, char *into, size_t size, off_t at)
{
    if (self->reading != file) {
        if (self->descriptor >= 0)
            close(self->descriptor);
        self->descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
        self->reading = file;
    }
    ssize_t got = self->descriptor >= 0 ? read_within(self->descriptor, into, size, at, file->size) : -1;
    return got > 0 ? got : -1;
}

static ssize_t read_tarball(void *cookie, char *into, size_t size)
{
    tarball *self = cookie;
    size_t count, i = 0;
    const insertion *files = list_insertions(self, &count);
    off_t at = self->at;
    for (; i < count && at >= files[i].at + files[i].size; i++)
        at -= files[i].size;
    ssize_t got = i < count && at >= files[i].at
                      ? read_insertion(self, &files[i], into, size, at - files[i].at)
                      : read_within(fileno(self->scratch), into, size, at, i < count ? files[i].at : self->size);
    self->at += got > 0 ? got : 0;
    return got;
}

static int seek_tarball(void *cookie, off64_t *offset, int whence)
{
    tarball *self = cookie;
    *offset += whence == SEEK_END ? self->size : whence == SEEK_CUR ? self->at : 0;
    if (*offset < 0 || *offset > self->size)
        return -1;
    self->at = *offset;
    return 0;
}

static int close_tarball(void *cookie)
{
    tarball_destroy(cookie);
    return 0;
}

FILE *tarball_open(tarball *self, tac_error *error)
{
    put(self, ZEROS, sizeof ZEROS);
    seek(self, 0, SEEK_END);
    self->size += ftello(self->scratch);
    const cookie_io_functions_t functions = {.read = read_tarball, .seek = seek_tarball, .close = close_tarball};
    FILE *stream = self->fault ? NULL : fopencookie(self, "rb", functions);
    if (!stream) {
        folder_fail(error, self->fault ? self->fault : ENOMEM, "write", "the archive");
        tarball_destroy(self);
    }
    return stream;
}
