/* An avatar's expressions, and how its eyes follow a gaze. */
#include "import/avatar/reading.h"

#include <string.h>

/* VRM 0.x's presets, by tac_expression. It has none for surprise. */
static const char *const OLD_PRESETS[EXPRESSIONS + 1] = {
    "joy", "angry", "sorrow",  "fun",     "surprised", "a",        "i",        "u",         "e",
    "o",   "blink", "blink_l", "blink_r", "lookup",    "lookdown", "lookleft", "lookright",
};

static const char *const OLD_MAPS[GAZE_WAYS] = {"lookAtHorizontalInner", "lookAtHorizontalOuter", "lookAtVerticalDown",
                                                "lookAtVerticalUp"};
static const char *const NEW_MAPS[GAZE_WAYS] = {"rangeMapHorizontalInner", "rangeMapHorizontalOuter",
                                                "rangeMapVerticalDown", "rangeMapVerticalUp"};

typedef struct expression_list {
    bool presets[EXPRESSIONS];
    const char *own[AVATAR_MAX_EXPRESSIONS + 1];
    size_t own_count;
} expression_list;

/* Exporters list every preset, even those that change nothing. */
static bool does_anything(const json_t *expression)
{
    static const char *const binds[] = {"binds", "materialValues", "morphTargetBinds", "materialColorBinds",
                                        "textureTransformBinds"};
    for (size_t i = 0; i < COUNT_OF(binds); i++)
        if (json_array_size(json_object_get(expression, binds[i])) > 0)
            return true;
    return false;
}

static void add(expression_list *list, const json_t *expression, int preset, const char *name)
{
    if (!does_anything(expression))
        return;
    preset = preset >= 0 ? preset : names_find(EXPRESSION_NAMES, name);
    if (preset >= 0)
        list->presets[preset] = true;
    else if (name && name[0] && list->own_count < AVATAR_MAX_EXPRESSIONS && names_find(list->own, name) < 0)
        list->own[list->own_count++] = name;
}

static void list_old(expression_list *list, const json_t *vrm)
{
    const json_t *groups = json_object_get(json_object_get(vrm, "blendShapeMaster"), "blendShapeGroups");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        const char *preset = json_string_value(json_object_get(group, "presetName"));
        bool neutral = preset && strcmp(preset, "neutral") == 0;
        add(list, group, names_find(OLD_PRESETS, preset),
            neutral ? preset : json_string_value(json_object_get(group, "name")));
    }
}

static void list_new(expression_list *list, const json_t *vrm, const char *kind)
{
    json_t *all = json_object_get(json_object_get(vrm, "expressions"), kind);
    for (void *it = json_object_iter(all); it; it = json_object_iter_next(all, it))
        add(list, json_object_iter_value(it), -1, json_object_iter_key(it));
}

static bool read_expressions(avatar_reading *reading)
{
    expression_list list = {0};
    if (reading->is_old) {
        list_old(&list, reading->vrm);
    } else {
        list_new(&list, reading->vrm, "preset");
        list_new(&list, reading->vrm, "custom");
    }
    tac_avatar_info *info = &reading->out->info;
    const char **names = avatar_allocate(reading, EXPRESSIONS + list.own_count, sizeof *names);
    if (!names)
        return false;
    info->expressions = names;
    for (int i = 0; i < EXPRESSIONS; i++)
        if (list.presets[i])
            names[info->expression_count++] = EXPRESSION_NAMES[i];
    for (size_t i = 0; i < list.own_count; i++) {
        names[info->expression_count] = avatar_keep_text(reading, list.own[i]);
        if (!names[info->expression_count++])
            return false;
    }
    return true;
}

static const json_t *blink_binds(const avatar_reading *reading)
{
    if (!reading->is_old) {
        const json_t *presets = json_object_get(json_object_get(reading->vrm, "expressions"), "preset");
        return json_object_get(json_object_get(presets, "blink"), "morphTargetBinds");
    }
    const json_t *groups = json_object_get(json_object_get(reading->vrm, "blendShapeMaster"), "blendShapeGroups");
    for (size_t i = 0; i < json_array_size(groups) && i < AVATAR_MAX_EXPRESSIONS; i++) {
        const json_t *group = json_array_get(groups, i);
        if (names_find(OLD_PRESETS, json_string_value(json_object_get(group, "presetName"))) == TAC_EXPRESSION_BLINK)
            return json_object_get(group, "binds");
    }
    return NULL;
}

size_t vrm_find_blinks(const avatar_reading *reading, uint32_t node, uint32_t targets[AVATAR_MAX_BLINKS])
{
    const size_t most_binds = 64;
    const json_t *binds = blink_binds(reading);
    uint32_t mesh = gltf_index(json_object_get(gltf_item(&reading->file, "nodes", node), "mesh"));
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(binds) && i < most_binds && count < AVATAR_MAX_BLINKS; i++) {
        const json_t *bind = json_array_get(binds, i);
        if (gltf_index(json_object_get(bind, reading->is_old ? "mesh" : "node")) == (reading->is_old ? mesh : node))
            targets[count++] = gltf_index(json_object_get(bind, "index"));
    }
    return count;
}

static float number_or(const json_t *object, const char *key, float usual, float most)
{
    const json_t *json = json_object_get(object, key);
    return json_is_number(json) ? (float)fmin(fmax(json_number_value(json), 0), most) : usual;
}

static void read_gaze(const avatar_reading *reading, gaze_map *gaze)
{
    bool old = reading->is_old;
    const json_t *json = json_object_get(reading->vrm, old ? "firstPerson" : "lookAt");
    const char *type = json_string_value(json_object_get(json, old ? "lookAtTypeName" : "type"));
    gaze->by_expression = type && strcmp(type, old ? "BlendShape" : "expression") == 0;
    for (int way = 0; way < GAZE_WAYS; way++) {
        const json_t *map = json_object_get(json, (old ? OLD_MAPS : NEW_MAPS)[way]);
        const char *output = old ? "yRange" : "outputScale";

        /* An input range of zero means all or nothing, and mustn't be divided by. */
        gaze->input[way] = fmaxf(number_or(map, old ? "xRange" : "inputMaxValue", 90, 180), 0.01f) * DEGREES;
        gaze->output[way] =
            gaze->by_expression ? number_or(map, output, 1, 180) : number_or(map, output, 10, 180) * DEGREES;
    }
}

bool avatar_read_face(avatar_reading *reading)
{
    read_gaze(reading, &reading->out->gaze);
    return read_expressions(reading);
}
