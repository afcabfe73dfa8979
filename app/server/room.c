#include "server/room.h"

#include "server/clock.h"
#include "server/scenery.h"
#include "wire/failure.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define RECORDED_SECONDS 300
#define MAX_CATCH_UP 0.1 /* seconds of a stall that are made up for; the world loses the rest */
#define MAX_REQUESTS 64  /* that wait for any one member */

typedef enum request_kind {
    REQUEST_JOIN,
    REQUEST_LEAVE,
    REQUEST_COMMAND,
    REQUEST_AVATAR,
    REQUEST_RESET,
    REQUEST_VISIT,
} request_kind;

typedef struct request {
    struct request *next;
    request_kind kind;
    member *who;
    size_t seat;
    owned_command command;
    avatar_choice choice;
    room_visitor *visitor;
    void *user;
    bool visited; /* guarded by the lock. A visit's request is on its caller's stack */
} request;

typedef struct seat {
    tac_player_def def;
    char guest_name[TAC_NAME_SIZE];
    request *leave; /* the network thread's: made on joining, so that leaving can't fail; NULL for a free seat */
    member *seated; /* the room thread's */
} seat;

struct room {
    room_def def;
    seat seats[TAC_MAX_PLAYERS];
    pthread_t thread;
    bool running;

    /* The room's thread owns these. */
    tac_world *world;
    cast cast;
    size_t member_count;
    broadcast shared;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t requested, visited;
    request *requests;
    bool stopping;
};

/* The room's thread. */

static bool reset(room *self, tac_error *error)
{
    return scenery_reset(self->def.scene, self->world, error) && cast_reset(&self->cast, self->world, error);
}

static void carry_out(room *self, const request *job)
{
    tac_error error;
    bool ok = true;
    switch (job->kind) {
    case REQUEST_JOIN:
        member_enter(job->who, self->world);
        self->seats[job->seat].seated = job->who;
        self->member_count++;
        break;
    case REQUEST_LEAVE:
        cast_forget_member(&self->cast, job->who);
        member_exit(job->who, self->world);
        self->seats[job->seat].seated = NULL;
        self->member_count--;
        break;
    case REQUEST_COMMAND:
        ok = cast_submit(&self->cast, self->world, job->who, &job->command, &error);
        break;
    case REQUEST_AVATAR:
        cast_choose(&self->cast, self->world, job->who, &job->choice);
        break;
    case REQUEST_RESET:
        ok = reset(self, &error);
        break;
    case REQUEST_VISIT:
        break;
    }
    if (!ok)
        member_send_error(job->who, error.message);
}

static void free_request(request *job)
{
    if (job->kind == REQUEST_LEAVE)
        member_destroy(job->who);
    tac_reader_destroy(job->command.owner);
    free(job);
}

static request *take_request(room *self, bool commands_only)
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
    for (int served = 0; served < MAX_REQUESTS && (job = take_request(self, commands_only)); served++) {
        if (job->kind == REQUEST_VISIT) {
            changed |= receive_visit(self, job);
            continue;
        }
        carry_out(self, job);
        changed = true;
        commands_only |= job->kind == REQUEST_COMMAND || job->kind == REQUEST_RESET;
        free_request(job);
    }
    return changed;
}

static void tick(room *self, double now)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->seats[i].seated)
            member_feed(self->seats[i].seated, self->world, now);
    tac_world_tick(self->world);
    cast_after_tick(&self->cast, self->world);
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->seats[i].seated)
            member_publish(self->seats[i].seated, self->world, &self->shared);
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

static void *run(void *user)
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

/* The network's thread. */

static bool scene_has_player(const tac_scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->player_count; i++)
        if (strcmp(scene->players[i]->name, name) == 0)
            return true;
    return false;
}

static void name_seats(room *self)
{
    const tac_scene *scene = self->def.scene;
    int guests = 0;
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++) {
        seat *place = &self->seats[i];
        if (i < scene->player_count) {
            place->def = *scene->players[i];
            continue;
        }
        do
            snprintf(place->guest_name, sizeof place->guest_name, "guest-%d", ++guests);
        while (scene_has_player(scene, place->guest_name));
        place->def = TAC_DEF(tac_player_def, .name = place->guest_name);
    }
}

