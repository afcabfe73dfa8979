/* What `backup` and `restore` share: the data folder, and a passphrase, which is never an argument, since others can
 * read those. Each prints why if it fails. */
#ifndef APP_CLI_BACKUP_OPTIONS_H
#define APP_CLI_BACKUP_OPTIONS_H

#include "cli/cli.h"

#define PASSPHRASE_SIZE 1024

/* `*folder` is --data, or NULL for the usual one, which is written in `usual`. */
bool backup_find_folder(const char **folder, char usual[PATH_MAX]);

/* The first line of `file`. Without one, it asks on the terminal: twice if it `is_new`. */
bool backup_read_passphrase(const char *file, bool is_new, char passphrase[PASSPHRASE_SIZE]);

#endif
