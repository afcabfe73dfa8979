#include "character/capsules.h"

#include "base/vecmath.h"
#include "rig/limb.h"

/* In heights. */
#define THINNEST 0.01f
#define NECK_RADIUS 0.015f
#define CLEARANCE 0.003f

/* A limb that overlaps the body at rest is thinned to this share at most. Beyond that the two never meet. */
#define MOST_THINNING 0.45f

/* The skin of some bones, as one segment's joint sees it. */
typedef struct survey {
    const tac_avatar *avatar;
    tac_pose frame;
    bone_set among;
} survey;

/* How far the skin goes from a point inside it. */
static float extent_toward(const survey *view, tac_vec3 from, tac_vec3 direction)
{
    float height = view->avatar->bones.height, gone = 0;
    for (int i = 0; i < 16; i++) {
        tac_skin_hit hit;
        tac_vec3 point = pose_apply(view->frame, vec3_mad(from, direction, gone));
        if (!skin_probe_near(view->avatar->field, view->avatar->standing, view->among, point, 0, &hit) ||
            hit.distance >= 0)
            break;
        gone += fmaxf(-hit.distance, 0.002f * height);
    }
    return gone;
}

/* Moves a point along an axis to the middle of the flesh, and returns half its thickness that way. */
static float centre_along(const survey *view, tac_vec3 *point, tac_vec3 axis)
{
    float ahead = extent_toward(view, *point, axis), behind = extent_toward(view, *point, vec3_scale(axis, -1));
    *point = vec3_mad(*point, axis, (ahead - behind) / 2);
    return fmaxf((ahead + behind) / 2, THINNEST * view->avatar->bones.height);
}

/* One that fills the section through a point: it lies along `wide` if the flesh is wider that way than deep. */
static capsule across(const survey *view, tac_vec3 point, tac_vec3 deep, tac_vec3 wide)
{
    float depth = centre_along(view, &point, deep), width = centre_along(view, &point, wide);
    float radius = 0.95f * fminf(depth, width), half = 0.8f * fmaxf(width - depth, 0);
    return (capsule){vec3_mad(point, wide, -half), vec3_mad(point, wide, half), radius};
}

static capsule along(const survey *view, tac_vec3 from, tac_vec3 to)
{
    tac_vec3 axis = vec3_direction(vec3_sub(to, from), VEC3_UP), ends[2] = {from, to};
    tac_vec3 side = vec3_direction(vec3_cross(axis, VEC3_FORWARD), VEC3_X), other = vec3_cross(axis, side);
    float radius = 0;
    for (int i = 0; i < 2; i++) {
        float first = centre_along(view, &ends[i], side);
        radius += fminf(first, centre_along(view, &ends[i], other)) / 2;
    }
    return (capsule){ends[0], ends[1], 0.92f * radius};
}

static void add(segment_shape *shape, capsule made)
{
    shape->capsules[shape->capsule_count++] = made;
}

/* Two side by side, so that a limp foot lies flat. */
static void fit_foot(segment_shape *shape, const survey *view, tac_bone bone)
{
    float height = view->avatar->bones.height, sole = -view->avatar->standing[bone].position.y;
    float radius = 0.014f * height;
    tac_vec3 heel = vec3(0, sole + radius * 1.1f, 0.01f * height), toe = vec3_mad(heel, VEC3_FORWARD, 0.08f * height);
    tac_vec3 middle = vec3_lerp(heel, toe, 0.3f);
    toe = vec3_mad(middle, VEC3_FORWARD, clamp(extent_toward(view, middle, VEC3_FORWARD) - radius, 0, 0.1f * height));
    for (int side = -1; side <= 1; side += 2)
        add(shape, (capsule){heel, vec3_mad(toe, VEC3_X, 0.006f * height * (float)side), radius});
}

