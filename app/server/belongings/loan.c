#define _GNU_SOURCE /* NOLINT: for fopencookie */

#include "server/belongings/loan.h"

#include <stdlib.h>
#include <string.h>

typedef struct loan {
    const char *bytes;
    size_t size, at;
    void (*release)(void *lender);
    void *lender;
} loan;

static ssize_t read_loan(void *cookie, char *into, size_t size)
{
    loan *self = cookie;
    size = size < self->size - self->at ? size : self->size - self->at;
    memcpy(into, self->bytes + self->at, size);
    self->at += size;
    return (ssize_t)size;
}

static int seek_loan(void *cookie, off64_t *offset, int whence)
{
    loan *self = cookie;
    *offset += (off64_t)(whence == SEEK_END ? self->size : whence == SEEK_CUR ? self->at : 0);
    if (*offset < 0 || (size_t)*offset > self->size)
        return -1;
    self->at = (size_t)*offset;
    return 0;
}

static int close_loan(void *cookie)
{
    loan *self = cookie;
    self->release(self->lender);
    free(self);
    return 0;
}

FILE *loan_open(const char *bytes, size_t size, void (*release)(void *lender), void *lender)
{
    loan *self = malloc(sizeof *self);
    if (!self) {
        release(lender);
        return NULL;
    }
    *self = (loan){bytes, size, 0, release, lender};
    FILE *stream =
        fopencookie(self, "rb", (cookie_io_functions_t){.read = read_loan, .seek = seek_loan, .close = close_loan});
    if (!stream)
        close_loan(self);
    return stream;
}
