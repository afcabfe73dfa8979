#include "import/animation.h"

#include "base/error.h"
#include "base/sized.h"
#include "base/text.h"
#include "base/vecmath.h"
#include "import/rows.h"
#include "import/syntax.h"

#include <string.h>

#define ANIMATION_VERSION 1

/* The least that they take to leave their posture, and to go from one keyframe to the next. */
#define LEAD_IN_SECONDS 0.4f
#define SHORTEST_SPAN 0.05f

/* In degrees. */
#define HIGHEST_ARM 180
#define FINGERS_AT_EASE 18

enum {
    PHRASE_SIZE = 250,
};

/* Whoever wrote it may be a model, which learns of a slip only from an error. */
static bool expect_keys(const json_t *json, const location *at, const char *what, const char *const *known)
{
    if (!expect_object(json, at))
        return false;
    for (void *it = json_object_iter((json_t *)json); it; it = json_object_iter_next((json_t *)json, it)) {
        char shown[TAC_NAME_SIZE], choices[PHRASE_SIZE];
        if (names_find(known, json_object_iter_key(it)) >= 0)
            continue;
        text_copy(shown, sizeof shown, json_object_iter_key(it));
        names_join(known, choices, sizeof choices);
        return fail_at(at, "has no %s \"%s\": use %s", what, shown, choices);
    }
    return true;
}

static bool read_within(const json_t *json, const location *at, schema_key range, float *value)
{
    return read_float(json, at, value) &&
           ((*value >= range.low && *value <= range.high) || schema_fail_range(&range, *value, at));
}

/* ---- One keyframe ---- */

/* A bone of an arm takes those below it along: an arm that is raised is straight, unless its elbow is given too. */
static void take_bone(keyframe *key, tac_bone bone)
{
    if (bone == TAC_BONE_SPINE || bone == TAC_BONE_HEAD)
        key->absorbed = 1;
    tac_side side = bone_side(bone);
    if (side == TAC_NO_SIDE)
        return;
    for (int i = (int)bone - (int)bone_on(side, TAC_BONE_LEFT_UPPER_ARM); i >= 0 && i < 3; i++)
        key->sides[side].shares[i] = 1;
}

static bool read_bone(const json_t *json, const location *at, tac_bone bone, keyframe *key)
{
    const char *names[KEYFRAME_NUMBERS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; named_angle_at(i); i++) {
        const tac_joint_angle *angle = tac_joint_angle_at(i);
        if (angle->bone != bone)
            continue;
        names[count++] = angle->name;
        const json_t *given = json_object_get(json, angle->name);
        schema_key range = {RANGE((float)angle->low_degrees, (float)angle->high_degrees, "degrees")};
        float value;
        if (given && !read_within(given, AT_KEY(at, angle->name), range, &value))
            return false;
        if (given)
            keyframe_set(key, named_angle_at(i)->offset, value);
    }
    take_bone(key, bone);
    return expect_keys(json, at, "angle", names);
}

static bool read_degrees(const json_t *json, const location *at, keyframe *key)
{
    const char *names[KEYFRAME_NUMBERS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; named_angle_at(i); i++) {
        tac_bone bone = tac_joint_angle_at(i)->bone;
        if (i > 0 && bone == tac_joint_angle_at(i - 1)->bone)
            continue;
        names[count++] = BONE_NAMES[bone];
        const json_t *given = json_object_get(json, BONE_NAMES[bone]);
        if (given && !read_bone(given, AT_KEY(at, BONE_NAMES[bone]), bone, key))
            return false;
    }
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        float raised = hypotf(key->sides[side].arm.forward, key->sides[side].arm.out);
        if (raised > HIGHEST_ARM)
            return fail_at(AT_KEY(at, BONE_NAMES[bone_on(side, TAC_BONE_LEFT_UPPER_ARM)]),
                           "\"forward\" and \"out\" together must raise it from 0 to %d degrees, but raise it %.0f",
                           HIGHEST_ARM, ceilf(raised));
    }
    return expect_keys(json, at, "bone", names);
}

static bool read_expressions(const json_t *json, const location *at, keyframe *key)
{
    for (int i = 0; i < EXPRESSIONS; i++) {
        const json_t *given = json_object_get(json, EXPRESSION_NAMES[i]);
        if (given &&
            !read_within(given, AT_KEY(at, EXPRESSION_NAMES[i]), (schema_key){.high = 1}, &key->expressions[i]))
            return false;
    }
    return expect_keys(json, at, "expression", EXPRESSION_NAMES);
}

/* `key` comes as the one before, so that what is left out stays as it was. */
static bool read_keyframe(const json_t *json, const location *at, keyframe *key)
{
    const json_t *degrees = json_object_get(json, "degrees"), *expressions = json_object_get(json, "expressions");
    return expect_keys(json, at, "key", NAMES("time", "degrees", "expressions")) &&
           read_within(json_object_get(json, "time"), AT_KEY(at, "time"),
                       (schema_key){RANGE(0, TAC_MAX_ANIMATION_SECONDS, "s")}, &key->time) &&
           (!degrees || read_degrees(degrees, AT_KEY(at, "degrees"), key)) &&
           (!expressions || read_expressions(expressions, AT_KEY(at, "expressions"), key));
}

