/* The picture that a VRM file has of itself. */
#ifndef APP_SERVER_THUMBNAIL_H
#define APP_SERVER_THUMBNAIL_H

#include <stdbool.h>
#include <stddef.h>

/* Bytes of a GLB file. A size of zero is no picture. */
typedef struct thumbnail {
    size_t start, size;
    bool is_jpeg; /* or else PNG */
} thumbnail;

thumbnail thumbnail_find(const char *glb, size_t size);

#endif
