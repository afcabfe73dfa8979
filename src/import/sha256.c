#include "import/sha256.h"

#include "base/text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    BLOCK_SIZE = 64,
    ROUNDS = 64,
    STATE_WORDS = 8,
    LENGTH_SIZE = 8,
};

typedef struct digest {
    uint32_t state[STATE_WORDS], constants[ROUNDS];
} digest;

static uint32_t fraction_bits(double root)
{
    return (uint32_t)ldexp(root - floor(root), 32);
}

/* The standard's constants are the fractions of the roots of the first primes. */
static digest begin(void)
{
    digest start;
    for (int number = 2, found = 0; found < ROUNDS; number++) {
        int divisor = 2;
        while (number % divisor != 0)
            divisor++;
        if (divisor < number)
            continue;
        if (found < STATE_WORDS)
            start.state[found] = fraction_bits(sqrt(number));
        start.constants[found++] = fraction_bits(cbrt(number));
    }
    return start;
}

static uint32_t rotate(uint32_t word, int bits)
{
    return word >> bits | word << (32 - bits);
}

static void add_block(digest *sum, const unsigned char *block)
{
    uint32_t words[ROUNDS];
    for (int i = 0; i < 16; i++, block += 4)
        words[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 | block[3];
    for (int i = 16; i < ROUNDS; i++) {
        uint32_t far = words[i - 15], near = words[i - 2];
        words[i] = words[i - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) + words[i - 7] +
                   (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
    }

    uint32_t *s = sum->state, a = s[0], b = s[1], c = s[2], d = s[3], e = s[4], f = s[5], g = s[6], h = s[7];
    for (int i = 0; i < ROUNDS; i++) {
        uint32_t first =
            h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + sum->constants[i] + words[i];
        uint32_t second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + first;
        d = c, c = b, b = a, a = first + second;
    }
    s[0] += a, s[1] += b, s[2] += c, s[3] += d, s[4] += e, s[5] += f, s[6] += g, s[7] += h;
}

void sha256_text(const void *data, size_t size, char text[SHA256_TEXT_SIZE])
{
    digest sum = begin();
    const unsigned char *bytes = data;
    size_t left = size;
    for (; left >= BLOCK_SIZE; left -= BLOCK_SIZE, bytes += BLOCK_SIZE)
        add_block(&sum, bytes);

    unsigned char tail[2 * BLOCK_SIZE] = {0};
    memcpy(tail, bytes, left);
    tail[left] = 0x80;
    size_t end = left + LENGTH_SIZE < BLOCK_SIZE ? BLOCK_SIZE : sizeof tail;
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        tail[end - 1 - i] = (unsigned char)((uint64_t)size * 8 >> 8 * i);
    for (size_t at = 0; at < end; at += BLOCK_SIZE)
        add_block(&sum, tail + at);

    for (size_t i = 0; i < STATE_WORDS; i++)
        text_format(text + 8 * i, SHA256_TEXT_SIZE - 8 * i, "%08x", (unsigned)sum.state[i]);
}
