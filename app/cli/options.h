/* A subcommand's arguments, and its --help, from one table.
 *
 *     const char *scene = NULL;
 *     double port = 8080;
 *     const cli_option options[] = {
 *         {"SCENE", .help = "the scene to play", .text = &scene},
 *         {"--port", "N", "the port to listen on", .number = &port, .high = 65535, .whole = true},
 *         {0},
 *     };
 *     int exit_code;
 *     if (!options_parse(argc, argv, "Serves the app.", options, &exit_code))
 *         return exit_code;
 */
#ifndef APP_CLI_OPTIONS_H
#define APP_CLI_OPTIONS_H

#include <stdbool.h>

/* Set one of `flag`, `text` and `number`. What it points to is left alone unless the argument is given. */
typedef struct cli_option {
    const char *name;  /* "--name", or a word in capitals for an argument that goes by position */
    const char *value; /* what the help calls the option's value */
    const char *help;
    bool *flag;
    const char **text;
    double *number;
    double low, high;
    bool whole;
    bool required; /* for an argument that goes by position */
} cli_option;

/* Takes "--name value" and "--name=value"; after "--" everything goes by position.
 * False once it has printed the help or a usage error: the subcommand should then return `*exit_code`. */
bool options_parse(int argc, char **argv, const char *about, const cli_option *options, int *exit_code);

/* Prints a usage error for a subcommand, and returns CLI_BAD_USAGE. */
__attribute__((format(printf, 2, 3))) int options_misuse(const char *command, const char *format, ...);

#endif
