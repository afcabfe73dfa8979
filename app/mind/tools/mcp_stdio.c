/* MCP over a child's standard input and output, a message to a line. */
#include "mind/tools/mcp_session.h"

#include "net/child.h"
#include "net/excerpt.h"
#include "wire/clock.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 10,
    READ_SIZE = 64 << 10,
    LOG_KEPT = 4096,
    WRITE_SECONDS = 2,
};
#define EXIT_SECONDS 0.3

typedef struct stdio_link {
    child program;
    spool line, log;
    bool skipping; /* the rest of a line that is too long */
    bool log_ended;
} stdio_link;

static bool open_program(mcp_session *session)
{
    const mcp_entry *entry = session->entry;
    stdio_link *self = calloc(1, sizeof *self);
    tac_error error = {TAC_ERROR_MEMORY, "out of memory"};
    child_def def = {entry->arguments.items, entry->environment.items, entry->folder};
    if (self && child_start(&self->program, &def, &error)) {
        session->link = self;
        return true;
    }
    free(self);
    mcp_fail(session, MCP_BROKEN, error.message, NULL);
    return false;
}

/* Its log may hold anything, so only the end is kept, to explain its death. */
static void read_log(stdio_link *self)
{
    char bytes[READ_SIZE];
    ssize_t size = read(self->program.errors, bytes, sizeof bytes - 1);
    self->log_ended = size == 0;
    if (size <= 0)
        return;
    bytes[size] = '\0';
    excerpt_add(&self->log, bytes, (size_t)size);
    if (self->log.size > LOG_KEPT)
        spool_drop(&self->log, self->log.size - LOG_KEPT);
}

/* The last line that speaks of an error, since a stack trace often follows that. */
static const char *last_words(spool *log)
{
    const char *last = NULL, *telling = NULL;
    char *rest;
    for (char *line = log->data ? strtok_r(log->data, "\n", &rest) : NULL; line; line = strtok_r(NULL, "\n", &rest)) {
        last = line;
        telling = *line != ' ' && excerpt_find(line, "error") ? line : telling;
    }
    return telling ? telling : last;
}

static void report_death(mcp_session *session)
{
    stdio_link *self = session->link;
    /* Its last message may be the answer. */
    mcp_attend(session);
    if (!self->program.pid)
        return;
    read_log(self);
    int code = child_stop(&self->program, EXIT_SECONDS);
    char what[64] = "it stopped";
    if (code >= 0)
        snprintf(what, sizeof what, "it exited with code %d", code);
    mcp_entry_scrub(session->entry, &self->log);
    mcp_fail(session, MCP_BROKEN, what, last_words(&self->log));
}

/* Servers aren't meant to print anything else, but do, and not always with a newline after it. */
static void end_line(mcp_session *session, spool *line)
{
    const char *text = spool_text(line), *brace = strstr(text, "{\"");
    if (!mcp_deliver(session, text, line->size) && brace && brace != text)
        mcp_deliver(session, brace, line->size - (size_t)(brace - text));
    spool_cut(line, 0);
}

static void take_output(mcp_session *session, const char *bytes, size_t size)
{
    stdio_link *self = session->link;
    for (const char *end = bytes + size, *newline; bytes < end; bytes = newline ? newline + 1 : end) {
        newline = memchr(bytes, '\n', (size_t)(end - bytes));
        if (!self->skipping)
            spool_add(&self->line, bytes, (size_t)((newline ? newline : end) - bytes));
        if (self->line.size > MCP_MESSAGE_LIMIT || self->line.failed) {
            spool_free(&self->line);
            self->skipping = true;
            mcp_fail(session, MCP_FAILED, "it sent too large a reply", NULL);
        }
        if (newline)
            end_line(session, &self->line);
        self->skipping = self->skipping && !newline;
    }
}

static void listen_to_program(mcp_session *session)
{
    stdio_link *self = session->link;
    struct pollfd streams[] = {{self->program.output, POLLIN, 0},
                               {self->log_ended ? -1 : self->program.errors, POLLIN, 0}};
    poll(streams, 2, POLL_MILLISECONDS);
    if (streams[1].revents)
        read_log(self);
    if (!streams[0].revents)
        return;
    char bytes[READ_SIZE];
    ssize_t size = read(self->program.output, bytes, sizeof bytes);
    if (size > 0)
        take_output(session, bytes, (size_t)size);
    else if (size == 0 || (errno != EAGAIN && errno != EINTR))
        report_death(session);
}

static void send_to_program(mcp_session *session, const char *message, bool awaited)
{
    stdio_link *self = session->link;
    if (!self->program.pid)
        return;
    spool line = {0};
    spool_add_text(&line, message);
    spool_add_text(&line, "\n");
    double deadline = awaited ? session->deadline : clock_now() + WRITE_SECONDS;
    bool sent = !line.failed && child_write(&self->program, line.data, line.size, deadline, session->halt);
    spool_free(&line);
    if (!sent)
        report_death(session);
}

static void close_program(mcp_session *session)
{
    stdio_link *self = session->link;
    child_stop(&self->program, EXIT_SECONDS);
    spool_free(&self->line);
    spool_free(&self->log);
    free(self);
}

const mcp_transport MCP_STDIO = {open_program, send_to_program, listen_to_program, NULL, close_program};
