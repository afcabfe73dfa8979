#include "import/input.h"

#include "base/array.h"
#include "base/vecmath.h"
#include "import/values.h"
#include "rig/skeleton.h"

#include <string.h>

const char *const SIDE_NAMES[] = {[TAC_LEFT] = "left", [TAC_RIGHT] = "right", NULL};

static const char *const PLAYER_KEYS[] = {"head", "left", "right", "hands", "joints", NULL};
static const char *const HAND_KEYS[] = {"pose", "aim", "grip", "trigger", "stick", "buttons", "joints", NULL};

/* In the order of tac_button's bits. */
static const char *const BUTTONS[] = {"primary", "secondary", "stick", "menu", NULL};

enum {
    NAMED_BUTTONS = COUNT_OF(BUTTONS) - 1,
    MAX_BUTTONS = 32,
};

bool input_read_pose(const json_t *list, size_t first, tac_pose *pose, const location *at)
{
    float numbers[POSE_FLOATS];
    for (size_t i = 0; i < POSE_FLOATS; i++)
        if (!read_sample(json_array_get(list, first + i), AT_INDEX(at, first + i), &numbers[i]))
            return false;
    memcpy(pose, numbers, sizeof *pose);
    tac_vec3 p = pose->position;
    if (!pose_is_valid(*pose) || fmaxf(fabsf(p.x), fmaxf(fabsf(p.y), fabsf(p.z))) > MAX_POSITION)
        *pose = (tac_pose){0};
    return true;
}

/* Here and below, NULL is a key that was left out, and changes nothing. */
static bool read_pose(const json_t *json, tac_pose *pose, const location *at)
{
    if (json_is_null(json))
        *pose = (tac_pose){0};
    if (!json || json_is_null(json))
        return true;
    if (json_array_size(json) != POSE_FLOATS)
        return fail_expected(json, at, "[x, y, z, qx, qy, qz, qw] or null");
    return input_read_pose(json, 0, pose, at);
}

bool input_read_axis(const json_t *json, float low, float *value, const location *at)
{
    float sample = json_is_true(json) ? 1.0f : 0.0f;
    if (json && !json_is_boolean(json) && !read_sample(json, at, &sample))
        return false;
    if (json && !isnan(sample))
        *value = sample < low ? low : fminf(sample, 1);
    return true;
}

static bool read_stick(const json_t *json, float stick[2], const location *at)
{
    if (json_is_null(json))
        stick[0] = stick[1] = 0;
    else if (json && json_array_size(json) != 2)
        return fail_expected(json, at, "[right, forward]");
    return input_read_axis(json_array_get(json, 0), -1, &stick[0], AT_INDEX(at, 0)) &&
           input_read_axis(json_array_get(json, 1), -1, &stick[1], AT_INDEX(at, 1));
}

static bool read_buttons(const json_t *json, uint32_t *buttons, const location *at)
{
    if (!json)
        return true;
    if (json_is_number(json))
        return read_uint(json, at, buttons);
    if (!json_is_null(json) && !expect_list(json, at, MAX_BUTTONS))
        return false;
    *buttons = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *name = json_array_get(json, i);
        if (!json_is_string(name))
            return fail_expected(name, AT_INDEX(at, i), "a button's name");
        int bit = names_find(BUTTONS, json_string_value(name));
        if (bit < 0)
            warn_unknown(at, "button", json_string_value(name), BUTTONS);
        else
            *buttons |= 1U << bit;
    }
    return true;
}

static bool read_joints(const json_t *json, hand_values *hand, const location *at)
{
    if (!json)
        return true;
    hand->has_joints = !json_is_null(json);
    if (hand->has_joints && json_array_size(json) != TAC_HAND_JOINTS)
        return fail_expected(json, at, "a list of 25 poses, or null");
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!read_pose(json_array_get(json, i), &hand->joints[i], AT_INDEX(at, i)))
            return false;
        hand->has_joints = hand->has_joints && pose_is_valid(hand->joints[i]);
    }
    return true;
}

static bool read_hand(const json_t *json, hand_values *hand, const location *at)
{
    tac_hand_input *input = &hand->input;
    if (!json || json_is_null(json))
        return read_pose(json, &input->pose, at);
    if (!json_is_object(json))
        return fail_expected(json, at, "an object with a \"pose\", or null");
    warn_unknown_keys(json, at, HAND_KEYS);
    return read_pose(json_object_get(json, "pose"), &input->pose, AT_KEY(at, "pose")) &&
           read_pose(json_object_get(json, "aim"), &input->aim, AT_KEY(at, "aim")) &&
           input_read_axis(json_object_get(json, "grip"), 0, &input->grip, AT_KEY(at, "grip")) &&
           input_read_axis(json_object_get(json, "trigger"), 0, &input->trigger, AT_KEY(at, "trigger")) &&
           read_stick(json_object_get(json, "stick"), input->stick, AT_KEY(at, "stick")) &&
           read_buttons(json_object_get(json, "buttons"), &input->buttons, AT_KEY(at, "buttons")) &&
           read_joints(json_object_get(json, "joints"), hand, AT_KEY(at, "joints"));
}

