#include "cli/options.h"

#include "cli/cli.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HELP_COLUMN = 20,
};

int options_misuse(const char *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "tactus %s: ", command);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry \"tactus %s --help\".\n", command);
    va_end(arguments);
    return CLI_BAD_USAGE;
}

static bool is_positional(const cli_option *option)
{
    return option->name[0] != '-';
}

static int print_name(const cli_option *option)
{
    return printf("%s%s%s", option->name, option->value ? " " : "", option->value ? option->value : "");
}

static void print_help(const char *command, const char *about, const cli_option *options)
{
    printf("Usage: tactus %s", command);
    for (const cli_option *option = options; option->name; option++) {
        fputs(option->required ? " " : " [", stdout);
        print_name(option);
        fputs(option->required ? "" : "]", stdout);
    }
    printf("\n\n%s\n\n", about);
    for (const cli_option *option = options; option->name; option++) {
        fputs("  ", stdout);
        int width = print_name(option);
        printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", option->help);
    }
}

/* Here and below, the result is an exit code. */
static int set_value(const char *command, const cli_option *option, const char *value)
{
    if (!value || !value[0])
        return options_misuse(command, "%s needs a value", option->name);
    if (option->text) {
        *option->text = value;
        return CLI_OK;
    }
    char *end;
    double number = strtod(value, &end);
    if (*end || !(number >= option->low && number <= option->high) || (option->whole && number != floor(number)))
        return options_misuse(command, "%s must be a %snumber from %.15g to %.15g, but is \"%s\"", option->name,
                              option->whole ? "whole " : "", option->low, option->high, value);
    *option->number = number;
    return CLI_OK;
}

/* Moves `*at` on if the option takes the next argument as its value. */
static int take_named(int argc, char **argv, int *at, const cli_option *options)
{
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    const cli_option *option = options;
    while (option->name && (strlen(option->name) != length || strncmp(option->name, word, length) != 0))
        option++;
    if (!option->name)
        return options_misuse(argv[0], "there is no option %.*s", (int)length, word);
    if (option->flag) {
        *option->flag = true;
        return word[length] ? options_misuse(argv[0], "%s takes no value", option->name) : CLI_OK;
    }
    if (word[length])
        return set_value(argv[0], option, word + length + 1);
    bool has_value = *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0;
    return set_value(argv[0], option, has_value ? argv[++*at] : NULL);
}

static const cli_option *next_positional(const cli_option *option)
{
    while (option->name && !is_positional(option))
        option++;
    return option;
}

bool options_parse(int argc, char **argv, const char *about, const cli_option *options, int *exit_code)
{
    const cli_option *positional = next_positional(options);
    bool named_allowed = true;
    *exit_code = CLI_OK;
    for (int at = 1; at < argc && *exit_code == CLI_OK; at++) {
        const char *word = argv[at];
        bool named = named_allowed && word[0] == '-' && word[1];
        if (named && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)) {
            print_help(argv[0], about, options);
            return false;
        }
        if (named && strcmp(word, "--") == 0) {
            named_allowed = false;
        } else if (named) {
            *exit_code = take_named(argc, argv, &at, options);
        } else if (positional->name) {
            *exit_code = set_value(argv[0], positional, word);
            positional = next_positional(positional + 1);
        } else {
            *exit_code = options_misuse(argv[0], "\"%s\" is one argument too many", word);
        }
    }
    if (*exit_code == CLI_OK && positional->required)
        *exit_code = options_misuse(argv[0], "%s is missing", positional->name);
    return *exit_code == CLI_OK;
}
