#include "server/member.h"

#include "server/jitter.h"
#include "server/spawns.h"
#include "wire/clock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct member {
    message_address address;
    char room[PLACE_NAME_SIZE], name[TAC_NAME_SIZE], rejoin[65];
    tac_player_def seat;
    uint64_t ticket;
    atomic_bool muted;
    _Atomic frame_format format;
    outbox waiting;

    /* The room's thread owns these. */
    tac_player player;
    tac_pose spawn;
    bool welcomed;
    uint32_t place_count, environment_count; /* the broadcast's, when they were last told */
    int64_t seq;
    framer frames;
    jtext draft;

    pthread_mutex_t lock; /* guards the rest */
    jitter input;
    char ignored[MEMBER_MAX_IGNORED][TAC_NAME_SIZE];
    size_t ignored_count;
};

void broadcast_free(broadcast *self)
{
    frame_source_free(&self->frames);
    jtext_free(&self->place);
    jtext_free(&self->environment);
}

member *member_create(const char *room, const tac_player_def *seat)
{
    static atomic_uint_fast64_t tickets;
    member *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->address = (message_address){self->room, self->name};
    snprintf(self->room, sizeof self->room, "%s", room);
    snprintf(self->name, sizeof self->name, "%s", seat->name);
    self->seat = *seat;
    self->seat.name = self->name;
    self->ticket = ++tickets;
    self->seq = -1;
    pthread_mutex_init(&self->lock, NULL);
    outbox_init(&self->waiting);
    return self;
}

void member_destroy(member *self)
{
    if (!self)
        return;
    pthread_mutex_destroy(&self->lock);
    framer_free(&self->frames);
    jtext_free(&self->draft);
    outbox_destroy(&self->waiting);
    free(self);
}

message_address member_get_address(const member *self)
{
    return self->address;
}

uint64_t member_get_ticket(const member *self)
{
    return self->ticket;
}

void member_set_rejoin(member *self, const char *key)
{
    snprintf(self->rejoin, sizeof self->rejoin, "%s", key);
}

void member_set_format(member *self, frame_format format)
{
    self->format = format;
}

outbox *member_get_outbox(member *self)
{
    return &self->waiting;
}

outbox_counts member_take_counts(member *self)
{
    return outbox_take_counts(&self->waiting);
}

void member_close(member *self, int code, const char *reason)
{
    outbox_close(&self->waiting, code, reason);
}

bool member_is_closed(member *self)
{
    return outbox_is_closed(&self->waiting);
}

void member_set_muted(member *self, bool muted)
{
    self->muted = muted;
}

bool member_is_muted(member *self)
{
    return self->muted;
}

static size_t find_ignored(const member *self, const char *player)
{
    size_t index = 0;
    while (index < self->ignored_count && strcmp(self->ignored[index], player) != 0)
        index++;
    return index;
}

bool member_ignore(member *self, const char *player, bool ignored)
{
    pthread_mutex_lock(&self->lock);
    size_t index = find_ignored(self, player);
    bool fits = !ignored || index < MEMBER_MAX_IGNORED;
    if (!ignored && index < self->ignored_count)
        memmove(self->ignored[index], self->ignored[--self->ignored_count], TAC_NAME_SIZE);
    else if (ignored && fits && index == self->ignored_count)
        snprintf(self->ignored[self->ignored_count++], TAC_NAME_SIZE, "%s", player);
    pthread_mutex_unlock(&self->lock);
    return fits;
}

bool member_ignores(member *self, const char *player)
{
    pthread_mutex_lock(&self->lock);
    bool found = find_ignored(self, player) < self->ignored_count;
    pthread_mutex_unlock(&self->lock);
    return found;
}

void member_hear(member *self, member *speaker, const void *packet, size_t size)
{
    if (self != speaker && !speaker->muted && !member_is_closed(speaker) && !member_ignores(self, speaker->name))
        outbox_post_person(&self->waiting, packet, size);
}

static void post_and_free(member *self, jtext *messages)
{
    outbox_post(&self->waiting, messages, false);
    jtext_free(messages);
}

void member_send_error(member *self, const char *message)
{
    jtext text = {0};
    message_write_error(&text, self->address, message);
    post_and_free(self, &text);
}

void member_send_saved(member *self, const char *id, const char *name)
{
    jtext text = {0};
    message_write_saved(&text, self->address, id, name);
    post_and_free(self, &text);
}

void member_send_microphone(member *self, const microphone_status *status, const player_names *passive)
{
    jtext text = {0};
    message_write_microphone(&text, self->address, status, passive);
    post_and_free(self, &text);
}

