/* Transcription by an endpoint, which is a stand-in on loopback. */
#include "hearing.h"
#include "speech/ears/endpoint.h"
#include "store/ledger.h"
#include "support/stand_in.h"

static struct {
    stand_in server;
    const char *path; /* the only one that it serves */
    stand_in_reply reply;
    atomic_int requests;
    double seconds; /* of the last file */
    char head[512];
    bool named;
} whisper;

static store *saved;
static hearing shared;

static const char *find_bytes(const char *text)
{
    for (size_t at = 0; at + strlen(text) <= whisper.server.body_size; at++)
        if (memcmp(whisper.server.body + at, text, strlen(text)) == 0)
            return whisper.server.body + at;
    return NULL;
}

static stand_in_reply transcribe(__attribute__((unused)) void *user, const char *head,
                                 __attribute__((unused)) const json_t *body)
{
    const char *wav = find_bytes("RIFF");
    waveform sound = {0};
    tac_error error;
    bool read = wav && wav_read(wav, whisper.server.body_size - (size_t)(wav - whisper.server.body), &sound, &error);
    whisper.seconds = read && sound.rate == MICROPHONE_RATE ? seconds_of(sound) : 0;
    free(sound.samples);
    whisper.named = find_bytes("Kai, Rose") && find_bytes("name=\"model\"") && find_bytes("name=\"file\"");
    snprintf(whisper.head, sizeof whisper.head, "%s", head);
    stand_in_reply reply =
        strstr(head, whisper.path) ? whisper.reply : (stand_in_reply){404, "text/plain", "Not Found", 0};
    whisper.requests++;
    return reply;
}

static void set_endpoint(const char *url, const char *path, int status, const char *reply)
{
    tac_error error;
    json_t *settings = json_pack("{ssss}", "url", url, "key", "sk-0123456789abcdef");
    assert_ok(provider_set(saved, PROVIDER_TRANSCRIPTION, settings, &error), &error);
    json_decref(settings);
    whisper.path = path;
    whisper.reply = (stand_in_reply){.status = status, .body = reply};
    whisper.requests = shared.failures = 0;
}

#define OPENAI_PATH "/v1/audio/transcriptions "
#define SAID "Computer, make it rain."
#define BY_POCKETSPHINX "computer make it rain"
#define REPLY "{\"text\": \" Tr\\u00e8s bien.\\n\"}"
#define BY_ENDPOINT "Très bien."

TEST(an_endpoint_gets_each_message_once_as_a_wav_file)
{
    set_endpoint(whisper.server.url, OPENAI_PATH, 200, REPLY);
    waveform words = say("en-us", SAID);
    assert_string_equal(hearing_say(&shared, "en-us", SAID, 0), BY_ENDPOINT);
    assert_int_equal(whisper.requests, 1);
    assert_near(whisper.seconds, seconds_of(words) + 0.6, 0.2);
    assert_contains(whisper.head, "Bearer sk-0123456789abcdef");
    assert_true(whisper.named);
    free(words.samples);
}

TEST(whisper_cpps_own_path_is_found_and_remembered)
{
    set_endpoint(whisper.server.url, "POST /inference ", 200, REPLY);
    assert_string_equal(hearing_say(&shared, "en-us", SAID, 0), BY_ENDPOINT);
    whisper.requests = 0;
    assert_string_equal(hearing_say(&shared, "en-us", SAID, 0), BY_ENDPOINT);
    assert_int_equal(whisper.requests, 1);
    assert_int_equal(shared.failures, 0);
}

TEST(marks_for_silence_and_noise_are_dropped)
{
    static const char *const ROWS[][2] = {
        {" [BLANK_AUDIO]\n", ""},
        {"(wind blowing) ...", ""},
        {"♪ la la ♪ *coughs* <|endoftext|>", ""},
        {"[Music] Hello,\n (laughs) Zoë.\n", "Hello, Zoë."},
        {">> Is 2 < 3 (I wonder", "Is 2 < 3 (I wonder"},
        {"bad \xff\x01 bytes", "bad bytes"},
    };
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        spool text = {0};
        transcript_add_words(&text, ROWS[i][0]);
        assert_string_equal(spool_text(&text), ROWS[i][1]);
        spool_free(&text);
    }
}

TEST(when_it_fails_that_is_said_and_pocketsphinx_hears_the_message)
{
    static const stand_in_reply FAILURES[] = {
        {.status = 401, .body = "{\"error\": {\"message\": \"Wrong key sk-0123456789abcdef\"}}"},
        {.status = 200, .body = "{\"error\": \"failed to read audio\"}"},
    };
    for (size_t i = 0; i < COUNT(FAILURES); i++) {
        set_endpoint(whisper.server.url, OPENAI_PATH, FAILURES[i].status, FAILURES[i].body);
        assert_string_equal(hearing_say(&shared, "en-us", SAID, 0), BY_POCKETSPHINX);
        assert_int_equal(shared.failures, 1);
        assert_contains(shared.why, whisper.server.url);
        assert_null(strstr(shared.why, "0123456789"));
    }
}

