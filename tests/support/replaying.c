#include "support/replaying.h"

double assert_replays(const tac_world *world, size_t *lines)
{
    tac_error error;
    tac_buffer text;
    assert_ok(tac_world_save_recording(world, &text, &error), &error);
    FILE *stream = fmemopen(text.data, text.size, "r");
    tac_reader *reader = tac_reader_create(&TAC_DEF(tac_reader_def, .stream = stream), &error);
    tac_world *copy = tac_world_create(NULL, &error);
    double start = 0;
    uint64_t recorded_hash = 0;
    for (*lines = 0;; ++*lines) {
        const tac_line *line;
        assert_ok(tac_reader_next(reader, &line, &error), &error);
        if (!line)
            break;
        assert_ok(tac_world_play(copy, line, &error), &error);
        start = line->start ? tac_world_get_time(copy) : start;
        recorded_hash = line->hash;
    }
    assert_int_equal(tac_world_get_hash(copy), tac_world_get_hash(world));
    assert_int_equal(recorded_hash, tac_world_get_hash(world));
    tac_world_destroy(copy);
    tac_reader_destroy(reader);
    assert_int_equal(fclose(stream), 0);
    tac_buffer_free(&text);
    return tac_world_get_time(world) - start;
}
