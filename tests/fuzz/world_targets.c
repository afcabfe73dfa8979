#include "world_targets.h"

#include "base/vecmath.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LINES = 24,
    MOST_TICKS = 3, /* for one line */

    /* Each a multiple of the last, so that they are among the same inputs. */
    SIMULATED_ONE_IN = 8,
    SAVED_ONE_IN = 32,
    CAST_SAVED_ONE_IN = 512, /* restoring a character takes a second */
};

#define TRACKED                                                                                                        \
    "{\"head\": [0,1.6,0,0,0,0,1], \"left\": {\"pose\": [-0.2,1.1,-0.3,0,0,0,1]},"                                     \
    " \"right\": {\"pose\": [0.2,1.1,-0.3,0,0,0,1]}}"

static const tac_load_options OPTIONS = {sizeof OPTIONS, .no_files = true, .warn = ignore_warning};

static bool says_why(bool ok, const tac_error *error)
{
    require(ok || (error->code != TAC_OK && error->message[0]), "a refusal says why", error);
    return ok;
}

static bool is_simulated(const uint8_t *data, size_t size)
{
    return !fuzz_in_haste || is_one_in(SIMULATED_ONE_IN, data, size);
}

static const tac_scene *load_once(tac_scene **kept, const char *path)
{
    tac_error error = {0};
    if (!*kept)
        *kept = tac_scene_load(path, NULL, &error);
    require(*kept, "the target's scene loads", &error);
    return *kept;
}

const tac_scene *fuzz_room_scene(void)
{
    static tac_scene *kept;
    return load_once(&kept, SEEDS_DIR "/scene/room.json");
}

static tac_world *make_world(const tac_scene *scene)
{
    tac_error error = {0};
    tac_world *world = tac_world_create_from_scene(scene, &error);
    require(world, "the target's world is made", &error);
    return world;
}

/* Nothing that a reader lets in may make a world that can't be saved, or that goes on differently once restored. */
static void check_saving(tac_world *world)
{
    tac_error error = {0};
    tac_buffer saved;
    tac_world *copy = tac_world_create(NULL, &error);
    require(tac_world_save(world, &saved, &error), "it can be saved", &error);
    require(tac_world_restore(copy, saved.data, saved.size, &error), "it can be restored", &error);
    tac_world_tick(world);
    tac_world_tick(copy);
    require(tac_world_get_hash(world) == tac_world_get_hash(copy), "it goes on the same once restored", &error);
    tac_buffer_free(&saved);
    tac_world_destroy(copy);
}

static void go_on(tac_world *world, const uint8_t *data, size_t size)
{
    if (!world)
        return;
    tac_world_tick(world);
    bool has_cast = tac_character_next(world, (tac_character){0}).generation;
    if (is_one_in(has_cast ? CAST_SAVED_ONE_IN : SAVED_ONE_IN, data, size))
        check_saving(world);
}

static void check_writing(const tac_world *world)
{
    tac_error error = {0};
    tac_buffer text;
    require(tac_world_write_scene(world, NULL, &text, &error), "it can be written as a scene", &error);
    tac_scene *again = tac_scene_parse(text.data, text.size, &OPTIONS, &error);
    require(again, "that scene loads", &error);
    tac_scene_destroy(again);
    tac_buffer_free(&text);
}

bool try_scene(const uint8_t *data, size_t size)
{
    tac_error error = {0};
    tac_scene *scene = tac_scene_parse((const char *)data, size, &OPTIONS, &error);
    bool simulated = scene && is_simulated(data, size);
    tac_world *world = simulated ? tac_world_create_from_scene(scene, &error) : NULL;
    bool ok = says_why(simulated ? world != NULL : scene != NULL, &error);
    if (world && scene->character_count == 0 && size % 2)
        check_writing(world);
    tac_scene_destroy(scene);
    go_on(world, data, size);
    tac_world_destroy(world);
    return ok;
}