static void fit(physique *build, const tac_avatar *avatar, segment part)
{
    segment_shape *shape = &build->shapes[part];
    tac_bone bone = segment_bone(part);
    survey view = {avatar, avatar->standing[bone], 0};
    for (segment other = 0; other < SEGMENTS; other++)
        view.among |= segment_limb(part) & SEGMENT_BIT(other) ? segment_bones(other) : 0;
    tac_vec3 centre = shape->centre;
    switch (segment_kind(part)) {
    case SEGMENT_PELVIS:
        view.among |= BONE_BIT(TAC_BONE_LEFT_UPPER_LEG) | BONE_BIT(TAC_BONE_RIGHT_UPPER_LEG);
        add(shape, across(&view, centre, VEC3_FORWARD, VEC3_X));
        break;
    case SEGMENT_ABDOMEN:
        add(shape, across(&view, centre, VEC3_FORWARD, VEC3_X));
        break;
    case SEGMENT_CHEST:
        add(shape, across(&view, vec3_scale(centre, 0.4f), VEC3_FORWARD, VEC3_X));
        /* Or an edge would come in between the chest and an arm, as far as the shoulder's joint. */
        add(shape, (capsule){pose_unapply(view.frame, avatar->standing[TAC_BONE_LEFT_UPPER_ARM].position),
                             pose_unapply(view.frame, avatar->standing[TAC_BONE_RIGHT_UPPER_ARM].position),
                             THINNEST * avatar->bones.height});
        /* Or a table's top would pass between the chest and the head. */
        add(shape, (capsule){centre, pose_unapply(view.frame, avatar->standing[TAC_BONE_HEAD].position),
                             NECK_RADIUS * avatar->bones.height});
        add(shape, across(&view, vec3_scale(centre, 1.15f), VEC3_FORWARD, VEC3_X));
        break;
    case SEGMENT_HEAD:
        add(shape, across(&view, centre, VEC3_X, VEC3_FORWARD));
        break;
    case SEGMENT_LEFT_HAND:
        add(shape, along(&view, vec3_scale(centre, 0.4f), vec3_scale(centre, 1.2f)));
        add(shape, (capsule){vec3_scale(centre, 1.2f), vec3_scale(centre, 1.9f), 0.006f * avatar->bones.height});
        break;
    case SEGMENT_LEFT_FOOT:
        fit_foot(shape, &view, bone);
        break;
    default: {
        /* The top of an arm or a thigh is sunk in the trunk. */
        tac_vec3 end = avatar->bones.offsets[bone + 1];
        bool upper = segment_parent(part) <= SEGMENT_CHEST;
        add(shape, along(&view, vec3_scale(end, upper ? 0.4f : 0.05f), vec3_scale(end, upper ? 0.65f : 0.45f)));
        add(shape, along(&view, vec3_scale(end, upper ? 0.7f : 0.5f), vec3_scale(end, upper ? 0.97f : 0.9f)));
    }
    }
}

static float distance_to_line(tac_vec3 point, tac_vec3 from, tac_vec3 to)
{
    tac_vec3 line = vec3_sub(to, from);
    float share = clamp(vec3_dot(vec3_sub(point, from), line) / vec3_dot(line, line), 0, 1);
    return vec3_distance(point, vec3_mad(from, line, share));
}

/* The radius that a capsule could have as they stand, and be clear of another segment. */
static float room_for(const physique *build, const tac_avatar *avatar, segment part, capsule own, segment other)
{
    tac_pose to_other = pose_relative(avatar->standing[segment_bone(other)], avatar->standing[segment_bone(part)]);
    float room = INFINITY;
    for (size_t i = 0; i < build->shapes[other].capsule_count; i++) {
        const capsule *solid = &build->shapes[other].capsules[i];
        for (int step = 0; step <= 8; step++) {
            tac_vec3 point = pose_apply(to_other, vec3_lerp(own.from, own.to, (float)step / 8));
            room = fminf(room, distance_to_line(point, solid->from, solid->to) - solid->radius);
        }
    }
    return room - CLEARANCE * avatar->bones.height;
}

/* `part` is the later of the two. Only deepening overlap is resisted, so what overlaps at rest is thinned. */
static void make_room(physique *build, const tac_avatar *avatar, segment part, segment other)
{
    /* Of a thigh and a hand, it is the hand that is thinned. */
    if (part >= SEGMENT_LEFT_THIGH && other < SEGMENT_LEFT_THIGH) {
        segment leg = part;
        part = other;
        other = leg;
    }
    segment_shape *shape = &build->shapes[part];
    float room[SEGMENT_CAPSULES] = {0};
    for (size_t i = 0; i < shape->capsule_count; i++) {
        room[i] = room_for(build, avatar, part, shape->capsules[i], other);
        if (room[i] < MOST_THINNING * shape->capsules[i].radius)
            return;
    }
    for (size_t i = 0; i < shape->capsule_count; i++)
        shape->capsules[i].radius = fminf(shape->capsules[i].radius, room[i]);
    shape->meets |= SEGMENT_BIT(other);
    build->shapes[other].meets |= SEGMENT_BIT(part);
}

void capsules_fit(physique *build, const tac_avatar *avatar)
{
    for (segment part = 0; part < SEGMENTS; part++)
        fit(build, avatar, part);

    /* Arms meet everything else, and legs each other. Joint limits keep the rest apart. */
    for (segment part = SEGMENT_LEFT_UPPER_ARM; part < SEGMENTS; part++)
        for (segment other = 0; other < part; other++)
            if (segment_limb(other) != segment_limb(part) && (part < SEGMENT_LEFT_THIGH || other > SEGMENT_HEAD))
                make_room(build, avatar, part, other);
}
