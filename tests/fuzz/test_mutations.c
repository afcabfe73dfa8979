/* Seeded mutations through the fuzz target. Given a folder, it writes libFuzzer's first inputs there instead. */
#include "model_target.h"

#include "support/models.h"

#include <stdio.h>
#include <string.h>

enum {
    ROUNDS = 150,
    ROOM = 8192,
};

TEST(a_model_with_odd_numbers_is_read_or_refused)
{
    size_t loaded = 0, tried = 0;
    for (size_t i = 0; i < SAMPLE_MODEL_COUNT; i++) {
        const char *text = model_text(SAMPLE_MODELS[i]);
        assert_true(try_model((const uint8_t *)text, strlen(text)));
        for (uint32_t round = 0; round < ROUNDS; round++, tried++) {
            uint8_t data[ROOM];
            size_t size = (size_t)snprintf((char *)data, sizeof data, "%s", text);
            for (uint32_t change = 0; change <= round % 2; change++)
                size = replace_number(data, size, sizeof data, round + change * ROUNDS);
            loaded += try_model(data, size);
        }
    }
    assert_in_range(loaded, tried / 20, tried / 2);
}

TEST(a_glb_with_any_byte_changed_is_read_or_refused)
{
    byte_array glb = model_glb(TWO_BODIES);
    size_t loaded = 0;
    for (size_t i = 0; i < glb.count; i++) {
        char before = glb.items[i];
        glb.items[i] = (char)(before ^ 1 << i % 7);
        loaded += try_model((const uint8_t *)glb.items, glb.count);
        glb.items[i] = before;
    }
    assert_in_range(loaded, glb.count / 4, glb.count * 3 / 4);
    array_free(&glb);
}

static bool write_seed(const char *folder, size_t number, const char *ending, const char *data, size_t size)
{
    char path[ROOM];
    snprintf(path, sizeof path, "%s/seed%zu.%s", folder, number, ending);
    FILE *file = fopen(path, "wb");
    bool ok = file && fwrite(data, size, 1, file) == 1;
    return file && fclose(file) == 0 && ok;
}

static bool write_seeds(const char *folder)
{
    bool ok = true;
    for (size_t i = 0; ok && i < SAMPLE_MODEL_COUNT; i++) {
        byte_array glb = model_glb(SAMPLE_MODELS[i]);
        const char *text = model_text(SAMPLE_MODELS[i]);
        ok = write_seed(folder, i, "glb", glb.items, glb.count) && write_seed(folder, i, "gltf", text, strlen(text));
        array_free(&glb);
    }
    if (!ok)
        perror(folder);
    return ok;
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_with_odd_numbers_is_read_or_refused),
        cmocka_unit_test(a_glb_with_any_byte_changed_is_read_or_refused),
    };
    return argc > 1 ? !write_seeds(argv[1]) : cmocka_run_group_tests(tests, NULL, NULL);
}
