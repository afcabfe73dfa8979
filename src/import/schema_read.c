/* Reading checks types and builds a loose struct, as a caller might have; schema_copy then checks the values. */
#include "import/schema.h"

#include "base/array.h"
#include "base/vecmath.h"
#include "import/files.h"
#include "import/syntax.h"
#include "import/values.h"
#include "tactus/consent.h"

#include <string.h>

enum {
    PHRASE_SIZE = 300,
};

/* The pieces of the loose struct. Its strings belong to the JSON. */
typedef struct piece_list {
    ARRAY(void *) memory;
    ARRAY(held_asset) assets;
} piece_list;

typedef struct name_list {
    const char *items[SCHEMA_MAX_NAMES + 1];
    size_t count;
} name_list;

static bool read_struct(const schema *type, const json_t *json, void *loose, const char *const *others,
                        piece_list *pieces, const location *at);

static void *add_piece(piece_list *pieces, size_t count, size_t size, const location *at)
{
    void *piece = calloc(count, size);
    if (piece && array_push(&pieces->memory, piece))
        return piece;
    free(piece);
    fail_memory(at);
    return NULL;
}

static void add_name(name_list *names, const char *name)
{
    if (name && names->count < SCHEMA_MAX_NAMES)
        names->items[names->count++] = name;
}

/* In a struct zero is the default, but in a file it is zero. */
static bool read_scalar(const schema_key *key, const json_t *json, void *member, const location *at)
{
    if (key->type == KEY_UINT)
        return read_uint(json, at, member) &&
               (*(uint32_t *)member > 0 || key->low == 0 || schema_fail_range(key, 0, at));
    float *value = member;
    if (!read_float(json, at, value))
        return false;
    if (*value != 0)
        return true;
    if (!(key->flags & KEY_OR_ZERO))
        return key->fallback == 0 || schema_fail_range(key, 0, at);
    *value = TAC_ZERO;
    return true;
}

static bool read_set(const schema_key *key, const json_t *json, uint64_t *bits, const location *at)
{
    if (!json_is_array(json))
        return fail_expected(json, at, "a list of names");
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        int bit = names_find(key->names, json_string_value(item));
        if (bit < 0 && json_is_string(item))
            return fail_at(AT_INDEX(at, i), "unknown name \"%s\"; the nearest known one is \"%s\"",
                           json_string_value(item), names_nearest(key->names, json_string_value(item)));
        if (bit < 0)
            return fail_expected(item, AT_INDEX(at, i), "a name");
        *bits |= (uint64_t)1 << (unsigned)bit;
    }
    return true;
}

static bool read_pose(const json_t *json, tac_pose *pose, const location *at)
{
    size_t count = json_array_size(json);
    if (count != 3 && count != POSE_FLOATS)
        return fail_expected(json, at, "[x, y, z] or [x, y, z, qx, qy, qz, qw]");
    *pose = POSE_IDENTITY;
    return read_floats(json, at, pose, count) &&
           (pose_is_valid(*pose) || fail_at(at, "its quaternion is no rotation; [0, 0, 0, 1] leaves it unturned"));
}

static bool read_target(const schema_key *key, const json_t *json, void *loose, piece_list *pieces, const location *at)
{
    member_set_pointer(loose, key->offset, json_string_value(json));
    if (!json_is_array(json))
        return json_is_string(json) || fail_expected(json, at, "a name, or [x, y, z]");
    tac_vec3 *point = add_piece(pieces, 1, sizeof *point, at);
    member_set_pointer(loose, key->count_offset, point);
    return point && read_floats(json, at, point, 3);
}

static bool read_json(const schema_key *key, const json_t *json, void *loose, piece_list *pieces, const location *at)
{
    byte_array text = {0};
    if (!syntax_dump(json, &text) || !array_push(&text, '\0') || !array_push(&pieces->memory, text.items)) {
        array_free(&text);
        return fail_memory(at);
    }
    member_set_pointer(loose, key->offset, text.items);
    return true;
}

static bool read_inner(const schema_key *key, const json_t *json, void *loose, piece_list *pieces, const location *at)
{
    void *inner = add_piece(pieces, 1, key->inner->size, at);
    member_set_pointer(loose, key->offset, inner);
    return inner && read_struct(key->inner, json, inner, NULL, pieces, at);
}

