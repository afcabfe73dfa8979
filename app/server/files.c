#include "server/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Where Vite puts the files that it names by their hash. */
#define HASHED_FOLDER "/assets/"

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

bool files_open(const char *folder, const char *path, web_file *file)
{
    if (strcmp(path, "/") == 0)
        path = "/index.html";
    char real[PATH_MAX];
    struct stat status;
    const char *type = find_type(path);
    if (!type || path[0] != '/' || strstr(path, "/.") || !resolve_inside(folder, path, real) ||
        stat(real, &status) != 0 || !S_ISREG(status.st_mode))
        return false;

    *file = (web_file){
        .stream = fopen(real, "rbe"),
        .size = (size_t)status.st_size,
        .type = type,
        .immutable = strncmp(path, HASHED_FOLDER, strlen(HASHED_FOLDER)) == 0,
    };
    return file->stream != NULL;
}
