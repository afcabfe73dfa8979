#include "import/schema.h"

#include "base/vecmath.h"
#include "import/syntax.h"
#include "import/values.h"
#include "tactus/consent.h"

#include <string.h>

/* By bytes, so that -0.0 is written and comes back. */
static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool is_zero(const char *bytes, size_t size)
{
    return bytes[0] == 0 && same_bytes(bytes, bytes + 1, size - 1);
}

/* Whether reading would give this value without the key. Other defaults are written: a later version's may differ. */
static bool goes_without_saying(const schema_key *key, const void *copy)
{
    const char *member = (const char *)copy + key->offset;
    if (key->flags & KEY_REQUIRED)
        return false;
    switch (key->type) {
    case KEY_FLOAT:
    case KEY_UINT:
    case KEY_AUDIENCE:
        return is_zero(member, sizeof(uint32_t));
    case KEY_FLOATS:
        return is_zero(member, key->count * sizeof(float));
    case KEY_BOOL:
    case KEY_NOT:
        return is_zero(member, sizeof(bool));
    case KEY_ENUM:
        return false;
    case KEY_SET:
        return member_bits(copy, key->offset) == 0;
    case KEY_POSE:
        if (key->flags & KEY_DERIVED)
            return is_zero(member, sizeof(tac_pose));
        return (key->flags & KEY_TERSE) && same_bytes(member, &POSE_IDENTITY, sizeof(tac_pose));
    case KEY_TARGET:
        return !member_pointer(copy, key->offset) && !member_pointer(copy, key->count_offset);
    case KEY_FILE:
        return true;
    default:
        return !member_pointer(copy, key->offset);
    }
}

static json_t *write_set(const schema_key *key, uint64_t bits)
{
    json_t *list = json_array();
    for (const char *const *name = key->names; bits; name++, bits >>= 1)
        if (bits & 1)
            list = with_item(list, json_string(*name));
    return list;
}

static json_t *write_array(const schema_key *key, const void *copy)
{
    const char *items = member_pointer(copy, key->offset);
    json_t *list = json_array();
    for (size_t i = 0; i < member_count(copy, key); i++)
        list = with_item(list, key->type == KEY_POINTS ? write_floats(items + i * sizeof(tac_vec3), 3)
                                                       : schema_write(key->inner, items + i * key->inner->size));
    if (!key->wrapper)
        return list;
    json_t *first = json_array_get(list, 0);
    if (json_array_size(list) != 1 || json_object_size(first) != 1)
        return with_key(json_object(), key->wrapper, list);
    json_incref(first);
    json_decref(list);
    return first;
}

static json_t *write_audience(const tac_audience *audience)
{
    bool everybody = audience->who == TAC_WHO_EVERYBODY;
    if (audience->except_count == 0)
        return json_string(everybody ? "everybody" : "nobody");
    json_t *list = json_array();
    for (size_t i = 0; i < audience->except_count; i++)
        list = with_item(list, json_string(audience->except[i]));
    return everybody ? with_key(json_object(), "except", list) : list;
}

static json_t *write_json(const char *text)
{
    return syntax_parse(text, strlen(text), &(document){0});
}

static json_t *write_key(const schema_key *key, const void *copy)
{
    const void *member = (const char *)copy + key->offset;
    switch (key->type) {
    case KEY_FLOAT:
        return write_float(*(const float *)member == TAC_ZERO ? 0 : *(const float *)member);
    case KEY_FLOATS:
        return write_floats(member, key->count);
    case KEY_UINT:
        return json_integer(member_uint(copy, key->offset));
    case KEY_BOOL:
    case KEY_NOT:
        return json_boolean(*(const bool *)member == (key->type == KEY_BOOL));
    case KEY_ENUM:
        return json_string(key->names[member_uint(copy, key->offset)]);
    case KEY_SET:
        return write_set(key, member_bits(copy, key->offset));
    case KEY_POSE:
        return write_floats(member, POSE_FLOATS);
    case KEY_TEXT:
    case KEY_COLOR:
        return json_string(member_pointer(copy, key->offset));
    case KEY_JSON:
        return write_json(member_pointer(copy, key->offset));
    case KEY_TARGET:
        return member_pointer(copy, key->offset) ? json_string(member_pointer(copy, key->offset))
                                                 : write_floats(member_pointer(copy, key->count_offset), 3);
    case KEY_STRUCT:
        return schema_write(key->inner, member_pointer(copy, key->offset));
    case KEY_AUDIENCE:
        return write_audience(member);
    case KEY_ASSET:
        return key->asset->write(member_pointer(copy, key->offset));
    default:
        return write_array(key, copy);
    }
}

static json_t *with_keys(json_t *object, const schema_key *keys, const void *copy)
{
    for (const schema_key *key = keys; key->name; key++)
        if (!goes_without_saying(key, copy))
            object = with_key(object, key->name, write_key(key, copy));
    return object;
}

json_t *schema_write(const schema *type, const void *copy)
{
    json_t *object = json_object();
    const schema_kind *kind = schema_kind_of(type, copy);
    if (kind && kind->name && type->tag)
        object = with_key(object, type->tag, json_string(kind->name));
    if (kind)
        object = with_keys(object, kind->keys, copy);
    return with_keys(object, type->keys, copy);
}
