#include "character/gathering.h"

#include "character/character.h"
#include "character/clearing.h"
#include "character/ground.h"
#include "character/posing.h"
#include "character/ranges.h"
#include "rig/limb.h"

/* How much facing another way counts: as if this many legs moved the whole body for each radian. */
#define ROLL_COST 0.2f
#define REVERSAL_COST 3.0f

/* They move over by at most this many legs as they gather themselves, and the rest on the way up. */
#define LONGEST_SHIFT 0.4f

/* Only someone whose chest faces down this much can lie prone without rolling on to an arm. */
#define FACE_DOWN 0.8f

/* On a person's scale: how high hands and feet are lifted, and a depth to which no limb is ever meant to go. */
#define LIFT 0.04f
#define UNFELT_DEPTH 0.15f

/* In seconds: with nothing to move, and with a leg's length to go. */
#define QUICKEST 0.7f
#define SLOWEST 1.9f

static const foothold FOOTHOLDS[] = {
    {.from = TAC_RUNG_PRONE},
    {.from = TAC_RUNG_PRONE, .share = 0.3f},
    {.from = TAC_RUNG_PRONE, .share = 0.47f},
    {.from = TAC_RUNG_HANDS_AND_KNEES},
    {.from = TAC_RUNG_SUPINE},
    {.from = TAC_RUNG_ON_ELBOWS},
    {.from = TAC_RUNG_ON_ARMS},
    {.from = TAC_RUNG_ON_ARMS, .share = 0.6f},
    {.from = TAC_RUNG_ON_HEELS},
    {.from = TAC_RUNG_ON_HEELS, .share = 0.5f},
    {.from = TAC_RUNG_KNEELING},
};

static tac_vec3 middle_of(const physique *build, const tac_pose joints[BONES], segment part)
{
    return pose_apply(joints[segment_bone(part)], build->shapes[part].centre);
}

/* The root that brings a pose's mass nearest to theirs. */
static tac_pose best_root(const character *self, const tac_pose joints[BONES], float ground)
{
    const physique *build = &self->build;
    tac_vec3 centre = physique_centre(build, joints), own_centre = physique_centre(build, self->state.joints);
    float along = 0, round = 0;
    for (segment part = 0; part < SEGMENTS; part++) {
        tac_vec3 from = level(vec3_sub(middle_of(build, joints, part), centre));
        tac_vec3 to = level(vec3_sub(middle_of(build, self->state.joints, part), own_centre));
        along += build->shapes[part].mass * vec3_dot(from, to);
        round += build->shapes[part].mass * vec3_cross(from, to).y;
    }
    tac_quat turn = quat_about(VEC3_UP, atan2f(round, along));
    return (tac_pose){vec3_mad(level(vec3_sub(own_centre, quat_rotate(turn, centre))), VEC3_UP, ground), turn};
}

/* Over the floor, from a knee to its ankle. */
static tac_vec3 shin_way(const tac_pose joints[BONES], tac_side side)
{
    tac_bone shin = bone_on(side, TAC_BONE_LEFT_LOWER_LEG);
    return level(vec3_sub(joints[shin + 1].position, joints[shin].position));
}

/* The mean square of how far their mass must move, and more if a shin would have to swing through the floor. */
static float cost_of(const character *self, const tac_pose joints[BONES], tac_pose root)
{
    const physique *build = &self->build;
    float sum = 0;
    for (segment part = 0; part < SEGMENTS; part++) {
        tac_bone bone = segment_bone(part);
        float moved =
            vec3_distance(pose_apply(root, middle_of(build, joints, part)), middle_of(build, self->state.joints, part));
        float turned = ROLL_COST * build->leg *
                       quat_angle(quat_mul(root.rotation, joints[bone].rotation), self->state.joints[bone].rotation);
        sum += build->shapes[part].mass / build->mass * (moved * moved + turned * turned);
    }
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        sum += fmaxf(-vec3_dot(quat_rotate(root.rotation, shin_way(joints, side)), shin_way(self->state.joints, side)),
                     0) *
               REVERSAL_COST;
    return sum;
}

/* Someone who is slumped over a table, with their feet still on the floor, straightens up. */
static bool stands_on_feet(const physics *engine, const character *self, foothold *upright)
{
    const tac_pose *joints = self->state.joints;
    tac_vec3 feet = vec3_lerp(joints[TAC_BONE_LEFT_FOOT].position, joints[TAC_BONE_RIGHT_FOOT].position, 0.5f);
    tac_vec3 hips = joints[TAC_BONE_HIPS].position, right = quat_rotate(joints[TAC_BONE_HIPS].rotation, VEC3_X);
    float leg = self->build.leg;
    if (hips.y - feet.y < 0.5f * leg || joints[TAC_BONE_HEAD].position.y < hips.y - 0.2f * leg ||
        !ground_below(engine, feet, 0.02f, 0.35f * leg, &feet.y))
        return false;
    *upright = (foothold){TAC_RUNG_STANDING, 0, {feet, quat_about(VEC3_UP, yaw_toward(vec3_cross(VEC3_UP, right)))}};
    return true;
}

