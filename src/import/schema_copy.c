#include "import/schema.h"

#include "base/sized.h"
#include "base/vecmath.h"
#include "import/syntax.h"
#include "import/values.h"
#include "tactus/consent.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* Where the next piece of a copy goes, in its single zeroed allocation. */
typedef struct copier {
    char *next;
    bool sparse;
} copier;

static size_t measure_struct(const schema *type, const void *given);
static bool copy_struct(const schema *type, void *copy, const void *given, copier *to, const location *at);

const void *member_pointer(const void *object, size_t offset)
{
    const void *pointer;
    memcpy((void *)&pointer, (const char *)object + offset, sizeof pointer);
    return pointer;
}

void member_set_pointer(void *object, size_t offset, const void *pointer)
{
    memcpy((char *)object + offset, (const void *)&pointer, sizeof pointer);
}

uint32_t member_uint(const void *object, size_t offset)
{
    uint32_t value;
    memcpy(&value, (const char *)object + offset, sizeof value);
    return value;
}

uint64_t member_bits(const void *object, size_t offset)
{
    uint64_t value;
    memcpy(&value, (const char *)object + offset, sizeof value);
    return value;
}

size_t member_count(const void *object, const schema_key *key)
{
    size_t count;
    memcpy(&count, (const char *)object + key->count_offset, sizeof count);
    if (!member_pointer(object, key->offset))
        return 0;
    return count == 0 && key->type == KEY_LIST ? 1 : count;
}

const schema_kind *schema_kind_of(const schema *type, const void *object)
{
    uint32_t kind = member_uint(object, type->kind_offset);
    return kind < type->kind_count ? &type->kinds[kind] : NULL;
}

static size_t padded(size_t size)
{
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

static size_t measure_audience(const tac_audience *given)
{
    size_t count = given->except && given->except_count <= TAC_MAX_EXCEPTIONS ? given->except_count : 0;
    return padded(count * sizeof(char *)) + count * padded(TAC_NAME_SIZE);
}

/* The room for what a member points to. Nothing has been checked yet, and what is past its limit is never copied. */
static size_t measure_key(const schema_key *key, const void *whole)
{
    if (key->type == KEY_AUDIENCE)
        return measure_audience((const void *)((const char *)whole + key->offset));
    if (key->type == KEY_TARGET && !member_pointer(whole, key->offset))
        return padded(sizeof(tac_vec3));
    if (key->type == KEY_TEXT || key->type == KEY_COLOR || key->type == KEY_JSON || key->type == KEY_TARGET) {
        const char *text = member_pointer(whole, key->offset);
        return text ? padded(strnlen(text, key->count) + 1) : 0;
    }
    if (key->type == KEY_STRUCT)
        return padded(key->inner->size) + measure_struct(key->inner, member_pointer(whole, key->offset));
    if ((key->type != KEY_POINTS && key->type != KEY_LIST) || member_count(whole, key) > key->count)
        return 0;

    size_t count = member_count(whole, key);
    if (key->type == KEY_POINTS)
        return padded(count * sizeof(tac_vec3));
    size_t size = padded(count * key->inner->size);
    for (size_t i = 0; i < count; i++)
        size += measure_struct(key->inner, sized_item(member_pointer(whole, key->offset), i));
    return size;
}

static size_t measure_struct(const schema *type, const void *given)
{
    alignas(max_align_t) char whole[SCHEMA_MAX_SIZE];
    if (!sized_read(whole, type->size, given))
        return 0;
    size_t size = 0;
    const schema_kind *kind = schema_kind_of(type, whole);
    for (const schema_key *key = type->keys; key->name; key++)
        size += measure_key(key, whole);
    for (const schema_key *key = kind ? kind->keys : NULL; key && key->name; key++)
        size += measure_key(key, whole);
    return size;
}

static void *take(copier *to, size_t size)
{
    void *piece = to->next;
    to->next += padded(size);
    return piece;
}

bool schema_fail_range(const schema_key *key, double value, const location *at)
{
    return fail_at(at, "must be %sfrom %g to %g%s%s, but is %g",
                   (key->flags & KEY_OR_ZERO) && key->low > 0 ? "0, or " : "", key->low, key->high,
                   key->unit ? " " : "", key->unit ? key->unit : "", value);
}

static bool check_range(const schema_key *key, double value, const location *at)
{
    return (value >= key->low && value <= key->high) || schema_fail_range(key, value, at);
}

static bool copy_floats(const schema_key *key, void *copy, const void *given, size_t count, const location *at)
{
    memcpy(copy, given, count * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)given + i * sizeof value, sizeof value);
        if (!check_range(key, value, AT_INDEX(at, i)))
            return false;
    }
    return true;
}

