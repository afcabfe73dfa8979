/* A recording as JSON Lines. */
#include "base/error.h"
#include "import/codec.h"
#include "world/recorder_parts.h"

#include <string.h>

typedef struct line_writer {
    byte_array text;
    uint32_t tick_rate;
    uint64_t tick, written_tick;
    json_t *players, *commands; /* of the line to come; NULL while it has none */
} line_writer;

/* Writes the line to come, with one more key if `value` isn't NULL. */
static bool write_line(line_writer *writer, uint64_t tick, const char *key, json_t *value)
{
    json_t *line = json_pack("{sf so* so* so*}", "time", (double)tick / writer->tick_rate, "players", writer->players,
                             "commands", writer->commands, key, value);
    writer->players = writer->commands = NULL;
    writer->written_tick = tick;
    bool ok = line && codec_dump(line, &writer->text) && bytes_append(&writer->text, "\n", 1);
    json_decref(line);
    return ok;
}

/* Ticks in which nothing changed need no lines, but their end does: or a replay would spread the next change over them.
 */
static bool end_quiet_ticks(line_writer *writer)
{
    return writer->written_tick == writer->tick || write_line(writer, writer->tick, "", NULL);
}

static bool add_command(line_writer *writer, const char *text, size_t size)
{
    if (!writer->commands)
        writer->commands = json_array();
    return json_array_append_new(writer->commands, codec_parse(text, size, "command", NULL)) == 0;
}

static bool add_input(line_writer *writer, const char *name, size_t size)
{
    input_sample input = {0};
    const char *at = name + strlen(name) + 1;
    memcpy(&input.head, at, sizeof input.head);
    at += sizeof input.head;
    for (int side = 0; side < 2; side++) {
        memcpy(&input.hands[side], at, offsetof(hand_sample, joints));
        memcpy(&input.hands[side], at, noted_size(&input.hands[side]));
        at += noted_size(&input.hands[side]);
    }
    memcpy(input.joints, at, (size_t)(name + size - at));
    tac_hand_input hands[2];
    tac_input view = sample_view(&input, hands);
    if (!writer->players)
        writer->players = json_object();
    return json_object_set_new(writer->players, name, codec_write_input(&view)) == 0;
}

static bool write_entry(line_writer *writer, entry head, const char *data)
{
    if (head.kind == ENTRY_TICK) {
        writer->tick++;
        return (!writer->players && !writer->commands) || write_line(writer, writer->tick, "", NULL);
    }
    return end_quiet_ticks(writer) &&
           (head.kind == ENTRY_COMMAND ? add_command(writer, data, head.size) : add_input(writer, data, head.size));
}

static bool write_log(line_writer *writer, const byte_array *log)
{
    for (size_t at = 0; at < log->count;) {
        entry head;
        memcpy(&head, log->items + at, sizeof head);
        if (!write_entry(writer, head, log->items + at + sizeof head))
            return false;
        at += sizeof head + head.size;
    }
    return true;
}

static bool write_lines(line_writer *writer, const tac_recording *recording)
{
    char opening[48];
    int length = snprintf(opening, sizeof opening, "{\"version\":%d,\"start\":", RECORDING_VERSION);
    bool ok = bytes_append(&writer->text, opening, (size_t)length) && snapshot_write(recording->start, &writer->text) &&
              bytes_append(&writer->text, "}\n", 2);
    for (size_t i = 0; ok && i < recording->ended.count; i++)
        ok = write_log(writer, &recording->ended.items[i]->log);
    json_t *hash = ok && write_log(writer, &recording->rest) ? codec_write_hash(recording->hash) : NULL;
    return hash && write_line(writer, writer->tick, "hash", hash) && bytes_append(&writer->text, "", 1);
}

bool tac_recording_write(const tac_recording *recording, tac_buffer *text, tac_error *error)
{
    uint64_t tick = (uint64_t)recording->start->counters.tick;
    line_writer writer = {.tick_rate = recording->start->def.tick_rate, .tick = tick, .written_tick = tick};
    if (write_lines(&writer, recording)) {
        *text = (tac_buffer){writer.text.items, writer.text.count - 1};
        return true;
    }
    json_decref(writer.players);
    json_decref(writer.commands);
    array_free(&writer.text);
    return error_memory(error);
}
