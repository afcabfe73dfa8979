/* A bug report, a feature request or a failed self-check. Its file is a recording that ends with the report itself. */
#ifndef APP_VOICE_REPORT_H
#define APP_VOICE_REPORT_H

#include "store/store.h"
#include "tactus/recording.h"
#include "voice/grammar.h"

#include <limits.h>

#define REPORT_VERSION 1
#define REPORT_MAX_WORDS ((size_t)64 * 1024) /* bytes */

typedef struct report {
    report_kind kind;
    char player[TAC_NAME_SIZE]; /* empty if it is nobody's */
    store_user user;            /* whose it is; zero is user 1 */
    double time;                /* the world's */
    tac_buffer state;
    tac_recording *replay;
    size_t size;
    char words[REPORT_MAX_WORDS];
} report;

/* Takes the world's state and its last seconds. Without a `world` it holds only words. NULL on failure. */
report *report_create(report_kind kind, const char *player, const tac_world *world, tac_error *error);
void report_destroy(report *self);

/* As a line of their own. False if they don't fit. */
bool report_add_words(report *self, const char *start, const char *end);

/* As "bug_report" and "bug report". */
const char *report_name(report_kind kind);
const char *report_title(report_kind kind);

/* For any thread. Makes a new file in `folder`, and gives its path. */
bool report_write(const report *self, const char *folder, char path[PATH_MAX], tac_error *error);

#endif
