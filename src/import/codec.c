#include "import/codec.h"

#include "base/error.h"
#include "base/text.h"
#include "import/base64.h"
#include "import/input.h"
#include "import/syntax.h"
#include "import/tables.h"
#include "import/values.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define AT_PLACE(place, report)                                                                                        \
    AT_ROOT((&(document){.options = {.name = (place), .no_files = true}, .error = (report)}))

json_t *codec_parse(const char *text, size_t size, const char *place, tac_error *error)
{
    return syntax_parse(text, size, &(document){.options.name = place, .error = error});
}

bool codec_dump(const json_t *json, byte_array *text)
{
    return json && syntax_dump(json, text);
}

bool codec_hand_over(json_t *json, tac_buffer *text, tac_error *error)
{
    byte_array bytes = {0};
    bool ok = codec_dump(json, &bytes) && array_push(&bytes, '\0');
    json_decref(json);
    if (!ok)
        array_free(&bytes);
    *text = (tac_buffer){bytes.items, ok ? bytes.count - 1 : 0};
    return ok || error_memory(error);
}

json_t *codec_write_world_def(const tac_world_def *def)
{
    return schema_write(&WORLD_SCHEMA, def);
}

json_t *codec_write_body_def(const tac_body_def *def)
{
    return schema_write(&BODY_SCHEMA, def);
}

json_t *codec_write_player_def(const tac_player_def *def)
{
    return schema_write(&PLAYER_SCHEMA, def);
}

json_t *codec_write_character_def(const tac_character_def *def)
{
    return schema_write(&CHARACTER_SCHEMA, def);
}

json_t *codec_write_command(const tac_command *command)
{
    return schema_write(&COMMAND_SCHEMA, command);
}

json_t *codec_write_input(const tac_input *input)
{
    return input_write(input);
}

bool codec_read_world_def(const json_t *json, const char *place, tac_world_def *def, tac_error *error)
{
    tac_world_def *whole = schema_read(&WORLD_SCHEMA, json, NULL, AT_PLACE(place, error));
    if (!whole)
        return false;
    *def = *whole;
    free(whole);
    return true;
}

tac_body_def *codec_read_body_def(const json_t *json, const char *place, tac_error *error)
{
    return schema_read(&BODY_SCHEMA, json, NULL, AT_PLACE(place, error));
}

tac_player_def *codec_read_player_def(const json_t *json, const char *place, tac_error *error)
{
    return schema_read(&PLAYER_SCHEMA, json, NULL, AT_PLACE(place, error));
}

tac_character_def *codec_read_character_def(const json_t *json, const char *place, tac_error *error)
{
    return schema_read(&CHARACTER_SCHEMA, json, NULL, AT_PLACE(place, error));
}

tac_command *codec_read_command(const json_t *json, const char *place, tac_error *error)
{
    return schema_read(&COMMAND_SCHEMA, json, NULL, AT_PLACE(place, error));
}

/* A member is a run of items. One alone is written bare, and several as a list. */
static size_t item_size(const field *member)
{
    switch (member->type) {
    case FIELD_STRUCT:
        return member->inner_size;
    case FIELD_DOUBLE:
        return sizeof(double);
    case FIELD_BOOL:
        return sizeof(bool);
    case FIELD_TEXT:
        return member->size;
    default:
        return sizeof(uint32_t);
    }
}

static json_t *write_item(const field *member, const void *item)
{
    switch (member->type) {
    case FIELD_STRUCT:
        return codec_write_fields(member->inner, item);
    case FIELD_DOUBLE:
        return json_real(isfinite(*(const double *)item) ? *(const double *)item : 0);
    case FIELD_BOOL:
        return json_boolean(*(const bool *)item);
    case FIELD_TEXT:
        return json_string(item);
    case FIELD_UINTS:
        return json_integer(member_uint(item, 0));
    default:
        return write_float(*(const float *)item);
    }
}

