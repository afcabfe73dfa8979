/* What is taken for speech, and when: on the sound's own clock, so nothing here depends on the machine.
 *
 * TACTUS_SWEEP=20 tries so many echoes of each kind, and prints the figures in docs/figures.md. */
#include "sounds.h"
#include "speech/ears/gatherer.h"
#include "voice/words.h"

/* Of the 250 ms in which a character must stop, the rest is for the network and the page. */
#define PROMPT_SECONDS 0.19

static const char *const REPLIES[] = {
    "I was just thinking about the sea, and how quiet it gets before a storm.",
    "Sure. Computer, make it rain, is what you would say to change the weather.",
    "Hello there! It is so good to see you again after such a long day.",
};
static const char *const INTERRUPTIONS[] = {"Wait, I have a question.", "Stop talking for a moment.",
                                            "Computer, make it snow.", "No, that is not what I meant.",
                                            "Hold on a second."};

typedef struct findings {
    int onsets, messages;
    double first_onset, last_end; /* seconds */
    double longest, total;        /* seconds of message */
} findings;

typedef struct trial {
    gatherer gathering;
    findings found;
} trial;

static void note_onset(void *user)
{
    trial *self = user;
    if (self->found.onsets++ == 0)
        self->found.first_onset = (double)self->gathering.clock / MICROPHONE_RATE;
}

static void note_message(void *user, const spoken *message)
{
    trial *self = user;
    if (!message->finished)
        return;
    self->found.messages++;
    self->found.last_end = (double)self->gathering.clock / MICROPHONE_RATE;
    self->found.longest = fmax(self->found.longest, (double)message->count / MICROPHONE_RATE);
    self->found.total += (double)message->count / MICROPHONE_RATE;
}

/* Frees both. */
static findings listen_to(waveform heard, waveform played)
{
    trial *self = calloc(1, sizeof *self);
    self->gathering.user = self;
    self->gathering.on_onset = note_onset;
    self->gathering.on_spoken = note_message;
    gatherer_set_mode(&self->gathering, EARS_TALK);
    gatherer_add(&self->gathering, heard.samples, played.samples, heard.count);
    findings found = self->found;
    free(self);
    free(heard.samples);
    free(played.samples);
    return found;
}

/* ---- Messages ---- */

static findings say_twice(double pause, double gain, double noise)
{
    waveform words = say("en-us", "I had an idea."), heard = silence(2 * seconds_of(words) + pause + 2.6);
    mix(heard, words, 1, gain);
    mix(heard, words, 1 + seconds_of(words) + pause, gain);
    add_noise(heard, noise * gain * level_of(words), 1);
    double end = 1 + 2 * seconds_of(words) + pause;
    findings found = listen_to(heard, (waveform){0});
    found.last_end -= end;
    free(words.samples);
    return found;
}

TEST(speech_is_one_message_until_a_long_pause_at_any_level)
{
    static const double CONDITIONS[][2] = {{1, 0}, {0.02, 0}, {0.5, 0.2}};
    for (size_t i = 0; i < COUNT(CONDITIONS); i++) {
        findings joined = say_twice(1.2, CONDITIONS[i][0], CONDITIONS[i][1]);
        assert_int_equal(joined.messages, 1);
        assert_near(joined.last_end, EARS_PAUSE_SECONDS, 0.08);
        assert_int_equal(say_twice(1.6, CONDITIONS[i][0], CONDITIONS[i][1]).messages, 2);
    }
}

TEST(speech_without_end_is_parted_and_none_is_lost)
{
    waveform words = say("en", "and then we all ran on and on along the river"), heard = silence(35);
    int times = (int)ceil(31 / seconds_of(words));
    for (int i = 0; i < times; i++)
        mix(heard, words, i * seconds_of(words), 1);
    findings found = listen_to(heard, (waveform){0});
    assert_int_equal(found.messages, 2);
    assert_below(found.longest, EARS_LONGEST_SECONDS + 1e-6);
    assert_above(found.total, times * seconds_of(words) - 0.05);
    free(words.samples);
}

static void add_tone(waveform track, double at, double seconds, double from, double to, double decay)
{
    for (size_t i = 0; i < SAMPLES(seconds); i++) {
        double time = (double)i / MICROPHONE_RATE, phase = 2 * M_PI * time * (from + (to - from) * time / seconds / 2);
        add_sample(track, SAMPLES(at) + i, 9000 * exp(-time / decay) * sin(phase));
    }
}

