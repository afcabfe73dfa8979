/* Fills in the frames between a move's keys, and plays them back. */
#include "rig/floor/moves.h"

#include "base/vecmath.h"
#include "rig/floor/keys.h"

#define FRAME_STEPS 10
#define PERSON_LEG 0.8f

/* A hand or foot on its way is lifted by this share of how far it goes, up to a height on a person's scale. */
#define LIFT_SHARE 0.2f
#define HIGHEST_LIFT 0.05f

/* A hand is flat by the time that it is this near the floor, and starts to open at the second height. */
#define FLAT_BELOW 0.04f
#define OPEN_BELOW 0.3f

static float hermite(float from, float from_slope, float to, float to_slope, float t)
{
    return lerp(from, to, smoothstep(t)) + t * (1 - t) * ((1 - t) * from_slope - t * to_slope);
}

/* For each unit of share. It never makes the curve overshoot a key. */
static float slope_at(const fitted_key *keys, int last, int index, int value)
{
    if (index == 0 || index == last)
        return 0;
    const fitted_key *key = &keys[index];
    float in = (key->angles.all[value] - key[-1].angles.all[value]) / (key->share - key[-1].share);
    float out = (key[1].angles.all[value] - key->angles.all[value]) / (key[1].share - key->share);
    return in * out > 0 ? 2 * in * out / (in + out) : 0;
}

static support_set supports_of(puppet_part part)
{
    support_set found = 0;
    for (support which = 0; which < SUPPORTS; which++)
        found |= (support_set)(support_part(which) == part) << which;
    return found;
}

static void keep_support(const bulk *body, const fitted_key *from, support which, float t, settle_goals *goals)
{
    part_pin *pin = &goals->pins[support_part(which)];
    *pin = support_pin(body, &from->posed, which);
    pin->at = pose_lerp(pin->at, support_pin(body, &from[1].posed, which).at, smoothstep(t));
    if (pin->upright == 0)
        goals->touching[which] = FIRM;
    if (which == SUPPORT_SEAT)
        pin->level = 0;
}

/* A hand or foot that leaves the floor, or comes to it, does so at rest and from above. */
static void carry_end(const bulk *body, const fitted_key *from, const puppet *rough, puppet_part part, float t,
                      settle_goals *goals)
{
    const fitted_key *to = from + 1;
    bool leaves = from->down & supports_of(part), lands = to->down & supports_of(part);
    if ((keys_kept(from, to) & supports_of(part)) || !(leaves || lands))
        return;
    tac_pose start = from->posed.parts[part], end = to->posed.parts[part];
    float far = vec3_length(vec3_reject(vec3_sub(end.position, start.position), VEC3_UP));
    float arc = 4 * t * (1 - t), lift = fminf(LIFT_SHARE * far, HIGHEST_LIFT * body->size) * smoothstep(arc);
    float firmness = 0.25f * FIRM * (leaves && lands ? 1 : leaves ? 1 - smoothstep(t) : smoothstep(t));
    part_pin *pin = &goals->pins[part];
    *pin = (part_pin){.level = firmness, .upright = firmness, .tilt = 0.1f * firmness, .heading = 0.1f * firmness};
    pin->at = pose_lerp(leaves ? start : rough->parts[part], lands ? end : rough->parts[part], smoothstep(t));
    pin->at.position.y += lift;
    goals->clearances[part] += 0.5f * lift;
    if (support_part(support_on(part > PUPPET_HAND, SUPPORT_FOOT)) == part)
        goals->clearances[part + 1] += 0.5f * lift;
}

static float leaning_in(const fitted_key *key, tac_side side)
{
    bool propped =
        (key->down >> support_on(side, SUPPORT_PALM) & 1) || (key->down >> support_on(side, SUPPORT_ELBOW) & 1);
    return propped && !(key->down & (1U << SUPPORT_BACK | 1U << SUPPORT_FRONT)) ? 1 : 0;
}

static float leaning_between(const fitted_key *from, tac_side side, float t)
{
    float start = leaning_in(from, side), end = leaning_in(from + 1, side);
    if (keys_kept(from, from + 1) >> support_on(side, SUPPORT_PALM) & 1)
        return lerp(start, end, smoothstep(t));
    return start * smoothstep(1 - 4 * t) + end * smoothstep(4 * t - 3);
}

