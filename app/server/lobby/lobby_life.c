/* Starting and stopping the lobby, and its figures. */
#include "server/lobby/lobby_parts.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <stdlib.h>

const double tick_bounds[] = {0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.064};

lobby_figures lobby_get_figures(lobby *self)
{
    room_tally *counts = &self->tally;
    lobby_figures figures = {.threads = pool_count_threads(self->services.threads),
                             .late_ticks = counts->late_ticks,
                             .bytes_sent = counts->bytes_sent,
                             .frames_skipped = counts->frames_skipped,
                             .tick_seconds = (double)counts->tick_nanoseconds * 1e-9};
    for (size_t i = 0; i < TICK_BUCKETS; i++) {
        figures.tick_counts[i] = counts->tick_counts[i];
        figures.ticks += figures.tick_counts[i];
    }
    pthread_mutex_lock(&self->lock);
    for (const lobby_room *each = self->first; each; each = each->next) {
        figures.rooms += !each->hidden;
        figures.running += each->state == VENUE_RUNNING;
        figures.people += each->state == VENUE_RUNNING ? room_list_people(each->hall.room, NULL) : 0;
    }
    pthread_mutex_unlock(&self->lock);
    return figures;
}

static bool start_services(lobby *self, tac_error *error)
{
    site *served = self->def.served;
    room_services *made = &self->services;
    *made = (room_services){.served = served,
                            .shared = served->shared,
                            .tools = served->tools,
                            .tally = &self->tally,
                            .wake = self->def.wake,
                            .user = self->def.user};
    made->threads = pool_create(self->def.threads, error);
    made->sweeper = made->threads ? worker_create(error) : NULL;
    made->scribe = made->sweeper ? worker_create(error) : NULL;
    self->builder = made->scribe ? worker_create(error) : NULL;
    return self->builder != NULL;
}

lobby *lobby_create(const lobby_def *def, tac_error *error)
{
    lobby *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->chores = (task){.run = lobby_do_chore, .owners = 1};
    self->def = *def;
    pthread_mutex_init(&self->editing, NULL);
    pthread_mutex_init(&self->lock, NULL);
    clock_init_condition(&self->settled);
    def->served->rooms = self; /* for what the first room is built with */
    venue *first = start_services(self, error) && lobby_load(self, error) ? lobby_hold(self, MAIN_ROOM, error) : NULL;
    lobby_release(first);
    if (first)
        return self;
    def->served->rooms = NULL;
    lobby_destroy(self);
    return NULL;
}

/* Once the builder has stopped the list stays as it is, and the routes' workers must have stopped before. */
void lobby_finish(lobby *self)
{
    if (!self)
        return;
    worker_stop(self->builder);
    for (lobby_room *each = self->first; each; each = each->next)
        if (each->hall.room)
            venue_finish(each);
}

void lobby_close_doors(lobby *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->settled);
    pthread_mutex_unlock(&self->lock);
}

void lobby_stop(lobby *self)
{
    for (lobby_room *each = self ? self->first : NULL; each; each = each->next)
        room_stop(each->hall.room);
}

void lobby_clear(lobby *self)
{
    for (lobby_room *each = self ? self->first : NULL; each; each = each->next) {
        pthread_mutex_lock(&self->lock);
        each->state = VENUE_AWAY;
        pthread_mutex_unlock(&self->lock);
        venue_demolish(&each->hall);
    }
}

void lobby_destroy(lobby *self)
{
    if (!self)
        return;
    worker_destroy(self->builder);
    worker_destroy(self->services.scribe);
    worker_destroy(self->services.sweeper);
    pool_destroy(self->services.threads);
    for (lobby_room *each = self->first, *next; each; each = next) {
        next = each->next;
        lobby_free_room(each);
    }
    pthread_cond_destroy(&self->settled);
    pthread_mutex_destroy(&self->lock);
    pthread_mutex_destroy(&self->editing);
    free(self);
}
