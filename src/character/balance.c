#include "character/balance.h"

/* How fast the capture point is brought to its target, each second. */
#define GAIN 3.0f

/* The flywheel: its radius of gyration and the most that it shifts the pressure, both in scales; how far it leans; and
 * how fast it comes back, in rad/s. */
#define GYRATION 0.3f
#define MOST_SHIFT 0.09f
#define MOST_LEAN 0.3f
#define RIGHTING_RATE 4.0f

balance_model balance_model_of(const physique *build, const tac_avatar *avatar)
{
    /* A body on very short legs still has feet that fit it. */
    float scale = fmaxf(build->leg, 0.4f * avatar->bones.height) / 0.8f;
    const tac_pose *standing = avatar->standing;
    return (balance_model){
        .omega = sqrtf(GRAVITY / build->centre_height),
        .scale = scale,
        .ahead = 0.16f * scale,
        .behind = 0.06f * scale,
        .half_width = 0.045f * scale,
        .rest = 0.04f * scale,
        .half_stance = fabsf(standing[TAC_BONE_RIGHT_FOOT].position.x - standing[TAC_BONE_LEFT_FOOT].position.x) / 2,
        .half_hips =
            fabsf(standing[TAC_BONE_RIGHT_UPPER_LEG].position.x - standing[TAC_BONE_LEFT_UPPER_LEG].position.x) / 2,
        .thigh = build->shapes[SEGMENT_LEFT_THIGH].capsules[0].radius,
        .leg = build->leg,
        .pace = sqrtf(fminf(build->leg, build->centre_height) / 0.8f),
    };
}

tac_vec3 capture_point(const balance_model *model, pendulum mass)
{
    return vec3_mad(mass.place, mass.velocity, 1 / model->omega);
}

pendulum pendulum_after(const balance_model *model, pendulum mass, tac_vec3 pressure, float seconds)
{
    float c = coshf(model->omega * seconds), s = sinhf(model->omega * seconds);
    tac_vec3 off = vec3_sub(mass.place, pressure);
    return (pendulum){vec3_mad(vec3_mad(pressure, off, c), mass.velocity, s / model->omega),
                      vec3_mad(vec3_scale(mass.velocity, c), off, s * model->omega)};
}

tac_vec3 pressure_to_rest(const balance_model *model, tac_vec3 capture, tac_vec3 target)
{
    return vec3_mad(capture, vec3_sub(capture, target), GAIN / model->omega);
}

tac_vec3 pressure_to_reach(const balance_model *model, tac_vec3 capture, tac_vec3 target, float seconds)
{
    return vec3_mad(capture, vec3_sub(capture, target), 1 / expm1f(model->omega * seconds));
}

tac_vec3 sole_middle(const balance_model *model, footing foot)
{
    return vec3_mad(level(foot.place), ahead_of(foot.yaw), model->rest);
}

void sole_corners(const balance_model *model, footing foot, float margin, tac_vec3 corners[4])
{
    tac_vec3 ahead = ahead_of(foot.yaw), right = right_of(foot.yaw);
    for (int i = 0; i < 4; i++)
        corners[i] =
            vec3_mad(vec3_mad(level(foot.place), ahead, i < 2 ? model->ahead - margin : margin - model->behind), right,
                     (model->half_width - margin) * (i % 3 ? 1.0f : -1.0f));
}

static float turn_of(tac_vec3 from, tac_vec3 to, tac_vec3 point)
{
    return vec3_cross(vec3_sub(to, from), vec3_sub(point, from)).y;
}

static tac_vec3 nearest_on_sole(const balance_model *model, footing foot, float margin, tac_vec3 point)
{
    tac_vec3 ahead = ahead_of(foot.yaw), right = vec3(-ahead.z, 0, ahead.x), off = vec3_sub(point, level(foot.place));
    float fore = vec3_dot(off, ahead), beside = vec3_dot(off, right);
    float on_fore = clamp(fore, margin - model->behind, model->ahead - margin);
    float on_beside = clamp(beside, margin - model->half_width, model->half_width - margin);
    return on_fore == fore && on_beside == beside
               ? point
               : vec3_mad(vec3_mad(level(foot.place), ahead, on_fore), right, on_beside);
}

/* Widens the angle that the corners take up, seen from the point, until it is over half a turn. It may miss a point
 * that is exactly between two corners. */
static bool is_surely_among(const tac_vec3 corners[8], tac_vec3 point)
{
    tac_vec3 first = corners[0], last = corners[0];
    for (int i = 1; i < 8; i++) {
        bool before = turn_of(point, first, corners[i])<0, after = turn_of(point, last, corners[i])> 0;
        if (before && after)
            return true;
        first = before ? corners[i] : first;
        last = after ? corners[i] : last;
    }
    return false;
}

tac_vec3 soles_nearest(const balance_model *model, const footing *feet, size_t count, float margin, tac_vec3 point)
{
    if (count == 1)
        return nearest_on_sole(model, feet[0], margin, point);
    tac_vec3 corners[8];
    sole_corners(model, feet[0], margin, corners);
    sole_corners(model, feet[1], margin, corners + 4);
    if (is_surely_among(corners, point))
        return point;

    /* A point is in a convex hull unless some line between two corners has all the rest on its other side. */
    tac_vec3 nearest = point;
    float least = INFINITY;
    bool outside = false;
    for (size_t a = 0; a < 8; a++) {
        for (size_t b = 0; b < 8; b++) {
            bool edge = a != b && turn_of(corners[a], corners[b], point) < 0;
            for (size_t c = 0; edge && c < 8; c++)
                edge = turn_of(corners[a], corners[b], corners[c]) > -1e-7f;
            if (!edge)
                continue;
            tac_vec3 line = vec3_sub(corners[b], corners[a]);
            tac_vec3 on = vec3_mad(corners[a], line,
                                   clamp(vec3_dot(vec3_sub(point, corners[a]), line) / vec3_dot(line, line), 0, 1));
            outside = true;
            if (vec3_distance(on, point) < least) {
                least = vec3_distance(on, point);
                nearest = on;
            }
        }
    }
    return outside ? nearest : point;
}

tac_vec3 flywheel_turn(flywheel *wheel, const balance_model *model, tac_vec3 beyond, float dt)
{
    /* Shifting the pressure by d gives a torque of m g d. */
    float per_shift = GRAVITY / (GYRATION * GYRATION * model->scale * model->scale);
    float most = MOST_SHIFT * model->scale * per_shift;
    tac_vec3 righting =
        vec3_mad(vec3_scale(wheel->lean, -RIGHTING_RATE * RIGHTING_RATE), wheel->rate, -2 * RIGHTING_RATE);
    tac_vec3 turn = vec3_limit(vec3_mad(righting, beyond, per_shift), most);

    /* It brakes in time to stop within its range. */
    tac_vec3 stop = vec3_mad(wheel->lean, wheel->rate, vec3_length(wheel->rate) / (2 * most));
    if (vec3_length(stop) > MOST_LEAN && vec3_dot(stop, wheel->rate) > 0)
        turn = vec3_limit(vec3_scale(wheel->rate, -1 / dt), most);
    wheel->rate = vec3_mad(wheel->rate, turn, dt);
    wheel->lean = vec3_mad(wheel->lean, wheel->rate, dt);
    if (vec3_length(wheel->lean) + vec3_length(wheel->rate) < 1e-6f)
        *wheel = (flywheel){0};
    return vec3_scale(turn, 1 / per_shift);
}
