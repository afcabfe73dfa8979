/* Standard input, a line at a time and without waiting. A zeroed one is ready. */
#ifndef APP_CLI_CHAT_INPUT_H
#define APP_CLI_CHAT_INPUT_H

#include "net/spool.h"

typedef struct chat_input {
    spool unread;
    bool ended;
} chat_input;

/* Waits up to so long for more, or for a signal. It reads no further than the next line. */
void chat_input_wait(chat_input *self, double seconds);

/* For free(): clean, trimmed, perhaps empty, and short enough to be said. NULL if no whole line has come. */
char *chat_input_take(chat_input *self, bool *was_shortened);

bool chat_input_is_over(const chat_input *self);

#endif
