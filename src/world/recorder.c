#include "base/error.h"
#include "import/codec.h"
#include "world/recorder_parts.h"

#include <string.h>

struct recorder {
    double seconds;
    size_t most_bytes;
    ARRAY(reel *) reels; /* the oldest first. It has none only if it has failed */
    size_t ended_bytes;  /* of all but the newest */
    byte_array spare;    /* the log that was dropped last, for the next reel */
    bool failed;         /* memory ran out, so something is missing */
    struct {
        uint32_t generation; /* of the player whose input this is */
        input_sample input;
    } noted[TAC_MAX_PLAYERS];
};

/* ---- Reels ---- */

static void release_reel(reel *part)
{
    if (atomic_fetch_sub(&part->users, 1) > 1)
        return;
    snapshot_release(part->start);
    array_free(&part->log);
    free(part);
}

static reel *newest(const recorder *tape)
{
    return tape->reels.items[tape->reels.count - 1];
}

static size_t size_of(const reel *part)
{
    return part->start->size + part->log.count;
}

static double age_of(const reel *part, const simulation *sim)
{
    return simulation_time_of(sim, sim->tick - (uint64_t)part->start->counters.tick);
}

static double reel_seconds(const recorder *tape)
{
    return fmin(tape->seconds, TAC_RECENT_SECONDS);
}

static size_t noted_body_size(const input_sample *input)
{
    for (int i = 0; i < TAC_BODY_JOINTS; i++)
        if (is_tracked(input->joints[i]))
            return sizeof input->joints;
    return 0;
}

static size_t noted_input_size(const player *person)
{
    const input_sample *input = &person->input;
    return strlen(person->def->name) + 1 + sizeof input->head + noted_size(&input->hands[0]) +
           noted_size(&input->hands[1]) + noted_body_size(input);
}

/* For the rest of the reel, so that the log grows only when somebody joins or tracks more, or after many commands. */
static void make_room(recorder *tape, const simulation *sim)
{
    size_t each_tick = sizeof(entry);
    FOR_EACH_PLAYER(person, &sim->people)
        each_tick += sizeof(entry) + noted_input_size(person);
    reel *part = newest(tape);
    size_t ticks = (size_t)(fmax(reel_seconds(tape) - age_of(part, sim), 0) * sim->def.tick_rate) + 2;
    size_t needed = part->log.count + ticks * each_tick;
    if (needed > part->log.capacity)
        tape->failed = !array_reserve(&part->log, needed + needed / 16);
}

static void begin_reel(recorder *tape, const simulation *sim)
{
    const reel *last = tape->reels.count ? newest(tape) : NULL;
    snapshot *start = snapshot_take(sim, false, last ? last->start : NULL);
    reel *next = start ? malloc(sizeof *next) : NULL;
    tape->failed = !next || !array_push(&tape->reels, next);
    if (tape->failed) {
        snapshot_release(start);
        free(next);
        return;
    }
    *next = (reel){1, start, tape->spare};
    tape->spare = (byte_array){0};
    tape->ended_bytes += last ? size_of(last) : 0;
    memset(tape->noted, 0, sizeof tape->noted);
    make_room(tape, sim);
}

static void drop_oldest(recorder *tape)
{
    reel *oldest = tape->reels.items[0];
    array_remove(&tape->reels, 0);
    tape->ended_bytes -= tape->reels.count ? size_of(oldest) : 0;
    if (oldest->users == 1) {
        array_free(&tape->spare);
        tape->spare = (byte_array){oldest->log.items, 0, oldest->log.capacity};
        oldest->log = (byte_array){0};
    }
    release_reel(oldest);
}

static bool can_drop_oldest(const recorder *tape, const simulation *sim)
{
    bool too_large = tape->most_bytes && tape->ended_bytes + size_of(newest(tape)) > tape->most_bytes;
    return tape->reels.count > 1 &&
           age_of(tape->reels.items[1], sim) >= (too_large ? reel_seconds(tape) : tape->seconds);
}

recorder *recorder_create(const simulation *sim, double seconds)
{
    recorder *tape = calloc(1, sizeof *tape);
    if (!tape)
        return NULL;
    tape->seconds = seconds;
    begin_reel(tape, sim);
    if (!tape->failed)
        return tape;
    recorder_destroy(tape);
    return NULL;
}

