#define _GNU_SOURCE /* memfd_create */
#include "speech/ears/sphinx.h"

#include "speech/ears.h"
#include "speech/ears/pronounce.h"
#include "voice/grammar.h"
#include "wire/failure.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <pocketsphinx.h>
#include <sphinxbase/err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n"
        "espeak_accent:\n"
        ".incbin \"" ESPEAK_ACCENT "\"\n"
        ".popsection\n");

extern const accent espeak_accent __attribute__((visibility("hidden")));

#define LONGEST_COMMAND 1000 /* frames */
#define RUNNERS_UP 30
#define ESPEAK_LEAD 2 /* in the fit of a frame. People are near -1, and espeak-ng near 25, or 7 in loud noise */
#define CLEAR_LEAD 15

/* Differences between scores. */
#define PLAIN_LEAD 40     /* that a command needs over what the English search found */
#define ADDRESSED_LEAD 60 /* the wake word gives some by itself */
#define CLEAR_FIT 35      /* about one sound that is plainly another */

/* ---- Loading ---- */

/* Pocketsphinx reads only from files. */
typedef struct memory_file {
    FILE *stream;
    char path[32];
} memory_file;

static bool open_in_memory(memory_file *file)
{
    int descriptor = memfd_create("model", MFD_CLOEXEC);
    snprintf(file->path, sizeof file->path, "/proc/self/fd/%d", descriptor);
    file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w+");
    return file->stream != NULL;
}

static bool load_decoder(sphinx *self, const char *folder, const char *dictionary)
{
    gaussians *read = malloc(sizeof *read);
    if (read && gaussians_read(read, folder) && senones_read(&self->senones, folder)) {
        scorer_prepare(&self->people, read);
        gaussians_adapt(read, &espeak_accent);
        scorer_prepare(&self->espeak, read);
        /* Looking ahead by phones reads the wrong frames from a file of scores. */
        self->decoder =
            ps_init(cmd_ln_init(NULL, ps_args(), true, "-hmm", folder, "-dict", dictionary, "-compallsen", "yes",
                                "-remove_silence", "no", "-maxhmmpf", "5000", "-pl_window", "0", NULL));
    }
    free(read);
    return self->decoder != NULL;
}

static ngram_model_t *read_language(const sphinx *self, const char *path)
{
    return ngram_model_read(ps_get_config(self->decoder), path, NGRAM_AUTO, ps_get_logmath(self->decoder));
}

/* Puts a phrase in the dictionary as one word, and lists that with its odds. */
static void favour(sphinx *self, const char *phrase, double odds, spool *lines, int *count)
{
    spool joined = {0}, phones = {0};
    for (word part; word_read(phrase, &part); phrase = part.end) {
        char *spelling = ps_lookup_word(self->decoder, part.text);
        spool_add_text(&joined, part.text);
        spool_add_text(&joined, "_");
        spool_add_text(&phones, spelling);
        spool_add_text(&phones, spelling ? " " : "");
        free(spelling);
    }
    char number[16];
    snprintf(number, sizeof number, "\n%.2f ", log10(odds));
    if (phones.size > 0 && ps_add_word(self->decoder, spool_text(&joined), spool_text(&phones), false) >= 0) {
        spool_add_text(lines, number);
        spool_add_text(lines, spool_text(&joined));
        ++*count;
    }
    spool_free(&joined);
    spool_free(&phones);
}

/* What is likelier here than in English at large, even among words that are no command. It is a model of its own, since
 * adding a word to the English one makes pocketsphinx read out of bounds. */
static bool write_favourites(sphinx *self, FILE *file)
{
    static const char *const PHRASES[] = {"computer bug report", "computer feature request", "end bug report",
                                          "end feature request"};
    spool lines = {0};
    int count = 0;
    for (size_t i = 0; i < COUNT(PHRASES); i++)
        favour(self, PHRASES[i], 2e-5, &lines, &count);
    favour(self, "bug report", 1e-4, &lines, &count); /* or "that bug report" would end one */
    for (size_t i = 0; i < self->names.count; i++)
        favour(self, self->names.items[i], 2e-4, &lines, &count);
    fprintf(file, "\\data\\\nngram 1=%d\nngram 2=1\n\n\\1-grams:\n-99 <s>\n-9 </s>\n-9 computer%s\n\n", count + 3,
            spool_text(&lines));
    fprintf(file, "\\2-grams:\n%.2f <s> computer\n\n\\end\\\n", -3.0);
    spool_free(&lines);
    return fflush(file) == 0;
}

