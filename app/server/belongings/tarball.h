/* A POSIX tar archive that is never in memory. What is written to it goes to a scratch file with no name; a file that
 * is on the disk already isn't copied, but is read when its turn comes.
 *
 *     tarball *made = tarball_create(scratch_folder, "top", &error);
 *     fputs("hello", tarball_begin(made));
 *     tarball_end(made, "hello.txt");
 *     FILE *whole = tarball_open(made, &error);
 */
#ifndef APP_SERVER_BELONGINGS_TARBALL_H
#define APP_SERVER_BELONGINGS_TARBALL_H

#include "tactus/core.h"

#include <stdio.h>

typedef struct tarball tarball;

/* `scratch_folder` may be NULL. All is put in the folder `top`, which is kept. */
tarball *tarball_create(const char *scratch_folder, const char *top, tac_error *error);
void tarball_destroy(tarball *self);

/* A name has at most 100 bytes. A failure of any of these is told by tarball_open. */
FILE *tarball_begin(tarball *self);
void tarball_end(tarball *self, const char *name);
void tarball_add_bytes(tarball *self, const char *name, const void *bytes, size_t size);

/* Leaves out what isn't a plain file. One that is gone by its turn ends the stream early, with an error. */
void tarball_add_file(tarball *self, const char *name, const char *path);

/* Takes over the archive, even if it fails. The stream can seek. */
FILE *tarball_open(tarball *self, tac_error *error);

#endif