/* One way to begin getting up, where it is nearest to how they lie. */
typedef struct prospect {
    foothold start;
    tac_pose joints[BONES];
    float cost;
} prospect;

static void find_prospect(const character *self, foothold start, float ground, prospect *found)
{
    float leaning[2];
    posture_pose(self->def->avatar, start.from, rung_toward(start.from, TAC_RUNG_STANDING), start.share, found->joints,
                 leaning);
    start.root = best_root(self, found->joints, ground);
    found->start = start;
    found->cost = cost_of(self, found->joints, start.root);
}

/* Moves it over for whatever is in the way, which can only add to its cost. */
static void clear_prospect(const physics *engine, const character *self, prospect *next)
{
    tac_pose *root = &next->start.root;
    rung from = next->start.share > 0 ? rung_toward(next->start.from, TAC_RUNG_STANDING) : next->start.from;
    root->position = vec3_add(root->position, clearing_for_pose(engine, self, *root, next->joints));
    tac_vec3 shift = clearing_for_way(engine, self, *root, from, TAC_RUNG_STANDING);
    shift = vec3_add(shift,
                     clearing_for_footing(engine, self, (tac_pose){vec3_add(root->position, shift), root->rotation}));
    next->cost = cost_of(self, next->joints, (tac_pose){vec3_add(root->position, shift), root->rotation});
    root->position = vec3_add(root->position, vec3_limit(shift, LONGEST_SHIFT * self->build.leg));
}

foothold gathering_choose(const physics *engine, const character *self, float ground)
{
    foothold upright;
    if (stands_on_feet(engine, self, &upright))
        return upright;
    bool face_down = quat_rotate(self->state.joints[TAC_BONE_CHEST].rotation, VEC3_FORWARD).y < -FACE_DOWN;
    prospect all[COUNT_OF(FOOTHOLDS)];
    bool cleared[COUNT_OF(FOOTHOLDS)] = {false};
    size_t first = face_down ? 0 : 1;
    for (size_t i = first; i < COUNT_OF(all); i++)
        find_prospect(self, FOOTHOLDS[i], ground, &all[i]);

    /* Clearing is dear, so only the cheapest is cleared, until one is still the cheapest afterwards. */
    for (;;) {
        size_t best = first;
        for (size_t i = first + 1; i < COUNT_OF(all); i++)
            best = all[i].cost < all[best].cost ? i : best;
        if (cleared[best])
            return all[best].start;
        clear_prospect(engine, self, &all[best]);
        cleared[best] = true;
    }
}

float gathering_seconds(const character *self, foothold start)
{
    tac_pose joints[BONES];
    float leaning[2], farthest = 0;
    posture_pose(self->def->avatar, start.from, rung_toward(start.from, TAC_RUNG_STANDING), start.share, joints,
                 leaning);
    for (segment part = 0; part < SEGMENTS; part++)
        farthest = fmaxf(farthest, vec3_distance(pose_apply(start.root, middle_of(&self->build, joints, part)),
                                                 middle_of(&self->build, self->state.joints, part)));
    return lerp(QUICKEST, SLOWEST, fminf(farthest / self->build.leg, 1));
}

/* Tips a hand or a foot up about its joint until a point of it, in its frame, is out of the ground. */
static tac_quat tipped_up(tac_pose joint, tac_vec3 point, float lowest)
{
    tac_vec3 reach = quat_rotate(joint.rotation, point);
    float length = vec3_length(reach), rise = clamp(lowest - joint.position.y, -length, 0.3f * length);
    if (reach.y >= rise)
        return joint.rotation;
    /* One that points straight down goes toward its back. */
    tac_vec3 way = level(vec3_mad(reach, quat_rotate(joint.rotation, VEC3_UP), 0.5f * (rise - reach.y)));
    tac_vec3 to = vec3_mad(vec3(0, rise, 0), vec3_direction(way, VEC3_X), sqrtf(length * length - rise * rise));
    return quat_mul(quat_between(reach, to), joint.rotation);
}

tac_quat gathering_level_hand(const character *self, tac_side side, tac_pose hand, float ground)
{
    const segment_shape *shape = &self->build.shapes[segment_on(side, SEGMENT_LEFT_HAND)];
    return tipped_up(hand, vec3_scale(shape->centre, 2.2f), ground + shape->capsules[0].radius);
}