void member_send_object(member *self, const char *json, size_t size)
{
    jtext text = {0};
    message_write_object(&text, self->address, json, size);
    post_and_free(self, &text);
}

void member_play(member *self, soundbite *bite)
{
    outbox_play(&self->waiting, bite);
}

void member_hush(member *self, hushed_voices which)
{
    jtext text = {0};
    message_write_hush(&text, self->address, which);
    outbox_hush(&self->waiting, which, &text);
    jtext_free(&text);
}

void member_push_input(member *self, const input_sample *sample)
{
    pthread_mutex_lock(&self->lock);
    jitter_push(&self->input, sample, clock_now());
    pthread_mutex_unlock(&self->lock);
}

void member_set_spawn(member *self, tac_pose spawn)
{
    self->spawn = spawn;
}

static void set_origin(member *self, tac_world *world, tac_pose pose, bool pinned)
{
    tac_error error;
    tac_command command = TAC_DEF(tac_command, .kind = TAC_COMMAND_SET_ORIGIN, .immediate = true,
                                  .player = self->address.player, .pose = pose, .pinned = pinned);
    if (!tac_world_submit(world, &command, &error))
        member_send_error(self, error.message);
}

void member_go_to_spawn(member *self, tac_world *world, bool by_head)
{
    tac_player_state state = TAC_DEF(tac_player_state);
    if (by_head)
        tac_player_get_state(world, self->player, &state);
    set_origin(self, world, spawn_under_head(self->spawn, &state), false);
}

void member_pin(member *self, tac_world *world, tac_pose origin)
{
    set_origin(self, world, origin, true);
}

void member_enter(member *self, tac_world *world)
{
    tac_player_def def = self->seat;
    def.pose = self->spawn;
    tac_error error;
    self->player = tac_player_create(world, &def, &error);
    if (self->player.generation)
        return;
    member_send_error(self, error.message);
    member_close(self, OUTBOX_BEHIND, error.message);
}

void member_exit(member *self, tac_world *world)
{
    tac_player_destroy(world, self->player);
    framer_leave(&self->frames);
}

void member_feed(member *self, tac_world *world, double now)
{
    input_sample sample;
    pthread_mutex_lock(&self->lock);
    bool has_input = jitter_pull(&self->input, now, &sample);
    pthread_mutex_unlock(&self->lock);
    if (!has_input)
        return;

    tac_hand_input hands[2];
    tac_input input = sample_get_input(&sample, hands);
    tac_player_set_input(world, self->player, &input);
    self->seq = sample.seq;
}

static void write_surroundings(member *self, const tac_world *world, const broadcast *shared)
{
    if (self->place_count != shared->place_count)
        message_write_place(&self->draft, self->address, world, &shared->place,
                            spawn_under_head(self->spawn, &(tac_player_state){0}));
    if (self->environment_count != shared->environment_count)
        message_write_environment(&self->draft, self->address, &shared->environment);
    self->place_count = shared->place_count;
    self->environment_count = shared->environment_count;
}

/* The rejoin key goes inside its last brace, which a newline follows. */
static void write_welcome(member *self, const tac_world *world)
{
    message_write_welcome(&self->draft, self->address, world, self->player);
    if (!self->rejoin[0] || self->draft.failed)
        return;
    self->draft.size -= 2;
    jtext_string(jtext_key(&self->draft, "rejoin"), self->rejoin);
    jtext_close(&self->draft, '}');
    jtext_newline(&self->draft);
}

/* Alone, a player is sent all that they can take. */
static bool wants_frame(member *self, const tac_world *world, frame_format format)
{
    bool company = tac_player_next(world, tac_player_next(world, (tac_player){0})).generation != 0;
    return format != FRAMES_UNKNOWN &&
           outbox_wants_frame(&self->waiting, tac_world_get_tick(world), tac_world_get_def(world)->tick_rate,
                              company && format == FRAMES_PACKED);
}

void member_publish(member *self, const tac_world *world, broadcast *shared)
{
    jtext_clear(&self->draft);
    if (self->welcomed)
        message_write_entities(&self->draft, self->address, world);
    else
        write_welcome(self, world);
    self->welcomed = true;
    write_surroundings(self, world, shared);

    frame_format format = self->format;
    bool ready = wants_frame(self, world, format);
    roster_note(&shared->frames.packed.bodies, world);
    framer_gather(&self->frames, world, self->name, shared->answers);
    if (ready)
        framer_write(&self->frames, &shared->frames, world, format, self->address, self->seq, &self->draft);
    outbox_post(&self->waiting, &self->draft, ready);
}
