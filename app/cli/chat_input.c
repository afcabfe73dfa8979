#include "cli/chat_input.h"

#include "mind/prose.h"
#include "tactus/command.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHUNK_SIZE 65536
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SPACES " \t"
#define GAP " […] "

static const char *find_end(const chat_input *self)
{
    return self->unread.size > 0 ? memchr(self->unread.data, '\n', self->unread.size) : NULL;
}

void chat_input_wait(chat_input *self, double seconds)
{
    struct pollfd source = {.fd = self->ended || find_end(self) ? -1 : STDIN_FILENO, .events = POLLIN};
    if (poll(&source, 1, seconds > 0 ? (int)ceil(seconds * 1000) : 0) <= 0)
        return;
    /* The middle of an endless line would be left out anyway. */
    spool *unread = &self->unread;
    if (unread->size > (size_t)4 * CHUNK_SIZE) {
        memcpy(unread->data + CHUNK_SIZE, unread->data + unread->size - CHUNK_SIZE, CHUNK_SIZE);
        spool_cut(unread, (size_t)2 * CHUNK_SIZE);
    }
    char chunk[CHUNK_SIZE];
    ssize_t size = read(STDIN_FILENO, chunk, sizeof chunk);
    if (size > 0)
        spool_add(unread, chunk, (size_t)size);
    self->ended = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
}

char *chat_input_take(chat_input *self, bool *was_shortened)
{
    const char *end = find_end(self);
    if (!end && (!self->ended || self->unread.size == 0))
        return NULL;
    size_t size = end ? (size_t)(end - self->unread.data) : self->unread.size;
    char *line = prose_clean(self->unread.data, size);
    spool_drop(&self->unread, size + (end != NULL));
    if (!line)
        return NULL;
    const char *start = line + (strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    start += strspn(start, SPACES);
    for (size = strlen(start); size > 0 && strchr(SPACES, start[size - 1]);)
        size--;
    memmove(line, start, size);
    line[size] = '\0';

    *was_shortened = size > TAC_MAX_SAY_SIZE;
    if (*was_shortened) {
        const char *tail = line + excerpt_fit(line, size - TAC_MAX_SAY_SIZE / 4);
        memmove(stpcpy(line + excerpt_fit(line, TAC_MAX_SAY_SIZE * 2 / 3), GAP), tail, strlen(tail) + 1);
    }
    return line;
}

bool chat_input_is_over(const chat_input *self)
{
    return self->ended && self->unread.size == 0;
}
