/* The subcommands. Each gets its own name as argv[0], and returns the program's exit code. */
#ifndef APP_CLI_CLI_H
#define APP_CLI_CLI_H

#include "tactus/room.h"
#include "tactus/scene.h"

#include <limits.h>

enum {
    CLI_OK = 0,
    CLI_BAD_INPUT = 1,
    CLI_BAD_USAGE = 2,
};

#define CLI_USUAL_PORT 8228

/* Where a server with accounts last ran, for the links that `tactus account` prints. */
#define CLI_ORIGIN_SETTING "server.origin"

int cli_serve(int argc, char **argv);
int cli_account(int argc, char **argv);
int cli_chat(int argc, char **argv);
int cli_run(int argc, char **argv);
int cli_inspect(int argc, char **argv);
int cli_commands(int argc, char **argv);
int cli_backup(int argc, char **argv);
int cli_restore(int argc, char **argv);

/* Prints "tactus: " and the message on standard error. Returns false. */
__attribute__((format(printf, 1, 2))) bool cli_fail(const char *format, ...);

/* A tac_warning_fn that prints on standard error. */
void cli_warn(void *user, const char *message);

/* Loads a scene, from standard input for "-". Prints its warnings, and why if it returns NULL.
 * `store` is that of tac_load_options. */
tac_scene *cli_load_scene(const char *path, const char *store);

/* Leaves `*scan` NULL for any other kind of file. Prints why if it fails. */
bool cli_load_if_scan(const char *path, tac_room **scan);

/* The usual one, written in `path`. NULL for a user without a home. */
const char *cli_find_data_folder(char path[PATH_MAX]);

#endif
