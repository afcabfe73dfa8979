#include "import/iwer.h"

#include "base/vecmath.h"
#include "import/values.h"

enum {
    MAX_SOURCES = 1024,
    AFTER_POSE = 1 + POSE_FLOATS,   /* a frame and a source both start with a number and a pose */
    JOINT_FLOATS = POSE_FLOATS + 1, /* the last is a radius */
    BUTTON_VALUE = 2,               /* a button is [pressed, touched, value] */
};

/* The xr-standard gamepad. */
enum {
    PAD_SELECT = 0,
    PAD_SQUEEZE = 1,
    PAD_STICK = 3,
    PAD_PRIMARY = 4,
    PAD_SECONDARY = 5,
    PAD_STICK_X = 2,
    PAD_STICK_Y = 3,
};

bool iwer_recognise(const json_t *json)
{
    return json_object_get(json, "schema") && json_object_get(json, "frames");
}

bool iwer_check_outline(const json_t *json, const location *root)
{
    const json_t *sources = json_object_get(json, "schema"), *frames = json_object_get(json, "frames");
    const location *at = AT_KEY(root, "schema");
    if (!expect_list(sources, at, MAX_SOURCES) || !expect_list(frames, AT_KEY(root, "frames"), SIZE_MAX))
        return false;
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const json_t *entry = json_array_get(sources, i);
        if (!json_is_number(json_array_get(entry, 0)) || !json_is_object(json_array_get(entry, 1)))
            return fail_expected(entry, AT_INDEX(at, i), "[an id, an input source]");
    }
    return true;
}

static const json_t *find_source(const json_t *sources, const json_t *id)
{
    for (size_t i = 0; json_is_number(id) && i < json_array_size(sources); i++) {
        const json_t *entry = json_array_get(sources, i);
        if (json_number_value(json_array_get(entry, 0)) == json_number_value(id))
            return json_array_get(entry, 1);
    }
    return NULL;
}

static bool has(const json_t *source, const char *key)
{
    return json_is_true(json_object_get(source, key));
}

static bool read_joints(const json_t *list, hand_values *hand, const location *at)
{
    if (json_array_size(list) != (size_t)TAC_HAND_JOINTS * JOINT_FLOATS)
        return fail_expected(list, at, "8 numbers for each of 25 joints");
    tac_pose ray = hand->input.aim;
    hand->has_joints = pose_is_valid(ray);
    for (size_t i = 0; i < TAC_HAND_JOINTS; i++) {
        tac_pose from_ray;
        if (!input_read_pose(list, i * JOINT_FLOATS, &from_ray, at))
            return false;
        hand->has_joints = hand->has_joints && pose_is_valid(from_ray);
        hand->joints[i] = pose_mul(pose_normalize(ray), pose_normalize(from_ray));
    }
    return true;
}

/* A gamepad lists its buttons, then its axes. One that it lacks is at rest. */
static bool read_gamepad(const json_t *pad, const json_t *source, tac_hand_input *hand, const location *at)
{
    if (!json_is_array(pad))
        return fail_expected(pad, at, "a gamepad's buttons and axes");
    double stated = json_number_value(json_object_get(source, "numButtons"));
    size_t buttons = (size_t)fmin(fmax(stated, 0), (double)json_array_size(pad));
    float values[PAD_SECONDARY + 1] = {0};
    for (size_t i = 0; i < buttons && i <= PAD_SECONDARY; i++) {
        const json_t *button = json_array_get(pad, i);
        if (!json_is_null(button) && json_array_size(button) <= BUTTON_VALUE)
            return fail_expected(button, AT_INDEX(at, i), "[pressed, touched, value]");
        if (!input_read_axis(json_array_get(button, BUTTON_VALUE), 0, &values[i], AT_INDEX(at, i)))
            return false;
    }
    if (has(source, "hasHand")) {
        hand->grip = values[PAD_SELECT];
        return true;
    }
    hand->grip = values[PAD_SQUEEZE];
    hand->trigger = values[PAD_SELECT];
    hand->buttons = (values[PAD_PRIMARY] > 0.5f ? TAC_BUTTON_PRIMARY : 0) |
                    (values[PAD_SECONDARY] > 0.5f ? TAC_BUTTON_SECONDARY : 0) |
                    (values[PAD_STICK] > 0.5f ? TAC_BUTTON_STICK : 0);
    size_t x = buttons + PAD_STICK_X, y = buttons + PAD_STICK_Y;
    float back = 0;
    bool ok = input_read_axis(json_array_get(pad, x), -1, &hand->stick[0], AT_INDEX(at, x)) &&
              input_read_axis(json_array_get(pad, y), -1, &back, AT_INDEX(at, y));
    hand->stick[1] = 0 - back;
    return ok;
}

static bool read_source(const json_t *entry, const json_t *sources, input_values *values, const location *at)
{
    const json_t *source = find_source(sources, json_array_get(entry, 0));
    if (!source)
        return fail_at(at, "doesn't start with an id from \"schema\"");
    int side = names_find(SIDE_NAMES, json_string_value(json_object_get(source, "handedness")));
    /* A gaze, or the passing ray of a pinch, is no hand. */
    if (side < 0 || !(has(source, "hasGrip") || has(source, "hasHand")))
        return true;

    hand_values *hand = &values->hands[side];
    *hand = (hand_values){0};
    if (!input_read_pose(entry, 1, &hand->input.aim, at))
        return false;
    hand->input.pose = hand->input.aim;
    size_t grip = AFTER_POSE, joints = grip + has(source, "hasGrip"), pad = joints + has(source, "hasHand");
    return (!has(source, "hasGrip") ||
            input_read_pose(json_array_get(entry, grip), 0, &hand->input.pose, AT_INDEX(at, grip))) &&
           (!has(source, "hasHand") || read_joints(json_array_get(entry, joints), hand, AT_INDEX(at, joints))) &&
           (!has(source, "hasGamepad") ||
            read_gamepad(json_array_get(entry, pad), source, &hand->input, AT_INDEX(at, pad)));
}

bool iwer_read_frame(const json_t *json, const json_t *frame, size_t index, double *time, input_values *values,
                     const location *root)
{
    const json_t *frames = json_object_get(json, "frames");
    const location *list = AT_KEY(root, "frames"), *at = AT_INDEX(list, index);
    if (json_array_size(frame) < AFTER_POSE)
        return fail_expected(frame, at, "a time and the head's pose, and then the input sources");

    double milliseconds;
    *values = (input_values){0};
    if (!read_double(json_array_get(frame, 0), AT_INDEX(at, 0), &milliseconds) ||
        !input_read_pose(frame, 1, &values->head, at))
        return false;
    *time = (milliseconds - json_number_value(json_array_get(json_array_get(frames, 0), 0))) / 1000;
    for (size_t i = AFTER_POSE; i < json_array_size(frame); i++)
        if (!read_source(json_array_get(frame, i), json_object_get(json, "schema"), values, AT_INDEX(at, i)))
            return false;
    return true;
}