static void change_mode_in_mid_sentence(ears_mode mode)
{
    waveform words = say("en-us", "I was only talking to my sister."), rest = silence(3);
    size_t half = words.count / 2;
    ears_feed(shared.open, words.samples, NULL, half);
    ears_set_mode(shared.open, mode);
    memcpy(rest.samples, words.samples + half, (words.count - half) * sizeof *words.samples);
    hearing_feed(&shared, rest, (waveform){0});
    hearing_wait(&shared);
    free(words.samples);
}

/* The stand-in is also the proxy for all other hosts, so it gets whatever would have left the machine. */
TEST(in_passive_mode_no_sound_leaves_the_machine)
{
    set_endpoint("http://speech.invalid/v1", OPENAI_PATH, 200, REPLY);
    change_mode_in_mid_sentence(EARS_PASSIVE);
    assert_string_equal(hearing_say(&shared, "en-us", SAID, 0), BY_POCKETSPHINX);
    change_mode_in_mid_sentence(EARS_TALK);
    assert_contains(shared.text, "talking to my sister");
    assert_int_equal(shared.mode, EARS_PASSIVE);
    assert_int_equal(whisper.requests, 0);

    assert_string_equal(hearing_say(&shared, "en-us", SAID, 0), BY_ENDPOINT);
    ears_set_mode(shared.open, EARS_PASSIVE);
    set_endpoint(whisper.server.url, OPENAI_PATH, 200, REPLY);
    assert_string_equal(hearing_say(&shared, "en-us", SAID, 0), BY_ENDPOINT);
}

TEST(with_metering_each_second_is_paid_for_and_none_is_sent_without_credit)
{
    tac_error error;
    int64_t balance;
    provider to;
    set_endpoint(whisper.server.url, OPENAI_PATH, 200, REPLY);
    assert_true(provider_get(saved, STORE_LOCAL_USER, PROVIDER_TRANSCRIPTION, &to));
    assert_true(tariff_set(saved, &(tariff){true, .prices.of[METER_TRANSCRIPTION] = 60}, &error));
    assert_true(ledger_grant(saved, STORE_LOCAL_USER, 5, "", &balance, &error));

    static int16_t samples[2 * MICROPHONE_RATE];
    static const name_list nobody;
    const endpoint_job job = {&to, samples, 2 * MICROPHONE_RATE, &nobody, NULL};
    spool text = {0};
    for (int i = 0; i < 3; i++)
        assert_int_equal(endpoint_transcribe(&job, &(bool){false}, &text, &error), i < 2);
    assert_contains(error.message, "too few credits");
    assert_int_equal(whisper.requests, 2);
    assert_true(tariff_set(saved, &(tariff){0}, &error));
    spool_free(&text);
}

TEST(ears_can_be_closed_while_an_endpoint_stalls)
{
    set_endpoint(whisper.server.url, OPENAI_PATH, 0, "");
    int messages = shared.messages;
    hearing_feed(&shared, say("en-us", SAID), (waveform){0});
    ears_set_mode(shared.open, EARS_OFF);
    for (double deadline = clock_now() + 60; whisper.requests == 0; clock_sleep_until(clock_now() + 0.002))
        assert_below(clock_now(), deadline);
    ears_destroy(shared.open);
    shared.open = NULL;
    assert_int_equal(shared.messages + shared.failures, messages);
}

int main(int argc, char **argv)
{
    recogniser_serve_if_asked(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endpoint_gets_each_message_once_as_a_wav_file),
        cmocka_unit_test(whisper_cpps_own_path_is_found_and_remembered),
        cmocka_unit_test(marks_for_silence_and_noise_are_dropped),
        cmocka_unit_test(when_it_fails_that_is_said_and_pocketsphinx_hears_the_message),
        cmocka_unit_test(in_passive_mode_no_sound_leaves_the_machine),
        cmocka_unit_test(with_metering_each_second_is_paid_for_and_none_is_sent_without_credit),
        cmocka_unit_test(ears_can_be_closed_while_an_endpoint_stalls),
    };
    tac_error error;
    whisper.server.answer = transcribe;
    stand_in_start(&whisper.server);
    setenv("http_proxy", whisper.server.url, 1);
    setenv("no_proxy", "localhost", 1);
    unsetenv("TACTUS_TRANSCRIPTION_URL");
    saved = store_open(NULL, &error);
    set_endpoint(whisper.server.url, OPENAI_PATH, 200, REPLY);
    hearing_open(&shared, saved, NULL);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ears_destroy(shared.open);
    stand_in_stop(&whisper.server);
    store_close(saved);
    return failed;
}
