/* Every key, default and range of the public structs. docs/formats.md and docs/hands.md describe them. */
#include "import/tables.h"

#include "base/array.h"
#include "base/vecmath.h"
#include "import/rows.h"
#include "rig/skin/skin.h"
#include "tactus/command.h"

#include <assert.h>
#include <string.h>

enum {
    CAPTION_SIZE = 256,
    PATH_SIZE = 4096,
    NODES_SIZE = 65536,
    ASSET_SIZE = 65,
};

#define OWNER tac_world_def
const schema WORLD_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = KEYS(KEY("tick_rate", KEY_UINT, tick_rate, .fallback = 90, RANGE(30, 1000, "Hz")),
                 KEY("floor", KEY_NOT, no_floor, ), ASSET(room, ROOM_ASSET, 0)),
};
#undef OWNER

/* Whether the points span a solid: each corner of a tetrahedron is the point farthest from the span of those before. */
static bool has_volume(const tac_vec3 *points, size_t count)
{
    tac_vec3 axes[3];
    for (int found = 0; found < 3; found++) {
        tac_vec3 longest = VEC3_ZERO;
        for (size_t i = 1; i < count; i++) {
            tac_vec3 rest = vec3_sub(points[i], points[0]);
            /* Rounding leaves a share of a point's own distance, which mustn't pass for thickness. */
            float noise = 1e-5f * vec3_length(rest);
            for (int j = 0; j < found; j++)
                rest = vec3_reject(rest, axes[j]);
            if (vec3_length(rest) > fmaxf(noise, vec3_length(longest)))
                longest = rest;
        }
        if (vec3_length(longest) < MIN_SIZE)
            return false;
        axes[found] = vec3_direction(longest, VEC3_UP);
    }
    return true;
}

static bool finish_part(void *copy, const location *at)
{
    const tac_part *part = copy;
    if (part->kind == TAC_PART_CAPSULE && part->height < 2 * part->radius)
        return fail_at(AT_KEY(at, "capsule"), "its height includes both caps, so it must be at least %g, but is %g",
                       2 * part->radius, part->height);
    if (part->kind == TAC_PART_HULL && !has_volume(part->points, part->point_count))
        return fail_at(AT_KEY(at, "hull"), "is flat: it needs four points or more that aren't in one plane");
    return true;
}

#define OWNER tac_part
#define SIZES(key, member, floats)                                                                                     \
    KEY(key, KEY_FLOATS, member, .count = (floats), RANGE(MIN_SIZE, MAX_SIZE, "m"), .flags = KEY_REQUIRED)
static_assert(offsetof(tac_part, height) == offsetof(tac_part, radius) + sizeof(float), "they are read as one list");

static const schema_kind PART_KINDS[] = {
    [TAC_PART_BOX] = {"box", KEYS(SIZES("box", size, 3))},
    [TAC_PART_SPHERE] = {"sphere",
                         KEYS(KEY("sphere", KEY_FLOAT, radius, RANGE(MIN_SIZE, MAX_SIZE, "m"), .flags = KEY_REQUIRED))},
    [TAC_PART_CAPSULE] = {"capsule", KEYS(SIZES("capsule", radius, 2))},
    [TAC_PART_CYLINDER] = {"cylinder", KEYS(SIZES("cylinder", radius, 2))},
    [TAC_PART_HULL] = {"hull", KEYS(KEY("hull", KEY_POINTS, points, .count = TAC_MAX_HULL_POINTS,
                                        .count_offset = offsetof(tac_part, point_count),
                                        RANGE(-MAX_SIZE, MAX_SIZE, "m"), .flags = KEY_REQUIRED))},
};

static const schema_key PART_KEYS[] = {
    {.name = "model", .type = KEY_FILE}, /* bodies.c takes it first, wherever a file may be named */
    LOCAL_POSE,
    LOOKS,
    {0},
};

static const schema PART_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = PART_KEYS,
    .kinds = PART_KINDS,
    .kind_count = COUNT_OF(PART_KINDS),
    .kind_offset = offsetof(tac_part, kind),
    .finish = finish_part,
};
#undef OWNER

#define OWNER tac_inertia
static const schema INERTIA_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = KEYS(LOCAL_POSE, KEY("moments", KEY_FLOATS, moments, .count = 3, RANGE(0, 1e12f, "kg m2"))),
};
#undef OWNER

#define OWNER tac_grab_point
static const schema GRAB_POINT_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = KEYS(LOCAL_POSE, KEY("hands", KEY_ENUM, hands, .names = NAMES("both", "left", "right")),
                 NUMBER(radius, 0.015f, 0, 1, "m", KEY_OR_ZERO), NUMBER(length, 0, 0.001f, 100, "m", KEY_OR_ZERO),
                 NUMBER(reach, 0.15f, 0.001f, 100, "m", 0)),
};
#undef OWNER

