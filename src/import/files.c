#include "import/files.h"

#include "base/text.h"
#include "import/values.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PHRASE_SIZE = 200,
};

static bool fail_to_open(const char *path, const location *at)
{
    int number = errno;
    char what[PHRASE_SIZE];
    text_format(what, sizeof what, "can't open \"%s\"", path);
    return fail_system(at, what, number);
}

bool file_find(const char *path, char found[PATH_MAX], const location *at)
{
    const char *folder = at->in->options.folder;
    if (at->in->options.no_files)
        return fail_at(at, "a file can't be named here");
    bool joins = folder && folder[0] && path[0] != '/';

    /* One byte longer than any path, so that one which was cut is refused. */
    char joined[PATH_MAX + 1];
    text_format(joined, sizeof joined, "%s%s%s", joins ? folder : "",
                joins && folder[strlen(folder) - 1] != '/' ? "/" : "", path);
    return (realpath(joined, found) && access(found, R_OK) == 0) || fail_to_open(joined, at);
}

bool file_read_path(const json_t *json, char found[PATH_MAX], const location *at)
{
    const char *path = json_string_value(json);
    return path && path[0] ? file_find(path, found, at) : fail_expected(json, at, "a file's path");
}

static bool read_open(int descriptor, size_t most, byte_array *bytes, const location *at)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return refuse_at(at, TAC_ERROR_IO, "isn't an ordinary file");
    size_t size = (size_t)status.st_size;
    if (size > most)
        return refuse_at(at, TAC_ERROR_LIMIT, "is %zu bytes long, and the limit leaves room for %zu", size, most);
    if (!array_reserve(bytes, size + 1))
        return fail_memory(at);
    for (ssize_t got = 1; got != 0 && bytes->count < size;) {
        got = read(descriptor, bytes->items + bytes->count, size - bytes->count);
        if (got < 0 && errno != EINTR)
            return fail_system(at, "can't be read", errno);
        bytes->count += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool file_read_whole(const char *path, size_t most, byte_array *bytes, const location *at)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return fail_to_open(path, at);
    bool ok = read_open(descriptor, most, bytes, at);
    close(descriptor);
    return ok;
}

bool file_read_given(const char *path, const char *noun, size_t most, char found[PATH_MAX], byte_array *bytes,
                     document *in)
{
    document caller = {.error = in->error};
    if (!path || !path[0])
        return fail_at(AT_ROOT(&caller), "the %s's path is empty", noun);
    return file_find(path, found, AT_ROOT(&caller)) && file_read_whole(found, most, bytes, AT_ROOT(in));
}

static bool write_all(int descriptor, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t put = write(descriptor, data, size);
        if (put < 0 && errno != EINTR)
            return false;
        data += put > 0 ? put : 0;
        size -= put > 0 ? (size_t)put : 0;
    }
    return fsync(descriptor) == 0;
}

static void make_folders(const char *path)
{
    char folder[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        text_format(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        (void)mkdir(folder, S_IRWXU);
    }
}

/* Until then, a power cut could undo the rename. Not every file system can. */
static void sync_folder(const char *path)
{
    char folder[PATH_MAX];
    file_folder(path, folder);
    int descriptor = open(folder[0] ? folder : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    (void)fsync(descriptor);
    close(descriptor);
}

bool file_replace(const char *path, const void *data, size_t size, const location *at)
{
    char draft[PATH_MAX];
    text_format(draft, sizeof draft, "%s.XXXXXX", path);
    make_folders(path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return fail_to_open(path, at);
    bool ok =
        (write_all(descriptor, data, size) && rename(draft, path) == 0) || fail_system(at, "can't be written", errno);
    close(descriptor);
    if (ok)
        sync_folder(path);
    else
        (void)unlink(draft);
    return ok;
}

void file_folder(const char *path, char folder[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    text_format(folder, PATH_MAX, "%.*s", slash ? (int)(slash - path + 1) : 0, path);
}
