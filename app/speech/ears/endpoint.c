#include "speech/ears/endpoint.h"

#include "net/excerpt.h"
#include "speech/audio.h"
#include "store/ledger.h"
#include "voice/words.h"
#include "wire/failure.h"

#include <string.h>

#define USUAL_MODEL "whisper-1"
#define LONGEST_TRANSCRIPT 8000 /* bytes */
#define NOTE "\xE2\x99\xAA"     /* a musical one, which marks singing */

/* ---- Asking ---- */

static void add_number(spool *bytes, uint32_t number, size_t size)
{
    const uint8_t parts[] = {(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16), (uint8_t)(number >> 24)};
    spool_add(bytes, parts, size);
}

static void write_wav(spool *wav, const int16_t *samples, size_t count)
{
    spool_add_text(wav, "RIFF");
    add_number(wav, (uint32_t)(36 + 2 * count), 4);
    spool_add_text(wav, "WAVEfmt ");
    /* The size of the rest; whole numbers; one channel; samples and bytes a second; bytes and bits a sample. */
    static const uint32_t FORMAT[][2] = {{16, 4}, {1, 2}, {1, 2}, {MICROPHONE_RATE, 4}, {2 * MICROPHONE_RATE, 4},
                                         {2, 2},  {16, 2}};
    for (size_t i = 0; i < COUNT(FORMAT); i++)
        add_number(wav, FORMAT[i][0], FORMAT[i][1]);
    spool_add_text(wav, "data");
    add_number(wav, (uint32_t)(2 * count), 4);
    for (size_t i = 0; i < count; i++)
        add_number(wav, (uint16_t)samples[i], 2);
}

/* Whisper spells names as its prompt does. The wake word isn't there, since it may repeat a prompt for mere noise. */
static void write_prompt(spool *prompt, const name_list *names)
{
    for (size_t i = 0; i < names->count; i++) {
        spool_add_text(prompt, names->items[i]);
        spool_add_text(prompt, i + 1 < names->count ? ", " : ".");
    }
}

static bool post(const endpoint_job *job, const fetch_def *form, bool beside_base, fetch_result *got)
{
    return provider_fetch(job->to, beside_base ? "/../inference" : "/audio/transcriptions", form, got);
}

static bool lacks_path(const fetch_result *got)
{
    return got->outcome == FETCH_REFUSED && (got->status == 404 || got->status == 405);
}

static bool post_to_either(const endpoint_job *job, const fetch_def *form, bool *beside_base, fetch_result *got)
{
    if (post(job, form, *beside_base, got) || !lacks_path(got))
        return got->outcome == FETCH_DONE;
    fetch_result other;
    bool done = post(job, form, !*beside_base, &other);
    if (lacks_path(&other)) {
        fetch_result_free(&other);
        return false;
    }
    fetch_result_free(got);
    *got = other;
    *beside_base = !*beside_base;
    return done;
}

/* ---- Reading ---- */

/* The end of the mark that starts at `at`, or NULL if none does. */
static const char *skip_mark(const char *at)
{
    static const char *const MARKS[][2] = {{"[", "]"},   {"(", ")"}, {"*", "*"}, {"<", ">"},
                                           {NOTE, NOTE}, {NOTE, ""}, {">>", ""}};
    for (size_t i = 0; i < COUNT(MARKS); i++) {
        size_t length = strlen(MARKS[i][0]);
        const char *end = strncmp(at, MARKS[i][0], length) == 0 ? strstr(at + length, MARKS[i][1]) : NULL;
        if (end)
            return end + strlen(MARKS[i][1]);
    }
    return NULL;
}

void transcript_add_words(spool *text, const char *transcript)
{
    size_t before = text->size;
    bool parted = false;
    for (const char *at = transcript, *end; *at && text->size - before < LONGEST_TRANSCRIPT; at = end) {
        size_t size = (unsigned char)*at <= ' ' ? 0 : jtext_character_size(at);
        end = size ? skip_mark(at) : at + 1;
        if (end) {
            parted = text->size > before;
            continue;
        }
        spool_add_text(text, parted ? " " : "");
        spool_add(text, at, size);
        parted = false;
        end = at + size;
    }
    word first;
    if (!word_read(spool_text(text) + before, &first))
        spool_cut(text, before);
}

/* whisper.cpp gives some errors as JSON with a status of 200. */
static bool read_reply(const endpoint_job *job, const fetch_result *got, spool *text, tac_error *error)
{
    json_t *root = excerpt_parse(spool_text(&got->body), got->body.size);
    const char *words = json_string_value(json_object_get(root, "text"));
    if (!root && strcmp(got->type, "text/plain") == 0)
        words = spool_text(&got->body);
    if (words)
        transcript_add_words(text, words);
    else
        failure(error, TAC_ERROR_IO, "%s answered without a transcript", job->to->shown);
    json_decref(root);
    return words != NULL;
}

static bool ask_for_transcript(const endpoint_job *job, bool *beside_base, spool *text, tac_error *error)
{
    spool wav = {0}, prompt = {0};
    write_wav(&wav, job->samples, job->count);
    write_prompt(&prompt, job->names);
    const fetch_field fields[] = {
        {"file", wav.data, wav.size, "speech.wav", "audio/wav"},
        {.name = "model", .data = job->to->model[0] ? job->to->model : USUAL_MODEL},
        {.name = "response_format", .data = "json"},
        {.name = "prompt", .data = prompt.data},
    };
    const fetch_def form = {
        .fields = fields, .field_count = COUNT(fields) - (prompt.size == 0), .cancel = job->cancel, .limit = 1 << 20};
    fetch_result got = {0};
    bool done = wav.failed ? failure(&got.error, TAC_ERROR_MEMORY, "out of memory")
                           : post_to_either(job, &form, beside_base, &got);
    *error = got.error;
    done = done && read_reply(job, &got, text, error);
    fetch_result_free(&got);
    spool_free(&wav);
    spool_free(&prompt);
    return done;
}

bool endpoint_transcribe(const endpoint_job *job, bool *beside_base, spool *text, tac_error *error)
{
    const metered_use use = {.of[METER_TRANSCRIPTION] = job->count * 1000 / MICROPHONE_RATE};
    credit_hold held;
    if (!ledger_hold(job->to->kept, job->to->payer, use, &held, error))
        return false;
    bool done = ask_for_transcript(job, beside_base, text, error);
    ledger_settle(&held, done ? use : (metered_use){0});
    return done;
}