bool try_save(const uint8_t *data, size_t size)
{
    tac_error error = {0};
    static tac_world *world; /* a restore replaces all of it */
    world = world ? world : tac_world_create(NULL, &error);
    if (!says_why(tac_world_restore(world, (const char *)data, size, &error), &error))
        return false;
    tac_world_tick(world);
    go_on(world, data, size);
    return true;
}

/* A time that is allowed but far off is brought near. Without a world it does nothing. */
static bool play_briefly(tac_world *world, const tac_line *given, tac_error *error)
{
    tac_line line = *given;
    if (!world)
        return true;
    if (line.start && !tac_world_restore(world, line.start, line.start_size, error))
        return false;
    double now = tac_world_get_time(world);
    if (line.has_time && line.time < now + 2 * TAC_MAX_ADVANCE)
        line.time = fmin(line.time, now + (double)MOST_TICKS / tac_world_get_def(world)->tick_rate);
    return tac_world_play(world, &line, error);
}

static tac_world *play_input(const uint8_t *data, size_t size, bool *ok)
{
    static tac_scene *kept;
    tac_error error = {0};
    tac_world *world = is_simulated(data, size) ? make_world(load_once(&kept, SEEDS_DIR "/scene/table.json")) : NULL;
    FILE *stream = size ? fmemopen((void *)data, size, "r") : fopen("/dev/null", "re");
    tac_reader *reader =
        tac_reader_create(&TAC_DEF(tac_reader_def, .stream = stream, .player = "ada", .options = &OPTIONS), &error);
    const tac_line *line;
    for (int count = 0; count < MOST_LINES; count++) {
        *ok = says_why(tac_reader_next(reader, &line, &error) && (!line || play_briefly(world, line, &error)), &error);
        if (!*ok || !line)
            break;
    }
    tac_reader_destroy(reader);
    fclose(stream);
    return world;
}

bool try_input(const uint8_t *data, size_t size)
{
    bool ok;
    tac_world *world = play_input(data, size, &ok);
    go_on(world, data, size);
    tac_world_destroy(world);
    return ok;
}

static bool play_text(tac_world *world, tac_reader *reader, const char *text)
{
    tac_error error = {0};
    const tac_line *line;
    return says_why(tac_reader_parse(reader, text, strlen(text), &line, &error) && play_briefly(world, line, &error),
                    &error);
}

static tac_world *play_commands(const uint8_t *data, size_t size, bool *ok)
{
    tac_world *world = is_simulated(data, size) ? make_world(fuzz_room_scene()) : NULL;
    tac_reader *reader = tac_reader_create(&TAC_DEF(tac_reader_def, .options = &OPTIONS), NULL);
    char *lines = strndup(size ? (const char *)data : "", size), *rest, text[8192];
    *ok = !world || play_text(world, reader, "{\"players\": {\"ada\": " TRACKED ", \"bob\": " TRACKED "}}");
    const char *command = strtok_r(lines, "\n", &rest);
    for (int count = 0; command && count < MOST_LINES; count++, command = strtok_r(NULL, "\n", &rest)) {
        snprintf(text, sizeof text, "{\"commands\": [%s]}", command);
        *ok &= play_text(world, reader, text);
    }
    free(lines);
    tac_reader_destroy(reader);
    return world;
}

bool try_command(const uint8_t *data, size_t size)
{
    bool ok;
    tac_world *world = play_commands(data, size, &ok);
    go_on(world, data, size);
    tac_world_destroy(world);
    return ok;
}

static tac_buffer save_and_destroy(tac_world *world)
{
    tac_error error = {0};
    tac_buffer saved;
    require(tac_world_save(world, &saved, &error), "it can be saved", &error);
    tac_world_destroy(world);
    return saved;
}

tac_buffer save_after_input(const char *text)
{
    bool ok;
    return save_and_destroy(play_input((const uint8_t *)text, strlen(text), &ok));
}

tac_buffer save_after_commands(const char *text)
{
    bool ok;
    return save_and_destroy(play_commands((const uint8_t *)text, strlen(text), &ok));
}
