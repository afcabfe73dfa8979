/* The characters of a frame, and the avatars that its players wear. */
#include "wire/frame_parts.h"
#include "wire/posed.h"

/* A fingertip this near a character's skin is reported. */
#define NEAR_SKIN 0.15f

enum {
    INDEX_TIP = 9,
    MOST_BONES = 64,
};

/* A bone's rounding adds to its parent's, but stays under a millimetre. Fingers are short, and can be coarser. */
static const jtext_grain BONE_GRAIN = {.steps = 4000, .turn_steps = 4096};
static const jtext_grain FINGER_GRAIN = {.steps = 4000, .turn_steps = 1024};
static const jtext_grain MARKING_GRAIN = {.steps = 1000};

void frame_write_bone(jtext *text, bone_writer *skeleton, tac_bone bone, tac_pose pose)
{
    tac_bone parent = tac_bone_parent(bone);
    while (parent != TAC_NO_BONE && !(skeleton->written >> parent & 1))
        parent = tac_bone_parent(parent);
    bool is_finger = (bone > TAC_BONE_LEFT_HAND && bone < TAC_BONE_RIGHT_SHOULDER) || bone > TAC_BONE_RIGHT_HAND;
    jtext_grain grain = is_finger ? FINGER_GRAIN : BONE_GRAIN;
    grain.anchor = parent == TAC_NO_BONE ? 0 : (uint8_t)(MARK_BONES + parent);

    /* A hand mustn't shake against what it holds, nor a head against its own eyes. */
    bool is_hand = bone == TAC_BONE_LEFT_HAND || bone == TAC_BONE_RIGHT_HAND;
    int end = bone == TAC_BONE_HEAD ? MARK_HEAD : MARK_HAND + (bone == TAC_BONE_LEFT_HAND ? TAC_LEFT : TAC_RIGHT);
    if (is_hand || bone == TAC_BONE_HEAD)
        grain = fine_grain(skeleton->is_players ? end : 0, 0);
    grain.mark = (uint8_t)(MARK_BONES + bone);
    jtext_pose_as(jtext_key(text, tac_bone_name(bone)), pose, grain);
    skeleton->written |= (uint64_t)1 << bone;
}

static void write_balance(jtext *text, const tac_world *world, tac_character character)
{
    tac_balance balance = TAC_DEF(tac_balance);
    if (!tac_character_get_balance(world, character, &balance))
        return;
    jtext_open(jtext_key(text, "balance"), '{');
    jtext_vec3_as(jtext_key(text, "capture"), balance.capture, MARKING_GRAIN);
    jtext_vec3_as(jtext_key(text, "pressure"), balance.pressure, MARKING_GRAIN);
    jtext_float_as(jtext_key(text, "upright_torque"), balance.upright_torque, FORCE_STEPS);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        jtext_open(jtext_key(text, SIDES[side]), '{');
        jtext_bool(jtext_key(text, "planted"), balance.planted[side]);
        jtext_open(jtext_key(text, "sole"), '[');
        for (int i = 0; i < 4; i++)
            jtext_vec3_as(text, balance.soles[side][i], MARKING_GRAIN);
        jtext_close(text, ']');
        jtext_close(text, '}');
    }
    jtext_close(text, '}');
}

static void write_doings(jtext *text, const tac_character_state *state)
{
    if (state->action[0])
        jtext_string(jtext_key(text, "action"), state->action);
    if (state->target[0])
        jtext_string(jtext_key(text, "target"), state->target);
    if (state->animation[0])
        jtext_string(jtext_key(text, "animation"), state->animation);
    jtext_open(jtext_key(text, "gestures"), '[');
    for (tac_gesture which = 0; tac_gesture_name(which); which++)
        if (state->gestures & TAC_GESTURE_BIT(which))
            jtext_string(text, tac_gesture_name(which));
    jtext_close(text, ']');
    jtext_float(jtext_key(text, "valence"), state->valence);
    jtext_float(jtext_key(text, "energy"), state->energy);
}