/* Bare hands whose sides aren't given. They are all that are in sight, but for those that the entry names too. */
static bool read_unsided(const json_t *json, input_values *values, const location *at)
{
    if (!json)
        return true;
    if (!json_is_null(json) && !expect_list(json, at, 2))
        return false;
    values->hands[TAC_LEFT] = values->hands[TAC_RIGHT] = (hand_values){0};
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        hand_values hand = {0};
        if (!read_hand(item, &hand, AT_INDEX(at, i)))
            return false;
        if (!json_is_null(item) && !json_is_array(json_object_get(item, "joints")))
            return fail_expected(item, AT_INDEX(at, i), "a hand with \"joints\", which tell its side");
        tac_side side = hand.has_joints ? tac_hand_find_side(hand.joints) : TAC_NO_SIDE;
        if (side != TAC_NO_SIDE && !values->hands[side].has_joints)
            values->hands[side] = hand;
    }
    return true;
}

static bool read_body(const json_t *json, tac_pose joints[TAC_BODY_JOINTS], const location *at)
{
    if (json_is_null(json))
        memset(joints, 0, TAC_BODY_JOINTS * sizeof *joints);
    if (!json || json_is_null(json))
        return true;
    if (!json_is_object(json))
        return fail_expected(json, at, "an object of poses by bone name, or null");
    warn_unknown_keys(json, at, BONE_NAMES);
    for (int bone = 0; bone < TAC_BODY_JOINTS; bone++)
        if (!read_pose(json_object_get(json, BONE_NAMES[bone]), &joints[bone], AT_KEY(at, BONE_NAMES[bone])))
            return false;
    return true;
}

bool input_read(const json_t *json, input_values *values, const location *at)
{
    bool lost = json_is_null(json);
    if (!lost && !expect_object(json, at))
        return false;
    warn_unknown_keys(json, at, PLAYER_KEYS);
    if (!read_unsided(json_object_get(json, "hands"), values, AT_KEY(at, "hands")) ||
        !read_body(lost ? json : json_object_get(json, "joints"), values->joints, AT_KEY(at, "joints")))
        return false;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        const char *key = SIDE_NAMES[side];
        if (!read_hand(lost ? json : json_object_get(json, key), &values->hands[side], AT_KEY(at, key)))
            return false;
    }
    return read_pose(lost ? json : json_object_get(json, "head"), &values->head, AT_KEY(at, "head"));
}

tac_input input_view(input_values *values)
{
    tac_input view = TAC_DEF(tac_input, .head = values->head);
    for (int bone = 0; bone < TAC_BODY_JOINTS; bone++)
        view.joints = pose_is_valid(values->joints[bone]) ? values->joints : view.joints;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        hand_values *hand = &values->hands[side];
        hand->input.struct_size = sizeof hand->input;
        hand->input.joints = hand->has_joints ? hand->joints : NULL;
        view.hands[side] = pose_is_valid(hand->input.pose) ? &hand->input : NULL;
    }
    return view;
}

static json_t *write_pose(const tac_pose *pose)
{
    return pose_is_valid(*pose) ? write_floats(pose, POSE_FLOATS) : json_null();
}

static json_t *write_buttons(uint32_t buttons)
{
    if (buttons >> NAMED_BUTTONS)
        return json_integer(buttons);
    json_t *names = json_array();
    for (int bit = 0; bit < NAMED_BUTTONS; bit++)
        if (buttons & 1U << bit)
            names = with_item(names, json_string(BUTTONS[bit]));
    return names;
}

static json_t *write_joints(const tac_pose *joints)
{
    json_t *list = joints ? json_array() : json_null();
    for (int i = 0; joints && i < TAC_HAND_JOINTS; i++)
        list = with_item(list, write_pose(&joints[i]));
    return list;
}

static json_t *write_hand(const tac_hand_input *hand)
{
    if (!hand || !pose_is_valid(hand->pose))
        return json_null();
    json_t *json = with_key(json_object(), "pose", write_pose(&hand->pose));
    json = with_key(json, "aim", write_pose(&hand->aim));
    json = with_key(json, "grip", write_float(hand->grip));
    json = with_key(json, "trigger", write_float(hand->trigger));
    json = with_key(json, "stick", write_floats(hand->stick, 2));
    json = with_key(json, "buttons", write_buttons(hand->buttons));
    return with_key(json, "joints", write_joints(hand->joints));
}

static json_t *write_body(const tac_pose *joints)
{
    bool any = false;
    for (int bone = 0; joints && bone < TAC_BODY_JOINTS; bone++)
        any = any || pose_is_valid(joints[bone]);
    json_t *json = any ? json_object() : json_null();
    for (int bone = 0; any && bone < TAC_BODY_JOINTS; bone++)
        json = with_key(json, BONE_NAMES[bone], write_pose(&joints[bone]));
    return json;
}

json_t *input_write(const tac_input *input)
{
    json_t *json = with_key(json_object(), "head", write_pose(&input->head));
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        json = with_key(json, SIDE_NAMES[side], write_hand(input->hands[side]));
    return with_key(json, "joints", write_body(input->joints));
}
