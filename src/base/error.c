#include "base/error.h"

#include "base/text.h"

bool error_set(tac_error *error, tac_error_code code, const char *format, ...)
{
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    text_vformat(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool error_prefix(tac_error *error, const char *format, ...)
{
    if (!error)
        return false;
    /* The place gets half of the room at most, so that a long path never pushes out the cause. */
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(place, sizeof place, format, arguments);
    va_end(arguments);
    tac_error inner = *error;
    return error_set(error, inner.code, "%s: %s", place, inner.message);
}

bool error_memory(tac_error *error)
{
    return error_set(error, TAC_ERROR_MEMORY, "out of memory");
}
