/* The players of a frame. */
#include "wire/frame_parts.h"

#include <math.h>

#define POINT_STEPS 4000 /* in a metre, along an arm or a teleport's arc */

const char *const SIDES[] = {[TAC_LEFT] = "left", [TAC_RIGHT] = "right", [TAC_HEAD] = "head"};

static float four_decimals(float value)
{
    return roundf(value * 1e4f) / 1e4f;
}

/* Each is given from the one before it in its finger, or from the wrist. */
static jtext_grain joint_grain(int joint)
{
    bool begins_finger = joint == 1 || joint % 5 == 0;
    int anchor = joint == 0 ? 0 : begins_finger ? MARK_WRIST : MARK_FINGER;
    return (jtext_grain){2500, 1024, (uint8_t)anchor, joint == 0 ? MARK_WRIST : MARK_FINGER};
}

/* Joints are only drawn, and at full precision they would be most of a frame's JSON. */
static void write_joints(jtext *text, const tac_pose *joints)
{
    jtext_open(text, '[');
    for (int i = 0; i < TAC_HAND_JOINTS; i++) {
        tac_vec3 p = joints[i].position;
        tac_quat q = joints[i].rotation;
        if (!text->tape) {
            p = (tac_vec3){four_decimals(p.x), four_decimals(p.y), four_decimals(p.z)};
            q = (tac_quat){four_decimals(q.x), four_decimals(q.y), four_decimals(q.z), four_decimals(q.w)};
        }
        jtext_pose_as(text, (tac_pose){p, q}, joint_grain(i));
    }
    jtext_close(text, ']');
}

static void write_body_name(jtext *text, const tac_world *world, tac_body body)
{
    const tac_body_def *def = tac_body_get_def(world, body);
    jtext_string(text, def ? def->name : NULL);
}

static void write_interactor(jtext *text, const tac_world *world, tac_player player, tac_side side)
{
    tac_interactor_state state = TAC_DEF(tac_interactor_state);
    if (!tac_interactor_get_state(world, player, side, &state)) {
        jtext_null(text);
        return;
    }
    jtext_open(text, '{');
    jtext_pose_as(jtext_key(text, "aim"), state.aim, fine_grain(side == TAC_HEAD ? MARK_HEAD : MARK_TARGET, 0));
    write_body_name(jtext_key(text, "aimed_at"), world, state.aimed_at);
    write_body_name(jtext_key(text, "holding"), world, state.holding);
    if (state.holding.generation)
        jtext_float(jtext_key(text, "distance"), state.distance);
    jtext_bool(jtext_key(text, "placing"), state.placing);
    jtext_close(text, '}');
}

static void write_points(jtext *text, const tac_vec3 *points, size_t count)
{
    jtext_open(text, '[');
    for (size_t i = 0; i < count; i++)
        jtext_vec3_as(text, points[i], coarse_grain(POINT_STEPS));
    jtext_close(text, ']');
}

static void write_arm(jtext *text, const tac_world *world, tac_player player, tac_side side)
{
    tac_arm_state arm = TAC_DEF(tac_arm_state);
    if (!tac_arm_get_state(world, player, side, &arm))
        return;
    jtext_open(jtext_key(text, "arm"), '{');
    write_points(jtext_key(text, "points"), arm.points, 3);
    if (arm.ghost)
        write_points(jtext_key(text, "ghost"), arm.ghost_points, 3);
    jtext_bool(jtext_key(text, "blocked"), arm.blocked);
    jtext_close(text, '}');
}

static void write_holds(jtext *text, const tac_world *world, const tac_hand_state *hand)
{
    write_body_name(jtext_key(text, "holding"), world, hand->holding);
    const tac_character_def *character = tac_character_get_def(world, hand->holding_character);
    const tac_player_def *held = tac_player_get_def(world, hand->holding_player);
    const tac_player_def *holder = tac_player_get_def(world, hand->held_by);
    if (character)
        jtext_string(jtext_key(text, "holding_character"), character->name);
    if (held)
        jtext_string(jtext_key(text, "holding_player"), held->name);
    if (character || held)
        jtext_string(jtext_key(text, "holding_bone"), tac_bone_name(hand->holding_bone));
    if (holder)
        jtext_string(jtext_key(text, "held_by"), holder->name);
}