/* ---- The whole ---- */

static float least_span(const keyframe *from, const keyframe *to)
{
    float seconds = SHORTEST_SPAN;
    for (size_t i = 0; named_angle_at(i); i++) {
        const named_angle *angle = named_angle_at(i);
        seconds =
            fmaxf(seconds, fabsf(keyframe_get(to, angle->offset) - keyframe_get(from, angle->offset)) / angle->fastest);
    }
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        if (to->sides[side].shares[0] > from->sides[side].shares[0] ||
            to->sides[side].shares[1] > from->sides[side].shares[1])
            seconds = fmaxf(seconds, LEAD_IN_SECONDS);
    return seconds;
}

/* What is faster than a body goes takes longer, and puts off the rest. */
static void slow_down(keyframes *made)
{
    float delay = 0;
    for (keyframe *key = made->keys + 1; key < made->keys + made->count; key++) {
        float earliest = fmaxf(key[-1].time + least_span(key - 1, key), LEAD_IN_SECONDS);
        delay = fmaxf(delay, earliest - key->time);
        key->time += delay;
    }
}

/* An arm goes straight from the posture to its first angles, and not by way of hanging. */
static void fill_back(keyframes *made)
{
    for (uint32_t i = made->count - 1; i > 0; i--) {
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
            keyed_side *before = &made->keys[i - 1].sides[side];
            if (before->shares[2] == 0)
                before->arm = made->keys[i].sides[side].arm;
        }
    }
}

static bool read_animation(const json_t *json, const location *at, char name[TAC_NAME_SIZE], keyframes *made)
{
    const json_t *title = json_object_get(json, "name"), *list = json_object_get(json, "keyframes");
    const location *in_list = AT_KEY(at, "keyframes");
    if (!expect_object(json, at) ||
        !expect_version(json_object_get(json, "version"), AT_KEY(at, "version"), ANIMATION_VERSION) ||
        !expect_keys(json, at, "key", NAMES("name", "keyframes", "version")))
        return false;
    if (!json_is_string(title))
        return fail_expected(title, AT_KEY(at, "name"), "a string");
    if (!check_text(json_string_value(title), TAC_NAME_SIZE, AT_KEY(at, "name")) ||
        !expect_list(list, in_list, TAC_MAX_KEYFRAMES))
        return false;
    if (json_array_size(list) == 0)
        return fail_at(in_list, "is empty");
    text_copy(name, TAC_NAME_SIZE, json_string_value(title));

    *made = (keyframes){.count = (uint32_t)json_array_size(list) + 1};
    made->keys[0].sides[TAC_LEFT].arm.curl = made->keys[0].sides[TAC_RIGHT].arm.curl = FINGERS_AT_EASE;
    for (size_t i = 0; i + 1 < made->count; i++) {
        keyframe *key = &made->keys[i + 1];
        *key = key[-1];
        if (!read_keyframe(json_array_get(list, i), AT_INDEX(in_list, i), key))
            return false;
        if (i > 0 && key->time <= key[-1].time)
            return fail_at(AT_KEY(AT_INDEX(in_list, i), "time"), "must be later than the keyframe before, at %g s",
                           key[-1].time);
    }
    slow_down(made);
    fill_back(made);
    return true;
}

bool animation_check(const json_t *json, const location *at)
{
    char name[TAC_NAME_SIZE];
    keyframes made;
    return read_animation(json, at, name, &made);
}

bool animation_parse(const char *text, size_t size, char name[TAC_NAME_SIZE], keyframes *made, tac_error *error)
{
    document in = {.options.name = "animation", .error = error};
    if (size > TAC_MAX_ANIMATION_SIZE)
        return refuse_at(AT_ROOT(&in), TAC_ERROR_LIMIT, "is longer than %d bytes", TAC_MAX_ANIMATION_SIZE);
    json_t *json = syntax_parse(text ? text : "", text ? size : 0, &in);
    bool ok = json && read_animation(json, AT_ROOT(&in), name, made);
    json_decref(json);
    return ok;
}

bool tac_animation_check(const char *json, size_t size, tac_animation_info *info, tac_error *error)
{
    tac_animation_info whole = {0};
    keyframes made = {.count = 1};
    if (!animation_parse(json, size, whole.name, &made, error))
        return false;
    whole.seconds = made.keys[made.count - 1].time;
    whole.keyframe_count = made.count - 1;
    return !info || sized_write(info, &whole, sizeof whole) ||
           error_set(error, TAC_ERROR_INVALID, "the info has no struct_size: make it with TAC_DEF");
}
