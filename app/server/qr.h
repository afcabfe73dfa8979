/* A QR code in a terminal. */
#ifndef APP_SERVER_QR_H
#define APP_SERVER_QR_H

#include <stdio.h>

/* Prints nothing if the text doesn't fit in a code. */
void qr_print(FILE *stream, const char *text);

#endif
