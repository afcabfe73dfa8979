#include "server/room_parts.h"
#include "wire/failure.h"

#include <stdlib.h>

#define RECORDED_SECONDS 300
#define RECORDED_BYTES ((size_t)12 << 20)

static bool create_addons(room *self, tac_error *error)
{
    const addon_def def = {self, self->def.id, self->def.owner, self->saved, self->def.services->served};
    for (size_t i = 0; room_addons[i]; i++) {
        self->addons[i] = room_addons[i]->create(&def, error);
        if (!self->addons[i])
            return false;
    }
    return true;
}

static void prepare(room *self, const room_def *def)
{
    const estate_def *all = estate_get_def(def->services->shared);
    self->def = *def;
    self->scene = all->scene;
    self->saved = all->saved;
    self->job.run = room_run;
    self->cast = (cast){.avatars = estate_get_wardrobe(def->services->shared),
                        .owner = def->owner,
                        .find_user = room_find_user,
                        .user = self};
    self->sweeping = (room_chore){.work = {.run = room_sweep, .owners = 1}, .of = self};
    self->scribing = (room_chore){.work = {.run = room_write_letters, .owners = 1}, .of = self};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->visited, NULL);
    pthread_mutex_init(&self->audience_lock, NULL);
    logbook_init(&self->microphone_log);
    logbook_init(&self->mind_log);
    logbook_init(&self->text_log);
}

room *room_create(const room_def *def, tac_error *error)
{
    room *self = calloc(1, sizeof *self);
    if (!self) {
        place_destroy(def->first);
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    prepare(self, def);
    self->world = tac_world_create(self->scene->world, error);
    if (self->world)
        self->job.period = 1.0 / tac_world_get_def(self->world)->tick_rate;
    bool ok = self->world && room_change_place(self, &self->def.first, error) && room_start_listening(self, error) &&
              room_start_minds(self, error) && create_addons(self, error);
    if (ok && tac_world_start_recording(self->world, RECORDED_SECONDS, error)) {
        tac_world_limit_recording(self->world, RECORDED_BYTES);
        return self;
    }
    room_destroy(self);
    return NULL;
}

void room_stop(room *self)
{
    if (self)
        pool_remove(self->def.services->threads, &self->job);
}

/* The minds send to members, and members' microphones interrupt the minds: so the first are cut off, and go last. */
static void destroy_members(room *self)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        room_end_attendance(self, &self->seats[i]);
    worker_forget(self->def.services->sweeper, &self->sweeping.work);
    room_sweep(&self->sweeping.work);
    for (request *job; (job = room_take_request(self, false));)
        room_free_request(job);
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (self->bookings[i].leave)
            room_free_request(self->bookings[i].leave);
}

void room_destroy(room *self)
{
    if (!self)
        return;
    room_stop(self);
    room_finish_letters(self);
    for (size_t i = 0; i < MAX_ADDONS && self->addons[i]; i++)
        room_addons[i]->destroy(self->addons[i]);
    destroy_members(self);
    minds_destroy(self->minds);
    room_stop_listening(self);
    tac_world_destroy(self->world);
    place_destroy(self->present);
    place_destroy(self->def.first);
    broadcast_free(&self->shared);
    jtext_free(&self->answers);
    pthread_cond_destroy(&self->visited);
    pthread_mutex_destroy(&self->lock);
    pthread_mutex_destroy(&self->audience_lock);
    logbook_destroy(&self->microphone_log);
    logbook_destroy(&self->mind_log);
    logbook_destroy(&self->text_log);
    free(self);
}

request *room_copy_request(request job)
{
    request *copy = malloc(sizeof *copy);
    if (copy)
        *copy = job;
    return copy;
}

bool room_enqueue(room *self, request *job, size_t limit)
{
    pthread_mutex_lock(&self->lock);
    size_t waiting = 0;
    request **end = &self->requests;
    for (; *end; end = &(*end)->next)
        waiting += (*end)->who == job->who;
    if (waiting < limit)
        *end = job;
    pthread_mutex_unlock(&self->lock);
    pool_rouse(self->def.services->threads, &self->job);
    return waiting < limit;
}

bool room_ask(room *self, request job, size_t limit)
{
    request *copy = room_copy_request(job);
    if (copy && room_enqueue(self, copy, limit))
        return true;
    free(copy);
    return false;
}

static void ask_for_member(room *self, request job)
{
    if (room_ask(self, job, MAX_REQUESTS))
        return;
    tac_reader_destroy(job.command.owner);
    json_decref(job.message);
    jtext text = {0};
    people_write_refusal(&text, "too many commands are waiting", job.typed.key, false);
    room_send_once(job.who, &text);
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

void room_say(room *self, member *who, const typed_text *typed)
{
    ask_for_member(self, (request){.kind = REQUEST_TEXT, .who = who, .typed = *typed});
}

void room_ignore(room *self, member *who, const people_order *given)
{
    ask_for_member(self, (request){.kind = REQUEST_IGNORE, .who = who, .order = *given});
}

void room_tell_addon(room *self, member *who, size_t index, json_t *message)
{
    ask_for_member(self, (request){.kind = REQUEST_ADDON, .who = who, .addon = index, .message = message});
}

void room_let_go(room *self, member *who)
{
    room_ask(self, (request){.kind = REQUEST_LET_GO, .who = who}, SIZE_MAX);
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

uint64_t room_count_ticks(const room *self)
{
    return self->tick_count;
}

cast *room_get_cast(room *self)
{
    return &self->cast;
}

void room_visit(room *self, room_visitor *visitor, void *user)
{
    request job = {.kind = REQUEST_VISIT, .visitor = visitor, .user = user};
    room_enqueue(self, &job, SIZE_MAX);
    pthread_mutex_lock(&self->lock);
    while (!job.visited)
        pthread_cond_wait(&self->visited, &self->lock);
    pthread_mutex_unlock(&self->lock);
}