static bool load_languages(sphinx *self, const char *path)
{
    memory_file listed, favoured;
    if (!command_words_gather(&self->words, self->names) || !open_in_memory(&listed) || !open_in_memory(&favoured))
        return false;
    pronounce_words(self->decoder, &self->words, self->names);
    if (!trigrams_write(&self->words, self->names, listed.stream) || !write_favourites(self, favoured.stream))
        return false;
    ngram_model_t *commands = read_language(self, listed.path);
    ngram_model_t *parts[] = {read_language(self, path), read_language(self, favoured.path)};
    if (!commands || !parts[0] || !parts[1])
        return false;
    ngram_model_t *english = ngram_model_set_init(ps_get_config(self->decoder), parts, (char *[]){"usual", "favoured"},
                                                  (float[]){0.5f, 0.5f}, 2);
    return english && ps_set_lm(self->decoder, "english", english) == 0 &&
           ps_set_lm(self->decoder, "commands", commands) == 0;
}

bool sphinx_load(sphinx *self, const char *models, cast_names names, tac_error *error)
{
    static const char *const PARTS[] = {"en-us", "cmudict-en-us.dict", "en-us.lm.bin"};
    char paths[COUNT(PARTS)][PATH_MAX];
    for (size_t i = 0; i < COUNT(PARTS); i++) {
        snprintf(paths[i], sizeof paths[i], "%s/en-us/%s", models, PARTS[i]);
        if (access(paths[i], R_OK) != 0)
            return failure(error, TAC_ERROR_IO, "install pocketsphinx-en-us, or set a transcription endpoint. %s: %s",
                           paths[i], strerror(errno));
    }
    err_set_logfp(NULL);
    self->names = names;
    return (load_decoder(self, paths[0], paths[1]) && load_languages(self, paths[2])) ||
           failure(error, TAC_ERROR_IO, "the models in %s are damaged, or aren't pocketsphinx's US English", models);
}

/* ---- Decoding ---- */

/* Returns its frames. */
static int score_speech(sphinx *self, const int16_t *samples, size_t count, FILE *scores)
{
    cepstra speech = cepstra_make(ps_get_fe(self->decoder), samples, count);
    float lead = scorer_fit_speech(&self->espeak, &speech) - scorer_fit_speech(&self->people, &speech);
    self->clear = lead > CLEAR_LEAD;
    int frames = senones_score(&self->senones, lead > ESPEAK_LEAD ? &self->espeak : &self->people, &speech, scores)
                     ? speech.count
                     : 0;
    cepstra_free(&speech);
    return frames;
}

static void set_text(hypothesis *self, const char *words)
{
    size_t length = 0;
    for (; words && *words && length + 1 < sizeof self->text; words++)
        if (*words != '_' || (words[1] && words[1] != ' '))
            self->text[length++] = *words == '_' ? ' ' : *words;
    self->text[length] = '\0';
}

static void decode(sphinx *self, const char *search, FILE *scores, hypothesis *best)
{
    fseek(scores, 0, SEEK_SET);
    ps_set_search(self->decoder, search);
    ps_decode_senscr(self->decoder, scores);
    *best = (hypothesis){0};
    int32 score = 0;
    set_text(best, ps_get_hyp(self->decoder, &score));
    best->whole = score * SCORE_UNIT;
    for (ps_seg_t *part = ps_seg_iter(self->decoder); part; part = ps_seg_next(part)) {
        int32 sound, language, backed_off;
        ps_seg_prob(part, &sound, &language, &backed_off);
        if (strcmp(ps_seg_word(part), "</s>") != 0) /* which repeats the score before it */
            best->sound += sound * SCORE_UNIT / 1024;
    }
}

/* ---- Choosing ---- */

