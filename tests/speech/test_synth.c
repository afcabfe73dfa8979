#include "net/providers.h"
#include "speech/synth.h"
#include "support/check.h"
#include "support/stand_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const VOICES[] = {"clear", "bright", "soft", "low", "british", SYNTH_COMPUTER_VOICE};

static synth_speech speak(const char *voice, const char *text)
{
    synth_speech made;
    tac_error error;
    assert_ok(synth_speak(&(synth_order){.voice = voice, .text = text}, &made, &error), &error);
    return made;
}

static tac_expression main_shape(const viseme_track *track)
{
    float sums[TAC_EXPRESSION_OH + 1] = {0};
    tac_expression best = TAC_EXPRESSION_AA;
    for (size_t i = 0; i < track->count; i++) {
        sums[track->keys[i].shape] += track->keys[i].weight;
        best = sums[track->keys[i].shape] > sums[best] ? track->keys[i].shape : best;
    }
    return best;
}

TEST(each_vowel_gives_its_own_shape_in_every_voice)
{
    static const struct {
        const char *words;
        tac_expression shape;
    } VOWELS[] = {{"spa, bra, ah", TAC_EXPRESSION_AA},
                  {"see, keep, feet", TAC_EXPRESSION_IH},
                  {"boo, food, who", TAC_EXPRESSION_OU},
                  {"bed, pet, deck", TAC_EXPRESSION_EE},
                  {"bore, port, four", TAC_EXPRESSION_OH}};
    for (size_t v = 0; v < 5; v++) {
        for (size_t i = 0; i < 5; i++) {
            synth_speech said = speak(VOICES[v], VOWELS[i].words);
            assert_int_equal(main_shape(&said.mouth), VOWELS[i].shape);
            synth_free(&said);
        }
    }
}

TEST(the_mouth_opens_once_a_syllable_and_ends_closed)
{
    for (size_t v = 0; v < 5; v++) {
        synth_speech said = speak(VOICES[v], "Mama, papa.");
        int openings = 0;
        bool open = false;
        for (size_t i = 0; i < said.mouth.count; i++) {
            openings += !open && said.mouth.keys[i].weight > 0.5f;
            open = said.mouth.keys[i].weight > (open ? 0.15f : 0.5f);
        }
        const tac_viseme *last = &said.mouth.keys[said.mouth.count - 1];
        assert_int_equal(openings, 4);
        assert_near(last->weight, 0, 0);
        assert_near(last->time, (double)said.sound.count / VOICE_RATE, 0.04);
        synth_free(&said);
    }
}

/* Frees both. */
static bool sound_alike(synth_speech a, synth_speech b)
{
    bool alike = a.sound.count == b.sound.count && memcmp(a.sound.samples, b.sound.samples, 2 * a.sound.count) == 0;
    synth_free(&a);
    synth_free(&b);
    return alike;
}

TEST(every_voice_is_its_own)
{
    for (size_t a = 0; a < 6; a++)
        for (size_t b = 0; b <= a; b++)
            assert_int_equal(sound_alike(speak(VOICES[a], "Done."), speak(VOICES[b], "Done.")), a == b);
}

TEST(words_are_never_options_commands_or_phonemes)
{
    synth_speech option = speak(NULL, "--version -w /tmp/x; $(id)");
    assert_above((double)option.sound.count, VOICE_RATE);
    synth_free(&option);
    assert_true(sound_alike(speak(NULL, "[[hello]]\001"), speak(NULL, "  hello   ")));
    synth_speech nothing = speak(NULL, "");
    assert_below((double)nothing.sound.count, VOICE_RATE / 2.0);
    synth_free(&nothing);
}

TEST(an_unknown_voice_gives_the_default_and_says_so)
{
    const char *const unknown[] = {"zzzz", "../../../etc/passwd"};
    for (size_t i = 0; i < 2; i++) {
        synth_speech said = speak(unknown[i], "Hello.");
        assert_contains(said.warning, "The default voice speaks");
        assert_true(sound_alike(said, speak(NULL, "Hello.")));
    }
}

/* ---- An endpoint ---- */

typedef struct studio {
    uint8_t file[60000];
    stand_in_reply given;
    bool refuses_wav;
    char asked[512];
} studio;

static stand_in_reply perform(void *user, const char *head, const json_t *body)
{
    studio *self = user;
    char *text = json_dumps(body, JSON_COMPACT);
    snprintf(self->asked, sizeof self->asked, "%.21s %s", head, text);
    free(text);
    if (self->refuses_wav && strstr(self->asked, "\"wav\""))
        return (stand_in_reply){400, .body = "{\"error\":{\"message\":\"response_format must be mp3 or pcm\"}}"};
    return self->given;
}

static uint8_t *put(uint8_t *at, uint32_t value, uint32_t width)
{
    for (; width > 0; width--, value >>= 8)
        *at++ = (uint8_t)value;
    return at;
}