static bool read_array(const schema_key *key, const json_t *json, void *loose, piece_list *pieces, const location *at)
{
    if (!expect_list(json, at, key->count))
        return false;
    size_t count = json_array_size(json);
    if (count == 0)
        return true;
    size_t item_size = key->type == KEY_POINTS ? sizeof(tac_vec3) : key->inner->size;
    char *items = add_piece(pieces, count, item_size, at);
    member_set_pointer(loose, key->offset, items);
    memcpy((char *)loose + key->count_offset, &count, sizeof count);
    for (size_t i = 0; items && i < count; i++) {
        const json_t *item = json_array_get(json, i);
        if (key->type == KEY_POINTS
                ? !read_floats(item, AT_INDEX(at, i), items + i * item_size, 3)
                : !read_struct(key->inner, item, items + i * item_size, NULL, pieces, AT_INDEX(at, i)))
            return false;
    }
    return items != NULL;
}

static bool read_wrapped(const schema_key *key, const json_t *json, void *loose, piece_list *pieces, const location *at)
{
    const json_t *list = json_object_get(json, key->wrapper);
    if (!list)
        return read_inner(key, json, loose, pieces, at);
    warn_unknown_keys(json, at, (const char *[]){key->wrapper, NULL});
    return read_array(key, list, loose, pieces, AT_KEY(at, key->wrapper));
}

bool schema_read_file(const json_t *json, const location *at)
{
    char path[PATH_MAX];
    return file_read_path(json, path, at) &&
           refuse_at(at, TAC_ERROR_UNSUPPORTED, "this version of Tactus can't load such a file: \"%s\"", path);
}

static bool read_asset(const schema_key *key, const json_t *json, void *loose, piece_list *pieces, const location *at)
{
    if (!array_reserve(&pieces->assets, pieces->assets.count + 1))
        return fail_memory(at);
    const void *asset = asset_read(key->asset, json, at);
    member_set_pointer(loose, key->offset, asset);
    return asset && array_push(&pieces->assets, (held_asset){.kind = key->asset, .asset = asset});
}

static bool read_names(const json_t *json, tac_audience *audience, piece_list *pieces, const location *at)
{
    if (!expect_list(json, at, TAC_MAX_EXCEPTIONS))
        return false;
    audience->except_count = json_array_size(json);
    const char **names = (const char **)add_piece(pieces, audience->except_count + 1, sizeof *names, at);
    audience->except = names;
    for (size_t i = 0; names && i < audience->except_count; i++) {
        names[i] = json_string_value(json_array_get(json, i));
        if (!names[i])
            return fail_expected(json_array_get(json, i), AT_INDEX(at, i), "a player's name");
    }
    return names != NULL;
}

static bool read_audience(const json_t *json, tac_audience *audience, piece_list *pieces, const location *at)
{
    const json_t *except = json_object_get(json, "except");
    audience->who = except ? TAC_WHO_EVERYBODY : TAC_WHO_NOBODY;
    if (except) {
        warn_unknown_keys(json, at, (const char *[]){"except", NULL});
        return read_names(except, audience, pieces, AT_KEY(at, "except"));
    }
    if (json_is_array(json))
        return read_names(json, audience, pieces, at);
    int word = names_find((const char *[]){"nobody", "everybody", NULL}, json_string_value(json));
    audience->who = word == 1 ? TAC_WHO_EVERYBODY : TAC_WHO_NOBODY;
    return word >= 0 || fail_expected(json, at, "\"nobody\", \"everybody\", a list of names, or {\"except\": [names]}");
}

static bool read_key(const schema_key *key, const json_t *json, void *loose, piece_list *pieces, const location *at)
{
    void *member = (char *)loose + key->offset;
    switch (key->type) {
    case KEY_FLOAT:
    case KEY_UINT:
        return read_scalar(key, json, member, at);
    case KEY_FLOATS:
        return read_floats(json, at, member, key->count);
    case KEY_BOOL:
        return read_bool(json, at, member);
    case KEY_NOT:
        if (!read_bool(json, at, member))
            return false;
        *(bool *)member = json_is_false(json);
        return true;
    case KEY_ENUM:
        return read_choice(json, at, key->names, member);
    case KEY_SET:
        return read_set(key, json, member, at);
    case KEY_POSE:
        return read_pose(json, member, at);
    case KEY_TEXT:
    case KEY_COLOR:
        member_set_pointer(loose, key->offset, json_string_value(json));
        return json_is_string(json) || fail_expected(json, at, "a string");
    case KEY_JSON:
        return read_json(key, json, loose, pieces, at);
    case KEY_TARGET:
        return read_target(key, json, loose, pieces, at);
    case KEY_STRUCT:
        return read_inner(key, json, loose, pieces, at);
    case KEY_POINTS:
    case KEY_LIST:
        return key->wrapper ? read_wrapped(key, json, loose, pieces, at) : read_array(key, json, loose, pieces, at);
    case KEY_ASSET:
        return read_asset(key, json, loose, pieces, at);
    case KEY_AUDIENCE:
        return read_audience(json, member, pieces, at);
    case KEY_FILE:
        break;
    }
    return schema_read_file(json, at);
}

