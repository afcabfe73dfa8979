#include "server/room_parts.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

#define RECORDED_SECONDS 300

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
        seat *each = &self->seats[i];
        if (i < scene->player_count) {
            each->def = *scene->players[i];
            continue;
        }
        do
            snprintf(each->guest_name, sizeof each->guest_name, "guest-%d", ++guests);
        while (scene_has_player(scene, each->guest_name));
        each->def = TAC_DEF(tac_player_def, .name = each->guest_name);
    }
}

static bool start_thread(room *self, tac_error *error)
{
    int code = pthread_create(&self->thread, NULL, room_run, self);
    self->running = code == 0;
    return self->running || failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
}

static bool start_sweeper(room *self, tac_error *error)
{
    self->sweeper = (sweeper){.chore = {.run = room_sweep, .owners = 1}, .swept = self, .runner = worker_create(error)};
    return self->sweeper.runner != NULL;
}

room *room_create(const room_def *def, tac_error *error)
{
    room *self = calloc(1, sizeof *self);
    if (!self) {
        place_destroy(def->first);
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->def = *def;
    self->cast = (cast){.avatars = def->avatars};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->requested, NULL);
    pthread_cond_init(&self->visited, NULL);
    pthread_mutex_init(&self->audience_lock, NULL);
    logbook_init(&self->microphone_log);
    logbook_init(&self->mind_log);
    name_seats(self);

    self->world = tac_world_create(def->scene->world, error);
    bool ok = self->world && room_change_place(self, &self->def.first, error) && room_start_listening(self, error) &&
              room_start_minds(self, error) && start_sweeper(self, error);
    if (ok && tac_world_start_recording(self->world, RECORDED_SECONDS, error) && start_thread(self, error))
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

/* The minds send to members, and members' microphones interrupt the minds: so the first are cut off, and go last. */
static void destroy_members(room *self)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        room_end_attendance(self, &self->seats[i]);
    worker_destroy(self->sweeper.runner);
    if (self->departures)
        room_sweep(&self->sweeper.chore);
    for (request *job; (job = room_take_request(self, false));)
        room_free_request(job);
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->seats[i].leave)
            room_free_request(self->seats[i].leave);
}

void room_destroy(room *self)
{
    if (!self)
        return;
    room_stop(self);
    destroy_members(self);
    minds_destroy(self->minds);
    room_stop_listening(self);
    tac_world_destroy(self->world);
    place_destroy(self->present);
    place_destroy(self->def.first);
    jtext_free(&self->shared.frame);
    jtext_free(&self->shared.place);
    jtext_free(&self->shared.environment);
    pthread_cond_destroy(&self->requested);
    pthread_cond_destroy(&self->visited);
    pthread_mutex_destroy(&self->lock);
    pthread_mutex_destroy(&self->audience_lock);
    logbook_destroy(&self->microphone_log);
    logbook_destroy(&self->mind_log);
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

member *room_join(room *self, intercom **wired, tac_error *error)
{
    size_t index = 0;
    while (index < TAC_MAX_PLAYERS && self->seats[index].leave)
        index++;
    if (index == TAC_MAX_PLAYERS) {
        failure(error, TAC_ERROR_LIMIT, "the room is full: it holds %d players", TAC_MAX_PLAYERS);
        return NULL;
    }

    member *who = member_create(self->def.name, &self->seats[index].def);
    *wired = room_make_intercom(self, who);
    request *leave = copy_request((request){.kind = REQUEST_LEAVE, .who = who, .wired = *wired, .seat = index});
    if (who && *wired && leave &&
        ask(self, (request){.kind = REQUEST_JOIN, .who = who, .wired = *wired, .seat = index})) {
        self->seats[index].leave = leave;
        return who;
    }
    free(leave);
    intercom_destroy(*wired);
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

void room_note_display(room *self, member *who, const display_news *news)
{
    ask_for_member(self, (request){.kind = REQUEST_DISPLAY, .who = who, .display = *news});
}

void room_talk(room *self, member *who, const member_talk *talk)
{
    ask_for_member(self, (request){.kind = REQUEST_TALK, .who = who, .talk = *talk});
}

static void give_order(room *self, member *who, order given, const char *text)
{
    given.ticket = member_get_ticket(who);
    if (!message_copy_name(text ? text : "", given.text))
        member_send_error(who, "that name is too long");
    else if (!keeper_order(self->def.keeper, &given))
        member_send_error(who, "too many places are waiting to be opened or saved");
}

void room_open(room *self, member *who, const char *id)
{
    give_order(self, who, (order){.kind = *id ? ORDER_OPEN : ORDER_END_LIVE}, id);
}

void room_save_scene(room *self, member *who, const char *name)
{
    give_order(self, who, (order){.kind = ORDER_SAVE}, name);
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