static void write_hand(jtext *text, const tac_world *world, tac_player player, tac_side side, bool joints)
{
    tac_hand_state hand = TAC_DEF(tac_hand_state);
    if (!tac_hand_get_state(world, player, side, &hand)) {
        jtext_null(text);
        return;
    }

    jtext_open(text, '{');
    jtext_pose_as(jtext_key(text, "pose"), hand.pose, fine_grain(0, MARK_HAND + (int)side));
    jtext_pose_as(jtext_key(text, "target"), hand.target, fine_grain(MARK_HAND + (int)side, MARK_TARGET));
    write_holds(text, world, &hand);
    jtext_vec3_as(jtext_key(text, "velocity"), hand.velocity, coarse_grain(SPEED_STEPS));
    jtext_vec3_as(jtext_key(text, "force"), hand.force, coarse_grain(FORCE_STEPS));
    jtext_bool(jtext_key(text, "tracked"), hand.tracked);
    jtext_bool(jtext_key(text, "bare"), hand.bare);
    jtext_bool(jtext_key(text, "gripping"), hand.gripping);
    jtext_bool(jtext_key(text, "touching"), hand.touching);
    jtext_bool(jtext_key(text, "ghost"), hand.ghost);
    write_interactor(jtext_key(text, "interactor"), world, player, side);
    write_arm(text, world, player, side);
    frame_write_nearest_skin(text, world, &hand);
    if (joints)
        write_joints(jtext_key(text, "joints"), hand.joints);
    jtext_close(text, '}');
}

static void write_skeleton(jtext *text, const tac_world *world, tac_player player)
{
    tac_pose pose;
    if (!tac_player_get_joint(world, player, TAC_BONE_CHEST, &pose)) {
        jtext_null(text);
        return;
    }
    bone_writer skeleton = {.is_players = true};
    jtext_open(text, '{');
    for (tac_bone bone = 0; tac_bone_name(bone); bone++)
        if (tac_player_get_joint(world, player, bone, &pose))
            frame_write_bone(text, &skeleton, bone, pose);
    jtext_close(text, '}');
}

static void write_bones(jtext *text, uint64_t bones)
{
    jtext_open(text, '[');
    for (tac_bone bone = 0; tac_bone_name(bone); bone++)
        if (bones >> bone & 1)
            jtext_string(text, tac_bone_name(bone));
    jtext_close(text, ']');
}

static void write_estimate(jtext *text, const tac_world *world, tac_player player)
{
    static const char *const postures[] = {"standing", "crouching", "kneeling", "hands_and_knees",
                                           "on_heels", "sitting",   "lying"};
    static const char *const variants[] = {NULL, "ledge", "stretched", "crossed", "back", "front", "side"};
    tac_estimate_state state = TAC_DEF(tac_estimate_state);
    if (!tac_estimate_get_state(world, player, &state)) {
        jtext_null(jtext_key(text, "posture"));
        return;
    }
    jtext_string(jtext_key(text, "posture"), postures[state.posture]);
    jtext_string(jtext_key(text, "posture_variant"), variants[state.variant]);
    jtext_float_as(jtext_key(text, "support"), state.support, SHARE_STEPS);
    jtext_open(jtext_key(text, "planted"), '[');
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        if (state.planted[side])
            jtext_string(text, SIDES[side]);
    jtext_close(text, ']');
    write_bones(jtext_key(text, "tracked"), state.tracked);
    write_bones(jtext_key(text, "doubtful"), state.doubtful);
}

static void write_locomotion(jtext *text, const tac_world *world, tac_player player)
{
    tac_locomotion_state state = TAC_DEF(tac_locomotion_state);
    tac_locomotion_get_state(world, player, &state);
    jtext_open(text, '{');
    jtext_vec3_as(jtext_key(text, "velocity"), state.velocity, coarse_grain(SPEED_STEPS));
    jtext_uint(jtext_key(text, "jumps"), state.jumps);
    jtext_float(jtext_key(text, "fade"), state.fade);
    jtext_float(jtext_key(text, "vignette"), state.vignette);
    jtext_bool(jtext_key(text, "falling"), state.falling);
    jtext_open(jtext_key(text, "anchored"), '[');
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        if (state.anchored[side])
            jtext_string(text, SIDES[side]);
    jtext_close(text, ']');
    if (state.arc_count > 0) {
        jtext_open(jtext_key(text, "teleport"), '{');
        write_points(jtext_key(text, "arc"), state.arc, state.arc_count);
        jtext_bool(jtext_key(text, "valid"), state.can_teleport);
        jtext_vec3(jtext_key(text, "to"), state.destination);
        write_body_name(jtext_key(text, "marker"), world, state.marker);
        jtext_close(text, '}');
    }
    jtext_close(text, '}');
}

