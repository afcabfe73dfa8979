/* loads KIND ARGUMENT...: the processor time and peak memory of a process that does one of these.
 *
 *     nothing | avatar FILE | scan FILE | recording FILE | program PATH ARGUMENT...
 *
 * It also prints how much was loaded, as `count`: triangles, surfaces or lines.
 */
#define _DEFAULT_SOURCE /* NOLINT: for wait4 */
#include "support/measure.h"
#include "tactus/tactus.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void print_warning(void *user, const char *message)
{
    (void)user;
    (void)fprintf(stderr, "%s\n", message);
}

static const tac_load_options *const OPTIONS = &TAC_DEF(tac_load_options, .warn = print_warning);

static size_t load_avatar(const char *path)
{
    tac_error error;
    const tac_avatar *avatar = tac_avatar_load(path, OPTIONS, &error);
    require(avatar, &error);
    require(!tac_avatar_get_info(avatar)->has_capsules, &(tac_error){.message = "its skin wasn't measured"});
    return tac_avatar_get_info(avatar)->triangle_count;
}

static size_t load_scan(const char *path)
{
    tac_error error;
    const tac_room *room = tac_room_load(path, OPTIONS, &error);
    require(room, &error);
    return tac_room_get_info(room)->surface_count;
}

static size_t read_recording(const char *path)
{
    tac_error error = {.message = "the recording can't be opened"};
    FILE *file = fopen(path, "rb");
    tac_reader *reader = file ? tac_reader_create(&TAC_DEF(tac_reader_def, .stream = file), &error) : NULL;
    require(reader, &error);
    for (size_t count = 0;; count++) {
        const tac_line *line;
        require(tac_reader_next(reader, &line, &error), &error);
        if (!line)
            return count;
    }
}

static size_t work(const char *kind, char **arguments)
{
    if (strcmp(kind, "program") == 0)
        require(freopen("/dev/null", "w", stderr) && execv(arguments[0], arguments) == 0, &(tac_error){0});
    return strcmp(kind, "avatar") == 0      ? load_avatar(arguments[0])
           : strcmp(kind, "scan") == 0      ? load_scan(arguments[0])
           : strcmp(kind, "recording") == 0 ? read_recording(arguments[0])
                                            : 0;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

/* A child does the work, since a process's peak counts that of whatever started it. */
int main(int argc, char **argv)
{
    require(argc > 1, &(tac_error){.message = "usage: loads KIND ARGUMENT..."});
    printf("{");
    (void)fflush(stdout);
    pid_t child = fork();
    if (child == 0)
        return printf("\"count\": %zu, ", work(argv[1], argv + 2)) < 0;
    int status;
    struct rusage used;
    require(child > 0 && wait4(child, &status, 0, &used) == child && status == 0,
            &(tac_error){.message = "the load failed"});
    printf("\"seconds\": %g, \"bytes\": %ld}\n", seconds_of(used.ru_utime) + seconds_of(used.ru_stime),
           used.ru_maxrss * 1024);
    return 0;
}
