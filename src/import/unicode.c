#include "import/unicode.h"

enum {
    FIRST_SURROGATES = 0xD800,
    SECOND_SURROGATES = 0xDC00,
    SURROGATES = 0x400, /* of each kind */
    LAST_CODE = 0x10FFFF,
};

/* By how many bytes follow the first. */
static const int LEAST_CODE[] = {0, 0x80, 0x800, 0x10000};
static const int LEAD_BITS[] = {0, 0xC0, 0xE0, 0xF0};

int utf8_next(const char **at, const char *end)
{
    int code = (unsigned char)*(*at)++;
    if (code < LEAST_CODE[1])
        return code;
    if (code < LEAD_BITS[1] || code > 0xF4)
        return -1;
    int more = code >= LEAD_BITS[3] ? 3 : code >= LEAD_BITS[2] ? 2 : 1;
    code &= 0x3F >> more;
    for (int i = 0; i < more; i++) {
        if (*at == end || (**at & 0xC0) != 0x80)
            return -1;
        code = code << 6 | (*(*at)++ & 0x3F);
    }
    return code < LEAST_CODE[more] || code > LAST_CODE || utf16_is_surrogate(code) ? -1 : code;
}

bool utf8_append(byte_array *text, int code)
{
    int more = code < LEAST_CODE[1] ? 0 : code < LEAST_CODE[2] ? 1 : code < LEAST_CODE[3] ? 2 : 3;
    char bytes[4] = {(char)(LEAD_BITS[more] | code >> 6 * more)};
    for (int i = 1; i <= more; i++)
        bytes[i] = (char)(0x80 | (code >> 6 * (more - i) & 0x3F));
    return bytes_append(text, bytes, (size_t)more + 1);
}

bool utf16_is_surrogate(int unit)
{
    return unit >= FIRST_SURROGATES && unit < SECOND_SURROGATES + SURROGATES;
}

int utf16_join(int first, int second)
{
    int high = first - FIRST_SURROGATES, low = second - SECOND_SURROGATES;
    return high >= 0 && high < SURROGATES && low >= 0 && low < SURROGATES ? LEAST_CODE[3] + high * SURROGATES + low
                                                                          : -1;
}
