/* cmocka, and assertions on measured quantities. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "tactus/core.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* These fail on NaN. */
#define assert_below(value, limit) check_range((value), -INFINITY, (limit), #value, __FILE__, __LINE__)
#define assert_above(value, limit) check_range((value), (limit), INFINITY, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                                        \
    check_range((value), (double)(expected) - (tolerance), (double)(expected) + (tolerance), #value, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

/* For a call that fills in `error` when it fails. */
#define assert_ok(call, error) check_ok((call) ? NULL : (error), __FILE__, __LINE__)

#include <math.h>

void check_range(double value, double low, double high, const char *expression, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_ok(const tac_error *error, const char *file, int line);

/* The path of a file of other people's data, valid until the next call. If it is absent the test is skipped, or fails
 * when CI is set. */
const char *data_path(const char *relative);

#endif