void recorder_destroy(recorder *tape)
{
    if (!tape)
        return;
    while (tape->reels.count > 0)
        drop_oldest(tape);
    array_free(&tape->reels);
    array_free(&tape->spare);
    free(tape);
}

void recorder_limit(recorder *tape, size_t bytes)
{
    if (tape)
        tape->most_bytes = bytes;
}

void recorder_restart(recorder *tape, const simulation *sim)
{
    if (!tape)
        return;
    while (tape->reels.count > 0)
        drop_oldest(tape);
    begin_reel(tape, sim);
}

/* ---- Noting ---- */

static void put(recorder *tape, const void *data, size_t size)
{
    if (!tape->failed && !bytes_append(&newest(tape)->log, data, size))
        tape->failed = true;
}

static void note_command(recorder *tape, const tac_command *command)
{
    json_t *json = codec_write_command(command);
    byte_array text = {0};
    if (!json || !codec_dump(json, &text))
        tape->failed = true;
    put(tape, &(entry){ENTRY_COMMAND, (uint32_t)text.count}, sizeof(entry));
    put(tape, text.items, text.count);
    array_free(&text);
    json_decref(json);
}

void recorder_note_immediate(recorder *tape, const tac_command *command)
{
    if (!tape)
        return;
    tac_command immediate = *command;
    immediate.immediate = true;
    immediate.replayed = true;
    note_command(tape, &immediate);
}

static void note_input(recorder *tape, const player *person)
{
    const input_sample *input = &person->input;
    tac_player id = person->state.id;
    /* Bytes, as even the sign of a zero must come back. */
    const void *noted = &tape->noted[id.index].input;
    if (tape->noted[id.index].generation == id.generation && memcmp(noted, (const void *)input, sizeof *input) == 0)
        return;
    tape->noted[id.index].generation = id.generation;
    tape->noted[id.index].input = *input;

    put(tape, &(entry){ENTRY_INPUT, (uint32_t)noted_input_size(person)}, sizeof(entry));
    put(tape, person->def->name, strlen(person->def->name) + 1);
    put(tape, &input->head, sizeof input->head);
    for (int side = 0; side < 2; side++)
        put(tape, &input->hands[side], noted_size(&input->hands[side]));
    put(tape, input->joints, noted_body_size(input));
}

void recorder_before_tick(recorder *tape, const simulation *sim)
{
    if (!tape || tape->failed)
        return;
    make_room(tape, sim);
    for (size_t i = 0; i < sim->queue.count; i++)
        note_command(tape, sim->queue.items[i]);
    FOR_EACH_PLAYER(person, &sim->people)
        note_input(tape, person);
    put(tape, &(entry){ENTRY_TICK, 0}, sizeof(entry));
}

void recorder_after_advance(recorder *tape, const simulation *sim)
{
    if (!tape)
        return;
    while (!tape->failed && can_drop_oldest(tape, sim))
        drop_oldest(tape);
    if (tape->failed)
        recorder_restart(tape, sim);
    else if (age_of(newest(tape), sim) >= reel_seconds(tape))
        begin_reel(tape, sim);
}

/* ---- Copying ---- */

static bool share_reels(tac_recording *recording, const recorder *tape, size_t first)
{
    recording->start = snapshot_retain(tape->reels.items[first]->start);
    for (size_t i = first; i + 1 < tape->reels.count; i++) {
        if (!array_push(&recording->ended, tape->reels.items[i]))
            return false;
        atomic_fetch_add(&tape->reels.items[i]->users, 1);
    }
    return bytes_append(&recording->rest, newest(tape)->log.items, newest(tape)->log.count);
}

tac_recording *recorder_copy(const recorder *tape, const simulation *sim, bool recent, tac_error *error)
{
    tac_recording *recording = tape->failed ? NULL : calloc(1, sizeof *recording);
    if (recording && share_reels(recording, tape, recent && tape->reels.count > 2 ? tape->reels.count - 2 : 0)) {
        recording->hash = simulation_hash(sim);
        return recording;
    }
    tac_recording_destroy(recording);
    error_memory(error);
    return NULL;
}

void tac_recording_destroy(tac_recording *recording)
{
    if (!recording)
        return;
    snapshot_release(recording->start);
    for (size_t i = 0; i < recording->ended.count; i++)
        release_reel(recording->ended.items[i]);
    array_free(&recording->ended);
    array_free(&recording->rest);
    free(recording);
}
