/* The folder that caches skins and keeps the edits to them. */
#include "base/text.h"
#include "import/files.h"
#include "support/cast.h"
#include "support/models.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIN 0.02f

static char store[PATH_MAX], warning[sizeof(tac_error)];

static void note_warning(__attribute__((unused)) void *user, const char *message)
{
    text_copy(warning, sizeof warning, message);
}

static tac_avatar *load_from(const char *folder)
{
    tac_error error;
    warning[0] = '\0';
    tac_avatar *avatar = tac_avatar_load(ROBOT_DIR "/minimal.vrm",
                                         &TAC_DEF(tac_load_options, .store = folder, .warn = note_warning), &error);
    assert_ok(avatar, &error);
    return avatar;
}

static const char *stored(const char *suffix)
{
    static char path[PATH_MAX];
    text_format(path, sizeof path, "%s/%s%s", store, tac_avatar_get_info(avatar_named("minimal.vrm"))->asset, suffix);
    return path;
}

static byte_array bytes_of(const char *path)
{
    byte_array bytes = {0};
    assert_true(file_read_whole(path, SIZE_MAX - 1, &bytes, AT_ROOT(&(document){.error = NULL})));
    return bytes;
}

static void put(const char *path, const void *data, size_t size)
{
    assert_true(file_replace(path, data, size, AT_ROOT(&(document){.error = NULL})));
}

static ino_t inode_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_ino;
}

static int open_store(__attribute__((unused)) void **state)
{
    text_copy(store, sizeof store, scratch_write("skins", NULL));
    return 0;
}

static int empty_store(__attribute__((unused)) void **state)
{
    const char *suffixes[] = {".skin", ".edits.json", ".edits.json.unread-1"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        (void)unlink(stored(suffixes[i]));
    (void)rmdir(store);
    return 0;
}

/* A new run of a program: the avatar as the store gives it, in a world of its own. */
static stage restart(tac_character *kai)
{
    stage set = stage_open(90, NULL);
    tac_avatar *avatar = load_from(store);
    *kai = add_character(&set, (tac_character_def){.avatar = avatar, .pose = POSE_IDENTITY});
    tac_avatar_release(avatar);
    direct(&set, TAC_COMMAND_SET_STASIS, (tac_command){.on = true, .immediate = true});
    return set;
}

static void keep_and_close(stage *set, tac_character kai)
{
    tac_error error;
    tick(set);
    assert_ok(tac_avatar_store_edits(tac_character_get_def(set->world, kai)->avatar, store, &error), &error);
    stage_close(set);
}

static tac_vec3 off_skin(const stage *set, tac_character kai, tac_bone bone)
{
    tac_skin_hit hit = skin_at(set, kai, vec3_add(bone_of(set, kai, bone).position, vec3(0, 0.03f, -0.25f)));
    return vec3_mad(hit.point, hit.normal, PIN);
}

TEST(edits_survive_a_restart_a_new_measurement_and_an_undo)
{
    tac_character kai;
    stage set = restart(&kai);
    tac_vec3 first = off_skin(&set, kai, TAC_BONE_SPINE), second = off_skin(&set, kai, TAC_BONE_LEFT_LOWER_LEG);
    float measured = skin_at(&set, kai, second).distance;
    direct(&set, TAC_COMMAND_EDIT_SKIN, (tac_command){.to = first});
    direct(&set, TAC_COMMAND_EDIT_SKIN, (tac_command){.to = second});
    keep_and_close(&set, kai);

    assert_int_equal(unlink(stored(".skin")), 0);
    set = restart(&kai);
    assert_near(skin_at(&set, kai, first).distance, 0, 1 * MM);
    assert_near(skin_at(&set, kai, second).distance, 0, 1 * MM);
    direct(&set, TAC_COMMAND_UNDO_SKIN, (tac_command){0});
    keep_and_close(&set, kai);

    set = restart(&kai);
    assert_near(skin_at(&set, kai, first).distance, 0, 1 * MM);
    assert_near(skin_at(&set, kai, second).distance, measured, 0.01f * MM);
    direct(&set, TAC_COMMAND_UNDO_SKIN, (tac_command){.all = true});
    direct(&set, TAC_COMMAND_UNDO_SKIN, (tac_command){0});
    direct(&set, TAC_COMMAND_EDIT_SKIN, (tac_command){.to = {5, 5, 5}});
    tick(&set);
    assert_near(skin_at(&set, kai, first).distance, PIN, 3 * MM);
    assert_int_equal(count_events(&set, TAC_EVENT_REFUSED, TAC_REASON_NONE), 2);
    stage_close(&set);
}

TEST(a_sound_cache_is_used_and_a_damaged_or_old_one_is_rebuilt)
{
    tac_avatar_release(load_from(store));
    byte_array sound = bytes_of(stored(".skin"));
    ino_t written = inode_of(stored(".skin"));
    tac_avatar_release(load_from(store));
    assert_int_equal(inode_of(stored(".skin")), written);

    const size_t version = 12;
    const size_t flipped[] = {version, sound.count / 2, SIZE_MAX};
    for (size_t i = 0; i < COUNT_OF(flipped); i++) {
        byte_array damaged = bytes_of(stored(".skin"));
        if (flipped[i] < damaged.count)
            damaged.items[flipped[i]] ^= 1;
        put(stored(".skin"), damaged.items, flipped[i] < damaged.count ? damaged.count : 100);
        array_free(&damaged);
        tac_avatar_release(load_from(store));
        byte_array rebuilt = bytes_of(stored(".skin"));
        assert_int_equal(rebuilt.count, sound.count);
        assert_memory_equal(rebuilt.items, sound.items, sound.count);
        array_free(&rebuilt);
    }
    array_free(&sound);
}

TEST(edits_that_cannot_be_read_are_reported_and_never_lost)
{
    const char newer[] = "{\"version\": 2, \"strokes\": []}";
    put(stored(".edits.json"), newer, strlen(newer));
    tac_avatar *avatar = load_from(store);
    assert_contains(warning, "the edits to its skin are left out");
    assert_true(tac_avatar_store_edits(avatar, store, NULL));
    byte_array aside = bytes_of(stored(".edits.json.unread-1"));
    assert_memory_equal(aside.items, newer, strlen(newer));
    array_free(&aside);
    tac_avatar_release(avatar);
}

TEST(a_store_that_cannot_be_written_is_only_a_warning)
{
    tac_error error;
    tac_avatar *avatar = load_from(ROBOT_DIR "/minimal.vrm/skins");
    assert_contains(warning, "measured again next time");
    assert_false(tac_avatar_store_edits(avatar, ROBOT_DIR "/minimal.vrm/skins", &error));
    assert_contains(error.message, "Not a directory");
    tac_avatar_release(avatar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(edits_survive_a_restart_a_new_measurement_and_an_undo, empty_store),
        cmocka_unit_test_teardown(a_sound_cache_is_used_and_a_damaged_or_old_one_is_rebuilt, empty_store),
        cmocka_unit_test_teardown(edits_that_cannot_be_read_are_reported_and_never_lost, empty_store),
        cmocka_unit_test_teardown(a_store_that_cannot_be_written_is_only_a_warning, empty_store),
    };
    return cmocka_run_group_tests(tests, open_store, NULL);
}