TEST(clicks_chirps_and_a_fan_are_not_speech)
{
    waveform heard = silence(10), burst = silence(0.02), fan = silence(2);
    add_sample(heard, SAMPLES(0.5), 30000);
    add_noise(burst, 8000, 2);
    for (int key = 0; key < 6; key++)
        mix(heard, burst, 1 + 0.11 * key, 1);
    add_tone(heard, 2.5, 0.2, 1320, 1320, 0.03); /* the page's own two chirps */
    add_tone(heard, 2.57, 0.4, 1760, 1760, 0.06);
    add_tone(heard, 3.5, 0.3, 620, 620, 0.04);
    add_tone(heard, 3.59, 0.4, 470, 470, 0.07);
    add_tone(heard, 4.5, 0.15, 400, 4000, 9);
    add_tone(heard, 5.2, 0.2, 300, 900, 9);
    add_tone(heard, 6, 0.5, 440, 440, 9);
    add_tone(heard, 7, 0.5, 220, 220, 9);
    add_noise(fan, 1500, 3);
    mix(heard, fan, 8, 1);
    findings found = listen_to(heard, (waveform){0});
    assert_int_equal(found.onsets, 0);
    free(burst.samples);
    free(fan.samples);
}

/* ---- Echo ---- */

typedef struct echo_path {
    double gain, delay;
    bool room;
    double noise;  /* a level */
    double wander; /* seconds by which the second reply's delay differs, as when the page sends no reference */
    double drift;  /* of the loudspeakers' clock, in samples for each sample */
} echo_path;

/* As it reaches the microphone: a fraction of a sample late, and more so as it goes on. */
static waveform slip(waveform played, double fraction, double drift)
{
    waveform slipped = silence(seconds_of(played));
    for (size_t i = 16; i + 16 < played.count; i++) {
        double from = (double)i * (1 - drift) - fraction, sum = 0;
        for (long near = lround(from) - 4; near <= lround(from) + 4 && near >= 0; near++) {
            double off = M_PI * ((double)near - from) + 1e-9;
            sum += played.samples[near] * sin(off) / off * cos(off / 10);
        }
        add_sample(slipped, i, sum);
    }
    return slipped;
}

/* A small loudspeaker that distorts, and reflections as strong in all as half the direct sound, which die by 60 dB in
 * 0.3 s. */
static void add_echo(waveform heard, waveform sent, double at, echo_path path)
{
    double late_by = (at + path.delay) * MICROPHONE_RATE;
    waveform played = slip(sent, late_by - round(late_by) + path.drift * at * MICROPHONE_RATE, path.drift);
    waveform dull = silence(seconds_of(played));
    for (size_t i = 2; i < played.count; i++)
        add_sample(dull, i,
                   14000 * tanh((0.6 * played.samples[i] + 0.2 * played.samples[i - 1] - 0.3 * played.samples[i - 2]) /
                                14000));
    mix(heard, path.room ? dull : played, at + path.delay, path.gain);
    dice chance = {7};
    for (int i = 0; path.room && i < 40; i++) {
        double late = 0.002 + 0.005 * (i + dice_roll(&chance));
        mix(heard, dull, at + path.delay + late,
            path.gain * (dice_roll(&chance) < 0.5 ? -0.33 : 0.33) * exp(-23 * late));
    }
    free(dull.samples);
    free(played.samples);
}

static int count_false_alarms(const char *voice, size_t first, echo_path path)
{
    waveform one = say(voice, REPLIES[first % COUNT(REPLIES)]), two = say(voice, "Shall we sit down?");
    double again = 0.8 + seconds_of(one), length = again + seconds_of(two) + 1;
    waveform heard = silence(length), played = silence(length);
    mix(played, one, 0.5, 1);
    mix(played, two, again, 1);
    add_echo(heard, one, 0.5, path);
    add_echo(heard, two, again + path.wander, path);
    add_noise(heard, path.noise, first);
    free(one.samples);
    free(two.samples);
    findings found = listen_to(heard, played);
    if (found.onsets)
        print_message("%s, reply %zu, gain %g, delay %g, room %d, noise %g, wander %g, drift %g: an onset at %.2f s "
                      "(again %.2f)\n",
                      voice, first, path.gain, path.delay, path.room, path.noise, path.wander, path.drift,
                      found.first_onset, again);
    return found.onsets;
}

/* Seconds from the first sound of someone who speaks over the very first reply, in the same voice. */
static double time_interruption(const char *voice, size_t which, double after, echo_path path)
{
    waveform reply = say(voice, REPLIES[which % COUNT(REPLIES)]),
             words = say(voice, INTERRUPTIONS[which % COUNT(INTERRUPTIONS)]);
    waveform heard = silence(after + 1.3), played = silence(after + 1.3);
    mix(played, reply, 0.5, 1);
    add_echo(heard, reply, 0.5, path);
    mix(heard, words, 0.5 + after, 1);
    add_noise(heard, path.noise, which);
    free(reply.samples);
    free(words.samples);
    findings found = listen_to(heard, played);
    return found.onsets ? found.first_onset - 0.5 - after : INFINITY;
}