static bool check_limits(float low, float high, bool turns, const location *at)
{
    if (low > 0 || high < 0)
        return fail_at(at, "must include 0, where the body starts, but run from %g to %g", low, high);
    if (turns && (low < -PI - 0.01f || high > PI + 0.01f))
        return fail_at(at, "are radians, within half a turn each way, but run from %g to %g", low, high);
    return true;
}

static bool finish_joint(void *copy, const location *at)
{
    const tac_joint *joint = copy;
    for (int i = 0; i < 6; i++)
        if (joint->low[i] > joint->high[i])
            return fail_at(AT_KEY(at, "low"), "is above \"high\" at index %d", i);
    return check_limits(joint->limits[0], joint->limits[1], joint->kind == TAC_JOINT_HINGE, AT_KEY(at, "limits"));
}

#define OWNER tac_joint
#define LIMITS(member, floats) KEY(#member, KEY_FLOATS, member, .count = (floats), RANGE(-1000, 1000, NULL))
static const schema_key JOINT_KEYS[] = {
    KEY("kind", KEY_ENUM, kind, .names = NAMES("hinge", "slider", "ball", "fixed", "custom"), .flags = KEY_REQUIRED),
    OPTIONAL_NAME(to),
    LOCAL_POSE,
    OPTIONAL_POSE(base),
    LIMITS(axis, 3),
    LIMITS(limits, 2),
    LIMITS(low, 6),
    LIMITS(high, 6),
    NUMBER(friction, 0, 0, 100000, NULL, KEY_OR_ZERO | KEY_DERIVED),
    NUMBER(stiffness, 0, 0, 10000000, NULL, KEY_OR_ZERO),
    NUMBER(damping, 0, 0, 100000, NULL, KEY_OR_ZERO | KEY_DERIVED),
    NUMBER(rest, 0, -1000, 1000, NULL, KEY_OR_ZERO),
    KEY("collide", KEY_BOOL, collide, ),
    {0},
};

static const schema JOINT_SCHEMA = {.size = SIZE_OF_OWNER, .keys = JOINT_KEYS, .finish = finish_joint};
#undef OWNER

#define OWNER tac_socket
static const schema SOCKET_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = KEYS(NAME("name", name), LOCAL_POSE, NUMBER(radius, 0.15f, 0.001f, 5, "m", 0), OPTIONAL_NAME(accepts),
                 OPTIONAL_NAME(holds)),
};
#undef OWNER

#define OWNER tac_hold_rules
static const schema_key HOLD_KEYS[] = {
    KEY("enabled", KEY_NOT, disabled, ),
    NUMBER(priority, 0, -1000, 1000, NULL, KEY_OR_ZERO),
    NUMBER(distance, 0, 0, 100, "m", KEY_OR_ZERO | KEY_DERIVED),
    NUMBER(mass_limit, 20, 0.0001f, 10000, "kg", 0),
    NUMBER(throw_response, 1, 0, 10, NULL, KEY_OR_ZERO),
    KEY("anchor", KEY_ENUM, anchor, .names = NAMES("default", "centre", "hit_point", "authored")),
    KEY("orientation", KEY_ENUM, orientation, .names = NAMES("default", "keep", "align", "authored")),
    KEY("collision", KEY_ENUM, collision, .names = NAMES("default", "preserve", "ignore_holder", "none", "layers")),
    KEY("layers", KEY_UINT, layers, RANGE(0, 65535, NULL), .flags = KEY_OR_ZERO),
    {0},
};

static const schema HOLD_SCHEMA = {.size = SIZE_OF_OWNER, .keys = HOLD_KEYS};
#undef OWNER

#define OWNER tac_look
static const schema LOOK_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys =
        KEYS(KEY("path", KEY_TEXT, path, .count = PATH_SIZE), KEY("asset", KEY_TEXT, asset, .count = ASSET_SIZE),
             KEY("nodes", KEY_TEXT, nodes, .count = NODES_SIZE), LOCAL_POSE, NUMBER(scale, 1, 1e-6f, 1e6f, NULL, 0)),
};
#undef OWNER

static bool finish_body(void *copy, const location *at)
{
    const tac_body_def *body = copy;
    if (body->mass == 0 && !(vec3_equal(body->velocity, VEC3_ZERO) && vec3_equal(body->spin, VEC3_ZERO)))
        warn_at(at, "has a velocity or a spin, but without a \"mass\" it is static");
    return true;
}

