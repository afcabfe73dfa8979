/* A temporary data folder for one test, and its files. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "store/folder.h"
#include "support/check.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCRATCH_FILE_ROOM (1 << 21)

static char scratch_folder[32];

/* For cmocka's setup and teardown. */
static inline int scratch_make(__attribute__((unused)) void **state)
{
    snprintf(scratch_folder, sizeof scratch_folder, "/tmp/tactus-XXXXXX");
    return !mkdtemp(scratch_folder);
}

static inline int scratch_remove(__attribute__((unused)) void **state)
{
    return !folder_remove(scratch_folder, NULL);
}

/* Valid until the call after the next. */
static inline char *scratch_path(const char *name)
{
    static char paths[2][PATH_MAX];
    static unsigned turn;
    char *path = paths[turn++ % 2];
    assert_true(folder_join(path, scratch_folder, name, NULL));
    return path;
}

static inline void scratch_put(const char *name, const char *text)
{
    assert_true(folder_make(dirname(scratch_path(name)), NULL));
    assert_true(folder_write(scratch_path(name), text, strlen(text), NULL));
}

/* For free(). */
static inline char *scratch_read(const char *name, size_t *size)
{
    FILE *file = fopen(scratch_path(name), "rbe");
    assert_non_null(file);
    char *bytes = malloc(SCRATCH_FILE_ROOM);
    assert_non_null(bytes);
    *size = fread(bytes, 1, SCRATCH_FILE_ROOM, file);
    fclose(file);
    assert_true(*size < SCRATCH_FILE_ROOM);
    return bytes;
}

static inline int scratch_count(const char *name, const char *part)
{
    size_t size, length = strlen(part);
    char *bytes = scratch_read(name, &size);
    int count = 0;
    for (size_t i = 0; i + length <= size; i++)
        count += bytes[i] == *part && memcmp(bytes + i, part, length) == 0;
    free(bytes);
    return count;
}

#endif