static void write_character(jtext *text, const tac_world *world, tac_character character)
{
    const tac_character_def *def = tac_character_get_def(world, character);
    const tac_avatar_info *avatar = tac_avatar_get_info(def->avatar);
    tac_character_state state = TAC_DEF(tac_character_state);
    tac_character_get_state(world, character, &state);
    jtext_open(jtext_key(text, def->name), '{');
    jtext_string(jtext_key(text, "mode"), tac_mode_name(state.mode));
    if (state.posture != TAC_RUNG_STANDING)
        jtext_string(jtext_key(text, "posture"), tac_rung_name(state.posture));
    if (state.surface[0])
        jtext_string(jtext_key(text, "surface"), state.surface);
    jtext_float(jtext_key(text, "mass"), state.mass);
    jtext_vec3_as(jtext_key(text, "centre"), state.centre, MARKING_GRAIN);
    jtext_vec3_as(jtext_key(text, "velocity"), state.velocity, coarse_grain(SPEED_STEPS));
    write_balance(text, world, character);
    jtext_string(jtext_key(text, "avatar"), avatar->asset);
    jtext_string(jtext_key(text, "skin"), avatar->skin);
    jtext_pose(jtext_key(text, "eyes"), state.eyes);
    jtext_bool(jtext_key(text, "moving"), state.moving);
    jtext_bool(jtext_key(text, "speaking"), state.speaking);
    jtext_bool(jtext_key(text, "playing"), state.playing);
    jtext_bool(jtext_key(text, "stasis"), state.stasis);
    jtext_bool(jtext_key(text, "hold_mode"), state.hold_mode);
    write_doings(text, &state);
    jtext_open(jtext_key(text, "poses"), '[');
    for (size_t i = 0; tac_character_get_pose_name(world, character, i); i++)
        jtext_string(text, tac_character_get_pose_name(world, character, i));
    jtext_close(text, ']');

    jtext_open(jtext_key(text, "joints"), '{');
    tac_pose pose;
    bone_writer skeleton = {0};
    for (tac_bone bone = 0; tac_bone_name(bone); bone++)
        if (tac_character_get_joint(world, character, bone, &pose))
            frame_write_bone(text, &skeleton, bone, pose);
    jtext_close(text, '}');

    jtext_open(jtext_key(text, "expressions"), '{');
    for (tac_expression expression = 0; tac_expression_name(expression); expression++) {
        float weight = tac_character_get_expression(world, character, expression);
        if (weight > 0)
            jtext_float(jtext_key(text, tac_expression_name(expression)), weight);
    }
    jtext_close(text, '}');
    frame_write_touches(text, world, character);
    jtext_close(text, '}');
}

#define FOR_EACH_CHARACTER(item, world)                                                                                \
    for (tac_character(item) = tac_character_next((world), (tac_character){0}); (item).generation;                     \
         (item) = tac_character_next((world), (item)))

void frame_write_characters(jtext *text, const tac_world *world)
{
    jtext_open(text, '{');
    FOR_EACH_CHARACTER(character, world)
        write_character(text, world, character);
    jtext_close(text, '}');
}

static void write_worn(jtext *text, const tac_world *world, tac_player player)
{
    tac_pose joints[MOST_BONES], rest;
    tac_worn_state worn = TAC_DEF(tac_worn_state);
    if (!tac_player_get_worn(world, player, &worn, joints, MOST_BONES))
        return;
    jtext_open(jtext_key(text, "avatar"), '{');
    jtext_string(jtext_key(text, "asset"), tac_avatar_get_info(worn.avatar)->asset);
    jtext_float(jtext_key(text, "scale"), worn.scale);
    jtext_open(jtext_key(text, "joints"), '{');
    bone_writer skeleton = {.is_players = true};
    for (tac_bone bone = 0; tac_bone_name(bone) && (int)bone < MOST_BONES; bone++)
        if (tac_avatar_get_rest(worn.avatar, bone, &rest))
            frame_write_bone(text, &skeleton, bone, joints[bone]);
    jtext_close(text, '}');
    jtext_open(jtext_key(text, "expressions"), '{');
    if (worn.blink > 0)
        jtext_float(jtext_key(text, tac_expression_name(TAC_EXPRESSION_BLINK)), worn.blink);
    jtext_close(text, '}');
    jtext_close(text, '}');
}

void frame_write_avatar(jtext *text, const tac_world *world, tac_player player)
{
    write_worn(text, world, player);
    tac_embodiment view = TAC_DEF(tac_embodiment);
    if (!tac_player_get_embodiment(world, player, &view))
        return;
    jtext_open(jtext_key(text, "embodied"), '{');
    jtext_string(jtext_key(text, "character"), tac_character_get_def(world, view.character)->name);
    jtext_vec3(jtext_key(text, "eyes"), view.eyes);
    jtext_open(jtext_key(text, "turn"), '[');
    const float turn[] = {view.turn.x, view.turn.y, view.turn.z, view.turn.w};
    for (int i = 0; i < 4; i++)
        jtext_float(text, turn[i]);
    jtext_close(text, ']');
    jtext_close(text, '}');
}

void frame_write_nearest_skin(jtext *text, const tac_world *world, const tac_hand_state *hand)
{
    tac_vec3 tip = posed_point(hand->pose, hand->joints[INDEX_TIP].position);
    tac_skin_hit nearest = {.distance = NEAR_SKIN}, hit = TAC_DEF(tac_skin_hit);
    const char *name = NULL;
    FOR_EACH_CHARACTER(character, world) {
        if (tac_character_probe(world, character, tip, &hit) && hit.distance < nearest.distance) {
            nearest = hit;
            name = tac_character_get_def(world, character)->name;
        }
    }
    if (!name)
        return;
    jtext_open(jtext_key(text, "skin"), '{');
    jtext_string(jtext_key(text, "character"), name);
    jtext_string(jtext_key(text, "region"), tac_region_name(nearest.region));
    jtext_float(jtext_key(text, "distance"), nearest.distance);
    jtext_vec3(jtext_key(text, "fingertip"), tip);
    jtext_close(text, '}');
}
