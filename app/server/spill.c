#define _GNU_SOURCE /* for mkostemp */

#include "server/spill.h"

#include "store/folder.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reading stops when it is half full. The other half is for what libwebsockets has read already. */
#define RING_SIZE ((size_t)4 << 20)

struct spill {
    task work;
    worker *writer;
    size_t size;
    atomic_size_t received, written; /* the network's thread fills the ring from the first, and the writer empties it */
    atomic_bool over, overrun;

    /* The writer's. */
    char folder[PATH_MAX], path[PATH_MAX + 32];
    int file;
    tac_error error;
    char ring[RING_SIZE];
};

static bool open_file(spill *self)
{
    snprintf(self->path, sizeof self->path, "%s/" SPILL_PREFIX "XXXXXX", self->folder);
    if (!folder_make(self->folder, &self->error))
        return false;
    self->file = mkostemp(self->path, O_CLOEXEC);
    return self->file >= 0 || folder_fail(&self->error, errno, "write in", self->folder);
}

static bool drain(spill *self)
{
    if (self->overrun)
        return failure(&self->error, TAC_ERROR_IO, "the file came faster than it could be written");
    for (size_t end = self->received; self->written < end;) {
        size_t at = self->written % RING_SIZE, size = end - self->written;
        ssize_t count = write(self->file, self->ring + at, size < RING_SIZE - at ? size : RING_SIZE - at);
        if (count < 0 && errno != EINTR)
            return folder_fail(&self->error, errno, "write in", self->folder);
        self->written += count > 0 ? (size_t)count : 0;
    }
    return self->written < self->size || fsync(self->file) == 0 ||
           folder_fail(&self->error, errno, "write in", self->folder);
}

static void remove_file(spill *self)
{
    if (self->file >= 0) {
        unlink(self->path);
        close(self->file);
    }
    self->file = -1;
}

static void run(task *work)
{
    spill *self = (spill *)work;
    if (!work->abandoned && !self->over)
        self->over = !((self->file >= 0 || open_file(self)) && drain(self)) || self->written == self->size;
    if (work->abandoned)
        remove_file(self);
}

static void destroy(task *work)
{
    remove_file((spill *)work);
    free(work);
}

spill *spill_create(const char *folder, size_t size, worker *writer)
{
    spill *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->work = (task){.run = run, .destroy = destroy, .owners = 1};
    self->writer = writer;
    self->size = size;
    self->file = -1;
    snprintf(self->folder, sizeof self->folder, "%s", folder);
    worker_remind(writer, &self->work);
    return self;
}

/* Deleting a large file takes a while, so the writer is given the last word. */
void spill_release(spill *self)
{
    if (!self)
        return;
    self->work.abandoned = true;
    worker_remind(self->writer, &self->work);
    task_release(&self->work);
}

void spill_receive(spill *self, const void *piece, size_t size)
{
    size_t at = self->received % RING_SIZE, first = size < RING_SIZE - at ? size : RING_SIZE - at;
    if (self->received - self->written + size > RING_SIZE) {
        self->overrun = true;
    } else {
        memcpy(self->ring + at, piece, first);
        memcpy(self->ring, (const char *)piece + first, size - first);
        self->received += size;
    }
    worker_remind(self->writer, &self->work);
}

bool spill_is_behind(spill *self)
{
    return self->received - self->written > RING_SIZE / 2;
}

bool spill_is_over(const spill *self)
{
    return self->over;
}

bool spill_check(const spill *self, tac_error *error)
{
    if (self->error.code != TAC_OK)
        *error = self->error;
    return self->error.code == TAC_OK;
}

const char *spill_get_path(const spill *self)
{
    return self->path;
}
