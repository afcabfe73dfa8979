/* Asks for a secret on the terminal, whatever standard input is, without showing what is typed. */
#ifndef APP_CLI_UNSEEN_H
#define APP_CLI_UNSEEN_H

#include <stdbool.h>
#include <stddef.h>

/* Without the line's end. False if there is no terminal. */
bool unseen_ask(const char *prompt, char *line, size_t size);

#endif
