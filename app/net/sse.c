#include "net/sse.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static void end_event(sse_reader *self)
{
    if (self->has_data)
        self->on_event(self->user, self->name.size ? self->name.data : "message", spool_text(&self->data),
                       self->data.size);
    spool_cut(&self->name, 0);
    spool_cut(&self->data, 0);
    self->has_data = false;
}

/* Whether its brackets all close. */
static bool is_whole(const char *line)
{
    int depth = 0;
    for (bool quoted = false; *line; line++) {
        if (quoted && *line == '\\' && line[1])
            line++;
        else if (*line == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (*line == '{' || *line == '[') - (*line == '}' || *line == ']');
    }
    return depth == 0;
}

static void add_data(sse_reader *self, const char *value, size_t size)
{
    bool first = !self->has_data;
    spool_add_text(&self->data, first ? NULL : "\n");
    spool_add(&self->data, value, size);
    self->has_data = true;
    if (self->eager && first && is_whole(value))
        end_event(self);
}

static void end_line(sse_reader *self)
{
    if (!self->begun && strncmp(spool_text(&self->line), BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        spool_drop(&self->line, strlen(BYTE_ORDER_MARK));
    self->begun = true;
    const char *line = spool_text(&self->line), *end = line + self->line.size;
    size_t field = strcspn(line, ":");
    const char *value = line[field] ? line + field + 1 : end;
    value += *value == ' ';

    if (line == end) {
        end_event(self);
    } else if (field == 4 && memcmp(line, "data", field) == 0) {
        add_data(self, value, (size_t)(end - value));
    } else if (field == 5 && memcmp(line, "event", field) == 0) {
        spool_cut(&self->name, 0);
        spool_add_text(&self->name, value);
    } else if (self->eager && field == 5 && memcmp(line, "error", field) == 0) {
        self->on_event(self->user, "error", value, (size_t)(end - value));
    } else if (self->eager && *line == '{' && !self->has_data && is_whole(line)) {
        add_data(self, line, self->line.size);
    }
    spool_cut(&self->line, 0);
}

bool sse_feed(sse_reader *self, const char *data, size_t size)
{
    for (size_t at = 0; at < size && !self->overflowed;) {
        if (self->after_return && data[at] == '\n')
            at++;
        size_t start = at;
        while (at < size && data[at] != '\n' && data[at] != '\r')
            at++;
        spool_add(&self->line, data + start, at - start);
        self->overflowed =
            self->line.size + self->data.size > SSE_EVENT_LIMIT || self->line.failed || self->data.failed;
        self->after_return = at < size && data[at] == '\r';
        if (at++ < size && !self->overflowed)
            end_line(self);
    }
    return !self->overflowed;
}

void sse_finish(sse_reader *self)
{
    if (self->overflowed)
        return;
    end_line(self);
    end_event(self);
}

void sse_free(sse_reader *self)
{
    spool_free(&self->line);
    spool_free(&self->name);
    spool_free(&self->data);
}
