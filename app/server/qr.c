#include "server/qr.h"

#include <qrencode.h>
#include <stdbool.h>
#include <unistd.h>

#define MARGIN 4 /* light modules around the code, which a scanner needs */

static bool is_dark(const QRcode *code, int x, int y)
{
    return x >= 0 && y >= 0 && x < code->width && y < code->width && code->data[y * code->width + x] & 1;
}

void qr_print(FILE *stream, const char *text)
{
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code)
        return;

    /* A character is two modules high. Black on white is set, because many scanners can't read the reverse. */
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    bool colour = isatty(fileno(stream));
    for (int y = -MARGIN; y < code->width + MARGIN; y += 2) {
        fputs(colour ? "\033[30;107m" : "", stream);
        for (int x = -MARGIN; x < code->width + MARGIN; x++)
            fputs(blocks[is_dark(code, x, y) + 2 * is_dark(code, x, y + 1)], stream);
        fputs(colour ? "\033[0m\n" : "\n", stream);
    }
    QRcode_free(code);
}