#define OWNER tac_body_def
static const schema_key BODY_KEYS[] = {
    NAME("name", name),
    KEY("shape", KEY_LIST, parts, .inner = &PART_SCHEMA, .wrapper = "parts", .count = TAC_MAX_PARTS,
        .count_offset = offsetof(tac_body_def, part_count), .flags = KEY_REQUIRED),
    WORLD_POSE,
    KEY("velocity", KEY_FLOATS, velocity, .count = 3, RANGE(-500, 500, "m/s")),
    KEY("spin", KEY_FLOATS, spin, .count = 3, RANGE(-1000, 1000, "rad/s")),
    NUMBER(mass, 0, 0.0001f, 10000, "kg", KEY_OR_ZERO),
    NUMBER(friction, 0.6f, 0, 10, NULL, KEY_OR_ZERO),
    NUMBER(restitution, 0, 0, 1, NULL, KEY_OR_ZERO),
    NUMBER(drag, 0, 0, 100, "per second", KEY_OR_ZERO),
    KEY("grabbable", KEY_NOT, no_grab, ),
    KEY("climbable", KEY_BOOL, climbable, ),
    KEY("marker", KEY_BOOL, marker, ),
    NUMBER(gravity_scale, 1, -100, 100, NULL, KEY_OR_ZERO),
    KEY("layer", KEY_UINT, layer, RANGE(0, 15, NULL), .flags = KEY_OR_ZERO),
    OPTIONAL_NAME(tag),
    KEY("inertia", KEY_STRUCT, inertia, .inner = &INERTIA_SCHEMA),
    KEY("hold", KEY_STRUCT, hold, .inner = &HOLD_SCHEMA, .flags = KEY_SPARSE),
    LIST(grab_points, grab_point_count, GRAB_POINT_SCHEMA, TAC_MAX_GRAB_POINTS),
    LIST(joints, joint_count, JOINT_SCHEMA, TAC_MAX_JOINTS),
    LIST(sockets, socket_count, SOCKET_SCHEMA, TAC_MAX_SOCKETS),
    LOOKS,
    KEY("caption", KEY_TEXT, caption, .count = CAPTION_SIZE),
    KEY("look", KEY_STRUCT, look, .inner = &LOOK_SCHEMA),
    {0},
};

const schema BODY_SCHEMA = {.size = SIZE_OF_OWNER, .keys = BODY_KEYS, .finish = finish_body};
#undef OWNER

float body_key_clamp(const char *key, float value)
{
    const schema_key *row = BODY_KEYS;
    while (row->name && strcmp(row->name, key) != 0)
        row++;
    return clamp(value, row->low, row->high);
}

/* A grip that opened above where it closes would flicker. */
static bool finish_tuning(void *copy, const location *at)
{
    (void)at;
    tac_tuning *tuning = copy;
    tuning->grip_off = fminf(tuning->grip_off, tuning->grip_on);
    return true;
}

