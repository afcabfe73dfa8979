/* The key's file: one line, with the format's version and the key in hexadecimal. */
#include "store/folder.h"
#include "store/vault.h"
#include "wire/failure.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEY_START "tactus-key-1 "
#define START_SIZE (sizeof KEY_START - 1)
#define LINE_SIZE (START_SIZE + (size_t)2 * VAULT_KEY_SIZE + 1)

bool vault_key_find(const char *folder, char path[PATH_MAX])
{
    const char *named = getenv(VAULT_KEY_VARIABLE);
    bool apart = named && *named;
    if (apart)
        snprintf(path, PATH_MAX, "%s", named);
    else
        snprintf(path, PATH_MAX, "%s/" VAULT_KEY_FILE, folder);
    return apart;
}

bool vault_key_read(const char *path, vault_key *key, tac_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return errno == ENOENT ? failure(error, TAC_ERROR_NOT_FOUND, "the key %s is missing", path)
                               : folder_fail(error, errno, "read the key", path);
    char line[2 * LINE_SIZE] = "";
    size_t size = 0;
    bool ok = fgets(line, sizeof line, file) && strncmp(line, KEY_START, START_SIZE) == 0 &&
              sodium_hex2bin(key->bytes, VAULT_KEY_SIZE, line + START_SIZE, strlen(line + START_SIZE), " \r\n", &size,
                             NULL) == 0 &&
              size == VAULT_KEY_SIZE;
    fclose(file);
    sodium_memzero(line, sizeof line);
    return ok || failure(error, TAC_ERROR_INVALID, "%s isn't a key that this version of Tactus can read", path);
}

bool vault_key_write(const char *path, const vault_key *key, tac_error *error)
{
    char line[LINE_SIZE] = KEY_START;
    sodium_bin2hex(line + START_SIZE, LINE_SIZE - START_SIZE, key->bytes, VAULT_KEY_SIZE);
    line[LINE_SIZE - 1] = '\n';
    bool ok = folder_write(path, line, LINE_SIZE, error);
    sodium_memzero(line, sizeof line);
    return ok;
}
