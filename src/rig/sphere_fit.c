#include "rig/sphere_fit.h"

#include "base/least_squares.h"
#include "base/vecmath.h"

#define PASSES 24

/* How much the guess counts, in points. It only steadies what the points leave open. */
#define GUESS_TRUST 0.01

sphere_fit fit_sphere(const tac_vec3 *points, size_t count, tac_vec3 centre)
{
    sphere_fit sphere = {.centre = centre};
    for (size_t i = 0; i < count; i++)
        sphere.radius += vec3_distance(points[i], centre) / (float)count;

    /* Gauss-Newton with Tukey's weights, on a band that narrows until the strays have no say. */
    for (int pass = 0; pass < PASSES; pass++) {
        float band = fmaxf(0.3f * powf(0.85f, (float)pass), SPHERE_BAND);
        fit sums = {.terms = 4};
        sphere.on_share = 0;
        for (size_t i = 0; i < count; i++) {
            float miss = vec3_distance(points[i], sphere.centre) - sphere.radius;
            if (fabsf(miss) >= band)
                continue;
            tac_vec3 out = vec3_direction(vec3_sub(points[i], sphere.centre), VEC3_ZERO);
            float closeness = 1 - miss * miss / (band * band);
            fit_add(&sums, (double[]){out.x, out.y, out.z, 1}, miss, closeness * closeness);
            sphere.on_share += 1 / (float)count;
        }
        tac_vec3 back = vec3_sub(centre, sphere.centre);
        fit_add(&sums, (double[]){1, 0, 0, 0}, back.x, GUESS_TRUST);
        fit_add(&sums, (double[]){0, 1, 0, 0}, back.y, GUESS_TRUST);
        fit_add(&sums, (double[]){0, 0, 1, 0}, back.z, GUESS_TRUST);

        fit_result step = fit_solve(sums);
        sphere.centre =
            vec3_add(sphere.centre, vec3((float)step.weights[0], (float)step.weights[1], (float)step.weights[2]));
        sphere.radius += (float)step.weights[3];
        sphere.radius_slack = (float)sqrt(fabs(step.last_slack));
    }
    return sphere;
}