static bool copy_float(const schema_key *key, float *copy, float value, bool sparse, const location *at)
{
    if (value == 0 && !(key->flags & KEY_REQUIRED)) {
        *copy = sparse ? 0 : key->fallback;
        return true;
    }
    if (value == TAC_ZERO && (key->flags & KEY_OR_ZERO)) {
        *copy = key->fallback != 0 || (key->flags & KEY_DERIVED) ? TAC_ZERO : 0;
        return true;
    }
    *copy = value;
    return check_range(key, value, at);
}

static bool copy_uint(const schema_key *key, uint32_t *copy, uint32_t value, bool sparse, const location *at)
{
    *copy = value != 0 || sparse ? value : (uint32_t)key->fallback;
    return value == 0 || check_range(key, value, at);
}

static bool copy_enum(const schema_key *key, void *copy, uint32_t value, const location *at)
{
    memcpy(copy, &value, sizeof value);
    for (uint32_t i = 0; key->names[i]; i++)
        if (i == value)
            return true;
    return fail_at(at, "%d isn't one of its values", (int)value);
}

static bool copy_pose(const schema_key *key, tac_pose *copy, const tac_pose *given, const location *at)
{
    if ((key->flags & KEY_DERIVED) && pose_equal(*given, (tac_pose){0}))
        return true;
    if (!copy_floats(key, &copy->position, &given->position, 3, at))
        return false;
    copy->rotation = quat_normalize(given->rotation);
    return pose_is_finite(*given) || fail_at(at, "its rotation isn't finite");
}

static bool copy_text(const schema_key *key, void *copy, const char *text, copier *to, const location *at)
{
    if (!text || (!text[0] && !(key->flags & KEY_REQUIRED)))
        return !(key->flags & KEY_REQUIRED) || fail_at(at, "is missing");
    if (!(key->flags & KEY_PROSE ? check_prose : check_text)(text, key->count, at))
        return false;
    size_t size = strlen(text) + 1;
    if (key->type == KEY_COLOR && !check_color(text, at))
        return false;
    member_set_pointer(copy, key->offset, memcpy(take(to, size), text, size));
    return true;
}

static bool copy_json(const schema_key *key, void *copy, const char *text, copier *to, const location *at)
{
    size_t size = text ? strnlen(text, key->count) : 0;
    if (size == 0)
        return true;
    if (size == key->count)
        return refuse_at(at, TAC_ERROR_LIMIT, "is longer than %zu bytes", key->count - 1);
    json_t *json = syntax_parse(text, size, &(document){.options.name = key->name, .error = at->in->error});
    bool ok = json && key->check(json, at);
    json_decref(json);
    member_set_pointer(copy, key->offset, memcpy(take(to, size + 1), text, size + 1));
    return ok;
}

static bool copy_target(const schema_key *key, void *copy, const void *whole, copier *to, const location *at)
{
    const char *text = member_pointer(whole, key->offset);
    const tac_vec3 *given = member_pointer(whole, key->count_offset);
    if (text || !given)
        return copy_text(key, copy, text, to, at);
    tac_vec3 *point = take(to, sizeof *point);
    member_set_pointer(copy, key->count_offset, point);
    return copy_floats(key, point, given, 3, at);
}