#define OWNER tac_tuning
#define SWITCH(member) KEY(#member, KEY_ENUM, member, .names = NAMES("default", "on", "off"))
static const schema_key TUNING_KEYS[] = {
    NUMBER(hand_mass, 0.4f, 0.01f, 100, "kg", 0),
    NUMBER(hand_force, 90, 0, 100000, "N", KEY_OR_ZERO),
    NUMBER(hand_torque, 20, 0, 100000, "N m", KEY_OR_ZERO),
    NUMBER(hand_spin, 120, 0.1f, 1000, "rad/s", 0),
    NUMBER(hand_stiffness, 20000, 1, 10000000, "N/m", 0),
    NUMBER(hand_damping, 400, 0, 100000, "N s/m", KEY_OR_ZERO),
    NUMBER(hand_turn_stiffness, 1000, 0.1f, 1000000, "N m/rad", 0),
    NUMBER(hand_turn_damping, 40, 0, 10000, "N m s/rad", KEY_OR_ZERO),
    NUMBER(hand_inertia_scale, 30, 1, 1000, NULL, 0),
    NUMBER(ghost_distance, 0.1f, 0, 1000, "m", KEY_OR_ZERO),
    NUMBER(snap_distance, 0.2f, 0.001f, 1000, "m", 0),
    NUMBER(snap_seconds, 1, 0, 1000000, "s", KEY_OR_ZERO),
    NUMBER(snap_far_distance, 2, 0.001f, 1000, "m", 0),
    NUMBER(return_speed, 2, 0.01f, 500, "m/s", 0),
    NUMBER(return_spin, 8, 0.01f, 1000, "rad/s", 0),
    NUMBER(grip_on, 0.6f, 0.01f, 1, NULL, 0),
    NUMBER(grip_off, 0.4f, 0.01f, 1, NULL, 0),
    NUMBER(palm_offset, 0.045f, 0, 1, "m", KEY_OR_ZERO),
    NUMBER(grab_palm_reach, 0.16f, 0, 5, "m", KEY_OR_ZERO),
    NUMBER(grab_centre_reach, 0.12f, 0, 5, "m", KEY_OR_ZERO),
    NUMBER(break_distance, 0.4f, 0.001f, 1000, "m", 0),
    NUMBER(break_seconds, 0.25f, 0, 1000000, "s", KEY_OR_ZERO),
    NUMBER(break_far_distance, 2, 0.001f, 1000, "m", 0),
    NUMBER(weld_gap, 0.25f, 0.001f, 1000, "m", 0),
    NUMBER(weld_gap_shared, 0.4f, 0.001f, 1000, "m", 0),
    NUMBER(weld_gap_far, 0.8f, 0.001f, 1000, "m", 0),
    NUMBER(seat_seconds, 0.15f, 0.01f, 10, "s", 0),
    NUMBER(slide_friction, 4, 0, 10000, "N", KEY_OR_ZERO),
    NUMBER(throw_speed, 1.5f, 0.01f, 500, "m/s", 0),
    NUMBER(throw_seconds, 0.07f, 0, 0.1f, "s", KEY_OR_ZERO),
    NUMBER(pinch_on, 0.02f, 0, 0.2f, "m", KEY_OR_ZERO),
    NUMBER(pinch_off, 0.04f, 0, 0.2f, "m", KEY_OR_ZERO),
    NUMBER(fist_speed, 1.2f, 0, 500, "m/s", KEY_OR_ZERO),
    NUMBER(aim_range, 5, 0.01f, 100, "m", 0),
    NUMBER(aim_radius, 0.2f, 0.001f, 5, "m", 0),
    NUMBER(aim_hysteresis, 0.15f, 0, 1000, NULL, KEY_OR_ZERO),
    NUMBER(hold_force, 400, 0, 1000000, "N", KEY_OR_ZERO),
    NUMBER(hold_torque, 60, 0, 1000000, "N m", KEY_OR_ZERO),
    NUMBER(hold_frequency, 6, 0.1f, 100, "Hz", 0),
    NUMBER(pull_speed, 4, 0.01f, 50, "m/s", 0),
    NUMBER(occluded_seconds, 0.5f, 0, 1000000, "s", KEY_OR_ZERO),
    NUMBER(unstable_distance, 0.5f, 0.001f, 1000, "m", 0),
    NUMBER(unstable_seconds, 1, 0, 1000000, "s", KEY_OR_ZERO),
    NUMBER(chest_force, 2400, 1, 100000, "N", 0),
    NUMBER(upper_arm_force, 360, 1, 100000, "N", 0),
    NUMBER(forearm_force, 180, 1, 100000, "N", 0),
    KEY("walking", KEY_ENUM, walking, .names = NAMES("default", "head", "hand", "off")),
    NUMBER(walk_speed, 1.5f, 0, 10, "m/s", KEY_OR_ZERO),
    KEY("turning", KEY_ENUM, turning, .names = NAMES("default", "snap", "smooth", "off")),
    NUMBER(snap_angle, PI / 4, 0.01f, 3.15f, "rad", 0),
    NUMBER(turn_speed, 2, 0.1f, 10, "rad/s", 0),
    SWITCH(teleporting),
    NUMBER(teleport_range, 8, 0.5f, 100, "m", 0),
    SWITCH(world_grab),
    NUMBER(vignette, 0.6f, 0, 1, NULL, KEY_OR_ZERO),
    SWITCH(menu),
    SWITCH(side_panel),
    {0},
};

const schema TUNING_SCHEMA = {.size = SIZE_OF_OWNER, .keys = TUNING_KEYS, .finish = finish_tuning};
#undef OWNER

const char *const RIG_NAMES[] = {[TAC_RIG_HANDS] = "hands", [TAC_RIG_FULL] = "full", NULL};

#define MEASUREMENTS                                                                                                   \
    NUMBER(eye_height, 0, 0.3f, 3, "m", KEY_OR_ZERO), NUMBER(arm_length, 0, 0.1f, 1.5f, "m", KEY_OR_ZERO),             \
        NUMBER(shoulder_width, 0, 0.1f, 1, "m", KEY_OR_ZERO), NUMBER(shoulder_drop, 0, 0.05f, 0.6f, "m", KEY_OR_ZERO), \
        NUMBER(hip_height, 0, 0.15f, 1.8f, "m", KEY_OR_ZERO), NUMBER(shin_length, 0, 0.05f, 0.9f, "m", KEY_OR_ZERO)

