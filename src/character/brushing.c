#include "character/brushing.h"

#include "character/leeway.h"
#include "character/posing.h"
#include "physics/measure.h"
#include "props/layers.h"

enum {
    FINGER_JOINTS = 3,
    HAND_JOINTS = 5 * FINGER_JOINTS,
    FINGER_ROUNDS = 2,
    ROUNDS = 5,
    MOST_SOLIDS = 3,
};

/* A joint this deep is left alone, as it is in a hand that rests on something. */
#define RESTING 0.004f

/* How much deeper it may be in their own body as a gesture begins, or is long over. */
#define UNHEEDED 0.03f

/* In each round. */
#define WIDEST_FOLD (25 * DEGREES)

/* What joints are kept out of. */
typedef struct bolster {
    physics_body solid; /* or with none, their own trunk, head and legs */
    float resting;
} bolster;

static bool find_way_out(const cast *troupe, const character *self, bolster from, tac_vec3 point, physics_hit *hit)
{
    tac_part probe = sphere_probe(point, 0);
    if (from.solid)
        return physics_find_near(troupe->engine, &probe, -from.resting, (physics_filter){.only = from.solid}, hit, 1);
    tac_skin_hit own;
    if (!skin_probe_near(self->def->avatar->field, self->state.joints, ALL_BUT_ARMS, point, 0, &own))
        return false;
    *hit = (physics_hit){.distance = own.distance, .normal = own.normal};
    return own.distance < -from.resting;
}

/* Turns `pivot` so that `sunk` comes toward the surface. False if it is out already. */
static bool fold(const cast *troupe, character *self, bolster from, tac_bone pivot, tac_bone sunk)
{
    tac_pose *joints = self->state.joints;
    physics_hit hit;
    if (!find_way_out(troupe, self, from, joints[sunk].position, &hit))
        return false;
    tac_vec3 lever = vec3_sub(joints[sunk].position, joints[pivot].position);
    tac_vec3 axis = vec3_cross(lever, hit.normal);
    /* Damped, since a finger that points straight in has no one way out. */
    tac_vec3 turn = vec3_scale(axis, (-hit.distance - from.resting) /
                                         (vec3_dot(axis, axis) + 0.05f * vec3_dot(lever, lever) + 1e-6f));
    pose_turn(joints, pivot, vec3_limit(turn, WIDEST_FOLD));
    skeleton_pose_among(character_bones(self), 1, bone_and_below(pivot), joints);
    return true;
}

/* A knuckle is moved by the wrist, and the rest of a finger by its knuckle until that has failed. */
static bool fold_hand(const cast *troupe, character *self, tac_bone wrist, bolster from, int round)
{
    bool folded = false;
    for (int place = 0; place < FINGER_JOINTS; place++)
        for (tac_bone knuckle = wrist + 1; knuckle <= wrist + HAND_JOINTS; knuckle += FINGER_JOINTS)
            if (skeleton_has(character_bones(self), knuckle + place))
                folded |= fold(troupe, self, from, place && round < FINGER_ROUNDS ? knuckle : wrist, knuckle + place);
    return folded;
}

static void fold_fully(const cast *troupe, character *self, tac_bone wrist, bolster from)
{
    for (int round = 0; round < ROUNDS && fold_hand(troupe, self, wrist, from, round); round++)
        continue;
}

/* Within `reach` of a point, and not the ground. Returns how many. */
static size_t find_solids(const cast *troupe, tac_vec3 point, float reach, physics_hit near[MOST_SOLIDS])
{
    tac_part ball = sphere_probe(point, reach);
    physics_filter solids = {.mask = LAYER_STATIC, .ignore = {premises_ground(troupe->site)}};
    return physics_find_near(troupe->engine, &ball, 0, solids, near, MOST_SOLIDS);
}

static void fold_fingers(const cast *troupe, character *self, tac_bone wrist)
{
    const tac_pose *joints = self->state.joints;
    tac_vec3 middle = pose_apply(joints[wrist], self->build.shapes[segment_of(wrist)].centre);
    float reach = 0;
    for (tac_bone bone = wrist + 1; bone <= wrist + HAND_JOINTS; bone++)
        reach = fmaxf(reach, vec3_distance(joints[bone].position, middle));
    physics_hit near[MOST_SOLIDS];
    size_t count = find_solids(troupe, middle, reach, near);
    for (size_t i = 0; i < count; i++)
        fold_fully(troupe, self, wrist, (bolster){near[i].body, RESTING});
}

static void fold_toes(const cast *troupe, character *self, tac_bone ankle)
{
    physics_hit near[MOST_SOLIDS];
    if (!skeleton_has(character_bones(self), ankle + 1) ||
        !find_solids(troupe, self->state.joints[ankle + 1].position, 0, near))
        return;
    for (int round = 0; round < FINGER_ROUNDS && fold(troupe, self, (bolster){near[0].body, RESTING}, ankle, ankle + 1);
         round++)
        continue;
}

void brushing_fold(const cast *troupe, character *self)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        /* Postures are fitted to the skin, so only a gesture brings a hand against it. */
        float astir = self->state.moves.astir;
        if (astir > 0)
            fold_fully(troupe, self, bone_on(side, TAC_BONE_LEFT_HAND),
                       (bolster){0, 2 * RESTING + UNHEEDED * (1 - smoothstep(2 * astir))});
        fold_fingers(troupe, self, bone_on(side, TAC_BONE_LEFT_HAND));
        fold_toes(troupe, self, bone_on(side, TAC_BONE_LEFT_FOOT));
    }
}
