#include "model_target.h"

#include "base/array.h"
#include "base/hash.h"
#include "tactus/model.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_TO_FIT = 100, /* triangles; more would spend the time on hulls */
};

bool fuzz_in_haste;

bool is_one_in(uint32_t count, const uint8_t *data, size_t size)
{
    return (hash_bytes(HASH_START, data, size) >> 32) % count == 0;
}

void require(bool promise, const char *what, const tac_error *error)
{
    if (promise)
        return;
    fprintf(stderr, "broken: %s: %s\n", what, error->message);
    abort();
}

void ignore_warning(void *user, const char *message)
{
    (void)user, (void)message;
}

bool try_model(const uint8_t *data, size_t size)
{
    tac_error error = {0};
    tac_load_options options = TAC_DEF(tac_load_options, .no_files = true, .warn = ignore_warning);
    tac_model *model = tac_model_parse(data, size, &options, &error);
    require(model || (error.code != TAC_OK && error.message[0]), "a refusal says why", &error);
    if (!model)
        return false;

    const tac_model_info *info = tac_model_get_info(model);
    tac_model *again = tac_model_parse(info->glb, info->glb_size, &options, &error);
    require(again && strcmp(tac_model_get_info(again)->asset, info->asset) == 0, "its GLB gives itself", &error);
    tac_model_destroy(again);

    if (info->triangle_count <= MOST_TO_FIT) {
        tac_body_def body = TAC_DEF(tac_body_def, .name = "x", .mass = size % 2);
        tac_body_list *list = tac_model_make_bodies(model, &TAC_DEF(tac_placement, .body = &body), &error);
        require(list ? list->count > 0 : error.code != TAC_OK, "it has bodies, or says why not", &error);
        tac_body_list_destroy(list);
    }
    tac_model_destroy(model);
    return true;
}

static bool is_numeric(uint8_t byte)
{
    return byte && strchr("-.0123456789e", byte);
}

size_t replace_number(uint8_t *data, size_t size, size_t room, uint32_t seed)
{
    static const char *const numbers[] = {
        "0",    "1",     "2",     "3",          "4",   "7",    "-1",    "0.5", "36",   "255", "5120", "5122", "5125",
        "5126", "65536", "1e-20", "4294967295", "1e8", "3e38", "-3e38", "NaN", "null", "[]",  "{}",   "\"\""};
    uint64_t random = hash_bytes(HASH_START, &seed, sizeof seed);
    const char *number = numbers[(random >> 40) % COUNT_OF(numbers)];
    size_t start = size > 0 ? (uint32_t)random % size + 1 : 0;
    while (start < size && !(is_numeric(data[start]) && strchr(":,[ ", data[start - 1])))
        start++;
    size_t end = start, length = strlen(number);
    while (end < size && is_numeric(data[end]))
        end++;
    if (start >= size || size - (end - start) + length > room)
        return size;
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)number[i];
    return size - (end - start) + length;
}
