#define _GNU_SOURCE /* pipe2, environ, and posix_spawn's closefrom and chdir */
#include "net/child.h"

#include "wire/clock.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_MS 10
#define SECONDS_TO_DIE 0.3 /* between SIGTERM and SIGKILL */
#define READ_SIZE 65536

/* ---- Starting ---- */

static bool is_inherited(const char *variable)
{
    static const char *const STARTS[] = {
        "HOME=", "LOGNAME=", "PATH=",   "SHELL=",           "TERM=", "USER=", "LANG=", "LANGUAGE=", "LC_",
        "TZ=",   "XDG_",     "TMPDIR=", "ESPEAK_DATA_PATH="};
    for (size_t i = 0; i < sizeof STARTS / sizeof *STARTS; i++)
        if (strncmp(variable, STARTS[i], strlen(STARTS[i])) == 0)
            return true;
    return false;
}

static size_t count_strings(const char *const *list)
{
    size_t count = 0;
    while (list && list[count])
        count++;
    return count;
}

static bool is_among(const char *variable, const char *const *list)
{
    for (; list && *list; list++)
        if (strncmp(variable, *list, strcspn(variable, "=") + 1) == 0)
            return true;
    return false;
}

static const char **make_environment(const char *const *added)
{
    const char *const *ours = (const char *const *)environ;
    const char **all = calloc(count_strings(ours) + count_strings(added) + 1, sizeof *all);
    size_t count = 0;
    for (; all && ours && *ours; ours++)
        if (is_inherited(*ours) && !is_among(*ours, added))
            all[count++] = *ours;
    for (; all && added && *added; added++)
        all[count++] = *added;
    return all;
}

/* The server blocks and ignores signals, and a child would inherit both. A group of its own lets us end all of it. */
static void set_attributes(posix_spawnattr_t *attributes)
{
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(attributes);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
}

/* Returns an error number. */
static int spawn(pid_t *pid, const child_def *def, const int streams[3])
{
    const char **environment = make_environment(def->environment);
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    set_attributes(&attributes);
    posix_spawn_file_actions_init(&actions);
    int code = environment ? 0 : ENOMEM;
    for (int i = 0; i < 3 && !code; i++)
        code = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!code)
        code = posix_spawn_file_actions_addclosefrom_np(&actions, 3);
    if (!code && def->folder)
        code = posix_spawn_file_actions_addchdir_np(&actions, def->folder);
    if (!code)
        code = posix_spawnp(pid, def->arguments[0], &actions, &attributes, (char *const *)def->arguments,
                            (char *const *)environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    free(environment);
    return code;
}

static void close_stream(int *stream)
{
    if (*stream >= 0)
        close(*stream);
    *stream = -1;
}

static void close_streams(child *self)
{
    close_stream(&self->input);
    close_stream(&self->output);
    close_stream(&self->errors);
}

bool child_start(child *self, const child_def *def, tac_error *error)
{
    /* Its input is a socket, because only a socket can be written to without the risk of SIGPIPE. */
    int input[2] = {-1, -1}, output[2] = {-1, -1}, errors[2] = {-1, -1};
    bool piped = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input) == 0 && pipe2(output, O_CLOEXEC) == 0 &&
                 pipe2(errors, O_CLOEXEC) == 0;
    int theirs[3] = {input[1], output[1], errors[1]};
    *self = (child){0, input[0], output[0], errors[0]};
    int code = piped ? spawn(&self->pid, def, theirs) : errno;
    for (int i = 0; i < 3; i++)
        close_stream(&theirs[i]);
    if (code) {
        close_streams(self);
        self->pid = 0;
        bool missing = code == ENOENT && (!def->folder || access(def->folder, F_OK) == 0);
        return failure(error, TAC_ERROR_IO, "can't start %s%s%s: %s", def->arguments[0], def->folder ? " in " : "",
                       def->folder ? def->folder : "", missing ? "no such program is installed" : strerror(code));
    }
    fcntl(self->input, F_SETFL, O_NONBLOCK);
    fcntl(self->output, F_SETFL, O_NONBLOCK);
    fcntl(self->errors, F_SETFL, O_NONBLOCK);
    return true;
}

/* ---- Writing ---- */

