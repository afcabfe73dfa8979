#define _GNU_SOURCE /* NOLINT: for pthread_setattr_default_np */
#include "cli/cli.h"

#include "speech/ears/recogniser.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#define CAPPED_STACK_SIZE (1 << 20)

static const struct subcommand {
    const char *name, *about;
    int (*run)(int argc, char **argv);
} SUBCOMMANDS[] = {
    {"serve", "serve the app to a browser or a headset", cli_serve},
    {"account", "make the owner's account, set a password, invite somebody, or list the accounts", cli_account},
    {"chat", "talk with the character in a terminal", cli_chat},
    {"run", "simulate a scene, or replay a recording, with no display", cli_run},
    {"inspect", "say what is in a file, such as a scene or a scan, and what is wrong with it", cli_inspect},
    {"commands", "list what can be said to the app", cli_commands},
    {"backup", "write the server's data to one file, even while it runs", cli_backup},
    {"restore", "put a backup in the data folder", cli_restore},
    {0},
};

static void print_help(FILE *out)
{
    fprintf(out, "Usage: tactus COMMAND [ARGUMENTS]\n\nPhysics hands for VR.\n\n");
    for (const struct subcommand *command = SUBCOMMANDS; command->name; command++)
        fprintf(out, "  %-11s%s\n", command->name, command->about);
    fprintf(out, "\n  --help     this text; after a command, that command's\n  --version  the version\n");
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return CLI_BAD_USAGE;
    }
    const char *word = argv[1];
    bool help = strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
    for (const struct subcommand *command = SUBCOMMANDS; command->name; command++) {
        if (strcmp(word, command->name) == 0)
            return command->run(argc - 1, argv + 1);
        if (help && argc > 2 && strcmp(argv[2], command->name) == 0)
            return command->run(2, (char *[]){argv[2], "--help", NULL});
    }
    if (help) {
        print_help(stdout);
        return CLI_OK;
    }
    if (strcmp(word, "--version") == 0) {
        printf("tactus %s\n", tac_version());
        return CLI_OK;
    }
    cli_fail("there is no command \"%s\"", word);
    print_help(stderr);
    return CLI_BAD_USAGE;
}

/* `ulimit -v` counts what is only reserved, and glibc reserves 8 MiB for each thread's stack and 64 for its heap. */
static void fit_address_space(void)
{
    struct rlimit cap;
    pthread_attr_t attributes;
    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY || pthread_attr_init(&attributes) != 0)
        return;
    mallopt(M_ARENA_MAX, 1);
    pthread_attr_setstacksize(&attributes, CAPPED_STACK_SIZE);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

int main(int argc, char **argv)
{
    fit_address_space();
    recogniser_serve_if_asked(argc, argv);
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on a file's size is an error, as a full disk is */
    int exit_code = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && exit_code == CLI_OK) {
        cli_fail("standard output can't be written");
        return CLI_BAD_INPUT;
    }
    return exit_code;
}
