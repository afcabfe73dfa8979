/* What a room's thread does. */
#include "server/room_parts.h"
#include "wire/clock.h"

#include <math.h>
#include <stdlib.h>

#define MAX_CATCH_UP 0.1 /* seconds of a stall that are made up for; the world loses the rest */

static void carry_out(room *self, const request *job)
{
    tac_error error;
    bool ok = true;
    switch (job->kind) {
    case REQUEST_JOIN:
        member_set_spawn(job->who, self->present->spawns[job->seat]);
        member_enter(job->who, self->world);
        self->seats[job->seat].seated = job->who;
        self->seats[job->seat].wired = job->wired;
        self->member_count++;
        break;
    case REQUEST_LEAVE:
        room_end_attendance(self, &self->seats[job->seat]);
        cast_forget_member(&self->cast, job->who);
        member_exit(job->who, self->world);
        self->seats[job->seat].seated = NULL;
        self->member_count--;
        room_note_leaving(self, member_get_ticket(job->who));
        break;
    case REQUEST_COMMAND:
        ok = cast_submit(&self->cast, self->world, job->who, &job->command, &error);
        break;
    case REQUEST_AVATAR:
        cast_choose(&self->cast, self->world, job->who, &job->choice);
        break;
    case REQUEST_RESET:
        cast_forget_gifts(&self->cast);
        ok = room_reset_now(self, &error);
        break;
    case REQUEST_DISPLAY:
        listener_note_display(self->ears, member_get_address(job->who).player, &job->display);
        break;
    case REQUEST_TALK:
        room_take_talk(self, &job->talk, job->who);
        break;
    case REQUEST_VISIT:
        break;
    }
    if (!ok)
        member_send_error(job->who, error.message);
}

void room_free_request(request *job)
{
    if (job->kind == REQUEST_LEAVE) {
        intercom_destroy(job->wired);
        member_destroy(job->who);
    }
    tac_reader_destroy(job->command.owner);
    free(job);
}

void room_sweep(task *chore)
{
    room *self = ((sweeper *)chore)->swept;
    pthread_mutex_lock(&self->lock);
    request *job = self->departures;
    self->departures = NULL;
    pthread_mutex_unlock(&self->lock);
    for (request *next; job; job = next) {
        next = job->next;
        room_free_request(job);
    }
}

static void leave_for_sweeper(room *self, request *job)
{
    pthread_mutex_lock(&self->lock);
    job->next = self->departures;
    self->departures = job;
    pthread_mutex_unlock(&self->lock);
    worker_remind(self->sweeper.runner, &self->sweeper.chore);
}

request *room_take_request(room *self, bool commands_only)
{
    pthread_mutex_lock(&self->lock);
    request *job = self->requests;
    if (job && commands_only && (job->kind != REQUEST_COMMAND || cast_replaces_avatar(job->command.command)))
        job = NULL;
    if (job)
        self->requests = job->next;
    pthread_mutex_unlock(&self->lock);
    return job;
}

static bool receive_visit(room *self, request *job)
{
    bool changed = job->visitor(self->world, job->user);
    pthread_mutex_lock(&self->lock);
    job->visited = true;
    pthread_cond_broadcast(&self->visited);
    pthread_mutex_unlock(&self->lock);
    return changed;
}

/* Commands act in the tick and the rest at once, so to keep their order the rest wait for the tick after a command.
 * They also wait after a reset, which is costly. Returns whether the world has been changed. */
static bool serve_requests(room *self)
{
    bool changed = false, commands_only = false;
    request *job;
    for (int served = 0; served < MAX_REQUESTS && (job = room_take_request(self, commands_only)); served++) {
        if (job->kind == REQUEST_VISIT) {
            changed |= receive_visit(self, job);
            continue;
        }
        carry_out(self, job);
        changed = true;
        commands_only |= job->kind == REQUEST_COMMAND || job->kind == REQUEST_RESET;
        if (job->kind == REQUEST_LEAVE)
            leave_for_sweeper(self, job);
        else
            room_free_request(job);
    }
    return changed;
}

static void tick(room *self, double now)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->seats[i].seated)
            member_feed(self->seats[i].seated, self->world, now);
    room_hear_microphones(self);
    tac_world_tick(self->world);
    room_listen(self);
    minds_after_tick(self->minds, self->world);
    cast_after_tick(&self->cast, self->world);
    room_keep_edits(self);
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->seats[i].seated)
            member_publish(self->seats[i].seated, self->world, &self->shared);
    room_greet_newcomers(self);
    listener_clear_events(self->ears);
    self->def.wake(self->def.user);
}

/* Pauses while the room is empty, and then starts its clock afresh. False when it is time to stop. */
static bool wait_for_work(room *self, double *due)
{
    pthread_mutex_lock(&self->lock);
    while (!self->stopping && !self->requests && self->member_count == 0) {
        pthread_cond_wait(&self->requested, &self->lock);
        *due = clock_now();
    }
    bool stopping = self->stopping;
    pthread_mutex_unlock(&self->lock);
    return !stopping;
}

void *room_run(void *user)
{
    room *self = user;
    double period = 1.0 / tac_world_get_def(self->world)->tick_rate;
    double due = clock_now();
    while (wait_for_work(self, &due)) {
        clock_sleep_until(due);
        cast_grant_wishes(&self->cast, self->world);
        if (serve_requests(self) || self->member_count > 0)
            tick(self, due);
        due = fmax(due + period, clock_now() - MAX_CATCH_UP);
    }
    return NULL;
}
