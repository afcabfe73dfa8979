/* Files that a document names. */
#ifndef TAC_IMPORT_FILES_H
#define TAC_IMPORT_FILES_H

#include "base/array.h"
#include "import/document.h"

#include <limits.h>

/* Takes a path that is absolute or starts from the document's folder, and gives the absolute one without links.
 * Fails if the document may name no files, or the file isn't there. */
bool file_find(const char *path, char found[PATH_MAX], const location *at);

/* The same, for a path in JSON. */
bool file_read_path(const json_t *json, char found[PATH_MAX], const location *at);

/* Reads an ordinary file of at most `most` bytes into an empty array. */
bool file_read_whole(const char *path, size_t most, byte_array *bytes, const location *at);

/* With its last slash; empty if the path has none. */
void file_folder(const char *path, char folder[PATH_MAX]);

#endif
