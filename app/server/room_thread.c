/* What a room's thread does. */
#include "server/room_parts.h"
#include "wire/clock.h"

#include <stdlib.h>
#include <string.h>

static void tell_addon(room *self, const seat *from, const request *job)
{
    const addon_sender sender = {from->seated, from->person.asker.user.id, from->person.rank, from->person.muted};
    if (room_addons[job->addon]->message)
        room_addons[job->addon]->message(self->addons[job->addon], self->world, &sender, job->message);
}

static void update_person(room *self, seat *where, const occupant *person)
{
    bool renamed = strcmp(where->person.asker.user.display_name, person->asker.user.display_name) != 0;
    room_note_person(self, where, person);
    if (renamed && where->attending)
        room_admit_to_minds(self, where);
}

static void carry_out(room *self, const request *job)
{
    seat *from = room_find_seat(self, member_get_address(job->who).player);
    tac_error error;
    bool ok = true;
    switch (job->kind) {
    case REQUEST_JOIN:
        room_seat(self, job);
        break;
    case REQUEST_LEAVE:
        room_unseat(self, from);
        break;
    case REQUEST_UPDATE:
        update_person(self, from, &job->person);
        break;
    case REQUEST_LET_GO:
        room_release_grips(self, from);
        break;
    case REQUEST_CLEAR_AFTER:
        room_recall_props(self, from->person.asker.user.id);
        break;
    case REQUEST_COMMAND:
        ok = room_take_command(self, from, &job->command, &error);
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
        room_take_talk(self, &job->talk, from);
        break;
    case REQUEST_TEXT:
        room_post_letter(self, from, &job->typed);
        break;
    case REQUEST_IGNORE:
        room_note_ignored(self, from, job->order.who, job->order.verb == PEOPLE_IGNORE);
        break;
    case REQUEST_ADDON:
        tell_addon(self, from, job);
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
    json_decref(job->message);
    free(job);
}

void room_sweep(task *chore)
{
    room *self = ((room_chore *)chore)->of;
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
    worker_remind(self->def.services->sweeper, &self->sweeping.work);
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
        commands_only |= job->kind == REQUEST_COMMAND || job->kind == REQUEST_LET_GO || job->kind == REQUEST_RESET;
        if (job->kind == REQUEST_LEAVE)
            leave_for_sweeper(self, job);
        else
            room_free_request(job);
    }
    return changed;
}

static void publish(room *self)
{
    for (const seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++) {
        if (!each->seated)
            continue;
        self->shared.answers = room_get_answers(self, each);
        member_publish(each->seated, self->world, &self->shared);
        outbox_counts counts = member_take_counts(each->seated);
        self->def.services->tally->bytes_sent += counts.bytes;
        self->def.services->tally->frames_skipped += counts.skipped;
    }
}

static void tick(room *self, double now)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->seats[i].seated)
            member_feed(self->seats[i].seated, self->world, now);
    room_hear_microphones(self);
    room_review_props(self);
    room_tick_world(self);
    room_listen(self);
    minds_after_tick(self->minds, self->world);
    cast_after_tick(&self->cast, self->world);
    for (size_t i = 0; room_addons[i]; i++)
        if (room_addons[i]->after_tick)
            room_addons[i]->after_tick(self->addons[i], self->world, self->present);
    room_keep_edits(self);
    publish(self);
    room_greet_newcomers(self);
    room_tell_of_people(self);
    listener_clear_events(self->ears);
    self->tick_count++;
    self->def.services->wake(self->def.services->user);
}

static bool has_requests(room *self)
{
    pthread_mutex_lock(&self->lock);
    bool any = self->requests != NULL;
    pthread_mutex_unlock(&self->lock);
    return any;
}

bool room_run(pool_job *job, double due)
{
    room *self = (room *)job;
    double start = clock_now();
    cast_grant_wishes(&self->cast, self->world);
    if (serve_requests(self) || self->member_count > 0) {
        tick(self, due);
        tally_tick(self->def.services->tally, clock_now() - start, start > due + job->period);
    }
    return self->member_count > 0 || has_requests(self);
}
