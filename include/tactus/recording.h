/* Recordings: input as JSON Lines, read from a file and played, or kept by a running world and written out.
 *
 *     tac_reader *reader = tac_reader_create(&TAC_DEF(tac_reader_def, .stream = file), &error);
 *     const tac_line *line;
 *     while (tac_reader_next(reader, &line, &error) && line && tac_world_play(world, line, &error))
 *         draw(world);
 */
#ifndef TACTUS_RECORDING_H
#define TACTUS_RECORDING_H

#include "tactus/command.h"
#include "tactus/scene.h"

#include <stdio.h>

/* One player's whole input: what a line left out has its last value. */
typedef struct tac_line_player {
    const char *name;
    const tac_input *input;
} tac_line_player;

/* Only the library makes these, so they may grow. */
typedef struct tac_line {
    size_t number; /* the line in the file, or the frame of an IWER recording, from 1 */
    bool has_time;
    double time;
    const tac_line_player *players; /* those that the line names */
    size_t player_count;
    const tac_command *const *commands;
    size_t command_count;
    const char *start; /* a saved world to start from, or NULL */
    size_t start_size;
    bool has_hash;
    uint64_t hash; /* tac_world_get_hash after this line, when it was recorded */
} tac_line;

typedef struct tac_reader tac_reader;

typedef struct tac_reader_def {
    uint32_t struct_size;
    FILE *stream;       /* kept, and never closed; NULL for a reader that is only given text */
    const char *player; /* whose input an IWER recording is; "player" */
    const tac_load_options *options;
} tac_reader_def;

TAC_API tac_reader *tac_reader_create(const tac_reader_def *def, tac_error *error);
TAC_API void tac_reader_destroy(tac_reader *reader);

/* Reads the stream's next line, and no further, so that a pipe can drive it. IWER recordings are recognised by their
 * content. `*line` is NULL at the end, and otherwise valid until the reader's next call. */
TAC_API bool tac_reader_next(tac_reader *reader, const tac_line **line, tac_error *error);

/* The same for one line that came some other way. A line that fails changes nothing in the reader. */
TAC_API bool tac_reader_parse(tac_reader *reader, const char *text, size_t size, const tac_line **line,
                              tac_error *error);

/* Restores the line's start if it has one, submits its commands, sets its input, and advances to its time or by one
 * tick. Fails if it names a player who isn't there, or if its time is before the last line's or too far after. */
TAC_API bool tac_world_play(tac_world *world, const tac_line *line, tac_error *error);

/* Keeps what every tick consumes from now on: at least the last `seconds`, and at most twice that. Zero stops. Every
 * TAC_RECENT_SECONDS an advance ends by copying the world's state, which allocates. */
TAC_API bool tac_world_start_recording(tac_world *world, double seconds, tac_error *error);

/* Has the recording that was started keep fewer seconds while it is larger than this, but never fewer than
 * TAC_RECENT_SECONDS. Zero is no limit. A tick takes about 0.2 KB for a player with controllers, 1.6 KB with bare
 * hands, and 1.5 KB more with a tracked body. */
TAC_API void tac_world_limit_recording(tac_world *world, size_t bytes);

/* A quick copy of what has been kept, which any thread may then write out. NULL on failure. */
typedef struct tac_recording tac_recording;
TAC_API tac_recording *tac_world_copy_recording(const tac_world *world, tac_error *error);

/* The same for only the last TAC_RECENT_SECONDS, and at most twice that. */
#define TAC_RECENT_SECONDS 20
TAC_API tac_recording *tac_world_copy_recent_recording(const tac_world *world, tac_error *error);

TAC_API bool tac_recording_write(const tac_recording *recording, tac_buffer *text, tac_error *error);
TAC_API void tac_recording_destroy(tac_recording *recording);

/* Writes what has been kept. It holds its starting state, so it plays on any world, to this one's present state. */
TAC_API bool tac_world_save_recording(const tac_world *world, tac_buffer *recording, tac_error *error);

#endif
