#include "voice/report.h"

#include "store/folder.h"
#include "tactus/world.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MEMBERS_MOST 20 /* files of each kind, for anybody but the server's owner */

static const struct {
    const char *name, *stem, *title;
    int most; /* files in a folder, so that a program or a fault can't fill the disk */
} KINDS[] = {
    [REPORT_BUG] = {"bug_report", "bug", "bug report", 500},
    [REPORT_FEATURE] = {"feature_request", "feature", "feature request", 500},
    [REPORT_SELF_CHECK] = {"self_check", "self-check", "self-check's report", 20},
};

const char *report_title(report_kind kind)
{
    return KINDS[kind].title;
}

const char *report_name(report_kind kind)
{
    return KINDS[kind].name;
}

report *report_create(report_kind kind, const char *player, const tac_world *world, tac_error *error)
{
    report *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->kind = kind;
    snprintf(self->player, sizeof self->player, "%s", player);
    if (!world)
        return self;
    self->time = tac_world_get_time(world);
    self->replay = tac_world_copy_recent_recording(world, error);
    if (self->replay && tac_world_save(world, &self->state, error))
        return self;
    report_destroy(self);
    return NULL;
}

void report_destroy(report *self)
{
    if (!self)
        return;
    tac_recording_destroy(self->replay);
    tac_buffer_free(&self->state);
    free(self);
}

bool report_add_words(report *self, const char *start, const char *end)
{
    size_t size = (size_t)(end - start);
    if (self->size + size + 2 > REPORT_MAX_WORDS)
        return false;
    if (size > 0 && self->size > 0)
        self->words[self->size++] = '\n';
    memcpy(self->words + self->size, start, size);
    self->size += size;
    return true;
}

static void write_last_line(const report *self, jtext *text)
{
    char filed[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(filed, sizeof filed, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));

    jtext_open(text, '{');
    jtext_double(jtext_key(text, "time"), self->time);
    jtext_open(jtext_key(text, "report"), '{');
    jtext_string(jtext_key(text, "format"), "tactus report");
    jtext_uint(jtext_key(text, "version"), REPORT_VERSION);
    jtext_string(jtext_key(text, "kind"), report_name(self->kind));
    jtext_string(jtext_key(text, "words"), self->words);
    jtext_string(jtext_key(text, "player"), self->player[0] ? self->player : NULL);
    jtext_string(jtext_key(text, "filed"), filed);
    jtext_string(jtext_key(text, "tactus"), tac_version());
    if (self->state.size > 0)
        jtext_raw(jtext_key(text, "state"), self->state.data, self->state.size);
    jtext_close(text, '}');
    jtext_close(text, '}');
    jtext_newline(text);
}

/* Turns what people said into as many x's. The world makes nothing of their words, so the replay is the same. */
static void blank_talk(char *recording)
{
    static const char TEXT[] = "\"text\":\"";
    for (char *at = recording; (at = strstr(at, "{\"do\":\"say\",")) && (at = strstr(at, TEXT));)
        for (at += strlen(TEXT); *at && *at != '"'; *at++ = 'x')
            if (*at == '\\')
                *at++ = 'x';
}

/* Makes the file empty, so that two programs on one folder can't take the same name. */
static bool claim_name(const report *self, const char *folder, char path[PATH_MAX], tac_error *error)
{
    report_kind kind = self->kind;
    int most = self->user > STORE_LOCAL_USER ? MEMBERS_MOST : KINDS[kind].most;
    for (int number = 1; number <= most; number++) {
        if (snprintf(path, PATH_MAX, "%s/%s-%03d.jsonl", folder, KINDS[kind].stem, number) >= PATH_MAX)
            return failure(error, TAC_ERROR_LIMIT, "the folder's path is too long");
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (descriptor >= 0)
            return close(descriptor), true;
        if (errno != EEXIST)
            return folder_fail(error, errno, "write in", folder);
    }
    return failure(error, TAC_ERROR_LIMIT, "%s already holds %d of them; move some away", folder, most);
}

bool report_write(const report *self, const char *folder, char path[PATH_MAX], tac_error *error)
{
    tac_buffer replay = {0};
    if (!folder_make(folder, error) || (self->replay && !tac_recording_write(self->replay, &replay, error)))
        return false;
    if (self->kind == REPORT_SELF_CHECK && replay.data) /* nobody has asked for it */
        blank_talk(replay.data);
    jtext text = {0};
    jtext_raw(&text, replay.data, replay.size);
    tac_buffer_free(&replay);
    write_last_line(self, &text);
    bool claimed =
        text.failed ? failure(error, TAC_ERROR_MEMORY, "out of memory") : claim_name(self, folder, path, error);
    bool ok = claimed && folder_write(path, text.data, text.size, error);
    if (claimed && !ok)
        unlink(path);
    jtext_free(&text);
    return ok;
}
