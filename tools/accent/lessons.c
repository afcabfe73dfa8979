/* The words are drawn from pocketsphinx's own language model and from the grammar's vocabulary, so no sentence of any
 * test is among them. */
#include "parts.h"

#include "net/child.h"
#include "speech/audio.h"
#include "speech/wav.h"
#include "voice/grammar.h"

#include <math.h>
#include <sphinxbase/err.h>
#include <stdlib.h>
#include <string.h>

#define DICTIONARY SPHINX_MODELS "/en-us/cmudict-en-us.dict"
#define ONE_OF(list) (list)[dice_below(&chance, COUNT(list))]

enum {
    MAX_VOCABULARY = 80000,
    MAX_LESSON_WORDS = 10,
};

static const char *const ACCENTS[] = {"en",    "en",    "en",    "en",    "en-us",
                                      "en-us", "en-us", "en-us", "en-us", "en-gb-x-rp"};
static const char *const VARIANTS[] = {"+m1", "+m2", "+m3", "+m4", "+m7", "+f1",    "+f2",
                                       "+f2", "+f3", "+f3", "+f4", "+f5", "+klatt2"};

static dice chance = {8};
static ps_decoder_t *decoder;
static struct {
    const char *text;
    double odds; /* its own, and those of all before it */
} vocabulary[MAX_VOCABULARY];
static size_t word_count;

static double between(double least, double most)
{
    return least + (most - least) * dice_roll(&chance);
}

static void add_word(const char *text, double odds)
{
    char *spelling = ps_lookup_word(decoder, text);
    if (spelling && strlen(text) < 14 && word_count < MAX_VOCABULARY) {
        vocabulary[word_count].text = strdup(text);
        vocabulary[word_count].odds = odds + (word_count ? vocabulary[word_count - 1].odds : 0);
        word_count++;
    }
    free(spelling);
}

static void add_command_word(__attribute__((unused)) void *user, const char *text)
{
    if (strlen(text) > 2)
        add_word(text, 4e-4);
}

static void gather_vocabulary(void)
{
    ngram_model_t *english = ps_get_lm(decoder, ps_get_search(decoder));
    FILE *file = fopen(DICTIONARY, "r");
    insist(english && file, "pocketsphinx's dictionary can't be read");
    for (char line[256]; fgets(line, sizeof line, file);) {
        line[strcspn(line, " ")] = '\0';
        double odds = logmath_exp(ps_get_logmath(decoder), ngram_probv(english, line, NULL));
        if (odds > 1e-6 && !strpbrk(line, "(.-"))
            add_word(line, odds);
    }
    fclose(file);
    grammar_list_words(add_command_word, NULL);
}

static const char *draw_word(void)
{
    double drawn = between(0, vocabulary[word_count - 1].odds);
    size_t low = 0;
    for (size_t high = word_count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (vocabulary[middle].odds < drawn)
            low = middle + 1;
        else
            high = middle;
    }
    return vocabulary[low].text;
}

static waveform synthesise(const char *text)
{
    char voice[32], speed[8], pitch[8];
    const char *tongue = ONE_OF(ACCENTS);
    snprintf(voice, sizeof voice, "%s%s", tongue, dice_roll(&chance) < 0.55 ? "" : ONE_OF(VARIANTS));
    snprintf(speed, sizeof speed, "%.0f", between(125, 195));
    snprintf(pitch, sizeof pitch, "%.0f", dice_roll(&chance) < 0.6 ? 50 : between(30, 75));
    const child_def espeak = {(const char *[]){"espeak-ng", "--stdout", "-v", voice, "-s", speed, "-p", pitch, NULL},
                              NULL, NULL};
    tac_error error = {0};
    size_t size = 0;
    waveform sound = {0};
    char *wav = child_run(&espeak, &(child_job){text, 8 << 20, 60, NULL}, &size, &error);
    insist(wav && wav_read(wav, size, &sound, &error) && waveform_resample(&sound, MICROPHONE_RATE), error.message);
    free(wav);
    return sound;
}

/* Another microphone, a few reflections, and noise of some colour. */
static void roughen(waveform *sound)
{
    double tilt = between(-0.4, 0.5), power = 0;
    for (size_t i = sound->count; i-- > 1;) {
        sound->samples[i] = (int16_t)(0.3 * (sound->samples[i] + tilt * sound->samples[i - 1]));
        power += (double)sound->samples[i] * sound->samples[i] / (double)sound->count;
    }
    for (int walls = dice_roll(&chance) < 0.3 ? 6 : 0; walls > 0; walls--) {
        size_t late = (size_t)between(40, 900);
        double gain = between(-0.25, 0.25);
        for (size_t i = sound->count; i-- > late;)
            sound->samples[i] = (int16_t)(sound->samples[i] + gain * sound->samples[i - late]);
    }
    double colour = dice_roll(&chance) < 0.5 ? 0 : between(0.5, 0.97), noise = 0;
    double size = sqrt(3 * power * (1 - colour * colour)) * pow(10, -between(10, 40) / 20);
    for (size_t i = 0; i < sound->count; i++) {
        noise = colour * noise + between(-size, size);
        sound->samples[i] = (int16_t)(sound->samples[i] + noise);
    }
}

static void make_lesson(lesson *made)
{
    const char *words[MAX_LESSON_WORDS];
    int count = 2 + (int)dice_below(&chance, MAX_LESSON_WORDS - 1);
    char text[MAX_LESSON_WORDS * 20];
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        words[i] = draw_word();
        const char *after = i + 1 < count              ? (dice_roll(&chance) < 0.08 ? "," : "")
                            : dice_roll(&chance) < 0.2 ? "?"
                                                       : ".";
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s ", words[i], after);
    }
    waveform sound = synthesise(text);
    if (dice_roll(&chance) < 0.55)
        roughen(&sound);
    made->sound = cepstra_make(ps_get_fe(decoder), sound.samples, sound.count);
    free(sound.samples);
    phones_spell(decoder, words, count, made);
}

void lessons_make(lesson *made, int count)
{
    err_set_logfp(NULL);
    decoder = ps_init(cmd_ln_init(NULL, ps_args(), true, "-hmm", ACOUSTIC_MODEL, "-dict", DICTIONARY, "-lm",
                                  SPHINX_MODELS "/en-us/en-us.lm.bin", "-remove_silence", "no", NULL));
    insist(decoder, "pocketsphinx can't load its models");
    gather_vocabulary();
    for (int i = 0; i < count; i++)
        make_lesson(&made[i]);
}
