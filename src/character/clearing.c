#include "character/clearing.h"

#include "character/character.h"
#include "character/ground.h"

/* These are on a person's scale. What is lower than the first is a rug or a sill, and is no obstacle. */
#define LOWEST_OBSTACLE 0.05f
#define PROBE_RADIUS 0.04f
#define GAP 0.05f

/* Feet need level ground this far each way. It is looked for in so many steps of half that. */
#define FOOTING 0.15f
#define FOOTING_STEPS 14

/* A shift away from one wall may bring them to another. */
#define ROUNDS 3

/* How far a ball, which is reached from `from`, must move to be on this side of whatever is in the way. */
static tac_vec3 ball_shift(const physics *engine, tac_vec3 from, tac_vec3 to, float radius, float ground, float size)
{
    float lowest = ground + (LOWEST_OBSTACLE + PROBE_RADIUS) * size;
    from.y = fmaxf(from.y, lowest);
    to.y = fmaxf(to.y, lowest);
    tac_part ball = sphere_probe(from, PROBE_RADIUS * size);
    tac_vec3 way = vec3_sub(to, from), path = vec3_mad(way, vec3_direction(level(way), VEC3_ZERO), 2 * radius);
    physics_hit hit;
    if (!physics_cast(engine, &ball, path, (physics_filter){.mask = LAYER_STATIC}, &hit) || fabsf(hit.normal.y) > 0.7f)
        return VEC3_ZERO;
    tac_vec3 out = vec3_direction(level(hit.normal), VEC3_ZERO);
    return vec3_scale(out, fmaxf(radius - vec3_dot(vec3_sub(to, hit.point), out), 0));
}

static tac_vec3 added_shift(const physics *engine, const character *self, tac_pose root, const tac_pose joints[BONES],
                            tac_vec3 shift)
{
    for (segment part = 0; part < SEGMENTS; part++) {
        const segment_shape *shape = &self->build.shapes[part];
        const capsule *last = &shape->capsules[shape->capsule_count - 1];
        tac_vec3 end = part <= SEGMENT_HEAD ? vec3_lerp(last->from, last->to, 0.5f) : last->to;
        /* Fingers reach past the hand's capsule. */
        if (segment_kind(part) == SEGMENT_LEFT_HAND)
            end = vec3_scale(end, 1.5f);
        float radius = last->radius + GAP * self->build.size;
        if (part <= SEGMENT_HEAD)
            radius += vec3_distance(last->from, last->to) / 2;
        tac_vec3 place = vec3_add(pose_apply(root, pose_apply(joints[segment_bone(part)], end)), shift);
        shift = vec3_add(shift, ball_shift(engine, self->state.joints[TAC_BONE_HIPS].position, place, radius,
                                           root.position.y, self->build.size));
    }
    return shift;
}

tac_vec3 clearing_for_pose(const physics *engine, const character *self, tac_pose root, const tac_pose joints[BONES])
{
    tac_vec3 shift = VEC3_ZERO;
    for (int i = 0; i < ROUNDS; i++) {
        tac_vec3 before = shift;
        shift = added_shift(engine, self, root, joints, shift);
        if (vec3_equal(shift, before))
            break;
    }
    return shift;
}

tac_vec3 clearing_for_way(const physics *engine, const character *self, tac_pose root, rung from, rung goal)
{
    tac_vec3 shift = VEC3_ZERO;
    for (; from != goal; from = rung_toward(from, goal))
        for (int half = 0; half <= 2; half++) {
            tac_pose joints[BONES];
            float leaning[2];
            posture_pose(self->def->avatar, from, rung_toward(from, goal), (float)half / 2, joints, leaning);
            shift = added_shift(engine, self, root, joints, shift);
        }
    return shift;
}

static bool has_footing(const physics *engine, tac_vec3 place, float size)
{
    static const tac_vec3 corners[] = {{1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}};
    float half = FOOTING * size, height;
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        if (!ground_below(engine, vec3_mad(place, corners[i], half), 0.02f, 2 * half, &height))
            return false;
    return true;
}

tac_vec3 clearing_for_footing(const physics *engine, const character *self, tac_pose root)
{
    tac_vec3 way =
        vec3_direction(level(vec3_sub(self->state.joints[TAC_BONE_HIPS].position, root.position)), VEC3_ZERO);
    for (int step = 0; step <= FOOTING_STEPS; step++) {
        tac_vec3 shift = vec3_scale(way, self->build.size * (float)step * FOOTING / 2);
        if (has_footing(engine, vec3_add(root.position, shift), self->build.size))
            return shift;
    }
    return VEC3_ZERO;
}
