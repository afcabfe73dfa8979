/* Synthesised speech through the whole of the ears, with pocketsphinx.
 *
 * TACTUS_SWEEP="en en-us@20 flite:slt" tries every sentence in each of those voices, some with noise so many decibels
 * below them, and prints the figures in docs/figures.md. */
#include "hearing.h"

#include <dirent.h>
#include <signal.h>
#include <unistd.h>

static hearing shared;

/* ---- Commands, and what is none ---- */

/* What a sentence would do, which is nothing for talk and for a question. */
static void write_meaning(const char *said, bool addressed, jtext *meaning)
{
    utterance heard;
    grammar_read(said, (cast_names){NAMES, COUNT(NAMES), 0}, addressed, &heard);
    for (size_t i = 0; i < heard.intents.count; i++) {
        jtext_open(meaning, '{');
        intent_write(meaning, &heard.intents.items[i]);
        jtext_close(meaning, '}');
    }
    if (heard.kind == UTTERANCE_REPORT || heard.kind == UTTERANCE_WAKE || heard.kind == UTTERANCE_NEVER_MIND)
        jtext_uint(meaning, (uint64_t)heard.kind * 10 + heard.report);
    if (grammar_read_dictation(said).finished)
        jtext_null(meaning);
    jtext_newline(meaning);
}

static bool mean_alike(const char *said, const char *heard, bool addressed)
{
    jtext meant = {0}, taken = {0};
    write_meaning(said, addressed, &meant);
    write_meaning(heard, addressed, &taken);
    bool alike = meant.size == taken.size && memcmp(meant.data, taken.data, meant.size) == 0;
    if (!alike)
        print_message("\"%s\" was heard as \"%s\"\n", said, heard);
    jtext_free(&meant);
    jtext_free(&taken);
    return alike;
}

static size_t count_word_errors(const char *said, const char *heard, size_t *words)
{
    word_list wanted, got;
    words_read(said, &wanted);
    words_read(heard, &got);
    size_t costs[MAX_WORDS + 1];
    for (size_t j = 0; j <= got.count; j++)
        costs[j] = j;
    for (size_t i = 0; i < wanted.count; i++) {
        for (size_t j = 0, diagonal = costs[0]++; j < got.count; j++) {
            size_t changed = diagonal + (strcmp(wanted.words[i].text, got.words[j].text) != 0);
            size_t gap = 1 + (costs[j] < costs[j + 1] ? costs[j] : costs[j + 1]);
            diagonal = costs[j + 1];
            costs[j + 1] = changed < gap ? changed : gap;
        }
    }
    *words += wanted.count;
    return costs[got.count];
}

typedef struct tally {
    size_t tried, right, words, word_errors;
} tally;

static tally try_sentences(const char *path, bool are_commands, const char *voice, double noise, size_t every)
{
    tally sum = {0};
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[256];
    for (size_t number = 0; file && fgets(line, sizeof line, file); number++) {
        line[strcspn(line, "\n")] = '\0';
        if (line[0] == '#' || number % every != 0)
            continue;
        jtext meaning = {0};
        write_meaning(line, false, &meaning);
        assert_int_equal(meaning.size > 1, are_commands);
        jtext_free(&meaning);
        const char *heard = hearing_say(&shared, voice, line, noise);
        sum.tried++;
        sum.right += mean_alike(line, heard, false);
        sum.word_errors += count_word_errors(line, heard, &sum.words);
    }
    if (file)
        fclose(file);
    return sum;
}

#define COMMANDS SOURCE_DIR "/tests/speech/commands.txt", true
#define ORDINARY SOURCE_DIR "/tests/speech/ordinary.txt", false

TEST(nine_commands_in_ten_are_understood)
{
    tally british = try_sentences(COMMANDS, "en", 0, 9), american = try_sentences(COMMANDS, "en-us", 0.03, 10);
    assert_above((double)(british.right + american.right) / (double)(british.tried + american.tried), 0.9);
}

TEST(ordinary_sentences_are_heard_and_none_is_taken_for_a_command)
{
    tally heard = try_sentences(ORDINARY, "en-us", 0, 5);
    assert_int_equal(heard.right, heard.tried);
    assert_below((double)heard.word_errors / (double)heard.words, 0.2);
}

TEST(a_command_may_follow_the_wake_word_and_name_anyone)
{
    assert_string_equal(hearing_say(&shared, "en", "Computer.", 0), "computer");
    assert_true(mean_alike("dismiss Zephyrine", hearing_say(&shared, "en", "Dismiss Zephyrine.", 0), true));
}

TEST(a_report_has_words_of_its_own_and_an_end)
{
    utterance heard;
    const char *text =
        hearing_say(&shared, "en-us", "Computer, bug report. The ball fell through the table. End bug report.", 0);
    grammar_read(text, (cast_names){0}, false, &heard);
    assert_int_equal(heard.kind, UTTERANCE_REPORT);
    assert_true(heard.dictated.finished);
    assert_contains(text, "the table");
}

/* ---- Echo ---- */

TEST(words_over_the_characters_own_are_heard_and_theirs_are_not)
{
    waveform reply = say("en-us", "Computer, hide the walls, is what you would say to see the garden from here.");
    waveform words = say("en-us", "Computer, make it snow."), heard = silence(seconds_of(reply) + 2);
    waveform played = silence(seconds_of(heard));
    mix(played, reply, 0, 1);
    mix(heard, reply, 0.12, 0.8);
    mix(heard, words, 1.8, 0.8);
    int messages = shared.messages;
    hearing_feed(&shared, heard, played);
    assert_string_equal(hearing_wait(&shared), "computer make it snow");
    assert_int_equal(shared.messages, messages + 1);
    free(reply.samples);
    free(words.samples);
}

