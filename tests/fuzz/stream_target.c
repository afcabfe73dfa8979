#include "stream_target.h"

#include "mind/model/completion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool kept, const char *what)
{
    if (kept)
        return;
    fprintf(stderr, "broken: %s\n", what);
    abort();
}

static void take_text(void *user, const char *text)
{
    json_t *valid = json_string(text);
    require(valid && *text, "each piece is whole characters");
    json_decref(valid);
    spool_add_text(user, text);
}

static void write_calls(chat_completion *reading, spool *summary)
{
    json_t *calls = call_drafts_finish(&reading->calls, STREAM_KEY, 1), *ids = json_object();
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const char *id, *name, *arguments;
        require(json_unpack(json_array_get(calls, i), "{ss s{ss ss}}", "id", &id, "function", "name", &name,
                            "arguments", &arguments) == 0 &&
                    *id && *name && *arguments,
                "a call has all its parts");
        json_object_set_new(ids, id, json_true());
        const char *parts[] = {"|", name, "(", arguments, ")"};
        for (size_t part = 0; part < sizeof parts / sizeof parts[0]; part++)
            spool_add_text(summary, parts[part]);
    }
    require(json_object_size(ids) == json_array_size(calls), "ids differ");
    json_decref(calls);
    json_decref(ids);
}

char *read_stream(const uint8_t *data, size_t size, size_t first, size_t step)
{
    spool shown = {0}, summary = {0};
    chat_completion reading = {take_text, &shown, .sieve.key = STREAM_KEY};
    for (size_t at = 0, piece = first; at < size && !reading.over; at += piece, piece = step)
        completion_feed(&reading, (const char *)data + at, piece < size - at ? piece : size - at);
    completion_finish(&reading);

    const char *said = spool_text(&reading.sieve.said);
    require(reading.sieve.unopened || strcmp(said, spool_text(&shown)) == 0, "what is shown is what is kept");
    spool_add_text(&summary, said);
    write_calls(&reading, &summary);
    spool_add_text(&summary, reading.complaint   ? "|error"
                             : !reading.finished ? "|broken"
                             : reading.cut_short ? "|cut"
                                                 : "|done");
    completion_free(&reading);
    spool_free(&shown);
    return summary.data;
}

bool try_stream(const uint8_t *data, size_t size)
{
    char *whole = read_stream(data, size, size, 1), *split = read_stream(data, size, 1, 1 + size % 7);
    require(strcmp(whole, split) == 0, "where it is split changes nothing");
    bool done = strcmp(strrchr(whole, '|'), "|done") == 0;
    free(whole);
    free(split);
    return done;
}
