#include "server/member.h"

#include "server/jitter.h"
#include "server/spawns.h"
#include "wire/clock.h"
#include "wire/frame.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Bytes that may wait for a client that isn't reading. Pulses and knocks go first: late, they are of no use. */
#define MAX_PASSING_EVENTS ((size_t)32 * 1024)
#define MAX_EVENTS ((size_t)256 * 1024)
#define MAX_OUTBOX ((size_t)4 * 1024 * 1024)

/* RFC 6455's registry calls it "try again later". */
#define CLOSE_BEHIND 1013

struct member {
    message_address address;
    char room[PLACE_NAME_SIZE], name[TAC_NAME_SIZE], rejoin[65];
    tac_player_def seat;
    uint64_t ticket;
    atomic_bool muted;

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
    int close_code; /* zero while it is open */
    char close_reason[124];
    char ignored[MEMBER_MAX_IGNORED][TAC_NAME_SIZE];
    size_t ignored_count;
};

void broadcast_free(broadcast *self)
{
    jtext_free(&self->frame);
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

void member_set_rejoin(member *self, const char *key)
{
    snprintf(self->rejoin, sizeof self->rejoin, "%s", key);
}

static void close_locked(member *self, int code, const char *reason)
{
    if (self->close_code)
        return;
    size_t size = strnlen(reason, sizeof self->close_reason - 1);
    while (size > 0 && (reason[size] & 0xC0) == 0x80)
        size--;
    memcpy(self->close_reason, reason, size);
    self->close_code = code;
    playlist_hush(&self->voices, HUSH_ALL);
}

static void drop_locked(member *self)
{
    close_locked(self, CLOSE_BEHIND, "the server couldn't keep this client up to date");
}

void member_close(member *self, int code, const char *reason)
{
    pthread_mutex_lock(&self->lock);
    close_locked(self, code, reason);
    pthread_mutex_unlock(&self->lock);
}

int member_get_farewell(member *self, const char **reason)
{
    pthread_mutex_lock(&self->lock);
    int code = self->close_code;
    pthread_mutex_unlock(&self->lock);
    *reason = self->close_reason;
    return code;
}

bool member_is_closed(member *self)
{
    const char *reason;
    return member_get_farewell(self, &reason) != 0;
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
    (void)self, (void)speaker, (void)packet, (void)size;
}

/* Only frames can be skipped. A client that would miss anything else is dropped, and starts afresh when it returns. */
static void append(member *self, const jtext *messages)
{
    if (messages->failed || (messages->size > 0 && self->outbox.size > MAX_OUTBOX))
        drop_locked(self);
    if (!self->close_code)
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
    if (messages->failed)
        drop_locked(self);
    bool open = !self->close_code;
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
    tac_player_def def = self->seat;
    def.pose = self->spawn;
    tac_error error;
    self->player = tac_player_create(world, &def, &error);
    if (self->player.generation)
        return;
    member_send_error(self, error.message);
    member_close(self, CLOSE_BEHIND, error.message);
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

void member_publish(member *self, const tac_world *world, broadcast *shared)
{
    pthread_mutex_lock(&self->lock);
    bool ready = !self->frame_waiting;
    pthread_mutex_unlock(&self->lock);

    jtext_clear(&self->draft);
    if (self->welcomed)
        message_write_entities(&self->draft, self->address, world);
    else
        write_welcome(self, world);
    self->welcomed = true;
    write_surroundings(self, world, shared);

    if (ready)
        message_write_frame(&self->draft, self->address, self->seq, make_frame(self, world, shared));
    else
        keep_events(self, world, shared->answers);
    post(self, &self->draft, ready);
}
