/* Seeded mutations through the fuzz targets. Given a folder, it writes their first inputs there instead. */
#include "humanoid_targets.h"
#include "scan_target.h"
#include "socket_target.h"
#include "world_targets.h"

#include "import/clip/clip.h"
#include "support/humanoids.h"
#include "support/scans.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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

static const char *stored_clip(void)
{
    const char *text = sample_vrma();
    tac_clip *clip = tac_clip_parse(text, strlen(text), NULL, NULL);
    text = file_text(clip_write(clip));
    tac_clip_release(clip);
    return text;
}

/* Odd numbers, then changed bits and cuts all through it. */
static void mutate(bool (*target)(const uint8_t *data, size_t size), const char *text)
{
    size_t loaded = 0, whole = strlen(text);
    uint8_t data[2 * ROOM];
    assert_true(whole < sizeof data && target((const uint8_t *)text, whole));
    for (uint32_t round = 0; round < ROUNDS; round++) {
        memcpy(data, text, whole + 1);
        loaded += target(data, replace_number(data, whole, sizeof data, round));
        memcpy(data, text, whole + 1);
        data[round * whole / ROUNDS] ^= 1 << round % 7;
        loaded += target(data, whole);
    }
    assert_in_range(loaded, ROUNDS / 10, 2 * ROUNDS - ROUNDS / 10);

    /* Each in memory of its own size, so that reading past the cut is caught. */
    for (size_t size = 1; size < whole; size += text[0] == '{' ? 53 : 1) {
        uint8_t *start = malloc(size);
        assert_true(!target(memcpy(start, text, size), size) || text[0] != '{');
        free(start);
    }
}

TEST(a_damaged_avatar_is_read_or_refused)
{
    for (int i = 0; i < SAMPLE_AVATAR_COUNT; i++)
        mutate(try_avatar, sample_avatar(i));
}

TEST(a_damaged_clip_is_read_or_refused)
{
    mutate(try_clip, sample_bvh((bvh_style){.askew = true, .frames = 3}));
    mutate(try_clip, sample_vrma());
    mutate(try_stored_clip, stored_clip());
}

TEST(a_damaged_scan_is_read_or_refused)
{
    for (scan_sample which = 0; which < SAMPLE_SCAN_COUNT; which++)
        mutate(try_scan, sample_scan(which));
}

/* Valid until the next call. */
static const char *read_seed(const char *path, size_t *size)
{
    static char text[ROOM];
    FILE *file = fopen(path, "rbe");
    assert_non_null(file);
    *size = fread(text, 1, sizeof text - 1, file);
    text[*size] = 0;
    assert_true(feof(file) && fclose(file) == 0);
    return text;
}

/* A seed that has stopped loading would leave the fuzzer at the reader's door. */
static void try_seeds(bool (*target)(const uint8_t *data, size_t size), const char *pattern)
{
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0, size; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i], *text = read_seed(path, &size);
        if (target((const uint8_t *)text, size) == !!strstr(path, "/refused"))
            fail_msg("%s is %s", path, strstr(path, "/refused") ? "taken" : "refused");
    }
    globfree(&found);
}

TEST(the_seeds_are_taken_unless_their_names_say_otherwise)
{
    try_seeds(try_scene, SEEDS_DIR "/scene/*");
    try_seeds(try_input, SEEDS_DIR "/input/*");
    try_seeds(try_command, SEEDS_DIR "/command/*");
#ifdef HAVE_APP
    try_seeds(try_socket, SEEDS_DIR "/socket/*");
#endif
}

static bool write_seed(const char *folder, const char *target, size_t number, const char *data, size_t size)
{
    char path[ROOM];
    snprintf(path, sizeof path, "%s/%s", folder, target);
    mkdir(path, 0777);
    snprintf(path, sizeof path, "%s/%s/seed%zu", folder, target, number);
    FILE *file = fopen(path, "wb");
    bool ok = file && fwrite(data, size, 1, file) == 1;
    return file && fclose(file) == 0 && ok;
}

static bool write_text(const char *folder, const char *target, size_t number, const char *text)
{
    return write_seed(folder, target, number, text, strlen(text));
}

/* The first of all is also a recording's first line. */
static bool write_saves(const char *folder, const char *pattern, tac_buffer (*save_after)(const char *), size_t *count)
{
    glob_t found;
    bool ok = glob(pattern, 0, NULL, &found) == 0;
    for (size_t i = 0, size; ok && i < found.gl_pathc; i++) {
        tac_buffer saved = save_after(read_seed(found.gl_pathv[i], &size));
        json_t *line = json_pack("{so}", "start", json_loadb(saved.data, saved.size, 0, NULL));
        const char *text = file_text(line);
        ok = write_seed(folder, "save", (*count)++, saved.data, saved.size) &&
             (*count > 1 || write_text(folder, "input", i, text));
        tac_buffer_free(&saved);
    }
    globfree(&found);
    return ok;
}

static bool write_seeds(const char *folder)
{
    bool ok = true;
    for (size_t i = 0; ok && i < SAMPLE_MODEL_COUNT; i++) {
        byte_array glb = model_glb(SAMPLE_MODELS[i]);
        ok = write_seed(folder, "model", 2 * i, glb.items, glb.count) &&
             write_text(folder, "model", 2 * i + 1, model_text(SAMPLE_MODELS[i]));
        array_free(&glb);
    }
    for (int i = 0; ok && i < SAMPLE_AVATAR_COUNT; i++)
        ok = write_text(folder, "avatar", i, sample_avatar(i));
    for (int i = 0; ok && i < 2; i++)
        ok = write_text(folder, "bvh", i, sample_bvh((bvh_style){.askew = i}));
    for (scan_sample which = 0; ok && which < SAMPLE_SCAN_COUNT; which++)
        ok = write_text(folder, "scan", which, sample_scan(which));
    ok = ok && write_text(folder, "vrma", 0, sample_vrma()) && write_text(folder, "stored_clip", 0, stored_clip());
    size_t saves = 0;
    ok = ok && write_saves(folder, SEEDS_DIR "/input/*", save_after_input, &saves) &&
         write_saves(folder, SEEDS_DIR "/command/a*", save_after_commands, &saves);
    if (!ok)
        perror(folder);
    return ok;
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_with_odd_numbers_is_read_or_refused),
        cmocka_unit_test(a_glb_with_any_byte_changed_is_read_or_refused),
        cmocka_unit_test(a_damaged_avatar_is_read_or_refused),
        cmocka_unit_test(a_damaged_clip_is_read_or_refused),
        cmocka_unit_test(a_damaged_scan_is_read_or_refused),
        cmocka_unit_test(the_seeds_are_taken_unless_their_names_say_otherwise),
    };
    return argc > 1 ? !write_seeds(argv[1]) : cmocka_run_group_tests(tests, NULL, NULL);
}
