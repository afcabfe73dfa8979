/* UTF-8 text in fixed buffers. */
#ifndef TAC_BASE_TEXT_H
#define TAC_BASE_TEXT_H

#include <stdarg.h>
#include <stddef.h>

/* Like snprintf, but text that doesn't fit is cut between characters. */
__attribute__((format(printf, 3, 4))) void text_format(char *out, size_t size, const char *format, ...);
__attribute__((format(printf, 3, 0))) void text_vformat(char *out, size_t size, const char *format, va_list arguments);
void text_copy(char *out, size_t size, const char *text);

#endif