/* A tenth of a second at 500 Hz and half of full scale, with the sizes of a streamed file. */
static size_t write_tone(uint8_t *file, uint32_t kind, uint32_t channels, uint32_t rate, uint32_t width)
{
    uint8_t *at = (uint8_t *)stpcpy((char *)file, "RIFF\xff\xff\xff\xffWAVEfmt ");
    at = put(put(put(put(at, 16, 4), kind, 2), channels, 2), rate, 4);
    at = put(put(put(at, rate * channels * width, 4), channels * width, 2), 8 * width, 2);
    at = put((uint8_t *)stpcpy((char *)at, "LIST"), 1, 4) + 2;
    at = put((uint8_t *)stpcpy((char *)at, "data"), UINT32_MAX, 4);
    for (uint32_t frame = 0; frame < rate / 10; frame++) {
        float value = 0.5f * sinf(2 * (float)M_PI * 500 * (float)frame / (float)rate);
        uint32_t bits = (uint32_t)lroundf(ldexpf(value, (int)(8 * width - 1))) + (width == 1 ? 128 : 0);
        if (kind == 3)
            memcpy(&bits, &value, sizeof bits);
        for (uint32_t channel = 0; channel < channels; channel++)
            at = put(at, bits, width);
    }
    return (size_t)(at - file);
}

static void assert_speaks_the_tone(const synth_order *order)
{
    synth_speech said;
    tac_error error;
    assert_ok(synth_speak(order, &said, &error), &error);
    assert_string_equal(said.warning, "");
    assert_int_equal(said.sound.count, VOICE_RATE / 10);
    for (size_t i = 100; i < said.sound.count - 100; i++)
        assert_near(said.sound.samples[i] / 32768.0, 0.5 * sin(2 * M_PI * 500 * (double)i / VOICE_RATE), 0.02);
    synth_free(&said);
}

static void assert_falls_back(const synth_order *order, const char *url, const char *cause)
{
    synth_speech said;
    tac_error error;
    assert_ok(synth_speak(order, &said, &error), &error);
    assert_contains(said.warning, url);
    assert_contains(said.warning, cause);
    assert_null(strstr(said.warning, "sk-0123456789abcdef"));
    assert_true(sound_alike(said, speak(order->voice, order->text)));
}

TEST(an_endpoint_replaces_espeak_until_it_fails)
{
    static studio booth;
    stand_in server = {.answer = perform, .user = &booth};
    stand_in_start(&server);
    tac_error error;
    store *saved = store_open(NULL, &error);
    json_t *settings = json_pack("{ssss}", "url", server.url, "key", "sk-0123456789abcdef");
    assert_ok(provider_set(saved, PROVIDER_SPEECH, settings, &error), &error);
    const synth_order order = {saved, STORE_LOCAL_USER, "bright", "Say \"hi\".", NULL};

    const uint32_t forms[][4] = {
        {1, 1, 8000, 1}, {1, 2, 44100, 3}, {3, 2, 48000, 4}, {1, 1, 22050, 4}, {1, 1, 24000, 2}};
    for (size_t i = 0; i < 5; i++) {
        size_t size = write_tone(booth.file, forms[i][0], forms[i][1], forms[i][2], forms[i][3]);
        booth.given = (stand_in_reply){200, "audio/wav", booth.file, size};
        assert_speaks_the_tone(&order);
    }
    assert_string_equal(booth.asked, "POST /v1/audio/speech {\"model\":\"tts-1\",\"input\":\"Say \\\"hi\\\".\","
                                     "\"voice\":\"nova\",\"response_format\":\"wav\"}");

    size_t header = booth.given.size - VOICE_RATE / 10 * sizeof(int16_t);
    booth.refuses_wav = true;
    booth.given = (stand_in_reply){200, "application/octet-stream", booth.file + header, booth.given.size - header};
    assert_speaks_the_tone(&order);

    booth.refuses_wav = false;
    booth.given = (stand_in_reply){200, "audio/mpeg", .body = "ID3 and so on, and so on"};
    assert_falls_back(&order, server.url, "isn't a WAV file");
    booth.given = (stand_in_reply){401, .body = "{\"error\":{\"message\":\"Bad key sk-0123456789abcdef\"}}"};
    assert_falls_back(&order, server.url, "Bad key");

    stand_in_stop(&server);
    json_decref(settings);
    store_close(saved);
}

TEST(a_wav_file_that_is_cut_short_gives_what_it_has_or_an_error)
{
    static uint8_t whole[4000];
    size_t header = write_tone(whole, 1, 2, 8000, 2) - 3200;
    for (size_t size = 1; size < header + 20; size++) {
        void *cut = memcpy(test_malloc(size), whole, size);
        waveform sound = {0};
        tac_error error;
        assert_int_equal(wav_read(cut, size, &sound, &error), size >= header);
        assert_int_equal(sound.count, size >= header ? (size - header) / 4 : 0);
        free(sound.samples);
        test_free(cut);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_vowel_gives_its_own_shape_in_every_voice),
        cmocka_unit_test(the_mouth_opens_once_a_syllable_and_ends_closed),
        cmocka_unit_test(every_voice_is_its_own),
        cmocka_unit_test(words_are_never_options_commands_or_phonemes),
        cmocka_unit_test(an_unknown_voice_gives_the_default_and_says_so),
        cmocka_unit_test(an_endpoint_replaces_espeak_until_it_fails),
        cmocka_unit_test(a_wav_file_that_is_cut_short_gives_what_it_has_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
