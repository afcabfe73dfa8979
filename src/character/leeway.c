#include "character/leeway.h"

#include "character/posing.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "rig/limb.h"

#define TRUNK_AND_HEAD (BONE_BIT(TAC_BONE_LEFT_UPPER_LEG) - 1)

/* In arms: the most that one round moves a wrist, and the least lever that an elbow is swung by. */
#define LONGEST_NUDGE 0.15f
#define SHORTEST_LEVER 0.2f

enum {
    ROUNDS = 4,
    ELBOW_BALLS = 2, /* the first of an arm's */
    ARM_BALLS = 8,
};

typedef struct limb_ball {
    tac_vec3 centre;
    float radius;
} limb_ball;

static repose repose_on_floor(const ladder *climb)
{
    static const repose by_rung[RUNGS] = {
        [TAC_RUNG_STANDING] = REPOSE_CHANGING, [TAC_RUNG_HALF_KNEELING] = REPOSE_KNEELING,
        [TAC_RUNG_KNEELING] = REPOSE_KNEELING, [TAC_RUNG_HANDS_AND_KNEES] = REPOSE_FACE_DOWN,
        [TAC_RUNG_PRONE] = REPOSE_FACE_DOWN,   [TAC_RUNG_ON_HEELS] = REPOSE_ON_HEELS,
        [TAC_RUNG_ON_ARMS] = REPOSE_PROPPED,   [TAC_RUNG_ON_ELBOWS] = REPOSE_PROPPED,
        [TAC_RUNG_SUPINE] = REPOSE_SUPINE,     [TAC_RUNG_SITTING] = REPOSE_SITTING,
    };
    return climb->from == climb->goal && climb->to == climb->goal && climb->gathering <= 0 ? by_rung[climb->goal]
                                                                                           : REPOSE_CHANGING;
}

repose repose_of(const character *self)
{
    switch (self->state.owner) {
    case REGIME_STANDING:
        return REPOSE_AFOOT;
    case REGIME_PERFORMING:
        return REPOSE_PERFORMING;
    case REGIME_LADDER:
        return repose_on_floor(&self->state.climb);
    case REGIME_SEATED:
        if (!seating_is_at_rest(self))
            return REPOSE_CHANGING;
        return character_mode(self) == TAC_MODE_LYING ? REPOSE_SUPINE : REPOSE_SEATED;
    default:
        return REPOSE_HELPLESS;
    }
}

/* ---- Balls ---- */

/* These two give the way out, as long as the ball is deep. */
static tac_vec3 out_of_body(const character *self, const tac_pose joints[BONES], bone_set among, limb_ball ball)
{
    tac_skin_hit hit;
    if (!skin_probe_near(self->def->avatar->field, joints, among, ball.centre, ball.radius, &hit))
        return VEC3_ZERO;
    return vec3_scale(hit.normal, fmaxf(ball.radius - hit.distance, 0));
}

static tac_vec3 out_of_room(const cast *troupe, limb_ball ball)
{
    tac_part probe = sphere_probe(ball.centre, ball.radius);
    physics_hit hit;
    if (!physics_find_near(troupe->engine, &probe, 0, (physics_filter){.mask = LAYER_STATIC}, &hit, 1))
        return VEC3_ZERO;
    return vec3_scale(hit.normal, fmaxf(-hit.distance, 0));
}

static intrusion deepest(const cast *troupe, const character *self, const tac_pose joints[BONES], bone_set among,
                         const limb_ball *balls, size_t count)
{
    intrusion depth = {0};
    for (size_t i = 0; i < count; i++) {
        depth.body = fmaxf(depth.body, vec3_length(out_of_body(self, joints, among, balls[i])));
        depth.room = fmaxf(depth.room, vec3_length(out_of_room(troupe, balls[i])));
    }
    return depth;
}

