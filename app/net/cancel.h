/* Blocking calls take a flag that another thread sets to end them, or NULL. */
#ifndef APP_NET_CANCEL_H
#define APP_NET_CANCEL_H

#include <stdatomic.h>
#include <stdbool.h>

static inline bool is_cancelled(const atomic_bool *cancel)
{
    return cancel && atomic_load(cancel);
}

#endif