#define OWNER tac_profile
const schema PROFILE_SCHEMA = {.size = SIZE_OF_OWNER, .keys = KEYS(MEASUREMENTS)};
#undef OWNER

#define OWNER tac_consent
#define AUDIENCE(member, usual) KEY(#member, KEY_AUDIENCE, member, .fallback = (usual))
const schema CONSENT_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = KEYS(AUDIENCE(touch, TAC_WHO_EVERYBODY), AUDIENCE(push, TAC_WHO_NOBODY), AUDIENCE(grab, TAC_WHO_NOBODY)),
};
#undef OWNER

#define OWNER tac_player_def
static const schema_key PLAYER_KEYS[] = {
    NAME("name", name),
    KEY("rig", KEY_ENUM, rig, .names = RIG_NAMES),
    WORLD_POSE,
    MEASUREMENTS,
    ASSET(avatar, AVATAR_ASSET, 0),
    KEY("tuning", KEY_STRUCT, tuning, .inner = &TUNING_SCHEMA, .flags = KEY_FILLED),
    KEY("hold", KEY_STRUCT, hold, .inner = &HOLD_SCHEMA, .flags = KEY_FILLED),
    KEY("head_aims", KEY_BOOL, head_aims, ),
    LIST(sockets, socket_count, SOCKET_SCHEMA, TAC_MAX_SOCKETS),
    KEY("consent", KEY_STRUCT, consent, .inner = &CONSENT_SCHEMA, .flags = KEY_FILLED),
    {0},
};

const schema PLAYER_SCHEMA = {.size = SIZE_OF_OWNER, .keys = PLAYER_KEYS};
#undef OWNER

#define OWNER tac_boundaries
static const schema_key BOUNDARIES_KEYS[] = {
    KEY("decline", KEY_SET, decline, .names = REGION_NAMES),
    KEY("allow", KEY_SET, allow, .names = REGION_NAMES),
    KEY("step_away", KEY_BOOL, step_away, ),
    {0},
};

const schema BOUNDARIES_SCHEMA = {.size = SIZE_OF_OWNER, .keys = BOUNDARIES_KEYS};
#undef OWNER

const char *const RUNG_NAMES[] = {"standing", "half_kneeling", "kneeling", "hands_and_knees", "prone", "on_heels",
                                  "on_arms",  "on_elbows",     "supine",   "sitting",         NULL};

static bool finish_limb(void *copy, const location *at)
{
    tac_limb_turn *limb = copy;
    if (quat_length(limb->rotation) < 0.5f)
        return fail_at(AT_KEY(at, "rotation"), "is no rotation; [0, 0, 0, 1] leaves it unturned");
    return true;
}

#define OWNER tac_limb_turn
static const schema LIMB_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = KEYS(KEY("bone", KEY_ENUM, bone, .names = BONE_NAMES, .flags = KEY_REQUIRED),
                 KEY("rotation", KEY_FLOATS, rotation, .count = 4, RANGE(-1.01f, 1.01f, NULL), .flags = KEY_REQUIRED)),
    .finish = finish_limb,
};
#undef OWNER

#define LIMBS LIST(limbs, limb_count, LIMB_SCHEMA, BONES)

#define OWNER tac_named_pose
static const schema NAMED_POSE_SCHEMA = {.size = SIZE_OF_OWNER, .keys = KEYS(NAME("name", name), LIMBS)};
#undef OWNER

#define OWNER tac_character_def
static const schema_key CHARACTER_KEYS[] = {
    NAME("name", name),
    ASSET(avatar, AVATAR_ASSET, KEY_FILLED),
    OPTIONAL_POSE(pose),
    NUMBER(mass, 0, 5, 500, "kg", KEY_OR_ZERO),
    ASSET(clip, CLIP_ASSET, 0),
    KEY("boundaries", KEY_STRUCT, boundaries, .inner = &BOUNDARIES_SCHEMA, .flags = KEY_FILLED),
    KEY("posture", KEY_ENUM, posture, .names = RUNG_NAMES),
    OPTIONAL_NAME(seat),
    KEY("hold_mode", KEY_BOOL, hold_mode, ),
    LIMBS,
    LIST(poses, pose_count, NAMED_POSE_SCHEMA, TAC_MAX_SAVED_POSES),
    {0},
};

const schema CHARACTER_SCHEMA = {.size = SIZE_OF_OWNER, .keys = CHARACTER_KEYS};
#undef OWNER