/* Takes what was written off the front. False if it has closed its input. */
static bool write_some(child *self, const char **data, size_t *size)
{
    ssize_t sent = send(self->input, *data, *size, MSG_NOSIGNAL);
    if (sent < 0)
        return errno == EAGAIN || errno == EINTR;
    *data += sent;
    *size -= (size_t)sent;
    return true;
}

bool child_write(child *self, const void *data, size_t size, double deadline, const atomic_bool *cancel)
{
    const char *left = data;
    while (size > 0 && write_some(self, &left, &size) && size > 0 && clock_now() < deadline && !is_cancelled(cancel))
        poll(&(struct pollfd){.fd = self->input, .events = POLLOUT}, 1, POLL_MS);
    return size == 0;
}

/* ---- Stopping ---- */

/* It isn't reaped, so its number can't yet be another group's. */
static bool wait_for_exit(const child *self, double seconds)
{
    for (double deadline = clock_now() + seconds;; clock_sleep_until(clock_now() + 0.001)) {
        siginfo_t news = {0};
        if (waitid(P_PID, (id_t)self->pid, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid)
            return true;
        if (clock_now() >= deadline)
            return false;
    }
}

int child_stop(child *self, double patience)
{
    if (!self->pid)
        return -1;
    close_stream(&self->input);
    if (!wait_for_exit(self, patience)) {
        kill(-self->pid, SIGTERM);
        wait_for_exit(self, SECONDS_TO_DIE);
    }
    kill(-self->pid, SIGKILL);
    int status = 0;
    pid_t reaped;
    while ((reaped = waitpid(self->pid, &status, 0)) < 0 && errno == EINTR)
        continue;
    close_streams(self);
    self->pid = 0;
    return reaped > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* ---- Running to the end ---- */

typedef struct child_output {
    char *data, complaint[200];
    size_t size, capacity;
} child_output;

/* Returns the bytes read, and closes the stream at its end. */
static size_t read_some(int *stream, char *buffer, size_t capacity)
{
    ssize_t got = *stream < 0 ? 0 : read(*stream, buffer, capacity);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR))
        close_stream(stream);
    return got > 0 ? (size_t)got : 0;
}

static bool gather(child *self, child_output *out)
{
    if (out->capacity - out->size <= READ_SIZE) {
        char *grown = realloc(out->data, out->capacity = 2 * out->capacity + READ_SIZE + 1);
        if (!grown)
            return false;
        out->data = grown;
    }
    out->size += read_some(&self->output, out->data + out->size, READ_SIZE);
    out->data[out->size] = '\0';

    char more[4096];
    size_t got = read_some(&self->errors, more, sizeof more), room = sizeof out->complaint - 1 - strlen(out->complaint);
    strncat(out->complaint, more, got < room ? got : room);
    return true;
}

/* Returns what went wrong, or NULL. It writes and reads by turns, since either pipe may fill. */
static const char *converse(child *self, const child_job *job, child_output *out)
{
    const char *input = job->input ? job->input : "";
    size_t left = strlen(input);
    for (double deadline = clock_now() + job->seconds; self->output >= 0 || self->errors >= 0;) {
        if (is_cancelled(job->cancel))
            return "was cancelled";
        if (clock_now() > deadline)
            return "took too long";
        if (self->input >= 0 && (!write_some(self, &input, &left) || left == 0))
            close_stream(&self->input);
        struct pollfd streams[] = {{self->input, POLLOUT, 0}, {self->output, POLLIN, 0}, {self->errors, POLLIN, 0}};
        poll(streams, 3, POLL_MS);
        if (!gather(self, out))
            return "wrote more than there is memory for";
        if (out->size > job->max_output)
            return "wrote too much";
    }
    return NULL;
}

char *child_run(const child_def *def, const child_job *job, size_t *size, tac_error *error)
{
    child self;
    if (!child_start(&self, def, error))
        return NULL;
    child_output out = {0};
    const char *problem = converse(&self, job, &out);
    if (child_stop(&self, problem ? 0 : job->seconds) == 0 && !problem) {
        *size = out.size;
        return out.data;
    }
    free(out.data);
    out.complaint[strcspn(out.complaint, "\r\n")] = '\0';
    failure(error, TAC_ERROR_IO, "%s %s%s%s", def->arguments[0], problem ? problem : "failed",
            out.complaint[0] ? ": " : "", out.complaint);
    return NULL;
}