static void lift_limb(const character *self, segment first, float ground, float lift, tac_pose joints[BONES])
{
    const skeleton *bones = character_bones(self);
    const segment_shape *lower = &self->build.shapes[first + 1];
    tac_bone upper = segment_bone(first);
    tac_vec3 root = joints[upper].position, middle = joints[upper + 1].position, end = joints[upper + 2].position;
    /* One that hung over an edge comes up no faster than the rest of them moves. */
    const tac_pose *landed = self->state.climb.landed;
    float hung = fmaxf(ground - fminf(landed[upper + 1].position.y, landed[upper + 2].position.y), 0);
    ground -= 1.5f * hung * smoothstep(self->state.climb.gathering);
    float end_radius = lower->capsules[lower->capsule_count - 1].radius;
    float raised = fmaxf(ground + end_radius + lift - end.y, 0);
    float sunk = fmaxf(ground + lower->capsules[0].radius - middle.y, 0);
    if (raised == 0 && sunk == 0)
        return;
    tac_vec3 bend = vec3_reject(vec3_sub(middle, root), vec3_direction(vec3_sub(end, root), VEC3_UP));
    bend = vec3_mad(bend, quat_rotate(joints[upper].rotation, limb_bend(upper)), 0.1f * limb_length(bones, upper));
    /* A joint that points straight down would whip round, so the end rises for what it can't. */
    float swung = fminf(sunk, 0.5f * vec3_length(bend));
    limb_reach(bones, 1, upper, vec3_mad(end, VEC3_UP, raised + sunk - swung), vec3_mad(bend, VEC3_UP, swung), joints);
}

static void turn_to(tac_pose joints[BONES], tac_bone bone, tac_quat to)
{
    pose_turn(joints, bone, quat_error(joints[bone].rotation, to));
}

/* From the middle of its range. */
static tac_vec3 shoulder_turn(const tac_pose joints[BONES], segment arm)
{
    tac_quat socket = quat_mul(joints[TAC_BONE_CHEST].rotation, range_of(arm).neutral);
    return quat_error(QUAT_IDENTITY, quat_mul(quat_inverse(socket), joints[segment_bone(arm)].rotation));
}

void gathering_blend(const character *self, float left, tac_pose joints[BONES])
{
    const tac_pose *landed = self->state.climb.landed;
    float share = smoothstep(left);
    tac_vec3 shoulders[2];
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        segment arm = segment_on(side, SEGMENT_LEFT_UPPER_ARM);
        shoulders[side] = vec3_lerp(shoulder_turn(joints, arm), shoulder_turn(landed, arm), share);
    }
    pose_blend(landed, share, joints);

    /* The shortest turn from an arm overhead to one at the side can leave the shoulder's range. */
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        segment arm = segment_on(side, SEGMENT_LEFT_UPPER_ARM);
        tac_quat socket = quat_mul(joints[TAC_BONE_CHEST].rotation, range_of(arm).neutral);
        turn_to(joints, segment_bone(arm), quat_mul(socket, quat_from_turn(shoulders[side])));
    }
    skeleton_pose(character_bones(self), 1, joints);
}

void gathering_lift_limbs(const character *self, float ground, float share, tac_pose joints[BONES])
{
    float size = self->build.size, lift = LIFT * size * share;
    ground -= (1 - fminf(2 * share, 1)) * UNFELT_DEPTH * size;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone hand = bone_on(side, TAC_BONE_LEFT_HAND), foot = bone_on(side, TAC_BONE_LEFT_FOOT);
        lift_limb(self, segment_on(side, SEGMENT_LEFT_UPPER_ARM), ground, lift, joints);
        turn_to(joints, hand, gathering_level_hand(self, side, joints[hand], ground));

        /* A foot that points down raises its ankle, and so does one that lay on top of the other. */
        const capsule *sole = &self->build.shapes[segment_on(side, SEGMENT_LEFT_FOOT)].capsules[0];
        const segment_shape *shin = &self->build.shapes[segment_on(side, SEGMENT_LEFT_SHIN)];
        float toe = quat_rotate(joints[foot].rotation, sole->to).y - sole->radius;
        float needed = fmaxf(-toe - shin->capsules[shin->capsule_count - 1].radius, 0);
        const tac_pose *landed = self->state.climb.landed;
        float over = landed[foot].position.y - landed[bone_on(!side, TAC_BONE_LEFT_FOOT)].position.y;
        lift_limb(self, segment_on(side, SEGMENT_LEFT_THIGH), ground,
                  lift + needed + share * clamp(2 * over, 0, 3 * LIFT * size), joints);
    }
    skeleton_pose(character_bones(self), 1, joints);
}
