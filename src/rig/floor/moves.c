/* Fills in the frames between a move's keys, and plays them back. */
#include "rig/floor/moves.h"

#include "base/vecmath.h"
#include "rig/floor/keys.h"

#define FRAMES_A_SECOND 24
#define FRAME_STEPS 8
#define PERSON_LEG 0.85f

/* A hand or foot on its way is lifted by this share of how far it goes, up to a height on a person's scale. */
#define LIFT_SHARE 0.2f
#define HIGHEST_LIFT 0.05f

/* A hand is flat by the time that it is this near the floor, and starts to open at the second height. */
#define FLAT_BELOW 0.04f
#define OPEN_BELOW 0.3f
#define OPEN_ON_LAP 0.6f

/* In radians from the mean of the frames either side, for a joint of ordinary stiffness. */
#define SHARPEST_KINK 0.04f
#define KINK_SWEEPS 10
#define KINK_STEPS 3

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
    if (part_kind(part) == PUPPET_FOOT)
        goals->clearances[part + 1] += 0.5f * lift;
}

/* No more than the key itself has, so that the frames pass through it. */
static float clearance_in(const bulk *body, const fitted_key *key, puppet_part part)
{
    bool raised = key->feet_up && (part_kind(part) == PUPPET_FOOT || part_kind(part) == PUPPET_TOES);
    return fminf(bulk_height(body, &key->posed, part), raised ? FOOT_CLEARANCE * body->size : 0);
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

/* A moment of a move: `t` of the way from one of its keys to the next. */
typedef struct moment {
    const fitted_key *keys;
    int last, index;
    float t;
} moment;

static moment moment_at(const fitted_key *keys, int last, float share)
{
    int index = 0;
    while (index + 1 < last && keys[index + 1].share <= share)
        index++;
    return (moment){keys, last, index, (share - keys[index].share) / (keys[index + 1].share - keys[index].share)};
}

static settle_goals goals_at(const bulk *body, moment now)
{
    const fitted_key *from = &now.keys[now.index], *to = from + 1;
    float span = to->share - from->share, eased = smoothstep(now.t);
    settle_goals goals = {.steady = {FIRM, 0.1f * FIRM}};
    for (int i = 0; i < FREEDOMS; i++)
        goals.wanted.all[i] = hermite(from->angles.all[i], span * slope_at(now.keys, now.last, now.index, i),
                                      to->angles.all[i], span * slope_at(now.keys, now.last, now.index + 1, i), now.t);
    for (int i = 0; i < BULK_BALLS; i++)
        goals.overlaps[i] = lerp(from->overlaps[i], to->overlaps[i], eased);
    for (puppet_part part = 0; part < PUPPET_PARTS; part++)
        goals.clearances[part] = lerp(clearance_in(body, from, part), clearance_in(body, to, part), eased);
    for (support which = 0; which < SUPPORTS; which++)
        if (keys_kept(from, to) >> which & 1)
            keep_support(body, from, which, now.t, &goals);
    puppet rough;
    puppet_pose(body->bones, &goals.wanted, &rough);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        carry_end(body, from, &rough, part_on(side, PUPPET_FOOT), now.t, &goals);
        carry_end(body, from, &rough, part_on(side, PUPPET_HAND), now.t, &goals);
    }
    return goals;
}

/* A limb that catches on another and then slips past it leaves a kink in the frames. Spreads that over its
 * neighbours, and says whether there was one. */
static bool ease_kink(const bulk *body, moment now, move_frame *frame)
{
    puppet_angles middle;
    float kink = 0;
    for (int i = 0; i < FREEDOMS; i++) {
        middle.all[i] = (frame[-1].angles.all[i] + frame[1].angles.all[i]) / 2;
        if (i >= FIRST_ANGLE)
            kink = fmaxf(kink, puppet_freedom(i).stiffness * fabsf(middle.all[i] - frame->angles.all[i]));
    }
    if (kink < SHARPEST_KINK)
        return false;
    settle_goals goals = goals_at(body, now);
    goals.wanted = frame->angles = middle;
    for (puppet_part part = 0; part < PUPPET_PARTS; part++)
        goals.stiffer[part] = 2;
    settle(body, &goals, KINK_STEPS, &frame->angles);
    rest_on_floor(body, goals.clearances, &frame->angles);
    return true;
}

static void shape_hands(const bulk *body, moment now, move_frame *frame)
{
    const fitted_key *from = &now.keys[now.index];
    puppet posed;
    puppet_pose(body->bones, &frame->angles, &posed);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        float height = bulk_height(body, &posed, part_on(side, PUPPET_HAND)) / body->size;
        frame->open[side] = fmaxf(smoothstep((OPEN_BELOW - height) / (OPEN_BELOW - FLAT_BELOW)),
                                  OPEN_ON_LAP * lerp(from->lap[side], from[1].lap[side], smoothstep(now.t)));
        frame->leaning[side] = leaning_between(from, side, now.t);
    }
}

static void fill_frames(const bulk *body, const fitted_key *keys, int last, int steps, move_frame *frames)
{
    moment moments[MOST_MOVE_STEPS + 1];
    for (int step = 0; step <= steps; step++)
        moments[step] = moment_at(keys, last, (float)step / (float)steps);
    frames[0].angles = keys[0].angles;
    frames[steps].angles = keys[last].angles;
    for (int step = 1; step < steps; step++) {
        settle_goals goals = goals_at(body, moments[step]);
        frames[step].angles = goals.wanted;
        settle(body, &goals, FRAME_STEPS, &frames[step].angles);
        rest_on_floor(body, goals.clearances, &frames[step].angles);
    }
    for (int sweep = 0, kinks = 1; kinks && sweep < KINK_SWEEPS; sweep++) {
        kinks = 0;
        for (int step = 1; step < steps; step++)
            kinks += ease_kink(body, moments[step], &frames[step]);
    }
    for (int step = 0; step <= steps; step++)
        shape_hands(body, moments[step], &frames[step]);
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
        moves->steps[move] = (int)fminf(FRAMES_A_SECOND * script->seconds, MOST_MOVE_STEPS);
        fill_frames(&body, keys, last, moves->steps[move], moves->frames[move]);
    }

    /* Hands that hang near the floor are still at ease while standing. */
    for (int step = 0; step <= moves->steps[MOVE_HALF_KNEEL]; step++)
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            moves->frames[MOVE_HALF_KNEEL][step].open[side] *= smoothstep(2 * (float)step / FRAMES_A_SECOND);
}

/* A cubic B-spline, which smooths the frames. Past either end they stay as they are there. */
static void weigh_frames(float share, int last, int steps[4], float weights[4])
{
    float at = clamp(share, 0, 1) * (float)(last + 2) - 1, whole = floorf(at), t = at - whole, u = 1 - t;
    weights[0] = u * u * u / 6;
    weights[1] = 2.0f / 3 - t * t * (1 - t / 2);
    weights[2] = 2.0f / 3 - u * u * (1 - u / 2);
    weights[3] = t * t * t / 6;
    for (int i = 0; i < 4; i++)
        steps[i] = (int)clamp(whole + (float)i - 1, 0, (float)last);
}

move_frame floor_moves_at(const floor_moves *moves, floor_move move, float share)
{
    int steps[4];
    float weights[4];
    move_frame sum = {0};
    weigh_frames(share, moves->steps[move], steps, weights);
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
