#include "rig/floor/keys.h"

#include "base/vecmath.h"

#include <string.h>

#define KEY_STEPS 30

/* These are on a person's scale. A support that stays farther than the first from its place is given up. */
#define OUT_OF_REACH 0.02f
#define DEEPEST 0.004f

/* So is a palm that can stay where it was only if the trunk leans this far from how it should. */
#define MOST_STRAIN (45 * DEGREES)

#define LAP_WEIGHT 8.0f

/* An arm that the script bends by no more degrees than this is meant to be straight. */
#define LOCKED_ELBOW 12

static void finish_key(const bulk *body, fitted_key *key)
{
    puppet_pose(body->bones, &key->angles, &key->posed);
    settle_measure_overlaps(body, &key->posed, key->overlaps);
    key->fitted = true;
}

fitted_key key_standing(const bulk *body, const tac_pose standing[BONES])
{
    fitted_key key = {.angles = puppet_angles_of(standing)};
    key.down = 1U << SUPPORT_SOLE | 1U << support_on(TAC_RIGHT, SUPPORT_SOLE);
    finish_key(body, &key);
    return key;
}

support_set keys_kept(const fitted_key *from, const fitted_key *to)
{
    return from->down & to->down & ~to->moved;
}

static bool lies_flat(support which)
{
    return support_kind(which) == SUPPORT_SOLE || support_kind(which) == SUPPORT_PALM;
}

part_pin support_pin(const bulk *body, const puppet *posed, support which)
{
    puppet_part part = support_part(which);
    support kind = support_kind(which);
    part_pin pin = {.at = posed->parts[part], .level = kind == SUPPORT_FOOT ? 0.8f * FIRM : FIRM};
    if (kind == SUPPORT_BALL && skeleton_has(body->bones, part_bone(part + 1)))
        pin.point = body->bones->offsets[part_bone(part + 1)];
    else if (kind == SUPPORT_BALL)
        pin.point = vec3(0, body->parts[part].low.y, body->parts[part].low.z);
    else if (kind == SUPPORT_SEAT)
        pin.point = vec3_reject(body->bones->offsets[TAC_BONE_LEFT_UPPER_LEG], VEC3_X);
    pin.at.position = pose_apply(pin.at, pin.point);
    if (lies_flat(which)) {
        pin.upright = FIRM;
        pin.tilt = 0.3f * FIRM;
        pin.heading = 0.1f * FIRM;
    }
    return pin;
}

void rest_on_floor(const bulk *body, const float clearances[PUPPET_PARTS], puppet_angles *angles)
{
    puppet posed;
    float lowest = INFINITY;
    puppet_pose(body->bones, angles, &posed);
    for (puppet_part part = 0; part < PUPPET_PARTS; part++)
        lowest = fminf(lowest, bulk_height(body, &posed, part) - fminf(clearances[part], 0));
    angles->place.y += clamp(lowest, -DEEPEST * body->size, DEEPEST * body->size) - lowest;
}

/* A key that is already fitted, with this support in the same place. NULL if there is none. */
static const fitted_key *key_sharing(const fitted_key *keys, int last, int index, support which)
{
    for (int i = index; i > 0 && (keys_kept(&keys[i - 1], &keys[i]) >> which & 1); i--)
        if (keys[i - 1].fitted)
            return &keys[i - 1];
    for (int i = index; i < last && (keys_kept(&keys[i], &keys[i + 1]) >> which & 1); i++)
        if (keys[i + 1].fitted)
            return &keys[i + 1];
    return NULL;
}

static void add_support(const bulk *body, const fitted_key *sharing, support which, settle_goals *goals)
{
    part_pin *pin = &goals->pins[support_part(which)];
    if (sharing)
        *pin = support_pin(body, &sharing->posed, which);
    else if (lies_flat(which))
        *pin = (part_pin){.at = POSE_IDENTITY, .tilt = 0.3f * FIRM};
    if (pin->upright == 0)
        goals->touching[which] = FIRM;

    /* A seat rolls. */
    if (sharing && which == SUPPORT_SEAT) {
        pin->at.position.z += pin->at.position.y * (sharing->angles.pelvis[0] - goals->wanted.pelvis[0]);
        pin->at.position.x += pin->at.position.y * (goals->wanted.pelvis[1] - sharing->angles.pelvis[1]);
    }
}

