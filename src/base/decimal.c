#include "base/decimal.h"

#include <math.h>

#define MOST_PLACES 22
#define MOST_DIGITS (UINT64_C(1) << 53)

/* The powers of ten that a double holds exactly. */
static const double TENS[MOST_PLACES + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                             1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

bool decimal_round(double size, int significant, decimal *rounded)
{
    if (!(size > 1e-13 && size < 1e5))
        return false;
    int places = significant - 5;
    while (size * TENS[places] < TENS[significant - 1])
        places++;
    *rounded = (decimal){(uint64_t)rint(size * TENS[places]), places};
    return true;
}

bool decimal_to_double(decimal number, double *value)
{
    if (number.digits > MOST_DIGITS || number.places < 0 || number.places > MOST_PLACES)
        return false;
    *value = (double)number.digits / TENS[number.places];
    return true;
}
