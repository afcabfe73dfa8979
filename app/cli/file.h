/* A file that the command line names, where "-" is standard input. Failures are described in `error`. */
#ifndef APP_CLI_FILE_H
#define APP_CLI_FILE_H

#include "tactus/avatar.h"
#include "tactus/clip.h"
#include "tactus/model.h"
#include "tactus/recording.h"
#include "tactus/room.h"

typedef enum file_kind {
    FILE_SCENE,
    FILE_RECORDING,
    FILE_IWER,
    FILE_MODEL, /* which may turn out to be a humanoid */
    FILE_AVATAR,
    FILE_CLIP,
    FILE_SCAN,
} file_kind;

/* A zeroed one may be closed. An open one must not be moved. */
typedef struct cli_file {
    const char *name; /* for messages */
    FILE *stream;
    bool on_disk; /* a regular file, named by its path */
    char *copy;   /* of what file_identify has read from a pipe */
    size_t copy_size;
    FILE *pipe; /* while it has more than that. `stream` then gives the copy, and goes on with this */
    size_t copy_given;
} cli_file;

bool file_is_standard(const char *path);

bool file_open(cli_file *file, const char *path, tac_error *error);
void file_close(cli_file *file);

/* Tells by the content, and leaves the stream at its start. A pipe is read to its end, unless it is a recording. */
bool file_identify(cli_file *file, file_kind *kind, tac_error *error);

/* Relative paths in these start from the file's folder. `player` may be NULL. */
tac_scene *file_read_scene(cli_file *file, tac_warning_fn warn, void *user, tac_error *error);
tac_model *file_read_model(cli_file *file, tac_warning_fn warn, void *user, tac_error *error);
tac_avatar *file_read_avatar(cli_file *file, tac_warning_fn warn, void *user, tac_error *error);
tac_clip *file_read_clip(cli_file *file, tac_warning_fn warn, void *user, tac_error *error);
tac_room *file_read_room(cli_file *file, tac_warning_fn warn, void *user, tac_error *error);
tac_reader *file_make_reader(const cli_file *file, const char *player, tac_warning_fn warn, void *user,
                             tac_error *error);

#endif
