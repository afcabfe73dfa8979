/* The files of a data folder as they were at one moment, while a server may go on changing them.
 *
 * The database is copied, and the other files are opened, within one read of it, during which no write can commit. A
 * file is there before the row that names it and until that has gone, so every row of the copy has its file.
 */
#ifndef APP_CLI_BACKUP_SOURCES_H
#define APP_CLI_BACKUP_SOURCES_H

#include "tactus/core.h"

#include <sys/stat.h>

typedef struct backup_source {
    struct backup_source *next;
    int descriptor; /* negative past the limit on open files: then open it at its turn */
    bool runs;
    char name[]; /* from the folder */
} backup_source;

/* Leaves out the file `skipped`, which may be NULL. Free `*found` even after a failure. */
bool backup_find_sources(const char *folder, const struct stat *skipped, backup_source **found, tac_error *error);
void backup_free_sources(backup_source *list);

#endif
