#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
/* Each world reserves megabytes. Clearing their shadow in place is quicker than mapping it anew, and checks as much. */
__attribute__((visibility("default"))) const char *__asan_default_options(void)
{
    return "clear_shadow_mmap_threshold=100000000";
}
#endif

void check_range(double value, double low, double high, const char *expression, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%s is %.6g, outside %.6g to %.6g\n", expression, value, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" lacks \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

void check_ok(const tac_error *error, const char *file, int line)
{
    if (!error)
        return;
    print_error("%s\n", error->message);
    _fail(file, line);
}

const char *data_path(const char *relative)
{
    static char path[4096];
    const char *folder = getenv("TACTUS_TEST_DATA");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : DATA_DIR, relative);
    if (access(path, R_OK) == 0)
        return path;
    if (getenv("CI"))
        fail_msg("%s is missing", path);
    print_message("skipped, because %s is missing\n", path);
    skip();
    return NULL;
}
