#include "cli/report.h"

#include "cli/cli.h"

#include <stdarg.h>
#include <stdio.h>

static bool progress_shown;

void report_wipe_progress(void)
{
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
}

void report_progress(const char *format, ...)
{
    report_wipe_progress();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    progress_shown = true;
}

bool cli_fail(const char *format, ...)
{
    report_wipe_progress();
    va_list arguments;
    va_start(arguments, format);
    fputs("tactus: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

void cli_warn(void *user, const char *message)
{
    (void)user;
    cli_fail("warning: %s", message);
}