TEST(a_characters_own_voice_is_not_speech_from_their_first_word)
{
    static const echo_path PATHS[] = {{1, 0.12, false, 0, 0, 0},     {0.3, 0.12, false, 30, 0.043, 0},
                                      {0.02, 0.12, false, 0, 0, 0},  {0.7, 0.4, true, 10, 0, 0},
                                      {0.5, 0.01, true, 0, 0, 0},    {0.6, 0.12, false, 0, 2e-5, 0},
                                      {0.6, 0.25, false, 0, 0, 2e-4}};
    for (size_t i = 0; i < COUNT(PATHS); i++)
        assert_int_equal(count_false_alarms(i % 2 ? "en-us" : "en-us+f2", i, PATHS[i]), 0);
}

TEST(speaking_over_them_is_noticed_in_time)
{
    static const echo_path PATHS[] = {{1, 0.12, false, 0, 0, 0},
                                      {0, 0, false, 0, 0, 0},
                                      {0.5, 0.12, false, 30, 0, 0},
                                      {0.3, 0.3, true, 10, 0, 0},
                                      {1, 0.12, false, 0, 0, 0}};
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        double delay = time_interruption("en-us", i, 0.6 + 0.2 * (double)i, PATHS[i]);
        assert_above(delay, 0);
        assert_below(delay, PROMPT_SECONDS);
    }
}

/* ---- The sweep ---- */

static void sweep_path(echo_path path, size_t trials, size_t seed)
{
    static const char *const VOICES[] = {"en-us+f2", "en-us", "en", "en-us+f3"};
    int alarms = 0, prompt = 0;
    double total = 0, worst = 0;
    dice chance = {seed};
    for (size_t i = seed; i < seed + trials; i++) {
        const char *voice = VOICES[i % COUNT(VOICES)];
        path.delay = i % 2 ? 0.12 : 0.4 * dice_roll(&chance);
        path.wander = (i % 3 == 0 ? 0.05 : i % 3 == 1 ? 5e-5 : 0) * dice_roll(&chance);
        path.drift = i % 5 < 2 ? 2e-4 * dice_roll(&chance) : 0;
        alarms += path.gain > 0 && count_false_alarms(voice, i, path) > 0;
        double after = 0.3 + 2 * dice_roll(&chance), delay = time_interruption(voice, i, after, path);
        if (delay < 0 || delay > PROMPT_SECONDS)
            print_message("  %s, words %zu, at %.2f s, delay %.2f: %.0f ms\n", voice, i % COUNT(INTERRUPTIONS), after,
                          path.delay, 1000 * delay);
        prompt += delay >= 0 && delay <= PROMPT_SECONDS;
        total += delay;
        worst = fmax(worst, delay);
    }
    print_message("gain %g, room %d, noise %g: %d of %zu echoes taken for speech; %d interruptions in time, mean %.0f "
                  "ms, worst %.0f\n",
                  path.gain, path.room, path.noise, alarms, trials, prompt, 1000 * total / (double)trials,
                  1000 * worst);
}

static void sweep(size_t trials)
{
    static const echo_path PATHS[] = {{0, 0, false, 20, 0, 0},    {0.005, 0, false, 5, 0, 0}, {0.1, 0, true, 100, 0, 0},
                                      {0.03, 0, false, 20, 0, 0}, {0.3, 0, false, 0, 0, 0},   {1, 0, false, 20, 0, 0},
                                      {0.03, 0, true, 0, 0, 0},   {0.3, 0, true, 20, 0, 0},   {1, 0, true, 0, 0, 0}};
    for (size_t i = 0; i < COUNT(PATHS); i++)
        sweep_path(PATHS[i], trials, i * trials);
}

int main(void)
{
    const char *trials = getenv("TACTUS_SWEEP");
    if (trials) {
        sweep(strtoul(trials, NULL, 10));
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speech_is_one_message_until_a_long_pause_at_any_level),
        cmocka_unit_test(speech_without_end_is_parted_and_none_is_lost),
        cmocka_unit_test(clicks_chirps_and_a_fan_are_not_speech),
        cmocka_unit_test(a_characters_own_voice_is_not_speech_from_their_first_word),
        cmocka_unit_test(speaking_over_them_is_noticed_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