/* ---- Breaks ---- */

TEST(nothing_is_lost_when_the_sound_stops_or_the_mode_changes)
{
    hearing_feed(&shared, say("en-us", "Good morning to you."), (waveform){0});
    assert_string_equal(hearing_wait(&shared), "good morning to you");

    uint64_t before = shared.until;
    waveform words = say("en-us", "Computer, hide the walls.");
    hearing_feed(&shared, words, (waveform){0});
    ears_set_mode(shared.open, EARS_OFF);
    hearing_feed(&shared, say("en-us", "This is private."), (waveform){0});
    ears_set_mode(shared.open, EARS_TALK);
    assert_string_equal(hearing_wait(&shared), "computer hide the walls");
    assert_int_equal(shared.mode, EARS_TALK);
    assert_int_equal(shared.until, before + words.count);
}

static pid_t find_child(void)
{
    long found = 0;
    DIR *threads = opendir("/proc/self/task");
    for (const struct dirent *each; threads && !found && (each = readdir(threads));) {
        char text[320];
        snprintf(text, sizeof text, "/proc/self/task/%s/children", each->d_name);
        FILE *file = fopen(text, "r");
        found = file && fgets(text, sizeof text, file) ? strtol(text, NULL, 10) : 0;
        if (file)
            fclose(file);
    }
    if (threads)
        closedir(threads);
    return (pid_t)found;
}

TEST(a_recogniser_that_dies_is_replaced_and_no_word_is_lost)
{
    pid_t process = find_child();
    if (process > 0)
        kill(process, SIGKILL);
    else
        skip(); /* the kernel doesn't list children */
    assert_string_equal(hearing_say(&shared, "en-us", "Computer, make it rain.", 0), "computer make it rain");
    assert_int_equal(shared.failures, 0);
}

TEST(missing_models_are_named_as_soon_as_the_microphone_is_on)
{
    hearing lacking;
    hearing_open(&lacking, NULL, SOURCE_DIR "/tests/speech/no-models");
    hearing_wait(&lacking);
    assert_contains(lacking.why, "pocketsphinx-en-us");
    assert_contains(lacking.why, "no-models");
    assert_string_equal(hearing_say(&lacking, "en", "Is anybody there?", 0), "");
    assert_int_equal(lacking.messages, 1);
    ears_destroy(lacking.open);
}

TEST(a_flood_of_sound_is_dropped_and_said_to_be)
{
    hearing lacking;
    hearing_open(&lacking, NULL, SOURCE_DIR "/tests/speech/no-models");
    hearing_wait(&lacking);
    waveform flood = silence(2 * EARS_QUEUE_SECONDS);
    int failures = lacking.failures;
    ears_feed(lacking.open, flood.samples, NULL, flood.count);
    for (double deadline = clock_now() + 60; lacking.failures == failures && clock_now() < deadline;)
        clock_sleep_until(clock_now() + 0.002);
    ears_destroy(lacking.open);
    assert_contains(lacking.why, "faster than");
    free(flood.samples);
}

/* ---- The sweep ---- */

static void sweep(char *voices)
{
    for (char *rest, *voice = strtok_r(voices, " ", &rest); voice; voice = strtok_r(NULL, " ", &rest)) {
        char *at = strchr(voice, '@');
        double noise = at ? pow(10, -strtod(at + 1, NULL) / 20) : 0;
        voice[strcspn(voice, "@")] = '\0';
        tally commands = try_sentences(COMMANDS, voice, noise, 1), talk = try_sentences(ORDINARY, voice, noise, 1);
        print_message(
            "%s, noise %.2f: %zu of %zu commands understood; %zu of %zu other sentences taken for one, with %zu of "
            "%zu words wrong\n",
            voice, noise, commands.right, commands.tried, talk.tried - talk.right, talk.tried, talk.word_errors,
            talk.words);
        fflush(stdout);
    }
}

int main(int argc, char **argv)
{
    recogniser_serve_if_asked(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nine_commands_in_ten_are_understood),
        cmocka_unit_test(ordinary_sentences_are_heard_and_none_is_taken_for_a_command),
        cmocka_unit_test(a_command_may_follow_the_wake_word_and_name_anyone),
        cmocka_unit_test(a_report_has_words_of_its_own_and_an_end),
        cmocka_unit_test(words_over_the_characters_own_are_heard_and_theirs_are_not),
        cmocka_unit_test(nothing_is_lost_when_the_sound_stops_or_the_mode_changes),
        cmocka_unit_test(a_recogniser_that_dies_is_replaced_and_no_word_is_lost),
        cmocka_unit_test(missing_models_are_named_as_soon_as_the_microphone_is_on),
        cmocka_unit_test(a_flood_of_sound_is_dropped_and_said_to_be),
    };
    hearing_open(&shared, NULL, NULL);
    char *voices = getenv("TACTUS_SWEEP");
    int failed = voices ? 0 : cmocka_run_group_tests(tests, NULL, NULL);
    if (voices)
        sweep(voices);
    ears_destroy(shared.open);
    return failed;
}