static size_t count_written(const field *member, const char *items)
{
    size_t size = item_size(member), count = member->size / size;
    while (member->type == FIELD_SOME_FLOATS && count > 0 && member_uint(items, (count - 1) * size) == 0)
        count--;
    return count;
}

json_t *codec_write_fields(const field *fields, const void *object)
{
    json_t *json = json_object();
    for (const field *member = fields; member->type != FIELD_END; member++) {
        const char *items = (const char *)object + member->offset;
        size_t size = item_size(member), count = count_written(member, items);
        json_t *value = member->size == size ? write_item(member, items) : json_array();
        for (size_t i = 0; member->size > size && i < count; i++)
            value = with_item(value, write_item(member, items + i * size));
        json = with_key(json, member->name, value);
    }
    return json;
}

json_t *codec_write_list(const field *fields, const void *items, size_t count, size_t item_size)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = with_item(list, codec_write_fields(fields, (const char *)items + i * item_size));
    return list;
}

static bool read_fixed_text(const json_t *json, char *text, size_t size, const location *at)
{
    if (!json_is_string(json))
        return fail_expected(json, at, "a string");
    if (json_string_length(json) >= size)
        return fail_at(at, "is longer than %zu bytes", size - 1);
    text_copy(text, size, json_string_value(json));
    return true;
}

static bool read_item(const json_t *json, const field *member, void *item, const location *at)
{
    uint32_t whole;
    switch (member->type) {
    case FIELD_STRUCT:
        return codec_read_fields_at(json, member->inner, item, at);
    case FIELD_DOUBLE:
        return read_double(json, at, item);
    case FIELD_BOOL:
        return read_bool(json, at, item);
    case FIELD_TEXT:
        return read_fixed_text(json, item, member->size, at);
    case FIELD_UINTS:
        return read_uint(json, at, &whole) && memcpy(item, &whole, sizeof whole);
    default:
        return read_float(json, at, item);
    }
}

static bool read_member(const json_t *json, const field *member, char *items, const location *at)
{
    size_t size = item_size(member), count = member->size / size;
    if (count == 1)
        return read_item(json, member, items, at);
    if (member->type == FIELD_SOME_FLOATS && json_is_array(json) && json_array_size(json) < count) {
        memset(items, 0, member->size);
        count = json_array_size(json);
    }
    if (json_array_size(json) != count)
        return fail_at(at, "expected a list of %zu", count);
    for (size_t i = 0; i < count; i++)
        if (!read_item(json_array_get(json, i), member, items + i * size, AT_INDEX(at, i)))
            return false;
    return true;
}

bool codec_read_fields_at(const json_t *json, const field *fields, void *object, const location *at)
{
    if (!expect_object(json, at))
        return false;
    for (const field *member = fields; member->type != FIELD_END; member++) {
        const json_t *value = json_object_get(json, member->name);
        if (value && !read_member(value, member, (char *)object + member->offset, AT_KEY(at, member->name)))
            return false;
    }
    return true;
}

bool codec_read_fields(const json_t *json, const char *place, const field *fields, void *object, tac_error *error)
{
    return codec_read_fields_at(json, fields, object, AT_PLACE(place, error));
}

json_t *codec_write_bytes(const void *data, size_t size)
{
    return base64_write(data, size);
}

static bool read_bytes(const json_t *json, byte_array *bytes, const location *at)
{
    const char *text = json_string_value(json);
    if (!text || !base64_is_valid(text))
        return fail_expected(json, at, "Base64");
    return base64_decode(text, bytes) || fail_memory(at);
}

bool codec_read_bytes(const json_t *json, const char *place, byte_array *bytes, tac_error *error)
{
    return read_bytes(json, bytes, AT_PLACE(place, error));
}

json_t *codec_write_hash(uint64_t hash)
{
    char digits[2 * sizeof hash + 1];
    text_format(digits, sizeof digits, "%016" PRIx64, hash);
    return json_string(digits);
}

bool codec_read_hash(const json_t *json, const char *place, uint64_t *hash, tac_error *error)
{
    return read_hash(json, AT_PLACE(place, error), hash);
}
