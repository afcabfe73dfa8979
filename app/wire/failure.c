#include "wire/failure.h"

#include <stdarg.h>
#include <stdio.h>

bool failure(tac_error *error, tac_error_code code, const char *format, ...)
{
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}
