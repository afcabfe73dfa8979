/* JSON passes between threads only as a copy: jansson's count of references doesn't order a free after another thread's
 * last use. */
#include "mind/tools/mcp_server.h"

#include "mind/tools/mcp_content.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DUE_SECONDS = 10,
    LIST_SECONDS = 30,
    PAGE_LIMIT = 128,
    SOUND_SECONDS = 60, /* of running, after which its earlier failures no longer count */
    LONGEST_REST = 300,
};
#define CANCEL_SECONDS 0.01

typedef enum job_stage {
    JOB_NONE,
    JOB_POSTED,
    JOB_RUNNING,
    JOB_DONE,
} job_stage;

typedef struct mcp_job {
    job_stage stage;
    json_t *params, *result;
    bool resent;
    mcp_outcome outcome;
    tac_error error;
} mcp_job;

struct mcp_server {
    mcp_entry entry;
    pthread_t thread;
    atomic_bool halt, abandon; /* end the session; and its call */

    pthread_mutex_t lock; /* guards the rest, and is never held while the server is spoken to */
    pthread_cond_t changed;
    bool threaded, ending, listing;
    mcp_state state;
    double since; /* of the state, or the listing */
    int failures;
    tac_error error;
    json_t *tools;
    mcp_job job;
};

static void enter(mcp_server *self, mcp_state state)
{
    self->state = state;
    self->since = clock_now();
    pthread_cond_broadcast(&self->changed);
}

static void clear_job(mcp_server *self)
{
    json_decref(self->job.params);
    json_decref(self->job.result);
    self->job = (mcp_job){0};
    self->abandon = false;
    pthread_cond_broadcast(&self->changed);
}

/* The thread. */

static bool list_tools(mcp_server *self, mcp_session *session)
{
    session->tools_changed = false;
    json_t *tools = json_object(), *params = NULL;
    bool ok = true, more = session->has_tools;
    for (int pages = 0; more && pages < PAGE_LIMIT; pages++) {
        json_t *page = mcp_request(session, "tools/list", params, LIST_SECONDS, NULL);
        json_t *cursor = json_object_get(page, "nextCursor");
        mcp_content_add_tools(&self->entry, page, tools);
        ok = page;
        more = json_string_length(cursor) > 0 && !json_equal(cursor, json_object_get(params, "cursor"));
        json_decref(params);
        params = json_pack("{sO*}", "cursor", cursor);
        json_decref(page);
    }
    json_decref(params);

    pthread_mutex_lock(&self->lock);
    self->listing = false;
    if (ok && !self->halt) {
        json_decref(self->tools);
        self->tools = json_deep_copy(tools);
        self->error = (tac_error){0};
        enter(self, MCP_READY);
    }
    pthread_mutex_unlock(&self->lock);
    json_decref(tools);
    return ok;
}