/* They are a little inside the skin, so that an arm may rest on something. */
static void list_arm(const character *self, tac_side side, const tac_pose joints[BONES], limb_ball balls[ARM_BALLS])
{
    const sitter *body = &self->shape;
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    const tac_pose *arm = &joints[upper];
    float thick = 0.85f * body->elbow, thin = 0.6f * body->palm_depth;
    balls[0] = (limb_ball){vec3_lerp(arm[0].position, arm[1].position, 0.7f), 0.4f * thick};
    balls[1] = (limb_ball){arm[1].position, 0.85f * thick};
    balls[2] = (limb_ball){vec3_lerp(arm[1].position, arm[2].position, 0.5f), 0.85f * thick};
    balls[3] = (limb_ball){arm[2].position, thin};
    balls[4] = (limb_ball){pose_apply(arm[2], vec3_scale(limb_along(upper), body->palm)), thin};
    balls[5] = (limb_ball){limb_fingertip(character_bones(self), side, joints), thin / 4};
    balls[6] = (limb_ball){joints[bone_on(side, TAC_BONE_LEFT_THUMB_DISTAL)].position, thin / 4};
    balls[7] = (limb_ball){joints[bone_on(side, TAC_BONE_LEFT_LITTLE_DISTAL)].position, thin / 4};
}

intrusion leeway_of_arm(const cast *troupe, const character *self, tac_side side, const tac_pose joints[BONES])
{
    limb_ball balls[ARM_BALLS];
    list_arm(self, side, joints, balls);
    return deepest(troupe, self, joints, ALL_BUT_ARMS, balls, ARM_BALLS);
}

intrusion leeway_of_leg(const cast *troupe, const character *self, tac_side side, const tac_pose joints[BONES])
{
    const sitter *body = &self->shape;
    const tac_pose *leg = &joints[bone_on(side, TAC_BONE_LEFT_UPPER_LEG)];
    float sole = 0.4f * body->ankle;
    const limb_ball balls[] = {
        {leg[1].position, 0.8f * body->size.calf},
        {vec3_lerp(leg[1].position, leg[2].position, 0.5f), 0.7f * body->size.calf},
        {pose_apply(leg[2], vec3(0, sole - body->ankle, body->size.heel - sole)), sole},
        {pose_apply(leg[2], vec3(0, sole - body->ankle, sole - body->size.toe)), sole},
    };
    return deepest(troupe, self, joints, TRUNK_AND_HEAD, balls, COUNT_OF(balls));
}

/* ---- Clearing ---- */

/* One nudge that does for both. */
static tac_vec3 joined(tac_vec3 sum, tac_vec3 next)
{
    tac_vec3 way = vec3_direction(next, VEC3_ZERO);
    return vec3_mad(sum, way, fmaxf(vec3_length(next) - vec3_dot(sum, way), 0));
}

/* False if it was clear. */
static bool nudge_arm(const cast *troupe, const character *self, tac_side side, float share, tac_pose joints[BONES])
{
    limb_ball balls[ARM_BALLS];
    tac_vec3 elbow = VEC3_ZERO, wrist = VEC3_ZERO;
    list_arm(self, side, joints, balls);
    for (int i = 0; i < ARM_BALLS; i++) {
        tac_vec3 way = joined(out_of_body(self, joints, ALL_BUT_ARMS, balls[i]), out_of_room(troupe, balls[i]));
        if (i <= ELBOW_BALLS)
            elbow = joined(elbow, way);
        wrist = joined(wrist, vec3_scale(way, i < ELBOW_BALLS ? 0.5f : 1));
    }
    if (vec3_length(wrist) < 1e-4f)
        return false;
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    const tac_pose *arm = &joints[upper];
    tac_vec3 line = vec3_direction(vec3_sub(arm[2].position, arm[0].position), VEC3_UP);
    float lever = vec3_length(vec3_reject(vec3_sub(arm[1].position, arm[0].position), line));
    tac_vec3 bend = vec3_direction(vec3_reject(limb_pointing(upper, joints), line), VEC3_ZERO);
    bend = vec3_mad(vec3_scale(bend, fmaxf(lever, SHORTEST_LEVER * self->shape.arm)), elbow, share);
    wrist = vec3_mad(arm[2].position, vec3_limit(wrist, LONGEST_NUDGE * self->shape.arm), share);
    limb_reach(character_bones(self), 1, upper, wrist, bend, joints);
    skeleton_pose(character_bones(self), 1, joints);
    return true;
}

void leeway_clear_arm(const cast *troupe, const character *self, tac_side side, float share, tac_pose joints[BONES])
{
    for (int round = 0; round < ROUNDS && share > 0 && nudge_arm(troupe, self, side, share, joints); round++)
        continue;
}
