#include "server/relay/framer.h"

#include "server/relay/outbox.h"
#include "wire/frame.h"

#include <string.h>

/* Bytes that may wait for a client that isn't reading. Pulses and knocks go first: late, they are of no use. */
#define MAX_PASSING_EVENTS ((size_t)32 * 1024)
#define MAX_EVENTS ((size_t)256 * 1024)

void frame_source_free(frame_source *self)
{
    packer_free(&self->packed);
    jtext_free(&self->json);
}

void framer_free(framer *self)
{
    jtext_free(&self->events);
    jtext_free(&self->whole);
}

void framer_leave(framer *self)
{
    packer_release(&self->held);
}

/* What a player says may be for the computer alone, such as a dictated report. */
static bool is_anothers(const tac_event *event, const char *player)
{
    bool private = event->type == TAC_EVENT_SAID || event->type == TAC_EVENT_REFUSED ||
                   event->type == TAC_EVENT_PROBED || event->type == TAC_EVENT_HAPTIC;
    return private && event->player_name[0] && strcmp(event->player_name, player) != 0;
}

void framer_gather(framer *self, const tac_world *world, const char *player, const jtext *answers)
{
    size_t backlog = self->events.size;
    if (backlog >= MAX_EVENTS)
        return;
    tac_events events = tac_world_get_events(world);
    for (size_t i = 0; i < events.count; i++) {
        bool passing = events.items[i]->type == TAC_EVENT_HAPTIC || events.items[i]->type == TAC_EVENT_IMPACT;
        if (!is_anothers(events.items[i], player) && !(passing && backlog >= MAX_PASSING_EVENTS))
            frame_write_event(&self->events, events.items[i]);
    }
    if (answers && !answers->failed)
        jtext_raw(&self->events, answers->data, answers->size);
}

static const jtext *make_json(framer *self, frame_source *source, const tac_world *world)
{
    if (source->json_tick != tac_world_get_tick(world) || source->json.size == 0) {
        source->json_tick = tac_world_get_tick(world);
        jtext_clear(&source->json);
        frame_write_state(&source->json, world);
    }
    if (source->json.failed)
        return &source->json;
    jtext_clear(&self->whole);
    jtext_bytes(&self->whole, source->json.data, source->json.size - 1); /* not its closing brace */
    jtext_open(jtext_key(&self->whole, "events"), '[');
    jtext_raw(&self->whole, self->events.data, self->events.size);
    jtext_close(&self->whole, ']');
    jtext_close(&self->whole, '}');
    self->whole.failed |= self->events.failed;
    return &self->whole;
}

void framer_write(framer *self, frame_source *source, const tac_world *world, frame_format format, message_address to,
                  int64_t seq, jtext *messages)
{
    if (format == FRAMES_JSON) {
        message_write_frame(messages, to, seq, make_json(self, source, world));
    } else {
        uint64_t tick = tac_world_get_tick(world);
        if (!packer_has(&source->packed, tick))
            frame_record_state(packer_record(&source->packed, tick), world, &source->packed.bodies);
        size_t start = outbox_begin_binary(messages);
        packer_write(&source->packed, &self->held, messages, seq, &self->events);
        outbox_end_binary(messages, start);
    }
    jtext_clear(&self->events);
}
