#include "server/relay/outbox.h"

#include "wire/clock.h"

#include <string.h>

/* Bytes that may wait for a client that isn't reading. */
#define MAX_MESSAGES ((size_t)4 * 1024 * 1024)
#define MAX_PEOPLE ((size_t)16 * 1024)

size_t outbox_begin_binary(jtext *messages)
{
    jtext_bytes(messages, (char[OUTBOX_BINARY_HEAD]){0}, OUTBOX_BINARY_HEAD);
    return messages->size;
}

void outbox_end_binary(jtext *messages, size_t start)
{
    uint32_t size = (uint32_t)(messages->size - start);
    if (!messages->failed)
        memcpy(messages->data + start - sizeof size, &size, sizeof size);
}

static void add_binary(jtext *messages, const void *bytes, size_t size)
{
    size_t start = outbox_begin_binary(messages);
    jtext_bytes(messages, bytes, size);
    outbox_end_binary(messages, start);
}

void outbox_init(outbox *self)
{
    pthread_mutex_init(&self->lock, NULL);
}

void outbox_destroy(outbox *self)
{
    pthread_mutex_destroy(&self->lock);
    jtext_free(&self->messages);
    jtext_free(&self->people);
    playlist_hush(&self->voices, HUSH_ALL);
}

/* ---- With the lock held ---- */

static void shut(outbox *self, int code, const char *reason)
{
    if (self->close_code)
        return;
    size_t size = strnlen(reason, sizeof self->close_reason - 1);
    while (size > 0 && (reason[size] & 0xC0) == 0x80)
        size--;
    memcpy(self->close_reason, reason, size);
    self->close_code = code;
}

static void give_up(outbox *self)
{
    shut(self, OUTBOX_BEHIND, "the server couldn't keep this client up to date");
}

static void count_bytes(outbox *self, size_t bytes)
{
    pace_spend(&self->pacing, bytes);
    self->counts.bytes += bytes;
}

/* Only frames and sound can be skipped. A client that would miss anything else starts afresh when it returns. */
static void append(outbox *self, const jtext *messages)
{
    if (messages->failed || (messages->size > 0 && self->messages.size > MAX_MESSAGES))
        give_up(self);
    if (self->close_code)
        return;
    jtext_bytes(&self->messages, messages->data, messages->size);
    count_bytes(self, messages->size);
}

static void add_sound(outbox *self, jtext *messages)
{
    double now = clock_now();
    size_t before = messages->size;
    if (!self->people.failed)
        jtext_bytes(messages, self->people.data, self->people.size);
    jtext_clear(&self->people);
    voice_packet piece;
    playlist_take(&self->voices, now, &piece);
    if (piece.size > 0)
        add_binary(messages, piece.bytes, piece.size);
    count_bytes(self, messages->size - before);
}

/* ---- Taking the lock ---- */

void outbox_post(outbox *self, const jtext *messages, bool has_frame)
{
    pthread_mutex_lock(&self->lock);
    append(self, messages);
    self->frame_waiting |= has_frame;
    if (has_frame)
        pace_note_frame(&self->pacing, clock_now());
    pthread_mutex_unlock(&self->lock);
}

void outbox_post_person(outbox *self, const void *packet, size_t size)
{
    pthread_mutex_lock(&self->lock);
    if (self->people.size > MAX_PEOPLE)
        jtext_clear(&self->people);
    if (!pace_is_stalled(&self->pacing, clock_now()))
        add_binary(&self->people, packet, size);
    pthread_mutex_unlock(&self->lock);
}

void outbox_play(outbox *self, soundbite *bite)
{
    pthread_mutex_lock(&self->lock);
    playlist_add(&self->voices, bite);
    pthread_mutex_unlock(&self->lock);
}

void outbox_hush(outbox *self, hushed_voices which, const jtext *message)
{
    pthread_mutex_lock(&self->lock);
    playlist_hush(&self->voices, which);
    append(self, message);
    pthread_mutex_unlock(&self->lock);
}

bool outbox_wants_frame(outbox *self, uint64_t tick, double tick_rate, bool budgeted)
{
    pthread_mutex_lock(&self->lock);
    bool due = pace_can_afford(&self->pacing, tick, tick_rate) || !budgeted;
    self->voices.opus = self->decodes_opus && budgeted;
    bool ready = !self->frame_waiting && pace_has_room(&self->pacing, clock_now());
    self->counts.skipped += !(due && ready);
    pthread_mutex_unlock(&self->lock);
    return due && ready;
}

bool outbox_note_receipt(outbox *self, uint32_t count)
{
    pthread_mutex_lock(&self->lock);
    bool possible = pace_note_receipt(&self->pacing, count, clock_now());
    pthread_mutex_unlock(&self->lock);
    return possible;
}

int outbox_take(outbox *self, jtext *messages)
{
    jtext spare = *messages;
    jtext_clear(&spare);

    pthread_mutex_lock(&self->lock);
    *messages = self->messages;
    self->messages = spare;
    self->frame_waiting = false;
    if (!self->close_code)
        add_sound(self, messages);
    if (messages->failed) {
        give_up(self);
        jtext_clear(messages);
    }
    int code = self->close_code;
    pthread_mutex_unlock(&self->lock);
    return code;
}

void outbox_close(outbox *self, int code, const char *reason)
{
    pthread_mutex_lock(&self->lock);
    shut(self, code, reason);
    pthread_mutex_unlock(&self->lock);
}

bool outbox_is_closed(outbox *self)
{
    pthread_mutex_lock(&self->lock);
    bool closed = self->close_code != 0;
    pthread_mutex_unlock(&self->lock);
    return closed;
}

outbox_counts outbox_take_counts(outbox *self)
{
    pthread_mutex_lock(&self->lock);
    outbox_counts counts = self->counts;
    self->counts = (outbox_counts){0};
    pthread_mutex_unlock(&self->lock);
    return counts;
}

void outbox_use_opus(outbox *self)
{
    pthread_mutex_lock(&self->lock);
    self->decodes_opus = true;
    pthread_mutex_unlock(&self->lock);
}

void outbox_echo(outbox *self, int16_t *reference, size_t count)
{
    pthread_mutex_lock(&self->lock);
    playlist_echo(&self->voices, reference, count);
    pthread_mutex_unlock(&self->lock);
}

void outbox_catch_up(outbox *self)
{
    pthread_mutex_lock(&self->lock);
    playlist_catch_up(&self->voices, clock_now());
    pthread_mutex_unlock(&self->lock);
}
