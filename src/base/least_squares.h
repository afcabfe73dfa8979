/* Linear least squares with a few unknowns, by the normal equations. */
#ifndef TAC_BASE_LEAST_SQUARES_H
#define TAC_BASE_LEAST_SQUARES_H

#define FIT_MOST_TERMS 4

/* Start from zeros, with `terms` set. */
typedef struct fit {
    int terms;
    double normal[FIT_MOST_TERMS][FIT_MOST_TERMS + 1];
    double squares;
} fit;

typedef struct fit_result {
    double weights[FIT_MOST_TERMS];
    double misses;     /* the sum of their squares */
    double last_slack; /* the last weight's variance, for each unit of variance in the values */
} fit_result;

/* Says that the terms, times their weights, should add up to `value`. */
void fit_add(fit *sums, const double *terms, double value, double trust);
fit_result fit_solve(fit sums);

#endif
