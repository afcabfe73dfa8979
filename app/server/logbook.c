#include "server/logbook.h"

#include "net/excerpt.h"
#include "wire/clock.h"

#include <stdarg.h>
#include <stdio.h>

#define LINES_AT_ONCE 20
#define LINES_A_SECOND 0.1
#define LINE_SIZE 768

void logbook_init(logbook *self)
{
    *self = (logbook){.left_out = 0};
    pthread_mutex_init(&self->lock, NULL);
}

void logbook_destroy(logbook *self)
{
    pthread_mutex_destroy(&self->lock);
}

void logbook_warn(logbook *self, const char *format, ...)
{
    pthread_mutex_lock(&self->lock);
    bool allowed = allowance_spend(&self->lines, 1, LINES_AT_ONCE, LINES_A_SECOND, clock_now());
    unsigned long left_out = self->left_out;
    self->left_out = allowed ? 0 : left_out + 1;
    pthread_mutex_unlock(&self->lock);
    if (!allowed)
        return;

    char text[2 * LINE_SIZE], line[LINE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    excerpt_line(line, sizeof line, text);
    if (left_out > 0)
        fprintf(stderr, "tactus: warning: %lu warnings were left out here\n", left_out);
    fprintf(stderr, "tactus: warning: %s\n", line);
}
