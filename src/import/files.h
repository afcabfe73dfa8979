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

/* The same for a file that the caller names, to which the document's folder and `no_files` don't apply. */
bool file_read_given(const char *path, const char *noun, size_t most, char found[PATH_MAX], byte_array *bytes,
                     document *in);

/* Whatever happens, the file has either its old content or all of the new. Makes its folder if that is missing. */
bool file_replace(const char *path, const void *data, size_t size, const location *at);

/* With its last slash; empty if the path has none. */
void file_folder(const char *path, char folder[PATH_MAX]);

#endif
