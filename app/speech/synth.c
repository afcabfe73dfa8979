#include "speech/synth.h"

#include "net/child.h"
#include "net/providers.h"
#include "store/ledger.h"
#include "wire/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ESPEAK_SECONDS 20
#define ENDPOINT_SECONDS 20
#define MAX_FILE_SIZE ((size_t)24 << 20)
#define DEFAULT_MODEL "tts-1"

/* The endpoints' names are OpenAI's, which most others take too. */
typedef struct voice_names {
    const char *id, *name, *espeak, *endpoint;
} voice_names;

static const voice_names VOICES[] = {
    {"clear", "Clear", "en-us+f2", "alloy"},       {"bright", "Bright", "en-us+f3", "nova"},
    {"soft", "Soft", "en-us+f4", "shimmer"},       {"low", "Low", "en-us+m3", "echo"},
    {"british", "British", "en-gb-x-rp", "fable"},
};
static const voice_names COMPUTER = {SYNTH_COMPUTER_VOICE, NULL, "en-gb+klatt2", "onyx"};

void synth_write_voices(jtext *text)
{
    jtext_open(text, '[');
    for (size_t i = 0; i < sizeof VOICES / sizeof *VOICES; i++) {
        jtext_open(text, '{');
        jtext_string(jtext_key(text, "id"), VOICES[i].id);
        jtext_string(jtext_key(text, "name"), VOICES[i].name);
        jtext_close(text, '}');
    }
    jtext_close(text, ']');
}

static voice_names find_voice(const char *id)
{
    if (!id || !*id)
        return VOICES[0];
    for (size_t i = 0; i < sizeof VOICES / sizeof *VOICES; i++)
        if (strcmp(id, VOICES[i].id) == 0)
            return VOICES[i];
    return strcmp(id, COMPUTER.id) == 0 ? COMPUTER : (voice_names){id, NULL, id, id};
}

/* ---- espeak-ng ---- */

/* It would open a path as a voice's file. */
static bool is_plain_name(const char *name)
{
    return !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-_")];
}

/* It takes a control character for a command, and what follows "[[" for phonemes. */
static void copy_as_words(char *to, const char *text)
{
    for (; *text; text++)
        *to++ = (unsigned char)*text < ' ' || *text == '[' || *text == ']' ? ' ' : *text;
    stpcpy(to, "\n");
}

static bool run_espeak(const synth_order *order, const char *voice, waveform *sound, tac_error *error)
{
    if (!is_plain_name(voice))
        return failure(error, TAC_ERROR_INVALID, "espeak-ng has no voice of that name");
    char words[SYNTH_MAX_TEXT + 2];
    copy_as_words(words, order->text);
    const char *arguments[] = {"espeak-ng", "--stdin", "--stdout", "-b", "1", "-v", voice, NULL};
    size_t size;
    char *file = child_run(&(child_def){.arguments = arguments},
                           &(child_job){words, MAX_FILE_SIZE, ESPEAK_SECONDS, order->cancel}, &size, error);
    /* It writes nothing at all for text that has no sound. */
    bool ok = file && (size == 0 || wav_read(file, size, sound, error));
    free(file);
    return ok;
}

static bool ask_espeak(const synth_order *order, synth_speech *made, tac_error *error)
{
    voice_names voice = find_voice(order->voice);
    if (run_espeak(order, voice.espeak, &made->sound, error))
        return true;
    if (is_cancelled(order->cancel) || voice.espeak == VOICES[0].espeak)
        return false;
    if (!made->warning[0])
        snprintf(made->warning, sizeof made->warning, "The default voice speaks, because %s", error->message);
    return run_espeak(order, VOICES[0].espeak, &made->sound, error);
}

/* ---- An endpoint ---- */

static bool fetch_speech(const synth_order *order, const provider *to, const char *format, fetch_result *got)
{
    jtext body = {0};
    jtext_open(&body, '{');
    jtext_string(jtext_key(&body, "model"), to->model[0] ? to->model : DEFAULT_MODEL);
    jtext_string(jtext_key(&body, "input"), order->text);
    jtext_string(jtext_key(&body, "voice"), find_voice(order->voice).endpoint);
    jtext_string(jtext_key(&body, "response_format"), format);
    jtext_close(&body, '}');
    *got = (fetch_result){0};
    const fetch_def def = {.json = jtext_finish(&body, &got->error),
                           .cancel = order->cancel,
                           .stall_seconds = ENDPOINT_SECONDS,
                           .limit = MAX_FILE_SIZE};
    bool ok = def.json && provider_fetch(to, "/audio/speech", &def, got);
    jtext_free(&body);
    return ok;
}

static bool ask_endpoint(const synth_order *order, const provider *to, waveform *sound, tac_error *error)
{
    fetch_result got;
    bool ok = fetch_speech(order, to, "wav", &got);
    /* Some offer only bare samples beside compressed sound. */
    bool bare = !ok && (got.status == 400 || got.status == 422) && strstr(got.error.message, "format");
    if (bare) {
        fetch_result_free(&got);
        ok = fetch_speech(order, to, "pcm", &got);
    }
    tac_error why;
    if (!ok)
        *error = got.error;
    else if (!(bare || strcmp(got.type, "audio/pcm") == 0
                   ? wav_read_bare(got.body.data, got.body.size, VOICE_RATE, sound, &why)
                   : wav_read(got.body.data, got.body.size, sound, &why)))
        ok = failure(error, why.code, "%s/audio/speech: %s", to->shown, why.message);
    fetch_result_free(&got);
    return ok;
}

static bool buy_speech(const synth_order *order, const provider *to, waveform *sound, tac_error *error)
{
    metered_use use = {0};
    for (const char *at = order->text; *at; at++)
        use.of[METER_SPEECH] += (*at & 0xC0) != 0x80;
    credit_hold held;
    if (!ledger_hold(to->kept, to->payer, use, &held, error))
        return false;
    bool ok = ask_endpoint(order, to, sound, error);
    ledger_settle(&held, ok ? use : (metered_use){0});
    return ok;
}

/* ---- Either ---- */

static bool make_sound(const synth_order *order, synth_speech *made, tac_error *error)
{
    provider to;
    if (order->saved && provider_get(order->saved, order->owner, PROVIDER_SPEECH, &to)) {
        if (buy_speech(order, &to, &made->sound, error))
            return true;
        if (is_cancelled(order->cancel))
            return false;
        snprintf(made->warning, sizeof made->warning, "espeak-ng speaks, because the speech endpoint failed: %s",
                 error->message);
    }
    return ask_espeak(order, made, error);
}

bool synth_speak(const synth_order *order, synth_speech *made, tac_error *error)
{
    *made = (synth_speech){.sound.rate = VOICE_RATE};
    if (strlen(order->text) > SYNTH_MAX_TEXT)
        return failure(error, TAC_ERROR_LIMIT, "a sentence to speak may have at most %d bytes", SYNTH_MAX_TEXT);
    if (!make_sound(order, made, error))
        return false;
    size_t most = (size_t)SYNTH_MAX_SECONDS * made->sound.rate;
    made->sound.count = made->sound.count < most ? made->sound.count : most;
    if (waveform_resample(&made->sound, VOICE_RATE) && visemes_find(&made->sound, &made->mouth))
        return true;
    synth_free(made);
    return failure(error, TAC_ERROR_MEMORY, "out of memory");
}

void synth_free(synth_speech *self)
{
    free(self->sound.samples);
    free(self->mouth.keys);
    *self = (synth_speech){0};
}
