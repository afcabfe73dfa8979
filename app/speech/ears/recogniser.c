/* The process is sent a heading and samples, and answers with a line: '+' and the words, or '-' and what is wrong. */
#include "speech/ears/recogniser.h"

#include "speech/ears.h"
#include "speech/ears/sphinx.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define FLAG "--as-recogniser"
#define PATIENCE_SECONDS 180

typedef struct job_heading {
    uint32_t count, where;
} job_heading;

/* ---- The server's side ---- */

static bool read_line(const child *process, const atomic_bool *cancel, spool *line)
{
    for (double deadline = clock_now() + PATIENCE_SECONDS; !*cancel && clock_now() < deadline && !line->failed;) {
        char bytes[1024];
        poll(&(struct pollfd){.fd = process->output, .events = POLLIN}, 1, 10);
        ssize_t got = read(process->output, bytes, sizeof bytes);
        if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR))
            return false;
        spool_add(line, bytes, got > 0 ? (size_t)got : 0);
        if (got > 0 && bytes[got - 1] == '\n') {
            spool_cut(line, line->size - 1);
            return true;
        }
    }
    return false;
}

static bool read_answer(recogniser *self, const atomic_bool *cancel, spool *text, tac_error *error)
{
    spool line = {0};
    bool whole = read_line(&self->process, cancel, &line) && line.size > 0, done = whole && line.data[0] == '+';
    if (done && text)
        spool_add_text(text, line.data + 1);
    if (!done) {
        failure(error, TAC_ERROR_IO, "%s", whole ? line.data + 1 : "pocketsphinx stopped. Its models may be damaged");
        recogniser_stop(self);
    }
    spool_free(&line);
    return done;
}

static bool knows_all(const name_list *known, const name_list *names)
{
    for (size_t i = 0; i < names->count; i++) {
        size_t at = 0;
        while (at < known->count && strcmp(known->items[at], names->items[i]) != 0)
            at++;
        if (at == known->count)
            return false;
    }
    return true;
}

bool recogniser_start(recogniser *self, const char *models, const name_list *names, const atomic_bool *cancel,
                      tac_error *error)
{
    if (self->process.pid && knows_all(&self->names, names))
        return true;
    recogniser_stop(self);
    self->names = *names;
    const char *arguments[MAX_HEARD_NAMES + 4] = {"/proc/self/exe", FLAG, models ? models : SPHINX_MODELS};
    for (size_t i = 0; i < names->count; i++)
        arguments[3 + i] = names->items[i];
    return child_start(&self->process, &(child_def){.arguments = arguments}, error) &&
           read_answer(self, cancel, NULL, error);
}

bool recogniser_hear(recogniser *self, const recogniser_job *job, spool *text, tac_error *error)
{
    const job_heading heading = {(uint32_t)job->count, job->where};
    double deadline = clock_now() + PATIENCE_SECONDS;
    if (child_write(&self->process, &heading, sizeof heading, deadline, job->cancel))
        child_write(&self->process, job->samples, job->count * sizeof *job->samples, deadline, job->cancel);
    return read_answer(self, job->cancel, text, error);
}

void recogniser_stop(recogniser *self)
{
    child_stop(&self->process, 0);
}

/* ---- Its own side ---- */

static void answer_with(char sign, const char *text)
{
    printf("%c%s\n", sign, text);
    fflush(stdout);
}

void recogniser_serve_if_asked(int argc, char **argv)
{
    if (argc < 3 || strcmp(argv[1], FLAG) != 0)
        return;
    /* The world's tick comes first; and a crash mustn't leave a core file, which would hold sound. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 2);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    prctl(PR_SET_NAME, "tactus-ears");

    static int16_t samples[EARS_LONGEST_SECONDS * MICROPHONE_RATE];
    static sphinx decoder;
    tac_error error;
    bool loaded =
        sphinx_load(&decoder, argv[2], (cast_names){(const char *const *)argv + 3, (size_t)argc - 3, 0}, &error);
    answer_with(loaded ? '+' : '-', loaded ? "" : error.message);
    job_heading heading;
    while (loaded && fread(&heading, sizeof heading, 1, stdin) == 1 && heading.count <= COUNT(samples) &&
           fread(samples, sizeof *samples, heading.count, stdin) == heading.count)
        answer_with('+', sphinx_hear(&decoder, samples, heading.count, (speech_place)heading.where));
    _exit(!loaded);
}
