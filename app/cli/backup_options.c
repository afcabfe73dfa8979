#include "cli/backup_options.h"

#include "cli/unseen.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

bool backup_find_folder(const char **folder, char usual[PATH_MAX])
{
    if (!*folder)
        *folder = cli_find_data_folder(usual);
    return (*folder && **folder) || cli_fail("there is no data folder: name one with --data");
}

static bool read_first_line(const char *path, char line[PASSPHRASE_SIZE])
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return cli_fail("can't read %s: %s", path, strerror(errno));
    if (!fgets(line, PASSPHRASE_SIZE, file))
        line[0] = '\0';
    line[strcspn(line, "\r\n")] = '\0';
    fclose(file);
    return true;
}

static bool ask_passphrase(bool is_new, char passphrase[PASSPHRASE_SIZE])
{
    if (!unseen_ask("Passphrase: ", passphrase, PASSPHRASE_SIZE))
        return cli_fail("the backup needs a passphrase, and there is no terminal to ask on: use --passphrase-file");
    char again[PASSPHRASE_SIZE];
    bool same = !is_new || (unseen_ask("Again: ", again, sizeof again) && strcmp(passphrase, again) == 0);
    sodium_memzero(again, sizeof again);
    return same || cli_fail("the two passphrases differ");
}

bool backup_read_passphrase(const char *file, bool is_new, char passphrase[PASSPHRASE_SIZE])
{
    return (file ? read_first_line(file, passphrase) : ask_passphrase(is_new, passphrase)) &&
           ((*passphrase && strlen(passphrase) < PASSPHRASE_SIZE - 1) ||
            cli_fail("a passphrase must be one line of 1 to %d bytes", PASSPHRASE_SIZE - 2));
}