static bool copy_inner(const schema_key *key, void *copy, const void *given, copier *to, const location *at)
{
    if (!given && !(key->flags & KEY_FILLED))
        return !(key->flags & KEY_REQUIRED) || fail_at(at, "is missing");
    void *inner = take(to, key->inner->size);
    member_set_pointer(copy, key->offset, inner);
    bool was_sparse = to->sparse;
    to->sparse = was_sparse || (key->flags & KEY_SPARSE);
    bool ok = copy_struct(key->inner, inner, given, to, at);
    to->sparse = was_sparse;
    return ok;
}

static bool copy_array(const schema_key *key, void *copy, const void *whole, copier *to, const location *at)
{
    size_t count = member_count(whole, key);
    if (count == 0)
        return !(key->flags & KEY_REQUIRED) || fail_at(at, "is missing or empty");
    if (count > key->count)
        return refuse_at(at, TAC_ERROR_LIMIT, "has %zu items, and the limit is %zu", count, key->count);

    size_t item_size = key->type == KEY_POINTS ? sizeof(tac_vec3) : key->inner->size;
    const char *given = member_pointer(whole, key->offset);
    char *items = take(to, count * item_size);
    member_set_pointer(copy, key->offset, items);
    memcpy((char *)copy + key->count_offset, &count, sizeof count);
    if (key->wrapper && count == 1)
        return copy_struct(key->inner, items, given, to, at);

    const location *list = key->wrapper ? AT_KEY(at, key->wrapper) : at;
    for (size_t i = 0; i < count; i++) {
        void *item = items + i * item_size;
        if (key->type == KEY_POINTS ? !copy_floats(key, item, given + i * item_size, 3, AT_INDEX(list, i))
                                    : !copy_struct(key->inner, item, sized_item(given, i), to, AT_INDEX(list, i)))
            return false;
    }
    return true;
}

static bool copy_asset(const schema_key *key, void *copy, const void *asset, const location *at)
{
    if (!asset && (key->flags & KEY_FILLED))
        asset = key->asset->builtin(at->in->error);
    member_set_pointer(copy, key->offset, asset);
    return asset || !(key->flags & KEY_FILLED);
}

static bool copy_set(const schema_key *key, uint64_t *copy, uint64_t bits, const location *at)
{
    *copy = bits;
    for (const char *const *name = key->names; *name; name++)
        bits >>= 1;
    return bits == 0 || fail_at(at, "has a bit that stands for nothing");
}

static bool copy_audience(const schema_key *key, tac_audience *copy, const tac_audience *given, copier *to,
                          const location *at)
{
    static const schema_key name = {.type = KEY_TEXT, .count = TAC_NAME_SIZE, .flags = KEY_REQUIRED};
    size_t count = given->except ? given->except_count : 0;
    if ((unsigned)given->who > TAC_WHO_EVERYBODY)
        return fail_at(at, "%d isn't one of its values", (int)given->who);
    if (count > TAC_MAX_EXCEPTIONS)
        return refuse_at(at, TAC_ERROR_LIMIT, "has %zu names, and the limit is %d", count, TAC_MAX_EXCEPTIONS);

    tac_who usual = count > 0 ? TAC_WHO_NOBODY : to->sparse ? TAC_WHO_DEFAULT : (tac_who)key->fallback;
    const char **names = count > 0 ? (const char **)take(to, count * sizeof *names) : NULL;
    *copy = (tac_audience){given->who ? given->who : usual, names, count};
    for (size_t i = 0; i < count; i++)
        if (!copy_text(&name, (void *)&names[i], given->except[i], to, AT_INDEX(at, i)))
            return false;
    return true;
}

