#include "server/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* Where Vite puts the files that it names by their hash. */
#define HASHED_FOLDER "/assets/"

#define VARY "Vary: Accept-Encoding\r\n"

/* The smallest first. */
static const struct {
    const char *name, *ending, *headers;
} codings[] = {
    {"br", ".br", "Content-Encoding: br\r\n" VARY},
    {"gzip", ".gz", "Content-Encoding: gzip\r\n" VARY},
    {"identity", "", VARY},
};

static const char *find_type(const char *path)
{
    static const char *const types[][2] = {
        {".css", "text/css; charset=utf-8"},
        {".glb", "model/gltf-binary"},
        {".html", "text/html; charset=utf-8"},
        {".ico", "image/x-icon"},
        {".jpg", "image/jpeg"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".md", "text/plain; charset=utf-8"},
        {".png", "image/png"},
        {".svg", "image/svg+xml"},
        {".txt", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".woff2", "font/woff2"},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof types / sizeof *types; i++)
        if (strcmp(ending, types[i][0]) == 0)
            return types[i][1];
    return NULL;
}

/* Follows links before it compares, so that none leads out of the folder. */
static bool resolve_inside(const char *folder, const char *path, char real[PATH_MAX])
{
    char root[PATH_MAX], joined[PATH_MAX];
    return realpath(folder, root) && snprintf(joined, sizeof joined, "%s%s", root, path) < PATH_MAX &&
           realpath(joined, real) && strncmp(real, root, strlen(root)) == 0 && real[strlen(root)] == '/';
}

static bool find_regular(const char *folder, const char *path, const char *ending, char real[PATH_MAX],
                         struct stat *status)
{
    char whole[PATH_MAX];
    return snprintf(whole, sizeof whole, "%s%s", path, ending) < PATH_MAX && resolve_inside(folder, whole, real) &&
           stat(real, status) == 0 && S_ISREG(status->st_mode);
}

/* The weight that an Accept-Encoding header gives a coding, by its name or by "*", as RFC 9110 12.5.3 has it.
 * Zero refuses it, and so does silence: a client that names none gets the file as it is. */
static double weight_of(const char *accepted, const char *coding)
{
    double others = 0;
    for (const char *item = accepted; *(item += strspn(item, ", \t")); item += strcspn(item, ",")) {
        size_t length = strcspn(item, ",; \t");
        const char *rest = item + length + strspn(item + length, "; \t");
        double weight = strncasecmp(rest, "q=", 2) == 0 ? strtod(rest + 2, NULL) : 1;
        if (length == strlen(coding) && strncasecmp(item, coding, length) == 0)
            return weight;
        if (length == 1 && *item == '*')
            others = weight;
    }
    return others;
}

bool files_open(const char *folder, const char *path, const char *accepted, web_file *file)
{
    if (strcmp(path, "/") == 0)
        path = "/index.html";
    char real[PATH_MAX], copy[PATH_MAX];
    struct stat plain, status;
    const char *type = find_type(path);
    if (!type || path[0] != '/' || strstr(path, "/.") || !find_regular(folder, path, "", real, &plain))
        return false;

    *file = (web_file){
        .size = (size_t)plain.st_size,
        .type = type,
        .headers = VARY,
        .immutable = strncmp(path, HASHED_FOLDER, strlen(HASHED_FOLDER)) == 0,
    };
    double best = 0;
    for (size_t i = 0; i < sizeof codings / sizeof *codings; i++) {
        double weight = weight_of(accepted, codings[i].name);
        if (!(weight > best) || !find_regular(folder, path, codings[i].ending, copy, &status))
            continue;
        best = weight;
        memcpy(real, copy, strlen(copy) + 1);
        file->size = (size_t)status.st_size;
        file->headers = codings[i].headers;
    }
    file->stream = fopen(real, "rbe");
    return file->stream != NULL;
}