static void run_job(mcp_server *self, mcp_session *session)
{
    mcp_job *job = &self->job;
    pthread_mutex_lock(&self->lock);
    bool posted = job->stage == JOB_POSTED && !self->halt;
    if (posted)
        job->stage = JOB_RUNNING;
    pthread_mutex_unlock(&self->lock);
    if (!posted)
        return;
    json_t *result = mcp_request(session, "tools/call", job->params, self->entry.timeout, &self->abandon);

    pthread_mutex_lock(&self->lock);
    bool resend = !result && session->outcome == MCP_EXPIRED && !job->resent;
    *job = (mcp_job){resend ? JOB_POSTED : JOB_DONE, job->params, result, true, session->outcome, session->error};
    /* Both before the caller goes on, so that the list that they next ask for waits for the change. */
    self->listing = session->tools_changed;
    if (mcp_is_over(session) && !self->halt)
        self->state = MCP_STARTING;
    self->since = clock_now();
    if (result)
        self->failures = 0;
    if (self->abandon)
        clear_job(self);
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

/* With the lock. */
static void note_end(mcp_server *self, const mcp_session *session, bool was_ready, double lasted)
{
    self->listing = false;
    if (self->halt)
        return;
    if (was_ready && (session->outcome == MCP_EXPIRED || !self->job.resent) && self->job.stage == JOB_POSTED) {
        enter(self, MCP_STARTING);
        return;
    }
    self->failures = was_ready && lasted > SOUND_SECONDS ? 1 : self->failures + 1;
    self->error = session->error;
    if (self->failures == 1)
        fprintf(stderr, "tactus: warning: the MCP server \"%s\" failed: %s\n", self->entry.name, self->error.message);
    enter(self, MCP_DOWN);
}

static void keep_session(mcp_server *self)
{
    mcp_session session;
    double start = clock_now();
    bool ready = mcp_open(&session, &self->entry, &self->halt) && list_tools(self, &session);
    while (ready && !self->halt && !mcp_is_over(&session)) {
        run_job(self, &session);
        if (mcp_idle(&session) && session.tools_changed)
            list_tools(self, &session);
    }
    pthread_mutex_lock(&self->lock);
    note_end(self, &session, ready, clock_now() - start);
    pthread_mutex_unlock(&self->lock);
    mcp_close(&session);
}

static void *run(void *user)
{
    mcp_server *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->ending) {
        if (self->state != MCP_STARTING) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        self->halt = false;
        pthread_mutex_unlock(&self->lock);
        keep_session(self);
        pthread_mutex_lock(&self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* Other threads. */

/* With the lock. The thread takes no signals, which are for the one that ends the program in good order. */
static void start(mcp_server *self)
{
    if (!self->threaded && !self->entry.problem.code) {
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before);
        self->threaded = pthread_create(&self->thread, NULL, run, self) == 0;
        pthread_sigmask(SIG_SETMASK, &before, NULL);
        if (!self->threaded)
            failure(&self->error, TAC_ERROR_LIMIT, "can't start a thread");
    }
    enter(self, self->threaded ? MCP_STARTING : MCP_DOWN);
}

mcp_server *mcp_server_create(const char *name, json_t *source)
{
    mcp_server *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    mcp_entry_read(&self->entry, name, source);
    pthread_mutex_init(&self->lock, NULL);
    clock_init_condition(&self->changed);
    return self;
}

void mcp_server_destroy(mcp_server *self)
{
    pthread_mutex_lock(&self->lock);
    self->halt = self->ending = true;
    enter(self, MCP_OFF);
    pthread_mutex_unlock(&self->lock);
    if (self->threaded)
        pthread_join(self->thread, NULL);
    clear_job(self);
    json_decref(self->tools);
    mcp_entry_free(&self->entry);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

const mcp_entry *mcp_server_entry(const mcp_server *self)
{
    return &self->entry;
}

mcp_status mcp_server_status(mcp_server *self)
{
    pthread_mutex_lock(&self->lock);
    /* One that keeps failing mustn't hold up every turn. */
    bool coming =
        self->threaded && self->state != MCP_OFF && (self->state == MCP_READY ? self->listing : self->failures <= 1);
    mcp_status status = {self->state, coming && clock_now() < self->since + DUE_SECONDS,
                         self->entry.problem.code ? self->entry.problem : self->error, json_deep_copy(self->tools)};
    pthread_mutex_unlock(&self->lock);
    return status;
}

void mcp_server_switch(mcp_server *self, bool on)
{
    pthread_mutex_lock(&self->lock);
    if (!on || self->state == MCP_OFF || self->state == MCP_DOWN) {
        self->failures = 0;
        self->error = (tac_error){0};
        json_decref(self->tools);
        self->tools = NULL;
        self->halt = true;
        if (on)
            start(self);
        else
            enter(self, MCP_OFF);
    }
    pthread_mutex_unlock(&self->lock);
}

void mcp_server_wake(mcp_server *self)
{
    pthread_mutex_lock(&self->lock);
    if (self->state == MCP_DOWN && clock_now() >= self->since + fmin(pow(4, self->failures - 1) - 1, LONGEST_REST))
        start(self);
    pthread_mutex_unlock(&self->lock);
}

/* With the lock. False if it was cancelled. */
static bool wait_for_change(mcp_server *self, const atomic_bool *cancel)
{
    if (!cancel || !*cancel)
        clock_wait_until(&self->changed, &self->lock, clock_now() + CANCEL_SECONDS);
    return !cancel || !*cancel;
}

static mcp_outcome see_job_through(mcp_server *self, const atomic_bool *cancel, json_t **result, tac_error *error)
{
    mcp_job *job = &self->job;
    bool going = true;
    while (going && (job->stage == JOB_RUNNING ||
                     (job->stage == JOB_POSTED && (self->state == MCP_STARTING || self->state == MCP_READY))))
        going = wait_for_change(self, cancel);
    if (job->stage == JOB_RUNNING) {
        self->abandon = true;
        return MCP_CANCELLED;
    }
    mcp_outcome outcome = job->result ? MCP_ANSWERED : !going ? MCP_CANCELLED : MCP_FAILED;
    *result = json_deep_copy(job->result);
    *error = job->stage == JOB_DONE ? job->error : self->error;
    if (self->state == MCP_OFF)
        failure(error, TAC_ERROR_NOT_FOUND, "it has been switched off");
    if (job->stage == JOB_DONE && job->outcome == MCP_TIMED_OUT)
        outcome = MCP_TIMED_OUT;
    clear_job(self);
    return outcome;
}

mcp_outcome mcp_server_call(mcp_server *self, json_t *params, const atomic_bool *cancel, json_t **result,
                            tac_error *error)
{
    *result = NULL;
    mcp_outcome outcome = MCP_CANCELLED;
    pthread_mutex_lock(&self->lock);
    while (self->job.stage != JOB_NONE && wait_for_change(self, cancel))
        continue;
    if (self->job.stage == JOB_NONE && (!cancel || !*cancel)) {
        self->job = (mcp_job){.stage = JOB_POSTED, .params = json_deep_copy(params)};
        if (self->state == MCP_DOWN)
            start(self);
        outcome = see_job_through(self, cancel, result, error);
    }
    pthread_mutex_unlock(&self->lock);
    return outcome;
}