static bool copy_key(const schema_key *key, void *copy, const void *whole, copier *to, const location *at)
{
    void *member = (char *)copy + key->offset;
    const void *given = (const char *)whole + key->offset;
    switch (key->type) {
    case KEY_FLOAT:
        return copy_float(key, member, *(const float *)given, to->sparse, at);
    case KEY_FLOATS:
        return copy_floats(key, member, given, key->count, at);
    case KEY_UINT:
        return copy_uint(key, member, member_uint(whole, key->offset), to->sparse, at);
    case KEY_BOOL:
    case KEY_NOT:
        *(bool *)member = *(const bool *)given;
        return true;
    case KEY_ENUM:
        return copy_enum(key, member, member_uint(whole, key->offset), at);
    case KEY_SET:
        return copy_set(key, member, member_bits(whole, key->offset), at);
    case KEY_POSE:
        return copy_pose(key, member, given, at);
    case KEY_TEXT:
    case KEY_COLOR:
        return copy_text(key, copy, member_pointer(whole, key->offset), to, at);
    case KEY_JSON:
        return copy_json(key, copy, member_pointer(whole, key->offset), to, at);
    case KEY_TARGET:
        return copy_target(key, copy, whole, to, at);
    case KEY_STRUCT:
        return copy_inner(key, copy, member_pointer(whole, key->offset), to, at);
    case KEY_POINTS:
    case KEY_LIST:
        return copy_array(key, copy, whole, to, at);
    case KEY_ASSET:
        return copy_asset(key, copy, member_pointer(whole, key->offset), at);
    case KEY_AUDIENCE:
        return copy_audience(key, member, given, to, at);
    case KEY_FILE:
        break;
    }
    return true;
}

static bool copy_keys(const schema_key *keys, void *copy, const void *whole, copier *to, location *at)
{
    for (const schema_key *key = keys; key->name; key++) {
        if (!copy_key(key, copy, whole, to, AT_KEY(at, key->name)))
            return false;
        if (strcmp(key->name, "name") == 0)
            at->name = member_pointer(copy, key->offset);
    }
    return true;
}

static bool copy_struct(const schema *type, void *copy, const void *given, copier *to, const location *at)
{
    void *whole = (max_align_t[SCHEMA_MAX_SIZE / sizeof(max_align_t)]){{0}};
    if (!sized_read(whole, type->size, given))
        return fail_at(at, "has no struct_size: make it with TAC_DEF");
    memcpy(copy, whole, sizeof(uint32_t));

    location named = *at;
    if (!copy_keys(type->keys, copy, whole, to, &named))
        return false;
    if (type->kinds) {
        const schema_kind *kind = schema_kind_of(type, whole);
        if (!kind)
            return fail_at(AT_KEY(&named, "kind"), "%d isn't one of its values",
                           (int)member_uint(whole, type->kind_offset));
        memcpy((char *)copy + type->kind_offset, (char *)whole + type->kind_offset, sizeof(uint32_t));
        if (!copy_keys(kind->keys, copy, whole, to, &named))
            return false;
    }
    return !type->finish || to->sparse || type->finish(copy, &named);
}

/* No list's items have assets. */
static void count_assets(const schema *type, const void *copy, bool retain)
{
    const schema_kind *kind = schema_kind_of(type, copy);
    const schema_key *lists[] = {type->keys, kind ? kind->keys : NULL};
    for (int i = 0; i < 2; i++) {
        for (const schema_key *key = lists[i]; key && key->name; key++) {
            const void *member =
                key->type == KEY_STRUCT || key->type == KEY_ASSET ? member_pointer(copy, key->offset) : NULL;
            if (member && key->type == KEY_STRUCT)
                count_assets(key->inner, member, retain);
            else if (member)
                (retain ? key->asset->retain : key->asset->release)(member);
        }
    }
}

void schema_free(const schema *type, const void *copy)
{
    if (copy)
        count_assets(type, copy, false);
    free((void *)copy);
}

void *schema_copy(const schema *type, const void *given, const location *at)
{
    char *copy = calloc(1, padded(type->size) + measure_struct(type, given));
    if (!copy) {
        fail_memory(at);
        return NULL;
    }
    if (copy_struct(type, copy, given, &(copier){.next = copy + padded(type->size)}, at)) {
        count_assets(type, copy, true);
        return copy;
    }
    free(copy);
    return NULL;
}