static move_frame frame_at(const bulk *body, const fitted_key *keys, int last, float share)
{
    int index = 0;
    while (index + 1 < last && keys[index + 1].share <= share)
        index++;
    const fitted_key *from = &keys[index], *to = from + 1;
    float span = to->share - from->share, t = (share - from->share) / span;

    settle_goals goals = {.steady = {FIRM, 0.1f * FIRM}};
    for (int i = 0; i < FREEDOMS; i++)
        goals.wanted.all[i] = hermite(from->angles.all[i], span * slope_at(keys, last, index, i), to->angles.all[i],
                                      span * slope_at(keys, last, index + 1, i), t);
    for (int i = 0; i < BULK_BALLS; i++)
        goals.overlaps[i] = lerp(from->overlaps[i], to->overlaps[i], smoothstep(t));
    for (puppet_part part = 0; part < PUPPET_PARTS; part++)
        goals.clearances[part] = lerp(fminf(bulk_height(body, &from->posed, part), 0),
                                      fminf(bulk_height(body, &to->posed, part), 0), smoothstep(t));
    for (support which = 0; which < SUPPORTS; which++)
        if (keys_kept(from, to) >> which & 1)
            keep_support(body, from, which, t, &goals);
    puppet posed;
    puppet_pose(body->bones, &goals.wanted, &posed);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        carry_end(body, from, &posed, part_on(side, PUPPET_FOOT), t, &goals);
        carry_end(body, from, &posed, part_on(side, PUPPET_HAND), t, &goals);
    }

    move_frame frame = {.angles = goals.wanted};
    if (share > 0 && share < 1) {
        settle(body, &goals, FRAME_STEPS, &frame.angles);
        rest_on_floor(body, &frame.angles);
        puppet_pose(body->bones, &frame.angles, &posed);
    }
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        float height = bulk_height(body, &posed, part_on(side, PUPPET_HAND)) / body->size;
        frame.open[side] = fmaxf(smoothstep((OPEN_BELOW - height) / (OPEN_BELOW - FLAT_BELOW)),
                                 0.6f * lerp(from->lap[side], to->lap[side], smoothstep(t)));
        frame.leaning[side] = leaning_between(from, side, t);
    }
    return frame;
}

void floor_moves_fit(floor_moves *moves, const skeleton *bones, const skin *field, const tac_pose standing[BONES])
{
    bulk body;
    fitted_key ends[FLOOR_MOVES + 1], keys[MOST_KEYS + 1];
    bulk_measure(&body, bones, field, standing);
    ends[FLOOR_MOVES] = key_standing(&body, standing);

    /* Small bodies move faster, as short pendulums do. */
    float pace = clamp(sqrtf(skeleton_leg_length(bones) / PERSON_LEG), 0.8f, 1.05f);
    for (floor_move move = 0; move < FLOOR_MOVES; move++) {
        const move_script *script = &MOVE_SCRIPTS[move];
        keys[0] = ends[script->after];
        int last = keys_fit(&body, &ends[FLOOR_MOVES], script, keys);
        ends[move] = keys[last];
        moves->seconds[move] = pace * script->seconds;
        for (int step = 0; step <= MOVE_STEPS; step++)
            moves->frames[move][step] = frame_at(&body, keys, last, (float)step / MOVE_STEPS);
    }

    /* Hands that hang near the floor are still at ease while standing. */
    for (int step = 0; step <= MOVE_STEPS; step++)
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            moves->frames[MOVE_HALF_KNEEL][step].open[side] *= smoothstep(3 * (float)step / MOVE_STEPS);
}

/* A cubic B-spline, which smooths the frames. Past either end they stay as they are there. */
static void weigh_frames(float share, int steps[4], float weights[4])
{
    float at = clamp(share, 0, 1) * (MOVE_STEPS + 2) - 1, whole = floorf(at), t = at - whole, u = 1 - t;
    weights[0] = u * u * u / 6;
    weights[1] = 2.0f / 3 - t * t * (1 - t / 2);
    weights[2] = 2.0f / 3 - u * u * (1 - u / 2);
    weights[3] = t * t * t / 6;
    for (int i = 0; i < 4; i++)
        steps[i] = (int)clamp(whole + (float)i - 1, 0, MOVE_STEPS);
}

move_frame floor_moves_at(const floor_moves *moves, floor_move move, float share)
{
    int steps[4];
    float weights[4];
    move_frame sum = {0};
    weigh_frames(share, steps, weights);
    for (int i = 0; i < 4; i++) {
        const move_frame *frame = &moves->frames[move][steps[i]];
        for (int j = 0; j < FREEDOMS; j++)
            sum.angles.all[j] += weights[i] * frame->angles.all[j];
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
            sum.open[side] += weights[i] * frame->open[side];
            sum.leaning[side] += weights[i] * frame->leaning[side];
        }
    }
    return sum;
}