static void write_panel(jtext *text, const tac_world *world, tac_player player)
{
    tac_panel_state state = TAC_DEF(tac_panel_state);
    if (!tac_panel_get_state(world, player, &state) || !state.open)
        return;
    jtext_open(jtext_key(text, "panel"), '{');
    jtext_pose(jtext_key(text, "pose"), state.pose);
    jtext_float(jtext_key(text, "scroll"), state.scroll);
    if (state.pointer != TAC_POINTER_NONE) {
        jtext_string(jtext_key(text, "hand"), SIDES[state.owner]);
        jtext_string(jtext_key(text, "pointer"), state.pointer == TAC_POINTER_TOUCH ? "touch" : "laser");
        jtext_pair(jtext_key(text, "cursor"), state.cursor[0], state.cursor[1]);
        jtext_float(jtext_key(text, "depth"), state.depth);
        jtext_bool(jtext_key(text, "pressed"), state.pressed);
    }
    jtext_close(text, '}');
}

static void write_measurements(jtext *text, const tac_world *world, tac_player player)
{
    tac_profile profile = TAC_DEF(tac_profile);
    tac_player_get_profile(world, player, &profile);
    const tac_player_def *def = tac_player_get_def(world, player);
    const struct {
        const char *key;
        float used, known;
    } lengths[] = {
        {"eye_height", profile.eye_height, def->eye_height},
        {"arm_length", profile.arm_length, def->arm_length},
        {"shoulder_width", profile.shoulder_width, def->shoulder_width},
        {"shoulder_drop", profile.shoulder_drop, def->shoulder_drop},
        {"hip_height", profile.hip_height, def->hip_height},
        {"shin_length", profile.shin_length, def->shin_length},
    };
    const size_t count = sizeof lengths / sizeof *lengths;
    jtext_open(jtext_key(text, "profile"), '{');
    for (size_t i = 0; i < count; i++)
        jtext_float(jtext_key(text, lengths[i].key), lengths[i].used);
    jtext_close(text, '}');
    jtext_open(jtext_key(text, "measured"), '[');
    for (size_t i = 0; i < count; i++)
        if (lengths[i].known > 0)
            jtext_string(text, lengths[i].key);
    jtext_close(text, ']');

    tac_calibration_state state = TAC_DEF(tac_calibration_state);
    if (!tac_calibration_get_state(world, player, &state) || state.step == TAC_CALIBRATION_NONE)
        return;
    jtext_open(jtext_key(text, "calibration"), '{');
    jtext_string(jtext_key(text, "step"), state.step == TAC_CALIBRATION_STRAIGHT ? "straight" : "circles");
    jtext_float(jtext_key(text, "progress"), state.progress);
    jtext_close(text, '}');
}

void frame_write_players(jtext *text, const tac_world *world, bool joints)
{
    jtext_open(text, '{');
    for (tac_player player = tac_player_next(world, (tac_player){0}); player.generation;
         player = tac_player_next(world, player)) {
        tac_player_state state = TAC_DEF(tac_player_state);
        tac_player_get_state(world, player, &state);
        jtext_open(jtext_key(text, tac_player_get_def(world, player)->name), '{');
        jtext_pose(jtext_key(text, "origin"), state.origin);
        if (state.has_head)
            jtext_pose_as(jtext_key(text, "head"), state.head, fine_grain(0, MARK_HEAD));
        else
            jtext_null(jtext_key(text, "head"));
        write_interactor(jtext_key(text, "interactor"), world, player, TAC_HEAD);
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            write_hand(jtext_key(text, SIDES[side]), world, player, side, joints);
        write_skeleton(jtext_key(text, "joints"), world, player);
        write_estimate(text, world, player);
        frame_write_avatar(text, world, player);
        write_locomotion(jtext_key(text, "locomotion"), world, player);
        write_panel(text, world, player);
        write_measurements(text, world, player);
        jtext_close(text, '}');
    }
    jtext_close(text, '}');
}
