/* The client's files. */
#ifndef APP_SERVER_FILES_H
#define APP_SERVER_FILES_H

#include <stdbool.h>
#include <stdio.h>

typedef struct web_file {
    FILE *stream;
    size_t size;
    const char *type;
    const char *headers; /* those that tell of its coding, each ended by CRLF */
    bool immutable;      /* its name holds a hash of its content */
} web_file;

/* Opens what a decoded URL path names. Only a regular file inside `folder`, not hidden and of a known type, will do.
 * A copy beside it that ends in .br or .gz is opened instead, if the Accept-Encoding header `accepted` allows. */
bool files_open(const char *folder, const char *path, const char *accepted, web_file *file);

#endif
