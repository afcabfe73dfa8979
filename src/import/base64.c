#include "import/base64.h"

#include <stdint.h>
#include <string.h>

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

json_t *base64_write(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    char *text = malloc(size / 3 * 4 + 4);
    if (!text)
        return NULL;
    size_t length = 0;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t j = 0; j < 3; j++)
            group = group << 8 | (i + j < size ? bytes[i + j] : 0);
        for (size_t j = 0; j < 4; j++)
            text[length++] = (char)(i + j <= size ? BASE64[group >> (18 - 6 * j) & 63] : '=');
    }
    json_t *json = json_stringn_nocheck(text, length);
    free(text);
    return json;
}

bool base64_is_valid(const char *text)
{
    size_t digits = strspn(text, BASE64), padding = strspn(text + digits, "=");
    return !text[digits + padding] && padding <= 2 && (digits + padding) % 4 == 0;
}

bool base64_decode(const char *text, byte_array *bytes)
{
    uint8_t values[UINT8_MAX + 1] = {0};
    for (uint8_t i = 0; BASE64[i]; i++)
        values[(uint8_t)BASE64[i]] = i;
    size_t digits = strcspn(text, "=");
    if (!array_reserve(bytes, bytes->count + digits * 3 / 4))
        return false;
    uint32_t group = 0;
    for (size_t i = 0; i < digits; i++) {
        group = group << 6 | values[(uint8_t)text[i]];
        if (i % 4 > 0)
            bytes->items[bytes->count++] = (char)(group >> (6 - 2 * (i % 4)));
    }
    return true;
}
