#include "server/member.h"

#include "server/jitter.h"
#include "server/spawns.h"
#include "wire/clock.h"
#include "wire/frame.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Bytes that may wait for a client that isn't reading. Pulses and knocks go first: late, they are of no use. */
#define MAX_PASSING_EVENTS ((size_t)32 * 1024)
#define MAX_EVENTS ((size_t)256 * 1024)
#define MAX_OUTBOX ((size_t)4 * 1024 * 1024)

struct member {
    message_address address;
    const tac_player_def *seat;
    uint64_t ticket;

    /* The room's thread owns these. */
    tac_player player;
    tac_pose spawn;
    bool welcomed;
    uint32_t place_count, environment_count; /* the broadcast's, when they were last told */
    int64_t seq;
    jtext missed_events; /* of the frames that were skipped */
    jtext own_frame;     /* a frame with those events */
    jtext draft;

    pthread_mutex_t lock; /* guards the rest */
    jitter input;
    jtext outbox;
    playlist voices;
    bool frame_waiting;
    bool dropped;
};

member *member_create(const char *room, const tac_player_def *seat)
{
    static atomic_uint_fast64_t tickets;
    member *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->address = (message_address){room, seat->name};
    self->seat = seat;
    self->ticket = ++tickets;
    self->seq = -1;
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

void member_destroy(member *self)
{
    if (!self)
        return;
    pthread_mutex_destroy(&self->lock);
    jtext_free(&self->missed_events);
    jtext_free(&self->own_frame);
    jtext_free(&self->draft);
    jtext_free(&self->outbox);
    playlist_hush(&self->voices, HUSH_ALL);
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

/* Only frames can be skipped. A client that would miss anything else is dropped, and starts afresh when it returns. */
static void append(member *self, const jtext *messages)
{
    self->dropped |= messages->failed || (messages->size > 0 && self->outbox.size > MAX_OUTBOX);
    if (!self->dropped)
        jtext_raw(&self->outbox, messages->data, messages->size);
}

static void post(member *self, const jtext *messages, bool has_frame)
{
    pthread_mutex_lock(&self->lock);
    append(self, messages);
    self->frame_waiting |= has_frame;
    pthread_mutex_unlock(&self->lock);
}

static void post_and_free(member *self, jtext *messages)
{
    post(self, messages, false);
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
    pthread_mutex_lock(&self->lock);
    playlist_add(&self->voices, bite);
    pthread_mutex_unlock(&self->lock);
}

void member_hush(member *self, hushed_voices which)
{
    jtext text = {0};
    message_write_hush(&text, self->address, which);
    pthread_mutex_lock(&self->lock);
    playlist_hush(&self->voices, which);
    append(self, &text);
    pthread_mutex_unlock(&self->lock);
    jtext_free(&text);
}

void member_catch_up(member *self)
{
    pthread_mutex_lock(&self->lock);
    playlist_catch_up(&self->voices, clock_now());
    pthread_mutex_unlock(&self->lock);
}

void member_echo(member *self, int16_t *reference, size_t count)
{
    pthread_mutex_lock(&self->lock);
    playlist_echo(&self->voices, reference, count);
    pthread_mutex_unlock(&self->lock);
}

void member_push_input(member *self, const input_sample *sample)
{
    pthread_mutex_lock(&self->lock);
    jitter_push(&self->input, sample, clock_now());
    pthread_mutex_unlock(&self->lock);
}

bool member_take_messages(member *self, jtext *messages, voice_packet *piece)
{
    jtext spare = *messages;
    jtext_clear(&spare);

    pthread_mutex_lock(&self->lock);
    *messages = self->outbox;
    self->outbox = spare;
    self->frame_waiting = false;
    playlist_take(&self->voices, clock_now(), piece);
    bool open = !self->dropped && !messages->failed;
    pthread_mutex_unlock(&self->lock);

    if (messages->failed)
        jtext_clear(messages);
    return open;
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
    tac_player_def def = *self->seat;
    def.pose = self->spawn;
    tac_error error;
    self->player = tac_player_create(world, &def, &error);
    if (self->player.generation)
        return;
    member_send_error(self, error.message);
    pthread_mutex_lock(&self->lock);
    self->dropped = true;
    pthread_mutex_unlock(&self->lock);
}

void member_exit(member *self, tac_world *world)
{
    tac_player_destroy(world, self->player);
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

static void keep_events(member *self, const tac_world *world, const jtext *answers)
{
    tac_events events = tac_world_get_events(world);
    for (size_t i = 0; i < events.count; i++) {
        bool passing = events.items[i]->type == TAC_EVENT_HAPTIC || events.items[i]->type == TAC_EVENT_IMPACT;
        if (self->missed_events.size < (passing ? MAX_PASSING_EVENTS : MAX_EVENTS))
            frame_write_event(&self->missed_events, events.items[i]);
    }
    if (self->missed_events.size < MAX_EVENTS)
        jtext_raw(&self->missed_events, answers->data, answers->size);
}

static const jtext *make_frame(member *self, const tac_world *world, broadcast *shared)
{
    if (self->missed_events.size > 0) {
        jtext_clear(&self->own_frame);
        frame_write(&self->own_frame, world,
                    &(frame_extras){.joints = true, .before = &self->missed_events, .after = shared->answers});
        jtext_clear(&self->missed_events);
        return &self->own_frame;
    }
    if (shared->tick != tac_world_get_tick(world)) {
        shared->tick = tac_world_get_tick(world);
        jtext_clear(&shared->frame);
        frame_write(&shared->frame, world, &(frame_extras){.joints = true, .after = shared->answers});
    }
    return &shared->frame;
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

void member_publish(member *self, const tac_world *world, broadcast *shared)
{
    pthread_mutex_lock(&self->lock);
    bool ready = !self->frame_waiting;
    pthread_mutex_unlock(&self->lock);

    jtext_clear(&self->draft);
    if (self->welcomed)
        message_write_entities(&self->draft, self->address, world);
    else
        message_write_welcome(&self->draft, self->address, world, self->player);
    self->welcomed = true;
    write_surroundings(self, world, shared);

    if (ready)
        message_write_frame(&self->draft, self->address, self->seq, make_frame(self, world, shared));
    else
        keep_events(self, world, shared->answers);
    post(self, &self->draft, ready);
}