static bool start_thread(room *self, tac_error *error)
{
    int code = pthread_create(&self->thread, NULL, run, self);
    self->running = code == 0;
    return self->running || failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
}

room *room_create(const room_def *def, tac_error *error)
{
    room *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->def = *def;
    self->cast = (cast){.scene = def->scene, .avatars = def->avatars};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->requested, NULL);
    pthread_cond_init(&self->visited, NULL);
    name_seats(self);

    self->world = tac_world_create(def->scene->world, error);
    if (self->world && reset(self, error) && tac_world_start_recording(self->world, RECORDED_SECONDS, error) &&
        start_thread(self, error))
        return self;
    room_destroy(self);
    return NULL;
}

void room_stop(room *self)
{
    if (!self || !self->running)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->requested);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    self->running = false;
}

void room_destroy(room *self)
{
    if (!self)
        return;
    room_stop(self);
    for (request *job; (job = take_request(self, false));)
        free_request(job);
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->seats[i].leave)
            free_request(self->seats[i].leave);
    tac_world_destroy(self->world);
    jtext_free(&self->shared.frame);
    pthread_cond_destroy(&self->requested);
    pthread_cond_destroy(&self->visited);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static request *copy_request(request job)
{
    request *copy = malloc(sizeof *copy);
    if (copy)
        *copy = job;
    return copy;
}

/* Takes over `job`, unless its member already has `limit` waiting. */
static bool enqueue(room *self, request *job, size_t limit)
{
    pthread_mutex_lock(&self->lock);
    size_t waiting = 0;
    request **end = &self->requests;
    for (; *end; end = &(*end)->next)
        waiting += (*end)->who == job->who;
    if (waiting < limit) {
        *end = job;
        pthread_cond_signal(&self->requested);
    }
    pthread_mutex_unlock(&self->lock);
    return waiting < limit;
}

static bool ask(room *self, request job)
{
    request *copy = copy_request(job);
    if (copy && enqueue(self, copy, MAX_REQUESTS))
        return true;
    free(copy);
    return false;
}

member *room_join(room *self, tac_error *error)
{
    size_t index = 0;
    while (index < TAC_MAX_PLAYERS && self->seats[index].leave)
        index++;
    if (index == TAC_MAX_PLAYERS) {
        failure(error, TAC_ERROR_LIMIT, "the room is full: it holds %d players", TAC_MAX_PLAYERS);
        return NULL;
    }

    member *who = member_create(self->def.name, &self->seats[index].def);
    request *leave = copy_request((request){.kind = REQUEST_LEAVE, .who = who, .seat = index});
    if (who && leave && ask(self, (request){.kind = REQUEST_JOIN, .who = who, .seat = index})) {
        self->seats[index].leave = leave;
        return who;
    }
    free(leave);
    member_destroy(who);
    failure(error, TAC_ERROR_MEMORY, "out of memory");
    return NULL;
}

void room_leave(room *self, member *who)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++) {
        request *leave = self->seats[i].leave;
        if (leave && leave->who == who) {
            self->seats[i].leave = NULL;
            enqueue(self, leave, SIZE_MAX);
            return;
        }
    }
}

static void ask_for_member(room *self, request job)
{
    if (ask(self, job))
        return;
    tac_reader_destroy(job.command.owner);
    member_send_error(job.who, "too many commands are waiting");
}

void room_submit(room *self, member *who, owned_command command)
{
    ask_for_member(self, (request){.kind = REQUEST_COMMAND, .who = who, .command = command});
}

void room_choose(room *self, member *who, avatar_choice choice)
{
    ask_for_member(self, (request){.kind = REQUEST_AVATAR, .who = who, .choice = choice});
}

void room_reset(room *self, member *who)
{
    ask_for_member(self, (request){.kind = REQUEST_RESET, .who = who});
}

cast *room_get_cast(room *self)
{
    return &self->cast;
}

void room_visit(room *self, room_visitor *visitor, void *user)
{
    request job = {.kind = REQUEST_VISIT, .visitor = visitor, .user = user};
    enqueue(self, &job, SIZE_MAX);
    pthread_mutex_lock(&self->lock);
    while (!job.visited)
        pthread_cond_wait(&self->visited, &self->lock);
    pthread_mutex_unlock(&self->lock);
}