static float trunk_strain(const settle_goals *goals, const fitted_key *key)
{
    const puppet_angles *wanted = &goals->wanted, *got = &key->angles;
    return fabsf(got->pelvis[0] + got->waist[0] + got->chest[0] - wanted->pelvis[0] - wanted->waist[0] -
                 wanted->chest[0]);
}

/* The support that is farthest from where it should be, or SUPPORTS if all are near enough. */
static support worst_support(const bulk *body, const settle_goals *goals, const fitted_key *key)
{
    support worst = SUPPORTS;
    float most = OUT_OF_REACH * body->size;
    for (support which = 0; which < SUPPORTS; which++) {
        if (!(key->down >> which & 1))
            continue;
        const part_pin *pin = &goals->pins[support_part(which)];
        float miss = support_height(body, &key->posed, which);
        if (pin->level >= FIRM) {
            tac_vec3 off = vec3_sub(pose_apply(key->posed.parts[support_part(which)], pin->point), pin->at.position);
            miss = fmaxf(miss, hypotf(off.x, off.z));
        }
        if (support_kind(which) == SUPPORT_PALM && pin->level > 0 && trunk_strain(goals, key) > MOST_STRAIN)
            return which;
        if (miss > most) {
            most = miss;
            worst = which;
        }
    }
    return worst;
}

static void fit_key(const bulk *body, const fitted_key *standing, const script_key *wish, fitted_key *keys, int last,
                    int index)
{
    fitted_key *key = &keys[index];
    const fitted_key *before = key - 1;
    while (!before->fitted)
        before--;
    settle_goals plain = {.steady = {wish->aside == 0 ? FIRM : 0.25f * FIRM}, .lap_share = wish->lap_share};
    memcpy(plain.overlaps, standing->overlaps, sizeof plain.overlaps);
    for (int i = FIRST_ANGLE; i < FREEDOMS; i++)
        plain.wanted.all[i] = wish->angles.all[i] * DEGREES;
    plain.wanted.place = vec3_mad(before->angles.place, VEC3_X, wish->aside * body->size);
    rest_on_floor(body, plain.clearances, &plain.wanted);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        key->lap[side] = wish->lap[side];
        for (puppet_part part = PUPPET_FOOT; wish->feet_up && part <= PUPPET_TOES; part++)
            plain.clearances[part_on(side, part)] = FOOT_CLEARANCE * body->size;
        if (wish->angles.sides[side].elbow <= LOCKED_ELBOW)
            plain.stiffer[part_on(side, PUPPET_FOREARM)] = 3;
        plain.lap[side] = wish->lap[side] ? LAP_WEIGHT : 0;
    }

    for (;;) {
        settle_goals goals = plain;
        for (support which = 0; which < SUPPORTS; which++)
            if (key->down >> which & 1)
                add_support(body, key_sharing(keys, last, index, which), which, &goals);
        if (goals.pins[PUPPET_PELVIS].level > 0)
            goals.steady[0] = 0;
        key->angles = goals.wanted;
        settle(body, &goals, KEY_STEPS, &key->angles);
        rest_on_floor(body, plain.clearances, &key->angles);
        finish_key(body, key);
        support worst = worst_support(body, &goals, key);
        if (worst == SUPPORTS)
            return;
        key->down &= ~(1U << worst);
    }
}

int keys_fit(const bulk *body, const fitted_key *standing, const move_script *script, fitted_key keys[MOST_KEYS + 1])
{
    int last = 0;
    keys[0].share = 0;
    for (; keys[last].share < 1; last++) {
        const script_key *wish = &script->keys[last];
        keys[last + 1] =
            (fitted_key){.share = wish->share, .down = wish->down, .moved = wish->moved, .feet_up = wish->feet_up};
    }
    for (int late = 0; late < 2; late++)
        for (int i = 1; i <= last; i++)
            if (script->keys[i - 1].late == late)
                fit_key(body, standing, &script->keys[i - 1], keys, last, i);
    return last;
}
