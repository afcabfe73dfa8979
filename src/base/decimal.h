/* Short decimals by arithmetic, which is many times quicker than printf and strtod, and gives what they do. */
#ifndef TAC_BASE_DECIMAL_H
#define TAC_BASE_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

/* digits / 10^places */
typedef struct decimal {
    uint64_t digits;
    int places;
} decimal;

/* Rounds a size to from 5 to 9 significant digits. False unless it is between 1e-13 and 1e5. */
bool decimal_round(double size, int significant, decimal *rounded);

/* The nearest double. False if the digits or their power of ten aren't themselves exact in one. */
bool decimal_to_double(decimal number, double *value);

#endif
