/* What the parts of `tactus inspect` share. */
#ifndef APP_CLI_INSPECT_H
#define APP_CLI_INSPECT_H

#include "cli/file.h"
#include "wire/jtext.h"

typedef struct inspection {
    cli_file file;
    file_kind kind;
    bool as_json;   /* add keys to `json`, rather than print lines */
    jtext json;     /* an open object */
    jtext warnings; /* strings */
    tac_error error;
} inspection;

/* A tac_warning_fn whose `user` is the inspection. */
void inspect_warn(void *user, const char *message);

bool inspect_scene(inspection *job);
bool inspect_recording(inspection *job);
bool inspect_model(inspection *job);

#endif
