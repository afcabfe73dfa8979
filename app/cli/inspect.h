/* What the parts of `tactus inspect` share. */
#ifndef APP_CLI_INSPECT_H
#define APP_CLI_INSPECT_H

#include "cli/file.h"
#include "wire/jtext.h"

typedef struct inspection {
    cli_file file;
    file_kind kind;
    bool as_json;       /* add keys to `json`, rather than print lines */
    const char *svg;    /* where to draw a floor plan, if anywhere */
    jtext json;         /* an open object */
    jtext warnings;     /* strings */
    tac_avatar *avatar; /* once it has been read */
    tac_error error;
} inspection;

/* A tac_warning_fn whose `user` is the inspection. */
void inspect_warn(void *user, const char *message);

bool inspect_scene(inspection *job);
bool inspect_recording(inspection *job);
bool inspect_model(inspection *job);
bool inspect_avatar(inspection *job);
bool inspect_clip(inspection *job);
bool inspect_scan(inspection *job);

/* Writes the floor plan if one was asked for. The room may be NULL, which is then an error. */
bool inspect_draw(inspection *job, const tac_room *room);

/* False while standard output is taken by JSON or by a floor plan. */
static inline bool inspect_prints(const inspection *job)
{
    return !job->as_json && !file_is_standard(job->svg);
}

/* Changes a model's kind if it is a humanoid, or was plainly meant as one. False, with the error, if it is past
 * a limit. */
bool inspect_find_humanoid(inspection *job);

#endif
