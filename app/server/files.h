/* The client's files. */
#ifndef APP_SERVER_FILES_H
#define APP_SERVER_FILES_H

#include <stdbool.h>
#include <stdio.h>

typedef struct web_file {
    FILE *stream;
    size_t size;
    const char *type;
    bool immutable; /* its name holds a hash of its content */
} web_file;

/* Opens what a decoded URL path names. Only a regular file inside `folder`, not hidden and of a known type, will do. */
bool files_open(const char *folder, const char *path, web_file *file);

#endif
