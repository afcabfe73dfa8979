/* A skin in one pose, and a point as each of its bones' grids sees it. A group is eight bones in a row. */
#ifndef TAC_RIG_SKIN_POSED_LANES_H
#define TAC_RIG_SKIN_POSED_LANES_H

#include "rig/skin/field.h"
#include "rig/skin/grid_lanes.h"

/* `first` is the first bone of each group that has any of a set. */
#define FOR_EACH_GROUP(set)                                                                                            \
    _Pragma("GCC unroll 8") for (int first = 0; first < BONES; first += LANES) if ((set) >> first & ALL_LANES)

/* Where a group's grids are. */
typedef struct frames {
    vectors joints, x, y, z;
    lanes left_out; /* zero, or infinity for a bone that is not in question */
} frames;

typedef struct posed_skin {
    frames groups[BONE_GROUPS];
    const skin *field;
    const tac_pose *joints;
    bone_set among;
    bone_set placed; /* those whose groups have their frames */

    /* Three groups have only fingers, and are seldom near. They are passed over by the distance to their wrist. */
    bone_set fingers[2];
    tac_vec3 wrists[2];
} posed_skin;

typedef struct view {
    float x[BONE_GROUPS * LANES], y[BONE_GROUPS * LANES], z[BONE_GROUPS * LANES];
    float gaps[BONE_GROUPS * LANES]; /* the squares of its distances to their boxes */
    bone_set filled;                 /* the bones that those are known for */
} view;

LANES_INLINE void posed_open(posed_skin *posed, const skin *field, const tac_pose joints[BONES], bone_set among)
{
    const bone_set only_fingers[2] = {(bone_set)0xFF << 24, (bone_set)0xFFFF << 40};
    _Static_assert(TAC_BONE_LEFT_HAND < 24 && TAC_BONE_RIGHT_SHOULDER >= 32 && TAC_BONE_RIGHT_HAND < 40,
                   "those groups");
    posed->field = field;
    posed->joints = joints;
    posed->among = among & field->carried;
    posed->placed = 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone hand = bone_on(side, TAC_BONE_LEFT_HAND);
        posed->fingers[side] = among & BONE_BIT(hand) ? posed->among & only_fingers[side] : 0;
        posed->wrists[side] = among & BONE_BIT(hand) ? joints[hand].position : VEC3_ZERO;
    }
}

/* All but the groups of fingers that can't be within `range`. */
LANES_INLINE bone_set posed_in_reach(const posed_skin *posed, tac_vec3 point, float range)
{
    bone_set beyond = 0;
    for (int side = 0; side < 2; side++) {
        tac_vec3 offset = vec3_sub(point, posed->wrists[side]);
        float reach = posed->field->finger_reach[side] + range;
        beyond |= vec3_dot(offset, offset) > reach * reach ? posed->fingers[side] : 0;
    }
    return posed->among & ~beyond;
}

_Static_assert(BONES % LANES == LANES - 1, "only the last lane of the last group has no joint");

LANES_INLINE frames frames_of(const bone_boxes *near, const tac_pose *joints, int last)
{
#define JOINT(lane, part) &joints[(lane) < LANES - 1 ? (lane) : last].part
    lanes_table p = LANES_GATHER(JOINT, position), q = LANES_GATHER(JOINT, rotation);
    vectors outer = {q.columns[0], q.columns[1], q.columns[2]}, inner = vectors_load(near->axes);
    vectors v = vectors_mad(vectors_mad(vectors_cross(outer, inner), inner, q.columns[3]), outer, lanes_load(near->w));
    lanes w = q.columns[3] * lanes_load(near->w) - vectors_dot(outer, inner);
    vectors twice = vectors_add(v, v), by_w = vectors_scale(twice, w);
    lanes xx = twice.x * v.x, yy = twice.y * v.y, zz = twice.z * v.z, xy = twice.x * v.y, yz = twice.y * v.z,
          zx = twice.z * v.x;
    return (frames){{p.columns[0], p.columns[1], p.columns[2]},
                    {1 - (yy + zz), xy + by_w.z, zx - by_w.y},
                    {xy - by_w.z, 1 - (zz + xx), yz + by_w.x},
                    {zx + by_w.y, yz - by_w.x, 1 - (xx + yy)},
                    lanes_of(0)};
}

static void place_groups(posed_skin *posed, bone_set at)
{
    for (int first = 0; at >> first; first += LANES) {
        if (!(at >> first & ALL_LANES))
            continue;
        frames *f = &posed->groups[first / LANES];
        *f = frames_of(&posed->field->near[first / LANES], posed->joints + first,
                       first + LANES <= BONES ? LANES - 1 : 0);
        f->left_out = lanes_pick(lanes_mask(posed->among >> first & ALL_LANES), lanes_of(0), lanes_of(INFINITY));
    }
    posed->placed |= at;
}

/* Fills in whole groups, and returns the least of their gaps. */
static float posed_look(posed_skin *posed, bone_set at, const tac_vec3 *point, view *seen)
{
    if (at & ~posed->placed)
        place_groups(posed, at & ~posed->placed);
    vectors target = vectors_of(*point);
    const bone_boxes *near = posed->field->near;
    lanes least = lanes_of(INFINITY);
    FOR_EACH_GROUP(at) {
        const frames *f = &posed->groups[first / LANES];
        vectors offset = vectors_sub(target, f->joints);
        vectors local = {vectors_dot(offset, f->x), vectors_dot(offset, f->y), vectors_dot(offset, f->z)};
        lanes gaps = group_gaps(&near[first / LANES].boxes, local) + f->left_out;
        lanes_store(seen->x + first, local.x);
        lanes_store(seen->y + first, local.y);
        lanes_store(seen->z + first, local.z);
        lanes_store(seen->gaps + first, gaps);
        least = lanes_lesser(gaps, least);
    }
    seen->filled |= at;
    return lanes_least(least)[0];
}

/* Those filled in whose boxes are within the root of a limit. */
LANES_INLINE bone_set view_within(const view *seen, lanes limit)
{
    bone_set within = 0;
    FOR_EACH_GROUP(seen->filled)
        within |= (bone_set)lanes_bits(lanes_at_most(lanes_load(seen->gaps + first), limit)) << first;
    return within & seen->filled;
}

/* The point, in a grid's frame. */
LANES_INLINE tac_vec3 view_from(const view *seen, const skin *field, unsigned bone)
{
    return vec3_add(vec3(seen->x[bone], seen->y[bone], seen->z[bone]), field->joints_in_grids[bone]);
}

/* A direction, from a grid's frame. */
LANES_INLINE tac_vec3 posed_into_world(const posed_skin *posed, unsigned bone, tac_vec3 v)
{
    const frames *f = &posed->groups[bone / LANES];
    unsigned lane = bone % LANES;
    return vec3(f->x.x[lane] * v.x + f->y.x[lane] * v.y + f->z.x[lane] * v.z,
                f->x.y[lane] * v.x + f->y.y[lane] * v.y + f->z.y[lane] * v.z,
                f->x.z[lane] * v.x + f->y.z[lane] * v.y + f->z.z[lane] * v.z);
}

#endif