/* Not for numbers: JavaScript writes NaN as null, and a mass of NaN must not quietly make a body static. */
static bool null_means_absent(const schema_key *key)
{
    return key->type == KEY_TEXT || key->type == KEY_COLOR || key->type == KEY_STRUCT || key->type == KEY_TARGET ||
           key->type == KEY_JSON || key->type == KEY_ASSET || key->type == KEY_FILE;
}

static bool read_keys(const schema_key *keys, const json_t *json, void *loose, piece_list *pieces, const location *at)
{
    for (const schema_key *key = keys; key->name; key++) {
        const json_t *value = json_object_get(json, key->name);
        if (!value || (json_is_null(value) && null_means_absent(key))) {
            if (key->flags & KEY_REQUIRED)
                return fail_at(at, "needs \"%s\"", key->name);
            /* Not left to the copy, which knows nothing of the document's store. */
            if (key->type == KEY_ASSET && (key->flags & KEY_FILLED) && !read_asset(key, NULL, loose, pieces, at))
                return false;
        } else if (!read_key(key, value, loose, pieces, AT_KEY(at, key->name))) {
            return false;
        }
    }
    return true;
}

static name_list kind_names(const schema *type)
{
    name_list names = {0};
    for (size_t i = 0; i < type->kind_count; i++)
        add_name(&names, type->kinds[i].name);
    return names;
}

/* The first kind, unless just one is named. `matches` says how many are. */
static uint32_t find_kind(const schema *type, const json_t *json, size_t *matches)
{
    const char *tag = type->tag ? json_string_value(json_object_get(json, type->tag)) : NULL;
    uint32_t found = 0;
    *matches = 0;
    for (uint32_t i = 0; i < type->kind_count; i++) {
        const char *name = type->kinds[i].name;
        if (name && (type->tag ? tag && strcmp(tag, name) == 0 : json_object_get(json, name) != NULL)) {
            found = i;
            ++*matches;
        }
    }
    return found;
}

static void warn_of_strays(const schema *type, const schema_kind *kind, const json_t *json, const char *const *others,
                           const location *at)
{
    name_list known = type->tag ? (name_list){0} : kind_names(type);
    add_name(&known, type->tag);
    for (const schema_key *key = type->keys; key->name; key++)
        add_name(&known, key->name);
    for (const schema_key *key = kind ? kind->keys : NULL; key && key->name; key++)
        add_name(&known, key->name);
    for (; others && *others; others++)
        add_name(&known, *others);

    /* Nobody knows which keys an unknown kind has. */
    if (!kind || kind->name)
        warn_unknown_keys(json, at, known.items);
    else if (json_is_string(json_object_get(json, type->tag)))
        warn_unknown(AT_KEY(at, type->tag), "value", json_string_value(json_object_get(json, type->tag)),
                     kind_names(type).items);
}

static bool read_struct(const schema *type, const json_t *json, void *loose, const char *const *others,
                        piece_list *pieces, const location *at)
{
    if (!expect_object(json, at))
        return false;
    uint32_t size = (uint32_t)type->size;
    memcpy(loose, &size, sizeof size);
    location named = *at;
    named.name = json_string_value(json_object_get(json, "name"));

    size_t matches;
    uint32_t index = find_kind(type, json, &matches);
    const schema_kind *kind = type->kinds ? &type->kinds[index] : NULL;
    warn_of_strays(type, kind, json, others, &named);
    if (!read_keys(type->keys, json, loose, pieces, &named))
        return false;
    if (!kind)
        return true;
    if (matches != 1 && kind->name) {
        char choices[PHRASE_SIZE];
        names_join(kind_names(type).items, choices, sizeof choices);
        return fail_at(&named, "needs exactly one of %s", choices);
    }
    memcpy((char *)loose + type->kind_offset, &index, sizeof index);
    return read_keys(kind->keys, json, loose, pieces, &named);
}

void *schema_read(const schema *type, const json_t *json, const char *const *others, const location *at)
{
    piece_list pieces = {0};
    void *loose = add_piece(&pieces, 1, type->size, at);
    void *copy = loose && read_struct(type, json, loose, others, &pieces, at) ? schema_copy(type, loose, at) : NULL;
    for (size_t i = 0; i < pieces.memory.count; i++)
        free(pieces.memory.items[i]);
    for (size_t i = 0; i < pieces.assets.count; i++)
        pieces.assets.items[i].kind->release(pieces.assets.items[i].asset);
    array_free(&pieces.memory);
    array_free(&pieces.assets);
    return copy;
}
