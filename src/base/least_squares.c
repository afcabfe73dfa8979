#include "base/least_squares.h"

void fit_add(fit *sums, const double *terms, double value, double trust)
{
    for (int i = 0; i < sums->terms; i++) {
        for (int j = 0; j < sums->terms; j++)
            sums->normal[i][j] += trust * terms[i] * terms[j];
        sums->normal[i][sums->terms] += trust * terms[i] * value;
    }
    sums->squares += trust * value * value;
}

fit_result fit_solve(fit sums)
{
    int n = sums.terms;
    fit_result result = {.misses = sums.squares};
    for (int i = 0; i < n; i++) {
        /* So that a term that the values say nothing about comes out as zero. */
        sums.normal[i][i] += 1e-12;
        result.misses -= sums.normal[i][n] * sums.normal[i][n] / sums.normal[i][i];
        result.last_slack = 1 / sums.normal[i][i];
        for (int row = i + 1; row < n; row++) {
            double factor = sums.normal[row][i] / sums.normal[i][i];
            for (int column = i; column <= n; column++)
                sums.normal[row][column] -= factor * sums.normal[i][column];
        }
    }
    for (int i = n - 1; i >= 0; i--) {
        double weight = sums.normal[i][n];
        for (int j = i + 1; j < n; j++)
            weight -= sums.normal[i][j] * result.weights[j];
        result.weights[i] = weight / sums.normal[i][i];
    }
    return result;
}