typedef enum sentence_sort {
    SENTENCE_TALK,
    SENTENCE_PLAIN,     /* it does something, with no wake word */
    SENTENCE_ADDRESSED, /* it does something, and is for the computer */
} sentence_sort;

static sentence_sort sort_sentence(const sphinx *self, const char *text, speech_place where)
{
    utterance heard;
    dictation ending = grammar_read_dictation(text);
    grammar_read(text, self->names, where == SPEECH_WOKEN, &heard);
    if (ending.finished && ending.start == ending.end)
        return SENTENCE_ADDRESSED;
    if (heard.kind == UTTERANCE_REPORT) /* words after it need all of English */
        return heard.dictated.start == heard.dictated.end ? SENTENCE_ADDRESSED : SENTENCE_TALK;
    if (heard.kind == UTTERANCE_REQUESTS || heard.kind == UTTERANCE_WAKE)
        return SENTENCE_PLAIN;
    return heard.kind == UTTERANCE_COMMANDS || heard.kind == UTTERANCE_NEVER_MIND ? SENTENCE_ADDRESSED : SENTENCE_TALK;
}

static bool is_negated(const char *text)
{
    word_list said;
    words_read(text, &said);
    for (size_t i = 0; i < said.count; i++)
        if (words_match(&said, i, "dont/not/never"))
            return true;
    return false;
}

/* If the grammar doesn't take the last search's best, replaces it with the first close runner-up that it does. */
static sentence_sort find_command(sphinx *self, speech_place where, hypothesis *best)
{
    sentence_sort sort = sort_sentence(self, best->text, where);
    if (sort != SENTENCE_TALK || !best->text[0] || is_negated(best->text))
        return sort;
    ps_nbest_t *next = ps_nbest(self->decoder);
    int32 first = 0, score = 0;
    for (int i = 0; next && i < RUNNERS_UP; i++, next = ps_nbest_next(next)) {
        set_text(best, ps_nbest_hyp(next, &score));
        first = i ? first : score;
        sort = sort_sentence(self, best->text, where);
        if (sort != SENTENCE_TALK)
            break;
    }
    if (next)
        ps_nbest_free(next);
    best->sound -= (first - score) * SCORE_UNIT;
    best->whole -= (first - score) * SCORE_UNIT;
    return sort;
}

/* The command's search can only choose among few words, and finds a command in anything. So it must be much likelier
 * than what the English search found, and fit the sound about as well. */
static bool prefers_command(const sphinx *self, sentence_sort sort, speech_place where)
{
    double lead = self->command.whole - self->english.whole, fit = self->command.sound - self->english.sound;
    if (sort == SENTENCE_TALK || (is_negated(self->english.text) && fit < CLEAR_FIT))
        return false;
    if (fit < -CLEAR_FIT && sort_sentence(self, self->english.text, where) != SENTENCE_TALK)
        return false;
    if (sort == SENTENCE_PLAIN)
        return lead > PLAIN_LEAD && fit > -CLEAR_FIT;
    /* Where the sound is unclear, and both agree that it is for the computer, what is likely counts for more. */
    utterance heard;
    grammar_read(self->english.text, (cast_names){0}, where == SPEECH_WOKEN, &heard);
    double leeway = !self->clear && heard.kind == UTTERANCE_UNKNOWN ? 0.55 : 0.1;
    lead -= where == SPEECH_WOKEN ? PLAIN_LEAD : ADDRESSED_LEAD;
    return lead > 0 && fit > -CLEAR_FIT - leeway * lead;
}

const char *sphinx_hear(sphinx *self, const int16_t *samples, size_t count, speech_place where)
{
    memory_file scores;
    if (!open_in_memory(&scores))
        return "";
    int frames = score_speech(self, samples, count, scores.stream);
    decode(self, "english", scores.stream, &self->english);
    sentence_sort sort = SENTENCE_TALK;
    if (where != SPEECH_CONTINUED && frames <= LONGEST_COMMAND) {
        decode(self, "commands", scores.stream, &self->command);
        sort = find_command(self, where, &self->command);
    }
    fclose(scores.stream);
    return prefers_command(self, sort, where) ? self->command.text : self->english.text;
}
